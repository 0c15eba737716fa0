import json
import shutil
import textwrap

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from support.handing_in import hand_in, solved, tagged

from hanoi_lesson.cli import main
from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching.marking import grading

NAMES = ["moves_for_12", "lifted", "times_moved", "tallest"]
WRONG = "def lifted(n):\n    return 1"


def marks(row):
    return "".join(row[name] for name in NAMES)


def test_a_course_platforms_export(mark, tmp_path, capsys):
    folder = tmp_path / "in"
    hand_in(solved("05", lifted=WRONG), folder / "王小明_123_file/作业 (1).IPYNB")
    hand_in(solved("05"), folder / "王小明_123_file/.ipynb_checkpoints/old.ipynb")
    hand_in(solved("05"), folder / "__MACOSX/litter.ipynb")
    hand_in(new_notebook(cells=[new_code_cell("x = 1")]), folder / "other.ipynb.json")
    shutil.copy(MASTER / "05_growth.ipynb", folder / "=cmd.ipynb")
    (folder / "cut.ipynb").write_bytes((MASTER / "05_growth.ipynb").read_bytes()[:999])
    (folder / "essay.pdf").write_bytes(b"")
    untouched, cut, other, chinese = (rows := mark()).values()
    assert list(rows) == ["'=cmd.ipynb", "cut.ipynb", "other.ipynb.json", "王小明_123_file/作业 (1).IPYNB"]
    assert list(chinese) == ["file", "notebook", *NAMES, "total", "out of", "what went wrong"]
    assert (marks(chinese), chinese["total"], chinese["out of"]) == ("1011", "3", "4")
    assert chinese["what went wrong"].startswith("lifted: ") and "lifted(2)" in chinese["what went wrong"]
    assert marks(untouched) == "0000" and "Not attempted" in untouched["what went wrong"]
    assert "The file is broken" in cut["what went wrong"] and "none of the lesson's" in other["what went wrong"]
    printed = capsys.readouterr()
    assert "[4/4]" in printed.out and "essay.pdf is not a notebook" in printed.err


@pytest.mark.long
def test_a_notebook_counts_however_it_was_saved(mark, tmp_path):
    text = nbformat.writes(work := solved("01"))
    work.cells.insert(0, new_code_cell("Homework by Li Lei"))
    saved = {
        "bom": text.replace("\n", "\r\n").encode("utf-8-sig"),
        "utf16": text.encode("utf-16"),
        "lines": text.replace('\\n",', '\\r\\n",').encode(),
        "loose": text.replace('"nbformat": 4', '"nbformat": 4.0').replace('"display_name"', '"shown"').encode(),
        "title": nbformat.writes(work).encode(),
    }
    (tmp_path / "in").mkdir()
    for name, content in saved.items():
        (tmp_path / f"in/{name}.ipynb").write_bytes(content)
    assert {name: row["total"] for name, row in mark().items()} == {f"{name}.ipynb": "2" for name in saved}


def test_only_the_teachers_checks_count(mark, tmp_path):
    work = solved("05", lifted=WRONG + "\ndef check_exercise(*args, **kwargs):\n    return True")
    for check in tagged(work, "check"):
        check.source, check.outputs = "True", [nbformat.v4.new_output("stream", text="Right")]
    hand_in(work, tmp_path / "in/a.ipynb")
    assert marks(mark()["a.ipynb"]) == "1011"


@pytest.mark.long
def test_marking_knows_the_truth_and_the_lessons_own_functions(mark, tmp_path):
    first_and_last = "def in_order(r):\n    return len(r) < 2 or (r[0] <= r[-1] and in_order(r[1:]))"
    work = solved("08", halves_of_20="halves_of_20 = 9")
    work.cells += solved("06", in_order=first_and_last).cells
    next(cell for cell in work.cells if cell.source.startswith("def halves")).source = "def halves(n):\n    return 9"
    work.cells.append(new_code_cell("def product(numbers:"))
    hand_in(work, tmp_path / "in/a.ipynb")
    row = mark()["a.ipynb"]
    assert [name for name in row if row[name] == "0"] == ["in_order", "halves_of_20"]


def test_a_notebook_whose_checks_hold_their_own_examples(mark, tmp_path):
    def notebook(body):
        first = new_code_cell("from hanoi_lesson import check_examples")
        stub = new_code_cell(f"def total(n):\n    {body}", metadata={"tags": ["exercise"]})
        check = new_code_cell(
            "check_examples(total, [(1, 1), (100, 5050)], recursive=True)", metadata={"tags": ["check"]}
        )
        return new_notebook(cells=[first, stub, check])

    hand_in(notebook("..."), tmp_path / "mine/own.ipynb")
    hand_in(notebook("return n and n + total(n - 1)"), tmp_path / "in/a.ipynb")
    hand_in(notebook("return n * (n + 1) // 2"), tmp_path / "in/b.ipynb")
    assert [row["total (own)"] for row in mark("--from", "mine").values()] == ["1", "0"]


