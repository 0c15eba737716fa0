"""Marks an answer that is known to be right, before any student is marked."""

import sys
from pathlib import Path

from nbformat.v4 import new_code_cell, new_notebook

from ...messages import tr
from .assignments import assignment_of
from .grading import grade
from .marks import Result
from .processes import WorkerFailed, Workers
from .running_order import StudentsCell

# It needs each kind of place that a worker must reach: its own folder, Python's library, an
# installed library, and this package.
_ANSWER = """import fractions, latex2mathml, pathlib
pathlib.Path("copy.txt").write_text(pathlib.Path("given.txt").read_text())

def total(n):
    if n == 1:
        return 1
    return n + total(n - 1)
"""
_CHECK = 'from hanoi_lesson import check_exercise\ncheck_exercise("total")'


def _why_not_marked(workers: Workers) -> str:
    """Nothing, if the right answer gets its mark."""
    cells = [
        new_code_cell("def total(n): ...", metadata={"tags": ["exercise"]}),
        new_code_cell(_CHECK, metadata={"tags": ["check"]}),
    ]
    assignment = assignment_of(new_notebook(cells=cells), Path())._replace(
        files={"given.txt": b"1"}
    )
    try:
        with workers.turn:
            marks, faults = grade([StudentsCell("total", _ANSWER)], assignment, {"total"}, workers)
    except WorkerFailed as error:
        return str(error)
    if faults:
        return faults[0]
    return "" if marks["total"].result is Result.RIGHT else marks["total"].words


def proven_workers() -> tuple[Workers, list[str]]:
    """Workers that give a right answer its mark, with Landlock if they can; and warnings.

    Raises ValueError if there are none.
    """
    obstacle = tr("it is part of Linux")
    if sys.platform == "linux":
        workers = Workers(uses_landlock=True)
        if not (obstacle := _why_not_marked(workers)):
            return workers, []
    workers = Workers(uses_landlock=False)
    if cause := _why_not_marked(workers):
        raise ValueError(
            tr(
                "A right answer gets no mark on this machine, so nobody was marked. {cause}",
                cause=" ".join(cause.split()),
            )
        )
    warning = tr(
        "Only Python's audit hooks confine the students' code. Landlock cannot be used ({reason}).",
        reason=" ".join(obstacle.split()),
    )
    return workers, [warning]
