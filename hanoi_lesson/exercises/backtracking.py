"""Notebook 10."""

from ast import literal_eval
from collections.abc import Iterator
from itertools import combinations, permutations, product
from typing import Any

from ..checking.exercise import Exercise, Function, Prediction
from ..checking.functions.task import PRINTED, RETURNED
from ..messages import translatable
from ..tracing.grids import Cell, Grid, cells_of

# In each, S is the start. They have dead ends on every side, rings, and exits that are walled in.
_MAZES = [
    "#.# .S. #.# #E#",
    "#E# #.# .S. #.#",
    "S.. .#. ..E",
    "E.. ... ..S",
    "S.. ..# .#E",
    "..S.. .#.#. .#.#E",
    "S.... .##.# ...#E .#...",
    "....# .#S.. .##.# E#...",
]


def _beginnings(items: list[int]) -> list[list[int]]:
    """Each list that can have been chosen, the longest first."""
    return [[*row] for size in range(len(items), -1, -1) for row in permutations(items, size)]


def _orders(items: list[int], chosen: list[int]) -> str:
    orders = ([*order] for order in permutations(items))
    return "\n".join(str(order) for order in orders if order[: len(chosen)] == chosen)


def _subsets(items: list[int], chosen: list[int]) -> list[list[int]]:
    sizes = range(len(items), -1, -1)
    return [[*chosen, *taken] for size in sizes for taken in combinations(items, size)]


def _subset_inputs() -> list[tuple[list[int], list[int]]]:
    """Every call that a list of up to three items leads to, and a longer list."""
    rows = [[1], [1, 2], [1, 2, 3]]
    calls = [
        (row[at:], chosen)
        for row in rows
        for at in range(len(row) + 1)
        for chosen in _subsets(row[:at], [])
    ]
    different = {repr(call): call for call in calls}.values()
    return [*sorted(different, key=lambda call: len(call[0])), ([7, 2, 9, 4, 5], [])]


def _placings(size: int, rows: int) -> list[tuple[int, ...]]:
    """The columns of each way to put queens in the first rows, so that none attacks another."""
    return [
        columns
        for columns in permutations(range(size), rows)
        if all(abs(columns[a] - columns[b]) != b - a for a, b in combinations(range(rows), 2))
    ]


def _board(size: int, columns: tuple[int, ...]) -> Grid:
    queens = {*enumerate(columns)}
    return [["Q" if (r, c) in queens else "." for c in range(size)] for r in range(size)]


def _boards() -> list[tuple[Grid, int]]:
    """Each board of up to four rows that a search reaches, the fullest first; and two larger."""
    small = [
        (_board(size, columns), rows)
        for size in range(1, 5)
        for rows in range(size, -1, -1)
        for columns in _placings(size, rows)
    ]
    return [*small, (_board(5, ()), 0), (_board(6, ()), 0)]


def _count_queens(board: Grid, row: int) -> tuple[int, Grid]:
    placed = tuple(line.index("Q") for line in board[:row])
    return sum(columns[:row] == placed for columns in _placings(len(board), len(board))), board


def _free_steps(maze: Grid, row: int, col: int) -> list[Cell]:
    cells = cells_of(maze)
    around = [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)]
    return [cell for cell in around if cells.get(cell) in (".", "E")]


def _routes(maze: Grid, start: Cell) -> Iterator[list[Cell]]:
    """Every route to the exit, without the exit itself, the shortest first."""
    routes = [[start]]
    for route in routes:
        row, col = route[-1]
        if maze[row][col] == "E":
            yield route[:-1]
            continue
        routes += [[*route, cell] for cell in _free_steps(maze, row, col) if cell not in route]


def _marked(maze: Grid, route: list[Cell]) -> Grid:
    return [
        ["o" if (r, c) in route else sign for c, sign in enumerate(row)]
        for r, row in enumerate(maze)
    ]


def _find_route(maze: Grid, row: int, col: int) -> tuple[Grid, bool]:
    route = next(_routes(maze, (row, col)), None)
    return _marked(maze, route or []), route is not None


def _has_one_route_marked(left: Any, maze: Grid, row: int, col: int) -> bool:
    routes = [*_routes(maze, (row, col))] or [[]]
    return any(left == _marked(maze, route) for route in routes)


def _mazes() -> Iterator[tuple[Grid, int, int]]:
    """Every maze of up to four cells, from each start that is no wall; and then larger ones."""
    for rows, columns in (1, 1), (1, 2), (2, 1), (1, 3), (2, 2):
        for signs in product("E.#", repeat=rows * columns):
            maze = [[*signs[r * columns : (r + 1) * columns]] for r in range(rows)]
            starts = [cell for cell, sign in cells_of(maze).items() if sign != "#"]
            yield from ((maze, *start) for start in starts if signs.count("E") == 1)
    for text in _MAZES:
        row, col = divmod(text.index("S"), text.index(" ") + 1)
        yield [[*line] for line in text.replace("S", ".").split()], row, col


EXERCISES: list[Exercise] = [
    Prediction(
        "third_toss",
        call=("show_tosses", 2, []),
        read=lambda run: literal_eval(run.output.splitlines()[2]),
        answer=["T", "H"],
        replies={
            ("H", "T"): translatable("That is the second list. The newest choice is undone first."),
            ("T", "T"): translatable("Each new call starts its own loop, with H."),
            ("H", "H", "T"): translatable("Line 8 takes a toss off before the next one is added."),
        },
    ),
    Function(
        "show_orders",
        truth=_orders,
        inputs=lambda: [
            *((row, chosen) for row in ([1], [1, 2], [1, 2, 3]) for chosen in _beginnings(row)),
            ([7, 2, 9, 4], []),
        ],
        needs_no_call=lambda items, chosen: len(chosen) == len(items),
        parts=(PRINTED,),
        any_order=True,
    ),
    Function(
        "subsets",
        truth=_subsets,
        inputs=_subset_inputs,
        needs_no_call=lambda items, chosen: items == [],
        any_order=True,
        mistakes={
            lambda items, chosen: [chosen] * 2 ** len(items): translatable(
                "The result holds chosen itself, and pop changes it later. To keep an answer, make"
                " a copy."
            )
        },
    ),
    Function(
        "count_queens",
        truth=_count_queens,
        inputs=_boards,
        needs_no_call=lambda board, row: row == len(board),
        parts=(RETURNED, 0),
    ),
    Function(
        "find_route",
        truth=_find_route,
        inputs=_mazes,
        needs_no_call=lambda maze, row, col: (
            maze[row][col] == "E" or not _free_steps(maze, row, col)
        ),
        parts=(0, RETURNED),
        accept=_has_one_route_marked,
    ),
]
