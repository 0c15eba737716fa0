"""Fits a notebook to Python in the browser, which has no matplotlib."""

import ast
import json
import re
import sys
from html import escape
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ...messages import tr
from ..lab import keep_stills
from ..syntax import statements
from ..used_files import files_used
from .runtime import IMPORTABLE

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def _imports(source: str) -> set[str]:
    nodes = [node for statement in statements(source) or [] for node in ast.walk(statement)]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [
        node.module or "" for node in nodes if isinstance(node, ast.ImportFrom) and not node.level
    ]
    return {name.partition(".")[0] for name in names}


def _freeze(cell: NotebookNode) -> None:
    """Turns the cell into Markdown: its saved pictures, and its code in a fold."""
    pictures = [
        output.data for output in cell.pop("outputs") if "image/png" in output.get("data", {})
    ]
    cell.attachments = {
        f"{n}.png": {"image/png": data["image/png"]} for n, data in enumerate(pictures)
    }
    texts = (
        re.sub(r"[\s\[\]$]+", " ", escape(data.get("text/plain", tr("A plot"))))
        for data in pictures
    )
    images = [f"![{text}](attachment:{name})" for text, name in zip(texts, cell.attachments)]
    note = tr(
        "This is a saved picture. It was drawn with matplotlib, which does not run on this site."
    )
    summary = tr("Its code")
    code = f"````python\n{cell.source}\n````"
    cell.cell_type = "markdown"
    cell.source = "\n\n".join(
        [*images, f"<details><summary>{summary}</summary>", note, code, "</details>"]
    )
    cell.metadata.pop("jupyter", None)
    del cell["execution_count"]


def _adapt_cell(cell: NotebookNode, folder: Path) -> list[str]:
    files = files_used(cell.source, folder)[0]
    modules = [
        code.decode("utf-8-sig", "replace") for n, code in files.items() if n.endswith(".py")
    ]
    own = {re.split(r"[./]", name)[0] for name in files}
    lacking = set[str]().union(*map(_imports, [cell.source, *modules]))
    lacking -= {*own, *sys.stdlib_module_names, *IMPORTABLE}
    if "matplotlib" in lacking and any(
        "image/png" in output.get("data", {}) for output in cell.outputs
    ):
        _freeze(cell)
        return []
    return [
        tr("The site has no {name}, so this cell will fail there.", name=name)
        for name in sorted(lacking)
    ]


def adapt(folder: Path, notebook: NotebookNode) -> dict[int, list[str]]:
    """Changes the notebook. Gives warnings, by the numbers of their cells."""
    notebook.metadata.kernelspec = _KERNEL
    keep_stills(notebook)
    return {
        number: _adapt_cell(cell, folder)
        for number, cell in enumerate(notebook.cells, 1)
        if cell.cell_type == "code"
    }


def trusted(content: bytes) -> bytes:
    """The file as a Jupyter server would give it, so that its saved players work at once.

    Its cells are marked as trusted, and its outputs are whole strings: JupyterLite would join lines
    with commas.
    """
    notebook = nbformat.reads(content.decode(), 4)
    for cell in notebook.cells:
        cell.metadata.trusted = True
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()
