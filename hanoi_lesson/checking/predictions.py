"""Tells a prediction that was worked out from one that Python was asked for."""

import ast
import re
import sys
from collections.abc import Collection
from typing import Any

from .. import cell_log
from ..bound_names import names_bound
from ..isolation.kept_data import CHANGING_METHODS

# Where a value can come from.
_LESSON = "lesson"
_OWN_FUNCTION = "own function"
_ALWAYS_COMPUTED = ("eval", "exec", "_", "Out")  # the last two hold the outputs of earlier cells


def _origins_of_import(line: ast.stmt) -> set[str]:
    """Python's own library counts as arithmetic, as in `Fraction(1, 2)`."""
    modules = re.findall(r"(?m)^\s*(?:from|import) (\w+)", ast.unparse(line))
    if "hanoi_lesson" in modules:
        return {_LESSON}
    return set() if sys.stdlib_module_names.issuperset(modules) else {_OWN_FUNCTION}


def _origins(lines: list[ast.stmt], given: Collection[str]) -> dict[str, set[str]]:
    """Follows the statements in order, and gives where each name's value has come from."""
    lessons = {name: {_LESSON} for name in [*_ALWAYS_COMPUTED, *given]}
    origins = dict(lessons)
    for line in lines:
        used = set[str]()
        stored = {*names_bound(ast.unparse(line), with_imports=True)}
        parameters = set[str]()
        found = set[str]()
        for node in ast.walk(line):
            match node:
                case ast.Name(name, ast.Load()):
                    used.add(name)
                case ast.Call(ast.Attribute(ast.Name(name), method)) if method in CHANGING_METHODS:
                    stored.add(name)
                case ast.Subscript(ast.Name(name), _, ast.Store()) | ast.AugAssign(ast.Name(name)):
                    used.add(name)
                    stored.add(name)
                case ast.alias():
                    found |= _origins_of_import(line)
                case ast.arg(name):
                    parameters.add(name)
                case ast.comprehension(target):
                    parameters.update(re.findall(r"\w+", ast.unparse(target)))
                case ast.FunctionDef() | ast.Lambda():
                    found.add(_OWN_FUNCTION)
        if isinstance(line, ast.FunctionDef | ast.ClassDef):
            used -= {*names_bound(ast.unparse(ast.Module(line.body, [])))}
            stored = {line.name}
            is_a_function = isinstance(line, ast.FunctionDef)  # an object may be written out
            found = (found if is_a_function else set()) | lessons.get(line.name, set())
        found = found.union(*(origins.get(name, ()) for name in used - parameters))
        origins |= dict.fromkeys(stored, found)
    return origins


def is_computed(name: str, value: Any, given: Collection[str], may_use_own: bool) -> bool:
    """Whether the notebook got this value of a name by running a function.

    Arithmetic is allowed. `given` are the lesson's functions. The reader's own are allowed with
    `may_use_own`, which is not for a question on what a function does: theirs could be a copy.
    """
    names = cell_log.notebook_names()
    if name not in names or names[name] is not value:
        return False
    lines = [statement.node for statement in cell_log.statements_run(names)]
    found = _origins(lines, given).get(name, set())
    return _LESSON in found or (_OWN_FUNCTION in found and not may_use_own)
