"""The verdict on a solver that has failed: what its moves did, and one wrong call, worked out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...isolation.budget import for_an_edit
from ...isolation.subject import Changes
from ...messages import tr
from ...reading import Outlet, SolverRun, Stream, Unreadable, find_run, read_text
from ...runs import STRAY, HanoiTrace, Promise, Run
from ...tracing.line_runs import LineRuns
from ...tracing.line_values import call_text
from ...tracing.records import Call
from ...tracing.source import line_text
from ...tracing.values import error_text
from .. import endings
from ..cures import has_a_cure, is_lone, with_cures
from ..findings import Finding, Findings, found
from ..verdict import BASE_CASE, RECURSIVE_CASE, Verdict
from ..worked_call import calls_below, worked_call
from .move_helper import move_helpers
from .plan import Departure, against_the_plan, outcome
from .runner import SAMPLE, Attempt, SolverRunner, Tower, may_be_miscalled


def _disks_named(run: Run) -> int:
    return sum(claim.disk is not None for claim in run.claims)


def _solves_with(
    runner: SolverRunner, failed: Attempt, cases: list[Tower], changes: Changes
) -> bool:
    """Whether these changes make it right. They may not name fewer disks, or hide a move."""
    budget = for_an_edit(SAMPLE, 0 if failed.trace.stopped else failed.trace.work)
    changed = replace(runner, changes=changes)
    if failed.run.claims or (runner.outlet and runner.outlet.helper_wording):
        first = changed.attempt(failed.n, failed.pegs, budget)
    else:  # the slip may be in the wording, and so in the format that was settled
        first = changed.look(min(max(SAMPLE, failed.n), max(n for n, _ in cases)), 3 * budget)
        changed = replace(changed, outlet=first.run.outlet)
    if not first.trace.error:
        runner.subject.budget.pay_for_reading_moves()
    to_name = min(_disks_named(failed.run), len(first.run.claims))
    hides_a_move = first.run.aside and failed.run.claims and not failed.run.aside
    if not first.solved or _disks_named(first.run) < to_name or hides_a_move:
        return False
    small = [case for case in cases if case[0] <= max(4, failed.n)]
    solves_all = all(changed.attempt(*case).solved for case in small)
    return solves_all and runner.subject.trials_start_afresh()


def _worked_lines(
    runner: SolverRunner, failed: Attempt, cases: list[Tower], call: Call, opens_calls: bool
) -> Findings:
    """The lines of this call, with their marks. A helper like the lesson's `move` is trusted."""
    subject = runner.subject
    trace = failed.trace
    runs = LineRuns(trace)
    to_open = calls_below(call, lambda _: False) if opens_calls else []
    if trace.error:  # a call that has ended can have led to it only by what it gave back
        waiting = endings.last_call(trace).chain()
        to_open = [one for one in to_open if one in waiting or runs.is_a_value_wanted(one)]
    wants_a_value = any(one.gives_a_value for one in trace.calls) and not trace.output
    lines = worked_call(trace, runs, call, to_open, wants_a_value, only_news=True)
    given = len(runner.convention.roles) + (runner.convention.size is not None)
    if is_lone(subject, trace, given, move_helpers(subject)):
        return with_cures(lines, subject, partial(_solves_with, runner, failed, cases))
    return lines


def assumptions(runner: SolverRunner, attempt: Attempt) -> Iterator[Finding]:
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


def _why_unreadable(runner: SolverRunner, attempt: Attempt) -> Findings:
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


def _needs_no_call(runner: SolverRunner, cases: list[Tower], n: int) -> bool:
    """Whether an exercise lays down that a tower of n is the base case, or is below it."""
    has_several_sizes = cases[0][0] < max(size for size, _ in cases)
    return runner.convention.is_known and has_several_sizes and n <= cases[0][0]


def _part(runner: SolverRunner, cases: list[Tower], departure: Departure | None) -> str | None:
    if departure is None or not departure.findings:
        return None
    if runner.convention.is_known:
        return BASE_CASE if _needs_no_call(runner, cases, departure.n) else RECURSIVE_CASE
    return RECURSIVE_CASE if departure.call.children else BASE_CASE


