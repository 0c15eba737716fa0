"""Draws the README's GIFs, from the notebooks' own functions.

python tools/readme_picture.py
"""

import ast
import runpy
import tempfile
from pathlib import Path
from typing import Any

from hanoi_lesson import Turtle, step_through, trace
from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching.notebooks import read_notebook
from hanoi_lesson.teaching.syntax import statements

DOCS = MASTER.parent / "docs"


def defined(notebook: str, names: list[str], folder: Path) -> Any:
    """The first of these functions of a notebook's, from a file in which it starts at line 1."""
    cells = [cell for cell in read_notebook(MASTER / notebook).cells if cell.cell_type == "code"]
    lines = [line for cell in cells for line in statements(cell.source) or []]
    sources = {line.name: ast.unparse(line) for line in lines if isinstance(line, ast.FunctionDef)}
    file = folder / f"{names[0]}.py"
    file.write_text("".join(f"{sources[name]}\n" for name in names), encoding="utf-8")
    return runpy.run_path(str(file))[names[0]]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        hanoi = defined("03_three_steps.ipynb", ["hanoi", "move"], Path(scratch))
        step_through(trace(hanoi, 3, "A", "B", "C")).save(DOCS / "step_through.gif")
        koch = defined("09_fractals.ipynb", ["koch"], Path(scratch))
        step_through(trace(koch, Turtle(), 2, 270)).save(DOCS / "fractal.gif")
