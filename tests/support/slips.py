"""Right functions, the one-line slips that rules make in them, and an independent judgement of each."""

import ast
import contextlib
import io
import re
import sys
from copy import deepcopy
from typing import NamedTuple

from support.oracle import LESSON, define, judge

SOLVERS = {
    "lesson": LESSON,
    "book": """\
def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, c, b)
        print(f"Move disk {n} from {a} to {c}")
        hanoi(n - 1, b, a, c)
""",
    "early return": """\
def hanoi(n, from_rod, to_rod, spare):
    if n == 1:
        print("Move disk 1 from", from_rod, "to", to_rod)
        return
    hanoi(n - 1, from_rod, spare, to_rod)
    print("Move disk", n, "from", from_rod, "to", to_rod)
    hanoi(n - 1, spare, to_rod, from_rod)
""",
    "numbers": """\
def hanoi(n, start, end):
    if n == 0:
        return []
    other = 6 - start - end
    before = hanoi(n - 1, start, other)
    after = hanoi(n - 1, other, end)
    return before + [(start, end)] + after
""",
    "generator": """\
def hanoi(n, source, auxiliary, target):
    if n >= 1:
        yield from hanoi(n - 1, source, target, auxiliary)
        yield (source, target)
        yield from hanoi(n - 1, auxiliary, source, target)
""",
}
ARGUMENTS = {"early return": "ACB", "numbers": (1, 3)}
RECURSIONS = {
    "def f(n):\n    if n == 1:\n        return 1\n    return n + f(n - 1)\n": [1, 2, 3, 5],
    "def f(n):\n    if n < 2:\n        return n\n    return f(n - 1) + f(n - 2)\n": [0, 1, 2, 3, 4, 6],
    "def f(x, k):\n    if k == 0:\n        return 1\n    rest = f(x, k - 1)\n    return x * rest\n": [
        (5, 0),
        (5, 1),
        (3, 2),
        (2, 5),
    ],
    "def f(n):\n    if n < 10:\n        return n\n    last = n % 10\n    return last + f(n // 10)\n": [
        0,
        7,
        10,
        19,
        472,
    ],
    "def f(word):\n    if word == '':\n        return ''\n    return f(word[1:]) + word[0]\n": ["", "a", "on", "tower"],
    "def f(word):\n    if len(word) <= 1:\n        return True\n    if word[0] != word[-1]:\n        return False\n"
    "    return f(word[1:-1])\n": ["", "a", "ab", "ba", "aa", "aba", "abca", "abbb", "abba"],
    "def f(row):\n    if len(row) == 0:\n        return 0\n    first = row[0]\n    return first + f(row[1:])\n": [
        [],
        [4],
        [4, 7],
        [2, 9, 5],
    ],
    "def f(thing):\n    if type(thing) != list:\n        return [thing]\n    found = []\n    for part in thing:\n"
    "        found += f(part)\n    return found\n": [5, [], [1, 2], [1, [2, [3]], 4]],
}
_OTHER_SIGN = {ast.Add: [ast.Sub, ast.Mult], ast.Sub: [ast.Add], ast.Mult: [ast.Add], ast.FloorDiv: [ast.Div, ast.Mod]}
_OTHER_SIGN |= {ast.Eq: [ast.NotEq, ast.Gt], ast.Lt: [ast.LtE, ast.Gt], ast.Gt: [ast.GtE, ast.Lt], ast.NotEq: [ast.Eq]}
_OTHER_SIGN |= {ast.GtE: [ast.Gt], ast.LtE: [ast.Eq], ast.Mod: [ast.FloorDiv]}


class Slip(NamedTuple):
    source: str
    line: int


