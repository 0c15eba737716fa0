"""Draws the README's GIF, from the function in the second notebook.

python tools/readme_picture.py
"""

import runpy
import tempfile
from pathlib import Path

from hanoi_lesson import step_through, trace
from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching.notebooks import read_notebook

if __name__ == "__main__":
    cells = read_notebook(MASTER / "02_three_steps.ipynb").cells
    hanoi, move = (next(c.source for c in cells if c.source.startswith(f"def {name}(")) for name in ("hanoi", "move"))
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "cell.py")).write_text(f"{hanoi}\n{move}\n", encoding="utf-8")
        run = trace(runpy.run_path(str(file))["hanoi"], 3, "A", "B", "C")
        step_through(run).save(MASTER.parent / "docs/step_through.gif")
