"""Marks one notebook: starts its workers, and gathers what they report."""

import time
from typing import NamedTuple

from ...cell_log import defined
from ...messages import language, tr
from ..exercises import TaggedExercise
from .assignments import Assignment, exercise_names
from .marks import Mark, Result
from .plan import Cell, functions_checked, own_cells, plan
from .processes import SECONDS_TO_SET_UP, Workers
from .steps import Action, Report, Step

SECONDS = 10  # for one statement of the student's, or one check
_PATIENT_HANGS = 2  # a file that hangs more often gets less time for a statement
_SECONDS_AFTER_THOSE = 2
_SECONDS_A_FILE = 600


class Outcome(NamedTuple):
    marks: dict[str, Mark]  # by the names of the exercises
    faults: list[str]  # of cells, each with its name


class _Tally:
    """What the workers have reported on one notebook."""

    def __init__(self, plan: list[Action], attempted: list[TaggedExercise]) -> None:
        self.plan = plan
        self.waiting = {exercise.name: exercise for exercise in attempted}
        not_reached = Mark(Result.WRONG, tr("It was not reached: too many cells hung."))
        self.marks = dict.fromkeys(self.waiting, not_reached)
        self.errors: dict[Step, str] = {}
        self.refusals: dict[Step, str] = {}  # each is named even if the student's code catches it

    def _label(self, step: Step) -> str:
        if step.kind == "statement":
            return self.plan[step.action].name
        return step.exercise or tr("A cell of the teacher's")

    def _why_undefined(self, name: str) -> str:
        """The last error of a cell that was to define this name."""
        errors = [
            words
            for step, words in self.errors.items()
            if words and step.kind == "statement" and name in defined(self.plan[step.action].source)
        ]
        return errors[-1] if errors else tr("Nothing called {name} was defined.", name=name)

    def _mark(self, report: Report, exercise: TaggedExercise) -> Mark:
        if report.passed:
            return Mark(Result.RIGHT)
        if report.undefined:
            return Mark(Result.WRONG, self._why_undefined(report.undefined))
        # The lesson's checks stop a student's runaway themselves.
        check_hung = report.was_stopped and exercise.is_the_lessons
        given_failed = any(words for step, words in self.errors.items() if step.kind == "given")
        if report.check_failed or check_hung or (given_failed and "NameError" in report.words):
            return Mark(Result.NOT_JUDGED, tr("Its check failed: {error}", error=report.words))
        return Mark(Result.WRONG, report.words, report.part)

    def note(self, report: Report, step: Step) -> None:
        if report.event == "refused":
            self.refusals[step] = report.words
        elif report.event == "end" and step.kind != "check":
            self.errors[step] = report.words
        elif report.event == "end" and step.exercise in self.waiting:
            self.marks[step.exercise] = self._mark(report, self.waiting[step.exercise])
            if report.passed:
                del self.waiting[step.exercise]

    def faults(self) -> list[str]:
        said = [*self.refusals.items()]
        for step, words in self.errors.items():
            is_named = step in self.refusals and "PermissionError" in words
            if words and not is_named:
                said.append((step, words))
        return [*dict.fromkeys(f"{self._label(step)}: {words}" for step, words in said)]


def _final_mark(exercise: TaggedExercise, mark: Mark | None, own: list[Cell]) -> Mark:
    """An unchanged stub that does not pass was not attempted."""
    answers = {source.strip() for _, source in own if exercise.name in defined(source)}
    is_unchanged = answers == {exercise.stub.strip()}
    if mark is None or (is_unchanged and mark.result is not Result.RIGHT):
        return Mark(Result.NOT_ATTEMPTED)
    return mark


def grade(cells: list[Cell], assignment: Assignment, names: set[str], workers: Workers) -> Outcome:
    """Runs a student's code cells, and marks the exercises with these names.

    The caller holds the workers' `turn`.
    """
    exercises = [exercise for exercise in assignment.exercises if exercise.name in names]
    own = own_cells(cells, assignment)
    defined_names = {name for _, source in own for name in defined(source)}
    judged = [exercise for exercise in exercises if exercise.name in defined_names]
    actions = plan(cells, own, assignment, judged)
    tally = _Tally(actions, judged)

    skipped: list[Step] = []
    deadline = time.monotonic() + _SECONDS_A_FILE
    while tally.waiting and time.monotonic() < deadline:
        job = {
            "language": language(),
            "plan": actions,
            "answers": [*exercise_names([assignment])],
            "exercises": {
                name: (e.names, [*zip(e.check_numbers, e.checks)], functions_checked(e))
                for name, e in tally.waiting.items()
            },
            "skipped": skipped,
            "seconds": _SECONDS_A_FILE,
        }
        patience = SECONDS if len(skipped) < _PATIENT_HANGS else _SECONDS_AFTER_THOSE
        seconds = {"given": SECONDS_TO_SET_UP, "statement": patience, "check": SECONDS}
        reports = workers.reports(job, assignment.files, seconds, deadline)
        for report in reports:
            if report.step:
                tally.note(report, report.step)
        stopped = [report.step for report in reports if report.was_stopped and report.step]
        if not stopped:
            break
        skipped += stopped
    marks = {e.name: _final_mark(e, tally.marks.get(e.name), own) for e in exercises}
    return Outcome(marks, tally.faults())
