"""With recursive=True, every honest recursion passes and a call that is only for show does not."""

import re

import pytest
from cases.recursions import Node
from support.oracle import define

from hanoi_lesson import check_examples


def table(function, *given):
    calls = [one if isinstance(one, tuple) else (one,) for one in given]
    return [(arguments, function(*arguments)) for arguments in calls]


def palindromes(*words):
    return table(lambda word: word == word[::-1], *words)


def reversals(*words):
    return table(lambda word: word[::-1], *words)


PALINDROME = "def f(s): return len(s) < 2 or (s[0] == s[-1] and f(s[1:-1]))"
NESTED = "def f(row):\n t = 0\n for x in row: t += f(x) if type(x) is list else x\n return t"
SUBSETS = [(([],), [[]]), (([1, 2],), [[], [2], [1], [1, 2]])]
TOTALS = table(lambda n: sum(range(n + 1)), 0, 1, 4)
HONEST = {
    "palindrome": (PALINDROME, palindromes("", "ab", "abca", "level")),
    "palindrome, whose calls all say yes": (PALINDROME, palindromes("ab", "noon", "level")),
    "palindrome, one call deep": (PALINDROME, palindromes("ab", "aba")),
    "in order": (
        "def f(r): return len(r) < 2 or (r[0] <= r[1] and f(r[1:]))",
        table(lambda row: row == sorted(row), [2, 1], [1, 2, 3, 4]),
    ),
    "all different": (
        "def f(s): return not s or (s[0] not in s[1:] and f(s[1:]))",
        table(lambda s: len({*s}) == len(s), "aba", "abcd"),
    ),
    "contains": (
        "def f(r, x): return bool(r) and (r[0] == x or f(r[1:], x))",
        table(lambda row, x: x in row, ([1, 2], 1), ([4, 5, "six"], 7)),
    ),
    "a power of two": ("def f(n): return n == 1 or (n % 2 == 0 and f(n // 2))", [(2, True), (3, False)]),
    "reverse, one call deep": ("def f(s): return s if len(s) < 2 else f(s[1:]) + s[0]", reversals("a", "on")),
    "reverse by halves": (
        "def f(s): return s if len(s) < 2 else f(s[len(s) // 2 :]) + f(s[: len(s) // 2])",
        reversals("on", "tower"),
    ),
    "an accumulator": ("def f(s, done=''): return f(s[1:], s[0] + done) if s else done", reversals("", "tower")),
    "a list that all calls share": (
        "def f(n):\n out = []\n def go(k):\n  if k: go(k - 1); out.append(k)\n go(n)\n return out",
        [(0, []), (3, [1, 2, 3])],
    ),
    "a search by halves": (
        "def f(r, x, a, b):\n m = (a + b) // 2\n if r[m] == x: return m\n"
        " return f(r, x, m + 1, b) if r[m] < x else f(r, x, a, m - 1)",
        [(([2, 3, 5], 3, 0, 2), 1), (([2, 3, 5], 5, 0, 2), 2)],
    ),
    "the largest": ("def f(r): return max(r[0], f(r[1:])) if r[1:] else r[0]", table(max, [3], [1, 9, 2])),
    "a loop over a nested list": (NESTED, [([1, 2], 3), ([1, [2, 3]], 6)]),
    "a call for each item": ("def f(x): return sum(map(f, x)) if type(x) is list else x", [(4, 4), ([1, 2], 3)]),
    "a tree": ("def f(t): return 1 + f(t.left) + f(t.right) if t else 0", [(None, 0), (Node(1), 1)]),
    "a method": (
        "class T:\n def size(t): return 1 + sum(k.size() for k in t.kids)\n"
        "def f(n):\n t = T(); t.kids = [T() for _ in range(n)]\n for k in t.kids: k.kids = []\n return t.size()",
        [(0, 1), (2, 3)],
    ),
    "subsets": ("def f(r): return f(r[1:]) + [r[:1] + s for s in f(r[1:])] if r else [[]]", SUBSETS),
    "a call over two lines": ("def f(n):\n return n and n + f(\n  n - 1\n )", TOTALS),
    "two functions": ("def f(n): return n == 0 or g(n - 1)\ndef g(n): return n != 0 and f(n - 1)", [(4, True)]),
    "every other letter": ("def f(s): return s and s[0] + f(s[2:])", [("", ""), ("ab", "a")]),
    "a call for each letter": (
        "def f(s): return s.upper() if len(s) == 1 else ''.join(f(c) for c in s)",
        [("ab", "AB")],
    ),
    "a tree of lists": ("def f(t): return t[0] + (f(t[1]) if t[1] else 0)", [([1, [2, None]], 3)]),
    "a pair taken apart": ("def f(r):\n if len(r) == 1: return r[0]\n a, b = r\n return a + f([b])", [([1, 2], 3)]),
    "a set of subsets": (
        "def f(s): return {head + t for t in f(s[1:]) for head in ('', s[0])} if s else {''}",
        [("ab", {"", "a", "b", "ab"})],
    ),
    "printing, one call deep": ("def f(n):\n if n: f(n - 1); print('*' * n)", [(0, ""), (1, "*")]),
}
TOKEN = {
    "reverse": ("def f(s): return s if len(s) < 2 else s[1:][::-1] + f(s[0])", reversals("", "on", "tower")),
    "sum": ("def f(r): return r[0] if len(r) < 2 else sum(r[1:]) + f(r[:1])", table(sum, [4], [2, 9, 5])),
    "a method": (
        "class T:\n def f(t, n):\n  if n: t.f(n - 1)\n  return n * (n + 1) // 2\nf = T().f",
        TOTALS,
    ),
    "an inner helper": (
        "def f(s):\n def go(k):\n  if k: go(k - 1)\n  return s[::-1]\n return go(len(s))",
        reversals("tower"),
    ),
    "an empty tree": ("def f(t): return len(vars(t)) + f(None) if t else 0", [(None, 0), (Node(1), 3)]),
    "a result that is ignored": ("def f(s):\n if s: rest = f(s[1:])\n return s[::-1]", reversals("", "tower")),
    "a result that is cut away": ("def f(r): return r and f(r[1:])[:0] + r[::-1]", reversals([], [1, 2, 3])),
}


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_recursion_passes(name):
    source, examples = HONEST[name]
    verdict = check_examples(define(source, "f"), examples, recursive=True)
    assert verdict.ok, str(verdict)


@pytest.mark.parametrize("name", TOKEN)
def test_a_token_call_does_not(name):
    source, examples = TOKEN[name]
    verdict = check_examples(define(source, "f"), examples, recursive=True)
    if name in ("reverse", "sum", "an empty tree"):  # too few of their inputs make a call
        assert verdict.problem == "unreadable" and "should add larger ones" in str(verdict)
    else:
        assert verdict.problem == "wrong-method" and re.search(r"(f|go)\(", source.splitlines()[verdict.line - 1])


def test_a_method_of_the_same_name_is_no_recursion():
    count = define("def count(word): return word.count('a')", "count")
    assert "never calls itself" in str(check_examples(count, [("banana", 3)], recursive=True))
    assert check_examples(count, [("banana", 3)], recursive=False)
