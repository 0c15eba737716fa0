"""A beginner's wrong ideas, made by rule in the right answers to the exercises that ask for a recursion."""

import ast
from copy import deepcopy
from typing import NamedTuple

from cases.answers import STYLES

from support.exercise_cells import solution
from support.exercise_oracle import FUNCTIONS, is_right

RECURSIONS = [name for name in FUNCTIONS if solution(name).count(f"{name}(") > 1]


class Idea(NamedTuple):
    kind: str
    source: str
    guilty: frozenset  # the lines that were changed or moved; a missing base case has none


def _guilty(*statements):
    for node in (node for statement in statements for node in ast.walk(statement)):
        node.is_guilty = True


def _code(text):
    return ast.parse(text).body[0]


class _Replace(ast.NodeTransformer):
    def __init__(self, rule):
        self.rule = rule

    def visit(self, node):
        return self.rule(node) or self.generic_visit(node)


class _Answer:
    """A right answer, as an `if` for its base case, and the steps below it."""

    def __init__(self, source):
        self.tree = ast.parse(source)
        functions = [node for node in ast.walk(self.tree) if isinstance(node, ast.FunctionDef)]
        for self.function in functions[::-1]:
            if self.calls(self.function):
                break
        self.parameters = [argument.arg for argument in self.function.args.args]
        first, *following = self.function.body
        self.base = None
        if isinstance(first, ast.If) and not self.calls(first.test):
            if not self.calls(*first.body):
                self.base, self.steps = first, first.orelse + following
            elif not first.orelse and not following:
                test = ast.UnaryOp(ast.Not(), first.test)
                self.base, self.steps = ast.If(test, [], []), first.body
        if self.base:
            self.base.orelse = []
            if not (self.base.body and isinstance(self.base.body[-1], ast.Return)):
                self.base.body.append(ast.Return(None))
            self.value = self.base.body[-1].value

    def calls(self, *nodes):
        found = (inner for node in nodes for inner in ast.walk(node) if isinstance(inner, ast.Call))
        return [call for call in found if ast.unparse(call.func) == self.function.name]

    def statements(self):
        """The simple statements that make a call, each with its block."""
        blocks = [self.steps]
        for block in blocks:
            for statement in block:
                inner = [getattr(statement, part, None) for part in ("body", "orelse")]
                blocks += filter(None, inner)
                if not any(inner) and self.calls(statement):
                    yield block, statement

    def written(self):
        self.function.body = [self.base, *self.steps] if self.base else self.steps
        source = ast.unparse(ast.fix_missing_locations(self.tree)) + "\n"
        statements = ([n for n in ast.walk(tree) if isinstance(n, ast.stmt)] for tree in (self.tree, ast.parse(source)))
        return source, frozenset(new.lineno for old, new in zip(*statements) if hasattr(old, "is_guilty"))


def too_high(answer):
    """The base case does one level's work, for the next size up."""
    match answer.base.test:
        case ast.Compare(size, [ast.Eq() | ast.LtE()], [ast.Constant(int(k))]):
            test = f"{ast.unparse(size)} == {k + 1}"
        case ast.Compare(size, [ast.Lt()], [ast.Constant(1 | 2 as k)]):
            test = f"{ast.unparse(size)} == {k}"
        case ast.UnaryOp(ast.Not(), ast.Compare(ast.Name(n), _, [ast.Constant(0 | 1)])):
            test = f"{n} == 1"
        case ast.Compare(ast.Name(row), [ast.Eq()], [ast.Constant("")]) | ast.UnaryOp(ast.Not(), ast.Name(row)):
            test = f"len({row}) == 1"
        case _:
            return False

    def unrolled(node):
        call = node.value if isinstance(node, ast.Expr) else node
        if not (isinstance(call, ast.Call) and call in answer.calls(call)):
            return None
        given = dict(zip(answer.parameters, call.args))
        filled = _Replace(lambda part: isinstance(part, ast.Name) and deepcopy(given.get(part.id)))
        if isinstance(node, ast.Expr):
            return filled.visit(deepcopy(answer.base.body[0])) if answer.base.body[1:] else ast.Pass()
        return filled.visit(deepcopy(answer.value))

    body = [_Replace(unrolled).visit(deepcopy(step)) for step in answer.steps]
    body = [step for step in body if not isinstance(step, ast.Pass)]
    answer.base = ast.If(_code(test).value, body + [ast.Return(None)] * (answer.value is None), [])
    _guilty(answer.base)
    return not answer.calls(answer.base)


