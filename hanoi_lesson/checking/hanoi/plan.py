"""Holds a solver's calls against the three steps, by the leap of faith.

From the first call down, it enters a call only if that call was asked for the right thing and did
not deliver. Where it can go no further, the calls below kept their promises.
"""

import ast
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from ...puzzle import Peg
from ...reading import HELPER, LISTS, Promise, Run, default_roles, on_track
from ...replay import ClaimedMove, Replay
from ...solvers import solve
from ...tracing.records import Call, Place, Trace
from ...tracing.source import syntax_of
from ..common_mistakes import at, dropped_results, idle_lines, lines_run
from ..findings import Finding, Suspicion, found


def right_moves(played: Replay, target: Peg | None) -> int:
    """How many of the moves are those of the shortest solution, before one is not."""
    n, moves = (
        len(played.start.disks),
        [ClaimedMove(*move) for move in played.moves[: 2 ** len(played.start.disks) - 1]],
    )
    sets_off_wrongly = (
        bool(moves) and target is not None and (moves[0].target == target) != (n % 2 == 1)
    )
    return 0 if sets_off_wrongly else on_track(moves)


def outcome(played: Replay, target: Peg | None) -> Finding:
    """What is wrong with the moves themselves."""
    n, moves = len(played.start.disks), len(played.moves)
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
    towers = Promise(n - 1, source, target, auxiliary), Promise(n - 1, auxiliary, source, target)
    return [] if n < 1 else [job] if n == 1 else [towers[0], job, towers[1]]


def _does(step: _Step, due: Promise, job: Promise) -> bool:
    """Whether the step is what was due.

    A call for one disk and a single move can stand for each other.
    """
    if step.move:
        return (due is job or due.n == 1) and step.move in [
            (disk, due.source, due.target) for disk in (None, due.n)
        ]
    return step.asked == (due._replace(n=1) if due is job else due)


def _mistake(step: _Step, due: Promise | None, job: Promise) -> tuple[str, object]:
    """The kind of finding for a step that is not what was due, and the peg that it is about."""
    asked = step.asked
    if due is None:
        return "carries on" if job.n > 0 else "moves with no disks", None
    if asked is None:
        return "wrong move" if due is job else "moves too soon", None
    if asked.n >= job.n:
        return "no smaller", None
    if asked.n != due.n:
        return "a call for a move" if due is job else "wrong size", None
    if asked.source != due.source:
        return "takes from the wrong peg", asked.source
    if asked.target != due.target:
        return (
            "clears to the wrong peg" if due.source == job.source else "brings to the wrong peg"
        ), asked.target
    return "a peg twice", asked.auxiliary


def _is_plain(call: Call) -> bool:
    return not any(
        isinstance(n, ast.While | ast.For | ast.Assign | ast.AugAssign)
        for n in syntax_of(call.code)
    )


def _has_quotes(call: Call, line: int) -> bool:
    constants = (node for node in syntax_of(call.code) if isinstance(node, ast.Constant))
    return any(node.lineno == line and isinstance(node.value, str) for node in constants)


