"""The process that runs one student's cells from the top, and the teacher's checks among them.

It reads its job from standard input. On standard output it reports each step as it starts and ends,
as a line of JSON.

A check first runs with names of its own, which no student's cell sets. But a teacher's check may
read a list that the answer fills. So if it fails, it runs again among the student's names.
"""

import ast
import builtins
import json
import linecache
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from traceback import extract_tb
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ... import cell_log, checking
from ...checking.verdict import Verdict
from ...isolation.recompiling import LAZY_ANNOTATIONS
from ...messages import tr, use_language
from ...tracing.values import error_text
from ..syntax import statements
from .check_cells import results_of
from .confinement import confine, end_with
from .steps import Report, Step

_SECOND_CHANCE = ("crashed", "no-moves", "unreadable")  # the answer may only lack something else
_CHECKER = str(Path(checking.__file__).parent)


def _no_input(*_: object) -> NoReturn:
    raise EOFError(tr("It waits for input(), and nobody is there to type."))


class _Session:
    def __init__(self, given: list[tuple[str, bool]], skipped: list[Step], language: str) -> None:
        self.given = given  # each cell of the teacher's, and whether it is one of the lesson's
        self.current: Step | None = None
        self.language = language  # a cell may choose another
        self.skipped = skipped  # the steps that hung, or ended Python, in an earlier try
        self.channel = os.fdopen(os.dup(1), "w", encoding="utf-8")
        sys.stdout = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
        os.dup2(sys.stdout.fileno(), 1)
        self.shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        # Nobody sees the cells' output, so none is made.
        vars(self.shell.display_formatter)["format"] = lambda *_, **__: ({}, {})
        vars(self.shell)["enable_gui"] = lambda *_: None  # for %matplotlib
        vars(self.shell)["system"] = os.system  # so that !ls is refused as a program
        vars(builtins)["input"] = _no_input
        self.theirs: dict[str, Any] = self.shell.user_ns
        self.theirs.update(exit=sys.exit, quit=sys.exit)
        self.teachers: dict[str, Any] = {"__name__": "__main__"}
        self.their_files: set[str] = set()
        # The public use_language would also load fonts, which takes time.
        vars(sys.modules["hanoi_lesson"])["use_language"] = use_language

    def report(self, report: Report) -> None:
        self.channel.write(f"{report.as_line()}\n")
        self.channel.flush()

    def refuse(self, words: str) -> None:
        self.report(Report("refused", self.current, words[:300]))

    def take(self, step: Step, action: Callable[[], Report | None]) -> Report:
        """Runs the action, and reports what it gives or raises."""
        if step in self.skipped:
            return Report()
        self.current = step
        self.report(Report("start", step))
        use_language(self.language)
        try:
            end = action() or Report()
        except BaseException as error:
            words = str(error) if isinstance(error, EOFError) else error_text(error)
            may_change = step.kind == "check" or isinstance(error, NameError)
            check_failed = step.kind == "check" and self.is_the_checks_fault(error)
            end = Report(words=words, may_change=may_change, check_failed=check_failed)
        self.report(end._replace(step=step, words=end.words[:1000]))
        return end

    def is_the_checks_fault(self, error: BaseException) -> bool:
        """Whether it lacked something, or our checker raised, with no code of theirs running."""
        files = [frame.filename for frame in extract_tb(error.__traceback__)]
        lacked_something = isinstance(error, NameError | ImportError | OSError | SyntaxError)
        in_the_checker = any(file.startswith(_CHECKER) for file in files)
        return (lacked_something or in_the_checker) and self.their_files.isdisjoint(files)

    def parse(self, source: str) -> tuple[str, list[ast.stmt]]:
        """A name under which a check can find the cell's source, and the cell's statements."""
        code = self.shell.transform_cell(source)
        return self.shell.compile.cache(code), ast.parse(code, "cell").body

    def execute(self, file: str, line: ast.stmt, names: dict[str, Any]) -> None:
        # The site's Python evaluates no annotation, so one that names nothing is no error there.
        exec(compile(ast.Module([line], []), file, "exec", LAZY_ANNOTATIONS), names)

    def execute_as_theirs(self, file: str, line: ast.stmt) -> None:
        """Also logs the statement, so that a check knows as much as it does in a notebook."""
        self.execute(file, line, self.theirs)
        cell_log.note_run([cell_log.Statement(line, "".join(linecache.getlines(file)))])

    def give(self, source: str, is_the_lessons: bool, again: bool) -> None:
        """Runs a cell of the teacher's for the student's code, and at first for the checks too."""
        file, body = self.parse(source)
        only_draws = bool(body) and isinstance(body[-1], ast.Expr) and not _is_magic(body[-1])
        if only_draws and is_the_lessons:
            body.pop()
        for line in body:
            if again:
                self.execute(file, line, self.theirs)
            else:
                self.execute(file, line, self.teachers)
                self.execute_as_theirs(file, line)

    def give_all(self, again: bool = False) -> None:
        for index, cell in enumerate(self.given):
            self.take(Step("given", index), partial(self.give, *cell, again))

    def actions(self, source: str) -> list[Callable[[], Any]]:
        """One for each statement of a student's cell, so that a failure costs only itself."""
        if statements(source) is None:
            return [partial(self.parse, source)]  # which raises the cell's syntax error
        file, body = self.parse(source)
        self.their_files.add(file)
        return [partial(self.execute_as_theirs, file, line) for line in body]

    def restore_functions(self) -> None:
        """Undoes `total = total(4)` and `%reset`."""
        for name, function in cell_log.log().functions.items():
            if not callable(self.theirs.get(name)):
                self.theirs[name] = function

    def judge(self, checks: list[str], names: dict[str, Any]) -> Report:
        """Whether every check passes, with these globals."""
        verdicts = []
        for check in checks:
            file, body = self.parse(check)
            verdicts += results_of(body, file, names)
        if not verdicts:
            words = tr("The check gave no verdict.")
            return Report(words=words, may_change=True, check_failed=True)
        verdict = min(verdicts, key=bool)  # the first to fail, if one does
        is_final = isinstance(verdict, Verdict) and verdict.problem not in _SECOND_CHANCE
        part = verdict.part if isinstance(verdict, Verdict) else None
        return Report(words=str(verdict), passed=bool(verdict), may_change=not is_final, part=part)

    def restore(self, names: dict[str, Any]) -> None:
        self.theirs.clear()
        self.theirs.update(names)

    def check(
        self, step: Step, names: list[str], checks: list[str], is_the_lessons: bool
    ) -> Report:
        """Reports whether the student's values for these names pass every check."""
        if missing := [name for name in names if name not in self.theirs]:
            return self.take(step, partial(Report, undefined=missing[0], may_change=True))
        before = dict(self.theirs)
        answers = {name: before[name] for name in names}
        self.teachers.update(answers)
        end = self.take(step, partial(self.judge, checks, self.teachers))
        if end.passed or is_the_lessons:
            return end
        self.restore(self.teachers | before)
        self.give_all(again=True)  # so that an edit to what the check expects earns nothing
        self.theirs.update(answers)
        end = self.take(step, partial(self.judge, checks, self.theirs))
        self.restore(before)
        return end


