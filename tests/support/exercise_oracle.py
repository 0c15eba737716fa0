"""Judges an answer with nothing from the package's records.

A function is held against the notebook's own solution, on random inputs. A solver's moves are played.
"""

import random
import re
from copy import deepcopy
from functools import cache
from itertools import permutations

from support.exercise_cells import definitions, solution
from support.oracle import define, judge
from support.slips import plainly

_MOST_STEPS = 200_000


def _word(r, shortest=0):
    return "".join(r.choices(r.choice(["xy", "aeiou", "abcdefgh"]), k=r.randint(shortest, 7)))


def _numbers(r, shortest=0):
    return [r.randint(-4, 6) for _ in range(r.randint(shortest, 6))]


def _thing(r, levels=4):
    if levels == 0 or r.random() < 0.3:
        return r.randint(1, 9)
    return [_thing(r, levels - 1) for _ in range(r.randint(0, 3))]


def _tree(r, levels=4):
    return [r.randint(0, 9), _tree(r, levels - 1), _tree(r, levels - 1)] if levels and r.random() < 0.7 else []


def _nearly_palindrome(r):
    half = _word(r)[:3]
    return half + _word(r)[: r.randint(0, 2)] + half[::-1]


def _search(r):
    numbers = sorted(r.sample(range(5000), 2500)) if r.random() < 0.03 else sorted({*_numbers(r)})
    low = r.choice([0, r.randint(0, len(numbers))])
    high = r.choice([len(numbers) - 1, r.randint(low - 1, len(numbers) - 1)])
    return [r.choice([*numbers, -9, 0, 9]), numbers, low, high]


def _whole_number(r):
    return r.choice([r.randint(0, 10 ** r.randint(1, 5)), 10 ** r.randint(1, 19) - r.randint(0, 1)])


_INPUTS = {
    "total": lambda r: [r.randint(1, 30)],
    "power": lambda r: [r.choice([-3, 1, 2, 4, 6, 9]), r.randint(0, 9)],
    "backwards": lambda r: [_word(r)],
    "how_many": lambda r: [r.choice("axy"), _word(r)],
    "worth": lambda r: [_thing(r)],
    "lifted": lambda r: [r.randint(1, 8)],
    "times_moved": lambda r: sorted([r.randint(1, 7), r.randint(1, 7)]),
    "tallest": lambda r: [r.randint(0, 2 ** r.randint(1, 9))],
    "bug6": lambda r: [r.randint(1, 4), *r.sample("XYZ", 3)],
    "has_letter": lambda r: [_word(r), r.choice("axy")],
    "pairs": lambda r: [r.randint(0, 25)],
    "spaced": lambda r: [_word(r, 1)],
    "countdown_by_jobs": lambda r: [r.randint(0, 6)],
    "neighbour_moves": lambda r: [r.randint(0, 5)],
    "ways": lambda r: [r.randint(1, 10)],
    "positions": lambda r: [r.randint(1, 4)],
    "product": lambda r: [_numbers(r, 1)],
    "digit_sum": lambda r: [r.randint(0, 10 ** r.randint(1, 5))],
    "is_palindrome": lambda r: [r.choice([_word(r), _nearly_palindrome(r)])],
    "negatives": lambda r: [_numbers(r)],
    "count_up": lambda r: [r.randint(1, 9)],
    "in_order": lambda r: [sorted(_numbers(r)) + _numbers(r)[: r.randint(0, 2)]],
    "stars": lambda r: [r.randint(1, 7)],
    "largest": lambda r: [_numbers(r, 1)],
    "repeat": lambda r: [_word(r, 1), r.randint(0, 6)],
    "position": lambda r: [r.choice(items := _numbers(r, 1)), items],
    "digits": lambda r: [_whole_number(r)],
    "without": lambda r: [r.choice("axy"), _word(r)],
    "interleave": lambda r: [left := _numbers(r), [r.randint(10, 99) for _ in left]],
    "doubles": lambda r: [_numbers(r)],
    "savings": lambda r: [r.randint(0, 12)],
    "as_number": lambda r: [[abs(digit) for digit in _numbers(r)], r.choice([0, r.randint(1, 99)])],
    "gcd": lambda r: [r.randint(1, 40), r.randint(0, 40)],
    "find": _search,
    "flatten": lambda r: [_thing(r)],
    "depth": lambda r: [_thing(r)],
    "in_tree": lambda r: [r.randint(0, 9), _tree(r)],
    "flipped": lambda r: [_tree(r)],
    "routes": lambda r: [r.randint(0, 4), r.randint(0, 4)],
    "selections": lambda r: ["".join(r.sample("uvwxyz", r.randint(0, 4)))],
}
# For each solver: its sizes, and where its source, auxiliary and target stand among its pegs.
SOLVERS = dict.fromkeys(["my_hanoi", "bug3", "bug5"], (range(1, 6), (0, 1, 2)))
SOLVERS |= dict.fromkeys(["other_order", "bug4"], (range(1, 6), (0, 2, 1)))
SOLVERS |= {"from_memory": (range(6), (0, 1, 2)), "tower_of_3": ([3], (0, 1, 2)), "by_counting": (range(1, 6), ())}
FUNCTIONS = [*_INPUTS, *SOLVERS]


def _outcome(name, function, arguments):
    if (ran := plainly(function, *deepcopy(arguments), most=_MOST_STEPS)) is None:
        return "failed"
    if name in ("count_up", "countdown_by_jobs", "stars"):
        return ran[1].split()
    if name in ("positions", "selections") and isinstance(ran[0], list):
        return sorted(ran[0], key=repr)
    return ran[0], isinstance(ran[0], bool) or name not in ("has_letter", "is_palindrome", "in_order", "in_tree")


@cache
def _table(name):
    generator, function = random.Random(name), define(solution(name), name)
    inputs = {repr(given): given for given in (_INPUTS[name](generator) for _ in range(400))}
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
    function = define(source, name, **{k: v for k, v in definitions(name).items() if k != "__builtins__"})
    if name in _INPUTS:
        return all(_outcome(name, function, given) == expected for given, expected in _table(name))
    sizes, order = SOLVERS[name]
    orders = list(permutations("ABC")) if order else ["ABC"]
    return all(_solves(name, function, n, pegs) for n in sizes for pegs in orders)
