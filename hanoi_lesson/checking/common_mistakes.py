"""Finds the mistakes that any recursion can make: gaps, crashes, runaways and lost results."""

import ast
import builtins
import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from ..isolation.bounds import TooLarge
from ..isolation.ownership import codes_in, used_as_functions
from ..isolation.subject import Subject
from ..python_errors import plain_cause
from ..tracing.guard import NeedsInput
from ..tracing.records import DEEP, Call, Place, Trace
from ..tracing.source import definition, syntax_of
from ..tracing.values import error_text
from .findings import Finding, Suspicion, found
from .parts import BASE_CASE, is_call_to


def at(call: Call, line: int) -> Place | None:
    return Place(call.code, line) if call.code else None


def lines_run(trace: Trace, call: Call) -> list[int]:
    return [event.line for event in trace.events if event.call is call and event.kind == "line"]


def statements_by_line(call: Call, kind: type[ast.stmt]) -> dict[int, ast.stmt]:
    """The statements of this kind in the call's function, by their lines."""
    return {node.lineno: node for node in syntax_of(call.code) if isinstance(node, kind)}


def calls_itself(node: ast.AST, call: Call) -> bool:
    return is_call_to(call.code, node)


def crashed_on_none(trace: Trace) -> bool:
    """Whether it crashed by using None as a value. Python tells this only in the error's words."""
    return "NoneType" in error_text(trace.error)


def _has_gap(place: Place) -> bool:
    """Whether a `...` stands for a value or a statement on this line.

    In tuple[str, ...] it does not.
    """
    syntax = syntax_of(place.code)
    types = [node.annotation for node in syntax if isinstance(node, ast.AnnAssign)]
    types += [
        node.slice
        for node in syntax
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Tuple)
    ]
    dots = {
        node
        for node in syntax
        if isinstance(node, ast.Constant) and node.value is ... and node.lineno == place.line
    }
    return bool(dots - {node for outer in types for node in ast.walk(outer)})


def gap(trace: Trace) -> Finding | None:
    """That it is not written yet: if it met a `...`, and did not crash for some other reason."""
    if isinstance(trace.error, NotImplementedError):
        return found("unwritten")
    gaps = [place for place in trace.ran if _has_gap(place)]
    because_of_one = (
        trace.ended_at in gaps
        or "ellipsis" in error_text(trace.error).lower()
        or crashed_on_none(trace)
    )
    return found("gap") if gaps and (not trace.error or trace.stopped or because_of_one) else None


def problem_of(trace: Trace) -> str:
    return "runaway" if trace.stopped else "crashed"


def last_call(trace: Trace) -> Call:
    """The call that was running when the run ended."""
    ended = next((event.call for event in trace.events if event.value is trace.error), None)
    return ended or next(
        (e.call for e in reversed(trace.events) if e.kind in ("call", "line")), trace.root
    )


def _descent(trace: Trace) -> list[Call]:
    """The waiting calls of the function that was running when the run ended, outermost first."""
    call = last_call(trace)
    return [caller for caller in call.chain() if caller.code is call.code]


def _went_too_deep(trace: Trace) -> bool:
    return isinstance(trace.error, RecursionError) and len(_descent(trace)) >= DEEP


def symptom(trace: Trace) -> Finding:
    """How a run failed to finish."""
    call = last_call(trace)
    if isinstance(trace.error, NeedsInput | SystemExit):
        return found(
            "asked for input" if isinstance(trace.error, NeedsInput) else "exited", call=call
        )
    if not trace.stopped:
        return found("crashed", call=call, error=error_text(trace.error))
    if isinstance(trace.error, TooLarge):
        return found("too large", call=call)
    if _went_too_deep(trace):
        return found(
            "endless calls" if trace.endless else "too deep",
            calls=_descent(trace)[:4],
            depth=trace.depth,
        )
    if trace.endless:
        return found("endless loop", call=call)
    return (
        found("too many calls", count=len(trace.calls))
        if len(trace.calls) > 1000
        else found("too long", call=call)
    )


def ending(trace: Trace, endless: Finding, cut_off: Finding) -> list[Finding]:
    """How a run failed to finish. One that was stopped opens with one of these two findings."""
    if trace.stopped:
        return [endless if trace.endless else cut_off, symptom(trace)]
    findings = [symptom(trace)]
    if type(trace.error) is NameError:
        findings.append(found("unknown name"))
    elif name := _hidden_function(trace):
        findings.append(found("hidden function", name=name))
    elif cause := plain_cause(trace.error):
        findings.append(found("hint", text=cause))
    if last_call(trace) is not trace.root:
        findings.append(found("within", call=trace.root))
    return findings


