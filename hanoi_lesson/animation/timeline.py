"""A picture, and the steps that change it.

This is all that the still, the page and the film are given.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import dist
from typing import NamedTuple

from ..drawing.picture import Picture
from ..drawing.shapes import Look, Point, keys_of
from ..drawing.text_metrics import wrap
from ..words import columns, joined

_MOST_FRAMES = 1100  # all of a GIF's frames have to be in memory at once
_MOST_BETWEEN = 8  # frames from one step to the next


class Choice(NamedTuple):
    text: str
    reply: str = ""  # what to say to a reader who chooses it wrongly


class Vote(NamedTuple):
    """The choices of a question, and the index of the right one."""

    choices: list[Choice]
    right: int


@dataclass
class Step:
    """What changes, and what to say.

    A part in `lifts` is seen to travel, by way of that height if any.
    """

    caption: str
    changes: Look = field(default_factory=dict)
    lifts: dict[str, float | None] = field(default_factory=dict)
    vote: Vote | None = None

    @property
    def words(self) -> list[str]:
        """The caption, and then each choice, for where there are no buttons."""
        choices = self.vote.choices if self.vote else []
        lettered = (f"({letter}) {choice.text}" for letter, choice in zip("abcd", choices))
        return [self.caption, *lettered]


class Link(NamedTuple):
    """A click on any of these parts goes to that step."""

    parts: list[str]
    step: int
    name: str


class Frame(NamedTuple):
    """One frame of a video: its step, and where the travelling parts are."""

    step: int
    travellers: Look
    arrived: bool


def _as_drawn(picture: Picture) -> Look:
    look: Look = {}
    for shape in reversed(picture.shapes):
        values = {key: getattr(shape, key) for key in keys_of(shape)}
        look.setdefault(shape.part or "", {}).update(values)
    return look


def _reduced(picture: Picture, steps: Iterable[Step]) -> list[Step]:
    """The steps with only their real changes. The first sets all that a later one changes."""
    drawn = _as_drawn(picture)
    now: Look = {}
    reduced: list[Step] = []
    for step in steps:
        changes: Look = {}
        for part, look in step.changes.items():
            for key, value in look.items():
                if key not in drawn.get(part, ()):
                    continue
                current = now.setdefault(part, {})
                if reduced and key not in current:
                    current[key] = drawn[part][key]
                    reduced[0].changes.setdefault(part, {})[key] = current[key]
                if current.get(key) != value:
                    current[key] = value
                    changes.setdefault(part, {})[key] = value
        lifts = {part: lift for part, lift in step.lifts.items() if part in changes}
        reduced.append(replace(step, changes=changes, lifts=lifts))
    return reduced


class Timeline:
    """A picture with its steps, and the number of the step that stands for them in a still."""

    def __init__(self, picture: Picture, steps: Iterable[Step], still: int) -> None:
        self.picture = picture
        # For the key of each pair of buttons: where it leads from each step, back and forward.
        self.jumps: dict[str, list[tuple[int, int]]] = {}
        self.links: list[Link] = []
        self.steps = _reduced(picture, steps)
        self.still = still % len(self.steps)
        self._type_size = 20 if picture.width > 700 else 18
        longest = sorted(self.steps, key=lambda step: sum(map(columns, step.words)))[-20:]
        longest += [step for step in self.steps if step.vote]
        self._rows = max(len(self._wrapped(step, picture.width - 40)) for step in longest)

    def _wrapped(self, step: Step, room: float) -> list[str]:
        return [line for text in step.words for line in wrap(text, room, self._type_size)]

    @property
    def votes(self) -> dict[int, Vote]:
        return {index: step.vote for index, step in enumerate(self.steps) if step.vote}

    def captioned(self) -> Picture:
        """The picture with an empty strip below it, for where a caption cannot be HTML."""
        pitch = 1.3 * self._type_size
        top = self.picture.height + 8
        picture = replace(
            self.picture, height=top + 12 + pitch * self._rows, shapes=list(self.picture.shapes)
        )
        for row in range(self._rows):
            picture.text(
                12,
                top + pitch * (row + 0.5),
                "",
                self._type_size,
                part=f"caption{row}",
                align="left",
            )
        return picture

    def saying(self, index: int) -> Look:
        """The look of that strip at this step."""
        lines = self._wrapped(self.steps[index], self.picture.width - 24)
        return {
            f"caption{row}": {"text": "".join(lines[row : row + 1])} for row in range(self._rows)
        }

    def look(self, index: int) -> Look:
        """How every part that ever changes looks at this step."""
        look = self.saying(index)
        for step in self.steps[: index + 1]:
            for part, changes in step.changes.items():
                look.setdefault(part, {}).update(changes)
        return look

    def at(self, index: int) -> Picture:
        """The picture at this step, caption and all."""
        description = joined(self.picture.description, *self.steps[index].words)
        return replace(self.captioned().posed(self.look(index)), description=description)

    def frames(self) -> Iterator[Frame]:
        between = max(1, min(_MOST_BETWEEN, _MOST_FRAMES // len(self.steps)))
        at: dict[str, Point] = {}
        for index, step in enumerate(self.steps):
            ends = {part: look["at"] for part, look in step.changes.items() if "at" in look}
            routes = {
                part: _route(at[part], end, step.lifts[part])
                for part, end in ends.items()
                if index and part in step.lifts
            }
            at |= ends
            count = between if routes else 1
            for frame in range(1, count + 1):
                travellers = {
                    part: {"at": _along(route, frame / count)} for part, route in routes.items()
                }
                yield Frame(index, travellers, frame == count)


def _route(start: Point, end: Point, lift: float | None) -> list[Point]:
    return [start, end] if lift is None else [start, (start[0], lift), (end[0], lift), end]


def _along(route: list[Point], share: float) -> Point:
    left = share * sum(dist(a, b) for a, b in pairwise(route))
    for a, b in pairwise(route):
        if left < (length := dist(a, b)):
            return a[0] + (b[0] - a[0]) * left / length, a[1] + (b[1] - a[1]) * left / length
        left -= length
    return route[-1]
