"""The process that runs one student's notebook from the top, as Restart and Run All does.

Its folder holds its `job`, and the `log` in which it reports, in lines of JSON.
"""

import gc
import json
import os
import signal
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from itertools import chain
from pathlib import Path
from traceback import extract_tb
from typing import Any, NoReturn

from ... import checking
from ...checking.verdict import Verdict
from ...messages import tr, use_language
from ...tracing.values import error_text
from .check_cells import Decisions
from .confinement import confine, end_with
from .reports import CellToRun, Position, Report
from .shell import quiet_shell

_CHECKER = str(Path(checking.__file__).parent)
_LONGEST_WORDS = 2000
_USED_BY_MOST_NOTEBOOKS = [
    *("matplotlib.pyplot", "matplotlib.backends.backend_agg", "hanoi_lesson.drawing.painter"),
    *("hanoi_lesson.exercises.lookup", "hanoi_lesson.checking.hanoi.known_solver"),
    *("hanoi_lesson.showing", "hanoi_lesson.widgets", "hanoi_lesson.drills.widget"),
]


class _Session:
    def __init__(self, job: dict[str, Any], log: Path) -> None:
        self.language = job["language"]  # a cell may choose another
        self.answers = job["answers"]  # for each exercise, the names that it asks for
        # The statements that hung, or ended Python, in an earlier try.
        self.skipped = [Position(*position) for position in job["skipped"]]
        self.position = Position(0)
        self.channel = log.open("a", encoding="utf-8")
        self.shell = quiet_shell(self.start_statement)
        self.students_files: set[str] = set()
        self.is_the_students = False

    def report(self, report: Report) -> None:
        report = report._replace(position=self.position, words=report.words[:_LONGEST_WORDS])
        self.channel.write(f"{report.as_line()}\n")
        self.channel.flush()

    def refuse(self, words: str) -> None:
        self.report(Report("refused", words=words))

    def start_statement(self, file: str) -> bool:
        self.position = self.position._replace(statement=self.position.statement + 1)
        if self.is_the_students:
            self.students_files.add(file)
        if self.position in self.skipped:
            return False
        self.report(Report("start"))
        return True

    def _on_an_error(self, error: BaseException) -> Report:
        """It is undecided if something was lacking, or our checker raised, outside their code."""
        files = [frame.filename for frame in extract_tb(error.__traceback__)]
        lacked_something = isinstance(error, NameError | ImportError | OSError | SyntaxError)
        in_the_checker = any(file.startswith(_CHECKER) for file in files)
        return Report(
            words=str(error) if isinstance(error, EOFError) else error_text(error),
            unknown_name=(error.name or "") if isinstance(error, NameError) else "",
            is_undecided=(lacked_something or in_the_checker)
            and self.students_files.isdisjoint(files),
        )

    def _run(self, source: str) -> Report | None:
        """The report on the cell's error, if it has one."""
        result = self.shell.run_cell(source, store_history=True)
        error = result.error_before_exec or result.error_in_exec
        use_language(self.language)
        return self._on_an_error(error) if error else None

    def _check(self, cell: CellToRun) -> Report:
        with Decisions(self.shell, self.answers[cell.name]) as decisions:
            failure = self._run(cell.source)
        if failure or not decisions.results():
            return failure or Report(words=tr("The check gave no verdict."), is_undecided=True)
        verdict = min(decisions.results(), key=bool)  # the first to fail, if one does
        if not isinstance(verdict, Verdict):
            return Report(words=str(verdict), passed=verdict)
        trace = verdict.trace
        unknown = trace.error.name if trace and isinstance(trace.error, NameError) else ""
        return Report(
            words=verdict.statement,
            passed=verdict.ok,
            part=verdict.part,
            unknown_name=unknown or "",
            is_undecided=verdict.problem == "unreadable",
        )

    def run(self, index: int, cell: CellToRun) -> bool:
        """Runs a cell and reports on it. Gives whether it is a check that passed."""
        self.position = Position(index)
        self.is_the_students = cell.kind == "own"
        if self.position in self.skipped:
            return False
        self.report(Report("start"))
        report = self._check(cell) if cell.kind == "check" else self._run(cell.source) or Report()
        if self.position in self.skipped:  # it was cut short, and has been reported before
            return False
        self.report(report)
        return report.passed


def _move_into(home: Path) -> None:
    """Leaves this process only its scratch folder, and no way to reach the one that started it."""
    scratch = home / "scratch"
    os.chdir(scratch)
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "IPYTHONDIR"), str(scratch)))
    tempfile.tempdir = None
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    with (home / "errors").open("ab") as errors:
        os.dup2(errors.fileno(), 2)


def run_job(home: str) -> NoReturn:
    _move_into(Path(home))
    job = json.loads(Path(home, "job").read_bytes())
    use_language(job["language"])
    session = _Session(job, Path(home, "log"))
    readable = [*map(Path, job["readable"])]
    confine(Path.cwd().resolve(), readable, job["seconds"], job["landlock"], session.refuse)
    os.dup2(1, 2)  # until now, an error was ours, and was worth keeping
    passed = set[int]()
    for index, cell in enumerate(CellToRun(*cell) for cell in job["cells"]):
        if cell.number not in passed and session.run(index, cell):
            passed.add(cell.number)
    session.report(Report("done"))
    os._exit(0)  # without waiting for any thread of the student's


def fork_for_each_job(first_home: str) -> None:
    """Forks a worker for this folder and for each one on standard input, and prints its id."""
    for module in _USED_BY_MOST_NOTEBOOKS:
        with suppress(ImportError):
            import_module(module)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that no worker has to be waited for
    own_id = os.getpid()
    for line in chain([os.fsencode(first_home)], sys.stdin.buffer):
        if worker_id := os.fork():
            print(worker_id, flush=True)
            continue
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        end_with(own_id)
        run_job(os.fsdecode(line.removesuffix(b"\n")))
