"""Says what went wrong for the smallest failing case, and what its smaller calls gave."""

import ast
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from ...tracing.records import Call, Trace
from ...tracing.source import syntax_of
from ...tracing.subject import Subject
from ...tracing.values import short_repr
from .. import common_mistakes
from ..findings import Finding, found
from .compare import difference, printed_text, same
from .misconceptions import misconception
from .task import Arguments, Case, Result, Scope, Task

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
            inspect.signature(subject.function).bind(*failed.case.arguments)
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


def _own_problem(failed: Result, call: Call) -> Arguments | None:
    """The arguments that a check would give to make this same call, if any would.

    A call to a helper, or one with a changed accumulator, promises something else.
    """
    root, count = failed.trace.root, len(failed.case.arguments)
    first, given = [*root.arguments.values()], [*call.arguments.values()]
    as_asked = same(tuple(first[:count]), failed.case.arguments)
    if call.code is root.code and as_asked and same(given[count:], first[count:]):
        return tuple(given[:count])
    return None


def _case_for(task: Task, arguments: Arguments) -> Case | None:
    """What the task expects for these arguments, if that is known."""
    for case in task.cases:
        if same(arguments, case.arguments):
            return case
    with suppress(Exception):  # the truth refuses what is outside the task
        return Case(arguments, task.truth(*arguments)) if task.truth else None
    return None


def _outcome(failed: Result, call: Call) -> Any:
    """What a call returned; or what it printed, with the calls below it."""
    if not failed.printed:
        return call.result
    prints = (event for event in failed.trace.events if event.kind == "print")
    return "".join(event.value for event in prints if call in event.call.chain())


def _smaller_call(task: Task, failed: Result, call: Call, arguments: Arguments) -> Finding:
    got, scope = _outcome(failed, call), task.scope(call)
    case = _case_for(task, arguments) if scope is not Scope.OUTSIDE else None
    if case and task.agrees(got, case.expected, failed.printed):
        kinds = "call rightly gave", "call rightly printed", "call rightly silent"
    elif case and scope is Scope.INSIDE:
        kinds = "call wrongly gave", "call wrongly printed", "call wrongly silent"
    else:
        kinds = "call gave", "call printed", "call silent"
    kind = kinds[0] if not failed.printed else kinds[1] if got.strip() else kinds[2]
    shown = printed_text(got, failed.case.expected) if failed.printed else got
    return found(kind, example=call_name(call, arguments), got=short_repr(shown, 60))


def _smaller_calls(task: Task, failed: Result) -> Iterator[Finding]:
    """What the first call's own calls gave. If all were right, the mistake is in the first call."""
    trace = failed.trace
    finished = {event.call for event in trace.events if event.kind == "return"}
    told: dict[str, Finding] = {}
    all_right = bool(trace.root.children)
    for call in trace.root.children[:20]:
        arguments = _own_problem(failed, call) if call in finished else None
        if arguments is None:
            all_right = False
            continue
        finding = _smaller_call(task, failed, call, arguments)
        all_right &= finding.kind.startswith("call rightly")
        told.setdefault(finding.facts["example"], finding)
    yield from [*told.values()][:_MOST_CALLS_TOLD]
    if all_right and len(trace.root.children) <= 20:
        yield found("in this level", call=trace.root)


def _call_outside(task: Task, failed: Result) -> Finding | None:
    for call in failed.trace.calls[1:100]:
        if task.scope(call) is Scope.OUTSIDE and _own_problem(failed, call):
            is_a_float = float in map(type, call.arguments.values())
            return found("float call" if is_a_float else "negative call", call=call)
    return None


def _ending(failed: Result, name: str) -> Iterator[Finding]:
    """How a run failed to finish, and what it should have given."""
    endless, cut_off = found("for example", example=name), found("cut off example", example=name)
    yield from common_mistakes.ending(failed.trace, endless, cut_off)
    expected = failed.case.expected
    if not failed.printed:
        yield found("should give", example=name, expected=short_repr(expected, 60))
    elif text := printed_text(expected, expected):
        yield found("should print", example=name, expected=short_repr(text, 60))
    else:
        yield found("should be silent", example=name)


def explanation(subject: Subject, task: Task, failed: Result) -> Iterator[Finding]:
    """All that is said about a failure, but for the line at fault."""
    name = call_name(subject.function, failed.case.arguments)
    if failed.trace.error:
        yield from _ending(failed, name)
    else:
        yield from difference(name, failed.got, failed.case.expected, failed.printed)
    if not failed.trace.stopped:
        yield from _smaller_calls(task, failed)
    if outside := _call_outside(task, failed):
        yield outside
    if not failed.trace.error and (idea := misconception(subject, task, failed)):
        yield idea
