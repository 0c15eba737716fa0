"""Collects a run's lines: printed, returned, yielded, or added to a list."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..puzzle import Move
from ..tracing.copying import fields_of
from ..tracing.records import Call, Trace
from ..tracing.values import own_text, short_repr
from .fields import LEADS_TO
from .text import visible

_MOST_ITEMS = 20_000  # a list may hold itself


class OutputLine(NamedTuple):
    """A line that may be a move, with the index of the event at which it came out."""

    text: str
    event: int


class Transfer(NamedTuple):
    """An item that went from one of the trace's lists to another."""

    event: int
    disk: int | None  # by its place in the first list to give one up
    source: int
    target: int


def _is_one_move(value: Sequence[Any], inside: bool) -> bool:
    """Whether this is one move, such as ("A", "C") or [2, "left", "right"]."""
    flat = all(
        not isinstance(item, list | tuple) or (type(item) is tuple and len(item) == 2)
        for item in value
    )
    names = any(
        isinstance(item, int) or (isinstance(item, str) and (inside or len(item) == 1))
        for item in value
    )
    three_texts = len(value) == 3 and all(isinstance(item, str) for item in value)
    three_moves = three_texts and (all(map(LEADS_TO.search, value)) or {*map(len, value)} == {2})
    return (
        len(value) in (2, 3, 4)
        and flat
        and names
        and not three_moves
        and (inside or isinstance(value, tuple))
    )


def _holds_moves(value: Any, inside: bool) -> bool:
    """Whether this is a collection to look inside, and not one move or one position."""
    if isinstance(value, dict):
        return any(isinstance(part, list) for part in value.values()) and not inside
    if not isinstance(value, list | tuple | deque):
        return False
    is_position = len(value) == 3 and all(
        type(peg) is list and {*map(type, peg)} <= {int} for peg in value
    )
    return not (
        _is_one_move(value, inside)
        or (inside and is_position and {*map(len, value)} not in ({2}, {3}))
    )


def _as_text(value: Any) -> str:
    if isinstance(value, Move):
        return f"disk {value.disk} from {value.source} to {value.target}"
    is_a_pair = (
        isinstance(value, list | tuple)
        and len(value) == 2
        and {*map(type, value)} in ({int}, {str})
    )
    if is_a_pair and not LEADS_TO.search(short_repr(value, 400)):
        return " -> ".join(short_repr(peg, 60).strip("'") for peg in value)
    if isinstance(value, list | tuple | dict):
        return short_repr(value, 400)
    return own_text(value, str) or " ".join(
        f"{name} {short_repr(part)}" for name, part in fields_of(value).items()
    )


def as_lines(value: Any, inside: bool = False) -> list[str]:
    """A returned or stored value as lines of text, one for each thing that could be a move."""
    lines, todo = list[str](), [(value, inside)]
    for _ in range(_MOST_ITEMS):
        value, inside = todo.pop()
        if isinstance(value, str):
            lines += filter(str.strip, value.splitlines())
        elif _holds_moves(value, inside):
            parts = (
                [part for part in value.values() if isinstance(part, list)]
                if isinstance(value, dict)
                else value
            )
            todo += [(part, not isinstance(value, dict)) for part in reversed(parts)]
        elif value is not None and not isinstance(value, int | float):  # a count is not a move
            lines.append(_as_text(value))
        if not todo or len(todo) > _MOST_ITEMS:
            break
    return lines


def _printed(trace: Trace) -> list[OutputLine]:
    lines: list[OutputLine] = []
    writer = None  # the call whose line is still open
    for index, (kind, call, _, text) in enumerate(trace.events):
        for part in text.splitlines(keepends=True) if kind == "print" else ():
            if writer is call:
                lines[-1] = lines[-1]._replace(text=lines[-1].text + part)
            else:
                lines.append(OutputLine(part, index))
            writer = None if part.endswith("\n") else call
    return [OutputLine(line, index) for text, index in lines if (line := visible(text).strip())]


