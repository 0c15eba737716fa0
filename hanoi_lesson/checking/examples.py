"""Checks any function against examples."""

import ast
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from math import isclose
from typing import Any, NamedTuple

from ..tracing.copying import Copier, snapshot
from ..tracing.guard import BUDGET, MOST_DEPTH
from ..tracing.records import Trace
from ..tracing.source import syntax_of
from ..tracing.tracer import record
from ..tracing.values import brief, error_text
from . import mishaps
from .belongings import Belongings
from .findings import Finding, Suspicion, found
from .method import breach
from .repair import blame
from .verdict import Verdict

_LONG = 60  # characters, beyond which a value is shown only around its first difference


def same(got: Any, expected: Any) -> bool:
    """Whether they are equal, but for the last digits of a float."""
    try:
        if type(expected) is float and isinstance(got, int | float):
            return isclose(got, expected, rel_tol=1e-12)
        return bool(got == expected)
    except Exception:  # an array, say, has no one answer to ==
        return False


class _Example(NamedTuple):
    arguments: tuple[Any, ...]
    expected: Any

    @property
    def size(self) -> float:
        numbers = [abs(value) for value in self.arguments if isinstance(value, int | float)]
        others = [len(brief(value, 3000)) for value in self.arguments if not isinstance(value, int | float)]
        return sum(numbers + others)


class _Result(NamedTuple):
    example: _Example
    trace: Trace
    printed: bool  # whether it is judged by what it prints
    passed: bool


def _is_judged_by_print(trace: Trace, expected: Any) -> bool:
    """Whether it returns nothing, and either prints or has an example for which it should print nothing."""
    if trace.result is not None or not isinstance(expected, str):
        return False
    can_print = trace.root.code is not None and "print" in trace.root.code.co_names
    return bool(trace.output) or (can_print and not expected.strip())


def _run(function: Callable[..., Any], example: _Example, belongings: Belongings, *limits: Any) -> _Result:
    try:
        trace = record(function, snapshot(example.arguments), {}, *limits)
        printed = _is_judged_by_print(trace, example.expected)
        right = trace.output.split() == example.expected.split() if printed else same(trace.result, example.expected)
        # The result may be one of the reader's things, which are about to be put back.
        trace.result = trace.root.result = Copier(objects=not right).copy(trace.result)
        return _Result(example, trace, printed, right and not trace.error)
    finally:
        belongings.restore()


def _named(function: Callable[..., Any], example: _Example) -> str:
    name, shown = getattr(function, "__name__", ""), ", ".join(brief(argument, 60) for argument in example.arguments)
    return f"{name}({shown})" if name.isidentifier() else f"f({shown})" if shown else "it"


def _difference(result: _Result, example: str) -> Iterator[Finding]:
    got, expected = result.trace.output if result.printed else result.trace.result, result.example.expected
    kind = "prints" if result.printed else "gives"
    if result.printed:
        got, expected = " ".join(got.split()), " ".join(expected.split())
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


