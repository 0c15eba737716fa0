"""The statement that a frame waits in, with its values filled in, as in return 3 * ▢."""

import ast
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from typing import Any

from ..drawing.labels import DIGITS
from ..tracing.copying import ATOMS, fields_of
from ..tracing.records import Call, Span
from ..tracing.source import syntax_of
from ..tracing.values import short_repr

HOLE = "▢"
_LONGEST = 18  # characters. A longer value is left as its name
_OWN_SCOPE = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_PURE = (
    ast.Name
    | ast.Constant
    | ast.Subscript
    | ast.Slice
    | ast.BinOp
    | ast.UnaryOp
    | ast.Load
    | ast.USub
)
_SMALL_SIGNS = ast.Add | ast.Sub | ast.FloorDiv | ast.Div | ast.Mod  # none can make a value huge
Values = Mapping[str, Any]


def span_of(node: Any) -> Span:
    return Span(node.lineno, node.end_lineno, node.col_offset, node.end_col_offset)


def _holds(node: ast.AST, inner: ast.AST) -> bool:
    return any(part is inner for part in ast.walk(node))


def name_called(call: ast.Call) -> str:
    return getattr(call.func, "id", "") or getattr(call.func, "attr", "")


def is_plain(value: Any) -> bool:
    return type(value) in ATOMS or (
        type(value) in (list, tuple) and {*map(type, value[:20])} <= ATOMS | {list, tuple}
    )


def _worked_out(node: ast.expr, values: Values) -> str | None:
    """The value of an expression that runs none of the reader's code, such as n - 1."""
    with suppress(LookupError, TypeError, ArithmeticError, ValueError):
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            value = fields_of(values[node.value.id])[node.attr]
        elif all(
            isinstance(part, _PURE | _SMALL_SIGNS) for part in ast.walk(node)
        ) and not isinstance(node, ast.Constant | ast.Slice):
            names = {
                part.id: values[part.id] for part in ast.walk(node) if isinstance(part, ast.Name)
            }
            if not all(map(is_plain, names.values())):
                return None
            value = eval(
                compile(ast.Expression(node), "<waiting>", "eval"), {"__builtins__": {}}, names
            )
        else:
            return None
        text = short_repr(value, _LONGEST + 1, DIGITS)
        return text if is_plain(value) and len(text) <= _LONGEST else None
    return None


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

        def filled(node: Any, known: bool) -> Any:
            if isinstance(node, list):
                return [filled(item, known) for item in node]
            if not isinstance(node, ast.AST) or isinstance(
                getattr(node, "ctx", None), ast.Store | ast.Del
            ):
                return node
            if isinstance(node, ast.expr):
                comes_first = (node.lineno, node.col_offset) <= (
                    self.hole.lineno,
                    self.hole.col_offset,
                )
                has_returned = isinstance(node, ast.Call) and span_of(node) in results
                if has_returned and comes_first and (self.fills_hole or node is not self.hole):
                    return _literal(short_repr(results[span_of(node)], _LONGEST, DIGITS))
                if node is self.hole:
                    return ast.Name(HOLE)
                if (
                    isinstance(node, ast.IfExp)
                    and not _holds(node.test, self.hole)
                    and _holds(node, self.hole)
                ):
                    return filled(node.body if _holds(node.body, self.hole) else node.orelse, known)
                if known and (text := _worked_out(node, before if comes_first else now)):
                    return _literal(text)
            twin = copy(node)
            for field, part in ast.iter_fields(node):
                is_a_receiver = field == "func" or (
                    field == "value" and isinstance(node, ast.Attribute | ast.Subscript)
                )
                has_own_scope = isinstance(node, (*_OWN_SCOPE, ast.JoinedStr))
                is_known = known and not is_a_receiver and not has_own_scope
                setattr(twin, field, filled(part, is_known))
            return twin

        return ast.unparse(filled(self.statement, self.fills_variables)).split("\n")[0]


def _literal(text: str) -> ast.expr:
    return ast.UnaryOp(ast.USub(), ast.Name(text[1:])) if text.startswith("-") else ast.Name(text)
