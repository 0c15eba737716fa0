"""Runs a function on each case of a task, smallest first, and gives the verdict."""

from ...tracing.subject import Subject
from ..common_mistakes import problem_of
from ..findings import found
from ..verdict import Verdict
from .blame import lines_at_fault
from .explain import call_name, explanation, not_written, refuses_arguments
from .method import method_violation
from .task import Result, Task, attempt

_WORK_KEPT = 500_000  # of the runs that the check of the method looks at, in the tracer's units
_OPENING = 60_000  # of a runaway, in the same units: more than the stepper shows
_CALLS_SHOWN = 7  # a right answer's stepper shows a run of at most this many calls


def _with_variables(subject: Subject, task: Task, result: Result) -> Result:
    """The same run with its variables, for the stepper."""
    if not subject.is_isolated or result.trace.halted or not subject.runs_start_afresh:
        return result
    budget = _OPENING if result.trace.stopped else task.budget
    again = attempt(subject, task, result.case, None, budget, variables=True)
    return again if again.passed == result.passed else result


def _failure(subject: Subject, task: Task, failed: Result, passed: list[Result]) -> Verdict:
    trace, name = failed.trace, call_name(subject.function, failed.case.arguments)
    if refuses_arguments(subject, failed):
        finding = found("other parameters", example=name, count=len(failed.case.arguments))
        return Verdict("crashed", [finding], trace=trace)
    if unwritten := not_written(trace, name, some_passed=bool(passed)):
        return Verdict("no-moves", [unwritten], trace=trace)
    findings = [*explanation(subject, task, failed), *lines_at_fault(subject, task, failed, passed)]
    problem = problem_of(trace) if trace.error else "wrong-answer"
    return Verdict(problem, findings, trace=_with_variables(subject, task, failed).trace)


def _failure_in_sequence(subject: Subject, task: Task) -> Result | None:
    """A case that fails when one copy runs them all, as the reader's own function would."""
    if not (subject.has_state and subject.is_isolated and subject.runs_start_afresh):
        return None
    twin = subject.copy()
    results = (attempt(subject, task, case, twin, task.budget) for case in task.cases)
    return next((result for result in results if not result.passed), None)


def judge(subject: Subject, task: Task) -> Verdict:
    """The verdict on the smallest case that fails; or else on the method, if one is asked for."""
    passed, work = list[Result](), 0
    for case in task.cases:
        result = attempt(subject, task, case, None, task.budget)
        if result.trace.halted and subject.is_isolated:  # the machine may only have stalled
            result = attempt(subject, task, case, None, task.budget)
        if not result.passed:
            return _failure(subject, task, result, passed)
        if (work := work + result.trace.work) < _WORK_KEPT or len(passed) < 20:
            passed.append(result)
    if spoiled := _failure_in_sequence(subject, task):
        finding = found("keeps state", example=call_name(subject.function, spoiled.case.arguments))
        return Verdict("wrong-answer", [finding], trace=spoiled.trace)
    small = [result for result in passed if len(result.trace.calls) <= _CALLS_SHOWN] or passed[:1]
    shown = _with_variables(subject, task, max(small[::-1], key=lambda r: len(r.trace.calls))).trace
    runs = [(result.case.arguments, result.trace) for result in passed]
    if violation := method_violation(subject, task.recursive, runs):
        return Verdict("wrong-method", [violation], trace=shown)
    count = len(task.cases)
    return Verdict(
        None, [found("right inputs" if count > 1 else "right", count=count)], trace=shown
    )
