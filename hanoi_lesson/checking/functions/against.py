"""`check_against` and `check_examples`: a teacher's own exercise, made into a task."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from itertools import islice
from typing import Any

from ...isolation.subject import Subject
from ...messages import tr
from ...tracing.values import short_repr
from ..earlier_cells import with_notes
from ..verdict import Verdict
from .compare import same
from .explain import call_name
from .judge import judge_function
from .task import PRINTED, RETURNED, Arguments, Case, Task, attempt
from .truth import cases_from, guarded

MOST_INPUTS = 10_000
_COMPARED_WITH_ITSELF = 20  # cases


def _listed(inputs: Iterable[Any]) -> list[Any]:
    if not isinstance(inputs, Iterable) or isinstance(inputs, str | bytes):
        raise TypeError(tr("Give the inputs as a list or a range: [1, 2, 3], or ['a', 'ab']."))
    listed = list(islice(inputs, MOST_INPUTS + 1))
    if len(listed) > MOST_INPUTS:
        raise ValueError(
            tr(
                "A check takes at most {most_inputs:,} inputs. A few hundred are enough.",
                most_inputs=MOST_INPUTS,
            )
        )
    return listed


def as_arguments(given: Any) -> Arguments:
    """A tuple is several arguments, and anything else is one."""
    return given if isinstance(given, tuple) else (given,)


def _copy_of(value: Any) -> Any:
    try:
        return value if type(value) is object else deepcopy(value)  # a marker has no copy
    except Exception:  # then only that very object can be the answer
        return value


def _require_comparable(cases: list[Case]) -> None:
    for case in cases[:_COMPARED_WITH_ITSELF]:
        if odd := [value for value in case.expected.values() if not same(value, _copy_of(value))]:
            raise TypeError(
                tr(
                    "This check cannot tell whether two answers are the same, because {value} is"
                    " not equal to a copy of itself. Whoever wrote the check should compare plain"
                    " values, such as lists.",
                    value=short_repr(odd[0], 60),
                )
            )


def _require_accepted(function: Callable[..., Any], task: Task) -> None:
    for case in task.cases:
        if task.wrong_part(case, deepcopy(case.expected)) is not None:
            raise ValueError(
                tr(
                    "accept refuses the truth's own answer to {call}, or raises an error for it. It"
                    " is given the answer first, and then the arguments.",
                    call=call_name(function, case.arguments),
                )
            )


def _prints_its_text(subject: Subject, cases: list[Case]) -> bool:
    """Whether the function prints, and returns nothing, where some text is expected."""
    if not all(type(case.expected.get(RETURNED)) is str for case in cases):
        return False
    for case in cases:
        if case.expected[RETURNED].strip():
            trace = attempt(subject, Task([case]), case).trace
            return bool(trace.output) and trace.result is None
    return False


def _in_one_way(cases: list[Case], prints: bool) -> list[Case]:
    """The cases with their answers as printed text only, or as returned values only."""
    old, new = (RETURNED, PRINTED) if prints else (PRINTED, RETURNED)
    changed = []
    for arguments, expected in cases:
        others = {part: value for part, value in expected.items() if part != old}
        changed.append(Case(arguments, ({new: expected[old]} if old in expected else {}) | others))
    if prints and not all(isinstance(case.expected.get(PRINTED), str) for case in changed):
        raise TypeError(
            tr("With prints=True, what is expected must be text, with its line breaks.")
        )
    return changed


def _is_one_line_of_text(case: Case) -> bool:
    """Such as "3 2 1" in a table, which says what to print but not where its lines break."""
    text = case.expected.get(RETURNED)
    return len(case.expected) == 1 and isinstance(text, str) and "\n" not in text.strip()


def _same_words(got: str, expected: str) -> bool:
    return got.split() == expected.split()


def _verdict(
    function: Callable[..., Any],
    cases: list[Case],
    recursive: bool | None,
    prints: bool | None,
    any_order: bool,
    accept: Callable[..., Any] | None,
) -> Verdict:
    if accept is not None and not callable(accept):
        raise TypeError(tr("accept must be a function of the answer and then the arguments."))
    cases = sorted(cases, key=lambda case: case.size)
    subject = Subject(function)
    is_written_on_one_line = all(map(_is_one_line_of_text, cases))
    if prints is not None:
        cases = _in_one_way(cases, prints)
    elif _prints_its_text(subject, cases):
        cases = _in_one_way(cases, prints=True)
    by_words = is_written_on_one_line and PRINTED in cases[0].expected and not any_order
    compare = _same_words if by_words else None
    if accept:  # a truth's other parts go with its own answer, which is only an example
        cases = [Case(given, dict([*expected.items()][:1])) for given, expected in cases]
    task = Task(cases, recursive, any_order, compare, accept and guarded(accept))
    if accept:
        _require_accepted(function, task)
    verdict = judge_function(subject, task)
    if not (verdict or accept):
        _require_comparable(cases)
    return with_notes(verdict, getattr(function, "__name__", ""), function, subject.reused)


def check_examples(
    function: Callable[..., Any],
    examples: Iterable[tuple[Any, Any]],
    *,
    recursive: bool | None = None,
    prints: bool | None = None,
    any_order: bool = False,
    accept: Callable[..., Any] | None = None,
) -> Verdict:
    """`check_against`, with a table of (arguments, expected) pairs for its truth.

    >>> check_examples(lambda a, b: a + b, [((1, 2), 3), ((2, 2), 4)])
    Right, for all 2 inputs that were tried.
    """
    if not callable(function):
        raise TypeError(
            tr(
                "check_examples needs the function itself, without brackets, and then a list of"
                " examples."
            )
        )
    table = _listed(examples)
    if not table or not all(isinstance(row, tuple | list) and len(row) == 2 for row in table):
        raise ValueError(
            tr("Give one or more examples, each as (arguments, expected): [((3,), 6), ((4,), 24)].")
        )
    cases = [Case(as_arguments(given), {RETURNED: expected}) for given, expected in table]
    return _verdict(function, cases, recursive, prints, any_order, accept)


def check_against(
    function: Callable[..., Any],
    truth: Callable[..., Any],
    inputs: Iterable[Any],
    *,
    recursive: bool | None = None,
    prints: bool | None = None,
    any_order: bool = False,
    accept: Callable[..., Any] | None = None,
) -> Verdict:
    """A verdict on a function: right, or the smallest input on which it differs from the truth.

    An input is one argument, or a tuple of them. The truth may return its answer, print it, or
    leave it in an argument. With `recursive=True`, the function must call itself on a smaller
    problem and use that call. With False, it must not call itself. `prints` says whether it must
    print its answer or return it. With `any_order`, the answer's items may come in any order. Where
    several answers are right, `accept(answer, *arguments)` says whether this is one.

    >>> check_against(lambda word: word[-1:] + word[:-1], lambda word: word[::-1], ["on", "peg"]).ok
    False
    """
    if not (callable(function) and callable(truth)):
        raise TypeError(
            tr(
                "check_against needs the function and its truth, both without brackets, and then"
                " inputs."
            )
        )
    given = [*map(as_arguments, _listed(inputs))]
    if not given:
        raise ValueError(tr("Give one or more inputs: range(1, 100), or [(2, 0), (2, 1)]."))
    return _verdict(function, cases_from(truth, given), recursive, prints, any_order, accept)
