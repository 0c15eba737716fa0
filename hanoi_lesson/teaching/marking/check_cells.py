"""Runs a teacher's check cell, and gathers what it decides."""

import ast
import builtins
from collections import Counter
from collections.abc import Collection
from typing import Any

from ...checking.verdict import Verdict

_NOTE = "_note_for_marking"
_ASSERTS = "_asserts_for_marking"
_BUILTINS = "_builtins_for_marking"


class _WithNotes(ast.NodeTransformer):
    """Passes the value of each call through the function that notes it, and counts each assert.

    The built-in functions that a student has `replaced` are Python's own to the check.
    """

    def __init__(self, replaced: Collection[str]) -> None:
        self.replaced = replaced

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self.replaced:
            return node
        return ast.Attribute(ast.Name(_BUILTINS, ast.Load()), node.id, node.ctx)

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        return ast.Call(ast.Name(_NOTE, ast.Load()), [node], [])

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        self.generic_visit(node)
        begun, passed = ast.parse(f"{_ASSERTS}['begun'] += 1; {_ASSERTS}['passed'] += 1").body
        return [begun, node, passed]


def _own_names(body: list[ast.stmt]) -> set[str]:
    """The names that a check binds itself, at any depth."""
    names = set()
    for node in ast.walk(ast.Module(body, [])):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name):
                names.add(name)
            case ast.alias(name, other_name):
                names.add(other_name or name)
    return names


def _only_calls(shown: ast.expr | None, answers: list[str]) -> bool:
    match shown:
        case ast.Call(ast.Name(name)):
            return name in answers
    return False


def _shown(line: ast.stmt) -> tuple[ast.expr | None, bool]:
    """The value that a line shows, if any, and whether it prints it."""
    match line:
        case ast.Expr(ast.Call(ast.Name("print" | "display"), [value])):
            return value, True
        case ast.Expr(value):
            return value, False
    return None, False


def results_of(
    body: list[ast.stmt], file: str, names: dict[str, Any], answers: list[str], replaced: set[str]
) -> list[Verdict | bool]:
    """Each verdict that a call gave, each run of unittest, and each line that is True or False.

    The `assert`s count as one result, which is False if one failed and the check caught that. What
    one of the `answers` returns is no result. A printed True or False may be only an example, so it
    counts where nothing else decides, and a printed False beside a pass leaves no result at all.
    With no result, the exercise is not judged.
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

    transformer = _WithNotes(replaced - _own_names(body))
    names[_NOTE] = note
    names[_BUILTINS] = builtins
    asserts = names[_ASSERTS] = Counter[str]()
    for line in body:
        shown, is_printed = _shown(line)
        is_an_example = _only_calls(shown, answers)
        tree = ast.Expression(shown) if shown else ast.Module([line], [])
        tree = ast.fix_missing_locations(transformer.visit(tree))
        value = eval(compile(tree, file, "eval" if shown else "exec"), names)
        if isinstance(value, Verdict):
            results.append(value)
        elif isinstance(value, bool) and not is_an_example:
            (printed if is_printed else results).append(value)
    outside_functions = (line for line in body if not isinstance(line, ast.FunctionDef))
    has_asserts = asserts or any(
        ast.Assert in map(type, ast.walk(line)) for line in outside_functions
    )
    # check_against also tries its truth on inputs outside the task, where an assert may fail.
    if has_asserts and not any(isinstance(result, Verdict) for result in results):
        results.append(asserts["passed"] == asserts["begun"])
    is_in_doubt = results and all(results) and not all(printed)
    return [] if is_in_doubt else results or printed
