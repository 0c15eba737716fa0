"""The panel that shows the function's own source."""

from types import CodeType

from ..tracing.records import Call
from ..tracing.source import source_lines
from ..words import shorten
from . import palette
from .lettering import MONO_WIDTH, fitted, text_width
from .picture import Picture
from .shapes import Rect

Listing = dict[tuple[str, int], str]  # from a file and a line's number to the line
_MOST_LINES = 24


def listing(calls: list[Call], ran: set[tuple[CodeType | None, int]]) -> Listing:
    """The source of the functions in these calls. Of a long one, only the lines that ran."""
    codes = [code for code in dict.fromkeys(call.code for call in calls) if code]
    lines = {(code, number): text for code in codes for number, text in source_lines(code).items() if text}
    if not all(map(source_lines, codes)):
        return {}
    kept: Listing = {}
    for (code, number), text in lines.items():
        if len(lines) <= _MOST_LINES or (code, number) in ran or text.lstrip().startswith(("def ", "else:")):
            kept.setdefault((code.co_filename, number), shorten(text, 90))
    return kept


def natural_width(lines: Listing) -> float:
    return 60 + max(text_width(text, 17, mono=True) for text in lines.values())


def draw_code(picture: Picture, rect: Rect, lines: Listing) -> dict[tuple[str, int], str]:
    """Draws the lines, each with a mark behind it. Gives the name of each line's mark."""
    digits = max(len(str(number)) for _, number in lines)
    size = fitted((" " * (digits + 3) + text for text in lines.values()), rect.width - 8, 20, mono=True)
    pitch = min(rect.height / len(lines), 1.8 * size)
    size, top = min(size, pitch / 1.2), rect.y + pitch / 2
    for row, ((_, number), text) in enumerate(lines.items()):
        x, y = rect.x + (digits + 2) * MONO_WIDTH * size, top + row * pitch
        picture.box(Rect(rect.x, y - pitch / 2, rect.width, pitch), palette.RUNNING, part=f"mark{row}")
        picture.text(rect.x + 0.6 * size, y, "►", 0.7 * size, part=f"mark{row}")
        picture.text(x, y, str(number), 0.85 * size, palette.MUTED, align="right", mono=True)
        picture.text(x + MONO_WIDTH * size, y, text, size, align="left", mono=True)
    return {place: f"mark{row}" for row, place in enumerate(lines)}