def _hidden_function(trace: Trace) -> str | None:
    """A function of Python's that the crashed line needs, but whose name a variable has taken."""
    if trace.ended_at is None or not isinstance(trace.error, TypeError | UnboundLocalError):
        return None
    code, line = trace.ended_at
    taken = used_as_functions(code) & {*code.co_varnames} & vars(builtins).keys()
    names = (node for node in syntax_of(code) if isinstance(node, ast.Name))
    return next((node.id for node in names if node.lineno == line and node.id in taken), None)


def sizes(call: Call) -> list[float]:
    """How large each argument is."""
    measurable = (
        v
        for v in call.arguments.values()
        if isinstance(v, int | float | str | list | tuple | dict | set)
    )
    return [value if isinstance(value, int | float) else len(value) for value in measurable]


def _passes_on_its_own_arguments(call: Call, line: int) -> bool:
    """Whether the line's recursive calls could never shrink, whatever the other lines say."""
    written = [node for node in syntax_of(call.code) if calls_itself(node, call)]
    given = [a for n in written if isinstance(n, ast.Call) and n.lineno == line for a in n.args]
    assigned = {
        node.id
        for node in syntax_of(call.code)
        if isinstance(node, ast.Name) and type(node.ctx) is ast.Store
    }
    return all(isinstance(one, ast.Name) and one.id not in assigned for one in given)


def _standing_still(
    subject: Subject, trace: Trace, size: Callable[[Call], list[float]]
) -> list[Suspicion]:
    """One of some endless calls that is no smaller than its caller: the same size, if any is."""
    chain = _descent(trace)[:DEEP]
    steps = sorted(pairwise(chain), key=lambda step: size(step[0]) != size(step[1]))
    for caller, child in steps:
        if not any(new < old for old, new in zip(size(caller), size(child))):
            finding = found("does not shrink", at(caller, child.line), call=caller, child=child)
            is_sure = (
                (trace.endless or (subject.is_isolated and not subject.changes_its_data))
                and size(chain[0]) == size(caller) == size(child)
                and child.parent is caller
                and _passes_on_its_own_arguments(caller, child.line)
            )
            return [Suspicion(finding, is_sure)]
    return []


def _wrong_count(subject: Subject, trace: Trace, place: Place) -> Finding | None:
    """That a call was given too few or too many values, if that is why the run crashed."""
    message = str(trace.error.args[:1]) if type(trace.error) is TypeError else ""
    called = re.search(r"(\w+)\(\) (?:missing \d+ required pos|takes .* positional)", message)
    codes = [*subject.codes, *(function.__code__ for function in subject.given)]
    for code in (inner for outer in codes for inner in codes_in(outer)):
        if called and code.co_name == called[1]:
            names = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
            kind = "too few values" if "missing" in called[0] else "too many values"
            return found(kind, place, name=code.co_name, parameters=", ".join(names))
    return None


def _reads_a_variable(place: Place) -> bool:
    """Whether the line uses a value that another line of its function has set."""
    names = [node for node in syntax_of(place.code) if isinstance(node, ast.Name)]
    set_elsewhere = {
        node.id for node in names if type(node.ctx) is ast.Store and node.lineno != place.line
    }
    return any(node.id in set_elsewhere for node in names if node.lineno == place.line)


def causes(
    subject: Subject, trace: Trace, size: Callable[[Call], list[float]] = sizes
) -> list[Suspicion]:
    """What may have kept a run from finishing."""
    call = last_call(trace)
    place = trace.ended_at
    if place is None:  # it is not written in Python
        return []
    if miscall := _wrong_count(subject, trace, place):
        return [Suspicion(miscall, sure=True)]
    if not trace.stopped or isinstance(trace.error, TooLarge):
        # A crash is where a fault came to light. That is where it lies too, if nothing came before
        # to mislead it.
        stands_alone = isinstance(trace.error, NameError | NeedsInput | SystemExit)
        is_recursive = any(calls_itself(node, call) for node in syntax_of(call.code))
        stands_alone |= len(trace.calls) == 1 and not (is_recursive or _reads_a_variable(place))
        return [Suspicion(found("crash line", place), stands_alone)]
    if _went_too_deep(trace):
        return _standing_still(subject, trace, size)
    loops = [
        line
        for line, loop in statements_by_line(call, ast.While).items()
        if line <= place.line <= (loop.end_lineno or 0)
    ]
    return [
        Suspicion(found("stuck loop", at(call, line)), sure=True)
        for line in loops[-1:]
        if trace.endless
    ]


