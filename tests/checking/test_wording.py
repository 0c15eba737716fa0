"""What a verdict says, and what it leaves unsaid. Words after a "!" must be absent."""

import pytest
from cases.right_solvers import RIGHT, printing
from support.oracle import LESSON, define
from support.saying import assert_says
from support.slips import SOLVERS

from hanoi_lesson import check, check_answer, check_examples, check_moves
from hanoi_lesson.drawing import palette
from hanoi_lesson.puzzle import MOST_DRAWN

TOTALS = [(0, 0), (1, 1), (2, 3), (3, 6)]
GO = "def go(n, a, b, c):\n if n: go(n - 1, a, c, b); move(n, a, c); go(n - 1, b, a, c)\n"


@pytest.mark.long
@pytest.mark.parametrize(
    "source, examples, words",
    [
        ("def f(n): return ...", TOTALS, "still a ..."),
        ("def f(n):\n rest = ...\n return n + rest", TOTALS, "still a ..."),
        ("def f(n):\n if n: return n + f(n - 1)\n ...", [(1, 1)], "still a ..."),
        ("def f(n):\n if ...: return f(n)", TOTALS, "still a ..."),
        ("def f(row): return row[...]", [([1], 1)], "still a ..."),
        ("guess = ...\nf = lambda: guess", [((), 1)], "still a ..."),
        ("def f(n): return [0][...:n] or 1 / 0", TOTALS, "still a ..."),
        ("def f(n): input()", TOTALS, "waits for input"),
        ("def f(n): exit()\nfrom sys import exit", TOTALS, "ends the whole program"),
        ("def f(n): raise RecursionError", TOTALS, "!calls deep"),
        ("def f(n): return n + f(n - 1) if n else 0", TOTALS, "Right, for all 4"),
        ("def f(n): return n + f(n - 1) if n else None", [(1, 1)], "f(1) crashed|1 + None"),
        (
            "def f(row):\n if row: f(row[1:])\n if row: return 0",
            [([1], None)],
            "returned 0. It should return None!but with no",
        ),
        ("def f(s):\n if s == '': return 0\n return f('a' + s)", [("b", 1)], "calls "),
        ("def f(n): pass", [(0, None), (1, 1)], "returned None. It should return 1!Not yet"),
        ("f = lambda n: 0", [(1, 1)], "f(1) returned 0. It should return 1!Not yet"),
        ("f = lambda: 0", [((), 1)], "f() returned 0"),
        ("f = lambda n: 1 / n", [(0, 1)], "f(0) crashed|1 / 0"),
        ("def g(n): return 0\nf = g", TOTALS, "g(1) returned 0"),
        ("def f(n): return 1", [(1, 1)], "Right."),
        ("def f(n): return n + 1", [(10**15, 10**15)], "It should return 1000000000000000."),
        ("def f(n): return '1.0'", [(1, 1.0)], "returned '1.0'. It should return 1.0"),
        ("def f(n): print('working'); return 'a'", [(1, "a")], "Right."),
        ("def f(n): n += 1", [(1, "")], "returned None"),
        ("def f(n):\n if n: print(n)", [(0, "0")], "returned None. It should return '0'"),
        ("def f(n): print(n); 1 / 0", [(1, "1")], "crashed"),
        ("def f(n): print(n); print(n)", [(1, "1\n2")], "printed '1 ⏎ 1'. It should print '1 ⏎ 2'!in place of"),
        ("def f(n): print(*range(n))", [(40, "1 " * 40)], "printed '0 1 2!position|'…"),
        ("def f(n): return [*range(n)]", [(40, tuple(range(40)))], "returned [0, 1, 2|return (0, 1, 2!position"),
        ("def f(n): return {*range(n)}", [(40, {0})], "returned {0, 1, 2!position"),
        ("def f(n): return [1, 2]", [(1, [1, 3])], "[1, 2]. It should return [1, 3]!position"),
        (
            "def f(n):\n try: return n and f(n - 1) or [][0]\n except IndexError: 1 / (1 - n); raise",
            [(1, 1)],
            "f(1) crashed",
        ),
        ("def f(n):\n if n: f(n - 1)\n print(n + 1)\n print()", [(0, "0")], "printed '1'!returns the wrong"),
        ("def f(row):\n if row: f(row[1:])\n row.pop()", [([1], None)], "crashed!without a return"),
        ("def f(n):\n if n == 1:\n  return 1\n return n + f(n - 2)", [(1, 1), (2, 3), (3, 6)], "line 4"),
        ("def f(n):\n if n > 1:  # the base case\n  return n\n return n + f(n - 1)", TOTALS, "line 2"),
        ("def f(n):\n def go(k):\n  return k * go(k - 1) if k else n - n\n return go(n)", TOTALS, "In go(1):"),
        ("def g(n): return n * g(n - 1) if n else 0\ndef f(n): return g(n)", TOTALS, "In g(1):"),
        ("def f(s):\n return f(s[1:]) + '#' + s[0] if s else s", [("ab", "ba")], "line 2"),
        ("coin = {1: 1, 2: 2}\ndef f(n):\n return coin.get(n, 0) - 1", [(2, 2)], "line 3!stored"),
    ],
)
def test_of_examples(source, examples, words):
    assert_says(check_examples(define(source, "f"), examples), words)


