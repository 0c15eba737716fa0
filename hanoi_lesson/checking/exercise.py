"""The kinds of exercise, and how each is judged from the names that a notebook defines."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from operator import attrgetter
from types import BuiltinFunctionType, FunctionType
from typing import Any

from ..cell_log import function_meant, notebook_names, why_outdated
from ..isolation.budget import FOR_AN_EXERCISE
from ..isolation.ownership import global_names
from ..isolation.subject import Subject
from ..messages import listed, tr, translatable
from ..python_errors import plain_cause
from ..tracing.records import Trace
from ..tracing.values import error_text, short_repr
from ..words import joined
from .blame import FINISH, SMALLER_PROBLEM
from .findings import Finding, found
from .functions.against import as_arguments
from .functions.answer import judge_answer
from .functions.compare import same
from .functions.judge import judge
from .functions.task import Case, Task
from .parts import BASE_CASE
from .predictions import is_computed
from .verdict import Verdict, with_notes

Names = Mapping[str, Any]
_PRINTING_HELPERS = {"move", "tower_of_2", "make_move"}
_HELPERS = {*_PRINTING_HELPERS, "peg_after"}  # a solver may call these, and no other given function
_PACKAGE_SOLVERS = {
    "solve",
    "solve_by_counting",
    "solve_by_swapping",
    "solve_from",
    "solve_with_stack",
}
# For each step of the recipe, the titles of the notebook's hints that help with it.
Hints = Mapping[str, tuple[str, ...]]
RECIPE_HINTS: Hints = {
    BASE_CASE: (translatable("Hint: base case"),),
    SMALLER_PROBLEM: (translatable("Hint: smaller problem"),),
    FINISH: (translatable("Hint: trust and finish"),),
}
# These two hints are about the first call and the second.
HINTS_BY_CALL: Hints = {
    **RECIPE_HINTS,
    SMALLER_PROBLEM: RECIPE_HINTS[SMALLER_PROBLEM] + RECIPE_HINTS[FINISH],
}


def hints_on_a_bug(*steps: str) -> Hints:
    """The hints of a repair are numbered, and help only with the step that its bug is in."""
    return dict.fromkeys(steps, (translatable("Hint 1"),))


def _not_yet(kind: str, **facts: Any) -> Verdict:
    return Verdict("no-moves", [found(kind, **facts)])


def _file_of(function: Any) -> str | None:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code and code.co_filename


def _given_functions(function: Any, given: Collection[str]) -> dict[str, FunctionType]:
    """The functions with these names, but for those written anew in the answer's cell."""
    outside = getattr(inspect.unwrap(function), "__globals__", {})
    meant = {name: function_meant(name, outside) for name in given}
    present = {name: inspect.unwrap(other) for name, other in meant.items() if other}
    return {
        name: other
        for name, other in present.items()
        if isinstance(other, FunctionType)
        and (name in _HELPERS or _file_of(other) != _file_of(function))
    }


def _unless_a_cell_was_skipped(verdict: Verdict, given: Collection[str], names: Names) -> Verdict:
    """The verdict, unless the run only lacked something that the lesson defines."""
    error = verdict.trace and verdict.trace.error
    if isinstance(error, NameError) and error.name in given:
        return _lesson_not_run(str(error.name), names)
    place = verdict.trace and verdict.trace.ended_at
    if isinstance(error, TypeError) and place:
        for name in global_names(place.code, place.code.co_filename) & {*given}:
            if name in names and not function_meant(name, names):
                return _lesson_not_run(name, names)
    return verdict


def _lesson_not_run(name: str, names: Names) -> Verdict:
    if name in names:
        return _not_yet("lesson's name reused", name=name, value=short_repr(names[name]))
    return _not_yet("lesson not run", name=name)


