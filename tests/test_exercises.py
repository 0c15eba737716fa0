"""Every exercise, answered through its own check cell: not at all, wrongly, and rightly."""

import random
import re
import runpy
import tracemalloc
from collections import Counter
from itertools import pairwise, permutations
from pathlib import Path

import pytest
from cases.answers import ANSWERS, STYLES, WRONG
from cases.runaways import IN_ANSWERS, in_solver, in_total
from support.exercise_cells import CELLS, EXERCISES, STARTS, defined, definitions, following, solution, verdict_on
from support.exercise_oracle import is_right
from support.exercise_slips import all_slips, held_against_the_oracle
from support.oracle import LESSON, define, run_cell
from support.saying import assert_says
from support.slips import marked_lines, plainly

from hanoi_lesson import check, check_exercise
from hanoi_lesson.exercises import lookup
from hanoi_lesson.isolation.budget import FOR_ALL_TRIALS
from hanoi_lesson.isolation.subject import Subject
from hanoi_lesson.teaching.notebooks import tags

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")


def test_each_exercise_defines_one_name_of_its_own_and_has_all_its_parts():
    assert len(EXERCISES) == len(STARTS) >= 45 and EXERCISES.keys() == WRONG.keys() == lookup.EXERCISES.keys()
    names = Counter(name for _, cell in CELLS if cell.cell_type == "code" for name in defined(cell.source))
    for start, end in pairwise([*STARTS, len(CELLS)]):
        (name,) = defined(CELLS[start][1].source)
        parts = [tag for _, cell in CELLS[start:end] for tag in tags(cell) & {"check", "hint", "solution"}]
        assert (names[name], parts) == (1, ["check", "hint", "solution"]) and len(WRONG[name]) >= 2, name
        cell = following(start, "check")
        assert cell.source == f'from hanoi_lesson import check_exercise\ncheck_exercise("{name}")'
        assert "jupyter" not in cell.metadata, "it needs no fold"
        assert following(start, "hint").source.count("<details>") >= 2


@pytest.mark.parametrize("name", ["three_disks", "mystery_of_4", "total", "my_hanoi", "count_up", "savings"])
def test_a_solution_of_each_kind_passes(name):
    assert verdict_on(name)


@pytest.mark.long
@pytest.mark.parametrize("name", EXERCISES)
def test_every_right_answer_passes(name):
    for answer in ("", ""), *ANSWERS[name].also_right, *STYLES[name]:
        assert (verdict := verdict_on(name, answer)), verdict


@pytest.mark.parametrize("name", EXERCISES)
def test_untouched_it_says_not_yet_unless_it_is_a_repair(name):
    """nbval has shown that the saved outputs are what the cells give."""
    stub, cell = CELLS[EXERCISES[name]][1], following(EXERCISES[name], "check")
    (said,) = (output.data["text/plain"] for output in cell.outputs)
    if "..." in stub.source:
        assert said.startswith("Not yet")
    else:
        mark = " " if name == "bush" else "►"  # its line is missing, and not wrong
        assert "reveal" in tags(cell) and re.search(rf"\n    {mark} +\d+  ", said), "it quotes a line, out of sight"


@pytest.mark.long
@pytest.mark.parametrize("name", EXERCISES)
def test_tempting_wrong_answers_are_refused_with_the_reason(name):
    for answer, words in WRONG[name].items():
        verdict = verdict_on(name, answer)
        assert not verdict and words in str(verdict), (answer, verdict)
        assert "data-outcome" in verdict._repr_mimebundle_()["text/html"]


def test_the_table_of_contents_is_up_to_date():
    tool = runpy.run_path(str(Path(__file__).parents[1] / "tools/translate.py"))
    assert lookup.CONTENTS.read_bytes() == tool["contents"](), "run tools/translate.py"


@pytest.mark.long
def test_no_false_verdict_no_untrue_line_and_nine_in_ten_marked_in_a_lone_function():
    counts = sum(map(held_against_the_oracle, random.Random(60).sample(all_slips(), 60)), Counter())
    assert (counts["false verdicts"], counts["untrue lines"]) == (0, 0)
    assert counts["lone: it is marked"] >= 0.9 * counts["lone: wrong"]