def _is_magic(line: ast.stmt) -> bool:
    return ast.unparse(line).startswith("get_ipython()")


def main() -> None:
    job = json.load(sys.stdin)
    end_with(job["parent"])
    session = _Session(job["given"], [Step(*step) for step in job["skipped"]], job["language"])
    readable = [*map(Path, job["readable"])]
    confine(Path.cwd().resolve(), readable, job["seconds"], job["landlock"], session.refuse)
    os.dup2(sys.stdout.fileno(), 2)  # until now, an error was ours, and was worth keeping
    session.give_all()

    waiting = job["exercises"]
    settled = set()

    def check(name: str, cell: int) -> None:
        end = session.check(Step("check", cell, exercise=name), *waiting[name])
        if end.may_change:
            settled.discard(name)
        else:
            settled.add(name)
        if end.passed:
            del waiting[name]

    retries = {}
    for index, (source, due) in enumerate(job["cells"]):
        for number, action in enumerate(session.actions(source)):
            step = Step("statement", index, number)
            if session.take(step, action).may_change:
                retries[step] = action
        for name in waiting.keys() & due:
            check(name, index)
    # A cell may only have stood above one that it needs, or below one that took a name from it.
    session.restore_functions()
    for step, action in retries.items():
        session.take(step, action)
    for name in [name for name in waiting if name not in settled]:
        check(name, len(job["cells"]))
    session.report(Report("done"))
    os._exit(0)  # without waiting for any thread of the student's
