"""A notebook's exercises, and the cells that some code needs in order to run."""

import re
from typing import Any, NamedTuple

from nbformat import NotebookNode

from ..cell_log import defined
from ..messages import tr
from .languages import is_shipped
from .notebooks import cell_name, tags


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
        return is_alike and self.name in defined(source)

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
            names = defined(cell.source) or [cell_name(number, cell)]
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
    return cell.cell_type == "code" and not tags(cell) & {"exercise", "check", "solution"}


def needed_by(sources: list[str], notebook: NotebookNode) -> list[str]:
    """The notebook's given cells that this code may depend on, in order.

    The lesson's other cells only draw, which takes time. A teacher's own cell may change what
    another has defined, so it is needed if it so much as names that.
    """
    given = [cell.source for cell in notebook.cells if is_given(cell)]
    words = set(re.findall(r"\w+", "\n".join(sources)))
    chosen = set[str]()
    own = {cell.source for cell in notebook.cells if not is_shipped(cell)}
    values = {
        name for source in own for name in defined(source) if not defines_function(source, name)
    }

    def supplies(source: str) -> bool:
        imports = " ".join(re.findall(r"\bimport\s+(\([^)]*\)|.*)", source))
        loads_a_file = re.search(r"(?m)^%run\b", source)
        may_change = (words & values) | {"sys", "random"} if source in own else set()
        return (
            not may_change.isdisjoint(re.findall(r"\w+", source))
            or "*" in imports
            or bool(loads_a_file)
            or not words.isdisjoint([*defined(source), *re.findall(r"\w+", imports)])
        )

    while more := [source for source in given if source not in chosen and supplies(source)]:
        chosen.update(more)
        words.update(re.findall(r"\w+", re.sub(r"#.*", "", "\n".join(more))))
    return [source for source in given if source in chosen]
