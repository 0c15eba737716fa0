"""The rules of the Tower of Hanoi: moves, boards, and what makes a move illegal."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, permutations
from numbers import Integral
from typing import Any, NamedTuple

from .messages import tr, translatable
from .words import columns

Peg = Hashable
ROLES = ("source", "auxiliary", "target")
ROLE_NAMES = {
    "source": translatable("source"),
    "auxiliary": translatable("auxiliary"),
    "target": translatable("target"),
}
MOST_DISKS = 200
MOST_DRAWN = 64


class Move(NamedTuple):
    """One disk, from one peg to another. Disk 1 is the smallest."""

    disk: int
    source: Peg
    target: Peg


class IllegalMove(ValueError):
    """A move that breaks a rule. The message says which."""


def whole_number(value: object, what: str, low: int, high: int, advice: str = "") -> int:
    """The value as an int, or an error that says why it will not do as `what`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        is_quoted = isinstance(value, str) and value.strip().isdigit()
        advice = tr("Leave out the quotes.") if is_quoted else ""
        raise TypeError(
            tr(
                "{what} must be a whole number, such as 3, not {value!r:.40}. {advice}",
                what=what,
                value=value,
                advice=advice,
            ).strip()
        )
    if not low <= int(value) <= high:
        raise ValueError(
            tr(
                "{what} must be from {low:,} to {high:,}, not {value:,}. {advice}",
                what=what,
                low=low,
                high=high,
                value=int(value),
                advice=advice,
            ).strip()
        )
    return int(value)


def disk_count(n: object, low: int = 0, high: int = MOST_DISKS, advice: str = "") -> int:
    """n as a number of disks, or an error that gives the limits."""
    least = low or 1
    return whole_number(
        n,
        tr("The number of disks"),
        low,
        high,
        advice or tr("Try {least} to {high} disks.", least=least, high=high),
    )


def distinct_pegs(pegs: Iterable[Peg]) -> tuple[Peg, ...]:
    """The pegs as a tuple, or an error unless they are three or more different names."""
    names = tuple(pegs)
    for index, peg in enumerate(names):
        if not isinstance(peg, Hashable):
            raise TypeError(tr('A peg needs a name such as "A" or 1, not {peg!r:.40}.', peg=peg))
        if peg in names[:index]:
            raise ValueError(
                tr("Peg {peg!r} is given twice. Each peg needs its own name.", peg=peg)
            )
    if len(names) < 3:
        raise ValueError(tr("The puzzle needs three or more pegs, not {count}.", count=len(names)))
    return names


def no_such_peg(peg: object, pegs: Iterable[Peg]) -> str:
    return tr(
        "There is no peg {peg!r}. The pegs are {names}.", peg=peg, names=", ".join(map(repr, pegs))
    )


def broken_rule(
    stacks: Mapping[Peg, Sequence[int]], source: Peg, target: Peg, disk: object = None
) -> str | None:
    """Why this move may not be made, or None if it may."""
    for peg in source, target:
        if peg not in tuple(stacks):
            return no_such_peg(peg, stacks)
    if source == target:
        return tr(
            "A disk must go to another peg, not from {source} back to {source}.", source=source
        )
    if not stacks[source]:
        return tr("Peg {source} is empty, so there is no disk to take.", source=source)
    top = stacks[source][-1]
    if disk is not None and disk != top:
        return tr(
            "Disk {disk} is not on top of {source}: disk {top} is.",
            disk=disk,
            source=source,
            top=top,
        )
    if stacks[target] and stacks[target][-1] < top:
        return tr(
            "Disk {disk} cannot go on disk {below}, which is smaller.",
            disk=top,
            below=stacks[target][-1],
        )
    return None