def without_a_line(trace: Trace, is_printed: bool, part: str | None) -> list[Finding]:
    """What is left to say when no line can be blamed."""
    if trace.ended_at and not trace.stopped and part != BASE_CASE:
        return [found("crashed near", number=trace.ended_at.line, name=trace.ended_at.code.co_name)]
    lines = lines_run(trace, trace.root)
    returns = statements_by_line(trace.root, ast.Return)
    lacks_a_value = trace.result is None and not (trace.error or is_printed)
    ends_without_return = lacks_a_value and bool(lines) and returns.keys().isdisjoint(lines)
    return [found("no return at all")] if ends_without_return else []


def dropped_results(call: Call) -> Iterator[Suspicion]:
    """A recursive call that stands alone, in a function that returns or yields values."""
    syntax = syntax_of(call.code)
    handed_back = [
        node.value for node in syntax if isinstance(node, ast.Return | ast.Yield) and node.value
    ]
    # A parameter or a global may be a list that all the calls add to. Its own variables are not.
    own = {*(call.code.co_varnames if call.code else ())} - {*call.arguments}
    gives = any(not isinstance(value, ast.Name) or value.id in own for value in handed_back)
    if not gives:
        return
    for node in syntax:
        if isinstance(node, ast.Expr) and calls_itself(node.value, call):
            yield Suspicion(found("dropped result", at(call, node.lineno)), sure=True)


def returns_in_loops(call: Call) -> Iterator[Suspicion]:
    """Each `return` that ends a loop at its first item."""
    for node in syntax_of(call.code):
        if isinstance(node, ast.For) and isinstance(last := node.body[-1], ast.Return):
            if not any(isinstance(inner, ast.Continue) for inner in ast.walk(node)):
                yield Suspicion(found("returns in a loop", at(call, last.lineno)), sure=True)


def unreachable_lines(trace: Trace) -> Iterator[Suspicion]:
    """Each line that stands below a `return`, in the same block."""
    for code in dict.fromkeys(place.code for place in trace.ran):
        nodes = [*syntax_of(code), definition(code)]
        blocks = [getattr(node, part, None) for node in nodes for part in ("body", "orelse")]
        for block in (block for block in blocks if isinstance(block, list)):
            for line, following in pairwise(block):
                if isinstance(line, ast.Return):
                    yield Suspicion(found("never runs", Place(code, following.lineno)), sure=True)
                    yield Suspicion(found("returns too soon", Place(code, line.lineno)), sure=False)


def idle_lines(trace: Trace, call: Call) -> Iterator[Suspicion]:
    """A `pass` that ran in a call which left something undone."""
    for line in statements_by_line(call, ast.Pass).keys() & {*lines_run(trace, call)}:
        yield Suspicion(found("idle line", at(call, line)), sure=True)


def missing_returns(trace: Trace) -> Iterator[Suspicion]:
    """Why the first call to give None did so, where a value was wanted."""
    call = next((e.call for e in trace.events if e.kind == "return" and e.value is None), None)
    if call is None or not (lines := lines_run(trace, call)):
        return
    place = at(call, lines[-1])
    last = statements_by_line(call, ast.stmt).get(lines[-1])
    if any(
        event.kind == "print" and event.call is call and event.line == lines[-1]
        for event in trace.events
    ):
        yield Suspicion(found("prints, not returns", place, call=call), sure=True)
    elif isinstance(last, ast.Expr) and not isinstance(last.value, ast.Call):
        yield Suspicion(found("forgot return", place, call=call), sure=True)
    elif isinstance(last, ast.Expr) and any(calls_itself(node, call) for node in ast.walk(last)):
        yield Suspicion(found("dropped result", place), sure=True)
    elif isinstance(last, ast.If | ast.For):
        yield Suspicion(found("no return after", place, call=call), sure=False)
    elif isinstance(last, ast.Return) and last.value is None:
        yield Suspicion(found("bare return", place, call=call), sure=True)
    yield from idle_lines(trace, call)
