"""What may be wrong with a function's run, and which trial edits make the function right."""

import ast
from collections.abc import Container, Iterator

from ...isolation.budget import depth_for, for_an_edit
from ...isolation.subject import Changes, Subject
from ...tracing.guard import MOST_DEPTH
from ...tracing.records import Call, Place
from ...tracing.source import syntax_of
from .. import common_mistakes
from ..findings import Finding, Suspicion
from ..trials import trial_edits
from .task import Result, Scope, Task, attempt


def suspicions_about(subject: Subject, failed: Result) -> Iterator[Suspicion]:
    """Where the run points. Only facts are sure: a line raised, or dropped a result, say."""
    trace = failed.trace
    calls = {call.code: call for call in reversed(trace.calls[:20])}.values()
    yield from common_mistakes.unreachable_lines(trace)
    for call in calls:
        yield from common_mistakes.returns_in_loops(call)
    wants_a_value = not failed.printed and failed.case.expected is not None
    if wants_a_value and (not trace.error or common_mistakes.crashed_on_none(trace)):
        yield from common_mistakes.missing_returns(trace)
    if trace.error:
        yield from common_mistakes.causes(subject, trace)
        return
    if wants_a_value:
        for call in calls:
            dropped = common_mistakes.dropped_results(call)
            yield from (one for one in dropped if one.finding.place in trace.ran)
    yield from common_mistakes.idle_lines(trace, trace.root)


def _leaves_the_task(task: Task, result: Result) -> bool:
    root, *others = result.trace.calls
    values = (call.arguments.values() for call in others if call.code is root.code)
    return Scope.OUTSIDE in map(task.scope, values)


def _expects_negatives(call: Call) -> bool:
    """Whether it has a test like n < 0, so that a call below 0 is part of its plan."""
    tests = (node for node in syntax_of(call.code) if isinstance(node, ast.Compare))
    return any(ast.unparse(test).endswith(" < 0") and type(test.left) is ast.Name for test in tests)


class Cures:
    """Finds, for each of some lines, one edit that makes the function right on every case.

    An edit may lead to calls outside the task only if the function's own base case answers those.
    """

    def __init__(self, subject: Subject, task: Task, failed: Result, passed: list[Result]) -> None:
        self.subject = subject
        self.task = task
        self.failed = failed
        self._may_leave_the_task = _expects_negatives(failed.trace.root) or any(
            _leaves_the_task(task, result) for result in [*passed, failed] if not result.trace.error
        )

    def _is_right(self, changes: Changes) -> bool:
        """The failed case goes first. Each gets limits for its size, as most edits run away."""
        subject = self.subject
        task = self.task
        work = 0 if self.failed.trace.stopped else self.failed.trace.work
        has_recursed = False
        for case in [self.failed.case, *task.cases]:
            size = int(min(case.size, MOST_DEPTH))
            budget = for_an_edit(size, work)
            depth = depth_for(size)
            result = attempt(subject, task, case, subject.copy(changes), budget, depth)
            if not result.passed or (
                not self._may_leave_the_task and _leaves_the_task(task, result)
            ):
                return False
            work = max(work, result.trace.work)
            has_recursed |= len(result.trace.calls) > 1
        return task.recursive in (None, has_recursed) and subject.trials_start_afresh()

    def __call__(self, places: list[Place], sizes: Container[int]) -> list[Finding]:
        passing: dict[Place | None, Finding] = {}
        for edit, changes in trial_edits(self.subject, places, sizes, skips=passing.__contains__):
            if self._is_right(changes):
                passing[edit.place] = edit
        return [*passing.values()]
