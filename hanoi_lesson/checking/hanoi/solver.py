"""Checks a solver, as the reader wrote it, on towers of 1 to 8 disks."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import Any

from ...isolation.budget import FOR_A_SMALL_TOWER, for_an_edit
from ...isolation.subject import Changes, Subject
from ...messages import tr
from ...puzzle import Peg, disk_count
from ...reading import (
    HELPER,
    SAMPLE,
    STRAY,
    USUAL,
    Attempt,
    HanoiTrace,
    Run,
    SolverRunner,
    candidate_runners,
    helper_lines,
    may_be_miscalled,
)
from ...tracing.records import Call, Place
from ...tracing.values import error_text
from .. import common_mistakes
from ..blame import SMALLER_PROBLEM, Blame, blame
from ..earlier_cells import with_notes
from ..edits import LARGER, ONE_WORD, TYPING
from ..findings import Finding, Suspicion, found
from ..parts import RECURSIVE_CASE
from ..trials import trial_edits
from ..verdict import Verdict
from .plan import against_the_plan, outcome
from .solver_task import Tower, diagnose_solver

LARGEST = 8
# When one of these is the first suspicion, and sure, no trial could clear its line.
_CONCLUSIVE = {
    "idle line",
    "takes from the wrong peg",
    "clears to the wrong peg",
    "a peg twice",
}


def _disks_named(run: Run) -> int:
    return sum(claim.disk is not None for claim in run.claims)


def _cause(
    runner: SolverRunner,
    failed: Attempt,
    cases: list[Tower],
    suspicions: list[Suspicion],
    largest: int = LARGER,
) -> Blame:
    """What to blame. An edit may not pass by naming fewer disks, or by hiding a move."""
    budget = for_an_edit(SAMPLE, 0 if failed.trace.stopped else failed.trace.work)

    def is_right(changes: Changes) -> bool:
        runner.subject.budget.pay_for_reading_moves()
        changed = replace(runner, changes=changes)
        if failed.run.claims or (runner.move_source and runner.move_source.stream == HELPER):
            first = changed.attempt(failed.n, failed.pegs, budget)
        else:  # the slip may be in the wording, and so in the format that was settled
            first = changed.look(min(max(SAMPLE, failed.n), max(n for n, _ in cases)), 3 * budget)
            changed = replace(changed, move_source=first.run.move_source)
        to_name = min(_disks_named(failed.run), len(first.run.claims))
        passes = first.solved and _disks_named(first.run) >= to_name
        passes = passes and not (first.run.aside and failed.run.claims and not failed.run.aside)
        passes = passes and all(
            changed.attempt(*case).solved for case in cases if case[0] <= max(4, failed.n)
        )
        return passes and runner.subject.trials_start_afresh()

    def first_cure(places: list[Place], sizes: Container[int]) -> list[Finding]:
        certain = [
            finding for finding, sure in suspicions if sure and finding.place in [*places, None]
        ]
        if certain and certain[0] is suspicions[0].finding and certain[0].kind in _CONCLUSIVE:
            return []
        limit = min(largest, ONE_WORD) if certain else largest
        edits = trial_edits(runner.subject, places, [s for s in range(limit + 1) if s in sizes])
        return next(([edit] for edit, changes in edits if is_right(changes)), [])

    diagnosis = diagnose_solver(runner, failed, cases)
    blamed = blame(runner.subject, diagnosis, failed.trace, suspicions, first_cure)
    if blamed.part == RECURSIVE_CASE and diagnosis.parts:  # a call is wrong only in its arguments
        calls = {node.lineno for node in diagnosis.parts.calls}
        if any(finding.place and finding.place.line in calls for finding in blamed.lines):
            return blamed._replace(step=SMALLER_PROBLEM)
    return blamed


def _assumptions(runner: SolverRunner, attempt: Attempt) -> Iterator[Finding]:
    detected = runner.move_source and runner.move_source.detected
    if not runner.convention.names_tell_the_roles and runner.own_names is None:
        yield found("assumed roles", **runner.convention.roles)
    if detected and detected.format.numbering != USUAL:
        yield found(detected.format.numbering)
    if detected and detected.format.constant:
        yield found("assumed wording", number=detected.format.constant)
    if detected and not attempt.solved and not detected.format.has_directions:
        yield found("assumed order")
    if attempt.run.aside:
        yield found("set aside", count=attempt.run.aside)


def _why_unreadable(runner: SolverRunner, attempt: Attempt) -> list[Finding]:
    return [found(reason.cause, **reason.facts) for reason in runner.why_unreadable(attempt)]


def _unfinished_run(runner: SolverRunner, failed: Attempt, cases: list[Tower]) -> Blame:
    def size(call: Call) -> list[float]:
        promise = failed.run.worker.promise(call)
        return [promise.n] if promise else common_mistakes.sizes(call)

    suspicions = common_mistakes.causes(runner.subject, failed.trace, size)
    if common_mistakes.crashed_on_none(failed.trace):
        suspicions += common_mistakes.missing_returns(failed.trace)
    return _cause(runner, failed, cases, suspicions)


def _has_passing_edit(findings: Sequence[Finding]) -> bool:
    """Whether a change to one line made it pass, which shows that it was called as it should be."""
    return any(finding.cure for finding in findings)


def _misprint(failed: Attempt) -> Finding | None:
    """That the lesson's `move` was given something other than a disk and two pegs, if it was."""
    bad, played = failed.run.played.bad, failed.run.played
    if not (bad and failed.run.move_source and failed.run.move_source.stream == HELPER):
        return None
    if isinstance(bad.disk, int) and {bad.source, bad.target} <= {*played.start.pegs}:
        return None
    lines = helper_lines(*bad)
    return found("not a move", n=failed.n, text=max(lines, key=failed.trace.output.__contains__))


