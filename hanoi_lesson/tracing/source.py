"""A function's source, from its cell or file, as lines and as syntax."""

import ast
import inspect
import linecache
import sys
import tokenize
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

Definition = ast.FunctionDef | ast.Lambda


@lru_cache(maxsize=32)
def _definitions(text: str) -> dict[tuple[str, int], Definition]:
    try:
        nodes = [node for node in ast.walk(ast.parse(text)) if isinstance(node, Definition)]
    except (SyntaxError, ValueError):
        return {}
    # Python counts a function's first line from its first decorator.
    starts = [[*getattr(node, "decorator_list", []), node][0].lineno for node in nodes]
    return {(getattr(node, "name", "<lambda>"), start): node for node, start in zip(nodes, starts)}


def definition(code: CodeType | None) -> Definition | None:
    """The function's syntax, if its source can be found.

    It is shared, so it must not be changed.
    """
    if code is None:
        return None
    return _definitions("".join(linecache.getlines(code.co_filename))).get(
        (code.co_name, code.co_firstlineno)
    )


@lru_cache(maxsize=64)
def _pieces(found: Definition) -> tuple[ast.AST, ...]:
    body = [found.body] if isinstance(found, ast.Lambda) else found.body
    return tuple(node for part in body for node in ast.walk(part))


def syntax_of(code: CodeType | None) -> tuple[ast.AST, ...]:
    """Every piece of syntax in the function's body."""
    return _pieces(found) if (found := definition(code)) else ()


class Statement(NamedTuple):
    """A statement of a function. Of an `if` or a loop, only the part up to the colon is meant."""

    node: ast.stmt
    parts: list[ast.AST]  # every piece of syntax in it
    may_be_caught: bool  # whether it stands in a `try` or a `with`
    is_in_a_loop: bool

    @property
    def line(self) -> int:
        return self.node.lineno

    @property
    def last_line(self) -> int:
        return max([self.line, *(getattr(part, "end_lineno", 0) for part in self.parts)])


def _statements(block: list[Any], may_be_caught: bool, is_in_a_loop: bool) -> Iterator[Statement]:
    for node in block:
        inner = [
            part
            for field in ("body", "orelse", "handlers", "finalbody", "cases")
            for part in getattr(node, field, [])
        ]
        if isinstance(node, ast.stmt):
            on_its_line = [part for part in inner if getattr(part, "lineno", 0) == node.lineno]
            own = [part for part in ast.iter_child_nodes(node) if part not in inner] + on_its_line
            parts = [piece for part in own for piece in ast.walk(part)]
            yield Statement(node, parts, may_be_caught, is_in_a_loop)
            inner = [part for part in inner if part not in on_its_line]
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            catches = isinstance(node, ast.Try | ast.With)
            loops = isinstance(node, ast.For | ast.While)
            yield from _statements(inner, may_be_caught or catches, is_in_a_loop or loops)


@lru_cache(maxsize=64)
def _statements_by_line(function: Definition) -> dict[int, list[Statement]]:
    body = function.body
    if not isinstance(body, list):
        body = [ast.copy_location(ast.Return(body), body)]
    by_line = defaultdict(list)
    for statement in _statements(body, False, False):
        for line in range(statement.line, statement.last_line + 1):
            by_line[line].append(statement)
    return by_line


def statement_at(code: CodeType | None, line: int) -> Statement | None:
    """The statement that this line of a function is part of, if there is just one."""
    function = definition(code)
    statements = _statements_by_line(function).get(line, []) if function else []
    return statements[0] if len(statements) == 1 else None


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """Its signature. An annotation that names nothing is no error, as it is none in a call."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


def line_text(code: CodeType, line: int) -> str:
    """One line of the function's cell or file, as typed."""
    return "".join(linecache.getlines(code.co_filename)[max(line - 1, 0) : line]).rstrip()


def comment_columns(code: CodeType) -> dict[int, int]:
    """For each line of the function's cell or file that ends in a comment, where that starts."""
    tokens = tokenize.generate_tokens(iter(linecache.getlines(code.co_filename)).__next__)
    return dict(token.start for token in tokens if token.type == tokenize.COMMENT)


def source_lines(code: CodeType | None) -> dict[int, str]:
    """The function's lines by their numbers, without their margin; or none."""
    if code is None or (found := definition(code)) is None:
        return {}
    numbers = range(code.co_firstlineno, (found.end_lineno or 0) + 1)
    texts = [line_text(code, number).expandtabs(4) for number in numbers]
    margin = " " * (len(texts[0]) - len(texts[0].lstrip()))
    return {number: text.removeprefix(margin) for number, text in zip(numbers, texts)}
