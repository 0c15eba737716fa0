"""The statement that a frame waits in, with its values filled in, as in return 3 * ▢."""

import ast
from collections.abc import Mapping
from copy import copy
from typing import Any

from ..tracing.evaluating import Known, is_plain, name_called, span_of
from ..tracing.filling import LEFT_ALONE, literal, rewritten, value_of
from ..tracing.records import Call, Span
from ..tracing.source import syntax_of
from ..tracing.values import DIGITS, short_repr

HOLE = "▢"
_LONGEST = 18  # characters. A longer value is left as its name
Values = Mapping[str, Any]


def _holds(node: ast.AST, inner: ast.AST) -> bool:
    return any(part is inner for part in ast.walk(node))


class PendingStatement:
    """The statement in which a call was made.

    Without `with_values`, only the results of earlier calls are filled in. It raises LookupError if
    there is nothing to tell of the statement.
    """

    def __init__(self, child: Call, with_values: bool) -> None:
        syntax = syntax_of(child.parent.code if child.parent else None)
        calls = [
            node for node in syntax if isinstance(node, ast.Call) and span_of(node) == child.span
        ]
        named = [call for call in calls if name_called(call) == child.name]
        self.hole = named[0]
        around = [node for node in syntax if isinstance(node, ast.stmt) and _holds(node, self.hole)]
        statement = around[-1]
        if isinstance(statement, ast.Expr) and statement.value is self.hole:
            raise LookupError  # nothing is done with its result
        self.statement = copy(statement)
        if hasattr(statement, "body"):  # only the first line of an `if` or a loop
            vars(self.statement).update(body=[ast.Pass()], orelse=[])
        parts = list(ast.walk(self.statement))
        # No value is filled in if a method or a := could change it between its use and the call.
        methods = [n.func for n in parts if isinstance(n, ast.Call) and not _holds(n, self.hole)]
        meddles = any(
            isinstance(method, ast.Attribute) and method.attr != child.name for method in methods
        )
        assigns = any(isinstance(node, ast.NamedExpr) for node in parts)
        self.fills_variables = with_values and not meddles and not assigns
        scopes = [node for node in parts if isinstance(node, LEFT_ALONE)]
        self.left_alone = {part for scope in scopes for part in ast.walk(scope)}
        self.fills_hole = with_values

    def goes_on_at(self, line: int) -> bool:
        """Whether this is a later line of the same statement."""
        return not hasattr(self.statement, "body") and self.statement.lineno < line <= (
            self.statement.end_lineno or 0
        )

    def text(self, before: Values, now: Values, results: Mapping[Span | None, Any]) -> str:
        """The statement, with a hole for the call that it waits for.

        `before` holds the frame's variables as the call began, and `now` as they are now.
        `results` holds what the statement's calls have returned so far.
        """

        def replace(node: ast.expr, _: bool) -> ast.expr | None:
            comes_first = (node.lineno, node.col_offset) <= (self.hole.lineno, self.hole.col_offset)
            has_returned = isinstance(node, ast.Call) and span_of(node) in results
            if has_returned and comes_first and (self.fills_hole or node is not self.hole):
                return literal(short_repr(results[span_of(node)], _LONGEST, DIGITS))
            if node is self.hole:
                return ast.Name(HOLE)
            if isinstance(node, ast.IfExp):
                for taken in node.body, node.orelse:
                    if _holds(taken, self.hole):
                        return rewritten(taken, replace)  # type: ignore[no-any-return]
            known = Known(before if comes_first else now)
            may_be_filled = self.fills_variables and node not in self.left_alone
            if may_be_filled and any(map(is_plain, known.values(node))):
                return value_of(node, known, _LONGEST)
            return None

        return ast.unparse(rewritten(self.statement, replace)).split("\n")[0]
