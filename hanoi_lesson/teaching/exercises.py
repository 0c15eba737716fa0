"""A notebook's exercises, and the cells that some code needs in order to run."""

import ast
import re
from functools import cache
from typing import Any, NamedTuple

from nbformat import NotebookNode

from ..cell_log import defined
from .languages import shipped_cells
from .notebooks import cell_name, tags
from .syntax import statements


class TaggedExercise(NamedTuple):
    names: list[str]  # what its cell defines. It is known by the first
    stub: str
    checks: list[str]
    number: int  # of its cell, from 1
    outcome: str = ""  # of its check when the notebook was saved: right, wrong or undecided

    @property
    def name(self) -> str:
        return self.names[0]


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
            found.append(
                TaggedExercise(
                    defined(cell.source) or [cell_name(number, cell)], cell.source, [], number
                )
            )
        elif cell.cell_type == "code" and "check" in tags(cell) and found:
            shown = "".join(output.get("data", {}).get("text/html", "") for output in cell.outputs)
            outcome = "".join(re.findall(r'data-outcome="(\w+)"', shown)[:1])
            words = re.findall(r"\w+", cell.source)
            at = max((at for at, other in enumerate(found) if other.name in words), default=-1)
            found[at].checks.append(cell.source)
            if found[at].outcome in ("", "right"):
                found[at] = found[at]._replace(outcome=outcome)
    return found


def named_twice(notebook: NotebookNode) -> list[int]:
    """The numbers of the exercise cells that repeat an earlier one's name."""
    exercises = exercises_of(notebook)
    names = [exercise.name for exercise in exercises]
    return [
        exercise.number for index, exercise in enumerate(exercises) if names[index] in names[:index]
    ]


def _code(source: str) -> str:
    """The code alone, without its comments and layout."""
    return "\n".join(map(ast.unparse, statements(source) or []))


@cache
def _stubs() -> dict[str, str]:
    """The lesson's own, by their cells' ids."""
    return {cell.id: _code(cell.source) for cell in shipped_cells() if "exercise" in tags(cell)}


def already_answered(notebook: NotebookNode) -> list[int]:
    """The numbers of the exercise cells that passed their check, or have no gap left.

    A repair has no gap, so it is told from its answer by the lesson's own stub, or else by its
    saved verdict.
    """

    def is_answered(exercise: TaggedExercise) -> bool:
        code = _code(exercise.stub)
        stub = _stubs().get(notebook.cells[exercise.number - 1].get("id"))
        if exercise.outcome == "right":
            return True
        if "..." in code or code == stub:
            return False
        return stub is not None or exercise.outcome != "wrong"

    return [exercise.number for exercise in exercises_of(notebook) if is_answered(exercise)]


def _is_given(cell: Any) -> bool:
    return cell.cell_type == "code" and not tags(cell) & {"exercise", "check", "solution"}


def needed_by(sources: list[str], notebook: NotebookNode) -> list[str]:
    """The notebook's given cells that this code may depend on, in order.

    The rest only draw, which takes time.
    """
    given = [cell.source for cell in notebook.cells if _is_given(cell)]
    words = set(re.findall(r"\w+", "\n".join(sources)))
    chosen = set[str]()

    def supplies(source: str) -> bool:
        imports = " ".join(re.findall(r"\bimport\s+(\([^)]*\)|.*)", source))
        loads_a_file = re.search(r"(?m)^%run\b", source)
        return (
            "*" in imports
            or bool(loads_a_file)
            or not words.isdisjoint([*defined(source), *re.findall(r"\w+", imports)])
        )

    while more := [source for source in given if source not in chosen and supplies(source)]:
        chosen.update(more)
        words.update(re.findall(r"\w+", re.sub(r"#.*", "", "\n".join(more))))
    return [source for source in given if source in chosen]
