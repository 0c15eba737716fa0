"""Reads moves that come with no function: a program's output, or a list of values."""

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from ..puzzle import MOST_DRAWN, Board, Peg
from ..replay import ClaimedMove, Replay, as_claim, pegs_in, replay
from ..tracing.values import short_repr
from ..words import shorten
from .detection import detect_format
from .formats import Format, Moves
from .streams import as_lines
from .table import ENOUGH_MOVES
from .text import MOST_MOVES, NoInput, Unreadable, lines_of, without_prompts
from .towers import likely_disks, numbering_of, on_board_names, renumbered, sizes_in, usual_pegs

_MOST_TITLES = 100


@dataclass(frozen=True)
class Reading:
    """Some moves, with what was assumed in reading them."""

    moves: Moves
    lines: list[str]  # none, if the moves came as values
    numbering: str | None = None  # if it is not the lesson's
    constant: str | None = None  # a digit in every move, which was taken as wording
    is_directed: bool = True

    @property
    def may_be_called_wrong(self) -> bool:
        return self.is_directed or len(self.moves.claims) >= ENOUGH_MOVES

    def quote(self, index: int) -> dict[str, Any]:
        """The number and the text of a line, for a message."""
        return {"number": index + 1, "text": shorten(self.lines[index].strip(), 70)}

    def sizes_told(self, preferred: int) -> list[tuple[int, int]]:
        """The lines before and after the moves that tell of a number of disks, each with it.

        Those that tell of the preferred number come first.
        """
        moves = self.moves.lines or [0]
        around = [*range(moves[0]), *range(moves[-1] + 1, len(self.lines))][:_MOST_TITLES]
        told = [(index, n) for index in around for n in sizes_in(self.lines[index])]

        def counts_the_moves(index: int, n: int) -> bool:
            """As "7 disks moved" does. But 3 moves below "3 disks" are a common mistake."""
            return n == len(moves) and (index > moves[0] or n > 3)

        sizes = [(i, n) for i, n in told if 1 <= n <= MOST_DRAWN and not counts_the_moves(i, n)]
        return sorted(sizes, key=lambda title: title[1] != preferred)

    def backwards(self) -> "Reading":
        """The same, with the source and the target of each move swapped."""
        shared = cache(ClaimedMove)
        claims = [shared(disk, target, source) for disk, source, target in self.moves.claims]
        return replace(self, moves=replace(self.moves, claims=claims))

    def play(
        self, disks: int | None, source: Peg | None, target: Peg | None
    ) -> tuple[Replay, Peg | None]:
        """The moves replayed, and the target as they spell it. What is not given is inferred."""
        claims = self.moves.claims
        pegs = usual_pegs(claims)
        source = self._peg_meant(source, pegs)
        if source not in (None, *pegs):
            pegs.append(source)
        target = self._peg_meant(target, pegs)
        if target not in (None, *pegs):
            pegs.append(target)
        if disks is None:
            named = 0 if self.lines else max(int(claim.disk or 0) for claim in claims)
            disks = max(likely_disks(claims), min(named, MOST_DRAWN))
        start = next(peg for peg in (source, *pegs_in(claims[:1]), *pegs) if peg in pegs)
        return replay(Board.tower(disks, on_board_names(*pegs), on=start), claims), target

    def _peg_meant(self, given: Peg | None, pegs: list[Peg]) -> Peg | None:
        """The peg that was asked for, as the moves spell it: "Tower 3" may be their 3."""
        if given is None or given in pegs:
            return given
        for peg in pegs:
            if self.lines and _is_short_for(*sorted((str(given), str(peg)), key=len)):
                return peg
        if str(given).lower() in pegs:
            raise Unreadable("capitals", peg=given)
        if len(pegs) > 2:
            raise Unreadable("unknown peg", peg=given, pegs=", ".join(map(str, pegs)))
        return given


def _is_short_for(short: str, name: str) -> bool:
    """Whether it is a whole word of the name, or the number at its end."""
    word = re.escape(short)
    return bool(re.search(rf"(?i)(?<![a-z\d]){word}(?![a-z\d])|[a-z]{word}$(?<=\d)", name))


def _refuse_if_unsure(format: Format, moves: Moves) -> None:
    count = len(moves.claims)
    # Among other lines, one that looks like a move may be a title or a summary.
    if count == 1 and moves.aside > ENOUGH_MOVES:
        raise Unreadable("no moves found")
    if count == 1 and moves.aside > 1:
        raise Unreadable("too short")
    pegs = set(usual_pegs(moves.claims))
    strangers = sum(not pegs.issuperset(claim[1:]) for claim in moves.claims[:100])
    is_clear = format.is_clear and strangers <= max(1, min(count, 100) / 4)
    if count >= ENOUGH_MOVES and not is_clear:
        raise Unreadable("unclear columns")
    # Any two things look like one move, so that takes words of direction.
    is_unambiguous = (
        moves.is_uniform and not format.has_unexplained_digit and (count > 1 or format.is_directed)
    )
    if count < ENOUGH_MOVES and not (is_clear and is_unambiguous):
        raise Unreadable("too short")


def _read_lines(lines: list[str], disks: int | None) -> Reading:
    if not any(map(str.strip, lines)):
        raise NoInput("empty")
    format = detect_format(lines)
    moves = format.read(lines)
    if len(moves.claims) > MOST_MOVES:
        raise Unreadable("too many", most=MOST_MOVES)
    _refuse_if_unsure(format, moves)
    if numbering := numbering_of(moves.claims, disks):
        n = disks or likely_disks(moves.claims)
        moves = replace(moves, claims=renumbered(moves.claims, numbering, n))
    reading = Reading(moves, lines, numbering, format.constant, format.is_directed)
    if moves.doubtful is not None:
        raise Unreadable("doubtful line", **reading.quote(moves.doubtful))
    return reading


def read_text(text: str | bytes, disks: int | None = None) -> Reading:
    """The moves in a program's output. It raises Unreadable if they cannot be made out."""
    lines = lines_of(text)
    return replace(_read_lines(without_prompts(lines), disks), lines=lines)


def read_values(items: list[Any], disks: int | None = None) -> Reading:
    """The moves in a list of moves, pairs or texts. It raises Unreadable as `read_text` does."""
    if not items:
        raise NoInput("empty")
    if len(items) > MOST_MOVES:
        raise Unreadable("too many", most=MOST_MOVES)
    if all(isinstance(item, str) and len(item) == 1 for item in items):
        raise Unreadable("not pairs")
    shared = cache(ClaimedMove)
    claims = [shared(*claim) for item in items if (claim := as_claim(item))]
    if len(claims) < len(items):
        lines = [" ".join(as_lines(item, inside=True)) or short_repr(item) for item in items]
        return _read_lines(lines, disks)
    if len(pegs := pegs_in(claims)) > 3:
        raise Unreadable("four pegs", pegs=short_repr(pegs, 60)[1:-1])
    return Reading(Moves(claims, []), [])
