"""Finds out, once, how a solver is called and where its moves come out.

Every size is then held to that.
"""

import re
from dataclasses import dataclass, replace
from itertools import permutations
from typing import NamedTuple

from ..isolation.budget import FOR_A_GLANCE, FOR_A_SMALL_TOWER
from ..isolation.fresh_copy import FreshCopy
from ..isolation.subject import Changes, Subject
from ..puzzle import ROLES, Peg
from ..tracing.guard import MOST_DEPTH
from ..tracing.records import Trace
from ..tracing.values import error_text
from .calling import CallingConvention, Pegs, conventions, conventions_with_pegs_only
from .format_detection import Known, detect_format
from .pegs import is_solution, on_track, pegs_in, usual_pegs
from .roles import are_the_lessons_names, meaning, told_roles
from .run import HELPER, MoveSource, Run, Task, best_run, has_own_names, read_run
from .streams import stream, transfers
from .text import Unreadable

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
class SolverRunner:
    """A solver, with how it is called and where its moves come out."""

    subject: Subject
    convention: CallingConvention
    target: Peg | None
    move_source: MoveSource | None = None
    own_names: tuple[str, ...] | None = None  # if its moves do not use the names that it is given
    capacity: int | None = None  # how many disks its own lists hold, if that does not depend on n
    changes: Changes | None = None  # in a trial

    def task(self, n: int, pegs: Pegs = ()) -> Task:
        if self.own_names is None and (self.convention.roles or self.convention.is_known):
            names = tuple(map(str, pegs or self.convention.pegs(self.target)))
            return Task(n, names, names[0], names[2], self.convention.roles)
        return Task(
            n,
            self.own_names or (),
            None,
            None if self.target is None else str(self.target),
            self.convention.roles,
        )

    def run(
        self,
        n: int,
        pegs: Pegs = (),
        budget: float = FOR_A_SMALL_TOWER,
        variables: bool = False,
        twin: FreshCopy | None = None,
    ) -> Trace:
        """One run, of a fresh copy unless one is given."""
        depth = min(MOST_DEPTH, 2**n + 50)  # a solver may go a level deeper for each move
        args, kwargs = self.convention.arguments(n, pegs or self.convention.pegs(self.target))
        return self.subject.run(
            twin or self.subject.copy(self.changes), args, kwargs, budget, depth, variables
        )

    def attempt(
        self, n: int, pegs: Pegs = (), budget: float = FOR_A_SMALL_TOWER, variables: bool = False
    ) -> Attempt:
        trace = self.run(n, pegs, budget, variables)
        move_source = None if self._is_a_failed_trial(trace) else self.move_source
        return Attempt(n, trace, read_run(trace, self.task(n, pegs), move_source), pegs)

    def look(self, n: int, budget: float = FOR_A_SMALL_TOWER) -> Attempt:
        """An attempt whose moves are looked for afresh."""
        trace = self.run(n, (), budget, variables=False)
        if self._is_a_failed_trial(trace):
            return Attempt(n, trace, read_run(trace, self.task(n), None))
        return Attempt(n, trace, best_run(trace, self.task(n)))

    def other_orders(self) -> list[Pegs]:
        """The other orders in which it must take its pegs.

        A solver with a board has its tower in one place.
        """
        convention, roles = self.convention, self.convention.roles.values()
        optional = {p.name for p in convention.parameters if p.default is not p.empty}
        surely_pegs = told_roles(roles) or (roles and optional.isdisjoint(roles))
        if not surely_pegs or transfers(self.run(1))[0]:
            return []
        return [*permutations(convention.pegs(self.target))][1:]

    def ignores_its_size(self, failed: Attempt) -> bool:
        """Whether more disks made no more calls, when the parameter taken for n may be a peg."""
        size = self.convention.size
        is_a_guess = size and not self.convention.is_known and meaning(size) != "size"
        return bool(is_a_guess) and failed.n > 1 and len(failed.trace.calls) == 1

    def why_unreadable(self, attempt: Attempt) -> list[Unreadable]:
        """Why its moves cannot be made out, if it gives any text and they cannot."""
        source = self.move_source
        if attempt.run.claims:
            is_unclear = source and source.detected and not source.detected.plain and attempt.n == 1
            return [Unreadable("unclear columns")] if is_unclear else []
        if self.convention.kind.word == "lists" or (source and source.stream == HELPER):
            return []
        streams = {name: stream(attempt.trace, name) for name in ("printed", "result")}
        if not (lines := [line.text for found in streams.values() for line in found]):
            return []
        beginning = Unreadable("output unreadable", n=attempt.n, text=lines[0])
        if any(f"{{{name}}}" in lines[0] for name in self.convention.roles.values()):
            return [beginning, Unreadable("unfilled braces")]
        try:
            detect_format(lines, Known(attempt.n))
        except Unreadable as reason:
            return [beginning, reason]
        return (
            [beginning]
            if source and streams.get(source.stream)
            else [Unreadable("two outlets", n=attempt.n)]
        )

    def _is_a_failed_trial(self, trace: Trace) -> bool:
        """Its moves do not matter, and a runaway's take long to read."""
        return self.changes is not None and trace.error is not None


class _Score(NamedTuple):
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


