"""Finds the function that does a solver's work, and the role of each of its parameters."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import NamedTuple

from ..puzzle import ROLES
from ..tracing.records import Call, Trace
from .pegs import on_board_names
from .roles import default_roles, meaning

STRAY = "[…]"  # stands for a list that is none of the pegs


class Promise(NamedTuple):
    """What a call undertakes: to move a tower of n from source to target."""

    n: int
    source: str
    auxiliary: str
    target: str


def _is_name(value: object) -> bool:
    return (type(value) is str and 0 < len(value) < 100) or (
        type(value) is int and abs(value) < 10**6
    )


@dataclass(frozen=True)
class Worker:
    """The function that does the work. Without `roles`, its parameters are not a size and pegs."""

    calls: list[Call]
    size: str | None = None  # the parameter that holds the number of disks
    roles: Mapping[str, str] = field(default_factory=dict)  # from role to parameter
    list_names: Mapping[int, str] = field(default_factory=dict)  # for pegs that are lists
    pegs: tuple[str, ...] = ()  # all that its calls hand around, as first seen

    def peg(self, call: Call, parameter: str) -> str:
        """The name of the peg that a call got for this parameter."""
        if self.list_names:
            return self.list_names.get(call.lists.get(parameter, -1), STRAY)
        return str(value) if _is_name(value := call.arguments[parameter]) else "?"

    def promise(self, call: Call) -> Promise | None:
        """What this call undertakes, if its arguments say."""
        if (
            not self.roles
            or call.code is not self.calls[0].code
            or type(n := call.arguments[self.size or ""]) is not int
        ):
            return None
        pegs = {role: self.peg(call, parameter) for role, parameter in self.roles.items()}
        spare = (
            next(str(peg) for peg in on_board_names(*self.pegs) if peg not in pegs.values())
            if len(pegs) == 2
            else ""
        )
        return Promise(n, pegs["source"], pegs.get("auxiliary", spare), pegs["target"])

    def agreement(self, moves: list[tuple[Call, int, str, str]]) -> int:
        """How many of these agree with the roles: the first call, the last, each moving line."""
        own = self.promise(self.calls[0])
        below = [
            promise[1:] for child in self.calls[0].children if (promise := self.promise(child))
        ]
        if own is None:
            return 0
        first = below[:1] == [(own.source, own.target, own.auxiliary)]
        last = below[1:][-1:] == [(own.auxiliary, own.source, own.target)]
        astray = {
            line
            for call, line, *pegs in moves
            if not (job := self.promise(call)) or [*job[1::2]] != pegs
        }
        return first + last + len({line for _, line, _, _ in moves} - astray)

    def best_roles(self, moves: list[tuple[Call, int, str, str]]) -> "Worker":
        """With the roles that most witnesses bear out.

        A tie goes to the names, or else to the lesson's order.
        """
        orders = permutations(self.roles.values())
        return max(
            (replace(self, roles=dict(zip(self.roles, order))) for order in orders),
            key=lambda w: w.agreement(moves),
        )


def _shrinks(calls: list[Call], name: str) -> bool:
    steps = [
        (call.arguments[name], call.parent.arguments.get(name))
        for call in calls[1:20]
        if call.parent
    ]
    return all(
        type(own) is int and type(callers) is int and own < callers for own, callers in steps
    )


def _guessed_roles(first: Call, size: str | None) -> dict[str, str]:
    """The pegs are the parameters that are named as such, or else those of the commonest type."""
    names = [
        name for name in first.arguments if name not in (size, "self") and meaning(name) != "extra"
    ]
    names = [name for name in names if _is_name(first.arguments[name]) or name in first.lists]
    pegs = [name for name in names if meaning(name) in ROLES]
    if len(pegs) != 3:
        kinds = Counter(type(first.arguments[name]) for name in pegs or names)
        pegs = [
            name for name in names if type(first.arguments[name]) is kinds.most_common(1)[0][0]
        ][:3]
    return default_roles(pegs)


def _list_names(trace: Trace, lists: list[int]) -> dict[int, str]:
    """The pegs' names: A, B and C for lists that were handed in, or else their own."""
    own = {which: trace.lists[which].name for which in lists}
    handed_in = {*lists} <= {*trace.root.lists.values()}
    return dict(zip(lists, "ABC")) if handed_in or len({*own.values()}) < len(own) else own


def find_worker(trace: Trace, roles: Mapping[str, str] | None = None) -> Worker:
    """The function called most.

    `roles` are those of the first call's parameters, if they are known.
    """
    ((code, _),) = Counter(call.code for call in trace.calls[1:200] or trace.calls).most_common(1)
    calls = [call for call in trace.calls if call.code is code]
    first = calls[0]
    given_lists = [
        trace.root.lists[name] for name in (roles or {}).values() if name in trace.root.lists
    ]
    known = (
        dict(roles)
        if roles and first is trace.root and {*roles.values()} <= {*first.arguments}
        else {}
    )
    numbers = [
        name
        for name, value in first.arguments.items()
        if type(value) is int and name not in known.values()
    ]
    numbers = [name for name in numbers if meaning(name) not in ROLES]
    size = max(
        numbers, key=lambda name: (meaning(name) == "size", _shrinks(calls, name)), default=None
    )
    roles = known or _guessed_roles(first, size)
    if size is None or len(roles) < 2:
        return Worker(calls)
    lists = [first.lists[name] for name in roles.values() if name in first.lists]
    if {*lists} == {*given_lists}:  # an inner helper may take them in another order
        lists = given_lists
    worker = Worker(
        calls, size, roles, _list_names(trace, lists) if len(lists) == len(roles) else {}
    )
    if len({worker.peg(first, name).lower() for name in roles.values()}) < len(roles):
        return Worker(calls)
    seen = (worker.peg(call, name) for call in calls[:50] for name in roles.values())
    return replace(worker, pegs=tuple(dict.fromkeys(seen)))
