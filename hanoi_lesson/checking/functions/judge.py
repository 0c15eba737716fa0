"""Runs a function on each case of a task, smallest first, and gives the verdict."""

from dataclasses import replace

from ...isolation.budget import FOR_THE_STEPPER
from ...isolation.subject import Subject
from ...messages import tr
from ...tracing.guard import MOST_DEPTH
from .. import common_mistakes
from ..blame import blame
from ..findings import found
from ..parts import BASE_CASE
from ..verdict import Verdict
from .cures import Cures, suspicions_about
from .diagnosis import diagnose
from .explain import call_name, explanation, not_written, refuses_arguments
from .levels import Levels
from .method import method_violation
from .misconceptions import misconception
from .task import Result, Task, attempt

_LINES_KEPT = 62_500  # of the runs that the check of the method looks at
_RUNS_KEPT = 20  # however long they are
_CALLS_SHOWN = 7  # a right answer's stepper shows a run of at most this many calls


def _with_variables(subject: Subject, task: Task, result: Result) -> Result:
    """The same run with its variables, for the stepper."""
    if not subject.is_isolated or result.trace.halted or not subject.runs_start_afresh:
        return result
    budget = FOR_THE_STEPPER if result.trace.stopped else task.budget
    again = attempt(subject, task, result.case, None, budget, variables=True)
    return again if again.passed == result.passed else result


def _failure(subject: Subject, task: Task, failed: Result, passed: list[Result]) -> Verdict:
    trace = failed.trace
    name = call_name(subject.function, failed.case.arguments)
    if refuses_arguments(subject, failed):
        finding = found("other parameters", example=name, count=len(failed.case.arguments))
        return Verdict("crashed", [finding], trace=trace)
    if unwritten := not_written(trace, name, some_passed=bool(passed)):
        return Verdict("no-moves", [unwritten], trace=trace)
    diagnosis = diagnose(subject, task, failed, [result.case for result in passed])
    idea = None if trace.error else misconception(subject, task, failed)
    suspicions = [*suspicions_about(subject, failed)]
    blamed = blame(subject, diagnosis, trace, suspicions, Cures(subject, task, failed, passed))
    findings = [*explanation(subject, task, failed, diagnosis.culprit, blamed.part)]
    findings += blamed.summary
    if idea and blamed.part != BASE_CASE:
        findings.append(idea)
    findings += blamed.lines or common_mistakes.without_a_line(trace, failed.printed, blamed.part)
    problem = common_mistakes.problem_of(trace) if trace.error else "wrong-answer"
    shown = _with_variables(subject, task, failed).trace
    return Verdict(problem, findings, trace=shown, part=blamed.part, step=blamed.step)


def _failure_in_sequence(subject: Subject, task: Task) -> Result | None:
    """A case that fails when one copy runs them all, as the reader's own function would."""
    if not (subject.has_state and subject.is_isolated and subject.runs_start_afresh):
        return None
    twin = subject.copy()
    results = (attempt(subject, task, case, twin, task.budget) for case in task.cases)
    return next((r for r in results if not (r.passed or r.trace.stopped)), None)


def _is_only_long(task: Task, result: Result) -> bool:
    """Whether a teacher's input may be too large to follow, even for a right answer."""
    trace = result.trace
    return trace.stopped and not (task.is_the_lessons or trace.endless or trace.halted)


def _refuse_if_too_large(subject: Subject, task: Task, stopped: Result, last: Result) -> None:
    """Raises if the last input that passed was itself near a limit."""
    if last.trace.work > task.budget / 10 or last.trace.depth > MOST_DEPTH / 2:
        raise ValueError(
            tr(
                "This check cannot judge {call}: it takes too long to follow. The function was"
                " right on every smaller input. Whoever wrote the check should give it smaller"
                " inputs.",
                call=call_name(subject.function, stopped.case.arguments),
            )
        )


def _first_failure(subject: Subject, task: Task, passed: list[Result]) -> Result | None:
    """The run of the first case that fails, or None.

    The first runs that pass are added to `passed`, and more of them as long as they are short.
    An input that is too long to follow passes if each of its levels is right alone.
    """
    work = 0.0
    last: Result | None = None
    levels: Levels | None = None
    for case in task.cases:
        if levels and levels.proves(case):
            continue
        result = attempt(subject, task, case, None, task.budget)
        if result.trace.halted and subject.is_isolated:  # the machine may only have stalled
            result = attempt(subject, task, case, None, task.budget)
        if last and _is_only_long(task, result) and (code := result.trace.root.code):
            levels = levels or Levels(subject, replace(task, prints=last.printed), code)
            if levels.proves(case):
                continue
            level = levels.at(case)
            if level.passed or level.result.trace.stopped or not level.is_alone:
                _refuse_if_too_large(subject, task, result, last)
        if not result.passed:
            return result
        last = result
        work += result.trace.work
        if work < _LINES_KEPT or len(passed) < _RUNS_KEPT:
            passed.append(result)
    return None


def judge_function(subject: Subject, task: Task) -> Verdict:
    """The verdict on the smallest case that fails; or else on the method, if one is asked for."""
    passed: list[Result] = []
    if failed := _first_failure(subject, task, passed):
        return _failure(subject, task, failed, passed)
    if spoiled := _failure_in_sequence(subject, task):
        finding = found("keeps state", example=call_name(subject.function, spoiled.case.arguments))
        return Verdict("wrong-answer", [finding], trace=spoiled.trace)
    small = [result for result in passed if len(result.trace.calls) <= _CALLS_SHOWN] or passed[:1]
    shown = _with_variables(subject, task, max(small[::-1], key=lambda r: len(r.trace.calls))).trace
    runs = [(result.case.arguments, result.trace) for result in passed]
    if violation := method_violation(subject, task.recursive, runs, task.is_the_lessons):
        return Verdict("wrong-method", [violation], trace=shown)
    count = len(task.cases)
    return Verdict(
        None, [found("right inputs" if count > 1 else "right", count=count)], trace=shown
    )
