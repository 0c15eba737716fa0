"""The call stack of any function: a card for each frame, with its variables."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, zip_longest
from typing import NamedTuple

from ..messages import tr
from ..words import shorten
from . import palette
from .picture import Picture
from .shapes import Look, Rect
from .text_metrics import MONO_WIDTH, text_width

_SIZE = 18
_LINE = 25
_PAD = 8
_GAP = 5
_MOST_LINES = 3  # a card has at most so many lines of variables


class Chip(NamedTuple):
    text: str
    changed: bool


class Card(NamedTuple):
    title: str
    doing: str  # like return 3 * ▢
    chips: tuple[Chip, ...]
    running: bool


def _wrapped_chips(chips: Iterable[Chip], room: float) -> Iterator[tuple[Chip, float, int, float]]:
    """Each chip with its x, its line and its width."""
    x = 0.0
    line = 0
    for chip in chips:
        while text_width(chip.text, _SIZE) > room - 10:
            chip = chip._replace(text=shorten(chip.text, len(chip.text) - 1))
        width = text_width(chip.text, _SIZE) + 10
        if x and x + width > room:
            x = 0
            line = line + 1
        yield chip, x, line, width
        x += width + _GAP


def _fitting(chips: tuple[Chip, ...], room: float) -> list[tuple[Chip, float, int, float]]:
    """If there is no room for all the variables, those that have just changed go first."""
    flowed = list(_wrapped_chips(chips, room))
    if flowed and flowed[-1][2] >= _MOST_LINES:
        flowed = list(_wrapped_chips(sorted(chips, key=lambda chip: not chip.changed), room - 90))
        flowed = [spot for spot in flowed if spot[2] < _MOST_LINES]
        _, x, line, width = flowed[-1]
        flowed.append(
            (Chip(tr("+ {count} more", count=len(chips) - len(flowed)), False), x + width, line, 90)
        )
    return flowed


class FramesArt:
    """Row r has the parts row{r}, title{r}, doing{r}, and chip{r}.{i} for each variable.

    `state` fills them in.
    """

    def __init__(self, stacks: list[list[Card]], width: float, tallest: float) -> None:
        self.width = width
        self.room = width - 2 * _PAD
        self.tallest = tallest
        self._spots = {
            chips: _fitting(chips, self.room)
            for chips in {c.chips for stack in stacks for c in stack}
        }
        self._shown: dict[int, tuple[Card, float] | None] = {}
        placed = [self._placed(stack) for stack in stacks if stack]
        self.rows = max(map(len, placed), default=1)
        self.slots = max(map(len, self._spots.values()), default=0)
        self.height = max(
            (cards[-1][1] + self._height(cards[-1][0]) for cards in placed), default=_LINE
        )

    def _height(self, card: Card) -> float:
        spots = self._spots[card.chips]
        return _LINE * (2 + spots[-1][2] if spots else 1) + 5

    def _placed(self, stack: list[Card]) -> list[tuple[Card, float]]:
        """The cards that fit, each with its top. The running call and its caller always do."""
        heights = [self._height(card) + _GAP for card in stack[-20:]]
        while (
            len(heights) > 2
            and sum(heights) + _LINE * (len(heights) < len(stack)) > self.tallest + _GAP
        ):
            heights.pop(0)
        tops = accumulate(heights, initial=_LINE * (len(heights) < len(stack)))
        return list(zip(stack[len(stack) - len(heights) :], tops))

    def draw(self, picture: Picture, rect: Rect) -> None:
        left = rect.x + _PAD
        y = rect.y + 2 + _LINE / 2
        picture.text(left, y - 4, "", _SIZE, palette.MUTED, part="more", align="left")
        for row in range(self.rows):
            picture.box(
                Rect(rect.x, rect.y, self.width, _LINE),
                palette.PAPER,
                palette.INK,
                part=f"row{row}",
            )
            picture.text(left + 5, y, "", _SIZE, part=f"title{row}", align="left", bold=True)
            doing = {"part": f"doing{row}", "align": "right", "mono": True, "bold": True}
            picture.text(left + self.room, y, "", _SIZE, palette.OUTLINE, 5, **doing)
            for slot in range(self.slots):
                behind = Rect(left, y + _LINE / 2 + 1, 10, _LINE - 2)
                picture.box(behind, palette.INK, part=f"changed{row}.{slot}", z=2, corner=5)
                picture.text(left + 5, y + _LINE, "", _SIZE, part=f"chip{row}.{slot}", align="left")

    def _emptied(self, row: int) -> Look:
        look: Look = {
            f"row{row}": {"opacity": 0},
            f"title{row}": {"text": ""},
            f"doing{row}": {"text": ""},
        }
        for slot in range(self.slots):
            look |= {f"chip{row}.{slot}": {"text": ""}, f"changed{row}.{slot}": {"opacity": 0}}
        return look

    def _filled(self, row: int, card: Card, top: float) -> Look:
        title, doing, chips, running = card
        room = self.room - 20
        if text_width(title, _SIZE, bold=True) + text_width(doing, _SIZE, mono=True) > room:
            title = title.partition("(")[0]  # its arguments are among its variables
        room -= text_width(title, _SIZE, bold=True)
        doing = shorten(doing, max(1, int(room / _SIZE / MONO_WIDTH)))
        fill = palette.RUNNING if running else palette.PAPER
        size = (round(self.width), self._height(card))
        look: Look = {f"row{row}": {"opacity": 1, "fill": fill, "at": (0, top), "extent": size}}
        look |= {
            f"title{row}": {"text": title, "at": (0, top)},
            f"doing{row}": {"text": doing, "at": (0, top)},
        }
        for slot, (chip, x, line, width) in enumerate(self._spots[chips]):
            at = (round(x), top + line * _LINE)
            ink = palette.PAPER if chip.changed else palette.INK
            look[f"chip{row}.{slot}"] = {"text": chip.text, "at": at, "ink": ink}
            if chip.changed:
                look[f"changed{row}.{slot}"] = {
                    "opacity": 1,
                    "at": at,
                    "extent": (round(width), _LINE - 2),
                }
        return look

    def state(self, stack: list[Card]) -> Look:
        """What changes, from the stack before to this one. The outermost call comes first."""
        placed = self._placed(stack)
        hidden = len(stack) - len(placed)
        look: Look = {
            "more": {"text": tr("⋮ and {count} more, waiting", count=hidden) if hidden else ""}
        }
        for row, spot in zip_longest(range(self.rows), placed):
            if self._shown.get(row, ...) != spot:
                look |= self._emptied(row) | (self._filled(row, *spot) if spot else {})
                self._shown[row] = spot
        return look
