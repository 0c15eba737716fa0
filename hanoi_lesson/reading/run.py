"""Reads a trace as a Hanoi `Run`: each move with the call and line it came from, and each call's roles."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

from ..puzzle import MOST_DISKS, Board, Move, Peg
from ..replay import Claim, Replay, replay
from ..tracing.records import Call, Trace
from .calls import STRAY, Worker, find_worker
from .pegs import is_solution, likely_disks, on_board_names, on_track, pegs_in, usual_pegs
from .roles import told_roles
from .settle import Known, Settled, settle
from .streams import stream, stream_names, transfers
from .table import Table
from .text import Unreadable

LISTS = "pegs as lists"  # the stream of a solver that moves disks between lists
HELPER = "printed by move"  # the stream of a solver that is known to use the lesson's own `move`
HELPER_LINE = "Move disk {} from {} to {}"
_MOST_LINES = 20_000


class Maker(NamedTuple):
    """Where a move was made: just after which event, by which call, at which line."""

    event: int
    call: Call
    line: int


@dataclass(frozen=True)
class Task:
    """What a run was asked to do, as far as that is known."""

    disks: int | None = None
    pegs: tuple[str, ...] = ()
    source: str | None = None
    target: str | None = None
    roles: Mapping[str, str] = field(default_factory=dict)  # from role to parameter


class Outlet(NamedTuple):
    """Where a solver's moves come out, and in what format if they are text."""

    stream: str
    settled: Settled | None = None


@dataclass(frozen=True)
class Run:
    worker: Worker
    outlet: Outlet | None  # None if no move was found
    claims: list[Claim]
    makers: list[Maker]
    played: Replay
    target: Peg | None
    aside: int = 0  # lines of the outlet that are not moves
    doubtful: bool = False  # whether one of those may be a move after all

    @property
    def problem(self) -> str | None:
        return self.played.problem(self.target)


@dataclass(eq=False, repr=False)
class HanoiTrace(Trace):
    """A trace that comes with its reading, so that its pictures agree with the verdict on it."""

    run: Run | None = None

    @classmethod
    def of(cls, trace: Trace, run: Run) -> "HanoiTrace":
        return cls(*(getattr(trace, part.name) for part in fields(Trace)), run)  # type: ignore[call-arg]


def outlets(trace: Trace, task: Task) -> Iterator[Outlet]:
    """Each stream in which moves can be made out."""
    if transfers(trace)[0]:
        yield Outlet(LISTS)
    for name in stream_names(trace):
        if lines := [said.text for said in stream(trace, name)[:_MOST_LINES]]:
            with suppress(Unreadable):
                yield Outlet(name, settle(lines, Known(task.disks, task.pegs, task.target)))


def _helper_moves(trace: Trace) -> tuple[Table, list[int]]:
    """The lines that the lesson's `move` printed, whatever it was given, and the event of each."""
    said, pattern = stream(trace, "printed")[:_MOST_LINES], HELPER_LINE.format(*["(.*)"] * 3)
    claims, events = [], []
    for line in said:
        if match := re.search(pattern, line.text):
            disk, source, target = match.groups()
            claims.append(Claim(int(disk) if re.fullmatch(r"-?\d{1,9}", disk) else disk, source, target))
            events.append(line.event)
    return Table(claims, [], aside=len(said) - len(claims)), events


def _moves(trace: Trace, outlet: Outlet, worker: Worker, disks: int) -> tuple[Table, list[int]]:
    """The moves in an outlet, and the event of each."""
    if outlet.stream == HELPER:
        return _helper_moves(trace)
    if outlet.settled:
        said = stream(trace, outlet.stream)[:_MOST_LINES]
        table = outlet.settled.format.read([line.text for line in said], disks)
        return table, [said[index].event for index in table.lines]
    moves, _ = transfers(trace)
    used = sorted({which for move in moves for which in move[2:]})
    names = worker.list_names or {which: trace.lists[which].name for which in used}
    if len(set(names.values())) < len(names):
        names = dict(zip(used, "ABC"))
    claims = [Claim(move.disk, names.get(move.source, STRAY), names.get(move.target, STRAY)) for move in moves]
    return Table(claims, []), [move.event for move in moves]


def _maker(trace: Trace, index: int) -> Maker:
    kind, call, line, _ = trace.events[index]
    return Maker(index, call.parent, call.line) if kind == "return" and call.parent else Maker(index, call, line)


