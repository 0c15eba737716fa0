"""Reads a trace as a Hanoi `Run`: finds where its moves come out, and who made each."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from ..puzzle import MOST_DISKS, Board, Move
from ..replay import ClaimedMove, is_solution, on_track, pegs_in, replay
from ..runs import STRAY, MoveOrigin, Run
from ..tracing.records import Trace
from .calls import Worker, find_worker
from .detection import detect_format
from .formats import Format, Moves
from .roles import names_both_ends, told_roles
from .streams import OutputLine, handed_back, printed, stored, transfers
from .text import Unreadable
from .towers import likely_disks, number_in, numbering_of, on_board_names, renumbered, usual_pegs

_MOST_LINES = 20_000


@dataclass(frozen=True)
class Request:
    """What a solver was asked to do, as far as that is known."""

    disks: int | None = None
    pegs: tuple[str, ...] = ()
    source: str | None = None
    target: str | None = None
    roles: Mapping[str, str] = field(default_factory=dict)  # from role to parameter


class Stream(Enum):
    """The ways in which moves come out of a solver."""

    PRINTED = auto()
    HANDED_BACK = auto()  # returned or yielded
    STORED = auto()  # appended to a list
    TRANSFERS = auto()  # made, between lists that are the pegs


class Outlet(NamedTuple):
    """Where a solver's moves come out, and how they are worded there."""

    stream: Stream
    list_name: str = ""
    format: Format | None = None
    numbering: str | None = None  # if it is not the lesson's
    # In place of a format: what a known helper prints, with groups for disk, source and target.
    helper_wording: re.Pattern[str] | None = None

    def lines(self, trace: Trace) -> list[OutputLine]:
        if self.stream is Stream.STORED:
            return stored(trace).get(self.list_name, [])[:_MOST_LINES]
        collect = printed if self.stream is Stream.PRINTED else handed_back
        return collect(trace)[:_MOST_LINES]


@dataclass(frozen=True)
class SolverRun(Run):
    """A run, with how it was read."""

    outlet: Outlet | None  # None if no move was found
    pegs_handed_on: tuple[str, ...]  # all that its calls gave each other
    aside: int  # how many lines of the outlet are not moves
    tower_held: int  # how many disks its lists held, if they are its pegs
    is_doubtful: bool  # whether some line may or may not be a move

    @property
    def stream(self) -> Stream | None:
        return self.outlet.stream if self.outlet else None

    @property
    def is_by_helper(self) -> bool:
        return bool(self.outlet and self.outlet.helper_wording)

    @property
    def is_clear(self) -> bool:
        """Whether its claims are surely its moves, so that they may be called wrong."""
        format = self.outlet.format if self.outlet else None
        return format is None or format.is_clear

    def renames(self, given: tuple[str, ...]) -> bool:
        """Whether the solver keeps to the given pegs, but has other names for them in its moves."""
        named = set(pegs_in(self.claims))
        keeps_to_them = bool(self.first_call.parent) or set(self.pegs_handed_on) <= set(given)
        return keeps_to_them and len(named) <= 3 and STRAY not in named and not named <= set(given)


def _helper_moves(lines: list[str], wording: re.Pattern[str]) -> Moves:
    """The moves that a known helper printed, whatever it was given."""
    claims = {}
    for index, line in enumerate(lines):
        if found := wording.search(line):
            disk, source, target = found.groups()
            number = number_in(disk)
            claims[index] = ClaimedMove(disk if number is None else number, source, target)
    return Moves(list(claims.values()), list(claims), aside=len(lines) - len(claims))


def _transferred(trace: Trace, worker: Worker) -> tuple[Moves, list[int]]:
    moves, _ = transfers(trace)
    used = sorted({which for move in moves for which in (move.source, move.target)})
    names = worker.list_names or {which: trace.lists[which].name for which in used}
    if len(set(names.values())) < len(names):
        names = dict(zip(used, "ABC"))
    claims = [
        ClaimedMove(move.disk, names.get(move.source, STRAY), names.get(move.target, STRAY))
        for move in moves
    ]
    return Moves(claims, []), [move.event for move in moves]


def _moves(trace: Trace, outlet: Outlet | None, worker: Worker) -> tuple[Moves, list[int]]:
    """The moves in an outlet, and the event of each."""
    if outlet is None:
        return Moves([], []), []
    if outlet.stream is Stream.TRANSFERS:
        return _transferred(trace, worker)
    lines = outlet.lines(trace)
    texts = [line.text for line in lines]
    if outlet.helper_wording:
        moves = _helper_moves(texts, outlet.helper_wording)
    else:
        assert outlet.format
        moves = outlet.format.read(texts)
    return moves, [lines[index].event for index in moves.lines]


def _origin(trace: Trace, index: int) -> MoveOrigin:
    kind, call, line, _ = trace.events[index]
    if kind == "return" and call.parent:
        return MoveOrigin(index, call.parent, call.line)
    return MoveOrigin(index, call, line)


def _start(request: Request, claims: list[ClaimedMove]) -> Board:
    """The board that was asked for, with the moves to tell what was not said."""
    pegs = on_board_names(*(request.pegs or usual_pegs(claims)))
    source = next(peg for peg in (request.source, *pegs_in(claims), *pegs) if peg in pegs)
    if request.disks is not None:
        return Board.tower(request.disks, pegs, on=source)
    return Board.tower(likely_disks(claims) if claims else 0, pegs, on=source)


