"""Notebook 3."""

from ..checking.exercise import Exercise, Prediction, Solver
from ..messages import translatable

_MOVE_MAKERS = ("move", "tower_of_2")
EXERCISES: list[Exercise] = [
    Prediction(
        "waiting_peg",
        answer="C",
        replies={
            "A": translatable("Disk 6 goes to A. No smaller disk may be there."),
            "B": translatable("Disk 6 starts on B. The other disks must move off it."),
        },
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
