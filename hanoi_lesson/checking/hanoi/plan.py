"""Holds a solver's calls against the three steps, by the leap of faith.

From the first call down, it enters a call only if that call was asked for the right thing and did
not deliver. Where it can go no further, the calls below kept their promises.
"""

from functools import cache
from itertools import permutations, zip_longest
from typing import NamedTuple

from ...puzzle import Peg
from ...reading import SolverRun, Stream
from ...replay import ClaimedMove, Replay, on_track, pegs_in
from ...runs import Promise
from ...solvers import solve
from ...tracing.records import Call, Trace
from ..findings import Finding, found


def right_moves(played: Replay, target: Peg | None) -> int:
    """How many of the moves are those of the shortest solution, before one is not."""
    n = len(played.start.disks)
    shared = cache(ClaimedMove)  # an object for each move would keep the garbage collector busy
    moves = [shared(*move) for move in played.moves[: 2**n - 1]]
    if not moves:
        return 0
    # The first move goes to the target if, and only if, the tower is odd.
    sets_off_wrongly = target is not None and (moves[0].target == target) != (n % 2 == 1)
    return 0 if sets_off_wrongly else on_track(moves)


def outcome(played: Replay, target: Peg | None) -> Finding:
    """What is wrong with the moves themselves."""
    n = len(played.start.disks)
    moves = len(played.moves)
    if played.bad:
        _, source, goal = played.bad
        return found(
            "illegal-move", n=n, number=moves + 1, source=source, target=goal, reason=played.reason
        )
    problem = str(played.problem(target))
    kind = "unfinished, any goal" if problem == "unfinished" and target is None else problem
    return found(kind, n=n, moves=moves, target=target, home=played.home, fewest=2**n - 1)


class _Step(NamedTuple):
    """Something that a call did: a call of its own, with what that was asked; or a move."""

    event: int
    line: int
    child: Call | None
    asked: Promise | None
    move: ClaimedMove | None


def _plan(job: Promise) -> list[Promise]:
    """The steps of a job. Moving disk n stands here as the job itself."""
    n, source, auxiliary, target = job
    if n <= 1:
        return [job] if n == 1 else []
    return [
        Promise(n - 1, source, target, auxiliary),
        job,
        Promise(n - 1, auxiliary, source, target),
    ]


def _does(step: _Step, due: Promise, job: Promise) -> bool:
    """Whether the step is what was due.

    A call for one disk and a single move can stand for each other.
    """
    if step.move:
        return (due is job or due.n == 1) and step.move in [
            (disk, due.source, due.target) for disk in (None, due.n)
        ]
    return step.asked == (due._replace(n=1) if due is job else due)


def _mistake(step: _Step, due: Promise | None, job: Promise) -> tuple[str, str | None]:
    """The kind of finding that says how a step differs from what was due, and the peg in it."""
    asked = step.asked
    if due is None:
        return "carries on" if job.n > 0 else "moves with no disks", None
    if asked is None:
        if due is job:
            return "wrong move", None
        is_its_largest = step.move == (due.n, due.source, due.target)
        return "a move for a tower" if is_its_largest else "moves too soon", None
    if asked.n >= job.n:
        return "no smaller", None
    if asked.n != due.n:
        return "a call for a move" if due is job else "wrong size", None
    if asked.source != due.source:
        return "takes from the wrong peg", asked.source
    if asked.target == due.target:
        return "a peg twice", asked.auxiliary
    is_the_first = due.source == job.source
    return "clears to the wrong peg" if is_the_first else "brings to the wrong peg", asked.target


def _tower_moved(n: int, moves: list[ClaimedMove]) -> Promise | None:
    """The job of n disks whose shortest solution these moves are, if there is one."""
    pegs = pegs_in(moves)
    if len(pegs) == 3:
        for order in permutations(map(str, pegs)):
            job = Promise(n, *order)
            if moves == [ClaimedMove(*move) for move in solve(*job)]:
                return job
    return None


class Departure(NamedTuple):
    """The call that leaves the plan although its own calls keep their promises, and how it does."""

    call: Call
    n: int
    findings: list[Finding]


def _facts(call: Call, job: Promise, due: Promise | None) -> dict[str, object]:
    facts: dict[str, object] = {"call": call, "n": job.n}
    return facts | {"size": due.n, "start": due.source, "goal": due.target} if due else facts


def _wrong_step(call: Call, step: _Step, due: Promise | None, job: Promise) -> list[Finding]:
    kind, peg = _mistake(step, due, job)
    facts = _facts(call, job, due) | {"line": step.line, "peg": peg}
    facts |= step.move._asdict() if step.move else {"asked": step.asked and step.asked.n}
    has_the_callers_pegs = due and step.asked == job._replace(n=job.n - 1) != due
    return [Finding(kind, facts), *([found("same pegs")] if has_the_callers_pegs else [])]


