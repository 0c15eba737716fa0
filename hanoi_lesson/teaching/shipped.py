"""The lesson's own cells, as this package carries them, in each language."""

from collections.abc import Iterator
from functools import cache

import nbformat
from nbformat import NotebookNode

from ..bound_names import names_bound
from ..files import MASTER
from ..messages import ENGLISH, languages
from .notebooks import notebooks_in, tags


@cache
def cells_by_id(code: str) -> dict[str, NotebookNode]:
    """The lesson's cells in that language, by their ids."""
    paths = notebooks_in(MASTER if code == ENGLISH else MASTER / code)
    notebooks = (nbformat.reader.reads(path.read_text(encoding="utf-8")) for path in paths)
    return {cell.id: cell for notebook in notebooks for cell in notebook.cells}


def shipped_cells() -> Iterator[NotebookNode]:
    """In every language."""
    return (cell for code in languages() for cell in cells_by_id(code).values())


@cache
def _translations(code: str) -> dict[str, str]:
    """From the source of each cell of the lesson, in any language, to its source in this one."""
    return {cell.source: cells_by_id(code)[cell.id].source for cell in shipped_cells()}


def translated_source(source: str, code: str) -> str:
    """A cell of the lesson in that language. Any other stays as it is."""
    return _translations(code).get(source, source)


def output_texts(cell: NotebookNode) -> list[str]:
    outputs = cell.get("outputs", [])
    return [output.get("text") or output.get("data", {}).get("text/plain") for output in outputs]


def is_shipped(cell: NotebookNode, with_outputs: bool = False) -> bool:
    """Whether the lesson has a cell with this source, and perhaps with these outputs."""
    if not with_outputs:
        return cell.source in _translations(ENGLISH)
    twins = (other for other in shipped_cells() if other.source == cell.source)
    return any(output_texts(other) == output_texts(cell) for other in twins)


@cache
def shipped_stubs(code: str) -> dict[str, NotebookNode]:
    """The lesson's exercise cells in that language, by their names."""
    cells = cells_by_id(code).values()
    return {names_bound(cell.source)[0]: cell for cell in cells if "exercise" in tags(cell)}


def is_shipped_stub(source: str) -> bool:
    """Whether it is one of the lesson's exercise cells, unchanged, and so holds no answer."""
    return any(
        source == stub.source for code in languages() for stub in shipped_stubs(code).values()
    )
