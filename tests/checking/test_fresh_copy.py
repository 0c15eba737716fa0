"""A check runs a copy of all that a function reaches, and never runs it changed if something cannot be copied."""

import logging

import pytest
from support.oracle import LESSON, define

from hanoi_lesson import check, check_against, check_examples
from hanoi_lesson.isolation.subject import Subject

NOTE = "from functools import cache, partial\nseen = []\ndef note(*_): seen.append(1)\n"


@pytest.mark.parametrize(
    "source",
    [
        "f = partial(note, 1)",
        "f = cache(note)",
        "class Box:\n def note(self): note()\nf = Box().note",
        "class Box:\n def _note(self): note()\ndef f(): Box()._note()",
        "class Box:\n size = property(note)\ndef f(): Box().size",
        "def outer(say):\n return lambda: say()\nf = outer(note)",
        "add = seen.append\ndef f(): add(1)",
    ],
)
def test_data_is_left_alone_however_it_is_reached(source):
    f, seen = define(f"{NOTE}{source}\nboth = f, seen", "both")
    assert check_examples(f, [((), None)]) and seen == []


@pytest.mark.parametrize(
    "source, only_computes",
    [
        ("import math\ndef f(): return math.pi", True),
        ("from math import sqrt\ndef f(): return sqrt(2)", True),
        ("def f():\n import math", True),
        ("class Node: pass\ndef f(): return Node()", True),
        ("from support.oracle import move\ndef f(): move(1, 'A', 'C')", True),
        ("from hanoi_lesson import Board, solve\nstart = Board.tower(2)\ndef f(): return start, solve", True),
        ("from dataclasses import dataclass\n@dataclass\nclass P:\n x: int\ndef f(): return P(1)", True),
        ("from collections import namedtuple\nP = namedtuple('P', 'x')\ndef f(): return P(1)", True),
        ("rest = (n for n in [1])\ndef f(): return rest", False),
        ("from hanoi_lesson import animate\ndef f(): animate([]).save('notes.gif')", False),
        ("def f(): globals()['log'].append(1)", False),
        ("def f(): open('notes')", False),
        ("import os\ndef f(): os.remove('notes')", False),
        ("from os import remove\ndef f(): remove('notes')", False),
        ("from shutil import rmtree\ndef f(): rmtree('notes')", False),
        ("from pytest import main\ndef f(): main()", False),
        ("from support import oracle\ndef f(): oracle.define('')", False),
        ("def f():\n import ftplib", False),
        ("def f():\n import pytest", False),
    ],
)
def test_what_counts_as_only_computing(source, only_computes):
    assert Subject(define(source, "f")).is_isolated == only_computes


def test_classes_and_objects_of_the_learners_own_modules_are_left_alone():
    source = """
        from enum import Enum
        from cases.recursions import Node
        class Side(Enum): LEFT = 1
        node = Node(1)
        def f(): node.key += Side.LEFT.value"""
    f = define(source, "f")
    assert check_examples(f, [((), None)]) and f.__globals__["node"].key == 1


def test_code_that_can_reach_outside_python_runs_once_for_each_example(tmp_path):
    source = """
        table = {"one": 1}
        def f(n):
            with open(log, "a") as file: file.write(str(n * table["one"]))
            return n and n + f(n - 1)"""
    assert check_examples(define(source, "f", log=tmp_path / "right"), [(1, 1)], recursive=True)
    assert not check_examples(define(source, "f", log=tmp_path / "wrong"), [(1, 2)])
    assert [(tmp_path / name).read_text(encoding="utf-8") for name in ("right", "wrong")] == ["10", "10"]


def test_a_namespace_is_the_readers_data_but_a_librarys_own_records_are_not():
    source = """import logging, types
state, log = types.SimpleNamespace(calls=0), logging.getLogger("lesson")
def f():
    state.calls += 1
    log.getChild("new")
both = f, state"""
    f, state = define(source, "both")
    assert check_examples(f, [((), None)]) and state.calls == 0
    assert "lesson.new" in logging.root.manager.loggerDict


