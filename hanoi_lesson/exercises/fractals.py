"""Notebook 9. Each truth rewrites a list of the turtle's moves, level by level."""

from collections.abc import Callable
from functools import partial

from ..checking.exercise import Exercise, Function
from ..turtle import Turtle

Move = tuple[str, float]  # a method of the turtle's or _COPY, with its number
_COPY = "copy"  # a smaller figure, of that size
_SIZES = (30, 35)  # dividing with // gets the second wrong


def _figure(
    copies: Callable[[float], list[Move]],
    smallest: Callable[[float], list[Move]],
    start: Turtle,
    n: int,
    size: float,
) -> Turtle:
    moves = [(_COPY, size)]
    for rule in [*[copies] * n, smallest]:
        moves = [new for old in moves for new in (rule(old[1]) if old[0] == _COPY else [old])]
    turtle = Turtle()
    turtle.left(start.heading())
    for method, number in moves:
        getattr(turtle, method)(number)
    return turtle


def _polygon(sides: int, size: float) -> list[Move]:
    return [("forward", size), ("left", 360 / sides)] * sides


def _castle(size: float) -> list[Move]:
    copy = _COPY, size / 3
    return [copy, ("left", 90), copy, ("right", 90), copy, ("right", 90), copy, ("left", 90), copy]


def _bush(size: float) -> list[Move]:
    copy = _COPY, size / 2
    top = [("left", 45), copy, ("right", 45), copy, ("right", 45), copy, ("left", 45)]
    return [("forward", size), *top, ("backward", size)]


def _sierpinski(size: float) -> list[Move]:
    """A copy at each corner, on one walk round the outside."""
    return [(_COPY, size / 2), ("forward", size), ("left", 120)] * 3


def _levels(most: int, heading: float = 0) -> list[tuple[Turtle, int, float]]:
    """The last is the picture that a right answer gets. Any more would leave no time for edits."""
    start = Turtle()
    start.left(heading)
    return [*((start, n, size) for n in range(3) for size in _SIZES), (start, most, 135)]


def _is_level_0(turtle: Turtle, n: int, size: float) -> bool:
    return n == 0


EXERCISES: list[Exercise] = [
    Function(
        "square",
        truth=lambda turtle, size: _figure(partial(_polygon, 4), lambda _: [], turtle, 1, size),
        inputs=lambda: [(Turtle(), size) for size in (40, 75, 100)],
        needs_no_call=None,
        parts=(0,),
    ),
    Function(
        "castle",
        truth=partial(_figure, _castle, lambda size: [("forward", size)]),
        inputs=lambda: _levels(3),
        needs_no_call=_is_level_0,
        parts=(0,),
    ),
    Function(
        "bush",
        truth=partial(_figure, _bush, lambda _: []),
        inputs=lambda: _levels(4, heading=90),
        needs_no_call=_is_level_0,
        parts=(0,),
    ),
    Function(
        "sierpinski",
        truth=partial(_figure, _sierpinski, partial(_polygon, 3)),
        inputs=lambda: _levels(3),
        needs_no_call=_is_level_0,
        parts=(0,),
    ),
]
