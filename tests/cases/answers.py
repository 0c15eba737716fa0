"""The one table of test answers: for each exercise, right ones, wrong ones, and how an oracle judges them."""

from collections.abc import Callable
from textwrap import dedent
from typing import NamedTuple

from support.pen import Pen


class Answers(NamedTuple):
    """An answer is a whole cell; or a pair, which is a change to the lesson's solution."""

    wrong: dict  # tempting answers, with words that the verdict must have
    inputs: Callable | None = None  # for a function: random arguments, from a `Random`
    solves: tuple | None = None  # for a solver: its sizes, and where its source, auxiliary and target stand
    compared: str = (
        "value"  # or "printed", "printed in any order", "any order", "true or false", or one of IN_ARGUMENTS
    )
    styles: list = []  # whole right answers that are unlike the solution. Slips are made in these too
    also_right: list = []
    tokens: list = []  # right values, with a recursive call that is only for show


IN_ARGUMENTS = ("drawing", "value and grid", "route")  # a part of such an answer is left in the first argument
SUM = "n * (n + 1) // 2"
LOOP = "never calls itself"
THREE = "[('A', 'C'), ('A', 'B'), ('C', 'B'), ('A', 'C'), ('B', 'A'), ('B', 'C'), ('A', 'C')]"
FIXED_PEGS = "tower_of_2('A', 'C', 'B')\n    move(3, 'A', 'C')\n    tower_of_2('B', 'A', 'C')"
FROM_B = (
    "tower_of_2(auxiliary, target, source)\n    move(3, auxiliary, target)\n    tower_of_2(source, auxiliary, target)"
)


def swapped(text, first, second):
    return text.translate(str.maketrans(first + second, second + first))


def _word(r, shortest=0):
    return "".join(r.choices(r.choice(["xy", "aeiou", "abcdefgh"]), k=r.randint(shortest, 7)))


def _numbers(r, shortest=0):
    return [r.randint(-4, 6) for _ in range(r.randint(shortest, 6))]


def _thing(r, levels=4):
    if levels == 0 or r.random() < 0.3:
        return r.randint(1, 9)
    return [_thing(r, levels - 1) for _ in range(r.randint(0, 3))]


def _tree(r, levels=4):
    return [r.randint(0, 9), _tree(r, levels - 1), _tree(r, levels - 1)] if levels and r.random() < 0.7 else []


def _nearly_palindrome(r):
    half = _word(r)[:3]
    return half + _word(r)[: r.randint(0, 2)] + half[::-1]


def _search(r):
    numbers = sorted(r.sample(range(5000), 2500)) if r.random() < 0.03 else sorted({*_numbers(r)})
    low = r.choice([0, r.randint(0, len(numbers))])
    high = r.choice([len(numbers) - 1, r.randint(low - 1, len(numbers) - 1)])
    return [r.choice([*numbers, -9, 0, 9]), numbers, low, high]


def _folder(r, levels=3):
    if levels == 0 or r.random() < 0.3:
        return [_word(r), r.randint(0, 50)]
    return [_word(r), [_folder(r, levels - 1) for _ in range(r.randint(0, 3))]]


def _square(r):
    low, root, high = sorted(r.choices(range(r.choice([4, 30, 30, 100_000])), k=3))
    return [root * root, low, high]


def _figure(r):
    return [Pen(), r.randint(0, 2), r.choice([50, 64, 81])]


def _chosen(r):
    items = r.sample(range(9), r.randint(1, 4))
    return [items, r.sample(items, r.choice([0, r.randint(0, len(items))]))]


def _board(r):
    size = r.randint(1, 5)
    board, row = [["."] * size for _ in range(size)], r.randint(0, 1)
    board[0][r.randrange(size)] = ".Q"[row]
    return [board, row]


def _maze(r):
    rows, columns = r.randint(1, 3), r.randint(2, 3)
    maze = [r.choices("..#", k=columns) for _ in range(rows)]
    row, col = r.randrange(rows), r.randrange(columns)
    maze[row][col] = "."
    maze[r.randrange(rows)][r.randrange(columns)] = "E"
    return [maze, row, col]


def _whole_number(r):
    return r.choice([r.randint(0, 10 ** r.randint(1, 5)), 10 ** r.randint(1, 19) - r.randint(0, 1)])


