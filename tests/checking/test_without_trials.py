"""What a verdict says by reasoning alone, as for a function that reaches a file. Words after a "!" must be absent."""

import pytest
from cases.right_solvers import printing
from support.oracle import LESSON, define
from support.saying import assert_says

from hanoi_lesson import check, check_examples
from hanoi_lesson.isolation import budget

TOTALS = [(0, 0), (1, 1), (2, 3), (3, 6)]


@pytest.fixture(autouse=True)
def no_trials(monkeypatch):
    monkeypatch.setattr(budget, "FOR_ALL_TRIALS", 0)


def lesson(old, new):
    return LESSON.replace(old, new)


@pytest.mark.parametrize(
    "source, examples, words",
    [
        ("def f(n):\n return n * (n + 1) * n // (2 * n)", TOTALS, "f(0) crashed|f(0) should return 0"),
        ("def f(n):\n return n * (n + 1) * (n - 3) // (2 * n - 6)", TOTALS, "crashed"),
        ("def f(n):\n return n * (n + 1) // 2 or 7", TOTALS, "returned 7"),
        (
            "def f(n):\n if n == 0: return 1\n return 2 * f(n - 1)",
            [(0, 1), (1, 5)],
            "f(0) returned 1, which is right!is in the base case",
        ),
        (
            "def f(n):\n if n == 0: return 1\n return f(0) + f(0)",
            [(0, 1), (1, 1)],
            "f(0) returned 1, which is right!is in the base case",
        ),
        (
            "def f(n):\n if n < 2: return 1\n return n // 3 + f(n - 1)",
            [(1, 1), (2, 1), (3, 1)],
            "f(2) returned 1, which is right!is in the base case",
        ),
        (
            "def f(n): return 2 * f(n - 1) if n else 1",
            [(0, 1), (1, 1)],
            "f(0) returned 1, which is right!is in the base case",
        ),
        ("def f(n):\n if n == 0: return 0\n return 'n' + f(n - 1)", TOTALS, "stopped at line 3"),
        ("def f(n):\n if n == 0: return '0'\n return n + f(n - 1)", TOTALS[1:], "crashed!It happened"),
        ("def f(n):\n if n == 0: return 1 // n\n return n + f(n - 1)", TOTALS[1:], "crashed!It happened"),
        ("def f(n):\n if n == 0:\n  return 0\n x = n + f(n - 1)", TOTALS, "without a return"),
        ("def f(n):\n if n == 0: return 0\n return {}.get(f(n - 1))", TOTALS, "returned None!without a return"),
        ("def f(n):\n if n == 0: return 0\n x = 1 // 0", TOTALS, "crashed!without a return"),
        ("def f(n):\n if n > 5: return\n print(n)", [(1, "2")], "printed '1'!without a return"),
        ("def f(n):\n if n: print(n)", [(0, ""), (1, "1")], "Right"),
        ("def f(n):\n if n > 1: return n\n if n: print(n)", [(0, ""), (1, "1")], "Right"),
        ("def f(n):\n if n == 0: return\n say(n)\ndef say(n): print(n)", [(0, ""), (1, "1")], "Right"),
        ("def f(n):\n if n: return str(n)", [(0, ""), (1, "1")], "returned None"),
        ("def f(n):\n if n == 0:\n  print(9)\n else:\n  f(n - 1)", [(0, "0")], "printed '9'!returns"),
        ("def f(n):\n print()", [(1, "1")], "printed nothing"),
        ("def f(n):\n if n: print(n)\n return 1", [(1, None)], "returned 1!in place of returning"),
        ("def f(n):\n if n: return 7\n return 0", [(1, 1)], "returned 7"),
        ("def f(n):\n while True: pass", TOTALS, "loop for ever"),
        ("def f(n):\n t = 0\n for x in n:\n  t += x\n  return t", [([1, 2], 3)], "line 5 is inside the loop"),
        ("def f(n):\n for x in n:\n  if x < 0: continue\n  return x", [([-1, 2], 3)], "returned 2!inside the loop"),
        ("def f(n):\n if n == 0:\n  return 0\n  return n + f(n - 1)", TOTALS, "never gets to line 4"),
        ("def f(n):\n return f(n + 1) if n != -5.5 and n else 0", [(1, 1)], "was stopped|may have no end!never end"),
        ("def f(n):\n while n > 0:\n  n += 1", [(1, 1)], "may be stuck!for ever|Nothing changes"),
        ("def f(n):\n if n: f(n - 1)\n return [] if n else n\n", [(0, 0), (1, 1)], "line 2 returns a result, but"),
        ("def f(n):\n rest = [n]\n if n:\n  f(n - 1)\n return rest", [(1, [1, 0])], "line 4 returns a result, but"),
        ("def f(n):\n if n == 0:\n  pass\n else: return n + f(n - 1)", TOTALS, "Nothing happens on line 3"),
        ("def f(n):\n return g(n)\ndef g(n): return f(n)", [(None, 1)], "never end!f(None), g(None)|g(None), f(None)"),
        ("def f(n):\n while n:\n  pass\n while n > 5: n -= 1", [(1, 1)], "the loop on line 2"),
        ("def f(n):\n return n + f(n - 1) if n else m", [(1, 1)], "f(0) crashed|It happened at line 2"),
        ("def f(n):\n return 1 / n", TOTALS, "It happened at line 2"),
        ("def f(n):\n return f(n - 1) if n else 1 / n", [(1, 1)], "f(0) crashed!It happened"),
        ("def f(n):\n if n == 0:\n  return\n return n + f(n - 1)", [(1, 1)], "on line 3, but with no value"),
        ("def f(n):\n if n == 0:\n  return None\n return n + f(n - 1)", TOTALS, "returned None!with no value"),
        ("def f(n):\n if n == 0:\n  abs(0)\n else: return n + f(n - 1)", TOTALS, "returned None!works out"),
        (
            "def f(n):\n if n == 0: return 0\n total = n\n f(n - 1)\n return total",
            TOTALS,
            "line 4 returns a result, but",
        ),
        (
            "def f(n):\n if n == 0: return 0\n abs(n)\n return f(n - 1)",
            TOTALS,
            "returned 0. It should return 1!not used",
        ),
        ("def f(n, out):\n if n: f(n - 1, out)\n return out", [((1, []), [1])], "returned []!not used"),
        ("def f(n):\n if n: f(n - 1)\n print(n)\n return", [(1, "1 0")], "printed '0 1'!not used"),
        (
            "def f(n):\n if n == 0:\n  x = 1\n  return x\n return n + f(n - 1)",
            TOTALS,
            "returned 1. It should return 0!line",
        ),
        ("def f(n):\n if n == 0: return 0\n return f(n + 1)", [(1, 1)], "f(1), f(2), f(3)!line"),
    ],
)
def test_a_function(source, examples, words):
    assert_says(check_examples(define(source, "f"), examples), words)


