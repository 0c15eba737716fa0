"""`check_against` and `check_examples`: a teacher's own exercise, made into a task."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple

from ...isolation.budget import FOR_A_TRUTH
from ...isolation.fresh_copy import FreshCopy
from ...isolation.subject import Subject
from ...messages import tr
from ...tracing.guard import MOST_LINES
from ...tracing.tracer import record
from ...tracing.values import error_text, short_repr
from ..earlier_cells import with_notes
from ..verdict import Verdict
from .compare import same
from .explain import call_name
from .judge import judge_function
from .task import Arguments, Case, Task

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
        if not same(case.expected, _copy_of(case.expected)):
            raise TypeError(
                tr(
                    "This check cannot tell whether two answers are the same, because {value} is"
                    " not equal to a copy of itself. Whoever wrote the check should compare plain"
                    " values, such as lists.",
                    value=short_repr(case.expected, 60),
                )
            )


def _verdict(
    function: Callable[..., Any],
    cases: list[Case],
    truth: Callable[..., Any] | None,
    recursive: bool | None,
    prints: bool | None,
) -> Verdict:
    if prints and not all(isinstance(case.expected, str) for case in cases):
        raise TypeError(tr('With prints=True, what is expected must be text, such as "3 2 1".'))
    task = Task(sorted(cases, key=lambda case: case.size), truth, recursive, prints)
    subject = Subject(function)
    name = getattr(function, "__name__", "")
    verdict = judge_function(subject, task)
    if not verdict:
        _require_comparable(cases)
    return with_notes(verdict, name, function, subject.reused)


def check_examples(
    function: Callable[..., Any],
    examples: Iterable[tuple[Any, Any]],
    *,
    recursive: bool | None = None,
    prints: bool | None = None,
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
    cases = [Case(as_arguments(given), expected) for given, expected in table]
    return _verdict(function, cases, None, recursive, prints)


class _TooSlow(ValueError):
    """The truth was stopped."""


class _Answer(NamedTuple):
    returned: Any
    printed: str
    work: float


def _ask(
    truth: Callable[..., Any], known: dict[int, Any], arguments: Arguments, budget: float
) -> _Answer:
    """What the truth gives for a copy of these arguments.

    The objects that it has `known` all along are not copied, so that `node is END` holds.
    """
    twin = FreshCopy(None)
    copied = twin.of_input(arguments)
    if twin.has_classes:  # it must see, and give back, the classes that the teacher wrote
        copied = deepcopy(arguments, dict(known)) if twin.is_isolated else arguments
    trace = record(truth, copied, {}, budget, variables=False)
    if trace.error:
        call = call_name(truth, arguments)
        error = error_text(trace.error)
        raise (_TooSlow if trace.stopped else ValueError)(
            tr(
                "The truth must work on every input, but {call} failed. {error}",
                call=call,
                error=error,
            )
        )
    return _Answer(trace.result, trace.output, trace.work)


def check_against(
    function: Callable[..., Any],
    truth: Callable[..., Any],
    inputs: Iterable[Any],
    *,
    recursive: bool | None = None,
    prints: bool | None = None,
) -> Verdict:
    """A verdict on a function: right, or the smallest input on which it differs from the truth.

    An input is one argument, or a tuple of them. The truth may print what is expected, or return
    it. With `recursive=True`, the function must call itself on a smaller problem and use that call.
    With False, it must not call itself. `prints` says whether it must print its answer or return
    it.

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
    known = FreshCopy(truth).objects
    answers = [_ask(truth, known, arguments, FOR_A_TRUTH) for arguments in given]
    returns = any(answer.returned is not None for answer in answers)
    if returns:
        expected = attrgetter("returned")
    elif any(answer.printed for answer in answers):
        expected = attrgetter("printed")
        prints = prints is not False
    else:
        raise ValueError(
            tr(
                "The truth returns nothing and prints nothing, so any function would pass. A check"
                " does not see changes to an argument. If the task changes a list, let the"
                " function and the truth both return that list too."
            )
        )
    cases = [*map(Case, given, map(expected, answers))]
    budget: float = MOST_LINES  # for all the smaller calls that the truth is asked about

    def for_another(*arguments: Any) -> Any:
        nonlocal budget
        try:
            answer = _ask(truth, known, arguments, budget)
        except _TooSlow:
            budget = 0
            raise TimeoutError from None
        budget -= answer.work
        return expected(answer)

    return _verdict(function, cases, for_another, recursive, prints)
