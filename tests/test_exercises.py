"""Every exercise, answered as a learner would: not at all, wrongly, and rightly."""

import ast
import re
from collections import Counter
from functools import cache
from itertools import pairwise

import nbformat
import pytest
from oracle import run_cell
from wrong_answers import ALSO_RIGHT, WRONG

from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching.notebooks import notebooks_in, tags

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
                run_cell(cell.source, names)
    return names


def verdict_on(name, answer=("", "")):
    if isinstance(answer, tuple):
        (solution,) = re.findall(r"```python\n(.*?)```", following(EXERCISES[name], "solution").source, re.DOTALL)
        assert answer[0] in solution
        answer = solution.replace(*answer)
    names = dict(definitions(name))
    run_cell(answer, names)
    return run_cell(following(EXERCISES[name], "check").source, names)


def test_each_exercise_defines_one_name_of_its_own_and_has_all_its_parts():
    assert len(EXERCISES) == len(STARTS) >= 45 and EXERCISES.keys() == WRONG.keys()
    names = Counter(name for _, cell in CELLS if cell.cell_type == "code" for name in defined(cell.source))
    for start, end in pairwise([*STARTS, len(CELLS)]):
        (name,) = defined(CELLS[start][1].source)
        parts = [tag for _, cell in CELLS[start:end] for tag in tags(cell) & {"check", "hint", "solution"}]
        assert (names[name], parts) == (1, ["check", "hint", "solution"]) and len(WRONG[name]) >= 2, name
        check = following(start, "check")
        assert check.source.startswith("# ") and "lambda" not in check.source and check.metadata.jupyter.source_hidden
        assert following(start, "hint").source.count("<details>") >= 2


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_passes(name):
    for answer in ("", ""), *ALSO_RIGHT.get(name, []):
        assert (verdict := verdict_on(name, answer)), verdict


@pytest.mark.parametrize("name", EXERCISES)
def test_untouched_it_says_not_yet_unless_it_is_a_repair(name):
    """nbval has shown that the saved outputs are what the cells give."""
    stub, check = CELLS[EXERCISES[name]][1], following(EXERCISES[name], "check")
    (said,) = (output.data["text/plain"] for output in check.outputs)
    if "..." in stub.source:
        assert said.startswith("Not yet")
    else:
        assert "reveal" in tags(check) and re.search(r"\n    \d+  ", said), "it quotes a line, out of sight"


@pytest.mark.long
@pytest.mark.parametrize("name", EXERCISES)
def test_tempting_wrong_answers_are_refused_with_the_reason(name):
    for answer, words in WRONG[name].items():
        verdict = verdict_on(name, answer)
        assert not verdict and words in str(verdict), (answer, verdict)
