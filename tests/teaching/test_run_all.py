"""A mark is what Run All shows: it is held against a real kernel, on generated notebooks."""

import random
from copy import deepcopy

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook
from support.handing_in import hand_in

GIVEN = [
    'with open("coins.txt") as file:\n    COINS = [int(word) for word in file.read().split()]',
    "RATES = {}\ndef add(name, rate):\n    RATES[name] = rate",
    'try:\n    add("tea", 5)\nexcept KeyError:\n    pass',
]
# For each exercise: its check, a right answer, and a wrong one.
EXERCISES = {
    "price": (
        "assert price(2) == sum([5, 5])",
        'def price(n):\n    return n * RATES["tea"] * min(COINS)',
        "def price(n):\n    return n",
    ),
    "perms": (
        "from itertools import permutations\nfrom hanoi_lesson import check_against\n"
        "check_against(lambda w: sorted(perms(w)), lambda w: sorted(map(''.join, permutations(w))),"
        " ['', 'a', 'ab', 'abc', 'abcd'], recursive=True)",
        "def perms(w):\n    return [c + rest for c in w for rest in perms(w.replace(c, ''))] if w else ['']",
        "def perms(w):\n    return [w]",
    ),
    "total": (
        'from hanoi_lesson import check_exercise\ncheck_exercise("total")',
        "def total(n):\n    return 1 if n == 1 else plus(n, total(n - 1))",
        "def total(n):\n    return 1 if n == 1 else n * total(n - 1)",
    ),
}
HELPER = "def plus(a, b):\n    return a + b"
SCRATCH = [
    "sum = 0",
    "total = total(4)",
    "RATES.clear()",
    "COINS = [2]",
    "print(price(3))",
    "1 / 0\nprice = None",
    "def plus(a, b):\n    return a - b",
    "def price(n)\n    return 10",
    "del perms",
    HELPER,
]


def teachers():
    cells = [*map(new_code_cell, GIVEN)]
    for name, (check, _, _) in EXERCISES.items():
        cells.append(new_code_cell(f"def {name}(n):\n    ...", metadata={"tags": ["exercise"]}))
        cells.append(new_code_cell(check, metadata={"tags": ["check"]}))
    return new_notebook(cells=cells)


def students(handout, generator):
    """The handout, answered; with some cells moved, some repeated, and some scratch cells."""
    work = deepcopy(handout)
    cells = work.cells
    for cell, (_, right, wrong) in zip(cells[len(GIVEN) :: 2], EXERCISES.values()):
        cell.source = right if generator.random() < 0.8 else wrong
    cells.insert(generator.randrange(len(cells)), new_code_cell(HELPER))
    for _ in range(generator.randrange(5)):
        cell = generator.choice(cells)
        change = generator.choice(["move", "repeat", "scratch", "scratch"])
        if change == "move":
            cells.remove(cell)
        else:
            source = cell.source if change == "repeat" else generator.choice(SCRATCH)
            cell = new_code_cell(source)
        cells.insert(generator.randrange(len(cells) + 1), cell)
    return work


def shown_by_a_kernel(work, folder):
    """Whether each check passes where it stands, or when it is run once more at the end."""
    again = deepcopy(work)
    again.cells += [new_code_cell(check) for check, _, _ in EXERCISES.values()]
    NotebookClient(again, allow_errors=True, resources={"metadata": {"path": folder}}).execute()

    def passes(cell):
        said = [output.get("data", {}).get("text/plain", "") for output in cell.outputs]
        return all(text.startswith("Right") for text in said)

    return {
        name: any(passes(cell) for cell in again.cells if cell.source == check)
        for name, (check, _, _) in EXERCISES.items()
    }


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
def test_the_mark_is_what_a_kernel_shows(mark, tmp_path, seed):
    handout, generator = teachers(), random.Random(seed)
    hand_in(handout, tmp_path / "mine/own.ipynb")
    (tmp_path / "mine/coins.txt").write_text("1 2 5", encoding="utf-8")
    works = {f"{number}.ipynb": students(handout, generator) for number in range(10)}
    for name, work in works.items():
        hand_in(work, tmp_path / "in" / name)
    rows = mark("--from", "mine")
    for name, work in works.items():
        earned = {exercise: rows[name].get(f"{exercise} (own)", rows[name][exercise]) == "1" for exercise in EXERCISES}
        assert earned == shown_by_a_kernel(work, tmp_path / "mine"), [cell.source for cell in work.cells]
    assert {row["price"] for row in rows.values()} == {row["perms"] for row in rows.values()} == {"0", "1"}
