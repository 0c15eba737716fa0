"""Puts a student's cells, the teacher's given cells and the checks in the order in which they run.

That is the order of the student's notebook. What the student has deleted or edited of the teacher's
is put in where it stood.
"""

import ast
import math

from ...cell_log import defined
from ...exercises.lookup import functions_needed
from ..exercises import TaggedExercise, exercises_checked, is_given, needed_by
from ..languages import is_shipped, is_shipped_stub
from ..syntax import statements
from .assignments import Assignment
from .steps import Action

Cell = tuple[str, str]  # a code cell of the student's: its name in messages, and its source


def functions_checked(exercise: TaggedExercise) -> list[str]:
    """The lesson's functions that an exercise's check runs, although it does not name them."""
    names = exercises_checked("\n".join(exercise.checks))
    return [function for name in names for function in functions_needed(name)]


def own_cells(cells: list[Cell], assignment: Assignment) -> list[Cell]:
    """The cells that run as the student's.

    An unchanged stub of the teacher's own counts: it may define a helper, or hold the teacher's
    answer, which a student can happen to repeat. But a stub below its answer would undo that.
    """
    teachers = [cell.source for cell in assignment.notebook.cells if is_given(cell)]
    teachers += [check for exercise in assignment.exercises for check in exercise.checks]
    left_out = {"", *map(str.strip, teachers)}
    own = []
    for label, source in cells:
        if source.strip() not in left_out and not is_shipped_stub(source.strip()):
            own.append((label, source))
            answered = (e for e in assignment.exercises if e.name in defined(source))
            left_out.update(exercise.stub.strip() for exercise in answered)
    return own


class _Planner:
    """`landmarks` are the numbers of the teacher's cells for which the plan will have a moment.

    They are the given cells that the work still has, and each answered exercise's stub and check.
    """

    def __init__(self, given: dict[int, Action], landmarks: set[int]) -> None:
        self.actions: list[Action] = []
        self.given = given
        self.unplanned = dict(given)
        self.landmarks = landmarks
        self.unjudged: set[str] = set()  # the names that a cell may have changed since their check

    def give(self, numbers: list[int]) -> None:
        for number in numbers:
            self.actions.append(self.given[number])
            self.unplanned.pop(number, None)

    def give_missing_after(self, start: int) -> None:
        """Adds the missing cells from this cell of the teacher's up to the next landmark."""
        end = min((number for number in self.landmarks if number > start), default=math.inf)
        missing = (number for number, action in self.unplanned.items() if action.is_missing)
        self.give([number for number in missing if start < number <= end])

    def give_like(self, source: str) -> None:
        """Adds the given cell that this cell of the work is, if it is one."""
        for cells in self.unplanned, self.given:
            for number, action in cells.items():
                if action.source.strip() == source.strip():
                    self.give([number])
                    self.give_missing_after(number)
                    return

    def give_again(self, exercise: TaggedExercise) -> None:
        """Repeats the given cells between its stub and its check, which ran without its answer."""
        between = range(exercise.number + 1, exercise.check_numbers[-1])
        self.give([n for n in between if n in self.given and n not in self.unplanned])

    def judge(self, exercise: TaggedExercise) -> None:
        if exercise.name not in self.unjudged:
            return
        self.unjudged.remove(exercise.name)
        last = exercise.check_numbers[-1]
        self.give([number for number in self.unplanned if number < last])
        self.actions.append(Action("check", exercise.name))
        self.give_missing_after(last)


def _names_in(line: ast.stmt) -> set[str]:
    if isinstance(line, ast.FunctionDef | ast.ClassDef):
        return {line.name}
    return {node.id for node in ast.walk(line) if isinstance(node, ast.Name)}


def _helpers_lacking(exercise: TaggedExercise, own_names: set[str]) -> str:
    """What the stub imports and defines beside its answer, and the student does not define."""
    students = own_names.union(exercise.names)
    kinds = (
        ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign | ast.FunctionDef | ast.ClassDef
    )
    lines = (line for line in statements(exercise.stub) or [] if isinstance(line, kinds))
    return "\n".join(ast.unparse(line) for line in lines if students.isdisjoint(_names_in(line)))


def _given_cells(
    cells: list[Cell], own: list[Cell], assignment: Assignment, exercises: list[TaggedExercise]
) -> dict[int, Action]:
    """The given cells that the work or the checks may depend on, by their numbers.

    A stub's helpers count as one, since an answer may have been written in another cell.
    """
    own_names = {name for _, source in own for name in defined(source)}
    helpers = {exercise.number: _helpers_lacking(exercise, own_names) for exercise in exercises}
    sources = [*helpers.values(), *(source for _, source in own)]
    for exercise in exercises:
        sources += [*exercise.checks, *functions_checked(exercise)]
    needed = needed_by(sources, assignment.notebook)
    present = {source.strip() for _, source in cells}
    given = {}
    for number, cell in enumerate(assignment.notebook.cells, 1):
        if is_given(cell) and cell.source in needed:
            is_missing = cell.source.strip() not in present
            given[number] = Action("given", "", cell.source, number, is_shipped(cell), is_missing)
        elif helpers.get(number):
            given[number] = Action("given", "", helpers[number], number, is_missing=True)
    return given


def _is_checked_below(exercise: TaggedExercise, cells: list[Cell]) -> bool:
    """Whether one of its checks comes after the last of these cells that defines it."""
    for _, source in reversed(cells):
        if exercise.is_checked_by(source):
            return True
        if exercise.name in defined(source):
            break
    return False


def plan(
    cells: list[Cell], own: list[Cell], assignment: Assignment, exercises: list[TaggedExercise]
) -> list[Action]:
    """What to run, to judge these exercises. One of the `own` cells defines each.

    An exercise is judged where its check stands. If none stands below the answer, it is judged
    there and then, and a teacher's own check has another try at the end.
    """
    given = _given_cells(cells, own, assignment, exercises)
    landmarks = {number for number, action in given.items() if not action.is_missing}
    landmarks.update(number for e in exercises for number in (e.number, e.check_numbers[-1]))
    answers = {e.name: [cell for cell in own if e.name in defined(cell[1])] for e in exercises}
    unchecked = [exercise for exercise in exercises if not _is_checked_below(exercise, cells)]

    planner = _Planner(given, landmarks)
    planner.give_missing_after(0)
    answered: set[str] = set()
    for cell in cells:
        label, source = cell
        if cell in own:
            planner.actions.append(Action("own", label, source))
            answered.update(defined(source))
            planner.unjudged.update(answered)  # it may have mended a helper of any of them
        else:
            planner.give_like(source)
        for exercise in exercises:
            is_last_chance = exercise in unchecked and cell == answers[exercise.name][-1]
            if is_last_chance:
                planner.give_again(exercise)
            if cell in answers[exercise.name]:
                planner.give_missing_after(exercise.number)
            if is_last_chance or exercise.is_checked_by(source):
                planner.judge(exercise)
    planner.give([*planner.unplanned])
    for exercise in unchecked:
        if not exercise.is_the_lessons:
            planner.judge(exercise)
    return planner.actions
