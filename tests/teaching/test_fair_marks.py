"""Right work earns its mark however it came, and a failure that is not the student's is no 0."""

import csv
import sys

import pytest
from nbformat.v4 import new_code_cell, new_notebook
from support.handing_in import hand_in, solved, tagged

from hanoi_lesson.cli import main
from hanoi_lesson.teaching.marking import processes, table

LIFTED = "def lifted(n):\n    if n == 1:\n        return 1\n    return 2 * lifted(n - 1) + n"


@pytest.mark.long
def test_an_answer_that_was_pasted_with_its_prompts(mark, tmp_path):
    for number, (first, later) in enumerate([(">>> ", "... "), ("In [1]: ", "   ...: "), ("  >>> ", "  ... ")]):
        pasted = first + LIFTED.replace("\n", f"\n{later}")
        hand_in(
            solved("04", lifted=pasted, moves_for_12=f"{first}moves_for_12 = 4095"), tmp_path / f"in/{number}.ipynb"
        )
    assert [row["total"] for row in mark().values()] == ["4"] * 3


@pytest.mark.long
def test_two_notebooks_in_one_file(mark, tmp_path):
    both = solved("03")
    both.cells += solved("02", power="def power(number, n):\n    return 0").cells
    hand_in(both, tmp_path / "in/both.ipynb")
    (one := solved("04")).cells.append(new_code_cell("total = 3"))
    hand_in(one, tmp_path / "in/one.ipynb")
    first, second = mark().values()
    assert (first["notebook"], first["total"], first["out of"]) == ("02_three_steps + 03_the_role_swap", "10", "11")
    assert first["what went wrong"].startswith("power: ") and " | " not in first["what went wrong"]
    assert (second["notebook"], second["out of"]) == ("04_growth", "4")


def test_work_on_another_version_is_not_given_0_for_what_it_was_not_asked(mark, tmp_path, capsys):
    work = solved("04", lifted="def moves_needed(n):\n    return 1", tallest="def tallest(moves):\n    return 9")
    tagged(work, "check")[1].source = "check_examples(moves_needed, [(1, 1)])"
    hand_in(work, tmp_path / "in/a.ipynb")
    row = mark()["a.ipynb"]
    assert [row[name] for name in ("moves_for_12", "lifted", "tallest", "total", "out of")] == ["1", "?", "0", "2", "3"]
    assert "a.ipynb: It is from another version of the lesson. Give --from" in capsys.readouterr().err


@pytest.mark.long
def test_syntax_that_the_sites_python_accepts(mark, tmp_path, capsys):
    answers = {
        "annotation": LIFTED.replace("(n):", "(n: whole, seen={}) -> kg:\n    def inner(x: whole): return x ** 1"),
        "f-string": LIFTED.replace("    if", '    label = f"{"a"} {n}"\n    if'),
        "mistake": LIFTED.replace("    if", '    label = f"{n"\n    if'),
    }
    for name, answer in answers.items():
        hand_in(solved("04", lifted=answer), tmp_path / f"in/{name}.ipynb")
    is_too_old = sys.version_info < (3, 12)
    assert [row["lifted"] for row in mark().values()] == ["1", "?" if is_too_old else "1", "0"]
    assert ("f-string.ipynb: It needs a newer Python" in capsys.readouterr().err) == is_too_old


@pytest.mark.long
def test_the_summary_gives_the_real_cause_and_counts_each_part(mark, tmp_path, capsys):
    unindented = LIFTED.replace("        return", "    return")
    answers = [unindented, unindented, LIFTED.replace("return 1", "return 0"), LIFTED.replace("2 *", "3 *"), LIFTED]
    for number, answer in enumerate(answers):
        hand_in(solved("04", lifted=answer), tmp_path / f"in/{number}.ipynb")
    mark("--only", "lifted")
    assert (
        capsys.readouterr()
        .out.splitlines()[-1]
        .startswith(
            "lifted: 1 of 5 passed. Wrong in the base case: 1. Wrong in the recursive case: 1."
            " Commonest mistake (2): IndentationError"
        )
    )


@pytest.mark.parametrize(
    "check, marks",
    [
        ("assert double(2) == fuor", "??0"),
        ("from hanoi_lesson import check_against\ncheck_against(double, lambda n: 2 * n, [])", "???"),
        ("assert double(2) == 4", "100"),
    ],
)
def test_a_check_that_is_broken_gives_nobody_0(mark, tmp_path, capsys, check, marks):
    def notebook(body):
        stub = new_code_cell(f"def double(n):\n    {body}", metadata={"tags": ["exercise"]})
        return new_notebook(cells=[stub, new_code_cell(check, metadata={"tags": ["check"]})])

    hand_in(notebook("..."), tmp_path / "mine/own.ipynb")
    for number, body in enumerate(["return 2 * n", "return 0", "return unknown"]):
        hand_in(notebook(body), tmp_path / f"in/{number}.ipynb")
    assert "".join(row["double"] for row in mark("--from", "mine").values()) == marks
    assert ("Its check failed" in capsys.readouterr().err) == ("?" in marks)


def test_a_worker_that_cannot_start_later_on_gives_no_mark_and_fails_the_command(tmp_path, monkeypatch):
    def started(job, *rest, real=processes._started):
        if "lifted" in job["exercises"]:
            raise OSError(28, "No space left on device")
        return real(job, *rest)

    monkeypatch.setattr(processes, "_started", started)
    monkeypatch.chdir(tmp_path)
    hand_in(solved("04"), tmp_path / "in/a.ipynb")
    assert main(["mark", "in"]) == 2
    (row,) = csv.DictReader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert row["total"] == "" and "No space left" in row["what went wrong"]


def test_a_table_that_was_locked_while_marking_ran_gets_another_name(tmp_path, monkeypatch):
    def write(path, data):
        if path.name == "marks.csv":
            raise PermissionError
        path.write_bytes(data)

    monkeypatch.setattr(table, "write_whole", write)
    assert "marks-new-1.csv" in table.write_table(tmp_path / "marks.csv", [])[-1]
    assert table.is_table(tmp_path / "marks-new-1.csv")


def test_windows_registry_may_be_read_and_not_changed(mark, tmp_path):
    """The events are raised as Windows' own Python raises them."""
    events = ["'winreg.ConnectRegistry', None, 0", "'winreg.OpenKey', 0, 'Time Zones', 1", "'winreg.SetValue', 0"]
    (work := solved("01")).cells[:0] = [new_code_cell(f"import sys\nsys.audit({event})") for event in events]
    hand_in(work, tmp_path / "in/a.ipynb")
    assert mark()["a.ipynb"]["what went wrong"] == "cell 3 (“import sys”): Refused: winreg.SetValue."
