"""The process that runs one student's cells from the top, and the teacher's checks among them.

It reads its job from standard input. On standard output it reports each step as it starts and ends,
as a line of JSON. The checks have names of their own, which no student's cell sets.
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
from typing import Any, NamedTuple, NoReturn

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


class _Outcome(NamedTuple):
    words: str = ""
    passed: bool = False
    may_change: bool = False  # whether it is worth a second try, after all the cells have run
    part: str | None = None
    undefined: str = ""
    check_failed: bool = False


def _no_input(*_: object) -> NoReturn:
    raise EOFError(tr("It waits for input(), and nobody is there to type."))


class _Session:
    def __init__(self, skipped: list[Step], language: str) -> None:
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

    def take(self, step: Step, action: Callable[[], _Outcome | None]) -> _Outcome:
        """Runs the action, and reports what it gives or raises."""
        if step in self.skipped:
            return _Outcome()
        self.current = step
        self.report(Report("start", step))
        use_language(self.language)
        try:
            outcome = action() or _Outcome()
        except BaseException as error:
            words = str(error) if isinstance(error, EOFError) else error_text(error)
            may_change = step.kind == "check" or isinstance(error, NameError)
            check_failed = step.kind == "check" and self.is_the_checks_fault(error)
            outcome = _Outcome(words, may_change=may_change, check_failed=check_failed)
        facts = outcome.passed, outcome.part, outcome.undefined, outcome.check_failed
        self.report(Report("end", step, outcome.words[:1000], *facts))
        return outcome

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
        if names is self.theirs:  # so that a check knows as much as it does in a notebook
            cell_log.note_run([cell_log.Statement(line, "".join(linecache.getlines(file)))])

    def give(self, source: str, is_the_lessons: bool) -> None:
        """Runs a cell of the teacher's: once for the checks, and once for the student's code."""
        file, body = self.parse(source)
        only_draws = bool(body) and isinstance(body[-1], ast.Expr) and not _is_magic(body[-1])
        if only_draws and is_the_lessons:
            body.pop()
        for names in self.teachers, self.theirs:
            for line in body:
                self.execute(file, line, names)

    def actions(self, source: str) -> list[Callable[[], Any]]:
        """One for each statement of a student's cell, so that a failure costs only itself."""
        if statements(source) is None:
            return [partial(self.parse, source)]  # which raises the cell's syntax error
        file, body = self.parse(source)
        self.their_files.add(file)
        return [partial(self.execute, file, line, self.theirs) for line in body]

    def restore_functions(self) -> None:
        """Undoes `total = total(4)` and `%reset`."""
        for name, function in cell_log.log().functions.items():
            if not callable(self.theirs.get(name)):
                self.theirs[name] = function

    def verdicts(self, check: str) -> list[Verdict | bool]:
        file, body = self.parse(check)
        return results_of(body, file, self.teachers)

    def check(self, names: list[str], checks: list[str]) -> _Outcome:
        """Whether the student's values for these names pass every check."""
        if missing := [name for name in names if name not in self.theirs]:
            return _Outcome(undefined=missing[0], may_change=True)
        self.teachers.update({name: self.theirs[name] for name in names})
        if not (verdicts := [verdict for check in checks for verdict in self.verdicts(check)]):
            return _Outcome(tr("The check gave no verdict."), may_change=True, check_failed=True)
        verdict = min(verdicts, key=bool)  # the first to fail, if one does
        is_final = isinstance(verdict, Verdict) and verdict.problem not in _SECOND_CHANCE
        part = verdict.part if isinstance(verdict, Verdict) else None
        return _Outcome(str(verdict), bool(verdict), may_change=not is_final, part=part)


def _is_magic(line: ast.stmt) -> bool:
    return ast.unparse(line).startswith("get_ipython()")


def main() -> None:
    job = json.load(sys.stdin)
    end_with(job["parent"])
    session = _Session([Step(*step) for step in job["skipped"]], job["language"])
    readable = [*map(Path, job["readable"])]
    confine(Path.cwd().resolve(), readable, job["seconds"], job["landlock"], session.refuse)
    os.dup2(sys.stdout.fileno(), 2)  # until now, an error was ours, and was worth keeping
    for index, cell in enumerate(job["given"]):
        session.take(Step("given", index), partial(session.give, *cell))

    waiting = job["exercises"]
    settled = set()

    def check(name: str, cell: int) -> None:
        action = partial(session.check, *waiting[name])
        outcome = session.take(Step("check", cell, exercise=name), action)
        if outcome.may_change:
            settled.discard(name)
        else:
            settled.add(name)
        if outcome.passed:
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
