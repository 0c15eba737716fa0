import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import LESSON, define, judge
from right_solvers import RIGHT, printing

from hanoi_lesson import check, check_examples, step_through


@pytest.mark.parametrize("shape", RIGHT)
def test_a_right_solver_is_right(shape):
    verdict = check(define(RIGHT[shape]))
    assert verdict.ok and verdict, str(verdict)
    assert sum(caption.startswith("Move ") for caption in step_through(verdict.trace).captions) == 7


@pytest.mark.parametrize(
    "shape", [shape for shape, source in RIGHT.items() if len(re.findall(r"\((n|k) - 1", source)) == 2]
)
def test_the_same_solver_with_too_small_a_second_tower_is_wrong(shape):
    before, _, after = RIGHT[shape].rpartition(" - 1, ")
    verdict = check(define(f"{before} // 3, {after}"))
    assert verdict.problem in ("unfinished", "runaway") and verdict.disks == 2, str(verdict)


@pytest.mark.parametrize(
    "source, cause",
    [
        (printing("target.push(source.take())"), "letters, numbers, lists"),
        ("def hanoi(disks, source, auxiliary, target):\n if len(disks): pass", "Cannot tell how to call"),
        ("def hanoi(): pass", "which of its parameters"),
        ("def hanoi(n): print('[2, 1] [] []'); print('[2] [1] []')", "positions, not moves"),
        (printing("print({'left': 1, 'right': 3}[source], target)"), "KeyError"),
        (printing("print('shifting')"), "shifting"),
        (printing("print('{source} to {target}')"), "an f before"),
        (printing("print(f'Move disk {n} to {target}')"), "names two pegs"),
        ("def hanoi(n, a, b, c): print(a, b); print(b, c)", "None worked even for one disk"),
    ],
)
def test_what_cannot_be_judged_is_unreadable(source, cause):
    verdict = check(define(source))
    assert verdict.problem == "unreadable" and cause in str(verdict) and "check(lambda n:" in str(verdict), str(verdict)


@pytest.mark.parametrize(
    "old, new, problem, disks, number, words",
    [
        ("source, target, auxiliary)", "source, auxiliary, target)", "illegal-move", 2, 2, "line 5 had to get disk 1"),
        ("auxiliary, source, target)", "target, source, auxiliary)", "illegal-move", 2, 3, "line 7 had to bring"),
        ("source, target, auxiliary)", "source, auxiliary, auxiliary)", "illegal-move", 3, 2, "given B twice"),
        ("move(n, source, target)", "pass", "unfinished", 2, None, "Where is step 2?"),
        ("n - 1, auxiliary", "n, auxiliary", "illegal-move", 2, 4, "which is no smaller"),
        ("move(n,", "return move(n,", "unfinished", 2, None, "ends at line 6"),
        ("move(1, source, target)", 'move(1, "A", "C")', "illegal-move", 2, 2, "In hanoi(1, 'A', 'C', 'B')"),
        ("move(1, source, target)", "move(1, source, auxiliary)", "wrong-peg", 1, None, "line 3 moves disk 1"),
        ("move(n,", "move(1,", "illegal-move", 2, 2, "Disk 1 is not on top"),
        ("n == 1", "n == 0", "illegal-move", 1, 2, "a tower of 0"),
        ("n == 1", "n == '1'", "runaway", 1, None, "hanoi(-1,"),
        ("n - 1, source", "n, source", "runaway", 2, None, "never gets smaller"),
        ("move(n,", "mov(n,", "crashed", 2, None, "hanoi(2, 'A', 'B', 'C') crashed at line 6. NameError"),
        ("move(1, source, target)", "print('disk ' + n)", "crashed", 1, None, "line 3"),
        (
            "move(1, source, target)",
            "move(1, source, auxiliary); move(1, auxiliary, target)",
            "too-long",
            1,
            None,
            "in 2",
        ),
        ("move(1, source, target)", "pass", "no-moves", 1, None, "Not yet"),
        ("auxiliary, source, target)", "..., ..., ...)", "no-moves", 2, None, "Not yet"),
        ("move(n, source, target)", "while True: pass", "runaway", 2, None, "line 6"),
        ("move(n, source, target)", "while True: print('hm')", "runaway", 2, None, "line 6"),
        ("move(n, source, target)", "input()", "crashed", 2, None, "line 6 waits for input()"),
        ("move(n, source, target)", "raise SystemExit", "crashed", 2, None, "ends the whole program"),
    ],
)
def test_a_mistake_is_found_and_placed(old, new, problem, disks, number, words):
    verdict = check(define(LESSON.replace(old, new)))
    assert (verdict.problem, verdict.disks, verdict.move_number) == (problem, disks, number), str(verdict)
    assert words in str(verdict) and not verdict
    assert "hanoi(n - 1, source, target, auxiliary)" not in str(verdict) or problem == "runaway"


