"""Runs a teacher's own functions: the truth, and `accept`."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple

from ...isolation.budget import FOR_AN_INPUT
from ...isolation.fresh_copy import FreshCopy
from ...isolation.plain_run import PlainRun, has_small_steps, ran_out_of_lines, run_plainly
from ...messages import tr
from ...tracing.guard import MOST_LINES
from ...tracing.records import Trace
from ...tracing.tracer import record
from ...tracing.values import error_text
from .compare import same
from .explain import call_name
from .task import PRINTED, RETURNED, Arguments, Case

_MOST_LINES = 5 * MOST_LINES  # for a function that cannot be run plainly


class _Run(NamedTuple):
    ending: Trace | PlainRun
    left: Arguments  # the copy of the arguments that it was given


class _Runner:
    """Runs the function itself, on copies of some arguments."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.reach = FreshCopy(function)

    def copied(self, arguments: Arguments) -> Arguments:
        """The objects that the function has known all along are kept, so `node is END` holds."""
        twin = FreshCopy(None)
        copied: Arguments = twin.of_input(arguments)
        if twin.classes:  # it must see, and give back, the classes that the teacher wrote
            return deepcopy(arguments, dict(self.reach.objects)) if twin.is_isolated else arguments
        return copied

    def run(self, arguments: Arguments) -> _Run:
        given = self.copied(arguments)
        trace = record(self.function, given, {}, FOR_AN_INPUT, variables=False)
        if not ran_out_of_lines(trace):
            return _Run(trace, given)
        given = self.copied(arguments)
        parts = {own: own for own in self.reach.functions if has_small_steps(trace)}
        ending = run_plainly(self.function, given, parts)
        return _Run(ending or record(self.function, given, {}, _MOST_LINES, variables=False), given)


def guarded(accept: Callable[..., Any]) -> Callable[..., bool]:
    """`accept`, made to come back. An answer on which it fails, such as None, is not accepted."""
    runner = _Runner(accept)

    def is_accepted(*values: Any) -> bool:
        ending = runner.run(values).ending
        with suppress(Exception):
            return ending.error is None and bool(ending.result)
        return False

    return is_accepted


def _changed_positions(runner: _Runner, inputs: list[Arguments], runs: list[_Run]) -> list[int]:
    """The arguments that the truth changes, if it returns one of those or nothing."""
    changed = {
        position
        for arguments, run in zip(inputs, runs)
        for position, (before, left) in enumerate(zip(arguments, run.left))
        if not same(left, before) and same(runner.copied((before,))[0], before)
    }
    for ending, left in runs:
        is_one_of_them = any(ending.result is left[at] for at in changed if at < len(left))
        if ending.result is not None and not is_one_of_them:
            return []
    return sorted(changed)


def cases_from(truth: Callable[..., Any], inputs: list[Arguments]) -> list[Case]:
    """What the truth does with each input. It is asked about nothing else."""
    runner = _Runner(truth)
    runs = []
    for arguments in inputs:
        runs.append(runner.run(arguments))
        if error := runs[-1].ending.error:
            raise ValueError(
                tr(
                    "The truth must work on every input, but {call} failed. {error}",
                    call=call_name(truth, arguments),
                    error=error_text(error),
                )
            )
    returns = any(run.ending.result is not None for run in runs)
    prints = any(run.ending.output for run in runs)
    changed = _changed_positions(runner, inputs, runs)
    if not (returns or prints or changed):
        raise ValueError(
            tr(
                "The truth returns nothing, prints nothing and changes no argument. So any"
                " function would pass."
            )
        )
    cases = []
    for arguments, (ending, left) in zip(inputs, runs):
        expected: dict[str | int, Any] = {at: left[at] for at in changed if at < len(left)}
        if returns:
            expected[RETURNED] = ending.result
        if prints:
            expected[PRINTED] = ending.output
        cases.append(Case(arguments, expected))
    return cases
