"""The result of a check, and how it shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from ..drawing import palette
from ..drawing.board import ending_picture
from ..drawing.display import NO_MATH, bundle
from ..drawing.picture import Picture
from ..puzzle import MOST_DRAWN
from ..replay import Replay
from ..tracing.records import Trace
from ..tracing.source import line_text
from ..words import columns, joined, shorten
from .findings import Finding, ShownLine
from .sentences import sentence

BASE_CASE = "base case"
RECURSIVE_CASE = "recursive case"
_MARGIN = "    "  # a line that starts with it shows as code
_WIDEST_ALIGNED = 72  # columns of code. The values of a longer line follow it directly


class _TextLine(NamedTuple):
    """A line of the verdict's text."""

    text: str
    beside: str = ""  # the values of a line of code
    is_marked: bool = False


def _rows(findings: Sequence[Finding | ShownLine]) -> Iterator[_TextLine]:
    """The findings in words, with the values of all the lines of code in one column."""
    rows: list[_TextLine] = []
    numbers = [str(line.place.line) for line in findings if isinstance(line, ShownLine)]
    digits = max(map(len, numbers), default=0)
    for finding in findings:
        if isinstance(finding, ShownLine):
            code = shorten(line_text(*finding.place).strip(), 100)
            start = f"{_MARGIN}{'►' if finding.is_marked else ' '} {finding.place.line:{digits}}"
            rows.append(_TextLine(f"{start}  {code}", finding.beside, finding.is_marked))
        elif finding.continues:
            rows[-1] = _TextLine(joined(rows[-1].text, sentence(finding)))
        else:
            rows += map(_TextLine, sentence(finding).split("\n"))
    widths = [columns(row.text) for row in rows if row.beside]
    width = max((width for width in widths if width <= _WIDEST_ALIGNED), default=0)
    for row in rows:
        gap = max(width - columns(row.text), 0) + 3 if row.beside else 0
        yield row._replace(text=row.text + " " * gap)


def _html(row: _TextLine) -> str:
    """The values are a block of their own, so on a narrow screen they go below their line."""
    if not row.text.startswith(_MARGIN):
        return f'<p style="margin:.3em 0">{escape(row.text)}</p>'
    block = "display:inline-block;white-space:pre-wrap;word-break:normal;vertical-align:top"
    weight = "bold" if row.is_marked else "normal"
    code = escape(row.text.removeprefix(_MARGIN))
    code = f'<span style="{block};font-weight:{weight}">{code}</span>'
    beside = f'<i style="{block};margin-left:3em">{escape(row.beside)}</i>' if row.beside else ""
    return f'<pre style="margin:.1em 0 .1em .5em;white-space:pre-wrap">{code}{beside}</pre>'


@dataclass(frozen=True, repr=False, eq=False)
class Verdict:
    """What a check found. It is true when all is well, and `str(verdict)` is the explanation."""

    # It is None if all is right. "no-moves" means not written yet, in any kind of exercise, and
    # "unreadable" means not judged. docs/reference.md lists the others.
    problem: str | None
    findings: Sequence[Finding | ShownLine]
    disks: int | None = None
    trace: Trace | None = None
    _played: Replay | None = None
    part: str | None = None  # BASE_CASE or RECURSIVE_CASE, by the sort of call that went wrong
    has_a_run: bool = False  # whether a solver that made no move can still be stepped through
    picture: Picture | None = None  # of what a function drew, or left in a grid

    def __post_init__(self) -> None:
        # It is worded now, as a cell may be edited before this is shown.
        vars(self)["_rows"] = [*_rows(self.findings)]

    @property
    def ok(self) -> bool:
        return self.problem is None

    @property
    def move_number(self) -> int | None:
        """The number of the illegal move, if there is one."""
        return len(self._played.moves) + 1 if self._played and self._played.bad else None

    @property
    def line(self) -> int | None:
        """The number of the marked line, if just one is marked."""
        lines = (finding for finding in self.findings if isinstance(finding, ShownLine))
        marked = {line.place for line in lines if line.is_marked}
        return marked.pop().line if len(marked) == 1 else None

    @property
    def statement(self) -> str:
        """What went wrong, without the lines that show it: the first line, and Python's error."""
        lines = repr(self).splitlines()[: 2 if self.problem in ("crashed", "no-moves") else 1]
        return joined(*(line for line in lines if not line.startswith(_MARGIN)))

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return "\n".join(row.text + row.beside for row in vars(self)["_rows"])

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        # The command has no use for it, and starts sooner without.
        from ..showing import folded_stepper

        shown = self.picture
        if self._played and len(self._played.start.disks) <= MOST_DRAWN:
            shown = ending_picture(self._played)
        picture = bundle(shown) if shown else {}
        undecided = self.problem in ("no-moves", "unreadable")
        colour = palette.GOOD if self.ok else palette.RULE if undecided else palette.BAD
        first, *rows = map(_html, vars(self)["_rows"])
        image = picture.get("text/html", "")
        # A wrong drawing says more than the many lines that drew it, so it comes before them.
        inside = "".join([first, image if self.picture else "", *rows])
        words = f'<div style="border-left:5px solid {colour};padding:.2em .8em">{inside}</div>'
        has_run = not undecided or self.has_a_run
        stepper = folded_stepper(self.trace) if self.trace and has_run else ""
        outcome = "right" if self.ok else "undecided" if undecided else "wrong"
        page = (
            f'<div class="hanoi-verdict {NO_MATH}"'
            f' data-outcome="{outcome}">{words}{"" if self.picture else image}{stepper}</div>'
        )
        return picture | {"text/html": page, "text/plain": repr(self)}
