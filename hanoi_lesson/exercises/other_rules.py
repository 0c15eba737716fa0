"""Notebook 13."""

from ..checking.exercise import Exercise, Function, Prediction
from ..messages import translatable
from .inputs import words

EXERCISES: list[Exercise] = [
    Prediction(
        "positions_of_5",
        answer=3**5,
        replies={
            15: translatable("One more disk does not add 3 positions. It multiplies them by 3."),
            81: translatable("That is for four disks."),
            125: translatable("That is 5 × 5 × 5. Each of the five disks has three choices."),
        },
    ),
    Function(
        "positions",
        truth=lambda n: sorted(words("ABC", n, shortest=n)),
        inputs=lambda: range(1, 6),
        needs_no_call=lambda n: n == 1,
        any_order=True,
    ),
    Function(
        "neighbour_moves",
        truth=lambda n: 3**n - 1,
        inputs=lambda: range(7),
        needs_no_call=lambda n: n == 0,
    ),
]
