"""The kinds of exercise, and how each is judged from the names that a notebook defines."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from types import BuiltinFunctionType, FunctionType
from typing import Any

from .. import solvers
from ..cell_log import function_meant, notebook_names
from ..isolation.subject import Subject
from ..messages import tr
from ..tracing.records import Trace
from ..tracing.values import error_text, short_repr
from .earlier_cells import (
    Globals,
    globals_of,
    if_a_helper_is_outdated,
    if_outdated,
    lesson_not_run,
    not_yet,
    unless_a_cell_was_skipped,
    with_notes,
)
from .findings import about_a_line, found
from .functions.against import as_arguments
from .functions.answer import judge_answer
from .functions.compare import same
from .functions.judge import judge_function
from .functions.task import RETURNED, Arguments, Case, Task
from .hints import RECIPE_HINTS, SOLVER_HINTS, Hints, with_hint
from .predictions import is_computed
from .verdict import Verdict

_PACKAGES_SOLVERS = {name for name in vars(solvers) if name.startswith("solve")}


def _file_of(function: Any) -> str | None:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code and code.co_filename


def _given_functions(
    answer: Any, given: Collection[str], always: Collection[str] = ()
) -> dict[str, FunctionType]:
    """The functions with these names. One in the answer's cell is left out, unless in `always`."""
    functions = {}
    for name in given:
        meant = function_meant(name, globals_of(answer))
        function = meant and inspect.unwrap(meant)
        if isinstance(function, FunctionType):
            if name in always or _file_of(function) != _file_of(answer):
                functions[name] = function
    return functions


def _finished(verdict: Verdict, name: str, answer: Any, subject: Subject, hints: Hints) -> Verdict:
    """The verdict on a function, with its hint and its notes."""
    outdated = if_a_helper_is_outdated(subject, globals_of(answer))
    if outdated is not None:
        return outdated
    return with_notes(with_hint(verdict, hints), name, answer, subject.reused)


@dataclass(frozen=True)
class Function:
    """A function to write. `inputs` makes every small case of the task, smallest first.

    `needs_no_call` says which inputs are base cases. It is None if recursion is not allowed.
    `mistakes` maps a likely wrong function to the reply that it gets.
    """

    name: str
    truth: Callable[..., Any]
    inputs: Callable[[], Iterable[Any]]
    needs_no_call: Callable[..., bool] | None
    # The parts of a call's outcome that count. The truth returns that part, or a tuple of them.
    parts: tuple[str | int, ...] = (RETURNED,)
    accept: Callable[..., bool] | None = None
    any_order: bool = False
    same: Callable[[Any, Any], bool] | None = None
    mistakes: Mapping[Callable[..., Any], str] = field(default_factory=dict)
    hints: Hints = field(default_factory=lambda: RECIPE_HINTS)

    @property
    def recursive(self) -> bool:
        return self.needs_no_call is not None

    def _case(self, arguments: Arguments) -> Case:
        expected = self.truth(*arguments)
        values = expected if len(self.parts) > 1 else [expected]
        return Case(arguments, dict(zip(self.parts, values, strict=True)))

    def task(self) -> Task:
        return Task(
            [self._case(as_arguments(given)) for given in self.inputs()],
            self.recursive,
            self.any_order,
            self.same,
            self.accept,
            needs_no_call=self.needs_no_call,
            mistakes=self.mistakes,
            is_the_lessons=True,
        )

    def check(self, answer: Any, names: Globals, given: Collection[str]) -> Verdict:
        subject = Subject(answer, _given_functions(answer, given).values())
        hints = self.hints if self.recursive else {}
        return _finished(judge_function(subject, self.task()), self.name, answer, subject, hints)


