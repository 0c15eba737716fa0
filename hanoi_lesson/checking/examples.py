"""Checks any function against examples."""

import ast
import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from math import isclose
from typing import Any, NamedTuple

from ..tracing.copying import Copier, snapshot
from ..tracing.guard import BUDGET, MOST_DEPTH
from ..tracing.records import Call, Trace
from ..tracing.source import syntax_of
from ..tracing.tracer import record
from ..tracing.values import brief
from . import mishaps
from .belongings import Belongings
from .findings import Finding, Suspicion, found
from .method import Experiments, breach
from .repair import blame, remembers
from .verdict import Verdict

_LONG = 60  # characters, beyond which a value is shown only around its first difference
_A_TRIAL = 30_000  # the budget of a run that is only an experiment


def same(got: Any, expected: Any) -> bool:
    """Whether they are equal, but for the last digits of a float."""
    try:
        if type(expected) is float:
            return isclose(got, expected, rel_tol=1e-12)
        return bool(got == expected)
    except Exception:  # an array, say, has no one answer to ==
        return False


class _Example(NamedTuple):
    arguments: tuple[Any, ...]
    expected: Any
    prints: bool | None = None  # whether it is judged by what it prints, if that was said

    @property
    def size(self) -> float:
        return sum(
            abs(value) if isinstance(value, int | float) else len(brief(value, 3000)) for value in self.arguments
        )


class _Result(NamedTuple):
    example: _Example
    trace: Trace
    printed: bool  # whether it is judged by what it prints
    passed: bool


def _is_judged_by_print(trace: Trace, example: _Example) -> bool:
    """Unless told: whether it returns nothing, and either prints or has an example for which it should not."""
    if example.prints is not None or trace.result is not None or not isinstance(example.expected, str):
        return bool(example.prints)
    code, body = trace.root.code, syntax_of(trace.root.code)
    returns = any(isinstance(node, ast.Return) and node.value for node in body)
    can_print = (code and "print" in code.co_names) or (not returns and ast.Call in map(type, body))  # by a helper
    return bool(trace.output or (can_print and not example.expected.strip()))


def _run(function: Callable[..., Any], example: _Example, belongings: Belongings, *limits: Any) -> _Result:
    try:
        trace = record(function, snapshot(example.arguments), {}, *limits)
        printed = _is_judged_by_print(trace, example)
        right = trace.output.split() == example.expected.split() if printed else same(trace.result, example.expected)
        # The result may be one of the reader's things, which are about to be put back.
        trace.result = trace.root.result = Copier(objects=not right).copy(trace.result)
        return _Result(example, trace, printed, right and not trace.error)
    finally:
        belongings.restore()


def _named(function: Callable[..., Any], example: _Example) -> str:
    name, shown = getattr(function, "__name__", ""), ", ".join(brief(argument, 60) for argument in example.arguments)
    return f"{name}({shown})" if name.isidentifier() else f"f({shown})" if shown else "it"


def _on_one_line(text: str, rows: bool) -> str:
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    return (" ⏎ " if rows else " ").join(lines)


def _difference(result: _Result, example: str) -> Iterator[Finding]:
    got, expected = result.trace.output if result.printed else result.trace.result, result.example.expected
    kind = "prints" if result.printed else "gives"
    if result.printed:
        if not got.strip():
            yield found("prints nothing", example=example)
            return
        rows = "\n" in expected.strip() or " " not in expected  # else a new line is as good as a space
        got, expected = (_on_one_line(text, rows) for text in (got, expected))
    texts = [brief(value, 200) for value in (got, expected)]
    if max(map(len, texts)) <= _LONG or type(got) is not type(expected) or not isinstance(got, str | list | tuple):
        yield found(kind, example=example, got=texts[0], expected=texts[1])
        yield from [found("look alike")] * (texts[0] == texts[1])
        return
    index = sum(takewhile(bool, map(same, got, expected)))
    start = max(0, index - (12 if isinstance(got, str) else 2))
    texts = [brief(value[start:], _LONG) for value in (got, expected)]
    texts = [f"{text[0]}…{'' if isinstance(got, str) else ', '}{text[1:]}" if start else text for text in texts]
    yield found(kind, example=example, got=texts[0], expected=texts[1])
    if not result.printed:
        yield found("differ at", index=index)


