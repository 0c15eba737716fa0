"""A verdict is one wrong call, worked out: its lines, its values, its notes, its marks and its part."""

import re
import subprocess
import sys
from textwrap import dedent

import pytest
from support.exercise_cells import EXERCISES, following, solution, verdict_on
from support.oracle import LESSON, define
from support.saying import assert_says
from support.slips import marked_lines, shown_lines

from hanoi_lesson import check, check_against, check_examples
from hanoi_lesson.exercises import lookup

BASE, RECURSIVE = "base case", "recursive case"
TOTAL = "def total(n):\n    if n == 1:\n        return 1\n    return n + total(n - 1)"
TOTALS = [(0, 0), (1, 1), (2, 3), (3, 6)]


@pytest.mark.parametrize(
    "name, answer, text",
    [
        (
            "total",
            TOTAL.replace("n + total", "1 + total"),
            """\
            total(2) returned 2. It should return 3.
            Its call total(1) returned 1, which is right.
                  2  if n == 1:                2 == 1 is False
                ► 4  return 1 + total(n - 1)   1 + 1 is 2
            A change to line 4 alone can make it right.
            See "Hint: trust and finish" below.""",
        ),
        (
            "power",
            "def power(number, n):\n if n == 1:\n  return number\n return number * power(number, n - 1)",
            """\
            power(5, 0) never ends. It should return 1. power(5, 0) needs no recursive call.
                  2  if n == 1:                             0 == 1 is False
                  4  return number * power(number, n - 1)   calls power(5, -1), power(5, -2), …
            See "Hint: base case" below.""",
        ),
        (
            "total",
            "def total(n, so_far=0):\n if n == 0:\n  return 0\n return total(n - 1, so_far + n)",
            """\
            total(1) returned 0. It should return 1.
                  2  if n == 0:                        1 == 0 is False
                  4  return total(n - 1, so_far + n)   total(0, 1) is 0
            In total(0, 1):
                  2  if n == 0:                        0 == 0 is True
                  3  return 0
            See "Hint: base case" below.""",
        ),
    ],
)
def test_whole_verdicts(name, answer, text):
    assert str(verdict_on(name, answer)) == dedent(text)


# Each answer is a whole cell, or a change to the solution.
@pytest.mark.long
@pytest.mark.parametrize(
    "name, answer, part, marks, words",
    [
        ("neighbour_moves", ("return 0", "return 2"), BASE, [3], "neighbour_moves(0) returned 2|Hint: base"),
        (
            "neighbour_moves",
            "memo = {0: 0, 1: 1}\ndef neighbour_moves(n):\n if n not in memo:\n"
            "  memo[n] = 3 * neighbour_moves(n - 1) + 2\n return memo[n]",
            RECURSIVE,
            [],
            "memo[1] is 1!A change",
        ),
        ("doubles", ("return []", "return [2 * numbers[0]]"), BASE, [3], "IndexError|[2 * [][0]] (it crashes here)"),
        (
            "doubles",
            "def doubles(row):\n for x in row:\n  return [2 * x] + doubles(row[1:])",
            BASE,
            [],
            "no item is left|doubles([]) ends with no return",
        ),
        (
            "in_tree",
            "def in_tree(x, t):\n if t == []:\n  return False\n return in_tree(x, t[1]) or in_tree(x, t[2])",
            BASE,
            [],
            "in_tree(5, [5, [], []]) returned False|False or False is False",
        ),
        ("depth", ("deepest + 1", "deepest"), BASE, [7], "depth([]) returned 0"),
        ("is_palindrome", ("return False", "return True"), BASE, [5], "2 <= 1 is False"),
        ("find", ("middle + 1", "middle"), None, [8], "never ends|the same arguments again|Hint: smaller"),
        ("total", ("total(n - 1)", "(n - 1)"), RECURSIVE, [5], "3 + (3 - 1) is 5|Hint: smaller"),
        ("total", ("total(n - 1)", "totl(n - 1)"), RECURSIVE, [5], "NameError|2 + totl(1) (it crashes here)"),
        ("total", "def total(n):\n return n + total(n - 1)", BASE, [], "calls total(0), total(-1), …"),
        ("repeat", ("return word + repeat", "word + repeat"), RECURSIVE, [4], "this result is not used|no return"),
        ("from_memory", ("0:\n", "1:\n        move(1, source, target)\n"), BASE, [], "from_memory(0, 'A', 'B', 'C')"),
        ("from_memory", ("move(n, s", "move(s"), None, [5], "missing 1 required|it crashes here"),
        ("my_hanoi", ("1, source, target, auxiliary", "1, 'A', 'C', 'B'"), RECURSIVE, [5], "With 3 disks"),
        ("bug5", ("0:\n", "0:\n        move(n, source, target)\n"), BASE, [2, 3], 'a tower of 0|"Hint 1"'),
    ],
)
def test_the_part_the_marks_and_the_words(name, answer, part, marks, words):
    verdict = verdict_on(name, answer)
    assert (verdict.part, marked_lines(verdict)) == (part, marks), str(verdict)
    assert verdict.line == (marks[0] if len(marks) == 1 else None)
    assert_says(verdict, words)


