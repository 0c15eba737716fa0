"""A turtle that keeps its strokes, so that it can be shown, traced and compared."""

from array import array
from collections.abc import Callable, Iterator
from math import atan2, cos, dist, pi, radians, sin
from numbers import Real
from typing import Any, NamedTuple

from .messages import tr

MOST_STROKES = 50_000
_LARGEST = 1e9  # distance or angle. Beyond it, rounding would show
_ROUNDING = 1e-8  # of an angle in radians, or as a share of a drawing's size
_SEAM = 0.123  # directions are counted from this angle, at which hardly any line is drawn


class Stroke(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]


def _number(value: object, method: str) -> float:
    if not isinstance(value, int | float | Real):
        raise TypeError(
            tr("{method} needs a number, not {value!r:.40}.", method=method, value=value)
        )
    number: Any = value
    if not abs(number) <= _LARGEST:
        raise ValueError(
            tr("{method} takes numbers up to {most:,.0f}.", method=method, most=_LARGEST)
        )
    return float(number)


def _tidy(value: float) -> float:
    """Without the rounding of sines, so that a turtle that has come back is at 0."""
    return round(value, 9) + 0.0


class Turtle:
    """Draws as it walks. It starts at (0, 0), facing right, and shows as its drawing.

    Two are equal if they have left the same ink, and stand in the same place and direction.

    >>> t = Turtle()
    >>> t.left(90)
    >>> t.forward(50)
    >>> t.position(), t.heading()
    ((0.0, 50.0), 90.0)
    """

    def __init__(self) -> None:
        self._x = 0.0
        self._y = 0.0
        self._heading = 0.0
        self._is_down = True
        # Four numbers for each stroke. The array only grows, so a copy of a turtle shares it, and
        # knows by `_length` how much of it is its own. A trace takes a copy after every line.
        self._ink = array("d")
        self._length = 0

    def _walk(self, distance: float) -> None:
        x = self._x + distance * cos(radians(self._heading))
        y = self._y + distance * sin(radians(self._heading))
        if self._is_down and distance:
            if self._length == 4 * MOST_STROKES:
                raise ValueError(
                    tr(
                        "A turtle draws at most {most:,} strokes. Try a smaller n.",
                        most=MOST_STROKES,
                    )
                )
            if len(self._ink) > self._length:  # another copy has drawn since
                self._ink = self._ink[: self._length]
            self._ink.extend((self._x, self._y, x, y))
            self._length += 4
        self._x = x
        self._y = y

    def forward(self, distance: float) -> None:
        """Walks that far in the direction that it faces."""
        self._walk(_number(distance, "forward"))

    def backward(self, distance: float) -> None:
        """Walks that far backwards, without turning."""
        self._walk(-_number(distance, "backward"))

    def left(self, angle: float) -> None:
        """Turns left by so many degrees."""
        self._heading = (self._heading + _number(angle, "left")) % 360

    def right(self, angle: float) -> None:
        """Turns right by so many degrees."""
        self._heading = (self._heading - _number(angle, "right")) % 360

    def penup(self) -> None:
        """From now on it walks without drawing."""
        self._is_down = False

    def pendown(self) -> None:
        """From now on it draws."""
        self._is_down = True

    def position(self) -> tuple[float, float]:
        """Its x and y. The y counts upwards."""
        return _tidy(self._x), _tidy(self._y)

    def heading(self) -> float:
        """Its direction in degrees: 0 is right, and 90 is up."""
        return _tidy(self._heading) % 360

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Turtle):
            return NotImplemented
        return stand_alike(self, other) and have_the_same_ink(self, other)

    def __repr__(self) -> str:
        if self._length == 0 and self.position() == (0, 0) and self.heading() == 0:
            return "Turtle()"
        x, y, heading = whereabouts(self)
        return f"Turtle(x={x}, y={y}, heading={heading})"

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        from .drawing.ink import turtle_picture

        # As SVG: matplotlib takes seconds over many thousands of lines.
        return turtle_picture(self)._repr_mimebundle_()


def whereabouts(turtle: Turtle) -> list[str]:
    """Its x, y and heading, as short texts."""
    return [f"{round(value, 2) + 0.0:g}" for value in (*turtle.position(), turtle.heading())]


def stroke_count(turtle: Turtle) -> int:
    return turtle._length // 4


def strokes_of(turtle: Turtle) -> list[Stroke]:
    """In the order in which they were drawn."""
    ink = turtle._ink[: turtle._length]
    return [*map(Stroke, zip(ink[0::4], ink[1::4]), zip(ink[2::4], ink[3::4]))]


def _tolerance(*turtles: Turtle) -> float:
    """A distance too small to matter in these drawings."""
    numbers = (n for t in turtles for n in (t._x, t._y, *t._ink[: t._length]))
    return _ROUNDING * max(1.0, *map(abs, numbers))


def stand_alike(one: Turtle, other: Turtle) -> bool:
    """Whether they are in the same place, and face the same way."""
    turn = radians(one._heading - other._heading)
    faces_alike = abs(atan2(sin(turn), cos(turn))) <= _ROUNDING
    return faces_alike and dist(one.position(), other.position()) <= _tolerance(one, other)


class _Piece(NamedTuple):
    """A stroke, as a stretch of an endless line."""

    direction: float
    offset: float  # of the line, from (0, 0)
    low: float
    high: float
    owner: int


def _piece(stroke: Stroke, owner: int) -> _Piece:
    (x, y), (end_x, end_y) = stroke
    direction = (atan2(end_y - y, end_x - x) - _SEAM) % pi
    across = cos(direction + _SEAM)
    up = sin(direction + _SEAM)
    low, high = sorted([x * across + y * up, end_x * across + end_y * up])
    return _Piece(direction, y * across - x * up, low, high, owner)


def _groups(
    pieces: list[_Piece], key: Callable[[_Piece], float], gap: float
) -> Iterator[list[_Piece]]:
    """The pieces whose keys are alike. Rounding each key would part two that lie at a boundary."""
    group: list[_Piece] = []
    for piece in sorted(pieces, key=key):
        if group and key(piece) - key(group[-1]) > gap:
            yield group
            group = []
        group.append(piece)
    yield group


def _ends_of_ink(pieces: list[_Piece], gap: float) -> list[float]:
    """Where the ink starts and stops along one line."""
    ends: list[float] = []
    for piece in sorted(pieces, key=lambda piece: piece.low):
        if ends and piece.low <= ends[-1] + gap:
            ends[-1] = max(ends[-1], piece.high)
        else:
            ends += [piece.low, piece.high]
    return ends


def have_the_same_ink(one: Turtle, other: Turtle) -> bool:
    """Whether their drawings are the same, in whatever strokes and order."""
    gap = _tolerance(one, other)
    pieces = [
        _piece(stroke, owner)
        for owner, turtle in enumerate([one, other])
        for stroke in strokes_of(turtle)
        if dist(*stroke) > gap
    ]
    for parallel in _groups(pieces, lambda piece: piece.direction, _ROUNDING):
        for line in _groups(parallel, lambda piece: piece.offset, gap):
            ours = _ends_of_ink([piece for piece in line if piece.owner == 0], gap)
            theirs = _ends_of_ink([piece for piece in line if piece.owner == 1], gap)
            if len(ours) != len(theirs) or any(abs(a - b) > gap for a, b in zip(ours, theirs)):
                return False
    return True
