"""What a list of moves implies: its pegs, its size, and how far it is right."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from ..puzzle import MOST_DRAWN, Board, Peg
from ..replay import ClaimedMove, replay
from ..solvers import solve_by_counting


def pegs_in(claims: Iterable[ClaimedMove]) -> list[Peg]:
    return list(dict.fromkeys(peg for claim in dict.fromkeys(claims) for peg in claim[1:]))


def usual_pegs(claims: Iterable[ClaimedMove]) -> list[Peg]:
    """The three that are named most, as first seen. Any other does not exist."""
    counts = Counter(peg for claim in islice(claims, 1000) for peg in claim[1:])
    return [peg for peg in counts if peg in dict(counts.most_common(3))]


def on_track(claims: Sequence[ClaimedMove]) -> int:
    """How many of the moves follow a shortest solution.

    But for the pegs' names, all of those begin alike.

    >>> on_track([ClaimedMove(None, *pegs) for pegs in ("xy", "xz", "xy")])
    2
    """
    if not claims or claims[0].source == claims[0].target:
        return 0
    source, first_stop, third = [*pegs_in(claims[:2]), object()][:3]
    # An even tower starts so.
    ideal = solve_by_counting(2 * len(claims).bit_length(), source, first_stop, third)
    return sum(takewhile(bool, (claim[1:] == move[1:] for claim, move in zip(claims, ideal))))


def is_solution(claims: Sequence[ClaimedMove]) -> bool:
    """Whether these are the pegs of a whole shortest solution, for some tower."""
    return (len(claims) + 1).bit_count() == 1 and 0 < len(claims) == on_track(claims)


def disks_moved(claims: Sequence[ClaimedMove]) -> list[int]:
    """The disk that each move takes from a tall tower, up to the first illegal move."""
    start = Board.tower(
        min(len(claims), MOST_DRAWN),
        on_board_names(*pegs_in(claims[:1000])[:3]),
        on=claims[0].source,
    )
    return [
        move.disk for move in replay(start, (ClaimedMove(None, a, b) for _, a, b in claims)).moves
    ]


def likely_disks(claims: Sequence[ClaimedMove]) -> int:
    """The size of tower that these moves were meant for."""
    # The n whose 2ⁿ − 1 is nearest.
    by_length = max(1, (3 * (len(claims) + 1) // 2).bit_length() - 1)
    if is_solution(claims):
        return by_length
    moved = disks_moved(claims)
    largest = max(moved, default=1)
    if len(moved) < len(claims):
        return max(largest, by_length)
    arrived = sum(
        (target == claims[-1].target) - (source == claims[-1].target)
        for _, source, target in claims
    )
    return largest if arrived == largest else max(largest, min(by_length, largest + 1))


def on_board_names(*pegs: Peg) -> tuple[Peg, ...]:
    """These pegs in the order they would stand in, with a third added if only two are known."""
    names = list(dict.fromkeys(pegs))
    for family in ("ABC", "abc", "123", "012", (1, 2, 3), (0, 1, 2), ("left", "middle", "right")):
        if set(names) <= set(family):
            return tuple(family)
    if len({str(name)[:-1] for name in names}) == 1:
        names.sort(key=str)
    spares = [spare for spare in ("spare", "other", "third") if spare not in names]
    return (*names[:1], *spares[: max(0, 3 - len(names))], *names[1:])
