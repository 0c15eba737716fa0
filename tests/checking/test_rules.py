"""One case for each of the checker's finer rules. Words after a "!" must be absent."""

import pytest
from cases.right_solvers import printing
from support.oracle import LESSON, define
from support.saying import assert_says
from support.slips import SOLVERS

from hanoi_lesson import check, check_answer, check_examples, check_moves, step_through, trace
from hanoi_lesson.isolation import budget
from hanoi_lesson.reading import hanoi_run

TOTALS = [(0, 0), (1, 1), (2, 3), (3, 6)]
STEPS = "def hanoi(source, spare, target):\n move(1, source, spare)\n move(2, source, target)\n move(1, spare, target)"
LISTS = printing("target.append(source.pop())")
YIELDING = """\
def hanoi(n, source, spare, target):
 if n:
  yield from hanoi(n - 1, source, target, spare)
  yield source, target
  yield from hanoi(n - 1, spare, source, target)"""


@pytest.mark.parametrize(
    "source, examples, words",
    [
        ("def f(n):\n return [GAP, n]\nGAP = ...", TOTALS, "still a ..."),
        ("def f(n):\n return n  # its square", [(2, 4), (3, 9)], "2  return n  # its square   n is 2"),
        ("def f(n):\n while n > 0:\n  f(n - 1)\n return n", [(1, 1)], "never ends|1 > 0 is True"),
        ("def f(n):\n if n < 0: return '{n}'\n return ''", [(-1, "-1"), (1, "")], "► 2"),
        ("f = lambda n: g(n)\ndef g(n): return 1 // 0", TOTALS, "In g(0):"),
    ],
)
def test_examples(source, examples, words):
    assert_says(check_examples(define(source, "f"), examples), words)


def test_the_search_for_a_line_gives_up_when_its_work_is_spent(monkeypatch):
    function = define("def f(n):\n return n + 1", "f")
    assert check_examples(function, [(1, 1), (2, 2)]).line
    monkeypatch.setattr(budget, "FOR_ALL_TRIALS", 0)
    assert check_examples(function, [(1, 1), (2, 2)]).line is None


@pytest.mark.long
@pytest.mark.parametrize(
    "source, options, words",
    [
        (LESSON.replace("move(n, source, target)", "move(n, source, 'B')"), {}, "With 2 disks|► 6"),
        (LESSON.replace("move(n, source, target)", "move(2, source, target)"), {}, "With 3 disks|► 6"),
        (LESSON.replace("move(1, source, target)", "move(1, source, source)"), {}, "With 1 disk!works"),
        (LESSON.replace("        move(n, source, target)\n", ""), {}, "disk 2 is never moved|step 2"),
        (STEPS, {"disks": 2}, "In every order"),
        (STEPS.replace("2, source", "2, 'A'"), {"disks": 2}, "between any pegs"),
        (STEPS.replace("spare, target):", "spare, target, loud=True):"), {"disks": 2}, "Right"),
        ("def hanoi(a, b, c): print('x y\\nx z\\ny z')", {"disks": 2}, "same moves when it is given"),
        (LISTS.replace("1, spare, source", "1, spare[:], source"), {}, "uses a new list"),
        (printing("print('Siirrä levy 1:', source, '->', target)"), {}, "Right|the 1 in every move"),
        (printing("print(source, target)"), {}, "Right!Assumed|not judged"),
        (printing("print(source, spare)"), {}, "the first is the source"),
        (printing("print(source, '->', spare)"), {}, "ends up on B!the first is the source"),
        (printing("print(a, c)", "n, a, b, c", *"abc"), {}, "a is the source and c is the target"),
        (LISTS, {}, "Right!not judged"),
        (printing("print(a, c)", "n, a='left', b='mid', c='right'", *"abc"), {}, "from left to right"),
        (printing("print(a, '->', b)", "n, a, b, c", *"abc"), {}, "line 4|c is the target"),
        (printing("print(a, b)", "n, a=1, b=3, c=2", *"acb").replace("n - 1, a", "1, a"), {}, "never ends"),
        (LESSON.replace("move(1, source, target)", "pass"), {}, "never moves its disk|3  pass"),
        (SOLVERS["numbers"].replace("n == 0", "n != 0"), {}, "line 2"),
        (SOLVERS["numbers"].replace("- end", "- endx"), {}, "NameError|line 4"),
        (LESSON.replace("        move(n, source, target)\n", "") + "    return 0", {}, "disk 2 is never moved"),
        (printing("print('%d %d %d' % (n, source, target))"), {"target": "C"}, "crashed!hanoi(1, 1"),
        (
            LESSON.replace("move(n, source, target)", "print('{source} to {target}')"),
            {},
            "► 6|prints '{source} to {target}'",
        ),
        (printing("print('disk %d: %d %d' % (n, source, target))"), {"target": "C"}, "hanoi(1, 'A', 'B', 'C') crashed"),
        (printing("print('disk %d: %d %d' % (n, source, target))"), {"target": "3"}, "Right"),
        (printing("print(source, target); [][n - 1] if n > 1 else 0"), {}, "crashed!Cannot tell"),
        (printing("[][n] if n > 1 else 0"), {}, "no move!Cannot tell"),
        (printing("print(source, target); source[n + 7]"), {}, "crashed!Cannot tell"),
        (printing("1 / 0 if source == 'A' else unknown"), {}, "crashed!Cannot tell"),
        (
            "def hanoi(n):\n for k in range(1, 2**n):\n  print((k & k - 1) % 3, '->', ((k | k - 1) + 1) % 3)",
            {},
            "Right|for some sizes",
        ),
        (
            "def hanoi(n, *, source, spare, target):\n if n:\n"
            "  hanoi(n - 1, source=source, spare=target, target=spare)\n"
            "  move(n, source, target)\n  hanoi(n - 1, source=spare, spare=source, target=target)",
            {},
            "Right",
        ),
        (
            "def hanoi(n, source, spare, target):\n if n:\n  print('Moving from', source, 'to', target)\n"
            "  hanoi(n - 1, source, spare, target)\n  print(source, '->', target)\n"
            "  hanoi(n - 1, spare, source, target)",
            {},
            "With 2 disks, move 2 (A → C) breaks a rule",
        ),
        (printing("print('%d -> %d' % (source, 3 if target == 'C' else target))"), {"target": "C"}, "crashed!ends up"),
        (
            "def hanoi(n):\n pegs = []\n def add(peg): pegs.append(peg)\n"
            " def shift(a, c): pegs[c].append(pegs[a].pop())\n"
            " def go(n, a, b, c):\n  if n: go(n - 1, a, c, b); shift(a, c); go(n - 1, b, a, c)\n"
            " add(list(range(n, 0, -1))); add([]); add([]); go(n, 0, 1, 2)",
            {},
            "Right",
        ),
        (YIELDING.replace("yield source, target", "yield source, spare if n > 1 else target"), {}, "line 4"),
    ],
)
def test_solvers(source, options, words):
    assert_says(check(define(source), **options), words)


