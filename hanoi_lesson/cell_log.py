"""Follows the cells that a notebook runs, so that a check knows what came before it."""

import ast
import builtins
import linecache
import sys
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from traceback import walk_stack, walk_tb
from typing import Any, NamedTuple

from .bound_names import names_bound
from .messages import tr
from .python_errors import full_width_advice
from .timed_cells import adopt_if_timed


class CellStatement(NamedTuple):
    """A top-level statement, with the source of its whole cell."""

    node: ast.stmt
    source: str


class Outdated(NamedTuple):
    """A name that still holds an old value: its cell failed with this error, or dropped it."""

    value: Any
    error: BaseException | None


@dataclass
class Log:
    statements: list[CellStatement] = field(default_factory=list)  # all that ran to their end
    functions: dict[str, Any] = field(default_factory=dict)  # the last that each name held
    outdated: dict[str, Outdated] = field(default_factory=dict)
    cell_ids: dict[str, str | None] = field(default_factory=dict)  # where each name was defined
    definitions: Counter[str] = field(default_factory=Counter)  # how often each name was defined
    cells_run: int = 0
    # For each name, its last wrong verdict: in which cell it came, and what was judged.
    last_wrong: dict[str, tuple[int, object]] = field(default_factory=dict)


_log = Log()


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


@lru_cache(maxsize=32)
def statements_in(source: str) -> list[CellStatement]:
    """There are none if it is not Python."""
    try:
        return [CellStatement(node, source) for node in ast.parse(source).body]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _above(line: int, source: str) -> list[CellStatement]:
    return [one for one in statements_in(source) if (one.node.end_lineno or 0) < line]


def _completed(result: Any, source: str) -> list[CellStatement]:
    """The statements of a cell that ran to their end."""
    if result.success:
        return statements_in(source)
    error = result.error_in_exec
    for frame, line in walk_tb(error and error.__traceback__):
        if frame.f_globals is _shell().user_ns:
            return _above(line, source)
    error = result.error_before_exec
    # A return outside a function is found only after the statements above it have run.
    return _above(error.lineno or 0, source) if isinstance(error, SyntaxError) else []


def _cell_id(result: Any) -> str | None:
    """Some kernels do not pass it on, but have it in the request that they are answering."""
    kernel: Any = getattr(_shell(), "kernel", None)
    about = kernel.get_parent().get("metadata", {}) if hasattr(kernel, "get_parent") else {}
    in_request = about.get("cellId") or about.get("colab", {}).get("cell_id")
    return result.info.cell_id or in_request or None


def note_run(statements: list[CellStatement]) -> None:
    """Adds statements that have just run in the notebook."""
    log().statements += statements
    log().functions |= {name: value for name, value in _shell().user_ns.items() if callable(value)}


def _error(result: Any, source: str) -> BaseException | None:
    """A cell's error. Python itself places a syntax error better than IPython does."""
    if isinstance(result.error_before_exec, SyntaxError):
        try:
            ast.parse(source)
        except SyntaxError as error:
            return error
    return result.error_before_exec or result.error_in_exec or None


def _note_cell(result: Any, cell: str | None) -> BaseException | None:
    """Gives the cell's error, if it had one."""
    raw = result.info.raw_cell
    transformed = getattr(result.info, "transformed_cell", None) or _transformed(raw)
    source = (result.success and adopt_if_timed(_shell(), raw)) or transformed
    error = _error(result, source)
    completed = _completed(result, source)
    note_run(completed)
    _log.cells_run += 1

    names = names_bound(source)
    values = _shell().user_ns
    for name, home in _log.cell_ids.items():
        if cell and home == cell:
            _log.outdated[name] = Outdated(values.get(name), error)
    for name in names:
        _log.cell_ids[name] = cell
        _log.definitions[name] += 1
        _log.outdated.pop(name, None)
    if error:
        last_line = completed[-1].node.end_lineno if completed else 0
        if result.error_before_exec:  # what ran before a syntax error is not what was meant
            last_line = 0
        for name in names_bound("\n".join(source.splitlines()[last_line:])):
            _log.outdated[name] = Outdated(values.get(name), error)
    return error


def _transformed(raw: str) -> str:
    """The cell as IPython runs it."""
    try:
        return str(_shell().transform_cell(raw))
    except (SyntaxError, RuntimeError):
        return raw


def _after_cell(result: Any) -> None:
    if result is None:  # the cell was cancelled
        return
    error = _note_cell(result, _cell_id(result))
    if isinstance(error, SyntaxError) and (advice := full_width_advice(error)):
        print(tr("Line {number}: {advice}", number=error.lineno, advice=advice))


def watch() -> None:
    """Follows each cell that is run from now on. Outside IPython it does nothing."""
    global _log
    shell = _shell()
    if not shell or _after_cell in shell.events.callbacks["post_run_cell"]:
        return
    shell.events.register("post_run_cell", _after_cell)
    _log = Log()
    # Of the cells before the last one, only their sources are known. `In` ends with this cell.
    for source in shell.user_ns.get("In", [])[:-2]:
        note_run(statements_in(source))
    if shell.last_execution_result:
        _note_cell(shell.last_execution_result, shell.last_execution_result.info.cell_id)


def log() -> Log:
    """What is known of the running notebook. Outside one, nothing is."""
    watch()
    return _log if _shell() else Log()


def notebook_names() -> dict[str, Any]:
    return _shell().user_ns if _shell() else {}


def statements_run(names: Mapping[str, Any]) -> list[CellStatement]:
    """The statements that are known to have run with these globals, up to this moment."""
    earlier = log().statements if names is notebook_names() else []
    for frame, line in walk_stack(sys._getframe()):
        if frame.f_globals is names and frame.f_code.co_name == "<module>":
            return earlier + _above(line, "".join(linecache.getlines(frame.f_code.co_filename)))
    return earlier


def why_outdated(name: str, value: Any) -> Outdated | None:
    """Why this value of a name is not what the notebook now shows, if it is not.

    None is no value.
    """
    outdated = log().outdated.get(name)
    return outdated if outdated and outdated.value is value else None


def function_meant(name: str, names: Mapping[str, Any]) -> Any:
    """The function that a name holds, or held before it was reused as in `max = 5`; or None."""
    if callable(names.get(name)):
        return names[name]
    if name not in names:
        return None
    earlier = log().functions if names is notebook_names() else {}
    return earlier.get(name) or vars(builtins).get(name)
