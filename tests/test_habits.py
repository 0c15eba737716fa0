"""What learners do between checks. These run in a real IPython shell, on a notebook's own cells."""

import csv
import re
import sys

import pytest
from cases.set_ups import LINK, PERSON, SET_UPS
from IPython.core.interactiveshell import InteractiveShell
from nbformat.v4 import new_code_cell, new_notebook
from support.exercise_cells import solution
from support.handing_in import hand_in
from support.saying import assert_says
from traitlets.config import Config

from hanoi_lesson import use_language
from hanoi_lesson.cli import main
from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching.notebooks import read_notebook

RIGHT = solution("total")
MOVE = 'def move(disk, source, target):\n    print("Move disk", disk, "from", source, "to", target)'
HALVES = "def halves(n):\n    return n > 1 and 1 + halves(n // 2)"


@pytest.fixture
def run(monkeypatch):
    """Runs cells in a new notebook, and gives the value of the last."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # the shell puts its own there
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.display_formatter.active_types = ["text/plain"]

    def run(*sources, cell=None):
        return [shell.run_cell(source, store_history=True, cell_id=cell) for source in sources][-1].result

    yield run
    use_language("en")
    InteractiveShell.clear_instance()


def check(name="total"):
    return f"from hanoi_lesson import check_exercise\ncheck_exercise({name!r})"


@pytest.mark.parametrize(
    "broken",
    [
        RIGHT.replace("==", "="),
        RIGHT.replace("(n):", "(n)"),
        RIGHT.replace("    else", "  else"),
        "import nothing_of_that_name\n" + RIGHT,
        "\n\n@unknown\n" + RIGHT,
        "def total(n):\n    if n == 1:\n        return 1\nreturn n + total(n - 1)",
    ],
)
def test_after_a_cell_has_failed_there_is_no_verdict_until_it_runs(run, broken):
    run(RIGHT)
    run(broken)
    for _ in range(2):
        assert not (verdict := run(check())) and "had an error" in str(verdict)
    run(RIGHT)
    assert run(check())


def test_an_error_after_the_def_does_not_undo_it(run):
    run(check())
    run(RIGHT + "\nprint(total(3), unknown)")
    run("total(")
    assert run(check())


@pytest.mark.parametrize("broken", ["moves_for_12 = four", "moves_for_12 = (\n    1 / 0\n)", "moves_for_12 = 4 095"])
def test_a_prediction_whose_cell_has_failed(run, broken):
    run(check())
    run("moves_for_12 = 4095")
    run(broken)
    run("print('something else')")
    assert "had an error" in str(run(check("moves_for_12")))


@pytest.mark.parametrize(
    "later, words", [(RIGHT.replace("total", "add"), "Use the name total"), ("Def total(n):", "had an error")]
)
def test_a_cell_that_no_longer_defines_the_name(run, later, words):
    run(check())
    run(RIGHT, cell="answer")
    run(later, cell="answer")
    assert not (verdict := run(check())) and words in str(verdict)
    run(RIGHT, cell="another")
    run("print('a new use for the first cell')", cell="answer")
    assert run(check())


def test_the_other_checks_judge_the_old_version_and_say_so(run):
    run(RIGHT)
    run(RIGHT.replace("==", "="))
    verdict = run("from hanoi_lesson import check_examples\ncheck_examples(total, [(2, 3)])")
    assert verdict and "the version before it" in str(verdict)


STEP = "    if n not in known:\n        known[n] = ways(n - 1) + ways(n - 2)\n    return known[n]\n"
PLAIN = "def ways(n):\n    if n <= 2:\n        return n\n    return ways(n - 1) + ways(n - 2)\n"
MEMOIZE = """def memoize(f):
    seen = {}
    def wrapper(n):
        if n not in seen:
            seen[n] = f(n)
        return seen[n]
    return wrapper
