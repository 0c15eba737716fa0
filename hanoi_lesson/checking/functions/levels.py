"""Runs one level of a recursion alone: the truth answers each of its recursive calls."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial
from operator import lt
from types import CodeType
from typing import Any, NamedTuple

from ...isolation.budget import FOR_A_LEVEL, depth_for
from ...isolation.fresh_copy import FreshCopy
from ...isolation.subject import Changes, Subject
from ...tracing.copying import ATOMS, snapshot
from ...tracing.records import Call, Trace
from ..common_mistakes import lines_run
from .compare import same
from .stand_in import connect, with_hook
from .task import Arguments, Case, Result, Task, attempt, measures

_MOST_CALLS_FOLLOWED = 20  # of one call's own
_MOST_CALLS = 5_000_000  # Python makes so many in a few seconds
_PYTHONS_DEPTH = 1000


class Standing(Enum):
    """How a recursive call stands to the task."""

    ANSWERED = auto()  # by the truth
    SAME = auto()  # it is its caller's own problem
    OUTSIDE = auto()  # it is no problem of the task, so the function itself answers it
    UNKNOWN = auto()  # the truth cannot be asked, so the function itself answers it


class Level(NamedTuple):
    result: Result
    lines: list[int]  # that the function's first call ran
    standings: list[Standing]  # of that call's own calls
    smaller: list[Case]  # those of them that the truth answered

    @property
    def passed(self) -> bool:
        return self.result.passed

    @property
    def recurses(self) -> bool:
        return bool(self.standings)

    @property
    def is_alone(self) -> bool:
        """Whether its outcome is this level's own doing."""
        return all(standing is Standing.ANSWERED for standing in self.standings)


def is_same_function(call: Call, code: CodeType) -> bool:
    """A trial's code is another object, which starts in the same place."""
    return call.code is not None and all(
        getattr(call.code, name) == getattr(code, name)
        for name in ("co_filename", "co_name", "co_firstlineno")
    )


def first_call_to(code: CodeType, trace: Trace) -> Call | None:
    return next((call for call in trace.calls if is_same_function(call, code)), None)


def task_arguments(case: Case, first: list[Any], values: list[Any]) -> Arguments | None:
    """The arguments that a check would give to make a call with these values, if any would.

    `first` are the values of the first call. A call with an accumulator promises something else.
    """
    count = len(case.arguments)
    extras = tuple(values[count:])
    has_plain_extras = {*map(type, extras)} <= {*ATOMS, tuple}
    if has_plain_extras and same((*case.arguments, *extras), tuple(first)):
        return tuple(values[:count])
    return None


