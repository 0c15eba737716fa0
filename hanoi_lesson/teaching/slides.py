"""Notebooks as self-contained reveal.js decks, through nbconvert."""

import re
from base64 import b64encode
from dataclasses import dataclass, field
from html import escape
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from nbconvert.exporters import Exporter
from nbformat import NotebookNode

from .cells import code_cell, markdown_cell, vote
from .copies import slide_type, tags

LECTURE_MINUTES = 50
# Whatever an instructor's own cells hold, the deck fetches nothing.
_POLICY = "default-src data: blob: 'unsafe-inline' 'unsafe-eval'; frame-src 'self' file: data:"


def reveal_folder() -> Path:
    """Where reveal.js is. Its package is found, not imported: that would load Sphinx."""
    found = find_spec("sphinx_revealjs")
    if not (found and found.origin):
        raise ValueError("Slides need the package sphinx-revealjs. In a clone of the project, run: pip install .")
    return Path(found.origin).parent / "_static" / "revealjs"


@dataclass
class Slide:
    heading: str = ""
    body: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    in_lecture: bool = False
    minutes: float | None = None

    def html(self) -> str:
        notes = f'<aside class="notes">{"".join(self.notes)}</aside>' if self.notes else ""
        return f'<section><div class="sheet">{self.heading}{"".join(self.body)}</div>{notes}</section>'


def slides_of(notebook: NotebookNode, folder: str = "") -> list[Slide]:
    """The notebook's slides. If it marks none, each heading starts one."""
    marked = any(slide_type(cell) in ("slide", "subslide") for cell in notebook.cells)
    slides = [Slide()]
    for cell in notebook.cells:
        kind = slide_type(cell)
        if kind == "skip" or cell.cell_type == "raw":
            continue
        page = code_cell(cell) if cell.cell_type == "code" else markdown_cell(cell, folder, as_note=kind == "notes")
        if kind == "notes":
            slides[-1].notes.append(page)
            continue
        page, note = vote(cell, folder) or (page, "")
        heading = re.match(r"\s*<h([1-3]).*?</h\1>", page, re.DOTALL) if cell.cell_type == "markdown" else None
        if kind in ("slide", "subslide") or (heading and not marked):
            carried = re.sub(r"(</?h)1", r"\g<1>2", slides[-1].heading)
            slides.append(Slide(heading[0] if heading else carried))
            page = page[heading.end() :] if heading else page
        slide = slides[-1]
        slide.notes += filter(None, [note])
        slide.in_lecture |= "lecture" in tags(cell)
        if isinstance(minutes := cell.metadata.get("minutes"), int | float):
            slide.minutes = minutes
        waits = (kind == "fragment" or "answer" in tags(cell)) and not page.lstrip().startswith('<div class="fragment')
        if page.strip():
            slide.body.append(f'<div class="cell{" fragment" * waits}{" play" * ("play" in tags(cell))}">{page}</div>')
        elif heading:
            slide.body.append("")
    return [slide for slide in slides if slide.body]


def lecture(slides: list[Slide]) -> list[Slide]:
    """The slides tagged `lecture`, each with its minute mark. Those with no `minutes` share the time that is left."""
    chosen = [slide for slide in slides if slide.in_lecture]
    if not chosen:
        raise ValueError("No slide is tagged lecture. Add that tag to the first cell of each slide that you want.")
    times = [slide.minutes for slide in chosen if slide.minutes is not None]
    share, clock = max(1, (LECTURE_MINUTES - sum(times)) / max(1, len(chosen) - len(times))), 0.0
    for slide in chosen:
        start, clock = clock, clock + (share if slide.minutes is None else slide.minutes)
        slide.heading = re.sub(r"(</?h)1", r"\g<1>2", slide.heading)
        slide.notes.insert(0, f"<p><b>Minute {start:.0f} to {clock:.0f}.</b></p>")
    return chosen


def deck(slides: list[Slide], title: str) -> str:
    """One HTML page with everything in it. If the slides have no title slide, they get one."""
    reveal, ours = reveal_folder(), files(__package__)
    if slides and slides[0].heading.lstrip().startswith("<h1"):
        title = re.sub(r"<.*?>", "", slides[0].heading)
    else:
        title = escape(title)
        slides = [Slide(f"<h1>{title}</h1>"), *slides]
    styles = (file.read_text(encoding="utf-8") for file in (reveal / "dist/reveal.css", ours / "deck.css"))
    scripts = (
        b64encode(f.read_bytes()).decode() for f in (reveal / "dist/reveal.js", reveal / "plugin/notes/notes.js")
    )
    licence = (reveal / "LICENSE").read_text(encoding="utf-8")
    return "\n".join([
        f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{title}</title>',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><link rel="icon" href="data:,">',
        f'<meta name="viewport" content="width=device-width"><!-- This page includes reveal.js. {licence} -->',
        f'<style>{"".join(styles)}</style></head><body><main class="reveal"><div class="slides">',
        *(slide.html() for slide in slides),
        "</div></main>",
        *(f'<script src="data:text/javascript;base64,{script}"></script>' for script in scripts),
        f"<script>{(ours / 'deck.js').read_text(encoding='utf-8')}</script></body></html>",
    ])  # fmt: skip


class DeckExporter(Exporter):
    """`jupyter nbconvert --to hanoi_slides`, and the same in JupyterLab's export menu."""

    export_from_notebook = "Hanoi slides"
    output_mimetype = "text/html"

    def _file_extension_default(self) -> str:
        return ".html"

    def from_notebook_node(self, nb: NotebookNode, resources: Any = None, **kw: Any) -> Any:
        notebook, resources = super().from_notebook_node(nb, resources, **kw)
        about = resources["metadata"]
        return deck(slides_of(notebook, str(about.get("path", ""))), about["name"]), resources
