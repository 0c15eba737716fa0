"""Holds a solver's calls against the three steps, by the leap of faith.

From the first call down, it enters a call only if that call was asked for the right thing and did
not deliver. Where it can go no further, the calls below kept their promises.
"""

import ast
from dataclasses import dataclass, field
from itertools import permutations, zip_longest
from typing import NamedTuple

from ...puzzle import Peg
from ...reading import SolverRun, Stream, default_roles
from ...replay import ClaimedMove, Replay, on_track, pegs_in
from ...runs import Promise
from ...solvers import solve
from ...tracing.records import Call, Place, Trace
from ...tracing.source import syntax_of
from ..common_mistakes import at, dropped_results, idle_lines, lines_run
from ..findings import Finding, Suspicion, found


def right_moves(played: Replay, target: Peg | None) -> int:
    """How many of the moves are those of the shortest solution, before one is not."""
    n = len(played.start.disks)
    moves = [ClaimedMove(*move) for move in played.moves[: 2**n - 1]]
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


class _Mistake(NamedTuple):
    """How a step differs from what was due."""

    kind: str
    peg: str | None = None  # the peg that it is about
    is_conclusive: bool = False  # whether no change to another line could make up for it
    is_a_wrong_move: bool = False  # whether the move itself is wrong, and not only its time


def _mistake(step: _Step, due: Promise | None, job: Promise) -> _Mistake:
    asked = step.asked
    if due is None:
        return _Mistake("carries on" if job.n > 0 else "moves with no disks")
    if asked is None:
        if due is job:
            return _Mistake("wrong move", is_a_wrong_move=True)
        if step.move == (due.n, due.source, due.target):
            return _Mistake("a move for a tower", is_a_wrong_move=True)
        return _Mistake("moves too soon")
    if asked.n >= job.n:
        return _Mistake("no smaller")
    if asked.n != due.n:
        return _Mistake("a call for a move" if due is job else "wrong size")
    if asked.source != due.source:
        return _Mistake("takes from the wrong peg", asked.source, is_conclusive=True)
    if asked.target == due.target:
        return _Mistake("a peg twice", asked.auxiliary, is_conclusive=True)
    if due.source == job.source:
        return _Mistake("clears to the wrong peg", asked.target, is_conclusive=True)
    return _Mistake("brings to the wrong peg", asked.target)


def _tower_moved(n: int, moves: list[ClaimedMove]) -> Promise | None:
    """The job of n disks whose shortest solution these moves are, if there is one."""
    pegs = pegs_in(moves)
    if len(pegs) == 3:
        for order in permutations(map(str, pegs)):
            job = Promise(n, *order)
            if moves == [ClaimedMove(*move) for move in solve(*job)]:
                return job
    return None


def _has_no_loop_or_variable(call: Call) -> bool:
    return not any(
        isinstance(n, ast.While | ast.For | ast.Assign | ast.AugAssign)
        for n in syntax_of(call.code)
    )


def _has_quotes(call: Call, line: int) -> bool:
    constants = (node for node in syntax_of(call.code) if isinstance(node, ast.Constant))
    return any(node.lineno == line and isinstance(node.value, str) for node in constants)


@dataclass
class Comparison:
    """What holding a run against the plan has shown."""

    suspicions: list[Suspicion] = field(default_factory=list)
    conclusive: list[Finding] = field(default_factory=list)  # no trial could clear their lines
    advice: list[tuple[Finding, Finding]] = field(default_factory=list)  # and what it goes after


