"""Reads moves that come with no function: a program's output, or a list of values."""

import re
from typing import Any, NamedTuple

from ..puzzle import MOST_DRAWN, Board, Peg
from ..replay import ClaimedMove, Replay, as_claim, replay
from ..tracing.values import short_repr
from ..words import shorten
from .format_detection import Known, detect_format
from .numbering import USUAL
from .pegs import likely_disks, on_board_names, pegs_in, usual_pegs
from .streams import as_lines
from .table import Table
from .text import MOST_MOVES, Unreadable


class Reading(NamedTuple):
    """Some moves, with how sure it is that they were read rightly."""

    table: Table
    lines: list[str]  # none, if the moves came as values
    numbering: str = USUAL
    plain: bool = True
    directed: bool = True
    constant: str | None = None

    def quote(self, index: int) -> dict[str, Any]:
        return {"number": index + 1, "text": shorten(self.lines[index].strip(), 70)}


def read_text(lines: list[str], disks: int | None, target: Peg | None) -> Reading:
    detected = detect_format(lines, Known(disks, target=None if target is None else str(target)))
    counts_down = detected.format.numbering.startswith("largest")
    n = disks or (likely_disks(detected.format.read(lines).claims) if counts_down else 0)
    format = detected.format
    reading = Reading(
        format.read(lines, n),
        lines,
        format.numbering,
        detected.plain,
        detected.directed,
        format.constant,
    )
    if len(reading.table.claims) > MOST_MOVES:
        raise Unreadable("too many", most=MOST_MOVES)
    if reading.table.doubtful is not None:
        raise Unreadable("doubtful line", **reading.quote(reading.table.doubtful))
    if detected.odd_number:
        raise Unreadable("unclear columns")
    return reading


def read_values(items: list[Any], disks: int | None, target: Peg | None) -> Reading:
    if len(items) > MOST_MOVES:
        raise Unreadable("too many", most=MOST_MOVES)
    claims = [claim for item in items if (claim := as_claim(item))]
    if not claims and all(isinstance(item, str) and len(item) == 1 for item in items):
        raise Unreadable("not pairs")
    if len(claims) < len(items):
        return read_text(
            [" ".join(as_lines(item, inside=True)) or short_repr(item) for item in items],
            disks,
            target,
        )
    if len(pegs := pegs_in(claims)) > 3:
        raise Unreadable("four pegs", pegs=short_repr(pegs, 60)[1:-1])
    return Reading(Table(claims, []), [])


def _peg_meant(given: Peg | None, pegs: list[Peg], as_text: bool) -> Peg | None:
    """The peg that was asked for, as the moves spell it: "Tower 3" may be their 3. It may be one
    they never name.
    """
    if given is None or given in pegs:
        return given
    for peg in pegs if as_text else ():
        shorter, longer = sorted((str(given).lower(), str(peg).lower()), key=len)
        if re.search(
            rf"(?<![a-z\d]){re.escape(shorter)}(?![a-z\d])|[a-z]{re.escape(shorter)}$(?<=\d)",
            longer,
        ):
            return peg
    if str(given).lower() in pegs:
        raise Unreadable("capitals", peg=given)
    if len(pegs) > 2:
        raise Unreadable("unknown peg", peg=given, pegs=", ".join(map(str, pegs)))
    return given


def replayed(
    reading: Reading, disks: int | None, source: Peg | None, target: Peg | None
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


def is_right_backwards(
    reading: Reading, disks: int | None, source: Peg | None, target: Peg | None
) -> bool:
    """Whether the moves would be right with source and target swapped on every line."""
    turned = Table(
        [ClaimedMove(disk, b, a) for disk, a, b in reading.table.claims], reading.table.lines
    )
    played, goal = replayed(reading._replace(table=turned), disks, source, target)
    return played.problem(goal) is None


def may_be_misread(reading: Reading, played: Replay) -> bool:
    """Whether the unknown peg may be a real one with more words, or part of a title."""
    if not (played.bad and reading.lines):
        return False
    unknown = [str(peg) for peg in played.bad[1:] if peg not in played.start.pegs]
    is_a_title = len(unknown) == 2 and not (played.moves or reading.directed)
    return is_a_title or any(
        str(peg) in name.split() for peg in played.start.pegs for name in unknown
    )
