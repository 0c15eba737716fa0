"""The object that the reader holds: one animation, and its ways of being shown."""

from __future__ import annotations

import tempfile
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..drawing.display import bundle, still_note
from ..drawing.picture import Picture
from ..files import write_whole
from ..messages import language_tag, tr
from ..puzzle import whole_number
from .page import page
from .timeline import Timeline

if TYPE_CHECKING:
    from matplotlib.animation import FuncAnimation

_SCALE = 1.25  # pixels a point, in a still


class Scene:
    """An animation. In a notebook it shows as a player, or as a still where scripts do not run."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline

    @property
    def captions(self) -> list[str]:
        """A sentence for each step, the start included."""
        return [step.caption for step in self._timeline.steps]

    def at(self, step: int) -> Picture:
        """The picture at one step, with its caption. Steps are numbered as in `captions`."""
        last = len(self._timeline.steps) - 1
        return self._timeline.at(whole_number(step, "step", 0, last))

    @cached_property
    def _still(self) -> dict[str, Any]:
        return bundle(self._timeline.at(self._timeline.still), _SCALE)

    def to_html(self) -> str:
        """The player, as HTML to put in any page."""
        return page(self._timeline, self._still["text/html"])

    def _document(self) -> bytes:
        title = escape(self._timeline.picture.description)
        head = (
            '<meta charset="utf-8"><meta name="viewport"'
            f' content="width=device-width"><title>{title}</title>'
        )
        page = f'<!doctype html><html lang="{language_tag()}">{head}'
        return f"{page}<main>{self.to_html()}</main></html>".encode()

    def _drawable(self) -> Timeline:
        """The timeline, if matplotlib has a font for all of its text."""
        from ..drawing.fonts import require_font

        require_font(f"{self._timeline.picture.shapes}{self._timeline.steps}")
        return self._timeline

    def _gif(self) -> bytes:
        from .video import gif

        return gif(self._drawable())

    def _png(self) -> bytes:
        from ..drawing.painter import Painter
        from ..drawing.pixels import png

        return png(Painter(self._drawable().at(self._timeline.still)).figure, _SCALE)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the scene as a .gif, as an .html page, or its still as a .png."""
        writers = {".gif": self._gif, ".html": self._document, ".png": self._png}
        file = Path(path)
        if file.suffix.lower() not in writers:
            raise ValueError(
                tr(
                    "Save as .gif, .html or .png, not {name!r}. For video, use"
                    " .to_matplotlib().save.",
                    name=file.name,
                )
            )
        if not file.parent.is_dir():
            raise FileNotFoundError(
                tr(
                    "There is no folder {folder} to save {name} in.",
                    folder=file.parent,
                    name=file.name,
                )
            )
        write_whole(file, writers[file.suffix.lower()]())

    def show(self) -> None:
        """Opens the player in a browser, for a script or a terminal. It does not wait.

        The page is a temporary file that is left in place, as the browser may read it later.
        """
        import webbrowser

        with tempfile.NamedTemporaryFile(prefix="hanoi-", suffix=".html", delete=False) as file:
            file.write(self._document())
        if not webbrowser.open(Path(file.name).as_uri()):
            print(tr("No browser could be opened. The player is in {file}.", file=file.name))

    def to_matplotlib(self) -> FuncAnimation:
        """The scene as a matplotlib animation, for its other formats such as MP4."""
        from .video import func_animation

        return func_animation(self._drawable())

    def __repr__(self) -> str:
        if self._timeline.votes:  # any later caption would give an answer away
            return self.at(self._timeline.still).description
        captions = self.captions
        shown = captions if len(captions) <= 64 else [*captions[:8], "…", *captions[-8:]]
        return "\n".join([self._timeline.picture.description, *shown])

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        player = page(self._timeline, self._still["text/html"] + still_note())
        return self._still | {"text/html": player, "text/plain": repr(self)}
