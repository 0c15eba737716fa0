"""The panel that shows the function's own source.

A long one scrolls, to keep the running line in sight.
"""

from textwrap import dedent

from ..tracing.records import Call
from ..tracing.source import comment_columns, line_text, source_lines
from ..words import columns, shorten
from . import palette
from .picture import Picture
from .shapes import Look, Rect
from .text_metrics import MONO_WIDTH, fitted, text_width

Listing = dict[tuple[str, int], str]  # from a file and a line's number to the line
MOST_ROWS = 16
_LONGEST = 64  # characters
_ROOMY = 48  # a longer line would shrink the type, so then comments are left out


def listing(calls: list[Call]) -> Listing:
    """The source of the functions in these calls, in its own order; or none, if any is missing."""
    codes = [code for code in dict.fromkeys(call.code for call in calls) if code]
    if not all(map(source_lines, codes)):
        return {}
    lines: Listing = {}
    for file in dict.fromkeys(code.co_filename for code in codes):
        texts = {
            n: line_text(code, n)
            for code in codes
            if code.co_filename == file
            for n in source_lines(code)
        }
        if max(map(columns, texts.values())) > _ROOMY:
            starts = comment_columns(next(code for code in codes if code.co_filename == file))
            texts = {number: text[: starts.get(number)].rstrip() for number, text in texts.items()}
        numbers = sorted(number for number in texts if texts[number])
        flush = dedent("\n".join(texts[number].expandtabs(4) for number in numbers)).split("\n")
        lines |= {(file, number): shorten(text, _LONGEST) for number, text in zip(numbers, flush)}
    return lines


def natural_size(lines: Listing) -> tuple[float, float]:
    rows = min(len(lines), MOST_ROWS)
    width = 60 + max(text_width(text, 20, mono=True) for text in lines.values())
    return width, min(30 * rows, 90 + 15 * rows)


class CodeArt:
    """Row r has the parts number{r}, code{r} and, behind them, mark{r}."""

    def __init__(self, picture: Picture, rect: Rect, lines: Listing) -> None:
        self.lines = lines
        self.places = list(lines)
        self.rows = min(len(lines), MOST_ROWS)
        self.top = 0
        digits = max(len(str(number)) for _, number in lines)
        size = fitted(
            (" " * (digits + 2) + text for text in lines.values()), rect.width - 8, 20, mono=True
        )
        pitch = min(rect.height / self.rows, 1.8 * size)
        size = min(size, pitch / 1.2)
        for row, (place, text) in enumerate(list(lines.items())[: self.rows]):
            x = rect.x + (digits + 1.3) * MONO_WIDTH * size
            y = rect.y + (row + 0.5) * pitch
            number, code = (
                (f"number{row}", f"code{row}") if len(lines) > self.rows else (None, None)
            )
            picture.box(
                Rect(rect.x, y - pitch / 2, rect.width, pitch), palette.RUNNING, part=f"mark{row}"
            )
            picture.text(rect.x + 0.4 * size, y, "►", 0.7 * size, part=f"mark{row}")
            picture.text(
                x,
                y,
                str(place[1]),
                size,
                palette.MUTED,
                part=number,
                align="right",
                mono=True,
            )
            picture.text(
                x + 0.7 * MONO_WIDTH * size, y, text, size, part=code, align="left", mono=True
            )

    def state(self, running: tuple[str, int] | None) -> Look:
        index = self.places.index(running) if running in self.lines and running else None
        if index is not None and not self.top <= index < self.top + self.rows - 1:
            self.top = max(0, min(index - self.rows // 3, len(self.places) - self.rows))
        look: Look = {}
        for row, place in enumerate(self.places[self.top : self.top + self.rows]):
            look[f"mark{row}"] = {"opacity": int(place == running)}
            if len(self.places) > self.rows:
                look |= {
                    f"number{row}": {"text": str(place[1])},
                    f"code{row}": {"text": self.lines[place]},
                }
        return look
