"""Finds out, once, how a solver is called and where its moves come out.

Every size is then held to that.
"""

import re
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from itertools import permutations
from typing import Any, NamedTuple

from ...isolation.budget import FOR_A_GLANCE, FOR_A_SMALL_TOWER
from ...isolation.subject import Changes, Subject
from ...puzzle import ROLES, Peg
from ...reading import (
    CallingConvention,
    Outlet,
    Request,
    SolverRun,
    conventions,
    find_run,
    read_run,
)
from ...replay import is_solution, on_track, pegs_in
from ...tracing.guard import MOST_DEPTH
from ...tracing.records import Trace
from ...tracing.values import error_text

Pegs = tuple[Any, ...]  # source, auxiliary, target
Tower = tuple[int, Pegs]  # a size, and the pegs if they are not the usual ones
SAMPLE = 3  # disks: the smallest tower in which every kind of line comes more than once


class Attempt(NamedTuple):
    """One run of a solver, on a tower of n."""

    n: int
    trace: Trace
    run: SolverRun
    pegs: Pegs = ()  # if they were not in the usual order

    @property
    def solved(self) -> bool:
        return self.trace.error is None and self.run.problem is None

    @property
    def crashed(self) -> bool:
        return self.trace.error is not None and not self.trace.stopped


@dataclass(frozen=True)
class SolverRunner:
    """A solver, with how it is called and where its moves come out."""

    subject: Subject
    convention: CallingConvention
    target: Peg | None
    outlet: Outlet | None = None
    own_names: tuple[str, ...] | None = None  # if its moves do not use the names that it is given
    capacity: int | None = None  # how many disks its own lists hold, if that does not depend on n
    changes: Changes | None = None  # in a trial

    @property
    def usual_pegs(self) -> Pegs:
        return self.convention.pegs(self.target)

    def request(self, n: int, pegs: Pegs = ()) -> Request:
        """What a run with these pegs is asked to do."""
        roles = self.convention.roles
        if self.own_names is None and (roles or self.convention.is_known):
            names = tuple(map(str, pegs or self.usual_pegs))
            return Request(n, names, names[0], names[2], roles)
        target = None if self.target is None else str(self.target)
        return Request(n, self.own_names or (), None, target, roles)

    def run(
        self, n: int, pegs: Pegs = (), budget: float = FOR_A_SMALL_TOWER, variables: bool = False
    ) -> Trace:
        """One run of a fresh copy."""
        depth = min(MOST_DEPTH, 2**n + 50)  # a solver may go a level deeper for each move
        args, kwargs = self.convention.arguments(n, pegs or self.usual_pegs)
        copy = self.subject.copy(self.changes)
        return self.subject.run(copy, args, kwargs, budget, depth, variables)

    def attempt(
        self, n: int, pegs: Pegs = (), budget: float = FOR_A_SMALL_TOWER, variables: bool = False
    ) -> Attempt:
        """A run, with its moves taken from the outlet that was settled."""
        trace = self.run(n, pegs, budget, variables)
        outlet = None if self._is_a_failed_trial(trace) else self.outlet
        return Attempt(n, trace, read_run(trace, self.request(n, pegs), outlet), pegs)

    def look(self, n: int, budget: float = FOR_A_SMALL_TOWER) -> Attempt:
        """A run whose moves are looked for afresh."""
        trace = self.run(n, budget=budget)
        if self._is_a_failed_trial(trace):
            return Attempt(n, trace, read_run(trace, self.request(n), None))
        return Attempt(n, trace, find_run(trace, self.request(n)))

    def other_orders(self) -> list[Pegs]:
        """The other orders in which it must take its pegs. A board has its tower in one place."""
        if not self.convention.surely_takes_pegs or self.attempt(1).run.tower_held:
            return []
        return list(permutations(self.usual_pegs))[1:]

    def ignores_its_size(self, failed: Attempt) -> bool:
        """Whether more disks made no more calls, when the parameter taken for n may be a peg."""
        return self.convention.size_is_a_guess and failed.n > 1 and len(failed.trace.calls) == 1

    def _is_a_failed_trial(self, trace: Trace) -> bool:
        """Whether a trial ended in an error. Its moves do not matter, and may take long to read."""
        return self.changes is not None and trace.error is not None


class _Progress(IntEnum):
    """How far a solver gets when it is called in one way."""

    CRASHES = auto()
    SURVIVES_ONE_DISK = auto()
    SOLVES_ONE_DISK = auto()
    SUITS = auto()  # it also takes more disks, and keeps to three pegs
    TAKES_LETTERS = auto()  # it runs and prints, so no other kind of peg could do better
    SOLVES = auto()


class _Try(NamedTuple):
    runner: SolverRunner
    progress: _Progress
    lines_reached: int
    suits: bool


