"""The call stack of a Hanoi solver: a table, with a row for each unfinished call."""

from typing import Any

from ..messages import tr
from ..runs import Run
from ..tracing.records import Call
from ..words import shorten
from . import palette
from .labels import Labels
from .picture import Picture
from .shapes import Rect
from .text_metrics import text_width

MOST_ROWS = 8


class StackArt:
    """Row r has the parts row{r}, cell{r}.{column}, status{r} and line{r}. `state` fills them."""

    def __init__(
        self,
        picture: Picture,
        rect: Rect,
        calls: list[Call],
        labels: Labels,
        run: Run | None,
        depth: int,
    ) -> None:
        self.rows = min(depth, MOST_ROWS)
        arguments = labels.arguments
        if len({call.code for call in calls}) == 1 and 0 < len(arguments[calls[0]]) < 6:
            heads = [shorten(name, 12) for name in arguments[calls[0]]]
            self.cells = {call: list(values.values()) for call, values in arguments.items()}
        else:
            heads = [tr("call")]
            inside = {
                call: ", ".join(f"{k}={v}" for k, v in values.items())
                for call, values in arguments.items()
            }
            self.cells = {
                call: [shorten(f"{call.name}({text})", 50)] for call, text in inside.items()
            }
        widths = [
            0.5
            + max(
                text_width(head, bold=True),
                *(text_width(row[c]) for row in self.cells.values()),
            )
            for c, head in enumerate(heads)
        ]
        statuses = tr("running"), tr("waits at"), tr("line {line}", line=99)
        status_width = 0.5 + max(map(text_width, statuses))  # in font sizes
        pitch = min(44, rect.height / (self.rows + 0.7))
        size = min(19, pitch * 0.56, rect.width / (sum(widths) + status_width))
        small = min(size, pitch * 0.45)  # for two lines beside a row
        room = min(rect.width - status_width * size, max(150, 1.5 * size * sum(widths)))
        middles = [
            rect.x + room * (sum(widths[:c]) + width / 2) / sum(widths)
            for c, width in enumerate(widths)
        ]
        colours = {name: palette.ROLE[role] for role, name in run.roles.items()} if run else {}
        for x, head in zip(middles, heads):
            picture.text(
                x,
                rect.y + 0.3 * pitch,
                head,
                size,
                colours.get(head, palette.INK),
                bold=True,
            )
        for row in range(self.rows):
            y = rect.y + (row + 1.15) * pitch
            picture.box(
                Rect(rect.x, y - 0.44 * pitch, room, 0.88 * pitch),
                palette.PAPER,
                palette.INK,
                part=f"row{row}",
            )
            for column, x in enumerate(middles):
                picture.text(x, y, " ", size, part=f"cell{row}.{column}")
            for part, down in ("status", -0.5), ("line", 0.5):
                at = rect.x + room + 6, y + down * small
                picture.text(*at, " ", small, palette.MUTED, part=f"{part}{row}", align="left")
        self.columns = len(heads)

    def state(self, stack: list[tuple[Call, int]]) -> dict[str, dict[str, Any]]:
        """How the parts look for this stack of (call, line), outermost first.

        The last call is the one running.
        """
        rows = [
            (self.cells[call], tr("waits at"), tr("line {line}", line=line))
            for call, line in stack[-self.rows :]
        ]
        if rows:
            rows[-1] = rows[-1][0], tr("running"), rows[-1][2]
        if len(stack) > self.rows:
            rows[0] = (
                ["⋮"] * self.columns,
                tr("{count} more", count=len(stack) - self.rows + 1),
                tr("wait"),
            )
        look: dict[str, dict[str, Any]] = {}
        for row in range(self.rows):
            cells, status, line = rows[row] if row < len(rows) else ([""] * self.columns, "", "")
            fill = palette.RUNNING if row == len(rows) - 1 else palette.PAPER
            look |= {
                f"row{row}": {"opacity": int(bool(status)), "fill": fill},
                f"status{row}": {"text": status},
            }
            look[f"line{row}"] = {"text": line}
            look |= {f"cell{row}.{column}": {"text": text} for column, text in enumerate(cells)}
        return look
