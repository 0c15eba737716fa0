"""Notebook 8."""

import re
from itertools import compress, product
from math import comb, gcd, prod
from typing import Any

from ..checking.exercise import Exercise, Function, Prediction
from ..messages import translatable
from .inputs import (
    coins_in,
    is_a_coin_or_empty,
    is_empty,
    lists,
    parts,
    things,
    trees,
    with_their_parts,
    words,
)

_TREE_NUMBERS = (5, 8, 3, 9, 6)  # in no order, so that a search has to look on both sides
_NUMBERS = [*range(130), 472, 505, 999, 1000, 1001, 9999, 10000, 90210, 1000000, 123456789]


def _all_trees() -> list[list[Any]]:
    """Every shape of up to four numbers, some of five, and the trees inside those."""
    small = [tree for size in range(5) for tree in trees(_TREE_NUMBERS[:size])]
    return with_their_parts(small + [*trees(_TREE_NUMBERS)][::8])


def _searches() -> list[tuple[int, list[Any]]]:
    """Each number of each tree, one that is not in it, and some that are in it twice."""
    once = [(wanted, tree) for tree in _all_trees() for wanted in [*coins_in(tree), 7]]
    once[:0] = [(wanted, []) for wanted in _TREE_NUMBERS]
    twice = [(wanted, tree) for tree in trees([5, 8, 8]) for wanted in (8, 5)]
    return [*once, *twice, (1, [12, [], []]), (0, [5, [0, [], []], []])]


def _flipped(tree: list[Any]) -> list[Any]:
    flipped: list[Any] = []
    waiting = [(tree, flipped)]
    while waiting:
        old, new = waiting.pop()
        if old != []:
            number, left, right = old
            new += [number, [], []]
            waiting += [(right, new[1]), (left, new[2])]
    return flipped


