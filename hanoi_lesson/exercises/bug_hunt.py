"""Notebook 11."""

from itertools import permutations
from typing import Any

from ..checking.exercise import Exercise, Function, Solver
from ..checking.hints import NUMBERED_HINTS
from ..solvers import solve_by_counting


def _same_pairs(got: Any, expected: list[tuple[str, str]]) -> bool:
    """A move may be written in round brackets or in square ones."""
    if not isinstance(got, list):
        return False
    return [tuple(move) if isinstance(move, list) else move for move in got] == expected


EXERCISES: list[Exercise] = [
    Solver("bug3", hints=NUMBERED_HINTS),
    Solver("bug4", ("n", "source", "target", "auxiliary"), hints=NUMBERED_HINTS),
    Solver("bug5", hints=NUMBERED_HINTS),
    Function(
        "bug6",
        truth=lambda *job: [(move.source, move.target) for move in solve_by_counting(*job)],
        inputs=lambda: [(n, *pegs) for n in range(1, 6) for pegs in permutations("ABC")],
        needs_no_call=lambda n, *pegs: n == 0,
        same=_same_pairs,
        hints=NUMBERED_HINTS,
    ),
]
