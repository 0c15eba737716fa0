"""Whether a function that gives the right answers gets them by the method asked for.

A call counts as honest unless an experiment shows that it is only a token.
"""

import ast
import sys
from collections.abc import Iterator
from copy import deepcopy
from itertools import islice
from traceback import walk_stack
from typing import Any

from ...tracing.copying import ATOMS, snapshot
from ...tracing.guard import BUDGET
from ...tracing.ownership import codes_in
from ...tracing.records import Call, Trace
from ...tracing.source import Definition, definition, syntax_of
from ...tracing.subject import Changes, Subject, Version
from ...tracing.values import short_repr
from ..common_mistakes import at, calls_itself
from ..findings import Finding, found
from ..trials import compiled
from .compare import same
from .task import Arguments

Runs = list[tuple[Arguments, Trace]]
_BUDGET = 10_000  # for a run on a made-up input, in the tracer's units
_MOST_VARIANTS = 120
_MANY_RUNS = 10
_SKIP = ast.parse("if __is_nested__(): return __answer__()").body[0]


def _recursive_calls(trace: Trace) -> list[tuple[Call, Call]]:
    """Each call made while another of the same function was waiting, after that one."""
    pairs = []
    for call in trace.calls[1:50]:
        callers = [caller for caller in call.chain()[:-1] if caller.code is call.code]
        pairs += [(caller, call) for caller in callers[-1:]]
    return pairs


def _problem(call: Call) -> list[str]:
    """Its arguments, but for any that are only flags."""
    values = (value for value in call.arguments.values() if not isinstance(value, bool | None))
    return [short_repr(v, 3000) if type(v) in (*ATOMS, list, tuple) else str(id(v)) for v in values]


def _run(subject: Subject, arguments: Arguments, changes: Changes, answer: Any = None) -> Trace:
    twin = subject.copy(changes)
    twin.builtins.update(__is_nested__=_is_nested, __answer__=lambda: snapshot(answer))
    return subject.run(twin, twin.of_input(arguments), None, BUDGET if changes else _BUDGET)


def _is_nested() -> bool:
    """Whether the function that calls this is already waiting further out."""
    own, *outer = (frame.f_code for frame, _ in walk_stack(sys._getframe(1)))
    return any(code is own for code in outer)


def _skipping_nested_calls(subject: Subject, call: Call) -> Changes:
    """The changes by which each recursive call to this function returns a fixed answer at once."""
    changes, target = {}, definition(call.code)
    for old in subject.codes:
        if target and call.code in [*codes_in(old)] and (tree := deepcopy(definition(old))):
            for node in ast.walk(tree):
                if isinstance(node, Definition) and node.lineno == target.lineno:
                    _insert_skip(node)
            indent = " " if old.co_freevars else ""
            text = "".join(f"{indent}{line}\n" for line in ast.unparse(tree).splitlines())
            if new := compiled(old, text):
                changes[old] = Version(new)
    return changes


def _insert_skip(node: Definition) -> None:
    if isinstance(node, ast.Lambda):
        node.body = ast.IfExp(_SKIP.test, _SKIP.body[0].value, node.body)  # type: ignore[attr-defined]
    else:
        node.body.insert(0, _SKIP)


def _same_outcome(one: Trace, other: Trace) -> bool:
    return not one.error and one.output == other.output and same(one.result, other.result)


def _another(value: Any) -> Any:
    """A different value of the same sort."""
    if type(value) in (int, float):
        return value + 1
    if type(value) is list:
        return [*value, 0]
    return {bool: not value, str: f"{value}?", type(None): 0}.get(type(value))


def _items(value: Any) -> Iterator[Any]:
    """The letters, numbers and other things in some arguments, at any depth."""
    if type(value) is str:
        yield from value
    elif type(value) in (list, tuple):
        for part in value:
            yield from _items(part)
    else:
        yield value


def _variants(value: Any, items: list[Any]) -> Iterator[Any]:
    """The value with one of its letters or numbers replaced."""
    if type(value) is int:
        yield from [*(item for item in items if type(item) is int), value + 1]
    for index, part in enumerate(value) if type(value) in (str, list, tuple) else ():
        if type(value) is str:
            others = [item for item in items if type(item) is str]
        else:
            others = [type(value)([other]) for other in _variants(part, items)]
        yield from (value[:index] + other + value[index + 1 :] for other in others)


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


