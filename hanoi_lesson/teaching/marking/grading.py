"""Marks one notebook: plans the work, and watches over the process that does it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from nbformat import NotebookNode

from ...cell_log import defined
from ...exercises.lookup import functions_needed
from ...messages import language, tr
from ..exercises import TaggedExercise, exercises_checked, needed_by
from .confinement import MOST_MEMORY
from .steps import Report, Step, parsed

SECONDS = 10  # for one statement of the student's, or one check
_PATIENT_HANGS = 2  # a file that hangs more often gets less time for a statement
_SECONDS_AFTER_THOSE = 2
_SECONDS_TO_SET_UP = 60  # a busy machine is slow to import, and that must not cost the student
_SECONDS_A_FILE = 600
_START = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    "from hanoi_lesson.teaching.marking.worker import main; main()"
)
_VARIABLES_KEPT = ("SYSTEMROOT", "LD_LIBRARY_PATH")  # the others may hold the teacher's secrets


class Assignment(NamedTuple):
    """One of the teacher's notebooks."""

    name: str
    notebook: NotebookNode
    exercises: list[TaggedExercise]
    files: dict[str, bytes]  # that its cells use


class Outcome(NamedTuple):
    passed: set[str]
    mistakes: dict[str, str]  # from an exercise's name to its verdict
    faults: list[str]  # of cells, each with its name


@cache
def _font_cache() -> str:
    """Matplotlib's list of fonts, made now: a student's process could not make it."""
    from matplotlib import font_manager, get_cachedir  # noqa: F401

    return get_cachedir()


def _memory_of(process: subprocess.Popen[bytes]) -> int:
    with suppress(psutil.Error):
        own = psutil.Process(process.pid)
        # On Windows, a venv's python.exe only starts the real one.
        family = [own, *own.children()] if sys.platform == "win32" else [own]
        return int(sum(member.memory_info().rss for member in family))
    return 0


