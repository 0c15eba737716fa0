import re

import pytest
from bs4 import BeautifulSoup
from cases.right_solvers import RIGHT, printing
from hypothesis import given, settings
from hypothesis import strategies as st
from support.oracle import LESSON, define, judge

from hanoi_lesson import check, step_through
from hanoi_lesson.reading.roles import meaning


@pytest.mark.long
@pytest.mark.parametrize("shape", RIGHT)
def test_a_right_solver_is_right(shape):
    verdict = check(define(RIGHT[shape]))
    assert verdict.ok and verdict, str(verdict)
    assert sum(caption.startswith("Move ") for caption in step_through(verdict.trace).captions) == 7


@pytest.mark.long
@pytest.mark.parametrize(
    "shape", [shape for shape, source in RIGHT.items() if len(re.findall(r"\((n|k) - 1", source)) == 2]
)
def test_the_same_solver_with_too_small_a_second_tower_is_wrong(shape):
    before, _, after = RIGHT[shape].rpartition(" - 1, ")
    verdict = check(define(f"{before} // 3, {after}"))
    assert verdict.problem in ("unfinished", "runaway") and verdict.disks == 2, str(verdict)


@pytest.mark.long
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
    ],
)
def test_what_cannot_be_judged_is_unreadable(source, cause):
    verdict = check(define(source))
    assert verdict.problem == "unreadable" and cause in str(verdict) and verdict.line in (None, 4), str(verdict)


@pytest.mark.long
@pytest.mark.parametrize(
    "old, new, problem, disks, number, words",
    [
        ("source, target, auxiliary)", "source, auxiliary, target)", "illegal-move", 2, 2, "line 5 had to move disk 1"),
        ("auxiliary, source, target)", "target, source, auxiliary)", "illegal-move", 2, 3, "line 7 had to bring"),
        ("source, target, auxiliary)", "source, auxiliary, auxiliary)", "illegal-move", 3, 2, "given B twice"),
        ("move(n, source, target)", "pass", "unfinished", 2, None, "6  pass"),
        ("        move(n, source, target)\n", "", "unfinished", 2, None, "Where is step 2?"),
        ("n - 1, auxiliary", "n, auxiliary", "illegal-move", 2, 4, "which is no smaller"),
        ("move(n,", "return move(n,", "unfinished", 2, None, "Where is step 3?"),
        ("move(1, source, target)", 'move(1, "A", "C")', "illegal-move", 2, 2, "In hanoi(1, 'A', 'C', 'B')"),
        ("move(1, source, target)", "move(1, source, auxiliary)", "wrong-peg", 1, None, "line 3 moves disk 1"),
        ("move(n,", "move(1,", "illegal-move", 2, 2, "Disk 1 is not on top"),
        ("n == 1", "n == 0", "illegal-move", 1, 2, "a tower of 0"),
        ("n == 1", "n == '1'", "runaway", 1, None, "hanoi(-1,"),
        ("n - 1, source", "n, source", "runaway", 2, None, "never ends"),
        ("move(n,", "mov(n,", "crashed", 2, None, "hanoi(2, 'A', 'B', 'C') crashed.\nNameError"),
        ("move(1, source, target)", "print('disk ' + n)", "crashed", 1, None, "'disk ' + 1) (it crashes here)"),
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
        ("move(n, source, target)", "while True: pass", "runaway", 2, None, "6  while True"),
        ("move(n, source, target)", "while True: print('hm')", "runaway", 2, None, "6  while True"),
        ("move(n, source, target)", "input()", "crashed", 2, None, "waits for input()"),
        ("move(n, source, target)", "raise SystemExit", "crashed", 2, None, "ends the whole program"),
    ],
)
def test_a_mistake_is_found_and_placed(old, new, problem, disks, number, words):
    verdict = check(define(LESSON.replace(old, new)))
    assert (verdict.problem, verdict.disks, verdict.move_number) == (problem, disks, number), str(verdict)
    assert words in str(verdict) and not verdict
    assert "hanoi(n - 1, source, target, auxiliary)" not in re.sub(r"(?m)^    [ ►] \d+  .*", "", str(verdict))


