"""The ways in which a solver might want to be called."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from ..messages import translatable
from ..puzzle import ROLES, Peg
from ..tracing.source import signature_of
from .roles import default_roles, meaning, told_roles

Pegs = tuple[Any, ...]  # source, auxiliary, target


def _lists(n: int) -> list[list[int]]:
    return [list(range(n, 0, -1)), [], []]


@dataclass(frozen=True)
class PegKind:
    """A kind of peg: the pegs' names, and what to pass for them."""

    word: str
    names: Pegs
    values: Callable[[int, Pegs], Any] = lambda n, names: names


PEG_KINDS = [
    PegKind(translatable("letters"), tuple("ABC")),
    PegKind(translatable("numbers"), (1, 2, 3)),
    PegKind(translatable("numbers"), (0, 1, 2)),
    PegKind(translatable("lists"), tuple("ABC"), lambda n, names: _lists(n)),
    PegKind(
        translatable("lists"), tuple("ABC"), lambda n, names: [disks[::-1] for disks in _lists(n)]
    ),
    PegKind(translatable("lists"), tuple("ABC"), lambda n, names: list(zip(_lists(n), names))),
]
# What to pass for any other parameter without a default: somewhere to collect moves, a depth, the
# board, a reporter.
_EXTRAS: list[Callable[[int, Pegs], Any]] = [
    lambda n, names: [],
    lambda n, names: 0,
    lambda n, names: dict(zip(names, _lists(n))),
    lambda n, names: print,
]


@dataclass(frozen=True)
class CallingConvention:
    """One way to call a solver."""

    parameters: list[inspect.Parameter]
    size: str | None
    roles: Mapping[str, str]  # from role to parameter
    kind: PegKind
    extra: Callable[[int, Pegs], Any] = _EXTRAS[0]
    is_known: bool = False  # whether an exercise lays it down

    @property
    def names_tell_the_roles(self) -> bool:
        return self.is_known or told_roles(self.roles.values()) == self.roles

    def pegs(self, target: Peg | None) -> Pegs:
        """The names of source, auxiliary and target."""
        names = self.kind.names
        if target is None or self.kind.word == "lists":
            return names
        others = [name for name in names if str(name) != str(target)]
        return *others[:2], next((name for name in names if name not in others), target)

    def arguments(self, n: int, names: Pegs) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """The positional and the keyword arguments for a tower of n."""
        pegs = zip(ROLES, self.kind.values(n, names))
        given = {self.size: n} | {self.roles[role]: peg for role, peg in pegs if role in self.roles}
        args, kwargs, skipped = [], {}, False
        for parameter in self.parameters:
            if parameter.name not in given and parameter.default is not parameter.empty:
                skipped = True
                continue
            value = given[parameter.name] if parameter.name in given else self.extra(n, names)
            if skipped or parameter.kind is parameter.KEYWORD_ONLY:
                kwargs[parameter.name] = value
            else:
                args.append(value)
        return tuple(args), kwargs


def _parameters(function: Callable[..., Any], hidden: int) -> list[inspect.Parameter]:
    """Its named parameters. If a decorator hides them, so many are assumed."""
    try:
        declared = list(signature_of(function).parameters.values())
    except ValueError:
        return []
    named = [p for p in declared if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    assumed = [
        inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY)
        for name in ("n", *ROLES)[-hidden:]
    ]
    return assumed if declared and not named else named


def conventions_with_pegs_only(function: Callable[..., Any]) -> list[CallingConvention]:
    parameters = _parameters(function, 3)
    names = tuple(p.name for p in parameters if p.default is p.empty) or tuple(
        p.name for p in parameters
    )
    return [
        CallingConvention(parameters, None, default_roles(names), kind)
        for kind in PEG_KINDS
        if len(names) == 3
    ]


def conventions(function: Callable[..., Any]) -> Iterator[CallingConvention]:
    """The ways worth trying, the likeliest first."""
    parameters = _parameters(function, 4)
    names = [p.name for p in parameters]
    required = [p.name for p in parameters if p.default is p.empty]
    unclaimed = [name for name in names if meaning(name) not in ROLES]
    sized = [name for name in names if meaning(name) == "size"][:1]
    if not sized:  # three lists need no n
        yield from (
            convention
            for convention in conventions_with_pegs_only(function)
            if convention.kind.word == "lists"
        )
    for size in sized or dict.fromkeys(unclaimed[:1] + unclaimed[-1:]):
        others = [name for name in names if name != size and meaning(name) != "extra"]
        telling = [name for name in others if meaning(name) in ROLES]
        needed = [name for name in others if name in required]
        defaults = {p.name: p.default for p in parameters if type(p.default) in (str, int)}
        if len(roles := told_roles(name for name in telling if name in defaults)) == 3:
            yield CallingConvention(
                parameters,
                size,
                roles,
                PegKind(
                    translatable("its defaults"), tuple(defaults[roles[role]] for role in ROLES)
                ),
            )
        groups = (
            [telling] if len(telling) == 3 and needed else [needed[:3], needed[-3:], others[:3]]
        )
        for group in dict.fromkeys(tuple(group) for group in groups if len(group) != 1):
            extras = _EXTRAS if set(required) - {size, *group} else _EXTRAS[:1]
            for kind, extra in product(PEG_KINDS if group else PEG_KINDS[:1], extras):
                yield CallingConvention(parameters, size, default_roles(group), kind, extra)