@pytest.mark.parametrize(
    "source, examples, words",
    [
        ("def f(n):\n t = 0\n for x in n:\n  t += x\n  return t", [([1, 2], 3)], "first round of the loop"),
        ("def f(n):\n for x in n:\n  if x < 0: continue\n  return x", [([-1, 2], 3)], "x is -1; then x is 2!first"),
        ("def f(n):\n if n == 0:\n  return\n return n + f(n - 1)", [(1, 1)], "In f(0):|it gives None|1 + None"),
        ("def f(n):\n if n == 0:\n  return None\n return n + f(n - 1)", TOTALS, "returned None!gives None"),
        ("def f(n):\n if n == 0: return 0\n return {}.get(f(n - 1))", TOTALS, "returned None!no return"),
        ("def f(n):\n if n > 5: return\n print(n)", [(1, "2")], "printed '1'|prints '1'!no return"),
        ("def f(n):\n if n == 0:\n  return 0\n  return n + f(n - 1)", TOTALS, "the call ends after this line"),
        ("def f(n):\n print(n)", [(1, 1)], "prints '1'|f(1) ends with no return"),
        ("def f(n, out):\n if n: f(n - 1, out)\n out.append(n)\n return out", [((1, []), [1])], "leaves out longer"),
        (
            "def f(n, out):\n if n:\n  f(n - 1, out)\n out += [n]\n return out",
            [((1, []), [1])],
            "f(0, []) is [0]|not used",
        ),
        ("def g(n):\n return 2 * n\ndef f(n):\n return g(n)", [(1, 1)], "g(1) is 2|In g(1):|2 * 1 is 2!►"),
        ("def f(n):\n yield n\n yield n", [(1, [1])], "f(1) yielded [1, 1]|yields 1!returned"),
        ("def f(n):\n return (n +\n  2 * n)", [(1, 1)], "2  return (n +   1 + 2 * 1 is 3|3  2 * n)"),
        ("def f(n):\n x = 0\n while x < 9:\n  x += n\n return x", [(1, 1)], "the last of 9 times: 8 + 1 is 9"),
        # A value is put in only if the line surely used it.
        ("def f(row):\n return row.pop() + len(row)", [([7], 0)], "gives 7!+ 1"),
        ("def f(n):\n return (n := n + 1) + n", [(1, 0)], "gives 4!1 + 1"),
        ("def len(x):\n return 9\ndef f(w):\n return len(w) + 1", [("a", 0)], "9 + 1 is 10"),
        ("len = lambda x: 9\ndef f(w):\n return len(w) + 1", [("a", 0)], "len('a') + 1 is 10"),
        ("def f(n):\n try:\n  if 1 / n:\n   pass\n except Exception:\n  return 5", [(0, 0)], "1 / 0!False|True"),
        ("def f(n):\n return sum([n for n in [5]]) + n", [(1, 0)], "sum([n for n in [5]]) + 1 is 6"),
        (
            "def more(g):\n return lambda n: g(n) + 1\n@more\ndef f(n):\n return n and 2 * f(n - 1)",
            [(1, 0)],
            "returned 3!2 * 0",
        ),
    ],
)
def test_what_stands_beside_a_line(source, examples, words):
    assert_says(check_examples(define(source, "f"), examples), words)


