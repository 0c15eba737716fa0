"""Collects what came out of a run: lines printed, returned or stored, and disks moved."""

from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..puzzle import Move
from ..tracing.copying import fields_of
from ..tracing.lists import Change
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
    if len(value) not in (2, 3, 4) or not (inside or isinstance(value, tuple)):
        return False
    nested = [item for item in value if isinstance(item, list | tuple)]
    if not all(type(item) is tuple and len(item) == 2 for item in nested):
        return False
    texts = [item for item in value if isinstance(item, str)]
    if len(texts) == len(value) == 3:
        if all(map(LEADS_TO.search, texts)) or all(len(text) == 2 for text in texts):
            return False  # these are the three moves of two disks
    has_a_name = any(inside or len(text) == 1 for text in texts)
    return has_a_name or any(isinstance(item, int) for item in value)


def _is_position(value: Sequence[Any]) -> bool:
    """Whether this is three lists of disks. Three of one length are more likely moves."""
    are_pegs = all(type(peg) is list and set(map(type, peg)) <= {int} for peg in value)
    return len(value) == 3 and are_pegs and set(map(len, value)) not in ({2}, {3})


def _as_text(value: Any) -> str:
    if isinstance(value, Move):
        return f"disk {value.disk} from {value.source} to {value.target}"
    if not isinstance(value, list | tuple | dict):
        parts = (f"{name} {short_repr(part)}" for name, part in fields_of(value).items())
        return own_text(value, str) or " ".join(parts)
    text = short_repr(value, 400)
    is_a_pair = len(value) == 2 and set(map(type, value)) in ({int}, {str})
    if is_a_pair and not isinstance(value, dict) and not LEADS_TO.search(text):
        return " -> ".join(short_repr(peg, 60).strip("'") for peg in value)
    return text


def _parts(value: Any, inside: bool) -> list[tuple[Any, bool]] | None:
    """The values to look at in place of this one, if it is a collection of moves."""
    if isinstance(value, dict) and not inside:
        return [(part, False) for part in value.values() if isinstance(part, list)] or None
    if not isinstance(value, list | tuple | deque):
        return None
    if _is_one_move(value, inside) or (inside and _is_position(value)):
        return None
    return [(part, True) for part in value]


def as_lines(value: Any, inside: bool = False) -> list[str]:
    """A value as lines of text, one for each thing that could be a move.

    `inside` says that the value is an item of a collection.
    """
    lines: list[str] = []
    todo = [(value, inside)]
    for _ in range(_MOST_ITEMS):
        value, inside = todo.pop()
        if isinstance(value, str):
            lines += filter(str.strip, value.splitlines())
        elif (parts := _parts(value, inside)) is not None:
            todo += reversed(parts)
        elif value is not None and not isinstance(value, int | float):  # a count is not a move
            lines.append(_as_text(value))
        if not todo or len(todo) > _MOST_ITEMS:
            break
    return lines


def printed(trace: Trace) -> list[OutputLine]:
    """The lines that were printed. Text from another call starts a new line."""
    lines: list[OutputLine] = []
    writer = None  # the call whose line is still open
    for index, (kind, call, _, text) in enumerate(trace.events):
        if kind != "print":
            continue
        for part in text.splitlines(keepends=True):
            if writer is call:
                lines[-1] = lines[-1]._replace(text=lines[-1].text + part)
            else:
                lines.append(OutputLine(part, index))
            writer = None if part.endswith("\n") else call
    return [OutputLine(line, index) for text, index in lines if (line := visible(text).strip())]


def stored(trace: Trace) -> dict[str, list[OutputLine]]:
    """What was added to each list since anything was last taken from it, by the list's name."""
    lists: dict[int, list[OutputLine]] = defaultdict(list)
    for index, event in enumerate(trace.events):
        if event.kind == "change":
            which, added, removed = event.value
            if removed:
                lists[which] = []
            lists[which] += [OutputLine(line, index) for line in as_lines(added)]
    named: dict[str, list[OutputLine]] = {}
    for which, lines in lists.items():
        name = trace.lists[which].name
        if len(lines) > len(named.get(name, [])):
            named[name] = lines
    return named


def _yielded(trace: Trace) -> list[OutputLine]:
    """What each call yielded of its own, and did not just pass on."""
    lines = []
    last = None
    for index, event in enumerate(trace.events):
        if event.kind == "yield":
            if not (last and last.call.parent is event.call and last.value is event.value):
                lines += [OutputLine(line, index) for line in as_lines(event.value, inside=True)]
            last = event
    return lines


def _returned(trace: Trace) -> list[OutputLine]:
    """The result's lines. Each is put down to the deepest call whose own result has it."""
    events = list(enumerate(trace.events))
    returns = {event.call: index for index, event in events if event.kind == "return"}
    last_lines = {event.call: index for index, event in events if event.kind == "line"}
    results: dict[Call, list[OutputLine]] = {}
    for call in reversed(trace.calls):
        texts = as_lines(call.result)
        found: list[OutputLine] = []
        when = last_lines.get(call, 0)
        for child in call.children:
            part = [line.text for line in results[child]]
            places = range(len(found), len(texts)) if part else range(0)
            place = next((at for at in places if texts[at : at + len(part)] == part), None)
            if place is not None:
                found += [OutputLine(text, when) for text in texts[len(found) : place]]
                found += results[child]
                when = returns.get(child, when)
        results[call] = found + [OutputLine(text, when) for text in texts[len(found) :]]
    return results[trace.root]


def handed_back(trace: Trace) -> list[OutputLine]:
    """The lines that were yielded or returned."""
    yielded = _yielded(trace)
    is_complete = trace.error or [line.text for line in yielded] == as_lines(trace.result)
    return yielded if yielded and is_complete else _returned(trace)


def _first_tower(trace: Trace, event: int, taken: Change) -> list[Any]:
    """All that a list had held by this event, with the item that was taken from it first."""
    held = list(trace.lists[taken.which].before)
    for kind, _, _, change in trace.events[: event + 1]:
        if kind == "change" and change.which == taken.which:
            held = [] if len(change.removed) > 1 else held + change.added
    return held if held[:1] == taken.removed else held[::-1]


def transfers(trace: Trace) -> tuple[list[Transfer], int]:
    """The items that went from one list to another, and how many the first of those lists held."""
    moves: list[Transfer] = []
    tower: list[Any] = []
    ranks: dict[int, int] = {}
    waiting = None  # half of a move: an item taken and not yet put, or put and not yet taken
    for index, (kind, _, _, change) in enumerate(trace.events):
        if kind != "change" or len(change.added + change.removed) != 1:
            continue
        taken, put = (change, waiting) if change.removed else (waiting, change)
        if taken and put and taken.removed and put.added and taken.removed[0] is put.added[0]:
            if not moves:
                tower = _first_tower(trace, index, taken)
                ranks = {id(disk): rank for rank, disk in enumerate(tower, 1)}
            disk = ranks.get(id(put.added[0])) if len(ranks) == len(tower) else None
            moves.append(Transfer(index, disk, taken.which, put.which))
            waiting = None
            continue
        is_a_log_entry = change.added and not isinstance(change.added[0], int)
        if not (is_a_log_entry and waiting and waiting.removed):
            waiting = change
    return moves, len(tower)