def _finished(verdict: Verdict, name: str, answer: Any, subject: Subject, hints: Hints) -> Verdict:
    """The verdict with its hint and notes; or else that a helper is no longer in the notebook."""
    outside = getattr(inspect.unwrap(answer), "__globals__", {})
    for helper in (code.co_name for code in subject.codes):
        outdated = why_outdated(helper, outside.get(helper)) if helper in outside else None
        if outdated:
            return _outdated(helper, outdated.error)
    if titles := hints.get(verdict.step or ""):
        hint = found("see hint", titles=listed(tr('"{title}"', title=tr(one)) for one in titles))
        verdict = replace(verdict, findings=[*verdict.findings, hint])
    return with_notes(verdict, name, answer, subject.reused)


def _outdated(name: str, error: BaseException | None) -> Verdict:
    """That the cell which defined a name has dropped it, or has failed with this error."""
    if error is None:
        return _not_yet("renamed", name=name)
    findings: list[Finding] = [found("cell failed", name=name)]
    cause = plain_cause(error)
    if isinstance(error, SyntaxError) and error.lineno:
        cause = cause or tr("Python cannot read it: {error}.", error=error.msg)
        text = (error.text or "").strip()
        findings.append(found("syntax error", number=error.lineno, cause=cause, text=text))
    else:
        findings.append(found("hint", text=joined(error_text(error), cause)))
        if type(error) is NameError:
            findings.append(found("unknown name, or text"))
    return Verdict("no-moves", findings)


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
    hints: Hints = field(default_factory=lambda: RECIPE_HINTS)

    def task(self) -> Task:
        cases = [Case(given, self.truth(*given)) for given in map(as_arguments, self.inputs())]
        return Task(
            cases,
            self.truth,
            self.recursive,
            self.prints,
            self.same,
            self.mistakes,
            FOR_AN_EXERCISE,
            is_the_lessons=True,
        )

    def judge(self, answer: Any, names: Names, given: Collection[str]) -> Verdict:
        subject = Subject(answer, _given_functions(answer, given).values())
        hints = self.hints if self.recursive else {}
        return _finished(judge(subject, self.task()), self.name, answer, subject, hints)


@dataclass(frozen=True)
class Solver:
    """A solver to write: for a tower of `size` only, or else for any from `smallest` disks up."""

    name: str
    parameters: tuple[str, ...] = ("n", "source", "auxiliary", "target")  # by their roles
    size: int | None = None
    smallest: int = 1
    recursive: bool | None = True
    hints: Hints = field(default_factory=lambda: RECIPE_HINTS)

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

    def judge(self, answer: Any, names: Names, given: Collection[str]) -> Verdict:
        if is_computed(self.name, answer, given, may_use_own=not self.call):
            return Verdict("wrong-method", [found("computed", name=self.name)])
        expected = self.answer
        if self.call:
            name, *arguments = self.call
            function = function_meant(name, names) or function_meant(name, notebook_names())
            if name not in names or not function:
                return _lesson_not_run(name, names)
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
class Moves:
    """A list of moves to write."""

    name: str
    disks: int
    source: str
    target: str

    def judge(self, answer: Any, names: Names, given: Collection[str]) -> Verdict:
        from .hanoi.moves import check_moves

        if is_computed(self.name, answer, given, may_use_own=True):
            return Verdict("wrong-method", [found("computed", name=self.name)])
        verdict = check_moves(answer, disks=self.disks, source=self.source, target=self.target)
        return with_notes(verdict, self.name, answer, {})


Exercise = Function | Solver | Prediction | Moves


def verdict_on(
    exercise: Exercise, names: Names, given: Collection[str], others: Collection[str]
) -> Verdict:
    """The verdict on an exercise, as these names now define it.

    `given` are the functions that its notebook defines, and `others` the notebook's other
    exercises. Neither is ever blamed.
    """
    answer = names.get(exercise.name)
    if outdated := why_outdated(exercise.name, answer):
        return _outdated(exercise.name, outdated.error)
    if exercise.name not in names:
        return _not_yet("not defined", name=exercise.name)
    if isinstance(exercise, Function | Solver):
        if not callable(answer):
            return _not_yet("not a function", name=exercise.name, value=short_repr(answer))
        if isinstance(answer, type | BuiltinFunctionType):
            return _not_yet("imported over", name=exercise.name)
    verdict = exercise.judge(answer, names, [*given, *others])
    return _unless_a_cell_was_skipped(verdict, given, names)