def read_run(trace: Trace, task: Task, outlet: Outlet | None) -> Run:
    """The run, with its moves taken from this outlet and replayed."""
    worker = find_worker(trace, task.roles)
    table, events = _moves(trace, outlet, worker, task.disks or 0) if outlet else (Table([], []), [])
    claims, makers = table.claims, [_maker(trace, index) for index in events]
    if not (task.roles and worker.calls[0] is trace.root):
        worker = worker.best_roles(
            [(maker.call, maker.line, str(a), str(b)) for maker, (_, a, b) in zip(makers[:50], claims)]
        )
    named = pegs_in(claims)
    pegs = on_board_names(*(task.pegs or usual_pegs(claims)))
    source = task.source if task.source in pegs else next((peg for peg in named if peg in pegs), pegs[0])
    n = task.disks if task.disks is not None else likely_disks(claims) if claims else 0
    promise = worker.promise(worker.calls[0])
    other_names = task.source is None and not {*named} <= {*on_board_names(*worker.pegs)}
    if promise and (promise.n != n or other_names):
        worker = Worker(worker.calls)  # the moves do not speak of the pegs and disks that its parameters hold
    played = replay(Board.tower(n, pegs, on=source), claims)
    return Run(worker, outlet, claims, makers, played, task.target, table.aside, table.doubtful is not None)


def has_own_names(run: Run, task: Task) -> bool:
    """Whether the solver is given the task's pegs and keeps to them, but calls them something else in its moves."""
    named = {*pegs_in(run.claims)}
    keeps_to_them = run.worker.calls[0].parent or {*run.worker.pegs} <= {*task.pegs}
    return len(named) <= 3 and not named <= {*task.pegs} and STRAY not in named and bool(keeps_to_them)


def _tells_of_calls(run: Run) -> bool:
    """Whether a call with calls of its own has the first line or the last. Its move would come between theirs."""
    speakers = {maker.call for maker in run.makers}
    return any(not speakers.isdisjoint(maker.call.children) for maker in (run.makers[0], run.makers[-1]))


def best_run(trace: Trace, task: Task) -> Run:
    """The run by the outlet that fares best, except that wrong printed moves are not excused by another outlet."""
    runs = [read_run(trace, task, outlet) for outlet in outlets(trace, task)]
    for run in runs:
        settled = run.outlet and run.outlet.stream == "printed" and run.outlet.settled
        if settled and settled.plain and len(run.claims) > 1:
            labelled = any(wording.disk_label is not None for wording in settled.format.moves.values())
            wrong = run.problem and not (has_own_names(run, task) and is_solution(run.claims))
            if wrong and (labelled or not _tells_of_calls(run)):
                return run
    ranked = sorted(runs, key=lambda run: (run.problem is not None, -on_track(run.claims)))
    return ranked[0] if ranked else read_run(trace, task, None)


def hanoi_run(trace: Trace) -> Run | None:
    """The run, if this is a trace of a Hanoi solver, right or wrong."""
    if not isinstance(trace, Trace):
        raise TypeError('This needs a trace of a run, such as trace(hanoi, 3, "A", "B", "C").')
    if isinstance(trace, HanoiTrace):
        return trace.run
    worker = find_worker(trace)
    promise, told = worker.promise(worker.calls[0]), told_roles(worker.roles.values())
    if promise and 0 <= promise.n <= MOST_DISKS and len(worker.pegs) <= 3:
        task = Task(promise.n, tuple(map(str, on_board_names(*worker.pegs))), roles=told)
        run = best_run(trace, task)
        if promise := (worker if told and worker.calls[0] is trace.root else run.worker).promise(worker.calls[0]):
            run = read_run(trace, replace(task, source=promise.source, target=promise.target), run.outlet)
            moves_between_them = bool(run.claims) and {*pegs_in(run.claims)} <= {*task.pegs}
            # Two numbers that change from call to call could be anything, so their moves must make a right start.
            starts_well = on_track(run.claims) >= 2 or run.problem is None
            if moves_between_them and (len(worker.roles) == 3 or starts_well):
                return run
            if len(told) == 3 and not has_own_names(run, task):
                return run
    run = best_run(trace, Task())
    made_of_moves = isinstance(trace.result, list) and {*map(type, trace.result)} == {Move}
    names_disks = bool(run.played.moves) and run.claims[0].disk is not None and run.outlet != Outlet(LISTS)
    return run if made_of_moves or names_disks or (run.problem is None and len(run.claims) > 1) else None