def _missing_step(call: Call, number: int, due: Promise, job: Promise) -> Finding:
    kind = "moves nothing" if job.n == 1 else "skips the move" if due is job else "skips a tower"
    return Finding(kind, _facts(call, job, due) | {"step": number})


class _Examiner:
    def __init__(self, trace: Trace, run: SolverRun) -> None:
        self.trace = trace
        self.run = run
        self.starts = {
            event.call: index for index, event in enumerate(trace.events) if event.kind == "call"
        }
        # Each call has its own moves here, and those of the calls below it.
        self.under: dict[Call, list[ClaimedMove]] = {call: [] for call in trace.calls}
        for origin, claim in zip(run.origins[:1000], run.claims):
            for call in origin.call.chain():
                self.under[call].append(claim)

    def kept(self, call: Call, job: Promise) -> bool:
        due_moves = solve(*job) if job.n > 0 else []  # a call for no disks may have any pegs
        pairs = zip_longest(self.under[call], due_moves)
        return all(made and due and made[1:] == due[1:] for made, due in pairs)

    def steps(self, call: Call, job: Promise) -> list[_Step]:
        own = zip(self.run.origins, self.run.claims)
        steps = [
            _Step(origin.event, origin.line, None, None, move)
            for origin, move in own
            if origin.call is call
        ]
        for child in call.children:
            asked = self.run.promises.get(child)
            if asked and (asked.n > 0 or self.under[child] or job.n > 1):
                steps.append(_Step(self.starts[child], child.line, child, asked, None))
        return sorted(steps, key=lambda step: step.event)

    def _has_plain_steps(self, call: Call) -> bool:
        """Whether each of its moves is known, and was made where it came out; and it has no loop.

        A returned move comes out at the end. A loop may follow another plan than the three steps.
        """
        events = self.trace.events
        lines = [event.line for event in events if event.call is call and event.kind == "line"]
        is_returned = (
            self.run.stream in (Stream.HANDED_BACK, None) and self.trace.root.gives_a_value
        )
        return not (self.run.aside or is_returned) and len(lines) == len({*lines})

    def examine(self, call: Call, job: Promise) -> Departure:
        """Finds the first step that is not what was due, in this call or below it."""
        plan = _plan(job)
        steps = self.steps(call, job)
        for index, (step, due) in enumerate(zip_longest(steps, plan)):
            as_due = step and due and _does(step, due, job)
            if step and step.child and step.asked and (as_due or step.asked.n == job.n - 1 == 0):
                if not self.kept(step.child, step.asked):
                    return self.examine(step.child, step.asked)
            elif not as_due:
                if not self._has_plain_steps(call):
                    break
                if step is None or (len(steps) < len(plan) and _does(step, plan[index + 1], job)):
                    return Departure(call, job.n, [_missing_step(call, index + 1, due, job)])
                return Departure(call, job.n, _wrong_step(call, step, due, job))
        return Departure(call, job.n, [])

    def examine_line(self, job: Promise, wrong: int) -> list[Finding]:
        """How the line of this wrong move leaves the plan, if it was to move the smaller tower.

        This is for a solver of one size, such as `tower_of_3`. Its calls do not say how many disks
        they move, so what the line was asked is read from the moves that it made.
        """
        origins = self.run.origins
        event, call, line = origins[wrong]
        own = [index for index, origin in enumerate(origins) if origin[1:] == (call, line)]
        moves = [self.run.claims[index] for index in own]
        clear, _, bring = _plan(job)
        due = {0: clear, 2 ** (job.n - 1): bring}.get(own[0])
        uses_the_given_pegs = {*job[1:]} == {*self.run.played.start.pegs}
        if due is None or call.parent or not uses_the_given_pegs:
            return []
        if asked := _tower_moved(due.n, moves):
            return _wrong_step(call, _Step(event, line, None, asked, None), due, job)
        if moves == [(due.n, due.source, due.target)]:
            return _wrong_step(call, _Step(event, line, None, None, moves[0]), due, job)
        return []


def against_the_plan(trace: Trace, run: SolverRun, only_job: Promise | None) -> Departure | None:
    """Where a solver's wrong moves leave the plan; or None, if its calls make no promises.

    One for a single size has an `only_job`, and may be a plain list of steps, each on its line.
    """
    examiner = _Examiner(trace, run)
    if job := run.promises.get(run.first_call):
        return examiner.examine(run.first_call, job)
    good = right_moves(run.played, run.target)
    if only_job is None or good == len(run.origins):
        return None
    _, call, line = run.origins[good]
    findings = examiner.examine_line(only_job, good) or [found("makes that move", line=line)]
    return Departure(call, only_job.n, findings)
