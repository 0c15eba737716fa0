"""What is read from a trace: the lines of a value, the roles of the parameters, and whether it is Hanoi at all."""

from dataclasses import dataclass

import pytest
from cases.right_solvers import printing
from support.oracle import LESSON, define

from hanoi_lesson import Move, check, step_through, trace
from hanoi_lesson.reading import Request, find_run, hanoi_run
from hanoi_lesson.reading.calls import find_worker
from hanoi_lesson.reading.roles import told_roles
from hanoi_lesson.reading.streams import as_lines, transfers
from hanoi_lesson.reading.towers import on_board_names
from hanoi_lesson.replay import ClaimedMove, is_solution


@dataclass
class Step:
    source: str
    target: str

    def __str__(self):
        return f"{self.source} to {self.target}"


@pytest.mark.parametrize(
    "value, lines",
    [
        ("A to B\n\nA to C", ["A to B", "A to C"]),
        (("A", "C"), ["A -> C"]),
        (("A to B", "A to C"), ["A to B", "A to C"]),
        (["A", "C"], ["A", "C"]),
        ([["left", "right"]], ["left -> right"]),
        ([(1, "A", "C")], ["(1, 'A', 'C')"]),
        ([(1, "AC")], ["(1, 'AC')"]),
        ([(1, ("A", "C"))], ["(1, ('A', 'C'))"]),
        ((1, [("A", "C"), ("A", "B")]), ["A -> C", "A -> B"]),
        ((3, (("A", "B"), ("A", "C"), ("B", "C"))), ["A -> B", "A -> C", "B -> C"]),
        ([("A", "B", "C")], ["('A', 'B', 'C')"]),
        ([["AB", "AC", "BC"]], ["AB", "AC", "BC"]),
        ([[[1, 2], [1, 3], [2, 3]]], ["1 -> 2", "1 -> 3", "2 -> 3"]),
        ([[[2], [1], []]], ["[[2], [1], []]"]),
        ([[["A to B"], ["A to C"], ["B to C"]]], ["A to B", "A to C", "B to C"]),
        ({"name": "Hanoi", "moves": [("A", "C")]}, ["A -> C"]),
        ({"from": "A", "to": "C"}, ["{'from': 'A', 'to': 'C'}"]),
        ([{"from": "A", "to": "C", "left": [2]}], ["{'from': 'A', 'to': 'C', 'left': [2]}"]),
        ([Move(1, "A", "C")], ["disk 1 from A to C"]),
        ([Step("A", "C")], ["A to C"]),
    ],
)
def test_a_value_gives_a_line_for_each_move(value, lines):
    assert as_lines(value) == lines


@pytest.mark.parametrize(
    "names, roles",
    [
        ("end x start", "start x end"),
        ("dst src", "src dst"),
        ("src spare", ""),
        ("src dst start", ""),
        ("src dst x y", ""),
    ],
)
def test_names_tell_the_roles_only_if_they_tell_them_all(names, roles):
    assert list(told_roles(names.split()).values()) == roles.split()


def test_pegs_are_put_in_order_and_a_missing_one_gets_a_new_name():
    assert on_board_names("peg3", "peg1", "peg2") == ("peg1", "peg2", "peg3")
    assert on_board_names("start", "spare") == ("start", "other", "spare")


def test_a_solution_is_more_than_the_right_number_of_moves():
    assert not is_solution([ClaimedMove(None, *pegs) for pegs in ("AB", "AC", "CB")])


@pytest.mark.parametrize(
    "source, arguments, size, pegs",
    [
        (printing("pass", "depth, n, a, b, c", *"abc"), (0, 2, 1, 2, 3), "n", "a b c"),
        (printing("pass", "n, loud, a, b, c", *"abc"), (2, "yes", 1, 2, 3), "n", "a b c"),
        (printing("pass", "n, name, source, spare, target"), (2, "Ann", *"ABC"), "n", "source spare target"),
        (printing("pass", "n, i, j, source, x, target", x="x"), (2, 0, 0, *"ABC"), "n", "source x target"),
        ("def hanoi(a, b, c, k):\n if k: hanoi(a, c, b, k - 1)", (1, 2, 3, 2), "k", "a b c"),
        ("def hanoi(source, target, k): pass", (1, 3, 1), "k", "source target"),
        ("def go(k, a, b):\n if k: go(k - 1, b, a)\ndef hanoi(): go(2, 'A', 'C')", (), "k", "a b"),
        ("def hanoi(n, word): pass", (2, "A"), None, ""),
        ("def hanoi(n, a, b): pass", (2, "A", "a"), None, ""),
        ("def hanoi(n, a, b): pass", (2, "", "long " * 50), None, ""),
        ("def hanoi(n, a, b): pass", (2, 10**9, 10**10), None, ""),
    ],
)
def test_which_parameters_are_the_size_and_the_pegs(source, arguments, size, pegs):
    worker = find_worker(trace(define(source), *arguments), {})
    assert (worker.size or None, " ".join(worker.roles.values())) == (size, pegs)


def promises(run):
    return [" ".join(map(str, promise)) for promise in run.promises.values()]


NUMBERED = "def hanoi(n, i, j):\n if n: hanoi(n - 1, i, 6 - i - j); print(i, j); hanoi(n - 1, 6 - i - j, j)"
WRAPPED = printing("print(p, '->', q)", "n, p, q, r", *"prq").replace("hanoi", "go")
WRAPPED += "\ndef hanoi(n, source, spare, target): go(n, source, target, spare)"


