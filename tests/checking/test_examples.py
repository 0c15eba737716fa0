import pytest
from support.oracle import define
from support.slips import RECURSIONS, examples_of, marked_lines, shown_lines

from hanoi_lesson import check, check_answer, check_examples

TOTAL = "def total(n):\n    if n == 1:\n        return 1\n    return n + total(n - 1)\n"
TOTALS = [((1,), 1), ((2,), 3), ((3,), 6), ((10,), 55)]


@pytest.mark.parametrize(
    "body, problem, words",
    [
        ("return n * 2", None, "Right, for all 2 inputs"),
        ("return n + 1", "wrong-answer", "f(2) returned 3. It should return 4"),
        ("...", "no-moves", "Not yet"),
        ("pass", "no-moves", "Not yet"),
        ("return n * ...", "no-moves", "Not yet"),
        ("return f(n)", "runaway", "never end"),
        ("return sum(f(n + 1) for _ in 'ab') if n < 60 else 1", "runaway", "still running"),
        ("return f((n - 1) / 2) if n != 5 else 1", "runaway", "never end"),
        ("return n / 0", "crashed", "ZeroDivisionError"),
    ],
)
def test_examples(body, problem, words):
    verdict = check_examples(define(f"def f(n):\n {body}", "f"), [((1,), 2), ((2,), 4)])
    assert verdict.problem == problem and words in str(verdict)


def test_examples_judge_what_is_printed_and_need_at_least_one():
    assert check_examples(define("def f(n): print(n); print(n)", "f"), [((1,), "1\n1")])
    with pytest.raises(ValueError, match="one or more"):
        check_examples(abs, [])


@pytest.mark.parametrize(
    "old, new, line, words",
    [
        ("    if n == 1:\n        return 1\n", "", None, "total(1) never ends"),
        ("n - 1", "n - 2", 4, "calls total(0), total(-2), …"),
        ("n == 1", "n == 2", 2, "1 == 2 is False"),
        ("n == 1", "n <= 2", 2, "2 <= 2 is True"),
        ("return 1", "return 0", 3, "total(1) returned 0"),
        ("n - 1", "n", 4, "the same arguments again"),
        ("n - 1", "n + 1", 4, "calls total(3), total(4), …"),
        ("return n + total", "n + total", 4, "2 + 1 is 3 (this result is not used)"),
        ("return n + total(n - 1)", "total(n - 1)\n    return n", 4, "is not used"),
        ("return 1", "print(1)\n        return", 4, "it gives None"),
        ("return n + total(n - 1)", "print(n + total(n - 1))", 4, "prints '3'"),
        ("return 1\n    return", "1\n    else:\n        return", 3, "this result is not used"),
        ("n + total", "n * total", 4, "2 * 1 is 2"),
        ("n + total(n - 1)", "n", 4, "n is 2"),
    ],
)
def test_a_classic_mistake_is_shown_with_its_line(old, new, line, words):
    verdict = check_examples(define(TOTAL.replace(old, new), "total"), TOTALS)
    assert (line in marked_lines(verdict) if line else not marked_lines(verdict)) and words in str(verdict), verdict


def test_the_smallest_failure_is_told():
    verdict = check_examples(define("def f(n): return min(n, 4)", "f"), [((n,), n) for n in (9, 5, 1, 2, 3, 4)])
    assert str(verdict).startswith("f(5) returned 4. It should return 5.")


@pytest.mark.parametrize(
    "got, expected, words",
    [
        ([*range(50), 0, *range(51, 99)], [*range(99)], ["At [50], it has 0 in place of 50."]),
        ([*range(98)], [*range(99)], ["98 is missing."]),
        ("a" * 90 + "xyz", "a" * 90 + "xz", ["At [91:], it has 'yz' in place of 'z'."]),
        (0.3000001, 0.3, ["0.3000001. It should return 0.3"]),
    ],
)
def test_long_values_are_shown_where_they_differ(got, expected, words):
    verdict = str(check_examples(lambda: got, [((), expected)]))
    assert [part for part in words if part not in verdict] == [], verdict


@pytest.mark.long
@pytest.mark.parametrize("body", ["for i in range(n * 10**12): n += 1", "return f(n + 1) if n < 1200 else n"])
def test_a_long_run_is_not_called_endless(body):
    verdict = check_examples(define(f"def f(n):\n {body}", "f"), [((1,), 1200)])
    assert verdict.problem == "runaway" and "never" not in str(verdict) and verdict.line is None, str(verdict)


