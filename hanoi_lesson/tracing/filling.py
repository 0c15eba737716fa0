"""Writes the reader's code with its values put in, as `3 * 2` for `n * factorial(n - 1)`."""

import ast
from collections.abc import Callable
from copy import copy
from typing import Any

from .evaluating import Known
from .values import DIGITS, short_repr

_LONGEST = 40  # characters. A longer value is left as its name
# Their names are not the function's, or they are written as text.
LEFT_ALONE = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.JoinedStr)
_LOOKED_UP = (ast.Name, ast.Attribute, ast.Subscript, ast.Call)

# Given a piece of code, and whether it stands in a call's or an index's brackets, it gives what is
# to be written in its place. If it gives None, the pieces inside are asked about.
Replacer = Callable[[ast.expr, bool], ast.expr | None]


def literal(text: str) -> ast.expr:
    """A piece of syntax that is written as this text, in brackets where a minus sign needs them."""
    return ast.UnaryOp(ast.USub(), ast.Name(text[1:])) if text.startswith("-") else ast.Name(text)


def value_of(node: ast.expr, known: Known, longest: int) -> ast.expr | None:
    """The expression's value as syntax, if it is known and can be written in full."""
    for value in known.values(node):
        text = short_repr(value, longest + 1, DIGITS)
        if len(text) <= longest:
            return literal(text)
    return None


def rewritten(node: Any, replace: Replacer, is_in_brackets: bool = False) -> Any:
    """A copy of the syntax, with the pieces that `replace` gives. What is assigned to is kept."""
    if isinstance(node, list):
        return [rewritten(item, replace, is_in_brackets) for item in node]
    is_assigned_to = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    if not isinstance(node, ast.AST) or is_assigned_to:
        return node
    if isinstance(node, ast.expr) and (new := replace(node, is_in_brackets)):
        return new
    twin = copy(node)
    for field, part in ast.iter_fields(node):
        if field != "func":
            opens_brackets = field in ("args", "keywords", "slice")
            setattr(twin, field, rewritten(part, replace, is_in_brackets or opens_brackets))
    return twin


def with_values(node: ast.expr, known: Known, kept: ast.expr | None = None) -> str:
    """The expression with a value for each name, item and call inside it. Its own sums are kept.

    >>> line = ast.parse("word[0] + spaced(word[1:]) * n", mode="eval").body
    >>> with_values(line, Known({"word": "peg", "n": 2}))
    "'p' + spaced('eg') * 2"
    """

    def replace(piece: ast.expr, is_in_brackets: bool) -> ast.expr | None:
        if isinstance(piece, LEFT_ALONE) or piece is kept:
            return piece
        is_wanted = isinstance(piece, _LOOKED_UP) or is_in_brackets
        if piece is node or not is_wanted or isinstance(piece, ast.Constant):
            return None
        return value_of(piece, known, _LONGEST)

    return ast.unparse(rewritten(node, replace))
