"""Reads a trace as a Hanoi `Run`: its moves, where each was made, and each call's roles."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

from ..messages import in_every_language, tr
from ..puzzle import MOST_DISKS, Board, Move, Peg
from ..replay import ClaimedMove, Replay, replay
from ..tracing.records import Call, Trace
from .calls import STRAY, Worker, find_worker
from .format_detection import DetectedFormat, Known, detect_format
from .pegs import is_solution, likely_disks, on_board_names, on_track, pegs_in, usual_pegs
from .roles import are_the_lessons_names, told_roles
from .streams import stream, stream_names, transfers
from .table import Table
from .text import Unreadable

LISTS = "pegs as lists"  # the stream of a solver that moves disks between lists
HELPER = "printed by move"  # the stream of a solver that is known to use the lesson's own `move`
_MOST_LINES = 20_000


class MoveOrigin(NamedTuple):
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


class MoveSource(NamedTuple):
    """Where a solver's moves come out, and in what format if they are text."""

    stream: str
    detected: DetectedFormat | None = None


@dataclass(frozen=True)
class Run:
    worker: Worker
    move_source: MoveSource | None  # None if no move was found
    claims: list[ClaimedMove]
    origins: list[MoveOrigin]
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


def move_sources(trace: Trace, task: Task) -> Iterator[MoveSource]:
    """Each stream in which moves can be made out."""
    if transfers(trace)[0]:
        yield MoveSource(LISTS)
    for name in stream_names(trace):
        if lines := [said.text for said in stream(trace, name)[:_MOST_LINES]]:
            with suppress(Unreadable):
                yield MoveSource(
                    name, detect_format(lines, Known(task.disks, task.pegs, task.target))
                )


def helper_lines(disk: object, source: object, target: object) -> list[str]:
    """What the lesson's `move` prints, in each language."""
    # Translators: just what `move` prints in the notebooks, with the blanks in this order.
    wordings = in_every_language("Move disk {disk} from {source} to {target}")
    return [wording.format(disk=disk, source=source, target=target) for wording in wordings]


def _helper_moves(trace: Trace) -> tuple[Table, list[int]]:
    """The lines that the lesson's `move` printed, whatever it was given, and the event of each."""
    said = stream(trace, "printed")[:_MOST_LINES]
    pattern = "|".join(helper_lines("(.*)", "(.*)", "(.*)"))
    claims, events = [], []
    for line in said:
        if match := re.search(pattern, line.text):
            disk, source, target = (group for group in match.groups() if group is not None)
            claims.append(
                ClaimedMove(int(disk) if re.fullmatch(r"-?\d{1,9}", disk) else disk, source, target)
            )
            events.append(line.event)
    return Table(claims, [], aside=len(said) - len(claims)), events


def _moves(
    trace: Trace, move_source: MoveSource, worker: Worker, disks: int
) -> tuple[Table, list[int]]:
    """The moves in an outlet, and the event of each."""
    if move_source.stream == HELPER:
        return _helper_moves(trace)
    if move_source.detected:
        said = stream(trace, move_source.stream)[:_MOST_LINES]
        table = move_source.detected.format.read([line.text for line in said], disks)
        return table, [said[index].event for index in table.lines]
    moves, _ = transfers(trace)
    used = sorted({which for move in moves for which in move[2:]})
    names = worker.list_names or {which: trace.lists[which].name for which in used}
    if len(set(names.values())) < len(names):
        names = dict(zip(used, "ABC"))
    claims = [
        ClaimedMove(move.disk, names.get(move.source, STRAY), names.get(move.target, STRAY))
        for move in moves
    ]
    return Table(claims, []), [move.event for move in moves]


def _origin(trace: Trace, index: int) -> MoveOrigin:
    kind, call, line, _ = trace.events[index]
    return (
        MoveOrigin(index, call.parent, call.line)
        if kind == "return" and call.parent
        else MoveOrigin(index, call, line)
    )


