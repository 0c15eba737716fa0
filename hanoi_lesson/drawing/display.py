"""Turns a figure into what a notebook shows: a small PNG that carries its text alternative."""

import sys
import warnings
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from html import escape
from io import BytesIO
from math import dist
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from PIL import Image

NO_MATH = "tex2jax_ignore mathjax_ignore"  # these classes stop Jupyter from typesetting a user's $x$


@contextmanager
def rendering() -> Iterator[None]:
    """Settings for saving our figures, whatever the user's own are. A missing glyph shows as a box, quietly."""
    settings: Any = {"savefig.bbox": "standard", "svg.fonttype": "none", "svg.hashsalt": "hanoi"}
    settings["text.hinting"] = "no_hinting"  # hinted text is wider than it was measured to be
    with rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def palette_of(*images: Image.Image) -> Image.Image:
    """The commonest colours in these pictures, as Pillow wants them. The paper stays exactly white."""
    counts = [entry for image in images for entry in image.getcolors(image.width * image.height) or []]
    chosen = [(255, 255, 255)]
    colour: Any
    for rank, (count, colour) in enumerate(sorted(counts, reverse=True)[:600]):
        # The rare colours are the edges of letters. A few shades do for those, and halve the size of the file.
        apart = 12 if rank < 90 and count > 300 else 36
        if len(chosen) < 256 and all(dist(colour, other) > apart for other in chosen):
            chosen.append(colour)
    swatch = Image.new("P", (1, 1))
    swatch.putpalette([channel for colour in chosen for channel in colour])
    return swatch


def png(figure: Figure, scale: float = 1.5) -> bytes:
    """The figure as a PNG with a palette, at `scale` pixels a point."""
    raw, packed = BytesIO(), BytesIO()
    dpi = min(72 * scale, 6000 / max(figure.get_size_inches()))
    with rendering():
        figure.savefig(raw, format="png", dpi=dpi, facecolor="white", pil_kwargs={"compress_level": 0})
    image = Image.open(raw).convert("RGB")
    if not any(ax.images or ax.collections for ax in figure.axes):  # a colour map needs all of its shades
        image = image.quantize(palette=palette_of(image), dither=Image.Dither.NONE)
    image.save(packed, "png")
    return packed.getvalue()


def image_tag(data: bytes, figure: Figure, description: str) -> str:
    """An <img>, the one kind of picture that an untrusted notebook still shows with its text alternative."""
    width = round(figure.get_figwidth() * 72)
    source = f"data:image/png;base64,{b64encode(data).decode()}"
    return f'<img alt="{escape(description)}" width="{width}" decoding="sync" style="max-width:100%" src="{source}">'


def bundle(figure: Figure, description: str | None = None, **_: object) -> dict[str, Any]:
    """The figure in each form that a notebook may want. Pyplot lets go of it, so that it is not shown twice."""
    description = description or str(figure.get_label()) or "A plot."
    data = png(figure)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)
    page = image_tag(data, figure, description)
    return {"text/html": page, "image/png": b64encode(data).decode(), "text/plain": description}


def _show(figure: Figure) -> None:
    from IPython.display import display

    display(bundle(figure), raw=True)


def describe(figure: Figure, description: str) -> Figure:
    """The same figure, which a notebook now shows once, with these words as its text alternative.

    >>> describe(Figure(), "Nothing yet.").get_label()
    'Nothing yet.'
    """
    if not isinstance(figure, Figure) or not isinstance(description, str):
        raise TypeError('describe needs a matplotlib figure and some text: describe(fig, "The moves double.").')
    figure.set_label(description)
    vars(figure).update(_ipython_display_=partial(_show, figure), _repr_mimebundle_=partial(bundle, figure))
    return figure