def read_run(trace: Trace, request: Request, outlet: Outlet | None) -> SolverRun:
    """The run, with its moves taken from this outlet and replayed."""
    worker = find_worker(trace, request.roles)
    first_call = worker.calls[0]
    moves, events = _moves(trace, outlet, worker)
    start = _start(request, moves.claims)
    claims = renumbered(moves.claims, outlet.numbering if outlet else None, len(start.disks))
    origins = [_origin(trace, index) for index in events]
    if not (request.roles and first_call is trace.root):
        worker = worker.with_best_roles(origins, claims)
    if promise := worker.promise(first_call):
        names_its_pegs = set(pegs_in(claims)) <= set(on_board_names(*worker.pegs))
        if promise.n != len(start.disks) or not (names_its_pegs or request.source):
            worker = Worker(worker.calls)  # its parameters are not the moves' disks and pegs
    hits = [event.value for event in trace.events if event.kind == "hit"]
    calls = worker.calls + [hit for hit in hits if hit.code is first_call.code]
    parameters = worker.roles.values()
    return SolverRun(
        claims=claims,
        origins=origins,
        played=replay(start, claims),
        target=request.target,
        first_call=first_call,
        roles=worker.roles,
        peg_names={call: {name: worker.peg(call, name) for name in parameters} for call in calls},
        promises={call: job for call in worker.calls if (job := worker.promise(call))},
        outlet=outlet,
        pegs_handed_on=worker.pegs,
        aside=moves.aside,
        tower_held=transfers(trace)[1],
        is_doubtful=moves.doubtful is not None,
    )


def _outlets(trace: Trace, request: Request) -> Iterator[Outlet]:
    """Each outlet that has moves. Those that best tell where a move was made come first."""
    if transfers(trace)[0]:
        yield Outlet(Stream.TRANSFERS)
    starts = [index for index, event in enumerate(trace.events) if event.kind == "call"]
    second_call = starts[1] if len(starts) > 1 else 0
    lists = [Outlet(Stream.STORED, name) for name in stored(trace)]
    for outlet in [*lists, Outlet(Stream.HANDED_BACK), Outlet(Stream.PRINTED)]:
        lines = outlet.lines(trace)
        texts = [line.text for line in lines]
        opening = sum(line.event < second_call for line in lines)
        with suppress(Unreadable):
            format = detect_format(texts, request.pegs, opening)
            claims = format.read(texts).claims
            numbering = numbering_of(claims, request.disks)
            yield outlet._replace(format=format, numbering=numbering)


def _announces_calls(run: Run) -> bool:
    """Whether the lines announce calls, and not moves.

    A true move comes between a call's two smaller calls, so it is never the first line or the last.
    """
    speakers = {origin.call for origin in run.origins}
    ends = run.origins[0], run.origins[-1]
    return any(speakers.intersection(origin.call.children) for origin in ends)


def _prints_wrong_moves(run: SolverRun, request: Request) -> bool:
    format = run.outlet.format if run.outlet else None
    if not (run.stream is Stream.PRINTED and format and format.is_clear and len(run.claims) > 1):
        return False
    if run.problem is None or (run.renames(request.pegs) and is_solution(run.claims)):
        return False
    return format.has_disk_labels or not _announces_calls(run)


def find_run(trace: Trace, request: Request) -> SolverRun:
    """The run, from its best outlet. Wrong printed moves are not excused by a right list."""
    runs = [read_run(trace, request, outlet) for outlet in _outlets(trace, request)]
    decisive = [run for run in runs if _prints_wrong_moves(run, request)]
    decisive += [run for run in runs if run.problem is None]
    if decisive:
        return decisive[0]
    if runs:
        return max(runs, key=lambda run: on_track(run.claims))
    return read_run(trace, request, None)


def _run_by_parameters(trace: Trace) -> SolverRun | None:
    """The run, if the parameters are a size and pegs, and the moves or their names agree."""
    worker = find_worker(trace, {})
    promise = worker.promise(worker.calls[0])
    if not (promise and 0 <= promise.n <= MOST_DISKS and len(worker.pegs) <= 3):
        return None
    pegs = tuple(map(str, on_board_names(*worker.pegs)))
    told = told_roles(worker.roles.values())
    request = Request(promise.n, pegs, roles=told if names_both_ends(told) else {})
    run = find_run(trace, request)
    if not (request.roles and run.first_call is trace.root):
        promise = run.promises.get(run.first_call)
    if promise is None:
        return None
    run = read_run(
        trace, replace(request, source=promise.source, target=promise.target), run.outlet
    )
    is_read = bool(run.claims) and (run.is_clear or run.problem is None)
    moves_between_them = is_read and set(pegs_in(run.claims)) <= set(pegs)
    # Two numbers that change from call to call could be anything, so they must start rightly.
    is_likely = len(worker.roles) == 3 or on_track(run.claims) >= 2 or run.problem is None
    has_role_names = len(told) == 3 and not run.renames(pegs)
    return run if (moves_between_them and is_likely) or has_role_names else None


def _run_by_moves(trace: Trace) -> SolverRun | None:
    """The run, if what comes out is plainly moves, whatever the parameters are."""
    run = find_run(trace, Request())
    returns_moves = isinstance(trace.result, list) and set(map(type, trace.result)) == {Move}
    names_a_disk = bool(run.played.moves) and run.claims[0].disk is not None
    says_its_disks = names_a_disk and run.stream is not Stream.TRANSFERS
    is_mostly_a_solution = run.problem is None and len(run.claims) > max(1, run.aside)
    return run if returns_moves or says_its_disks or is_mostly_a_solution else None


def hanoi_run(trace: Trace) -> SolverRun | None:
    """The run, if this is a trace of a Hanoi solver, right or wrong."""
    return _run_by_parameters(trace) or _run_by_moves(trace)
