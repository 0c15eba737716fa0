"""Checks a list of moves, or the output of a program in any language."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from ...messages import tr
from ...puzzle import Move, Peg, disk_count, stacks_of
from ...reading import (
    MOST_MOVES,
    USUAL,
    Reading,
    Unreadable,
    is_right_backwards,
    lines_of,
    may_be_misread,
    read_text,
    read_values,
    replayed,
)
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
    first, made, places = reading.table.claims[0], len(played.moves), reading.table.lines
    finding = outcome(played, target)
    if source is not None and any(
        played.start[peg] and peg != first.source for peg in played.start.pegs
    ):
        yield found("wrong start", source=source, peg=first.source)
    if played.bad and reading.lines:
        text = shorten(reading.lines[places[made]].strip(), 100)
        finding = found("illegal line", **finding.facts, at=places[made] + 1, text=text)
    yield finding
    if not played.bad and (good := right_moves(played, target)) < made:
        yield (
            found("astray line", number=good + 1, at=places[good] + 1)
            if places
            else found("astray", number=good + 1)
        )


def _notes(reading: Reading) -> Iterator[Finding]:
    if reading.numbering != USUAL:
        yield found(reading.numbering)
    if reading.constant:
        yield found("assumed wording", number=reading.constant)
    if skipped := reading.table.naming_pegs:
        kind = "set aside, first" if len(skipped) == 1 else "set aside, many"
        yield found(kind, **reading.quote(skipped[0]), count=len(skipped) - 1)
    if reading.table.aside > len(skipped):
        yield found("set aside", count=reading.table.aside)


def _judged(reading: Reading, disks: int | None, source: Peg | None, target: Peg | None) -> Verdict:
    played, goal = replayed(reading, disks, source, target)
    n, problem = len(played.start.disks), played.problem(goal)
    if problem is None:
        right = found(
            "right moves",
            n=n,
            source=played.moves[0].source,
            goal=played.home,
            moves=len(played.moves),
        )
        return Verdict(None, [right, *_notes(reading)], n)
    if not reading.plain:
        raise Unreadable("unclear columns")
    if may_be_misread(reading, played):
        raise Unreadable("doubtful line", **reading.quote(reading.table.lines[len(played.moves)]))
    findings = list(_symptoms(reading, played, source, goal))
    if not reading.directed:
        if is_right_backwards(reading, disks, source, target):
            return Verdict("unreadable", [found("right backwards")])
        findings.append(found("assumed order"))
    if disks is None:
        findings.append(found("assumed size"))
    elif (free := replayed(reading, None, source, target)[0]).problem(goal) is None:
        findings.append(found("right for another size", n=len(free.start.disks), asked=n))
    return Verdict(problem, [*findings, *_notes(reading)], n, None, played)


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
    """
    disks, is_text = (
        None if disks is None else disk_count(disks),
        isinstance(moves_or_text, str | bytes),
    )
    if (
        not isinstance(moves_or_text, Iterable)
        and moves_or_text is not None
        and moves_or_text is not ...
    ):
        return Verdict("unreadable", [found("not moves", value=short_repr(moves_or_text))])
    try:
        items = (
            []
            if is_text or not isinstance(moves_or_text, Iterable)
            else [*islice(moves_or_text, MOST_MOVES + 1)]
        )
    except (Exception, SystemExit) as error:
        problem = "runaway" if isinstance(error, RecursionError) else "crashed"
        return Verdict(problem, [found("crashed generator", error=error_text(error))], disks)
    try:
        lines = lines_of(moves_or_text) if isinstance(moves_or_text, str | bytes) else []
        if moves_or_text is ... or any(
            item is ... or (type(item) is tuple and any(p is ... for p in item)) for item in items
        ):
            return Verdict("no-moves", [found("gap")], disks)
        if not items and not any(map(str.strip, lines)):
            return (
                Verdict(None, [found("right, no disks")], 0)
                if disks == 0
                else Verdict("no-moves", [found("empty")], disks)
            )
        return _judged(
            read_text(lines, disks, target) if is_text else read_values(items, disks, target),
            disks,
            source,
            target,
        )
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
        if not any(map(str.strip, lines := lines_of(text))):
            raise Unreadable("empty")
        reading = read_text(lines, None, None)
    except Unreadable as reason:
        raise ValueError(sentence(found(reason.cause, **reason.facts))) from None
    for note in _notes(reading):
        if note.kind in ("set aside, first", "set aside, many"):
            warnings.warn(sentence(note), stacklevel=2)
    stacks = defaultdict(list, stacks_of(replayed(reading, None, None, None)[0].start))
    moves = []
    for disk, source, target in reading.table.claims:
        top = stacks[source].pop() if stacks[source] else 0
        stacks[target] += [top] if top else []
        moves.append(Move(disk if isinstance(disk, int) else top, source, target))
    return moves
