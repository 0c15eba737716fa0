"""Whether a function gave the right value or printed the right text, and where it differs."""

from collections import deque
from collections.abc import Iterator
from itertools import takewhile
from math import isclose, isnan
from typing import Any

from ...isolation.ownership import is_plain_class
from ...tracing.copying import fields_of
from ...tracing.values import short_repr
from ..findings import Finding, found

_LONG = 60  # characters, beyond which a value is shown only around its first difference
_ROUNDING = 1e-12
_EXACT = 10**9  # beyond this, rounding could hide a wrong whole number


def _is_close(got: float, expected: float) -> bool:
    near_zero = _ROUNDING if 0 in (got, expected) else 0
    is_close = isclose(got, expected, rel_tol=_ROUNDING, abs_tol=near_zero)
    return is_close or (isnan(got) and isnan(expected))


def _same_fields(got: Any, expected: Any) -> bool:
    """Whether two objects are alike field by field. They may be long chains, or rings."""
    waiting = [(got, expected)]
    seen = set()
    for one, other in waiting:
        if one is other or (id(one), id(other)) in seen:
            continue
        seen.add((id(one), id(other)))
        if type(other) in (list, tuple) and type(one) is type(other) and len(one) == len(other):
            waiting += zip(one, other)
        elif not _has_no_equality(other):
            if not same(one, other):
                return False
        else:
            own = fields_of(one)
            wanted = fields_of(other)
            if type(one).__name__ != type(other).__name__ or own.keys() != wanted.keys():
                return False
            waiting += [(own[name], wanted[name]) for name in wanted]
    return True


def _has_no_equality(value: Any) -> bool:
    """Whether it is an object of the reader's own, whose class does not define ==."""
    kind: Any = type(value)
    return kind.__eq__ is object.__eq__ and is_plain_class(kind)


def same(got: Any, expected: Any) -> bool:
    """Whether they are equal, but for the rounding of floats.

    A number does not pass for an expected True or False. True does pass for an expected 1.
    Objects whose class has no == are equal if their fields are.

    >>> same([0.1 + 0.2 - 0.3], [0.0]), same(1, True)
    (True, False)
    """
    kind = type(expected)
    try:
        if kind is bool and type(got) in (int, float):
            return False
        if isinstance(expected, float) or (
            kind is int and type(got) is float and abs(got) < _EXACT
        ):
            return _is_close(got, expected)
        if kind in (list, tuple, deque) and isinstance(got, kind):
            return len(got) == len(expected) and all(map(same, got, expected))
        if kind is dict and isinstance(got, dict):
            return got.keys() == expected.keys() and all(same(got[k], expected[k]) for k in got)
        if _has_no_equality(expected):
            return _same_fields(got, expected)
        return bool(got == expected)
    except Exception:  # an array, say, has no one answer to ==
        return False


def same_words(got: str, expected: str) -> bool:
    return got.split() == expected.split()


def printed_text(text: str, expected: str) -> str:
    """The text on one line, with its line breaks marked if the expected text has rows."""
    has_rows = "\n" in expected.strip() or " " not in expected
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    return (" ⏎ " if has_rows else " ").join(lines)


def _from_position(value: Any, start: int) -> str:
    text = short_repr(value[start:], _LONG)
    gap = "…" if isinstance(value, str) else "…, "
    return text[0] + gap + text[1:] if start else text


def difference(call: str, got: Any, expected: Any, printed: bool) -> Iterator[Finding]:
    """What came out of a call, and what should have."""
    kind = "prints" if printed else "gives"
    if printed:
        got = printed_text(got, expected)
        expected = printed_text(expected, expected)
        kind = "prints nothing" if not got else "prints" if expected else "prints too much"
    texts = [short_repr(value, 200) for value in (got, expected)]
    are_rows = type(got) is type(expected) and isinstance(got, str | list | tuple)
    if max(map(len, texts)) <= _LONG or not are_rows:
        yield found(kind, example=call, got=texts[0], expected=texts[1])
        if texts[0] == texts[1]:
            yield found("look alike")
        elif isinstance(got, str) and not printed and got == texts[1]:
            yield found("text, not value", got=texts[0])
        return
    index = sum(takewhile(bool, map(same, got, expected)))
    start = max(0, index - (12 if isinstance(got, str) else 2))
    got = _from_position(got, start)
    expected = _from_position(expected, start)
    yield found(kind, example=call, got=got, expected=expected)
    if not printed:
        yield found("differ at", index=index)
