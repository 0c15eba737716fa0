"""Notebook 6."""

from math import prod

from ..checking.exercise import Exercise, Function, Prediction
from ..messages import translatable
from .inputs import is_empty, lists, words

EXERCISES: list[Exercise] = [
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
        "negatives",
        truth=lambda numbers: sum(number < 0 for number in numbers),
        inputs=lambda: [*lists([3, -4, 0, -1, 1], 3), [-5, 0, 2, -6], [-1, -2, -3, 4, -5, -6, 7]],
        needs_no_call=is_empty,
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
        "repeat",
        truth=lambda word, times: word * times,
        inputs=lambda: [(word, times) for times in range(11) for word in ("ha", "o", "peg")],
        needs_no_call=lambda word, times: times == 0,
    ),
    Function(
        "backwards",
        truth=lambda word: word[::-1],
        inputs=lambda: [*words("abc", 4), "tower", "recursion"],
        needs_no_call=is_empty,
        mistakes={
            lambda word: word: translatable(
                "The letters come out in the order of the calls. The first call has the first"
                " letter, but it is the last call to finish."
            )
        },
    ),
    Function(
        "how_many",
        truth=lambda letter, word: word.count(letter),
        inputs=lambda: [
            (letter, word) for word in [*words("abn", 4), "banana", "aaaaabaa"] for letter in "an"
        ],
        needs_no_call=lambda letter, word: word == "",
        mistakes={
            lambda letter, word: int(letter in word): translatable(
                "It stops counting when it finds the letter. The letter may be in the rest of the"
                " word too."
            )
        },
    ),
]
