"""Whether a function that gets its examples right does so by recursion."""

import ast
from collections.abc import Callable
from typing import Any

from ..tracing.copying import ATOMS
from ..tracing.records import Call, Trace
from ..tracing.source import line_text, syntax_of
from ..tracing.values import brief
from .belongings import Belongings
from .findings import Finding, found
from .mishaps import at, calls_itself
from .repair import rewritten


def _recursive_calls(trace: Trace) -> list[tuple[Call, Call]]:
    """The calls made while another of the same function was waiting, each after that one."""
    pairs = ((next((c for c in call.chain()[-2::-1] if c.code is call.code), None), call) for call in trace.calls[:50])
    return [(caller, call) for caller, call in pairs if caller]


def _problem(call: Call) -> list[str]:
    """Its arguments, but for any that are only flags."""
    values = (value for value in call.arguments.values() if not isinstance(value, bool | None))
    return [brief(value, 3000) if type(value) in (*ATOMS, list, tuple) else str(id(value)) for value in values]


def _another(value: Any) -> Any:
    """A different value of the same sort."""
    others = {bool: not value, str: f"{value}?", type(None): 0}
    return value + 1 if type(value) in (int, float) else [*value, 0] if type(value) is list else others.get(type(value))


def _passes_without(call: Call, value: Any, belongings: Belongings, passes: Callable[[], bool]) -> bool:
    """Whether it still passes with this value in the place of each recursive call."""
    assert call.parent and call.parent.code
    code, lines = call.parent.code, dict[int, bytes]()
    nodes = [node for node in syntax_of(code) if isinstance(node, ast.Call) and calls_itself(node, call)]
    for node in sorted(nodes, key=lambda node: -node.col_offset):
        if node.lineno == node.end_lineno:
            line = lines.get(node.lineno, line_text(code, node.lineno).encode())
            lines[node.lineno] = line[: node.col_offset] + f"({value!r})".encode() + line[node.end_col_offset :]
    if not lines or not belongings.self_contained:
        return False
    with rewritten(belongings, code.co_filename, {n: f"{line.decode()}\n" for n, line in lines.items()}) as runs:
        return runs and passes()


def breach(recursive: bool, traces: list[Trace], belongings: Belongings, passes: Callable[[], bool]) -> Finding | None:
    """How these runs go against the method that was asked for, if they do."""
    pairs = [pair for trace in traces for pair in _recursive_calls(trace)]
    if not pairs:
        mentions_itself = any(calls_itself(node, traces[0].root) for node in syntax_of(traces[0].root.code))
        return found("recursion not reached" if mentions_itself else "not recursive") if recursive else None
    call = pairs[0][1]
    place = at(call.parent or call, call.line)
    if not recursive:
        return found("recursive", place)
    # Real recursion goes deeper for a larger problem. A single call may be there only for show.
    shallow = not any(caller in {inner for _, inner in pairs} for caller, _ in pairs)
    if shallow and all(_problem(caller) == _problem(inner) for caller, inner in pairs):
        return found("same problem", place)
    written = [n for n in syntax_of(call.code) if isinstance(n, ast.Call) and calls_itself(n, call) and n.args]
    if written and all(isinstance(argument, ast.Constant) for node in written for argument in node.args):
        return found("token call", place)
    literal = call.result if type(call.result) in (int, float, bool, str, list, tuple) else None
    if _passes_without(call, literal, belongings, passes):
        if (shallow and type(literal) is not bool) or _passes_without(call, _another(literal), belongings, passes):
            return found("token call", place)
    return None