def read_run(trace: Trace, task: Task, move_source: MoveSource | None) -> Run:
    """The run, with its moves taken from this outlet and replayed."""
    worker = find_worker(trace, task.roles)
    table, events = (
        _moves(trace, move_source, worker, task.disks or 0) if move_source else (Table([], []), [])
    )
    claims, origins = table.claims, [_origin(trace, index) for index in events]
    if not (task.roles and worker.calls[0] is trace.root):
        worker = worker.best_roles(
            [
                (origin.call, origin.line, str(a), str(b))
                for origin, (_, a, b) in zip(origins[:50], claims)
            ]
        )
    named = pegs_in(claims)
    pegs = on_board_names(*(task.pegs or usual_pegs(claims)))
    source = (
        task.source if task.source in pegs else next((peg for peg in named if peg in pegs), pegs[0])
    )
    n = task.disks if task.disks is not None else likely_disks(claims) if claims else 0
    promise = worker.promise(worker.calls[0])
    other_names = task.source is None and not {*named} <= {*on_board_names(*worker.pegs)}
    if promise and (promise.n != n or other_names):
        # The moves do not speak of the pegs and disks that its parameters hold.
        worker = Worker(worker.calls)
    played = replay(Board.tower(n, pegs, on=source), claims)
    return Run(
        worker,
        move_source,
        claims,
        origins,
        played,
        task.target,
        table.aside,
        table.doubtful is not None,
    )


def has_own_names(run: Run, task: Task) -> bool:
    """Whether the solver keeps to the given pegs, but renames them in its moves."""
    named = {*pegs_in(run.claims)}
    keeps_to_them = run.worker.calls[0].parent or {*run.worker.pegs} <= {*task.pegs}
    return (
        len(named) <= 3 and not named <= {*task.pegs} and STRAY not in named and bool(keeps_to_them)
    )


def _tells_of_calls(run: Run) -> bool:
    """Whether a call with calls of its own has the first line or the last.

    Its move would come between theirs.
    """
    speakers = {origin.call for origin in run.origins}
    return any(
        not speakers.isdisjoint(origin.call.children)
        for origin in (run.origins[0], run.origins[-1])
    )


def best_run(trace: Trace, task: Task) -> Run:
    """The best reading of a trace. Wrong printed moves are not excused by a right list."""
    runs = [read_run(trace, task, move_source) for move_source in move_sources(trace, task)]
    for run in runs:
        detected = (
            run.move_source and run.move_source.stream == "printed" and run.move_source.detected
        )
        if detected and detected.plain and len(run.claims) > 1:
            labelled = any(
                wording.disk_label is not None for wording in detected.format.moves.values()
            )
            wrong = run.problem and not (has_own_names(run, task) and is_solution(run.claims))
            if wrong and (labelled or not _tells_of_calls(run)):
                return run
    ranked = sorted(runs, key=lambda run: (run.problem is not None, -on_track(run.claims)))
    return ranked[0] if ranked else read_run(trace, task, None)


def hanoi_run(trace: Trace) -> Run | None:
    """The run, if this is a trace of a Hanoi solver, right or wrong."""
    if not isinstance(trace, Trace):
        raise TypeError(tr('This needs a trace of a run, such as trace(hanoi, 3, "A", "B", "C").'))
    if isinstance(trace, HanoiTrace):
        return trace.run
    worker = find_worker(trace)
    promise, told = worker.promise(worker.calls[0]), told_roles(worker.roles.values())
    has_role_names, told = len(told) == 3, told if are_the_lessons_names(told) else {}
    if promise and 0 <= promise.n <= MOST_DISKS and len(worker.pegs) <= 3:
        task = Task(promise.n, tuple(map(str, on_board_names(*worker.pegs))), roles=told)
        run = best_run(trace, task)
        if promise := (worker if told and worker.calls[0] is trace.root else run.worker).promise(
            worker.calls[0]
        ):
            run = read_run(
                trace, replace(task, source=promise.source, target=promise.target), run.move_source
            )
            moves_between_them = bool(run.claims) and {*pegs_in(run.claims)} <= {*task.pegs}
            # Two numbers that change from call to call could be anything, so their moves must make
            # a right start.
            starts_well = on_track(run.claims) >= 2 or run.problem is None
            if moves_between_them and (len(worker.roles) == 3 or starts_well):
                return run
            if has_role_names and not has_own_names(run, task):
                return run
    run = best_run(trace, Task())
    made_of_moves = isinstance(trace.result, list) and {*map(type, trace.result)} == {Move}
    names_disks = (
        bool(run.played.moves)
        and run.claims[0].disk is not None
        and run.move_source != MoveSource(LISTS)
    )
    is_mostly_a_solution = run.problem is None and len(run.claims) > max(1, run.aside)
    return run if made_of_moves or names_disks or is_mostly_a_solution else None
