"""The function that a quiz asks for.

Each has the same four parts: a base case, one call on the rest, a test of the first item, and a
result that uses the call. None is an exercise of the lesson, whose solutions are public.
"""

from random import Random
from typing import NamedTuple

from ...drills.program import Program, pick
from ...messages import tr, translatable


class Writing(NamedTuple):
    name: str
    task: str
    solution: Program
    empty_call: str


class _Task(NamedTuple):
    words: str
    if_empty: str
    test: str  # of the first item
    if_so: str
    if_not: str = "rest"


_SOLUTION = """
def {name}({items}):
    if len({items}) == 0:
        return {task.if_empty}
    rest = {name}({items}[1:])
    if {items}[0] {task.test}:
        return {task.if_so}
    return {task.if_not}

{name}({example})"""
_ON_NUMBERS = {
    "count_large": _Task(
        translatable("It returns how many numbers in the list are more than {n}."),
        if_empty="0",
        test="> {n}",
        if_so="rest + 1",
    ),
    "add_small": _Task(
        translatable("It returns the sum of those numbers that are less than {n}."),
        if_empty="0",
        test="< {n}",
        if_so="rest + numbers[0]",
    ),
    "multiply_others": _Task(
        translatable("It multiplies all the numbers that are not {n}, and returns the result."),
        if_empty="1",
        test="!= {n}",
        if_so="rest * numbers[0]",
    ),
    "keep_large": _Task(
        translatable("It returns a list of the numbers that are more than {n}. + joins two lists."),
        if_empty="[]",
        test="> {n}",
        if_so="[numbers[0]] + rest",
    ),
    "limit": _Task(
        translatable(
            "It returns the list, with each number above {n} changed to {n}. + joins two lists."
        ),
        if_empty="[]",
        test="> {n}",
        if_so="[{n}] + rest",
        if_not="[numbers[0]] + rest",
    ),
}
_ON_WORDS = {
    "hide": _Task(
        translatable("It returns the word, with each letter {n} changed to a star."),
        if_empty='""',
        test="== {n}",
        if_so='"*" + rest',
        if_not="word[0] + rest",
    ),
    "stretch": _Task(
        translatable("It returns the word, with each letter {n} written twice."),
        if_empty='""',
        test="== {n}",
        if_so="word[0] + word[0] + rest",
        if_not="word[0] + rest",
    ),
    "score": _Task(
        translatable("It returns the word's score: 3 for each letter {n}, and 1 for any other."),
        if_empty="0",
        test="== {n}",
        if_so="rest + 3",
        if_not="rest + 1",
    ),
}
_WORDS = {"a": "canal", "e": "seven", "o": "robot", "i": "mimic", "t": "start"}


def draw_writing(random: Random, neighbour: Writing | None) -> Writing:
    """A function to write, of another sort than the version before has."""
    tasks = _ON_NUMBERS | _ON_WORDS
    name = pick(random, [name for name in tasks if not neighbour or name != neighbour.name])
    if name in _ON_WORDS:
        letter = pick(random, [*_WORDS])
        blanks = {"items": "word", "example": f'"{_WORDS[letter]}"'}
        n = f'"{letter}"'
        empty = '""'
    else:
        limit = pick(random, range(3, 8))
        blanks = {"items": "numbers", "example": str([limit + 2, limit - 1, limit, 1, limit + 1])}
        n = str(limit)
        empty = "[]"
    task = tasks[name]
    template = _SOLUTION.format(name=name, task=task, **blanks).format(n=n)
    return Writing(
        name, tr(task.words, n=n), Program.from_template(template, random), f"{name}({empty})"
    )
