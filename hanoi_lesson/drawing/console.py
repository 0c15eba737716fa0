"""A panel of changing text: what has been printed, or the values that calls share."""

from collections.abc import Sequence

from ..words import shorten
from . import palette
from .frames import Chip
from .picture import Picture
from .shapes import Look, Rect
from .text_metrics import MONO_WIDTH

_SIZE = 18
PITCH = 23


def room_for(width: float) -> int:
    """How many characters fit on a line."""
    return int((width - 20) / (_SIZE * MONO_WIDTH))


class ConsoleArt:
    """Row r has the parts {name}{r} and, behind it, new-{name}{r}."""

    def __init__(self, picture: Picture, rect: Rect, name: str) -> None:
        self.name = name
        self.rows = int((rect.height - 8) // PITCH)
        self.room = room_for(rect.width)
        picture.box(rect, palette.PAPER, palette.RULE, z=0)
        for row in range(self.rows):
            top = rect.y + 4 + row * PITCH
            picture.box(
                Rect(rect.x + 4, top, rect.width - 8, PITCH),
                palette.INK,
                part=f"new-{name}{row}",
                corner=4,
            )
            picture.text(
                rect.x + 10,
                top + PITCH / 2,
                "",
                _SIZE,
                part=f"{name}{row}",
                align="left",
                mono=True,
            )

    def state(self, lines: Sequence[Chip]) -> Look:
        """The last of these lines."""
        shown = [*lines[-self.rows :], *[Chip("", False)] * (self.rows - len(lines))]
        look: Look = {}
        for row, (text, changed) in enumerate(shown):
            is_narrow = text.isascii() or len(text.encode()) < 2 * len(text)
            most = self.room if is_narrow else self.room // 2
            look[f"{self.name}{row}"] = {
                "text": shorten(text, most),
                "ink": palette.PAPER if changed else palette.INK,
            }
            look[f"new-{self.name}{row}"] = {"opacity": int(changed)}
        return look
