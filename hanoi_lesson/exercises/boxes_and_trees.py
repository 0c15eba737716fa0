"""Notebook 7."""

from typing import Any

from ..checking.exercise import Exercise, Function, Prediction
from ..messages import translatable
from .inputs import coins_in, is_a_coin_or_empty, is_empty, parts, things, trees, with_their_parts

_TREE_NUMBERS = (5, 8, 3, 9, 6)  # in no order, so that a search has to look on both sides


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


def _by_depth(thing: Any) -> list[int]:
    return coins_in(
        [part for part, _ in sorted(parts(thing), key=lambda p: p[1]) if type(part) is int]
    )


def _folder(thing: Any) -> list[Any]:
    """A box as a folder, with a file for each coin. Each is named after what it holds."""
    if isinstance(thing, list):
        return [f"box{len(thing)}", [*map(_folder, thing)]]
    return [f"{thing}.txt", thing]


EXERCISES: list[Exercise] = [
    Prediction(
        "calls_for_box",
        call=("show_coins", [1, [2, 5]]),
        read=lambda run: len(run.calls),
        answer=5,
        replies={
            2: translatable("There are 2 boxes. Does a coin get a call too?"),
            3: translatable("There are 3 coins. Does a box get a call too?"),
            4: translatable("Count the call for each of the two boxes."),
        },
    ),
    Function(
        "worth",
        truth=lambda thing: sum(coins_in(thing)),
        inputs=things,
        needs_no_call=is_a_coin_or_empty,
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
        "space_used",
        truth=lambda thing: sum(part for part, _ in parts(thing) if isinstance(part, int)),
        inputs=lambda: map(_folder, things()),
        needs_no_call=lambda thing: is_a_coin_or_empty(thing[1]),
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
]