class _Examiner:
    def __init__(self, trace: Trace, run: SolverRun) -> None:
        self.trace = trace
        self.run = run
        self.result = Comparison()
        self.starts = {
            event.call: index for index, event in enumerate(trace.events) if event.kind == "call"
        }
        # Each call has its own moves here, and those of the calls below it.
        self.under: dict[Call, list[ClaimedMove]] = {call: [] for call in trace.calls}
        for origin, claim in zip(run.origins[:1000], run.claims):
            for call in origin.call.chain():
                self.under[call].append(claim)

    def suspect(self, finding: Finding, sure: bool = False) -> None:
        self.result.suspicions.append(Suspicion(finding, sure))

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

    def examine(self, call: Call, job: Promise) -> None:
        """Suspects the first step that is not what was due, in this call or below it."""
        plan = _plan(job)
        steps = self.steps(call, job)
        for index, (step, due) in enumerate(zip_longest(steps, plan)):
            as_due = step and due and _does(step, due, job)
            if step and step.child and step.asked and (as_due or step.asked.n == job.n - 1 == 0):
                if not self.kept(step.child, step.asked):
                    self.examine(step.child, step.asked)
                    return
            elif not as_due:
                facts: dict[str, object] = {"call": call, "n": job.n, "step": index + 1}
                if due:
                    facts |= {"size": due.n, "start": due.source, "goal": due.target}
                if step is None or (len(steps) < len(plan) and _does(step, plan[index + 1], job)):
                    self._missing_step(call, step, due, job, facts)
                elif helper := self._backwards_helper(call, step, job):
                    for place in helper:
                        self.suspect(found("makes that move", place))
                else:
                    self._wrong_step(call, step, due, job, facts)
                return

    def examine_line(self, job: Promise, wrong: int) -> None:
        """Suspects the line of this wrong move, if it was to move the smaller tower.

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
            return
        facts = {"call": call, "n": job.n, "size": due.n, "start": due.source, "goal": due.target}
        if asked := _tower_moved(due.n, moves):
            self._wrong_step(call, _Step(event, line, None, asked, None), due, job, facts)
        elif moves == [(due.n, due.source, due.target)]:
            self._wrong_step(call, _Step(event, line, None, None, moves[0]), due, job, facts)

    def _backwards_helper(self, call: Call, step: _Step, job: Promise) -> list[Place]:
        """The lines of a helper that was given the right pegs, and swapped them."""
        if not (step.move and step.move[1:] == (job.target, job.source)):
            return []
        roles = self.run.roles
        for node in syntax_of(call.code):
            if not (isinstance(node, ast.Call) and node.lineno == step.line):
                continue
            helper = ast.unparse(node.func)
            lines = [place for place in self.trace.ran if place.code.co_name == helper]
            if not lines:
                continue
            given = dict(zip(lines[0].code.co_varnames, map(ast.unparse, node.args)))
            pegs = default_roles([name for name, value in given.items() if value in roles.values()])
            if pegs and all(given[name] == roles.get(role) for role, name in pegs.items()):
                return lines
        return []

    def _wrong_step(
        self, call: Call, step: _Step, due: Promise | None, job: Promise, facts: dict[str, object]
    ) -> None:
        """Suspects a step, surely if the function has no loop and no variables.

        A move in the first call is less plain: the fault may be in a helper, or in the test that
        led there.
        """
        mistake = _mistake(step, due, job)
        facts |= {"peg": mistake.peg, "asked": step.asked and step.asked.n}
        if step.move:
            facts |= step.move._asdict()
        finding = Finding(mistake.kind, facts, at(call, step.line))
        has_no_disks = due is None and job.n <= 0
        is_a_wrong_move = has_no_disks or mistake.is_a_wrong_move
        is_its_own_fault = step.asked or call.parent or (self.run.is_by_helper and is_a_wrong_move)
        may_be_let_through = has_no_disks and call.children  # by the base case's test
        self.suspect(
            finding,
            _has_no_loop_or_variable(call) and bool(is_its_own_fault) and not may_be_let_through,
        )
        if mistake.is_conclusive:
            self.result.conclusive.append(finding)
        if step.asked and _has_quotes(call, step.line):
            self.result.advice.append((finding, found("letters for roles")))
        elif step.asked == job._replace(n=job.n - 1) != due:
            self.result.advice.append((finding, found("roles by name")))

    def _missing_step(
        self, call: Call, step: _Step | None, due: Promise, job: Promise, facts: dict[str, object]
    ) -> None:
        for finding, sure in idle_lines(self.trace, call):
            self.suspect(finding, sure)
            self.result.conclusive.append(finding)
        if step is None and due is not job:
            self.suspect(Finding("ends early", facts, at(call, lines_run(self.trace, call)[-1])))
        if job.n == 1:
            kind = "moves nothing"
        else:
            kind = "skips the move" if due is job else "skips a tower"
        if self.run.outlet:
            is_returned = self.run.stream is Stream.HANDED_BACK
        else:
            is_returned = self.trace.result is not None
        # It is plain which call made a move unless it is returned, or a line was set aside.
        self.suspect(Finding(kind, facts), not self.run.aside and not is_returned)


def against_the_plan(trace: Trace, run: SolverRun, only_job: Promise | None) -> Comparison:
    """Why a solver's moves may be wrong.

    One for a single size has an `only_job`, and may be a plain list of steps, each on its line.
    """
    examiner = _Examiner(trace, run)
    is_collected = run.stream in (Stream.HANDED_BACK, Stream.STORED)
    if is_collected and isinstance(trace.result, list | tuple | str):
        examiner.result.suspicions += dropped_results(run.first_call)
    if job := run.promises.get(run.first_call):
        examiner.examine(run.first_call, job)
    good = right_moves(run.played, run.target)
    if good < len(run.origins):
        if only_job and not job:
            examiner.examine_line(only_job, good)
        _, call, line = run.origins[good]
        has_every_move = only_job is not None and len(run.claims) == 2**only_job.n - 1
        is_sure = has_every_move and _has_no_loop_or_variable(call)
        examiner.suspect(found("makes that move", at(call, line)), is_sure)
    return examiner.result