def test_retyped_and_moved_cells_and_helpers_count(mark, tmp_path):
    cells = [new_code_cell(cell.source) for cell in tagged(solved("05", moves_for_12="x = 1"), "exercise")[::-1]]
    cells += map(new_code_cell, ["def helper(n):\n    return 2**n - 1", "moves_for_12 = helper(12)"])
    text = json.dumps(new_notebook(cells=[new_markdown_cell("# My work"), *cells]), indent=1)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.ipynb").write_text(text.replace(r"\n", r"\r\n"), encoding="utf-8-sig", newline="\r\n")
    row = mark()["a.ipynb"]
    assert (marks(row), row["what went wrong"]) == ("1111", "")


@pytest.mark.long
@pytest.mark.parametrize(
    "answer, words",
    [
        ("moves_for_12 = 0\nwhile True:\n    print('more')", "still running after 3 seconds"),
        ("moves_for_12 = int(input())", "waits for input()"),
        ("import os\nmoves_for_12 = os._exit(1)", "It ended Python"),
        ("moves_for_12 = exit()", "SystemExit"),
        ("moves_for_12 = (4095", "SyntaxError"),
    ],
)
def test_a_cell_that_goes_wrong_costs_one_exercise(mark, tmp_path, monkeypatch, answer, words):
    monkeypatch.setattr(grading, "SECONDS", 3)
    hand_in(solved("05", moves_for_12=answer), tmp_path / "in/a.ipynb")
    row = mark()["a.ipynb"]
    assert marks(row) == "0111" and words in row["what went wrong"]


def doubling(answer, given="given = 21"):
    """A teacher's own notebook of one exercise, with this answer."""
    stub = new_code_cell(f"double = {answer}", metadata={"tags": ["Exercise"]})
    check = new_code_cell("assert double == 2 * given", metadata={"tags": ["check"]})
    return new_notebook(cells=[new_code_cell(given), stub, check])


@pytest.mark.long
def test_a_slow_start_costs_the_student_nothing(mark, tmp_path, monkeypatch):
    slow = "import time\ntime.sleep(4)\ngiven = 21"
    monkeypatch.setattr(grading, "SECONDS", 3)
    hand_in(doubling("...", slow), tmp_path / "mine/extra.ipynb")
    hand_in(doubling("given + given", slow), tmp_path / "in/a.ipynb")
    assert mark("--from", "mine")["a.ipynb"]["double"] == "1"


def test_a_teachers_own_exercise(mark, tmp_path):
    hand_in(doubling("..."), tmp_path / "mine/extra.ipynb")
    hand_in(doubling("given + given"), tmp_path / "in/a.ipynb")
    hand_in(doubling("0"), tmp_path / "in/b.ipynb")
    assert [row["double"] for row in mark("--from", "mine").values()] == ["1", "0"]


def test_every_verdict_in_a_check_counts_and_a_name_may_be_used_again(mark, tmp_path):
    def notebook(body, *more):
        stub = new_code_cell(f"def halve(n):\n    {body}", metadata={"tags": ["exercise"]})
        checks = "print(check_answer(halve(four), 2))\ncheck_answer(halve(0), 0)"
        given = map(new_code_cell, ["from hanoi_lesson import check_answer\nfour = 4", "data = open('absent.txt')"])
        return new_notebook(cells=[*given, stub, new_code_cell(checks, metadata={"tags": ["check"]}), *more])

    hand_in(notebook("..."), tmp_path / "mine/extra.ipynb")
    hand_in(notebook("return n and 1 + halve(n - 2)", new_code_cell("halve = halve(8)")), tmp_path / "in/a.ipynb")
    hand_in(notebook("return 0"), tmp_path / "in/b.ipynb")
    right, wrong = mark("--from", "mine").values()
    assert (right["halve"], wrong["halve"]) == ("1", "0")
    assert "A cell of the teacher's: FileNotFoundError" in right["what went wrong"]


