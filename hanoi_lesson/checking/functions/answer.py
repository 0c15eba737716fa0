"""Checks a prediction, without giving it away."""

from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

from ...messages import tr
from ...tracing.values import short_repr
from ..findings import Finding, found
from ..verdict import Verdict
from .compare import same

_FORMS = {
    bool: "form of a truth value",
    int: "form of a number",
    float: "form of a number",
    tuple: "form of a list",
    str: "needs quotes",
}


def _as_tuple(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _has_a_gap(given: Any) -> bool:
    if isinstance(given, dict):
        given = [*given.values()]
    if isinstance(given, list | tuple):
        return any(part is ... for part in given)
    return given is ...


def _kind(value: Any) -> type:
    return int if type(value) is float else type(value)


def _flattened(items: tuple[Any, ...]) -> list[Any]:
    """The items, with one level of inner brackets taken away."""
    return [part for item in items for part in (item if isinstance(item, list) else [item])]


def _near_form(answer: Any, right: Any) -> Finding | None:
    """How to type an answer that is of the wrong kind, or differs only in how it is typed.

    The answer is not repeated: that could be to show the right one.
    """
    if type(right) is tuple and type(answer) is tuple:
        if same(_flattened(answer), _flattened(right)):
            return found("answer's brackets")
        if len(answer) == 1 < len(right):
            return found("form of a list") if isinstance(answer[0], str | list | tuple) else None
    typed, wanted = (short_repr(value, 1000) for value in (answer, right))
    if typed.replace("'", "") == wanted.replace("'", ""):
        return found("needs quotes" if typed.count("'") < wanted.count("'") else "no quotes")
    if _kind(answer) is not _kind(right) and type(right) in _FORMS:
        return found(_FORMS[type(right)])
    if typed.lower() == wanted.lower():
        return found("answer's capitals")
    if typed.replace(" ", "") == wanted.replace(" ", ""):
        return found("answer's spaces")
    return None


def _is_full_width(answer: Any, right: Any) -> bool:
    typed, wanted = (short_repr(value, 1000) for value in (answer, right))
    return normalize("NFKC", typed) != typed and wanted.isascii()


def judge_answer(given: Any, expected: Any, hints: Mapping[Any, str]) -> Verdict:
    if _has_a_gap(given):
        return Verdict("no-moves", [found("gap")])
    # Which brackets were typed is not the question.
    answer = _as_tuple(given)
    right = _as_tuple(expected)
    if same(answer, right):
        return Verdict(None, [found("right")])
    replies = [found("text", text=text) for likely, text in hints.items() if same(answer, likely)]
    advice = [found("answer's width")] if _is_full_width(answer, right) else []
    if form := _near_form(answer, right):
        advice.append(form)
    if advice:
        return Verdict("wrong-answer", replies or advice)
    wrong = found("wrong answer", given=short_repr(given, 60))
    return Verdict("wrong-answer", [wrong, *(replies or [found("think again")])])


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
    return judge_answer(given, expected, hints or {})
