"""Works out an expression of the reader's from values that a trace has recorded.

None of the reader's code is run, and no value that it makes can be huge.
"""

import ast
import operator
from collections import deque
from collections.abc import Callable, Container, Mapping, Sized
from typing import Any, NamedTuple

from .copying import ATOMS, fields_of
from .records import Span

_LONGEST = 100  # items that a repetition may make
_MOST_BITS = 1000  # of a product or a power
_MOST_LOOKED_AT = 10_000  # items
_ROWS = (list, tuple, deque, set, frozenset)
PURE_BUILTINS: dict[str, Any] = {
    function.__name__: function
    for function in (abs, bool, dict, float, int, len, list, max, min, range, set, str, sum, tuple)
} | {"isinstance": isinstance, "type": type}
_SIGNS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, row: item in row,
    ast.NotIn: lambda item, row: item not in row,
}


def span_of(node: Any) -> Span:
    return Span(node.lineno, node.end_lineno, node.col_offset, node.end_col_offset)


def name_called(call: ast.Call) -> str:
    return getattr(call.func, "id", "") or getattr(call.func, "attr", "")


def is_plain(value: Any) -> bool:
    """Whether it is built-in data all through, so that using it runs none of the reader's code."""
    waiting = [value]
    for part in waiting:
        if type(part) in (*_ROWS, dict) and len(waiting) + len(part) <= _MOST_LOOKED_AT:
            waiting += part.items() if type(part) is dict else part
        elif type(part) not in ATOMS:
            return False
    return True


def _may_be_huge(sign: ast.AST, values: list[Any]) -> bool:
    match sign, *values:
        case ast.Pow(), int(base), int(exponent):
            return base.bit_length() * exponent > _MOST_BITS
        case ast.Mult(), int(one), int(other):
            return one.bit_length() + other.bit_length() > _MOST_BITS
        case (ast.Mult(), int(times), row) | (ast.Mult(), row, int(times)):
            return isinstance(row, Sized) and len(row) * times > _LONGEST
        case ast.Mod(), str() | bytes(), _:  # it formats, to any width
            return True
    return False


def _applied(sign: ast.AST, *values: Any) -> Any:
    if isinstance(sign, ast.Is | ast.IsNot) and values[1] is None:
        return (values[0] is None) == isinstance(sign, ast.Is)
    if not all(map(is_plain, values)) or _may_be_huge(sign, [*values]):
        raise LookupError
    return _SIGNS[type(sign)](*values)


def _built_in(function: Any, values: list[Any]) -> Any:
    looks_only_at_the_outside = function in (len, isinstance) and type(values[0]) in (*_ROWS, dict)
    data = values[:1] if function is isinstance else values
    if not (looks_only_at_the_outside or all(map(is_plain, data))):
        raise LookupError
    if function is not len and any(type(value) is range for value in data):  # it may be very long
        raise LookupError
    return function(*values)


class Known(NamedTuple):
    """The values of some variables, and the results of the calls at some places in the code.

    A built-in function is used only if its name is among `built_ins`.
    """

    variables: Mapping[str, Any]
    results: Mapping[Span | None, Any] = {}
    built_ins: Container[str] = ()

    def values(self, *nodes: ast.expr) -> list[Any]:
        """The value of each expression; or no values, if one cannot be worked out.

        >>> Known({"word": "peg"}).values(ast.parse("word[1:] + 's'", mode="eval").body)
        ['egs']
        """
        try:
            return [self._value(node) for node in nodes]
        except (LookupError, TypeError, ValueError, ArithmeticError):
            return []

    def _item(self, whole: Any, index: Any) -> Any:
        is_a_row = type(whole) in (str, bytes, list, tuple, deque, range)
        has_the_key = isinstance(whole, dict) and is_plain(index) and index in whole
        if not (has_the_key or (is_a_row and type(index) in (int, slice))):
            raise LookupError
        return whole[index]

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return PURE_BUILTINS[name] if name in self.built_ins else self.variables[name]
            case ast.Attribute(owner, name):
                return fields_of(self._value(owner))[name]
            case ast.Call(ast.Name(name), given, []) if name in self.built_ins:
                return _built_in(PURE_BUILTINS[name], [*map(self._value, given)])
            case ast.Call():
                return self.results[span_of(node)]
            case ast.BinOp(left, sign, right):
                return _applied(sign, self._value(left), self._value(right))
            case ast.Compare(left, signs, others):
                sides = [*map(self._value, [left, *others])]
                return all(map(_applied, signs, sides, sides[1:]))
            case ast.UnaryOp(sign, operand):
                return _applied(sign, self._value(operand))
            case ast.BoolOp(sign, [*first, last]):
                for value in map(self._value, first):
                    if _applied(ast.Not(), value) == isinstance(sign, ast.And):
                        return value
                return self._value(last)
            case ast.IfExp(test, body, otherwise):
                return self._value(otherwise if _applied(ast.Not(), self._value(test)) else body)
            case ast.List(items):
                return [*map(self._value, items)]
            case ast.Tuple(items):
                return tuple(map(self._value, items))
            case ast.Subscript(whole, ast.Slice(lower, upper, step)):
                ends = [end and self._value(end) for end in (lower, upper, step)]
                if is_plain(ends):
                    return self._item(self._value(whole), slice(*ends))
            case ast.Subscript(whole, index):
                return self._item(self._value(whole), self._value(index))
            case ast.JoinedStr(parts):
                return "".join(map(self._value, parts))
            case ast.FormattedValue(value, -1, None):
                return _built_in(str, [self._value(value)])
        raise LookupError
