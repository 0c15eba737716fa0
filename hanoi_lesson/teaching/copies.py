"""Finds, reads and copies the lesson's notebooks."""

import json
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from ..files import write_whole

_PACKAGE = Path(__file__).resolve().parent.parent
IN_CHECKOUT = not (_PACKAGE / "notebooks").is_dir()
MASTER = (_PACKAGE.parent if IN_CHECKOUT else _PACKAGE) / "notebooks"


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


def _handout(notebook: NotebookNode) -> bytes:
    """The notebook without solutions, answers, speaker notes or saved outputs."""
    kept = [cell for cell in notebook.cells if not tags(cell) & {"solution", "answer"} and slide_type(cell) != "notes"]
    for cell in kept:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    notebook.cells = kept
    notebook.metadata.pop("widgets", None)
    return f"{nbformat.writes(notebook)}\n".encode()


def copy_lesson(folder: Path, solutions: bool = True) -> tuple[list[Path], list[Path]]:
    """Writes the notebooks that the folder lacks. Gives those written, and those left alone."""
    notebooks = {path: read_notebook(path) for path in notebooks_in(MASTER)}  # find a broken one before writing any
    folder.mkdir(parents=True, exist_ok=True)
    written, left = [], []
    for path, notebook in notebooks.items():
        if (copy := folder / path.name).exists() or copy.is_symlink():
            left.append(copy)
        else:
            write_whole(copy, path.read_bytes() if solutions else _handout(notebook))
            written.append(copy)
    return written, left
