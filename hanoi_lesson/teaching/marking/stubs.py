"""Marks a teacher's own exercise cells, to find an answer that was left in one."""

from pathlib import Path

from ..notebooks import is_for_teachers
from .assignments import assignment_at
from .grading import grade
from .marks import Result
from .processes import WorkerFailed, Workers


def stubs_that_pass(path: Path, names: set[str]) -> set[str]:
    """Those of these exercises that are shown to pass their checks, as the notebook has them."""
    assignment = assignment_at(path)
    code = (cell for cell in assignment.notebook.cells if cell.cell_type == "code")
    cells = [("", cell.source) for cell in code if not is_for_teachers(cell)]
    workers = Workers(uses_landlock=False)  # the code is the teacher's own
    try:
        with workers.turn:
            marks, _ = grade(cells, assignment, names, workers)
    except WorkerFailed:
        return set()
    return {name for name, mark in marks.items() if mark.result is Result.RIGHT}
