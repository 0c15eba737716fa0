"""The ways in which moves come out of a run: printed, returned, yielded, added to a list, or made on lists."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ..puzzle import Move
from ..tracing.records import Call, Trace
from .text import lines_of


class Said(NamedTuple):
    """A line that may be a move, with the index of the event at which it came out."""

    text: str
    event: int


def as_lines(value: Any, depth: int = 0) -> list[str]:
    """A returned or stored value as lines of text, one for each thing that could be a move."""
    if isinstance(value, Move):
        return [f"disk {value.disk} from {value.source} to {value.target}"]
    if isinstance(value, str):
        return [line for line in value.splitlines() if line.strip()]
    if isinstance(value, list | tuple) and depth < 50:
        fields = all(not isinstance(item, list | tuple) or len(item) == 2 for item in value)
        words = [item for item in value if isinstance(item, int) or (isinstance(item, str) and len(item) == 1)]
        is_one_move = len(value) in (2, 3, 4) and fields and (words or (depth and isinstance(value[0], str)))
        if not (is_one_move and (isinstance(value, tuple) or depth)) or any(isinstance(item, list) for item in value):
            return [line for item in value for line in as_lines(item, depth + 1)]
    if value is None or isinstance(value, int | float):  # a count is not a move
        return []
    with suppress(Exception):
        if " at 0x" in (text := str(value)):  # an address says nothing, but the attributes may
            text = " ".join(f"{name} {part}" for name, part in vars(value).items())
        return [text]
    return []


def _printed(trace: Trace) -> list[Said]:
    lines: list[Said] = []
    writer = None  # the call whose line is still open
    for index, (kind, call, _, text) in enumerate(trace.events):
        if kind == "print":
            for part in text.splitlines(keepends=True):
                if writer is call:
                    lines[-1] = lines[-1]._replace(text=lines[-1].text + part)
                else:
                    lines.append(Said(part, index))
                writer = None if part.endswith("\n") else call
    return [Said(" ".join(lines_of(text)).strip(), index) for text, index in lines if text.strip()]


def _added(trace: Trace) -> dict[int, list[Said]]:
    """What this run added to each watched list, since it last took anything away."""
    lists: dict[int, list[Said]] = defaultdict(list)
    for index, event in enumerate(trace.events):
        if event.kind == "change":
            which, added, removed = event.value
            lists[which] += [Said(line, index) for line in as_lines(added)]
            if removed:
                lists[which] = []
    return lists


def _returned(trace: Trace) -> list[Said]:
    """The result's lines. Each is put down to the deepest call whose own result has it."""
    own: dict[Call, list[int]] = defaultdict(list)
    for index, event in enumerate(trace.events):
        if event.kind not in ("variables", "untracked"):
            own[event.call].append(index)
    said: dict[Call, list[Said]] = {}
    for call in reversed(trace.calls):
        lines, result = as_lines(call.result), list[Said]()
        since = -1
        for child in [*(child for child in call.children if said[child]), None]:
            texts = [line.text for line in said[child]] if child else []
            places = range(len(result), len(lines) + 1) if child else [len(lines)]
            if (place := next((p for p in places if lines[p : p + len(texts)] == texts), None)) is None:
                continue
            until = own[child][0] if child else len(trace.events)
            ran = [index for index in own[call] if since < index < until and trace.events[index].kind == "line"]
            # After a child, the next line made the move, unless that line only goes on to call or to return.
            when = ran[0] if since >= 0 and len(ran) > 1 else max(since, 0) if since >= 0 or not ran else ran[-1]
            result += [Said(line, when) for line in lines[len(result) : place]] + (said[child] if child else [])
            since = own[child][-1] if child else since
        yields = [index for index in own[call] if trace.events[index].kind == "yield"]
        if len(yields) == len(result):
            inherited = {line for child in call.children for line in said[child]}
            result = [line if line in inherited else Said(line.text, when) for line, when in zip(result, yields)]
        said[call] = result
    return said[trace.root]


def channels(trace: Trace) -> Iterator[list[Said]]:
    """Each stream of lines that the run produced, those that best tell where a move was made first."""
    added = _added(trace)
    yield from filter(None, added.values())
    if as_lines(trace.result) and not any(trace.lists[which].items is trace.result for which in added):
        yield _returned(trace)
    if printed := _printed(trace):
        yield printed


def transfers(trace: Trace, setup: Call | None) -> tuple[list[tuple[int, Any, int, int]], list[Any]]:
    """Items that went from one list to another, as (event, item, from, to); and all that those lists held.

    What the call `setup` does to the lists is preparation, not moves.
    """
    held = [list(watched.before) for watched in trace.lists]
    moves, waiting = list[tuple[int, Any, int, int]](), None
    for index, (kind, call, _, change) in enumerate(trace.events):
        if kind == "change" and call is setup and not moves:
            held[change.which] = change.added + ([] if change.removed else held[change.which])
        elif kind == "change" and len(change.added + change.removed) == 1:
            if waiting and bool(waiting.added) != bool(change.added):
                taken, put = (change, waiting) if waiting.added else (waiting, change)
                moves += [(index, put.added[0], taken.which, put.which)] if taken.removed[0] is put.added[0] else []
                waiting = None
            elif all(isinstance(item, int) for item in change.added) or change.removed:
                waiting = change
    return moves, [item for which in {which for move in moves for which in move[2:]} for item in held[which]]
