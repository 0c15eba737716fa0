"""Notebook 7."""

from math import comb

from ..checking.exercise import Exercise, Function
from .inputs import words

EXERCISES: list[Exercise] = [
    Function(
        "neighbour_moves",
        truth=lambda n: 3**n - 1,
        inputs=lambda: range(7),
        needs_no_call=lambda n: n == 0,
    ),
    Function(
        "ways",
        truth=lambda n: sum(comb(n - long_steps, long_steps) for long_steps in range(n // 2 + 1)),
        inputs=lambda: range(1, 13),
        needs_no_call=lambda n: n <= 2,
    ),
    Function(
        "positions",
        truth=lambda n: sorted(words("ABC", n, shortest=n)),
        inputs=lambda: range(1, 6),
        needs_no_call=lambda n: n == 1,
        any_order=True,
    ),
]
