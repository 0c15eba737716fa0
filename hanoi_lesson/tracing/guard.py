"""Runs the reader's code, in the caller's own thread, so that it always comes back.

A run is ended by raising `_Stop` from the trace function, and again for as long as the code
swallows it.
"""

import os
import signal
import sys
from _thread import RLock
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import reduce
from itertools import cycle
from time import perf_counter
from types import FrameType
from typing import Any, NoReturn

from ..messages import tr
from .bytecode import LIBRARIES, operation, spins, stop_points
from .meter import Meter
from .patched_builtins import patched_builtins

# Work is counted in lines run. Whatever else takes time counts as a part of a line.
MOST_LINES = 125_000
_CHARACTERS_TO_A_LINE = 8  # printed
_A_LIBRARY_CALL = 0.25
# In a browser, JavaScript's stack would overflow first.
MOST_DEPTH = 320 if sys.platform == "emscripten" else 1000
_GRACE = 10_000  # events that a stopped run may still take, to leave a library and to tidy up
_HERE = os.path.dirname(__file__)
_ONE_AT_A_TIME = RLock()  # the streams and the recursion limit are shared by all threads
# In these versions, an exception raised at the line event of a jump can miss its handler. An opcode
# event's does not.
_JUMPS_MISS_HANDLERS = (3, 12) <= sys.version_info < (3, 14)
# Comparing these two takes 40 levels of Python's stack, which some versions limit whatever the
# recursion limit is.
_PROBES = [reduce(lambda inner, _: [inner], range(40), list[Any]()) for _ in range(2)]

Observer = Callable[[FrameType, str, Any], None]


class Runaway(RuntimeError):
    """The run took more work, time or memory than it is allowed."""


class NeedsInput(RuntimeError):
    """The run asked for typed input."""


class _Stop(BaseException):
    """Unwinds the reader's code, past any `except Exception`."""


def _real_settrace() -> Callable[[Any], None]:
    """JupyterLab's debugger replaces `sys.settrace` with a function that prints a warning."""
    debugger = getattr(sys.modules.get("pydevd_tracing"), "TracingFunctionHolder", None)
    return getattr(debugger, "_original_tracing", None) or sys.settrace


@contextmanager
def untraced() -> Iterator[None]:
    """Keeps our own work, in the middle of a run, out of that run's budget."""
    settrace = _real_settrace()
    tracer = sys.gettrace()
    settrace(None)
    try:
        yield
    finally:
        settrace(tracer)


class _TraceRestorer:
    """When a trace function raises, Python turns tracing off and drops `frame.f_trace`.

    This turns it on again.
    """

    def __init__(self, frame: FrameType, tracer: Callable[..., Any]) -> None:
        self.frame = frame
        self.tracer = tracer
        self._settrace = _real_settrace()

    def __del__(self) -> None:
        self._settrace(self.tracer)
        self.frame.f_trace = self.tracer


