"""The call tree."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise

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
_LEGIBLE = (18, 15)  # a font's size: from the back of a room, and from the middle
_WIDEST = 960  # an upright tree of a few leaves shortens its labels, and does not grow past this


def opening_calls(trace: Trace, most: int) -> list[Call]:
    """The first calls and cache hits. Of a runaway descent, only the start."""
    calls, made, too_deep = (
        [trace.root],
        1,
        _RUNAWAY_DEPTH if trace.stopped and trace.depth > DEEP else trace.depth + 1,
    )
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
    places, leaves, todo = {}, 0, [(calls[0], 0)]
    while todo:
        call, level = todo.pop()
        places[call] = (leaves + 0.5, level)
        leaves += not children[call]
        todo += [(child, level + 1) for child in reversed(children[call])]
    for call in reversed(calls):
        if across := [places[child][0] for child in children[call]]:
            places[call] = ((across[0] + across[-1]) / 2, places[call][1])
    return places, leaves


def notes(calls: list[Call], run: Run | None) -> dict[Call, list[str]]:
    """The long and the short note under each call: its move's number, or its result."""
    if run is None:
        results = zip(calls, distinct_reprs([call.result for call in calls]))
        given = [(call, text) for call, text in results if call.result is not None or call.cached]
        return {
            call: [
                (
                    tr("cached {value}", value=text)
                    if call.cached
                    else tr("returns {value}", value=text)
                ),
                f"= {text}",
            ]
            for call, text in given
        }
    numbers = defaultdict(list)
    for number, origin in enumerate(run.origins, 1):
        numbers[origin.call].append(str(number))
    listed = {call: (shorten(", ".join(own[:9]), 14), len(own)) for call, own in numbers.items()}
    return {
        call: [ntr("move {numbers}", "moves {numbers}", count, numbers=text), f"#{text}"]
        for call, (text, count) in listed.items()
    }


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
        self.picture, self.boxes, self.notes = picture, dict[Call, Rect](), dict[Call, str]()
        places, leaves = layout(calls)
        levels: dict[int, list[Call]] = defaultdict(list)
        for call in calls:
            levels[places[call][1]].append(call)
        self.sideways, size = sideways, 19
        along, across = (rect.width, rect.height) if self.sideways else (rect.height, rect.width)
        pitch, column = (
            (along / len(levels) if self.sideways else min(along / len(levels), 4.6 * size)),
            across / leaves,
        )
        numbers = {call: index for index, call in enumerate(calls)}
        for level, row in levels.items():
            xs = sorted(places[call][0] for call in row)
            room = column * min(2 * xs[0], 2 * (leaves - xs[-1]), *(b - a for a, b in pairwise(xs)))
            wide, high = (
                (pitch - 24, column - 4)
                if self.sideways
                else (room * 0.95, max(pitch - 14, pitch * 0.72))
            )
            two_lines = bool(under) and high > 27
            texts, font = self._labels(
                [labels.shorter_and_shorter(call) for call in row],
                wide,
                min(size, high / 2.15 if two_lines else high * 0.75),
            )
            lower, in_brief = ([under.get(call, ["", ""])[form] for call in row] for form in (0, 1))
            if fitted([f"{text} {FINISHED}" for text in lower], wide - 4, font) < min(
                font, *_LEGIBLE
            ):
                lower = in_brief
            small = fitted([f"{text} {FINISHED}" for text in lower], wide - 4, font)
            two_lines = two_lines and small > 7.5
            width = max(
                text_width(t, s)
                for t, s in [
                    *((t, font) for t in texts),
                    *((f"{t} {FINISHED}", small) for t in lower),
                ]
            )
            for call, text, note in zip(row, texts, lower):
                x, y = places[call][0] * column, (level + 0.5) * pitch
                x, y = (rect.x + y, rect.y + x) if self.sideways else (rect.x + x, rect.y + y)
                height = min(high, font * (2.7 if two_lines else 1.8))
                self.boxes[call] = Rect.around(x, y, min(wide, width + 16), height)
                self._node(call, numbers[call])
                if text:
                    picture.text(
                        x, y - 0.21 * height * two_lines, text, font, part=f"node{numbers[call]}"
                    )
                if two_lines:
                    self.notes[call] = note
                    picture.text(
                        x,
                        y + 0.25 * height,
                        note or " ",
                        small,
                        palette.INK,
                        part=f"note{numbers[call]}",
                    )

    @staticmethod
    def _labels(choices: list[list[str]], room: float, size: float) -> tuple[list[str], float]:
        """The fullest labels that fit a row at a readable size, and that size."""
        fonts = [(list(texts), fitted(texts, room - 6, size)) for texts in zip(*choices)]
        for texts, font in [
            *(pair for least in _LEGIBLE for pair in fonts[:-1] if pair[1] >= min(size, least)),
            *fonts[1:],
        ]:
            if font >= min(size, 11) > 6:
                return texts, font
        font = min(size, 10, room * 1.2)
        return [
            shorten(text, max(1, int(room / font / 0.62))) if font > 6 else ""
            for text in fonts[-1][0]
        ], font

    def _node(self, call: Call, index: int) -> None:
        box, node, seen = self.boxes[call], f"node{index}", f"seen{index}"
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
        if parent := self.boxes.get(call.parent or call) if call.parent else None:
            (x, y), (px, py) = box.middle, parent.middle
            ends: list[Point] = [(px, parent.y + parent.height), (x, box.y)]
            ends = [(parent.x + parent.width, py), (box.x, y)] if self.sideways else ends
            self.picture.line(ends, palette.RULE, part=node, z=1, weight=1, dashed=True)
            self.picture.line(ends, palette.INK, part=seen, z=1.5)


def cut_short(trace: Trace, shown: int) -> str:
    """What a picture of the first so many calls must say for itself."""
    more = (
        tr(
            "Only the first {shown} of {total:,} calls are shown.",
            shown=shown,
            total=len(trace.calls),
        )
        if shown < len(trace.calls)
        else ""
    )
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


def tree_picture(trace: Trace, run: Run | None) -> Picture:
    calls = opening_calls(trace, MOST_CALLS)
    labels, under, (places, leaves) = Labels(trace, run, calls), notes(calls, run), layout(calls)
    levels, remark = (
        1 + max(level for _, level in places.values()),
        cut_short(trace, sum(not c.cached for c in calls)),
    )
    texts = {
        call: (labels.shorter_and_shorter(call)[0], under.get(call, [""])[0]) for call in calls
    }
    widest = 14 + max(
        text_width(text, 19)
        for name, note in texts.values()
        for text in (name, f"{note} {FINISHED}")
    )
    width, height = leaves * widest * 1.06, levels * (68 if under else 50)
    if sideways := width > 1300 and leaves > max(levels, 8):
        width, height = levels * (widest + 30), leaves * 48
    elif run and leaves <= 8:
        width = min(width, _WIDEST)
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
