"""Notebook 8."""

from itertools import product
from math import comb, isqrt

from ..checking.exercise import Exercise, Function, Prediction
from ..messages import translatable


def _binary_searches() -> list[tuple[int, list[int], int, int]]:
    """Each stretch of some short lists, and the whole of longer ones. One is too long to walk."""
    rows = [[2, 5, 7, 11, 12, 16, 20, 23, 25][:size] for size in range(10)]
    stretches = [
        (row, low, high)
        for row in rows
        for low, high in product(range(len(row) + 1), range(-1, len(row)))
        if (low, high) == (0, len(row) - 1) or (len(row) <= 4 and low <= high)
    ]
    small = [
        (wanted, row, low, high)
        for row, low, high in stretches
        for wanted in dict.fromkeys([*row, 1, *(number + 1 for number in row)])
    ]
    return small + [(wanted, [*range(0, 6000, 2)], 0, 2999) for wanted in (2, 5996, 3501)]


def _find(wanted: int, numbers: list[int], low: int, high: int) -> int:
    return next((at for at in range(low, high + 1) if numbers[at] == wanted), -1)


def _square_roots() -> list[tuple[int, int, int]]:
    """Each root in each short stretch, the shortest first. The last is too long to walk."""
    small = [
        (root * root, low, low + length)
        for length in range(11)
        for low in range(11 - length)
        for root in range(low, low + length + 1)
    ]
    return small + [(root * root, 0, 1_000_000) for root in (1234, 765_432)]


EXERCISES: list[Exercise] = [
    Prediction(
        "halves_of_20",
        call=("halves", 20),
        answer=4,
        replies={
            0: translatable("That is what the base case returns. What do the waiting calls add?"),
            1: translatable("Every waiting call adds 1, not only the first."),
            5: translatable("The call for 1 is the base case. Does it add 1?"),
            11: translatable("The last line adds 1 to halves(10), not to 10."),
        },
    ),
    Function(
        "find",
        truth=_find,
        inputs=_binary_searches,
        needs_no_call=lambda wanted, row, low, high: low > high or row[(low + high) // 2] == wanted,
    ),
    Function(
        "square_root",
        truth=lambda n, low, high: isqrt(n),
        inputs=_square_roots,
        needs_no_call=lambda n, low, high: (low + high) // 2 == isqrt(n),
    ),
    Function(
        "ways",
        truth=lambda n: sum(comb(n - long_steps, long_steps) for long_steps in range(n // 2 + 1)),
        inputs=lambda: range(1, 13),
        needs_no_call=lambda n: n <= 2,
    ),
]
