"""Says what a call gave and what it should have, and where two long values differ."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from ...tracing.values import short_repr
from ..findings import Finding, found
from .compare import COLLECTIONS, printed_lines, same, unmatched
from .task import PRINTED, RETURNED, Attempt, Task

_LONGEST = 160  # characters of a value
_EASY_TO_COMPARE = 40  # characters. Of longer values, it is said where they differ
_ROWS = (list, tuple)


def value_text(part: str | int, value: Any) -> str:
    """Printed text is written on one line, with a sign for each line break."""
    return short_repr(" ⏎ ".join(printed_lines(value)) if part == PRINTED else value, _LONGEST)


def what_it_gave(call: str, failed: Attempt) -> Finding:
    part = failed.wrong_part
    assert part is not None
    facts = {"example": call, "got": value_text(part, failed.got[part])}
    if part == RETURNED:
        return found("yielded" if failed.trace.root.yields else "returned", **facts)
    if part == PRINTED:
        return found("printed" if printed_lines(failed.got[part]) else "printed nothing", **facts)
    names = [name for name in failed.trace.root.arguments if name != "self"]
    return found("left", name=names[min(int(part), len(names) - 1)], **facts)


def what_it_should_give(task: Task, failed: Attempt) -> Finding:
    part = failed.wrong_part
    assert part is not None
    expected = failed.case.expected[part]
    text = value_text(part, expected)
    if task.has_several_answers(failed.case, part):
        return found("one right answer" if failed.ending.error else "not accepted", expected=text)
    if part == PRINTED and not printed_lines(expected):
        return found("should be silent")
    kind = {RETURNED: "should return", PRINTED: "should print"}.get(str(part), "should leave")
    return found(f"{kind} in any order" if task.any_order else kind, expected=text)


def _missing_or_extra(got: Any, expected: Any) -> Iterator[Finding]:
    for kind, items in zip(["missing", "extra"], unmatched(got, expected)):
        if items:
            kind = kind if len(items) == 1 else f"several {kind}"
            yield found(kind, item=short_repr(items[0], _LONGEST), count=len(items))


def _alike_for(got: Any, expected: Any) -> int:
    return sum(takewhile(bool, map(same, got, expected)))


def _first_difference(got: Any, expected: Any, path: str = "") -> Iterator[Finding]:
    """It goes into rows of one length, as those of a grid are."""
    index = _alike_for(got, expected)
    if isinstance(got, str):
        texts = [short_repr(value[index:], _EASY_TO_COMPARE) for value in (got, expected)]
        yield found("differ at", place=f"{path}[{index}:]", got=texts[0], expected=texts[1])
        return
    path += f"[{index}]"
    one = got[index]
    other = expected[index]
    if type(one) is type(other) and type(one) in _ROWS and len(one) == len(other):
        yield from _first_difference(one, other, path)
    else:
        texts = [short_repr(value, _LONGEST) for value in (one, other)]
        yield found("differ at", place=path, got=texts[0], expected=texts[1])


def _first_other_line(got: list[str], expected: list[str]) -> Iterator[Finding]:
    index = _alike_for(got, expected)
    if index < min(len(got), len(expected)):
        texts = [short_repr(lines[index], _LONGEST) for lines in (got, expected)]
        yield found("other line", number=index + 1, got=texts[0], expected=texts[1])
    else:
        yield found("other length", count=len(got), wanted=len(expected))


def where_they_differ(task: Task, part: str | int, got: Any, expected: Any) -> list[Finding]:
    """Nothing is said of short values, nor where a task has a comparison of its own."""
    texts = [value_text(part, value) for value in (got, expected)]
    is_long = max(map(len, texts)) > _EASY_TO_COMPARE
    if task.accept or task.same:
        return []
    if part == PRINTED:
        got = printed_lines(got)
        expected = printed_lines(expected)
    if isinstance(got, dict) and isinstance(expected, dict) and is_long:
        return [*_missing_or_extra(got.items(), expected.items())]
    are_collections = isinstance(got, COLLECTIONS) and isinstance(expected, COLLECTIONS)
    if are_collections and task.any_order:
        return [*_missing_or_extra(got, expected)]
    if is_long and part == PRINTED:
        return [*_first_other_line(got, expected)]
    if is_long and type(got) is type(expected) and not task.any_order:
        if type(got) is str or (type(got) in _ROWS and len(got) == len(expected)):
            return [*_first_difference(got, expected)]
        if are_collections:
            return [*_missing_or_extra(got, expected)]
    return [found("look alike")] if texts[0] == texts[1] else []
