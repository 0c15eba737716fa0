"""The turtle, against a second one; and the stepper's picture panel, against plain runs."""

import copy
import pickle
import re
from fractions import Fraction

import pytest
from cases.recursions import fresh
from hypothesis import given
from hypothesis import strategies as st
from support.exercise_cells import definitions, solution, verdict_on
from support.oracle import define
from support.pen import Pen
from support.scenes import drawn_parts, looks

from hanoi_lesson import Turtle, check_against, step_through, trace
from hanoi_lesson.drawing import palette
from hanoi_lesson.turtle import MOST_STROKES, strokes_of

MOVES = st.lists(
    st.tuples(st.sampled_from(["forward", "forward", "backward"]), st.sampled_from([0, 1, 2, 3]))
    | st.tuples(st.sampled_from(["left", "right"]), st.sampled_from([60, 90, 180]))
    | st.tuples(st.sampled_from(["penup", "pendown"])),
    max_size=8,
)
castle = define(solution("castle"), "castle")


def walked(kind, moves):
    turtle = kind()
    for method, *number in moves:
        getattr(turtle, method)(*number)
    return turtle


def undone(moves):
    opposite = {"forward": "backward", "backward": "forward", "left": "right", "right": "left"}
    return [(opposite.get(method, method), *number) for method, *number in reversed(moves)]


@given(MOVES)
def test_it_goes_where_the_other_turtle_goes(moves):
    turtle, pen = walked(Turtle, moves), walked(Pen, moves)
    assert complex(*turtle.position()) == pytest.approx(pen.at, abs=1e-8)
    assert turtle.heading() == sum({"left": 1, "right": -1}.get(m, 0) * n for m, *ns in moves for n in ns) % 360
    ends = [complex(*point) for stroke in strokes_of(turtle) for point in stroke]
    assert ends == pytest.approx([point for line in pen.lines for point in line], abs=1e-8)


@given(MOVES, MOVES)
def test_two_that_have_come_back_are_equal_just_if_their_ink_is(first, second):
    one, other = ([*moves, *undone(moves)] for moves in (first, first[:-2] + second[:2]))
    assert (walked(Turtle, one) == walked(Turtle, other)) == (walked(Pen, one) == walked(Pen, other))


def test_strokes_and_order_do_not_count_but_a_gap_a_place_and_a_direction_do():
    whole = walked(Turtle, [("left", 37), ("forward", 1)])
    assert walked(Turtle, [("left", 37), *[("forward", 0.1)] * 10]) == whole
    assert walked(Turtle, [("right", 143), ("backward", Fraction(1)), ("left", 180)]) == whole
    with_a_gap = [("left", 37), ("forward", 0.5), ("penup",), ("forward", 0.001), ("pendown",), ("forward", 0.499)]
    for other in (
        with_a_gap,
        [("left", 37), ("forward", 1), ("left", 1)],
        [("left", 37), ("forward", 1), ("backward", 1)],
    ):
        assert walked(Turtle, other) != whole
    assert whole != "a turtle"


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda turtle: pickle.loads(pickle.dumps(turtle))])
def test_a_copy_draws_on_by_itself(copied):
    twin = copied(turtle := walked(Turtle, [("forward", 1)]))
    turtle.forward(1)
    twin.left(90)
    twin.forward(1)
    turtle.forward(1)
    assert turtle == walked(Turtle, [("forward", 3)])
    assert twin == walked(Turtle, [("forward", 1), ("left", 90), ("forward", 1)])


@pytest.mark.parametrize(
    "value, error", [("10", TypeError), (None, TypeError), (float("nan"), ValueError), (10**400, ValueError)]
)
@pytest.mark.parametrize("method", ["forward", "backward", "left", "right"])
def test_what_is_no_usable_number_is_refused_and_changes_nothing(method, value, error):
    with pytest.raises(error, match=method):
        getattr(turtle := Turtle(), method)(value)
    assert turtle == Turtle()


def test_past_its_limit_it_refuses_and_keeps_its_drawing():
    with pytest.raises(ValueError, match="at most 50,000 strokes"):
        castle(turtle := Turtle(), 30, 100)
    assert len(strokes_of(turtle)) == MOST_STROKES


@pytest.mark.parametrize("moves", [[], [("forward", 1e-12)], [("left", 90), ("forward", 1e9)]])
def test_any_drawing_has_a_picture_of_a_modest_size(moves):
    html = walked(Turtle, moves)._repr_mimebundle_()["text/html"]
    assert 'alt="A drawing of' in html and 30 <= int(re.search(r'width="(\d+)"', html)[1]) <= 720


