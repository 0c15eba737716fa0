"""Gathers what a teacher's check cell decides, while the shell runs it."""

import ast
from collections import Counter
from collections.abc import Collection
from typing import Any, Self

from ...checking.verdict import Verdict

_GATHERER = "_decisions_for_marking"


def _passed_through(method: str, *arguments: ast.expr) -> ast.Call:
    gatherer = ast.Name(_GATHERER, ast.Load())
    return ast.Call(ast.Attribute(gatherer, method, ast.Load()), [*arguments], [])


def _decides(node: ast.AST) -> bool:
    """Whether it is an assert, or names one of the lesson's checks."""
    name = getattr(node, "id", "") or getattr(node, "attr", "")
    return isinstance(node, ast.Assert) or name.startswith("check")


class _Watching(ast.NodeTransformer):
    """Passes the value of each call, and of each line that shows one, through the gatherer.

    A function that decides nothing is left as it is: it may be given to a check, which reads it.
    """

    def __init__(self, answers: Collection[str]) -> None:
        self.answers = answers
        self.has_a_bare_assert = False  # outside any function. It may pass by not being reached

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.FunctionDef | ast.Lambda) and not any(
            map(_decides, ast.walk(node))
        ):
            return node
        return super().visit(node)

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        return _passed_through("called", node)

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        self.generic_visit(node)
        begun, passed = (
            _passed_through("count", ast.Constant(word)) for word in ("begun", "passed")
        )
        return [ast.Expr(begun), node, ast.Expr(passed)]

    def _shown(self, value: ast.expr, method: str) -> ast.expr:
        """What an answer returns is only an example."""
        is_an_example = isinstance(value, ast.Call) and ast.unparse(value.func) in self.answers
        watched: ast.expr = self.visit(value)
        return watched if is_an_example else _passed_through(method, watched)

    def visit_Module(self, module: ast.Module) -> ast.Module:
        lines: list[ast.stmt] = []
        for line in module.body:
            if not isinstance(line, ast.FunctionDef) and ast.Assert in map(type, ast.walk(line)):
                self.has_a_bare_assert = True
            match line:
                case ast.Expr(ast.Call(ast.Name("print" | "display"), [value]) as call):
                    call.args = [self._shown(value, "printed")]
                    lines.append(line)
                case ast.Expr(value):
                    line.value = self._shown(value, "stands_alone")
                    lines.append(line)
                case _:
                    lines += self.generic_visit(ast.Module([line], [])).body  # type: ignore[attr-defined]
        return ast.fix_missing_locations(ast.Module(lines, []))


class Decisions:
    """Within it, each verdict, run of unittest, assert and line that is True or False is noted."""

    def __init__(self, shell: Any, answers: Collection[str]) -> None:
        self._shell = shell
        self._watching = _Watching(answers)
        self._results: list[Verdict | bool] = []
        self._printed: list[Verdict | bool] = []
        self._asserts = Counter[str]()

    def __enter__(self) -> Self:
        self._shell.user_ns[_GATHERER] = self
        self._shell.ast_transformers.append(self._watching)
        return self

    def __exit__(self, *_: object) -> None:
        self._shell.ast_transformers = []

    def called(self, value: Any) -> Any:
        tests = value.result if type(value).__name__ == "TestProgram" else value
        if isinstance(value, Verdict):
            self._results.append(value)
        elif type(tests).__module__.startswith("unittest.") and hasattr(tests, "testsRun"):
            if not tests.testsRun:
                raise ImportError("unittest: NO TESTS RAN")
            self._results.append(tests.wasSuccessful())
        return value

    def stands_alone(self, value: Any) -> Any:
        self._results += [value] if isinstance(value, bool | Verdict) else []
        return value

    def printed(self, value: Any) -> Any:
        self._printed += [value] if isinstance(value, bool | Verdict) else []
        return value

    def count(self, word: str) -> None:
        self._asserts[word] += 1

    def results(self) -> list[Verdict | bool]:
        """With none, the exercise is not judged.

        The asserts count as one result, which is False if one failed and the check caught that. A
        printed True or False may be only an example. So it counts where nothing else decides, and
        a printed False beside a pass leaves no result at all.
        """
        results = [*self._results]
        if self._asserts or self._watching.has_a_bare_assert:
            results.append(self._asserts["passed"] == self._asserts["begun"])
        is_in_doubt = results and all(results) and not all(self._printed)
        return [] if is_in_doubt else results or self._printed