class _PlanComparison:
    def __init__(self, trace: Trace, run: Run) -> None:
        self.trace, self.run = trace, run
        self.starts = {
            event.call: index for index, event in enumerate(trace.events) if event.kind == "call"
        }
        self.under: dict[Call, list[ClaimedMove]] = {
            call: [] for call in trace.calls
        }  # its moves, and its descendants'
        for origin, claim in zip(run.origins[:1000], run.claims):
            for call in origin.call.chain():
                self.under[call].append(claim)

    def kept(self, call: Call, job: Promise) -> bool:
        pairs = zip_longest(self.under[call], solve(*job))
        return all(made and due and made[1:] == due[1:] for made, due in pairs)

    def steps(self, call: Call, job: Promise) -> list[_Step]:
        own = zip(self.run.origins, self.run.claims)
        steps = [
            _Step(origin.event, origin.line, None, None, move)
            for origin, move in own
            if origin.call is call
        ]
        for child in call.children:
            if (asked := self.run.worker.promise(child)) and (
                asked.n > 0 or self.under[child] or job.n > 1
            ):
                steps.append(_Step(self.starts[child], child.line, child, asked, None))
        return sorted(steps, key=lambda step: step.event)

    def examine(self, call: Call, job: Promise) -> Iterator[Suspicion]:
        plan, steps = _plan(job), self.steps(call, job)
        for index, (step, due) in enumerate(zip_longest(steps, plan)):
            as_due = step and due and _does(step, due, job)
            if step and step.child and step.asked and (as_due or step.asked.n == job.n - 1 == 0):
                if not self.kept(step.child, step.asked):
                    yield from self.examine(step.child, step.asked)
                    return
            elif not as_due:
                facts: dict[str, object] = {"call": call, "n": job.n, "step": index + 1}
                facts["keeps_the_roles"] = bool(
                    step
                    and step.asked == job._replace(n=job.n - 1) != due
                    and not _has_quotes(call, step.line)
                )
                facts |= {"size": due.n, "start": due.source, "goal": due.target} if due else {}
                if step is None or (len(steps) < len(plan) and _does(step, plan[index + 1], job)):
                    yield from self._missing_step(call, step, due is job, facts)
                elif helper := self._backwards_helper(call, step, job):
                    yield from (Suspicion(found("makes that move", place)) for place in helper)
                else:
                    yield self._wrong_step(call, step, _mistake(step, due, job), facts)
                return

    def _backwards_helper(self, call: Call, step: _Step, job: Promise) -> list[Place]:
        """The lines of a helper that was given the right pegs, and swapped them."""
        roles, backwards = (
            self.run.worker.roles,
            step.move and step.move[1:] == (job.target, job.source),
        )
        for node in syntax_of(call.code) if backwards else ():
            if isinstance(node, ast.Call) and node.lineno == step.line:
                lines = [
                    place
                    for place in self.trace.ran
                    if place.code.co_name == ast.unparse(node.func)
                ]
                given = (
                    dict(zip(lines[0].code.co_varnames, map(ast.unparse, node.args)))
                    if lines
                    else {}
                )
                pegs = default_roles(
                    [name for name, value in given.items() if value in roles.values()]
                )
                if pegs and all(given[name] == roles.get(role) for role, name in pegs.items()):
                    return lines
        return []

    def _wrong_step(
        self, call: Call, step: _Step, mistake: tuple[str, object], facts: dict[str, object]
    ) -> Suspicion:
        """The suspicion of a step. It is sure if the function has no loop and no variables.

        A move in the first call is less plain: the fault may be in a helper, or in the test that
        led there.
        """
        facts |= {"peg": mistake[1], "asked": step.asked and step.asked.n} | (
            step.move._asdict() if step.move else {}
        )
        has_the_lessons_helper = bool(
            self.run.move_source and self.run.move_source.stream == HELPER
        )
        is_no_right_move = has_the_lessons_helper and mistake[0] in (
            "wrong move",
            "moves with no disks",
        )
        sure = _is_plain(call) and bool(step.child or call.parent or is_no_right_move)
        if mistake[0] == "moves with no disks" and call.children:
            sure = False  # the base case's test may have let this call through
        facts["has_letters"] = bool(step.child) and _has_quotes(call, step.line)
        return Suspicion(Finding(mistake[0], facts, at(call, step.line)), sure)

    def _missing_step(
        self, call: Call, step: _Step | None, is_the_move: bool, facts: dict[str, object]
    ) -> Iterator[Suspicion]:
        yield from idle_lines(self.trace, call)
        if step is None and not is_the_move:
            yield Suspicion(Finding("ends early", facts, at(call, lines_run(self.trace, call)[-1])))
        # Which call made a move is plain if it is printed, and if no line was set aside that might
        # have been it.
        is_returned = (
            self.run.move_source.stream == "result"
            if self.run.move_source
            else self.trace.result is not None
        )
        plain = not self.run.aside and not is_returned
        kind = (
            "moves nothing"
            if facts["n"] == 1
            else "skips the move"
            if is_the_move
            else "skips a tower"
        )
        yield Suspicion(Finding(kind, facts), plain)


def against_the_plan(trace: Trace, run: Run, one_size: bool) -> Iterator[Suspicion]:
    """Why a solver's moves may be wrong.

    One for a single size may be a plain list of steps, each on its line.
    """
    first = run.worker.calls[0]
    if (
        run.move_source
        and run.move_source.stream not in ("printed", HELPER, LISTS)
        and isinstance(trace.result, list | tuple | str)
    ):
        yield from dropped_results(first)
    if job := run.worker.promise(first):
        yield from _PlanComparison(trace, run).examine(first, job)
    for _, call, line in run.origins[right_moves(run.played, run.target) :][:1]:
        yield Suspicion(found("makes that move", at(call, line)), one_size and _is_plain(call))