@pytest.mark.parametrize("source", RECURSIONS)
def test_real_recursion_is_recursion(source):
    function, examples = define(source, "f"), examples_of(source)
    assert check_examples(function, examples, recursive=True).ok
    verdict = check_examples(function, examples, recursive=False)
    assert verdict.problem == "wrong-method" and "f(" in source.splitlines()[verdict.line - 1]


@pytest.mark.parametrize(
    "body",
    [
        "return sum(range(n + 1))",
        "s = 0\n for k in range(n + 1): s += k\n return s",
        "if n > 1: total(n - 1)\n return n * (n + 1) // 2",
        "return n * (n + 1) // 2 + (total(0) if n else 0)",
        "return n * (n + 1) // 2 + (0 * total(n - 1) if n else 0)",
        "return total(n - 1) + 1 if n == 1 else n * (n + 1) // 2",
        "return n * (n + 1) // 2 if again else total(n, True)",
    ],
)
def test_a_loop_a_formula_or_a_token_call_is_not_recursion(body):
    verdict = check_examples(define(f"def total(n, again=False):\n {body}", "total"), TOTALS, recursive=True)
    assert verdict.problem == ("unreadable" if "if n == 1" in body else "wrong-method"), str(verdict)


@pytest.mark.parametrize(
    "source, examples",
    [
        ("def f(n):\n if n: print(n); f(n - 1)", [((1,), "1"), ((3,), "3\n2\n1")]),
        ("def f(w, i=0): return '' if i == len(w) else f(w, i + 1) + w[i]", [(("a",), "a"), (("tower",), "rewot")]),
        ("def f(n):\n def go(k): return k and k + go(k - 1)\n return go(n)", TOTALS),
        ("def f(w, i): return f(w, i + 1) + w[i] if w[i + 1 :] else w[i]", [(("ab", 0), "ba"), (("xcd", 1), "dc")]),
        ("def f(a, b): return f(b, a % b) if b else a", [((12, 6), 6), ((100, 10), 10)]),
        ("def f(w): return len(w) < 2 or (w[0] == w[-1] and f(w[1:-1]))", [(("ab",), False), (("level",), True)]),
    ],
)
def test_other_shapes_of_recursion_pass(source, examples):
    assert check_examples(define(source, "f"), examples, recursive=True).ok


@pytest.mark.parametrize(
    "source, examples, words",
    [
        ("def f(n):\n if n: print(n); f(n - 1)", [((0,), ""), ((2,), "2\n1")], "Right"),
        ("def f(n): return 0.1 * f(n - 1) if n else 1", [((3,), 0.001)], "Right"),
        (
            "def f(n, out=[]):\n if n: f(n - 1); out.append(n)\n return out",
            [((1,), [1]), ((2,), [1, 2])],
            "from one call to the next",
        ),
        ("memo = {3: 6}\ndef f(n): return memo.get(n) or f(n - 1)", [((3,), 6)], "no input gets as far"),
        ("def f(n):\n if n: print(*range(n, 0, -1)); f(0)\n else: print(0)", [((2,), "2 1\n0")], "too small to show"),
        ("def f(n):\n if n == 0:\n  return 0\n return 2 * f(n - 1)", [((3,), 8)], "2 * 0 is 0"),
        (
            "def f(a, b):\n if a > b: return 0\n return f((a + b) // 2, b)",
            [((0, 3), 0)],
            "calls f(2, 3) (the same arguments again)",
        ),
        ("def f(n): return n and f(n - 1) + f(n - 1) + 1", [((15,), 2**15 - 1)], "Right"),
    ],
)
def test_what_is_said_is_so(source, examples, words):
    verdict = check_examples(define(source, "f"), examples, recursive=True)
    assert words in str(verdict), str(verdict)


MEDDLER = """
from collections import Counter
count, seen, tally, marks = 0, [1], Counter("aa"), {1}
class Box:
    made = 0
box = Box()
def helper(extra=[]):
    global count, fresh
    count, fresh = count + 1, 1
    extra.append(1); seen.append(2); tally["a"] += 1; marks.add(2); box.inside = 1; Box.made += 1
def hanoi(n, source="A", auxiliary="B", target="C"):
    helper()
    yield source, target
"""


@pytest.mark.long
@pytest.mark.parametrize("judge", [check, lambda f: check_examples(f, [((1,), 2)])], ids=["solver", "examples"])
def test_checking_leaves_the_learners_data_as_it_was(judge):
    hanoi = define(MEDDLER)
    code, names = hanoi.__code__, hanoi.__globals__
    judge(hanoi)
    assert (names["count"], names["seen"], names["tally"], names["marks"]) == (0, [1], {"a": 2}, {1})
    assert (vars(names["box"]), names["Box"].made, names["helper"].__defaults__) == ({}, 0, ([],))
    assert "fresh" not in names and hanoi.__code__ is code


