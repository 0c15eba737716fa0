"""The result of a check, and how it shows."""

from dataclasses import dataclass
from html import escape
from typing import Any

from ..drawing import palette
from ..drawing.board import ending_picture
from ..drawing.display import NO_MATH, bundle
from ..puzzle import MOST_DRAWN
from ..reading.reading import Reading
from ..tracing.records import Trace
from ..words import counted


@dataclass(frozen=True, repr=False, eq=False)
class Verdict:
    """What a check found. It is true when all is well, and `str(verdict)` is the explanation."""

    problem: str | None
    _text: str
    disks: int | None = None
    move_number: int | None = None
    trace: Trace | None = None
    reading: Reading | None = None

    @property
    def ok(self) -> bool:
        return self.problem is None

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self._text

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        played = self.reading.played if self.reading and not self.ok else None
        picture = bundle(ending_picture(played)) if played and len(played.start.disks) <= MOST_DRAWN else {}
        colour = (
            palette.GOOD if self.ok else palette.RULE if self.problem in ("no-moves", "unreadable") else palette.BAD
        )
        lines = (
            f'<pre style="margin:.3em 0 .3em 1.5em">{escape(line[4:])}</pre>'
            if line.startswith("    ")
            else f'<p style="margin:.3em 0">{escape(line)}</p>'
            for line in self._text.splitlines()
        )
        words = f'<div style="border-left:5px solid {colour};padding:.2em .8em">{"".join(lines)}</div>'
        page = f'<div class="hanoi-verdict {NO_MATH}">{words}{picture.get("text/html", "")}</div>'
        return picture | {"text/html": page, "text/plain": self._text}


def what_went_wrong(reading: Reading, where: str = "") -> str:
    """A sentence or two on the moves themselves. `where` places an illegal move in its text."""
    played, n = reading.played, len(reading.played.start.disks)
    made, goal = counted(len(played.moves), "move"), reading.target or "another peg"
    if played.bad:
        move = f"move {len(played.moves) + 1:,} ({played.bad.source} → {played.bad.target}{where})"
        return f"With {counted(n, 'disk')}, {move} breaks a rule. {played.reason}"
    sentences = {
        "unfinished": f"after its {made}, the whole tower is not yet on {goal}.",
        "wrong-peg": f"the tower ends up on {played.home}, but its target was {goal}.",
        "too-long": f"the tower gets to {played.home}, but in {made}. It can be done in {2**n - 1:,}.",
        "no-moves": "it makes no move.",
    }
    return f"With {counted(n, 'disk')}, {sentences[reading.problem or '']}"
