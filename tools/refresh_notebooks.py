"""Runs the notebooks and saves their outputs. A second run changes nothing but timings.

python tools/refresh_notebooks.py [NOTEBOOK…]
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from hanoi_lesson.files import MASTER, write_whole
from hanoi_lesson.teaching.lab import keep_stills
from hanoi_lesson.teaching.notebooks import read_notebook


def refresh(path: Path) -> None:
    notebook = read_notebook(path)
    NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    ).execute()
    for cell in notebook.cells:
        cell.metadata.pop("trusted", None)
    keep_stills(notebook)
    notebook.metadata.language_info = {"name": "python"}
    write_whole(path, f"{nbformat.writes(notebook)}\n".encode())


if __name__ == "__main__":
    for path in list(map(Path, sys.argv[1:])) or sorted(MASTER.glob("**/[0-9]*.ipynb")):
        refresh(path)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
