"""Notebooks whose function `f` has data. Each is its cells, and then some inputs for `f`."""

FIB = """def f(k):
    if memo[k] is None:
        memo[k] = k if k < 2 else f(k - 1) + f(k - 2)
    return memo[k]"""
SUM_OF_ROW = "def f(k):\n    total = 0\n    for item in row[:k]:\n        total += item\n    return total"
COUNTED = "calls = 0\ndef f(x):\n    global calls\n    calls += 1\n    return {}"
LINK = "class Link:\n    end = object()\n    def __init__(self, rest=end):\n        self.rest = rest"
PERSON = """people = []
class Person:
    def __init__(self, boss=None):
        self.boss = boss
        people.append(self)
ann = Person()
bob = Person(ann)"""

SET_UPS = {
    "a table made with a variable": (
        ["row = []\np = 1\nwhile p < 99:\n    row.append(p)\n    p *= 2", SUM_OF_ROW],
        "1, 3",
    ),
    "a size whose name is used again": (["n = 30\nmemo = [None] * n", FIB, "n = 5\nf(n)"], "1, 10"),
    "a default whose name is used again": (
        ["b = 2\ndef f(k, base=b, seen={}):\n    seen[k] = k % base\n    return seen[k]", "b = 10"],
        "4, 7",
    ),
    "a table made with a recursive helper": (
        [
            "def odd(k):\n    return k == 1 or k > 1 and odd(k - 2)\nrow = []",
            "for k in range(9):\n    if odd(k):\n        row.append(k)",
            COUNTED.format("sum(row[:x]) + odd(x)"),
        ],
        "2, 3",
    ),
    "a memo filled by a function above it": (
        ["def put(k, v):\n    memo[k] = v", "memo = [None] * 9\nput(1, 100)", FIB],
        "1, 5",
    ),
    "a function that an import replaced": (
        [
            "def gcd(a, b):\n    return 0",
            "from math import gcd",
            "def f(k, seen=[]):\n    seen.append(k)\n    return gcd(k, 6)",
        ],
        "4, 9",
    ),
    "a memo made in a block that tries it": (["memo = []", FIB, "if True:\n    memo = [None] * 20\n    f(5)"], "1, 10"),
    "a memo made in main": (
        ["memo = None", FIB, "def main():\n    global memo\n    memo = [None] * 20\n    f(5)", "main()"],
        "1, 10",
    ),
    "a new version in a block that tries it": (
        [
            COUNTED.format("0"),
            "if True:\n    def f(x):\n        global calls\n        calls += 1\n        return x\n    f(1)",
        ],
        "1, 2",
    ),
    "a wrapper of an earlier version": (
        [
            "def kept(g):\n    seen = {}\n    return lambda k: seen.setdefault(k, g(k))",
            "def g(k):\n    return k and g(k - 1) + 5",
            "f = kept(g)",
            "def g(k):\n    return k and g(k - 1) + 1",
        ],
        "1, 2",
    ),
    "a marker in a class": (
        [LINK, COUNTED.format("0 if x is Link.end else 1 + f(x.rest)")],
        "Link.end, Link(Link())",
    ),
    "a class in a class": (
        ["class Tree:\n    class Leaf:\n        pass", COUNTED.format("isinstance(x, Tree.Leaf)")],
        "Tree.Leaf(), 1",
    ),
    "a list as a marker": (["END = []", COUNTED.format("x is END")], "END, [1]"),
    "objects that register themselves": ([PERSON, COUNTED.format("sum(p.boss is x for p in people)")], "ann, bob"),
    "a marker as the answer": (["NONE = object()\ndef f(k):\n    return k or NONE"], "0, 1"),
}
