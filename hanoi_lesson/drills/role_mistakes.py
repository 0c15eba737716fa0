"""The ordinary mistakes in following a call's arguments down through `hanoi`.

Each is a function of the first call, and of the path from it to the call that is asked for. A path
says, for each level, which of the two recursive calls is taken.
"""

from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

from ..messages import translatable
from ..tracing.records import Call

Path = tuple[int, ...]
Arguments = tuple[Any, ...]


class RoleMistake(NamedTuple):
    simulate: Callable[[Call, Path], list[Arguments]]
    belief: str  # for the teacher
    reply: str  # for the learner


def arguments_at(call: Call, path: Path) -> Arguments:
    for index in path:
        call = call.children[index]
    return tuple(call.arguments.values())


def _an_outer_call(first: Call, path: Path) -> list[Arguments]:
    return [arguments_at(first, path[:depth]) for depth in range(len(path))]


def _n_does_not_shrink(first: Call, path: Path) -> list[Arguments]:
    _, *pegs = arguments_at(first, path)
    return [(n, *pegs) for n, *_ in _an_outer_call(first, path)]


def _the_other_line(first: Call, path: Path) -> list[Arguments]:
    answers = (arguments_at(first, other) for other in product((0, 1), repeat=len(path)))
    return [answer for answer in answers if answer != arguments_at(first, path)]


ROLE_MISTAKES = [
    RoleMistake(
        _an_outer_call,
        translatable("The first call is the one asked for."),
        translatable(
            "Did you give the arguments of a caller? The question asks for the newest call."
        ),
    ),
    RoleMistake(
        _n_does_not_shrink,
        translatable("n does not get smaller."),
        translatable(
            "Your pegs are right, but your number is not. Each new call gets a smaller n."
        ),
    ),
    RoleMistake(
        _the_other_line,
        translatable("Both calls swap the same pegs."),
        translatable(
            "Did you use the other recursive call? The two lines swap different pegs. Read the line"
            " that the question names."
        ),
    ),
]
