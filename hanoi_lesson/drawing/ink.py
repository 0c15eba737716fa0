"""A turtle's drawing."""

import cmath
from collections.abc import Iterable
from math import radians

from ..messages import ntr, tr
from ..turtle import Stroke, Turtle, stroke_count, strokes_of, whereabouts
from ..words import joined
from . import palette
from .picture import Picture
from .shapes import Point, Rect

_MARGIN = 16  # room for the turtle itself
_LARGEST = Rect(0, 0, 720, 380)
_MOST_MAGNIFIED = 1.5  # in a picture of its own, so that a short line looks short
_SMALLEST = 1e-6  # a drawing may have no width, or no height


def points_of(turtle: Turtle) -> list[Point]:
    """All that its picture must hold."""
    return [turtle.position(), *(point for stroke in strokes_of(turtle) for point in stroke)]


class Paper:
    """Fits some points into the middle of a rectangle, with y upwards."""

    def __init__(self, points: Iterable[Point], rect: Rect, most_scale: float = 12) -> None:
        xs, ys = zip(*points)
        self._middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        self._rect = rect
        width = max(max(xs) - min(xs), _SMALLEST)
        height = max(max(ys) - min(ys), _SMALLEST)
        room = (rect.width - 2 * _MARGIN) / width, (rect.height - 2 * _MARGIN) / height
        self.scale = min(*room, most_scale)
        self.width = width * self.scale + 2 * _MARGIN
        self.height = height * self.scale + 2 * _MARGIN

    def place(self, point: Point) -> Point:
        x, y = self._rect.middle
        across = point[0] - self._middle[0]
        up = point[1] - self._middle[1]
        return round(x + across * self.scale, 1), round(y - up * self.scale, 1)


def _points(corners: Iterable[complex]) -> list[Point]:
    return [(corner.real, corner.imag) for corner in corners]


def draw_arrowhead(picture: Picture, at: Point, heading: float, part: str | None = None) -> None:
    """The turtle itself."""
    ahead = cmath.rect(1, -radians(heading))
    corners = (complex(*at) + ahead * corner for corner in (14, -4 + 7j, 0, -4 - 7j))
    picture.line(_points(corners), palette.INK, fill=palette.RUNNING, part=part, z=4)


def draw_bar(picture: Picture, start: Point, end: Point, weight: float, part: str) -> None:
    """A stroke as a filled shape, since a look can change a fill."""
    a = complex(*start)
    b = complex(*end)
    half = cmath.rect(weight / 2, cmath.phase(b - a))
    corners = [a + half * (-1 + 1j), b + half * (1 + 1j), b + half * (1 - 1j), a - half * (1 + 1j)]
    picture.line(_points(corners), "none", fill=palette.INK, part=part)


def line_weight(strokes: int) -> float:
    """Many strokes need thin lines, or they run together."""
    return 3 if strokes < 100 else 2 if strokes < 1000 else 1


def _unbroken_lines(strokes: list[Stroke]) -> list[list[Point]]:
    lines: list[list[Point]] = []
    for start, end in strokes:
        if lines and lines[-1][-1] == start:
            lines[-1].append(end)
        else:
            lines.append([start, end])
    return lines


def draw_ink(picture: Picture, paper: Paper, turtle: Turtle, colour: str, z: float = 1) -> None:
    weight = line_weight(stroke_count(turtle))
    for line in _unbroken_lines(strokes_of(turtle)):
        picture.line([*map(paper.place, line)], colour, weight=weight, z=z)


def draw_turtle(picture: Picture, paper: Paper, turtle: Turtle) -> None:
    draw_ink(picture, paper, turtle, palette.OUTLINE)
    draw_arrowhead(picture, paper.place(turtle.position()), turtle.heading())


def turtle_description(turtle: Turtle) -> str:
    x, y, heading = whereabouts(turtle)
    count = stroke_count(turtle)
    return joined(
        ntr("A drawing of one stroke.", "A drawing of {count:,} strokes.", count),
        tr("The turtle is at ({x}, {y}), with heading {heading}.", x=x, y=y, heading=heading),
    )


def turtle_picture(turtle: Turtle) -> Picture:
    """Its drawing, in a picture that is just large enough."""
    points = points_of(turtle)
    fitted = Paper(points, _LARGEST, _MOST_MAGNIFIED)
    picture = Picture(round(fitted.width), round(fitted.height), turtle_description(turtle))
    draw_turtle(picture, Paper(points, Rect(0, 0, fitted.width, fitted.height)), turtle)
    return picture