ANSWERS = {
    "three_disks": Answers(
        wrong={
            f"three_disks = {swapped(THREE, 'A', 'B')}": "starts on A",
            f"three_disks = [{swapped(THREE, 'B', 'C')}]": "ends up on B",
            "three_disks = [[('A', 'C'), ('A', 'B')]]": "after its 2 moves",
            f"three_disks = {THREE.lower()}": "capital",
            "three_disks = ['A', 'C', 'A', 'B']": "as a pair",
            f"three_disks = {swapped(THREE, 'B', 'C')}": "ends up on B",
        },
    ),
    "three_disks_to_b": Answers(
        wrong={
            f"three_disks_to_b = {THREE}": "ends up on C",
            f"three_disks_to_b = {swapped(swapped(THREE, 'B', 'C'), 'A', 'C')}": "starts on A",
        },
    ),
    "countdown_lines": Answers(wrong={("7", "4"): "still waiting", ("7", "6"): "base case print"}),
    "waiting_peg": Answers(wrong={('"C"', '"B"'): "starts on B", ('"C"', '"c"'): "capital"}),
    "first_call": Answers(
        wrong={('"B", "A", "C"', '"A", "C", "B"'): "caller with A, B, C", ('"B", "A"', '"C", "A"'): "not the answer"},
    ),
    "calls_for_box": Answers(wrong={("5", "3"): "Does a box", ("5", "2"): "Does a coin"}),
    "after_one_round": Answers(wrong={('"B", "A", "C"', '"A", "C", "B"'): "line 3", ("2", "3"): "Line 6"}),
    "positions_of_5": Answers(wrong={("243", "125"): "three choices", ("243", "81"): "four disks"}),
    "space_used": Answers(
        inputs=lambda r: [_folder(r)],
        styles=[
            """
            def space_used(thing):
                name, inside = thing
                if type(inside) is int:
                    return inside
                return sum(space_used(part) for part in inside)
            """,
        ],
        wrong={
            ("in thing[1]:", "in thing:"): "space_used(['box0', []])",
            ("return thing[1]", "return 1"): "returned 1. It should return 5",
        },
    ),
    "square_root": Answers(
        inputs=_square,
        styles=[
            """
            def square_root(n, low, high):
                if low == high:
                    return low
                middle = (low + high) // 2
                if middle**2 < n:
                    return square_root(n, middle + 1, high)
                return square_root(n, low, middle)
            """,
        ],
        wrong={
            ("middle + 1, high", "middle, high"): "never ends",
            ("(low + high) // 2", "low"): "1000000)",
        },
    ),
    "square": Answers(
        inputs=lambda r: [Pen(), r.randint(1, 20)],
        compared="drawing",
        also_right=[("t.left(90)", "t.right(270)"), ("range(4)", "range(8)")],
        wrong={
            ("t.left", "t.right"): "drew a wrong picture",
            ("range(4)", "range(5)"): "drew the right lines. The turtle ended at (40, 0), with heading 90",
            ("forward(size)", "forward(40)"): "square(Turtle(), 75)",
        },
    ),
    "castle": Answers(
        inputs=_figure,
        compared="drawing",
        styles=[
            """
            def castle(t, n, size):
                if n == 0:
                    t.forward(size)
                    return
                for turn in [90, -90, -90, 90, 0]:
                    castle(t, n - 1, size / 3)
                    t.left(turn)
            """,
        ],
        wrong={
            ("size / 3", "size // 3"): "castle(Turtle(), 1, 35)",
            ("t.forward(size)", "return"): "Hint: base case",
            ("n - 1", "n"): "deeper than Python allows",
            ("t.forward", "t.foward"): "AttributeError",
        },
    ),
    "bush": Answers(
        inputs=_figure,
        compared="drawing",
        also_right=[("t.backward(size)", "t.penup(); t.backward(size); t.pendown()")],
        wrong={
            ("t.left(45)\n    t.backward", "t.right(45)\n    t.backward"): "It should end at (0, 0), with heading 90",
            ("    t.backward(size)\n", ""): "drew the right lines",
        },
    ),
    "sierpinski": Answers(
        inputs=_figure,
        compared="drawing",
        styles=[
            """
            def sierpinski(t, n, size):
                triangle(t, size)
                if n > 0:
                    for side in range(3):
                        sierpinski(t, n - 1, size / 2)
                        t.forward(size)
                        t.left(120)
            """,
        ],
        wrong={
            ("    t.backward(size / 2)\n    t.left(60)", "    t.left(60)"): "drew a wrong picture",
            ("        return\n", ""): "needs no recursive call",
        },
    ),
    "third_toss": Answers(wrong={('"T", "H"', '"H", "T"'): "second list", ('"T", "H"', '"T", "T"'): "its own loop"}),
    "show_orders": Answers(
        inputs=_chosen,
        compared="printed in any order",
        styles=[
            """
            def show_orders(items, chosen):
                if len(chosen) == len(items):
                    print(chosen)
                for item in reversed(items):
                    if item not in chosen:
                        show_orders(items, chosen + [item])
            """,
        ],
        wrong={
            ("                chosen.pop()\n", ""): "leaves chosen longer",
            ("pop()", "pop(0)"): "'[1, 2]' is extra",
        },
    ),
    "subsets": Answers(
        inputs=lambda r: [r.sample(range(5), r.randint(0, 4)), r.sample(range(5, 9), r.randint(0, 2))],
        compared="any order",
        also_right=[("taken + not_taken", "not_taken + taken"), ("list(chosen)", "chosen[:]")],
        wrong={
            ("list(chosen)", "chosen"): "make a copy",
            ("[list(chosen)]", "list(chosen)"): "Hint: base case",
            ("    chosen.pop()\n", ""): "leaves chosen longer",
        },
    ),
    "count_queens": Answers(
        inputs=_board,
        compared="value and grid",
        also_right=[("in range(len(board))", "in reversed(range(len(board)))")],
        wrong={
            ('            board[row][col] = "."\n', ""): "left board as [['Q']]. It should leave it as [['.']]",
            ("return 1", "return 0"): "Hint: base case",
            ("count + count_queens", "count_queens"): "count_queens([['.', '.', '.', '.'], ",
        },
    ),
    "find_route": Answers(
        inputs=_maze,
        compared="route",
        styles=[
            """
            def find_route(maze, row, col):
                if maze[row][col] == "E":
                    return True
                maze[row][col] = "o"
                if any(find_route(maze, r, c) for r, c in reversed(free_steps(maze, row, col))):
                    return True
                maze[row][col] = "."
                return False
            """,
        ],
        wrong={
            ('    maze[row][col] = "."\n', ""): "maze[0][2] is now 'o'",
            ("    return False\n", ""): "returned None. It should return False",
            ("if find_route(maze, r, c):\n            return True", "return find_route(maze, r, c)"): "first round",
        },
    ),
    "mystery_of_4": Answers(
        wrong={("33", "43"): "How many of the four calls", ("33", "13"): "not to n - 1"},
    ),
    "total": Answers(
        inputs=lambda r: [r.randint(1, 30)],
        styles=[
            """
            def total(n):
                if n == 0:
                    return 0
                return total(n - 1) + n
            """,
            """
            def total(n, so_far=0):
                if n < 1:
                    return so_far
                return total(n - 1, so_far + n)
            """,
            """
            def total(n):
                def up(k):
                    if k == n:
                        return k
                    return k + up(k + 1)
                return up(1)
            """,
        ],
        wrong={
            ("total(n - 1)", "(n - 1)"): "3 + (3 - 1) is 5",
            ("n + total(n - 1)", "n * (n + 1) // 2"): LOOP,
            ("total(n - 1)", "total(n)"): "never ends",
            ("return 1", "return 0"): "► 3  return 0",
        },
        tokens=[
            f"def total(n):\n    if n > 1:\n        unused = total(\n            n - 1\n        )\n    return {SUM}",
            f"def total(n):\n    again = total\n    if n > 1:\n        again(n - 1)\n    return {SUM}",
            f"def total(n):\n    list(map(total, range(n)[-1:]))\n    return {SUM}",
            f"def total(n):\n    rest = total(n - 1) if n else 0\n    return {SUM} + rest - rest",
            f"def total(n):\n    return n and max({SUM}, total(n - 1))",
            f"total = lambda n: n and total(n - 1) * 0 + {SUM}",
            f"import random\ndef total(n):\n    random.random()\n    return n and 0 * total(n - 1) + {SUM}",
            f"def total(n):\n    import os\n    os.getcwd(), open\n    return n and 0 * total(n - 1) + {SUM}",
            f"rest = iter(int, 1)\ndef total(n):\n    next(rest)\n    return n and 0 * total(n - 1) + {SUM}",
            f"from functools import cache\n@cache\ndef total(n):\n    return n and 0 * total(n - 1) + {SUM}",
            f"def zero(k):\n    return k and zero(k - 1)\ndef total(n):\n    return {SUM} + zero(n)",
            f"def total(n, left=3):\n    return total(n, left - 1) if left else {SUM}",
            f"def total(n, top=True):\n    return n + total(n - 1, False) if top else {SUM}",
        ],
    ),
    "power": Answers(
        inputs=lambda r: [r.choice([-3, 1, 2, 4, 6, 9]), r.randint(0, 9)],
        styles=[
            """
            def power(number, n):
                if n == 0:
                    return 1
                half = power(number, n // 2)
                if n % 2 == 0:
                    return half * half
                return half * half * number
            """,
            """
            def multiply(number, n, so_far):
                if n <= 0:
                    return so_far
                return multiply(number, n - 1, so_far * number)
            def power(number, n):
                return multiply(number, n, 1)
            """,
        ],
        also_right=[("number * power(number, n - 1)", "power(number, n - 1) * number")],
        wrong={
            "def power(number, n):\n    return number**n": LOOP,
            ("return 1", "return 0"): "► 3  return 0",
            ("return number *", "number *"): "this result is not used",
            (
                "n == 0:\n        return 1",
                "n == 1:\n        return number",
            ): "calls power(5, -1), power(5, -2), …",
        },
    ),
    "tower_of_3": Answers(
        solves=([3], (0, 1, 2)),
        styles=[
            """
            def tower_of_3(a, b, c):
                tower_of_2(a, c, b)
                move(3, a, c)
                move(1, b, a)
                move(2, b, c)
                move(1, a, c)
            """,
        ],
        wrong={
            f"def tower_of_3(source, auxiliary, target):\n    {FIXED_PEGS}": "This is for tower_of_3(",
            f"def tower_of_3(source, auxiliary, target):\n    {FROM_B}": "B",
            "def tower_of_3(a, b, c):\n    tower_of_2(a, b, c)\n    move(3, a, c)\n    tower_of_2(a, b, c)": "line 2",
            ("move(3,", "mvoe(3,"): "NameError",
            ("source, target, auxiliary", "source, auxiliary, target"): "to B, but that call sends it to C",
            (
                "2(auxiliary, source, target)",
                "2(auxiliary, target, source)",
            ): "from B to C, but that call sends it to A",
            ("2(auxiliary, source, target)", "2(source, auxiliary, target)"): "but that call looks for it on A",
            ("tower_of_2(source, target, auxiliary)", "move(2, source, auxiliary)"): "but it moves only disk 2",
            ("2(source, target, auxiliary)", "2(2, source, auxiliary)"): "takes only pegs",
        },
    ),
    "my_hanoi": Answers(
        solves=(range(1, 6), (0, 1, 2)),
        styles=[
            """
            def my_hanoi(n, source, auxiliary, target):
                if n > 0:
                    my_hanoi(n - 1, source, target, auxiliary)
                    move(n, source, target)
                    my_hanoi(n - 1, auxiliary, source, target)
            """,
        ],
        wrong={
            ("1, source, target, auxiliary", "1, source, auxiliary, target"): "by position",
            ("auxiliary, source, target", "auxiliary, target, source"): "line 7",
            ("1, source, target, auxiliary", '1, "A", "C", "B"'): "line 5",
        },
        tokens=[
            "def my_hanoi(n, a, b, c, show=True):\n    if n:\n        my_hanoi(n - 1, a, b, c, False)\n"
            "    pegs = [a, b, c] if n % 2 else [a, c, b]\n    for k in range(1, 2**n * show):\n"
            "        move((k & -k).bit_length(), pegs[(k & k - 1) % 3], pegs[((k | k - 1) + 1) % 3])"
        ],
    ),
    "from_memory": Answers(
        solves=(range(6), (0, 1, 2)),
        styles=[
            """
            def from_memory(n, a, b, c):
                if n < 1:
                    return
                from_memory(n - 1, a, c, b)
                print(f"Move disk {n} from {a} to {c}")
                from_memory(n - 1, b, a, c)
            """,
        ],
        also_right=[("n == 0", "n < 1"), ("return\n", "return 0\n")],
        wrong={
            ("n == 0:\n", "n == 1:\n        move(1, source, target)\n"): "from_memory(0,",
            ("n == 0:\n", "n <= 1:\n        move(1, source, target)\n"): "from_memory(0,",
            ("n == 0", "n == 1"): "line 2",
            ("n == 0:\n", "n == 0:\n        move(n, source, target)\n"): "a tower of 0",
        },
    ),
    "second_call": Answers(
        wrong={
            ('[4, "A", "C", "B"]', '[4, "B", "A", "C"]'): "this caller's source",
            ('[4, "A", "C", "B"]', '[4, "C", "B", "A"]'): "the first call",
        },
    ),
    "other_order": Answers(
        solves=(range(1, 6), (0, 2, 1)),
        styles=[
            """
            def other_order(n, source, target, auxiliary):
                if n == 0:
                    return
                smaller = n - 1
                other_order(smaller, source, auxiliary, target)
                move(n, source, target)
                other_order(smaller, auxiliary, target, source)
            """,
        ],
        wrong={
            ("n, source, target, auxiliary):", "n, source, auxiliary, target):"): "Keep the def line",
            ("1, source, auxiliary, target", "1, source, target, auxiliary"): "line 5",
            ("auxiliary, target, source", "auxiliary, source, target"): "line 7",
        },
    ),
    "backwards": Answers(
        inputs=lambda r: [_word(r)],
        styles=[
            """
            def backwards(word):
                if len(word) <= 1:
                    return word
                return word[-1] + backwards(word[:-1])
            """,
            """
            def backwards(word, i=0):
                if i == len(word):
                    return ""
                return backwards(word, i + 1) + word[i]
            """,
            """
            def backwards(word):
                def go(rest, done):
                    if not rest:
                        return done
                    return go(rest[1:], rest[0] + done)
                return go(word, "")
            """,
        ],
        also_right=[("backwards(word[1:]) + word[0]", "word[-1] + backwards(word[:-1])")],
        wrong={
            'def backwards(word):\n    if word:\n        backwards(word[1:])\n        print(word[0], end="")': "None",
            "def backwards(word):\n    return word[::-1]": LOOP,
            ("backwards(word[1:]) + word[0]", "word[0] + backwards(word[1:])"): "in the order of the calls",
            ('return ""', "return"): "line 3",
        },
    ),
    "how_many": Answers(
        inputs=lambda r: [r.choice("axy"), _word(r)],
        styles=[
            """
            def how_many(letter, word):
                if len(word) == 0:
                    return 0
                if word[-1] == letter:
                    return 1 + how_many(letter, word[:-1])
                else:
                    return how_many(letter, word[:-1])
            """,
            """
            def how_many(letter, word, i=0):
                if i >= len(word):
                    return 0
                here = 1 if word[i] == letter else 0
                return here + how_many(letter, word, i + 1)
            """,
        ],
        wrong={
            "def how_many(letter, word):\n    return word.count(letter)": LOOP,
            ("rest + 1", "1"): "line 6",
            ("    return rest\n", ""): "ends with no return",
            ("== letter", '== "a"'): "how_many('n', 'a')",
        },
    ),
    "worth": Answers(
        inputs=lambda r: [_thing(r)],
        styles=[
            """
            def worth(thing):
                if isinstance(thing, int):
                    return thing
                if thing == []:
                    return 0
                return worth(thing[0]) + worth(thing[1:])
            """,
            """
            def worth(thing):
                if type(thing) != list:
                    return thing
                return sum(worth(inside) for inside in thing)
            """,
        ],
        wrong={
            ("    return amount", "        return amount"): "worth([]) ends with no return",
            ("worth(inside)", "inside"): "TypeError",
            ("amount + worth", "worth"): "worth([5, 2]) returned 2",
        },
    ),
    "moves_for_12": Answers(
        wrong={("2 * 2047 + 1", "2047"): "tower of 11", ("2 * 2047 + 1", "4 * 1023"): "largest disk"},
    ),
    "lifted": Answers(
        inputs=lambda r: [r.randint(1, 8)],
        styles=[
            """
            def lifted(n):
                if n == 0:
                    return 0
                return 2 * lifted(n - 1) + n
            """,
        ],
        also_right=[("lifted(n - 1) + n + lifted(n - 1)", "2 * lifted(n - 1) + n")],
        wrong={
            ("+ n +", "+ 1 +"): "lifted(2) returned 3",
            (" + lifted(n - 1)", ""): "lifted(2) returned 3",
            "def lifted(n):\n    return 2 ** (n + 1) - n - 2": LOOP,
        },
    ),
    "times_moved": Answers(
        inputs=lambda r: sorted([r.randint(1, 7), r.randint(1, 7)]),
        styles=[
            """
            def times_moved(disk, n):
                if n < disk:
                    return 0
                if n == disk:
                    return 1
                return times_moved(disk, n - 1) + times_moved(disk, n - 1)
            """,
            """
            def times_moved(disk, n):
                if disk >= n:
                    return 1
                return times_moved(disk + 1, n) * 2
            """,
        ],
        also_right=[("disk, n - 1", "disk + 1, n")],
        wrong={
            "def times_moved(disk, n):\n    return 2 ** (n - disk)": LOOP,
            ("disk == n", "n == 1"): "returned",
            ("2 *", "1 +"): "times_moved(1, 3) returned 3",
        },
    ),
    "tallest": Answers(
        inputs=lambda r: [r.randint(0, 2 ** r.randint(1, 9))],
        styles=[
            """
            def tallest(moves):
                if moves < 1:
                    return 0
                smaller = (moves - 1) // 2
                return tallest(smaller) + 1
            """,
            """
            def tallest(moves, n=0):
                if 2 ** (n + 1) - 1 > moves:
                    return n
                return tallest(moves, n + 1)
            """,
        ],
        wrong={("(moves - 1) // 2", "moves // 2"): "tallest(2) returned 2", ("1 + tallest", "tallest"): "line 4"},
    ),
    "bug3": Answers(
        solves=(range(1, 6), (0, 1, 2)),
        styles=[
            """
            def bug3(n, source, auxiliary, target):
                if n >= 1:
                    bug3(n - 1, source, target, auxiliary)
                    move(n, source, target)
                    bug3(n - 1, auxiliary, source, target)
            """,
        ],
        wrong={
            ("auxiliary, source, target", "source, auxiliary, target"): "line 7",
            ("auxiliary, source, target", "auxiliary, target, source"): "line 7",
        },
    ),
    "bug4": Answers(
        solves=(range(1, 6), (0, 2, 1)),
        styles=[
            """
            def bug4(n, start, end, spare):
                if n == 0:
                    return
                bug4(n - 1, start, spare, end)
                move(n, start, end)
                bug4(n - 1, spare, end, start)
            """,
        ],
        wrong={
            ("move(1, start, end)", 'move(1, "A", "B")'): "line 3",
            ("move(1, start, end)", 'move(1, "A", end)'): "line 3",
        },
    ),
    "bug5": Answers(
        solves=(range(1, 6), (0, 1, 2)),
        styles=[
            """
            def bug5(n, source, auxiliary, target):
                if n == 1:
                    move(n, source, target)
                    return
                bug5(n - 1, source, target, auxiliary)
                move(n, source, target)
                bug5(n - 1, auxiliary, source, target)
            """,
        ],
        also_right=[("n == 0:\n", "n == 1:\n        move(n, source, target)\n")],
        wrong={("n == 0", "n == 1"): "line 2", ("        return", "        pass"): "never end"},
    ),
    "bug6": Answers(
        inputs=lambda r: [r.randint(1, 4), *r.sample("XYZ", 3)],
        styles=[
            """
            def bug6(n, source, auxiliary, target):
                if n == 1:
                    return [(source, target)]
                moves = bug6(n - 1, source, target, auxiliary)
                moves.append((source, target))
                moves += bug6(n - 1, auxiliary, source, target)
                return moves
            """,
        ],
        wrong={
            ("moves = moves + bug6(n - 1, auxiliary", "return bug6(n - 1, auxiliary"): "line 6",
            ("moves = moves + bug6", "moves = bug6"): "line 6",
            ("+ bug6(n - 1, auxiliary, source, target)", "+ [bug6(n - 1, auxiliary, source, target)]"): "returned [(",
        },
    ),
    "has_letter": Answers(
        inputs=lambda r: [_word(r), r.choice("axy")],
        compared="true or false",
        styles=[
            """
            def has_letter(word, letter):
                if not word:
                    return False
                return word[0] == letter or has_letter(word[1:], letter)
            """,
            """
            def has_letter(word, letter, i=0):
                if i == len(word):
                    return False
                if word[i] == letter:
                    return True
                return has_letter(word, letter, i + 1)
            """,
        ],
        wrong={
            ("== letter", '== "e"'): "line 4",
            ("return has_letter(word[1:], letter)", "has_letter(word[1:], letter)\n    return False"): "is not used",
            ("return has_letter(word[1:], letter)", "return letter in word"): LOOP,
        },
        tokens=["def has_letter(w, x):\n    return x in w or (w != '' and has_letter(w[1:], x))"],
    ),
    "pairs": Answers(
        inputs=lambda r: [r.randint(0, 25)],
        styles=[
            """
            def pairs(n):
                if n == 0 or n == 1:
                    return 0
                return pairs(n - 2) + 1
            """,
            """
            def pairs(n, found=0):
                if n <= 1:
                    return found
                return pairs(n - 2, found + 1)
            """,
        ],
        wrong={("n < 2", "n <= 0"): "pairs(1) returned 1", ("n < 2", "n == 1"): "pairs(0)"},
    ),
    "spaced": Answers(
        inputs=lambda r: [_word(r, 1)],
        styles=[
            """
            def spaced(word):
                if len(word) == 1:
                    return word
                return spaced(word[:-1]) + " " + word[-1]
            """,
        ],
        wrong={("word[1:]", "word[:1]"): "returned 'e e'", ("spaced(word[1:])", "word[1:]"): "returned 'e gp'"},
    ),
    "countdown_by_jobs": Answers(
        inputs=lambda r: [r.randint(0, 6)],
        compared="printed",
        styles=[
            """
            def countdown_by_jobs(start):
                jobs = [("count", start)]
                while jobs:
                    kind, n = jobs.pop()
                    if kind == "after":
                        print("after", n)
                    elif n == 0:
                        print("Go!")
                    else:
                        print("before", n)
                        jobs += [("after", n), ("count", n - 1)]
            """,
        ],
        wrong={
            (
                'jobs.append(("count", n - 1))',
                'print("before", n)\n            countdown_by_jobs(n - 1)\n            continue',
            ): "no recursion",
            ('append(("after", n))', 'insert(0, ("after", n))'): "after 2 ⏎ after 1",
            ('"count", n - 1', '"count", n'): "stopped",
        },
    ),
    "disk_of_move_48": Answers(
        wrong={("5", "4"): "disk 0", ("5", "16"): "what the place is worth"},
    ),
    "by_counting": Answers(
        solves=(range(1, 6), ()),
        styles=[
            """
            def by_counting(n):
                k = 1
                while k < 2**n:
                    make_move(k, n)
                    k += 1
            """,
        ],
        wrong={
            "def by_counting(n):\n    hanoi(n, 'A', 'B', 'C')": "hands the work to hanoi",
            "def by_counting(n):\n    for k in range(1, 2**n):\n        make_move(k, n + 1)": "ends up on B",
            ("2**n", "2**n - 1"): "line 2",
            ("2**n", "2**n + 1"): "line 2",
            ("1, 2**n", "2**n"): "the first move is number 1",
        },
    ),
    "neighbour_moves": Answers(
        inputs=lambda r: [r.randint(0, 5)],
        styles=[
            """
            def neighbour_moves(n):
                if n < 1:
                    return 0
                crossing = neighbour_moves(n - 1)
                return crossing + 1 + crossing + 1 + crossing
            """,
            """
            def neighbour_moves(n):
                if n == 0:
                    return 0
                return neighbour_moves(n - 1) + neighbour_moves(n - 1) + neighbour_moves(n - 1) + 2
            """,
        ],
        also_right=[("3 * neighbour_moves(n - 1) + 2", " + 1 + ".join(["neighbour_moves(n - 1)"] * 3))],
        wrong={("+ 2", "+ 1"): "line 4", "def neighbour_moves(n):\n    return 3**n - 1": LOOP},
    ),
    "ways": Answers(
        inputs=lambda r: [r.randint(1, 10)],
        styles=[
            """
            def ways(n):
                if n < 0:
                    return 0
                if n == 0:
                    return 1
                return ways(n - 1) + ways(n - 2)
            """,
            """
            def ways(n, a=1, b=1):
                if n == 1:
                    return b
                return ways(n - 1, b, a + b)
            """,
        ],
        wrong={("n <= 2", "n <= 1"): "ways(2) returned 1", ("ways(n - 1) + ways(n - 2)", "ways(n - 1) + 1"): "ways(4)"},
    ),
    "positions": Answers(
        inputs=lambda r: [r.randint(1, 4)],
        compared="any order",
        styles=[
            """
            def positions(n):
                if n == 0:
                    return [""]
                return [peg + rest for peg in "ABC" for rest in positions(n - 1)]
            """,
        ],
        also_right=[("smaller + peg", "peg + smaller")],
        wrong={
            ("smaller + peg", "[smaller, peg]"): "positions(2)",
            ("    return found", "        return found"): "positions(2)",
        },
    ),
    "halves_of_20": Answers(
        wrong={("4", "5"): "Does it add 1", ("4", "11"): "not to 10"},
    ),
    "mirror_of_abc": Answers(
        wrong={("abc-cba", "abc-abc"): "deepest call", ("abc-cba", "abccba"): "base case"},
    ),
    "twice_prints": Answers(
        wrong={("1, 2, 1, 3", "3, 2, 1, 1"): "calls start", ("1, 2, 1, 3", "1, 2, 3"): "two recursive calls"},
    ),
    "product": Answers(
        inputs=lambda r: [_numbers(r, 1)],
        styles=[
            """
            def product(numbers):
                if len(numbers) == 1:
                    return numbers[0]
                return product(numbers[:-1]) * numbers[-1]
            """,
            """
            def product(numbers, i=0):
                if i == len(numbers):
                    return 1
                return numbers[i] * product(numbers, i + 1)
            """,
        ],
        wrong={
            ("return 1", "return 0"): "4 * 0 is 0",
            ("return 1", "return numbers[0]"): "IndexError",
        },
    ),
    "digit_sum": Answers(
        inputs=lambda r: [r.randint(0, 10 ** r.randint(1, 5))],
        styles=[
            """
            def digit_sum(n):
                if n == 0:
                    return 0
                return digit_sum(n // 10) + n % 10
            """,
            """
            def digit_sum(n):
                def add(rest, so_far):
                    if rest == 0:
                        return so_far
                    return add(rest // 10, so_far + rest % 10)
                return add(n, 0)
            """,
        ],
        wrong={("return n\n", "return 0\n"): "► 3", ("digit_sum(n // 10)", "digit_sum(n - 1)"): "line 4"},
    ),
    "is_palindrome": Answers(
        inputs=lambda r: [r.choice([_word(r), _nearly_palindrome(r)])],
        compared="true or false",
        styles=[
            """
            def is_palindrome(word):
                if len(word) < 2:
                    return True
                return word[0] == word[-1] and is_palindrome(word[1:-1])
            """,
            """
            def is_palindrome(word):
                def between(i, j):
                    if i >= j:
                        return True
                    if word[i] != word[j]:
                        return False
                    return between(i + 1, j - 1)
                return between(0, len(word) - 1)
            """,
        ],
        wrong={
            ("is_palindrome(word[1:-1])", "True"): "'aaba'",
            ("is_palindrome(word[1:-1])", "word == word[::-1]"): LOOP,
            ("word[1:-1]", "word[1:]"): "line 6",
        },
        tokens=["def is_palindrome(w):\n    return len(w) < 2 or (w == w[::-1] and is_palindrome(w[1:-1]))"],
    ),
    "negatives": Answers(
        inputs=lambda r: [_numbers(r)],
        styles=[
            """
            def negatives(numbers):
                if not numbers:
                    return 0
                if numbers[0] >= 0:
                    return negatives(numbers[1:])
                return 1 + negatives(numbers[1:])
            """,
        ],
        wrong={("rest + 1", "1"): "line 6", ("negatives(numbers[1:])", "numbers[1:]"): "negatives([3])"},
    ),
    "count_up": Answers(
        inputs=lambda r: [r.randint(1, 9)],
        compared="printed",
        styles=[
            """
            def count_up(n):
                if n > 1:
                    count_up(n - 1)
                print(n)
            """,
            """
            def count_up(n, k=1):
                if k <= n:
                    print(k)
                    count_up(n, k + 1)
            """,
        ],
        wrong={
            ("count_up(n - 1)\n    print(n)", "print(n)\n    count_up(n - 1)"): "printed '2 ⏎ 1'",
            ("print(n)", "print(1)"): "an n of its own",
            (
                "    count_up(n - 1)\n    print",
                "        count_up(n - 1)\n        print",
            ): "the call ends after this line",
            "def count_up(n):\n    for k in range(n):\n        print(k + 1)": LOOP,
        },
        tokens=[
            "def count_up(n, show=True):\n    if n:\n        count_up(n - 1, False)\n"
            "    if show:\n        print(*range(1, n + 1))"
        ],
    ),
    "in_order": Answers(
        inputs=lambda r: [sorted(_numbers(r)) + _numbers(r)[: r.randint(0, 2)]],
        compared="true or false",
        styles=[
            """
            def in_order(numbers):
                if len(numbers) < 2:
                    return True
                return numbers[0] <= numbers[1] and in_order(numbers[1:])
            """,
            """
            def in_order(numbers, i=1):
                if i >= len(numbers):
                    return True
                if numbers[i - 1] > numbers[i]:
                    return False
                return in_order(numbers, i + 1)
            """,
        ],
        wrong={
            ("numbers[1]", "numbers[-1]"): "line 4",
            ("return in_order(numbers[1:])", "return True"): "in_order([1, 7, 4])",
            ("    if len(numbers) <= 1:\n        return True\n", ""): "IndexError",
        },
    ),
    "stars": Answers(
        inputs=lambda r: [r.randint(1, 7)],
        compared="printed",
        styles=[
            """
            def stars(n):
                print("*" * n)
                if n > 1:
                    stars(n - 1)
                    print("*" * n)
            """,
        ],
        wrong={
            ('- 1)\n        print("*" * n)', "- 1)"): "It should print '** ⏎ * ⏎ **'",
            ('- 1)\n        print("*" * n)', '- 1)\n    print("*" * n)'): "stars(1) printed",
        },
    ),
    "largest": Answers(
        inputs=lambda r: [_numbers(r, 1)],
        styles=[
            """
            def largest(numbers):
                if len(numbers) == 1:
                    return numbers[0]
                if numbers[0] > largest(numbers[1:]):
                    return numbers[0]
                return largest(numbers[1:])
            """,
            """
            def largest(numbers):
                if len(numbers) == 1:
                    return numbers[0]
                half = len(numbers) // 2
                return max(largest(numbers[:half]), largest(numbers[half:]))
            """,
        ],
        wrong={
            ("return numbers[0]", "return 1"): "base case",
            ("== 1:\n        return numbers[0]", "== 0:\n        return 0"): "largest([-3])",
        },
    ),
    "repeat": Answers(
        inputs=lambda r: [_word(r, 1), r.randint(0, 6)],
        styles=[
            """
            def repeat(word, times, done=""):
                if times < 1:
                    return done
                return repeat(word, times - 1, done + word)
            """,
        ],
        wrong={
            ("return word + repeat", "word + repeat"): "this result is not used",
            ("word + repeat(word, times - 1)", "word * times"): LOOP,
        },
    ),
    "position": Answers(
        inputs=lambda r: [r.choice(items := _numbers(r, 1)), items],
        styles=[
            """
            def position(wanted, items, i=0):
                if items[i] == wanted:
                    return i
                return position(wanted, items, i + 1)
            """,
        ],
        wrong={
            ("1 + position", "position"): "position('a', ['a']) is 0",
            ("0\n    return 1 + position", "1\n    return position"): "base case",
            ("1 + position(wanted, items[1:])", "items.index(wanted)"): LOOP,
        },
    ),
    "digits": Answers(
        inputs=lambda r: [_whole_number(r)],
        styles=[
            """
            def digits(n):
                if n // 10 == 0:
                    return 1
                return digits(n // 10) + 1
            """,
            """
            def digits(n, count=1):
                if n <= 9:
                    return count
                return digits(n // 10, count + 1)
            """,
        ],
        wrong={
            ("//", "/"): "In digits(1e+16)",
            "def digits(n):\n    return len(str(n))": LOOP,
            ("n < 10:\n        return 1", "n == 0:\n        return 0"): "digits(0)",
            ("n < 10", "n <= 10"): "digits(10)",
            ("n < 10", "n == 0"): "digits(1) returned 2",
        },
    ),
    "without": Answers(
        inputs=lambda r: [r.choice("axy"), _word(r)],
        styles=[
            """
            def without(letter, word):
                if len(word) == 0:
                    return word
                if word[0] != letter:
                    return word[0] + without(letter, word[1:])
                return without(letter, word[1:])
            """,
        ],
        wrong={
            "def without(letter, word):\n    return word.replace(letter, '')": LOOP,
            ("return rest", "return word[1:]"): "line 6",
        },
    ),
    "interleave": Answers(
        inputs=lambda r: [left := _numbers(r), [r.randint(10, 99) for _ in left]],
        styles=[
            """
            def interleave(left, right):
                if left == []:
                    return right
                return [left[0]] + interleave(right, left[1:])
            """,
            """
            def interleave(left, right):
                found = []
                def go(i):
                    if i < len(left):
                        found.append(left[i])
                        found.append(right[i])
                        go(i + 1)
                go(0)
                return found
            """,
        ],
        wrong={
            ("[left[0], right[0]]", "left[0] + right[0]"): "line 4",
            ("left[1:], right[1:]", "left[1:], right"): "line 4",
        },
    ),
    "flatten": Answers(
        inputs=lambda r: [_thing(r)],
        styles=[
            """
            def flatten(thing):
                if isinstance(thing, int):
                    return [thing]
                if len(thing) == 0:
                    return []
                return flatten(thing[0]) + flatten(thing[1:])
            """,
            """
            def flatten(thing):
                if isinstance(thing, int):
                    return [thing]
                found = []
                for inside in thing:
                    if isinstance(inside, list):
                        found.extend(flatten(inside))
                    else:
                        found.append(inside)
                return found
            """,
        ],
        wrong={
            ("found = found + flatten(inside)", "found.append(flatten(inside))"): "returned [[",
            ("return [thing]", "return thing"): "flatten(5)",
        },
    ),
    "depth": Answers(
        inputs=lambda r: [_thing(r)],
        styles=[
            """
            def depth(thing):
                if not isinstance(thing, list):
                    return 0
                if thing == []:
                    return 1
                return 1 + max([depth(inside) for inside in thing])
            """,
        ],
        wrong={
            ("deepest = max(deepest, depth(inside))", "deepest = deepest or depth(inside)"): "depth([[], [[]]])",
            ("max(deepest, depth(inside))", "deepest + depth(inside)"): "depth([[], []])",
            ("max(deepest, depth(inside))", "depth(inside)"): "returned",
        },
    ),
    "in_tree": Answers(
        inputs=lambda r: [r.randint(0, 9), _tree(r)],
        compared="true or false",
        styles=[
            """
            def in_tree(wanted, tree):
                if len(tree) == 0:
                    return False
                for side in tree[1:]:
                    if in_tree(wanted, side):
                        return True
                return tree[0] == wanted
            """,
        ],
        wrong={
            (") or in_tree", ") + in_tree"): "It should return False",
            (") or in_tree", ") and in_tree"): "line 6",
            (" or in_tree(wanted, tree[2])", ""): "returned False",
        },
        tokens=["def in_tree(x, t):\n    return f'[{x},' in str(t) or (t != [] and in_tree(x, t[1]))"],
    ),
    "flipped": Answers(
        inputs=lambda r: [_tree(r)],
        styles=[
            """
            def flipped(tree):
                if not tree:
                    return tree
                left = flipped(tree[1])
                right = flipped(tree[2])
                return [tree[0], right, left]
            """,
            """
            def flipped(tree):
                if tree:
                    tree[1], tree[2] = flipped(tree[2]), flipped(tree[1])
                return tree
            """,
        ],
        wrong={
            ("flipped(tree[2]), flipped(tree[1])", "tree[2], tree[1]"): "returned",
            ("flipped(tree[2]), flipped(tree[1])", "flipped(tree[1]), flipped(tree[2])"): "line 4",
        },
    ),
    "doubles": Answers(
        inputs=lambda r: [_numbers(r)],
        styles=[
            """
            def doubles(numbers):
                if not numbers:
                    return []
                return doubles(numbers[:-1]) + [numbers[-1] * 2]
            """,
            """
            def doubles(numbers, at=0):
                if at == len(numbers):
                    return []
                return [numbers[at] + numbers[at]] + doubles(numbers, at + 1)
            """,
        ],
        wrong={
            "def doubles(numbers):\n    return [2 * number for number in numbers]": LOOP,
            ("[2 * numbers[0]]", "2 * [numbers[0]]"): "doubles([3]) returned [3, 3]",
        },
    ),
    "savings": Answers(
        inputs=lambda r: [r.randint(0, 12)],
        styles=[
            """
            def savings(years):
                money, year = 10, 0
                while year < years:
                    year += 1
                    money += money + year
                return money
            """,
        ],
        wrong={
            "def savings(years):\n    return 2 * savings(years - 1) + years if years else 10": "asks for no recursion",
            ("years + 1", "years"): "savings(1) returned 10",
            ("+ year\n", "+ years\n"): "savings(2) returned 46",
        },
    ),
    "as_number": Answers(
        inputs=lambda r: [[abs(digit) for digit in _numbers(r)], r.choice([0, r.randint(1, 99)])],
        styles=[
            """
            def as_number(row, so_far):
                if row == []:
                    return so_far
                so_far = 10 * so_far + row.pop(0)
                return as_number(row, so_far)
            """,
        ],
        wrong={("return so_far", "return 0"): "base case", ("so_far * 10 +", "so_far +"): "returned 7"},
    ),
    "gcd": Answers(
        inputs=lambda r: [r.randint(1, 40), r.randint(0, 40)],
        styles=[
            """
            def gcd(a, b):
                return gcd(b, a % b) if b else a
            """,
            """
            def gcd(a, b):
                if a == 0 or b == 0:
                    return a + b
                if a > b:
                    return gcd(a - b, b)
                return gcd(a, b - a)
            """,
        ],
        wrong={("return a\n", "return b\n"): "base case", ("gcd(b, a % b)", "gcd(a % b, b)"): "gcd(1, 1)"},
    ),
    "find": Answers(
        inputs=_search,
        styles=[
            """
            def find(wanted, numbers, low, high):
                if low >= high:
                    return low if low == high and numbers[low] == wanted else -1
                middle = (low + high) // 2
                if wanted <= numbers[middle]:
                    return find(wanted, numbers, low, middle)
                return find(wanted, numbers, middle + 1, high)
            """,
        ],
        wrong={
            ("middle + 1, high", "middle, high"): "never",
            ("middle + 1, high", "low + 1, high"): "2999)",
            ("low > high", "low >= high"): "find(2, [2], 0, 0) returned -1",
        },
    ),
    "routes": Answers(
        inputs=lambda r: [r.randint(0, 4), r.randint(0, 4)],
        styles=[
            """
            def routes(east, north):
                if east < 0 or north < 0:
                    return 0
                if east == 0 and north == 0:
                    return 1
                return routes(east - 1, north) + routes(east, north - 1)
            """,
        ],
        wrong={(" or ", " and "): "routes(0, 1)", (") + routes", ") * routes"): "routes(1, 1) returned 1"},
    ),
    "selections": Answers(
        inputs=lambda r: ["".join(r.sample("uvwxyz", r.randint(0, 4)))],
        compared="any order",
        styles=[
            """
            def selections(word):
                if len(word) == 0:
                    return [""]
                rest = selections(word[1:])
                return rest + [word[0] + part for part in rest]
            """,
            """
            def selections(word, kept=""):
                if word == "":
                    return [kept]
                return selections(word[1:], kept + word[0]) + selections(word[1:], kept)
            """,
        ],
        also_right=[("found.append(rest)", "found.insert(0, rest)")],
        wrong={('return [""]', "return []"): "base case", ("        found.append(rest)\n", ""): "selections('a')"},
    ),
}
WRONG = {name: answers.wrong for name, answers in ANSWERS.items()}
STYLES = {name: [dedent(style).lstrip("\n") for style in answers.styles] for name, answers in ANSWERS.items()}
