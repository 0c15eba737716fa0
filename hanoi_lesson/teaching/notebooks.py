"""Finds and reads notebooks, and the parts of their cells."""

import json
import os
import re
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from ..messages import tr
from ..words import shorten

_OUTPUTS: dict[str, dict[str, Any]] = {  # what each kind must have
    "stream": {"name": "stdout", "text": ""},
    "display_data": {"data": {}, "metadata": {}},
    "execute_result": {"data": {}, "metadata": {}, "execution_count": None},
    "error": {"ename": "", "evalue": "", "traceback": []},
}
_TAGS = ("answer", "check", "exercise", "hint", "solution", "spoiler")
_SPELLINGS = {f"{tag}s": tag for tag in _TAGS} | {"答案": "answer", "note": "notes"}


def notebooks_in(folder: Path) -> list[Path]:
    """The notebooks in a folder, in the order of their names."""
    if not (found := sorted(path for path in folder.iterdir() if is_notebook(path))):
        raise ValueError(tr("There are no notebooks in {folder}.", folder=folder))
    return found


def is_notebook(path: Path) -> bool:
    """A file whose name starts with a dot is one that an editor or macOS has left."""
    return path.suffix.lower() == ".ipynb" and not path.name.startswith(".") and not path.is_dir()


def _new_id(number: int, sources_only: bool) -> str:
    """A handed-in cell with no id must not be taken for the teacher's cell of that number."""
    return f"unknown-{number}" if sources_only else f"cell-{number}"


def _completed(cell: dict[str, Any], number: int, sources_only: bool) -> dict[str, Any]:
    """The cell, with what PyCharm and VS Code leave out, and Jupyter does not miss."""
    metadata = cell.get("metadata") or {}
    if sources_only:
        kind = "code" if cell.get("cell_type") == "code" else "raw"
        kept = [tag for tag in _TAGS if tag in str(metadata.get("tags")).lower()]
        cell = {"cell_type": kind, "source": cell.get("source") or "", "id": cell.get("id")}
        metadata = {"tags": kept}
    new_id = _new_id(number, sources_only)
    has_an_id = re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", str(cell.get("id") or ""))
    cell = cell | {"id": str(cell["id"]) if has_an_id else new_id, "metadata": metadata}
    if cell.get("cell_type") != "code":
        return cell
    outputs = [_OUTPUTS.get(o.get("output_type"), {}) | o for o in cell.get("outputs") or []]
    return {"execution_count": None} | cell | {"outputs": outputs}


def read_notebook(path: Path, sources_only: bool = False) -> NotebookNode:
    """The notebook, or an error of one line that says what is wrong with the file.

    With `sources_only`, no fault in an output or in metadata matters.
    """
    data = path.read_bytes()
    try:
        content = json.loads(data)
        if content["nbformat"] == 4:  # reading would only log a fault
            cells = [
                _completed(cell, n, sources_only) for n, cell in enumerate(content["cells"], 1)
            ]
            ids = Counter(cell["id"] for cell in cells)
            for number, cell in enumerate(cells, 1):
                cell["id"] = cell["id"] if ids[cell["id"]] == 1 else _new_id(number, sources_only)
            content["metadata"] = {} if sources_only else content.get("metadata") or {}
            content |= {"cells": cells, "nbformat": 4, "nbformat_minor": 5}
            only_cells = content | {"metadata": {}}
            if problem := next(
                nbformat.validator.iter_validate(only_cells, relax_add_props=True), None
            ):
                reason = (
                    tr("it has no known type") if problem.validator == "oneOf" else problem.message
                )
                if len(problem.absolute_path) > 1:
                    reason = tr(
                        "cell {number}: {reason}",
                        number=problem.absolute_path[1] + 1,
                        reason=reason,
                    )
                raise ValueError(reason)
        notebook: NotebookNode = nbformat.convert(nbformat.reader.reads(json.dumps(content)), 4)
    except Exception as error:  # nbformat can raise anything at a damaged file
        reason = str(error).partition("\n")[0][:80]
        raise ValueError(
            tr("{path} is broken, or is not a notebook: {reason}", path=path, reason=reason)
        ) from None
    return notebook


def tags(cell: Any) -> set[str]:
    """In the lesson's own spelling, however they were typed."""
    typed = (tag.strip().lower() for tag in cell.metadata.get("tags", []))
    return {_SPELLINGS.get(tag, tag) for tag in typed}


def slide_type(cell: Any) -> str:
    """Empty if none has been chosen. The tag `notes` is taken for that type."""
    if "notes" in tags(cell):
        return "notes"
    slideshow = cell.metadata.get("slideshow")
    return str(slideshow.get("slide_type") or "") if isinstance(slideshow, dict) else ""


def hide_own_paths(notebook: NotebookNode, folder: Path) -> None:
    """Takes the places on this machine out of the texts that its cells have saved."""
    places = [folder.resolve(), Path(sys.prefix), Path(sys.base_prefix), Path.home()]
    pattern = "|".join(re.escape(f"{place}{os.sep}") for place in places if place.name)
    hidden = partial(re.compile(pattern or "(?!)").sub, "…/")
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        for holder, key in (
            (output, "text"),
            (output, "evalue"),
            (output.get("data", {}), "text/plain"),
        ):
            if key in holder:
                holder[key] = hidden(holder[key])
        if "traceback" in output:
            output.traceback = [*map(hidden, output.traceback)]


def is_for_teachers(cell: Any) -> bool:
    """Whether a handout leaves it out: it is an answer, or a speaker note."""
    return slide_type(cell) == "notes" or bool(tags(cell) & {"solution", "answer"})


def cell_name(number: int, cell: Any) -> str:
    """How a message names a cell. JupyterLab's status bar counts them in the same way, from 1."""
    first_line = cell.source.strip().partition("\n")[0].lstrip("# ")
    return tr("cell {number} (“{text}”)", number=number, text=shorten(first_line, 40))


def cell_in_file(path: Path, notebook: NotebookNode, number: int) -> str:
    """How a message names a cell, with its file."""
    return f"{path.name}, {cell_name(number, notebook.cells[number - 1])}"
