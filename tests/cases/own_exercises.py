"""Notebooks of a teacher's own, each with a right and a wrong way to fill it in.

A cell that is plain text is given. An `Exercise` has the stub, the right answer and the wrong one.
"""

from typing import NamedTuple


class Exercise(NamedTuple):
    stub: str
    right: str
    wrong: str


class Check(str):
    pass


def function(right, wrong, parameters=""):
    return Exercise(*(f"def f({parameters}):\n    {body}" for body in ("...", right, wrong)))


def value(right, wrong):
    return Exercise(*(f"f = {text}" for text in ("...", right, wrong)))


NODE = "class Node:\n    def __init__(self, below=None):\n        self.below = below"
COUNTER = "calls = 0\ndef tick():\n    global calls\n    calls += 1"
FILL = "def f():\n    seen.append({})\nf()"
COUNT = "def f():\n    global calls\n    calls += {}\ncalls = 0\nf()"
BOTH = "seen = []\nsteps = 0\ndef f():\n    global steps\n    steps += 1\n    seen.append({})"

# In these the mark is what the check says when the notebook is run from the top.
AS_IN_THE_NOTEBOOK = {
    "a counter": [COUNTER, function("tick()", "tick(); tick()"), Check("calls = 0\nf()\nassert calls == 1")],
    "a limit on a counter": [COUNTER, function("tick()", "tick(); tick()"), Check("f()\nassert calls < 2")],
    "a list to fill": ["seen = []", function("seen.append(1)", "pass"), Check("f()\nassert seen == [1]")],
    "a list to keep": ["row = [2, 1]", function("sorted(row)", "row.sort()"), Check("f()\nassert row == [2, 1]")],
    "a list that is filled already": [
        "seen = []",
        Exercise(*map(FILL.format, ["...", 1, 2])),
        Check("assert seen == [1]"),
    ],
    "a counter that is reset": [
        COUNTER,
        Exercise("def f(): ...", COUNT.format(1), COUNT.format(2)),
        Check("assert calls == 1"),
    ],
    "the stub's own data": [Exercise(*map(BOTH.format, ["...", 1, 2])), Check("f()\nassert (seen, steps) == ([1], 1)")],
    "a setting": ["LIMIT = 1", function("return LIMIT", "return 1"), Check("LIMIT = 5\nassert f() == 5")],
    "random data": ["import random\nrow = [random.random()]", value("max(row)", "2"), Check("assert f == row[0]")],
    "an object": [NODE, value("Node(Node())", "[Node()]"), Check("assert isinstance(f, Node)")],
    "a test above the check": [function("return 1", "return 2"), "bad = [f()] != [1]", Check("assert not bad")],
    "an error is the answer": [
        function("raise KeyError", "pass"),
        Check("try:\n    f()\nexcept KeyError:\n    pass\nelse:\n    assert False"),
    ],
    "a helper with a built-in's name": [
        Exercise(
            "f = ...",
            "def sum(x): return 1\ndef f(): return sum([5])",
            "def sum(x): return 0\ndef f(): return sum([1])",
        ),
        Check("# The sum is 1.\nassert f() == 1"),
    ],
    "False is the answer": [function("return False", "return 0"), Check("f()\nassert f() is False")],
    "a helper in another stub": [
        Exercise(*[f"{NODE}\ndef skipped():\n    ..."] * 3),
        Check("assert skipped()"),
        function("return Node(1)", "return Node(2)"),
        Check("assert f().below == 1"),
    ],
    "an import in another check": [
        Exercise("first = ...", "first = 1", "first = 1"),
        Check("from math import isclose\nassert isclose(first, 1)"),
        value("2", "3"),
        Check("assert isclose(f, 2)"),
    ],
}

# In these the wrong answer fails where its check stands, and passes at the end.
PASSES_AT_THE_END = {
    "a check that would pass twice": [COUNTER, function("tick(); tick()", "tick()"), Check("f()\nassert calls == 2")],
    "a name used again": ["want = 1", function("return 1", "return 2"), Check("assert f() == want"), "want = 2"],
    "a list changed later": ["row = [1]", value("1", "3"), Check("assert f == sum(row)"), "row.append(2)"],
}

NO_VERDICT = {
    "examples to read": [function("return x", "return 1 > 0", "x"), Check("print(f(True))\nprint(f(False))")],
    "a pass that prints False": [value("1", "2"), Check("assert f\nprint(f == 3)")],
    "a test that never runs": [value("1", "2"), Check("def test():\n    assert f == 1")],
}
