"""Runs inside the kernel that marks one notebook. The checks have names of their own, which no student's cell sets."""

import ast
import os
import sys
from contextlib import suppress
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from ..tracing.values import error_text
from .notebooks import statements

REPORT = "application/vnd.hanoi-lesson.mark+json"
_MOST_BYTES = 2 * 2**30  # so that a list that grows for ever costs a cell, and not the machine
_teachers: dict[str, Any] = {"__name__": "__main__"}


def _shell() -> Any:
    return get_ipython()


def _run(source: str, names: dict[str, Any], last_line: bool) -> Any:
    """Gives the value of the last line, if that is wanted. Otherwise it would only draw, and is left out."""
    file, body = _shell().compile.cache(source), statements(source) or []
    last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    exec(compile(ast.Module(body, []), file, "exec"), names)
    if last_line and isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), file, "eval"), names)
    return None


def begin() -> None:
    """Nobody sees the cells' output, so none is made or kept."""
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    _shell().display_formatter.format = lambda *_, **__: ({}, {})
    _shell().user_ns.update(exit=sys.exit, quit=sys.exit)  # IPython's own would end the kernel under a later cell
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # there is a lower limit already
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))


def give(source: str) -> None:
    """Runs one of the lesson's own cells: once for the checks, and once for the student's code."""
    _run(source, _teachers, last_line=False)
    _run(source, _shell().user_ns, last_line=False)


def _judge(names: list[str], check: str) -> tuple[bool, str]:
    if missing := [name for name in names if name not in _shell().user_ns]:
        return False, f"Nothing called {missing[0]} was defined."
    _teachers.update({name: _shell().user_ns[name] for name in names})
    try:
        verdict = _run(check, _teachers, last_line=True)
    except Exception as error:
        return False, error_text(error)
    if verdict is None:
        return any(isinstance(line, ast.Assert) for line in statements(check) or []), "The check gave no verdict."
    return bool(verdict), " ".join(str(verdict).split())


def judge(names: list[str], check: str) -> None:
    """Reports whether the student's values for these names pass the check, and its words."""
    publish_display_data({REPORT: dict(zip(["passed", "words"], _judge(names, check)))})
