import re

import pytest
from cases.right_solvers import RIGHT
from support.oracle import LESSON, define, shortest

from hanoi_lesson import step_through, trace


def panels(scene):
    return repr(scene).splitlines()[0].rpartition("showing: ")[2].rstrip(".").split(", ")


def moves(scene):
    return re.findall(r"^Move \d+ of \d+: disk (\d) goes from (\w+) to (\w+)", "\n".join(scene.captions), re.MULTILINE)


def test_the_sentences_for_one_disk():
    assert step_through(trace(define(LESSON), 1, *"ABC")).captions == [
        "hanoi(1, A, B, C) starts. Its job: a tower of 1, from A to C.",
        "Line 2 asks: n == 1? 1 == 1 is True.",
        "Move 1 of 1: disk 1 goes from A to C, this call's source to its target.",
        "hanoi(1, A, B, C) is done. No call is left waiting.",
    ]


@pytest.mark.parametrize(
    "shape, arguments, pegs",
    [
        ("a b c", (3, "C", "A", "B"), "CAB"),
        ("n last", ("塔1", "塔3", "塔2", 3), ("塔1", "塔2", "塔3")),
        ("target before spare", (3, "left", "right", "middle"), ("left", "middle", "right")),
        ("6 - i - j", (3, 1, 3), "123"),
        ("returned list", (3, "x", "y", "z"), "xyz"),
        ("yield", (3,), ("left", "middle", "right")),
        ("lists", (3, [3, 2, 1], [], []), "ABC"),
    ],
)
def test_any_solver_shows_its_own_moves_in_the_calls_that_make_them(shape, arguments, pegs):
    scene = step_through(trace(define(RIGHT[shape]), *arguments))
    assert moves(scene) == [(str(disk), source, target) for disk, source, target in shortest(3, pegs)]
    assert sum("this call's source to its target" in caption for caption in scene.captions) == 7


@pytest.mark.parametrize(
    "old, new, ending",
    [
        ("source, target, auxiliary)", "source, auxiliary, target)", "Move 2, from A to C, is illegal."),
        ("n == 1", "n == 99", "never ends. These are its first 8 calls."),
        ("move(n,", "while True: pass #", "never ends"),
        ("move(n,", "mov(n,", "This run crashed with NameError"),
        ("move(n,", "return move(n,", "But the tower is not on C."),
    ],
)
def test_a_wrong_solver_plays_up_to_its_mistake(old, new, ending):
    scene = step_through(trace(define(LESSON.replace(old, new)), 2, *"ABC"))
    assert ending in scene.captions[-1] and "board" in panels(scene)


@pytest.mark.parametrize(
    "source, arguments, ending",
    [
        ("def f(n):\n if n < 2: return n\n return f(n - 1) + f(n - 2)", (5,), "f(5) returns 5"),
        (
            "from functools import cache\n@cache\ndef f(n): return n if n < 2 else f(n-1) + f(n-2)",
            (30,),
            "returns 832040",
        ),
        ("def f(n): return n == 0 or g(n - 1)\ndef g(n): return n != 0 and f(n - 1)", (3,), "f(3) returns False"),
        ("def f(x): return x if len(x) < 2 else sorted(f(x[::2]) + f(x[1::2]))", ([*range(40)],), "39]) returns [0, 1"),
        ("def f(n, a, b):\n print(a, b)\n return f(n - 1, b, a + b) if n else a", (5, 1, 2), "f(5, 1, 2) returns 13"),
        ("def f(n, start, end): return start if n == 0 else f(n - 1, start + 1, end)", (2, 1, 3), "returns 3"),
        ("f = abs", (-1,), "abs(-1) returns 1"),
    ],
)
def test_another_recursion_has_no_board_and_returns_values(source, arguments, ending):
    scene = step_through(trace(define(source, "f"), *arguments))
    assert "board" not in panels(scene) and ending in scene.captions[-1]


def test_without_source_there_is_no_code_panel():
    assert panels(step_through(trace(eval("lambda n: n"), 1))) == ["call stack", "call tree"]


def test_a_long_trace_shows_its_opening_and_says_so():
    captions = step_through(trace(define(LESSON), 8, *"ABC"), panels=["stack"]).captions
    assert sum(" starts." in caption for caption in captions) == 127
    assert captions[-1] == "Only the first 127 of 255 calls are shown."


@pytest.mark.parametrize("comment, shown", [("# stop", True), ("# " + "a long remark " * 4, False)])
def test_comments_give_way_before_the_code_shrinks(comment, shown):
    page = step_through(trace(define(f"def f(n):\n    return n * '#'  {comment}", "f"), 1)).to_html()
    assert "return n * '#'" in page and (comment[:6] in page) == shown


def captions(source, *arguments, **options):
    return step_through(trace(define(source, "f"), *arguments), **options).captions


def test_captions_put_the_values_in():
    said = captions("def f(n):\n if n < 2:\n  return n\n return n * f(n - 1)", 2)
    assert "Line 2 asks: n < 2? 2 < 2 is False." in said and "Line 3 runs: return n (n is 1)" in said
    assert said[-1] == "2 * 1 is 2. f(2) returns 2. No call is left waiting."


@pytest.mark.parametrize(
    "source, words",
    [
        ("def f(n):\n if n < 1:\n  return n\n f(n - 1)", "f(1) ends, and gives None."),
        ("def f(n):\n if n > 0:\n  print(f(n - 1))", "f(0) ends, and gives None."),
        ("def f(n):\n if n > 0:\n  f(n - 1)", "f(0) is done."),
        ("def f(n):\n if n:\n  yield from f(n - 1)\n yield n", "f(1) is done. It has yielded [0, 1]."),
        ("def f(n):\n return map(abs, [n])", "f(1) is done. It has yielded [1]."),
        ("def f(n):\n return 1102.5 if n else 0", "f(1) returns 1102.5."),
        ("def f(n):\n return 3 - n / 10**9", "f(1) returns 2.9999…."),
    ],
)
def test_what_a_call_is_said_to_give(source, words):
    assert any(words in caption for caption in captions(source, 1))


def test_a_generator_is_not_asked_what_it_returns():
    said = captions("def f(n):\n if n:\n  yield from f(n - 1)\n yield n", 2, ask=True)
    assert not any("return" in caption for caption in said)


def test_an_object_is_shown_as_it_was_then_however_deep_it_changes():
    source = """
        class Box:
            def __init__(self, inside):
                self.inside = inside
            def __repr__(self):
                return f"<{self.inside}>"
        def f(n):
            if n == 0:
                return Box(Box(Box([])))
            box = f(n - 1)
            box.inside.inside.inside.append(n)
            return box"""
    said = "\n".join(captions(source, 2)) + step_through(trace(define(source, "f"), 2), ask=True).to_html()
    assert "f(0) returns <<<[]>>>" in said and "f(1) returns <<<[1]>>>" in said
    assert "f(0) returns <<<[1" not in said
