"""Notebook 2."""

from ..checking.exercise import Exercise, Function, Prediction, Solver
from ..messages import translatable

_MOVE_MAKERS = ("move", "tower_of_2")
EXERCISES: list[Exercise] = [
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
        "power",
        truth=lambda number, n: number**n,
        inputs=lambda: [
            (number, n) for n in range(11) for number in (5, 2, 3, 10, 1, 7, -2, 0) if number or n
        ],
        needs_no_call=lambda number, n: n == 0,
    ),
    Solver(
        "tower_of_3",
        ("source", "auxiliary", "target"),
        size=3,
        recursive=None,
        move_makers=_MOVE_MAKERS,
    ),
    Solver("my_hanoi", move_makers=_MOVE_MAKERS),
    Solver("from_memory", smallest=0, move_makers=_MOVE_MAKERS),
]