def _roles_shown(runner: SolverRunner, first: Attempt, sample: Attempt) -> dict[str, str]:
    """Roles come from the calls.

    Where those say nothing, they come from the move of the largest disk.
    """
    roles, task = dict(runner.convention.roles), runner.task(sample.n)
    if sample.run.worker.calls[0] is sample.trace.root and sample.trace.root.children:
        shown = read_run(sample.trace, replace(task, roles={}), sample.run.move_source).worker.roles
        return dict(shown) if {*shown.values()} == {*roles.values()} else roles
    holders = {peg: roles[role] for peg, role in zip(task.pegs, ROLES) if role in roles}
    moves = first.run.claims if len(first.run.claims) == 2**first.n - 1 else []
    ends = [
        holders[peg]
        for move in moves[len(moves) // 2 :][:1]
        for peg in map(str, move[1:])
        if peg in holders
    ]
    if len({*ends}) != 2:
        return roles
    return dict(
        zip(roles, [ends[0], *(name for name in roles.values() if name not in ends), ends[1]])
    )


def _keeps_to_three_pegs(runner: SolverRunner, run: Run) -> bool:
    """Whether it uses only three pegs. Code like 6 - i - j does not, given 0, 1, 2."""
    named, given = (
        {*map(str, pegs_in(run.claims))},
        {*map(str, runner.convention.pegs(runner.target))},
    )
    if not runner.convention.roles:
        return len(named) <= 3
    handed_on = {*run.worker.pegs} if run.worker.calls[0].parent is None else set()
    usual_numbers = not all(map(str.isdigit, named)) or named <= {*"123"} or named <= {*"012"}
    return handed_on <= given and (
        named <= given or (runner.own_names is not None and usual_numbers)
    )


def _tried(runner: SolverRunner, size: int | None) -> tuple[_Score, SolverRunner]:
    def look(n: int) -> Attempt:
        # If one way of calling it has run away, the others most likely will.
        return runner.look(n, FOR_A_GLANCE if runner.subject.has_run_away else FOR_A_SMALL_TOWER)

    first = look(size or 1)
    if (held := transfers(first.trace)[1]) > first.n:
        runner = replace(runner, capacity=held)
    sample = first if size else look(min(SAMPLE, runner.capacity or SAMPLE))
    convention = runner.convention
    if convention.roles and not (convention.is_known or are_the_lessons_names(convention.roles)):
        roles = _roles_shown(runner, first, sample)
        other = replace(runner, convention=replace(convention, roles=roles))
        if roles != convention.roles and (
            not convention.names_tell_the_roles or other.look(sample.n).solved
        ):
            runner = other
            first, sample = look(first.n), look(sample.n)
    run = sample.run if sample.run.move_source else first.run
    move_source = run.move_source
    if (
        move_source
        and move_source.detected
        and len(move_source.detected.format.moves) > 1
        and not is_solution(run.claims)
    ):
        # Several wordings that come to too many moves may be moves and debugging lines. Only right
        # moves would tell.
        if len(read_run(first.trace, runner.task(first.n), move_source).claims) >= 2**first.n:
            move_source = move_source._replace(detected=move_source.detected._replace(plain=False))
    runner = replace(runner, move_source=move_source)
    if not runner.convention.roles or has_own_names(run, runner.task(run.played.start.disks[-1])):
        names = tuple(map(str, usual_pegs(run.claims)))
        runner = replace(runner, own_names=names if len(names) == 3 else ())
    keeps_to_three, moves = _keeps_to_three_pegs(runner, run), first.run.claims
    starts_well = not first.trace.error and len(moves) == on_track(moves) == 2**first.n - 1
    score = _Score(
        takes_letters=runner.convention.kind.word == "letters"
        and bool(sample.trace.output)
        and not (first.crashed or sample.crashed),
        suits=starts_well and keeps_to_three and not sample.crashed,
        solves=is_solution(sample.run.claims)
        and not sample.trace.error
        and keeps_to_three
        and starts_well,
        starts_well=starts_well,
        survives_one_disk=not first.crashed,
        moves_on_track=on_track(run.claims),
        lines_reached=len(sample.trace.ran),
        recurses=len(sample.trace.calls) > 1,
        survives=not sample.crashed,
    )
    return score, runner


def candidate_runners(
    subject: Subject, target: Peg | None, size: int | None, known: CallingConvention | None = None
) -> list[SolverRunner]:
    """A runner for each convention that was tried, the best first.

    The first that suits ends the search.
    """
    guess, tried = conventions_with_pegs_only if size else conventions, []
    for convention in [known] if known else guess(subject.function):
        if (
            convention.kind.word == "numbers"
            and convention.roles
            and isinstance(target, str)
            and not target.isdigit()
        ):
            continue  # it would be given a letter among numbers
        tried.append(_tried(SolverRunner(subject, convention, target), size))
        if max(score for score, _ in tried).suits or subject.was_halted:
            break
    return [runner for _, runner in sorted(tried, key=lambda pair: pair[0], reverse=True)]


def may_be_miscalled(tried: list[SolverRunner], failed: Attempt) -> bool:
    """Whether a crash with one disk and no move may be due to how it was called."""
    about_values = isinstance(
        failed.trace.error, TypeError | AttributeError | LookupError | ValueError
    )
    if failed.n > 1 or tried[0].move_source or tried[0].convention.is_known or not about_values:
        return False
    errors = {error_text(one.run(1).error) for one in tried if one.convention.kind.word != "lists"}
    return len(errors) != 1 or bool(re.search("'int' object|type 'int'|index", errors.pop()))