def _reports(job: dict[str, Any], files: dict[str, bytes], seconds: int) -> Iterator[Report]:
    """What a new worker reports. If it has to be stopped, the last report says where and why."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder, "scratch")
        log = Path(folder, "log")
        for name, content in {".keep": b"", **files}.items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(content)
        Path(folder, "job").write_text(json.dumps(job), encoding="utf-8")
        variables = {name: os.environ[name] for name in _VARIABLES_KEPT if name in os.environ}
        variables |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "IPYTHONDIR"), str(scratch))
        variables |= {"MPLCONFIGDIR": _font_cache(), "MPLBACKEND": "agg", "OMP_NUM_THREADS": "1"}
        with Path(folder, "job").open("rb") as given, log.open("wb") as written:
            process = subprocess.Popen(
                [sys.executable, "-IBXutf8", "-c", _START, *map(os.path.abspath, sys.path)],
                stdin=given,
                stdout=written,
                stderr=subprocess.DEVNULL,
                cwd=scratch,
                env=variables,
            )
        try:
            yield from _watched(process, log, seconds)
        finally:
            process.kill()
            process.wait()


def _watched(process: subprocess.Popen[bytes], log: Path, seconds: int) -> Iterator[Report]:
    limits = {"given": _SECONDS_TO_SET_UP, "statement": seconds, "check": SECONDS}
    step: Step | None = None
    started = time.monotonic()
    unread = b""
    reason = ""
    with log.open("rb") as file:
        while not reason:
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.05)
            has_ended = process.returncode is not None
            *lines, unread = (unread + file.read()).split(b"\n")
            for report in filter(None, map(parsed, lines)):
                if report.event == "done":
                    return
                if report.event == "start":
                    step = report.step
                    started = time.monotonic()
                yield report
            limit = limits[step.kind] if step else _SECONDS_TO_SET_UP
            if has_ended:
                reason = tr("It ended Python.")
            elif time.monotonic() > started + limit:
                reason = tr("It was still running after {seconds} seconds.", seconds=limit)
            elif _memory_of(process) > MOST_MEMORY:
                reason = tr("It used too much memory.")
    if step is None:
        raise ValueError(tr("Python could not be started to mark it: {error}", error=reason))
    yield Report("end", step, reason, was_stopped=True)


def _plan(
    cells: list[tuple[str, str]], assignment: Assignment, exercises: list[TaggedExercise]
) -> list[tuple[str, str, list[str]]]:
    """Each cell of the student's own: its name, its source, and the exercises to judge after it.

    An exercise is judged where its check stands, and after the last cell that defines it.
    """
    teachers = {cell.source.strip() for cell in assignment.notebook.cells}
    plan: list[tuple[str, str, list[str]]] = []
    for label, source in cells:
        if source.strip() and source.strip() not in teachers:
            plan.append((label, source, []))
        if not plan:
            continue
        for exercise in exercises:
            if source in exercise.checks or exercise.name in exercises_checked(source):
                plan[-1][2].append(exercise.name)
    for exercise in exercises:
        defining = [at for at, cell in enumerate(plan) if exercise.name in defined(cell[1])]
        if defining and not any(exercise.name in due for *_, due in plan[defining[-1] :]):
            plan[defining[-1]][2].append(exercise.name)
    return plan


def grade(cells: list[tuple[str, str]], assignment: Assignment, names: set[str]) -> Outcome:
    """Runs a student's code cells, each given as its name and source, and judges those exercises.

    An exercise that was not attempted neither passes nor has a mistake.
    """
    plan = _plan(cells, assignment, [e for e in assignment.exercises if e.name in names])
    sources = [source for _, source, _ in plan]
    attempted = names & {name for source in sources for name in defined(source)}
    waiting = {e.name: e for e in assignment.exercises if e.name in attempted}
    checks = [check for exercise in waiting.values() for check in exercise.checks]
    functions = [f for name in exercises_checked("\n".join(checks)) for f in functions_needed(name)]
    given = needed_by([*sources, *checks, *functions], assignment.notebook)
    passed: set[str] = set()
    faults: dict[Step, str] = {}
    refusals: dict[Step, str] = {}  # each is named even if the student's code catches the error
    mistakes = dict.fromkeys(waiting, tr("It was not reached: too many cells hung."))

    def label_of(step: Step) -> str:
        if step.kind == "statement":
            return plan[step.cell][0]
        return step.exercise or tr("A cell of the teacher's")

    def note(report: Report, step: Step) -> None:
        if report.event == "refused":
            refusals[step] = f"{label_of(step)}: {report.words}"
        elif report.event == "end" and step.kind != "check":
            is_named = step in refusals and "PermissionError" in report.words
            is_a_fault = report.words and not is_named
            faults[step] = f"{label_of(step)}: {report.words}" if is_a_fault else ""
        elif report.event == "end" and step.exercise in waiting:
            mistakes[step.exercise] = report.words
            if report.passed:
                passed.add(step.exercise)
                del waiting[step.exercise], mistakes[step.exercise]

    skipped: list[Step] = []
    end = time.monotonic() + _SECONDS_A_FILE
    while waiting and time.monotonic() < end:
        job = {
            "language": language(),
            "given": given,
            "cells": [cell[1:] for cell in plan],
            "exercises": {name: (e.names, e.checks) for name, e in waiting.items()},
            "skipped": skipped,
            "readable": [_font_cache()],
        }
        seconds = SECONDS if len(skipped) < _PATIENT_HANGS else _SECONDS_AFTER_THOSE
        report = Report("done")
        for report in _reports(job, assignment.files, seconds):
            if report.step:
                note(report, report.step)
            if time.monotonic() > end:
                break
        if not (report.was_stopped and report.step):
            break
        skipped.append(report.step)
    said = filter(None, [*refusals.values(), *faults.values()])
    return Outcome(passed, mistakes, [*dict.fromkeys(said)])