def test_a_guessed_way_that_worked_for_one_disk_is_trusted_and_stated():
    verdict = check(define("def hanoi(n, x, y, z):\n if n: hanoi(n-1, x, y, z); print(x, y); hanoi(n-1, z, y, x)"))
    assert (verdict.problem, verdict.disks) == ("illegal-move", 2)
    assert "x is the source and y is the target" in str(verdict)
    assert "is illegal" in step_through(verdict.trace).captions[-1]


@pytest.mark.parametrize(
    "step, words",
    [("yield (source, target)", "this result is not used"), ("return [(source, target)]", "this result is not used")],
)
def test_moves_that_are_thrown_away_show_at_the_calls(step, words):
    verdict = check(define(printing(step)))
    assert verdict.disks == 2 and words in str(verdict)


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


@settings(max_examples=50)
@pytest.mark.long
@given(mutants())
def test_a_mutant_gets_the_verdict_of_an_independent_replay(source):
    verdict = check(define(source))
    assert (verdict.problem, verdict.disks, verdict.move_number) == replayed(source), str(verdict)


def test_the_readers_text_stays_text_in_a_verdict():
    page = check(define("def hanoi(n): raise ValueError('<b>$x$')"))._repr_mimebundle_()["text/html"]
    soup = BeautifulSoup(page, "html.parser")
    assert "<b>$x$" in soup.get_text() and not soup.select("b")


@pytest.mark.parametrize(
    "source, words",
    [
        (printing("print('disk', n - 1, source, target)"), "numbered from 0"),
        (RIGHT["x y z, target in the middle"], "x is the source and y is the target"),
        (RIGHT["n alone"], "either of the other pegs"),
        (RIGHT["n alone"], "Not counted as moves: 1 line."),
        (RIGHT["counting in binary"], "for some sizes"),
        (RIGHT["plus one"], "from 1 to 3"),
        (RIGHT["own lists, misnamed"], "from west to east"),
        (RIGHT["lists, printed"], "What it prints was not judged"),
    ],
)
def test_what_is_assumed_is_said(source, words):
    verdict = check(define(source))
    assert verdict.ok and words in str(verdict), str(verdict)


@pytest.mark.long
@pytest.mark.parametrize(
    "line",
    [
        "print(f'把{n + 5}号盘从{source}移到{target}')",
        "print(f'把1号盘从{source}移到{target}')",
        "print(f'Siirrä kiekko {n + 1}: {source} -> {target}')",
        "print(f'Диск {2 * n} с {source} на {target}')",
        "print(f'Move disk {target} from {source} to {target}')",
        "target.append(source.pop()); print('Move disk', n, 'from A to C')",
        "out.append((source, target)); print(target, '->', source)",
    ],
)
def test_wrong_printed_moves_are_wrong_in_any_language_whatever_else_is_right(line):
    verdict = check(define("out = []\n" + printing(line)))
    assert verdict.problem == "illegal-move", str(verdict)


@pytest.mark.long
@pytest.mark.parametrize(
    "source, words",
    [
        (printing("print(source, '->', target)", base="return f'{source} -> {target}'"), "Print every move, or return"),
        (printing("print(f'Put a disk on {target}, taking it off {source}')"), "the first is the source"),
        (printing("target.append(source[-1]); print(source, spare, target)"), "it makes no move"),
        (
            printing("own.append((source, target))").replace("return", "return []\n own = []") + "\n return own",
            "is not used",
        ),
    ],
)
def test_what_is_said_is_so(source, words):
    assert words in str(check(define(source)))


def test_a_copied_list_is_not_given_a_pegs_name():
    verdict = check(define(printing("give(source[:], target)") + "\ndef give(a, b): b.append(a.pop())"))
    assert "a new list" in str(verdict) and not re.search(r"\bD\b|source →", str(verdict))


