from itertools import combinations
from statistics import correlation

import matplotlib.font_manager
import matplotlib.pyplot
import matplotlib.style
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from support.oracle import LESSON, define

from hanoi_lesson import Board, board_at, describe, draw_board, draw_call_tree, draw_three_steps, step_through, trace
from hanoi_lesson.drawing.board import board_picture
from hanoi_lesson.drawing.painter import rendering
from hanoi_lesson.drawing.pixels import png
from hanoi_lesson.drawing.shapes import Box
from hanoi_lesson.drawing.text_metrics import text_width
from hanoi_lesson.drawing.tree import layout

hanoi = define(LESSON)
fib = define("def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)", "fib")
ROLES = {"source": "A", "auxiliary": "C", "target": "B"}


def texts(figure):
    """Each text in the figure, with the box that matplotlib really drew it in."""
    with rendering():
        FigureCanvasAgg(figure).draw()
        return [(t.get_text(), t.get_window_extent()) for ax in figure.axes for t in ax.texts if t.get_text().strip()]


def on_small_axes():
    figure = Figure(figsize=(6, 2), dpi=150)
    left, right = figure.subplots(1, 2)
    draw_board(Board.tower(5), roles=ROLES, ax=left)
    assert draw_call_tree(trace(fib, 3), ax=right) is figure
    return figure


PICTURES = {
    **{f"board {n}": lambda n=n: draw_board(board_at(n, 2**n // 3), roles=ROLES) for n in (0, 1, 3, 9, 30, 64)},
    "seven pegs": lambda: draw_board(Board.tower(9, range(7))),
    "long names": lambda: draw_board(Board.tower(2, ["the peg on the far left", "W" * 99, "$\\x$ <b>\n"])),
    **{f"steps {n}": lambda n=n: draw_three_steps(n) for n in (1, 2, 64)},
    **{f"tree {n}": lambda n=n: draw_call_tree(trace(hanoi, n, *"ABC")) for n in (1, 4, 6)},
    "fib": lambda: draw_call_tree(trace(fib, 7)),
    "runaway": lambda: draw_call_tree(trace(hanoi, 0, *"ABC")),
    "given axes": on_small_axes,
}


@pytest.mark.parametrize("name", PICTURES)
def test_no_text_overlaps_or_is_cut_off(name):
    figure = PICTURES[name]()
    found = texts(figure)
    assert found and figure.get_label()
    for text, box in found:
        assert figure.bbox.contains(box.x0, box.y0) and figure.bbox.contains(box.x1, box.y1), text
    assert not [(a, b) for (a, one), (b, other) in combinations(found, 2) if one.shrunk(1, 0.9).overlaps(other)]


def test_disks_and_tags_stand_at_their_pegs():
    at = dict(texts(draw_board(Board({"A": [3], "B": [2, 1], "C": []}), roles=ROLES)))
    for text, peg in {"3": "A", "2": "B", "1": "B", **ROLES}.items():
        assert at[text].x0 < (at[peg].x0 + at[peg].x1) / 2 < at[text].x1
    assert at["1"].y0 > at["2"].y1


@pytest.mark.parametrize("n", [3, 30, 64])
def test_a_tower_has_straight_sides_and_only_the_legends_is_golden(n):
    disks = [shape for shape in board_picture(Board.tower(n)).shapes if shape.part and isinstance(shape, Box)]
    assert abs(correlation([disk.rect.x for disk in disks], [disk.rect.y + disk.rect.height for disk in disks])) > 0.999
    colours = [bytes.fromhex(colour[1:]) for disk in disks for colour in (disk.fill, disk.edge)]
    assert {red > green > blue for red, green, blue in colours} == {n == 64}


def test_a_parent_stands_over_its_children_and_leaves_keep_their_order():
    run = trace(hanoi, 3, *"ABC")
    places, leaves = layout(run.calls)
    assert leaves == 4
    assert [places[call] for call in run.calls] == [(2, 0), (1, 1), (0.5, 2), (1.5, 2), (3, 1), (2.5, 2), (3.5, 2)]


def test_a_long_trace_shows_its_opening_and_says_so():
    figure = draw_call_tree(trace(hanoi, 9, *"ABC"))
    shown = [text.get_text() for text in figure.axes[0].texts]
    assert sum(text.startswith("hanoi(") for text in shown) == 255
    assert "Only the first 255 of 511 calls are shown." in shown


def test_drawing_never_runs_the_function_again():
    ran = []
    run = trace(define("def f(n):\n note(n)\n return n and f(n - 1)", "f", note=ran.append), 2)
    run._repr_mimebundle_()
    assert ran == [2, 1, 0]


def test_chinese_names_show_as_characters():
    if not any("CJK" in font.name for font in matplotlib.font_manager.fontManager.ttflist):
        pytest.skip("this machine has no CJK font")
    assert png(draw_board(Board.tower(1, "甲乙丙"))) != png(draw_board(Board.tower(1, "丁戊己")))  # boxes look alike


@pytest.mark.long
@pytest.mark.parametrize(
    "style", ["xkcd", "dark_background", "classic", {"text.usetex": True, "savefig.bbox": "tight"}], ids=str
)
def test_the_users_style_changes_nothing_and_is_left_alone(style, tmp_path):
    def forms():
        scene = step_through(trace(hanoi, 1, *"ABC"))
        scene.save(tmp_path / "a.gif")
        return scene.to_html(), (tmp_path / "a.gif").read_bytes(), png(draw_three_steps(2))

    plain = forms()
    with matplotlib.pyplot.xkcd() if style == "xkcd" else matplotlib.style.context(style):
        before = dict(dict.items(matplotlib.rcParams))
        assert forms() == plain and dict(dict.items(matplotlib.rcParams)) == before


@pytest.mark.parametrize("weight", ["normal", "bold"])
def test_letters_are_as_wide_as_the_font_says(weight):
    font = FontProperties(family="DejaVu Sans", size=100, weight=weight)
    for letter in [*map(chr, range(32, 127)), *"éÜñ"]:
        wide, bare = (text_to_path.get_text_width_height_descent(t, font, False)[0] for t in (f"|{letter}|", "||"))
        assert text_width(letter, 100, bold=weight == "bold") == pytest.approx(wide - bare, abs=1), letter


def test_a_text_alternative_is_escaped():
    assert 'alt="&quot;&gt;&lt;b&gt;"' in describe(Figure(), '"><b>')._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize(
    "draw, cause",
    [
        (lambda: draw_board(Board.tower(65)), "64 disks or fewer"),
        (lambda: draw_board(3), "needs a Board"),
        (lambda: draw_board(Board.tower(1), roles={"spare": "A"}), "The roles are"),
        (lambda: draw_board(Board.tower(1), roles={"source": "Z"}), "peg of its own"),
        (lambda: draw_three_steps(0), "1 to 64"),
        (lambda: draw_call_tree(hanoi), "needs a trace"),
    ],
)
def test_refusals(draw, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        draw()
