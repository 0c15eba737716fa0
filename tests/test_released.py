"""The interface of release b23a621. A later version may add to it, and may take nothing away."""

import inspect
from collections.abc import Iterator

import ipywidgets
import nbconvert
import pytest
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure
from oracle import LESSON, define

import hanoi_lesson
from hanoi_lesson import Board, Call, Move, Scene, Trace, Verdict, cli

PEGS = "source='A', auxiliary='B', target='C'"
SIGNATURES = {
    "Move": "disk, source, target",
    "Board": "stacks",
    "Board.tower": "n, pegs=('A', 'B', 'C'), *, on=None",
    "Board.move": "self, source, target",
    "Board.legal_moves": "self",
    **dict.fromkeys(["solve", "solve_by_swapping", "solve_with_stack", "solve_by_counting"], f"n, {PEGS}"),
    **dict.fromkeys(["move_at", "board_at"], f"n, k, {PEGS}"),
    "solve_from": "board, target='C'",
    "trace": "function, /, *args, **kwargs",
    "draw_board": "board, *, roles=None, ax=None",
    "draw_three_steps": "n",
    "draw_call_tree": "trace, *, ax=None",
    "describe": "figure, description",
    "animate": "moves, board=None, *, beside=None",
    "animate_three_steps": "n, *, depth=1",
    "step_through": "trace, *, panels=None, future=True",
    "Scene.to_html": "self",
    "Scene.save": "self, path",
    "Scene.to_matplotlib": "self",
    "play": "n",
    "explore": "function, /, **ranges",
    "check": "function",
    "check_moves": "moves_or_text, *, disks=None, target=None",
    "check_examples": "function, examples",
    "read_moves": "text",
}


@pytest.fixture(scope="module")
def names():
    found = {"hanoi": define(LESSON), "Figure": Figure}
    exec("from hanoi_lesson import *\nrun = trace(hanoi, 2, *'ABC')\nscene = animate(solve(1))", found)
    exec("board = Board.tower(2)\nwrong = check_moves([('A', 'C'), ('A', 'C')], disks=2)", found)
    return found


@pytest.mark.parametrize("name", SIGNATURES)
def test_arguments(names, name):
    then = inspect.signature(eval(f"lambda {SIGNATURES[name]}: None")).parameters
    now = inspect.signature(eval(name, names)).parameters
    assert [p.replace(annotation=p.empty) for p in now.values() if p.name in then] == list(then.values())
    assert all(p.kind is p.KEYWORD_ONLY and p.default is not p.empty for p in now.values() if p.name not in then)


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
    str: ["run.output", "run.root.name", "scene.to_html()", "scene.captions[0]", "wrong.problem"],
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


def test_every_name_is_exported():
    released = {name.split(".")[0] for name in SIGNATURES} | {"IllegalMove", "Call", "Trace", "Verdict"}
    assert released <= set(hanoi_lesson.__all__) & set(dir(hanoi_lesson))


@pytest.mark.parametrize(
    "command, flags",
    [
        ("start", ["[DIR]"]),
        ("copy", ["DIR", "--no-solutions"]),
        ("slides", ["NOTEBOOK", "-o", "--output", "--lecture", "--pdf"]),
        ("check", ["FILE", "--disks", "--target"]),
    ],
)
def test_flags(capsys, command, flags):
    with pytest.raises(SystemExit, match="0"):
        cli.main([command, "--help"])
    assert set(flags) <= set(capsys.readouterr().out.replace(",", " ").split())


@pytest.mark.parametrize(
    "source, error, problem",
    [
        (LESSON, None, None),
        (LESSON.replace("n == 1", "n == 9"), None, "runaway"),
        (LESSON + "hanoi(int(input()), *'ABC')", RuntimeError, None),
        (LESSON + "while True: pass", RuntimeError, None),
        ("def hanoi(:", SyntaxError, None),
    ],
)
def test_a_handed_in_script_can_be_loaded_under_trace_and_checked(source, error, problem):
    loaded = {"__name__": "submission", "move": print}
    assert isinstance(hanoi_lesson.trace(exec, source.encode(), loaded).error, error or type(None))
    assert error is SyntaxError or hanoi_lesson.check(loaded["hanoi"]).problem == problem


def test_the_exporter_keeps_its_name():
    assert nbconvert.get_exporter("hanoi_slides")().file_extension == ".html"
