"""Notebook 5."""

from ..checking.exercise import Exercise, Function, Prediction
from ..messages import translatable


def _times_moved(disk: int, n: int) -> int:
    return 1 << (n - disk)  # this raises for a disk that is not in the tower


EXERCISES: list[Exercise] = [
    Prediction(
        "moves_for_12",
        answer=2**12 - 1,
        replies={
            1025: translatable(
                "One more disk does not add one move. How often must the smaller tower move?"
            ),
            2047: translatable("That is a tower of 11. Use the rule once more."),
            4092: translatable("The smaller towers are counted. Does the largest disk move too?"),
            4094: translatable("The two towers of 11 are counted. Does disk 12 move too?"),
            4093: translatable("Disk 11 moves in each tower of 11. How many of those are there?"),
        },
    ),
    Function(
        "lifted",
        truth=lambda n: sum(disk * _times_moved(disk, n) for disk in range(1, n + 1)),
        inputs=lambda: range(1, 10),
        needs_no_call=lambda n: n == 1,
        mistakes={
            lambda n: 2**n - 1: translatable(
                "That counts the moves. Disk n weighs n kg, not 1 kg."
            ),
            lambda n: n * (n + 1) // 2: translatable(
                "That lifts each disk once. The smaller tower moves twice."
            ),
        },
    ),
    Function(
        "times_moved",
        truth=_times_moved,
        inputs=lambda: [(disk, n) for n in range(1, 9) for disk in range(n, 0, -1)],
        needs_no_call=lambda disk, n: disk == n,
    ),
    Function(
        "tallest",
        truth=lambda moves: (moves + 1).bit_length() - 1,
        inputs=lambda: [*range(130), 254, 255, 1022, 1023, 86400],
        needs_no_call=lambda moves: moves == 0,
        mistakes={
            int.bit_length: translatable(
                "It gives half of the moves to the smaller tower. Then no move is left for the"
                " largest disk."
            )
        },
    ),
]
