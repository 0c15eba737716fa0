"""Right work earns its mark however it came, and a failure that is not the student's is no 0."""

import ast
import csv
import os
import sys
import time

import pytest
from nbformat.v4 import new_code_cell, new_notebook
from support.handing_in import hand_in, solved, tagged

from hanoi_lesson import commands
from hanoi_lesson.cli import main
from hanoi_lesson.teaching.marking import processes, table
from hanoi_lesson.teaching.marking.starting import Starter

LIFTED = "def lifted(n):\n    if n == 1:\n        return 1\n    return 2 * lifted(n - 1) + n"


@pytest.mark.long
def test_an_answer_that_was_pasted_with_its_prompts(mark, tmp_path):
    for number, (first, later) in enumerate([(">>> ", "... "), ("In [1]: ", "   ...: "), ("  >>> ", "  ... ")]):
        pasted = first + LIFTED.replace("\n", f"\n{later}")
        hand_in(
            solved("05", lifted=pasted, moves_for_12=f"{first}moves_for_12 = 4095"), tmp_path / f"in/{number}.ipynb"
        )
    assert [row["total"] for row in mark().values()] == ["4"] * 3


@pytest.mark.long
def test_two_notebooks_in_one_file(mark, tmp_path):
    both = solved("04")
    both.cells += solved("02", power="def power(number, n):\n    return 0").cells
    hand_in(both, tmp_path / "in/both.ipynb")
    (one := solved("05")).cells.append(new_code_cell("total = 3"))
    hand_in(one, tmp_path / "in/one.ipynb")
    first, second = mark().values()
    assert (first["notebook"], first["total"], first["out of"]) == ("02_first_recursion + 04_the_role_swap", "7", "8")
    assert first["what went wrong"].startswith("power: ") and " | " not in first["what went wrong"]
    assert (second["notebook"], second["out of"]) == ("05_growth", "4")


def test_work_on_another_version_is_not_given_0_for_what_it_was_not_asked(mark, tmp_path, capsys):
    work = solved("05", lifted="def moves_needed(n):\n    return 1", tallest="def tallest(moves):\n    return 9")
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
        hand_in(solved("05", lifted=answer), tmp_path / f"in/{name}.ipynb")
    is_too_old = sys.version_info < (3, 12)
    assert [row["lifted"] for row in mark().values()] == ["1", "?" if is_too_old else "1", "0"]
    assert ("f-string.ipynb: It needs a newer Python" in capsys.readouterr().err) == is_too_old