@pytest.mark.long
@pytest.mark.parametrize("lines", IN_ANSWERS)
def test_the_trials_on_a_runaway_share_one_budget(lines, monkeypatch):
    run, spent = Subject.run, []

    def counting(subject, twin, *args):
        trace = run(subject, twin, *args)
        spent.append(trace.work * twin.is_inert)
        return trace

    monkeypatch.setattr(Subject, "run", counting)
    for verdict in lambda: verdict_on("total", in_total(lines)), lambda: check(define(in_solver(lines))):
        spent.clear()
        assert verdict().problem == "runaway" and sum(spent) < 1.1 * FOR_ALL_TRIALS


@pytest.mark.long
@pytest.mark.parametrize("huge", ["2 ** n", "1 << n", "len(n * 'a')", "len([0] * n)", "helper(n)"])
def test_no_trial_edit_fills_the_memory_in_one_step(huge):
    """With `n * n + 1` in the last line, n is 170, then 28,901, then 835,267,802."""
    source = f"def helper(n):\n    return 1 << n\ndef tallest(moves, n=13):\n    if {huge} < 0:\n        return 7.5\n"
    tracemalloc.start()
    try:
        verdict = verdict_on("tallest", source + "    return tallest(moves, n + 1)")
        assert verdict.problem == "runaway" and tracemalloc.get_traced_memory()[1] < 50_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name, source", [(name, source) for name in ANSWERS for source in ANSWERS[name].tokens])
def test_a_token_call_does_not_pass(name, source):
    assert is_right(name, source) and verdict_on(name, source).problem == "wrong-method"


def test_a_verdict_shows_when_one_line_prints_more_moves_after_an_illegal_one():
    verdict = verdict_on(
        "tower_of_3", ("tower_of_2(source, target, auxiliary)", "tower_of_2(auxiliary, target, source)")
    )
    assert "Move 1, from B to C, is illegal." in verdict._repr_mimebundle_()["text/html"]


@pytest.mark.long
@pytest.mark.parametrize("given", [*permutations(["n", "source", "auxiliary", "target"], 3)], ids=" ".join)
def test_every_order_of_the_arguments_of_move(given):
    source = solution("from_memory").replace("move(n, source, target)", f"move({', '.join(given)})")
    verdict = verdict_on("from_memory", source)
    if given == ("n", "source", "target"):
        assert verdict
        return
    printed = plainly(define(source, "from_memory"), *verdict.trace.root.arguments.values())[1].splitlines()
    assert verdict.line == 5 and "of move" not in str(verdict), verdict
    for line in re.findall("“(.*)”", str(verdict)):
        assert line in printed
    for number, start, end in re.findall(r"move (\d+) \((\w+) → (\w+)\)", str(verdict)):
        assert printed[int(number) - 1].endswith(f"from {start} to {end}")
    assert ("not a move" in str(verdict)) == (given[0] != "n")


@pytest.mark.parametrize(
    "name, change, line",
    [
        ("tower_of_3", ("3, source, target", "3, target, source"), 3),
        ("tower_of_3", ("auxiliary, source, target)", "target, source, auxiliary)"), 4),
        ("by_counting", ("k, n", "n, k"), 3),
        ("my_hanoi", ("move(1, source, target)", "move(source, target)"), 3),
        ("my_hanoi", ("move(n, source, target)", "print(n); move(n, target, source)"), 6),
    ],
)
def test_the_lessons_helpers_are_never_blamed(name, change, line):
    verdict = verdict_on(name, change)
    assert verdict.line == line and not re.search(r"line \d+ of", str(verdict)), verdict


def test_a_move_of_the_learners_own_is_judged_as_theirs():
    own = "def move(a, b):\n    print(a, '->', b)\n" + re.sub(r"move\(., ", "move(", solution("my_hanoi"))
    assert verdict_on("my_hanoi", own) and not verdict_on("my_hanoi", own.replace("a, '->', b", "b, '->', a"))


