"""Runs a function with no tracer, for as long as plain Python would take in a second.

The function is compiled again, with a call to a clock at the start of each call and of each round
of a loop. That needs no thread and no signal, so it works in a browser too.
"""

import ast
import sys
import tracemalloc
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from io import StringIO
from itertools import chain, count, repeat
from time import perf_counter
from traceback import walk_stack
from types import FunctionType
from typing import Any, NamedTuple, NoReturn

from ..messages import tr
from ..tracing.guard import MOST_DEPTH, NeedsInput, Runaway
from ..tracing.meter import MOST_BYTES
from ..tracing.patched_builtins import patched_builtins
from ..tracing.records import Trace
from .bounds import MOST_ITEMS, with_constant
from .recompiling import recompiled

MOST_SECONDS = 2  # the clock's calls make a run up to twice as slow
_MOST_TICKS_UNSEEN = 2000  # between two looks at the time
_LOOKS_TO_A_WEIGHING = 40
_BYTES_A_TICK = 16  # slower growth cannot fill the memory in the time
_CLOCK = "<clock>"  # a constant of the compiled code


class PlainRun(NamedTuple):
    """What a `Trace` also holds of how a run ended."""

    result: Any
    output: str
    error: BaseException | None

    @property
    def stopped(self) -> bool:
        return isinstance(self.error, Runaway | RecursionError)


class TooSlow(Runaway):
    """Plain Python would not have finished it in a second."""


def ran_out_of_lines(trace: Trace) -> bool:
    """Whether it was stopped for its amount of work alone."""
    return type(trace.error) is Runaway and not (trace.endless or trace.halted)


def has_small_steps(trace: Trace) -> bool:
    """False if it hangs in a library, or a value keeps doubling. No clock could stop those."""
    return trace.largest_step < trace.work / 10


def _add_the_clock(tree: ast.Module) -> None:
    for node in [*ast.walk(tree)]:
        tick = ast.Call(ast.Constant(_CLOCK), [], [])
        if isinstance(node, ast.FunctionDef | ast.For | ast.While):
            node.body.insert(0, ast.Expr(tick))
        elif isinstance(node, ast.Lambda):
            node.body = ast.BoolOp(ast.And(), [tick, node.body])
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, tick)
    ast.fix_missing_locations(tree)


class _Clock:
    """`tick` gives True until the run is over its limits, and raises from then on."""

    def __init__(self) -> None:
        self.error: BaseException | None = None
        self._end = perf_counter() + MOST_SECONDS
        self._held: int | None = None  # bytes, while memory is being weighed
        self.tick = chain.from_iterable(self._stretches()).__next__

    def stop(self, error: BaseException) -> NoReturn:
        self.error = self.error or error
        raise self.error

    def stop_weighing(self) -> None:
        if self._held is not None:
            tracemalloc.stop()
        self._held = None

    def _weigh(self, look: int, ticks: int) -> None:
        """Weighing is slow. So it starts now and then, and goes on only while memory grows."""
        if self._held is not None:
            before = self._held
            self._held = tracemalloc.get_traced_memory()[0]
            if self._held > MOST_BYTES:
                self.stop(Runaway(tr("It was taking too much memory.")))
            if self._held - before < ticks * _BYTES_A_TICK:
                self.stop_weighing()
        elif look % _LOOKS_TO_A_WEIGHING == 0 and not tracemalloc.is_tracing():
            tracemalloc.start()
            self._held = 0

    def _stretches(self) -> Iterator[Iterator[bool]]:
        """The ticks between two looks at the limits. They start few, in case each is slow."""
        for look in count(1):
            ticks = min(look, _MOST_TICKS_UNSEEN)
            yield repeat(True, ticks)
            self._weigh(look, ticks)
            if self.error or perf_counter() > self._end:
                self.stop(TooSlow(tr("It was still running after a second.")))


def run_plainly(
    function: Callable[..., Any], args: tuple[Any, ...], parts: Mapping[FunctionType, FunctionType]
) -> PlainRun | None:
    """How the call ends; or None, if some source is missing.

    `parts` maps each function of the reader's that it reaches to the version of it that runs.
    """
    clock = _Clock()
    codes = [recompiled(own.__code__, MOST_ITEMS, change=_add_the_clock) for own in parts]
    if not codes or None in codes:
        return None
    printed = StringIO(newline="")

    def write(text: str) -> None:
        printed.write(text)
        if printed.tell() > MOST_ITEMS:
            clock.stop(Runaway(tr("It was taking too much memory.")))

    def ask(*_: object) -> NoReturn:
        clock.stop(NeedsInput(tr("It waits for input(), and nobody is there to type.")))

    with ExitStack() as undo:
        undo.callback(clock.stop_weighing)
        for running, code in zip(parts.values(), filter(None, codes)):
            undo.callback(setattr, running, "__code__", running.__code__)
            running.__code__ = with_constant(code, _CLOCK, clock.tick)
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        sys.setrecursionlimit(sum(1 for _ in walk_stack(None)) + MOST_DEPTH + 10)
        undo.enter_context(patched_builtins(getattr(function, "__globals__", {}), write, ask))
        try:
            result = function(*args)
            result = [*result] if isinstance(result, Iterator) else result
        except (Exception, SystemExit) as error:
            return PlainRun(None, printed.getvalue(), clock.error or error)
    return PlainRun(result, printed.getvalue(), clock.error)
