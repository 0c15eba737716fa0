"""Compiles a function again from its source, with bounds, and perhaps with a change."""

import __future__

import ast
import linecache
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import CodeType
from typing import NamedTuple
from warnings import catch_warnings

from ..cell_log import statements_in
from ..tracing.source import syntax_of
from .bounds import WithBounds, needs_a_bound, with_bound
from .ownership import codes_in

LAZY_ANNOTATIONS = __future__.annotations.compiler_flag  # for compile: they are not evaluated


class _Home(NamedTuple):
    """The top-level statement that holds a function."""

    lines: Mapping[int, str]
    position: int  # among the functions of that name that start on that line


def _namesakes(tree: ast.Module, old: CodeType) -> list[CodeType]:
    with catch_warnings(action="ignore"):
        whole = compile(tree, old.co_filename, "exec", old.co_flags & LAZY_ANNOTATIONS)
    start = old.co_name, old.co_firstlineno
    return [code for code in codes_in(whole) if (code.co_name, code.co_firstlineno) == start]


def _parsed(lines: Mapping[int, str]) -> ast.Module:
    with catch_warnings(action="ignore"):
        return ast.parse("\n" * (min(lines) - 1) + "".join(lines.values()))


def _outline(code: CodeType) -> object:
    """What is the same however a function's source is compiled."""
    constants = [constant for constant in code.co_consts if not isinstance(constant, CodeType)]
    return code.co_names, code.co_varnames, code.co_freevars, constants


@lru_cache(maxsize=64)
def _home(old: CodeType, source: str) -> _Home | None:
    """None if the source is missing, or is no longer what the function was made from."""
    for node, _ in statements_in(source):
        first = [*getattr(node, "decorator_list", []), node][0].lineno
        last = node.end_lineno or first
        if first <= old.co_firstlineno <= last:
            lines = dict(enumerate(linecache.getlines(old.co_filename)[first - 1 : last], first))
            namesakes = _namesakes(_parsed(lines), old)
            if old in namesakes:
                return _Home(lines, namesakes.index(old))
            if [*map(_outline, namesakes)] == [_outline(old)]:
                return _Home(lines, 0)
    return None


def recompiled(
    old: CodeType,
    most_items: int,
    new_lines: Mapping[int, str] | None = None,
    change: Callable[[ast.Module], None] | None = None,
) -> CodeType | None:
    """The function with these lines replaced and this change to its syntax, within this bound.

    It is None if that cannot take the old one's place.
    """
    try:
        home = _home(old, "".join(linecache.getlines(old.co_filename)))
        if home is None:
            return None
        lines = {**home.lines, **(new_lines or {})}
        tree = _parsed(lines)
        if change:
            change(tree)
        may_need_bounds = any(map(needs_a_bound, syntax_of(old))) or any(
            "*" in text for text in (new_lines or {}).values()
        )
        new = _namesakes(WithBounds().visit(tree) if may_need_bounds else tree, old)[home.position]  # type: ignore[arg-type]
    except (SyntaxError, ValueError, IndexError):
        return None
    if new.co_freevars != old.co_freevars:
        return None
    return with_bound(new, most_items) if may_need_bounds else new
