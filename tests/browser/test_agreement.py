"""A picture's SVG, as Chromium shows it, against the same picture through matplotlib."""

from io import BytesIO

import pytest
from cases.recursions import fresh
from PIL import Image, ImageChops, ImageFilter
from support.exercise_cells import solution
from support.oracle import LESSON, define

from hanoi_lesson import Board, Turtle, animate, animate_three_steps, board_at, step_through, trace
from hanoi_lesson.drawing.board import board_picture
from hanoi_lesson.drawing.painter import Painter
from hanoi_lesson.drawing.pixels import png
from hanoi_lesson.showing import trace_picture

run = trace(define(LESSON), 3, *"ABC")
PICTURES = {
    "board": lambda: board_picture(board_at(5, 11), {"source": "A", "target": "B"}),
    "temple": lambda: board_picture(board_at(64, 10**19)),
    "tree": lambda: trace_picture(run),
    "illegal move": lambda: animate([("A", "C"), ("A", "C")], Board.tower(3)).at(2),
    "block": lambda: animate_three_steps(5).at(1),
    "frames": lambda: step_through(trace(*fresh("sort"))).at(45),
    "ink": lambda: step_through(trace(define(solution("castle"), "castle"), Turtle(), 2, 90)).at(70),
    "grid": lambda: step_through(trace(*fresh("fill"))).at(20),
    "stepper": lambda: step_through(run).at(20),
}


def differing(page, for_browser, for_matplotlib):
    """How many pixels differ, once the edges of letters and lines are blurred away."""
    page.set_viewport_size({"width": 2400, "height": 1800})
    page.set_content(f'<body style="margin:0;width:{2 * for_browser.width}px">{for_browser.to_svg()}')
    images = [page.locator("svg").screenshot(), png(Painter(for_matplotlib).figure, 2)]
    shown, drawn = (Image.open(BytesIO(data)).convert("RGB").filter(ImageFilter.GaussianBlur(3)) for data in images)
    assert shown.size == pytest.approx(drawn.size, abs=1)
    return sum(ImageChops.difference(shown, drawn).convert("L").histogram()[60:])


@pytest.mark.parametrize("name", PICTURES)
def test_the_two_agree(page, name):
    picture = PICTURES[name]()
    assert differing(page, picture, picture) == 0


def test_one_missing_number_would_be_noticed(page):
    picture = PICTURES["board"]()
    assert differing(page, picture, picture.posed({"disk1": {"text": ""}})) > 0


@pytest.mark.parametrize("moves", [0, 13_800_000_000 * 31_536_000, 2**63])
def test_the_temple_fits_a_laptop_with_its_largest_disks_legible(page, moves):
    picture = board_picture(board_at(64, moves))
    page.set_content(f'<body style="width:{picture.width}px">{picture.to_svg()}')
    assert page.locator("svg").bounding_box()["height"] < 520  # what JupyterLab leaves of a 1366×768 window
    sizes = "texts => texts.map(text => parseFloat(getComputedStyle(text).fontSize))"
    assert min(page.locator("text").evaluate_all(sizes)) >= 14
    assert {str(disk) for disk in range(55, 65)} <= set(page.locator("text").all_text_contents())
