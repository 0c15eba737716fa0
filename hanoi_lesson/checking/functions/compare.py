"""Whether two values are the same answer."""

from collections import defaultdict, deque
from collections.abc import Iterable
from math import isclose, isnan
from typing import Any

from ...isolation.ownership import is_plain_class
from ...tracing.copying import fields_of
from ...tracing.evaluating import is_plain
from ...tracing.values import short_repr

COLLECTIONS = (list, tuple, deque, set, frozenset)
_MOST_PAIRS = 1_000_000  # of items that are compared one with another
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


def printed_lines(text: str) -> list[str]:
    """The lines of some printed text, without the spaces at their ends or the blank lines last."""
    return [line.rstrip() for line in text.rstrip().splitlines()]


def unmatched(got: Iterable[Any], expected: Iterable[Any]) -> tuple[list[Any], list[Any]]:
    """The items that are missing from `got`, and those that are extra, whatever their order.

    >>> unmatched(["b", "a", "a"], ["a", "b", "c"])
    (['c'], ['a'])
    """
    wanted = defaultdict(list)  # by their texts, which pair most items off at once
    for item in expected:
        wanted[_key(item)].append(item)
    extra = []
    for item in got:
        if not _take_out(item, wanted[_key(item)]):
            extra.append(item)
    missing = [item for items in wanted.values() for item in items]
    if len(missing) * len(extra) <= _MOST_PAIRS:  # 2 and 2.0 are the same, with different texts
        extra = [item for item in extra if not _take_out(item, missing)]
    return missing, extra


def _key(item: Any) -> str:
    return repr(item) if is_plain(item) else short_repr(item, 300)


def _take_out(item: Any, others: list[Any]) -> bool:
    """Removes the last of these that is the same as the item, and gives whether there was one."""
    for index in reversed(range(len(others))):
        if same(item, others[index]):
            del others[index]
            return True
    return False


def same_items(got: Any, expected: Any) -> bool:
    """Whether they have the same items, in any order. For a set, any collection will do."""
    kinds = COLLECTIONS if isinstance(expected, set | frozenset) else type(expected)
    if not isinstance(expected, (*COLLECTIONS, str)):
        return same(got, expected)
    return isinstance(got, kinds) and not any(unmatched(got, expected))
