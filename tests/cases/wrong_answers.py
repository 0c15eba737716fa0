"""Tempting wrong answers to each exercise, with words that the verdict must have.

An answer is a whole cell; or a pair, which is a change to the lesson's solution.
"""

LOOP = "never calls itself"
THREE = "[('A', 'C'), ('A', 'B'), ('C', 'B'), ('A', 'C'), ('B', 'A'), ('B', 'C'), ('A', 'C')]"
FIXED_PEGS = "tower_of_2('A', 'C', 'B')\n    move(3, 'A', 'C')\n    tower_of_2('B', 'A', 'C')"
FROM_B = (
    "tower_of_2(auxiliary, target, source)\n    move(3, auxiliary, target)\n    tower_of_2(source, auxiliary, target)"
)


def swapped(text, first, second):
    return text.translate(str.maketrans(first + second, second + first))


WRONG = {
    # 01
    "three_disks": {
        f"three_disks = {swapped(THREE, 'A', 'B')}": "starts on A",
        f"three_disks = [{swapped(THREE, 'B', 'C')}]": "ends up on B",
        "three_disks = [[('A', 'C'), ('A', 'B')]]": "after its 2 moves",
        f"three_disks = {THREE.lower()}": "capital",
        "three_disks = ['A', 'C', 'A', 'B']": "as a pair",
        f"three_disks = {swapped(THREE, 'B', 'C')}": "ends up on B",
    },
    "three_disks_to_b": {
        f"three_disks_to_b = {THREE}": "ends up on C",
        f"three_disks_to_b = {swapped(swapped(THREE, 'B', 'C'), 'A', 'C')}": "starts on A",
    },
    # 02
    "mystery_of_4": {("33", "43"): "How many of the four calls", ("33", "13"): "not to n - 1"},
    "total": {
        ("total(n - 1)", "(n - 1)"): "3 + (3 - 1) is 5",
        ("n + total(n - 1)", "n * (n + 1) // 2"): LOOP,
        ("total(n - 1)", "total(n)"): "never ends",
        ("return 1", "return 0"): "► 3  return 0",
    },
    "power": {
        "def power(number, n):\n    return number**n": LOOP,
        ("return 1", "return 0"): "► 3  return 0",
        ("return number *", "number *"): "this result is not used",
        (
            "n == 0:\n        return 1",
            "n == 1:\n        return number",
        ): "calls power(5, -1), power(5, -2), …",
    },
    "tower_of_3": {
        f"def tower_of_3(source, auxiliary, target):\n    {FIXED_PEGS}": "This is for tower_of_3(",
        f"def tower_of_3(source, auxiliary, target):\n    {FROM_B}": "B",
        "def tower_of_3(a, b, c):\n    tower_of_2(a, b, c)\n    move(3, a, c)\n    tower_of_2(a, b, c)": "line 2",
        ("move(3,", "mvoe(3,"): "NameError",
        ("source, target, auxiliary", "source, auxiliary, target"): "to B, but that call sends it to C",
        ("2(auxiliary, source, target)", "2(auxiliary, target, source)"): "from B to C, but that call sends it to A",
        ("2(auxiliary, source, target)", "2(source, auxiliary, target)"): "but that call looks for it on A",
        ("tower_of_2(source, target, auxiliary)", "move(2, source, auxiliary)"): "but it moves only disk 2",
        ("2(source, target, auxiliary)", "2(2, source, auxiliary)"): "takes only pegs",
    },
    "my_hanoi": {
        ("1, source, target, auxiliary", "1, source, auxiliary, target"): "by position",
        ("auxiliary, source, target", "auxiliary, target, source"): "line 7",
        ("1, source, target, auxiliary", '1, "A", "C", "B"'): "line 5",
    },
    "from_memory": {
        ("n == 0:\n", "n == 1:\n        move(1, source, target)\n"): "from_memory(0,",
        ("n == 0:\n", "n <= 1:\n        move(1, source, target)\n"): "from_memory(0,",
        ("n == 0", "n == 1"): "line 2",
        ("n == 0:\n", "n == 0:\n        move(n, source, target)\n"): "a tower of 0",
    },
    # 03
    "second_call": {
        ('[4, "A", "C", "B"]', '[4, "B", "A", "C"]'): "this caller's source",
        ('[4, "A", "C", "B"]', '[4, "C", "B", "A"]'): "the first call",
    },
    "other_order": {
        ("n, source, target, auxiliary):", "n, source, auxiliary, target):"): "Keep the def line",
        ("1, source, auxiliary, target", "1, source, target, auxiliary"): "line 5",
        ("auxiliary, target, source", "auxiliary, source, target"): "line 7",
    },
    "backwards": {
        'def backwards(word):\n    if word:\n        backwards(word[1:])\n        print(word[0], end="")': "None",
        "def backwards(word):\n    return word[::-1]": LOOP,
        ("backwards(word[1:]) + word[0]", "word[0] + backwards(word[1:])"): "in the order of the calls",
        ('return ""', "return"): "line 3",
    },
    "how_many": {
        "def how_many(letter, word):\n    return word.count(letter)": LOOP,
        ("rest + 1", "1"): "line 6",
        ("    return rest\n", ""): "ends with no return",
        ("== letter", '== "a"'): "how_many('n', 'a')",
    },
    "worth": {
        ("    return amount", "        return amount"): "worth([]) ends with no return",
        ("worth(inside)", "inside"): "TypeError",
        ("amount + worth", "worth"): "worth([5, 2]) returned 2",
    },
    # 04
    "moves_for_12": {("2 * 2047 + 1", "2047"): "tower of 11", ("2 * 2047 + 1", "4 * 1023"): "largest disk"},
    "lifted": {
        ("+ n +", "+ 1 +"): "lifted(2) returned 3",
        (" + lifted(n - 1)", ""): "lifted(2) returned 3",
        "def lifted(n):\n    return 2 ** (n + 1) - n - 2": LOOP,
    },
    "times_moved": {
        "def times_moved(disk, n):\n    return 2 ** (n - disk)": LOOP,
        ("disk == n", "n == 1"): "returned",
        ("2 *", "1 +"): "times_moved(1, 3) returned 3",
    },
    "tallest": {("(moves - 1) // 2", "moves // 2"): "tallest(2) returned 2", ("1 + tallest", "tallest"): "line 4"},
    # 05
    "bug3": {
        ("auxiliary, source, target", "source, auxiliary, target"): "line 7",
        ("auxiliary, source, target", "auxiliary, target, source"): "line 7",
    },
    "bug4": {
        ("move(1, start, end)", 'move(1, "A", "B")'): "line 3",
        ("move(1, start, end)", 'move(1, "A", end)'): "line 3",
    },
    "bug5": {("n == 0", "n == 1"): "line 2", ("        return", "        pass"): "never end"},
    "bug6": {
        ("moves = moves + bug6(n - 1, auxiliary", "return bug6(n - 1, auxiliary"): "line 6",
        ("moves = moves + bug6", "moves = bug6"): "line 6",
        ("+ bug6(n - 1, auxiliary, source, target)", "+ [bug6(n - 1, auxiliary, source, target)]"): "returned [(",
    },
    "has_letter": {
        ("== letter", '== "e"'): "line 4",
        ("return has_letter(word[1:], letter)", "has_letter(word[1:], letter)\n    return False"): "is not used",
        ("return has_letter(word[1:], letter)", "return letter in word"): LOOP,
    },
    "pairs": {("n < 2", "n <= 0"): "pairs(1) returned 1", ("n < 2", "n == 1"): "pairs(0)"},
    "spaced": {("word[1:]", "word[:1]"): "returned 'e e'", ("spaced(word[1:])", "word[1:]"): "returned 'e gp'"},
    # 06
    "countdown_by_jobs": {
        (
            'jobs.append(("count", n - 1))',
            'print("before", n)\n            countdown_by_jobs(n - 1)\n            continue',
        ): "no recursion",
        ('append(("after", n))', 'insert(0, ("after", n))'): "after 2 ⏎ after 1",
        ('"count", n - 1', '"count", n'): "stopped",
    },
    "disk_of_move_48": {("5", "4"): "disk 0", ("5", "16"): "what the place is worth"},
    "by_counting": {
        "def by_counting(n):\n    hanoi(n, 'A', 'B', 'C')": "hands the work to hanoi",
        "def by_counting(n):\n    for k in range(1, 2**n):\n        make_move(k, n + 1)": "ends up on B",
        ("2**n", "2**n - 1"): "line 2",
        ("2**n", "2**n + 1"): "line 2",
        ("1, 2**n", "2**n"): "the first move is number 1",
    },
    # 07
    "neighbour_moves": {("+ 2", "+ 1"): "line 4", "def neighbour_moves(n):\n    return 3**n - 1": LOOP},
    "ways": {("n <= 2", "n <= 1"): "ways(2) returned 1", ("ways(n - 1) + ways(n - 2)", "ways(n - 1) + 1"): "ways(4)"},
    "positions": {
        ("smaller + peg", "[smaller, peg]"): "positions(2)",
        ("    return found", "        return found"): "positions(2)",
    },
    # 08
    "halves_of_20": {("4", "5"): "Does it add 1", ("4", "11"): "not to 10"},
    "mirror_of_abc": {("abc-cba", "abc-abc"): "deepest call", ("abc-cba", "abccba"): "base case"},
    "twice_prints": {("1, 2, 1, 3", "3, 2, 1, 1"): "calls start", ("1, 2, 1, 3", "1, 2, 3"): "two recursive calls"},
    "product": {
        ("return 1", "return 0"): "4 * 0 is 0",
        ("return 1", "return numbers[0]"): "IndexError",
    },
    "digit_sum": {("return n\n", "return 0\n"): "► 3", ("digit_sum(n // 10)", "digit_sum(n - 1)"): "line 4"},
    "is_palindrome": {
        ("is_palindrome(word[1:-1])", "True"): "'aaba'",
        ("is_palindrome(word[1:-1])", "word == word[::-1]"): LOOP,
        ("word[1:-1]", "word[1:]"): "line 6",
    },
    "negatives": {("rest + 1", "1"): "line 6", ("negatives(numbers[1:])", "numbers[1:]"): "negatives([3])"},
    "count_up": {
        ("count_up(n - 1)\n    print(n)", "print(n)\n    count_up(n - 1)"): "printed '2 ⏎ 1'",
        ("print(n)", "print(1)"): "an n of its own",
        ("    count_up(n - 1)\n    print", "        count_up(n - 1)\n        print"): "the call ends after this line",
        "def count_up(n):\n    for k in range(n):\n        print(k + 1)": LOOP,
    },
    "in_order": {
        ("numbers[1]", "numbers[-1]"): "line 4",
        ("return in_order(numbers[1:])", "return True"): "in_order([1, 7, 4])",
        ("    if len(numbers) <= 1:\n        return True\n", ""): "IndexError",
    },
    "stars": {
        ('- 1)\n        print("*" * n)', "- 1)"): "It should print '** ⏎ * ⏎ **'",
        ('- 1)\n        print("*" * n)', '- 1)\n    print("*" * n)'): "stars(1) printed",
    },
    "largest": {
        ("return numbers[0]", "return 1"): "base case",
        ("== 1:\n        return numbers[0]", "== 0:\n        return 0"): "largest([-3])",
    },
    "repeat": {
        ("return word + repeat", "word + repeat"): "this result is not used",
        ("word + repeat(word, times - 1)", "word * times"): LOOP,
    },
    "position": {
        ("1 + position", "position"): "position('a', ['a']) is 0",
        ("0\n    return 1 + position", "1\n    return position"): "base case",
        ("1 + position(wanted, items[1:])", "items.index(wanted)"): LOOP,
    },
    "digits": {
        ("//", "/"): "In digits(1e+16)",
        "def digits(n):\n    return len(str(n))": LOOP,
        ("n < 10:\n        return 1", "n == 0:\n        return 0"): "digits(0)",
        ("n < 10", "n <= 10"): "digits(10)",
        ("n < 10", "n == 0"): "digits(1) returned 2",
    },
    "without": {
        "def without(letter, word):\n    return word.replace(letter, '')": LOOP,
        ("return rest", "return word[1:]"): "line 6",
    },
    "interleave": {
        ("[left[0], right[0]]", "left[0] + right[0]"): "line 4",
        ("left[1:], right[1:]", "left[1:], right"): "line 4",
    },
    "flatten": {
        ("found = found + flatten(inside)", "found.append(flatten(inside))"): "returned [[",
        ("return [thing]", "return thing"): "flatten(5)",
    },
    "depth": {
        ("deepest = max(deepest, depth(inside))", "deepest = deepest or depth(inside)"): "depth([[], [[]]])",
        ("max(deepest, depth(inside))", "deepest + depth(inside)"): "depth([[], []])",
        ("max(deepest, depth(inside))", "depth(inside)"): "returned",
    },
    "in_tree": {
        (") or in_tree", ") + in_tree"): "It should return False",
        (") or in_tree", ") and in_tree"): "line 6",
        (" or in_tree(wanted, tree[2])", ""): "returned False",
    },
    "flipped": {
        ("flipped(tree[2]), flipped(tree[1])", "tree[2], tree[1]"): "returned",
        ("flipped(tree[2]), flipped(tree[1])", "flipped(tree[1]), flipped(tree[2])"): "line 4",
    },
    "doubles": {
        "def doubles(numbers):\n    return [2 * number for number in numbers]": LOOP,
        ("[2 * numbers[0]]", "2 * [numbers[0]]"): "doubles([3]) returned [3, 3]",
    },
    "savings": {
        "def savings(years):\n    return 2 * savings(years - 1) + years if years else 10": "asks for no recursion",
        ("years + 1", "years"): "savings(1) returned 10",
        ("+ year\n", "+ years\n"): "savings(2) returned 46",
    },
    "as_number": {("return so_far", "return 0"): "base case", ("so_far * 10 +", "so_far +"): "returned 7"},
    "gcd": {("return a\n", "return b\n"): "base case", ("gcd(b, a % b)", "gcd(a % b, b)"): "gcd(1, 1)"},
    "find": {
        ("middle + 1, high", "middle, high"): "never",
        ("middle + 1, high", "low + 1, high"): "2999)",
        ("low > high", "low >= high"): "find(2, [2], 0, 0) returned -1",
    },
    "routes": {(" or ", " and "): "routes(0, 1)", (") + routes", ") * routes"): "routes(1, 1) returned 1"},
    "selections": {('return [""]', "return []"): "base case", ("        found.append(rest)\n", ""): "selections('a')"},
}

