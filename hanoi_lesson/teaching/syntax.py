"""Parses a cell's code, without nbformat: that is slow to import in a process that marks."""

import ast
from textwrap import dedent

from IPython.core.inputtransformer2 import TransformerManager, classic_prompt, ipython_prompt


def statements(source: str) -> list[ast.stmt] | None:
    """The cell's code as IPython would run it; or None if it is not Python."""
    try:
        return ast.parse(TransformerManager().transform_cell(source)).body
    except (SyntaxError, ValueError, RuntimeError, MemoryError):
        return None


def without_prompts(source: str) -> str:
    """The cell without the prompts that came with a paste, which IPython leaves out too.

    >>> without_prompts(">>> def f():\\n...     pass"), without_prompts("In [1]: x = 1")
    ('def f():\\n    pass', 'x = 1')
    """
    lines = dedent(source).lstrip("\n").splitlines(keepends=True)
    bare = ipython_prompt(classic_prompt(lines))
    return source if bare == lines else "".join(bare)
