"""The call tree."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from ..messages import ntr, tr
from ..runs import Run
from ..tracing.records import DEEP, Call, Trace
from ..words import joined, shorten
from . import palette
from .labels import Labels, distinct_reprs
from .picture import Picture
from .shapes import Point, Rect
from .text_metrics import fitted, text_width

MOST_CALLS = 255
FINISHED = "↵"  # the call has returned. A tick would say that its result is right
_RUNAWAY_DEPTH = 8
_FONT = 19
_LEGIBLE = (18, 15)  # a font's size: from the back of a room, and from the middle
_WIDEST = 960  # an upright tree of a few leaves shortens its labels, and does not grow past this


def opening_calls(trace: Trace, most: int) -> list[Call]:
    """The first calls and cache hits. Of a runaway descent, only the start."""
    calls = [trace.root]
    made = 1
    is_a_runaway = trace.stopped and trace.depth > DEEP
    too_deep = _RUNAWAY_DEPTH if is_a_runaway else trace.depth + 1
    for kind, call, _, hit in trace.events:
        if kind == "call" and call is not trace.root:
            if made == most or len(call.chain()) > too_deep:
                break
            calls.append(call)
            made += 1
        elif kind == "hit":
            if len(calls) == 2 * most:
                break
            calls.append(hit)
    return calls


def layout(calls: list[Call]) -> tuple[dict[Call, tuple[float, int]], int]:
    """Each call's column and level, and the number of columns.

    A leaf has a column; a parent is over its children.
    """
    children: dict[Call | None, list[Call]] = defaultdict(list)
    for call in calls:
        children[call.parent].append(call)
    places = {}
    leaves = 0
    todo = [(calls[0], 0)]
    while todo:
        call, level = todo.pop()
        places[call] = (leaves + 0.5, level)
        leaves += not children[call]
        todo += [(child, level + 1) for child in reversed(children[call])]
    for call in reversed(calls):
        if across := [places[child][0] for child in children[call]]:
            places[call] = ((across[0] + across[-1]) / 2, places[call][1])
    return places, leaves


def _result_notes(calls: list[Call]) -> dict[Call, list[str]]:
    found = {}
    for call, text in zip(calls, distinct_reprs([call.result_then for call in calls])):
        if call.cached:
            found[call] = [tr("cached {value}", value=text), f"= {text}"]
        elif call.yields:
            found[call] = [tr("yields {value}", value=text), text]
        elif call.result is not None:
            found[call] = [tr("returns {value}", value=text), f"= {text}"]
    return found


def notes(calls: list[Call], run: Run | None) -> dict[Call, list[str]]:
    """The long and the short note under each call: its move's number, or its result."""
    if run is None:
        return _result_notes(calls)
    numbers = defaultdict(list)
    for number, origin in enumerate(run.origins, 1):
        numbers[origin.call].append(str(number))
    found = {}
    for call, own in numbers.items():
        text = shorten(", ".join(own[:9]), 14)
        found[call] = [ntr("move {numbers}", "moves {numbers}", len(own), numbers=text), f"#{text}"]
    return found


def _fullest_labels(choices: list[list[str]], room: float, size: float) -> tuple[list[str], float]:
    """The fullest labels that fit a level at a readable size, and that size."""
    forms = [(list(texts), fitted(texts, room - 6, size)) for texts in zip(*choices)]
    legible = [form for least in _LEGIBLE for form in forms[:-1] if form[1] >= min(size, least)]
    for texts, font in legible + forms[1:]:
        if font >= min(size, 11) > 6:
            return texts, font
    shortest, _ = forms[-1]
    font = min(size, 10, room * 1.2)
    if font <= 6:
        return [""] * len(shortest), font
    return [shorten(text, max(1, int(room / font / 0.62))) for text in shortest], font


def _fullest_notes(choices: list[list[str]], room: float, size: float) -> tuple[list[str], float]:
    """The long notes if they fit a level at a readable size, or else the short; and their size."""
    for texts in zip(*choices):
        font = fitted([f"{text} {FINISHED}" for text in texts], room - 4, size)
        if font >= min(size, *_LEGIBLE):
            break
    return list(texts), font


class _Level(NamedTuple):
    """How the calls of one level are written, in boxes of one size."""

    labels: list[str]
    label_size: float
    notes: list[str]  # none, if there is no room for them
    note_size: float
    width: float
    height: float


def _fit_level(
    calls: list[Call], labels: Labels, under: dict[Call, list[str]], wide: float, high: float
) -> _Level:
    """The fullest way to write these calls, with so much room for each."""
    has_notes = bool(under) and high > 27
    largest = min(_FONT, high / 2.15 if has_notes else high * 0.75)
    texts, font = _fullest_labels(
        [labels.shorter_and_shorter(call) for call in calls], wide, largest
    )
    lower, small = _fullest_notes([under.get(call, ["", ""]) for call in calls], wide, font)
    has_notes = has_notes and small > 7.5
    widths = [text_width(text, font) for text in texts]
    widths += [text_width(f"{text} {FINISHED}", small) for text in lower]
    width = min(wide, max(widths) + 16)
    height = min(high, font * (2.7 if has_notes else 1.8))
    return _Level(texts, font, lower if has_notes else [], small, width, height)


