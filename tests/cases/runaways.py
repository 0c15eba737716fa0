"""Bodies of `f(n)` that never end, with the error that each should give. `lock` is a lock, and `big` a global."""

import threading
from textwrap import indent

from support.oracle import define

LOOPS = {
    "while True: pass": "Runaway",
    "while True: print('x' * n); n += 1": "Runaway",
    "while True: yield 1": "Runaway",
    "import itertools; return itertools.count()": "Runaway",
    "from hanoi_lesson import solve; list(solve(64))": "Runaway",
    "import time\nwhile True: time.sleep(60)": "Runaway",
    "exec('while True: pass')": "Runaway",
    "while True: next(x for x in 'ab')": "Runaway",
    "import itertools; return [0 for _ in itertools.count()]": "Runaway",
}
SWALLOWED = {
    "f(n)": "RecursionError",
    "try: f(n - 1); print(n); f(n - 1)\nexcept RecursionError: pass": "RecursionError",
    "try: f(n)\nexcept: f(n)": "RecursionError",
    "try: f(n)\nexcept: pass\nprint(n)\nf(n)": "RecursionError",
    "try: f(n)\nfinally:\n while True: pass": "RecursionError",
    "try: return sum(f(n) for _ in 'ab')\nexcept RecursionError: return f(n)": "RecursionError",
    "import functools\n@functools.cache\ndef g(k):\n try: g(k + 1)\n except: g(k + 1)\ng(n)": "RecursionError",
    "import sys; sys.setrecursionlimit(10**6); f(n)": "RecursionError",
    "while True:\n try:\n  while True: pass\n except BaseException: pass": "Runaway",
    "while True:\n try: pass\n finally: continue": "Runaway",
    "import contextlib\nwhile True:\n with contextlib.suppress(BaseException): f(n)": "RecursionError",
    "def g():\n try: yield\n finally:\n  while True: pass\nh = g(); next(h)\nwhile True: pass": "Runaway",
    "class A:\n def __del__(self):\n  while True: pass\nwhile True: A()": "Runaway",
    "input()": "NeedsInput",
    "breakpoint()": "NeedsInput",
    "while True:\n try: input()\n except: pass": "NeedsInput",
    "import sys; sys.stdin.readline()": "NeedsInput",
    "import sys; sys.stdin.buffer.read()": "NeedsInput",
    "import sys; sys.exit(1)": "SystemExit",
    "exit()": "SystemExit",
}
LOCKED = dict.fromkeys(
    [
        "with lock:\n while True: pass",
        "with lock:\n while True:\n  n += 1",
        "with lock:\n while True:\n  try: n += 1\n  except: pass",
        "while True:\n with lock: pass",
        "while True:\n with lock:\n  n += 1",
        "while True:\n lock.acquire()\n try: n += 1\n finally: lock.release()",
        "with lock:\n try:\n  while True: pass\n finally:\n  while True: pass",
        "with lock:\n try:\n  while True: pass\n except: pass",
        "class A:\n def __enter__(self): lock.acquire()\n def __exit__(self, *_): lock.release()\n"
        "while True:\n with A():\n  n += 1",
        "import contextlib\n@contextlib.contextmanager\ndef held():\n with lock: yield\nwith held():\n while 1: pass",
    ],
    "Runaway",
)
GROWING = dict.fromkeys(
    [
        "moves = []\nwhile n > 0:\n moves = moves + [n] + moves",
        "s = 'a'\nwhile True: s += s",
        "s = 'a'\nwith lock:\n while True: s = s * 3",
        "def g(s): g(s + s)\ng('a')",
        "def g(row): g(row + row)\ng([1])",
        "global big\nwhile True: big = big + big",
        "d = {'k': [0]}\nwhile True: d['k'] += d['k']",
        "def g(k): return g(k - 1) * 2 if k else 'a'\ng(60)",
        "kept = []\nwhile True: kept.append('x' * (n + 100_000))",
        "x = 3\nwhile True: x = x * x",
        "row = [3]\nwhile True: row[0] *= row[0]",
        "def g(x): return g(x * x)\ng(3)",
    ],
    "Runaway",
) | {"global big\ntry: f(n)\nfinally: big += big": "RecursionError"}

# Lines that make an answer run away. `log` is a global list, and `again` is the function itself.
IN_ANSWERS = [
    "while n: pass",
    "while n: print('step', n)",
    "while n: log.append(n)",
    "while n: log.extend(log)",
    "x = 3\nwhile n: x = x * x",
    "x = 'a'\nwhile n: x += x",
    "again(n, *pegs)",
    "log.extend(log)\nagain(n + 1, *pegs)",
    "again(n, *pegs, seen=seen + seen)",
]


def in_total(lines):
    body = f"{lines}\nif n == 1:\n    return 1\nreturn n + total(n - 1)".replace(", *pegs", "")
    return "log = [1]\ndef total(n, seen=(1,)):\n" + indent(body.replace("again", "total"), "    ")


def in_solver(lines):
    body = f"{lines}\nif n:\n    again(n - 1, a, c, b)\n    move(n, a, c)\n    again(n - 1, b, a, c)"
    body = body.replace("*pegs", "a, b, c").replace("again", "hanoi")
    return "log = [1]\ndef hanoi(n, a, b, c, seen=(1,)):\n" + indent(body, "    ")


def runaway(body, lock=None):
    return define("def f(n):\n" + indent(body, "    "), "f", lock=lock or threading.Lock(), big="a")
