"""The lesson's notebooks in each language.

English is the master. Each other language is a folder inside it, whose cells have the same ids.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from functools import cache
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..cell_log import defined
from ..files import MASTER
from ..messages import ENGLISH, language, languages
from .notebooks import is_notebook, notebooks_in, read_notebook, tags

LANGUAGE = "hanoi_language"  # in the metadata of a notebook that is not in English
_BOLD = re.compile(
    r"(?s)(`+).+?\1|\*\*(?P<words>[^\n]+?)(?P<stop>[。，！？：；]?)\*\*(?=(?P<next>\w?))"
)


def language_of(notebook: NotebookNode) -> str:
    code = notebook.metadata.get(LANGUAGE)
    return str(code) if code in languages() else ENGLISH


def language_in(place: Path) -> str | None:
    """That of a notebook, or of the first in a folder; if there is one."""
    with suppress(OSError, ValueError):
        paths = sorted(filter(is_notebook, place.iterdir())) if place.is_dir() else [place]
        for path in paths:
            return language_of(read_notebook(path))
    return None


def source_folder(folder: Path) -> Path:
    """Where the notebooks for the language in use are: in a subfolder of its name, if any."""
    return folder / language() if language_in(folder / language()) == language() else folder


@cache
def _shipped(code: str) -> dict[str, NotebookNode]:
    """The lesson's cells in that language, by their ids."""
    paths = notebooks_in(MASTER if code == ENGLISH else MASTER / code)
    notebooks = (nbformat.reader.reads(path.read_text(encoding="utf-8")) for path in paths)
    return {cell.id: cell for notebook in notebooks for cell in notebook.cells}


def shipped_cells() -> Iterator[NotebookNode]:
    """In every language."""
    return (cell for code in languages() for cell in _shipped(code).values())


@cache
def _translations(code: str) -> dict[str, str]:
    """From the source of each cell of the lesson, in any language, to its source in this one."""
    return {cell.source: _shipped(code)[cell.id].source for cell in shipped_cells()}


def translated_source(source: str, code: str) -> str:
    """A cell of the lesson in that language. Any other stays as it is."""
    return _translations(code).get(source, source)


def _said(cell: NotebookNode) -> list[str]:
    outputs = cell.get("outputs", [])
    return [output.get("text") or output.get("data", {}).get("text/plain") for output in outputs]


def is_shipped(cell: NotebookNode, with_outputs: bool = False) -> bool:
    """Whether the lesson has a cell with this source, and perhaps with these outputs."""
    if not with_outputs:
        return cell.source in _translations(ENGLISH)
    twins = (other for other in shipped_cells() if other.source == cell.source)
    return any(_said(other) == _said(cell) for other in twins)


@cache
def shipped_stubs(code: str) -> dict[str, NotebookNode]:
    """The lesson's exercise cells in that language, by their names."""
    cells = _shipped(code).values()
    return {defined(cell.source)[0]: cell for cell in cells if "exercise" in tags(cell)}


def is_shipped_stub(source: str) -> bool:
    """Whether it is one of the lesson's exercise cells, unchanged, and so holds no answer."""
    return any(
        source == stub.source for code in languages() for stub in shipped_stubs(code).values()
    )


def with_language(source: str, code: str) -> str:
    """A first cell that chooses this language. A comment that labels its fold stays on top."""
    source = re.sub(r"from hanoi_lesson import use_language\n|\s*use_language\(.*\)", "", source)
    if code == ENGLISH:
        return source
    label = "".join(re.findall(r"\A#.*\n", source))
    gap = "\n\n\n" if "\ndef " in source else "\n\n"
    rest = source.removeprefix(label).rstrip()
    return f'{label}from hanoi_lesson import use_language\n{rest}{gap}use_language("{code}")'


def check_in_language(source: str, code: str) -> str:
    """A check cell that chooses its language itself: after a restart it may be the first to run."""
    imports, call = source.split("\n")
    return f'{imports}, use_language\nuse_language("{code}")\n{call}'


def read_translated(path: Path) -> NotebookNode:
    """A teacher's notebook, with the cells that are still the lesson's in the language in use."""
    notebook = read_notebook(path)
    code = language()
    if (old := language_of(notebook)) == code:
        return notebook
    for cell in notebook.cells:
        own = _shipped(old).get(cell.get("id"))
        if own and own.source == cell.source and cell.get("outputs") and _said(own) == _said(cell):
            cell.outputs = deepcopy(_shipped(code)[cell.id].outputs)
        cell.source = translated_source(cell.source, code)
    for cell in notebook.cells:
        if cell.cell_type == "code" and "hanoi_lesson" in cell.source:
            cell.source = with_language(cell.source, code)
            break
    notebook.metadata[LANGUAGE] = code
    return notebook


def with_bold_repaired(markdown: str) -> str:
    """Markdown does not make **对。**三个 bold, so the full stop moves outside the stars.

    >>> with_bold_repaired("**对。**三个，**甲**。**乙** `**丙。**`")
    '**对**。三个，**甲**。**乙** `**丙。**`'
    """

    def repaired(bold: re.Match[str]) -> str:
        return f"**{bold['words']}**{bold['stop']}" if bold["next"] else bold[0]

    return _BOLD.sub(repaired, markdown)
