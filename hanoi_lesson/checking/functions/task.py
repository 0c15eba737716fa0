"""What a function is asked to do, and one run of it held against that."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...isolation.budget import FOR_AN_INPUT
from ...isolation.fresh_copy import FreshCopy
from ...isolation.plain_run import PlainRun, has_small_steps, ran_out_of_lines, run_plainly
from ...isolation.subject import Subject
from ...tracing.guard import MOST_DEPTH, MOST_LINES
from ...tracing.records import Trace
from ...tracing.values import short_repr
from .compare import printed_lines, same, same_items

Arguments = tuple[Any, ...]
RETURNED = "returned"
PRINTED = "printed"
# What a call returns, what it prints, and what it leaves in the argument at each position.
Outcome = Mapping[str | int, Any]
_HUGE = 1e300


def outcome_of(returned: Any, printed: str, left: Sequence[Any]) -> Outcome:
    return {RETURNED: returned, PRINTED: printed, **dict(enumerate(left))}


class Case(NamedTuple):
    arguments: Arguments
    expected: Outcome  # only those of its parts that count

    @property
    def size(self) -> float:
        """A number counts as itself, and anything else as the length of its text."""
        sizes = (
            min(_HUGE, abs(value)) if type(value) in (int, float) else len(short_repr(value, 3000))
            for value in self.arguments
        )
        return float(sum(sizes))


@dataclass(frozen=True)
class Task:
    """The cases, smallest first, and how an answer is held against them."""

    cases: Sequence[Case]
    recursive: bool | None = None
    any_order: bool = False
    same: Callable[[Any, Any], bool] | None = None  # it takes the place of the comparison
    accept: Callable[..., bool] | None = None  # so does this, for a case's first expected part
    # The rest comes from the record of one of the lesson's exercises.
    needs_no_call: Callable[..., bool] | None = None
    mistakes: Mapping[Callable[..., Any], str] = field(default_factory=dict)  # with their replies
    is_the_lessons: bool = False  # then it has every small input, and no large one

    def agrees(self, part: str | int, got: Any, expected: Any) -> bool:
        if self.same:
            return self.same(got, expected)
        if part == PRINTED:
            got = printed_lines(got)
            expected = printed_lines(expected)
        return same_items(got, expected) if self.any_order else same(got, expected)

    def has_several_answers(self, case: Case, part: str | int | None) -> bool:
        """Whether what is expected for this part is only an example."""
        return self.accept is not None and part == next(iter(case.expected))

    def wrong_part(self, case: Case, got: Outcome) -> str | int | None:
        """The first part of this outcome that is not as it should be."""
        for part, expected in case.expected.items():
            if part not in got:
                return part
            if self.accept and self.has_several_answers(case, part):
                if not self.accept(got[part], *case.arguments):
                    return part
            elif not self.agrees(part, got[part], expected):
                return part
        return None


class Attempt(NamedTuple):
    case: Case
    twin: FreshCopy
    trace: Trace
    ending: Trace | PlainRun  # the trace, unless the run was too long for one
    got: Outcome
    wrong_part: str | int | None

    @property
    def passed(self) -> bool:
        return self.ending.error is None and self.wrong_part is None


def for_the_copy(case: Case, twin: FreshCopy) -> Case:
    """The case, made of the classes and objects that this copy of the function knows."""
    return Case(*twin.of_input(tuple(case))) if twin.classes else case


def _judged(
    task: Task, case: Case, twin: FreshCopy, run: Callable[[Arguments], Any], trace: Trace | None
) -> Attempt:
    arguments = twin.of_input(case.arguments)
    own = for_the_copy(case, twin)
    if twin.classes and not task.accept:  # the answer may be, or hold, a part of its input
        arguments = own.arguments
    ending = run(arguments)
    got = outcome_of(ending.result, ending.output, arguments)
    wrong = next(iter(case.expected)) if ending.error else task.wrong_part(own, got)
    return Attempt(case, twin, trace or ending, ending, got, wrong)


def traced_attempt(
    subject: Subject,
    task: Task,
    case: Case,
    twin: FreshCopy,
    budget: float,
    depth: int = MOST_DEPTH,
    to_show: bool = False,
) -> Attempt:
    """One traced run of this copy. One that is `to_show` has its variables and its helpers."""

    def run(arguments: Arguments) -> Trace:
        return subject.run(twin, arguments, None, budget, depth, to_show, to_show)

    return _judged(task, case, twin, run, None)


def attempt(subject: Subject, task: Task, case: Case, twin: FreshCopy | None = None) -> Attempt:
    """One run, of a fresh copy unless one is given. One too long to trace is made plainly."""
    is_the_only_run = not subject.can_be_run_again
    may_run_plainly = subject.has_source and twin is None

    def traced(budget: float) -> Attempt:
        copy = twin or subject.copy()
        return traced_attempt(subject, task, case, copy, budget, to_show=is_the_only_run)

    budget = FOR_AN_INPUT if subject.has_source and not is_the_only_run else MOST_LINES
    first = traced(budget)
    has_stalled = first.trace.halted and subject.is_isolated  # or the machine may have
    has_large_values = ran_out_of_lines(first.trace) and not has_small_steps(first.trace)
    if has_stalled or (has_large_values and may_run_plainly and budget < MOST_LINES):
        first = traced(MOST_LINES)
    if not (may_run_plainly and ran_out_of_lines(first.trace) and has_small_steps(first.trace)):
        return first
    copy = subject.copy()

    def run(arguments: Arguments) -> PlainRun | Trace:
        parts = copy.functions | copy.given_functions
        return run_plainly(copy.function, arguments, parts) or first.trace

    return _judged(task, case, copy, run, first.trace)
