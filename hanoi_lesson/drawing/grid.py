"""A grid, such as a maze or a chessboard, with the numbers of its rows and columns."""

from collections.abc import Mapping

from ..tracing.grids import Cell, Grid, cells_of
from . import palette
from .picture import Picture
from .shapes import Look, Rect

_LARGEST_SIDE = 50
_NUMBERS = 24  # room for them, above and at the left
_WALL = "#"


def natural_size(grid: Grid, room: tuple[float, float]) -> tuple[float, float]:
    side = _side(grid, *room)
    return _NUMBERS + side * len(grid[0]) + 2, _NUMBERS + side * len(grid) + 2


def _side(grid: Grid, width: float, height: float) -> float:
    across = (width - _NUMBERS - 2) / len(grid[0])
    down = (height - _NUMBERS - 2) / len(grid)
    return min(_LARGEST_SIDE, across, down)


def grid_look(grid: Grid, fills: Mapping[Cell, str]) -> Look:
    """The grid's values, on these fills. Any other cell is white, or dark if it is a wall."""
    look: Look = {}
    for (row, column), value in cells_of(grid).items():
        fill = fills.get((row, column), palette.MUTED if value == _WALL else palette.PAPER)
        ink = palette.PAPER if fill == palette.MUTED else palette.INK
        look[f"cell{row}.{column}"] = {"fill": fill, "ink": ink, "text": str(value)}
    return look


def draw_grid(picture: Picture, rect: Rect, grid: Grid) -> None:
    """Empty cells in that grid's shape, for `grid_look` to fill."""
    side = _side(grid, rect.width, rect.height)
    left = rect.middle[0] - (side * len(grid[0]) - _NUMBERS) / 2
    top = rect.y + _NUMBERS
    for row, column in cells_of(grid):
        box = Rect(left + column * side, top + row * side, side, side)
        x, y = box.middle
        part = f"cell{row}.{column}"
        picture.box(box, palette.PAPER, palette.RULE, part=part, corner=0)
        picture.text(x, y, "", 0.56 * side, part=part, bold=True, mono=True)
        if row == 0:
            picture.text(x, top - _NUMBERS / 2, str(column), min(18, 0.7 * side), palette.MUTED)
        if column == 0:
            picture.text(left - _NUMBERS / 2, y, str(row), min(18, 0.7 * side), palette.MUTED)
