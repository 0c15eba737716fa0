"""Checks a function that is not a solver, against examples."""

from collections.abc import Callable, Iterable
from typing import Any

from ..tracing.copying import snapshot
from ..tracing.guard import BUDGET
from ..tracing.tracer import record
from ..tracing.values import brief
from ..words import counted
from .blame import explain_error, not_yet
from .verdict import Verdict


def _same(got: Any, expected: Any) -> bool:
    try:
        return bool(got == expected)
    except Exception:  # an array, say, has no one answer to ==
        return False


def check_examples(function: Callable[..., Any], examples: Iterable[tuple[Any, Any]]) -> Verdict:
    """A verdict on a function, from (arguments, expected) pairs. One that only prints is judged by what it prints.

    >>> check_examples(lambda a, b: a + b, [((1, 2), 3), ((2, 2), 4)])
    Right, for 2 examples.
    """
    if not callable(function):
        raise TypeError("check_examples needs the function itself, without brackets, and then a list of examples.")
    cases = list(examples)
    if not cases or not all(isinstance(case, tuple | list) and len(case) == 2 for case in cases):
        raise ValueError("Give one or more examples, each as (arguments, expected): [((3,), 6), ((4,), 24)].")
    for passed, (given, expected) in enumerate(cases):
        arguments = given if isinstance(given, tuple) else (given,)
        trace = record(function, snapshot(arguments), {}, BUDGET)
        prints = trace.result is None and isinstance(expected, str) and bool(trace.output)
        got = trace.output if prints else trace.result
        if not trace.error and (got.split() == expected.split() if prints else _same(got, expected)):
            continue
        name = getattr(function, "__name__", "")
        shown = ", ".join(brief(argument, 60) for argument in arguments)
        call = f"{name}({shown})" if name.isidentifier() else f"for {shown}, it" if shown else "it"
        if (text := not_yet(trace)) or got is ... or (isinstance(got, tuple | list) and any(x is ... for x in got)):
            return Verdict("no-moves", text or "Not yet: there is still a ... to fill in.", trace=trace)
        if trace.error:
            text = f"For {shown or 'no arguments'}, {explain_error(trace)}"
            return Verdict("runaway" if trace.stopped else "crashed", text, trace=trace)
        if got is None and not passed and not trace.output and len(trace.calls) == 1:
            return Verdict("no-moves", f"Not yet: {call} returns nothing.", trace=trace)
        text = f"Not quite: {call} {'prints' if prints else 'gives'} {brief(got, 90)}, not {brief(expected, 90)}."
        if got is None:
            text += " None is what a call gives when it ends without a return."
        if passed:
            text += f"\nThe example{'s' * (passed > 1)} before it came out right."
        return Verdict("wrong-answer", text, trace=trace)
    return Verdict(None, f"Right, for {counted(len(cases), 'example')}." if len(cases) > 1 else "Right.", trace=trace)
