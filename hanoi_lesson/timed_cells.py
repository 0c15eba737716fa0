"""Gives the functions of a %%time cell their lines, which IPython does not keep."""

import inspect
import re
from types import CodeType, FunctionType
from typing import Any

_MAGIC = re.compile(r"\A\s*%%time\b.*(\s*\n)?")


def _moved(code: CodeType, file: str, lines_down: int) -> CodeType:
    inner = (_moved(c, file, lines_down) if isinstance(c, CodeType) else c for c in code.co_consts)
    first = code.co_firstlineno + lines_down
    return code.replace(co_filename=file, co_firstlineno=first, co_consts=tuple(inner))


def adopt_if_timed(shell: Any, raw: str) -> str | None:
    """For a timed cell that has just run: its Python, with each line where the reader sees it."""
    if not (magic := _MAGIC.match(raw)):
        return None
    lines_down = magic[0].count("\n")
    source = "\n" * lines_down + str(shell.transform_cell(raw[magic.end() :]))
    file = shell.compile.cache(source, shell.execution_count)
    values = [*shell.user_ns.values()]
    values += [part for kind in values if isinstance(kind, type) for part in vars(kind).values()]
    for function in map(inspect.unwrap, filter(inspect.isroutine, values)):
        if isinstance(function, FunctionType) and function.__code__.co_filename == "<timed exec>":
            function.__code__ = _moved(function.__code__, file, lines_down)
    return source