def _suspicions(failed: _Result, passed: list[_Result], smallest: bool) -> Iterator[Suspicion]:
    """Where the smallest failing example points."""
    trace, root = failed.trace, failed.trace.root
    wants_a_value = not failed.printed and failed.example.expected is not None
    if wants_a_value and (not trace.error or "NoneType" in error_text(trace.error)):
        yield from mishaps.missing_returns(trace)
    if trace.error:
        yield from mishaps.causes(trace, base_works=bool(passed))
        return
    yield from mishaps.dropped_results(root)
    lines = mishaps.lines_run(trace, root)
    tests = [line for line in lines if line in mishaps.statements(root, ast.If)]
    recursive = any(mishaps.calls_itself(node, root) for node in syntax_of(root.code))
    only_one_line = len({*lines} - {*tests}) == 1
    if not recursive and tests and passed:
        yield Suspicion(found("answer line", mishaps.at(root, lines[-1])), only_one_line)
    if not recursive or not lines:
        return
    if not root.children:
        wrong = found("base case wrong", mishaps.at(root, lines[-1]), call=root, result=brief(trace.result))
        too_soon = [Suspicion(found("base case too soon", mishaps.at(root, line), call=root)) for line in tests[-1:]]
        answers = [] if failed.printed else [Suspicion(wrong, only_one_line and smallest and bool(tests))]
        yield from answers + too_soon if smallest else too_soon + answers
    elif all(any(same(tuple(c.arguments.values()), r.example.arguments) for r in passed) for c in root.children):
        yield Suspicion(found("this level", mishaps.at(root, lines[-1])), only_one_line)
    else:
        leaf = next(call for call in trace.calls if not call.children)
        ends = [
            found("base case wrong", mishaps.at(leaf, n), call=leaf, result=brief(leaf.result))
            for n in mishaps.lines_run(trace, leaf)[-1:]
        ]
        missed = [found("base case test", mishaps.at(root, line)) for line in tests[:1] if smallest and trace.depth < 3]
        yield from map(Suspicion, missed + (ends if not failed.printed and not passed else []))
    yield from mishaps.idle_lines(trace, root)


def _not_yet(trace: Trace, example: str, some_passed: bool) -> Finding | None:
    """That the function is still a stub, if it is."""
    got = trace.result
    if got is ... or (isinstance(got, tuple | list) and any(part is ... for part in got)):
        return found("gap")
    is_empty = all(isinstance(node, ast.Pass | ast.Expr | ast.Constant) for node in syntax_of(trace.root.code))
    did_nothing = got is None and not (some_passed or trace.output or trace.error) and len(trace.calls) == 1
    return mishaps.gap(trace) or (found("returns nothing", example=example) if is_empty and did_nothing else None)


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
    if unwritten := _not_yet(trace, example, bool(passed)):
        return Verdict("no-moves", [unwritten], trace=trace)
    if trace.error:
        opening = "cut off example" if trace.stopped and not trace.endless else "for example"
        findings = [found(opening, example=example), mishaps.symptom(trace)]
    else:
        findings = list(_difference(failed, example))
    if passed:
        names = ", ".join(_named(function, result.example) for result in passed[:3])
        findings.append(found("passed, and more" if passed[3:] else "passed", examples=names, count=len(passed) - 3))
    smallest = failed.example.size == results[0].example.size
    findings += blame(trace, list(_suspicions(failed, passed, smallest)), belongings, lambda: is_right(failed))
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
    function: Callable[..., Any], examples: Iterable[tuple[Any, Any]], *, recursive: bool | None = None
) -> Verdict:
    """A verdict on a function, from (arguments, expected) pairs. One that only prints is judged by what it prints.

    With `recursive=True`, it must call itself on a smaller problem and use that call. With False, it must not.

    >>> check_examples(lambda a, b: a + b, [((1, 2), 3), ((2, 2), 4)])
    Right, for 2 examples.
    """
    if not callable(function):
        raise TypeError("check_examples needs the function itself, without brackets, and then a list of examples.")
    given = list(examples)
    if not given or not all(isinstance(case, tuple | list) and len(case) == 2 for case in given):
        raise ValueError("Give one or more examples, each as (arguments, expected): [((3,), 6), ((4,), 24)].")
    cases = [_Example(args if isinstance(args, tuple) else (args,), expected) for args, expected in given]
    belongings, results = Belongings(function, cases), list[_Result]()
    for case in sorted(cases, key=lambda case: case.size):
        results.append(_run(function, case, belongings))
        if results[-1].trace.stopped:  # larger examples would only take as long
            break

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
    traces = [result.trace for result in results]
    shown = next(result.trace for result in results if result.example is cases[-1])
    if recursive is not None and (wrong := breach(recursive, traces, belongings, passes)):
        return Verdict("wrong-method", [wrong], trace=shown)
    return Verdict(None, [found("right examples" if len(cases) > 1 else "right", count=len(cases))], trace=shown)