def test_a_yielded_move_belongs_to_the_call_that_made_it():
    run = hanoi_run(trace(define(YIELDING), 2, *"ABC"))
    assert [(origin.call.arguments["n"], origin.line) for origin in run.origins] == [(1, 4), (2, 4), (1, 4)]
    crashed = hanoi_run(trace(define(YIELDING + "\n  1 / (2 - n)"), 2, *"ABC"))
    assert [origin.line for origin in crashed.origins] == [4, 4, 4]


def test_the_board_under_a_verdict_has_the_target_that_no_move_named():
    assert check_moves([("x", "y")], target="z")._played.start.pegs == ("x", "y", "z")
    assert check_moves("A -> C\nA -> C")._played.start.pegs == ("A", "B", "C")


def test_a_picture_of_a_run_needs_a_trace():
    with pytest.raises(TypeError, match="needs a trace"):
        step_through(define(LESSON))


@pytest.mark.parametrize(
    "verdict, words",
    [
        (lambda: check_answer(3, "3"), "needs quotes"),
        (lambda: check_answer("3", 3), "Leave out the quotes"),
        (lambda: check_moves(["A", "C"]), "single letters"),
        (lambda: check_moves([{"disk": object(), "from": "A", "to": "C"}]), "Right"),
        (
            lambda: check_moves("1. X => Z 2. X => Y 3. Z => Y 4. X => Z 5. Y => X 6. Y => Z 7. X => Z"),
            "Right: 3 disks",
        ),
        (lambda: check_moves([("x", "y")], target="z", source="x"), "target was z"),
        (lambda: check_moves("disk 5: A -> B\ndisk 6: A -> C\ndisk 5: B -> C"), "Disk 5 is not on top"),
        (lambda: check_moves("1 A -> B\n2 A -> C\n1 B -> C"), "Right!in every move"),
        (lambda: check_moves("2026 A -> B\n2026 A -> C\n2026 B -> C"), "Right!in every move"),
    ],
)
def test_answers_and_moves(verdict, words):
    assert_says(verdict(), words)


@pytest.mark.parametrize(
    "source, follows",
    [
        (LESSON, True),
        ("def hanoi(n, source, spare, target): return n", True),
        ("def hanoi(n, source, spare, target): ...", False),
    ],
)
def test_a_verdict_can_be_followed_into_the_stepper_once_there_is_a_run_to_follow(source, follows):
    assert ("Step through this run" in check(define(source))._repr_mimebundle_()["text/html"]) == follows


@pytest.mark.parametrize("mishap, problem", [("return", "no-moves"), ("1 / 0", "crashed"), ("while True: pass", None)])
def test_a_solver_that_fails_only_once_is_told_so_unless_it_was_only_stopped(mishap, problem):
    source = f"""{LESSON}
luck = iter([True])
def solver(n, source, auxiliary, target):
    if n == 5 and next(luck, False):
        {mishap}
    hanoi(n, source, auxiliary, target)"""
    verdict = check(define(source, "solver"))
    assert (verdict.problem, verdict.line) == (problem, None)
    assert_says(verdict, "With 5 disks it went wrong, and then right" if problem else "Right")