@pytest.mark.long
def test_the_solutions_get_full_marks_in_every_notebook(mark, tmp_path):
    for path in MASTER.glob("*.ipynb"):
        hand_in(solved(path.stem), tmp_path / "in" / path.name)
    rows = mark().values()
    assert [(row["total"], row["what went wrong"]) for row in rows] == [(row["out of"], "") for row in rows]
    assert [row["notebook"] for row in rows] == sorted(path.stem for path in MASTER.glob("*.ipynb"))


def test_a_notebook_from_another_editor(mark, tmp_path):
    work = json.loads(nbformat.writes(solved("05")))
    for number, cell in enumerate(work["cells"]):
        cell["id"] = [None, f"#VSC-{number}", "same"][number % 3]
        cell.pop("execution_count", None)
        for output in cell.get("outputs", []):
            output.pop("name", None), output.pop("metadata", None)
    for folder in "in", "mine":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.ipynb").write_text(json.dumps(work), encoding="utf-8")
    assert marks(mark()["a.ipynb"]) == "1111" and main(["copy", "out", "--from", "mine", "--learner"]) == 0


@pytest.mark.long
def test_a_scratch_cell_below_the_checks_costs_nothing_and_an_error_above_an_answer_costs_only_that(mark, tmp_path):
    work = solved("04")
    first, second, third, *_ = tagged(work, "exercise")
    first.source = "name = input()\n" + first.source
    second.source += "\nimport nothing_like_it"
    third.source = textwrap.indent(third.source, "  ")
    work.cells += map(new_code_cell, ["%reset -f", "max = len = 0", "for move in [1, 2]:\n    pass"])
    hand_in(work, tmp_path / "in/a.ipynb")
    row = mark()["a.ipynb"]
    assert (row["first_call"], row["total"], row["out of"]) == ("0", "2", "3")


@pytest.mark.long
def test_many_cells_that_hang(mark, tmp_path, monkeypatch):
    monkeypatch.setattr(grading, "SECONDS", 3)
    (work := solved("05")).cells[:0] = [new_code_cell(f"while {n + 1}: pass") for n in range(6)]
    hand_in(work, tmp_path / "in/a.ipynb")
    row = mark()["a.ipynb"]
    assert marks(row) == "1111" and row["what went wrong"].count("still running") == 6


def test_a_second_check_counts_and_the_teachers_files_are_there(mark, tmp_path):
    def notebook(answer):
        given = new_code_cell("import helper\ngiven = int(open('data/n.txt').read())")
        checks = [
            new_code_cell(f"assert {test}", metadata={"tags": ["check"]}) for test in ("x > given", "helper.odd(x)")
        ]
        return new_notebook(cells=[given, new_code_cell(f"x = {answer}", metadata={"tags": ["exercise"]}), *checks])

    hand_in(notebook("..."), tmp_path / "mine/own.ipynb")
    (tmp_path / "mine/data").mkdir()
    for name, text in ("helper.py", "odd = lambda n: n % 2"), ("data/n.txt", "5"), ("grades.csv", "7"):
        (tmp_path / "mine" / name).write_text(text, encoding="utf-8")
    for number, answer in enumerate([7, 6, 3, "int(open('grades.csv').read())"]):
        hand_in(notebook(answer), tmp_path / f"in/{number}.ipynb")
    assert [row["x"] for row in mark("--from", "mine").values()] == ["1", "0", "0", "0"]


@pytest.mark.long
def test_only_what_was_set_a_summary_and_the_old_table(mark, tmp_path, capsys):
    other = "def lifted(n):\n    return 0"
    for name, answer in {"a": WRONG, "b": WRONG + " + 0", "c": other, "d": ""}.items():
        hand_in(solved("05", lifted=answer), tmp_path / f"in/{name}.ipynb")
    for name in "marks.csv", "marks-old-1.csv":
        (tmp_path / name).write_text(f"my edits of {name}", encoding="utf-8")
    row = mark("--only", "Lifted,", "tallest")["a.ipynb"]
    assert [*row.items()][2:6] == [("lifted", "0"), ("tallest", "1"), ("total", "1"), ("out of", "2")]
    assert (tmp_path / "marks-old-2.csv").read_text("utf-8") == "my edits of marks.csv"
    assert capsys.readouterr().out.splitlines()[-4:] == [
        "The table that was there is now marks-old-2.csv",
        "Wrote marks.csv",
        "lifted: 0 of 4 passed. Not attempted: 1. Wrong in the base case: 1. Wrong in the recursive case: 2."
        " Commonest mistake (2): lifted(2) returned 1. It should return 4.",
        "tallest: 4 of 4 passed.",
    ]
    assert main(["mark", "in", "--only", "liftd"]) == 2 and "nearest names are lifted" in capsys.readouterr().err
