"""The reader's drawing or grid, beside the right one."""

from typing import Any

from ..messages import tr
from ..tracing.grids import are_alike_grids
from ..turtle import Turtle
from . import palette
from .grid import draw_grid, grid_look, natural_size
from .ink import Paper, draw_turtle, points_of, turtle_description
from .picture import Picture
from .shapes import Rect

_ROOM = Rect(0, 0, 300, 240)
_TITLE = 30
_GAP = 12


def _half(value: Any, title: str, left: float, height: float, points: list[Any]) -> Picture:
    picture = Picture(0, 0)
    rect = Rect(left, _TITLE, _ROOM.width, height)
    picture.text(rect.middle[0], _TITLE / 2, title, 18, palette.MUTED, bold=True)
    if not isinstance(value, Turtle):
        draw_grid(picture, rect, value)
        picture.add_words(tr("{title}: {what}", title=title, what=str(value)))
        return picture.posed(grid_look(value, {}))
    picture.box(rect, palette.PAPER, palette.RULE, z=0)
    draw_turtle(picture, Paper(points, rect), value)
    picture.add_words(tr("{title}: {what}", title=title, what=turtle_description(value)))
    return picture


def side_by_side(got: Any, expected: Any, is_an_example: bool) -> Picture | None:
    """Both at one scale; or None, if they are not two turtles or two grids."""
    points = []
    if isinstance(got, Turtle) and isinstance(expected, Turtle):
        points = points_of(got) + points_of(expected)
        height = Paper(points, _ROOM).height
    elif are_alike_grids(got, expected):
        _, height = natural_size(got, _ROOM[2:])
    else:
        return None
    right_title = tr("One right answer") if is_an_example else tr("The right one")
    picture = Picture(2 * _ROOM.width + _GAP + 4, round(_TITLE + height + 2))
    for value, title, left in (got, tr("Yours"), 2), (expected, right_title, _ROOM.width + _GAP):
        half = _half(value, title, left, height, points)
        picture.shapes += half.shapes
        picture.add_words(half.description)
    return picture