def _has_sure_moves(runner: SolverRunner, failed: Attempt) -> bool:
    """Whether what was read as moves cannot be debugging lines, though the run did not end."""
    if failed.run.stream is not Stream.PRINTED or failed.run.is_by_helper:
        return not failed.run.is_doubtful
    wordings = move_helpers(runner.subject).values()
    lines = failed.trace.output.splitlines()[: len(failed.run.played.moves) + 1]
    return any(all(map(wording.fullmatch, lines)) for wording in wordings)


def _error_verdict(
    runner: SolverRunner, tried: list[SolverRunner], failed: Attempt, cases: list[Tower]
) -> Verdict:
    """The verdict on a run that crashed or was stopped."""
    n, trace, run, _ = failed
    assert trace.error
    lines = _worked_lines(runner, failed, cases, trace.root, opens_calls=True)
    if has_a_cure(lines) or not may_be_miscalled(tried, failed):
        ending = endings.ending(call_text(trace.root), trace.error, trace.endless)
        findings = [ending, *endings.reasons(trace.error, trace), *lines]
        has_no_call = runner.convention.is_known and not trace.root.children
        part = RECURSIVE_CASE if has_no_call else None
        if _needs_no_call(runner, cases, n) or (n == 1 and trace.stopped):
            part = BASE_CASE
        shown = HanoiTrace.of(trace, run)
        return Verdict(endings.problem_of(trace.error), findings, n, shown, part=part)
    words = [tr(one.convention.kind.word) for one in tried if one.convention.roles]
    kinds = ", ".join(dict.fromkeys(words))
    findings = [
        found("cannot call" if kinds else "cannot call alone", kinds=kinds),
        found("nearest try", call=trace.root, error=error_text(trace.error)),
        found("wrap it"),
    ]
    return Verdict("unreadable", findings, trace=trace)


def _wrong_moves_verdict(runner: SolverRunner, failed: Attempt, cases: list[Tower]) -> Verdict:
    """The verdict on a run whose moves were read, and are wrong."""
    n, trace, run, _ = failed
    has_one_size = n > 1 and all(size == n for size, _ in cases)
    pegs = map(str, failed.pegs or runner.usual_pegs)
    departure = against_the_plan(trace, run, Promise(n, *pegs) if has_one_size else None)
    said = departure.findings if departure else []
    call = departure.call if departure and said else trace.root
    lines = _worked_lines(runner, failed, cases, call, opens_calls=not said)
    if runner.ignores_its_size(failed) and not has_a_cure(lines):
        return Verdict("unreadable", [found("no parameters"), found("wrap it")], trace=trace)
    findings: Findings = [_symptom(failed)]
    if failed.pegs:
        findings.append(found("for these pegs", call=trace.root)._replace(continues=True))
    findings += said or ([found("in call", call=call)] if lines else [])
    return Verdict(
        run.problem,
        [*findings, *lines, *assumptions(runner, failed)],
        n,
        HanoiTrace.of(trace, run),
        run.played if run.claims else None,
        has_a_run=True,
        part=_part(runner, cases, departure),
    )


def explain(
    runner: SolverRunner, tried: list[SolverRunner], failed: Attempt, cases: list[Tower]
) -> Verdict:
    n, trace, run, _ = failed
    shown = HanoiTrace.of(trace, run)
    if unwritten := endings.gap(trace):
        return Verdict("no-moves", [unwritten], n, shown)
    if runner.subject.has_old_data:
        return Verdict("unreadable", [found("old data")], n, shown)
    if trace.error and not (run.played.bad and _has_sure_moves(runner, failed)):
        return _error_verdict(runner, tried, failed, cases)
    if findings := _why_unreadable(runner, failed):
        return Verdict("unreadable", findings, n, shown)
    if run.played.bad and STRAY in run.played.bad:
        stray = found("stray list", n=n, number=len(run.played.moves) + 1)
        return Verdict(run.problem, [stray], n, shown, run.played)
    return _wrong_moves_verdict(runner, failed, cases)
