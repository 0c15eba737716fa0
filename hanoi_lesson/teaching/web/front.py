"""The site's front page."""

import re
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode

from ...messages import language_tag, tr
from ...showing import animate
from ...solvers import solve
from ..notebooks import tags


def _item(name: str, notebook: NotebookNode) -> str:
    """A link, with the notebook's title, opening question and length, if it has them."""
    opening = "\n".join(cell.source for cell in notebook.cells[:2] if cell.cell_type == "markdown")
    matches = (
        re.search(pattern, opening, re.MULTILINE) for pattern in (r"^# +(.+)", r"^\*\*(.+)\*\*$")
    )
    title, question = (match[1] if match else "" for match in matches)
    minutes = notebook.metadata.get("hanoi_minutes")
    length = tr("about {minutes} minutes", minutes=minutes) if isinstance(minutes, int) else ""
    parts = (
        f"<b>{escape(title or Path(name).stem)}</b>"
        f" <small>{length}</small><span>{escape(question)}</span>"
    )
    return f'<li><a href="notebooks/index.html?path={quote(name)}">{parts}</a></li>'


def _lists(contents: dict[str, bytes]) -> str:
    """The core, which ends with the last notebook that the lecture draws on; and then the rest."""
    notebooks = {name: nbformat.reads(text.decode(), 4) for name, text in contents.items()}
    items = [_item(name, notebook) for name, notebook in notebooks.items()]
    in_lecture = [
        number
        for number, notebook in enumerate(notebooks.values(), 1)
        if any("lecture" in tags(cell) for cell in notebook.cells)
    ]
    count = max(in_lecture, default=len(items))
    core, rest = "".join(items[:count]), "".join(items[count:])
    heading = tr("Then go further")
    further = f'<h2>{heading}</h2><ol class="further" start="{count + 1}">{rest}</ol>'
    return f"<ol>{core}</ol>{further if rest else ''}"


def front_page(notebooks: dict[str, bytes], has_lecture: bool) -> str:
    lecture = tr('For a projector, there is <a href="lecture.html">the lecture</a>, as slides.')
    return Template(Path(__file__).with_name("front.html").read_text(encoding="utf-8")).substitute(
        language=language_tag(),
        picture=animate(solve(4)).to_html(),
        notebooks=_lists(notebooks),
        lecture=f"<p>{lecture}</p>" if has_lecture else "",
        title=tr("Recursion and the Tower of Hanoi"),
        promise=tr(
            "Learn to write a function that calls itself. Python runs in this browser, so there is"
            " nothing to install."
        ),
        start=tr("Start with the first notebook"),
        loading=tr("Python is loading. You can open a notebook, and start to read."),
        loaded=escape(tr("Python has loaded. Each notebook takes a few seconds to start it.")),
        failed=escape(
            tr(
                "Python could not be loaded. Open this site through a web server, not as a file,"
                " and check the network."
            )
        ),
        earlier=tr("Your other notebooks"),
        kept=tr(
            "This browser also keeps these, which the list below does not have. Work from an"
            " earlier version of the lesson is here."
        ),
        your_work=tr("Your work stays in this browser"),
        saving=tr(
            "It is saved every few seconds, on this device only. It is lost if you clear the"
            " browser's data, or close a private window. Safari may also delete it after a week"
            " with no visit."
        ),
        handing_in=tr(
            "To keep a notebook or hand it in, choose <b>File</b>, then <b>Download</b>. That gives"
            ' you an <code>.ipynb</code> file. In <a href="tree/index.html">your files</a>, you can'
            " upload it again. Delete a notebook there to get a fresh copy."
        ),
        endless=tr("If a cell never ends"),
        restarting=tr(
            "The ■ button cannot stop it here. Choose <b>Kernel</b>, then <b>Restart Kernel</b>, or"
            " reload the page. Then run the cells again from the top."
        ),
    )
