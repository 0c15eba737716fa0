"""Finds the column that holds the disks' numbers, and how the disks are numbered."""

import re
from collections.abc import Callable, Set

from .roles import meaning
from .wordings import Wording

# From a disk's number in the text, and the size of the tower, to the lesson's number for it.
NUMBERINGS: dict[str, Callable[[int, int], int]] = {
    "smallest is 1": lambda number, n: number,
    "smallest is 0": lambda number, n: number + 1,
    "largest is 1": lambda number, n: n + 1 - number,
    "largest is 0": lambda number, n: n - number,
}
USUAL = "smallest is 1"


def number(field: str) -> int | None:
    digits = "1" if field.lower() == "one" else field.rstrip("stndrh")  # as in 2nd
    return int(digits) if digits.removeprefix("-").isdecimal() else None


def _fits(named: list[tuple[int, int]], numbering: str, n: int) -> float:
    return sum(NUMBERINGS[numbering](said, n) == moved for said, moved in named) / len(named)


def _one_to_one(pairs: Set[tuple[object, int]]) -> bool:
    """Whether each disk has one name, which no other disk has."""
    return len(pairs) == len(dict(pairs)) == len({disk for _, disk in pairs})


def has_odd_number(wording: Wording) -> bool:
    """Whether a first move has a digit over 1 where a disk's number would stand.

    A digit in a time, a fraction, "Out[2]" or "using 2" is no disk's.
    """
    last = max(wording.choices[0])
    return wording.disk_label is None and any(
        re.fullmatch("[2-9]", field)
        and not re.search(r"(^[:/.-]|\w ?\[)$", wording.gaps[index])
        and meaning(wording.words[index]) != "auxiliary"
        and (index < last or wording.words[last + 1 :] == ["", ""])
        for index, field in enumerate(wording.rows[0])
        if index not in wording.choices[0]
    )


def disk_column(wording: Wording, moved: dict[int, int], n: int) -> int | None:
    """The column that is labelled as the disk's, or that rises and falls with the disks.

    `moved` gives the disk that the line at each place took.
    """
    if wording.disk_label is not None:
        return wording.disk_label
    others = [index for index in range(len(wording.numeric)) if index not in wording.choices[0]]
    for index in filter(wording.follows_a_label, others):
        # Disks may have letters for names, but only one each.
        pairs = {
            (name, moved[at])
            for name, at in zip(wording.column(index), wording.places)
            if at in moved
        }
        if not _one_to_one(pairs):
            return index
    for index in (index for index in others if not wording.counts_the_lines(index)):
        said = zip(map(number, wording.column(index)), wording.places)
        named = [
            (number, moved[place])
            for number, place in said
            if number is not None and place in moved
        ]
        if len({number for number, _ in named}) > 1 and len(named) >= 3:
            # A constant is part of the wording.
            best = max(_fits(named, numbering, n) for numbering in NUMBERINGS)
            if _fits(named, USUAL, n) > 1 / 2 or best > 3 / 4 or _one_to_one({*named}):
                return index
    return None


def numbering_of(said: list[int | str | None], moved: list[int], n: int) -> str:
    """The usual numbering, unless another fits too many moves to be chance."""
    named = [(number, disk) for number, disk in zip(said, moved) if isinstance(number, int)]
    for name, ours in NUMBERINGS.items() if named else ():
        # A 0 is evidence in itself.
        enough = len(moved) >= min(2 if name == "smallest is 0" else 7, 2**n - 1)
        if (
            enough
            and _fits(named, name, n) > 3 / 4
            and all(1 <= ours(k, n) <= n for k in said if isinstance(k, int))
        ):
            return name
    return USUAL
