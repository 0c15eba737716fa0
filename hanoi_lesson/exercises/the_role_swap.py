"""Notebook 3."""

from ..checking.exercise import Exercise, Function, Prediction, Solver
from ..messages import translatable
from .inputs import coins_in, is_a_coin_or_empty, is_empty, things, words

EXERCISES: list[Exercise] = [
    Prediction(
        "second_call",
        call=("hanoi", 5, "C", "A", "B"),
        read=lambda run: [*run.root.children[1].arguments.values()],
        answer=[4, "A", "C", "B"],
        replies={
            (4, "C", "B", "A"): translatable(
                "That is the first call, on line 5. The second is on line 7."
            ),
            (4, "auxiliary", "source", "target"): translatable(
                "Give the letters that those names hold."
            ),
            (4, "B", "A", "C"): translatable(
                "That is right for a caller with A, B, C. What does this caller's source hold?"
            ),
            (4, "B", "C", "A"): translatable(
                "Start from the caller's own roles. The first call did not change them."
            ),
            (4, "C", "A", "B"): translatable(
                "Those are the caller's own roles. In which order does line 7 pass them on?"
            ),
        },
    ),
    Solver("other_order", ("n", "source", "target", "auxiliary")),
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
    Function(
        "worth",
        truth=lambda thing: sum(coins_in(thing)),
        inputs=things,
        needs_no_call=is_a_coin_or_empty,
    ),
]
