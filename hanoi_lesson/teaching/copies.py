"""Finds, reads and copies the lesson's notebooks."""

import json
import os
from pathlib import Path
from typing import Any, Literal

import nbformat
from nbformat import NotebookNode

from ..files import write_whole

_PACKAGE = Path(__file__).resolve().parent.parent
MASTER = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"  # in a wheel, or a clone
Edition = Literal["full", "learner", "handout"]


def notebooks_in(folder: Path) -> list[Path]:
    """The notebooks in a folder, in the order of their names."""
    if not (found := sorted(folder.glob("*.ipynb"))):
        raise ValueError(f"There are no notebooks in {folder}.")
    return found


def read_notebook(path: Path) -> NotebookNode:
    """The notebook, or an error of one line that says what is wrong with the file."""
    data = path.read_bytes()
    try:
        content = json.loads(data)
        if content["nbformat"] == 4:  # validation would quietly repair some faults, and only log the others
            problem = next(nbformat.validator.iter_validate(content, relax_add_props=True), None)
            if problem and "'id'" not in problem.message:
                raise ValueError(problem.message)
        notebook: NotebookNode = nbformat.convert(nbformat.reader.reads(json.dumps(content)), 4)
    except (ValueError, KeyError, TypeError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} is broken, or is not a notebook: {str(error).splitlines()[0][:80]}") from None
    return notebook


def tags(cell: Any) -> set[str]:
    return set(cell.metadata.get("tags", []))


def slide_type(cell: Any) -> str:
    return str(cell.metadata.get("slideshow", {}).get("slide_type") or "-")


def _cut(notebook: NotebookNode, edition: Edition) -> NotebookNode:
    """A learner gets no speaker notes, and no output that answers a question. A handout has no answers at all."""
    left_out = {"solution", "answer"} if edition == "handout" else set()
    notebook.cells = [cell for cell in notebook.cells if slide_type(cell) != "notes" and not tags(cell) & left_out]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.execution_count = None  # so that the reader can see which cells they have run
            cell.outputs = [] if edition == "handout" or "reveal" in tags(cell) else cell.outputs
            for output in (output for output in cell.outputs if "execution_count" in output):
                output.execution_count = None
    notebook.metadata.pop("widgets", None)
    return notebook


def lesson(edition: Edition) -> dict[str, bytes]:
    """The name and content of each file."""
    if edition == "full":
        return {path.name: path.read_bytes() for path in notebooks_in(MASTER)}
    notebooks = {path.name: _cut(read_notebook(path), edition) for path in notebooks_in(MASTER)}
    return {name: f"{nbformat.writes(notebook)}\n".encode() for name, notebook in notebooks.items()}


def write_missing(folder: Path, files: dict[str, bytes]) -> list[str]:
    """Writes the files that the folder lacks, and gives their names."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [name for name in files if not os.path.lexists(folder / name)]
    for name in missing:
        write_whole(folder / name, files[name])
    return missing
