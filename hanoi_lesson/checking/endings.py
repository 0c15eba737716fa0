"""How a run ended, if it gave no answer: at a gap, in a crash, or by being stopped."""

import ast
from difflib import get_close_matches

from ..isolation.bounds import TooLarge
from ..python_errors import plain_cause
from ..tracing.guard import NeedsInput, Runaway
from ..tracing.records import Call, Place, Trace
from ..tracing.source import syntax_of
from ..tracing.values import error_text
from ..words import joined
from .findings import Finding, Findings, found, on_one_line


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
    error = error_text(trace.error)  # Python tells only in its words which value was in the way
    because_of_one = trace.ended_at in gaps or "ellipsis" in error.lower() or "NoneType" in error
    return found("gap") if gaps and (not trace.error or trace.stopped or because_of_one) else None


def problem_of(error: BaseException) -> str:
    return "runaway" if isinstance(error, Runaway | RecursionError) else "crashed"


def last_call(trace: Trace) -> Call:
    """The call that was running when the run ended."""
    ended = next((event.call for event in trace.events if event.value is trace.error), None)
    return ended or next(
        (e.call for e in reversed(trace.events) if e.kind in ("call", "line")), trace.root
    )


def ending(call: str, error: BaseException, is_endless: bool) -> Finding:
    """That this call gave no answer."""
    if problem_of(error) == "crashed":
        return found("crashed", example=call)
    return found("never ends" if is_endless else "stopped", example=call)


def _unknown_name(error: NameError, trace: Trace) -> Finding:
    code = trace.ended_at and trace.ended_at.code
    names = (
        [*code.co_varnames, *code.co_freevars, *trace.outside_names, code.co_name] if code else []
    )
    similar = get_close_matches(error.name or "", sorted({*names} - {error.name}), n=1)
    return found("similar name", name=similar[0]) if similar else found("unknown name")


def reasons(error: BaseException, trace: Trace) -> Findings:
    """Python's error, with what it means; or the limit at which the run was stopped."""
    if isinstance(error, NeedsInput | SystemExit):
        return [found("asked for input" if isinstance(error, NeedsInput) else "exited")]
    if isinstance(error, RecursionError):
        return [] if trace.endless else [found("too deep")]
    if isinstance(error, Runaway):
        is_worth_saying = isinstance(error, TooLarge) or not trace.endless
        return [found("text", text=error_text(error))] if is_worth_saying else []
    said = found("text", text=joined(f"{error_text(error).removesuffix('.')}.", plain_cause(error)))
    return on_one_line(said, _unknown_name(error, trace)) if type(error) is NameError else [said]
