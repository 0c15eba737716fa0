"""Settles, once, how a solver is called and where its moves come out. Every size is then held to that."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...puzzle import ROLES, Peg
from ...reading.pegs import is_solution, on_track, pegs_in, usual_pegs
from ...reading.run import Outlet, Run, Task, best_run, has_own_names, read_run
from ...reading.streams import transfers
from ...tracing.guard import MOST_DEPTH
from ...tracing.records import Trace
from ..fresh_copy import FreshCopy
from ..subject import Changes, Subject
from .calling import Pegs, Way

BUDGET = 100_000  # for a small tower
_AFTER_A_RUNAWAY = 5_000  # other ways of calling it will most likely run away too
SAMPLE = 3  # disks: the smallest tower in which every kind of line comes more than once


class Attempt(NamedTuple):
    n: int
    trace: Trace
    run: Run
    pegs: Pegs = ()  # if they were not in the usual order

    @property
    def solved(self) -> bool:
        return self.trace.error is None and self.run.problem is None

    @property
    def crashed(self) -> bool:
        return self.trace.error is not None and not self.trace.stopped


@dataclass(frozen=True)
class Sitting:
    """A solver, with all that has been settled about it."""

    subject: Subject
    way: Way
    target: Peg | None
    outlet: Outlet | None = None
    own_names: tuple[str, ...] | None = None  # if its moves do not use the names that it is given
    capacity: int | None = None  # how many disks its own lists hold, if that does not depend on n
    changes: Changes | None = None  # in a trial

    def task(self, n: int, pegs: Pegs = ()) -> Task:
        if self.own_names is None and (self.way.roles or self.way.is_known):
            names = tuple(map(str, pegs or self.way.pegs(self.target)))
            return Task(n, names, names[0], names[2], self.way.roles)
        return Task(n, self.own_names or (), None, None if self.target is None else str(self.target), self.way.roles)

    def run(
        self, n: int, pegs: Pegs = (), budget: int = BUDGET, variables: bool = False, twin: FreshCopy | None = None
    ) -> Trace:
        """One run, of a fresh copy unless one is given."""
        depth = min(MOST_DEPTH, 2**n + 50)  # a solver may go a level deeper for each move
        args, kwargs = self.way.arguments(n, pegs or self.way.pegs(self.target))
        return self.subject.run(twin or self.subject.copy(self.changes), args, kwargs, budget, depth, variables)

    def attempt(self, n: int, pegs: Pegs = (), budget: int = BUDGET, variables: bool = False) -> Attempt:
        trace = self.run(n, pegs, budget, variables)
        outlet = None if self._is_a_failed_trial(trace) else self.outlet
        return Attempt(n, trace, read_run(trace, self.task(n, pegs), outlet), pegs)

    def look(self, n: int, budget: int = BUDGET) -> Attempt:
        """An attempt whose moves are looked for afresh."""
        trace = self.run(n, (), budget, variables=False)
        if self._is_a_failed_trial(trace):
            return Attempt(n, trace, read_run(trace, self.task(n), None))
        return Attempt(n, trace, best_run(trace, self.task(n)))

    def _is_a_failed_trial(self, trace: Trace) -> bool:
        """Its moves do not matter, and a runaway's take long to read."""
        return self.changes is not None and trace.error is not None


class _Merit(NamedTuple):
    """How a solver fares when it is called in one way. The weightiest signs come first."""

    solves: bool
    takes_letters: bool  # it ran and said something, so any name would do for a peg
    suits: bool  # it took these arguments, made a right start, and kept to three pegs
    starts_well: bool
    survives_one_disk: bool
    moves_on_track: int
    lines_reached: int
    recurses: bool
    survives: bool


