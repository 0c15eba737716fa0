"""Notebook 16."""

from itertools import compress, product
from math import comb

from ..checking.exercise import Exercise, Function
from .inputs import is_a_coin_or_empty, is_empty, lists, parts, things, words


def _selections(word: str) -> list[str]:
    return ["".join(compress(word, kept)) for kept in product([True, False], repeat=len(word))]


EXERCISES: list[Exercise] = [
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
        "depth",
        truth=lambda thing: max(around + isinstance(part, list) for part, around in parts(thing)),
        inputs=things,
        needs_no_call=is_a_coin_or_empty,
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
