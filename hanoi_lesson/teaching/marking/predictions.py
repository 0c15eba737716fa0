"""Tells a prediction that was worked out from one that Python was asked for."""

import ast
import re

from ...checking.exercise import Moves, Prediction
from ...exercises.lookup import EXERCISES
from ..exercises import Exercise, exercises_checked
from ..syntax import statements

_LESSON, _OWN_FUNCTION = "lesson", "own function"  # where a value can come from


def _origins(sources: list[str], origins: dict[str, set[str]]) -> dict[str, set[str]]:
    """Follows the cells from the top, and adds where each name's value has come from."""
    for line in (line for source in sources for line in statements(source) or []):
        used, stored, changed, parameters = set[str](), set[str](), set[str](), set[str]()
        found = set[str]()
        for node in ast.walk(line):
            match node:
                case ast.Name(name, context):
                    (used if isinstance(context, ast.Load) else stored).add(name)
                case ast.Attribute(ast.Name(name)) | ast.Subscript(ast.Name(name), _, ast.Store()):
                    changed.add(name)  # as by append
                case ast.alias(name, other_name):
                    stored.add(other_name or name)
                    found.add(_LESSON if "hanoi_lesson" in ast.unparse(line) else _OWN_FUNCTION)
                case ast.arg(name):
                    parameters.add(name)
                case ast.FunctionDef() | ast.Lambda():
                    found.add(_OWN_FUNCTION)
        if isinstance(line, ast.FunctionDef):
            used, stored, changed = used - stored, {line.name}, set()
        found = found.union(*(origins.get(name, ()) for name in used - parameters))
        origins |= dict.fromkeys(stored | changed, found)
    return origins


def is_computed(exercise: Exercise, sources: list[str], given: list[str]) -> bool:
    """Whether it is a prediction, and these cells get its value by running code.

    Arithmetic is allowed. So is a function of the student's own, unless the question is what a
    function does: that one could be a copy.
    """
    checks = "\n".join(exercise.checks)
    record = EXERCISES.get(exercise.name) if exercise.name in exercises_checked(checks) else None
    is_given_as_value = re.search(
        rf"check_(answer|moves)\(\s*{re.escape(exercise.name)}\s*,", checks
    )
    if not (isinstance(record, Prediction | Moves) or is_given_as_value):
        return False
    lesson = {name: {_LESSON} for name in ["eval", "exec", *_origins(given, {})]}
    found = _origins(sources, lesson).get(exercise.name, set())
    may_use_own = record is not None and not getattr(record, "call", ())
    return _LESSON in found or (_OWN_FUNCTION in found and not may_use_own)