TOTAL = "def f(n):\n    {}\n    if n == 1:\n        return 1\n    return n {} f(n - 1)\n"


def check_total(function):
    return check_against(function, lambda n: sum(range(n + 1)), range(1, 6), recursive=True)


@pytest.mark.parametrize("cache", ["cache", "lru_cache(maxsize=50)"])
@pytest.mark.parametrize("sign, value", [("+", 10), ("*", 24)])
def test_a_cache_holds_only_what_the_learners_own_calls_put_there(cache, sign, value):
    f = define(f"from functools import cache, lru_cache\n@{cache}\n" + TOTAL.format("", sign), "f")
    f(2)
    before, verdict = f.cache_info(), check_total(f)
    assert (verdict.ok, verdict.line) == ((True, None) if sign == "+" else (False, 7))
    assert f.cache_info() == before and f(4) == value


@pytest.mark.parametrize(
    "setup, line",
    [
        ("rest = iter(range(100))", "next(rest)"),
        ("rest = (n for n in range(100))", "next(rest)"),
        ("rest = iter(range(100))\ntake = rest.__next__", "take()"),
        ("rest = iter(range(100))\nthings = {'a': [rest]}", "next(things['a'][0])"),
        ("rest = iter(range(100))\nclass Box:\n def take(self): next(rest)", "Box().take()"),
    ],
)
@pytest.mark.parametrize("sign, calls", [("+", 1 + 2 + 3 + 4 + 5), ("*", 1 + 2)])
def test_an_iterator_is_used_only_by_the_function_as_written_once_for_each_input(setup, line, sign, calls):
    f = define(f"{setup}\n" + TOTAL.format(line, sign), "f")
    assert check_total(f).ok == (sign == "+") and next(f.__globals__["rest"]) == calls


def test_no_trial_saves_a_scene(tmp_path):
    setup = "from hanoi_lesson import animate, solve\nscene = animate(solve(1))\n"
    f = define(setup + TOTAL.format("scene.save(folder / f'{n}.html')", "*"), "f", folder=tmp_path)
    assert not check_total(f) and {path.name for path in tmp_path.iterdir()} == {"1.html", "2.html"}


@pytest.mark.long
@pytest.mark.parametrize(
    "data", ["list(range(200_000))", "[[n] for n in range(40_000)]", "[[n] for n in range(2_000)]", "[0] * 9"]
)
@pytest.mark.parametrize("sign", "+*")
def test_a_large_global_is_left_alone_and_changes_no_verdict(data, sign):
    f = define(f"big = {data}\n" + TOTAL.format("big.append(n)", sign), "f")
    size = len(f.__globals__["big"])
    assert check_total(f).ok == (sign == "+") and len(f.__globals__["big"]) == size


def test_a_large_global_that_is_only_read_does_not_hide_the_line():
    assert check_total(define("big = list(range(200_000))\n" + TOTAL.format("len(big)", "*"), "f")).line == 6


@pytest.mark.parametrize("size", [50, 10_000, 200_000])
def test_a_table_of_answers_of_any_size_is_honest_recursion(size):
    source = f"memo = [0] * {size}\ndef f(n):\n if n and not memo[n]: memo[n] = n + f(n - 1)\n return memo[n]"
    assert check_total(define(source, "f"))


def test_a_solver_that_is_a_method_starts_afresh_for_each_size():
    source = """
        class Game:
            moves = []
            __slots__ = ("step",)
            def __init__(self): self.step = self.note
            def note(self, a, c): Game.moves.append((a, c))
            def hanoi(self, n, a, b, c):
                if n: self.hanoi(n - 1, a, c, b); self.step(a, c); self.hanoi(n - 1, b, a, c)
                return Game.moves
        hanoi = Game().hanoi"""
    hanoi = define(source)
    assert check(hanoi) and hanoi.__self__.moves == []


def test_a_runaway_does_not_blow_up_the_learners_list():
    hanoi = define("log = [1]\n" + LESSON.replace("move(n, source, target)", "while n: log.extend(log)"))
    assert check(hanoi).problem == "runaway" and hanoi.__globals__["log"] == [1]
