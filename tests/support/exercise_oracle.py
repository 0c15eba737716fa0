"""Judges an answer with nothing from the package's records.

A function is held against the notebook's own solution, on random inputs. A solver's moves are played.
"""

import random
import re
from copy import deepcopy
from functools import cache
from itertools import permutations

from cases.answers import ANSWERS

from support.exercise_cells import definitions, solution
from support.oracle import define, judge
from support.slips import plainly

_MOST_STEPS = 200_000


SOLVERS = {name: answers.solves for name, answers in ANSWERS.items() if answers.solves}
FUNCTIONS = [name for name, answers in ANSWERS.items() if answers.inputs or answers.solves]


def _is_a_route(marks, row, col, maze):
    """Whether the marks can be walked in one line, from this cell to the exit."""
    if not marks:
        return 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == "E"
    steps = [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]
    return (row, col) in marks and any(_is_a_route(marks - {(row, col)}, *step, maze) for step in steps)


def _marks_left(left, maze, row, col):
    cells = [(r, c) for r in range(len(maze)) for c in range(len(maze[0]))]
    marks = {(r, c) for r, c in cells if left[r][c] != maze[r][c]}
    if any((maze[r][c], left[r][c]) != (".", "o") for r, c in marks):
        return "other"
    return "a route" if _is_a_route(marks, row, col, maze) else "other" if marks else "none"


def _outcome(name, function, arguments):
    given = deepcopy(arguments)
    if (ran := plainly(function, *given, most=_MOST_STEPS)) is None:
        return ["failed"]
    if ANSWERS[name].compared == "drawing":
        return given[0], None
    if ANSWERS[name].compared == "value and grid":
        return ran[0], given[0]
    if ANSWERS[name].compared == "route":
        return ran[0], type(ran[0]), _marks_left(given[0], *arguments)
    if ANSWERS[name].compared == "printed in any order":
        return sorted(ran[1].splitlines())
    if ANSWERS[name].compared == "printed":
        return ran[1].split()
    if ANSWERS[name].compared == "any order" and isinstance(ran[0], list):
        return sorted(ran[0], key=repr)
    return ran[0], isinstance(ran[0], bool) or ANSWERS[name].compared != "true or false"


def _defined(name, source):
    return define(source, name, **{k: v for k, v in definitions(name).items() if k != "__builtins__"})


@cache
def _table(name):
    generator, function = random.Random(name), _defined(name, solution(name))
    inputs = {repr(given): given for given in (ANSWERS[name].inputs(generator) for _ in range(400))}
    return [(inputs[text], _outcome(name, function, inputs[text])) for text in sorted(inputs, key=len)]


def _solves(name, function, n, pegs):
    order = SOLVERS[name][1]
    given = [n] * (name != "tower_of_3") + [pegs[place] for place in order]
    if (ran := plainly(function, *given, most=_MOST_STEPS)) is None:
        return False
    moves = re.findall(r"Move disk (.*) from (.*) to (.*)", ran[1])
    if not all(disk.isdigit() and {a, b} <= {*pegs} for disk, a, b in moves):
        return False
    return judge(n, [(int(disk), a, b) for disk, a, b in moves], pegs) == (None, None) if n else not moves


def is_right(name, source):
    function = _defined(name, source)
    if name not in SOLVERS:
        return all(_outcome(name, function, given) == expected for given, expected in _table(name))
    sizes, order = SOLVERS[name]
    orders = list(permutations("ABC")) if order else ["ABC"]
    return all(_solves(name, function, n, pegs) for n in sizes for pegs in orders)
