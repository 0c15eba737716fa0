"""Whether a function that gives the right answers gets them by the method asked for.

A call counts as honest unless an experiment shows that it is only a token.
"""

import ast
from typing import Any

from ...isolation.bounds import MOST_IN_A_TRIAL
from ...isolation.budget import FOR_A_GLANCE
from ...isolation.recompiling import recompiled
from ...isolation.subject import Changes, Subject
from ...tracing.copying import ATOMS, snapshot
from ...tracing.evaluating import name_called, span_of
from ...tracing.records import Call, Place, Trace
from ...tracing.source import Definition, definition, syntax_of
from ...tracing.values import short_repr
from ..findings import Findings, about_a_line, found
from .compare import same
from .task import Arguments

Runs = list[tuple[Arguments, Trace]]
_MANY_RUNS = 10
_FEW_RUNS = 3  # that make a call. Fewer may all look like a pretence by chance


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


def _calls_to_itself(call: Call) -> list[ast.Call]:
    """In a function named count, word.count() is no recursion. In a method it may be."""
    is_a_method = call.code and "." in call.code.co_qualname.rpartition("<locals>.")[2]
    kind = ast.Attribute if is_a_method else ast.Name
    calls = (node for node in syntax_of(call.code) if isinstance(node, ast.Call))
    return [
        node for node in calls if isinstance(node.func, kind) and name_called(node) == call.name
    ]


def _name_used(node: ast.AST) -> str:
    match node:
        case ast.Name(name, ast.Load()) | ast.Attribute(_, name, ast.Load()):
            return name
    return ""


def _with_calls_answered(subject: Subject, call: Call) -> Changes:
    """The changes that let `__answer__` stand where this call's caller names its function."""
    code = call.parent.code if call.parent else None
    caller = definition(code)
    made_at = [n for n in syntax_of(code) if isinstance(n, ast.Call) and span_of(n) == call.span]
    name = name_called(made_at[0]) if made_at and call.name == "<lambda>" else call.name
    if name not in map(_name_used, syntax_of(code)):
        return {}

    class Replace(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            if not isinstance(node, ast.expr) or _name_used(node) != name:
                return self.generic_visit(node)
            return ast.Call(ast.Name("__answer__", ast.Load()), [node], [])

    def change(tree: ast.Module) -> None:
        for node in [*ast.walk(tree)]:
            if caller and isinstance(node, Definition) and node.lineno == caller.lineno:
                Replace().generic_visit(node)
        ast.fix_missing_locations(tree)

    holders = [
        old for old in subject.codes if caller and caller in (definition(old), *syntax_of(old))
    ]
    versions = {old: recompiled(old, MOST_IN_A_TRIAL, change=change) for old in holders}
    return {old: new for old, new in versions.items() if new}


def _is_token(subject: Subject, runs: Runs, call: Call, has_every_input: bool) -> bool:
    """Whether the function gives the same whatever its recursive calls to this one answer.

    With few inputs, an honest call may always happen to give one answer. So two different answers
    must do, unless every small input has been tried.
    """
    changes = _with_calls_answered(subject, call)

    def is_enough(answer: Any) -> bool:
        for arguments, run in runs[::-1]:
            if _recursive_calls(run):
                twin = subject.copy(changes)
                twin.builtins["__answer__"] = lambda _: lambda *_, **__: snapshot(answer)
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


def _no_recursion(subject: Subject, root: Call) -> tuple[str, Findings]:
    if subject.has_old_data:
        return "unreadable", [found("old data")]
    if _calls_to_itself(root):
        return "wrong-method", [found("recursion not reached")]
    given = {function.__name__ for function in subject.given}
    for node in syntax_of(root.code):
        if root.code and isinstance(node, ast.Name) and node.id in given & {*root.code.co_names}:
            place = Place(root.code, node.lineno)
            return "wrong-method", about_a_line("hands over", place, other=node.id, name=root.name)
    return "wrong-method", [found("not recursive")]


def _pretence(subject: Subject, runs: Runs, has_every_input: bool) -> str | None:
    """The kind of finding that says why its recursive calls are only for show, if they are."""
    pairs = [pair for _, run in runs for pair in _recursive_calls(run)]
    shallow = not _goes_deep(runs)
    if shallow and all(_argument_texts(outer) == _argument_texts(inner) for outer, inner in pairs):
        return "same problem"
    given = [argument for node in _calls_to_itself(pairs[0][1]) for argument in node.args]
    only_constants = given and all(isinstance(argument, ast.Constant) for argument in given)
    if only_constants or _never_grows(subject, runs, shallow):
        return "never grows"
    if all(run.result is None and not run.output for _, run in runs):  # nothing can be compared
        return None
    firsts = {inner.code: inner for _, inner in pairs[::-1]}.values()
    is_token = all(_is_token(subject, runs, first, has_every_input) for first in firsts)
    return "token call" if is_token and subject.trials_start_afresh() else None


def method_verdict(
    subject: Subject, recursive: bool | None, runs: Runs, has_every_input: bool
) -> tuple[str | None, Findings]:
    """The problem with the method of these right runs, and its findings; or None, and none."""
    if recursive is None:
        return None, []
    calls = [inner for _, run in runs for _, inner in _recursive_calls(run)]
    if not calls:
        return _no_recursion(subject, runs[0][1].root) if recursive else (None, [])
    caller = calls[0].parent
    assert caller and caller.code
    whole_runs = [(arguments, run) for arguments, run in runs if not run.stopped]
    recursing = sum(bool(_recursive_calls(run)) for _, run in whole_runs)
    if not recursive:
        kind: str | None = "recursive"
    else:  # a run that was too long to trace is no pretence
        kind = _pretence(subject, whole_runs, has_every_input) if recursing else None
    if kind is None:
        return None, []
    has_few_inputs = not has_every_input and recursing < _FEW_RUNS and not _goes_deep(runs)
    if kind in ("never grows", "token call") and has_few_inputs:
        return "unreadable", [found("too few inputs")]
    if recursive and subject.has_old_data:
        return "unreadable", [found("old data")]
    return "wrong-method", about_a_line(kind, Place(caller.code, calls[0].line))