@pytest.mark.long
def test_the_summary_gives_the_real_cause_and_counts_each_part(mark, tmp_path, capsys):
    unindented = LIFTED.replace("        return", "    return")
    answers = [unindented, unindented, LIFTED.replace("return 1", "return 0"), LIFTED.replace("2 *", "3 *"), LIFTED]
    for number, answer in enumerate(answers):
        hand_in(solved("05", lifted=answer), tmp_path / f"in/{number}.ipynb")
    mark("--only", "lifted")
    assert (
        capsys.readouterr()
        .out.splitlines()[-1]
        .startswith(
            "lifted: 1 of 5 passed. Wrong in the base case: 1. Wrong in the recursive case: 1."
            " Commonest mistake (2): Not yet: the cell that defines lifted had an error."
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
    assert ("Its check decided nothing" in capsys.readouterr().err) == ("?" in marks)


def test_a_worker_that_cannot_start_later_on_gives_no_mark_and_fails_the_command(tmp_path, monkeypatch):
    def started(job, *rest, real=processes._lay_out):
        if "lifted" in job["answers"]:
            raise OSError(28, "No space left on device")
        return real(job, *rest)

    monkeypatch.setattr(processes, "_lay_out", started)
    monkeypatch.chdir(tmp_path)
    hand_in(solved("05"), tmp_path / "in/a.ipynb")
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


SQUARE = "from hanoi_lesson import check_answer\nassert f(0) == 0\n"
UNITTEST = """import unittest
class Tests(unittest.TestCase):
    def test(self):
        self.assertEqual(f(3), 9)
unittest.TextTestRunner().run(unittest.defaultTestLoader.loadTestsFromTestCase(Tests))"""


@pytest.mark.long
@pytest.mark.parametrize(
    "given, around, check",
    [
        (["LOW, HIGH = 3, 9"], "{}", "assert f(LOW) == HIGH"),
        (["ROW = [9, 3]\nROW.sort()"], "{}", "assert f(ROW[0]) == ROW[1]"),
        (["KNOWN = {}", "KNOWN[3] = 9"], "{}", "assert f(3) == KNOWN[3]"),
        (["import sys\nsys.setrecursionlimit(5000)"], "{}", "assert f(3) == 9 and sys.getrecursionlimit() > 4000"),
        ([], "{}", SQUARE + "print('Result:', check_answer(f(3), 9))"),
        ([], "{}", SQUARE + "for n in 1, 3:\n    print(check_answer(f(n), n * n))"),
        ([], "{}", SQUARE + UNITTEST),
        ([], "{}", "assert f(3) == 9\nprint(f(1) == 1)"),
        ([], "{}", "for n in range(5):\n    assert f(n) == n * n"),
        ([], "example = 3\n{}\nresult = f(example)", "assert f(3) == 9"),
    ],
)
def test_a_teachers_own_cells_decide_as_they_do_in_the_notebook(mark, tmp_path, given, around, check):
    def notebook(stub):
        cells = [
            new_code_cell(stub, metadata={"tags": ["exercise"]}),
            new_code_cell(check, metadata={"tags": ["check"]}),
        ]
        return new_notebook(cells=[*map(new_code_cell, given), *cells])

    hand_in(notebook(around.format("def f(n):\n    ...")), tmp_path / "mine/own.ipynb")
    for name, body in ("right", "n * n"), ("wrong", "n"):
        hand_in(notebook(f"def f(n):\n    return {body}"), tmp_path / f"in/{name}.ipynb")
    assert [row["f"] for row in mark("--from", "mine").values()] == ["1", "0"]


@pytest.mark.long
def test_what_students_do_around_their_answers(mark, tmp_path):
    total = "def total(n):\n    return n and n + total(n - 1)"
    under_an_if = 'if __name__ == "__main__":\n    ' + total.replace("\n", "\n    ")
    right = solved("02", mystery_of_4="answer = mystery_of_4 = 33", total=under_an_if)
    right.cells[:0] = map(new_code_cell, ["def move(a, b): pass", "def tower_of_2(): pass", "product = 1\ndigits = 3"])
    hand_in(right, tmp_path / "in/.ipynb")
    wrong = solved("02", total="def total(n):\n    return 5")
    tagged(wrong, "check")[2].source = "assert total(4) == 5"
    hand_in(wrong, tmp_path / "in/wrong.ipynb")
    assert [(row["total"], row["out of"]) for row in mark().values()] == [("5", "5"), ("4", "5")]


def test_one_answer_from_another_notebook_counts_if_it_was_set(mark, tmp_path, capsys):
    work = solved("06")
    work.cells.append(new_code_cell(tagged(solved("07"), "exercise")[1].source))
    hand_in(work, tmp_path / "in/a.ipynb")
    (tmp_path / "in/Han Meimei").mkdir()
    assert mark("--only", "backwards", "worth", "product")["a.ipynb"]["total"] == "3"
    assert "Han Meimei" in capsys.readouterr().err


def own_exercise(given, answer, check):
    stub = new_code_cell(answer, metadata={"tags": ["exercise"]})
    return new_notebook(cells=[new_code_cell(given), stub, new_code_cell(check, metadata={"tags": ["check"]})])


@pytest.mark.long
@pytest.mark.parametrize("flags, total", [([], "total"), (["--lang", "zh"], "得分")])
def test_work_is_marked_against_the_language_that_it_came_from(mark, tmp_path, flags, total):
    """The Chinese greeting is another word, and only the Chinese notebook has a second exercise."""

    def english(body):
        return own_exercise("", f"def greet():\n    {body}", "assert greet() == 'hello'")

    def chinese(body):
        notebook = own_exercise("", f"def greet():\n    {body}", "assert greet() == '你好'")
        notebook.cells += own_exercise("", f"def again():\n    {body}", "assert again()").cells
        notebook.metadata.hanoi_language = "zh"
        return notebook

    hand_in(english("..."), tmp_path / "mine/own.ipynb")
    hand_in(chinese("..."), tmp_path / "mine/zh/own.ipynb")
    hand_in(english("return 'hello'"), tmp_path / "in/a.ipynb")
    hand_in(chinese("return '你好'"), tmp_path / "in/b.ipynb")
    (resaved := chinese("return '你好'")).metadata.clear()
    hand_in(resaved, tmp_path / "in/c.ipynb")
    rows = mark("--from", "mine", *flags).values()
    assert [(row["greet"], row["again"], row[total]) for row in rows] == [("1", "", "1"), *[("1", "1", "2")] * 2]


def test_a_check_that_only_the_other_language_has_does_not_count(mark, tmp_path):
    (longer := own_exercise("", "x = ...", "assert x > 0")).cells.append(tagged(longer, "check")[0].copy())
    longer.cells[-1].update(source="assert x == 7", id="another")
    hand_in(longer, tmp_path / "mine/own.ipynb")
    hand_in(own_exercise("", "x = ...", "assert x > 0"), tmp_path / "mine/zh/own.ipynb")
    hand_in(own_exercise("", "x = 1", "assert x > 0"), tmp_path / "in/a.ipynb")
    assert mark("--from", "mine")["a.ipynb"]["x"] == "1"


def test_a_student_may_happen_to_repeat_the_teachers_own_try(mark, tmp_path):
    hand_in(solved("05"), tmp_path / "mine/05.ipynb")
    hand_in(solved("05"), tmp_path / "in/a.ipynb")
    assert mark("--from", "mine")["a.ipynb"]["total"] == "4"


@pytest.mark.long
def test_workers_run_at_once_but_cells_are_parsed_one_at_a_time(mark, tmp_path, monkeypatch):
    """Python 3.11.7 raises SystemError, now and then, if two threads are in ast.parse."""
    parse, start = ast.parse, Starter.start
    parsing, parsed_at_once = [], []
    workers, running_at_once = [], []

    def slow_parse(*arguments, **options):
        parsing.append(None)
        time.sleep(0.0001)
        parsed_at_once.append(len(parsing))
        parsing.pop()
        return parse(*arguments, **options)

    def noted_start(*arguments, **options):
        workers.append(start(*arguments, **options))
        running_at_once.append(sum(worker.is_running() for worker in workers))
        return workers[-1]

    for number in range(3):
        hand_in(solved("05", lifted=f"{LIFTED}\nimport time; time.sleep(2)"), tmp_path / f"in/{number}.ipynb")
    monkeypatch.setattr(os, "cpu_count", lambda: 3)
    monkeypatch.setattr(ast, "parse", slow_parse)
    monkeypatch.setattr(Starter, "start", noted_start)
    assert [row["total"] for row in mark().values()] == ["4"] * 3
    assert max(parsed_at_once) == 1
    assert max(running_at_once) > 1


def test_a_cell_of_the_teachers_that_cannot_run_here_gives_nobody_0(mark, tmp_path, capsys):
    def notebook(body):
        stub = new_code_cell(f"def price(n):\n    {body}", metadata={"tags": ["exercise"]})
        check = new_code_cell("assert price(2) == 10", metadata={"tags": ["check"]})
        return new_notebook(cells=[new_code_cell("RATES = {}\nimport no_such_module\nRATES[2] = 10"), stub, check])

    hand_in(notebook("..."), tmp_path / "mine/own.ipynb")
    hand_in(notebook("return RATES.get(n)"), tmp_path / "in/a.ipynb")
    assert mark("--from", "mine")["a.ipynb"]["price"] == "?"
    assert "A cell of the teacher's failed: ModuleNotFoundError" in capsys.readouterr().err


def test_what_went_wrong_is_the_verdicts_whole_statement(mark, tmp_path):
    hand_in(solved("05", lifted="def lifted(n):\n    return 'too long ' * 99"), tmp_path / "in/a.ipynb")
    said = mark()["a.ipynb"]["what went wrong"]
    assert said.startswith("lifted: lifted(1) returned 'too long") and said.endswith("…. It should return 1.")


def test_an_interrupted_run_keeps_the_rows_that_it_has(tmp_path, monkeypatch, capsys):
    def say(line, *stream, real=commands.say):
        real(line, *stream)
        if line.startswith("[2/"):
            raise KeyboardInterrupt

    monkeypatch.setattr(commands, "say", say)
    monkeypatch.chdir(tmp_path)
    for number in range(6):
        hand_in(solved("01"), tmp_path / f"in/{number}.ipynb")
    assert main(["mark", "in"]) == 130 and "The table has 2 of 6 files" in capsys.readouterr().err
    rows = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [(row["file"], row["total"]) for row in rows] == [("0.ipynb", "2"), ("1.ipynb", "2")]
