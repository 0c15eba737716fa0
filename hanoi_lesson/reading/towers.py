"""What some moves imply about their tower: its pegs, its size, and how its disks are numbered."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice

from ..puzzle import MOST_DRAWN, Board, Peg
from ..replay import ClaimedMove, is_solution, pegs_in, replay
from .table import Table

# Each turns a disk's number in the text, and the size of the tower, into the lesson's number.
_NUMBERINGS: dict[str, Callable[[int, int], int]] = {
    "smallest is 0": lambda number, n: number + 1,
    "largest is 1": lambda number, n: n + 1 - number,
    "largest is 0": lambda number, n: n - number,
}
_SIZE = re.compile(
    r"(?i)(?<![\d.])(\d{1,3})[ -]?(?:dis[ck]|ring|个?\s?[圆圓]?[盘盤]|层)"
    r"|(?:(?:dis[ck]s|rings|[盘盤]子?[的个]?数[量目]?|\bn)\s*[:=：]\s*)(\d{1,3})(?![\d.])"
)


def usual_pegs(claims: Iterable[ClaimedMove]) -> list[Peg]:
    """The three pegs that are named most, as first seen. Any other does not exist."""
    counts = Counter(peg for claim in islice(claims, 1000) for peg in claim[1:])
    commonest = dict(counts.most_common(3))
    return [peg for peg in counts if peg in commonest]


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


def disks_moved(claims: Sequence[ClaimedMove]) -> list[int]:
    """The disk that each move takes from a tall tower, up to the first illegal move."""
    pegs = on_board_names(*pegs_in(claims[:1000])[:3])
    start = Board.tower(min(len(claims), MOST_DRAWN), pegs, on=claims[0].source)
    played = replay(start, (ClaimedMove(None, source, target) for _, source, target in claims))
    return [move.disk for move in played.moves]


def likely_disks(claims: Sequence[ClaimedMove]) -> int:
    """The size of tower that these moves were meant for."""
    by_length = max(1, (3 * (len(claims) + 1) // 2).bit_length() - 1)  # its 2ⁿ − 1 is the nearest
    if is_solution(claims):
        return by_length
    moved = disks_moved(claims)
    largest = max(moved, default=1)
    if len(moved) < len(claims):
        return max(largest, by_length)
    home = claims[-1].target
    arrived = sum((target == home) - (source == home) for _, source, target in claims)
    return largest if arrived == largest else max(largest, min(by_length, largest + 1))


def number_in(field: str) -> int | None:
    """The number that a field such as "2" or "2nd" holds."""
    found = re.fullmatch(r"(-?\d{1,99})(?:st|nd|rd|th|)", field)
    return int(found[1]) if found else None


def sizes_in(line: str) -> list[int]:
    """The numbers of disks that a title tells of.

    >>> [sizes_in(line) for line in ("Solving 3 disks", "Number of discs: 4", "n=5", "7 moves")]
    [[3], [4], [5], []]
    """
    return [int(found[1] or found[2]) for found in _SIZE.finditer(line[:200])]


def other_columns(table: Table) -> list[int]:
    """The columns that are not the pegs."""
    return [index for index in range(len(table.numeric)) if index not in table.peg_columns]


def _beside_the_disks(table: Table, index: int, moved: Mapping[int, int]) -> list[tuple[str, int]]:
    """A column's fields, each with the disk that its row moved."""
    fields = zip(table.column(index), table.places)
    return [(field, moved[place]) for field, place in fields if place in moved]


def _is_one_to_one(named: list[tuple[str, int]]) -> bool:
    return len(set(named)) == len(dict(named)) == len({disk for _, disk in named})


def _rises_and_falls_with_the_disks(named: list[tuple[str, int]]) -> bool:
    if len(dict(named)) == 1:
        return False  # a number that never changes is part of the wording
    numbers = [(number_in(field) or 0, disk) for field, disk in named]
    offsets = Counter(number - disk for number, disk in numbers)
    totals = Counter(number + disk for number, disk in numbers)
    # The lesson's numbering is likely, so it takes less to show it than to show any other.
    is_the_lessons = offsets[0] > len(named) / 2
    is_another = max(*offsets.values(), *totals.values()) > len(named) * 3 / 4
    return is_the_lessons or is_another or _is_one_to_one(named)


def disk_column(table: Table, moved: Mapping[int, int]) -> int | None:
    """The column that names the disks. `moved` has the disk that the row at each place took."""
    columns = other_columns(table)
    for index in filter(table.is_labelled_disk, columns):
        # Disks may have letters for names, which need no check if each disk has its own.
        if table.numeric[index] or not _is_one_to_one(_beside_the_disks(table, index, moved)):
            return index
    enough = 3 if len(table.rows) < 5 else 5  # of the rows before an illegal move
    for index in columns:
        named = _beside_the_disks(table, index, moved)
        if table.numeric[index] and not table.counts_the_lines(index) and len(named) >= enough:
            if _rises_and_falls_with_the_disks(named):
                return index
    return None


def has_unexplained_digit(table: Table, moved: Mapping[int, int]) -> bool:
    """Whether an unlabelled digit may be a wrong disk's, or may be something else."""
    for index in other_columns(table):
        if table.is_labelled_disk(index) or table.counts_the_lines(index):
            continue
        named = _beside_the_disks(table, index, moved)
        is_wording = len(named) >= 3 and len(dict(named)) == 1
        digits = [(int(field), disk) for field, disk in named if re.fullmatch(r"\d", field)]
        if not is_wording and any(number != disk for number, disk in digits):
            return True
    return False


def numbering_of(claims: Sequence[ClaimedMove], disks: int | None) -> str | None:
    """How the disks are numbered, if too many moves for chance show that it is not as ours are."""
    moved = disks_moved(claims[:64])
    named = [(said, disk) for (said, _, _), disk in zip(claims, moved) if isinstance(said, int)]
    if not named or all(said == disk for said, disk in named):
        return None
    n = disks or likely_disks(claims)
    for name, ours in _NUMBERINGS.items():
        enough = 2 if name == "smallest is 0" else 7  # a disk 0 is evidence in itself
        agreeing = sum(ours(said, n) == disk for said, disk in named)
        all_exist = all(1 <= ours(said, n) <= n for said, _ in named)
        if len(moved) >= min(enough, 2**n - 1) and agreeing > len(named) * 3 / 4 and all_exist:
            return name
    return None


def renumbered(claims: list[ClaimedMove], numbering: str | None, n: int) -> list[ClaimedMove]:
    """The moves with the lesson's numbers for their disks."""
    if numbering is None:
        return claims
    ours = _NUMBERINGS[numbering]
    changed = {
        claim: claim._replace(disk=ours(claim.disk, n))
        for claim in set(claims)
        if isinstance(claim.disk, int)
    }
    return [changed.get(claim, claim) for claim in claims]