def _roles_shown(runner: SolverRunner, first: Attempt, sample: Attempt) -> dict[str, str]:
    """The roles that the calls show; or else those that the move of the largest disk shows."""
    roles = dict(runner.convention.roles)
    request = runner.request(sample.n)
    if sample.run.first_call is sample.trace.root and sample.trace.root.children:
        shown = read_run(sample.trace, replace(request, roles={}), sample.run.outlet).roles
        return dict(shown) if set(shown.values()) == set(roles.values()) else roles
    moves = first.run.claims
    if len(moves) != 2**first.n - 1:
        return roles
    holders = {peg: roles[role] for peg, role in zip(request.pegs, ROLES) if role in roles}
    source, target = (holders.get(str(peg)) for peg in moves[len(moves) // 2][1:])
    if source is None or target is None or source == target:
        return roles
    spare = [name for name in roles.values() if name not in (source, target)]
    return dict(zip(roles, [source, *spare, target]))


def _with_roles_shown(runner: SolverRunner, first: Attempt, sample: Attempt) -> SolverRunner:
    """The runner with the roles that its runs show, unless its parameters' names prove them."""
    convention = runner.convention
    if not convention.roles or convention.names_prove_the_roles:
        return runner
    roles = _roles_shown(runner, first, sample)
    if roles == convention.roles:
        return runner
    other = replace(runner, convention=replace(convention, roles=roles))
    if convention.names_suggest_the_roles and not other.look(sample.n).solved:
        return runner
    return other


def _with_outlet(runner: SolverRunner, first: Attempt, shown: Attempt) -> SolverRunner:
    """The runner, held from now on to the outlet and the pegs' names of the attempt shown."""
    run = shown.run
    outlet = run.outlet
    if outlet and outlet.format and len(outlet.format.models) > 1 and not is_solution(run.claims):
        # Several wordings that come to too many moves may be moves and debugging lines.
        if len(read_run(first.trace, runner.request(first.n), outlet).claims) >= 2**first.n:
            outlet = outlet._replace(format=replace(outlet.format, is_clear=False))
    runner = replace(runner, outlet=outlet)
    if runner.convention.roles and not run.renames(runner.request(shown.n).pegs):
        return runner
    names = tuple(map(str, pegs_in(run.claims)))
    return replace(runner, own_names=names[:3] if len(names) >= 3 else ())


def _keeps_to_three_pegs(runner: SolverRunner, run: SolverRun) -> bool:
    """Whether it uses only three pegs. Code like 6 - i - j does not, given 0, 1, 2."""
    named = set(map(str, pegs_in(run.claims)))
    given = set(map(str, runner.usual_pegs))
    if not runner.convention.roles:
        return len(named) <= 3
    if run.first_call.parent is None and not set(run.pegs_handed_on) <= given:
        return False
    are_likely_names = not all(map(str.isdigit, named)) or named <= {*"123"} or named <= {*"012"}
    return named <= given or (runner.own_names is not None and are_likely_names)


def _try(runner: SolverRunner, size: int | None) -> _Try:
    """How a solver fares with one disk and with three, or else with its only size."""

    def look(n: int) -> Attempt:
        # If one way of calling it has run away, the others most likely will.
        return runner.look(n, FOR_A_GLANCE if runner.subject.has_run_away else FOR_A_SMALL_TOWER)

    first = look(size or 1)
    if first.run.tower_held > first.n:
        runner = replace(runner, capacity=first.run.tower_held)
    sample = first if size else look(min(SAMPLE, runner.capacity or SAMPLE))
    if (reordered := _with_roles_shown(runner, first, sample)) is not runner:
        runner = reordered
        first = look(first.n)
        sample = look(sample.n)
    shown = sample if sample.run.outlet else first
    runner = _with_outlet(runner, first, shown)

    moves = read_run(first.trace, runner.request(first.n), runner.outlet).claims
    starts_well = not first.trace.error and len(moves) == on_track(moves) == 2**first.n - 1
    suits = starts_well and not sample.crashed and _keeps_to_three_pegs(runner, shown.run)
    prints = bool(sample.trace.output) and not (first.crashed or sample.crashed)
    reached = {
        _Progress.CRASHES: True,
        _Progress.SURVIVES_ONE_DISK: not first.crashed,
        _Progress.SOLVES_ONE_DISK: starts_well,
        _Progress.SUITS: suits,
        _Progress.TAKES_LETTERS: runner.convention.gives_letters and prints,
        _Progress.SOLVES: suits and not sample.trace.error and is_solution(sample.run.claims),
    }
    progress = max(stage for stage in reached if reached[stage])
    return _Try(runner, progress, len(sample.trace.ran), suits)


def candidate_runners(
    subject: Subject, target: Peg | None, size: int | None, known: CallingConvention | None = None
) -> list[SolverRunner]:
    """A runner for each convention that was tried, those that got furthest first."""
    tries: list[_Try] = []
    ways = [known] if known else conventions(subject.function, target, bool(size))
    for convention in ways:
        tries.append(_try(SolverRunner(subject, convention, target), size))
        tries.sort(key=lambda one: (one.progress, one.lines_reached), reverse=True)
        if tries[0].suits or subject.was_halted:
            break
    return [one.runner for one in tries]


def may_be_miscalled(tried: list[SolverRunner], failed: Attempt) -> bool:
    """Whether a crash with one disk and no move may be due to how it was called."""
    if failed.n > 1 or tried[0].outlet or tried[0].convention.is_known:
        return False
    if not isinstance(failed.trace.error, TypeError | AttributeError | LookupError | ValueError):
        return False
    errors = {error_text(one.run(1).error) for one in tried if not one.convention.kind.lists}
    return len(errors) != 1 or bool(re.search("'int' object|type 'int'|index", errors.pop()))
