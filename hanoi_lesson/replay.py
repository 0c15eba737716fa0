"""Plays moves on a board, and says how far they got."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from .puzzle import Board, Move, Peg, broken_rule, stacks_of
from .solvers import solve_by_counting


class ClaimedMove(NamedTuple):
    """A move as someone gave it: it may not name its disk, and it may be illegal."""

    disk: int | str | None  # text, if that stood in the place of its number
    source: Peg
    target: Peg


def as_claim(item: object) -> ClaimedMove | None:
    """The item as a move, or None.

    A plain triple whose source is a number gives None, as its disk cannot be told from its pegs.
    """
    if not isinstance(item, tuple | list):
        return None
    try:
        hash(tuple(item))
    except TypeError:  # a list can name no peg, even inside a tuple
        return None
    if len(item) == 2:
        return ClaimedMove(None, *item)
    is_move = (
        len(item) == 3
        and type(item[0]) is int
        and (isinstance(item, Move) or type(item[1]) is not int)
    )
    return ClaimedMove(*item) if is_move else None


@dataclass(frozen=True)
class Replay:
    """The legal moves from `start`, the board after them, and the illegal move, if any."""

    start: Board
    moves: list[Move]
    board: Board
    bad: ClaimedMove | None = None
    reason: str = ""

    @property
    def home(self) -> Peg | None:
        """The peg that holds every disk at the end, if one does."""
        return next(
            (peg for peg in self.board.pegs if len(self.board[peg]) == len(self.board.disks)), None
        )

    def problem(self, target: Peg | None) -> str | None:
        """Its problem as a solution, if it has one. With no target, any other peg will do."""
        if self.bad:
            return "illegal-move"
        if self.start.disks and not self.moves:
            return "no-moves"
        if self.start.disks and (self.home is None or self.start[self.home]):
            return "unfinished"
        if self.start.disks and target is not None and self.home != target:
            return "wrong-peg"
        return "too-long" if len(self.moves) >= 2 ** len(self.start.disks) else None


def replay(start: Board, claims: Iterable[ClaimedMove]) -> Replay:
    """The result of making these moves, up to the first illegal one."""
    stacks = stacks_of(start)
    moves: list[Move] = []
    shared = cache(Move)  # a long solution is the same few moves, over and over
    for claim in claims:
        disk, source, target = claim
        if reason := broken_rule(stacks, source, target, disk):
            return Replay(start, moves, Board(stacks), claim, reason)
        moves.append(shared(stacks[source][-1], source, target))
        stacks[target].append(stacks[source].pop())
    return Replay(start, moves, Board(stacks))


def pegs_in(claims: Iterable[ClaimedMove]) -> list[Peg]:
    """The pegs that these moves name, in the order first seen."""
    return list(dict.fromkeys(peg for claim in dict.fromkeys(claims) for peg in claim[1:]))


def on_track(claims: Sequence[ClaimedMove]) -> int:
    """How many of the moves follow a shortest solution, before one does not.

    >>> on_track([ClaimedMove(None, *pegs) for pegs in ("xy", "xz", "xy")])
    2
    """
    if not claims or claims[0].source == claims[0].target:
        return 0
    # All shortest solutions begin alike but for the pegs' names, so one tall tower stands for all.
    pegs = [*pegs_in(claims[:2]), object()][:3]
    even_height = 2 * len(claims).bit_length()
    for index, (claim, move) in enumerate(zip(claims, solve_by_counting(even_height, *pegs))):
        if claim[1:] != move[1:]:
            return index
    return len(claims)


def is_solution(claims: Sequence[ClaimedMove]) -> bool:
    """Whether these are the pegs of a whole shortest solution, for some tower."""
    has_the_length = (len(claims) + 1).bit_count() == 1
    return bool(claims) and has_the_length and on_track(claims) == len(claims)
