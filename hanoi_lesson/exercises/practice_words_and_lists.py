"""Notebook 15."""

from ..checking.exercise import Exercise, Function
from ..checking.hints import NUMBERED_HINTS
from .inputs import is_empty, lists, words


def _pairs_of_lists() -> list[tuple[list[int], list[int]]]:
    rows = [([6, 5, 4, 3, 2, 1][n:], [1, 2, 0, 7, 9, 8][n:]) for n in range(7)]
    repeats = [(row[: len(row) // 2], row[len(row) // 2 :]) for row in lists([4, 7], 6, shortest=2)]
    return sorted(
        rows + [(a, b) for a, b in repeats if len(a) == len(b)], key=lambda pair: len(pair[0])
    )


EXERCISES: list[Exercise] = [
    Function(
        "is_palindrome",
        truth=lambda word: word == word[::-1],
        inputs=lambda: [*words("ab", 6), "level", "label", "racecar", "abcdba", "abcdxcba"],
        needs_no_call=lambda word: len(word) <= 1 or word[0] != word[-1],
    ),
    Function(
        "has_letter",
        truth=lambda word, letter: letter in word,
        inputs=lambda: [
            (word, letter)
            for word in [*words("egp", 4), "tower", "recursion", "stacking"]
            for letter in "eg"
        ],
        needs_no_call=lambda word, letter: word[:1] in ("", letter),
        hints=NUMBERED_HINTS,
    ),
    Function(
        "spaced",
        truth=" ".join,
        inputs=lambda: [*words("egp", 4, shortest=1), "tower", "recursion"],
        needs_no_call=lambda word: len(word) <= 1,
        hints=NUMBERED_HINTS,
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
        "position",
        truth=lambda wanted, items: items.index(wanted),
        inputs=lambda: [
            *((wanted, items) for items in lists("cab", 4) for wanted in dict.fromkeys(items)),
            *((wanted, [1, 5, 2, 7, 9, 0]) for wanted in (1, 5, 2, 7, 9, 0)),
        ],
        needs_no_call=lambda wanted, items: items[0] == wanted,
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
]
