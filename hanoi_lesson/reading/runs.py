"""Reads a trace as a Hanoi run: which parameter has which role, and which call made which move."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..puzzle import MOST_DISKS, ROLES, Board
from ..replay import Claim, replay
from ..tracing.records import Call, Trace
from .channels import channels, transfers
from .numbering import renumbered
from .pegs import on_board_names
from .reader import read_lines
from .reading import Known, Reading
from .roles import meaning, told_roles
from .text import Unreadable


class Promise(NamedTuple):
    """What a call undertakes: to move a tower of n from source to target."""

    n: int
    source: str
    auxiliary: str
    target: str


class Maker(NamedTuple):
    """Where a move was made: just after which event, by which call, at which line."""

    event: int
    call: Call
    line: int


@dataclass
class Run:
    """A trace, as Hanoi. Without a `reading`, no moves were found, and `unreadable` may say why."""

    first: Call  # the outermost call of the function that does the work
    size: str | None = None  # the parameter that holds the number of disks
    roles: dict[str, str] = field(default_factory=dict)  # from role to parameter
    told: bool = False  # whether the roles were known before any move was read
    pegs: tuple[str, ...] = ()
    list_names: dict[int, str] = field(default_factory=dict)  # for pegs that are lists
    reading: Reading | None = None
    makers: list[Maker] = field(default_factory=list)
    unreadable: str = ""
    capacity: int | None = None  # how many disks the solver's own lists hold

    def peg(self, call: Call, parameter: str) -> str:
        """The name of the peg that a call got for this parameter."""
        value = call.arguments[parameter]
        return self.list_names.get(call.lists.get(parameter, -1)) or (str(value) if _is_name(value) else "?")

    def promise(self, call: Call) -> Promise | None:
        """What this call undertakes, if its arguments say."""
        if not self.roles or call.code is not self.first.code or type(n := call.arguments[self.size or ""]) is not int:
            return None
        pegs = {role: self.peg(call, parameter) for role, parameter in self.roles.items()}
        spare = next((peg for peg in self.pegs if peg not in pegs.values()), "?")
        return Promise(n, pegs["source"], pegs.get("auxiliary", spare), pegs["target"])


def _is_name(value: object) -> bool:
    return type(value) in (str, int) and value != "" and not (isinstance(value, int) and abs(value) > 10**6)


def _parameters(trace: Trace, first: Call) -> tuple[str | None, list[str]]:
    """The parameter that holds the size, and those that hold pegs."""
    numbers = [name for name, value in first.arguments.items() if type(value) is int]
    siblings = [call for call in trace.calls[:200] if call.code is first.code]

    def shrinks(name: str) -> bool:
        steps = [(c.arguments[name], c.parent.arguments.get(name)) for c in siblings if c is not first and c.parent]
        return all(type(a) is type(b) is int and a < b for a, b in steps)

    unclaimed = [name for name in numbers if meaning(name) not in ROLES]
    size = max(unclaimed, key=lambda name: (meaning(name) == "size", shrinks(name)), default=None)
    others = [
        name
        for name, value in first.arguments.items()
        if name not in (size, "self") and meaning(name) != "extra" and (_is_name(value) or name in first.lists)
    ]
    telling = [name for name in others if meaning(name) in ROLES]
    kinds = Counter(type(first.arguments[name]) for name in telling or others)
    pegs = [name for name in others if type(first.arguments[name]) is kinds.most_common(1)[0][0]]
    pegs = telling if len(telling) == 3 else pegs[:3]
    return size, pegs if size and len(pegs) > 1 else []


def _from_lists(trace: Trace, run: Run, known: Known) -> tuple[Reading, list[int]] | None:
    """The moves, if the pegs are lists that the solver pops and appends to."""
    moves, held = transfers(trace, None if run.first is trace.root else trace.root)
    if not moves or not held:
        return None
    names = {which: run.list_names.get(which, trace.lists[which].name) for move in moves for which in move[2:]}
    if not (promised := set(names.values()) <= set(known.pegs)) and len(set(names.values())) < len(names):
        names = dict(zip(sorted(names), "ABCDEFGHIJKL"))
    ranks = {item: rank for rank, item in enumerate(sorted(held), 1)} if {*map(type, held)} == {int} else {}
    claims = [Claim(None, names[source], names[target]) for _, _, source, target in moves]
    pegs = on_board_names(*(known.pegs if promised else names.values()))
    n, run.capacity = known.disks or min(len(held), MOST_DISKS), len(held)
    start = Board.tower(n, pegs, on=known.source if promised and known.source else claims[0].source)
    disks = [ranks.get(item) if ranks else None for _, item, _, _ in moves]
    if trace.lists[moves[0][2]].before[-1:] == [moves[0][1]] and not run.list_names:  # its own disks, its own numbers
        disks = renumbered(disks, [move.disk for move in replay(start, claims).moves], len(held))
    claims = [claim._replace(disk=disk) for claim, disk in zip(claims, disks)]
    events = [move[0] for move in moves]
    return Reading(claims, list(range(len(claims))), replay(start, claims), known.target if promised else None), events


def _read_moves(trace: Trace, run: Run, known: Known) -> None:
    """Fill in the run's moves from the channel that fares best."""
    found = [made] if (made := _from_lists(trace, run, known)) else []
    run.unreadable = ""
    for said in channels(trace):
        if any(reading.problem is None for reading, _ in found):
            break
        lines, events = [line.text for line in said[:20_000]], [line.event for line in said]
        lists_as_pegs, fitted = bool(run.list_names), False
        if known.pegs and not lists_as_pegs:
            try:
                found.append((read_lines(lines, known), events))
                fitted = True
            except Unreadable as reason:
                run.unreadable = str(reason)
        if not lists_as_pegs and not (fitted and found[-1][0].problem is None):
            try:  # The solver may have names of its own for the pegs.
                free = read_lines(lines, Known(known.disks, from_function=True))
            except Unreadable as reason:
                run.unreadable = run.unreadable or str(reason)
                continue
            named = {str(peg).lower() for claim in free.claims for peg in claim[1:]}
            own_names = not named <= {peg.lower() for peg in known.pegs}
            if (own_names or run.first is not trace.root) if free.problem is None else (own_names and not fitted):
                found.append((free, events))
    run.reading, run.makers = None, []
    if found:
        run.reading, events = max(found, key=lambda pair: (pair[0].problem is None, pair[0].fit))
        for index in (events[line] for line in run.reading.lines):
            kind, call, line, _ = trace.events[index]
            back = kind == "return" and call.parent is not None
            run.makers.append(Maker(index, call.parent or call, call.line) if back else Maker(index, call, line))


