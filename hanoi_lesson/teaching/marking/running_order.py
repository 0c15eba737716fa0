"""A student's cells in their own order, with the teacher's given cells and checks put back."""

from typing import Any, NamedTuple

from ...bound_names import names_bound
from ..exercises import TaggedExercise, is_given
from .assignments import Assignment
from .reports import CellToRun


class StudentsCell(NamedTuple):
    label: str  # its name in messages
    source: str
    id: str = ""


class _Placed(NamedTuple):
    cell: CellToRun
    number: int | None  # of the teacher's cell that it is, or that it answers


def _teachers_cells(assignment: Assignment) -> dict[int, CellToRun]:
    """The given cells and the checks, by their numbers."""
    owners = {n: exercise for exercise in assignment.exercises for n in exercise.check_numbers}
    cells = {}
    for number, cell in enumerate(assignment.notebook.cells, 1):
        if number in owners:
            cells[number] = CellToRun("check", cell.source, owners[number].name, number)
        elif is_given(cell):
            cells[number] = CellToRun("given", cell.source, "", number)
    return cells


def _number_of(own: StudentsCell, teachers: list[Any], numbers: list[int]) -> int | None:
    """Which of these cells of the teacher's it is: by its text, or else by its id."""
    alike = [n for n in numbers if teachers[n - 1].source.strip() == own.source.strip()]
    same_id = [n for n in numbers if own.id and teachers[n - 1].get("id") == own.id]
    return next(iter([n for n in same_id if n in alike] or alike or same_id), None)


def _placed(cells: list[StudentsCell], assignment: Assignment) -> list[_Placed]:
    """Each of the student's cells, or the teacher's in its place.

    An edited one that defines something more, such as an answer, also runs as the student's.
    """
    teachers = _teachers_cells(assignment)
    unanswered: dict[str, TaggedExercise] = {e.name: e for e in assignment.exercises}
    placed: list[_Placed] = []
    seen = set[int | None]()
    for own in cells:
        unseen_first = sorted(teachers, key=seen.__contains__)
        number = _number_of(own, assignment.notebook.cells, unseen_first)
        seen.add(number)
        names = {*names_bound(own.source, with_imports=True)}
        if number is None or names - {*names_bound(teachers[number].source, with_imports=True)}:
            answered = [unanswered.pop(name).number for name in names & unanswered.keys()]
            placed.append(
                _Placed(CellToRun("own", own.source, own.label), max(answered, default=None))
            )
        if number is not None:
            placed.append(_Placed(teachers[number], number))
    return placed


def running_order(cells: list[StudentsCell], assignment: Assignment) -> list[CellToRun]:
    """A cell of the teacher's that is missing goes after the one before it.

    The student's own cells below that one come first, as one of them may be its edited copy.
    """
    placed = _placed([cell for cell in cells if cell.source.strip()], assignment)
    teachers = _teachers_cells(assignment)
    at = -1
    for number in sorted({*teachers, *(exercise.number for exercise in assignment.exercises)}):
        numbers = [one.number for one in placed]
        if number in numbers:
            at = numbers.index(number)
        elif number in teachers:
            later = (index for index, other in enumerate(numbers) if index > at and other)
            at = next(later, len(placed))
            placed.insert(at, _Placed(teachers[number], number))
    return [one.cell for one in placed]
