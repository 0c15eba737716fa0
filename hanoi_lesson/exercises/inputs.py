"""All the small words, lists, boxes and trees, smallest first."""

from collections.abc import Iterator, Sequence, Sized
from itertools import product
from typing import Any


def lists(items: Sequence[Any], longest: int, shortest: int = 0) -> list[list[Any]]:
    """Every list of these items, from the shortest length to the longest.

    Of one length, those with no repeats come first: a mistake is easier to see in them.
    """
    lengths = range(shortest, longest + 1)
    rows = [[*row] for length in lengths for row in product(items, repeat=length)]
    return sorted(rows, key=lambda row: (len(row), -len({*row})))


def words(letters: str, longest: int, shortest: int = 0) -> list[str]:
    """Every word of these letters.

    >>> words("ab", 2)
    ['', 'a', 'b', 'ab', 'ba', 'aa', 'bb']
    """
    return ["".join(row) for row in lists(letters, longest, shortest)]


def _boxes(size: int, coins: Sequence[int]) -> Iterator[list[Any]]:
    """A box of every shape that has so many coins and boxes inside it. No two coins are alike."""
    if size == 0:
        yield []
    for first_size in range(1, size + 1):
        firsts = [*(coins[:1] if first_size == 1 else []), *_boxes(first_size - 1, coins)]
        for first, rest in product(firsts, _boxes(size - first_size, coins[first_size:])):
            yield [first, *rest]


def things() -> list[Any]:
    """Coins, every shape of box with up to four things inside it, and some larger boxes."""
    boxes = [box for size in range(5) for box in _boxes(size, [5, 2, 10, 1])]
    larger = [
        [2, 2, [2]],
        [1, [2, [5]], 10],
        [[1], [[2]], [3]],
        [[[4]], [7], [[[9, 1]]]],
        [[], 3, [[], [6, [8]]], 20],
        [1, 2, 3, 4, 5, [6]],
        [[[[[[[50]]]]]], [1, [1]]],
    ]
    return [5, 1, 2, 10, *with_their_parts(boxes), *larger]


def parts(thing: Any) -> Iterator[tuple[Any, int]]:
    """Each coin and box in a thing, from left to right, with the number of boxes around it."""
    waiting = [(thing, 0)]
    while waiting:
        part, around = waiting.pop()
        yield part, around
        if isinstance(part, list):
            waiting += [(inside, around + 1) for inside in reversed(part)]


def coins_in(thing: Any) -> list[int]:
    return [part for part, _ in parts(thing) if not isinstance(part, list)]


def trees(numbers: Sequence[int]) -> Iterator[list[Any]]:
    """A tree of every shape for these numbers. The first is at the top."""
    if not numbers:
        yield []
    for split in range(1, len(numbers) + 1):
        for left, right in product(trees(numbers[1:split]), trees(numbers[split:])):
            yield [numbers[0], left, right]


def with_their_parts(boxes: list[Any]) -> list[Any]:
    """Each box, after the boxes inside it. So a right call for one of those can be called right.

    >>> with_their_parts([[1, [2]], [2], []])
    [[2], [1, [2]], []]
    """
    inside = (part for box in boxes for part, _ in reversed([*parts(box)]) if type(part) is list)
    return [*{repr(part): part for part in inside}.values()]


def is_empty(row: Sized) -> bool:
    return len(row) == 0


def is_a_coin_or_empty(thing: Any) -> bool:
    return not isinstance(thing, list) or thing == []
