"""Notebook 14."""

from itertools import product
from math import gcd

from ..checking.exercise import Exercise, Function, Prediction
from ..checking.functions.task import PRINTED
from ..checking.hints import NUMBERED_HINTS
from ..messages import translatable

_NUMBERS = [*range(130), 472, 505, 999, 1000, 1001, 9999, 10000, 90210, 1000000, 123456789]


def _stars(n: int) -> str:
    return "\n".join("*" * width for width in [*range(n, 1, -1), *range(1, n + 1)])


def _same_rows(got: str, expected: str) -> bool:
    return [row.strip() for row in got.splitlines() if row.strip()] == expected.splitlines()


EXERCISES: list[Exercise] = [
    Function(
        "digit_sum",
        truth=lambda n: sum(map(int, str(n))),
        inputs=lambda: _NUMBERS,
        needs_no_call=lambda n: n < 10,
    ),
    Prediction(
        "twice_prints",
        call=("twice", 3),
        read=lambda run: [*map(int, run.output.split())],
        answer=[1, 2, 1, 3],
        replies={
            (3, 2, 1, 1): translatable(
                "That is the order in which the calls start. When does a call print?"
            ),
            (1, 2, 3): translatable(
                "There are two recursive calls. What does the second one print, in twice(3)?"
            ),
            (1, 1, 2, 3): translatable(
                "twice(2) runs to its end, and prints, before line 4 of twice(3) starts."
            ),
            (1, 2, 3, 1): translatable("A call prints only after both of its calls are done."),
        },
    ),
    Function(
        "stars",
        truth=_stars,
        inputs=lambda: range(1, 13),
        parts=(PRINTED,),
        same=_same_rows,
        needs_no_call=lambda n: n == 1,
    ),
    Function(
        "pairs",
        truth=lambda n: n // 2,
        inputs=lambda: [*range(60), 100, 101],
        needs_no_call=lambda n: n < 2,
        hints=NUMBERED_HINTS,
    ),
    Function(
        "digits",
        truth=lambda n: len(str(n)),
        inputs=lambda: [*_NUMBERS, 10**17 - 1],  # dividing with / gets the last one wrong
        needs_no_call=lambda n: n < 10,
    ),
    Function(
        "gcd",
        truth=gcd,
        inputs=lambda: [
            *sorted(product(range(1, 16), range(16)), key=sum),
            *((18, 12), (21, 34), (89, 55), (48, 180)),
        ],
        needs_no_call=lambda a, b: b == 0,
    ),
    Function(
        "savings",
        truth=lambda years: 12 * 2**years - years - 2,
        inputs=lambda: range(21),
        needs_no_call=None,
    ),
]
