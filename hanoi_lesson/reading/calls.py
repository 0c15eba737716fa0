"""Finds the function that does a solver's work, and the role of each of its parameters."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations

from ..puzzle import ROLES
from ..replay import ClaimedMove
from ..runs import STRAY, MoveOrigin, Promise
from ..tracing.records import Call, Trace
from .roles import default_roles, meaning
from .towers import on_board_names


def _is_name(value: object) -> bool:
    if type(value) is str:
        return 0 < len(value) < 100
    return type(value) is int and abs(value) < 10**6


@dataclass(frozen=True)
class Worker:
    """The function that does the work. Without `roles`, its parameters are not a size and pegs."""

    calls: list[Call]
    size: str = ""  # the parameter that holds the number of disks
    roles: Mapping[str, str] = field(default_factory=dict)  # from role to parameter
    list_names: Mapping[int, str] = field(default_factory=dict)  # for pegs that are lists
    pegs: tuple[str, ...] = ()  # all that its calls hand around, as first seen

    def peg(self, call: Call, parameter: str) -> str:
        """The name of the peg that a call got for this parameter."""
        if self.list_names:
            return self.list_names.get(call.lists.get(parameter, -1), STRAY)
        value = call.arguments[parameter]
        return str(value) if _is_name(value) else "?"

    def promise(self, call: Call) -> Promise | None:
        """What this call undertakes, if its arguments say."""
        if not self.roles or call.code is not self.calls[0].code:
            return None
        if type(n := call.arguments[self.size]) is not int:
            return None
        pegs = {role: self.peg(call, parameter) for role, parameter in self.roles.items()}
        if "auxiliary" not in pegs:
            unused = (peg for peg in on_board_names(*self.pegs) if peg not in pegs.values())
            pegs["auxiliary"] = str(next(unused))
        return Promise(n, **pegs)

    def _witnesses(self, moves: list[tuple[MoveOrigin, ClaimedMove]]) -> int:
        """How well the run bears out these roles.

        The top call's first and last smaller calls each give a point if they get the pegs that the
        roles predict. So does each line whose moves all go from source to target.
        """
        if (own := self.promise(self.calls[0])) is None:
            return 0
        below = [job[1:] for job in map(self.promise, self.calls[0].children) if job]
        first = bool(below) and below[0] == (own.source, own.target, own.auxiliary)
        last = len(below) > 1 and below[-1] == (own.auxiliary, own.source, own.target)
        lines = {origin.line for origin, _ in moves}
        for origin, claim in moves:
            job = self.promise(origin.call)
            if not job or (job.source, job.target) != (claim.source, claim.target):
                lines.discard(origin.line)
        return first + last + len(lines)

    def with_best_roles(
        self, origins: Sequence[MoveOrigin], claims: Sequence[ClaimedMove]
    ) -> "Worker":
        """The worker with the roles that most witnesses bear out. A tie leaves them as they are."""
        moves = list(zip(origins[:50], claims))
        orders = permutations(self.roles.values())
        workers = (replace(self, roles=dict(zip(self.roles, order))) for order in orders)
        return max(workers, key=lambda worker: worker._witnesses(moves))


def _shrinks(calls: list[Call], name: str) -> bool:
    """Whether this argument is smaller in each call than in its caller."""
    steps = [
        (call.arguments[name], call.parent.arguments.get(name))
        for call in calls[1:20]
        if call.parent
    ]
    return all(type(own) is type(callers) is int and own < callers for own, callers in steps)


def _size_parameter(calls: list[Call], pegs: Mapping[str, str]) -> str | None:
    """The whole number that is named as a size; or else one that shrinks; or else the first."""
    numbers = [name for name, value in calls[0].arguments.items() if type(value) is int]
    numbers = [name for name in numbers if name not in pegs.values() and meaning(name) not in ROLES]
    numbers = [name for name in numbers if meaning(name) == "size"] or numbers
    numbers = [name for name in numbers if _shrinks(calls, name)] or numbers
    return numbers[0] if numbers else None


def _guessed_roles(first: Call, size: str | None) -> dict[str, str]:
    """The pegs are the parameters that are named as such, or else those of the commonest type."""
    values = first.arguments
    names = [name for name in values if name not in (size, "self") and meaning(name) != "extra"]
    names = [name for name in names if _is_name(values[name]) or name in first.lists]
    pegs = [name for name in names if meaning(name) in ROLES]
    if names and len(pegs) != 3:
        ((commonest, _),) = Counter(type(values[name]) for name in pegs or names).most_common(1)
        pegs = [name for name in names if type(values[name]) is commonest][:3]
    return default_roles(pegs)


def _list_names(trace: Trace, lists: list[int], known: Mapping[str, str]) -> dict[int, str]:
    """The names of pegs that are lists: A, B and C if they were handed in, or else their own."""
    handed_in = trace.root.lists
    in_order = [handed_in[name] for name in known.values() if name in handed_in]
    if set(lists) == set(in_order):  # an inner helper may take them in another order
        lists = in_order
    own = {which: trace.lists[which].name for which in lists}
    if set(lists) <= set(handed_in.values()) or len(set(own.values())) < len(own):
        return dict(zip(lists, "ABC"))
    return own


def find_worker(trace: Trace, known: Mapping[str, str]) -> Worker:
    """The function called most. `known` has the roles of the first call's parameters, or none."""
    ((code, _),) = Counter(call.code for call in trace.calls[1:200] or trace.calls).most_common(1)
    calls = [call for call in trace.calls if call.code is code]
    first = calls[0]
    roles = known if first is trace.root and set(known.values()) <= set(first.arguments) else {}
    size = _size_parameter(calls, roles)
    roles = roles or _guessed_roles(first, size)
    if size is None or len(roles) < 2:
        return Worker(calls)
    lists = [first.lists[name] for name in roles.values() if name in first.lists]
    list_names = _list_names(trace, lists, known) if len(lists) == len(roles) else {}
    worker = Worker(calls, size, roles, list_names)
    if len({worker.peg(first, name).lower() for name in roles.values()}) < len(roles):
        return Worker(calls)
    seen = (worker.peg(call, name) for call in calls[:50] for name in roles.values())
    return replace(worker, pegs=tuple(dict.fromkeys(seen)))
