"""The puzzle for a slide, where there is no kernel. game.js plays it."""

import json
import re

from ...drawing.board import board_art
from ...messages import tr
from ...puzzle import Board


def game(source: str) -> str | None:
    """The game, if the cell's last line is play(n), for 1 to 9 disks."""
    if not (call := re.search(r"^play\(([1-9])\)\s*(#.*)?\s*\Z", source, re.MULTILINE)):
        return None
    art = board_art(Board.tower(int(call[1]))).disks()
    # The largest disk is first, so these are the levels from the floor.
    heights = [y for _, y in art.places().values()]
    layout = json.dumps(
        {"pegs": list(art.x.values()), "levels": heights, "hand": art.clear}
    ).replace('"', "&quot;")
    names = [tr("Peg {peg}", peg=peg) for peg in art.x]
    undo = tr("Undo")
    restart = tr("Restart")
    pegs = "".join(f'<button aria-label="{name}"></button>' for name in names)
    return (
        f'<div class="picture game" data-layout="{layout}"><div'
        f' class="board">{art.picture.to_svg()}{pegs}</div><div class="buttons"><span'
        f' role="status"></span><button>{undo}</button><button>{restart}</button></div></div>'
    )
