"""A function's source, from its cell or file, as lines and as syntax."""

import ast
import inspect
import linecache
import sys
import tokenize
from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any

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