class Board:
    """A position: each peg's disks, bottom first. A board never changes; a move gives a new one.

    >>> print(Board.tower(2).move("A", "B"))
       |      |      |
       |      |      |
     ==2==   =1=     |
    ---------------------
       A      B      C
    """

    __slots__ = ("_stacks",)

    def __init__(self, stacks: Mapping[Peg, Iterable[int]]) -> None:
        if not isinstance(stacks, Mapping) or not all(
            isinstance(disks, Iterable) for disks in stacks.values()
        ):
            raise TypeError(
                tr(
                    'List the disks of each peg, bottom first: Board({"A": [3], "B": [2, 1], "C":'
                    " []})."
                )
            )
        self._stacks = {
            peg: tuple(
                whole_number(disk, tr("A disk's number"), 1, MOST_DISKS) for disk in stacks[peg]
            )
            for peg in distinct_pegs(stacks)
        }
        for smaller, larger in pairwise(self.disks):
            if smaller == larger:
                raise ValueError(tr("Disk {smaller} is on the board twice.", smaller=smaller))
        for peg, disks in self._stacks.items():
            for below, above in pairwise(disks):
                if above > below:
                    raise ValueError(
                        tr(
                            "Disk {above} lies on disk {below} on peg {peg}. List the bottom disk"
                            " first.",
                            above=above,
                            below=below,
                            peg=peg,
                        )
                    )

    @classmethod
    def tower(
        cls, n: int, pegs: Iterable[Peg] = ("A", "B", "C"), *, on: Peg | None = None
    ) -> Board:
        """A board with n disks on one peg, the first unless told."""
        n = disk_count(n)
        names = distinct_pegs(pegs)
        if on is not None and on not in names:
            raise ValueError(no_such_peg(on, names))
        return cls(dict.fromkeys(names, ()) | {names[0] if on is None else on: range(n, 0, -1)})

    @property
    def pegs(self) -> tuple[Peg, ...]:
        """The pegs' names, from left to right."""
        return tuple(self._stacks)

    @property
    def disks(self) -> tuple[int, ...]:
        """Every disk on the board, smallest first."""
        return tuple(sorted(disk for disks in self._stacks.values() for disk in disks))

    def move(self, source: Peg, target: Peg) -> Board:
        """The board after the top disk of source has gone to target."""
        if reason := broken_rule(self._stacks, source, target):
            raise IllegalMove(reason)
        # A legal move keeps a board valid, so there is nothing to check again.
        after = object.__new__(Board)
        after._stacks = self._stacks | {
            source: self[source][:-1],
            target: self[target] + self[source][-1:],
        }
        return after

    def legal_moves(self) -> list[Move]:
        """Every move that the rules allow from here."""
        pairs = permutations(self._stacks, 2)
        return [Move(self[a][-1], a, b) for a, b in pairs if not broken_rule(self._stacks, a, b)]

    def __getitem__(self, peg: Peg) -> tuple[int, ...]:
        if peg not in self._stacks:
            raise KeyError(no_such_peg(peg, self.pegs))
        return self._stacks[peg]

    def __contains__(self, peg: object) -> bool:
        return peg in self.pegs

    def __iter__(self) -> Iterator[Peg]:
        return iter(self._stacks)

    def __eq__(self, other: object) -> bool:
        return self._stacks == other._stacks if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self._stacks.items()))

    def __repr__(self) -> str:
        return f"Board({self._stacks!r})"

    def __str__(self) -> str:
        disks = self.disks
        art = {disk: f"{disk:=^{2 * rank + 1}}" for rank, disk in enumerate(disks, 1)}
        width = 2 + max(columns(str(text)) for text in (*art.values(), *self.pegs))

        def row(texts: Iterable[str]) -> str:
            return "".join(
                text.center(width - columns(text) + len(text)) for text in texts
            ).rstrip()

        levels = [
            row(art[stack[level]] if level < len(stack) else "|" for stack in self._stacks.values())
            for level in range(len(disks), -1, -1)
        ]
        return "\n".join([*levels, "-" * width * len(self.pegs), row(map(str, self.pegs))])

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        from .drawing.board import board_picture
        from .drawing.display import bundle

        picture = bundle(board_picture(self)) if len(self.disks) <= MOST_DRAWN else {}
        return picture | {"text/plain": repr(self)}


def stacks_of(board: Board) -> dict[Peg, list[int]]:
    """Each peg's disks, as lists that the caller may change."""
    if not isinstance(board, Board):
        raise TypeError(
            tr("This needs a Board, such as Board.tower(3), not {board!r:.40}.", board=board)
        )
    return {peg: list(board[peg]) for peg in board.pegs}
