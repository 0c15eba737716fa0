"""The ways in which a solver might want to be called."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from ..puzzle import ROLES
from ..reading.roles import meaning, told_roles


def _lists(n: int) -> list[list[int]]:
    return [list(range(n, 0, -1)), [], []]


# What to pass as source, auxiliary and target.
PEGS: dict[str, Callable[[int], Any]] = {
    "letters": lambda n: "ABC",
    "numbers from 1": lambda n: (1, 2, 3),
    "numbers from 0": lambda n: (0, 1, 2),
    "lists": _lists,
    "lists, top first": lambda n: [disks[::-1] for disks in _lists(n)],
    "lists with names": lambda n: list(zip(_lists(n), "ABC")),
}
# What to pass for any other parameter without a default: somewhere to collect moves, a depth, the board, a reporter.
_EXTRAS: list[Callable[[int, Any], Any]] = [
    lambda n, pegs: [],
    lambda n, pegs: 0,
    lambda n, pegs: dict(zip(pegs, _lists(n))) if isinstance(pegs[0], str | int) else None,
    lambda n, pegs: print,
]
_UNNAMED = ("n", "argument_2", "argument_3", "argument_4")


@dataclass(frozen=True)
class Way:
    """One way to call a solver."""

    parameters: list[inspect.Parameter]
    size: str
    roles: dict[str, str]  # from role to parameter
    kind: str
    extra: Callable[[int, Any], Any]
    sure_of_size: bool
    sure_of_roles: bool

    def arguments(self, n: int) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """The positional and the keyword arguments for a tower of n."""
        pegs = PEGS[self.kind](n)
        given = {self.size: n} | {self.roles[role]: peg for role, peg in zip(ROLES, pegs) if role in self.roles}
        args, kwargs, skipped = [], {}, False
        for parameter in self.parameters:
            if parameter.name not in given and parameter.default is not parameter.empty:
                skipped = True
                continue
            value = given[parameter.name] if parameter.name in given else self.extra(n, pegs)
            if skipped or parameter.kind is parameter.KEYWORD_ONLY:
                kwargs[parameter.name] = value
            else:
                args.append(value)
        return tuple(args), kwargs


def ways(function: Callable[..., Any]) -> Iterator[Way]:
    """The ways worth trying, the likeliest first."""
    try:
        declared = list(inspect.signature(function).parameters.values())
    except ValueError:
        return
    parameters = [p for p in declared if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if declared and not parameters:  # a decorator has hidden the real parameters
        parameters = [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY) for name in _UNNAMED]
    names = [p.name for p in parameters]
    required = [p.name for p in parameters if p.default is p.empty]
    unclaimed = [name for name in names if meaning(name) not in ROLES]
    sizes = [name for name in names if meaning(name) == "size"][:1] or [*dict.fromkeys(unclaimed[:1] + unclaimed[-1:])]
    for size in sizes:
        others = [name for name in names if name != size and meaning(name) != "extra"]
        telling = [name for name in others if meaning(name) in ROLES]
        needed = [name for name in others if name in required]
        groups = [telling] if len(telling) == 3 and needed else [needed[:3], needed[-3:], others[:3]]
        for group in dict.fromkeys(tuple(group) for group in groups if len(group) != 1):
            told = told_roles(group)
            roles = told or dict(zip(ROLES if len(group) == 3 else ROLES[::2], group))
            extras = _EXTRAS if set(required) - {size, *group} else _EXTRAS[:1]
            for kind, extra in product(PEGS if group else ["letters"], extras):
                yield Way(parameters, size, roles, kind, extra, len(sizes) == 1, bool(told) or not group)


def how_to_adapt(function: Callable[..., Any]) -> str:
    """Advice for a solver that could not be called, or read, with an example that fits its parameters."""
    name = name if (name := getattr(function, "__name__", "")).isidentifier() else "mine"
    way, pegs = next(ways(function), None), iter(['"A"', '"C"', '"B"'])
    arguments = ["n" if p.name == way.size else next(pegs, "…") for p in way.parameters] if way else ["n"]
    return (
        "check needs a function of n that prints or returns one move at a time. If yours needs help, wrap it:"
        f"\n    check(lambda n: {name}({', '.join(arguments)}))"
    )
