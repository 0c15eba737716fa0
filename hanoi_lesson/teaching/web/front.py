"""The site's front page."""

import json
import re
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

import nbformat

from ...animation.moves import animate
from ...solvers import solve
from .runtime import FILES

_LECTURE = '<p>For a projector, there is <a href="lecture.html">the lecture</a>, as slides.</p>'


def _item(name: str, content: bytes) -> str:
    """A link, with the notebook's title, its opening question and its length, as far as it gives them."""
    opening = "\n".join(c.source for c in nbformat.reads(content.decode(), 4).cells[:2] if c.cell_type == "markdown")
    patterns = r"^# +(.+)", r"^\*\*(.+)\*\*$", r"takes? (about \w+ (?:minutes|hours))"
    title, question, length = (found[1] if (found := re.search(p, opening, re.MULTILINE)) else "" for p in patterns)
    parts = f"<b>{escape(title or Path(name).stem)}</b> <small>{length}</small><span>{escape(question)}</span>"
    return f'<li><a href="notebooks/index.html?path={quote(name)}">{parts}</a></li>'


def front_page(notebooks: dict[str, bytes], has_lecture: bool) -> str:
    return Template(Path(__file__).with_name("front.html").read_text(encoding="utf-8")).substitute(
        picture=animate(solve(4)).to_html(),
        notebooks="".join(_item(name, content) for name, content in notebooks.items()),
        lecture=_LECTURE if has_lecture else "",
        runtime=json.dumps(FILES),
    )
