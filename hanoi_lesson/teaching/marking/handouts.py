"""Marks what students are about to get, to find an answer that was left in it."""

from pathlib import Path

from nbformat import NotebookNode

from ..notebooks import is_for_teachers, tags
from .assignments import assignment_of, exercise_names
from .grading import grade
from .marks import Result
from .processes import Workers
from .running_order import StudentsCell


def exercises_that_pass(notebook: NotebookNode, path: Path) -> list[str]:
    """Those that earn a point in the notebook as it is, or without its stubs.

    A stub would hide an answer that stands above it.
    """
    assignment = assignment_of(notebook, path)
    names = exercise_names([assignment])
    code = [c for c in notebook.cells if c.cell_type == "code" and not is_for_teachers(c)]
    workers = Workers(uses_landlock=False)  # the code is the teacher's own
    passing = []
    for cells in [code, [cell for cell in code if "exercise" not in tags(cell)]] if names else []:
        with workers.turn:
            own = [StudentsCell("", cell.source, cell.get("id", "")) for cell in cells]
            marks, _ = grade(own, assignment, names, workers)
        passing += [name for name, mark in marks.items() if mark.result is Result.RIGHT]
    return [*dict.fromkeys(passing)]
