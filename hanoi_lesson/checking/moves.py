"""Checks a list of moves, or the output of a program in any language."""

import warnings
from collections.abc import Iterable
from itertools import islice
from typing import Any

from ..puzzle import Board, Move, Peg, disk_count, stacks_of
from ..reading.channels import as_lines
from ..reading.pegs import likely_disks, on_board_names
from ..reading.reader import read_lines
from ..reading.reading import Known, Reading
from ..reading.text import MOST_MOVES, TOO_LONG, Unreadable, lines_of
from ..replay import Claim, as_claim, replay
from ..tracing.values import brief
from ..words import counted, shorten
from .verdict import Verdict, what_went_wrong


def _skipped(reading: Reading, lines: list[str]) -> str:
    if not reading.skipped:
        return ""
    first, more = reading.skipped[0], len(reading.skipped) - 1
    others = f", and {counted(more, 'more line')} naming pegs" if more else ""
    return f"Not counted as a move: line {first + 1}, “{shorten(lines[first].strip(), 70)}”{others}."


def _read_claims(claims: list[Claim], disks: int | None, target: Peg | None) -> Reading:
    named = list(dict.fromkeys(peg for claim in claims for peg in claim[1:]))
    pegs = on_board_names(*named, *([] if target is None else [target]))
    if len(pegs) > 3:
        raise Unreadable(f"The puzzle has three pegs, but these are named: {brief(list(pegs), 60)[1:-1]}.")
    if disks is None:
        disks = max(likely_disks(claims, pegs), min(max(claim.disk or 0 for claim in claims), 64))
    source = claims[0].source
    return Reading(claims, [], replay(Board.tower(disks, pegs, on=source), claims), target)


def check_moves(moves_or_text: Any, *, disks: int | None = None, target: Peg | None = None) -> Verdict:
    """A verdict on some moves: `Move`s, (source, target) pairs, or a program's output as text or bytes.

    >>> check_moves("A -> B\\nA -> C\\nB -> C")
    Right: 2 disks, A to C, in 3 moves, the fewest possible.
    """
    disks = None if disks is None else disk_count(disks)
    lines: list[str] = []
    try:
        if isinstance(moves_or_text, str | bytes):
            lines = lines_of(moves_or_text)
            items: list[Any] = [line for line in lines if line.strip()]
        elif isinstance(moves_or_text, Iterable):
            try:
                items = list(islice(moves_or_text, MOST_MOVES + 1))
            except Exception as error:  # the learner's own generator runs here
                text = f"Making the moves raised {brief(error, 200)}. To see where, give check the function itself."
                return Verdict("runaway" if isinstance(error, RecursionError) else "crashed", text, disks)
        elif moves_or_text in (None, ...):
            items = []
        else:
            raise Unreadable(f"{brief(moves_or_text)} is not a list of moves, or text. For a function, use check.")
        if not lines and len(items) > MOST_MOVES:
            raise Unreadable(TOO_LONG)
        if not items and disks == 0:
            return Verdict(None, "Right: no disks, no moves.", 0)
        if not items or any(item is ... or (isinstance(item, tuple) and ... in item) for item in items):
            return Verdict(
                "no-moves",
                f"Not yet: {'there is a ... to fill in' if items else 'no moves were given; the input is empty'}.",
                disks,
            )
        claims = [] if lines else [claim for item in items if (claim := as_claim(item))]
        if len(claims) == len(items):
            reading = _read_claims(claims, disks, target)
        else:
            lines = lines or [" ".join(as_lines(item, 1)) or brief(item) for item in items]
            reading = read_lines(lines, Known(disks, target=None if target is None else str(target)))
    except Unreadable as reason:
        return Verdict("unreadable", str(reason))
    played, n = reading.played, len(reading.played.start.disks)
    bad = len(played.moves) + 1 if played.bad else None
    if reading.problem is None:
        journey = f"{counted(n, 'disk')}, {played.moves[0].source} to {played.home}"
        text = f"Right: {journey}, in {counted(len(played.moves), 'move')}, the fewest possible."
    else:
        text = what_went_wrong(reading, f", line {reading.lines[bad - 1] + 1:,} of the output" if bad and lines else "")
        text += f"\n    {shorten(lines[reading.lines[bad - 1]].strip(), 100)}" if bad and lines else ""
        if not bad and (astray := reading.on_track) < len(played.moves):
            where = f", on line {reading.lines[astray] + 1:,} of the output" if lines else ""
            text += f" The first move to leave the shortest way is move {astray + 1:,}{where}."
        text += "\nThe number of disks is a guess from the moves." if disks is None else ""
    return Verdict(reading.problem, f"{text}\n{_skipped(reading, lines)}".strip(), n, bad, None, reading)


def read_moves(text: str | bytes) -> list[Move]:
    """The moves in a program's output, legal or not. Raises ValueError if there are none to be read.

    A move that names no disk gets the one on top of its source, or 0 if that peg is empty.

    >>> read_moves("Two disks:\\nA--->B\\nA--->C\\nB--->C")[1]
    Move(disk=2, source='A', target='C')
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"read_moves needs a program's output as text or bytes, not {brief(text)}.")
    lines = lines_of(text)
    if not any(map(str.strip, lines)):
        raise Unreadable("The text is empty.")
    reading = read_lines(lines, Known())
    if reading.skipped:
        warnings.warn(_skipped(reading, lines), stacklevel=2)
    stacks, moves = stacks_of(reading.played.start), []
    for disk, source, target in reading.claims:
        top = stacks[source].pop() if stacks[source] else 0
        stacks[target] += [top] if top else []
        moves.append(Move(top if disk is None else disk, source, target))
    return moves
