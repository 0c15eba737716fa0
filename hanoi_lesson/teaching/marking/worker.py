"""The process that runs one student's notebook from the top, with the teacher's cells and checks.

It reads its job from standard input. On standard output it reports each step as it starts and ends,
as a line of JSON.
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
from types import CodeType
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
from .steps import Action, Report, Step
from .teachers_names import TeachersNames

_SECOND_CHANCE = ("crashed", "no-moves", "unreadable")  # the answer may only lack something else
_CHECKER = str(Path(checking.__file__).parent)
_Definition = ast.FunctionDef | ast.ClassDef


def _no_input(*_: object) -> NoReturn:
    raise EOFError(tr("It waits for input(), and nobody is there to type."))


class _Session:
    def __init__(self, answers: list[str], skipped: list[Step], language: str) -> None:
        self.answers = answers  # the names that the notebook's exercises ask for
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
        self.names: dict[str, Any] = self.shell.user_ns
        self.names.update(exit=sys.exit, quit=sys.exit)
        self.teachers = TeachersNames(self.names)
        self.given_definitions: dict[str, str] = {}  # the code of each function and class, by name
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
            check_crashed = step.kind == "check" and not isinstance(error, AssertionError)
            try_again = check_crashed or isinstance(error, NameError)
            check_failed = step.kind == "check" and self.is_the_checks_fault(error)
            end = Report(words=words, try_again=try_again, check_failed=check_failed)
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

    def execute(self, file: str, line: ast.stmt, code: CodeType) -> None:
        """Also logs the statement, so that a check knows as much as it does in a notebook."""
        exec(code, self.names)
        cell_log.note_run([cell_log.Statement(line, "".join(linecache.getlines(file)))])

    def run_given(self, cell: Action) -> None:
        file, body = self.parse(cell.source)
        only_draws = bool(body) and isinstance(body[-1], ast.Expr) and not _is_magic(body[-1])
        if only_draws and cell.is_the_lessons:
            body.pop()
        # A cell that the work lacks must not replace a helper that the student wrote in its place.
        kept = self.teachers.students_functions() if cell.is_missing else {}
        with self.teachers.keeping(kept):
            self.run_teachers(cell.number, file, body)

    def run_teachers(self, number: int, file: str, body: list[ast.stmt]) -> None:
        done = []
        try:
            for line in body:
                code = _compiled(file, line)
                self.execute(file, line, code)
                done.append(code)
                if isinstance(line, _Definition):
                    self.given_definitions[line.name] = ast.dump(line)
        finally:
            self.teachers.note_teachers(number, done)

    def run_own(self, file: str, line: ast.stmt) -> None:
        """Runs a student's statement, unless it only repeats a definition of the teacher's.

        A class that is defined twice is two classes, and `isinstance` would tell them apart.
        """
        if isinstance(line, _Definition) and self.teachers.is_teachers(line.name):
            if self.given_definitions.get(line.name) == ast.dump(line):
                return
        code = _compiled(file, line)
        try:
            self.execute(file, line, code)
        finally:
            self.teachers.note_students(line, code)

    def statements(self, source: str) -> list[Callable[[], Any]]:
        """One for each statement of a student's cell, so that a failure costs only itself."""
        if statements(source) is None:
            return [partial(self.parse, source)]  # which raises the cell's syntax error
        file, body = self.parse(source)
        self.their_files.add(file)
        return [partial(self.run_own, file, line) for line in body]

    def restore_functions(self) -> None:
        """Undoes `total = total(4)` and `%reset`."""
        for name, function in cell_log.log().functions.items():
            if not callable(self.names.get(name)):
                self.names[name] = function

    def check(self, names: list[str], checks: list[tuple[int, str]], runs: list[str]) -> Report:
        """Whether the student's values for these names pass every check cell.

        Each check comes with its number. It `runs` some functions that it does not name.
        """
        if missing := [name for name in names if name not in self.names]:
            return Report(undefined=missing[0], try_again=True)
        verdicts = []
        for number, source in checks:
            file, body = self.parse(source)
            nodes = ast.walk(ast.Module(body, []))
            used = {node.id for node in nodes if isinstance(node, ast.Name)}.union(runs)
            codes = [_compiled(file, line) for line in body]
            answers = [*names, *self.answers]
            replaced = {*self.teachers.students_functions()}.intersection(
                vars(builtins)
            ).difference(answers)
            with self.teachers.given_back(used, number, answers):
                verdicts += results_of(body, file, self.names, names, replaced)
                self.teachers.note_teachers(number, codes)
        if not verdicts:
            words = tr("The check gave no verdict.")
            return Report(words=words, try_again=True, check_failed=True)
        verdict = min(verdicts, key=bool)  # the first to fail, if one does
        if not isinstance(verdict, Verdict):
            return Report(words=str(verdict), passed=verdict)
        try_again = verdict.problem in _SECOND_CHANCE
        return Report(words=str(verdict), passed=verdict.ok, try_again=try_again, part=verdict.part)


def _compiled(file: str, line: ast.stmt) -> CodeType:
    """The site's Python evaluates no annotation, so one that names nothing is no error there."""
    code: CodeType = compile(ast.Module([line], []), file, "exec", LAZY_ANNOTATIONS)
    return code


def _is_magic(line: ast.stmt) -> bool:
    return ast.unparse(line).startswith("get_ipython()")


def _follow(session: _Session, plan: list[Action], waiting: dict[str, Any]) -> None:
    """Takes each step of the plan. `waiting` holds the exercises that have not passed yet."""
    settled = set()

    def check(name: str, index: int) -> None:
        step = Step("check", index, exercise=name)
        end = session.take(step, partial(session.check, *waiting[name]))
        if end.try_again:
            settled.discard(name)
        else:
            settled.add(name)
        if end.passed:
            del waiting[name]

    retries = {}
    for index, action in enumerate(plan):
        if action.kind == "given":
            session.take(Step("given", index), partial(session.run_given, action))
        elif action.kind == "own":
            for number, statement in enumerate(session.statements(action.source)):
                step = Step("statement", index, number)
                if session.take(step, statement).try_again:
                    retries[step] = statement
        elif action.name in waiting:
            check(action.name, index)
    # A cell may only have stood above one that it needs, or below one that took a name from it.
    session.restore_functions()
    for step, statement in retries.items():
        session.take(step, statement)
    for name in [name for name in waiting if name not in settled]:
        check(name, len(plan))


def main() -> None:
    job = json.load(sys.stdin)
    end_with(job["parent"])
    session = _Session(job["answers"], [Step(*step) for step in job["skipped"]], job["language"])
    readable = [*map(Path, job["readable"])]
    confine(Path.cwd().resolve(), readable, job["seconds"], job["landlock"], session.refuse)
    os.dup2(sys.stdout.fileno(), 2)  # until now, an error was ours, and was worth keeping
    _follow(session, [Action(*action) for action in job["plan"]], job["exercises"])
    session.report(Report("done"))
    os._exit(0)  # without waiting for any thread of the student's
