"""The kinds of exercise, and how each is judged from the names that a notebook defines."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from types import FunctionType
from typing import Any

from ..cell_log import why_outdated
from ..messages import tr
from ..tracing.records import Trace
from ..tracing.subject import Subject
from ..tracing.values import error_text, short_repr
from .findings import found
from .functions.against import as_arguments
from .functions.answer import check_answer
from .functions.compare import same
from .functions.judge import judge
from .functions.task import Case, Task
from .verdict import Verdict

Names = Mapping[str, Any]
_BUDGET = 300_000  # for one run: the inputs are small, so that a runaway can be stopped early
_PRINTING_HELPERS = {"move", "tower_of_2", "make_move"}
_HELPERS = {*_PRINTING_HELPERS, "peg_after"}  # a solver may call these, and no other given function
_PACKAGE_SOLVERS = {
    "solve",
    "solve_by_counting",
    "solve_by_swapping",
    "solve_from",
    "solve_with_stack",
}


def _not_yet(kind: str, **facts: Any) -> Verdict:
    return Verdict("no-moves", [found(kind, **facts)])


def _file_of(function: Any) -> str | None:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code and code.co_filename


def _given_functions(function: Any, given: Collection[str]) -> dict[str, FunctionType]:
    """The functions with these names, but for those written anew in the answer's cell."""
    outside = getattr(inspect.unwrap(function), "__globals__", {})
    present = {name: inspect.unwrap(outside[name]) for name in given if callable(outside.get(name))}
    return {
        name: other
        for name, other in present.items()
        if isinstance(other, FunctionType)
        and (name in _HELPERS or _file_of(other) != _file_of(function))
    }


def _unless_a_cell_was_skipped(verdict: Verdict, given: Collection[str]) -> Verdict:
    """The verdict, unless the run only lacked something that the lesson defines."""
    error = verdict.trace and verdict.trace.error
    if isinstance(error, NameError) and error.name in given:
        return _not_yet("lesson not run", name=error.name)
    return verdict


@dataclass(frozen=True)
class Function:
    """A function to write. `inputs` makes every small case of the task, smallest first.

    `mistakes` maps a likely wrong function to the reply that it gets.
    """

    name: str
    truth: Callable[..., Any]
    inputs: Callable[[], Iterable[Any]]
    recursive: bool = True
    prints: bool = False
    same: Callable[[Any, Any], bool] | None = None
    mistakes: Mapping[Callable[..., Any], str] = field(default_factory=dict)

    def task(self) -> Task:
        cases = [Case(given, self.truth(*given)) for given in map(as_arguments, self.inputs())]
        return Task(
            cases, self.truth, self.recursive, self.prints, self.same, self.mistakes, _BUDGET
        )

    def judge(self, answer: Any, names: Names, given: Collection[str]) -> Verdict:
        return judge(Subject(answer, _given_functions(answer, given).values()), self.task())


@dataclass(frozen=True)
class Solver:
    """A solver to write: for a tower of `size` only, or else for any from `smallest` disks up."""

    name: str
    parameters: tuple[str, ...] = ("n", "source", "auxiliary", "target")  # by their roles
    size: int | None = None
    smallest: int = 1
    recursive: bool | None = True

    def judge(self, answer: Any, names: Names, given: Collection[str]) -> Verdict:
        # Reading moves takes long to import, and most exercises have no use for it.
        from .hanoi.known_solver import check_known_solver, is_lessons_move, line_that_names

        functions, helpers = _given_functions(answer, given), _PRINTING_HELPERS
        if "move" in functions and not is_lessons_move(functions["move"]):
            del functions["move"]
            helpers = set()
        subject = Subject(answer, functions.values())
        others = (functions.keys() | _PACKAGE_SOLVERS | {"hanoi"}) - _HELPERS
        if named := line_that_names(subject, others - {code.co_name for code in subject.codes}):
            finding = found("hands over", named[1], other=named[0], name=self.name)
            return Verdict("wrong-method", [finding], home=named[1].code)
        task = self.parameters, self.size, self.smallest, self.recursive
        return check_known_solver(subject, self.name, helpers, *task)


@dataclass(frozen=True)
class Prediction:
    """A value to work out. With `call`, a run of the notebook's own function gives it.

    `replies` maps a likely wrong answer to a reply. They hold as long as the answer is `answer`.
    """

    name: str
    answer: Any
    replies: Mapping[Any, str]
    call: tuple[Any, ...] = ()  # the function's name, and its arguments
    read: Callable[[Trace], Any] = attrgetter("result")

    def judge(self, answer: Any, names: Names, given: Collection[str]) -> Verdict:
        expected = self.answer
        if self.call:
            name, *arguments = self.call
            if not callable(names.get(name)):
                return _not_yet("lesson not run", name=name)
            subject = Subject(names[name])
            trace = subject.run(subject.copy(), tuple(arguments))
            try:
                if trace.error:
                    raise trace.error
                expected = self.read(trace)
            except (Exception, SystemExit) as error:
                finding = found("lesson changed", call=trace.root, error=error_text(error))
                return Verdict("unreadable", [finding], trace=trace)
        replies = {wrong: tr(reply) for wrong, reply in self.replies.items()}
        return check_answer(answer, expected, hints=replies if same(expected, self.answer) else {})


@dataclass(frozen=True)
class Moves:
    """A list of moves to write."""

    name: str
    disks: int
    source: str
    target: str

    def judge(self, answer: Any, names: Names, given: Collection[str]) -> Verdict:
        from .hanoi.moves import check_moves

        return check_moves(answer, disks=self.disks, source=self.source, target=self.target)


Exercise = Function | Solver | Prediction | Moves


def verdict_on(
    exercise: Exercise, names: Names, given: Collection[str], others: Collection[str]
) -> Verdict:
    """The verdict on an exercise, as these names now define it.

    `given` are the functions that its notebook defines, and `others` the notebook's other
    exercises. Neither is ever blamed.
    """
    answer = names.get(exercise.name)
    if reason := why_outdated(exercise.name, answer):
        return _not_yet(reason, name=exercise.name)
    if exercise.name not in names:
        return _not_yet("not defined", name=exercise.name)
    if isinstance(exercise, Function | Solver) and not callable(answer):
        return _not_yet("not a function", name=exercise.name, value=short_repr(answer))
    return _unless_a_cell_was_skipped(exercise.judge(answer, names, [*given, *others]), given)
