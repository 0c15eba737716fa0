"""The board: pegs, disks, role tags, and the arrow of a move."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from ..messages import listed, tr
from ..puzzle import MOST_DRAWN, ROLE_NAMES, ROLES, Board, Peg, disk_count, stacks_of
from ..replay import ClaimedMove, Replay
from ..words import joined, shorten
from . import palette
from .display import drawn
from .picture import Picture
from .shapes import Point, Rect
from .text_metrics import fitted

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SKY = 44  # the room above the pegs
_TIP = 16  # the length of peg above a full tower
_NAMES = 40  # the room for the pegs' names
_TAGS = 34  # the room for the roles' tags
_TALLEST = 380  # with a tower this tall, the board still fits a laptop's window
_LEGIBLE = 15  # the thinnest disk whose number reads well
_LARGEST = 10  # in a tower too tall for all to be legible, this many share half of its height


def in_words(board: Board) -> str:
    """The position as a sentence.

    >>> in_words(Board({"A": [3], "B": [2, 1], "C": []}))
    'A holds 3. B holds 2, 1. C is empty.'
    """
    stacks = {peg: listed(map(str, board[peg])) for peg in board.pegs}
    sentences = (
        tr("{peg} holds {disks}.", peg=peg, disks=disks)
        if disks
        else tr("{peg} is empty.", peg=peg)
        for peg, disks in stacks.items()
    )
    return joined(*sentences)


def natural_size(board: Board, tags: bool = False, thickest: float = 30) -> Point:
    """The width and height that suit this board."""
    advice = tr(
        "Try {most_drawn} disks or fewer. print(board) shows any board as text.",
        most_drawn=MOST_DRAWN,
    )
    n = disk_count(sum(map(len, stacks_of(board).values())), high=MOST_DRAWN, advice=advice)
    tower = min(_TALLEST, max(n, 2) * min(thickest, max(_LEGIBLE, 200 / max(n, 1))))
    return (
        max(640, 10 * n + 200, 160 * len(board.pegs)),
        _SKY + _TIP + tower + _NAMES + _TAGS * tags,
    )


def _thicknesses(count: int, tower: float) -> list[float]:
    """The thickness of each disk, smallest first."""
    if count <= 2 * _LARGEST or tower / count >= _LEGIBLE:
        return [min(32, tower / max(count, 2))] * count
    return [tower / 2 / (count - _LARGEST)] * (count - _LARGEST) + [tower / 2 / _LARGEST] * _LARGEST


class BoardArt:
    """Draws the pegs at once, and the rest on request.

    The parts are disk1, disk2, …, the roles, block and bad.
    """

    def __init__(
        self, picture: Picture, board: Board, rect: Rect, tags: bool = False, named: bool = True
    ) -> None:
        self.picture = picture
        self.board = board
        self.rect = rect
        self.count = len(board.disks)
        self.spacing = (rect.width - 16) / len(board.pegs)
        self.x = {
            peg: rect.x + 8 + (index + 0.5) * self.spacing for index, peg in enumerate(board.pegs)
        }
        self.floor = rect.y + rect.height - _NAMES - _TAGS * tags
        self.rank = {disk: rank for rank, disk in enumerate(board.disks, 1)}
        thicknesses = _thicknesses(max(self.count, 2), self.floor - rect.y - _SKY - _TIP)
        self.thickness = dict(zip(board.disks, thicknesses))
        self.top = self.floor - sum(thicknesses) - _TIP
        # A disk that is lifted off its peg has its middle at this height.
        self.clear = self.top - thicknesses[-1] / 2 - 3

        picture.box(Rect(rect.x + 8, self.floor, rect.width - 16, 7), palette.RULE, z=0)
        names = {peg: shorten(str(peg), 20) for peg in board.pegs}
        size = fitted(names.values(), self.spacing - 10, 21, bold=True)
        for peg, x in self.x.items():
            picture.box(Rect(x - 3.5, self.top, 7, self.floor - self.top + 5), palette.RULE, z=0)
            if named:
                picture.text(x, self.floor + 23, names[peg], size, bold=True, z=0)

    def width(self, disk: int) -> float:
        """It grows with the disk's depth in a full tower, whose sides are therefore straight."""
        depth = self.height(self.board.disks[1 : self.rank[disk]])
        deepest = max(self.height(self.board.disks[1:]), 2 * self.thickness[disk])
        return self.spacing * (0.3 + 0.63 * depth / deepest)

    def height(self, disks: Iterable[int]) -> float:
        return sum(self.thickness[disk] for disk in disks)

    def place(self, disk: int, peg: Peg, below: Iterable[int]) -> Point:
        """The middle of a disk that rests on those others."""
        return self.x[peg], self.floor - self.height(below) - self.thickness[disk] / 2

    def places(self) -> dict[int, Point]:
        stacks = stacks_of(self.board).items()
        return {
            disk: self.place(disk, peg, disks[:level])
            for peg, disks in stacks
            for level, disk in enumerate(disks)
        }

    def disk(self, disk: int, x: float, y: float, label: str) -> None:
        fill, ink = palette.disk_colours(self.rank[disk], self.count)
        thickness = self.thickness[disk]
        part = f"disk{disk}"
        shape = Rect.around(x, y, self.width(disk), thickness - min(2, thickness / 12))
        self.picture.box(
            shape,
            fill,
            palette.disk_outline(self.count),
            part=part,
            z=6,
            corner=10,
            weight=min(1, shape.height / 20),
        )
        if thickness >= 10:  # a number any smaller is only a smudge
            self.picture.text(
                x, y, label, min(19, 0.85 * shape.height), ink, part=part, bold=True, z=7
            )

    def disks(self, above: int = 0, lifted: Peg | None = None) -> BoardArt:
        """Draw the disks, but for the `above` smallest.

        The top one on the peg `lifted` hangs over it.
        """
        places = self.places()
        if lifted is not None:
            places[self.board[lifted][-1]] = self.x[lifted], self.clear
        for disk, (x, y) in places.items():
            if self.rank[disk] > above:
                self.disk(disk, x, y, str(disk))
        return self

    def block(self, n: int, peg: Peg, below: Iterable[int], *labels: str) -> None:
        """Draw the n smallest disks as one shape, resting on those others."""
        x = self.x[peg]
        bottom = self.floor - self.height(below) - 1
        top = bottom - self.height(range(1, n + 1)) + 2
        wide = self.width(n) / 2
        narrow = self.width(1) / 2
        corners = [(x - wide, bottom), (x - narrow, top), (x + narrow, top), (x + wide, bottom)]
        self.picture.line(corners, palette.OUTLINE, part="block", z=6, fill=palette.BLOCK)
        size = min(
            fitted(labels, 0.9 * (wide + narrow), 19, bold=True),
            (bottom - top) / (1.2 * len(labels) + 0.4),
        )
        for row, label in enumerate(reversed(labels)):
            self.picture.text(
                x, bottom - size * (0.85 + 1.2 * row), label, size, part="block", bold=True, z=7
            )

    def tags(self, roles: Mapping[str, Peg]) -> None:
        width = min(self.spacing - 8, 130)
        for role, peg in roles.items():
            x = self.x[peg]
            y = self.floor + _NAMES + 13
            z = 2 + ROLES.index(role) / 5
            self.picture.box(
                Rect.around(x, y, width, 28), palette.ROLE[role], part=role, z=z, corner=14
            )
            size = fitted(map(tr, ROLE_NAMES.values()), width - 10, 19, bold=True)
            self.picture.text(
                x, y, tr(ROLE_NAMES[role]), size, palette.PAPER, part=role, bold=True, z=z + 0.1
            )

    def arrow(
        self,
        source: Peg,
        target: Peg,
        part: str | None = None,
        colour: str = palette.INK,
        dashed: bool = False,
    ) -> None:
        start = self.x[source]
        end = self.x[target]
        inset = 4 if start > end else -4
        if start == end:
            inset = 14
        self.picture.arrow(
            (start - inset, self.top - 6), (end + inset, self.top - 6), 24, colour, part, dashed
        )

    def mark_illegal(self, move: ClaimedMove) -> None:
        """Draw a red arrow with a cross on it."""
        known = [peg for peg in move[1:] if peg in self.x]
        if len(known) == 2:
            self.arrow(move.source, move.target, "bad", palette.BAD, dashed=True)
        x = sum(map(self.x.__getitem__, known)) / len(known) if known else self.rect.middle[0]
        self.picture.box(
            Rect.around(x, self.top - 29, 26, 26), palette.BAD, part="bad", z=8, corner=13
        )
        self.picture.text(x, self.top - 29, "✕", 17, palette.PAPER, part="bad", bold=True, z=9)


