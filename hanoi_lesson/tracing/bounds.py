"""Bounds, in a trial, the three operators that can fill the memory in one step.

A step cannot be stopped, and an edit such as `n * n` soon asks for `2 ** 200_000_000_000`.
"""

import ast
import operator
from typing import Any

_MOST_SIZE = 100_000  # bits of a number, or items of a sequence
_OPERATORS = {ast.Pow: "pow", ast.LShift: "lshift", ast.Mult: "mul"}


def _size_of_result(name: str, left: Any, right: Any) -> int:
    match name, left, right:
        case "pow", int(), int() if abs(left) > 1:
            return int(left.bit_length() * right)
        case "lshift", int(), int():
            return int(right)
        case "mul", str() | list() | tuple(), int():
            return int(len(left) * right)
        case "mul", int(), str() | list() | tuple():
            return int(left * len(right))
    return 0


def bounded(name: str, left: Any, right: Any) -> Any:
    """Applies an operator, unless its result would be huge. A trial calls it as `__bounded__`."""
    if _size_of_result(name, left, right) > _MOST_SIZE:
        raise OverflowError
    return getattr(operator, name)(left, right)


def needs_a_bound(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and type(node.op) in _OPERATORS


class WithBounds(ast.NodeTransformer):
    """Turns `a ** b` into `__bounded__("pow", a, b)`, and so on."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not needs_a_bound(node):
            return node
        arguments = [ast.Constant(_OPERATORS[type(node.op)]), node.left, node.right]
        call = ast.Call(ast.Name("__bounded__", ast.Load()), arguments, [])
        return ast.fix_missing_locations(ast.copy_location(call, node))