def test_it_goes_down_to_a_wrong_call_that_is_an_input_but_asks_the_truth_nothing_else():
    asked = []

    def truth(a, b):
        asked.append((a, b))
        return a

    f = define("def f(a, b):\n if a == 0:\n  return 1\n return f(a - 1, 9 * b) + 1", "f")
    verdict = check_against(f, truth, [(1, 1), (0, 9)])
    assert str(verdict).startswith("f(0, 9) returned 1.") and verdict.part == BASE
    assert_says(check_against(f, truth, [(1, 1)]), "f(1, 1) returned 2|In f(0, 9):!which is right")
    assert asked == [(1, 1), (0, 9), (1, 1)]


def test_a_long_run_shows_about_a_dozen_lines_with_the_base_case_among_them():
    f = define("def f(n, done=0):\n if n == 0:\n  return 0\n return f(n - 1, done + n)", "f")
    lines = shown_lines(check_examples(f, [(20, 210)]))
    assert len(lines) <= 12 and 3 in lines


def test_an_edit_is_no_witness_if_no_input_makes_it_go_two_calls_deep():
    source = """
        def f(word):
            if len(word) < 2:
                return word
            early = "".join(c for c in word if c < word[0])
            return f(early) + f("".join(c for c in word if c >= word[0]))"""
    verdict = check_against(define(source, "f"), lambda word: "".join(sorted(word)), ["", "k", "tab", "stop"])
    assert_says(verdict, "never ends|In f('ab'):|the same arguments again!►")


NODE = """
    class Node:
        def __init__(self, value, left=None, right=None):
            self.value, self.left, self.right = value, left, right
    def height(node):
        return 0 if node is None else 1 + height(node.left)
    both = height, Node"""


def test_an_object_is_shown_with_the_children_that_decide_the_answer():
    height, node = define(NODE, "both")
    verdict = check_examples(height, [(node(0, None, node(1)), 2)])
    assert str(verdict).startswith("height(Node(value=0, right=Node(value=1))) returned 1.")


def test_the_values_go_below_their_line_in_a_block_of_their_own_and_stay_text():
    verdict = check_examples(define("def f(n):\n return '<b>' + n", "f"), [("<i>", "")])
    page = verdict._repr_mimebundle_()["text/html"].partition("<details")[0]
    assert "&lt;b&gt;&lt;i&gt;" in page and "<b>" not in page and page.count("inline-block") == 2


@pytest.mark.parametrize("name", [name for name, record in lookup.EXERCISES.items() if getattr(record, "recursive", 0)])
def test_a_hint_that_a_verdict_names_is_in_the_notebook(name):
    titles = re.findall("<summary>(.*)</summary>", following(EXERCISES[name], "hint").source)
    named = {title for some in lookup.EXERCISES[name].hints.values() for title in some}
    assert named and named <= {*titles}


@pytest.mark.parametrize(
    "old, new, part", [("move(1, source", "move(1, target", BASE), ("move(n, source", "move(n, target", RECURSIVE)]
)
def test_any_printing_solver_has_its_parts(old, new, part):
    assert check(define(LESSON.replace(old, new))).part == part


@pytest.mark.parametrize("debugging", ["'entering', n, source, auxiliary, target", "n, 'from', source, 'to', target"])
@pytest.mark.parametrize("old, new, problem", [("move(n,", "mov(n,", "crashed"), ("n == 1", "n == 0.5", "runaway")])
def test_a_debugging_print_is_not_a_move(debugging, old, new, problem):
    source = LESSON.replace(old, new).replace("target):\n", f"target):\n    print({debugging})\n", 1)
    assert check(define(source.replace("move(1,", "mov(1,"))).problem == problem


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
    assert verdict.problem == problem and 6 in shown_lines(verdict), str(verdict)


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
