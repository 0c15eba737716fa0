"""Defines a function anew, with its data as it was before the reader tried it.

A try leaves things behind: in a memo, a default list, a global counter. So the statements that
made the function and that data run once more, on a copy, without those that called it. All its
other data is taken as it is now. So is that data, wherever a second run might give something else.
"""

import ast
import linecache
from collections.abc import Collection, Mapping
from functools import lru_cache
from types import FrameType, FunctionType
from typing import Any, NamedTuple

from ..bound_names import names_bound
from ..cell_log import CellStatement, statements_in, statements_run
from ..tracing.bytecode import is_own_function
from ..tracing.copying import CONTAINERS, fields_of
from ..tracing.guard import MOST_LINES, Guard
from .fresh_copy import FreshCopy
from .kept_data import changed_in_place, kept_data, root_of
from .ownership import global_names
from .recompiling import LAZY_ANNOTATIONS

_Definition = ast.FunctionDef | ast.ClassDef


class FirstState(NamedTuple):
    function: Any
    has_old_data: bool  # whether it changes some data that is not empty, and could not be made anew
    # From the id of each class or object of the reader's to the copy that the function has.
    remade: Mapping[int, Any] = {}


def _names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    names = (inner for inner in ast.walk(node) if isinstance(inner, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, context)}


@lru_cache(maxsize=1024)
def _bound(node: ast.stmt) -> set[str]:
    return {*names_bound(ast.unparse(node))}


def _read(node: ast.stmt) -> set[str]:
    """The names whose values a statement needs when it runs, but for those of its own loops."""
    if isinstance(node, ast.FunctionDef):
        return {
            name for part in [node.args, *node.decorator_list] for name in _names(part, ast.Load)
        }
    loops = (part for part in ast.walk(node) if isinstance(part, ast.For | ast.comprehension))
    return _names(node, ast.Load) - {
        name for loop in loops for name in _names(loop.target, ast.Store)
    }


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


def _fillers(functions: dict[str, FunctionType], data: set[str]) -> set[str]:
    """Those of these functions that change this data, themselves or through one another."""
    uses = {name: {*function.__code__.co_names} for name, function in functions.items()}
    naming = (name for name in functions if uses[name] & data)
    found = {name for name in naming if kept_data([functions[name]]).globals & data}
    while more := {name for name in functions if uses[name] & found} - found:
        found |= more
    return found


def _set_up(
    history: list[CellStatement], needed: set[str], callers: set[str], fillers: set[str]
) -> list[int]:
    """Which statements made these names what they are, but for tries of the `callers`.

    The `fillers` are other functions that change those names. There are no statements if one is
    both a try and a part of the set-up, since it can be neither run nor left out.
    """
    starts: dict[str, int] = {}
    for index, (node, _) in enumerate(history):
        starts |= {name: index for name in needed & _bound(node) if _starts_anew(node, name)}
    followed: set[str] = set()
    chosen = []
    for index, (node, _) in enumerate(history):
        if started := {name for name, start in starts.items() if start == index}:
            followed |= started if isinstance(node, _Definition) else started | fillers
        if isinstance(node, _Definition) and _names(node, ast.Load) & callers:
            callers = callers | {node.name}
        is_related = followed & (_names(node, ast.expr_context) | _bound(node))
        if _is_a_try(node, callers):
            changed = _bound(node).union(map(changed_in_place, ast.walk(node)))
            if followed & (changed | (_names(node, ast.Load) & fillers)):
                return []
        elif is_related and not (_only_shows(node) or isinstance(node, ast.ClassDef)):
            is_another_name = isinstance(node, ast.Assign) and root_of(node.value) in followed
            if is_another_name or isinstance(node, ast.FunctionDef):
                followed |= _bound(node)
            chosen.append(index)
    return chosen


def _would_run_alike(history: list[CellStatement], chosen: list[int]) -> bool:
    """False if one of these statements needs a name that has since been given a new value."""
    last_bound: dict[str, int] = {}
    for index, (node, _) in enumerate(history):
        for name in _bound(node):
            earlier = history[last_bound[name]].node if name in last_bound else None
            is_run_again = isinstance(earlier, _Definition) and ast.dump(earlier) == ast.dump(node)
            if not is_run_again:
                last_bound[name] = index
    made = set[str]()
    for index in chosen:
        node = history[index].node
        if any(last_bound.get(name, -1) >= index for name in _read(node) - made):
            return False
        made |= _bound(node)
    return True