@pytest.mark.parametrize(
    "name, answer, line, other",
    [
        ("from_memory", "def from_memory(n, a, b, c):\n    if n:\n        hanoi(n, a, b, c)", 3, "hanoi"),
        ("from_memory", ("    from_memory(n - 1, a", "    hanoi(n - 1, a"), 6, "hanoi"),
        ("from_memory", ("    from_memory(n - 1, s", "    my_hanoi(n - 1, s"), 4, "my_hanoi"),
        ("my_hanoi", ("  my_hanoi(", "  hanoi("), 5, "hanoi"),
        (
            "other_order",
            ("other_order(n - 1, auxiliary, target, source", "hanoi(n - 1, auxiliary, source, target"),
            7,
            "hanoi",
        ),
        ("tower_of_3", "def tower_of_3(a, b, c):\n    hanoi(3, a, b, c)", 2, "hanoi"),
        ("bug3", ("  bug3(n - 1, s", "  bug1(n - 1, s"), 5, "bug1"),
        ("ways", "def ways(n):\n    return fib(n + 1)", 2, "fib"),
    ],
)
def test_an_answer_that_hands_over_is_told_so(name, answer, line, other):
    earlier = {"my_hanoi": define(solution("my_hanoi"), "my_hanoi")}
    verdict = verdict_on(name, answer, **earlier)
    assert (verdict.problem, verdict.line) == ("wrong-method", line) and f"hands the work to {other}" in str(verdict)


def test_a_helper_of_the_learners_own_may_be_called_hanoi():
    assert verdict_on("my_hanoi", LESSON + "def my_hanoi(n, a, b, c):\n    hanoi(n, a, b, c)")


@pytest.mark.long
@pytest.mark.parametrize("name", EXERCISES)
def test_with_every_other_cell_skipped_there_are_words_and_no_traceback(name):
    cell, names = following(EXERCISES[name], "check").source, {}
    assert_says(run_cell(cell, names), f"Not yet|{name}")
    run_cell(solution(name), names)
    needs_the_lesson = re.search(r"(move|triangle|is_safe|free_steps)\(", solution(name)) or getattr(
        lookup.EXERCISES[name], "call", ()
    )
    assert_says(run_cell(cell, names), "Run the cells above" if needs_the_lesson else "Right")
    assert not run_cell(cell, definitions(name) | {name: 5.5})


def test_a_prediction_follows_the_notebooks_own_function():
    changed = define("def mystery(n): return 4 if n == 1 else mystery(n - 1) + 13", "mystery")
    assert verdict_on("mystery_of_4", "mystery_of_4 = 43", mystery=changed)
    assert_says(verdict_on("mystery_of_4", "mystery_of_4 = 13", mystery=changed), "13 is not!mystery(2)")
    assert_says(verdict_on("mystery_of_4", mystery=lambda n: 1 / 0), "cannot be checked|ZeroDivisionError")


@pytest.mark.parametrize(
    "name, error, words", [("totl", ValueError, "nearest names are total"), (len, TypeError, "quotes")]
)
def test_a_misuse_is_explained(name, error, words):
    with pytest.raises(error, match=words):
        check_exercise(name)


def test_two_moves_that_are_both_backwards_get_the_first_of_them():
    verdict = verdict_on(
        "my_hanoi",
        solution("my_hanoi")
        .replace(" source, target)\n    e", " target, source)\n    e")
        .replace("move(n, source, target)", "move(n, target, source)"),
    )
    assert "line 3 moves disk 1 from C to A" in str(verdict)


@pytest.mark.parametrize(
    "name, change, innocent",
    [
        ("digits", ("n < 10", "10 == 0"), 4),
        ("from_memory", ("n == 0", "n == -1"), 5),
        ("from_memory", ("n == 0", "n != 0"), 5),
    ],
)
def test_a_line_that_a_wrong_test_lets_run_is_not_marked(name, change, innocent):
    verdict = verdict_on(name, change)
    assert not verdict and innocent not in marked_lines(verdict)


@pytest.mark.parametrize(
    "name, keeps_its_promise",
    {
        "selections": lambda word: len({*word}) == len(word),
        "find": lambda wanted, row, low, high: row == sorted({*row}) and low >= 0 and high < len(row),
        "interleave": lambda left, right: len(left) == len(right),
        "position": lambda wanted, items: wanted in items,
        "largest": len,
        "gcd": lambda a, b: a >= 1 and b >= 0,
        "times_moved": lambda disk, n: 1 <= disk <= n,
        "as_number": lambda row, so_far: {*row} <= {*range(10)},
        **dict.fromkeys(["total", "ways", "positions"], lambda n: n >= 1),
    }.items(),
)
def test_every_input_is_one_that_the_exercises_text_allows(name, keeps_its_promise):
    assert all(keeps_its_promise(*case.arguments) for case in lookup.EXERCISES[name].task().cases)


@pytest.mark.parametrize("end", ["', '", "' '", "'，'"])
def test_count_up_may_print_on_one_line(end):
    assert verdict_on("count_up", ("print(n)", f"print(n, end={end})"))
