"""Checks a prediction, without giving it away."""

from collections.abc import Mapping
from typing import Any

from ...messages import tr
from ...tracing.values import short_repr
from ..findings import found
from ..verdict import Verdict
from .compare import same


def _as_tuple(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def check_answer(given: Any, expected: Any, *, hints: Mapping[Any, str] | None = None) -> Verdict:
    """A verdict on an answer.

    It never shows `expected`. `hints` maps a likely wrong answer to what it reveals.

    >>> check_answer(33, 43, hints={33: "How many calls add 10?"})
    33 is not the answer.
    How many calls add 10?
    """
    if hints is not None and not isinstance(hints, Mapping):
        raise TypeError(
            tr(
                'hints maps each likely wrong answer to a reply: hints={33: "How many calls add'
                ' 10?"}.'
            )
        )
    parts = (
        given.values()
        if isinstance(given, dict)
        else given
        if isinstance(given, list | tuple)
        else [given]
    )
    if any(part is ... for part in parts):
        return Verdict("no-moves", [found("gap")])
    # Which brackets were typed is not the question.
    answer, right = _as_tuple(given), _as_tuple(expected)
    if same(answer, right):
        return Verdict(None, [found("right")])
    replies = [
        found("hint", text=text) for likely, text in (hints or {}).items() if same(answer, likely)
    ]
    typed, wanted = (short_repr(value, 1000) for value in (answer, right))
    if typed.replace("'", "") == wanted.replace("'", ""):
        # To repeat the answer now would be to show the right one.
        return Verdict(
            "wrong-answer",
            replies
            or [found("needs quotes" if typed.count("'") < wanted.count("'") else "no quotes")],
        )
    if typed.lower() == wanted.lower():
        return Verdict("wrong-answer", replies or [found("answer's capitals")])
    return Verdict(
        "wrong-answer",
        [found("wrong answer", given=short_repr(given, 60)), *(replies or [found("think again")])],
    )
