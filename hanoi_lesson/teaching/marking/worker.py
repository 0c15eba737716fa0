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
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ... import cell_log
from ...checking.verdict import Verdict
from ...messages import tr, use_language
from ...tracing.values import error_text
from ..syntax import statements
from .confinement import confine

Report = dict[str, Any]
_SECOND_CHANCE = ("crashed", "no-moves", "unreadable")  # the answer may only lack something else


def _no_input(*_: object) -> NoReturn:
    raise EOFError(tr("It waits for input(), and nobody is there to type."))


class _Session:
    def __init__(self, skipped: list[str], language: str) -> None:
        self.language = language  # a cell may choose another
        self.skipped = skipped  # the steps that hung, or ended Python, in an earlier try
        self.channel = os.fdopen(os.dup(1), "w", encoding="utf-8")
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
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

    def report(self, **facts: Any) -> None:
        self.channel.write(f"{json.dumps(facts)}\n")
        self.channel.flush()

    def step(self, key: str, action: Callable[[], Report | None]) -> Report:
        """Runs the action, and reports what it gives or raises."""
        if key in self.skipped:
            return {}
        self.report(start=key)
        use_language(self.language)
        try:
            result = action() or {}
        except BaseException as error:
            words = str(error) if isinstance(error, EOFError) else error_text(error)
            result = {"words": words[:1000], "retry": isinstance(error, NameError)}
        self.report(end=key, **result)
        return result

    def parse(self, source: str) -> tuple[str, list[ast.stmt]]:
        """A name under which a check can find the cell's source, and the cell's statements."""
        code = self.shell.transform_cell(source)
        return self.shell.compile.cache(code), ast.parse(code, "cell").body

    def execute(self, file: str, line: ast.stmt, names: dict[str, Any]) -> None:
        exec(compile(ast.Module([line], []), file, "exec"), names)
        if names is self.theirs:  # so that a check knows as much as it does in a notebook
            cell_log.note_run([cell_log.Statement(line, "".join(linecache.getlines(file)))])

    def give(self, source: str) -> None:
        """Runs a cell of the teacher's: once for the checks, and once for the student's code."""
        file, body = self.parse(source)
        only_draws = bool(body) and isinstance(body[-1], ast.Expr) and not _is_magic(body[-1])
        for names in self.teachers, self.theirs:
            for line in body[:-1] if only_draws else body:
                self.execute(file, line, names)

    def actions(self, source: str) -> list[Callable[[], Any]]:
        """One for each statement of a student's cell, so that a failure costs only itself."""
        if statements(source) is None:
            return [partial(self.parse, source)]  # which raises the cell's syntax error
        file, body = self.parse(source)
        return [partial(self.execute, file, line, self.theirs) for line in body]

    def restore_functions(self) -> None:
        """Undoes `total = total(4)` and `%reset`."""
        for name, function in cell_log.log().functions.items():
            if not callable(self.theirs.get(name)):
                self.theirs[name] = function

    def verdicts(self, check: str) -> list[Verdict | bool]:
        """What each line of a check shows. An `assert` that holds counts as True."""
        (file, body), values = self.parse(check), list[Any]()
        for line in body:
            match line:
                case ast.Expr(
                    ast.Call(ast.Name("print" | "display"), [ast.Call() | ast.Name() as shown])
                ) | ast.Expr(shown):
                    values.append(eval(compile(ast.Expression(shown), file, "eval"), self.teachers))
                case _:
                    self.execute(file, line, self.teachers)
                    values += [True] * isinstance(line, ast.Assert)
        return [value for value in values if isinstance(value, Verdict | bool)]

    def judge(self, names: list[str], checks: list[str]) -> Report:
        """Whether the student's values for these names pass every check."""
        if missing := [name for name in names if name not in self.theirs]:
            return {"words": tr("Nothing called {name} was defined.", name=missing[0])}
        self.teachers.update({name: self.theirs[name] for name in names})
        if not (verdicts := [verdict for check in checks for verdict in self.verdicts(check)]):
            return {"words": tr("The check gave no verdict.")}
        verdict = min(verdicts, key=bool)  # the first to fail, if one does
        is_final = isinstance(verdict, Verdict) and verdict.problem not in _SECOND_CHANCE
        return {"passed": bool(verdict), "words": str(verdict)[:1000], "final": is_final}


def _is_magic(line: ast.stmt) -> bool:
    return ast.unparse(line).startswith("get_ipython()")


def main() -> None:
    job = json.load(sys.stdin)
    session, waiting = _Session(job["skipped"], job["language"]), job["exercises"]
    readable = [*map(Path, job["readable"])]
    confine(Path.cwd().resolve(), readable, lambda text: session.report(refused=text[:300]))
    for index, source in enumerate(job["given"]):
        session.step(f"given {index}", partial(session.give, source))

    is_final: dict[str, bool] = {}

    def judge(name: str, place: int) -> None:
        result = session.step(f"check {place} {name}", partial(session.judge, *waiting[name]))
        is_final[name] = result.get("final", not result)
        if result.get("passed"):
            del waiting[name]

    retries = {}
    for index, (source, due) in enumerate(job["cells"]):
        for number, action in enumerate(session.actions(source)):
            if session.step(key := f"cell {index} {number}", action).get("retry"):
                retries[key] = action
        for name in waiting.keys() & due:
            judge(name, index)
    # A cell may only have stood above one that it needs, or below one that took a name from it.
    session.restore_functions()
    for key, action in retries.items():
        session.step(key, action)
    for name in [name for name in waiting if not is_final.get(name)]:
        judge(name, len(job["cells"]))
    session.report(done=True)
    os._exit(0)  # without waiting for any thread of the student's
