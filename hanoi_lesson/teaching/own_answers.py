"""Keeps a teacher's own answers out of what students get."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import dedent
from typing import Any

from nbformat import NotebookNode

from ..messages import language, tr
from .exercises import TaggedExercise, exercises_checked, exercises_of
from .languages import is_shipped, is_shipped_stub, shipped_stubs
from .marking.stubs import stubs_that_pass
from .notebooks import cell_in_file, is_for_teachers, slide_type, tags
from .syntax import statements, without_prompts

_FOLD = r"(?i)<summary>(<\w+>|\W)*({})(</\w+>|\W)*?</summary>"
_SOLUTION = re.compile(_FOLD.format("solutions?|参考答案|答案"))
_NOTE = re.compile(_FOLD.format("for the teacher|教师备注"))
# A verdict that was saved by version 0.1 tells its outcome only by its colour.
_FAILED = re.compile(r'data-outcome="(wrong|undecided)"|border-left:5px solid #(b91c1c|9ca3af)')


def _code(source: str) -> str:
    """The code alone, without its comments, docstrings and layout."""
    tree = ast.Module(statements(source) or [], [])
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
    return ast.unparse(tree)


def _has_a_gap(source: str) -> bool:
    """Whether something is left to write: a `...`, or a function or a value that is empty."""
    for node in ast.walk(ast.Module(statements(source) or [], [])):
        match node:
            case ast.Constant(value) if value is ...:
                return True
            case ast.Name("NotImplementedError") | ast.FunctionDef(body=[*_, ast.Pass()]):
                return True
            case ast.FunctionDef(body=[*above, ast.Return(None | ast.Constant(None))]):
                if all(
                    isinstance(line, ast.Expr) and type(line.value) is ast.Constant
                    for line in above
                ):
                    return True
            case ast.Module([*_, ast.Assign(value=ast.Constant(None))]):
                return True
    return False


def _commented_out(source: str) -> str:
    return dedent("\n".join(re.findall(r"(?m)^\s*#+(.*)", source)))


def _hides_code_in_comments(source: str) -> bool:
    lines = (line.strip() for line in _commented_out(source).splitlines())
    return any(line.startswith("return ") and statements(line) for line in lines)


def _was_seen_to_fail(exercise: TaggedExercise, notebook: NotebookNode) -> bool:
    """Whether one of its checks was saved with an error, or with a verdict that is not right."""
    checks = (notebook.cells[number - 1] for number in exercise.check_numbers)
    for output in (output for check in checks for output in check.outputs):
        page = output.get("data", {}).get("text/html", "")
        if output.get("ename") == "AssertionError" or _FAILED.search(page):
            return True
    return False


def _lessons_stub(exercise: TaggedExercise, cell: Any) -> Any:
    """The lesson's own cell for this exercise; or None, if the exercise is the teacher's."""
    for name in exercises_checked("\n".join(exercise.checks)):
        stub = shipped_stubs(language()).get(name)
        if stub and (name in exercise.names or cell.get("id") == stub.id):
            return stub
    return None


def _exercises_set(notebook: NotebookNode) -> list[TaggedExercise]:
    """Its tagged exercises, and those of the lesson's whose check is there without one."""
    stubs = shipped_stubs(language())
    checked = (name for cell in notebook.cells for name in exercises_checked(cell.source))
    lessons = [
        TaggedExercise([name], stubs[name].source, 0, [], []) for name in checked if name in stubs
    ]
    return exercises_of(notebook) + lessons


def _stray_answers(notebook: NotebookNode, with_solutions: bool) -> Iterator[tuple[int, str]]:
    exercises = _exercises_set(notebook)
    for number, cell in enumerate(notebook.cells, 1):
        is_left_out = slide_type(cell) == "notes" or (is_for_teachers(cell) and not with_solutions)
        if not is_left_out and _NOTE.search(cell.source):
            yield (
                number,
                tr("It has a note for the teacher. Give that a cell of the slide type Notes."),
            )
        elif is_for_teachers(cell) or "exercise" in tags(cell):
            continue
        elif cell.cell_type == "markdown":
            if not with_solutions and _SOLUTION.search(cell.source):
                yield number, tr("It is a solution. Tag it solution, or delete it.")
        elif not is_shipped(cell):
            texts = without_prompts(cell.source), _commented_out(cell.source)
            for exercise in exercises:
                if any(map(exercise.is_answered_in, texts)):
                    blanks = {"name": exercise.name}
                    yield number, tr("It answers {name}. Tag it solution, or delete it.", **blanks)


def remove_own_answers(
    notebook: NotebookNode, path: Path, with_solutions: bool
) -> dict[int, list[str]]:
    """Puts the lesson's stubs back, and clears the verdicts on what they replace.

    It gives warnings, by the numbers of their cells. It raises ValueError, with the cells' names,
    for answers that it cannot take out.
    """
    warnings = {}
    refused = dict(_stray_answers(notebook, with_solutions))
    exercises = exercises_of(notebook)
    changed = [exercise for exercise in exercises if not is_shipped_stub(exercise.stub)]
    passing = stubs_that_pass(path, {exercise.name for exercise in changed}) if changed else set()
    for exercise in changed:
        cell = notebook.cells[exercise.number - 1]
        stub = _lessons_stub(exercise, cell)
        passes = exercise.name in passing
        is_changed = stub is not None and _code(cell.source) != _code(stub.source)
        is_filled_in = is_changed and (passes or not _has_a_gap(cell.source))
        if stub is None:
            if passes:
                refused[exercise.number] = tr(
                    "It passes its check already. Put its stub back, or make the check stricter."
                )
            elif not (_has_a_gap(cell.source) or _was_seen_to_fail(exercise, notebook)):
                # An answer can fail its check too, for want of another that is still a stub.
                refused[exercise.number] = tr(
                    "It seems to hold an answer. Put its stub back. If it is a bug to repair, run"
                    " its check, and save."
                )
        elif is_filled_in or _hides_code_in_comments(cell.source):
            cell.source = stub.source
            cell.outputs = []
            warnings[exercise.number] = [
                tr("This may be your answer, so students get the lesson's stub.")
            ]
        elif is_changed:
            warnings[exercise.number] = [
                tr("You have changed this stub. Students get it as it is.")
            ]
    if refused:
        named = (
            f"{cell_in_file(path, notebook, number)}: {reason}"
            for number, reason in sorted(refused.items())
        )
        raise ValueError(" ".join(named))
    for cell in notebook.cells:  # a verdict quotes the code that it judged
        if cell.cell_type == "code" and tags(cell) & {"check", "exercise"}:
            cell.outputs = cell.outputs if is_shipped(cell, with_outputs=True) else []
    return warnings
