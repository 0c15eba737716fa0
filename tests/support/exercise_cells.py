"""The notebooks' exercises, and their own check cells run on an answer."""

import ast
import re
from contextlib import redirect_stdout
from functools import cache

import nbformat

from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching.notebooks import notebooks_in, tags
from support.oracle import run_cell

CELLS = [(path, cell) for path in notebooks_in(MASTER) for cell in nbformat.read(path, 4).cells]
STARTS = [index for index, (_, cell) in enumerate(CELLS) if "exercise" in tags(cell)]


def defined(source):
    statements = ast.parse(source).body
    return [s.name for s in statements if isinstance(s, ast.FunctionDef)] + [
        ast.unparse(s.targets[0]) for s in statements if isinstance(s, ast.Assign)
    ]


def following(index, tag):
    return next(cell for _, cell in CELLS[index:] if tag in tags(cell))


EXERCISES = {defined(CELLS[index][1].source)[0]: index for index in STARTS}


@cache
def definitions(name):
    """What the cells above define, other than exercises: nothing later depends on one."""
    index, names = EXERCISES[name], {}
    for path, cell in CELLS[:index]:
        if path == CELLS[index][0] and cell.cell_type == "code" and not tags(cell) & {"exercise", "check"}:
            if re.search(r"^(def|from hanoi_lesson) ", cell.source, re.MULTILINE) and "animate(" not in cell.source:
                with redirect_stdout(None):
                    run_cell(cell.source, names)
    return names


def solution(name):
    (source,) = re.findall(r"```python\n(.*?)```", following(EXERCISES[name], "solution").source, re.DOTALL)
    return source


def verdict_on(name, answer=("", ""), **more):
    """An answer is a whole cell; or a pair, which is a change to the lesson's solution."""
    if isinstance(answer, tuple):
        assert answer[0] in solution(name)
        answer = solution(name).replace(*answer)
    names = definitions(name) | more
    run_cell(answer, names)
    return run_cell(following(EXERCISES[name], "check").source, names)
