"""Parses a cell's code. Every marking kernel imports this, so it stays clear of nbformat, which is slow to import."""

import ast
import re


def statements(source: str) -> list[ast.stmt] | None:
    """The cell's code, without IPython's own commands; or None if it is not Python."""
    try:
        return ast.parse(re.sub(r"(?m)^[%!].*", "", source)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
