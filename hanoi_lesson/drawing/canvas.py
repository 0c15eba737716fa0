"""A few shapes on an Axes, measured in points from the top left. Text is always shown as typed."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from ..puzzle import columns
from ..values import shorten
from . import palette

Point = tuple[float, float]
MONO_WIDTH = 0.61  # of a character, as a share of the font's size
_CJK_FONTS = "Noto Sans CJK SC,Noto Sans CJK JP,Microsoft YaHei,PingFang SC,Hiragino Sans GB,Arial Unicode MS,SimHei,"
_CJK_FONTS += "Source Han Sans SC,WenQuanYi Zen Hei,WenQuanYi Micro Hei,Droid Sans Fallback"


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Rect":
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2


@cache
def _cjk_font() -> list[str]:
    """A font for Chinese, if there is one. Naming one that is missing would log a warning."""
    installed = {font.name for font in fontManager.ttflist}
    return [name for name in _CJK_FONTS.split(",") if name in installed][:1]


@cache
def _advance(character: str, bold: bool) -> float:
    if ord(character) > 0x24F:  # measuring a glyph that the font lacks would warn
        return 1.0
    font = FontProperties(family="DejaVu Sans", size=100, weight="bold" if bold else "normal")
    with_it, without = (text_to_path.get_text_width_height_descent(t, font, False)[0] for t in (f"|{character}|", "||"))
    return float(with_it - without) / 100


def text_width(text: str, size: float = 1, bold: bool = False, mono: bool = False) -> float:
    """How wide the text will be."""
    return size * (columns(text) * MONO_WIDTH if mono else sum(_advance(c, bold) for c in shorten(text, 1000)))


def fitted(texts: Iterable[str], room: float, size: float, **font: bool) -> float:
    """The largest font size, up to `size`, at which each of the texts fits the room."""
    return min(size, room / max([0.1, *(text_width(text, **font) for text in texts)]))


def wrap(text: str, room: float, size: float) -> list[str]:
    """The text broken into lines that fit the room."""
    lines, used = [""], 0.0
    for word in text.split(" "):
        if used and used + text_width(word, size) > room:
            lines, used = [*lines, ""], 0
        lines[-1] += word + " "
        used += text_width(word + " ", size)
    return [line.rstrip() for line in lines]


class _Label(Text):
    """Text that keeps its size relative to the picture, on an Axes of any size."""

    height = 1.0

    def draw(self, renderer: Any) -> None:
        pixels = abs(self.get_transform().get_affine().get_matrix()[1, 1])
        self.set_fontsize(max(1, round(self.height * pixels / renderer.points_to_pixels(1), 1)))
        super().draw(renderer)


class Canvas:
    """Draws shapes. Those given the same `part` name can later be moved and recoloured as one."""

    def __init__(self, width: float, height: float, ax: Axes | None = None) -> None:
        if ax is None:
            self.figure = Figure(figsize=(width / 72, height / 72), dpi=72, facecolor=palette.PAPER)
            self.figure.set_layout_engine("none")
            FigureCanvasAgg(self.figure)
            ax = self.figure.add_axes((0, 0, 1, 1))
        elif isinstance(ax, Axes):
            self.figure = ax.figure.figure
            ax.set_aspect("equal")
        else:
            raise TypeError(f"ax must be one matplotlib Axes, not a {type(ax).__name__}.")
        ax.set(xlim=(0, width), ylim=(height, 0))
        ax.set_axis_off()
        self.ax, self.width, self.height = ax, width, height
        self.parts: dict[str, list[Artist]] = defaultdict(list)

    def _add(self, artist: Artist, part: str | None, z: float) -> None:
        artist.set(zorder=z, clip_on=False, in_layout=False, transform=self.ax.transData)
        self.ax.add_artist(artist)
        if part:
            self.parts[part].append(artist)

    def box(
        self, rect: Rect, fill: str, edge: str = "none", part: str | None = None, z: float = 1, **style: Any
    ) -> None:
        corner = min(style.pop("corner", 7), rect.height / 2, rect.width / 2)
        shape = f"round,pad=0,rounding_size={corner}"
        self._add(FancyBboxPatch(rect[:2], *rect[2:], shape, fc=fill, ec=edge, **{"lw": 1.3} | style), part, z)

    def line(self, points: list[Point], colour: str, part: str | None = None, z: float = 1, **style: Any) -> None:
        path = Path(points, style.pop("codes", None), closed="fc" in style)
        self._add(PathPatch(path, ec=colour, **{"fc": "none", "lw": 1.5} | style), part, z)

    def text(
        self, x: float, y: float, text: str, size: float, ink: str = palette.INK, part: str | None = None, **font: Any
    ) -> None:
        """One line of text, with its middle at height y. `font` may have bold, mono, align and z."""
        family = ["DejaVu Sans Mono" if font.get("mono") else "DejaVu Sans", *_cjk_font()]
        label = _Label(x, y + 0.36 * size, shorten(text, 1000), color=ink, size=size, family=family, usetex=False)
        label.set(parse_math=False, ha=font.get("align", "center"), weight="bold" if font.get("bold") else "normal")
        label.height = size
        self._add(label, part, font.get("z", 5))

    def arrow(self, start: Point, end: Point, rise: float, colour: str, part: str | None = None, **style: Any) -> None:
        """An arrow that arches from start to end."""
        top = (start[0] + end[0]) / 2, start[1] - 2 * rise
        tip = complex(*end)
        back = (complex(*top) - tip) / abs(complex(*top) - tip)
        neck, left, right = (tip + 11 * back * turn for turn in (0.8, 1 + 0.45j, 1 - 0.45j))
        curve = [Path.MOVETO, Path.CURVE3, Path.CURVE3]
        self.line([start, top, (neck.real, neck.imag)], colour, part, 3, codes=curve, lw=2, **style)
        self.line([(point.real, point.imag) for point in (tip, left, right, tip)], colour, part, 3, fc=colour)
