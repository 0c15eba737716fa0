"""Defines a function anew, with its data as it was before the reader tried it.

A try leaves things behind: in a memo, a default list, a global counter. So the statements that
made the function and its data run once more, on a copy, without those that called it.
"""

import ast
import inspect
import linecache
from collections.abc import Collection, Iterator, Sequence
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

from ..cell_log import Statement, statements_in, statements_run
from ..tracing.guard import MOST_LINES, Guard
from ..tracing.source import syntax_of
from .fresh_copy import FreshCopy
from .ownership import global_names, is_plain_class, is_pure, names_in
from .recompiling import LAZY_ANNOTATIONS

_CHANGING_METHODS = {
    *("add", "append", "appendleft", "clear", "discard", "extend", "insert", "pop", "popleft"),
    *("remove", "reverse", "setdefault", "sort", "update"),
}
_Definition = ast.FunctionDef | ast.ClassDef


class FirstState(NamedTuple):
    function: Any
    has_old_answers: bool  # whether it has a dictionary that could not be made anew
    remade: Sequence[tuple[Any, Any]] = ()  # each class or object of the reader's, and its new one


def _may_change_data(code: CodeType) -> bool:
    for node in syntax_of(code):
        match node:
            case ast.Global() | ast.Nonlocal() | ast.AugAssign():
                return True
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                return True
    return not _CHANGING_METHODS.isdisjoint(names_in(code, "LOAD_ATTR", "LOAD_METHOD"))


def may_change_its_data(copy: FreshCopy) -> bool:
    """Whether one call of this function may leave something behind for the next."""
    return bool(copy.data) and any(_may_change_data(own.__code__) for own in copy.functions)


def _names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    names = (inner for inner in ast.walk(node) if isinstance(inner, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, context)}


def _bound(node: ast.stmt) -> set[str]:
    return {node.name} if isinstance(node, _Definition) else _names(node, ast.Store)


def _starts_anew(node: ast.stmt, name: str) -> bool:
    """Whether it gives the name a value that does not depend on the one that it had."""
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return name in _bound(node) and not (node.value and name in _names(node.value, ast.Load))
    return isinstance(node, _Definition) and node.name == name


def _is_a_try(node: ast.stmt, callers: set[str]) -> bool:
    """Whether it may run one of these functions. `f = memoize(f)` and `f.memo = {}` do not."""
    if isinstance(node, ast.Assign):
        targets = {name for target in node.targets for name in _names(target, ast.expr_context)}
        if targets & callers:
            return False
    return not isinstance(node, _Definition) and bool(_names(node, ast.Load) & callers)


def _only_shows(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Call(called)):
            return ast.unparse(called) in ("print", "display", "pprint")
    return isinstance(node, ast.Expr | ast.Assert)


def _set_up(history: list[Statement], needed: set[str], callers: set[str]) -> Iterator[Statement]:
    """The statements that made these names what they are, but for tries of the `callers`."""
    starts: dict[str, int] = {}
    for index, (node, _) in enumerate(history):
        starts |= {name: index for name in needed & _bound(node) if _starts_anew(node, name)}
    followed: set[str] = set()
    for index, statement in enumerate(history):
        node = statement.node
        followed |= {name for name, start in starts.items() if start == index}
        if isinstance(node, _Definition) and _names(node, ast.Load) & callers:
            callers = callers | {node.name}
        is_related = followed & (_names(node, ast.expr_context) | _bound(node))
        if is_related and not (_is_a_try(node, callers) or _only_shows(node)):
            followed |= _bound(node)  # another name for the same data, or a function that fills it
            yield statement


def _run(
    steps: list[FunctionType], given: Collection[Any], flat: dict[int, Any]
) -> dict[str, Any] | None:
    """The globals that these statements leave, or None if they cannot all run on a copy."""
    twin = FreshCopy(steps, given, inert=True, flat=flat)
    if not twin.is_isolated:
        return None
    names: dict[str, Any] = twin.function[0].__globals__

    def spend(frame: FrameType, event: str, value: Any) -> None:
        guard.spend(1)

    def run_all() -> None:
        for step in twin.function:
            exec(step.__code__, names)

    guard = Guard(None, MOST_LINES, spend, lambda text: None)
    guard.run(run_all)
    return None if guard.error else names


def _history(names: dict[str, Any], files: Collection[str]) -> list[Statement]:
    """What has run with these globals. A file that is not known to have run counts as a whole."""
    history = statements_run(names)
    known = {statement.source.strip() for statement in history}
    for source in map(_source, files):
        if source.strip() not in known:
            history = history + statements_in(source)
    return history


def _is_known_by_identity(value: Any) -> bool:
    """Whether it is an Enum, say, or a marker: it has no state, and a new one would be another."""
    return type(value) is object or (isinstance(value, type) and is_pure(value))


def _source(file: str) -> str:
    return "".join(linecache.getlines(file))


def as_first_defined(function: Any, copy: FreshCopy, given: Collection[Any]) -> FirstState:
    """The function before any try, from a copy that shows what it reaches.

    It is the function itself if its start is not known.
    """
    names = getattr(inspect.unwrap(function), "__globals__", {})
    own_names = {name for name, value in names.items() if value is function}
    if not own_names:
        return FirstState(function, has_old_answers=False)
    used = {
        own.__code__: global_names(own.__code__, own.__code__.co_filename) for own in copy.functions
    }
    needed = own_names.union(*used.values()) - {other.__name__ for other in given}
    needed -= {name for name in needed if _is_known_by_identity(names.get(name))}
    callers = own_names | {code.co_name for code in used if code.co_name in used[code]}
    files = {_source(code.co_filename).strip(): code.co_filename for code in used}

    steps = []
    made = set[str]()
    for node, source in _set_up(_history(names, files.values()), needed, callers):
        file = files.get(source.strip(), "<set-up>")
        steps.append(
            FunctionType(compile(ast.Module([node], []), file, "exec", LAZY_ANNOTATIONS), names)
        )
        made |= _bound(node)
    anew = _run(steps, given, copy.flat) if made & own_names else None
    kept_names = needed - made if anew else needed
    kept = [names.get(name) for name in kept_names]
    has_old_answers = any(type(value) is dict and len(value) > 0 for value in kept)
    if not anew:
        return FirstState(function, has_old_answers)
    remade = [
        (own, anew[name])
        for name, own in names.items()
        if name in anew and (is_plain_class(own) or is_plain_class(type(own)))
    ]
    return FirstState(anew[min(made & own_names)], has_old_answers, remade)
