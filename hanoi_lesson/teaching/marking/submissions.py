"""Marks each handed-in file against the teacher's notebooks that it is from."""

import os
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from nbformat import NotebookNode

from ...bound_names import names_bound
from ...messages import language, tr
from ..notebooks import cell_name, is_for_teachers, read_notebook, tags
from ..shipped import translated_source
from ..syntax import without_prompts
from .assignments import Assignment, exercise_names
from .finding import shown_name
from .grading import grade
from .marks import Column, Mark, MarksRow, Result
from .processes import WorkerFailed, Workers
from .running_order import StudentsCell
from .versions import (
    exercises_held,
    has_other_checks,
    is_divided_differently,
    names_needing_newer_python,
)

_MOST_AT_ONCE = 8  # processes, at about 70 MB each
_MOST_FAULTS = 20  # of a file's cells


def _code_in(work: NotebookNode) -> list[str]:
    return [cell.source for cell in work.cells if cell.cell_type == "code"]


def _likeliest(work: NotebookNode, assignments: list[Assignment]) -> Assignment:
    """The notebook that has most of the work's names as exercises, and most of its cells.

    Two languages' notebooks may tie. Then the work lacks what the longer one adds, such as an
    exercise or a check, so it is from the shorter.
    """
    names = {name for source in _code_in(work) for name in names_bound(source)}
    sources = {cell.source for cell in work.cells if cell.source.strip()}

    def likeness(assignment: Assignment) -> int:
        shared = sources & {cell.source for cell in assignment.notebook.cells}
        return sum(exercise.name in names for exercise in assignment.exercises) + len(shared)

    shortest_first = sorted(assignments, key=lambda assignment: len(assignment.notebook.cells))
    likeliest = max(shortest_first, key=likeness)
    if not likeness(likeliest):
        raise ValueError(tr("It has none of the lesson's exercises."))
    return likeliest


def _assignments_held(
    work: NotebookNode, assignments: list[Assignment], names: set[str], is_other_version: bool
) -> list[Assignment]:
    """The notebook that the work is most like, and any others that were pasted into it.

    One answer does not show that another is there, as it may be a helper of the same name. It does
    if its check is there too, or if it is among the few `names` that were set. Work from another
    version holds each notebook that has one of its exercises.
    """
    likeliest = _likeliest(work, assignments)
    in_its_language = [other for other in assignments if other.path.parent == likeliest.path.parent]
    are_few = names < exercise_names(assignments)
    held = [likeliest]
    sources = _code_in(work)
    for other in in_its_language:
        taken = exercise_names(held)
        new = [exercise for exercise in other.exercises if exercise.name not in taken]
        answered = [exercise for exercise in new if any(map(exercise.is_answered_in, sources))]
        is_checked = any(e.is_checked_by(source) for e in answered for source in sources)
        was_set = are_few and any(e.name in names for e in answered)
        has_moved = is_other_version and bool(exercises_held(work, [other]) - taken)
        if is_checked or was_set or has_moved or len(answered) > 1:
            held.append(other)
    return sorted(held, key=lambda assignment: assignment.name)


def _cells_for(
    assignment: Assignment, work: NotebookNode, held: list[Assignment], is_other_version: bool
) -> list[StudentsCell]:
    """The work's code cells with their names, but for our solutions and other notebooks' cells.

    Work from another version was one notebook, so an answer may need any cell but a check.
    """
    others = [other for other in held if other is not assignment]
    own = {cell.source for cell in assignment.notebook.cells}
    foreign = {cell.source for other in others for cell in other.notebook.cells} - own
    foreign_names = exercise_names(others)
    cells = []
    for number, cell in enumerate(work.cells, 1):
        names = {*names_bound(cell.source)}
        is_foreign = cell.source in foreign or (names and names <= foreign_names)
        if is_other_version:
            is_foreign = "check" in tags(cell) and cell.source in foreign
        is_a_solution = is_for_teachers(cell) and cell.source in own
        if cell.cell_type == "code" and not (is_foreign or is_a_solution):
            cells.append(StudentsCell(cell_name(number, cell), cell.source, cell.id))
    return cells


def _odd_cells(work: NotebookNode, held: list[Assignment]) -> Iterator[str]:
    """A remark for each exercise cell that cannot earn a mark."""
    for number, cell in enumerate(work.cells, 1):
        own = names_bound(cell.source)
        if "exercise" in tags(cell) and cell.cell_type != "code":
            yield tr("{cell}: It is no longer a code cell.", cell=cell_name(number, cell))
        elif "exercise" in tags(cell) and own and exercise_names(held).isdisjoint(own):
            yield tr(
                "{cell}: No exercise has this name. It was renamed, or is from another version.",
                cell=cell_name(number, cell),
            )