def test_a_guessed_way_that_worked_for_one_disk_is_trusted_and_stated():
    verdict = check(define("def hanoi(n, x, y, z):\n if n: hanoi(n-1, x, y, z); print(x, y); hanoi(n-1, z, y, x)"))
    assert (verdict.problem, verdict.disks) == ("illegal-move", 2)
    assert "x is the source and y is the target" in str(verdict)
    assert "is illegal" in step_through(verdict.trace).captions[-1]


@pytest.mark.parametrize("step", ["yield (source, target)", "return [(source, target)]"])
def test_moves_that_are_thrown_away_are_blamed_on_the_calls(step):
    verdict = check(define(printing(step)))
    assert verdict.disks == 2 and "What becomes of what they return or yield?" in str(verdict)


def test_the_readers_own_lists_are_left_as_they_were():
    hanoi = define(RIGHT["global board"])
    assert "no larger tower was tried" in str(check(hanoi))
    assert hanoi.__globals__["P"] == {"A": [3, 2, 1], "B": [], "C": []}


@st.composite
def mutants(draw):
    pegs = ["source", "auxiliary", "target"]
    lines = [["hanoi", "n - 1", "source", "target", "auxiliary"], ["move", "n", "source", "target"]]
    lines += [["hanoi", "n - 1", "auxiliary", "source", "target"]]
    test, base = draw(st.sampled_from([("n == 1", [["move", "n", "source", "target"]]), ("n == 0", [])]))
    for kind in draw(
        st.lists(st.sampled_from(["swap", "replace", "way out", "drop", "reorder"]), min_size=1, max_size=2)
    ):
        line = draw(st.sampled_from(lines + base))
        i, j = draw(st.permutations(range(2, len(line))))[:2]
        if kind == "swap":
            line[i], line[j] = line[j], line[i]
        elif kind == "replace":
            line[i] = draw(st.sampled_from(pegs))
        elif kind == "way out":
            test = draw(st.sampled_from(["n == 0", "n == 1", "n == 2", "n <= 2", "n < 0", "n > 1", "False"]))
        elif kind == "drop":
            lines.pop(draw(st.integers(0, len(lines) - 1)))
        else:
            lines = list(draw(st.permutations(lines)))
    way_out, rest = ("; ".join(f"{name}({', '.join(a)})" for name, *a in part) or "pass" for part in (base, lines))
    return f"def hanoi(n, source, auxiliary, target):\n    if {test}: {way_out}\n    else: {rest}"


def replayed(source):
    for n in range(1, 9):
        moves, endless = [], False
        try:
            define(source, move=lambda *move, moves=moves: moves.append(move))(n, *"ABC")
        except RecursionError:
            endless = True
        problem, number = judge(n, moves)
        if problem or endless:
            return "runaway" if endless and not number else problem, n, number
    return None, 8, None


@settings(max_examples=150)
@given(mutants())
def test_a_mutant_gets_the_verdict_of_an_independent_replay(source):
    verdict = check(define(source))
    assert (verdict.problem, verdict.disks, verdict.move_number) == replayed(source), str(verdict)
    assert verdict.problem in (None, "no-moves") or re.search(r"line \d", str(verdict))


@pytest.mark.parametrize(
    "body, problem, words",
    [
        ("return n * 2", None, "Right, for 2 examples"),
        ("return n + 1", "wrong-answer", "f(2) gives 3, not 4"),
        ("...", "no-moves", "Not yet"),
        ("pass", "no-moves", "Not yet"),
        ("return n * ...", "no-moves", "Not yet"),
        ("return f(n)", "runaway", "never end"),
        ("return sum(f(n + 1) for _ in 'ab') if n < 60 else 1", "runaway", "again and again"),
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


def test_the_readers_text_stays_text_in_a_verdict():
    page = check(define("def hanoi(n): raise ValueError('<b>$x$')"))._repr_mimebundle_()["text/html"]
    assert "&lt;b&gt;$x$" in page and "<b>" not in page