def _run(
    steps: list[FunctionType], given: Collection[Any], flat: dict[int, Any]
) -> FreshCopy | None:
    """The copy on which these statements have run, or None if they cannot all run on one."""
    twin = FreshCopy(steps, given, inert=True, flat=flat)
    if not twin.is_isolated:
        return None

    def spend(frame: FrameType, event: str, value: Any) -> None:
        guard.spend(1)

    def run_all() -> None:
        for step in twin.function:
            exec(step.__code__, step.__globals__)

    guard = Guard(None, MOST_LINES, spend, lambda text: None)
    guard.run(run_all)
    return None if guard.error else twin


def _history(names: dict[str, Any], files: Collection[str]) -> list[CellStatement]:
    """What has run with these globals. A file that is not known to have run counts as a whole."""
    history = statements_run(names)
    known = {statement.source.strip() for statement in history}
    for source in map(_source, files):
        if source.strip() not in known:
            history = history + statements_in(source)
    return history


def _source(file: str) -> str:
    return "".join(linecache.getlines(file))


def _is_filled(value: Any) -> bool:
    """Whether it is a container with something in it, or an object that holds one."""
    parts = [value] if callable(value) else [value, *fields_of(value).values()]
    return any(isinstance(part, CONTAINERS) and len(part) > 0 for part in parts)


def _holds_some(owner: Any, attributes: Collection[str]) -> bool:
    fields = vars(owner) if isinstance(owner, type) else fields_of(owner)
    return any(_is_filled(fields.get(name)) for name in attributes)


def as_first_defined(function: Any, copy: FreshCopy, given: Collection[Any]) -> FirstState:
    """The function before any try, from a copy that shows what it reaches.

    It is the function itself if its start is not known.
    """
    homes = (own.__globals__ for own in copy.functions)
    names = next((home for home in homes if id(function) in map(id, home.values())), {})
    own_names = {name for name, value in names.items() if value is function}
    kept = kept_data(copy.functions)
    # An object that is called, or whose method is, may hold a memo. So may a class.
    owner = getattr(function, "__self__", function)
    in_its_object = _holds_some(owner, kept.attributes)
    in_a_class = any(_holds_some(kind, kept.attributes) for kind in copy.classes)
    if not (own_names and (kept.globals or kept.is_hidden or in_its_object)):
        return FirstState(function, in_its_object or in_a_class)
    used = {
        own.__code__: global_names(own.__code__, own.__code__.co_filename) for own in copy.functions
    }
    functions = {name: value for name, value in names.items() if is_own_function(value)}
    needed = own_names | kept.globals
    if kept.is_hidden:
        needed |= set().union(*used.values()) & functions.keys()
    needed -= {other.__name__ for other in given}
    callers = own_names | {code.co_name for code in used if code.co_name in used[code]}
    others = {name: one for name, one in functions.items() if one.__code__ not in used}
    fillers = _fillers(others, kept.globals) - {other.__name__ for other in given}
    files = {_source(code.co_filename).strip(): code.co_filename for code in used}
    history = _history(names, files.values())
    chosen = _set_up(history, needed, callers, fillers)

    steps = []
    made = set[str]()
    for node, source in (history[index] for index in chosen):
        file = files.get(source.strip(), "<set-up>")
        code = compile(ast.Module([node], []), file, "exec", LAZY_ANNOTATIONS)
        steps.append(FunctionType(code, names))
        made |= _bound(node)
    may_run = made & own_names and _would_run_alike(history, chosen)
    twin = _run(steps, given, copy.flat) if may_run else None
    old_values = [names.get(name) for name in (needed - made if twin else needed)]
    has_old_data = in_a_class or any(map(_is_filled, old_values))
    if not twin:
        return FirstState(function, has_old_data or in_its_object)
    anew = twin.function[0].__globals__
    return FirstState(anew[min(made & own_names)], has_old_data, twin.copies)