def test_a_function_with_no_source_is_judged_but_not_quoted():
    assert_says(check_examples(abs, [(1, 2)]), "abs(1) returned 1. It should return 2!line")
    assert_says(check_examples(eval("lambda n: 1 / n"), [(0, 1)]), "crashed!    1")
    names = {}
    exec("def f(n): return n and f(n)", names)
    assert_says(check_examples(names["f"], [(1, 1)]), "never ends")


def test_a_right_verdict_keeps_a_run_that_is_short_enough_to_step_through():
    total = define("def f(n): return n and n + f(n - 1)", "f")
    run = check_examples(total, [(1, 1), (100, 5050), (4, 10)]).trace
    assert run.result == 10 and any(event.kind == "variables" for event in run.events)


def test_the_first_move_that_sets_off_for_the_wrong_peg_is_named():
    moves = [("A", "C"), ("A", "B"), ("C", "B")]
    assert_says(check_moves(moves, target="C"), "shortest solution is move 1")
    assert_says(check_moves(moves, disks=2, target="C"), "ends up on B!right for")
    assert_says(check_moves(moves[:2], disks=2, target="B"), "not yet on B!shortest solution")
    assert_says(check_moves(moves[:2], disks=2), "on another peg!shortest solution")


def lesson(old, new):
    return LESSON.replace(old, new)


