"""What a line of the reader's code would give, if its variables held other values.

Only arithmetic, slices and lists of small plain values are worked out. None of the code is run.
"""

import ast
import operator
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ..tracing.records import Span
from .waiting import is_plain, span_of

_LARGEST = 10**9
_LONGEST = 100
_SIGNS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


def _is_small(value: Any) -> bool:
    if isinstance(value, int):
        return abs(value) <= _LARGEST
    if isinstance(value, str | bytes | list | tuple) and len(value) > _LONGEST:
        return False
    return is_plain(value)


def _combined(sign: ast.operator, left: Any, right: Any) -> Any:
    numbers = [side for side in (left, right) if isinstance(side, int | float)]
    formats = isinstance(sign, ast.Mod) and len(numbers) < 2
    repeats_often = len(numbers) == 1 and numbers[0] > _LONGEST
    if formats or repeats_often:
        raise LookupError
    return _SIGNS[type(sign)](left, right)


class Supposing(NamedTuple):
    """The values of some variables, and the results of the calls at some places in the code."""

    variables: Mapping[str, Any]
    results: Mapping[Span | None, Any] = {}

    def values(self, *nodes: ast.expr) -> list[Any]:
        """The value of each expression; or no values, if one cannot be worked out."""
        try:
            return [self._value(node) for node in nodes]
        except (LookupError, TypeError, ValueError, ArithmeticError):
            return []

    def _value(self, node: ast.expr) -> Any:
        value = self._unchecked(node)
        if not _is_small(value):
            raise LookupError
        return value

    def _unchecked(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return self.variables[name]
            case ast.Call():
                return self.results[span_of(node)]
            case ast.BinOp(left, sign, right):
                return _combined(sign, self._value(left), self._value(right))
            case ast.UnaryOp(ast.USub(), operand):
                return -self._value(operand)
            case ast.List(items):
                return [self._value(item) for item in items]
            case ast.Subscript(whole, ast.Slice(lower, upper, step)):
                ends = [end and self._value(end) for end in (lower, upper, step)]
                return self._value(whole)[slice(*ends)]
            case ast.Subscript(whole, index):
                return self._value(whole)[self._value(index)]
            case ast.JoinedStr(parts):
                return "".join(str(self._value(part)) for part in parts)
            case ast.FormattedValue(value, -1, None):
                return self._value(value)
        raise LookupError
