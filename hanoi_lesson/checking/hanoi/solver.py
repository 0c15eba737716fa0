"""Checks a solver, as the reader wrote it, on towers of 1 to 8 disks."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import Any

from ...isolation.budget import FOR_A_SMALL_TOWER, for_an_edit
from ...isolation.subject import Changes, Subject
from ...messages import tr
from ...puzzle import Peg, disk_count
from ...reading import Outlet, SolverRun, Stream, Unreadable, find_run, read_text
from ...runs import STRAY, HanoiTrace, Promise, Run
from ...tracing.records import Call, Place
from ...tracing.source import line_text
from ...tracing.values import error_text
from .. import common_mistakes
from ..blame import SMALLER_PROBLEM, Blame, blame
from ..earlier_cells import with_notes
from ..edits import LARGER, ONE_WORD, TYPING
from ..findings import Finding, Suspicion, found
from ..parts import BASE_CASE, RECURSIVE_CASE
from ..trials import trial_edits
from ..verdict import Verdict
from .plan import against_the_plan, outcome
from .runner import SAMPLE, Attempt, SolverRunner, candidate_runners, may_be_miscalled
from .solver_task import Tower, diagnose_solver

LARGEST = 8


def _disks_named(run: Run) -> int:
    return sum(claim.disk is not None for claim in run.claims)


def _cause(
    runner: SolverRunner,
    failed: Attempt,
    cases: list[Tower],
    suspicions: list[Suspicion],
    largest_edit: int = LARGER,
    conclusive: Container[Finding] = (),
) -> Blame:
    """What to blame. An edit may not pass by naming fewer disks, or by hiding a move.

    If the first suspicion is sure, and is among `conclusive`, no edits are tried: its line is wrong
    whatever they would show.
    """
    budget = for_an_edit(SAMPLE, 0 if failed.trace.stopped else failed.trace.work)

    def is_right(changes: Changes) -> bool:
        runner.subject.budget.pay_for_reading_moves()
        changed = replace(runner, changes=changes)
        if failed.run.claims or (runner.outlet and runner.outlet.helper_wording):
            first = changed.attempt(failed.n, failed.pegs, budget)
        else:  # the slip may be in the wording, and so in the format that was settled
            first = changed.look(min(max(SAMPLE, failed.n), max(n for n, _ in cases)), 3 * budget)
            changed = replace(changed, outlet=first.run.outlet)
        to_name = min(_disks_named(failed.run), len(first.run.claims))
        hides_a_move = first.run.aside and failed.run.claims and not failed.run.aside
        if not first.solved or _disks_named(first.run) < to_name or hides_a_move:
            return False
        small = [case for case in cases if case[0] <= max(4, failed.n)]
        solves_all = all(changed.attempt(*case).solved for case in small)
        return solves_all and runner.subject.trials_start_afresh()

    def first_cure(places: list[Place], sizes: Container[int]) -> list[Finding]:
        certain = [
            finding for finding, sure in suspicions if sure and finding.place in [*places, None]
        ]
        if certain and certain[0] is suspicions[0].finding and certain[0] in conclusive:
            return []
        limit = min(largest_edit, ONE_WORD) if certain else largest_edit
        edits = trial_edits(runner.subject, places, [s for s in range(limit + 1) if s in sizes])
        return next(([edit] for edit, changes in edits if is_right(changes)), [])

    diagnosis = diagnose_solver(runner, failed, cases)
    blamed = blame(runner.subject, diagnosis, failed.trace, suspicions, first_cure)
    if blamed.part == RECURSIVE_CASE and diagnosis.parts:  # a call is wrong only in its arguments
        calls = {Place(diagnosis.parts.code, node.lineno) for node in diagnosis.parts.calls}
        if any(finding.place in calls for finding in blamed.lines):
            return blamed._replace(step=SMALLER_PROBLEM)
    return blamed


def _assumptions(runner: SolverRunner, attempt: Attempt) -> Iterator[Finding]:
    if not runner.convention.names_suggest_the_roles and runner.own_names is None:
        yield found("assumed roles", **runner.convention.roles)
    if runner.outlet and (format := runner.outlet.format):
        if runner.outlet.numbering:
            yield found(runner.outlet.numbering)
        if format.constant:
            yield found("assumed wording", number=format.constant)
        if not attempt.solved and not format.is_directed:
            yield found("assumed order")
    if attempt.run.aside:
        yield found("set aside", count=attempt.run.aside)


def _why_unreadable(runner: SolverRunner, attempt: Attempt) -> list[Finding]:
    """Why its moves cannot be made out, if it gives any text and they cannot."""
    outlet = runner.outlet
    if attempt.run.claims:
        return [] if attempt.run.is_clear else [found("unclear columns")]
    if runner.convention.kind.lists or attempt.run.is_by_helper:
        return []
    streams = {
        stream: Outlet(stream).lines(attempt.trace)
        for stream in (Stream.PRINTED, Stream.HANDED_BACK)
    }
    lines = [line.text for said in streams.values() for line in said]
    if not lines:
        return []
    beginning = found("output unreadable", n=attempt.n, text=lines[0])
    if any(f"{{{name}}}" in lines[0] for name in runner.convention.roles.values()):
        return [beginning, found("unfilled braces")]
    if (
        outlet
        and not streams.get(outlet.stream)
        and find_run(attempt.trace, runner.request(attempt.n)).claims
    ):
        return [found("two outlets", n=attempt.n)]
    try:
        read_text("\n".join(lines))
    except Unreadable as reason:
        return [beginning, found(reason.cause, **reason.facts)]
    return [beginning]


def _unfinished_run(runner: SolverRunner, failed: Attempt, cases: list[Tower]) -> Blame:
    def size(call: Call) -> list[float]:
        promise = failed.run.promises.get(call)
        return [promise.n] if promise else common_mistakes.sizes(call)

    suspicions = common_mistakes.causes(runner.subject, failed.trace, size)
    if common_mistakes.crashed_on_none(failed.trace):
        suspicions += common_mistakes.missing_returns(failed.trace)
    return _cause(runner, failed, cases, suspicions)


def _has_passing_edit(findings: Sequence[Finding]) -> bool:
    """Whether a change to one line made it pass, which shows that it was called as it should be."""
    return any(finding.cure for finding in findings)


def _is_misprint(run: Run | None) -> bool:
    """Whether the lesson's `move` was given something other than a disk and two pegs."""
    if not (isinstance(run, SolverRun) and run.is_by_helper and (bad := run.played.bad)):
        return False
    names_the_pegs = {bad.source, bad.target} <= set(run.played.start.pegs)
    return not (isinstance(bad.disk, int) and names_the_pegs)


