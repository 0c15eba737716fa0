"""The object that the reader holds: one animation, and its ways of being shown."""

from base64 import b64encode
from collections.abc import Callable
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from matplotlib.animation import FuncAnimation

from ..drawing.display import png
from ..files import write_whole
from .gif import FRAME_MS, PAUSE_MS, gif
from .page import page
from .timeline import Look, Timeline


class Scene:
    """An animation. In a notebook it shows as a player, or as a still where scripts do not run."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline

    @property
    def captions(self) -> list[str]:
        """A sentence for each step, the start included."""
        return [step.caption for step in self._timeline.steps]

    @cached_property
    def _still(self) -> bytes:
        self._timeline.pose(self._timeline.still)
        return png(self._timeline.canvas.figure, scale=1.25)

    def to_html(self) -> str:
        """The player, as HTML to put in any page."""
        return page(self._timeline, self._still)

    def _document(self) -> bytes:
        title = escape(self._timeline.description)
        head = f'<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>{title}</title>'
        return f'<!doctype html><html lang="en">{head}<main>{self.to_html()}</main></html>'.encode()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the scene as a .gif, as an .html page, or its still as a .png."""
        makers: dict[str, Callable[[], bytes]] = {
            ".gif": lambda: gif(self._timeline),
            ".html": self._document,
            ".png": lambda: self._still,
        }
        file = Path(path)
        if file.suffix.lower() not in makers:
            raise ValueError(f"Save as .gif, .html or .png, not {file.name!r}. For video, use .to_matplotlib().save.")
        if not file.parent.is_dir():
            raise FileNotFoundError(f"There is no folder {file.parent} to save {file.name} in.")
        write_whole(file, makers[file.suffix.lower()]())

    def to_matplotlib(self) -> FuncAnimation:
        """The scene as a matplotlib animation, for its other formats such as MP4."""
        timeline = self._timeline
        # Its frames all last as long as each other, so a pause is a frame repeated.
        frames = [frame for frame in timeline.frames() for _ in range(PAUSE_MS // FRAME_MS if frame[2] else 1)]

        def show(frame: tuple[int, Look, bool]) -> list[Any]:
            timeline.pose(frame[0])
            timeline.apply(frame[1])
            return []

        timeline.pose(0)
        return FuncAnimation(timeline.canvas.figure, show, frames, interval=FRAME_MS)

    def __repr__(self) -> str:
        captions = self.captions
        shown = captions if len(captions) <= 64 else [*captions[:8], "…", *captions[-8:]]
        return "\n".join([self._timeline.description, *shown])

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return {"text/html": self.to_html(), "image/png": b64encode(self._still).decode(), "text/plain": repr(self)}
