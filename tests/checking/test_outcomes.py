"""What counts as a call's answer: its result, in any order or one of many; its lines; its changes."""

from itertools import permutations

import pytest
from support.oracle import define
from support.saying import assert_says

from hanoi_lesson import check_against, check_examples

ORDERS = "def f(word):\n return [rest + c for c in word for rest in f(word.replace(c, ''))] if word else ['']"
WORDS = ["", "a", "ab", "abc", "abcd", "abcdefg"]


def every_order(word):
    return ["".join(row) for row in permutations(word)]


@pytest.mark.parametrize(
    "change, words",
    [
        (("", ""), "Right"),
        (("for c in word", "for c in word[:3]"), "f('abcd')|in any order|6 items are missing!differ"),
        (("else ['']", "else ['', '']"), "'' is extra"),
        (("rest + c", "rest + c.upper()"), "'a' is missing|'A' is extra"),
    ],
)
def test_any_order(change, words):
    f = define(ORDERS.replace(*change), "f")
    assert_says(check_against(f, every_order, WORDS, any_order=True, recursive=True), words)


def test_order_counts_unless_it_is_said_not_to_and_only_at_the_top():
    assert not check_against(define(ORDERS, "f"), every_order, WORDS)
    assert check_examples(lambda: [2.0, 1], [((), {1, 2})], any_order=True)
    assert not check_examples(lambda: [[2, 1]], [((), [[1, 2]])], any_order=True)
    assert check_examples(lambda: print("b\na"), [((), "a\nb")], any_order=True)


MAZE = """
def f(maze, at=(0, 0)):
    row, column = at
    if not (0 <= row < len(maze) and 0 <= column < len(maze[0])) or maze[row][column] != ".":
        return None
    if at == (len(maze) - 1, len(maze[0]) - 1):
        return [at]
    maze[row][column] = "x"
    for step in [(row + 1, column), (row, column + 1)]:
        if rest := f(maze, step):
            return [at] + rest
"""
MAZES = [[[*row] for row in text.split()] for text in (".", ".. ..", ".. #.", ".# #.", "... .#. ...")]


def is_a_route(route, maze):
    if route is None:
        return define(MAZE, "f")(maze) is None
    steps = [abs(a - c) + abs(b - d) for (a, b), (c, d) in zip(route, route[1:])]
    is_open = all(maze[row][column] == "." for row, column in route)
    return is_open and {*steps} <= {1} and (route[0], route[-1]) == ((0, 0), (len(maze) - 1, len(maze[0]) - 1))


@pytest.mark.parametrize(
    "change, words",
    [
        (("(row + 1, column), (row, column + 1)", "(row, column + 1), (row + 1, column)"), "Right"),
        (("[at] + rest", "rest"), "returned [(1, 1)]. That is not a right answer. One right answer is [(0, 0), "),
        (("return [at]\n", "return 5\n"), "returned 5. That is not a right answer"),
    ],
)
def test_a_maze_may_have_several_routes(change, words):
    f = define(MAZE.replace(*change), "f")
    assert_says(check_against(f, define(MAZE, "f"), MAZES, accept=is_a_route), words)


def test_an_accept_that_refuses_the_truth_is_the_teachers_mistake():
    with pytest.raises(ValueError, match=r"accept refuses the truth's own answer to abs\(1\)"):
        check_against(abs, abs, [1], accept=lambda result: True)
    with pytest.raises(TypeError, match="accept must be a function"):
        check_against(abs, abs, [1], accept=True)


FILL = """
def f(grid, row, column):
    if 0 <= row < len(grid) and 0 <= column < len(grid[0]) and grid[row][column] == 0:
        grid[row][column] = 7
        for down, across in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            f(grid, row + down, column + across)
"""
GRIDS = [([[0]], 0, 0), ([[1]], 0, 0), ([[0, 0, 1, 0], [1, 0, 1, 0], [0, 0, 0, 1], [0, 1, 0, 0]], 2, 1)]


@pytest.mark.parametrize(
    "change, words",
    [
        (("(0, 1), (1, 0)", "(1, 0), (0, 1)"), "Right"),
        (("    if 0 <=", "    grid = [line[:] for line in grid]\n    if 0 <="), "left grid as [[0]]|leave it as [[7]]"),
        ((", (-1, 0)", ""), "At [0][0], it has 0 in place of 7."),
    ],
)
def test_a_flood_fill_is_judged_by_what_it_leaves(change, words):
    assert_says(check_against(define(FILL.replace(*change), "f"), define(FILL, "f"), GRIDS, recursive=True), words)


def turned(row):
    row.reverse()
    return row


def test_changes_count_only_if_the_truth_returns_that_argument_or_nothing():
    rows = [[*range(size)] for size in range(4)]
    assert check_against(turned, list.reverse, rows) and check_against(turned, turned, rows)
    assert not check_against(lambda row: row[::-1], turned, rows)
    assert not check_against(list.reverse, turned, rows)
    assert check_against(lambda row: row[-1], list.pop, rows[1:])


def triangle(n):
    for width in range(1, n + 1):
        print(" " * (n - width) + "* " * width)


@pytest.mark.parametrize(
    "row, right",
    [
        ("print(' ' * (n - k) + ' '.join('*' * k))", True),
        ("print(' '.join('*' * k))", False),
        ("print(' ' * (n - k) + '\\n'.join('*' * k))", False),
        ("print(' ' * (n - k) + '* ' * k, end='')", False),
    ],
)
def test_printed_text_is_compared_line_by_line_but_for_spaces_at_the_ends(row, right):
    f = define(f"def f(n):\n for k in range(1, n + 1): {row}", "f")
    assert check_against(f, triangle, range(6)).ok == right


def test_printing_counts_beside_a_result_only_if_the_truth_prints():
    assert check_against(lambda n: print("debugging") or n, abs, range(3))
    assert not check_against(abs, lambda n: print(n) or n, range(3))


IN_AN_OBJECT = """
class Memo:
    def __init__(self, f):
        self.f, self.seen = f, {}
    def __call__(self, n):
        if n not in self.seen:
            self.seen[n] = self.f(n)
        return self.seen[n]
@Memo
def f(n):
    return n and n + f(n - 1)
f(20)
"""
IN_A_CLASS = """
class Kept:
    seen = [0]
def f(n):
    if n >= len(Kept.seen):
        Kept.seen.append(n + f(n - 1))
    return Kept.seen[n]
f(20)
"""


@pytest.mark.parametrize("source, problem", [(IN_AN_OBJECT, None), (IN_A_CLASS, "unreadable")])
def test_a_memo_that_a_try_has_filled_is_made_anew_or_else_is_not_judged(source, problem):
    verdict = check_against(define(source, "f"), lambda n: n * (n + 1) // 2, range(15), recursive=True)
    assert verdict.problem == problem, str(verdict)


def test_text_that_is_given_on_one_line_says_nothing_of_lines():
    countdown = define("def f(n):\n if n: print(n); f(n - 1)", "f")
    assert check_examples(countdown, [(1, "1"), (3, "3 2 1")])
    assert not check_examples(countdown, [(2, "2\n1"), (3, "3 2 1")])
    assert not check_against(countdown, lambda n: print(*range(n, 0, -1)), [1, 3])
