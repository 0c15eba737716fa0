"""Marks one notebook: plans the work, and gathers what the workers report."""

import time
from typing import NamedTuple

from ...cell_log import defined
from ...exercises.lookup import functions_needed
from ...messages import language, tr
from ..exercises import TaggedExercise, exercises_checked, is_given, needed_by
from ..languages import is_shipped
from .assignments import Assignment
from .marks import Mark, Result
from .processes import SECONDS_TO_SET_UP, Workers
from .steps import Report, Step

SECONDS = 10  # for one statement of the student's, or one check
_PATIENT_HANGS = 2  # a file that hangs more often gets less time for a statement
_SECONDS_AFTER_THOSE = 2
_SECONDS_A_FILE = 600

# Each cell of the student's own: its name, its source, and the exercises to judge after it.
Plan = list[tuple[str, str, list[str]]]


class Outcome(NamedTuple):
    marks: dict[str, Mark]  # by the names of the exercises
    faults: list[str]  # of cells, each with its name


def _plan(
    cells: list[tuple[str, str]], assignment: Assignment, exercises: list[TaggedExercise]
) -> Plan:
    """An exercise is judged where its check stands, and after the last cell that defines it."""
    teachers = {cell.source.strip() for cell in assignment.notebook.cells}
    given = {cell.source for cell in assignment.notebook.cells if is_given(cell)}
    plan: Plan = []
    own_names: set[str] = set()
    for label, source in cells:
        if source.strip() and source.strip() not in teachers:
            plan.append((label, source, []))
            own_names.update(defined(source))
        elif source in given and not own_names.isdisjoint(defined(source)):
            plan.append((label, source, []))  # it takes back a name that the student had used
        if not plan:
            continue
        for exercise in exercises:
            if exercise.is_checked_by(source):
                plan[-1][2].append(exercise.name)
    for exercise in exercises:
        defining = [at for at, cell in enumerate(plan) if exercise.name in defined(cell[1])]
        if defining and not any(exercise.name in due for *_, due in plan[defining[-1] :]):
            plan[defining[-1]][2].append(exercise.name)
    return plan


class _Tally:
    """What the workers have reported on one notebook."""

    def __init__(self, plan: Plan, attempted: list[TaggedExercise]) -> None:
        self.plan = plan
        self.waiting = {exercise.name: exercise for exercise in attempted}
        not_reached = Mark(Result.WRONG, tr("It was not reached: too many cells hung."))
        self.marks = dict.fromkeys(self.waiting, not_reached)
        self.errors: dict[Step, str] = {}
        self.refusals: dict[Step, str] = {}  # each is named even if the student's code catches it

    def _label(self, step: Step) -> str:
        if step.kind == "statement":
            return self.plan[step.cell][0]
        return step.exercise or tr("A cell of the teacher's")

    def _why_undefined(self, name: str) -> str:
        """The last error of a cell that was to define this name."""
        errors = [
            words
            for step, words in self.errors.items()
            if words and step.kind == "statement" and name in defined(self.plan[step.cell][1])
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


def grade(
    cells: list[tuple[str, str]], assignment: Assignment, names: set[str], workers: Workers
) -> Outcome:
    """Runs a student's code cells, each given as its name and source, and marks those exercises.

    The caller holds the workers' `turn`.
    """
    exercises = [exercise for exercise in assignment.exercises if exercise.name in names]
    plan = _plan(cells, assignment, exercises)
    sources = [source for _, source, _ in plan]
    answered = {name for source in sources for name in defined(source)}
    attempted = [exercise for exercise in exercises if exercise.name in answered]
    checks = [check for exercise in attempted for check in exercise.checks]
    functions = [f for name in exercises_checked("\n".join(checks)) for f in functions_needed(name)]
    given = needed_by([*sources, *checks, *functions], assignment.notebook)
    lessons = {cell.source for cell in assignment.notebook.cells if is_shipped(cell)}
    tally = _Tally(plan, attempted)

    skipped: list[Step] = []
    deadline = time.monotonic() + _SECONDS_A_FILE
    while tally.waiting and time.monotonic() < deadline:
        job = {
            "language": language(),
            "given": [(source, source in lessons) for source in given],
            "cells": [cell[1:] for cell in plan],
            "exercises": {
                name: (exercise.names, exercise.checks, exercise.is_the_lessons)
                for name, exercise in tally.waiting.items()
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
    untried = dict.fromkeys((exercise.name for exercise in exercises), Mark(Result.NOT_ATTEMPTED))
    return Outcome(untried | tally.marks, tally.faults())