def _withhold_unfair_marks(row: MarksRow, work: NotebookNode, held: list[Assignment]) -> None:
    """Takes back each 0 that may be due to another version of the lesson, or of Python."""
    sources = _code_in(work)
    too_new = names_needing_newer_python(sources)
    newer_python = tr("It needs a newer Python. Run mark with Python 3.14, as the site does.")
    is_another_version = has_other_checks(work, held)
    another_version = tr(
        "It is from another version of the lesson. Give --from the folder that you handed out."
    )
    for assignment in held:
        for exercise in assignment.exercises:
            column = Column(assignment.name, exercise.name)
            if column not in row.marks or row.marks[column].result is Result.RIGHT:
                continue
            if exercise.name in too_new:
                row.marks[column] = Mark(Result.NOT_JUDGED, newer_python)
            elif is_another_version and not any(map(exercise.is_checked_by, sources)):
                row.marks[column] = Mark(Result.NOT_JUDGED, another_version)
    if is_another_version and any(_odd_cells(work, held)):
        row.advice.append(another_version)


def _remarks(row: MarksRow) -> Iterator[str]:
    """Why each exercise that has no point has none."""
    by_result: dict[Result, dict[str, Mark]] = {result: {} for result in Result}
    for column, mark in row.marks.items():
        by_result[mark.result][column.exercise] = mark
    for name, mark in by_result[Result.WRONG].items():
        yield f"{name}: {mark.words}"
    unjudged = by_result[Result.NOT_JUDGED]
    for reason in dict.fromkeys(mark.words for mark in unjudged.values()):
        names = ", ".join(name for name, mark in unjudged.items() if mark.words == reason)
        yield tr("Not judged: {names}. {reason}", names=names, reason=reason)


def _read(path: Path) -> NotebookNode:
    if path.is_dir():
        raise ValueError(tr("This folder cannot be read, so any work in it is not marked."))
    work = read_notebook(path, sources_only=True)
    for cell in work.cells:  # a class may mix the editions
        cell.source = translated_source(without_prompts(cell.source), language())
    return work


def _fill(
    row: MarksRow, path: Path, assignments: list[Assignment], names: set[str], workers: Workers
) -> None:
    work = _read(path)
    is_other_version = is_divided_differently(work, assignments)
    held = _assignments_held(work, assignments, names, is_other_version)
    if is_other_version:
        names = names & exercises_held(work, held)
        row.advice.append(
            tr(
                "It is from another version of the lesson, so only the exercises that it has are"
                " marked. To mark it as it was set, give --from the folder that you handed out."
            )
        )
    faults = []
    for assignment in held:
        cells = _cells_for(assignment, work, held, is_other_version)
        grades = grade(cells, assignment, names, workers)
        row.marks |= {Column(assignment.name, name): mark for name, mark in grades.marks.items()}
        faults += grades.faults
    row.notebooks = [assignment.name for assignment in held]
    _withhold_unfair_marks(row, work, held)
    row.advice += [mark.words for mark in row.marks.values() if mark.result is Result.NOT_JUDGED]

    faults = [*dict.fromkeys(faults)][:_MOST_FAULTS]
    row.faults = [" ".join(fault.split()) for fault in [*faults, *_remarks(row)]]
    if not row.marks:
        row.faults.append(tr("This notebook has none of the exercises that were set."))
    untried = [c.exercise for c, mark in row.marks.items() if mark.result is Result.NOT_ATTEMPTED]
    if untried:
        row.faults.append(tr("Not attempted: {names}.", names=", ".join(untried)))
    row.faults += _odd_cells(work, held)


def _row(
    folder: Path, assignments: list[Assignment], names: set[str], workers: Workers, path: Path
) -> MarksRow:
    row = MarksRow(shown_name(path.relative_to(folder)))
    try:
        with workers.turn:
            _fill(row, path, assignments, names, workers)
    except OSError as error:
        reason = tr("Cannot be read: {reason}.", reason=error.strerror)
    except ValueError as error:
        reason = str(error).replace(str(path), tr("The file"))
        row.is_our_failure = isinstance(error, WorkerFailed)
    else:
        return row
    advice = tr("It is not marked. {reason}", reason=reason)
    return MarksRow(row.file, faults=[reason], advice=[advice], is_our_failure=row.is_our_failure)


def marked(
    folder: Path,
    paths: list[Path],
    assignments: list[Assignment],
    names: set[str],
    workers: Workers,
) -> Generator[MarksRow, None, None]:
    """A row for each file, in order, as soon as it is ready. Closing this ends the workers."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE))
    try:
        yield from pool.map(partial(_row, folder, assignments, names, workers), paths)
    finally:
        workers.stopping.set()
        pool.shutdown(cancel_futures=True)