def _on_similar_inputs(subject: Subject, runs: Runs, recursing: Runs) -> Runs:
    """The function as written, on larger and changed inputs.

    None can be made of the reader's objects.
    """
    items = [item for given, _ in runs for item in _items(given)]
    if not {*map(type, items)} <= ATOMS:
        return []
    items = [*dict.fromkeys(items)][:8]
    starts = [start for given, _ in recursing for start in (_larger(given), given)]
    similar = (variant for start in starts for variant in [start, *_variants(start, items)])
    more = [(given, _run(subject, given, {})) for given in islice(similar, _MOST_VARIANTS)]
    return [(given, run) for given, run in more if not run.error]


def _is_token(subject: Subject, runs: Runs, call: Call) -> bool:
    """Whether a fixed answer could stand for every recursive call to this function.

    With few inputs, an honest call may always happen to give one answer. So a second answer must do
    as well, or else the first must also do for inputs that are made by changing the given ones.
    """
    recursing = [run for run in runs[::-1] if _recursive_calls(run[1])]
    changes = _skipping_nested_calls(subject, call)

    def is_enough(answer: Any, tried: Runs) -> bool:
        return all(
            _same_outcome(_run(subject, given, changes, answer), run) for given, run in tried
        )

    if not (changes and is_enough(call.result, recursing)):
        return False
    only_reaches_a_base_case = call.result is None and not _goes_deep(runs)
    if is_enough(_another(call.result), recursing) and not only_reaches_a_base_case:
        return True
    more = _on_similar_inputs(subject, runs, recursing)
    answers_vary = not all(_same_outcome(run, runs[0][1]) for _, run in runs + more)
    return answers_vary and _goes_deep(more) and is_enough(call.result, more)


def _is_discarded(subject: Subject, runs: Runs, call: Call) -> bool:
    """Whether the calls can do nothing but give a result, and no line uses one.

    This needs no experiment, so it also serves for a function that cannot run without a library.
    """
    syntax = syntax_of(call.code)
    read = [node.id for node in syntax if isinstance(node, ast.Name) and type(node.ctx) is ast.Load]
    unused = []
    for node in syntax:
        match node:
            case ast.Expr(value):
                unused.append(value)
            case ast.Assign([ast.Name(name)], value) if name not in read:
                unused.append(value)
    is_never_used = 0 < sum(calls_itself(node, call) for node in unused) == read.count(call.name)
    is_silent = all(run.result is not None and not run.output for _, run in runs)
    changes_nothing = all(e.kind != "change" for _, run in runs for e in run.events)
    is_plain = call.code is runs[0][1].root.code and {*map(type, call.arguments.values())} <= {
        *ATOMS,
        list,
    }
    return is_never_used and is_silent and changes_nothing and is_plain and not subject.has_state


def _never_grows(subject: Subject, runs: Runs, shallow: bool) -> bool:
    """Whether the calls get no more to do, even for problems many times the size."""
    recursing = [(given, run) for given, run in runs if _recursive_calls(run)]
    always_as_many = len(recursing) >= _MANY_RUNS and len({len(r.calls) for _, r in recursing}) == 1
    if not (shallow or always_as_many):
        return False
    known = [_problem(inner) for _, run in recursing for _, inner in _recursive_calls(run)]
    for given, run in recursing[-_MANY_RUNS:]:
        again = _run(subject, larger := _larger(given), {})
        if again.error or same(larger, given):
            return False
        has_new_problems = any(_problem(inner) not in known for _, inner in _recursive_calls(again))
        if len(again.calls) > len(run.calls) or (has_new_problems and not always_as_many):
            return False
    return True


def _no_recursion(subject: Subject, root: Call) -> Finding:
    syntax, given = syntax_of(root.code), {function.__name__ for function in subject.given}
    if any(calls_itself(node, root) for node in syntax):
        return found("recursion not reached")
    for node in syntax:
        if isinstance(node, ast.Name) and node.id in given and node.id in root.code.co_names:  # type: ignore[union-attr]
            return found("hands over", at(root, node.lineno), other=node.id, name=root.name)
    return found("not recursive")


def method_violation(subject: Subject, recursive: bool | None, runs: Runs) -> Finding | None:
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
    if shallow and all(_problem(caller) == _problem(inner) for caller, inner in pairs):
        return found("same problem", place)
    written = [node for node in syntax_of(call.code) if calls_itself(node, call)]
    given = [argument for node in written for argument in getattr(node, "args", [])]
    only_constants = given and all(isinstance(argument, ast.Constant) for argument in given)
    if only_constants or _never_grows(subject, runs, shallow):
        return found("never grows", place)
    if all(run.result is None and not run.output for _, run in runs):  # nothing can be compared
        return None
    firsts = {inner.code: inner for _, inner in pairs[::-1]}.values()
    if all(
        _is_discarded(subject, runs, first) or _is_token(subject, runs, first) for first in firsts
    ):
        return found("token call", place) if subject.trials_start_afresh() else None
    return None