def test_a_helper_that_prints_another_move_is_shown_by_what_it_prints_and_no_line_is_marked():
    helper = define("def say(disk, here, there):\n    print('Move disk', disk, 'from', there, 'to', here)", "say")
    verdict = check(define(LESSON, move=helper))
    assert "move(1, source, target)   prints 'Move disk 1 from C to A'" in str(verdict) and "►" not in str(verdict)


def test_a_method_is_shown_without_its_self():
    verdict = check(define(RIGHT["a method"].replace("via, src, dst)", "dst, src, via)")))
    assert "run(2, 'A', 'B', 'C'), line 5" in str(verdict)


@pytest.mark.parametrize(
    "changes, problem",
    [
        ([("auxiliary, source, target)", "..., ..., ...)"), ("move(n,", "mov(n,")], "crashed"),
        ([("move(1, source, target)", "...; mov()")], "no-moves"),
        ([("move(1, source, target)", "...\n        mov()")], "crashed"),
        ([("n - 1, a", "n, a"), ("):", "):\n    made: tuple[str, ...] = ()")], "illegal-move"),
        ([("move(1, source, target)", "raise NotImplementedError")], "no-moves"),
    ],
)
def test_a_gap_hides_nothing_else(changes, problem):
    source = LESSON
    for old, new in changes:
        source = source.replace(old, new, 1)
    assert check(define(source)).problem == problem


def test_two_mistakes_get_no_mark_but_the_first_is_told():
    verdict = check(define(LESSON.replace("source, target, aux", "target, source, aux").replace("move(n,", "move(1,")))
    assert verdict.line is None and "line 5 had to bring disk 1 from A to B, but that call looks for it on C" in str(
        verdict
    )


def test_code_that_can_reach_outside_python_is_never_run_changed(tmp_path):
    source = printing("print(target, source, file=open(log, 'a')); print(target, source)")
    assert not check(define(source, log=tmp_path / "log"))
    pairs = {tuple(line.split()) for line in (tmp_path / "log").read_text(encoding="utf-8").splitlines()}
    assert ("C", "A") in pairs and all(len({*pair}) == 2 for pair in pairs)


TWO = """def two(source, auxiliary, target):
    move(1, source, auxiliary)
    move(2, source, target)
    move(1, auxiliary, target)"""


@pytest.mark.parametrize(
    "source, disks, problem, line",
    [
        (TWO, 2, None, None),
        (
            TWO.replace("source", "p").replace("auxiliary", "q").replace("target", "r").replace("p, q, r", "p, r, q"),
            2,
            None,
            None,
        ),
        (TWO, 3, "unfinished", None),
        (TWO.replace("2, source", "2, 'A'"), 2, "illegal-move", 3),
        (TWO.replace("1, auxiliary, target", "1, auxiliary, source"), 2, "unfinished", 4),
        ("def two(source, auxiliary, target): ...", 2, "no-moves", None),
        ("def two(n): pass", 2, "unreadable", None),
    ],
)
def test_a_solver_for_one_size_is_tried_with_the_pegs_in_every_order(source, disks, problem, line):
    verdict = check(define(source, "two"), disks=disks)
    assert (verdict.problem, verdict.line) == (problem, line), str(verdict)
    assert ("just the three pegs" in str(verdict)) == (problem == "unreadable")


@pytest.mark.parametrize(
    "shape, target, problem, words",
    [
        ("a b c", "B", None, "to B "),
        ("n alone", 3, None, "to 3 "),
        ("n alone", 2, "wrong-peg", "its target was 2"),
        ("counting in binary", 2, "wrong-peg", "its target was 2"),
    ],
)
def test_the_tower_must_end_on_the_target(shape, target, problem, words):
    verdict = check(define(RIGHT[shape]), target=target)
    assert verdict.problem == problem and words in str(verdict), str(verdict)


