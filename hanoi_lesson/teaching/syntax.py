"""Parses a cell's code, without nbformat: that is slow to import in a process that marks."""

import ast

from IPython.core.inputtransformer2 import TransformerManager


def statements(source: str) -> list[ast.stmt] | None:
    """The cell's code as IPython would run it; or None if it is not Python."""
    try:
        return ast.parse(TransformerManager().transform_cell(source)).body
    except (SyntaxError, ValueError, RuntimeError, MemoryError):
        return None
