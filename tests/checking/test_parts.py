"""A verdict names the part of the recipe that is wrong, and the hint that helps with it."""

import random
import re
import subprocess
import sys
from collections import Counter

import pytest
from support.exercise_cells import EXERCISES, following, solution, verdict_on
from support.oracle import LESSON, define
from support.saying import assert_says
from support.slips import quoted_lines
from support.wrong_ideas import all_ideas, judged

from hanoi_lesson import check, check_against
from hanoi_lesson.exercises import lookup

BASE, RECURSIVE = "base case", "recursive case"


@pytest.mark.long
def test_a_sample_of_the_wrong_ideas():
    counts = sum(map(judged, random.Random(27).sample([*all_ideas()], 200)), Counter())
    assert [counts[fault] for fault in ("called right", "other part", "innocent line quoted")] == [0, 0, 0]
    assert counts["right part"] >= 0.95 * 200 and counts["guilty line quoted"] >= 0.95 * counts["have a guilty line"]


# Each is a change to the solution. The last of a row is the answer after its advice is followed.
STEPS = [
    (
        "neighbour_moves",
        [
            (
                ("0:\n        return 0", "1:\n        return 2"),
                BASE,
                [2],
                "is right|misses neighbour_moves(0)|Hint: base",
            ),
            (("return 0", "return 2"), BASE, [3], "on line 3, neighbour_moves(0) returns 2"),
        ],
    ),
    (
        "doubles",
        [
            (("0:\n        return []", "1:\n        return [2 * numbers[0]]"), BASE, [2], "misses doubles([])!line 4"),
            (("return []", "return [2 * numbers[0]]"), BASE, [3], "IndexError|does not have"),
        ],
    ),
    ("from_memory", [(("0:\n", "1:\n        move(1, source, target)\n"), BASE, [2], "recursive case is right")]),
    ("from_memory", [(("move(n, s", "move(s"), RECURSIVE, [5], "too few values|move(disk, source, target)")]),
    ("from_memory", [(("n - 1, aux", "n - 1, n, aux"), RECURSIVE, [6], "too many values|Hint: smaller")]),
    ("my_hanoi", [(("1, source, target, auxiliary", "1, 'A', 'C', 'B'"), RECURSIVE, [5], "parameter!order")]),
    ("depth", [(("deepest + 1", "deepest"), RECURSIVE, [7], "base case is right|Hint: trust")]),
    ("digits", [(("n < 10", "n == 0"), BASE, [2], "misses digits(1)")]),
    ("digits", [(("n < 10:\n        return 1", "n == 0:\n        return 0"), BASE, [3], "digits(0)!both")]),
    ("is_palindrome", [(("return False", "return True"), BASE, [5], "Hint: base")]),
    ("find", [(("middle + 1", "middle"), RECURSIVE, [8], "never gets smaller|Hint: smaller")]),
    ("backwards", [(("word[1:]", "word[2:]"), RECURSIVE, [4], "Hint: smaller")]),
    ("total", [(("total(n - 1)", "(n - 1)"), RECURSIVE, [5], "one step only|Hint: smaller")]),
    ("bug5", [(("0:\n", "0:\n        move(n, source, target)\n"), BASE, [3], 'a tower of 0|"Hint 1"')]),
    (
        "power",
        [
            ("def power(x, n):\n    if n == 0:\n        return 0\n    return power(x, n)", BASE, [3], "both have"),
            (
                "def power(x, n):\n    if n == 0:\n        return 1\n    return power(x, n)",
                RECURSIVE,
                [4],
                "Hint: smaller",
            ),
            (("number * power", "power"), RECURSIVE, [5], "Hint: trust"),
        ],
    ),
    (
        "total",
        [
            ("def total(n):\n    return n + total(n - 1)", BASE, [], "is right|no base case"),
            (
                "def total(n):\n    return n + total(n - 1)\n    if n == 1:\n        return 1",
                BASE,
                [3],
                "never gets to",
            ),
            (
                "def total(n):\n    r = total(n - 1)\n    if n == 1:\n        return 1\n    return n + r",
                BASE,
                [3],
                "too late",
            ),
        ],
    ),
    (
        "how_many",
        [
            (
                "def how_many(x, word):\n    if word == '':\n        return 0\n    if word[0] == x:\n        return 1\n"
                "    return how_many(x, word[1:])",
                RECURSIVE,
                [5],
                "stops counting|before it has dealt with the rest",
            )
        ],
    ),
]


