"""Marks one notebook. A check earns its point if it passes where it stands, or at the end."""

import re
import time
from collections import defaultdict
from typing import NamedTuple

from ...bound_names import names_bound
from ...messages import language, tr
from ..exercises import TaggedExercise
from ..shipped import is_shipped_stub
from .assignments import Assignment
from .marks import Mark, Result
from .processes import SECONDS_TO_SET_UP, Workers
from .reports import CellToRun, Position, Report
from .running_order import StudentsCell, running_order

SECONDS = 10  # for one statement of the student's, or of a check
_PATIENT_HANGS = 2  # a file that hangs more often gets less time for a statement
_SECONDS_AFTER_THOSE = 2
_SECONDS_A_FILE = 600


class Grades(NamedTuple):
    marks: dict[str, Mark]  # by the names of the exercises
    faults: list[str]  # of cells, each with its name


class _Tally:
    """What the workers have reported on one notebook."""

    def __init__(self, cells: list[CellToRun]) -> None:
        self.cells = cells
        self.ends: dict[int, Report] = {}  # by the place of the cell
        self.refusals: dict[int, str] = {}  # each is named even if the student's code catches it

    def note(self, report: Report) -> None:
        if report.position and report.event == "refused":
            self.refusals[report.position.cell] = report.words
        elif report.position and report.event == "end":
            self.ends[report.position.cell] = report

    def _failed(self, kind: str) -> list[tuple[CellToRun, Report]]:
        ends = ((self.cells[index], end) for index, end in sorted(self.ends.items()))
        return [(cell, end) for cell, end in ends if cell.kind == kind and end.words]

    def _given_cell_that_failed(self, exercise: TaggedExercise, end: Report) -> str:
        """The error of a teacher's cell that lacked something, and that this exercise needs."""
        answers = (cell.source for cell in self.cells if exercise.name in names_bound(cell.source))
        used = {end.unknown_name, *re.findall(r"\w+", "\n".join([*answers, *exercise.checks]))}
        for cell, failure in self._failed("given"):
            could_not_run = failure.was_stopped or (
                failure.is_undecided and not failure.unknown_name
            )
            if could_not_run and not used.isdisjoint(names_bound(cell.source, with_imports=True)):
                return failure.words
        return ""

    def _without_a_point(self, exercise: TaggedExercise, end: Report) -> Mark:
        errors = [
            e.words for cell, e in self._failed("own") if exercise.name in names_bound(cell.source)
        ]
        if error := self._given_cell_that_failed(exercise, end):
            return Mark(
                Result.NOT_JUDGED, tr("A cell of the teacher's failed: {error}", error=error)
            )
        if end.unknown_name in exercise.names:
            return Mark(Result.WRONG, errors[-1] if errors else end.words)
        # The lesson's checks stop a student's runaway themselves.
        if end.is_undecided or (end.was_stopped and exercise.is_the_lessons):
            return Mark(
                Result.NOT_JUDGED, tr("Its check decided nothing: {error}", error=end.words)
            )
        return Mark(Result.WRONG, end.words, end.part)

    def mark(self, exercise: TaggedExercise) -> Mark:
        """Each of its check cells must have passed once. A failure is told by its first try."""
        tries = defaultdict(list)
        for index, end in sorted(self.ends.items()):
            tries[self.cells[index].number].append(end)
        for number in exercise.check_numbers:
            if not tries[number]:
                return Mark(Result.WRONG, tr("It was not reached: too many cells hung."))
            if not any(end.passed for end in tries[number]):
                return self._without_a_point(exercise, tries[number][0])
        return Mark(Result.RIGHT)

    def faults(self) -> list[str]:
        said = [*self.refusals.items()]
        for index, end in sorted(self.ends.items()):
            is_named = index in self.refusals and "PermissionError" in end.words
            if end.words and self.cells[index].kind != "check" and not is_named:
                said.append((index, end.words))
        teachers = tr("A cell of the teacher's")
        return [*dict.fromkeys(f"{self.cells[at].name or teachers}: {words}" for at, words in said)]


def _was_attempted(exercise: TaggedExercise, cells: list[CellToRun]) -> bool:
    sources = (cell.source.strip() for cell in cells if cell.kind == "own")
    answers = {source for source in sources if exercise.name in names_bound(source)}
    return not all(map(is_shipped_stub, answers - {exercise.stub.strip()}))


def _run(cells: list[CellToRun], assignment: Assignment, workers: Workers) -> _Tally:
    """If a statement hangs, a new worker starts from the top, and leaves its cell at that point."""
    tally = _Tally(cells)
    skipped: list[Position] = []
    deadline = time.monotonic() + _SECONDS_A_FILE
    while time.monotonic() < deadline:
        job = {
            "language": language(),
            "cells": cells,
            "answers": {exercise.name: exercise.names for exercise in assignment.exercises},
            "skipped": skipped,
            "seconds": _SECONDS_A_FILE,
        }
        patience = SECONDS if len(skipped) < _PATIENT_HANGS else _SECONDS_AFTER_THOSE
        limits = {"given": SECONDS_TO_SET_UP, "own": patience, "check": SECONDS}
        reports = workers.reports(job, assignment.files, [limits[c.kind] for c in cells], deadline)
        for report in reports:
            tally.note(report)
        if not (reports and reports[-1].was_stopped and reports[-1].position):
            break
        skipped.append(reports[-1].position)
    return tally


def grade(
    own: list[StudentsCell], assignment: Assignment, names: set[str], workers: Workers
) -> Grades:
    """Runs a student's code cells, and marks the exercises with these names.

    The caller holds the workers' `turn`.
    """
    cells = running_order(own, assignment)
    exercises = [exercise for exercise in assignment.exercises if exercise.name in names]
    checks = {cell.number: cell for cell in cells if cell.kind == "check" and cell.name in names}
    tally = _run([*cells, *(checks[number] for number in sorted(checks))], assignment, workers)
    marks = {}
    for exercise in exercises:
        mark = tally.mark(exercise)
        is_untried = mark.result is not Result.RIGHT and not _was_attempted(exercise, cells)
        marks[exercise.name] = Mark(Result.NOT_ATTEMPTED) if is_untried else mark
    return Grades(marks, tally.faults())
