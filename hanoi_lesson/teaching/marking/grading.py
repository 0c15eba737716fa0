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

SECONDS = 10  # for one statement of the student's, or one check
_PATIENT_HANGS, _SECONDS_AFTER_THOSE = 2, 2  # a file that keeps hanging gets less for a statement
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


def _reports(
    job: dict[str, Any], files: dict[str, bytes], seconds: int
) -> Iterator[dict[str, Any]]:
    """What a new worker reports. If it has to be stopped, the last report says where and why."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch, log = Path(folder, "scratch"), Path(folder, "log")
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


def _watched(process: subprocess.Popen[bytes], log: Path, seconds: int) -> Iterator[dict[str, Any]]:
    step, limit, started, unread, reason = "", _SECONDS_TO_SET_UP, time.monotonic(), b"", ""
    with log.open("rb") as file:
        while not reason:
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.05)
            has_ended = process.returncode is not None
            *lines, unread = (unread + file.read()).split(b"\n")
            for report in filter(None, map(_parsed, lines)):
                if "done" in report:
                    return
                if "start" in report:
                    step, started = report["start"], time.monotonic()
                    limits = {"cell": seconds, "check": SECONDS}
                    limit = limits.get(step.partition(" ")[0], _SECONDS_TO_SET_UP)
                yield report | {"step": step}
            if has_ended:
                reason = tr("It ended Python.")
            elif time.monotonic() > started + limit:
                reason = tr("It was still running after {seconds} seconds.", seconds=limit)
            elif _memory_of(process) > MOST_MEMORY:
                reason = tr("It used too much memory.")
    if not step:
        raise ValueError(tr("Python could not be started to mark it: {error}", error=reason))
    yield {"step": step, "end": step, "words": reason, "stopped": True}


def _parsed(line: bytes) -> dict[str, Any]:
    """A report; or nothing, for what the student's code has written there."""
    with suppress(ValueError, TypeError):
        return dict(json.loads(line))
    return {}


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
        for exercise in exercises if plan else []:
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
    passed, faults = set[str](), dict[str, str]()
    mistakes = dict.fromkeys(waiting, tr("It was not reached: too many cells hung."))

    def note(report: dict[str, Any]) -> None:
        kind, place, *rest = report["step"].split(" ", 2)
        label = plan[int(place)][0] if kind == "cell" else "".join(rest)
        label, words = label or tr("A cell of the teacher's"), report.get("words", "")
        if "refused" in report:  # it is named even if the student's code catches the error
            faults[f"{report['step']} refused"] = f"{label}: {report['refused']}"
        elif "end" in report and kind != "check":
            is_named = f"{report['step']} refused" in faults and "PermissionError" in words
            faults[report["step"]] = f"{label}: {words}" if words and not is_named else ""
        elif "end" in report and label in waiting:
            mistakes[label] = words
            if report.get("passed"):
                passed.add(label)
                del waiting[label], mistakes[label]

    skipped, end = list[str](), time.monotonic() + _SECONDS_A_FILE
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
        report: dict[str, Any] = {}
        for report in _reports(job, assignment.files, seconds):
            if report["step"]:
                note(report)
            if time.monotonic() > end:
                break
        if "stopped" not in report:
            break
        skipped.append(report["step"])
    return Outcome(passed, mistakes, [*dict.fromkeys(filter(None, faults.values()))])
