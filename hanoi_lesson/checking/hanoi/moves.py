"""Checks a list of moves, or the output of a program in any language."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from ...messages import tr
from ...puzzle import Move, Peg, disk_count, stacks_of
from ...reading import MOST_MOVES, NoInput, Reading, Unreadable, read_text, read_values
from ...replay import Replay
from ...tracing.values import error_text, short_repr
from ...words import shorten
from ..findings import Finding, found
from ..sentences import sentence
from ..verdict import Verdict
from .plan import outcome, right_moves


def _symptoms(
    reading: Reading, played: Replay, source: Peg | None, target: Peg | None
) -> Iterator[Finding]:
    first = reading.moves.claims[0]
    places = reading.moves.lines
    made = len(played.moves)
    finding = outcome(played, target)
    starts_elsewhere = any(played.start[peg] and peg != first.source for peg in played.start.pegs)
    if source is not None and starts_elsewhere:
        yield found("wrong start", source=source, peg=first.source)
    if played.bad and reading.lines:
        text = shorten(reading.lines[places[made]].strip(), 100)
        finding = found("illegal line", **finding.facts, at=places[made] + 1, text=text)
    yield finding
    if not played.bad and (good := right_moves(played, target)) < made:
        if places:
            yield found("astray line", number=good + 1, at=places[good] + 1)
        else:
            yield found("astray", number=good + 1)


def _skipped_lines(reading: Reading) -> Finding | None:
    """That lines which name pegs were not counted as moves, if there are any."""
    skipped = reading.moves.naming_pegs
    if not skipped:
        return None
    kind = "set aside, first" if len(skipped) == 1 else "set aside, many"
    return found(kind, **reading.quote(skipped[0]), count=len(skipped) - 1)


def _notes(reading: Reading) -> Iterator[Finding]:
    if reading.numbering:
        yield found(reading.numbering)
    if reading.constant:
        yield found("assumed wording", number=reading.constant)
    if skipped := _skipped_lines(reading):
        yield skipped
    if reading.moves.aside > len(reading.moves.naming_pegs):
        yield found("set aside", count=reading.moves.aside)


def _is_right(reading: Reading, disks: int | None, source: Peg | None, target: Peg | None) -> bool:
    played, goal = reading.play(disks, source, target)
    return played.problem(goal) is None


def _judged(reading: Reading, disks: int | None, source: Peg | None, target: Peg | None) -> Verdict:
    played, goal = reading.play(disks, source, target)
    n = len(played.start.disks)
    size = [] if disks is not None else [found("assumed size")]
    for index, told in reading.sizes_told(preferred=n)[:1] if disks is None else []:
        if told != n and played.problem(goal) is None:
            raise Unreadable("another size in a title", **reading.quote(index), told=told, n=n)
        size = [found("size from a title", **reading.quote(index))]
        n = told
        played, goal = reading.play(n, source, target)
    problem = played.problem(goal)
    if problem is None:
        start = played.moves[0].source
        right = found("right moves", n=n, source=start, goal=played.home, moves=len(played.moves))
        return Verdict(None, [right, *size, *_notes(reading)], n)
    if not reading.may_be_called_wrong:
        raise Unreadable("too short")
    findings = list(_symptoms(reading, played, source, goal))
    if not reading.is_directed:
        if _is_right(reading.backwards(), disks, source, target):
            raise Unreadable("right backwards")
        findings.append(found("assumed order"))
    if disks is None:
        findings += size
    elif (free := reading.play(None, source, target)[0]).problem(goal) is None:
        findings.append(found("right for another size", n=len(free.start.disks), asked=n))
    return Verdict(problem, [*findings, *_notes(reading)], n, None, played)


def _has_a_gap(item: Any) -> bool:
    """Whether a move, or a part of it, is a ... that is still to be filled in."""
    return item is ... or (type(item) is tuple and any(part is ... for part in item))


def _is_bracketed_twice(items: list[Any]) -> bool:
    """Whether a whole list of moves was pasted in place of the dots in `[...]`."""
    if len(items) != 1 or not isinstance(items[0], list):
        return False
    return all(item is ... or isinstance(item, tuple | list) for item in items[0])


def check_moves(
    moves_or_text: Any,
    *,
    disks: int | None = None,
    target: Peg | None = None,
    source: Peg | None = None,
) -> Verdict:
    """A verdict on `Move`s, (source, target) pairs, or a program's output as text or bytes.

    >>> check_moves("A -> B\\nA -> C\\nB -> C")
    Right: 2 disks, A to C, in 3 moves, the fewest possible.
    The number of disks is a guess from the moves.
    """
    disks = None if disks is None else disk_count(disks)
    is_text = isinstance(moves_or_text, str | bytes)
    items: list[Any] = []
    if isinstance(moves_or_text, Iterable) and not is_text:
        try:
            items = list(islice(moves_or_text, MOST_MOVES + 1))
        except (Exception, SystemExit) as error:
            problem = "runaway" if isinstance(error, RecursionError) else "crashed"
            return Verdict(problem, [found("crashed generator", error=error_text(error))], disks)
    elif not (is_text or moves_or_text is None or moves_or_text is ...):
        return Verdict("unreadable", [found("not moves", value=short_repr(moves_or_text))])
    if _is_bracketed_twice(items):
        items = items[0]
    if moves_or_text is ... or any(map(_has_a_gap, items)):
        return Verdict("no-moves", [found("gap")], disks)
    try:
        reading = read_text(moves_or_text, disks) if is_text else read_values(items, disks)
        return _judged(reading, disks, source, target)
    except NoInput:
        if disks == 0:
            return Verdict(None, [found("right, no disks")], 0)
        return Verdict("no-moves", [found("empty")], disks)
    except Unreadable as reason:
        return Verdict("unreadable", [found(reason.cause, **reason.facts)])


def read_moves(text: str | bytes) -> list[Move]:
    """The moves in a program's output, legal or not.

    Raises ValueError if there are none to be read. A move that names no disk gets the one on top of
    its source, or 0 if that peg is empty.

    >>> read_moves("Two disks:\\nA--->B\\nA--->C\\nB--->C")[1]
    Move(disk=2, source='A', target='C')
    """
    if not isinstance(text, str | bytes):
        raise TypeError(
            tr(
                "read_moves needs a program's output as text or bytes, not {text}.",
                text=short_repr(text),
            )
        )
    try:
        reading = read_text(text)
    except Unreadable as reason:
        raise ValueError(sentence(found(reason.cause, **reason.facts))) from None
    if skipped := _skipped_lines(reading):
        warnings.warn(sentence(skipped), stacklevel=2)
    played, _ = reading.play(None, None, None)
    stacks = defaultdict(list, stacks_of(played.start))
    moves = []
    for disk, source, target in reading.moves.claims:
        top = stacks[source].pop() if stacks[source] else 0
        if top:
            stacks[target].append(top)
        moves.append(Move(disk if isinstance(disk, int) else top, source, target))
    return moves
