"""Keeps a teacher's own answers out of what students get."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from ..cell_log import defined
from ..messages import tr
from .exercises import TaggedExercise, exercises_checked, exercises_of
from .languages import is_shipped, shipped_stubs
from .notebooks import cell_name, is_for_teachers, tags
from .syntax import statements, without_prompts

_SOLUTION = re.compile(r"(?i)<summary>\W*(solution|参考答案)")


def _code(source: str) -> str:
    """The code alone, without its comments and layout."""
    return "\n".join(map(ast.unparse, statements(source) or []))


def _has_a_gap(source: str) -> bool:
    """Whether something is left to write: a `...`, or a function or a value that is empty."""
    for node in ast.walk(ast.Module(statements(source) or [], [])):
        match node:
            case ast.Constant(value) if value is ...:
                return True
            case ast.Name("NotImplementedError") | ast.FunctionDef(body=[*_, ast.Pass()]):
                return True
            case ast.Module([*_, ast.Assign(value=ast.Constant(None))]):
                return True
    return False


def _hides_code_in_comments(exercise: TaggedExercise) -> bool:
    return bool(
        re.search(rf"(?m)^\s*#\s*(def {re.escape(exercise.name)}\(|return\b)", exercise.stub)
    )


def _is_answered(exercise: TaggedExercise) -> bool:
    """A repair has no gap. Only a saved verdict tells it from its answer."""
    if exercise.outcome == "right":
        return True
    return not (_has_a_gap(exercise.stub) or exercise.outcome in ("wrong", "undecided"))


def _lessons_stub(exercise: TaggedExercise, cell: Any) -> Any:
    """The lesson's own cell for this exercise; or None, if the exercise is the teacher's."""
    for name in exercises_checked("\n".join(exercise.checks)):
        stub = shipped_stubs().get(name)
        if stub and (name in exercise.names or cell.get("id") == stub.id):
            return stub
    return None


def _answers(cell: Any, exercise: TaggedExercise) -> bool:
    """Whether this cell, which is not the exercise's own, defines what the exercise asks for."""
    as_function = rf"\bdef\s+{re.escape(exercise.name)}\b"
    is_a_function = bool(re.search(as_function, exercise.stub))
    is_same_sort = is_a_function == bool(re.search(as_function, cell.source))
    return is_same_sort and exercise.name in defined(without_prompts(cell.source))


def _stray_answers(notebook: NotebookNode, with_solutions: bool) -> Iterator[tuple[int, str]]:
    exercises = exercises_of(notebook)
    for number, cell in enumerate(notebook.cells, 1):
        if is_for_teachers(cell) or "exercise" in tags(cell):
            continue
        if cell.cell_type != "code":
            if not with_solutions and _SOLUTION.search(cell.source):
                yield number, tr("It is a solution. Tag it solution, or delete it.")
        elif not is_shipped(cell):
            for name in [exercise.name for exercise in exercises if _answers(cell, exercise)][:1]:
                yield number, tr("It answers {name}. Tag it solution, or delete it.", name=name)


def remove_own_answers(
    notebook: NotebookNode, path: Path, with_solutions: bool
) -> dict[int, list[str]]:
    """Puts the lesson's stubs back, and clears the verdicts on what they replace.

    It gives warnings, by the numbers of their cells. It raises ValueError, with the cells' names,
    for answers that it cannot take out.
    """
    warnings = {}
    refused = dict(_stray_answers(notebook, with_solutions))
    for exercise in exercises_of(notebook):
        cell = notebook.cells[exercise.number - 1]
        stub = _lessons_stub(exercise, cell)
        is_changed = stub is not None and _code(cell.source) != _code(stub.source)
        if stub is None:
            if _is_answered(exercise):
                refused[exercise.number] = tr(
                    "It seems to hold an answer. Put its stub back, run its check, and save."
                )
        elif (is_changed and _is_answered(exercise._replace(outcome=""))) or (
            exercise.outcome == "right" or _hides_code_in_comments(exercise)
        ):
            cell.source = stub.source
            cell.outputs = []
            warnings[exercise.number] = [tr("Your answer is left out. Students get the stub.")]
        elif is_changed:
            warnings[exercise.number] = [
                tr("You have changed this stub. Students get it as it is.")
            ]
    if refused:
        named = (
            f"{path.name}, {cell_name(number, notebook.cells[number - 1])}: {reason}"
            for number, reason in sorted(refused.items())
        )
        raise ValueError(" ".join(named))
    for cell in notebook.cells:  # a verdict quotes the code that it judged
        if cell.cell_type == "code" and tags(cell) & {"check", "exercise"}:
            cell.outputs = cell.outputs if is_shipped(cell, with_outputs=True) else []
    return warnings