def _roles_shown(sitting: Sitting, first: Attempt, sample: Attempt) -> dict[str, str]:
    """Roles come from the calls. Where those say nothing, they come from the move of the largest disk."""
    roles, task = dict(sitting.way.roles), sitting.task(sample.n)
    if sample.run.worker.calls[0] is sample.trace.root and sample.trace.root.children:
        shown = read_run(sample.trace, replace(task, roles={}), sample.run.outlet).worker.roles
        return dict(shown) if {*shown.values()} == {*roles.values()} else roles
    holders = {peg: roles[role] for peg, role in zip(task.pegs, ROLES) if role in roles}
    moves = first.run.claims if len(first.run.claims) == 2**first.n - 1 else []
    ends = [holders[peg] for move in moves[len(moves) // 2 :][:1] for peg in map(str, move[1:]) if peg in holders]
    if len({*ends}) != 2:
        return roles
    return dict(zip(roles, [ends[0], *(name for name in roles.values() if name not in ends), ends[1]]))


def _keeps_to_three_pegs(sitting: Sitting, run: Run) -> bool:
    """Pegs that are worked out, as in 6 - i - j or i + 1, go astray if they were numbered from the wrong start."""
    named, given = {*map(str, pegs_in(run.claims))}, {*map(str, sitting.way.pegs(sitting.target))}
    if not sitting.way.roles:
        return len(named) <= 3
    handed_on = {*run.worker.pegs} if run.worker.calls[0].parent is None else set()
    usual_numbers = not all(map(str.isdigit, named)) or named <= {*"123"} or named <= {*"012"}
    return handed_on <= given and (named <= given or (sitting.own_names is not None and usual_numbers))


def _tried(sitting: Sitting, size: int | None) -> tuple[_Merit, Sitting]:
    def look(n: int) -> Attempt:
        return sitting.look(n, _AFTER_A_RUNAWAY if sitting.subject.has_run_away else BUDGET)

    first = look(size or 1)
    if (held := transfers(first.trace)[1]) > first.n:
        sitting = replace(sitting, capacity=held)
    sample = first if size else look(min(SAMPLE, sitting.capacity or SAMPLE))
    if sitting.way.roles_are_guessed:
        if (roles := _roles_shown(sitting, first, sample)) != sitting.way.roles:
            sitting = replace(sitting, way=replace(sitting.way, roles=roles))
            first, sample = look(first.n), look(sample.n)
    run = sample.run if sample.run.outlet else first.run
    outlet = run.outlet
    if outlet and outlet.settled and len(outlet.settled.format.moves) > 1 and not is_solution(run.claims):
        # Several wordings that come to too many moves may be moves and debugging lines. Only right moves would tell.
        if len(read_run(first.trace, sitting.task(first.n), outlet).claims) >= 2**first.n:
            outlet = outlet._replace(settled=outlet.settled._replace(plain=False))
    sitting = replace(sitting, outlet=outlet)
    if not sitting.way.roles or has_own_names(run, sitting.task(run.played.start.disks[-1])):
        names = tuple(map(str, usual_pegs(run.claims)))
        sitting = replace(sitting, own_names=names if len(names) == 3 else ())
    keeps_to_three, moves = _keeps_to_three_pegs(sitting, run), first.run.claims
    starts_well = not first.trace.error and len(moves) == on_track(moves) == 2**first.n - 1
    merit = _Merit(
        takes_letters=sitting.way.kind.word == "letters"
        and bool(sample.trace.output)
        and not (first.crashed or sample.crashed),
        suits=starts_well and keeps_to_three and not sample.crashed,
        solves=is_solution(sample.run.claims) and not sample.trace.error and keeps_to_three and starts_well,
        starts_well=starts_well,
        survives_one_disk=not first.crashed,
        moves_on_track=on_track(run.claims),
        lines_reached=len(sample.trace.ran),
        recurses=len(sample.trace.calls) > 1,
        survives=not sample.crashed,
    )
    return merit, sitting


def sittings(subject: Subject, ways: Iterable[Way], target: Peg | None, size: int | None) -> list[Sitting]:
    """A sitting for each way that was tried, the best first. The first way that suits the solver ends the search."""
    tried = []
    for way in ways:
        if way.kind.word == "numbers" and way.roles and isinstance(target, str) and not target.isdigit():
            continue  # it would be given a letter among numbers
        tried.append(_tried(Sitting(subject, way, target), size))
        if max(merit for merit, _ in tried).suits or subject.was_halted:
            break
    return [sitting for _, sitting in sorted(tried, key=lambda pair: pair[0], reverse=True)]