@pytest.mark.parametrize(
    "source, words",
    [
        (
            "def hanoi(n, source, spare, target):\n if n == 0:\n  return\n"
            " return hanoi(n - 1, source, target, spare) + [(source, target)] + hanoi(n - 1, spare, source, target)",
            "with no value",
        ),
        (printing("move(n, source, target)").replace("n - 1, spare", "0, spare"), "asks for a tower of 0"),
        (
            lesson("move(1, source, target)", "move(1, source, auxiliary)"),
            "ends up on B|line 3 moves disk 1!works|Assumed",
        ),
        (lesson("n - 1, auxiliary", "1, auxiliary"), "Up to 2 disks|line 7 asks for a tower of 1. How many"),
        (lesson("move(n, source,", "hanoi(n - 1, auxiliary, target,"), "line 6 calls for a tower of 1"),
        (lesson("        hanoi(n - 1, source, target, auxiliary)\n", ""), "disk 1 is never brought from A to B"),
        (lesson("auxiliary, source, target)", "auxiliary, target, source)"), "had to bring disk 1 from B to C"),
        (printing("print(source, target)").replace("n == 0", "n < 0"), "breaks a rule!print("),
        (
            printing("print(source, target)", base="print(source, target)").replace("n == 1", "n == 0"),
            "How many moves does a tower of 0",
        ),
        (printing("print(source, target)").replace("n == 0", "n <= 1"), "never moves its disk"),
        (printing("print(source, spare)"), "the first is the source"),
        ("def hanoi(n, source, spare, target):\n hanoi(n, source, target, spare)", "does not finish"),
        (lesson("move(n, source, target)", "move(n, source, target); len(n)"), "crashed!Cannot tell"),
        (printing("print(source, '->', target)", base="print(source, '->', target); len(n)"), "crashed"),
        (lesson("move(n, source, target)", "print('done')"), "Not counted as moves!Where is step 2"),
        ("def hanoi(n, source, auxiliary, target): 1 / 0", "crashed!Cannot tell"),
        ("def hanoi(n, source, auxiliary, target): len(None)", "crashed!Cannot tell"),
    ],
)
def test_a_solver(source, words):
    assert_says(check(define(source)), words)
