"""Draws a picture with matplotlib. Importing this is what imports matplotlib."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Patch, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as MatplotlibText
from matplotlib.transforms import Affine2D

from ..messages import tr
from . import palette
from .fonts import cjk_font
from .picture import Picture
from .shapes import DASHES, Box, Line, Look, Shape, Text

_READ_WHEN_MADE = ("figure.", "font.", "hatch.", "lines.", "patch.", "path.", "text.")
_READ_WHEN_DRAWN = (
    "agg.",
    "savefig.",
    "path.snap",
    "path.simplify",
    "text.hinting",
    "text.kerning",
)


@contextmanager
def _defaults(groups: tuple[str, ...]) -> Iterator[None]:
    defaults = matplotlib.rcParamsDefault
    settings: Any = {
        name: defaults[name] for name in dict.keys(defaults) if name.startswith(groups)
    }
    settings["text.hinting"] = "no_hinting"  # hinted text is wider than it was measured to be
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        # Some of the settings that are restored here are deprecated.
        warnings.simplefilter("ignore", matplotlib.MatplotlibDeprecationWarning)
        with matplotlib.rc_context(settings):
            yield


def rendering() -> Any:
    """A context that ignores the user's style, and does not warn of a missing glyph."""
    return _defaults(_READ_WHEN_DRAWN)


class _Label(MatplotlibText):
    """Text that keeps its size relative to the picture, on an Axes of any size."""

    height = 1.0

    def draw(self, renderer: Any) -> None:
        pixels = abs(self.get_transform().get_affine().get_matrix()[1, 1])
        self.set_fontsize(max(1, round(self.height * pixels / renderer.points_to_pixels(1), 1)))
        super().draw(renderer)


def _label(text: Text) -> _Label:
    family = ["DejaVu Sans", *cjk_font()]
    if text.mono:
        family.insert(0, "DejaVu Sans Mono")
    font: Any = {
        "family": family,
        "size": text.size,
        "weight": "bold" if text.bold else "normal",
        "ha": text.align,
    }
    label = _Label(text.x, text.baseline, text.text, color=text.ink, parse_math=False, **font)
    label.height = text.size
    return label


def _patch(shape: Box | Line) -> Patch:
    style: Any = {
        "fc": shape.fill,
        "ec": shape.edge,
        "lw": shape.weight,
        "ls": (0, DASHES) if shape.dashed else "-",
    }
    if isinstance(shape, Box):
        return FancyBboxPatch(
            shape.rect[:2], *shape.rect[2:], f"round,pad=0,rounding_size={shape.radius}", **style
        )
    if shape.fill != "none":
        return PathPatch(
            Path([*shape.points, shape.points[0]], closed=True), joinstyle="round", **style
        )
    return PathPatch(
        Path(shape.points, [Path.MOVETO, Path.CURVE3, Path.CURVE3] if shape.curved else None),
        joinstyle="round",
        **style,
    )


class Painter:
    """A picture as a figure, with an artist for each shape.

    It fills `ax`, or else a figure of its own.
    """

    def __init__(self, picture: Picture, ax: Axes | None = None) -> None:
        if ax is not None and not isinstance(ax, Axes):
            raise TypeError(
                tr("ax must be one matplotlib Axes, not a {kind}.", kind=type(ax).__name__)
            )
        with _defaults(_READ_WHEN_MADE):
            if ax is None:
                figure = Figure(
                    figsize=(picture.width / 72, picture.height / 72),
                    dpi=72,
                    facecolor=palette.PAPER,
                )
                FigureCanvasAgg(figure)
                ax = figure.add_axes((0, 0, 1, 1))
            else:
                ax.set_aspect("equal")
            ax.set(xlim=(0, picture.width), ylim=(picture.height, 0))
            ax.set_axis_off()
            self.figure: Figure = ax.figure.figure
            self.ax = ax
            self.parts = dict[str | None, list[tuple[Shape, Artist]]]()
            for shape in picture.shapes:
                self.parts.setdefault(shape.part, []).append((shape, self._add(shape)))

    def _add(self, shape: Shape) -> Artist:
        artist = _label(shape) if isinstance(shape, Text) else _patch(shape)
        place = (
            Affine2D().translate(*shape.at) + self.ax.transData
            if any(shape.at)
            else self.ax.transData
        )
        artist.set(zorder=shape.z, clip_on=False, in_layout=False, transform=place)
        return self.ax.add_artist(artist)

    def apply(self, changes: Look) -> None:
        """Change the artists, as `Picture.posed` changes the shapes."""
        for part, look in changes.items():
            for shape, artist in self.parts.get(part, []):
                if "at" in look:
                    artist.set_transform(Affine2D().translate(*look["at"]) + self.ax.transData)
                if "opacity" in look:
                    artist.set_visible(bool(look["opacity"]))
                if isinstance(shape, Text):
                    if "ink" in look:
                        artist.set(color=look["ink"])
                    if "text" in look:
                        artist.set(text=look["text"])
                elif "fill" in look and shape.fill != "none":
                    artist.set(facecolor=look["fill"])
                if "extent" in look and isinstance(shape, Box):
                    artist.set(width=look["extent"][0], height=look["extent"][1])