"""
MEMOS = {
    "a default": ["def ways(n, known={1: 1, 2: 2}):\n" + STEP],
    "a global": ["known = {1: 1, 2: 2}\ndef ways(n):\n" + STEP],
    "a global below": ["def ways(n):\n" + STEP + "known = {1: 1, 2: 2}\n"],
    "filled in other cells": ["known = {}", "for k in 1, 2:\n    known[k] = k", "def ways(n):\n" + STEP],
    "filled by a function": ["known = {}\ndef fill():\n    known.update({1: 1, 2: 2})\nfill()\ndef ways(n):\n" + STEP],
    "handed to a helper": [
        "known = {1: 1, 2: 2}\ndef note(table, n, count):\n    table[n] = count\ndef ways(n):\n"
        + STEP.replace("known[n] = ways(n - 1) + ways(n - 2)", "note(known, n, ways(n - 1) + ways(n - 2))")
    ],
    "an attribute": ["def ways(n):\n" + STEP.replace("known", "ways.known") + "ways.known = {1: 1, 2: 2}\n"],
    "a decorator": [MEMOIZE, "@memoize\n" + PLAIN],
    "wrapped by hand": [MEMOIZE + PLAIN + "ways = memoize(ways)\n"],
    "a cache": ["from functools import cache\n@cache\n" + PLAIN],
}


@pytest.mark.long
@pytest.mark.parametrize(
    "tries",
    ["x = ways(20)\ndisplay(x, known)", "for n in range(1, 15):\n    print(ways(n))", "def t():\n  ways(20)\nt()"],
)
@pytest.mark.parametrize("cells", MEMOS.values(), ids=MEMOS)
def test_a_memo_that_was_tried_first_changes_no_verdict(run, cells, tries):
    assert_says(run(*cells[:-1], cells[-1] + tries, check("ways")), "Right")
    assert_says(run(tries, check("ways")), "Right")
    wrong = run(cells[-1].replace("n - 2", "n - 1"), "ways(20)", check("ways"))
    assert_says(wrong, "(3) returned 4|ways(n - 1) + ways(n - 1)!stored")


SHARED = {
    "flatten": (
        "def flatten(thing, out=[]):\n    if isinstance(thing, list):\n        for part in thing:\n"
        "            flatten(part)\n    else:\n        out.append(thing)\n    return out",
        "flatten([7])",
    ),
    "digits": (
        "count = 0\ndef digits(n):\n    global count\n    count += 1\n    if n >= 10:\n        digits(n // 10)\n"
        "    return count",
        "digits(472)",
    ),
}


@pytest.mark.parametrize("name", SHARED)
def test_what_a_try_left_behind_is_no_lines_fault(run, name):
    answer, tries = SHARED[name]
    before = run(answer, check(name))
    after = run(answer, tries, check(name))
    assert str(after) == str(before) and after.line is None and "from one call to the next" in str(after)


@pytest.mark.parametrize("cells, inputs", SET_UPS.values(), ids=SET_UPS)
def test_a_check_gets_the_answers_that_python_gets(run, cells, inputs):
    run("from hanoi_lesson import check_examples", *cells)
    examples = run(f"[(x, f(x)) for x in [{inputs}]]")
    names = InteractiveShell.instance().user_ns
    (first, answer), (second, other) = names["examples"] = examples
    assert answer != other
    assert_says(run("check_examples(f, examples)"), "Right")
    names["examples"] = [(first, other), (second, answer)]
    verdict = run("check_examples(f, examples)")
    assert verdict.problem == "wrong-answer" or (verdict.problem == "unreadable" and "keeps data" in str(verdict))


@pytest.mark.parametrize(
    "given, result, inputs",
    [(PERSON, "sum(p.boss is x for p in people)", "people"), (LINK, "x.rest is Link.end", "[Link(), Link(1)]")],
)
def test_a_truth_knows_its_own_objects_among_the_inputs(run, given, result, inputs):
    run("from hanoi_lesson import check_against", given, f"def truth(x):\n    return {result}")
    assert run(f"check_against(lambda x: {result}, truth, {inputs})").ok
    assert not run(f"check_against(lambda x: False, truth, {inputs})").ok


@pytest.mark.parametrize(
    "cells, is_computed",
    [
        (["n = 3", "row = [f(n) for n in range(3)]", "x = 2 * n"], False),
        (["x = 6", "row = [f(x) for x in range(3)]"], False),
        (["x = 6", "class A:\n    def g(self):\n        x = f(3)"], False),
        (["from fractions import Fraction", "x = Fraction(12, 2)"], False),
        (["x = [f(x) for x in [3]][0]"], True),
        (["row = []", "row.append(f(3))", "x = row[0]"], True),
    ],
)
def test_only_a_value_that_came_from_a_function_is_computed(run, cells, is_computed):
    run(check(), "def f(n):\n    return 2 * n", *cells, "mystery_of_4 = x")
    assert ("computed" in str(run(check("mystery_of_4")))) == is_computed


def test_data_that_cannot_be_made_again_is_used_as_it_is(run):
    cell = "import random\nrow = [1, 2, 3]\nrandom.Random(1).shuffle(row)\ndef f(n):\n    n += row[0]\n    return n"
    assert run(cell, "from hanoi_lesson import check_examples\nassert row[0] != 1\ncheck_examples(f, [(0, row[0])])")


@pytest.mark.parametrize(
    "name, scratch, words",
    [
        ("largest", "max = 5", "max is now 5|del max"),
        ("largest", "len = [1]", "len is now [1]|del len"),
        ("flatten", "int = 7", "int is now 7|del int"),
        ("count_up", "print = 'x'", "print is now 'x'|del print"),
        ("my_hanoi", "for move in [('A', 'C')]:\n    pass", "move is now ('A', 'C')|def move"),
    ],
)
def test_a_reused_name_is_named_and_changes_no_verdict(run, name, scratch, words):
    assert_says(run(check(), MOVE, scratch, solution(name), check(name)), f"Right|{words}")


def test_a_name_that_was_reused_before_the_lesson_was_imported(run):
    assert_says(run(MOVE, "move = 1", solution("my_hanoi"), check("my_hanoi")), "Not yet: move is now 1|def move")
    assert_says(run(solution("product"), "from itertools import product", check("product")), "from a library")
    assert_says(
        run(solution("largest").replace("return max(", "max = 0\n    return max("), check("largest")), "► 4  max = 0"
    )


def test_a_built_in_that_another_function_has_replaced(run):
    assert_says(run("def max(row): ...", solution("largest"), check("largest")), "max is another function|del max")


def test_a_variable_with_a_built_in_name_is_left_as_it_is(run):
    assert_says(run("sum = 1", RIGHT.replace("return 1", "return sum"), check()), "Right!Note")


@pytest.mark.parametrize("name, wrong", [("total", RIGHT.replace("+", "*")), ("moves_for_12", "moves_for_12 = 7")])
def test_the_same_version_judged_wrong_twice(run, name, wrong):
    assert "same version" not in str(run(wrong, check(name)))
    assert_says(run("print('in between')", check(name)), f"same version of {name}|run its cell")
    assert "same version" not in str(run(wrong, check(name)))
    assert str(run(solution(name), check(name), check(name))).startswith("Right")


def test_a_helper_that_was_renamed_in_its_cell(run):
    run(check())
    run("def add(a, b):\n    return a + b\n" + RIGHT.replace("n + total(n - 1)", "add(n, total(n - 1))"), cell="answer")
    run(
        "def plus(a, b):\n    return a + b\n" + RIGHT.replace("n + total(n - 1)", "add(n, total(n - 1))"), cell="answer"
    )
    assert_says(run(check()), "Not yet|Use the name add")


@pytest.mark.parametrize(
    "answer, words",
    [
        (" moves_for_12 = 4095", "Right"),
        ("moves_for_12: int = 4095", "Right"),
        ("moves_for_12 = '4095'", "Leave out the quotes"),
        ("moves_for_12 = '４０９５'", "full-width|one number"),
        ("moves_for_12 = [4095]", "one number"),
        ("moves_for_12 = 4,095", "Line 1"),
        ("twice_prints = '1, 2, 1, 3'", "square brackets!2, 1"),
        ("twice_prints = ['1 2 1 3']", "square brackets"),
        ("twice_prints = 1213", "square brackets"),
        ("twice_prints = ['1', '2', '1', '3']", "Leave out the quotes"),
        ("mirror_of_abc = 'abc - cba'", "spaces"),
        ("mirror_of_abc = abc-cba", "NameError|put it in quotes"),
        (solution("in_order").replace("True", "'True'"), "returned 'True'. It should return True"),
    ],
)
def test_an_answer_in_a_near_form(run, answer, words):
    given = ["def twice(n):\n    if n > 0:\n        twice(n - 1)\n        twice(n - 2)\n        print(n)"]
    given += ["def mirror(w):\n    return w[0] + mirror(w[1:]) + w[0] if w else '-'"]
    name = re.match(r"(?:def)? ?(\w+)", answer)[1]
    assert_says(run(check(), *given, f"{name} = ...", answer, check(name)), words)


PREDICTIONS = {
    "halves_of_20 = halves(20)": False,
    "x = halves(20)\nhalves_of_20 = x + 0": False,
    "def h(n):\n    return n > 1 and 1 + h(n // 2)\nhalves_of_20 = h(20)": False,
    "halves_of_20 = 0\nfor k in range(halves(20)):\n    halves_of_20 += 1": False,
    "halves_of_20 = 1 + 1 + len([5, 2])": True,
    "halves_of_20 = halves(20)\nhalves_of_20 = 4\nprint(halves(20) == halves_of_20)": True,
}


@pytest.mark.long
def test_the_check_and_the_marks_agree(run, tmp_path, monkeypatch):
    answers = [("halves_of_20", answer, ok) for answer, ok in PREDICTIONS.items()]
    answers += [("ways", "".join(cells) + "ways(20)", True) for cells in MEMOS.values() if len(cells) == 1]
    answers += [("largest", "max = 5\n" + solution("largest"), True), ("flatten", "\n".join(SHARED["flatten"]), False)]
    answers += [("three_disks", "from hanoi_lesson import solve\nthree_disks = list(solve(3))", False)]
    monkeypatch.chdir(tmp_path)
    for number, (name, answer, ok) in enumerate(answers):
        assert run(HALVES, answer, check(name)).ok == ok, answer
        hand_in(new_notebook(cells=[new_code_cell(answer)]), tmp_path / f"in/{number:02}.ipynb")
    assert main(["mark", "in"]) == 0
    rows = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [row["total"] for row in rows] == [str(int(ok)) for *_, ok in answers]


def test_check_answer_judges_the_value_alone(run):
    run("from hanoi_lesson import check_answer", HALVES, "guess = halves(20)")
    assert run("check_answer(guess, 4)") and run("check_answer(given=guess, expected=4)")


@pytest.mark.parametrize("top, down", [("%%time\n", 1), ("%%time\n\n# mine\n", 3), ("\n%%time\n", 2)])
def test_an_answer_below_a_time_magic_keeps_its_lines(run, top, down):
    wrong = RIGHT.replace("+", "*")
    plain = run(check(), wrong, check())
    timed = run(top + wrong, check())
    assert timed.line == plain.line + down and "2 * 1 is 2" in str(timed)
    assert run(top + RIGHT, check())


@pytest.mark.parametrize(
    "old, new, line, words",
    [
        ("n == 1:", "n == 1", 2, "colon is missing"),
        ("n == 1", "n = 1", 2, "write =="),
        ("        return 1", "    return 1", 3, "indented further"),
        ("    else", "  else", 4, "does not match"),
        ("        return n", "return n", 5, "indented further"),
        ("n - 1)", "n - 1", 5, "never closed"),
        ("n - 1)", "n - 1))", 5, "no opening bracket"),
        ("return 1", "return 'one", 3, "quote is opened"),
        ("else:", "else n > 1:", 4, "Line 4"),
        ("n + total", "n total", 5, "Python cannot read it"),
    ],
)
def test_a_syntax_error_gets_its_line_and_cause(run, old, new, line, words):
    source = RIGHT.replace(old, new)
    assert_says(run(source, check()), f"Not yet|Line {line}: |{words}|{line}  {source.splitlines()[line - 1].strip()}")


@pytest.mark.parametrize("typed, key", [*zip("，（）：＝。、“”‘【】４；＋", ',():=.,""\'[]4;+')])
def test_full_width_punctuation_is_named_below_any_cell(run, capsys, typed, key):
    run(check(), f"x = '中文，'  # 注释。\nprint(x {typed} 1)")
    assert f"Line 2: The character {typed} is full-width. Type {key} in its place. Switch" in capsys.readouterr().out


def test_only_a_full_width_character_that_is_the_cause_is_named(run, capsys):
    run(check(), "print('你好，')", "print('你好，'", "x = = 1  # 注释，")
    assert "full-width" not in capsys.readouterr().out
    assert_says(run(RIGHT.replace("    if", "\u3000\u3000if"), check()), "Line 2: It has a full-width space")


def test_a_chinese_check_is_chinese_when_it_is_the_first_cell_to_run(run):
    cells = read_notebook(MASTER / "zh/02_first_recursion.ipynb").cells
    (cell,) = (cell.source for cell in cells if 'check_exercise("total")' in cell.source)
    assert_says(run(RIGHT.replace("(n):", "（n）："), cell), "第 1 行|全角|半角的 (")
    assert_says(run(RIGHT.replace("+", "*"), cell), "2 * 1 是 2|只修改第 5 行|“提示：完成本层”")
