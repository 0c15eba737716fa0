"""Notebook 6."""

from ..checking.exercise import Exercise, Function, Prediction, Solver
from ..messages import translatable


def _lines(word: str, numbers: range) -> str:
    return "".join(f"{word} {n}\n" for n in numbers)


def _countdown(start: int) -> str:
    return _lines("before", range(start, 0, -1)) + "Go!\n" + _lines("after", range(1, start + 1))


def _jobs_in_reading_order(start: int) -> str:
    return _lines("after", range(start, 0, -1)) + "Go!\n" + _lines("before", range(1, start + 1))


GIVEN = [
    *("move", "hanoi", "by_swapping", "do_next_job", "written", "counter"),
    *("peg_after", "make_move", "temple"),
]
EXERCISES: list[Exercise] = [
    Function(
        "countdown_by_jobs",
        truth=_countdown,
        inputs=lambda: range(13),
        recursive=False,
        prints=True,
        mistakes={
            _jobs_in_reading_order: translatable(
                "The jobs are right, but they are done in the opposite order. The job that goes on"
                " the stack last comes off first."
            )
        },
    ),
    Prediction(
        "disk_of_move_48",
        answer=(48 & -48).bit_length(),
        replies={
            1: translatable("Disk 1 makes the odd moves. Is 48 odd?"),
            4: translatable(
                "The place that is worth 1 belongs to disk 1, not to a disk 0. Count the places"
                " again."
            ),
            6: translatable("That is the 1 furthest to the left."),
            16: translatable("That is what the place is worth. Which disk does it belong to?"),
        },
    ),
    Solver("by_counting", ("n",), recursive=False),
]