@pytest.mark.long
@pytest.mark.parametrize("name, steps", STEPS, ids=[name for name, _ in STEPS])
def test_each_step_of_a_repair(name, steps):
    for answer, part, lines, words in steps:
        verdict = verdict_on(name, answer)
        assert (verdict.part, quoted_lines(verdict)) == (part, lines), str(verdict)
        assert_says(verdict, words)
    assert verdict_on(name).part is None


@pytest.mark.parametrize("name", [name for name, record in lookup.EXERCISES.items() if getattr(record, "recursive", 0)])
def test_a_hint_that_a_verdict_names_is_in_the_notebook(name):
    titles = re.findall("<summary>(.*)</summary>", following(EXERCISES[name], "hint").source)
    named = {title for some in lookup.EXERCISES[name].hints.values() for title in some}
    assert named and named <= {*titles}


def test_the_smallest_wrong_call_need_not_be_an_input():
    source = "def f(word):\n    if word == '':\n        return 0\n    return (word[0] in 'aeio') + f(word[1:])"
    verdict = check_against(define(source, "f"), lambda word: sum(map(word.count, "aeiou")), ["tower", "bateau"])
    assert_says(verdict, "f('bateau') returned 3|f('u') returned 0. It should return 1")
    assert (verdict.part, verdict.line) == (RECURSIVE, 4)


@pytest.mark.parametrize(
    "old, new, part", [("n == 1", "n == 2", BASE), ("move(n, source", "move(n, target", RECURSIVE)]
)
def test_any_printing_solver_has_its_parts(old, new, part):
    assert check(define(LESSON.replace(old, new))).part == part


def test_calls_that_change_their_list_are_not_answered_by_the_truth():
    source = solution("flipped").replace(
        "    return [tree[0], flipped(tree[2]), flipped(tree[1])]",
        "    flipped(tree[1])\n    flipped(tree[2])\n    tree[1], tree[2] = tree[2], tree[1]\n    return tree",
    )
    assert verdict_on("flipped", source)
    assert_says(verdict_on("flipped", source.replace("return []", "return 0")), "base case!both")


@pytest.mark.parametrize(
    "step, problem",
    [
        ("number ** power(number, n - 1)", "wrong-answer"),
        ("pow(number, power(number, n - 1))", "wrong-answer"),
        ("number ** 10**11", "runaway"),
        ("number << 10**12", "runaway"),
        ("len([number] * 10**10)", "runaway"),
        ("sum(range(10**13))", "runaway"),
        ("math.factorial(10**9)", "runaway"),
    ],
)
def test_one_huge_step_gets_a_verdict(step, problem):
    source = "import math\n" + solution("power").replace("number * power(number, n - 1)", step)
    verdict = verdict_on("power", source)
    assert (verdict.problem, verdict.line) == (problem, 6), str(verdict)


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="measures memory as Linux reports it")
def test_a_large_global_that_doubles_is_stopped_in_bounded_memory(tmp_path):
    (tmp_path / "doubling.py").write_text(
        """import re, resource
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
from hanoi_lesson import check, check_exercise
log = [0] * 4_000_000
def hanoi(n, a, b, c):
    log.extend(log)
    hanoi(n, a, b, c)
def total(n):
    log.extend(log)
    return n and n + total(n - 1)
assert check(hanoi).problem == check_exercise("total").problem == "runaway" and len(log) == 4_000_000
assert int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) < 500_000
""",
        encoding="utf-8",
    )
    subprocess.run([sys.executable, tmp_path / "doubling.py"], check=True, timeout=120)