def board_art(board: Board, tags: bool = False) -> BoardArt:
    """Pegs in a picture of their own."""
    size = natural_size(board, tags)
    return BoardArt(Picture(*size, in_words(board)), board, Rect(0, 0, *size), tags)


def board_picture(
    board: Board, roles: Mapping[str, Peg] | None = None, tower_of: int | None = None
) -> Picture:
    pegs = tuple(stacks_of(board))
    roles = {} if roles is None else roles
    if not isinstance(roles, Mapping) or not set(roles) <= set(ROLES):
        raise ValueError(
            tr(
                'The roles are {names}. Give them like this: roles={{"source": "A"}}.',
                names=", ".join(ROLES),
            )
        )
    if any(peg not in pegs for peg in roles.values()) or len(set(roles.values())) < len(roles):
        raise ValueError(
            tr(
                "Each role needs a peg of its own from {pegs}, not {roles}.",
                pegs=pegs,
                roles=dict(roles),
            )
        )
    art = board_art(board, bool(roles)).disks()
    art.tags(roles)
    for role, peg in roles.items():
        art.picture.add_words(tr("The {role} is {peg}.", role=tr(ROLE_NAMES[role]), peg=peg))
    if tower_of is None:
        return art.picture
    ignored = board.disks[disk_count(tower_of) :]
    art.picture.add_words(*(tr("Disk {disk} is grey.", disk=disk) for disk in ignored))
    return art.picture.posed(
        {f"disk{disk}": {"fill": palette.FADED, "ink": palette.MUTED} for disk in ignored}
    )


def draw_board(
    board: Board,
    *,
    roles: Mapping[str, Peg] | None = None,
    tower_of: int | None = None,
    ax: Axes | None = None,
) -> Figure | Picture:
    """A picture of the board, with a tag under each peg that has a role.

    All but the `tower_of` smallest are grey.

    >>> draw_board(Board.tower(2), roles={"source": "A", "target": "C"}).get_label()
    'A holds 2, 1. B is empty. C is empty. The source is A. The target is C.'
    """
    return drawn(board_picture(board, roles, tower_of), ax)


def ending_picture(played: Replay) -> Picture:
    """The board where a replay stopped, with its illegal move marked."""
    art = board_art(played.board).disks()
    if played.bad:
        art.mark_illegal(played.bad)
        words = tr(
            "The move from {source} to {target} is crossed out.",
            source=played.bad.source,
            target=played.bad.target,
        )
        art.picture.add_words(words)
    return art.picture
