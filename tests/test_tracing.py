import _thread
import builtins
import sys
import threading
import time

import pytest
from oracle import LESSON, define, shortest

from hanoi_lesson import solve, trace


def names(run):
    return [repr(call) for call in run.calls]


def test_the_lessons_function():
    run = trace(define(LESSON), 2, "A", "B", target="C")
    assert names(run) == ["hanoi(2, 'A', 'B', 'C')", "hanoi(1, 'A', 'C', 'B')", "hanoi(1, 'B', 'A', 'C')"]
    assert run.root.arguments == {"n": 2, "source": "A", "auxiliary": "B", "target": "C"}
    assert (run.root.children, run.depth, run.result, run.error) == (run.calls[1:], 2, None, None)
    assert run.output.splitlines() == ["Move disk {} from {} to {}".format(*move) for move in shortest(2)]


@pytest.mark.parametrize(
    "source, expected, result",
    [
        ("def f(n): return n == 0 or g(n - 1)\ndef g(n): return n != 0 and f(n - 1)", "f(2) g(1) f(0)", True),
        ("def f(n):\n def go(k): return k and k + go(k - 1)\n return go(n)", "f(2) go(2) go(1) go(0)", 3),
        ("f = lambda n: n and n + f(n - 1)", "<lambda>(2) <lambda>(1) <lambda>(0)", 3),
        ("class T:\n def f(self, n): return n and self.f(n - 1)\nf = T().f", "f(T,2) f(T,1) f(T,0)", 0),
        ("def f(n): return 1 + sum([f(k) for k in range(n)])", "f(2) f(0) f(1) f(0)", 4),
        ("def f(n):\n if n:\n  yield from f(n - 1)\n  yield n", "f(2) f(1) f(0)", [1, 2]),
        ("def d(g):\n def w(*a): return g(*a)\n return w\n@d\ndef f(n): return n and f(n - 1)", "f(2) f(1) f(0)", 0),
        ("def add(s): s.add(1)\ndef f(n):\n add(set())\n return n and f(n - 1)", "f(2) f(1) f(0)", 0),
        ("import copy\ndef f(n): return copy.deepcopy([[n]])", "f(2)", [[2]]),
        ("f = abs", "abs(2)", 2),
    ],
)
def test_the_tree_holds_the_recursive_functions(source, expected, result):
    run = trace(define(source, "f"), 2)
    assert ([name.replace(" ", "") for name in names(run)], run.result) == (expected.split(), result)


def test_a_solver_from_the_package_can_be_traced():
    run = trace(solve, 3)
    assert (len(run.calls), run.result) == (8, shortest(3))


def test_arguments_are_as_they_were_on_entry():
    run = trace(define("def f(xs):\n if xs[0]:\n  xs[0].pop()\n  f(xs)", "f"), [[1, 2]])
    assert [call.arguments["xs"] for call in run.calls] == [[[1, 2]], [[1]], [[]]]


def test_a_cache_is_cleared_and_a_hit_is_no_call():
    fib = define("import functools\n@functools.cache\ndef fib(n): return n if n < 2 else fib(n-1) + fib(n-2)", "fib")
    assert names(trace(fib, 4)) == names(trace(fib, 4)) == ["fib(4)", "fib(3)", "fib(2)", "fib(1)", "fib(0)"]


def test_a_crash_keeps_the_trace_so_far():
    run = trace(define("def f(n):\n print(n)\n return f(n - 1) if n else 1 / 0", "f"), 2)
    assert (len(run.calls), run.output, type(run.error)) == (3, "2\n1\n0\n", ZeroDivisionError)


@pytest.mark.parametrize(
    "body, error",
    [
        ("f(n)", "RecursionError"),
        ("while True: pass", "Runaway"),
        ("while True: print('x' * n); n += 1", "Runaway"),
        ("while True: yield 1", "Runaway"),
        ("import itertools; return itertools.count()", "Runaway"),
        ("from hanoi_lesson import solve; list(solve(64))", "Runaway"),
        ("import time\n while True: time.sleep(60)", "Runaway"),
        ("try: f(n)\n except: f(n)", "RecursionError"),
        ("while True:\n  try:\n   while True: pass\n  except BaseException: pass", "Runaway"),
        ("try: f(n)\n finally:\n  while True: pass", "RecursionError"),
        ("exec('while True: pass')", "Runaway"),
        ("while True: next(x for x in 'ab')", "Runaway"),
        ("input()", "NeedsInput"),
        ("while True:\n  try: input()\n  except: pass", "NeedsInput"),
        ("import sys; sys.stdin.readline()", "NeedsInput"),
        ("import sys; sys.exit(1)", "SystemExit"),
        ("exit()", "SystemExit"),
    ],
)
def test_every_run_comes_back_and_leaves_python_as_it_was(body, error):
    def state():
        return sys.gettrace(), sys.stdout, sys.stdin, builtins.input, time.sleep, sys.getrecursionlimit()

    before = state()
    run = trace(define(f"def f(n):\n {body}", "f"), 1)
    assert (type(run.error).__name__, run.root.name, state()) == (error, "f", before)


def test_twelve_disks_fit_the_budget():
    talkative = define(LESSON, move=define("def move(d, s, t): print('Move disk', d, 'from', s, 'to', t)", "move"))
    run = trace(talkative, 12, *"ABC")
    assert (run.error, len(run.calls)) == (None, 4095)


def test_a_plain_runaway_leaves_no_thread_behind():
    before = set(threading.enumerate())
    trace(define("def f(n):\n while True: pass", "f"), 1)
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()


def test_an_interrupt_gets_through_and_restores_the_output():
    stdout = sys.stdout
    stuck = define(
        "def f():\n interrupt()\n while True: wait(0.01)",
        "f",
        interrupt=_thread.interrupt_main,
        wait=threading.Event().wait,
    )
    with pytest.raises(KeyboardInterrupt):
        trace(stuck)
    assert sys.stdout is stdout


def test_the_result_of_a_call_is_refused():
    with pytest.raises(TypeError, match="function itself"):
        trace(None)
