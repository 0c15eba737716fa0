"""The board: pegs, disks, role tags, and the arrow of a move."""

from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..checking.replay import Claim, Replay
from ..puzzle import MOST_DRAWN, ROLES, Board, Peg, disk_count, stacks_of
from ..values import shorten
from . import palette
from .canvas import Canvas, Point, Rect, fitted
from .display import describe

ADVICE = f"Try {MOST_DRAWN} disks or fewer; print(board) shows any board as text."
_SKY, _NAMES, _TAGS = 44, 40, 34  # the room above the pegs, for the pegs' names, and for the role tags


def in_words(board: Board) -> str:
    """The position as a sentence.

    >>> in_words(Board({"A": [3], "B": [2, 1], "C": []}))
    'A holds 3. B holds 2, 1. C is empty.'
    """
    stacks = {peg: ", ".join(map(str, board[peg])) for peg in board.pegs}
    return " ".join(f"{peg} holds {disks}." if disks else f"{peg} is empty." for peg, disks in stacks.items())


def natural_size(board: Board, tags: bool = False, thickest: float = 30) -> Point:
    """The width and height that suit this board."""
    n = disk_count(sum(map(len, stacks_of(board).values())), high=MOST_DRAWN, advice=ADVICE)
    thickness = min(thickest, max(10.5, 200 / max(n, 1)))
    return max(640, 10 * n + 200, 160 * len(board.pegs)), _SKY + max(n, 2) * thickness + 16 + _NAMES + _TAGS * tags


class BoardLayout:
    """Where everything on a board goes, as numbers."""

    def __init__(self, board: Board, rect: Rect, tags: bool = False) -> None:
        self.board, self.rect, self.count = board, rect, len(board.disks)
        self.spacing = (rect.width - 16) / len(board.pegs)
        self.x = {peg: rect.x + 8 + (index + 0.5) * self.spacing for index, peg in enumerate(board.pegs)}
        self.floor = rect.y + rect.height - _NAMES - _TAGS * tags
        self.thickness = min(32, (self.floor - rect.y - _SKY - 16) / max(self.count, 2))
        self.top = self.floor - max(self.count, 2) * self.thickness - 16
        self.clear = self.top - self.thickness / 2 - 3  # the middle of a disk that is lifted off its peg
        self.rank = {disk: rank for rank, disk in enumerate(board.disks, 1)}

    def width(self, disk: int) -> float:
        return self.spacing * (0.3 + 0.63 * (self.rank[disk] - 1) / max(self.count - 1, 2))

    def place(self, peg: Peg, level: float) -> Point:
        """The middle of a disk that has so many below it."""
        return self.x[peg], self.floor - (level + 0.5) * self.thickness

    def places(self, board: Board) -> dict[int, Point]:
        return {disk: self.place(peg, level) for peg in board.pegs for level, disk in enumerate(board[peg])}


