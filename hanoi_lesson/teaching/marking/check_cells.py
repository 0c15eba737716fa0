"""Runs a teacher's check cell, and gathers what it decides."""

import ast
from typing import Any

from ...checking.verdict import Verdict

_NOTE = "_note_for_marking"


class _WithNotes(ast.NodeTransformer):
    """Passes the value of each call through the function that notes it."""

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        return ast.Call(ast.Name(_NOTE, ast.Load()), [node], [])


def _shown(line: ast.stmt) -> tuple[ast.expr | None, bool]:
    """The value that a line shows, if any, and whether it prints it."""
    match line:
        case ast.Expr(ast.Call(ast.Name("print" | "display"), [value])):
            return value, True
        case ast.Expr(value):
            return value, False
    return None, False


def results_of(body: list[ast.stmt], file: str, names: dict[str, Any]) -> list[Verdict | bool]:
    """Each verdict that a call gave, each run of unittest, and each line that is True or False.

    The `assert`s count as one True, since one that fails raises. A printed True or False may be
    only an example, so it counts where nothing else decides.
    """
    results: list[Verdict | bool] = []
    printed: list[Verdict | bool] = []

    def note(value: Any) -> Any:
        tests = value.result if type(value).__name__ == "TestProgram" else value
        if isinstance(value, Verdict):
            results.append(value)
        elif type(tests).__module__.startswith("unittest.") and hasattr(tests, "testsRun"):
            if not tests.testsRun:
                raise ImportError("unittest: NO TESTS RAN")
            results.append(tests.wasSuccessful())
        return value

    names[_NOTE] = note
    for line in body:
        shown, is_printed = _shown(line)
        tree = ast.Expression(shown) if shown else ast.Module([line], [])
        tree = ast.fix_missing_locations(_WithNotes().visit(tree))
        value = eval(compile(tree, file, "eval" if shown else "exec"), names)
        if isinstance(value, Verdict):
            results.append(value)
        elif isinstance(value, bool):
            (printed if is_printed else results).append(value)
    if any(isinstance(node, ast.Assert) for line in body for node in ast.walk(line)):
        results.append(True)
    return results or printed
