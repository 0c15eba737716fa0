"""A figure drawn once, and the steps that change it. This is all that the still, the page and the GIF are given."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from math import dist
from typing import Any

from matplotlib.colors import to_hex, to_rgba
from matplotlib.patches import Patch
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from ..drawing import palette
from ..drawing.canvas import Canvas, Point, wrap

# From a part's name to any of: at (how far it has moved), opacity, fill (of its shapes), ink (of its text), text.
Look = dict[str, dict[str, Any]]


@dataclass
class Step:
    """What changes, and what to say. A part in `lifts` rises to that height on its way."""

    caption: str
    changes: Look
    lifts: dict[str, float] = field(default_factory=dict)


class Timeline:
    """The steps, reduced to what really changes, and a way to pose the figure at any of them."""

    def __init__(self, canvas: Canvas, steps: Iterable[Step], description: str, still: int) -> None:
        self.canvas, self.description, self.height = canvas, description, canvas.height
        self.jumps: dict[str, list[tuple[int, int]]] = {}  # a button's name, and each step's (back, forward)
        self.links: dict[str, tuple[int, str]] = {}  # a part, the step that a click on it goes to, and its name
        self.steps: list[Step] = []
        now: Look = {}
        for step in steps:
            changes: Look = {}
            for part, look in step.changes.items():
                for key, value in look.items() if part in canvas.parts else ():
                    if key not in now.setdefault(part, {}) and self.steps:
                        now[part][key] = self.steps[0].changes.setdefault(part, {})[key] = self._as_drawn(part, key)
                    if now[part].get(key) != value:
                        now[part][key] = changes.setdefault(part, {})[key] = value
            self.steps.append(Step(step.caption, changes, step.lifts))
        self.still = still % len(self.steps)
        self.drawn = {part: {key: self._as_drawn(part, key) for key in look} for part, look in now.items()}

    def _as_drawn(self, part: str, key: str) -> Any:
        artists = self.canvas.parts[part]
        if key == "fill":
            return next(to_hex(a.get_facecolor()) for a in artists if isinstance(a, Patch))
        texts = [{"ink": a.get_color(), "text": a.get_text()} for a in artists if isinstance(a, Text)]
        return ({"at": (0, 0), "opacity": 1, "ink": palette.INK} | (texts[0] if texts else {}))[key]

    def apply(self, changes: Look) -> None:
        for part, look in changes.items():
            for artist in self.canvas.parts[part]:
                if "at" in look:
                    artist.set_transform(Affine2D().translate(*look["at"]) + self.canvas.ax.transData)
                if "opacity" in look:
                    artist.set(visible=look["opacity"] > 0, alpha=look["opacity"] if look["opacity"] < 1 else None)
                if isinstance(artist, Text):
                    artist.set(color=look.get("ink", artist.get_color()), text=look.get("text", artist.get_text()))
                elif isinstance(artist, Patch) and "fill" in look and to_rgba(artist.get_facecolor())[3]:
                    artist.set_facecolor(look["fill"])

    @cached_property
    def _caption_size(self) -> float:
        """Adds a strip for the captions below the picture, and gives the size of their type."""
        canvas, size = self.canvas, 20 if self.canvas.width > 700 else 18
        longest = sorted((step.caption for step in self.steps), key=len)[-20:]
        rows = max(len(wrap(caption, canvas.width - 40, size)) for caption in longest)
        canvas.height = self.height + 20 + 1.3 * size * rows
        canvas.figure.set_figheight(canvas.height / 72)
        canvas.ax.set_ylim(canvas.height, 0)
        for row in range(rows):
            canvas.text(12, self.height + 8 + 1.3 * size * (row + 0.5), "", size, part="caption", align="left")
        return size

    def say(self, caption: str) -> None:
        lines = wrap(caption, self.canvas.width - 24, self._caption_size) if caption else []
        for row, artist in enumerate(self.canvas.parts.get("caption", [])):
            artist.set(text=lines[row] if row < len(lines) else "")

    def pose(self, index: int) -> None:
        """Make the figure show this step, caption and all."""
        look: Look = {}
        for step in self.steps[: index + 1]:
            for part, changes in step.changes.items():
                look.setdefault(part, {}).update(changes)
        self.apply(look)
        self.say(self.steps[index].caption)

    def frames(self) -> Iterator[tuple[int, Look, bool]]:
        """Each frame of a film: its step, where the travelling parts are, and whether they have arrived."""
        between = max(1, min(8, 1100 // len(self.steps)))  # a GIF's frames all have to be in memory at once
        at: dict[str, Point] = {}
        for index, step in enumerate(self.steps):
            ends = {part: look["at"] for part, look in step.changes.items() if "at" in look}
            routes = {part: _route(at[part], end, step.lifts.get(part)) for part, end in ends.items() if index}
            at |= ends
            count = between if routes else 1
            for frame in range(1, count + 1):
                yield (
                    index,
                    {part: {"at": _along(route, frame / count)} for part, route in routes.items()},
                    frame == count,
                )


def _route(start: Point, end: Point, lift: float | None) -> list[Point]:
    return [start, end] if lift is None else [start, (start[0], lift), (end[0], lift), end]


def _along(route: list[Point], share: float) -> Point:
    left = share * sum(dist(a, b) for a, b in pairwise(route))
    for a, b in pairwise(route):
        if left < (length := dist(a, b)):
            return a[0] + (b[0] - a[0]) * left / length, a[1] + (b[1] - a[1]) * left / length
        left -= length
    return route[-1]