@pytest.mark.long
@pytest.mark.parametrize(
    "source, words",
    [
        (LESSON, "Right. With 1 to 8!Assumed|Not counted as moves|not judged"),
        (RIGHT["returned list"], "Right!not judged"),
        (RIGHT["index into names"].replace("source", "p").replace("target", "r"), "from X to Z!is the source"),
        (GO + "def hanoi(n, source, spare, target, **options): go(n, source, spare, target)", "Right"),
        (GO + "def hanoi(n, *, source, spare, target): go(n, source, spare, target)", "Right"),
        (GO + "def hanoi(n, pause=0, source='L', spare='M', target='R'): go(n, source, spare, target)", "from L to R"),
        (GO + "def hanoi(n, label): go(n, *'ABC')", "which of its parameters"),
        (GO + "def hanoi(*given): go(*given)", "Right"),
        (lesson("move(n, source, target)", "move(n, source, auxiliary)"), "line 6 moves"),
        (SOLVERS["numbers"].replace("return []", "return"), "crashed|3  return|(it gives None)"),
        (GO + "def hanoi(n, source, spare, target): go(n, *'ABC')", "This is for hanoi(2, 'A', 'C', 'B')!works"),
        (GO + "def hanoi(n, source, spare, target): go(n, 1, 2, 3)", "the same moves"),
        (GO + "def hanoi(n, source, spare, target): go(n, source, spare, target); 1 / 0", "crashed"),
        (GO + "def hanoi(n, a, b, c, pause=0): go(n, a, b, c) if pause == 0 else 1 / 0", "Right"),
        (GO + "def hanoi(source, spare, target, height, *, k=0): go(height, source, spare, target)", "Right"),
        (GO + "def hanoi(n, depth, a, b, c): go(n, a, b, c)", "Right"),
        (GO + "def hanoi(n, label, source, spare, target, title): go(n, source, spare, target)", "Right"),
        (GO + "def hanoi(n, a, b, c): go(n, b, a, c)", "b is the source and c is the target"),
        (printing("print(source, '->', target)").replace("n - 1", "n + 1", 1), "calls "),
        (printing("target.append(source.pop())").replace("n - 1", "n", 1), "calls "),
        (LESSON + "        move(1, target, source)", "line 8 goes on"),
        (
            lesson("hanoi(n - 1, source, target, auxiliary)", "move(n, source, target)").replace("hanoi", "inner")
            + "def hanoi(n): inner(n, 'A', 'B', 'C')",
            "What has to happen first?",
        ),
        (lesson("move(1, source, target)", "move(1, source, auxiliary)"), "the next job was to move disk 1"),
        (
            lesson("move(n, source, target)", "hanoi(1, source, auxiliary, target)").replace(
                "auxiliary, source, t", "target, source, t"
            ),
            "line 7",
        ),
        (
            lesson("hanoi(n - 1, source, target, auxiliary)", "move(1, source, auxiliary)").replace(
                "auxiliary, source, target)", "source, auxiliary, target)"
            ),
            "line 7 had to bring",
        ),
        (lesson("n - 1, auxiliary", "n - 2, auxiliary").replace("== 1", "<= 1"), "line 7 asks for a tower of 1"),
        (lesson("move(n, source, target)", "pass"), "not yet on C"),
        (printing("print(source, spare)"), "line 4 moves a disk from"),
        (printing("print(source, target)").replace("n - 1, source", "n - 1, spare", 1), "line 3 had to bring disk 1"),
        (printing("print(source, target)", base="print(source, target)").replace("n - 1, spare", "1, spare"), "line 7"),
        (printing("print(source, target)"), "Right!Assumed"),
        ("def hanoi(n): print('A', 'B')", "With 2 disks|on another peg!One disk works"),
        ("def hanoi(n): return n.disks", "did not work even for one disk"),
    ],
)
def test_of_solvers(source, words):
    assert_says(check(define(source)), words)


@pytest.mark.parametrize(
    "verdict, colour, has_picture",
    [
        (lambda: check_moves("A -> C"), palette.GOOD, False),
        (lambda: check_moves(""), palette.RULE, False),
        (lambda: check_moves("A -> C\nA -> C", disks=2), palette.BAD, True),
        (lambda: check_moves("A -> C\nA -> C", disks=MOST_DRAWN + 1), palette.BAD, False),
    ],
)
def test_how_a_verdict_shows(verdict, colour, has_picture):
    page = verdict()._repr_mimebundle_()["text/html"]
    assert f"solid {colour}" in page and ("<img" in page) == has_picture
    assert "<p " in page and ("A -&gt; C</span></pre>" in page) == (colour == palette.BAD)


@pytest.mark.parametrize(
    "given, expected, hints, words",
    [
        ([[4, "A"]], [4, "A"], None, "the brackets are not"),
        ([4, ["A", "B"]], [4, "A", "B"], None, "the brackets are not"),
        ([[4, "B"]], [4, "A"], None, "one pair of square brackets"),
        ("ab", ("a", "b"), None, "The answer is a list"),
        ({"source": ...}, {"source": "A"}, None, "still a ..."),
        ("3", 3, {"3": "A count is a number."}, "A count is a number.!quotes"),
        ("c", "C", {"c": "Which peg is that?"}, "Which peg is that?!capital"),
    ],
)
def test_of_answers(given, expected, hints, words):
    assert_says(check_answer(given, expected, hints=hints), words)


@pytest.mark.parametrize(
    "misuse, words",
    [
        (lambda: check(None), "without brackets"),
        (lambda: check_examples(3, [(1, 1)]), "without brackets"),
        (lambda: check_examples(abs, [1, 1]), "each as"),
        (lambda: check_examples(max, [(1, 2, 2)]), "each as"),
        (lambda: check_answer(1, 2, hints=["Count again."]), "hints maps"),
    ],
)
def test_a_misuse_is_explained(misuse, words):
    with pytest.raises((TypeError, ValueError), match=words):
        misuse()
