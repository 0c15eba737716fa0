"""The verdict on a function that has failed on an input: one wrong call, worked out."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Any

from ...drawing.picture import Picture
from ...drawing.side_by_side import side_by_side
from ...isolation.budget import FOR_THE_STEPPER, depth_for, for_an_edit
from ...isolation.subject import Changes, Subject
from ...messages import tr
from ...tracing.guard import MOST_DEPTH, MOST_LINES
from ...tracing.line_runs import LineRuns
from ...tracing.records import Call
from ...tracing.values import short_repr
from ...turtle import Turtle
from .. import endings
from ..cures import is_lone, with_cures
from ..findings import Finding, Findings, found, on_one_line
from ..verdict import BASE_CASE, RECURSIVE_CASE, Verdict
from ..worked_call import calls_below, worked_call
from .compare import printed_lines, same
from .differences import value_text, what_it_gave, what_it_should_give, where_they_differ
from .drawings import how_drawings_differ
from .task import (
    PRINTED,
    RETURNED,
    Arguments,
    Attempt,
    Case,
    Outcome,
    Task,
    attempt,
    for_the_copy,
    traced_attempt,
)

_MOST_RIGHT_CALLS_TOLD = 3
_LONGEST_ARGUMENT = 240  # characters: enough for a tree of seven objects


def call_name(function: Callable[..., Any], arguments: Arguments) -> str:
    """The call as it would be typed."""
    name = getattr(function, "__name__", "")
    shown = ", ".join(short_repr(argument, _LONGEST_ARGUMENT) for argument in arguments)
    return f"{name if name.isidentifier() else 'f'}({shown})"


def to_show(subject: Subject, task: Task, run: Attempt) -> Attempt:
    """The same run with its variables and its helpers, if it can be made again."""
    if not subject.can_be_run_again or run.trace.halted:
        return run
    budget = FOR_THE_STEPPER if run.ending.stopped else MOST_LINES
    again = traced_attempt(subject, task, run.case, subject.copy(), budget, to_show=True)
    ends_alike = (again.passed, again.trace.stopped) == (run.passed, run.ending.stopped)
    return again if ends_alike else run


class _WrongCall:
    """A failed run, with its calls held against the task's inputs. The truth is not asked."""

    def __init__(self, subject: Subject, task: Task, failed: Attempt) -> None:
        self.subject = subject
        self.task = task
        self.failed = failed
        self.shown = to_show(subject, task, failed)
        self.trace = self.shown.trace
        self.lines = LineRuns(self.trace)
        self.case_of = cache(self._case_of)
        self.is_right = cache(self._is_right)

    def _case_of(self, call: Call) -> Case | None:
        """The input that this call is, if it is one. One with a filled accumulator is none."""
        root = self.trace.root
        if call.code is not root.code:
            return None
        values = [*call.arguments_then.values()]
        count = len(self.failed.case.arguments)
        text = short_repr(values[count:], 3000)
        if text != short_repr([*root.arguments_then.values()][count:], 3000) or "…" in text:
            return None
        given = tuple(values[:count])
        kinds = [type(value).__name__ for value in given]  # 2.0 is not the input 2
        for case in self.task.cases:
            if kinds == [type(value).__name__ for value in case.arguments]:
                if same(given, for_the_copy(case, self.shown.twin).arguments):
                    return case
        return None

    def _outcome(self, call: Call) -> Outcome:
        prints = (event for event in self.trace.events if event.kind == "print")
        outcome: dict[str | int, Any] = {RETURNED: call.result_then}
        if PRINTED in self.failed.case.expected:
            outcome[PRINTED] = "".join(e.value for e in prints if call in e.call.chain())
        left = self.lines.left[call]
        return outcome | {at: left[name] for at, name in enumerate(call.arguments) if name in left}

    def _is_right(self, call: Call) -> bool:
        """Whether it is an input, and gave the right answer in this run."""
        ending = self.lines.endings.get(call)
        case = self.case_of(call) if ending and ending.kind == "return" else None
        if case is None:
            return False
        own = for_the_copy(case, self.shown.twin)
        return self.task.wrong_part(own, self._outcome(call)) is None

    @cached_property
    def calls(self) -> list[Call]:
        return calls_below(self.trace.root, self.is_right)

    def below(self, tried: list[Case]) -> Attempt | None:
        """The run of one of its calls that is an input too, and fails too."""
        if not self.subject.can_be_run_again or self.failed.ending is not self.failed.trace:
            return None
        for call in self.calls:
            case = None if self.is_right(call) else self.case_of(call)
            if case is None or any(case is other for other in tried):
                continue
            if self.trace.stopped and case.size >= self.failed.case.size:  # it leads away
                continue
            tried.append(case)
            run = attempt(self.subject, self.task, case)
            if not run.passed and run.ending is run.trace:
                return run
        return None

    def part(self) -> str | None:
        root = self.trace.root
        needs_no_call = self.task.needs_no_call
        if self.task.recursive is False or not self.has_its_trace:
            return None
        if needs_no_call and needs_no_call(*self.failed.case.arguments):
            return BASE_CASE
        if not (needs_no_call or root.children or self._hits()):
            return None if self.trace.error else BASE_CASE
        return RECURSIVE_CASE if all(map(self.is_right, root.children)) else None

    def _hits(self) -> bool:
        return any(event.kind == "hit" for event in self.trace.events)

    @property
    def has_its_trace(self) -> bool:
        """False if the run ended, but was too long to trace."""
        return self.trace.stopped == self.failed.ending.stopped

    def statement(self) -> Findings:
        failed = self.failed
        name = call_name(self.subject.function, failed.case.arguments)
        should = what_it_should_give(self.task, failed)
        part = failed.wrong_part
        assert part is not None
        expected = for_the_copy(failed.case, failed.twin).expected[part]
        if error := failed.ending.error:
            said = [endings.ending(name, error, failed.trace.endless)]
            if not isinstance(expected, Turtle):
                said.append(should)
            if self.task.needs_no_call and self.part() == BASE_CASE and self.trace.root.children:
                said.append(found("needs no call", example=name))
            return [*on_one_line(*said), *endings.reasons(error, failed.trace)]
        if isinstance(expected, Turtle) and isinstance(failed.got[part], Turtle):
            return how_drawings_differ(name, failed.got[part], expected)
        differences = where_they_differ(self.task, part, failed.got[part], expected)
        return [*on_one_line(what_it_gave(name, failed), should), *differences]

    def picture(self) -> Picture | None:
        """What it drew, or left in a grid that it was given, beside the right one."""
        failed = self.failed
        part = failed.wrong_part
        if part is None or part not in failed.got or failed.ending.error:
            return None
        got = failed.got[part]
        if isinstance(part, str) and not isinstance(got, Turtle):
            return None
        is_an_example = self.task.has_several_answers(failed.case, part)
        return side_by_side(got, failed.case.expected[part], is_an_example)

    def right_calls(self) -> Iterator[Finding]:
        right = {repr(call): call for call in reversed(self.calls) if self.is_right(call)}
        for call in [*right.values()][::-1][:_MOST_RIGHT_CALLS_TOLD]:
            part = next(iter(self.failed.case.expected))
            got = self._outcome(call)[part]
            kind = "rightly returned" if part == RETURNED and not call.yields else "was right"
            if part == PRINTED:
                kind = "rightly printed" if printed_lines(got) else "rightly silent"
            yield found(kind, call=call, got=value_text(part, got))

    def worked_lines(self) -> Findings:
        to_open = [call for call in self.calls if not self.is_right(call)]
        wants_a_value = self.failed.case.expected.get(RETURNED) is not None
        lines = worked_call(self.trace, self.lines, self.trace.root, to_open, wants_a_value)
        if is_lone(self.subject, self.trace, len(self.failed.case.arguments)):
            return with_cures(lines, self.subject, self._passes_every_input)
        return lines

    def _passes_every_input(self, changes: Changes) -> bool:
        """The failed case goes first. Each gets limits for its size, as most edits run away.

        A recursion in which no call makes a call has hardly been tried, so it does not count.
        """
        subject = self.subject
        work = 0 if self.trace.stopped else self.trace.work
        depth = 1
        for case in [self.failed.case, *self.task.cases]:
            size = int(min(case.size, MOST_DEPTH))
            limits = for_an_edit(size, work), depth_for(size)
            run = traced_attempt(subject, self.task, case, subject.copy(changes), *limits)
            if not run.passed:
                return False
            work = max(work, run.trace.work)
            depth = max(depth, run.trace.depth)
        is_recursive = depth > 1 or (self.trace.depth > 1 and self.task.recursive is None)
        is_tried = depth > 2 or not is_recursive
        has_the_method = self.task.recursive in (None, is_recursive)
        return is_tried and has_the_method and subject.trials_start_afresh()


def _replies(subject: Subject, task: Task) -> Iterator[Finding]:
    """The record's reply, if the function equals one of its known wrong ones on every input."""
    for mistake, reply in task.mistakes.items() if subject.can_be_run_again else ():
        for arguments, expected in task.cases:
            case = Case(arguments, dict.fromkeys(expected, mistake(*arguments)))
            if not traced_attempt(subject, task, case, subject.copy(), MOST_LINES).passed:
                break
        else:
            yield found("text", text=tr(reply))


def explain(subject: Subject, task: Task, failed: Attempt) -> Verdict:
    tried = [failed.case]
    wrong = _WrongCall(subject, task, failed)
    while below := wrong.below(tried):
        wrong = _WrongCall(subject, task, below)
    error = wrong.failed.ending.error
    findings = wrong.statement()
    if wrong.has_its_trace:
        findings += [*wrong.right_calls(), *wrong.worked_lines()]
    if not error:
        findings += _replies(subject, task)
    problem = endings.problem_of(error) if error else "wrong-answer"
    trace = wrong.trace if wrong.has_its_trace else None
    return Verdict(problem, findings, trace=trace, part=wrong.part(), picture=wrong.picture())
