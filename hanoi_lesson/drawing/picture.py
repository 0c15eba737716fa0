"""A picture, as data: a size, a text alternative, and shapes."""

from base64 import b64encode
from dataclasses import dataclass, field, replace
from html import escape
from typing import Any

from ..words import joined, shorten
from . import palette
from .shapes import Box, Line, Look, Point, Rect, Shape, Text, restyled
from .svg import svg


def image_tag(data: bytes, kind: str, width: float, description: str) -> str:
    """An <img>, which an untrusted notebook still shows with its text alternative."""
    size = f'width="{round(width)}" decoding="sync" style="max-width:100%"'
    return (
        f'<img alt="{escape(description)}" {size}'
        f' src="data:{kind};base64,{b64encode(data).decode()}">'
    )


def svg_bundle(drawing: str, width: float, description: str) -> dict[str, Any]:
    page = image_tag(drawing.encode(), "image/svg+xml", width, description)
    return {"text/html": page, "image/svg+xml": drawing, "text/plain": description}


@dataclass(repr=False)
class Picture:
    width: float
    height: float
    description: str = ""
    shapes: list[Shape] = field(default_factory=list)

    def add_words(self, *sentences: str) -> None:
        """Adds to the text alternative."""
        self.description = joined(self.description, *sentences)

    def box(self, rect: Rect, fill: str, edge: str = "none", **style: Any) -> None:
        self.shapes.append(Box(rect, fill, edge, **style))

    def line(self, points: list[Point], edge: str, **style: Any) -> None:
        self.shapes.append(Line(points, edge, **style))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        ink: str = palette.INK,
        z: float = 5,
        **style: Any,
    ) -> None:
        self.shapes.append(Text(x, y, shorten(text, 1000), size, ink, z=z, **style))

    def arrow(
        self, start: Point, end: Point, rise: float, colour: str, part: str | None, dashed: bool
    ) -> None:
        """An arrow that arches from start to end."""
        top = (start[0] + end[0]) / 2, start[1] - 2 * rise
        tip = complex(*end)
        back = (complex(*top) - tip) / abs(complex(*top) - tip)
        neck, left, right = (tip + 11 * back * turn for turn in (0.8, 1 + 0.45j, 1 - 0.45j))
        self.line(
            [start, top, (neck.real, neck.imag)],
            colour,
            part=part,
            z=3,
            curved=True,
            weight=2,
            dashed=dashed,
        )
        self.line(
            [(point.real, point.imag) for point in (tip, left, right)],
            colour,
            part=part,
            z=3,
            fill=colour,
        )

    def posed(self, look: Look) -> "Picture":
        """The picture with its parts changed to this look, and without the hidden ones."""
        shapes = (restyled(shape, look.get(shape.part or "", {})) for shape in self.shapes)
        return replace(
            self,
            shapes=[shape for shape in shapes if shape.opacity and getattr(shape, "text", True)],
        )

    def to_svg(self) -> str:
        return svg(self.shapes, self.width, self.height, self.description)

    def __repr__(self) -> str:
        return self.description

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return svg_bundle(self.to_svg(), self.width, self.description)