def _instead_of(node, names):
    """What a learner might have written in the place of this piece of syntax."""
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from map(ast.Constant, [value + 1, value - 1, str(value)])
        case ast.Name(name, ast.Load()) if name in names:
            yield from (ast.Name(other, ast.Load()) for other in [*names, name + "x"] if other != name)
            yield ast.Constant(name)
        case ast.BinOp(left, sign, right):
            yield from (ast.BinOp(left, other(), right) for other in _OTHER_SIGN.get(type(sign), []))
            yield from [left, right, ast.BinOp(right, sign, left)]
        case ast.Compare(left, [sign], right):
            yield from (ast.Compare(left, [other()], right) for other in _OTHER_SIGN.get(type(sign), []))
        case ast.BoolOp(sign, values):
            yield from [ast.BoolOp(ast.Or() if isinstance(sign, ast.And) else ast.And(), values), *values]
        case ast.UnaryOp(ast.Not(), value):
            yield value
        case ast.List([value]):
            yield value
        case ast.Call(ast.Name("max"), values):
            yield ast.Call(ast.Name("min"), values, [])
        case ast.Subscript(value, ast.Slice(lower, upper)):
            yield from [value, ast.Subscript(value, ast.Slice(upper, lower), ast.Load())]
        case ast.Call(function, [*before, a, b]):
            yield ast.Call(function, [*before, b, a], [])
        case ast.JoinedStr():
            yield ast.Constant(ast.unparse(node)[2:-1])
        case ast.Return(None):
            yield ast.Pass()
        case ast.Return(value):
            yield from [ast.Expr(value), ast.Expr(ast.Call(ast.Name("print"), [value], [])), ast.Return(None)]
        case ast.Expr(ast.YieldFrom(value)):
            yield from [ast.Expr(value), ast.Expr(ast.Yield(value))]
        case ast.Expr(ast.Call() as value):
            yield from [ast.Pass(), ast.Return(value)]
        case ast.If(test, body, []):
            yield ast.While(test, body, [])
        case ast.AugAssign(target, _, value):
            yield from [ast.Assign([target], value, lineno=0), ast.Expr(value)]


def slips(source):
    """Every slip. The checker's own edits are made by other rules."""
    tree = ast.parse(source)
    right, found = ast.unparse(tree).splitlines(), {}
    stored = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    names = list(dict.fromkeys([node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)] + stored))
    for index, node in enumerate(ast.walk(tree)):
        for other in _instead_of(node, names):
            changed = deepcopy(tree)
            victim = list(ast.walk(changed))[index]
            victim.__class__, victim.__dict__ = type(other), vars(other)
            lines = ast.unparse(changed).splitlines()
            if differing := [number for number, pair in enumerate(zip(right, lines), 1) if pair[0] != pair[1]]:
                found["\n".join(lines) + "\n"] = differing[0]
    return [Slip(*pair) for pair in found.items()]


class _TooLong(BaseException):
    pass


def plainly(function, *arguments, most=4000):
    """What a call gives and prints, or None if it fails. It has a tracer of its own, which only counts."""
    steps, printed, previous = iter(range(most)), io.StringIO(), sys.gettrace()

    def count(*_):
        if next(steps, None) is None:
            raise _TooLong
        return count

    try:
        with contextlib.redirect_stdout(printed):
            sys.settrace(count)
            result = function(*arguments)
            return list(result) if hasattr(result, "__next__") else result, printed.getvalue()
    except (Exception, _TooLong):
        return None
    finally:
        sys.settrace(previous)


def solves(source, style):
    pegs = (1, 2, 3) if style == "numbers" else "ABC"
    for n in range(1, 6):
        if (ran := plainly(define(source), n, *ARGUMENTS.get(style, "ABC"))) is None:
            return False
        printed = [
            re.fullmatch(r"Move disk (\d+) from (\w) (?:to )?(\w)(?: to)?", line) for line in ran[1].splitlines()
        ]
        given = ran[0] if isinstance(ran[0], list) else []
        if not all(printed) or not all(isinstance(move, tuple) and len(move) == 2 for move in given):
            return False
        moves = [(int(match[1]), match[2], match[3]) for match in printed] or [(None, *move) for move in given]
        if any(peg not in tuple(pegs) for move in moves for peg in move[1:]) or judge(n, moves, pegs) != (None, None):
            return False
    return True


def examples_of(source):
    calls = [given if isinstance(given, tuple) else (given,) for given in RECURSIONS[source]]
    return [(arguments, define(source, "f")(*arguments)) for arguments in calls]


def passes(source, examples):
    return all(plainly(define(source, "f"), *deepcopy(given)) == (expected, "") for given, expected in examples)


def shown_lines(verdict):
    return [int(number) for number in re.findall(r"(?m)^    [ ►] +(\d+)  ", str(verdict))]


def marked_lines(verdict):
    return sorted({int(number) for number in re.findall(r"(?m)^    ► +(\d+)  ", str(verdict))})


def marks_without_a_witness(source, verdict, is_right):
    """The marked lines that have no misspelt name, no lost result, and no cure that the oracle confirms."""
    lines = source.splitlines(keepends=True)
    cures = {f.place.line: f.cure for f in verdict.findings if getattr(f, "cure", None)}

    def has_a_witness(line):
        if line in cures:
            return is_right("".join([*lines[: line - 1], cures[line], *lines[line:]]))
        (shown, *_) = re.findall(rf"(?m)^    ► +{line}  .*", str(verdict))
        is_misspelt = "NameError" in str(verdict) and "it crashes here" in shown
        return is_misspelt or "this result is not used" in shown or verdict.problem == "wrong-method"

    return [line for line in marked_lines(verdict) if not has_a_witness(line)]
