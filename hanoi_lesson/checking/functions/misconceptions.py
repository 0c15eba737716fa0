"""Matches wrong answers to the idea behind them."""

import ast
from collections.abc import Callable
from typing import Any

from ...isolation.budget import FOR_A_GLANCE
from ...isolation.subject import Subject
from ...messages import tr
from ...tracing.source import syntax_of
from ..common_mistakes import calls_itself, lines_run, statements_by_line
from ..findings import Finding, found
from .compare import same
from .task import Result, Task, attempt

_SAMPLE = 16  # cases, so that one chance agreement is not taken for a misconception
_WAYS_TO_REPEAT = (ast.For, ast.While, ast.comprehension)


def _sample(subject: Subject, task: Task) -> list[Result]:
    """The function as written, on cases of all sizes.

    Those that are too long to run are left out.
    """
    cases = task.cases[:: max(1, len(task.cases) // _SAMPLE)] if subject.may_try else []
    results = (attempt(subject, task, case, subject.copy({}), FOR_A_GLANCE) for case in cases)
    return [result for result in results if not result.trace.stopped]


def _behaves_like(mistake: Callable[..., Any], task: Task, results: list[Result]) -> bool:
    return all(
        not result.trace.error
        and task.agrees(result.got, mistake(*result.case.arguments), result.printed)
        for result in results
    )


def _in_printing(failed: Result) -> Finding | None:
    """The right lines in the wrong order, or nothing printed on the way back."""
    trace = failed.trace
    got = failed.got.split()
    expected = failed.case.expected.split()
    own_prints = [
        i for i, e in enumerate(trace.events) if e.kind == "print" and e.call is trace.root
    ]
    first_call = next(i for i, e in enumerate(trace.events) if e.call is not trace.root)
    if own_prints and sorted(got) == sorted(expected):
        return found("prints too soon" if own_prints[-1] < first_call else "prints in wrong order")
    if own_prints and own_prints[-1] < first_call and got == expected[: len(got)]:
        return found("prints only going down")
    return None


def _is_one_level(task: Task, failed: Result) -> bool:
    """Whether it does the base case and one step, with no call or loop to do the rest."""
    syntax = syntax_of(failed.trace.root.code)
    calls = [node.func for node in syntax if isinstance(node, ast.Call)]
    has_no_helper = all(ast.unparse(called) in ("len", "print", "isinstance") for called in calls)
    has_a_test = any(isinstance(node, ast.If) for node in syntax)
    repeats = any(isinstance(node, _WAYS_TO_REPEAT) for node in syntax)
    is_smallest = failed.case is task.cases[0]
    return bool(task.recursive) and has_a_test and has_no_helper and not (repeats or is_smallest)


def _gives_only_the_base_value(failed: Result, results: list[Result]) -> bool:
    root = failed.trace.root
    last = statements_by_line(root, ast.Return).get(lines_run(failed.trace, root)[-1])
    is_handed_up = isinstance(last, ast.Return) and last.value and calls_itself(last.value, root)
    never_varies = len(results) > 2 and all(same(result.got, failed.got) for result in results)
    return bool(is_handed_up) and failed.got is not None and never_varies


def misconception(subject: Subject, task: Task, failed: Result) -> Finding | None:
    """The wrong idea that would give just these answers, if there is one."""
    results = [failed, *_sample(subject, task)]
    for mistake, reply in task.mistakes.items():
        if _behaves_like(mistake, task, results):
            return found("hint", text=tr(reply))
    if not failed.trace.root.children:
        return found("one level only") if _is_one_level(task, failed) else None
    if failed.printed:
        return _in_printing(failed)
    return found("only the base value") if _gives_only_the_base_value(failed, results) else None