# Right answers that differ from the lesson's solution.
ALSO_RIGHT = {
    "power": [("number * power(number, n - 1)", "power(number, n - 1) * number")],
    "from_memory": [("n == 0", "n < 1"), ("return\n", "return 0\n")],
    "backwards": [("backwards(word[1:]) + word[0]", "word[-1] + backwards(word[:-1])")],
    "lifted": [("lifted(n - 1) + n + lifted(n - 1)", "2 * lifted(n - 1) + n")],
    "times_moved": [("disk, n - 1", "disk + 1, n")],
    "bug5": [("n == 0:\n", "n == 1:\n        move(n, source, target)\n")],
    "neighbour_moves": [("3 * neighbour_moves(n - 1) + 2", " + 1 + ".join(["neighbour_moves(n - 1)"] * 3))],
    "positions": [("smaller + peg", "peg + smaller")],
    "selections": [("found.append(rest)", "found.insert(0, rest)")],
}

# Right values, with a recursive call that is only for show.
SUM = "n * (n + 1) // 2"
TOKENS = {
    "total": [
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
    "is_palindrome": ["def is_palindrome(w):\n    return len(w) < 2 or (w == w[::-1] and is_palindrome(w[1:-1]))"],
    "has_letter": ["def has_letter(w, x):\n    return x in w or (w != '' and has_letter(w[1:], x))"],
    "in_tree": ["def in_tree(x, t):\n    return f'[{x},' in str(t) or (t != [] and in_tree(x, t[1]))"],
    "count_up": [
        "def count_up(n, show=True):\n    if n:\n        count_up(n - 1, False)\n"
        "    if show:\n        print(*range(1, n + 1))"
    ],
    "my_hanoi": [
        "def my_hanoi(n, a, b, c, show=True):\n    if n:\n        my_hanoi(n - 1, a, b, c, False)\n"
        "    pegs = [a, b, c] if n % 2 else [a, c, b]\n    for k in range(1, 2**n * show):\n"
        "        move((k & -k).bit_length(), pegs[(k & k - 1) % 3], pegs[((k | k - 1) + 1) % 3])"
    ],
}
