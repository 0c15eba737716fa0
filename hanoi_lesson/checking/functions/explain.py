"""Says what went wrong for the smallest failing case, and what its smaller calls gave."""

import ast
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from ...isolation.subject import Subject
from ...tracing.records import Call, Trace
from ...tracing.source import signature_of, syntax_of
from ...tracing.values import short_repr
from .. import common_mistakes
from ..findings import Finding, found
from ..parts import BASE_CASE
from .compare import difference, printed_text
from .levels import task_arguments
from .task import Arguments, Result, Scope, Task

_MOST_CALLS_TOLD = 4


def call_name(function: Callable[..., Any] | Call, arguments: Arguments) -> str:
    """The call as it would be typed."""
    name = function.name if isinstance(function, Call) else getattr(function, "__name__", "")
    shown = ", ".join(short_repr(argument, 60) for argument in arguments)
    return f"{name if name.isidentifier() else 'f'}({shown})"


def refuses_arguments(subject: Subject, failed: Result) -> bool:
    """Whether its def line does not take as many values as it was given."""
    if not isinstance(failed.trace.error, TypeError) or failed.trace.ran:
        return False
    try:
        with suppress(ValueError):  # a built-in may have no signature
            signature_of(subject.function).bind(*failed.case.arguments)
    except TypeError:
        return True
    return False


def not_written(trace: Trace, call: str, some_passed: bool) -> Finding | None:
    """That the function is still a stub, if it is."""
    got = trace.result
    if got is ... or (isinstance(got, tuple | list) and any(part is ... for part in got)):
        return found("gap")
    if gap := common_mistakes.gap(trace):
        return gap
    body = syntax_of(trace.root.code)
    is_empty = body and all(isinstance(node, ast.Pass | ast.Expr | ast.Constant) for node in body)
    if is_empty and got is None and not some_passed:
        return found("returns nothing", example=call)
    return None


def _task_arguments_of(failed: Result, call: Call) -> Arguments | None:
    root = failed.trace.root
    first = [*root.arguments.values()]
    values = [*call.arguments.values()]
    return task_arguments(failed.case, first, values) if call.code is root.code else None


def _outcome(failed: Result, call: Call) -> Any:
    """What a call returned; or what it printed, with the calls below it."""
    if not failed.printed:
        return call.result
    prints = (event for event in failed.trace.events if event.kind == "print")
    return "".join(event.value for event in prints if call in event.call.chain())


def _smaller_call(task: Task, failed: Result, call: Call, arguments: Arguments) -> Finding:
    got = _outcome(failed, call)
    case = task.case_for(arguments)
    if case and task.agrees(got, case.expected, failed.printed):
        kinds = "call rightly gave", "call rightly printed", "call rightly silent"
    else:
        kinds = "call gave", "call printed", "call silent"
    kind = kinds[0] if not failed.printed else kinds[1] if got.strip() else kinds[2]
    shown = printed_text(got, failed.case.expected) if failed.printed else got
    return found(kind, example=call_name(call, arguments), got=short_repr(shown, 60))


def _smaller_calls(task: Task, failed: Result) -> list[Finding]:
    """What the first call's own calls gave."""
    trace = failed.trace
    finished = {event.call for event in trace.events if event.kind == "return"}
    told: dict[str, Finding] = {}
    for call in trace.root.children[:20]:
        if call in finished and (arguments := _task_arguments_of(failed, call)) is not None:
            told[call_name(call, arguments)] = _smaller_call(task, failed, call, arguments)
    return [*told.values()][:_MOST_CALLS_TOLD]


def _call_outside(task: Task, failed: Result) -> Finding | None:
    for call in failed.trace.calls[1:100]:
        if task.scope(call.arguments.values()) is Scope.OUTSIDE and _task_arguments_of(
            failed, call
        ):
            is_a_float = float in map(type, call.arguments.values())
            return found("float call" if is_a_float else "negative call", call=call)
    return None


def _ending(failed: Result, name: str) -> Iterator[Finding]:
    """How a run failed to finish, and what it should have given."""
    endless = found("for example", example=name)
    cut_off = found("cut off example", example=name)
    yield from common_mistakes.ending(failed.trace, endless, cut_off)
    expected = failed.case.expected
    if not failed.printed:
        yield found("should give", example=name, expected=short_repr(expected, 60))
    elif text := printed_text(expected, expected):
        yield found("should print", example=name, expected=short_repr(text, 60))
    else:
        yield found("should be silent", example=name)


def _failure(subject: Subject, failed: Result) -> Iterator[Finding]:
    name = call_name(subject.function, failed.case.arguments)
    if failed.trace.error:
        return _ending(failed, name)
    return difference(name, failed.got, failed.case.expected, failed.printed)


def explanation(
    subject: Subject, task: Task, failed: Result, culprit: Result, part: str | None
) -> Iterator[Finding]:
    """What an input gave; and then what the smallest wrong call gave, and its own calls."""
    yield from _failure(subject, failed)
    if culprit.case is not failed.case and not culprit.trace.error:
        yield found("wrong too")
        yield from _failure(subject, culprit)
    if not culprit.trace.stopped:
        yield from _smaller_calls(task, culprit)
    if part != BASE_CASE and (outside := _call_outside(task, culprit)):
        yield outside