def test_arguments_are_left_as_they_were():
    node, row = define("class Node: pass", "Node")(), [2, 1]
    assert check_examples(define("def f(a, b): a.seen = 1; b.sort(); return b", "f"), [((node, row), [1, 2])])
    assert (vars(node), row) == ({}, [2, 1])


@pytest.mark.parametrize(
    "given, problem, words",
    [
        ((43, "C"), None, "Right"),
        ([43, "C"], None, "Right"),
        ((43, ...), "no-moves", "Not yet"),
        (..., "no-moves", "Not yet"),
        ([33, "C"], "wrong-answer", "How many calls?"),
        ((1, "C"), "wrong-answer", "once more"),
        (("43", "C"), "wrong-answer", "quotes"),
        ((43, "c"), "wrong-answer", "capital"),
    ],
)
def test_an_answer_is_judged_without_being_given_away(given, problem, words):
    verdict = check_answer(given, (43, "C"), hints={(33, "C"): "How many calls?"})
    assert verdict.problem == problem and words in str(verdict) and "43" not in str(verdict)


MEMO = "def f(n):\n if n in memo:\n  return memo[n]\n memo[n] = n + f(n - 1) if n else 0\n return memo[n]"


@pytest.mark.parametrize(
    "source, memo, problem",
    [
        (MEMO, {0: 0, 1: 1, 2: 2}, "unreadable"),
        (MEMO.replace(" if n else 0", ""), {0: 0, 1: 1, 2: 2, 3: 6}, "unreadable"),
        (MEMO.replace("n + f", "n * f"), {0: 0, 1: 0}, "unreadable"),
        (MEMO.replace("n in memo", "n < len(memo)"), [0, 1, 2], "unreadable"),
        ("memo = {0: 0}\n" + MEMO.replace("n + f(n - 1) if n else 0", "n * f(n - 1)") + "\nf(3)", {}, "wrong-answer"),
    ],
)
def test_answers_stored_by_an_earlier_version_are_not_judged(source, memo, problem):
    before = memo.copy()
    verdict = check_examples(define(source, "f", memo=memo), TOTALS)
    assert (verdict.problem, verdict.line, memo) == (problem, None, before), str(verdict)


def test_a_crash_is_shown_in_the_call_where_it_happened():
    verdict = check_examples(define("def f(n):\n return f(n - 1) if n else 1 / n", "f"), [(9, 1)])
    assert str(verdict).startswith("f(9) crashed.")
    assert str(verdict).split("In f(0):\n")[1].splitlines()[0].endswith("   n is 0; 1 / 0 (it crashes here)")


def test_an_exercise_can_say_whether_the_answer_is_to_be_printed():
    printer = define("def f(n):\n    if n:\n        say(n)\n        f(n - 1)", "f", say=print)
    returner = define("def f(n):\n    return f'{n}\\n{f(n - 1)}'.strip() if n else ''", "f")
    examples = [(0, ""), (2, "2\n1")]
    passes = [[check_examples(f, examples, prints=how).ok for how in (None, True, False)] for f in (printer, returner)]
    assert passes == [[True, True, False], [True, False, True]]
    with pytest.raises(TypeError, match="must be text"):
        check_examples(printer, [(1, 1)], prints=True)


@pytest.mark.parametrize(
    "function, words",
    [
        (lambda n, total: n, "does not take 1 value"),
        (lambda: 1, "does not take 1 value"),
        (lambda n, *, start: n, "does not take 1 value"),
        (len, "TypeError"),
        (dict, "TypeError"),
        (lambda n: divmod(n), "TypeError"),
    ],
)
def test_a_function_that_fails_before_its_first_line_gets_a_verdict(function, words):
    verdict = check_examples(function, TOTALS)
    assert verdict.problem == "crashed" and words in str(verdict) and "<" in verdict._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize(
    "body, line, words",
    [
        ("else:\n        print(n)\n        f(n - 1)\n    print(n)", 7, "prints '1'"),
        ("else:\n        print(n)\n        print(f(n - 1))\n        print(n)", 6, "prints 'None'"),
        ("else:\n        print(n)\n        g(n - 1)\n        print(n)", 6, "If another cell defines it"),
    ],
)
def test_slips_of_layout_and_of_printing_are_named(body, line, words):
    function = define(f"def f(n):\n    if n == 1:\n        print(1)\n    {body}", "f")
    verdict = check_examples(function, [(1, "1"), (2, "2\n1\n2"), (3, "3\n2\n1\n2\n3")])
    assert line in shown_lines(verdict) and words in str(verdict)
