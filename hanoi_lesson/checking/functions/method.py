"""Whether a function that gives the right answers gets them by the method asked for.

A call counts as honest unless an experiment shows that it is only a token.
"""

import ast
from typing import Any

from ...isolation.budget import FOR_A_GLANCE
from ...isolation.subject import Subject
from ...tracing.copying import ATOMS, snapshot
from ...tracing.records import Call, Trace
from ...tracing.source import syntax_of
from ...tracing.values import short_repr
from ..common_mistakes import at, calls_itself
from ..findings import Finding, found
from .compare import same
from .stand_in import connect, with_hook
from .task import Arguments

Runs = list[tuple[Arguments, Trace]]
_MANY_RUNS = 10


def _recursive_calls(trace: Trace) -> list[tuple[Call, Call]]:
    """Each call made while another of the same function was waiting, after that one."""
    pairs = []
    for call in trace.calls[1:50]:
        callers = [caller for caller in call.chain()[:-1] if caller.code is call.code]
        pairs += [(caller, call) for caller in callers[-1:]]
    return pairs


def _argument_texts(call: Call) -> list[str]:
    """Its arguments, but for any that are only flags."""
    values = (value for value in call.arguments.values() if not isinstance(value, bool | None))
    return [short_repr(v, 3000) if type(v) in (*ATOMS, list, tuple) else str(id(v)) for v in values]


def _another(value: Any) -> Any:
    """A different value of the same sort."""
    if type(value) in (int, float):
        return value + 1
    if type(value) is list:
        return [*value, 0]
    return {bool: not value, str: f"{value}?", type(None): 0}.get(type(value))


def _larger(arguments: Arguments) -> Arguments:
    def enlarged(value: Any) -> Any:
        is_flat = type(value) is str or (type(value) is list and {*map(type, value)} <= ATOMS)
        return value * 4 if is_flat else value * 11 if type(value) is int else value

    return tuple(map(enlarged, arguments))


def _goes_deep(runs: Runs) -> bool:
    """Whether a recursive call ever makes one of its own."""
    for _, run in runs:
        pairs = _recursive_calls(run)
        if not {caller for caller, _ in pairs}.isdisjoint(inner for _, inner in pairs):
            return True
    return False


def _is_token(subject: Subject, runs: Runs, call: Call, has_every_input: bool) -> bool:
    """Whether the function gives the same whatever its recursive calls to this one answer.

    With few inputs, an honest call may always happen to give one answer. So two different answers
    must do, unless every small input has been tried.
    """
    changes = with_hook(subject, call.code) if call.code else {}

    def is_enough(answer: Any) -> bool:
        for arguments, run in runs[::-1]:
            if _recursive_calls(run):
                twin = subject.copy(changes)
                connect(twin, lambda _, nested: (lambda: snapshot(answer)) if nested else None)
                again = subject.run(twin, twin.of_input(arguments))
                if again.error or again.output != run.output or not same(again.result, run.result):
                    return False
        return True

    if not (changes and is_enough(call.result)):
        return False
    only_reaches_a_base_case = call.result is None and not _goes_deep(runs)
    return not only_reaches_a_base_case and (has_every_input or is_enough(_another(call.result)))


def _never_grows(subject: Subject, runs: Runs, shallow: bool) -> bool:
    """Whether the calls get no more to do, even for problems many times the size."""
    recursing = [(given, run) for given, run in runs if _recursive_calls(run)]
    always_as_many = len(recursing) >= _MANY_RUNS and len({len(r.calls) for _, r in recursing}) == 1
    if not (shallow or always_as_many):
        return False
    known = [_argument_texts(inner) for _, run in recursing for _, inner in _recursive_calls(run)]
    for given, run in recursing[-_MANY_RUNS:]:
        larger = _larger(given)
        twin = subject.copy({})
        again = subject.run(twin, twin.of_input(larger), None, FOR_A_GLANCE)
        if again.error or same(larger, given):
            return False
        has_new_problems = any(
            _argument_texts(inner) not in known for _, inner in _recursive_calls(again)
        )
        if len(again.calls) > len(run.calls) or (has_new_problems and not always_as_many):
            return False
    return True


def _no_recursion(subject: Subject, root: Call) -> Finding:
    syntax = syntax_of(root.code)
    given = {function.__name__ for function in subject.given}
    if any(calls_itself(node, root) for node in syntax):
        return found("recursion not reached")
    for node in syntax:
        if isinstance(node, ast.Name) and node.id in given and node.id in root.code.co_names:  # type: ignore[union-attr]
            return found("hands over", at(root, node.lineno), other=node.id, name=root.name)
    return found("not recursive")


def method_violation(
    subject: Subject, recursive: bool | None, runs: Runs, has_every_input: bool
) -> Finding | None:
    """How these right runs go against the method that was asked for, if they do."""
    if recursive is None:
        return None
    pairs = [pair for _, run in runs for pair in _recursive_calls(run)]
    if not pairs:
        return _no_recursion(subject, runs[0][1].root) if recursive else None
    call = pairs[0][1]
    assert call.parent
    place = at(call.parent, call.line)
    if not recursive:
        return found("recursive", place)
    shallow = not _goes_deep(runs)
    if shallow and all(
        _argument_texts(caller) == _argument_texts(inner) for caller, inner in pairs
    ):
        return found("same problem", place)
    written = [node for node in syntax_of(call.code) if calls_itself(node, call)]
    given = [argument for node in written for argument in getattr(node, "args", [])]
    only_constants = given and all(isinstance(argument, ast.Constant) for argument in given)
    if only_constants or _never_grows(subject, runs, shallow):
        return found("never grows", place)
    if all(run.result is None and not run.output for _, run in runs):  # nothing can be compared
        return None
    firsts = {inner.code: inner for _, inner in pairs[::-1]}.values()
    if all(_is_token(subject, runs, first, has_every_input) for first in firsts):
        return found("token call", place) if subject.trials_start_afresh() else None
    return None
