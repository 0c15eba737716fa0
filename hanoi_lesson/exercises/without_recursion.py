"""Notebook 12."""

from functools import partial

from ..checking.exercise import Exercise, Function, Prediction, Solver
from ..checking.functions.task import PRINTED
from ..messages import in_every_language, tr, translatable

# Translators: just what `countdown` prints in the notebooks.
_BEFORE = translatable("before")
_GO = translatable("Go!")
_AFTER = translatable("after")


def _lines(first: str, last: str, start: int) -> str:
    down = [f"{tr(first)} {n}" for n in range(start, 0, -1)]
    up = [f"{tr(last)} {n}" for n in range(1, start + 1)]
    return "".join(f"{line}\n" for line in [*down, tr(_GO), *up])


def _same_in_any_language(got: str, expected: str) -> bool:
    english = {text: word for word in (_BEFORE, _GO, _AFTER) for text in in_every_language(word)}
    one, other = ([english.get(word, word) for word in text.split()] for text in (got, expected))
    return one == other


EXERCISES: list[Exercise] = [
    Prediction(
        "after_one_round",
        answer=[2, "B", "A", "C"],
        replies={
            (2, "A", "C", "B"): translatable(
                "Those are the values of the call that line 3 made. This call has its own."
            ),
            (2, "A", "B", "C"): translatable("Line 5 has swapped two of the pegs."),
            (3, "B", "A", "C"): translatable("Line 6 has run too."),
        },
    ),
    Function(
        "countdown_by_jobs",
        truth=partial(_lines, _BEFORE, _AFTER),
        inputs=lambda: range(13),
        needs_no_call=None,
        parts=(PRINTED,),
        same=_same_in_any_language,
        mistakes={
            partial(_lines, _AFTER, _BEFORE): translatable(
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
    Solver(
        "by_counting",
        ("n",),
        recursive=False,
        move_makers=("move", "make_move"),
        other_helpers=("peg_after",),
    ),
]
