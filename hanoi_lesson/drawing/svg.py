"""Writes shapes as one SVG. It has no ids and no style sheet, so any number can share a page."""

from collections.abc import Iterable
from html import escape

from . import palette
from .shapes import DASHES, Box, Line, Shape, Text

_SANS = "'DejaVu Sans',Verdana,sans-serif"
_MONO = "'DejaVu Sans Mono',Menlo,Consolas,monospace"
_ANCHORS = {"left": "", "center": ";text-anchor:middle", "right": ";text-anchor:end"}


def _numbers(*values: float) -> list[str]:
    return [f"{round(value, 1):g}" for value in values]


def _paint(shape: Box | Line) -> str:
    if shape.edge == "none":
        return f"fill:{shape.fill}"
    dashes = (
        ";stroke-dasharray:{},{}".format(*_numbers(*(d * shape.weight for d in DASHES)))
        if shape.dashed
        else ""
    )
    return f"fill:{shape.fill};stroke:{shape.edge};stroke-width:{shape.weight:.2g}{dashes}"


def _box(box: Box) -> str:
    x, y, width, height, radius = _numbers(*box.rect, box.radius)
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"'
        f' style="{_paint(box)}"/>'
    )


def _line(line: Line) -> str:
    start, *rest = (" ".join(_numbers(*point)) for point in line.points)
    path = (
        f"M{start}{'Q' if line.curved else 'L'}{' '.join(rest)}{'' if line.fill == 'none' else 'Z'}"
    )
    return f'<path d="{path}" style="{_paint(line)}"/>'


def _text(text: Text) -> str:
    x, y, size = _numbers(text.x, text.baseline, text.size)
    font = ";font-weight:700" if text.bold else ""
    if text.mono:
        font += f";font-family:{_MONO}"
    font += _ANCHORS[text.align]
    # Without white-space a browser would drop the indentation. A <text> does not inherit it.
    style = f"white-space:pre;fill:{text.ink};font-size:{size}px{font}"
    return f'<text x="{x}" y="{y}" style="{style}">{escape(text.text, quote=False)}</text>'


def _element(shape: Shape) -> str:
    if isinstance(shape, Box):
        element = _box(shape)
    elif isinstance(shape, Line):
        element = _line(shape)
    else:
        element = _text(shape)
    if shape.part is None:
        return element
    moved = ' transform="translate({} {})"'.format(*_numbers(*shape.at)) if any(shape.at) else ""
    return f'<g data-part="{shape.part}"{moved}>{element}</g>'


def svg(shapes: Iterable[Shape], width: float, height: float, description: str) -> str:
    """The shapes of each part carry its name as data-part."""
    style = f"font-family:{_SANS};stroke-linejoin:round;text-rendering:geometricPrecision"
    style += f";background:{palette.PAPER}"
    label = escape(
        "".join(character if character.isprintable() else " " for character in description)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" role="img"'
        f' aria-label="{label}" '
        f'style="{style};display:block;width:100%">'
        f"{''.join(map(_element, sorted(shapes, key=lambda shape: shape.z)))}</svg>"
    )
