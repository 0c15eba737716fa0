"""Checks a solver, as the reader wrote it, on towers of 1 to 8 disks."""

from collections.abc import Callable
from itertools import combinations, product
from typing import Any

from ...isolation.budget import FOR_A_SMALL_TOWER
from ...isolation.subject import Subject
from ...messages import tr
from ...puzzle import Peg, disk_count
from ...reading import Stream
from ...runs import HanoiTrace
from ..cures import has_a_cure
from ..earlier_cells import with_notes
from ..endings import problem_of
from ..findings import found
from ..verdict import Verdict
from .explain import assumptions, explain
from .runner import SAMPLE, Attempt, SolverRunner, Tower, candidate_runners

LARGEST = 8


def _success(runner: SolverRunner, attempts: list[Attempt], one_size: bool) -> Verdict:
    attempts = [attempt for attempt in attempts if attempt.n]
    shown = attempts[:SAMPLE][-1]
    run = shown.run
    largest = attempts[-1].n
    goal, *others = dict.fromkeys(attempt.run.played.home for attempt in attempts)
    kind = "right, two goals" if others else "right solver"
    if one_size:
        kind = "right in any order"
    other = others[0] if others else None
    findings = [found(kind, n=largest, source=run.claims[0].source, goal=goal, other=other)]
    if run.target is None:
        findings.append(found("assumed goal"))
    findings += assumptions(runner, shown)
    if runner.capacity == largest < LARGEST:
        findings.append(found("fixed board", n=largest))
    if shown.trace.output.strip() and run.stream is not Stream.PRINTED:
        findings.append(found("print not judged"))
    return Verdict(None, findings, largest, HanoiTrace.of(shown.trace, run))


def judge_solver(
    runner: SolverRunner, tried: list[SolverRunner], size: int | None, smallest: int = 1
) -> Verdict:
    """The verdict on towers of this size, or else of every size from the smallest."""
    attempts: list[Attempt] = []
    budget: float = FOR_A_SMALL_TOWER
    sizes = [size] if size else range(smallest, min(LARGEST, runner.capacity or LARGEST) + 1)
    cases: list[Tower] = [(n, ()) for n in sizes]
    cases += product([size] if size else [2, SAMPLE], runner.other_orders())
    for n, pegs in cases:
        is_shown = not pegs and n <= (size or SAMPLE)
        first = runner.attempt(n, pegs, budget, variables=is_shown)
        attempt = (
            first if first.solved or is_shown else runner.attempt(n, pegs, budget, variables=True)
        )
        if not attempt.solved:
            return explain(runner, tried, attempt, cases)
        if not (first.solved or first.trace.stopped):
            # A busy machine may stop a run, but cannot make it wrong.
            problem = problem_of(first.trace.error) if first.trace.error else first.run.problem
            return Verdict(
                problem, [found("varies", n=n)], n, HanoiTrace.of(first.trace, first.run)
            )
        attempts.append(attempt)
        # This leaves room for a solver that searches, and little for one that is stuck.
        budget = FOR_A_SMALL_TOWER + 10 * attempt.trace.work
    # Moves in names of its own cannot be held against the pegs that it was given, but they must
    # change with them.
    for one, other in combinations(attempts, 2):
        if one.run.claims == other.run.claims:
            shown = HanoiTrace.of(other.trace, other.run)
            return Verdict("wrong-peg", [found("ignores its pegs", n=other.n)], other.n, shown)
    return _success(runner, attempts[: len(sizes)], bool(size))


def check(
    function: Callable[..., Any], *, disks: int | None = None, target: Peg | None = None
) -> Verdict:
    """A verdict on a Hanoi solver: right, or the fewest disks that go wrong, and where.

    With `disks`, it solves only that size and takes just the three pegs. With `target`, the tower
    must end there.

    >>> check(lambda n, source, auxiliary, target: print(source, "->", target)).problem
    'unfinished'
    """
    if not callable(function):
        raise TypeError(
            tr(
                "check needs the function itself, without brackets: check(hanoi). For moves, use"
                " check_moves."
            )
        )
    size = None if disks is None else disk_count(disks, low=1, high=LARGEST)
    subject = Subject(function)
    tried = candidate_runners(subject, target, size)
    if not tried:
        return Verdict(
            "unreadable", [found("three parameters", n=size) if size else found("no parameters")]
        )
    verdict = judge_solver(tried[0], tried, size)
    has_printed = verdict.trace and verdict.trace.output
    if not (verdict or verdict.line or tried[0].outlet or has_printed):
        # No way of calling it gave a move. One in which a small change puts it right is surely the
        # way that it wants.
        others = (judge_solver(other, tried, size) for other in tried[1:3])
        verdict = next((other for other in others if has_a_cure(other.findings)), verdict)
    return with_notes(verdict, getattr(function, "__name__", ""), function, subject.reused)
