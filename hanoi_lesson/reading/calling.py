"""The ways in which a solver might want to be called. We choose its pegs' names."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from inspect import Parameter
from itertools import product
from typing import Any

from ..messages import translatable
from ..puzzle import ROLES, Peg
from ..tracing.source import signature_of
from .roles import default_roles, meaning, names_both_ends, told_roles

Pegs = tuple[Any, ...]  # source, auxiliary, target


def _lists(n: int) -> list[list[int]]:
    return [list(range(n, 0, -1)), [], []]


@dataclass(frozen=True)
class PegKind:
    """A kind of peg: a word for it, the pegs' names, and the lists to pass in their place."""

    word: str
    names: Pegs = ("A", "B", "C")
    lists: Callable[[int], Any] | None = None


_LETTERS = PegKind(translatable("letters"))
_NUMBERS = [PegKind(translatable("numbers"), names) for names in [(1, 2, 3), (0, 1, 2)]]
_LISTS = [
    PegKind(translatable("lists"), lists=_lists),
    PegKind(translatable("lists"), lists=lambda n: [disks[::-1] for disks in _lists(n)]),
    PegKind(translatable("lists"), lists=lambda n: list(zip(_lists(n), "ABC"))),
]
# Any other parameter without a default gets a list for moves, a depth, the board, or a reporter.
_EXTRAS: list[Callable[[int, Pegs], Any]] = [
    lambda n, names: [],
    lambda n, names: 0,
    lambda n, names: dict(zip(names, _lists(n))),
    lambda n, names: print,
]


@dataclass(frozen=True)
class CallingConvention:
    """One way to call a solver."""

    parameters: list[Parameter]
    size: str | None
    roles: Mapping[str, str]  # from role to parameter
    kind: PegKind = _LETTERS
    extra: Callable[[int, Pegs], Any] = _EXTRAS[0]
    is_known: bool = False  # whether an exercise lays it down

    @property
    def gives_letters(self) -> bool:
        return self.kind is _LETTERS

    @property
    def names_suggest_the_roles(self) -> bool:
        return self.is_known or told_roles(self.roles.values()) == self.roles

    @property
    def names_prove_the_roles(self) -> bool:
        return self.is_known or names_both_ends(self.roles)

    @property
    def size_is_a_guess(self) -> bool:
        return self.size is not None and not self.is_known and meaning(self.size) != "size"

    @property
    def surely_takes_pegs(self) -> bool:
        """Whether the parameters that get the pegs cannot be mere options."""
        optional = {p.name for p in self.parameters if p.default is not p.empty}
        names = self.roles.values()
        return bool(names) and (bool(told_roles(names)) or optional.isdisjoint(names))

    def pegs(self, target: Peg | None) -> Pegs:
        """The names of source, auxiliary and target."""
        names = self.kind.names
        if target is None or self.kind.lists:
            return names
        others = [name for name in names if str(name) != str(target)]
        return *others[:2], next((name for name in names if name not in others), target)

    def arguments(self, n: int, names: Pegs) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """The positional and the keyword arguments for a tower of n."""
        pegs = zip(ROLES, self.kind.lists(n) if self.kind.lists else names)
        given = {self.size: n} | {self.roles[role]: peg for role, peg in pegs if role in self.roles}
        args = []
        kwargs = {}
        has_skipped_one = False
        for parameter in self.parameters:
            if parameter.name not in given and parameter.default is not parameter.empty:
                has_skipped_one = True
                continue
            value = given[parameter.name] if parameter.name in given else self.extra(n, names)
            if has_skipped_one or parameter.kind is parameter.KEYWORD_ONLY:
                kwargs[parameter.name] = value
            else:
                args.append(value)
        return tuple(args), kwargs


def _parameters(function: Callable[..., Any], usual: tuple[str, ...]) -> list[Parameter]:
    """Its named parameters. If a decorator hides them, the usual ones are assumed."""
    try:
        declared = list(signature_of(function).parameters.values())
    except ValueError:
        return []
    named = [p for p in declared if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    if declared and not named:
        return [Parameter(name, Parameter.POSITIONAL_ONLY) for name in usual]
    return named


def _with_pegs_only(
    function: Callable[..., Any], kinds: list[PegKind]
) -> Iterator[CallingConvention]:
    parameters = _parameters(function, ROLES)
    required = [p.name for p in parameters if p.default is p.empty]
    names = required or [p.name for p in parameters]
    if len(names) == 3:
        yield from (
            CallingConvention(parameters, None, default_roles(names), kind) for kind in kinds
        )


def _with_size(
    parameters: list[Parameter], size: str, kinds: list[PegKind]
) -> Iterator[CallingConvention]:
    required = [p.name for p in parameters if p.default is p.empty]
    others = [p.name for p in parameters if p.name != size and meaning(p.name) != "extra"]
    telling = [name for name in others if meaning(name) in ROLES]
    needed = [name for name in others if name in required]
    defaults = {p.name: p.default for p in parameters if type(p.default) in (str, int)}
    roles = told_roles(name for name in telling if name in defaults)
    if len(roles) == 3:
        own = PegKind(translatable("its defaults"), tuple(defaults[roles[role]] for role in ROLES))
        yield CallingConvention(parameters, size, roles, own)
    groups = [telling] if len(telling) == 3 and needed else [needed[:3], needed[-3:], others[:3]]
    for group in dict.fromkeys(tuple(group) for group in groups if len(group) != 1):
        extras = _EXTRAS if set(required) - {size, *group} else _EXTRAS[:1]
        for kind, extra in product(kinds if group else [_LETTERS], extras):
            yield CallingConvention(parameters, size, default_roles(group), kind, extra)


def conventions(
    function: Callable[..., Any], target: Peg | None, has_one_size: bool
) -> Iterator[CallingConvention]:
    """The ways worth trying, the likeliest first. A solver for one size takes just the pegs."""
    target_is_a_word = isinstance(target, str) and not target.isdigit()
    kinds = [_LETTERS, *_LISTS] if target_is_a_word else [_LETTERS, *_NUMBERS, *_LISTS]
    if has_one_size:
        yield from _with_pegs_only(function, kinds)
        return
    parameters = _parameters(function, ("n", *ROLES))
    sizes = [p.name for p in parameters if meaning(p.name) == "size"][:1]
    if not sizes:
        yield from _with_pegs_only(function, _LISTS)  # three lists need no n
        unclaimed = [p.name for p in parameters if meaning(p.name) not in ROLES]
        sizes = list(dict.fromkeys(unclaimed[:1] + unclaimed[-1:]))
    for size in sizes:
        yield from _with_size(parameters, size, kinds)