def _outward(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


class Guard:
    """One run. Until `error` is set, `observe` gets its events, and `printed` its text."""

    def __init__(
        self,
        function: Any,
        budget: float,
        observe: Observer,
        printed: Callable[[str], None],
        patience: float = 1,
    ) -> None:
        self.budget = budget
        self.halted = False  # whether it took too much time or memory
        self.largest_step = 0.0  # the most work between two events of the reader's own code
        self._step = 0.0
        self.error: BaseException | None = None
        self._is_interrupted = False
        self._observe = observe
        self._printed = printed
        self._settrace = _real_settrace()
        self._import: FrameType | None = None  # the outermost, while one is going on
        self._namespace = getattr(function, "__globals__", {})
        self._own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
        self._meter = Meter(patience)
        self._overtime = 0
        self._every_fourth = cycle([True, False, False, False])

    def spend(self, work: float) -> None:
        self.budget -= work
        self._step += work
        if self._step > self.largest_step and self.error is None:
            self.largest_step = self._step
        if self.budget < 0 and self.error is None:
            self.error = Runaway(tr("It was still running when its budget of work ran out."))

    def run(self, job: Callable[[], object]) -> None:
        """Do the job, or as much of it as is allowed, and leave Python as it was."""
        unraisable: list[Any] = []
        with _ONE_AT_A_TIME, ExitStack() as undo:
            # This comes first, so that Ctrl-C cannot break off the setting up or the undoing.
            if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                with suppress(ValueError):  # only the main thread hears Ctrl-C
                    usual = signal.signal(signal.SIGINT, self._interrupt)
                    undo.callback(signal.signal, signal.SIGINT, usual)
            undo.enter_context(patched_builtins(self._namespace, self._write, self._ask))
            undo.callback(self._meter.close)
            undo.callback(sys.setrecursionlimit, limit := sys.getrecursionlimit())
            # Decorators and the tracer itself need frames too.
            sys.setrecursionlimit(limit + 4 * MOST_DEPTH)
            undo.callback(setattr, sys, "unraisablehook", sys.unraisablehook)
            # A generator that is stopped as it closes cannot pass that on.
            sys.unraisablehook = unraisable.append
            previous = sys.gettrace()
            self._meter.resumed = perf_counter()
            try:
                self._settrace(self._trace)
                job()
            except BaseException as error:
                self._is_interrupted |= isinstance(error, KeyboardInterrupt)
                self.error = self.error or error
            finally:
                self._settrace(previous)
        for lost in unraisable:
            if lost.exc_type is not _Stop:
                sys.unraisablehook(lost)
        if self._is_interrupted:  # whatever other error the run has had, before or since
            raise KeyboardInterrupt

    def _interrupt(self, _: int, frame: FrameType | None) -> None:
        self._is_interrupted = True
        self.error = KeyboardInterrupt()
        ours = next(
            (f for f in _outward(frame) if f.f_code in (Guard._trace.__code__, Guard.run.__code__)),
            None,
        )
        if sys.gettrace() == self._trace and ours and ours.f_code is Guard.run.__code__:
            # The reader's code is running. In the tracer itself, raising would turn tracing off.
            raise self.error

    def _write(self, text: str) -> None:
        if self.error is None:
            self._printed(text[: int(self.budget * _CHARACTERS_TO_A_LINE)])
            self.spend(len(text) / _CHARACTERS_TO_A_LINE)

    def _ask(self, *_: object) -> NoReturn:
        self.error = self.error or NeedsInput(
            tr("It waits for input(), and nobody is there to type.")
        )
        raise _Stop

    def _is_library(self, frame: FrameType) -> bool:
        file = frame.f_code.co_filename
        if file == "<string>" and str(frame.f_globals.get("__name__")).startswith("namedtuple_"):
            return True
        return file != self._own_file and file.startswith(LIBRARIES)

    def _is_part_of_an_import(self, frame: FrameType) -> bool:
        """An import is never stopped, as that would leave the library broken."""
        if not (
            (self._import or frame.f_code.co_name == "_find_and_load") and self._is_library(frame)
        ):
            return False
        self._import = self._import or frame
        self._meter.resumed = perf_counter()
        return True

    def _await_import(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event == "return":
            self._import = None
            self._meter.resumed = perf_counter()
        return self._await_import

    def _trace(self, frame: FrameType, event: str, arg: Any) -> Any:
        library = True
        try:
            if event == "call" and self._is_part_of_an_import(frame):
                return self._await_import if frame is self._import else None
            if excess := self._meter.excess():
                self._halt(Runaway(excess))
            if event == "call" and next(self._every_fourth):
                # Overflow here, and not on the way into this function.
                _PROBES[0].__eq__(_PROBES[1])
            if library := event == "call" and self._is_library(frame):
                is_printing = frame.f_code.co_filename.startswith(_HERE)  # through our console
                self.spend(_A_LIBRARY_CALL / 2 if is_printing else _A_LIBRARY_CALL)
            elif event == "opcode":
                self.spend(1)
            elif self.error is None:
                self._step = 0
                self._observe(frame, event, arg)
            if sys.version_info < (3, 12) and event == "call" and not library:
                frame.f_trace_opcodes = spins(frame.f_code)
            stop = self.error is not None and self._is_time_to_stop(frame, event, library)
        except (RecursionError, MemoryError) as error:  # the run has left the tracer no room
            self.error = self.error or error
            stop = event != "exception"
        self._meter.resumed = perf_counter()
        if stop:
            frame.f_trace = _TraceRestorer(frame, self._trace)  # type: ignore[assignment]
            raise _Stop
        return None if library else self._trace

    def _halt(self, error: BaseException) -> None:
        """Ends the run. A second halt leaves it no more time to tidy up."""
        self.budget -= MOST_LINES * self._meter.patience  # its share, whatever its lines came to
        self.halted = True
        if self.error:
            self._overtime = max(self._overtime, _GRACE)
        self.error = self.error or error

    def _is_time_to_stop(self, frame: FrameType, event: str, library: bool) -> bool:
        """Only loops and recursion keep a run going.

        Stopping just those lets each `with` and `finally` do its job.
        """
        self._overtime += 1
        late = self._overtime > _GRACE
        if event == "exception" or (
            event == "return" and not operation(frame).startswith("RETURN")
        ):
            return False
        if event in ("call", "return"):
            return late or (
                not library
                and any(caller.f_code is frame.f_code for caller in _outward(frame.f_back))
            )
        loops, awkward = stop_points(frame.f_code)
        if _JUMPS_MISS_HANDLERS and event == "line" and frame.f_lasti in loops:
            frame.f_trace_opcodes = True
            self._settrace(self._trace)  # or 3.12 takes no notice of that
            return False
        if frame.f_lasti in awkward:
            return frame.f_lasti in loops and self._overtime > 2 * _GRACE
        if late:
            return event == "line" or frame.f_lasti in loops
        tidying = isinstance(sys.exception(), _Stop | KeyboardInterrupt)
        return not tidying and (frame.f_lasti in loops or isinstance(self.error, KeyboardInterrupt))
