"""Notebooks as students hand them in."""

import re

import nbformat

from hanoi_lesson.files import MASTER


def solved(prefix, folder=MASTER, **instead):
    """The notebook whose name starts so, with each exercise holding its solution, or the text given for its name."""
    (path,) = folder.glob(f"{prefix}*.ipynb")
    notebook = nbformat.read(path, 4)
    for stub, solution in zip(tagged(notebook, "exercise"), tagged(notebook, "solution"), strict=True):
        name = re.search(r"^(?:def )?(\w+)", stub.source, re.MULTILINE)[1]
        stub.source = instead.get(name, re.search(r"```python\n(.*?)```", solution.source, re.DOTALL)[1])
    return notebook


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def hand_in(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