def _added(trace: Trace) -> dict[int, list[OutputLine]]:
    """What this run added to each watched list, since it last took anything away."""
    lists: dict[int, list[OutputLine]] = defaultdict(list)
    for index, event in enumerate(trace.events):
        if event.kind == "change":
            which, added, removed = event.value
            lists[which] = [] if removed else lists[which]
            lists[which] += [OutputLine(line, index) for line in as_lines(added)]
    return lists


def _yielded(trace: Trace) -> list[OutputLine]:
    """What each call yielded of its own, and did not just pass on."""
    said, last = [], None
    for index, event in enumerate(trace.events):
        if event.kind == "yield":
            if not (last and last.call.parent is event.call and last.value is event.value):
                said += [OutputLine(line, index) for line in as_lines(event.value, inside=True)]
            last = event
    return said


def _returned(trace: Trace) -> list[OutputLine]:
    """The result's lines. Each is put down to the deepest call whose own result has it."""
    ends = {event.call: index for index, event in enumerate(trace.events) if event.kind == "return"}
    last_lines = {
        event.call: index for index, event in enumerate(trace.events) if event.kind == "line"
    }
    said: dict[Call, list[OutputLine]] = {}
    for call in reversed(trace.calls):
        lines, found, when = as_lines(call.result), list[OutputLine](), last_lines.get(call, 0)
        for child in call.children:
            texts = [line.text for line in said[child]]
            places = (
                at
                for at in range(len(found), len(lines))
                if texts and lines[at : at + len(texts)] == texts
            )
            if (place := next(places, None)) is not None:
                found += [OutputLine(line, when) for line in lines[len(found) : place]] + said[
                    child
                ]
                when = ends.get(child, when)
        said[call] = found + [OutputLine(line, when) for line in lines[len(found) :]]
    return said[trace.root]


def stream(trace: Trace, name: str) -> list[OutputLine]:
    """The lines that came out in one of the ways that `stream_names` gives."""
    if name == "printed":
        return _printed(trace)
    if name == "result":
        yielded = _yielded(trace)
        complete = trace.error or [said.text for said in yielded] == as_lines(trace.result)
        return yielded if yielded and complete else _returned(trace)
    return max(
        (
            said
            for which, said in _added(trace).items()
            if name == f"list {trace.lists[which].name}"
        ),
        key=len,
        default=[],
    )


def stream_names(trace: Trace) -> Iterator[str]:
    """Those that best tell where a move was made come first."""
    yield from dict.fromkeys(
        f"list {trace.lists[which].name}" for which, said in _added(trace).items() if said
    )
    yield from ("result", "printed")


def transfers(trace: Trace) -> tuple[list[Transfer], int]:
    """The items that went from one list to another, and how many the first of those lists held."""
    held = [list(watched.before) for watched in trace.lists]
    moves, waiting, ranks, size = list[Transfer](), None, dict[int, int](), 0
    for index, (kind, _, _, change) in enumerate(trace.events):
        if kind != "change":
            continue
        if not moves:
            held[change.which] = (
                [] if len(change.removed) > 1 else held[change.which] + change.added
            )
        if len(change.added + change.removed) != 1:
            continue
        taken, put = (change, waiting) if change.removed else (waiting, change)
        if not (taken and put and taken.removed and put.added and taken.removed[0] is put.added[0]):
            is_a_record = (
                change.added
                and not isinstance(change.added[0], int)
                and waiting
                and waiting.removed
            )
            waiting = waiting if is_a_record else change
            continue
        item, waiting = put.added[0], None
        if not moves:
            # Top first.
            tower = (
                held[taken.which] if held[taken.which][:1] == [item] else held[taken.which][::-1]
            )
            ranks, size = {id(disk): rank for rank, disk in enumerate(tower, 1)}, len(tower)
        moves.append(
            Transfer(
                index, ranks.get(id(item)) if len(ranks) == size else None, taken.which, put.which
            )
        )
    return moves, size
