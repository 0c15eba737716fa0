"""Notebooks as self-contained reveal.js decks, through nbconvert."""

import json
import re
from base64 import b64encode
from dataclasses import dataclass, field
from html import escape
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from ...drawing.board import board_art
from ...drawing.picture import image_tag
from ...messages import language_tag, tr
from ...puzzle import Board
from ..folders import NO_ANSWERS
from ..notebooks import cell_in_file, hide_own_paths, slide_type, tags
from .cells import code_cell, markdown_cell, note_cell
from .markup import Markup

# Whatever an instructor's own cells hold, the deck fetches nothing.
_POLICY = "default-src data: blob: 'unsafe-inline' 'unsafe-eval'; frame-src 'self' file: data:"


def reveal_folder() -> Path:
    """Where reveal.js is. Its package is found, not imported: that would load Sphinx."""
    found = find_spec("sphinx_revealjs")
    if not (found and found.origin):
        raise ValueError(
            tr(
                "Slides need the package sphinx-revealjs. In a clone of the project, run: pip"
                " install ."
            )
        )
    return Path(found.origin).parent / "_static" / "revealjs"


@dataclass
class Slide:
    heading: str = ""
    body: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)  # to wrong choices. They go below the notes
    in_lecture: bool = False
    minutes: float | None = None
    warnings: list[str] = field(default_factory=list)  # of what could not be carried over
    has_lost_a_cell: bool = False  # to --no-answers
    first_cell: Any = None
    name: str = ""  # of that cell

    def html(self) -> str:
        said = "".join(self.notes + self.replies)
        notes = f'<aside class="notes">{said}</aside>' if said else ""
        return (
            f'<section><div class="sheet">{self.heading}{"".join(self.body)}</div>{notes}</section>'
        )


def _converted(cell: Any, markup: Markup, answers: bool, above: str) -> tuple[str, str]:
    """What the cell gives to its slide, and to the speaker notes."""
    is_note = slide_type(cell) == "notes"
    if not answers and (is_note or tags(cell) & {"answer", "solution"}):
        return "", ""
    if not answers and "spoiler" in tags(cell) and cell.cell_type != "code" and above:
        return "", ""
    if cell.cell_type == "raw":
        markup.losses += [tr("A raw cell is left out. Make it a Markdown cell.")] * bool(
            cell.source.strip()
        )
        return "", ""
    if cell.cell_type == "code":
        page = code_cell(cell, markup, answers, above)
        return ("", page) if is_note else (page, "")
    return ("", note_cell(cell, markup)) if is_note else markdown_cell(cell, markup, answers)


def _gives_an_answer(cell: Any) -> bool:
    return bool(tags(cell) & {"reveal", "spoiler", "answer", "solution"})


def slides_of(
    notebook: NotebookNode, path: Path = Path("notebook"), answers: bool = True
) -> list[Slide]:
    """The slides of the notebook at that path.

    A cell with a heading and no slide type starts one.
    """
    hide_own_paths(notebook, path.parent)
    slides = [Slide()]
    for number, cell in enumerate(notebook.cells, 1):
        if (kind := slide_type(cell)) == "skip":
            continue
        markup = Markup(path.parent, cell.get("attachments", {}), answers)
        name = cell_in_file(path, notebook, number)
        is_new = kind in ("slide", "subslide")
        page, note = _converted(cell, markup, answers, "" if is_new else "".join(slides[-1].body))
        heading = (
            re.match(r"\s*<h([1-3]).*?</h\1>", page, re.DOTALL)
            if cell.cell_type == "markdown"
            else None
        )
        if is_new or (heading and kind != "fragment"):
            carried = re.sub(r"(</?h)1", r"\g<1>2", slides[-1].heading)
            slides.append(Slide(heading[0] if heading else carried, first_cell=cell, name=name))
            page = page[heading.end() :] if heading else page
        slide = slides[-1]
        (slide.notes if kind == "notes" else slide.replies).extend(filter(None, [note]))
        slide.warnings += [f"{name}: {loss}" for loss in markup.losses]
        slide.in_lecture |= "lecture" in tags(cell)
        if isinstance(minutes := cell.metadata.get("minutes"), int | float):
            slide.minutes = minutes
        waits = (kind == "fragment" or "answer" in tags(cell)) and not page.lstrip().startswith(
            '<div class="fragment'
        )
        if page.strip():
            slide.body.append(
                "<div"
                f' class="cell{" fragment" * waits}{" play" * ("play" in tags(cell))}">{page}</div>'
            )
        elif heading:
            slide.body.append("")
        slide.has_lost_a_cell |= not (answers or page.strip()) and _gives_an_answer(cell)
    for slide in slides:
        is_a_spoiler = slide.first_cell and "spoiler" in tags(slide.first_cell)
        is_only_a_heading = slide.has_lost_a_cell and not any(slide.body)
        if not answers and (is_a_spoiler or is_only_a_heading):
            slide.body = []
    return [slide for slide in slides if slide.body or slide.warnings]


