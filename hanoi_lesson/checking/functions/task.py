"""What a function is asked to do, and one run of it held against that."""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

from ...isolation.fresh_copy import FreshCopy
from ...isolation.subject import Subject
from ...tracing.copying import ATOMS, snapshot
from ...tracing.guard import MOST_DEPTH, MOST_LINES
from ...tracing.records import Trace
from ...tracing.source import syntax_of
from ...tracing.values import short_repr
from .compare import same, same_words

Arguments = tuple[Any, ...]

_MOST_ITEMS = 100_000  # in an argument that the truth is asked about
_HUGE = 1e300


def _measure(value: Any) -> float:
    """How large a number is, or how many items a value holds at any depth.

    It is huge for what is not plain data.
    """
    if type(value) in (int, float, bool):
        return float(min(_HUGE, abs(value)))  # in this order, NaN counts as huge
    waiting = [value]
    for item in waiting:
        if len(waiting) > _MOST_ITEMS or type(item) not in (*ATOMS, list, tuple, set, dict):
            return _HUGE
        if type(item) not in ATOMS:
            waiting += item.items() if type(item) is dict else item
    return float(len(waiting) - 1 + sum(len(item) for item in waiting if type(item) is str))


class Case(NamedTuple):
    arguments: Arguments
    expected: Any

    @property
    def size(self) -> float:
        sizes = (
            _measure(value) if type(value) in (int, float) else len(short_repr(value, 3000))
            for value in self.arguments
        )
        return sum(sizes)


def measures(case: Case) -> list[float]:
    """How large each argument is."""
    return [*map(_measure, case.arguments)]


def _extent(value: Any) -> float | None:
    """A number itself, or the length of a row."""
    if isinstance(value, str | list | tuple):
        return len(value)
    return value if type(value) in (int, float) else None


class Scope(IntEnum):
    """How far a call's arguments are from the task's inputs."""

    INSIDE = 0
    SMALLER = 1  # 0 where the inputs start at 1, say: a natural base case
    OUTSIDE = 2  # negative or a float, where no input is


@dataclass(frozen=True)
class Task:
    """The cases, smallest first, and the method asked for.

    `truth` gives what is expected for other arguments, and raises if they are outside the task.
    It raises `TimeoutError` if it cannot tell.
    `mistakes` maps a likely wrong function to a reply.
    """

    cases: Sequence[Case]
    truth: Callable[..., Any] | None = None
    recursive: bool | None = None
    prints: bool | None = None
    same: Callable[[Any, Any], bool] | None = None  # in place of the usual comparison
    mistakes: Mapping[Callable[..., Any], str] = field(default_factory=dict)
    budget: float = MOST_LINES  # for one run
    # The lesson's tasks have every small input, and none that a right answer is too slow for.
    is_the_lessons: bool = False
    passes: Callable[[Case, Trace], bool] | None = None  # in place of any comparison

    def agrees(self, got: Any, expected: Any, printed: bool) -> bool:
        return (self.same or (same_words if printed else same))(got, expected)

    @cached_property
    def _columns(self) -> list[tuple[float, set[type]]]:
        """For each argument, the least that it measures in any input, and the types that it has."""
        columns = zip(*(case.arguments for case in self.cases))
        return [
            (min(_extent(value) or 0 for value in column), {*map(type, column)})
            for column in columns
        ]

    def scope(self, arguments: Iterable[Any]) -> Scope:
        scope = Scope.INSIDE
        for value, (least, types) in zip(arguments, self._columns):
            size = _extent(value)
            if (type(value) is float and types == {int}) or (size or 0) < 0 <= least:
                return Scope.OUTSIDE
            if size is not None and size < least:
                scope = Scope.SMALLER
        return scope

    def is_like_an_input(self, case: Case) -> bool:
        return self.scope(case.arguments) is Scope.INSIDE

    @cached_property
    def _largest(self) -> list[float]:
        return [*map(max, zip(*map(measures, self.cases)))]

    @cached_property
    def _known(self) -> dict[str, Case | None]:
        """Each case by the text of its arguments. None stands for one that the truth refuses."""
        return {key: case for case in self.cases[::-1] if (key := self._key(case.arguments))}

    def _key(self, arguments: Arguments) -> str | None:
        """There is none for what is larger than any input: the truth may take too long for it."""
        sizes = zip(map(_measure, arguments), self._largest)
        if all(size <= largest and size < _HUGE for size, largest in sizes):
            with suppress(ValueError, RecursionError):
                return repr(arguments)
        return None

    def case_for(self, arguments: Arguments) -> Case | None:
        """What the task expects for these arguments, if that is known. It is always one object."""
        key = self._key(arguments)
        if key is None or self.scope(arguments) is Scope.OUTSIDE:
            return None
        if key not in self._known and self.truth:
            try:
                self._known[key] = Case(snapshot(arguments), self.truth(*snapshot(arguments)))
            except TimeoutError:
                pass
            except Exception:
                self._known[key] = None
        return self._known.get(key)

    def excludes(self, arguments: Arguments) -> bool:
        """Whether these arguments, for which there is no case, are surely outside the task."""
        return self.scope(arguments) is not Scope.INSIDE or self._key(arguments) in self._known


class Result(NamedTuple):
    case: Case
    trace: Trace
    printed: bool  # whether it is judged by what it prints
    passed: bool

    @property
    def got(self) -> Any:
        return self.trace.output if self.printed else self.trace.result


def _seems_meant_to_print(trace: Trace, expected: Any) -> bool:
    """Whether it returns nothing, and either prints or has a case for which it should not."""
    if trace.result is not None or not isinstance(expected, str):
        return False
    code = trace.root.code
    body = syntax_of(trace.root.code)
    returns = any(isinstance(node, ast.Return) and node.value for node in body)
    has_a_helper = not returns and ast.Call in map(type, body)
    can_print = has_a_helper or (code and "print" in code.co_names)
    return bool(trace.output or (can_print and not expected.strip()))


def attempt(
    subject: Subject,
    task: Task,
    case: Case,
    twin: FreshCopy | None = None,
    budget: float = MOST_LINES,
    depth: int = MOST_DEPTH,
    variables: bool = False,
) -> Result:
    """One run, of a fresh copy unless one is given.

    A run that can touch the reader's things is not repeated, so it always records its variables.
    """
    twin = twin or subject.copy()
    arguments = twin.of_input(case.arguments)
    expected = case.expected
    if twin.has_classes:  # what is expected must be made of the same classes and objects
        arguments, expected = twin.of_input((case.arguments, expected))
    variables = variables or not (twin.is_isolated or twin.is_inert)
    trace = subject.run(twin, arguments, None, budget, depth, variables)
    if task.passes:
        return Result(case, trace, bool(task.prints), not trace.error and task.passes(case, trace))
    printed = _seems_meant_to_print(trace, expected) if task.prints is None else task.prints
    got = trace.output if printed else trace.result
    return Result(case, trace, printed, not trace.error and task.agrees(got, expected, printed))