class Levels:
    """The levels of one function, each run once.

    Without `asks_the_truth`, or where the truth cannot answer, a level is a whole run.
    """

    def __init__(
        self, subject: Subject, task: Task, code: CodeType, asks_the_truth: bool = True
    ) -> None:
        self.subject = subject
        self.task = task
        self.code = code
        # A call that changes shared data does more than the truth would do in its place.
        is_possible = asks_the_truth and subject.may_try and not subject.changes_its_data
        self._hook: Changes = with_hook(subject, code) if is_possible else {}
        self._known: dict[int, Level] = {}  # by the id of the case, which the level keeps alive

    @property
    def asks_the_truth(self) -> bool:
        return bool(self._hook)

    def whole(self, case: Case) -> Result:
        """A short run of the function as written."""
        return self._attempt(case, self.subject.copy({}))

    def _attempt(self, case: Case, twin: FreshCopy) -> Result:
        depth = depth_for(case.size)
        return attempt(self.subject, self.task, case, twin, FOR_A_LEVEL, depth)

    def of_run(self, result: Result) -> Level:
        """A whole run, seen as a level."""
        first = first_call_to(self.code, result.trace)
        unknown = [Standing.UNKNOWN for _ in first.children] if first else []
        return Level(result, self._lines(result.trace), unknown, [])

    def _lines(self, trace: Trace) -> list[int]:
        first = first_call_to(self.code, trace)
        return lines_run(trace, first) if first else []

    def at(self, case: Case) -> Level:
        if id(case) not in self._known:
            level = self._run(case)
            if level.result.trace.halted:  # the machine may only have stalled
                level = self._run(case)
            self._known[id(case)] = level
        return self._known[id(case)]

    def _run(self, case: Case) -> Level:
        return self._alone(case) if self._hook else self.of_run(self.whole(case))

    def _standing(self, case: Case, problem: Arguments | None) -> tuple[Standing, Case | None]:
        if problem is None:
            return Standing.UNKNOWN, None
        if same(problem, case.arguments):
            return Standing.SAME, None
        if smaller := self.task.case_for(problem):
            return Standing.ANSWERED, smaller
        return Standing.OUTSIDE if self.task.excludes(problem) else Standing.UNKNOWN, None

    def _alone(self, case: Case) -> Level:
        twin = self.subject.copy(self._hook)
        first: list[Any] = []
        standings: list[Standing] = []
        answered: list[Case] = []

        def choose(values: list[Any], is_nested: bool) -> Callable[[], Any] | None:
            if not is_nested:
                first[:] = snapshot(values)
                return None
            standing, smaller = self._standing(case, task_arguments(case, first, values))
            standings.append(standing)
            if standing is Standing.SAME:
                raise RecursionError
            if smaller is None:
                return None
            answered.append(smaller)
            answer = twin.of_input(smaller.expected)
            return partial(print, answer) if self.task.prints else lambda: answer

        connect(twin, choose)
        result = self._attempt(case, twin)
        lines = self._lines(result.trace)
        own_lines = lines[1:] or lines  # the hook runs first, on the def line
        return Level(result, own_lines, standings, answered)

    def calls_of(self, result: Result) -> Iterator[tuple[Call, Case]]:
        """The first call's own calls in a whole run, each with its case, if the task has one."""
        if not self.asks_the_truth:
            return
        root = result.trace.root
        for call in root.children[:_MOST_CALLS_FOLLOWED]:
            first = [*root.arguments.values()]
            values = [*call.arguments.values()]
            problem = task_arguments(result.case, first, values) if call.code is root.code else None
            _, smaller = self._standing(result.case, problem)
            if smaller:
                yield call, smaller

    def _wrong_call_in(self, failed: Result) -> Result | None:
        """The run of the first of its own calls that is wrong, and is a smaller problem."""
        for call, case in self.calls_of(failed):
            shrinks = any(map(lt, measures(case), measures(failed.case)))
            has_ended = call.result is not None or not failed.trace.stopped
            # Below the task's inputs, the truth counts only if this level relies on it.
            counts = self.task.is_like_an_input(case) or self.at(failed.case).passed
            if (shrinks or has_ended) and counts:
                run = self.whole(case)
                if not run.passed:
                    return run
        return None

    def smallest_wrong(self, failed: Result) -> Result:
        """The run that goes wrong although its own smaller calls do not. It may be no input."""
        while self.subject.may_try:
            below = self._wrong_call_in(failed)
            is_only_too_long = below and below.trace.stopped and not failed.trace.stopped
            if below is None or is_only_too_long or self.subject.budget.is_half_spent:
                break
            failed = below
        return failed

    def proves(self, case: Case) -> bool:
        """Whether this case and all below it are right, each alone, and Python could run them."""
        sizes: dict[int, tuple[int, int]] = {}  # each case's number of calls, and its depth
        waiting = [case]
        while waiting and len(waiting) <= _PYTHONS_DEPTH and self._hook:
            level = self.at(waiting[-1])
            if not (level.passed and level.is_alone):
                return False
            unproved = [below for below in level.smaller if id(below) not in sizes]
            if unproved:
                waiting.append(unproved[0])
                continue
            known = [sizes[id(below)] for below in level.smaller]
            calls = 1 + sum(calls for calls, _ in known)
            depth = 1 + max((depth for _, depth in known), default=0)
            sizes[id(waiting.pop())] = calls, depth
        calls_in_all, depth = sizes.get(id(case), (_MOST_CALLS, _PYTHONS_DEPTH))
        return calls_in_all < _MOST_CALLS and depth < _PYTHONS_DEPTH
