"""The process that runs one student's notebook from the top, as Restart and Run All does.

It reads its job from standard input, and reports on standard output, in lines of JSON.
"""

import json
import os
import sys
from pathlib import Path
from traceback import extract_tb
from typing import Any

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


class _Session:
    def __init__(self, job: dict[str, Any]) -> None:
        self.language = job["language"]  # a cell may choose another
        self.answers = job["answers"]  # for each exercise, the names that it asks for
        # The statements that hung, or ended Python, in an earlier try.
        self.skipped = [Position(*position) for position in job["skipped"]]
        self.position = Position(0)
        self.channel = os.fdopen(os.dup(1), "w", encoding="utf-8")
        sys.stdout = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
        os.dup2(sys.stdout.fileno(), 1)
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


def main() -> None:
    job = json.load(sys.stdin)
    end_with(job["parent"])
    use_language(job["language"])
    session = _Session(job)
    readable = [*map(Path, job["readable"])]
    confine(Path.cwd().resolve(), readable, job["seconds"], job["landlock"], session.refuse)
    os.dup2(sys.stdout.fileno(), 2)  # until now, an error was ours, and was worth keeping
    passed = set[int]()
    for index, cell in enumerate(CellToRun(*cell) for cell in job["cells"]):
        if cell.number not in passed and session.run(index, cell):
            passed.add(cell.number)
    session.report(Report("done"))
    os._exit(0)  # without waiting for any thread of the student's
