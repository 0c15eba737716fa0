"""Runs a function on each case of a task, smallest first, and says right, wrong or cannot tell."""

import ast
from contextlib import suppress

from ...drawing.ink import turtle_picture
from ...isolation.bounds import TooLarge
from ...isolation.budget import FOR_A_GLANCE
from ...isolation.subject import Subject
from ...tracing.guard import MOST_DEPTH
from ...tracing.records import Trace
from ...tracing.source import signature_of, syntax_of
from ...turtle import Turtle
from ..endings import gap
from ..findings import Finding, found
from ..verdict import Verdict
from .explain import call_name, explain, to_show
from .method import method_verdict
from .task import Attempt, Task, attempt

_LINES_KEPT = 62_500  # of the runs that the check of the method looks at
_RUNS_KEPT = 20  # however long they are
_CALLS_SHOWN = 7  # a right answer's stepper shows a run of at most this many calls
_ONE_STEP = 3  # in the size of an input: one more item in a list


def _refuses_arguments(subject: Subject, failed: Attempt) -> bool:
    """Whether its def line does not take as many values as it was given."""
    if not isinstance(failed.trace.error, TypeError) or failed.trace.ran:
        return False
    try:
        with suppress(ValueError):  # a built-in may have no signature
            signature_of(subject.function).bind(*failed.case.arguments)
    except TypeError:
        return True
    return False


def _not_written(trace: Trace, call: str, some_passed: bool) -> Finding | None:
    """That the function is still a stub, if it is."""
    got = trace.result
    if got is ... or (isinstance(got, tuple | list) and any(part is ... for part in got)):
        return found("gap")
    body = syntax_of(trace.root.code)
    is_empty = body and all(isinstance(node, ast.Pass | ast.Expr | ast.Constant) for node in body)
    returns_nothing = is_empty and got is None and not some_passed
    return gap(trace) or (found("returns nothing", example=call) if returns_nothing else None)


def _may_be_right_but_long(task: Task, stopped: Attempt, last: Attempt | None) -> bool:
    """Whether a right answer could have needed more time, or more depth, for this input."""
    trace = stopped.trace
    is_too_large = trace.halted or isinstance(stopped.ending.error, TooLarge)
    if not stopped.ending.stopped or trace.endless or is_too_large:
        return False
    size = stopped.case.size
    if isinstance(stopped.ending.error, RecursionError):
        was_deep = last is not None and last.trace.depth > MOST_DEPTH / 2
        return not task.is_the_lessons and (was_deep or size > MOST_DEPTH / 2)
    if last and last.trace.work > FOR_A_GLANCE:
        return True
    return not task.is_the_lessons and size > (last.case.size if last else 0) + _ONE_STEP


def _failure(subject: Subject, task: Task, failed: Attempt, last: Attempt | None) -> Verdict:
    trace = failed.trace
    name = call_name(subject.function, failed.case.arguments)
    if _refuses_arguments(subject, failed):
        finding = found("other parameters", example=name, count=len(failed.case.arguments))
        return Verdict("crashed", [finding], trace=trace)
    if unwritten := _not_written(trace, name, some_passed=last is not None):
        return Verdict("no-moves", [unwritten], trace=trace)
    if subject.has_old_data:
        return Verdict("unreadable", [found("old data")], trace=trace)
    if _may_be_right_but_long(task, failed, last):
        is_deep = isinstance(failed.ending.error, RecursionError)
        finding = found("too deep to judge" if is_deep else "too slow to judge", example=name)
        return Verdict("unreadable", [finding], trace=trace)
    return explain(subject, task, failed)


def _failure_in_sequence(subject: Subject, task: Task) -> Attempt | None:
    """A case that fails when one copy runs them all, as the reader's own function would."""
    if not (subject.has_state and subject.can_be_run_again):
        return None
    twin = subject.copy()
    for case in task.cases:
        run = attempt(subject, task, case, twin)
        if not run.passed:  # a run that was stopped has left its data half changed
            return None if run.trace.stopped else run
    return None


def judge_function(subject: Subject, task: Task) -> Verdict:
    """The verdict on the smallest case that fails; or else on the method, if one is asked for."""
    passed: list[Attempt] = []
    last = None
    work = 0.0
    for case in task.cases:
        run = attempt(subject, task, case)
        if not run.passed:
            return _failure(subject, task, run, last)
        last = run
        work += run.trace.work
        if work < _LINES_KEPT or len(passed) < _RUNS_KEPT:
            passed.append(run)
    if spoiled := _failure_in_sequence(subject, task):
        finding = found("keeps state", example=call_name(subject.function, spoiled.case.arguments))
        return Verdict("wrong-answer", [finding], trace=spoiled.trace)
    small = [run for run in passed if len(run.trace.calls) <= _CALLS_SHOWN] or passed[:1]
    shown = to_show(subject, task, max(small[::-1], key=lambda run: len(run.trace.calls))).trace
    runs = [(run.case.arguments, run.trace) for run in passed]
    problem, findings = method_verdict(subject, task.recursive, runs, task.is_the_lessons)
    count = len(task.cases)
    right = found("right inputs" if count > 1 else "right", count=count)
    turtles = [got for got in last.got.values() if isinstance(got, Turtle)] if last else []
    return Verdict(
        problem,
        findings or [right],
        trace=None if shown.stopped else shown,
        picture=turtle_picture(turtles[0]) if turtles and not problem else None,
    )