@pytest.mark.parametrize(
    "role, names",
    {
        "source": "source src from_peg frm fro start origin orig origen origem initial init begin beg "
        "quelle von depart",
        "auxiliary": "auxiliary auxillary auxiliar auxRod spare helper help temp tmp temporary via buffer buf "
        "using use other extra intermediate inter through work scratch transit by withPole",
        "target": "target tgt destination dest dst des destino topeg end goal final finish ziel nach arrivee",
        "size": "n num number count disks discs disk disc rings height size ndisks ndiscs",
        "extra": "moves result results res out output steps log acc path depth level indent "
        "pegs towers rods state board",
        None: "a middle från start_to_end",
    }.items(),
)
def test_what_names_tell(role, names):
    assert {name: meaning(name) for name in names.split()} == dict.fromkeys(names.split(), role)


GO = "def go(n, a, b, c):\n if n: go(n - 1, a, c, b); move(n, a, c); go(n - 1, b, a, c)\n"


@pytest.mark.parametrize(
    "task",
    [
        pytest.param({}, marks=pytest.mark.long),
        pytest.param({"target": "C"}, marks=pytest.mark.long),
        {"disks": 3, "target": "C"},
    ],
    ids=str,
)
@pytest.mark.parametrize(
    "parameters, pegs, right",
    [
        ("source, auxiliary, target", "source, auxiliary, target", True),
        ("source, auxiliary, target", "'A', 'B', 'C'", False),
        ("source='A', auxiliary='B', target='C'", "'A', auxiliary, target", False),
        ("source, auxiliary, target", "*sorted([source, auxiliary, target])", False),
        ("source, auxiliary, target", "auxiliary, source, target", False),
        ("source, auxiliary, target", "1, 2, 3", False),
        ("x, y, z", "'A', 'B', 'C'", False),
    ],
)
def test_a_solver_must_use_the_pegs_that_it_is_given(parameters, pegs, right, task):
    head = f"def hanoi({parameters}):\n n = 3" if "disks" in task else f"def hanoi(n, {parameters}):"
    verdict = check(define(f"{GO}{head}\n go(n, {pegs})"), **task)
    assert verdict.ok == right and verdict.problem != "unreadable", str(verdict)


@pytest.mark.parametrize("task, words", [({"target": "B"}, "from A to B"), ({"disks": 2}, "In every order")])
def test_pegs_that_have_defaults_are_still_given(task, words):
    head = (
        "def hanoi(source='A', spare='B', target='C'): n = 2"
        if "disks" in task
        else "def hanoi(n, source='A', spare='B', target='C'): pass"
    )
    assert words in str(check(define(f"{GO}{head}; go(n, source, spare, target)"), **task))


def test_a_failure_with_many_disks_keeps_its_variables_for_the_stepper():
    for size in (2, 4):
        verdict = check(define(LESSON.replace("move(n,", f"if n < {size}: move(n,")))
        assert verdict.disks == size and any(event.kind == "variables" for event in verdict.trace.events)


def test_options_are_not_taken_for_pegs_that_it_ignores():
    assert check(define(GO + "def hanoi(n, verbose=False, pause=0): go(n, 'A', 'B', 'C')"))


def test_moves_stored_by_an_earlier_version_are_not_judged():
    source = """
        def hanoi(n, a, b, c):
            if (n, a, c) not in memo:
                memo[n, a, c] = hanoi(n - 1, a, c, b) + [(a, c)] + hanoi(n - 1, b, a, c) if n else []
            return memo[n, a, c]"""
    verdict = check(define(source, memo={(2, "A", "C"): [("A", "C")]}))
    assert verdict.problem == "unreadable" and "keeps data from before" in str(verdict), str(verdict)


def test_a_call_for_no_disks_may_be_given_a_peg_twice():
    source = LESSON.replace("n == 1", "n == 0").replace("source, target, auxiliary)", "source, target, target)")
    assert check(define(source)).problem == "illegal-move"