@dataclass(frozen=True)
class Solver:
    """A solver to write: for a tower of `size` only, or else for any from `smallest` disks up."""

    name: str
    parameters: tuple[str, ...] = ("n", "source", "auxiliary", "target")  # by their roles
    size: int | None = None
    smallest: int = 1
    recursive: bool | None = True
    # Of the notebook's functions, it may call only these. The first is the lesson's `move`.
    move_makers: tuple[str, ...] = ("move",)
    other_helpers: tuple[str, ...] = ()
    hints: Hints = field(default_factory=lambda: SOLVER_HINTS)

    def check(self, answer: Any, names: Globals, given: Collection[str]) -> Verdict:
        # Reading moves takes long to import, and most exercises have no use for it.
        from .hanoi.known_solver import check_known_solver, line_that_names
        from .hanoi.move_helper import wording_of

        may_call = {*self.move_makers, *self.other_helpers}
        functions = _given_functions(answer, given, always=may_call)
        helpers = self.move_makers
        if helpers[0] in functions and not wording_of(functions[helpers[0]]):
            del functions[helpers[0]]  # the reader has written their own
            helpers = ()
        subject = Subject(answer, functions.values())
        not_defined = {name for name in given if name not in globals_of(answer)}
        own = {code.co_name for code in subject.codes}
        forbidden = (functions.keys() | not_defined | _PACKAGES_SOLVERS) - may_call - own
        if named := line_that_names(subject, forbidden):
            other, place = named
            findings = about_a_line("hands over", place, other=other, name=self.name)
            return Verdict("wrong-method", findings)
        task = self.parameters, self.size, self.smallest, self.recursive
        verdict = check_known_solver(subject, self.name, helpers, *task)
        return _finished(verdict, self.name, answer, subject, self.hints if self.recursive else {})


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

    def check(self, answer: Any, names: Globals, given: Collection[str]) -> Verdict:
        if is_computed(self.name, answer, given, may_use_own=not self.call):
            return Verdict("wrong-method", [found("computed", name=self.name)])
        expected = self.answer
        if self.call:
            name, *arguments = self.call
            function = function_meant(name, names) or function_meant(name, notebook_names())
            if name not in names or not function:
                return lesson_not_run(name, names)
            subject = Subject(function)
            trace = subject.run(subject.copy(), tuple(arguments))
            try:
                if trace.error:
                    raise trace.error
                expected = self.read(trace)
            except (Exception, SystemExit) as error:
                finding = found("lesson changed", call=trace.root, error=error_text(error))
                return Verdict("unreadable", [finding], trace=trace)
        replies = {wrong: tr(reply) for wrong, reply in self.replies.items()}
        verdict = judge_answer(answer, expected, replies if same(expected, self.answer) else {})
        return with_notes(verdict, self.name, answer, {})


@dataclass(frozen=True)
class MovesExercise:
    """A list of moves to write."""

    name: str
    disks: int
    source: str
    target: str

    def check(self, answer: Any, names: Globals, given: Collection[str]) -> Verdict:
        from .hanoi.moves import check_moves

        if is_computed(self.name, answer, given, may_use_own=True):
            return Verdict("wrong-method", [found("computed", name=self.name)])
        verdict = check_moves(answer, disks=self.disks, source=self.source, target=self.target)
        return with_notes(verdict, self.name, answer, {})


Exercise = Function | Solver | Prediction | MovesExercise


def verdict_on(
    exercise: Exercise, names: Globals, given: Collection[str], others: Collection[str]
) -> Verdict:
    """The verdict on an exercise, as these names now define it.

    `given` are the functions that its notebook defines, and `others` the notebook's other
    exercises. Neither is ever blamed.
    """
    answer = names.get(exercise.name)
    outdated = if_outdated(exercise.name, answer)
    if outdated is not None:
        return outdated
    if exercise.name not in names:
        return not_yet("not defined", name=exercise.name)
    if isinstance(exercise, Function | Solver):
        if not callable(answer):
            return not_yet("not a function", name=exercise.name, value=short_repr(answer))
        if isinstance(answer, type | BuiltinFunctionType):
            return not_yet("imported over", name=exercise.name)
    verdict = exercise.check(answer, names, [*given, *others])
    return unless_a_cell_was_skipped(verdict, given, names)
