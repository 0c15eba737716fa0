"""The result of a check, and how it shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from types import CodeType
from typing import Any

from ..drawing import palette
from ..drawing.board import ending_picture
from ..drawing.display import NO_MATH, bundle
from ..puzzle import MOST_DRAWN
from ..replay import Replay
from ..tracing.records import Trace
from .findings import Finding
from .sentences import sentence


@dataclass(frozen=True, repr=False, eq=False)
class Verdict:
    """What a check found. It is true when all is well, and `str(verdict)` is the explanation."""

    # It is None if all is right. "no-moves" means not written yet, in any kind of exercise, and
    # "unreadable" means not judged. docs/reference.md lists the others.
    problem: str | None
    findings: Sequence[Finding]
    disks: int | None = None
    trace: Trace | None = None
    _played: Replay | None = None
    # The function whose lines need no name, if there is no trace to tell.
    home: CodeType | None = None
    part: str | None = None  # "base case" or "recursive case", if one is known to be wrong
    has_a_run: bool = False  # whether a solver that made no move can still be stepped through
    step: str | None = None  # the step of the lesson's recipe that the mistake is in

    def __post_init__(self) -> None:
        home = self.trace.root.code if self.trace else self.home
        # It is worded now, as a cell may be edited before this is shown.
        vars(self)["_text"] = "\n".join(sentence(finding, home) for finding in self.findings)

    @property
    def ok(self) -> bool:
        return self.problem is None

    @property
    def move_number(self) -> int | None:
        """The number of the illegal move, if there is one."""
        return len(self._played.moves) + 1 if self._played and self._played.bad else None

    @property
    def line(self) -> int | None:
        """The number of the line blamed, if just one is."""
        places = {finding.place for finding in self.findings if finding.place}
        return places.pop().line if len(places) == 1 else None

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return str(vars(self)["_text"])

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        # The command has no use for it, and starts sooner without.
        from ..showing import folded_stepper

        played = self._played
        picture = (
            bundle(ending_picture(played))
            if played and len(played.start.disks) <= MOST_DRAWN
            else {}
        )
        undecided = self.problem in ("no-moves", "unreadable")
        colour = palette.GOOD if self.ok else palette.RULE if undecided else palette.BAD
        lines = (
            (
                f'<pre style="margin:.3em 0 .3em 1.5em">{escape(line[4:])}</pre>'
                if line.startswith("    ")
                else f'<p style="margin:.3em 0">{escape(line)}</p>'
            )
            for line in repr(self).splitlines()
        )
        words = (
            f'<div style="border-left:5px solid {colour};padding:.2em .8em">{"".join(lines)}</div>'
        )
        has_run = not undecided or self.has_a_run
        stepper = folded_stepper(self.trace) if self.trace and has_run else ""
        outcome = "right" if self.ok else "undecided" if undecided else "wrong"
        page = (
            f'<div class="hanoi-verdict {NO_MATH}"'
            f' data-outcome="{outcome}">{words}{picture.get("text/html", "")}{stepper}</div>'
        )
        return picture | {"text/html": page, "text/plain": repr(self)}