def _suspicions(failed: _Result, passed: list[_Result], smallest: bool, alone: bool) -> Iterator[Suspicion]:
    """Where the smallest failing example points. It may be the smallest of all, and it may be alone in failing."""
    trace = failed.trace
    yield from mishaps.misplaced_returns(trace.root)
    if smallest and alone and trace.error:
        yield Suspicion(found("smallest only"), sure=True)
    wants_a_value = not failed.printed and failed.example.expected is not None
    if wants_a_value and (not trace.error or mishaps.tripped_on_none(trace)):
        yield from mishaps.missing_returns(trace)
    if trace.error:
        yield from mishaps.causes(trace, base_works=bool(passed))
        crashed_itself = trace.ended_at and not trace.stopped and mishaps.last_call(trace) is trace.root
        if crashed_itself and _can_trust_its_calls(trace.root, passed):
            yield Suspicion(found("crash line", trace.ended_at), sure=True)
        return
    yield from mishaps.dropped_results(trace.root)
    if mishaps.lines_run(trace, trace.root) and not _has_no_return(failed):
        yield from _wrong_level(failed, passed, smallest)
    yield from mishaps.idle_lines(trace, trace.root)


def _can_trust_its_calls(call: Call, passed: list[_Result]) -> bool:
    """Whether each of its smaller calls is an example that passed."""
    right = [result.example.arguments for result in passed]
    return all(any(same(tuple(child.arguments.values()), given) for given in right) for child in call.children)


def _has_no_return(failed: _Result) -> bool:
    """Whether the first call gave None, where a value was wanted, by getting to its end."""
    trace = failed.trace
    lines, returns = mishaps.lines_run(trace, trace.root), mishaps.statements(trace.root, ast.Return)
    lacks_a_value = trace.result is None and not (trace.error or failed.printed)
    return lacks_a_value and bool(lines and returns) and not any(line in returns for line in lines)


def _wrong_base_case(failed: _Result, call: Call, sure: bool = False) -> list[Suspicion]:
    last = mishaps.at(call, mishaps.lines_run(failed.trace, call)[-1])
    finding = found("base case wrong", last, call=call, result=brief(call.result))
    return [] if failed.printed else [Suspicion(finding, sure)]


def _wrong_level(failed: _Result, passed: list[_Result], smallest: bool) -> list[Suspicion]:
    """Whether a wrong answer points to the base case, to its test, or to what the first call does with the others."""
    trace, root = failed.trace, failed.trace.root
    lines, ifs = mishaps.lines_run(trace, root), mishaps.statements(root, ast.If)
    tests, last = [mishaps.at(root, line) for line in lines if line in ifs], mishaps.at(root, lines[-1])
    alone = len({*lines} - {*ifs}) == 1  # no other line had a hand in the answer
    if not any(mishaps.calls_itself(node, root) for node in syntax_of(root.code)):
        return [Suspicion(found("answer line", last), alone)] if tests and passed else []
    if not root.children:
        too_soon = [Suspicion(found("base case too soon", test, call=root)) for test in tests[-1:]]
        if smallest:
            return _wrong_base_case(failed, root, sure=alone) + too_soon
        return too_soon + _wrong_base_case(failed, root)
    if _can_trust_its_calls(root, passed):
        (child, *others), level = root.children, found("this level", last)
        if tests and not others and not child.children and same(child.result, failed.example.expected):
            test = found("base case test", tests[0])  # the base case may just be too narrow
            return [Suspicion(level), Suspicion(test), Suspicion(found("base case too", child=child), sure=True)]
        return [Suspicion(level, alone)]
    missed = [Suspicion(found("base case test", test)) for test in tests[:1]]
    return missed + _wrong_base_case(failed, next(call for call in trace.calls if not call.children))


def _not_yet(trace: Trace, example: str, some_passed: bool) -> Finding | None:
    """That the function is still a stub, if it is."""
    got = trace.result
    if got is ... or (isinstance(got, tuple | list) and any(part is ... for part in got)):
        return found("gap")
    body = syntax_of(trace.root.code)
    is_empty = body and all(isinstance(node, ast.Pass | ast.Expr | ast.Constant) for node in body)
    did_nothing = is_empty and got is None and not some_passed
    return mishaps.gap(trace) or (found("returns nothing", example=example) if did_nothing else None)


