"""A figure as a small PNG, or as SVG."""

from io import BytesIO, StringIO
from math import dist
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from PIL import Image

from .painter import rendering


def palette_of(*images: Image.Image) -> Image.Image:
    """The commonest colours in these pictures, as Pillow wants them.

    The paper stays exactly white.
    """
    counts = [
        entry for image in images for entry in image.getcolors(image.width * image.height) or []
    ]
    chosen = [(255, 255, 255)]
    colour: Any
    for rank, (count, colour) in enumerate(sorted(counts, reverse=True)[:600]):
        # The rare colours are the edges of letters. A few shades do for those, and halve the size
        # of the file.
        gap = 12 if rank < 90 and count > 300 else 36
        if len(chosen) < 256 and all(dist(colour, other) > gap for other in chosen):
            chosen.append(colour)
    swatch = Image.new("P", (1, 1))
    swatch.putpalette([channel for colour in chosen for channel in colour])
    return swatch


def svg_with_text(figure: Figure) -> str:
    """The figure as SVG, whose letters are left for the browser to draw."""
    with rendering(), rc_context({"svg.fonttype": "none"}):
        figure.savefig(drawing := StringIO(), format="svg", facecolor="white")
    return drawing.getvalue()


def png(figure: Figure, scale: float = 1.5) -> bytes:
    """The figure as a PNG with a palette, at `scale` pixels a point."""
    raw = BytesIO()
    packed = BytesIO()
    dpi = min(72 * scale, 6000 / max(figure.get_size_inches()))
    with rendering():
        figure.savefig(
            raw, format="png", dpi=dpi, facecolor="white", pil_kwargs={"compress_level": 0}
        )
    image = Image.open(raw).convert("RGB")
    if not any(ax.images or ax.collections for ax in figure.axes):
        # A colour map needs all of its shades.
        image = image.quantize(palette=palette_of(image), dither=Image.Dither.NONE)
    image.save(packed, "png")
    return packed.getvalue()
