"""The names, arguments and results that docs/reference.md shows, which programs rely on."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path

import ipywidgets
import nbconvert
import pytest
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure
from support.oracle import LESSON, define

import hanoi_lesson
from hanoi_lesson import Board, Call, Move, Scene, Trace, Verdict

REFERENCE = (Path(__file__).parents[1] / "docs/reference.md").read_text(encoding="utf-8")
SIGNATURES = dict(re.findall(r"(?m)^(?:\| )?`(\w[\w.]*)\(([^`…{]*)\)`", REFERENCE))


@pytest.fixture(scope="module")
def names():
    found = {"hanoi": define(LESSON), "bug": define(LESSON.replace("n == 1", "n == 2")), "Figure": Figure}
    exec("from hanoi_lesson import *\nrun = trace(hanoi, 2, *'ABC')\nscene = animate(solve(1))", found)
    exec("board = Board.tower(2)\nwrong = check_moves([('A', 'C'), ('A', 'C')], disks=2)", found)
    return found


@pytest.mark.parametrize("name", SIGNATURES)
def test_arguments(names, name):
    shown = inspect.signature(eval(f"lambda {SIGNATURES[name]}: None")).parameters
    real = inspect.signature(eval(name, names)).parameters
    assert [parameter.replace(annotation=parameter.empty) for parameter in real.values()] == [*shown.values()]


RESULTS = {
    Board: ["Board.tower(1)", "board.move('A', 'B')", "board_at(2, 1)"],
    Move: ["move_at(2, 1)", "next(solve(1))", "board.legal_moves()[0]", "read_moves('A -> B\\nA -> C\\nB -> C')[0]"],
    Iterator: ["solve(1)", "solve_by_swapping(1)", "solve_with_stack(1)", "solve_by_counting(1)", "solve_from(board)"],
    Trace: ["run", "check(hanoi).trace", "check_examples(abs, [((1,), 2)]).trace"],
    Call: ["run.root", "run.calls[1]", "run.root.children[0]"],
    Figure: ["draw_board(board)", "draw_three_steps(2)", "draw_call_tree(run)", "describe(Figure(), 'Empty.')"],
    Scene: ["scene", "animate(run)", "animate_three_steps(2)", "step_through(run, panels=['code', 'board'])"],
    FuncAnimation: ["scene.to_matplotlib()"],
    ipywidgets.VBox: ["play(1)", "explore(Board.tower, n=(1, 2))"],
    Verdict: ["wrong", "check(hanoi)", "check_examples(abs, [((1,), 1)])"],
    tuple: ["board.pegs", "board.disks", "board['A']", "Move(1, 'A', 'B')"],
    list: ["board.legal_moves()", "run.calls", "run.root.children", "scene.captions", "read_moves('A -> C')"],
    dict: ["run.root.arguments"],
    str: ["run.output", "run.root.name", "scene.to_html()", "scene.captions[0]", "wrong.problem", "check(bug).part"],
    int: ["run.depth", "wrong.disks", "wrong.move_number", "hash(board)"],
    bool: ["wrong.ok"],
    type(None): ["run.result", "run.error", "run.root.result", "check(hanoi).problem"],
    ValueError: ["IllegalMove()"],
    RecursionError: ["trace(hanoi, 0, *'ABC').error"],
    RuntimeError: ["trace(hanoi, 30, *'ABC').error", "trace(lambda: input()).error"],
}


@pytest.mark.filterwarnings("ignore:Animation was deleted")
@pytest.mark.parametrize("expression, kind", [(text, kind) for kind, texts in RESULTS.items() for text in texts])
def test_results(names, expression, kind):
    assert isinstance(eval(expression, names), kind)


def test_every_public_name_is_in_the_reference():
    assert (
        len(SIGNATURES) > 15
        and [name for name in hanoi_lesson.__all__ if not re.search(rf"`{name}[`(]", REFERENCE)] == []
    )


@pytest.mark.parametrize(
    "source, error, problem",
    [
        (LESSON, None, None),
        (LESSON.replace("n == 1", "n == 9"), None, "runaway"),
        (LESSON + "hanoi(int(input()), *'ABC')", RuntimeError, None),
        (LESSON + "while True: pass", RuntimeError, None),
    ],
)
def test_a_handed_in_script_can_be_loaded_under_trace_and_checked(source, error, problem):
    loaded = {"__name__": "submission", "move": print}
    assert isinstance(hanoi_lesson.trace(exec, source.encode(), loaded).error, error or type(None))
    assert hanoi_lesson.check(loaded["hanoi"]).problem == problem


def test_a_handed_in_script_with_a_syntax_error_gives_a_trace():
    assert isinstance(hanoi_lesson.trace(exec, b"def hanoi(:", {}).error, SyntaxError)


def test_the_exporter_keeps_its_name():
    assert nbconvert.get_exporter("hanoi_slides")().file_extension == ".html"
