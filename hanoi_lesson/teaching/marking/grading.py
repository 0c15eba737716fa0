"""Runs one student's cells in a kernel of their own, and then the teacher's checks."""

import ast
import logging
import subprocess
import tempfile
from typing import Any, NamedTuple

from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from ...exercises.lookup import functions_needed
from ...messages import tr
from ...words import shorten
from ..exercises import Exercise, exercises_checked, needed_by
from ..syntax import statements
from .in_kernel import REPORT

SECONDS = 10  # for one of the student's cells, or one check
_SECONDS_TO_SET_UP = 60  # a busy machine is slow to import, and that must not cost the student
_MOST_KERNELS = 5  # for one file
_IN_KERNEL = "__import__('importlib').import_module('hanoi_lesson.teaching.marking.in_kernel')"
_SILENT = logging.Logger("nbclient", logging.CRITICAL)  # what it would log goes into the marks


class Outcome(NamedTuple):
    passed: set[str]
    faults: dict[str, str]  # from an exercise's name, or a cell's, to what went wrong


def _only_definitions(source: str) -> str:
    """The functions and imports of a cell that hung. A check can stop a function."""
    kept = (
        line
        for line in statements(source) or []
        if isinstance(line, ast.FunctionDef | ast.Import | ast.ImportFrom)
    )
    return "\n".join(map(ast.unparse, kept))


def _execute(
    given: list[str], answers: dict[str, str], waiting: list[Exercise], outcome: Outcome
) -> bool:
    """Whether one kernel got through it all.

    If not, whatever stopped it has been taken out of the work.
    """
    client = NotebookClient(
        new_notebook(),
        timeout=_SECONDS_TO_SET_UP,
        allow_errors=True,
        shutdown_kernel="immediate",
        log=_SILENT,
    )

    def run(source: str) -> list[NotebookNode]:
        client.nb.cells = [new_code_cell(source)]
        return list(client.execute_cell(client.nb.cells[0], 0).outputs)

    def error_in(source: str) -> str:
        error = next((output for output in run(source) if output.output_type == "error"), None)
        if error and error.ename == "StdinNotImplementedError":
            return tr("It waits for input(), and nobody is there to type.")
        return shorten(f"{error.ename}: {error.evalue}", 200) if error else ""

    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        client.setup_kernel(cwd=scratch, **quiet),
    ):
        if error := error_in(f"{_IN_KERNEL}.begin()"):
            raise RuntimeError(error)
        for source in given:
            if error := error_in(f"{_IN_KERNEL}.give({source!r})"):
                outcome.faults.setdefault(tr("A cell of the teacher's"), error)
        client.timeout = SECONDS
        try:
            errors = {}
            for _ in range(2):  # a cell may only have stood above one that it needs
                for name, source in answers.items():
                    errors[name] = error_in(source)
                if not any(error.startswith("NameError") for error in errors.values()):
                    break
            outcome.faults.update({name: error for name, error in errors.items() if error})
            while waiting:
                exercise = waiting.pop(0)
                name, outputs = (
                    exercise.names[0],
                    run(f"{_IN_KERNEL}.judge({exercise.names!r}, {exercise.check!r})"),
                )
                report: dict[str, Any] = next(
                    (o.data[REPORT] for o in outputs[::-1] if REPORT in o.get("data", {})), {}
                )
                if report.get("passed"):
                    outcome.passed.add(name)
                else:
                    outcome.faults[name] = shorten(
                        report.get("words", tr("It ended the check.")), 300
                    )
        except (CellTimeoutError, DeadKernelError) as error:
            died = isinstance(error, DeadKernelError)
            outcome.faults[name] = (
                tr("It ended Python.")
                if died
                else tr("It was still running after {seconds} seconds.", seconds=SECONDS)
            )
            if name in answers:
                kept = _only_definitions(answers[name])
                answers[name] = "" if kept == answers[name] else kept
            return False
    return True


def grade(answers: dict[str, str], exercises: list[Exercise], lesson: NotebookNode) -> Outcome:
    """Runs the student's cells, which are given by their names, and judges those exercises."""
    waiting = list(exercises)
    checks = [exercise.check for exercise in waiting]
    functions = [
        name
        for checked in exercises_checked("\n".join(checks))
        for name in functions_needed(checked)
    ]
    given = needed_by([*answers.values(), *checks, *functions], lesson)
    outcome, answers = Outcome(set(), {}), dict(answers)
    for _ in range(_MOST_KERNELS):
        try:
            if not waiting or _execute(given, answers, waiting, outcome):
                break
        except (RuntimeError, TimeoutError) as error:
            raise ValueError(
                tr("Python could not be started to mark it: {error}", error=error)
            ) from None
    outcome.faults.update(
        {exercise.names[0]: tr("It was not reached: too many cells hung.") for exercise in waiting}
    )
    return outcome