class TreeArt:
    """Draws a tree to fill a rectangle, with shorter labels on the levels that are crowded.

    Call number i has the parts node{i} (its box, dashed), seen{i} (its solid outline and edge) and
    note{i}.
    """

    def __init__(
        self,
        picture: Picture,
        rect: Rect,
        calls: list[Call],
        labels: Labels,
        under: dict[Call, list[str]],
        sideways: bool,
    ) -> None:
        self.picture = picture
        self.boxes: dict[Call, Rect] = {}
        self.notes: dict[Call, str] = {}
        self._rect = rect
        self._sideways = sideways
        self._numbers = {call: index for index, call in enumerate(calls)}
        self._places, self._leaves = layout(calls)
        levels: dict[int, list[Call]] = defaultdict(list)
        for call in calls:
            levels[self._places[call][1]].append(call)
        # The pitch is the distance between levels, and the column that between leaves.
        if sideways:
            self._pitch = rect.width / len(levels)
            self._column = rect.height / self._leaves
        else:
            self._pitch = min(rect.height / len(levels), 4.6 * _FONT)
            self._column = rect.width / self._leaves
        for row in levels.values():
            self._draw_level(row, _fit_level(row, labels, under, *self._room_for_each(row)))

    def _room_for_each(self, calls: list[Call]) -> tuple[float, float]:
        """The width and the height that each box of a level may take."""
        if self._sideways:
            return self._pitch - 24, self._column - 4
        xs = sorted(self._places[call][0] for call in calls)
        gaps = [b - a for a, b in pairwise(xs)]
        room = self._column * min(2 * xs[0], 2 * (self._leaves - xs[-1]), *gaps)
        return room * 0.95, max(self._pitch - 14, self._pitch * 0.72)

    def _middle(self, call: Call) -> Point:
        column, level = self._places[call]
        across = column * self._column
        along = (level + 0.5) * self._pitch
        if self._sideways:
            return self._rect.x + along, self._rect.y + across
        return self._rect.x + across, self._rect.y + along

    def _draw_level(self, calls: list[Call], level: _Level) -> None:
        for place, call in enumerate(calls):
            index = self._numbers[call]
            x, y = self._middle(call)
            self.boxes[call] = Rect.around(x, y, level.width, level.height)
            self._node(call, index)
            if label := level.labels[place]:
                rise = 0.21 * level.height if level.notes else 0
                self.picture.text(x, y - rise, label, level.label_size, part=f"node{index}")
            if level.notes:
                note = self.notes[call] = level.notes[place]
                below = y + 0.25 * level.height
                self.picture.text(
                    x, below, note or " ", level.note_size, palette.INK, part=f"note{index}"
                )

    def _node(self, call: Call, index: int) -> None:
        box = self.boxes[call]
        node = f"node{index}"
        seen = f"seen{index}"
        self.picture.box(
            box,
            palette.CACHED if call.cached else palette.PAPER,
            palette.RULE,
            part=node,
            z=2,
            dashed=True,
            weight=1,
        )
        self.picture.box(box, "none", palette.INK, part=seen, z=3)
        if call.parent and call.parent in self.boxes:
            ends = self._edge(self.boxes[call.parent], box)
            self.picture.line(ends, palette.RULE, part=node, z=1, weight=1, dashed=True)
            self.picture.line(ends, palette.INK, part=seen, z=1.5)

    def _edge(self, parent: Rect, child: Rect) -> list[Point]:
        if self._sideways:
            return [(parent.x + parent.width, parent.middle[1]), (child.x, child.middle[1])]
        return [(parent.middle[0], parent.y + parent.height), (child.middle[0], child.y)]


def cut_short(trace: Trace, shown: int) -> str:
    """What a picture of the first so many calls must say for itself."""
    more = ""
    if shown < len(trace.calls):
        total = len(trace.calls)
        more = tr("Only the first {shown} of {total:,} calls are shown.", shown=shown, total=total)
    if trace.error is None:
        return more
    if trace.stopped:
        why = (
            tr("Stopped: this run never ends.")
            if trace.endless
            else tr("Stopped: this run is too long to follow.")
        )
        return joined(why, tr("These are its first {count} calls.", count=shown)) if more else why
    error = f"{type(trace.error).__name__}: {shorten(str(trace.error), 70)}"
    return joined(tr("This run crashed with {error}", error=error), more)


def _natural_size(
    calls: list[Call], widest: float, has_notes: bool, is_hanoi: bool
) -> tuple[float, float, bool]:
    """The width and height of a tree with boxes so wide, and whether it lies on its side."""
    places, leaves = layout(calls)
    levels = 1 + max(level for _, level in places.values())
    width = leaves * widest * 1.06
    if width > 1300 and leaves > max(levels, 8):
        return levels * (widest + 30), leaves * 48, True
    if is_hanoi and leaves <= 8:
        width = min(width, _WIDEST)
    return width, levels * (68 if has_notes else 50), False


def tree_picture(trace: Trace, run: Run | None) -> Picture:
    """The call tree of a trace. `run` is None unless it is a Hanoi solver's."""
    calls = opening_calls(trace, MOST_CALLS)
    labels = Labels(trace, run, calls)
    under = notes(calls, run)
    remark = cut_short(trace, sum(not call.cached for call in calls))
    texts = {
        call: (labels.shorter_and_shorter(call)[0], under.get(call, [""])[0]) for call in calls
    }
    lines = [text for name, note in texts.values() for text in (name, f"{note} {FINISHED}")]
    widest = 14 + max(text_width(text, _FONT) for text in lines)
    width, height, sideways = _natural_size(calls, widest, bool(under), run is not None)
    width = max(width, text_width(remark, 16), 200)
    picture = Picture(width + 20, height + 10 + 30 * bool(remark))
    picture.text(10, 20, remark, 16, palette.BAD if trace.error else palette.MUTED, align="left")
    TreeArt(picture, Rect(10, 5 + 30 * bool(remark), width, height), calls, labels, under, sideways)
    listed = [" ".join(texts[call]).strip() for call in calls[:31]]
    if len(calls) > len(listed):
        listed.append(tr("and more"))
    words = tr("Call tree, in the order of the calls: {calls}.", calls=tr("; ").join(listed))
    picture.add_words(words, remark)
    return picture
