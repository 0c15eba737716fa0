"""Marks a teacher's own exercise cells, to tell a bug to repair from an answer that was left in."""

from pathlib import Path

from ..notebooks import is_for_teachers
from .assignments import assignment_at
from .grading import grade
from .marks import Result
from .processes import WorkerFailed, Workers


def results_of_stubs(path: Path, names: set[str]) -> dict[str, Result]:
    """Whether each of these exercises passes as the notebook has it. Some may be left out."""
    assignment = assignment_at(path)
    code = (cell for cell in assignment.notebook.cells if cell.cell_type == "code")
    cells = [("", cell.source) for cell in code if not is_for_teachers(cell)]
    # With no stub to compare with, a cell that fails is wrong, and not just unchanged.
    exercises = [exercise._replace(stub="") for exercise in assignment.exercises]
    workers = Workers(uses_landlock=False)  # the code is the teacher's own
    try:
        with workers.turn:
            outcome = grade(cells, assignment._replace(exercises=exercises), names, workers)
    except WorkerFailed:
        return {}
    results = {name: mark.result for name, mark in outcome.marks.items()}
    if outcome.was_refused:  # one that failed might pass in the teacher's notebook
        return {name: result for name, result in results.items() if result is Result.RIGHT}
    return results