def _takes(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bool:
    try:
        with suppress(ValueError):  # a built-in may have no signature
            inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    return True


def _failure(
    function: Callable[..., Any],
    results: list[_Result],
    belongings: Belongings,
    is_right: Callable[[_Result], tuple[bool, int]],
) -> Verdict:
    """The verdict on the first result to fail, which is the smallest."""
    failed = next(result for result in results if not result.passed)
    passed = [result for result in results if result.passed]
    trace, example = failed.trace, _named(function, failed.example)
    if isinstance(trace.error, TypeError) and not trace.ran and not _takes(function, failed.example.arguments):
        return Verdict(
            "crashed", [found("other parameters", example=example, count=len(failed.example.arguments))], trace=trace
        )
    if unwritten := _not_yet(trace, example, bool(passed)):
        return Verdict("no-moves", [unwritten], trace=trace)
    if trace.error:
        findings = mishaps.ending(
            trace, found("for example", example=example), found("cut off example", example=example)
        )
    else:
        findings = list(_difference(failed, example))
    if passed:
        names = ", ".join(_named(function, result.example) for result in passed[:3])
        findings.append(found("passed, and more" if passed[3:] else "passed", examples=names, count=len(passed) - 3))
    smallest = failed.example.size == results[0].example.size
    if remembers(belongings, lambda: record(function, snapshot(failed.example.arguments), {}, _A_TRIAL)):
        findings.append(found("remembered"))
    else:
        suspicions = list(_suspicions(failed, passed, smallest, alone=1 < len(passed) == len(results) - 1))
        cause = blame(trace, suspicions, belongings, lambda: is_right(failed))
        findings += cause or [found("no return at all")] * _has_no_return(failed)
    return Verdict(mishaps.problem_of(trace) if trace.error else "wrong-answer", findings, trace=trace)


def _spoiled_by_the_others(
    function: Callable[..., Any], cases: list[_Example], all_of_it: Belongings
) -> _Result | None:
    """An example that fails when they are run as the reader would, with nothing put back in between."""
    arguments = Belongings(cases)
    try:
        results = (_run(function, case, arguments) for case in cases if all_of_it.self_contained)
        return next((result for result in results if not result.passed), None)
    finally:
        all_of_it.restore()


def check_examples(
    function: Callable[..., Any],
    examples: Iterable[tuple[Any, Any]],
    *,
    recursive: bool | None = None,
    prints: bool | None = None,
) -> Verdict:
    """A verdict on a function, from (arguments, expected) pairs. One that only prints is judged by what it prints.

    With `recursive=True`, it must call itself on a smaller problem and use that call. With False, it must not.
    With `prints=True`, it must print what is expected. With False, it must return it.

    >>> check_examples(lambda a, b: a + b, [((1, 2), 3), ((2, 2), 4)])
    Right, for 2 examples.
    """
    if not callable(function):
        raise TypeError("check_examples needs the function itself, without brackets, and then a list of examples.")
    given = list(examples)
    if not given or not all(isinstance(case, tuple | list) and len(case) == 2 for case in given):
        raise ValueError("Give one or more examples, each as (arguments, expected): [((3,), 6), ((4,), 24)].")
    if prints and not all(isinstance(expected, str) for _, expected in given):
        raise TypeError('With prints=True, what is expected must be text: [(3, "3 2 1")].')
    cases = [_Example(args if isinstance(args, tuple) else (args,), expected, prints) for args, expected in given]
    belongings, results = Belongings(function, cases), list[_Result]()
    for case in sorted(cases, key=lambda case: case.size):
        results.append(_run(function, case, belongings))
        if results[-1].trace.stopped and len(results) > 1:  # larger examples would only take as long
            break

    def run(arguments: tuple[Any, ...]) -> Trace:
        return _run(function, _Example(arguments, None), belongings, _A_TRIAL, MOST_DEPTH, False).trace

    def passes() -> bool:
        return all(_run(function, case, belongings, BUDGET, MOST_DEPTH, False).passed for case in cases)

    def is_right(failed: _Result) -> tuple[bool, int]:
        """The example that failed goes first, within limits to suit its size."""
        size = int(min(failed.example.size, MOST_DEPTH))
        trial = _run(function, failed.example, belongings, 3000 + 300 * size, min(MOST_DEPTH, 20 + 2 * size), False)
        return trial.passed and passes(), trial.trace.work

    if not all(result.passed for result in results):
        return _failure(function, results, belongings, is_right)
    if spoiled := _spoiled_by_the_others(function, cases, belongings):
        finding = found("keeps state", example=_named(function, spoiled.example))
        return Verdict("wrong-answer", [finding], trace=spoiled.trace)
    shown = next(result.trace for result in results if result.example is cases[-1])
    runs = [(result.example.arguments, result.trace) for result in results]
    if recursive is not None and (wrong := breach(recursive, Experiments(runs, belongings, run, passes))):
        return Verdict("wrong-method", [wrong], trace=shown)
    return Verdict(None, [found("right examples" if len(cases) > 1 else "right", count=len(cases))], trace=shown)
