"""Notices when a name still holds an old version, because its cell failed or was changed."""

import linecache
import re
import sys
from traceback import walk_tb
from typing import Any, Literal

Reason = Literal["cell failed", "renamed"]

_DEFINITION = re.compile(r"^[ \t]*def\s+(\w+)|^(\w+)\s*=(?!=)", re.MULTILINE)
_outdated: dict[str, tuple[Reason, Any]] = {}  # each name, with the old value that it holds
_cell_ids: dict[str, str | None] = {}  # the cell that last defined each name


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def _defined(source: str) -> set[str]:
    return {function or variable for function, variable in _DEFINITION.findall(source)}


def _not_run(result: Any) -> str:
    """The part of a cell from the statement that failed."""
    if result.error_before_exec:
        return str(result.info.raw_cell)
    frames = walk_tb(result.error_in_exec and result.error_in_exec.__traceback__)
    for frame, number in frames:
        if frame.f_locals is _shell().user_ns:
            lines = linecache.getlines(frame.f_code.co_filename)
            starts = [index for index, line in enumerate(lines[:number]) if re.match(r"\w", line)]
            return "".join(lines[max(starts, default=0) :])
    return ""


def _note(result: Any) -> None:
    if result is None:  # the cell was cancelled
        return
    cell, names, values = result.info.cell_id, _defined(result.info.raw_cell), _shell().user_ns
    for name in [name for name, home in _cell_ids.items() if cell and home == cell]:
        _outdated[name] = "renamed" if result.success else "cell failed", values.get(name)
    for name in names:
        _cell_ids[name] = cell
        _outdated.pop(name, None)
    for name in _defined(_not_run(result)):
        _outdated[name] = "cell failed", values.get(name)


def watch() -> None:
    """Follows each cell that is run from now on, and the one before.

    Outside IPython it does nothing.
    """
    shell = _shell()
    if shell and _note not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _note)
        _note(shell.last_execution_result)


def why_outdated(name: str, value: Any) -> Reason | None:
    """Why this value of a name is not what the notebook now shows, if it is not.

    None is no value.
    """
    watch()
    reason, old = _outdated.get(name, (None, None))
    return reason if old is value else None
