"""Every run comes back, and leaves Python as it was."""

import builtins
import json
import platform
import signal
import subprocess
import sys
import threading
import time
import tracemalloc
from pathlib import Path

import pytest
from cases.runaways import GROWING, LOCKED, LOOPS, SWALLOWED, runaway
from support.oracle import LESSON, define

from hanoi_lesson import trace
from hanoi_lesson.tracing import guard, meter
from hanoi_lesson.tracing.tracer import record


def state():
    hooks = sys.gettrace(), sys.unraisablehook, signal.getsignal(signal.SIGINT), tracemalloc.is_tracing()
    return *hooks, sys.stdout, sys.stdin, builtins.input, time.sleep, sys.getrecursionlimit(), threading.enumerate()


@pytest.mark.parametrize(
    "body, error", [*SWALLOWED.items(), *(pytest.param(*pair, marks=pytest.mark.long) for pair in LOOPS.items())]
)
def test_a_run_comes_back_and_leaves_python_as_it_was(body, error, capfd):
    before = state()
    run = trace(runaway(body), 1)
    assert (type(run.error).__name__, run.root.name, state()) == (error, "f", before)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("body", LOCKED)
def test_a_lock_is_released_wherever_the_budget_runs_out(body):
    for budget in range(250, 275):
        lock = threading.Lock()
        assert record(runaway(body, lock), (1,), {}, budget).stopped and not lock.locked(), budget


@pytest.mark.long
@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="measures memory with Linux and glibc")
def test_whatever_keeps_growing_is_stopped_within_300_megabytes():
    limited = f"ulimit -v 4000000; PYTHONPATH=tests exec {sys.executable} tools/measure/trace_runaways.py growing"
    found = json.loads(
        subprocess.run(["sh", "-c", limited], cwd=Path(__file__).parents[2], capture_output=True, check=True).stdout
    )
    assert found["errors"] == GROWING and found["MB"] < 300


def test_a_large_value_that_does_not_keep_growing_is_no_runaway():
    run = trace(
        define("def f(n):\n row = list(range(n))\n for _ in 'abc': row = sorted(row)\n return len(row)", "f"), 10**6
    )
    assert (run.error, run.result) == (None, 10**6)


@pytest.mark.long
def test_twelve_disks_fit_the_budget():
    talkative = define(LESSON, move=define("def move(d, s, t): print('Move disk', d, 'from', s, 'to', t)", "move"))
    run = trace(talkative, 12, *"ABC")
    assert (run.error, len(run.calls)) == (None, 4095)


@pytest.mark.long
@pytest.mark.parametrize(
    "body, endless",
    [
        ("f(n)", True),
        ("return f(n // 2) if n != 5 else 0", True),
        ("f(n - 1)", True),
        ("return 0 if n == 2 else f(n - 1)", True),
        ("return 0 if n == '1' else f(n - 1)", True),
        ("while True: pass", True),
        ("while n > 0: print(n)", True),
        ("for i in range(70_000):\n n += 1", False),
        ("while n < 200_000: n += 1", False),
        ("while True:\n n += 1\n if n > 200_000: break", False),
        ("return 0 if n == 1200 else f(n + 1)", False),
        ("return 0 if n * n > 2_000_000 else f(n + 1)", False),
        ("global big\nbig += 'a'\nif len(big) < 1200: f(n)", False),
        ("import random\nif random.random() > 1e-12: f(n)", False),
        ("return f(n + 1) + f(n + 1) if n < 30 else 1", False),
    ],
)
def test_a_stopped_run_is_called_endless_only_on_evidence(body, endless):
    run = trace(runaway(body), 1)
    assert (run.stopped, run.endless) == (True, endless)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an alarm clock")
@pytest.mark.parametrize("delay", [0.02, 0.0213, 0.0231])
@pytest.mark.parametrize(
    "body", ["2 ** 2**32", "while True:\n try: 2 ** 2**32\n except: pass", "while True:\n try: n += 1\n except: pass"]
)
def test_ctrl_c_gets_through(body, delay):
    stuck, before = runaway(f"import signal; signal.setitimer(signal.ITIMER_REAL, {delay})\n{body}"), state()
    previous = signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.SIGINT))
    on_ctrl_c = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts by ignoring it
    try:
        with pytest.raises(KeyboardInterrupt):
            trace(stuck, 1)
    finally:
        signal.signal(signal.SIGINT, on_ctrl_c)
        signal.signal(signal.SIGALRM, previous)
    assert state() == before


@pytest.mark.parametrize(
    "body",
    [
        "sys.stdout.reconfigure(encoding='ascii', line_buffering=True); print('塔')",
        "sys.stdout.buffer.write('塔'.encode()[:1]); sys.stdout.buffer.write('塔\\n'.encode()[1:]); sys.stdout.flush()",
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8', newline=''); print('塔')",
        "sys.stdout.writelines(['塔', '\\n'])",
    ],
)
def test_standard_output_is_a_whole_stream(body):
    run = trace(runaway(f"import io, sys\n{body}"), 1)
    assert (run.error, run.output) == (None, "塔\n")


def test_it_runs_in_the_callers_thread_whichever_that_is():
    found = []
    job = threading.Thread(target=lambda: found.extend([trace(threading.get_ident).result, trace(runaway("f(n)"), 1)]))
    job.start()
    job.join()
    assert found[0] == job.ident and found[1].stopped


def test_a_debuggers_trace_function_is_put_back():
    def debugger(*_):
        return None

    previous = sys.gettrace()
    sys.settrace(debugger)
    try:
        trace(runaway("try: f(n)\nexcept: pass"), 1)
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(previous)


@pytest.mark.parametrize(
    "seconds, stopped",
    [
        ([0.0041, 0.0088, 0.89], False),  # measured on a busy machine: two waits for a core, then a garbage collection
        ([0.0041, 0.0081, 0.0162, 0.4], False),
        ([0.05, 0.1, 0.2, 0.4], True),
        ([0.004, 0.04, 0.4], True),
    ],
)
def test_a_stall_of_the_machine_is_not_a_cost_that_multiplies(seconds, stopped, monkeypatch):
    clock = [0.0]
    for module in (guard, meter):
        monkeypatch.setattr(module, "perf_counter", lambda: clock[0])

    def steps():
        for step in seconds:
            clock[0] += step

    assert trace(steps).stopped == stopped
