"""Notebook 2."""

import re

from ..checking.exercise import Exercise, Function, Prediction
from ..checking.functions.task import PRINTED
from ..messages import translatable


def _same_numbers(got: str, expected: str) -> bool:
    """They may stand on one line, with commas or without."""
    return re.findall(r"[^\s,，、]+", got) == expected.split()


EXERCISES: list[Exercise] = [
    Prediction(
        "countdown_lines",
        call=("countdown", 3),
        read=lambda run: len(run.output.splitlines()),
        answer=7,
        replies={
            4: translatable(
                "That counts the lines up to the base case. Three calls are still waiting then."
                " What do they print?"
            ),
            5: translatable("That is countdown(2). What does countdown(3) print itself?"),
            6: translatable("Does the base case print a line too?"),
            8: translatable("The call for 0 is the base case. How many lines does it print?"),
        },
    ),
    Prediction(
        "mystery_of_4",
        call=("mystery", 4),
        answer=33,
        replies={
            3: translatable(
                "That is what the base case returns. What do the waiting calls do with it?"
            ),
            13: translatable(
                "That is mystery(2). Line 5 adds 10 to what the smaller call returns, not to n - 1."
            ),
            23: translatable("That is mystery(3). One more call is waiting."),
            43: translatable("How many of the four calls add 10?"),
        },
    ),
    Function(
        "total",
        truth=lambda n: n * (n + 1) // 2,
        inputs=lambda: [*range(1, 41), 100],
        needs_no_call=lambda n: n == 1,
    ),
    Function(
        "count_up",
        truth=lambda n: "\n".join(map(str, range(1, n + 1))),
        inputs=lambda: range(1, 21),
        same=_same_numbers,
        needs_no_call=lambda n: n == 0,
        parts=(PRINTED,),
        mistakes={
            lambda n: "1 " * n: translatable(
                "Every line shows the last value of n. But each call has an n of its own, which"
                " keeps its value."
            )
        },
    ),
    Function(
        "power",
        truth=lambda number, n: number**n,
        inputs=lambda: [
            (number, n) for n in range(11) for number in (5, 2, 3, 10, 1, 7, -2, 0) if number or n
        ],
        needs_no_call=lambda number, n: n == 0,
    ),
]