def test_the_ink_grows_and_each_smaller_call_gets_a_colour_and_a_number():
    scene = step_through(trace(castle, Turtle(), 2, 90), future=False)
    parts = [part for part, _ in drawn_parts(scene) if part.startswith("ink")]
    fills = [[look[part]["fill"] for part in parts if look[part]["opacity"]] for look in looks(scene)]
    assert [*dict.fromkeys(map(len, fills))] == [*range(26)]
    for caption, shown in zip(scene.captions, fills, strict=True):
        if caption.startswith("Line 3"):  # a base case has just drawn its stroke
            assert shown[-1] == palette.INK and palette.INK not in shown[:-1]
    colours = [*dict.fromkeys(fills[-1])]
    assert len(colours) == 5 and fills[-1] == [colour for colour in colours for _ in range(5)]
    assert [f"copy{n}" for n in range(5)] == [
        part for part, look in [*looks(scene)][-1].items() if part.startswith("copy") and look["opacity"]
    ]


def test_a_global_turtle_and_a_helpers_strokes_are_shown_too():
    source = "def dash():\n    t.forward(5)\n    t.left(9)\ndef f(n):\n    if n:\n        dash()\n        f(n - 1)"
    scene = step_through(trace(define(source, "f", t=Turtle()), 3))
    assert "picture" in repr(scene) and sum(part.startswith("ink") for part, _ in drawn_parts(scene)) == 3


def test_the_grid_goes_through_the_boards_of_a_plain_run_and_only_the_newest_queen_can_stand_out():
    names, boards = definitions("count_queens"), ["." * 16]
    board = [["."] * 4 for _ in range(4)]
    noting = re.sub(r'(\] = ".")', r"\1; note()", solution("count_queens"))
    define(noting, "count_queens", is_safe=names["is_safe"], note=lambda: boards.append("".join(sum(board, []))))(
        board, 0
    )
    count_queens = define(solution("count_queens"), "count_queens", is_safe=names["is_safe"])
    scene = step_through(trace(count_queens, board, 0))
    shown = []
    for caption, look in zip(scene.captions, looks(scene), strict=True):
        cells = [look[f"cell{row}.{column}"] for row in range(4) for column in range(4)]
        text = "".join(cell["text"] for cell in cells)
        shown += [text] if [text] != shown[-1:] else []
        yellow = [at for at, cell in enumerate(cells) if cell["fill"] == palette.RUNNING]
        assert yellow in ([], [text.rfind("Q")])
        if placed := re.search(r"board\[(\d)\]\[(\d)\] is 'Q'", caption):
            assert yellow == [4 * int(placed[1]) + int(placed[2])]
    assert shown == boards and len(boards) == 33  # 16 placings, each undone
    assert "board[0][0] is 'Q'" in repr(scene)


def test_captions_call_no_shared_list_a_calls_own_and_tell_only_of_real_changes():
    maze = [[*"..."], [*".#E"]]
    names = definitions("find_route")
    names["maze"] = maze  # as in the notebook, whose helper has a parameter of that name
    captions = step_through(trace(names["count_routes"], maze, 0, 0)).captions
    assert [caption for caption in captions if caption.startswith("Line 6") and "maze" in caption.split("(")[0]] == []
    starts = [caption for caption in step_through(trace(names["show_tosses"], 1, [])).captions if "starts" in caption]
    assert starts[1] == "show_tosses(0, ['H']) starts, with its own n = 0."


@pytest.mark.parametrize("name, has_one", [("fill", True), ("sort", False), ("orderings", False), ("fib", False)])
def test_the_panel_shows_unasked_only_where_there_is_a_picture(name, has_one):
    assert ("picture" in repr(step_through(trace(*fresh(name)))).partition("\n")[0]) == has_one


@pytest.mark.parametrize("box", [[[5], [2]], [[[4]]], [1, [[1, 2], [3, 4]]]])
def test_a_box_that_has_the_shape_of_a_grid_is_no_picture(box):
    assert "picture" not in repr(step_through(trace(define(solution("worth"), "worth"), box)))


def test_asking_for_a_picture_that_is_not_there_says_what_it_needs():
    with pytest.raises(ValueError, match="a turtle or a grid"):
        step_through(trace(*fresh("fib")), panels=["picture"])


def test_a_wrong_drawing_stands_beside_the_right_one_and_a_right_one_is_shown():
    wrong = verdict_on("castle", ("t.right(90)", "t.left(90)"))._repr_mimebundle_()["text/html"]
    assert re.search(r'alt="Yours: A drawing of 5 .* The right one: A drawing of 5 .* at \(30, 0\)', wrong)
    assert 'alt="A drawing of 125 strokes' in verdict_on("castle")._repr_mimebundle_()["text/html"]


def test_a_teachers_truth_may_draw_and_the_turtles_of_the_inputs_stay_as_they_are():
    inputs = [(Turtle(), n, 90) for n in range(3)]
    assert check_against(castle, castle, inputs, recursive=True)
    wrong = define(solution("castle").replace("t.forward(size)", "t.forward(n)"), "castle")
    verdict = check_against(wrong, castle, inputs)
    assert verdict.line == 3 and "drew a wrong picture" in str(verdict)
    assert all(turtle == Turtle() for turtle, *_ in inputs)