def _pairs_of_lists() -> list[tuple[list[int], list[int]]]:
    rows = [([6, 5, 4, 3, 2, 1][n:], [1, 2, 0, 7, 9, 8][n:]) for n in range(7)]
    repeats = [(row[: len(row) // 2], row[len(row) // 2 :]) for row in lists([4, 7], 6, shortest=2)]
    return sorted(
        rows + [(a, b) for a, b in repeats if len(a) == len(b)], key=lambda pair: len(pair[0])
    )


def _selections(word: str) -> list[str]:
    return ["".join(compress(word, kept)) for kept in product([True, False], repeat=len(word))]


def _stars(n: int) -> str:
    return "\n".join("*" * width for width in [*range(n, 1, -1), *range(1, n + 1)])


def _same_rows(got: str, expected: str) -> bool:
    return [row.strip() for row in got.splitlines() if row.strip()] == expected.splitlines()


def _same_numbers(got: str, expected: str) -> bool:
    """They may stand on one line, with commas or without."""
    return re.findall(r"[^\s,，、]+", got) == expected.split()


def _by_depth(thing: Any) -> list[int]:
    return coins_in(
        [part for part, _ in sorted(parts(thing), key=lambda p: p[1]) if type(part) is int]
    )


def _binary_searches() -> list[tuple[int, list[int], int, int]]:
    """Each stretch of some short lists, and the whole of longer ones. One is too long to walk."""
    rows = [[2, 5, 7, 11, 12, 16, 20, 23, 25][:size] for size in range(10)]
    stretches = [
        (row, low, high)
        for row in rows
        for low, high in product(range(len(row) + 1), range(-1, len(row)))
        if (low, high) == (0, len(row) - 1) or (len(row) <= 4 and low <= high)
    ]
    small = [
        (wanted, row, low, high)
        for row, low, high in stretches
        for wanted in dict.fromkeys([*row, 1, *(number + 1 for number in row)])
    ]
    return small + [(wanted, [*range(0, 6000, 2)], 0, 2999) for wanted in (2, 5996, 3501)]


def _find(wanted: int, numbers: list[int], low: int, high: int) -> int:
    return next((at for at in range(low, high + 1) if numbers[at] == wanted), -1)


EXERCISES: list[Exercise] = [
    Prediction(
        "halves_of_20",
        call=("halves", 20),
        answer=4,
        replies={
            0: translatable("That is what the base case returns. What do the waiting calls add?"),
            1: translatable("Every waiting call adds 1, not only the first."),
            5: translatable("The call for 1 is the base case. Does it add 1?"),
            11: translatable("The last line adds 1 to halves(10), not to 10."),
        },
    ),
    Prediction(
        "mirror_of_abc",
        call=("mirror", "abc"),
        answer="abc-cba",
        replies={
            "abc-": translatable(
                "Each call adds its letter twice. What does it do after the smaller call returns?"
            ),
            "abc-abc": translatable(
                "The deepest call finishes first. Which letter stands next to the dash, on its"
                " right?"
            ),
            "abccba": translatable("What does the base case return?"),
            "abca": translatable("The middle is mirror('bc'), not 'bc'."),
            "-": translatable("That is the base case. What do the waiting calls do with it?"),
        },
    ),
    Prediction(
        "twice_prints",
        call=("twice", 3),
        read=lambda run: [*map(int, run.output.split())],
        answer=[1, 2, 1, 3],
        replies={
            (3, 2, 1, 1): translatable(
                "That is the order in which the calls start. When does a call print?"
            ),
            (1, 2, 3): translatable(
                "There are two recursive calls. What does the second one print, in twice(3)?"
            ),
            (1, 1, 2, 3): translatable(
                "twice(2) runs to its end, and prints, before line 4 of twice(3) starts."
            ),
            (1, 2, 3, 1): translatable("A call prints only after both of its calls are done."),
        },
    ),
    Function(
        "product",
        truth=prod,
        inputs=lambda: [
            *lists([4, 3, 1, 0, -2], 3, shortest=1),
            [2, 3, 4, 5],
            [7, 2, 2, 1, 3, 5, 2],
        ],
        needs_no_call=lambda numbers: len(numbers) == 1,
    ),
    Function(
        "digit_sum",
        truth=lambda n: sum(map(int, str(n))),
        inputs=lambda: _NUMBERS,
        needs_no_call=lambda n: n < 10,
    ),
    Function(
        "is_palindrome",
        truth=lambda word: word == word[::-1],
        inputs=lambda: [*words("ab", 6), "level", "label", "racecar", "abcdba", "abcdxcba"],
        needs_no_call=lambda word: len(word) <= 1 or word[0] != word[-1],
    ),
    Function(
        "negatives",
        truth=lambda numbers: sum(number < 0 for number in numbers),
        inputs=lambda: [*lists([3, -4, 0, -1, 1], 3), [-5, 0, 2, -6], [-1, -2, -3, 4, -5, -6, 7]],
        needs_no_call=is_empty,
    ),
    Function(
        "count_up",
        truth=lambda n: "\n".join(map(str, range(1, n + 1))),
        inputs=lambda: range(1, 21),
        same=_same_numbers,
        needs_no_call=lambda n: n == 0,
        prints=True,
        mistakes={
            lambda n: "1 " * n: translatable(
                "Every line shows the last value of n. But each call has an n of its own, which"
                " keeps its value."
            )
        },
    ),
    Function(
        "in_order",
        truth=lambda numbers: numbers == sorted(numbers),
        inputs=lambda: [
            *lists([1, 4, 7], 4),
            [-3, 0, 2, 9],
            [0, -3],
            [1, 2, 3, 5, 4, 6],
            [1, 2, 3, 4, 5, 6, 7],
            [1, 2, 3, 4, 5, 7, 6],
        ],
        needs_no_call=lambda numbers: len(numbers) <= 1 or numbers[0] > numbers[1],
    ),
    Function(
        "stars",
        truth=_stars,
        inputs=lambda: range(1, 13),
        prints=True,
        same=_same_rows,
        needs_no_call=lambda n: n == 1,
    ),
    Function(
        "largest",
        truth=max,
        inputs=lambda: [
            *lists([5, -3, 2, 0, -8], 3, shortest=1),
            *([1] * at + [9] + [1] * (5 - at) for at in range(6)),
            [-2000000, -1000000],
        ],
        needs_no_call=lambda numbers: len(numbers) == 1,
    ),
    Function(
        "repeat",
        truth=lambda word, times: word * times,
        inputs=lambda: [(word, times) for times in range(11) for word in ("ha", "o", "peg")],
        needs_no_call=lambda word, times: times == 0,
    ),
    Function(
        "position",
        truth=lambda wanted, items: items.index(wanted),
        inputs=lambda: [
            *((wanted, items) for items in lists("cab", 4) for wanted in dict.fromkeys(items)),
            *((wanted, [1, 5, 2, 7, 9, 0]) for wanted in (1, 5, 2, 7, 9, 0)),
        ],
        needs_no_call=lambda wanted, items: items[0] == wanted,
    ),
    Function(
        "digits",
        truth=lambda n: len(str(n)),
        inputs=lambda: [*_NUMBERS, 10**17 - 1],  # dividing with / gets the last one wrong
        needs_no_call=lambda n: n < 10,
    ),
    Function(
        "without",
        truth=lambda letter, word: word.replace(letter, ""),
        inputs=lambda: [
            (letter, word) for word in [*words("abn", 4), "banana", "pancake"] for letter in "an"
        ],
        needs_no_call=lambda letter, word: word == "",
    ),
    Function(
        "interleave",
        truth=lambda left, right: [item for pair in zip(left, right, strict=True) for item in pair],
        inputs=_pairs_of_lists,
        needs_no_call=lambda left, right: left == [],
    ),
    Function(
        "doubles",
        truth=lambda numbers: [2 * number for number in numbers],
        inputs=lambda: [*lists([3, 5, 0, -1], 3), [1, 2, 3, 4, 5, 6, 7]],
        needs_no_call=is_empty,
    ),
    Function(
        "savings",
        truth=lambda years: 12 * 2**years - years - 2,
        inputs=lambda: range(21),
        needs_no_call=None,
    ),
    Function(
        "as_number",
        truth=lambda row, so_far: int("".join(map(str, [so_far, *row]))),
        inputs=lambda: [
            (row, so_far)
            for row in [*lists([4, 7, 0], 3), [9, 1, 2, 1, 5, 8]]
            for so_far in (3, 0, 47)
        ],
        needs_no_call=lambda row, so_far: row == [],
    ),
    Function(
        "gcd",
        truth=gcd,
        inputs=lambda: [
            *sorted(product(range(1, 16), range(16)), key=sum),
            *((18, 12), (21, 34), (89, 55), (48, 180)),
        ],
        needs_no_call=lambda a, b: b == 0,
    ),
    Function(
        "find",
        truth=_find,
        inputs=_binary_searches,
        needs_no_call=lambda wanted, row, low, high: low > high or row[(low + high) // 2] == wanted,
    ),
    Function(
        "flatten",
        truth=coins_in,
        inputs=things,
        needs_no_call=is_a_coin_or_empty,
        mistakes={
            _by_depth: translatable(
                "It takes the numbers level by level. But a call opens its whole box, with all the"
                " boxes inside it, before the next thing is looked at."
            )
        },
    ),
    Function(
        "depth",
        truth=lambda thing: max(around + isinstance(part, list) for part, around in parts(thing)),
        inputs=things,
        needs_no_call=is_a_coin_or_empty,
    ),
    Function(
        "in_tree",
        truth=lambda wanted, tree: wanted in coins_in(tree),
        inputs=_searches,
        needs_no_call=lambda wanted, tree: tree == [] or tree[0] == wanted,
    ),
    Function(
        "flipped",
        truth=_flipped,
        inputs=_all_trees,
        needs_no_call=is_empty,
        mistakes={
            lambda tree: tree and [tree[0], tree[2], tree[1]]: translatable(
                "It swaps the two sides at the top only. Each side must be flipped inside too."
            )
        },
    ),
    Function(
        "routes",
        truth=lambda east, north: comb(east + north, east),
        inputs=lambda: sorted(product(range(5), repeat=2), key=sum) + [(7, 1), (2, 6)],
        needs_no_call=lambda east, north: east == 0 or north == 0,
    ),
    Function(
        "selections",
        truth=_selections,
        inputs=lambda: [
            *(word for word in words("abc", 3) if len({*word}) == len(word)),
            *("disk", "tower", "hanoi", "planet"),
        ],
        needs_no_call=is_empty,
        any_order=True,
    ),
]
