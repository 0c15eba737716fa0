"""Runs inside the kernel that marks one notebook.

The checks have names of their own, which no student's cell sets.
"""

import ast
import os
import sys
from contextlib import suppress
from types import FunctionType
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from ... import cell_log
from ...checking.verdict import Verdict
from ...messages import tr
from ...tracing.values import error_text
from ..syntax import statements

REPORT = "application/vnd.hanoi-lesson.mark+json"
_MOST_BYTES = 2 * 2**30  # so that a list that grows for ever costs a cell, and not the machine
_teachers: dict[str, Any] = {"__name__": "__main__"}
_functions: dict[str, FunctionType] = {}  # the last function that had each name


def _shell() -> Any:
    return get_ipython()


def _run(source: str, names: dict[str, Any], last_line: bool) -> list[Any]:
    """Gives the values of the lines that show one.

    If the last is not wanted, it would only draw, and is left out.
    """
    file, body, values = (
        _shell().compile.cache(_shell().transform_cell(source)),
        statements(source) or [],
        [],
    )
    for line in body:
        match line:
            case ast.Expr() if line is body[-1] and not last_line:
                pass
            case ast.Expr(
                ast.Call(ast.Name("print" | "display"), [ast.Call() | ast.Name() as shown])
            ) | ast.Expr(shown):
                values.append(eval(compile(ast.Expression(shown), file, "eval"), names))
            case _:
                exec(compile(ast.Module([line], []), file, "exec"), names)
    return values


def _note_functions(_: object) -> None:
    _functions.update(
        {name: value for name, value in _shell().user_ns.items() if isinstance(value, FunctionType)}
    )


def begin() -> None:
    """Nobody sees the cells' output, so none is made or kept."""
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    _shell().display_formatter.format = lambda *_, **__: ({}, {})
    # IPython's own would end the kernel under a later cell.
    _shell().user_ns.update(exit=sys.exit, quit=sys.exit)
    _shell().events.register("post_run_cell", _note_functions)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # there is a lower limit already
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))


def give(source: str) -> None:
    """Runs one of the lesson's own cells: once for the checks, and once for the student's code."""
    _run(source, _teachers, last_line=False)
    _run(source, _shell().user_ns, last_line=False)


def _judge(names: list[str], check: str) -> tuple[bool, str]:
    if name := next((name for name in names if name not in _shell().user_ns), None):
        return False, tr("Nothing called {name} was defined.", name=name)
    theirs = _shell().user_ns
    cell_log.forget()  # a scratch cell that failed does not undo an answer
    for name in names:
        if name in _functions and not callable(theirs[name]):
            # A later cell took the name for a variable.
            theirs[name] = _functions[name]
        _teachers[name] = theirs[name]
    try:
        values = _run(check, _teachers, last_line=True)
    except Exception as error:
        return False, error_text(error)
    if not (verdicts := [value for value in values if isinstance(value, Verdict | bool)]):
        return any(isinstance(line, ast.Assert) for line in statements(check) or []), tr(
            "The check gave no verdict."
        )
    verdict = min(verdicts, key=bool)  # the first to fail, if one does
    return bool(verdict), " ".join(str(verdict).split())


def judge(names: list[str], check: str) -> None:
    """Reports whether the student's values for these names pass the check, and its words."""
    publish_display_data({REPORT: dict(zip(["passed", "words"], _judge(names, check)))})
