"""Bounds the operations that can fill the memory, or take hours, in one step.

A step cannot be stopped, and `number ** power(number, n - 1)` soon asks for `5 ** 5**3125`.
"""

import ast
import operator
from collections.abc import Callable
from functools import partial
from math import factorial
from types import CodeType
from typing import Any

from ..messages import tr
from ..tracing.guard import Runaway

MOST_ITEMS = 10_000_000  # of a sequence that one step makes or goes through
MOST_IN_A_TRIAL = 500_000
_ITEMS_TO_A_BIT = 5  # a power of two million bits takes as long as ten million items
_OPERATORS = {ast.Pow: "pow", ast.LShift: "lshift", ast.Mult: "mul"}
_FUNCTIONS = ("pow", "factorial")
_WALKS_A_RANGE = ("sum", "list", "tuple", "set", "sorted", "min", "max")
_PLACEHOLDER = "<bounded>"  # a constant of the compiled code, which `with_bound` replaces


class TooLarge(Runaway):
    """One step would have made a huge value."""


def _size_of_result(operation: Any, values: tuple[Any, ...]) -> float:
    match getattr(operation, "__name__", ""), *values:
        case "pow" | "ipow", int(base), int(exponent) if abs(base) > 1:
            return (abs(base) - 1).bit_length() * exponent * _ITEMS_TO_A_BIT
        case "lshift" | "ilshift", int(), int(places):
            return places * _ITEMS_TO_A_BIT
        case ["factorial", int(n)] if operation is factorial:
            return n * n.bit_length() * _ITEMS_TO_A_BIT
        case "mul" | "imul", str() | list() | tuple() as row, int(times):
            return len(row) * times
        case "mul" | "imul", int(times), str() | list() | tuple() as row:
            return len(row) * times
        case _, range(start=start, stop=stop, step=step), *_:
            return int((stop - start) // step)
    return 0


def _bounded(most: int, operation: str | Callable[..., Any], *values: Any) -> Any:
    """Applies a function, or the operator of that name, unless its result would be huge."""
    function = getattr(operator, operation) if isinstance(operation, str) else operation
    if _size_of_result(function, values) > most:
        raise TooLarge(tr("It asked for a value that is too large to work out."))
    return function(*values)


def _called_name(node: ast.AST) -> str:
    called = node.func if isinstance(node, ast.Call) else None
    return str(getattr(called, "id", "") or getattr(called, "attr", ""))


def needs_a_bound(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(op=sign) | ast.AugAssign(ast.Name(), sign):
            return type(sign) in _OPERATORS
        case ast.Call(ast.Name(name), [given, *_], []) if name in _WALKS_A_RANGE:
            return _called_name(given) == "range"
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("math"), name), _, []):
            return name in _FUNCTIONS
    return False


class WithBounds(ast.NodeTransformer):
    """Turns `a ** b` into `"<bounded>"("pow", a, b)`, and so on.

    The bound is a constant and not a name, so that it shows in no trace.
    """

    def visit(self, node: ast.AST) -> ast.AST:
        is_needed = needs_a_bound(node)
        self.generic_visit(node)
        match node if is_needed else None:
            case ast.BinOp(left, sign, right):
                new: ast.AST = self._call(ast.Constant(_OPERATORS[type(sign)]), left, right)
            case ast.AugAssign(ast.Name(name) as target, sign, value):
                in_place = ast.Constant(f"i{_OPERATORS[type(sign)]}")
                new = ast.Assign([target], self._call(in_place, ast.Name(name, ast.Load()), value))
            case ast.Call(function, arguments):
                new = self._call(function, *arguments)
            case _:
                return node
        return ast.fix_missing_locations(ast.copy_location(new, node))

    def _call(self, *arguments: ast.expr) -> ast.expr:
        return ast.Call(ast.Constant(_PLACEHOLDER), [*arguments], [])


def with_bound(code: CodeType, most: int) -> CodeType:
    """The code of a tree that `WithBounds` has changed, ready to run."""
    return with_constant(code, _PLACEHOLDER, partial(_bounded, most))


def with_constant(code: CodeType, placeholder: str, value: Any) -> CodeType:
    """The code, and that of the functions inside it, with a value in place of this text."""
    constants = []
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            constant = with_constant(constant, placeholder, value)
        elif isinstance(constant, str) and constant == placeholder:
            constant = value
        constants.append(constant)
    return code.replace(co_consts=tuple(constants))
