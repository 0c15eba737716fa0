"""Finds the field that holds the disks' numbers, and how the disks are numbered."""

from collections.abc import Callable

from .wordings import Layout, Wording

Row = tuple[int, Wording, tuple[str, ...]]  # a line's place, its wording, its fields


def _numberings(n: int) -> list[Callable[[int], int]]:
    """From a disk's number in the text to ours: as ours, from 0, and from the largest by 1 and by 0."""
    return [lambda k: k, lambda k: k + 1, lambda k: n + 1 - k, lambda k: n - k]


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 20 else None


def _agreement(named: dict[int, int], moved: list[int], numbering: Callable[[int], int]) -> float:
    """The share of named disks that match what really moved, or what a right solution would move."""
    really = [numbering(disk) == moved[k] for k, disk in named.items() if k < len(moved)]
    ideally = [numbering(disk) == ((k + 1) & -(k + 1)).bit_length() for k, disk in named.items()]
    return max(sum(hits) / len(hits) for hits in (really, ideally) if len(hits) >= min(3, len(named)))


def _disk_field(wording: Wording, layout: Layout, rows: list[Row], moved: list[int], n: int) -> int | None:
    best, best_score = None, 0.0
    for index in (index for index in range(len(wording.gaps) - 1) if index not in layout):
        if wording.is_disk(index):
            return index
        values = {k: _number(fields[index]) for k, (_, own, fields) in enumerate(rows[:64]) if own is wording}
        named = {k: value for k, value in values.items() if value is not None}
        # A constant is part of the wording, and a number that counts up or down is the move's own.
        if all(len({value + slope * k for k, value in named.items()}) > 1 for slope in (0, -1, 1)):
            ours, *others = (_agreement(named, moved, numbering) for numbering in _numberings(n))
            if (score := max(ours - 0.5, max(others) - 0.6)) > best_score:
                best, best_score = index, score
    return best


def named_disks(rows: list[Row], layouts: dict[Wording, Layout], moved: list[int], n: int) -> list[int | None]:
    """The disk that each row names, in our numbering, or None where it names none."""
    common = sorted(layouts, key=lambda wording: -len(wording.rows))[:12]
    field = {wording: _disk_field(wording, layouts[wording], rows, moved, n) for wording in common}
    given = [None if (index := field.get(wording)) is None else _number(fields[index]) for _, wording, fields in rows]
    return renumbered(given, moved, n)


def renumbered(given: list[int | None], moved: list[int], n: int) -> list[int | None]:
    """The disks in our numbering. Another is assumed if it makes the whole right, or fits too many to be chance."""
    named = {k: disk for k, disk in enumerate(given[:256]) if disk is not None}
    ours, *others = _numberings(n)
    enough = 0.99 if len(moved) == len(given) == 2**n - 1 else 2
    enough = 0.8 if len(named) >= 7 or (len(named) >= 2 and n > 1 and 0 in named.values()) else enough
    for other in others if named and _agreement(named, moved, ours) < 0.8 else []:
        if all(1 <= other(disk) <= n for disk in named.values()) and _agreement(named, moved, other) > enough:
            return [None if disk is None else other(disk) for disk in given]
    return given
