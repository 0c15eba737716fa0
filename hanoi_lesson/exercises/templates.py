"""The small recursions that drills and quizzes ask about.

A template is code, and on its last line a call. In both, {a|b} stands for either a or b, and a name
in capitals for one of `VALUES`. Each is short enough to work by hand, whatever is chosen.
"""

from itertools import permutations


def _lists(length: int) -> list[str]:
    return [str([*row]) for row in permutations([1, 2, 3, 5, 6, 8], length)]


def _quoted(words: str) -> list[str]:
    return [f'"{word}"' for word in words.split()]


VALUES = {
    "WORD3": _quoted("peg top cat dog sun map red box key pen cup hat ice owl run sky"),
    "WORD4": _quoted("disk fish lamp rock wind gold milk star blue king ship rain desk frog"),
    "WORD5": _quoted("tower plant house night river cloud bread stone chair music"),
    "LIST3": _lists(3),
    "LIST4": _lists(4),
    "LIST5": _lists(5),
    "PEGS": [
        ", ".join(_quoted(" ".join(order)))
        for pegs in ("ABC", "XYZ", "PQR", "DEF")
        for order in permutations(pegs)
    ],
}

RETURNING = {
    "multiply and add": """
def f(n):
    if n == 0:
        return {1|2|3|4|5}
    rest = f(n - 1)
    return {2|3} * rest {+|-} n

f({2|3|4})""",
    "subtract": """
def f(n):
    if n <= 1:
        return {2|3|4|5|6}
    rest = f(n {- 1|- 2|// 2})
    return {n|2 * n|n * n} - rest

f({4|5|6})""",
    "digits": """
def f(n):
    if n < 10:
        return n
    rest = f(n // 10)
    return {2|3|10} * rest + n % 10

f({1|2|3|4}{1|2|5|7}{3|4|6|8})""",
    "letters": """
def f(word):
    if len(word) == 1:
        return {word|word + word|"x"}
    rest = f(word[1:])
    return {rest + word[0]|word[0] + rest + word[0]|rest + word[0] + word[0]}

f({WORD3|WORD4})""",
    "list of numbers": """
def f(n):
    if n <= 1:
        return [{0|1|9}]
    rest = f(n {- 1|- 2|// 2})
    return {rest + [n]|[n] + rest|rest + [2 * n]|[n] + rest + [n]}

f({4|5|6})""",
    "list": """
def f(items):
    if len(items) == 1:
        return items[0]
    rest = f(items[1:])
    return {2 * rest + items[0]|items[0] - rest|3 * rest - items[0]}

f({LIST3|LIST4})""",
    "two numbers": """
def f(n):
    if n <= 1:
        return {1|2|3|4|5}
    first = f(n - {1|2})
    second = f(n - 2)
    return {first|2 * first|3 * first} + second {+|-} n

f({3|4})""",
    "halves": """
def f(items):
    if len(items) == 1:
        return items[0]
    half = len(items) // 2
    left = f(items[:half])
    right = f(items[half:])
    return {left - right|2 * left + right|left + 3 * right}

f({LIST3|LIST4})""",
    "two words": """
def f(word):
    if len(word) <= 1:
        return word
    first = f(word[1:])
    second = f(word[2:])
    return {first + word[0] + second|second + first + word[0]|second + word[0] + first}

f(WORD3)""",
}

PRINTING = {
    "after": """
def f(n):
    if n > 0:
        f(n {- 1|- 2|- 3|// 2})
        print({n|2 * n|n + 1|n * n})

f({4|5|6|7|8|9})""",
    "before and after": """
def f(n):
    if n <= 1:
        print({0|1|9})
    else:
        print({n|2 * n|n + 10})
        f(n {- 1|- 2|// 2})
        print({n|n - 1|n + 1})

f({3|4|5|6})""",
    "digits": """
def f(n):
    if n >= 10:
        f(n // 10)
    print({n % 10|n})

f({1|2|3|4}{0|5|7}{6|8|9})""",
    "letters": """
def f(word):
    if len(word) > 1:
        print(word[0])
        f({word[1:]|word[:-1]})
    print({word[0]|word[-1]|word})

f({WORD3|WORD4})""",
    "list": """
def f(items):
    if len(items) > 1:
        f({items[1:]|items[:-1]})
    print({items[0]|items[-1]|2 * items[0]})

f({LIST3|LIST4})""",
    "between": """
def f(n):
    if n > {0|1|2}:
        f(n - {1|2})
        print({n|2 * n|n + 10})
        f(n {- 2|- 3|// 2})

f({3|4|5})""",
    "two words": """
def f(word):
    if len(word) > 0:
        f(word[1:])
        print({word[0]|word})
        f(word[2:])

f(WORD3)""",
    "after two": """
def f(n):
    if n > {0|1|2}:
        f(n - {1|2})
        f(n {- 2|- 3|// 2})
        print({n|2 * n|n + 10})

f({3|4|5})""",
}

