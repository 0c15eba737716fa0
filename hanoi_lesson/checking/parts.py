"""Which lines of a recursive function are its base case, and which are its recursive case."""

import ast
from collections.abc import Iterable
from types import CodeType

from ..tracing.source import definition

BASE_CASE = "base case"
RECURSIVE_CASE = "recursive case"
_Block = list[ast.stmt]


def is_call_to(code: CodeType | None, node: ast.AST) -> bool:
    """In a function named count, word.count() is no recursion. In a method it may be."""
    if code is None or not isinstance(node, ast.Call):
        return False
    is_method = "." in code.co_qualname.rpartition("<locals>.")[2]
    return getattr(node.func, "attr" if is_method else "id", "") == code.co_name


def _nodes(block: Iterable[ast.AST]) -> list[ast.AST]:
    return [node for statement in block for node in ast.walk(statement)]


def _lines(block: Iterable[ast.AST]) -> set[int]:
    return {node.lineno for node in _nodes(block) if isinstance(node, ast.stmt | ast.expr)}


def _reachable(block: _Block) -> _Block:
    """The statements up to the first `return`."""
    for index, statement in enumerate(block):
        if isinstance(statement, ast.Return):
            return block[: index + 1]
    return block


def _returns(block: _Block) -> bool:
    return any(isinstance(statement, ast.Return) for statement in block)


def _is_a_bare_value(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant | ast.Name)


class Parts:
    """The lines of one function, by the part that they belong to.

    A base case is a branch that makes no call, under a test of the problem's size. A test that
    looks at an item, such as `word[0] == letter`, leads to an early return. That may be a second
    base case, or it may leave work undone: the syntax cannot tell, so it is in neither part.
    """

    def __init__(self, code: CodeType) -> None:
        self.code = code
        self.tests: list[int] = []  # the lines that choose a base case
        self.base: set[int] = set()  # the lines that those tests lead to
        self.inline: set[int] = set()  # the tests that have their base case on the same line
        self.guards: set[int] = set()  # the tests that are true for the recursive case
        self.early: set[int] = set()  # early returns, with their tests
        self.mixed: set[int] = set()  # lines that choose whether to call, as with `or`
        self.loops: set[int] = set()  # a while around a call may have been meant as an if
        self.constants: set[int] = set()  # lines that return a constant
        function = definition(code)
        body = [] if function is None else function.body
        self._body: _Block = (
            body if isinstance(body, list) else [ast.Return(body, lineno=body.lineno)]
        )
        self._shared: set[int] = set()  # lines that run in both cases
        self._without_return: list[ast.If] = []
        self._variables = {*code.co_varnames[code.co_argcount :]}

        self._find_branches(self._body)
        if not self.tests:  # the base case may only lack its return
            for branch in self._without_return[:1]:
                self._add_base(branch, branch.body)
        self._find_lines_of_both()
        others = self.base | self.early | self.mixed | self._shared | {*self.tests}
        self.recursive = _lines(self._body) - others
        calls = (node for node in _nodes(self._body) if isinstance(node, ast.Call))
        self.calls = [call for call in calls if is_call_to(code, call)]

    def _has_a_call(self, block: Iterable[ast.AST]) -> bool:
        return any(is_call_to(self.code, node) for node in _nodes(block))

    def _looks_at_an_item(self, test: ast.expr) -> bool:
        for node in ast.walk(test):
            match node:
                case ast.Subscript(slice=index) if not isinstance(index, ast.Slice):
                    return True
                case (
                    ast.Mod() | ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[ast.Name()])
                ):
                    return True
                case ast.Name(name) if name in self._variables and self._is_from_a_call(name):
                    return True
        return False

    def _is_from_a_call(self, name: str) -> bool:
        """Whether this variable is given a call's result, or an item."""
        for node in _nodes(self._body):
            if isinstance(node, ast.Assign) and name in map(ast.unparse, _nodes(node.targets)):
                if self._has_a_call([node]) or ast.Subscript in map(type, _nodes([node])):
                    return True
        return False

    def _add_base(self, branch: ast.If, block: _Block) -> None:
        self.tests.append(branch.lineno)
        self.base |= _lines(_reachable(block)) - {branch.lineno}
        if block and block[0].lineno == branch.lineno:
            self.inline.add(branch.lineno)

    def _find_branches(self, block: _Block) -> None:
        for index, branch in enumerate(block):
            if not isinstance(branch, ast.If) or self._has_a_call([branch.test]):
                continue
            body = _reachable(branch.body)
            following = block[index + 1 :]
            ends_the_call = _returns(body) or (branch.orelse and not self._has_a_call(following))
            if self._looks_at_an_item(branch.test):
                is_before_the_calls = not self._has_a_call([*block[:index], *body])
                if is_before_the_calls and _returns(body):
                    self.early |= _lines([branch.test, *body])
                elif is_before_the_calls and _is_a_bare_value(body[-1]):
                    self._without_return.append(branch)
                self._find_branches(branch.orelse)
            elif not self._has_a_call(body):
                if ends_the_call:
                    self._add_base(branch, body)
                    self._shared |= set() if _returns(body) else _lines(following)
                else:
                    self._without_return.append(branch)
                self._find_branches(branch.orelse)
            elif not self._has_a_call([*branch.orelse, *following]):
                self.guards.add(branch.lineno)
                only_after_the_test = following if _returns(body) else []
                self._add_base(branch, branch.orelse or only_after_the_test)
                self._shared |= _lines(following)
                self._find_branches(body)

    def _find_lines_of_both(self) -> None:
        for node in _nodes(self._body):
            if isinstance(node, ast.IfExp | ast.BoolOp) and self._has_a_call([node]):
                self.mixed |= _lines([node])
            if isinstance(node, ast.While) and self._has_a_call([node]):
                self.loops.add(node.lineno)
            if isinstance(node, ast.Return) and ast.Name not in map(type, ast.walk(node)):
                self.constants.add(node.lineno)
        for statement in self._body:
            if statement.lineno in self.tests or self._has_a_call([statement]):
                break
            self._shared |= _lines([statement]) if self.tests else set()

    def part_at(self, line: int) -> str | None:
        """The one part that this line belongs to, if it is just one."""
        if line in self.recursive:
            return RECURSIVE_CASE
        return BASE_CASE if line in self.base or line in self.tests else None
