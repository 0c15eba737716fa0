"""Evidence that a stopped run would never have ended. Without any, it may only have been long."""

import ast
import inspect
from itertools import pairwise
from types import CodeType
from typing import Any

from .bytecode import COMPREHENSIONS, is_own_function, names_used
from .copying import ATOMS, is_small
from .evaluating import PURE_BUILTINS
from .records import Call, Place
from .source import syntax_of

_BRANCHES = (ast.If, ast.IfExp, ast.While)
_OTHER_WAYS_OUT = (
    ast.BoolOp,
    ast.For,
    ast.comprehension,
    ast.Match,
    ast.Try,
    ast.Assert,
    ast.Raise,
)


def _fingerprint(value: object) -> object:
    """Equal only for values that are alike in every way."""
    if type(value) in ATOMS:
        return type(value), value
    if is_own_function(value) or any(value is function for function in PURE_BUILTINS.values()):
        return value
    if isinstance(value, list | tuple) and is_small(value):
        return type(value), tuple(map(_fingerprint, value))
    return object()


def _only_arguments_steer(outside: dict[CodeType, dict[str, Any]]) -> bool:
    """Whether the run used nothing from outside but the reader's own functions."""
    used = (
        inspect.unwrap(value) if callable(value) else value
        for code, names in outside.items()
        for name, value in names.items()
        if not (code.co_name in COMPREHENSIONS and name in code.co_freevars)  # its function's own
    )
    return all(map(is_own_function, used)) and all(
        {*code.co_names} <= names_used(code) | {*dir(list), *dir(str)} for code in outside
    )


def repeats(chain: list[Call], outside: dict[CodeType, dict[str, Any]]) -> bool:
    """Whether a call waits for one just like itself, which will then do the same."""
    calls = [(call.code, *map(_fingerprint, call.arguments.values())) for call in chain[-50:]]
    return len(set(calls)) < len(calls) and _only_arguments_steer(outside)


def _stride(calls: list[Call], name: str) -> int:
    """The step by which this argument changes in every call; or 0 if the steps differ."""
    values = [call.arguments.get(name) for call in calls]
    numbers = [value for value in values if type(value) is int]
    steps = {after - before for before, after in pairwise(numbers)}
    return steps.pop() if len(steps) == 1 and len(numbers) == len(values) else 0


def _is_left_behind(test: ast.expr, calls: list[Call]) -> bool:
    """Whether the test compares an argument with a constant that it moves away from."""
    match test:
        case ast.Name(name) | ast.UnaryOp(ast.Not(), ast.Name(name)):
            limit: object = 0
        case ast.Compare(ast.Name(name), [_], [ast.Constant(limit)]):
            pass
        case _:
            return False
    if not (stride := _stride(calls, name)):
        return False
    return not isinstance(limit, int | float) or (calls[-1].arguments[name] - limit) * stride > 0


def passes_every_test(chain: list[Call]) -> bool:
    """Whether a function that calls only itself has no test that could ever send it another way."""
    calls = chain[-10:]
    syntax = syntax_of(calls[-1].code)
    if not syntax or any(call.code is not calls[-1].code for call in calls):
        return False
    tests = [node.test for node in syntax if isinstance(node, _BRANCHES)]
    return not any(isinstance(node, _OTHER_WAYS_OUT) for node in syntax) and all(
        _is_left_behind(t, calls) for t in tests
    )


def _is_stuck(loop: ast.While, code: CodeType, call: Call) -> bool:
    inside = [node for statement in loop.body for node in ast.walk(statement)]
    if any(
        isinstance(node, ast.Break | ast.Return | ast.Raise | ast.Yield | ast.YieldFrom)
        for node in inside
    ):
        return False
    assigned = {
        node.id
        for node in inside
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)
    }
    assigned |= {*code.co_cellvars}
    fixed = {
        name
        for name, value in call.arguments.items()
        if type(value) in ATOMS and name not in assigned
    }
    return all(node.id in fixed for node in ast.walk(loop.test) if isinstance(node, ast.Name))


def stuck_loop(place: Place, call: Call) -> int | None:
    """The line of a `while` around this place that can never end, if there is one."""
    syntax = syntax_of(place.code)
    loops = [
        node
        for node in syntax
        if isinstance(node, ast.While) and node.lineno <= place.line <= (node.end_lineno or 0)
    ]
    if any(isinstance(node, ast.Try) for node in syntax):
        # The loop may be waiting for an exception.
        return None
    return next((loop.lineno for loop in loops if _is_stuck(loop, place.code, call)), None)