def _failure(
    runner: SolverRunner, tried: list[SolverRunner], failed: Attempt, cases: list[Tower]
) -> Verdict:
    n, trace, run, _ = failed
    shown = HanoiTrace.of(trace, run)
    if unwritten := common_mistakes.gap(trace):
        return Verdict("no-moves", [unwritten], n, shown)
    if trace.error and (run.doubtful or not run.played.bad):
        blamed = _unfinished_run(runner, failed, cases)
        if _has_passing_edit(blamed.lines) or not may_be_miscalled(tried, failed):
            endless, cut_off = found("with disks", n=n), found("cut off with disks", n=n)
            findings = common_mistakes.ending(trace, endless, cut_off)
            findings += [*blamed.summary, *blamed.lines]
            problem = common_mistakes.problem_of(trace)
            return Verdict(problem, findings, n, shown, part=blamed.part, step=blamed.step)
        kinds = ", ".join(
            dict.fromkeys(tr(one.convention.kind.word) for one in tried if one.convention.roles)
        )
        nearest = found("nearest try", call=trace.root, error=error_text(trace.error))
        findings = [
            found("cannot call" if kinds else "cannot call alone", kinds=kinds),
            nearest,
            found("wrap it"),
        ]
        return Verdict("unreadable", findings, trace=trace)
    if findings := _why_unreadable(runner, failed):
        # Any more, and it may only be put in other words.
        findings += _cause(runner, failed, cases, [], TYPING).lines
        return Verdict("unreadable", findings, n, shown)
    if run.played.bad and STRAY in run.played.bad:
        return Verdict(
            run.problem,
            [found("stray list", n=n, number=len(run.played.moves) + 1)],
            n,
            shown,
            run.played,
        )
    findings = [_misprint(failed) or outcome(run.played, run.target)]
    if failed.pegs:
        findings.append(found("for these pegs", call=trace.root))
    elif n > max(cases[0][0], 1) and run.worker.roles:
        findings.append(found("one disk works" if n == 2 else "smaller towers work", n=n - 1))
    one_size = n > 1 and all(size == n for size, _ in cases) and len(run.claims) == 2**n - 1
    suspicions = [*common_mistakes.unreachable_lines(trace)]
    suspicions += against_the_plan(trace, run, one_size)
    blamed = _cause(runner, failed, cases, suspicions)
    findings += [*(s for s in blamed.summary if s.kind != "base case right"), *blamed.lines]
    if runner.ignores_its_size(failed) and not _has_passing_edit(findings):
        return Verdict("unreadable", [found("no parameters"), found("wrap it")], trace=trace)
    if findings[-1].facts.get("keeps_the_roles"):
        findings.append(found("roles by name"))
    elif findings[-1].facts.get("has_letters"):
        findings.append(found("letters for roles"))
    return Verdict(
        run.problem,
        [*findings, *_assumptions(runner, failed)],
        n,
        shown,
        run.played if run.claims else None,
        has_a_run=True,
        part=blamed.part,
        step=blamed.step,
    )


def _success(runner: SolverRunner, attempts: list[Attempt], one_size: bool) -> Verdict:
    attempts = [attempt for attempt in attempts if attempt.n]
    shown, largest = attempts[:SAMPLE][-1], attempts[-1].n
    (goal, *others), run = dict.fromkeys(attempt.run.played.home for attempt in attempts), shown.run
    kind = "right in any order" if one_size else "right, two goals" if others else "right solver"
    findings = [
        found(
            kind, n=largest, source=run.claims[0].source, goal=goal, other=next(iter(others), None)
        )
    ]
    if run.target is None:
        findings.append(found("assumed goal"))
    findings += _assumptions(runner, shown)
    if runner.capacity == largest < LARGEST:
        findings.append(found("fixed board", n=largest))
    if (
        shown.trace.output.strip()
        and run.move_source
        and run.move_source.stream not in ("printed", HELPER)
    ):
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
            return _failure(runner, tried, attempt, cases)
        if not (first.solved or first.trace.stopped):
            # A busy machine may stop a run, but cannot make it wrong.
            problem = (
                common_mistakes.problem_of(first.trace) if first.trace.error else first.run.problem
            )
            return Verdict(
                problem, [found("varies", n=n)], n, HanoiTrace.of(first.trace, first.run)
            )
        attempts.append(attempt)
        # Room for a solver that searches, and little for one that is stuck.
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
    if (
        not verdict
        and not verdict.line
        and not tried[0].move_source
        and not (verdict.trace and verdict.trace.output)
    ):
        # No way of calling it gave a move. One in which a small change puts it right is surely the
        # way that it wants.
        others = (judge_solver(other, tried, size) for other in tried[1:3])
        verdict = next((other for other in others if _has_passing_edit(other.findings)), verdict)
    return with_notes(verdict, getattr(function, "__name__", ""), function, subject.reused)