class BoardArt(BoardLayout):
    """Draws the pegs at once, and the rest on request. The parts are disk1, disk2, …, the roles, block and bad."""

    def __init__(self, canvas: Canvas, board: Board, rect: Rect, tags: bool = False) -> None:
        super().__init__(board, rect, tags)
        self.canvas = canvas
        canvas.box(Rect(rect.x + 8, self.floor, rect.width - 16, 7), palette.RULE, z=0)
        names = {peg: shorten(str(peg), 20) for peg in board.pegs}
        size = fitted(names.values(), self.spacing - 10, 21, bold=True)
        for peg, x in self.x.items():
            canvas.box(Rect(x - 3.5, self.top, 7, self.floor - self.top + 5), palette.RULE, z=0)
            canvas.text(x, self.floor + 23, names[peg], size, bold=True, z=0)

    def disks(self, above: int = 0, lifted: Peg | None = None) -> "BoardArt":
        """Draw the disks, but for the `above` smallest. The top one on the peg `lifted` hangs over it."""
        places = self.places(self.board)
        if lifted is not None:
            places[self.board[lifted][-1]] = self.x[lifted], self.clear
        for disk, (x, y) in places.items():
            if self.rank[disk] > above:
                fill, ink = palette.disk_colours(self.rank[disk], self.count)
                shape = Rect.around(x, y, self.width(disk), self.thickness - min(2, self.thickness / 12))
                self.canvas.box(shape, fill, palette.OUTLINE, f"disk{disk}", 6, corner=10, lw=min(1, shape.height / 20))
                self.canvas.text(x, y, str(disk), min(18, 0.85 * shape.height), ink, f"disk{disk}", bold=True, z=7)
        return self

    def block(self, n: int, peg: Peg, level: int, *labels: str) -> None:
        """Draw the n smallest disks as one shape, resting on so many others."""
        x, bottom = self.x[peg], self.floor - level * self.thickness - 1
        top, wide, narrow = bottom - n * self.thickness + 2, self.width(n) / 2, self.width(1) / 2
        corners = [(x - wide, bottom), (x - narrow, top), (x + narrow, top), (x + wide, bottom), (x - wide, bottom)]
        self.canvas.line(corners, palette.OUTLINE, "block", 6, fc=palette.BLOCK)
        size = min(fitted(labels, 0.9 * (wide + narrow), 17, bold=True), (bottom - top) / (1.2 * len(labels) + 0.4))
        for row, label in enumerate(reversed(labels)):
            self.canvas.text(x, bottom - size * (0.85 + 1.2 * row), label, size, part="block", bold=True, z=7)

    def tags(self, roles: Mapping[str, Peg]) -> None:
        width = min(self.spacing - 8, 130)
        for role, peg in roles.items():
            x, y, z = self.x[peg], self.floor + _NAMES + 13, 2 + ROLES.index(role) / 5
            self.canvas.box(Rect.around(x, y, width, 28), palette.ROLE[role], part=role, z=z, corner=14)
            size = fitted(ROLES, width - 14, 17, bold=True)
            self.canvas.text(x, y, role, size, palette.PAPER, role, bold=True, z=z + 0.1)

    def arrow(self, source: Peg, target: Peg, part: str | None = None, colour: str = palette.INK, **style: str) -> None:
        start, end = self.x[source], self.x[target]
        inset = 14 if start == end else 4 if start > end else -4
        self.canvas.arrow((start - inset, self.top - 6), (end + inset, self.top - 6), 24, colour, part, **style)

    def mark_illegal(self, move: Claim) -> None:
        """Draw a red arrow with a cross on it."""
        known = [peg for peg in move[1:] if peg in self.x]
        if len(known) == 2:
            self.arrow(move.source, move.target, "bad", palette.BAD, ls="--")
        x = sum(map(self.x.__getitem__, known)) / len(known) if known else self.rect.middle[0]
        self.canvas.box(Rect.around(x, self.top - 29, 26, 26), palette.BAD, part="bad", z=8, corner=13)
        self.canvas.text(x, self.top - 29, "✕", 17, palette.PAPER, "bad", bold=True, z=9)


def board_art(board: Board, tags: bool = False, ax: Axes | None = None) -> BoardArt:
    """Pegs on a canvas of their own."""
    size = natural_size(board, tags)
    return BoardArt(Canvas(*size, ax), board, Rect(0, 0, *size), tags)


def draw_board(board: Board, *, roles: Mapping[str, Peg] | None = None, ax: Axes | None = None) -> Figure:
    """A picture of the board, with a tag under each peg that has a role.

    >>> draw_board(Board.tower(2), roles={"source": "A", "target": "C"}).get_label()
    'A holds 2, 1. B is empty. C is empty. The source is A. The target is C.'
    """
    pegs, roles = tuple(stacks_of(board)), {} if roles is None else roles
    if not isinstance(roles, Mapping) or not set(roles) <= set(ROLES):
        raise ValueError(f'The roles are {", ".join(ROLES)}. Give them like this: roles={{"source": "A"}}.')
    if any(peg not in pegs for peg in roles.values()) or len(set(roles.values())) < len(roles):
        raise ValueError(f"Each role needs a peg of its own from {pegs}, not {dict(roles)}.")
    art = board_art(board, bool(roles), ax).disks()
    art.tags(roles)
    words = in_words(board) + "".join(f" The {role} is {peg}." for role, peg in roles.items())
    return describe(art.canvas.figure, f"{art.canvas.figure.get_label()} {words}".strip())


def draw_ending(played: Replay) -> Figure:
    """The board where a replay stopped, with its illegal move marked."""
    art = board_art(played.board).disks()
    words = in_words(played.board)
    if played.bad:
        art.mark_illegal(played.bad)
        words += f" The move from {played.bad.source} to {played.bad.target} is crossed out."
    return describe(art.canvas.figure, words)
