"""Reads a function and its helpers, to find the data that one call may leave for the next."""

import ast
import inspect
from collections.abc import Collection, Iterator
from types import CodeType, FunctionType
from typing import NamedTuple

from ..tracing.copying import ATOMS
from ..tracing.source import syntax_of
from .fresh_copy import FreshCopy
from .ownership import global_names, names_in

CHANGING_METHODS = {
    *("add", "append", "appendleft", "clear", "discard", "extend", "insert", "pop", "popleft"),
    *("remove", "reverse", "setdefault", "sort", "update"),
}


class KeptData(NamedTuple):
    globals: set[str]  # that a call may change
    is_hidden: bool  # whether there is more, in a default value or a closure
    attributes: set[str]  # whose objects a call may change, as `self.seen[n] = 1` does


def _may_change_data(code: CodeType) -> bool:
    for node in syntax_of(code):
        match node:
            case ast.Global() | ast.Nonlocal() | ast.AugAssign():
                return True
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                return True
    return not CHANGING_METHODS.isdisjoint(names_in(code, "LOAD_ATTR", "LOAD_METHOD"))


def may_change_its_data(copy: FreshCopy) -> bool:
    """False only if it surely leaves nothing behind. `kept_data` names only what it plainly may."""
    return bool(copy.data) and any(_may_change_data(own.__code__) for own in copy.functions)


def root_of(node: ast.expr) -> str:
    """The name that an expression such as `table[n].left` starts from; or nothing."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def changed_in_place(node: ast.AST) -> str:
    """The name whose object this changes, as `row[0] = 1` and `row.sort()` do; or nothing."""
    match node:
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            return root_of(node)
        case ast.Call(ast.Attribute(owner, method)) if method in CHANGING_METHODS:
            return root_of(owner)
    return ""


def _handed_to_be_changed(call: ast.Call, changed: dict[CodeType, set[str]]) -> Iterator[ast.expr]:
    """The arguments of a call that the function of that name changes."""
    is_a_method = isinstance(call.func, ast.Attribute)
    name = ast.unparse(call.func).rpartition(".")[2]
    arguments = [call.func, *call.args] if is_a_method else call.args
    for code, names in changed.items():
        if code.co_name == name:
            given = dict(zip(code.co_varnames, arguments))
            given |= {keyword.arg or "": keyword.value for keyword in call.keywords}
            yield from (given[parameter] for parameter in names & given.keys())


def _changed_in(code: CodeType, changed: dict[CodeType, set[str]]) -> Iterator[str]:
    """The names whose objects a function changes, given what each is known to change so far."""
    for node in syntax_of(code):
        if owner := changed_in_place(node):
            yield owner
        match node:
            case ast.Call():
                yield from map(root_of, _handed_to_be_changed(node, changed))
            case ast.AugAssign(ast.Name(name)) if name in code.co_varnames[: code.co_argcount]:
                yield name
            case ast.Assign([ast.Name(name)], value) if name in changed[code]:
                yield root_of(value)
            case ast.Nonlocal(names):
                yield from names


def _changed_by(codes: Collection[CodeType]) -> dict[CodeType, set[str]]:
    changed: dict[CodeType, set[str]] = {code: set() for code in codes}
    while True:
        known = {code: {*_changed_in(code, changed)} for code in codes}
        if known == changed:
            return changed
        changed = known


def _changeable_defaults(function: FunctionType) -> set[str]:
    code = function.__code__
    parameters = code.co_varnames[: code.co_argcount]
    defaults = dict(zip(reversed(parameters), reversed(function.__defaults__ or ())))
    defaults |= function.__kwdefaults__ or {}
    return {name for name, value in defaults.items() if type(value) not in ATOMS}


def _attributes_changed(code: CodeType) -> set[str]:
    changed = set()
    for node in syntax_of(code):
        match node:
            case ast.Subscript(ast.Attribute(_, name), _, ast.Store()):
                changed.add(name)
            case ast.Call(ast.Attribute(ast.Attribute(_, name), method)):
                changed |= {name} if method in CHANGING_METHODS else set()
    return changed


def kept_data(functions: Collection[FunctionType]) -> KeptData:
    """What these functions keep.

    A class does not count, nor a list that a constructor adds its objects to. If those were made
    anew, the inputs would still hold the old ones.
    """
    functions = [function for function in functions if function.__name__ != "__init__"]
    changed = _changed_by([function.__code__ for function in functions])
    kept = set[str]()
    attributes = set[str]()
    is_hidden = False
    for function in functions:
        code = function.__code__
        attributes |= _attributes_changed(code)
        kept |= names_in(code, "STORE_GLOBAL")
        for name in changed[code] & global_names(code, code.co_filename):
            value = function.__globals__.get(name)
            if not (type(value) in ATOMS or inspect.isclass(value) or inspect.ismodule(value)):
                kept.add(name)
        is_hidden |= bool(changed[code] & {*code.co_freevars, *_changeable_defaults(function)})
    return KeptData(kept, is_hidden, attributes)
