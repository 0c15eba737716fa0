"""Grids: lists of lists of characters or small numbers, such as a maze."""

from typing import Any, TypeGuard

Grid = list[list[Any]]
Cell = tuple[int, int]  # its row and its column
_MOST_ROWS = 12
_MOST_COLUMNS = 20


def _is_a_sign(value: object) -> bool:
    if type(value) is str:
        return len(value) <= 1
    return type(value) is int and -10 < value < 100


def is_grid(value: Any) -> TypeGuard[Grid]:
    """Whether it is a grid that is small enough to draw.

    >>> is_grid([["#", "."], [0, 12]]), is_grid([[1, 2], [3]])
    (True, False)
    """
    if type(value) is not list or not 0 < len(value) <= _MOST_ROWS:
        return False
    if not all(type(row) is list and len(row) == len(value[0]) for row in value):
        return False
    is_narrow = 0 < len(value[0]) <= _MOST_COLUMNS
    return is_narrow and all(_is_a_sign(cell) for row in value for cell in row)


def are_alike_grids(one: Any, other: Any) -> bool:
    """Whether both are grids, of one shape."""
    are_grids = is_grid(one) and is_grid(other)
    return are_grids and (len(one), len(one[0])) == (len(other), len(other[0]))


def cells_of(grid: Grid) -> dict[Cell, Any]:
    return {(r, c): value for r, row in enumerate(grid) for c, value in enumerate(row)}


def changed_cells(before: Grid, after: Grid) -> list[Cell]:
    return [(r, c) for (r, c), value in cells_of(after).items() if value != before[r][c]]


def changed_part(name: str, before: Any, after: Any) -> tuple[str, Any]:
    """The name and the value of what has changed: one cell of a grid, or else the whole.

    >>> changed_part("maze", [[0, 0]], [[0, 7]])
    ('maze[0][1]', 7)
    """
    match changed_cells(before, after) if are_alike_grids(before, after) else []:
        case [(row, column)]:
            return f"{name}[{row}][{column}]", after[row][column]
    return name, after