def misprints(verdict: Verdict) -> bool:
    """Whether the run that a verdict is about gave `move` something that is no move."""
    return isinstance(verdict.trace, HanoiTrace) and _is_misprint(verdict.trace.run)


def _symptom(failed: Attempt) -> Finding:
    """What is wrong with the moves that came out."""
    run = failed.run
    if not _is_misprint(run):
        return outcome(run.played, run.target)
    event, call, number = run.origins[len(run.played.moves)]
    lines = Outlet(Stream.PRINTED).lines(failed.trace)
    text = next(line.text for line in lines if line.event == event)
    calls_move = call.code and re.search(r"\bmove\b", line_text(call.code, number))
    return found("not a move" if calls_move else "not a peg", n=failed.n, text=text)


def _error_verdict(
    runner: SolverRunner, tried: list[SolverRunner], failed: Attempt, cases: list[Tower]
) -> Verdict:
    """The verdict on a run that crashed or was stopped."""
    n, trace, run, _ = failed
    blamed = _unfinished_run(runner, failed, cases)
    if _has_passing_edit(blamed.lines) or not may_be_miscalled(tried, failed):
        endless = found("with disks", n=n)
        cut_off = found("cut off with disks", n=n)
        findings = [
            *common_mistakes.ending(trace, endless, cut_off),
            *blamed.summary,
            *blamed.lines,
        ]
        problem = common_mistakes.problem_of(trace)
        shown = HanoiTrace.of(trace, run)
        return Verdict(problem, findings, n, shown, part=blamed.part, step=blamed.step)
    words = [tr(one.convention.kind.word) for one in tried if one.convention.roles]
    kinds = ", ".join(dict.fromkeys(words))
    findings = [
        found("cannot call" if kinds else "cannot call alone", kinds=kinds),
        found("nearest try", call=trace.root, error=error_text(trace.error)),
        found("wrap it"),
    ]
    return Verdict("unreadable", findings, trace=trace)


def _failure(
    runner: SolverRunner, tried: list[SolverRunner], failed: Attempt, cases: list[Tower]
) -> Verdict:
    n, trace, run, _ = failed
    shown = HanoiTrace.of(trace, run)
    if unwritten := common_mistakes.gap(trace):
        return Verdict("no-moves", [unwritten], n, shown)
    if trace.error and (run.is_doubtful or not run.played.bad):
        return _error_verdict(runner, tried, failed, cases)
    if findings := _why_unreadable(runner, failed):
        # Only a slip in typing is looked for: a larger edit may just put it in other words.
        lines = _cause(runner, failed, cases, [], TYPING).lines
        if _has_passing_edit(lines):  # without one, nothing is known of moves that were not read
            findings += lines
        return Verdict("unreadable", findings, n, shown)
    if run.played.bad and STRAY in run.played.bad:
        stray = found("stray list", n=n, number=len(run.played.moves) + 1)
        return Verdict(run.problem, [stray], n, shown, run.played)
    return _wrong_moves_verdict(runner, failed, cases)


def _wrong_moves_verdict(runner: SolverRunner, failed: Attempt, cases: list[Tower]) -> Verdict:
    """The verdict on a run whose moves were read, and are wrong."""
    n, trace, run, _ = failed
    findings = [_symptom(failed)]
    has_one_size = n > 1 and all(size == n for size, _ in cases)
    pegs = map(str, failed.pegs or runner.usual_pegs)
    plan = against_the_plan(trace, run, Promise(n, *pegs) if has_one_size else None)
    suspicions = [*common_mistakes.unreachable_lines(trace), *plan.suspicions]
    blamed = _cause(runner, failed, cases, suspicions, conclusive=plan.conclusive)
    if failed.pegs:
        findings.append(found("for these pegs", call=trace.root))
    elif n > max(cases[0][0], 1) and run.roles and blamed.part != BASE_CASE:
        findings.append(found("one disk works" if n == 2 else "smaller towers work", n=n - 1))
    findings += [*blamed.summary, *blamed.lines]
    if runner.ignores_its_size(failed) and not _has_passing_edit(findings):
        return Verdict("unreadable", [found("no parameters"), found("wrap it")], trace=trace)
    findings += [advice for finding, advice in plan.advice if finding == findings[-1]]
    return Verdict(
        run.problem,
        [*findings, *_assumptions(runner, failed)],
        n,
        HanoiTrace.of(trace, run),
        run.played if run.claims else None,
        has_a_run=True,
        part=blamed.part,
        step=blamed.step,
    )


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
    findings += _assumptions(runner, shown)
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
        verdict = next((other for other in others if _has_passing_edit(other.findings)), verdict)
    return with_notes(verdict, getattr(function, "__name__", ""), function, subject.reused)
