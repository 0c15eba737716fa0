"""What a list of moves implies about its board."""

from ..puzzle import Board, Peg
from ..replay import Claim, replay


def likely_disks(claims: list[Claim], pegs: tuple[Peg, ...]) -> int:
    """The size of tower that these moves were meant for."""
    by_length = max(1, (3 * (len(claims) + 1) // 2).bit_length() - 1)  # the n whose 2ⁿ − 1 is nearest
    source = claims[0].source
    tall = replay(Board.tower(64, pegs, on=source), (Claim(None, a, b) for _, a, b in claims))
    moved = max((move.disk for move in tall.moves), default=1)
    if tall.bad:
        return max(moved, by_length)
    whole = len(tall.board[claims[-1].target]) == moved
    return moved if whole else max(moved, min(by_length, moved + 1))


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
