"""Tells a prediction that was worked out from one that Python was asked for."""

import ast
from collections.abc import Collection
from typing import Any

from .. import cell_log

# Where a value can come from.
_LESSON = "lesson"
_OWN_FUNCTION = "own function"
_ALWAYS_COMPUTED = ("eval", "exec", "_", "Out")  # the last two hold the outputs of earlier cells


def _origins(lines: list[ast.stmt], given: Collection[str]) -> dict[str, set[str]]:
    """Follows the statements in order, and gives where each name's value has come from."""
    lessons = {name: {_LESSON} for name in [*_ALWAYS_COMPUTED, *given]}
    origins = dict(lessons)
    for line in lines:
        used = set[str]()
        stored = set[str]()
        parameters = set[str]()
        found = set[str]()
        for node in ast.walk(line):
            match node:
                case ast.Name(name, context):
                    (used if isinstance(context, ast.Load) else stored).add(name)
                case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):  # as by append
                    stored.add(name)
                case ast.Subscript(ast.Name(name), _, ast.Store()) | ast.AugAssign(ast.Name(name)):
                    used.add(name)
                    stored.add(name)
                case ast.alias(name, other_name):
                    stored.add(other_name or name)
                    found.add(_LESSON if "hanoi_lesson" in ast.unparse(line) else _OWN_FUNCTION)
                case ast.arg(name):
                    parameters.add(name)
                case ast.FunctionDef() | ast.Lambda():
                    found.add(_OWN_FUNCTION)
        if isinstance(line, ast.FunctionDef):
            used = used - stored
            stored = {line.name}
            found |= lessons.get(line.name, set())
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
