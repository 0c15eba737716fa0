"""Checks a list of moves, or the output of a program in any language."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from ...puzzle import MOST_DRAWN, Board, Move, Peg, disk_count, stacks_of
from ...reading.numbering import USUAL
from ...reading.pegs import likely_disks, on_board_names, pegs_in, usual_pegs
from ...reading.settle import Known, settle
from ...reading.streams import as_lines
from ...reading.table import Table
from ...reading.text import MOST_MOVES, Unreadable, lines_of
from ...replay import Claim, Replay, as_claim, replay
from ...tracing.values import brief, error_text
from ...words import shorten
from ..findings import Finding, found
from ..sentences import sentence
from ..verdict import Verdict
from .plan import outcome, right_moves


class _Reading(NamedTuple):
    table: Table
    lines: list[str]  # none, if the moves came as values
    numbering: str = USUAL
    plain: bool = True
    directed: bool = True
    constant: str | None = None

    def quote(self, index: int) -> dict[str, Any]:
        return {"number": index + 1, "text": shorten(self.lines[index].strip(), 70)}


def _read_text(lines: list[str], disks: int | None, target: Peg | None) -> _Reading:
    settled = settle(lines, Known(disks, target=None if target is None else str(target)))
    counts_down = settled.format.numbering.startswith("largest")
    n = disks or (likely_disks(settled.format.read(lines).claims) if counts_down else 0)
    format = settled.format
    reading = _Reading(format.read(lines, n), lines, format.numbering, settled.plain, settled.directed, format.constant)
    if len(reading.table.claims) > MOST_MOVES:
        raise Unreadable("too many", most=MOST_MOVES)
    if reading.table.doubtful is not None:
        raise Unreadable("doubtful line", **reading.quote(reading.table.doubtful))
    if settled.odd_number:
        raise Unreadable("unclear columns")
    return reading


def _read_values(items: list[Any], disks: int | None, target: Peg | None) -> _Reading:
    if len(items) > MOST_MOVES:
        raise Unreadable("too many", most=MOST_MOVES)
    claims = [claim for item in items if (claim := as_claim(item))]
    if not claims and all(isinstance(item, str) and len(item) == 1 for item in items):
        raise Unreadable("not pairs")
    if len(claims) < len(items):
        return _read_text([" ".join(as_lines(item, inside=True)) or brief(item) for item in items], disks, target)
    if len(pegs := pegs_in(claims)) > 3:
        raise Unreadable("four pegs", pegs=brief(pegs, 60)[1:-1])
    return _Reading(Table(claims, []), [])


def _peg_meant(given: Peg | None, pegs: list[Peg], as_text: bool) -> Peg | None:
    """The peg that was asked for, as the moves spell it: "Tower 3" may be their 3. It may be one they never name."""
    if given is None or given in pegs:
        return given
    for peg in pegs if as_text else ():
        shorter, longer = sorted((str(given).lower(), str(peg).lower()), key=len)
        if re.search(rf"(?<![a-z\d]){re.escape(shorter)}(?![a-z\d])|[a-z]{re.escape(shorter)}$(?<=\d)", longer):
            return peg
    if str(given).lower() in pegs:
        raise Unreadable("capitals", peg=given)
    if len(pegs) > 2:
        raise Unreadable("unknown peg", peg=given, pegs=", ".join(map(str, pegs)))
    return given


def _replayed(
    reading: _Reading, disks: int | None, source: Peg | None, target: Peg | None
) -> tuple[Replay, Peg | None]:
    claims, as_text = reading.table.claims, bool(reading.lines)
    pegs = usual_pegs(claims)
    if (source := _peg_meant(source, pegs, as_text)) not in (None, *pegs):
        pegs.append(source)
    if (target := _peg_meant(target, pegs, as_text)) not in (None, *pegs):
        pegs.append(target)
    if disks is None:
        named = 0 if as_text else min(max(int(claim.disk or 0) for claim in claims), MOST_DRAWN)
        disks = max(likely_disks(claims), named)
    start = next(peg for peg in (source, *pegs_in(claims[:1]), *pegs) if peg in pegs)
    return replay(Board.tower(disks, on_board_names(*pegs), on=start), claims), target


def _symptoms(reading: _Reading, played: Replay, source: Peg | None, target: Peg | None) -> Iterator[Finding]:
    first, made, places = reading.table.claims[0], len(played.moves), reading.table.lines
    finding = outcome(played, target)
    if source is not None and any(played.start[peg] and peg != first.source for peg in played.start.pegs):
        yield found("wrong start", source=source, peg=first.source)
    if played.bad and reading.lines:
        text = shorten(reading.lines[places[made]].strip(), 100)
        finding = found("illegal line", **finding.facts, at=places[made] + 1, text=text)
    yield finding
    if not played.bad and (good := right_moves(played, target)) < made:
        yield found("astray line", number=good + 1, at=places[good] + 1) if places else found("astray", number=good + 1)


def _notes(reading: _Reading) -> Iterator[Finding]:
    if reading.numbering != USUAL:
        yield found(reading.numbering)
    if reading.constant:
        yield found("assumed wording", number=reading.constant)
    if skipped := reading.table.naming_pegs:
        kind = "set aside, first" if len(skipped) == 1 else "set aside, many"
        yield found(kind, **reading.quote(skipped[0]), count=len(skipped) - 1)
    if reading.table.aside > len(skipped):
        yield found("set aside", count=reading.table.aside)


def _is_right_backwards(reading: _Reading, disks: int | None, source: Peg | None, target: Peg | None) -> bool:
    """If so, either every move is the wrong way round or the wording puts the target first, and nothing tells which."""
    turned = Table([Claim(disk, b, a) for disk, a, b in reading.table.claims], reading.table.lines)
    played, goal = _replayed(reading._replace(table=turned), disks, source, target)
    return played.problem(goal) is None


def _may_be_misread(reading: _Reading, played: Replay) -> bool:
    """Whether the peg that does not exist may be a real one with more words, or the line a title of two words."""
    if not (played.bad and reading.lines):
        return False
    unknown = [str(peg) for peg in played.bad[1:] if peg not in played.start.pegs]
    is_a_title = len(unknown) == 2 and not (played.moves or reading.directed)
    return is_a_title or any(str(peg) in name.split() for peg in played.start.pegs for name in unknown)


def _judged(reading: _Reading, disks: int | None, source: Peg | None, target: Peg | None) -> Verdict:
    played, goal = _replayed(reading, disks, source, target)
    n, problem = len(played.start.disks), played.problem(goal)
    if problem is None:
        right = found("right moves", n=n, source=played.moves[0].source, goal=played.home, moves=len(played.moves))
        return Verdict(None, [right, *_notes(reading)], n)
    if not reading.plain:
        raise Unreadable("unclear columns")
    if _may_be_misread(reading, played):
        raise Unreadable("doubtful line", **reading.quote(reading.table.lines[len(played.moves)]))
    findings = list(_symptoms(reading, played, source, goal))
    if not reading.directed:
        if _is_right_backwards(reading, disks, source, target):
            return Verdict("unreadable", [found("right backwards")])
        findings.append(found("assumed order"))
    if disks is None:
        findings.append(found("assumed size"))
    elif (free := _replayed(reading, None, source, target)[0]).problem(goal) is None:
        findings.append(found("right for another size", n=len(free.start.disks), asked=n))
    return Verdict(problem, [*findings, *_notes(reading)], n, None, played)


def check_moves(
    moves_or_text: Any, *, disks: int | None = None, target: Peg | None = None, source: Peg | None = None
) -> Verdict:
    """A verdict on some moves: `Move`s, (source, target) pairs, or a program's output as text or bytes.

    >>> check_moves("A -> B\\nA -> C\\nB -> C")
    Right: 2 disks, A to C, in 3 moves, the fewest possible.
    """
    disks, is_text = None if disks is None else disk_count(disks), isinstance(moves_or_text, str | bytes)
    if not isinstance(moves_or_text, Iterable) and moves_or_text is not None and moves_or_text is not ...:
        return Verdict("unreadable", [found("not moves", value=brief(moves_or_text))])
    try:
        items = [] if is_text or not isinstance(moves_or_text, Iterable) else [*islice(moves_or_text, MOST_MOVES + 1)]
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
            _read_text(lines, disks, target) if is_text else _read_values(items, disks, target), disks, source, target
        )
    except Unreadable as reason:
        return Verdict("unreadable", [found(reason.cause, **reason.facts)])


def read_moves(text: str | bytes) -> list[Move]:
    """The moves in a program's output, legal or not. Raises ValueError if there are none to be read.

    A move that names no disk gets the one on top of its source, or 0 if that peg is empty.

    >>> read_moves("Two disks:\\nA--->B\\nA--->C\\nB--->C")[1]
    Move(disk=2, source='A', target='C')
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"read_moves needs a program's output as text or bytes, not {brief(text)}.")
    try:
        if not any(map(str.strip, lines := lines_of(text))):
            raise Unreadable("empty")
        reading = _read_text(lines, None, None)
    except Unreadable as reason:
        raise ValueError(sentence(found(reason.cause, **reason.facts))) from None
    for note in _notes(reading):
        if note.kind in ("set aside, first", "set aside, many"):
            warnings.warn(sentence(note), stacklevel=2)
    stacks = defaultdict(list, stacks_of(_replayed(reading, None, None, None)[0].start))
    moves = []
    for disk, source, target in reading.table.claims:
        top = stacks[source].pop() if stacks[source] else 0
        stacks[target] += [top] if top else []
        moves.append(Move(disk if isinstance(disk, int) else top, source, target))
    return moves
