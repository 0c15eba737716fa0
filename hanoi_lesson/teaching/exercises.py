"""A notebook's exercises, with their checks."""

import re
from typing import Any, NamedTuple

from nbformat import NotebookNode

from ..bound_names import names_bound
from ..messages import tr
from .notebooks import cell_name, is_for_teachers, tags


class TaggedExercise(NamedTuple):
    names: list[str]  # what its cell defines. It is known by the first
    stub: str
    number: int  # of its cell, from 1
    checks: list[str]
    check_numbers: list[int]

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def is_the_lessons(self) -> bool:
        """Whether `check_exercise` judges it, and not only a teacher's own check."""
        return any(map(exercises_checked, self.checks))

    def is_answered_in(self, source: str) -> bool:
        """Whether a cell defines its name, as a function or as a value, in the way that it asks."""
        is_alike = defines_function(source, self.name) == defines_function(self.stub, self.name)
        return is_alike and self.name in names_bound(source)

    def is_checked_by(self, source: str) -> bool:
        """Whether a cell is one of its checks, in any edition."""
        return source in self.checks or self.name in exercises_checked(source)


def exercises_checked(source: str) -> list[str]:
    """The names that a cell gives to `check_exercise`."""
    return re.findall(r"""check_exercise\(\s*["'](\w+)""", source)


def exercises_of(notebook: NotebookNode) -> list[TaggedExercise]:
    """Each cell tagged `exercise`, with its cells tagged `check`.

    A check belongs to the last exercise above it that it names, or else to the last of all.
    """
    found: list[TaggedExercise] = []
    for number, cell in enumerate(notebook.cells, 1):
        if cell.cell_type == "code" and "exercise" in tags(cell):
            names = [*names_bound(cell.source)] or [cell_name(number, cell)]
            found.append(TaggedExercise(names, cell.source, number, [], []))
        elif cell.cell_type == "code" and "check" in tags(cell) and found:
            words = {*re.findall(r"\w+", cell.source)}
            named = [exercise for exercise in found if not words.isdisjoint(exercise.names)]
            owner = (named or found)[-1]
            owner.checks.append(cell.source)
            owner.check_numbers.append(number)
    return [exercise._replace(names=_names_checked(exercise)) for exercise in found]


def _names_checked(exercise: TaggedExercise) -> list[str]:
    """The stub's names that its checks use, functions first. Any other is only an example."""
    words = re.findall(r"\w+", "\n".join(exercise.checks))
    used = [name for name in exercise.names if name in words] or exercise.names
    return sorted(used, key=lambda name: not defines_function(exercise.stub, name))


def defines_function(source: str, name: str) -> bool:
    return bool(re.search(rf"\bdef\s+{re.escape(name)}\b", source))


def without_a_check(notebook: NotebookNode) -> dict[int, list[str]]:
    """A warning for each exercise that no check names, by the number of its cell."""
    unmarked = tr("No cell tagged check names this exercise, so it cannot be marked.")
    doubtful = tr("Its check does not name it. Make sure that the check tests this exercise.")
    return {
        exercise.number: [doubtful if exercise.checks else unmarked]
        for exercise in exercises_of(notebook)
        if exercise.name not in re.findall(r"\w+", "\n".join(exercise.checks))
    }


def named_twice(notebook: NotebookNode) -> list[int]:
    """The numbers of the exercise cells that repeat an earlier one's name."""
    exercises = exercises_of(notebook)
    names = [exercise.name for exercise in exercises]
    return [
        exercise.number for index, exercise in enumerate(exercises) if names[index] in names[:index]
    ]


def is_given(cell: Any) -> bool:
    """Whether it is code that the students get, and are only to run."""
    is_an_exercises = bool(tags(cell) & {"exercise", "check"})
    return cell.cell_type == "code" and not (is_an_exercises or is_for_teachers(cell))
