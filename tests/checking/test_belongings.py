"""What a function can reach is put back, and it is never run changed if it can reach outside Python."""

import logging

import pytest
from oracle import define

from hanoi_lesson import check_examples
from hanoi_lesson.checking.belongings import Belongings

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
def test_data_is_put_back_however_it_is_reached(source):
    f, seen = define(f"{NOTE}{source}\nboth = f, seen", "both")
    assert check_examples(f, [((), None)]) and seen == []


@pytest.mark.parametrize(
    "source, only_computes",
    [
        ("import math\ndef f(): return math.pi", True),
        ("from math import sqrt\ndef f(): return sqrt(2)", True),
        ("def f():\n import math", True),
        ("class Node: pass\ndef f(): return Node()", True),
        ("from oracle import move\ndef f(): move(1, 'A', 'C')", True),
        ("spent = (n for n in [])\nlist(spent)\ndef f(): return spent", True),
        ("def f(): open('notes')", False),
        ("import os\ndef f(): os.remove('notes')", False),
        ("from os import remove\ndef f(): remove('notes')", False),
        ("from shutil import rmtree\ndef f(): rmtree('notes')", False),
        ("from pytest import main\ndef f(): main()", False),
        ("import oracle\ndef f(): oracle.define('')", False),
        ("def f():\n import ftplib", False),
        ("def f():\n import pytest", False),
    ],
)
def test_what_counts_as_only_computing(source, only_computes):
    assert Belongings(define(source, "f")).self_contained == only_computes


def test_classes_and_objects_of_the_learners_own_modules_are_put_back():
    source = """
        from enum import Enum
        from recursions import Node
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