def _roles_by_one_disk(run: Run, parameters: list[str]) -> dict[str, str]:
    """The roles, from where a call for one disk moved it. Failing that, the lesson's order."""
    moves = Counter(maker.call for maker in run.makers)
    for maker, claim in zip(run.makers, run.reading.claims if run.reading else []):
        call = maker.call
        if call.code is run.first.code and call.arguments[run.size or ""] == 1 and moves[call] == 1:
            holder = {run.peg(call, parameter): parameter for parameter in parameters}
            source, target = holder.get(str(claim.source)), holder.get(str(claim.target))
            if source and target and source != target:
                spare = [parameter for parameter in parameters if parameter not in (source, target)]
                parameters = [source, *spare, target]
                break
    return dict(zip(ROLES if len(parameters) == 3 else ROLES[::2], parameters))


_read: WeakKeyDictionary[Trace, Run] = WeakKeyDictionary()


def read_run(trace: Trace, disks: int | None = None, roles: dict[str, str] | None = None) -> Run:
    """The trace read as Hanoi. It is read once, so that pictures of a verdict's trace agree with the verdict."""
    if not isinstance(trace, Trace):
        raise TypeError('This needs a trace of a run, such as trace(hanoi, 3, "A", "B", "C").')
    if trace in _read:
        return _read[trace]
    ranked = Counter(call.code for call in trace.calls[:200] if len(trace.calls) == 1 or call is not trace.root)
    first = next(call for call in trace.calls if call.code is ranked.most_common(1)[0][0])
    size, parameters = _parameters(trace, first)
    told = told_roles(parameters)
    if not roles or not set(roles.values()) <= set(parameters) or first is not trace.root:
        roles = told
    run = _read[trace] = Run(first, size, dict(roles), bool(roles))
    parameters = list(roles.values()) or parameters
    if all(parameter in first.lists for parameter in parameters):
        run.list_names = {first.lists[parameter]: name for parameter, name in zip(parameters, "ABC")}
    pegs = [run.peg(first, parameter) for parameter in parameters]
    if len(pegs) == 2:  # the third peg is worked out, and shows in the later calls
        later = (run.peg(c, p) for c in trace.calls[:20] if c.code is first.code for p in parameters)
        pegs += [peg for peg in later if peg not in pegs][:1]
    n = first.arguments[size] if size and pegs and disks is None else disks
    if len({peg.lower() for peg in pegs}) < len(pegs) or not 0 <= (n or 0) <= MOST_DISKS:
        run.roles = {}
        return run
    run.pegs = tuple(map(str, on_board_names(*pegs))) if pegs else ()
    known = Known(n, pegs=run.pegs, from_function=True)
    if pegs and not roles:
        _read_moves(trace, run, known)
        run.roles = _roles_by_one_disk(run, parameters)
    if promise := run.promise(first):
        known = replace(known, source=promise.source, target=promise.target)
    _read_moves(trace, run, known)
    if run.reading and promise and (run.reading.target != promise.target or promise.n != n):
        run.roles = {}  # the moves do not speak of the pegs and disks that the parameters hold
    return run


def hanoi_run(trace: Trace) -> Run | None:
    """The run, with its moves replayed, if this trace is of a Hanoi solver at all."""
    run = read_run(trace)
    promise, reading = run.promise(run.first), run.reading
    if reading is None:
        if not (promise and run.told and (len(run.roles) == 3 or not promise.source.isdigit())):
            return None
        start = Board.tower(promise.n, run.pegs, on=promise.source)
        return replace(run, reading=Reading([], [], replay(start, []), promise.target))
    lettered = set(reading.played.start.pegs) == set("ABC") and bool(reading.played.moves)
    solved = reading.problem is None and len(reading.claims) > 1
    stay = {run.peg(c, p) for c in trace.calls[:50] if c.code is run.first.code for p in run.roles.values()}
    return (
        run
        if solved or lettered or (promise and stay <= set(run.pegs) and (run.told or reading.played.moves))
        else None
    )