def missing(answer):
    answer.base = None
    return True


def after_the_call(answer):
    at, statement = next((at, step) for at, step in enumerate(answer.steps) if answer.calls(step))
    if any(isinstance(node, ast.comprehension) for node in ast.walk(statement)):
        return False
    if isinstance(statement, ast.Return):
        call = answer.calls(statement)[0]
        hoisted = _code(f"below = {ast.unparse(call)}")
        _Replace(lambda node: node is call and ast.Name("below")).visit(statement)
        answer.steps.insert(at, hoisted)
    _guilty(answer.base)
    answer.steps.insert(at + 1, answer.base)
    answer.base = None
    return True


def wrong_value(answer):
    value = answer.value and ast.unparse(answer.value)
    others = {"True": "False", "False": "True", "0": "1", "1": "0", "[]": "None", "''": "'?'", None: "print(0)"}
    if value is None:
        answer.base.body.insert(0, _code("move(0, 'A', 'B')" if len(answer.parameters) == 4 else "print(0)"))
    else:
        answer.base.body[-1] = _code(f"return {others.get(value, 'None')}")
    _guilty(answer.base.body[0])
    return True


def dropped(answer):
    """A variable of this call's own collects the answer, and the call's result is not used."""
    if not [*answer.statements()]:
        return False
    block, statement = [*answer.statements()][-1]
    call = answer.calls(statement)[-1]
    if answer.value is None or isinstance(statement, ast.Expr) or not isinstance(answer.value, ast.Constant | ast.List):
        return False
    if any(isinstance(node, ast.comprehension) for node in ast.walk(statement)):
        return False
    _Replace(lambda node: node is call and deepcopy(answer.value)).visit(statement)
    new = [statement, ast.Expr(call)]
    if isinstance(statement, ast.Return):
        new = [_code(f"counted = {ast.unparse(statement.value)}"), new[1], _code("return counted")]
    _guilty(*new)
    at = block.index(statement)
    block[at : at + 1] = new
    return True


def return_in_the_loop(answer):
    loop, last = [None, *answer.steps][-2:]
    if not (isinstance(loop, ast.For) and isinstance(last, ast.Return)):
        return False
    loop.body.append(answer.steps.pop())
    _guilty(last)
    return True


def no_smaller(answer):
    for _, statement in [*answer.statements()][-1:]:
        call = answer.calls(statement)[-1]
        own = [ast.Name(name) for name in answer.parameters]
        call.args = own[:1] + call.args[1:] if len(own) == 4 and "n" in answer.parameters else own[: len(call.args)]
        _guilty(statement)
        return True


def under_a_return(answer):
    _guilty(*answer.steps)
    answer.base.body += answer.steps
    answer.steps = []
    return True


KINDS = {
    "base case one size too high": [too_high],
    "base case missing": [missing],
    "base case after the call": [after_the_call],
    "result dropped": [dropped],
    "return in the loop": [return_in_the_loop],
    "no smaller": [no_smaller],
    "under a return": [under_a_return],
    "both: wrong value, no smaller": [no_smaller, wrong_value],
    "both: too high, result dropped": [too_high, dropped],
}


def _made(right, rules):
    answer = _Answer(right)
    return answer.written() if answer.base and all(rule(answer) for rule in rules) else None


def all_ideas():
    """Each exercise's name, with an idea in which each mistake alone makes the answer wrong."""
    for name in RECURSIONS:
        for right in [solution(name), *STYLES[name]]:
            for kind, rules in KINDS.items():
                alone = [_made(right, [rule]) for rule in rules]
                if (made := _made(right, rules)) and all(one and not is_right(name, one[0]) for one in alone):
                    yield name, Idea(kind, *made)
