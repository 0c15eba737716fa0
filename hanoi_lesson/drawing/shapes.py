"""The three shapes that every picture is made of, measured in points from the top left."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

Point = tuple[float, float]
# A look gives each named part some of these: `at` (how far it has moved), `opacity` (0 or 1),
# `fill`, `extent` (a box's size), `ink` and `text`.
Look = dict[str, dict[str, Any]]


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


@dataclass(kw_only=True)
class _Placed:
    part: str | None = None  # shapes with one name are moved and recoloured as one
    z: float = 1  # the higher covers the lower
    at: Point = (0, 0)
    opacity: int = 1


@dataclass
class Box(_Placed):
    rect: Rect
    fill: str
    edge: str = "none"
    corner: float = 7
    weight: float = 1.3
    dashed: bool = False

    @property
    def extent(self) -> Point:
        return self.rect.width, self.rect.height

    @property
    def radius(self) -> float:
        return min(self.corner, self.rect.width / 2, self.rect.height / 2)


@dataclass
class Line(_Placed):
    """A line through some points. It is closed if it has a fill.

    A curved line has three points, and bends towards the middle one.
    """

    points: list[Point]
    edge: str
    fill: str = "none"
    weight: float = 1.5
    dashed: bool = False
    curved: bool = False


@dataclass
class Text(_Placed):
    """One line of text, shown as typed, with its middle at height y."""

    x: float
    y: float
    text: str
    size: float
    ink: str
    bold: bool = False
    mono: bool = False
    align: str = "center"

    @property
    def baseline(self) -> float:
        return self.y + 0.36 * self.size


Shape = Box | Line | Text
DASHES = (3.7, 1.6)  # on and off, in line weights


def keys_of(shape: Shape) -> tuple[str, ...]:
    """What a look can change in this shape. An outline stays an outline."""
    if isinstance(shape, Text):
        return "at", "opacity", "ink", "text"
    keys = ("at", "opacity") if shape.fill == "none" else ("at", "opacity", "fill")
    return (*keys, "extent") if isinstance(shape, Box) else keys


def restyled(shape: Shape, look: dict[str, Any]) -> Shape:
    changes = {key: look[key] for key in keys_of(shape) if key in look} if look else {}
    if isinstance(shape, Box) and "extent" in changes:
        changes["rect"] = Rect(*shape.rect[:2], *changes.pop("extent"))
    return replace(shape, **changes) if changes else shape
