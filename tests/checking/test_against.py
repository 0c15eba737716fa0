"""check_against: the inputs, the comparison, and what is said about the smallest failure."""

import sys
import textwrap
from collections import defaultdict, deque
from itertools import count

import pytest
from support.oracle import LESSON, define
from support.saying import assert_says
from support.slips import marked_lines

from hanoi_lesson import check, check_against, check_examples

TOTAL = "def f(n):\n    if n == 1:\n        return 1\n    return n + f(n - 1)\n"


def total(n):
    return n * (n + 1) // 2


def test_the_smallest_failure_is_told_whatever_the_order_of_the_inputs():
    verdict = check_against(define(TOTAL.replace("n + f", "min(n, 3) + f"), "f"), total, range(50, 0, -1))
    assert_says(verdict, "f(4) returned 9. It should return 10.|Its call f(3) returned 6, which is right.")
    assert verdict.problem == "wrong-answer" and verdict.trace.root.arguments == {"n": 4}


def test_a_call_with_an_accumulator_is_not_held_to_the_truth():
    f = define("def f(n, done=0): return f(n - 1, done - n) if n else done", "f")
    assert_says(check_against(f, total, range(9)), "f(1) returned -1!Its call")


@pytest.mark.parametrize("truth", [lambda n: print(*range(n), sep="\n"), lambda n: "\n".join(map(str, range(n)))])
def test_a_truth_may_print_or_return_the_text(truth, capsys):
    source = "def f(n):\n if n: f(n - 1); print(n - 1)"
    assert check_against(define(source, "f"), truth, range(5), recursive=True)
    assert_says(check_against(define(source.replace("print(n - 1)", "print(n)"), "f"), truth, range(5)), "print '0'")
    assert capsys.readouterr().out == ""


def test_neither_the_truth_nor_the_function_changes_an_input():
    rows = [[3, 1], [2]]
    assert check_against(lambda row: row.pop(), list.pop, rows) and rows == [[3, 1], [2]]


def test_objects_of_the_teachers_classes_are_inputs_and_answers():
    source = """
        from dataclasses import dataclass
        @dataclass
        class Link:
            rest: object = None
        def f(link): return Link(f(link.rest)) if isinstance(link, Link) else Link()
        both = f, Link"""
    f, link = define(source, "both")
    assert check_against(f, link, [None, link(), link(link())], recursive=True)
    assert not check_against(f, lambda given: given, [link()])


@pytest.mark.parametrize(
    "got, expected, right",
    [
        ([0.1 * 3], [0.3], True),
        ({"a": ([0.1 * 3],)}, {"a": ([0.3],)}, True),
        (0.1 + 0.2 - 0.3, 0.0, True),
        ([0.1 + 0.2 - 0.3], [0], True),
        (0.0, 0.1 + 0.2 - 0.3, True),
        (float("nan"), float("nan"), True),
        (6.0, 6, True),
        (2e-15, 1e-15, False),
        (1e-6, 0.0, False),
        ([0.31], [0.3], False),
        (float(2**60), 2**60 + 1, False),
        ((0.3,), [0.3], False),
        ([1], [True], False),
    ],
)
def test_values_are_compared_as_their_kind_needs(got, expected, right):
    assert check_examples(lambda: got, [((), expected)]).ok == right


def test_a_copy_of_an_input_is_like_the_original():
    row, window, groups = [], deque([1, 2], maxlen=2), defaultdict(list, a=[1])
    assert check_examples(lambda a, b: a is b, [((row, row), True), (([], []), False)])
    assert check_examples(lambda q: q.append(3) or [*q], [(window, [2, 3])]) and [*window] == [1, 2]
    assert check_examples(lambda d: d["a"].append(2) or d["a"] + d["b"], [(groups, [1, 2])]) and groups == {"a": [1]}


def test_where_edits_to_two_lines_would_each_do_both_are_named_and_neither_is_blamed():
    verdict = check_against(define("def f(n):\n x = n + 1\n return x", "f"), lambda n: n, range(9))
    assert (verdict.line, marked_lines(verdict)) == (None, [2, 3]) and "any one line" in str(verdict)


@pytest.mark.parametrize(
    "arguments, error, words",
    [
        ((abs, abs, count()), ValueError, "at most 10,000 inputs"),
        ((abs, abs, range(10**12)), ValueError, "at most 10,000 inputs"),
        ((abs, abs, []), ValueError, "one or more inputs"),
        ((abs, abs, 5), TypeError, "as a list"),
        ((len, len, "abc"), TypeError, "as a list"),
        ((abs, 3, [1]), TypeError, "without brackets"),
        ((abs, lambda n: 1 / n, [0]), ValueError, r"truth must work on every input, but f\(0\) failed. ZeroDiv"),
        ((abs, define("def g(n): return g(n)", "g"), [1]), ValueError, r"g\(1\) failed"),
    ],
)
def test_a_misuse_is_refused(arguments, error, words):
    with pytest.raises(error, match=words):
        check_against(*arguments)


def test_an_endless_table_is_refused():
    with pytest.raises(ValueError, match="at most 10,000"):
        check_examples(abs, ((n, n) for n in count()))


FIB = "def f(n):\n    return n if n < 2 else f(n - 1) + f(n - 2)"


def fibonacci(n):
    return round(((1 + 5**0.5) / 2) ** n / 5**0.5)


