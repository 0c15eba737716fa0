"""Makes a trial in which something else may answer a function's recursive calls."""

import ast
import sys
from collections.abc import Callable
from traceback import walk_stack
from types import CodeType
from typing import Any

from ...isolation.bounds import MOST_IN_A_TRIAL
from ...isolation.fresh_copy import FreshCopy
from ...isolation.recompiling import recompiled
from ...isolation.subject import Changes, Replacement, Subject
from ...tracing.guard import untraced
from ...tracing.records import Call, Trace
from ...tracing.source import Definition, definition, syntax_of

# Given a call's values, and whether it is a recursive call, it gives what is to answer that call.
# If it gives None, the function's own lines run.
Chooser = Callable[[list[Any], bool], Callable[[], Any] | None]

_RETURN = "if __stands_in__(): return __answer__()"
_YIELD = "if __stands_in__(): yield from __answer__(); return"


def _insert_hook(node: Definition, is_generator: bool) -> None:
    """It stands on the def line, so the other lines keep their numbers."""
    hook: Any = ast.parse(_YIELD if is_generator else _RETURN).body[0]
    for piece in ast.walk(hook):
        ast.copy_location(piece, node)
        vars(piece).update(end_lineno=node.lineno, end_col_offset=node.col_offset)
    if isinstance(node, ast.Lambda):
        node.body = ast.copy_location(ast.IfExp(hook.test, hook.body[0].value, node.body), node)
    else:
        node.body.insert(0, hook)


def with_hook(subject: Subject, code: CodeType) -> Changes:
    """The changes that let calls to this function be answered. They need its source."""
    target = definition(code)
    if target is None:
        return {}
    is_generator = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in syntax_of(code))

    def change(tree: ast.Module) -> None:
        for node in [*ast.walk(tree)]:
            if isinstance(node, Definition) and node.lineno == target.lineno:
                _insert_hook(node, is_generator)

    changes = {}
    for old in subject.codes:
        holds_it = definition(old) is target or target in syntax_of(old)
        if holds_it and (new := recompiled(old, MOST_IN_A_TRIAL, change=change)):
            changes[old] = Replacement(new)
    return changes


def connect(twin: FreshCopy, choose: Chooser) -> None:
    """Lets `choose` decide about each call, in a copy that has the hook."""
    chosen: list[Any] = []

    def stands_in() -> bool:
        with untraced():
            frame = sys._getframe(1)
            code = frame.f_code
            variables = frame.f_locals
            is_nested = any(outer.f_code is code for outer, _ in walk_stack(frame.f_back))
            names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
            chosen[:] = [choose([variables[name] for name in names], is_nested)]
            return chosen[0] is not None

    twin.builtins.update(__stands_in__=stands_in, __answer__=lambda: chosen[0]())


def was_stood_in(trace: Trace, call: Call) -> bool:
    """Whether this call ran none of the function's own lines."""
    function = definition(call.code)
    lines = {event.line for event in trace.events if event.call is call and event.kind == "line"}
    return call is not trace.root and function is not None and lines == {function.lineno}