# For questions on the number of calls and of frames.
COUNTING = {
    "down": """
def f(n):
    if n <= {0|1|2|3}:
        return 0
    return 1 + f(n - {2|3|4})

f({7|8|9|10|11|12|13})""",
    "divide": """
def f(n):
    if n {== 0|<= 1|< 3}:
        return
    print(n)
    f(n // {2|3})

f({9|12|15|17|20|26|31|40})""",
    "letters": """
def f(word):
    if len(word) <= {0|1}:
        return word
    return f({word[1:]|word[2:]|word[1:-1]}) + word[0]

f({WORD4|WORD5})""",
    "list": """
def f(items):
    if len(items) <= {0|1}:
        return 0
    return items[0] + f({items[1:]|items[2:]})

f({LIST4|LIST5})""",
    "two numbers": """
def f(n):
    if n <= {1|2|3}:
        return {1|n}
    return f(n - {2|3}) {+|*} f(n - 1)

f({4|5|6})""",
    "between": """
def f(n):
    if n > {1|2|3}:
        f(n {- 3|// 3|// 2})
        print(n)
        f(n - {1|2})

f({4|5|6|7})""",
    "halves": """
def f(items):
    if len(items) == 1:
        return items[0]
    half = len(items) // 2
    return f(items[:half]) + f(items[half:])

f({LIST3|LIST4|LIST5})""",
    "two words": """
def f(word):
    if len(word) > {0|1}:
        f(word[2:])
        f(word[1:])
        print(word[0])

f({WORD3|WORD4})""",
}

HANOI = {
    "hanoi": """
def hanoi(n, source, auxiliary, target):
    if n == 1:
        move(1, source, target)
    else:
        hanoi(n - 1, source, target, auxiliary)
        move(n, source, target)
        hanoi(n - 1, auxiliary, source, target)

def move(disk, source, target):
    print(disk, source, target)

hanoi({3|4}, PEGS)"""
}
HANOI_CALL_LINES = (5, 7)

# Level 1 is no harder than the lesson's first examples: one call on n - 1, with small numbers.
EASY_RETURNING = {
    "add": """
def f(n):
    if n == {0|1}:
        return {1|2|3|4|5}
    else:
        return {f(n - 1) + 2|f(n - 1) + 5|f(n - 1) + 10|n + f(n - 1)}

f({2|3|4})""",
    "multiply": """
def f(n):
    if n == {0|1}:
        return {1|2|3|5}
    else:
        return {2|n} * f(n - 1)

f({2|3})""",
}
EASY_PRINTING = {
    "after": """
def f(n):
    if n == {0|1}:
        print({0|9})
    else:
        f(n - 1)
        print({n|2 * n|10 * n|n + 10})

f({2|3|4})""",
    "before and after": """
def f(n):
    if n > {0|1}:
        print(n)
        f(n - 1)
        print({n|10 * n|n + 10})

f({2|3|4})""",
}
EASY_COUNTING = {
    "returning": """
def f(n):
    if n == {0|1|2}:
        return {0|1}
    else:
        return {n +|2 *} f(n - 1)

f({3|4|5})""",
    "printing": """
def f(n):
    if n > {0|1|2}:
        print(n)
        f(n - 1)

f({3|4|5|6})""",
}
EASY_HANOI = {"hanoi": HANOI["hanoi"].replace("{3|4}", "{2|3}")}