@pytest.mark.long
def test_slow_is_not_wrong():
    assert check_against(define(FIB, "f"), fibonacci, range(26), recursive=True)
    assert check_against(define(FIB, "f"), define(FIB, "f"), [0, 1, 28], recursive=True)
    assert check_examples(define(FIB, "f"), [(27, 196418)], recursive=True)
    assert check_against(define("def f(n):\n for _ in range(10**6): n += 1\n return n", "f"), (10**6).__add__, [0, 1])
    verdict = check_against(define(FIB + " + (n == 27)", "f"), fibonacci, [0, 1, 2, 27])
    assert str(verdict) == "f(27) returned 196419. It should return 196418."


@pytest.mark.long
@pytest.mark.parametrize(
    "source, truth, inputs",
    [
        (FIB, fibonacci, [0, 1, 10, 60]),
        ("def f(n):\n" + textwrap.indent(FIB.replace("f(", "g("), " ") + "\n return g(n)", fibonacci, [59, 60]),
        (TOTAL, total, range(1, 2000, 50)),
    ],
)
def test_what_is_too_slow_or_too_deep_is_not_judged(source, truth, inputs):
    verdict = check_against(define(source, "f"), truth, inputs)
    assert verdict.problem == "unreadable" and "should give it smaller inputs" in str(verdict)


@pytest.mark.long
@pytest.mark.parametrize(
    "loop",
    [
        "while n: n -= 2",
        "while n:\n  try: n -= 2\n  except BaseException: pass",
        "kept = []\n while n: n -= 2; kept.append([0] * 200)",
        "while n: n -= 2; print('x' * 99)",
        "sum(1 for _ in iter(lambda: n, 0))",
        "def g(row): g(row + row)\n n and g((1,))",
        "from hanoi_lesson import solve\n list(solve(64 * n))",
    ],
)
def test_a_small_input_that_takes_over_a_second_is_a_runaway(loop):
    assert check_against(define(f"def f(n):\n {loop}\n return 0", "f"), lambda n: 0, range(5)).problem == "runaway"


@pytest.mark.long
def test_a_truth_that_is_too_slow_is_refused_in_plain_words():
    with pytest.raises(ValueError, match=r"but f\(60\) failed. It was still running after a second.$"):
        check_against(abs, define(FIB, "f"), [60])


def test_a_truth_that_does_nothing_is_refused():
    with pytest.raises(ValueError, match="any function would pass"):
        check_against(lambda row: None, lambda row: None, [[1, 2], [1, 2, 3]])


@pytest.mark.parametrize(
    "step, right", [("Link(n, f(n - 1))", True), ("Link(1, f(n - 1))", False), ("Link(n, 0)", False)]
)
def test_objects_with_no_equality_are_compared_by_their_fields(step, right):
    source = f"""
        class Link:
            def __init__(self, n, rest): self.n, self.rest, self.ring = n, rest, [self]
        def f(n): return {step} if n else None
        def truth(n):
            link = None
            for k in range(1, n + 1): link = Link(k, link)
            return link
        both = f, truth"""
    assert check_against(*define(source, "both"), range(5)).ok == right


def test_answers_that_cannot_be_compared_are_refused():
    class Array(list):
        def __eq__(self, other):
            raise ValueError("The truth value of an array is ambiguous")

    with pytest.raises(TypeError, match="not equal to a copy of itself"):
        check_examples(Array, [((), Array())])


def test_nan_is_an_input():
    assert not check_against(lambda x: 1, lambda x: 0, [float("nan"), float("inf"), 10**400])


def test_an_annotation_that_names_nothing_is_no_error():
    """Before Python 3.14, only one in quotes can."""
    name = "string" if sys.version_info >= (3, 14) else "'string'"
    assert check(define(LESSON.replace("source, auxiliary, target):", f"source: {name}, auxiliary, target):")))
    assert check_against(define(f"def f(a: {name}, b): return a", "f"), abs, [1]).problem == "crashed"


NODE = "class Node:\n    def __init__(self, below=None):\n        self.below = below\n"
EQUAL = "    def __eq__(self, other):\n        return isinstance(other, Node) and self.below == other.below\n"
COLOUR = "from enum import Enum\nclass Colour(Enum):\n    RED = 1\n"


@pytest.mark.parametrize(
    "given, result, example",
    [
        (NODE, "1 + f(x.below) if isinstance(x, Node) else 0", "Node(Node()), 2"),
        (NODE + "class Leaf(Node): pass", "isinstance(x, Node)", "Leaf(), True"),
        (NODE + EQUAL, "Node(f(x - 1)) if x else None", "2, Node(Node())"),
        (NODE + "END = Node()", "0 if x is END else 1 + f(x.below)", "Node(END), 1"),
        (NODE + "END = object()", "0 if x is END else 1 + f(Node(x).below.below)", "Node(END), 1"),
        (NODE + COLOUR, "Node(x).below is Colour.RED", "Colour.RED, True"),
    ],
)
def test_an_input_is_of_the_classes_that_the_function_knows(given, result, example):
    """A class that sets a field makes the check define the function, and the class, anew."""
    f = define(f"{given}\ndef f(x):\n    return {result}", "f")
    argument, expected = eval(example, f.__globals__)
    assert f(argument) == expected
    assert check_examples(f, [(argument, expected)])
    assert check_against(f, lambda _: expected, [argument])
    assert not check_examples(f, [(argument, "something else")])
