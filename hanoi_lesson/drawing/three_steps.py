"""The plan in four pictures: the start, and the board after each of the three steps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..messages import tr
from ..puzzle import MOST_DRAWN, ROLE_NAMES, ROLES, Board, disk_count
from ..words import joined
from . import palette
from .board import BoardArt
from .display import drawn
from .picture import Picture
from .shapes import Rect
from .text_metrics import fitted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Four panels of this size have the shape of a slide below its heading, and so fill it.
_WIDTH = 460
_HEIGHT = 240
_DRAWN = 4  # the picture is a diagram: the block has one size whatever n is


def _label_pegs(art: BoardArt) -> None:
    """Each peg's name and role on one tag, which leaves room for large captions."""
    labels = [f"{peg}: {tr(ROLE_NAMES[role])}" for peg, role in zip(art.x, ROLES)]
    width = art.spacing - 6
    size = fitted(labels, width - 14, 19, bold=True)
    y = art.floor + 25
    for x, role, label in zip(art.x.values(), ROLES, labels):
        art.picture.box(Rect.around(x, y, width, 28), palette.ROLE[role], corner=14)
        art.picture.text(x, y, label, size, palette.PAPER, bold=True)


def draw_three_steps(n: int) -> Figure | Picture:
    """The three steps for a tower of n, with the tower of n−1 drawn as one block.

    >>> draw_three_steps(4).get_label()[:58]
    'Start: a tower of 4 on A. 1. Tower of n−1 to the auxiliary'
    """
    n = disk_count(n, low=1, high=MOST_DRAWN)

    def rest(source: str, target: str) -> str:
        if n == 1:
            return tr("nothing to move")
        return tr(
            "the tower of {n} goes from {source} to {target}", n=n - 1, source=source, target=target
        )

    panels = [  # title, detail, the block's peg, the largest disk's peg, the move
        (tr("Start"), tr("a tower of {n} on A", n=n), "A", "A", ""),
        (tr("1. Tower of n−1 to the auxiliary"), rest("A", "B"), "B", "A", "AB"),
        (tr("2. Disk n to the target"), tr("disk {n} goes from A to C", n=n), "B", "C", "AC"),
        (tr("3. Tower of n−1 to the target"), rest("B", "C"), "C", "C", "BC"),
    ]
    words = joined(
        *(tr("{title}: {detail}.", title=title, detail=detail) for title, detail, *_ in panels)
    )
    picture = Picture(2 * _WIDTH + 20, 2 * _HEIGHT + 14, words)
    for index, (title, detail, block, largest, move) in enumerate(panels):
        left = index % 2 * (_WIDTH + 20)
        top = index // 2 * (_HEIGHT + 12)
        picture.text(left + _WIDTH / 2, top + 16, title, 23, bold=True)
        picture.text(left + _WIDTH / 2, top + 43, detail, 22)
        room = Rect(left, top + 46, _WIDTH, _HEIGHT - 46)
        art = BoardArt(picture, Board.tower(_DRAWN), room, named=False)
        _label_pegs(art)
        art.disk(_DRAWN, *art.place(_DRAWN, largest, []), "n")
        if n > 1:
            art.block(_DRAWN - 1, block, [_DRAWN] if block == largest else [], "n−1")
        if move and (n > 1 or move == "AC"):
            art.arrow(move[0], move[1], dashed=move != "AC")
    return drawn(picture)
