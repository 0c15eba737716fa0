"""Draws the README's GIF, from the function in the second notebook.

python tools/readme_picture.py
"""

import ast
import runpy
import tempfile
from pathlib import Path

from hanoi_lesson import step_through, trace
from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching.notebooks import read_notebook
from hanoi_lesson.teaching.syntax import statements

if __name__ == "__main__":
    cells = read_notebook(MASTER / "03_three_steps.ipynb").cells
    lines = [
        line for cell in cells if cell.cell_type == "code" for line in statements(cell.source) or []
    ]
    functions = {
        line.name: ast.unparse(line) for line in lines if isinstance(line, ast.FunctionDef)
    }
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "cell.py")).write_text(
            f"{functions['hanoi']}\n{functions['move']}\n", encoding="utf-8"
        )
        run = trace(runpy.run_path(str(file))["hanoi"], 3, "A", "B", "C")
        step_through(run).save(MASTER.parent / "docs/step_through.gif")
