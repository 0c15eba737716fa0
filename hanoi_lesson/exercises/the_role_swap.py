"""Notebook 4."""

from ..checking.exercise import Exercise, Prediction, Solver
from ..messages import translatable

EXERCISES: list[Exercise] = [
    Prediction(
        "first_call",
        call=("hanoi", 4, "B", "C", "A"),
        read=lambda run: [*run.root.children[0].arguments.values()],
        answer=[3, "B", "A", "C"],
        replies={
            (3, "C", "B", "A"): translatable(
                "That is the second call, on line 7. The first is on line 5."
            ),
            (3, "source", "target", "auxiliary"): translatable(
                "Give the letters that those names hold."
            ),
            (3, "A", "C", "B"): translatable(
                "That is right for a caller with A, B, C. What does this caller's source hold?"
            ),
            (3, "B", "C", "A"): translatable(
                "Those are the caller's own roles. In which order does line 5 pass them on?"
            ),
        },
    ),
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
]