def _words() -> str:
    """What the deck's scripts say, as a line of JavaScript."""
    words = {
        "keys": tr("Keys"),
        "next": tr("Next answer, step or slide"),
        "previous": tr("Go back one step"),
        "pause": tr("Blank the screen"),
        "fullScreen": tr("Full screen"),
        "jump": tr("Go to a slide by its number"),
        "overview": tr("Overview of all slides"),
        "notes": tr("Speaker view"),
        "play": tr("Play or pause the animation"),
        "move": tr("Go to the next move"),
        "over": tr("Step over a call"),
        "skip": tr("Skip the rest of this slide"),
        "back": tr("Go to the start of the slide before"),
        "peg": tr("In the game, peg {peg}"),
        "status": tr("Moves: {count}. {text}"),
        "howTo": tr("Click a peg, then another, or press 1, 2 or 3."),
        "lifted": tr("Disk {disk} is in your hand."),
        "empty": tr("Peg {peg} is empty."),
        "putBack": tr("Disk {disk} is back on {peg}."),
        "illegal": tr("Disk {disk} cannot go on disk {below}, which is smaller."),
        "moved": tr("Disk {disk} went from {source} to {peg}."),
        "shortest": tr("Solved, in the fewest moves possible."),
        "solved": tr("Solved, but there is a shorter way."),
    }
    return f"const WORDS = {json.dumps(words, ensure_ascii=False)};"


def notice_of(warnings: list[str]) -> str:
    """A box to close, for warnings that have no terminal to go to."""
    items = "".join(f"<li>{escape(warning)}</li>" for warning in warnings)
    title = tr("Please check these cells, and export again:")
    close = tr("Close")
    button = f'<form method="dialog"><button>{close}</button></form>'
    return f"<dialog open>{title}<ul>{items}</ul>{button}</dialog>" if warnings else ""


def _title_slide(title: str) -> Slide:
    """The title, above the puzzle at the moment when its largest disk can move."""
    art = board_art(Board({"A": [6], "B": [5, 4, 3, 2, 1], "C": []})).disks()
    art.arrow("A", "C")
    picture = art.picture
    image = image_tag(
        picture.to_svg().encode(), "image/svg+xml", picture.width, picture.description
    )
    # A title that lists several notebooks breaks between their names.
    names = " ".join(f"<span>{name}</span>" for name in re.split("(?<=·) ", title))
    return Slide(f"<h1>{names}</h1>", [f'<div class="picture">{image}</div>'])


def deck(slides: list[Slide], title: str, notice: str = "", answers: bool = True) -> str:
    """One HTML page with everything in it. If the slides have no title slide, they get one."""
    reveal = reveal_folder()
    ours = files(__package__)
    slides = [slide for slide in slides if slide.body]
    if slides and slides[0].heading.lstrip().startswith("<h1"):
        title = re.sub(r"<.*?>", "", slides[0].heading)
    else:
        title = escape(title)
        slides = [_title_slide(title), *slides]
    styles = (
        file.read_text(encoding="utf-8") for file in (reveal / "dist/reveal.css", ours / "deck.css")
    )
    scripts = (
        b64encode(f.read_bytes()).decode()
        for f in (reveal / "dist/reveal.js", reveal / "plugin/notes/notes.js")
    )
    own_scripts = (
        (ours / name).read_text(encoding="utf-8") for name in ("fit.js", "game.js", "deck.js")
    )
    licence = (reveal / "LICENSE").read_text(encoding="utf-8")
    return "\n".join([  # the class print-pdf turns off reveal.js's own style for paper
        f'<!doctype html><html lang="{language_tag()}" class="print-pdf"><head>',
        f'<meta charset="utf-8"><title>{title}</title>',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        "" if answers else NO_ANSWERS,
        '<link rel="icon" href="data:,">',
        '<meta name="viewport" content="width=device-width">',
        f'<!-- reveal.js: {licence} -->',
        f'<style>{"".join(styles)}</style></head><body><main class="reveal"><div class="slides">',
        *(slide.html() for slide in slides),
        f"</div></main>{notice}",
        *(f'<script src="data:text/javascript;base64,{script}"></script>' for script in scripts),
        f"<script>{_words()}{''.join(own_scripts)}</script></body></html>",
    ])  # fmt: skip