@pytest.mark.parametrize(
    "source, arguments, first_promise",
    [
        (NUMBERED, (1, 1, 3), "1 1 2 3"),
        (NUMBERED.replace("hanoi(n - 1, 6 - i - j, j)", "pass"), (2, 1, 3), "2 1 2 3"),
        (WRAPPED, (2, *"ABC"), "2 A B C"),
        ("def hanoi(n, a, b, c): print(b, '->', a)", (1, *"ABC"), "1 B C A"),
        (printing("print('XYZ'[source], '=>', 'XYZ'[target])"), (2, 0, 1, 2), None),
        (LESSON.replace("move(1, source, target)", "pass"), (1, *"ABC"), "1 A B C"),
        ("def hanoi(n): return [Move(2, 'A', 'C')]", (2,), None),
        ("def hanoi(n): print('Move disk 1 from A to C')", (2,), None),
        ("def hanoi(n): print('A B'); print('A C'); print('B C')", (2,), None),
    ],
)
def test_a_solver_is_hanoi_whether_right_or_wrong(source, arguments, first_promise):
    run = hanoi_run(trace(define(source, Move=Move), *arguments))
    assert next(iter(promises(run)), None) == first_promise


@pytest.mark.parametrize(
    "source, arguments",
    [
        ("def hanoi(n, a, b):\n if n: print(a, b); hanoi(n - 1, a, b)", (2, 1, 3)),
        ("def hanoi(n, a, b, c): pass", (2, *"xyz")),
        ("def hanoi(n, a, b, c): print('P -> Q')", (2, *"xyz")),
        ("def hanoi(n, a, b, c):\n if n: print(a, '->', b); hanoi(n - 1, b, c, c + 1)", (3, 1, 2, 3)),
        ("def hanoi(n, source, spare, target): pass", (-1, *"ABC")),
        ("def hanoi(n, source, spare, target): print('P -> Q')", (2, *"ABC")),
        ("def hanoi(n): print('A -> B'); print('B -> A')", (2,)),
        ("def hanoi(todo, done):\n while todo: done.append(todo.pop())", ([2, 1], [])),
    ],
)
def test_other_recursions_are_not_hanoi(source, arguments):
    assert hanoi_run(trace(define(source), *arguments)) is None


def test_a_verdicts_trace_keeps_the_verdicts_reading():
    verdict = check(define("def hanoi(n): print('A -> B')"), target="C")
    assert "But the tower is not on C" in step_through(verdict.trace).captions[-1]


GENERATOR = """
def hanoi(n, a, b, c):
    if n:
        yield from hanoi(n - 1, a, c, b)
        yield a, c
        yield from hanoi(n - 1, b, a, c)
"""
JOINED = "def hanoi(n, a, b, c):\n return hanoi(n - 1, a, c, b) + [(a, c)] + hanoi(n - 1, b, a, c) if n else []"


@pytest.mark.parametrize(
    "source",
    [
        GENERATOR,
        GENERATOR + "        if n == 2: raise ValueError",
        JOINED,
        printing("print(); print(source, target)"),
        "seen, moves = [], []\n" + printing("seen.extend(['in', 'out']); moves.append((source, target))"),
    ],
)
def test_each_move_is_put_down_to_the_call_that_made_it(source):
    run = find_run(trace(define(source), 2, *"ABC"), Request(2))
    assert ([origin.call.arguments["n"] for origin in run.origins], run.problem, run.aside) == ([1, 2, 1], None, 0)


def test_moves_that_a_generator_does_not_pass_on_do_not_count():
    source = GENERATOR.replace("yield from hanoi(n - 1, b, a, c)", "list(hanoi(n - 1, b, a, c))")
    assert find_run(trace(define(source), 2, *"ABC"), Request(2)).problem == "unfinished"


@pytest.mark.parametrize(
    "extra, problem",
    [
        ("print(source, '->', target)", None),
        ("print('A -> C')", "illegal-move"),
        ("print('PQR'['ABC'.index(source)], '->', 'PQR'['ABC'.index(target)])", None),
        ("print('P -> Q')", "illegal-move"),
        ("n == 2 and print(target, '<-', source)", None),
        ("print(n, len(moves), n)", None),
    ],
)
def test_printing_beside_a_right_list_matters_only_if_it_is_plainly_wrong_moves(extra, problem):
    solver = define("moves = []\n" + printing(f"moves.append((source, target)); {extra}"))
    assert find_run(trace(solver, 2, *"ABC"), Request(2, tuple("ABC"), "A", "C")).problem == problem


def test_lists_that_share_a_name_are_told_apart():
    source = """
        def move(a, b): b.append(a.pop())
        def hanoi():
            pegs = {}
            for name in "xyz":
                peg = pegs[name] = [2, 1] if name == "x" else []
            for a, b in "xy", "xz", "yz": move(pegs[a], pegs[b])
    """
    assert find_run(trace(define(source)), Request(2)).problem is None


@pytest.mark.parametrize(
    "body, disks, size",
    [
        ("b.append(a.pop())", [1], 2),
        ("disk = a.pop(); log.append('took one'); b.append(disk)", [1], 2),
        ("log.append('next'); b.append(a[-1]); a.pop()", [1], 2),
        ("disk = a.pop(); log.extend([7, 8]); b.append(disk)", [1], 2),
        ("a.clear(); a.extend([3, 2, 1]); b.append(a.pop())", [1], 3),
        ("a.append(1); b.append(a.pop())", [None], 3),
    ],
)
def test_a_disk_is_followed_from_list_to_list(body, disks, size):
    source = "def hanoi(a, b, log):\n " + body.replace("; ", "\n ")
    moves, held = transfers(trace(define(source), [2, 1], [], []))
    assert ([move.disk for move in moves], held) == (disks, size)
