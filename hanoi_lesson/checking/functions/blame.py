"""Finds the line at fault: by an edit that makes the function right, or else by a fact."""

import ast
from collections.abc import Container, Iterator

from ...tracing.guard import MOST_DEPTH
from ...tracing.records import Call, Place
from ...tracing.source import syntax_of
from ...tracing.subject import Changes, Subject
from ...tracing.values import short_repr
from .. import common_mistakes
from ..common_mistakes import at, lines_run, statements
from ..edits import MISSING_PART
from ..findings import Finding, Suspicion, found
from ..trials import best_reason, suspect_lines, trial_edits, uses_old_answers
from .task import Result, Scope, Task, attempt


def _suspicions(failed: Result, some_passed: bool) -> Iterator[Suspicion]:
    """Where the run points. Only facts are sure: a line raised, or dropped a result, say."""
    trace, root = failed.trace, failed.trace.root
    yield from common_mistakes.misplaced_returns(root)
    wants_a_value = not failed.printed and failed.case.expected is not None
    if wants_a_value and (not trace.error or common_mistakes.crashed_on_none(trace)):
        yield from common_mistakes.missing_returns(trace)
    if trace.error:
        yield from common_mistakes.causes(trace, base_works=some_passed)
        return
    if wants_a_value:
        dropped = common_mistakes.dropped_results(root)
        yield from (suspicion for suspicion in dropped if suspicion.finding.place in trace.ran)
    yield from common_mistakes.idle_lines(trace, root)
    yield from _base_case_suspicions(failed)


def _is_a_base_case(call: Call) -> bool:
    recurses = any(common_mistakes.calls_itself(node, call) for node in syntax_of(call.code))
    return recurses and not call.children


def _base_case_suspicions(failed: Result) -> Iterator[Suspicion]:
    root, lines = failed.trace.root, lines_run(failed.trace, failed.trace.root)
    tests = [at(root, line) for line in lines if line in statements(root, ast.If)]
    if tests and _is_a_base_case(root):
        yield Suspicion(found("base case too soon", tests[-1], call=root))
        if lines[-1] in statements(root, ast.Return) and not failed.printed:
            wrong = found(
                "base case wrong", at(root, lines[-1]), call=root, result=short_repr(root.result)
            )
            yield Suspicion(wrong)


def _ends_without_return(failed: Result) -> bool:
    """Whether the first call gave None, where a value was wanted, by getting to its end."""
    trace = failed.trace
    lines, returns = lines_run(trace, trace.root), statements(trace.root, ast.Return)
    lacks_a_value = trace.result is None and not (trace.error or failed.printed)
    return lacks_a_value and bool(lines) and not any(line in returns for line in lines)


def _without_a_line(failed: Result) -> list[Finding]:
    trace = failed.trace
    if trace.ended_at and not trace.stopped:
        return [found("crashed near", number=trace.ended_at.line, name=trace.ended_at.code.co_name)]
    if _ends_without_return(failed):
        return [found("no return at all")]
    return [found("in the base case")] if _is_a_base_case(trace.root) and not trace.error else []


def _expects_negatives(failed: Result) -> bool:
    """Whether it has a test like n < 0, so that a call below 0 is part of its plan."""
    tests = (node for node in syntax_of(failed.trace.root.code) if isinstance(node, ast.Compare))
    return any(
        ast.unparse(test).endswith(" < 0") and isinstance(test.left, ast.Name) for test in tests
    )


def _widest_scope(task: Task, result: Result) -> Scope:
    root, *others = result.trace.calls
    return max((task.scope(c) for c in others if c.code is root.code), default=Scope.INSIDE)


def _scope_if_right(
    subject: Subject, task: Task, failed: Result, changes: Changes, allowed: Scope
) -> Scope | None:
    """How far its calls go with these changes, if it is then right on every case within that bound.

    The case that failed goes first. Each gets limits to suit its size, as most edits run away.
    """
    widest, recursed = Scope.INSIDE, False
    work = 0 if failed.trace.stopped else failed.trace.work
    for case in [failed.case, *task.cases]:
        size = int(min(case.size, MOST_DEPTH))
        budget, depth = 2000 + 300 * size + 20 * work, min(MOST_DEPTH, 10 + 2 * size)
        result = attempt(subject, task, case, subject.copy(changes), budget, depth)
        widest, work = max(widest, _widest_scope(task, result)), max(work, result.trace.work)
        recursed |= len(result.trace.calls) > 1
        if not result.passed or widest > allowed:
            return None
    keeps_the_method = task.recursive in (None, recursed)
    return widest if keeps_the_method and subject.trials_start_afresh() else None


def _passing_edits(
    subject: Subject,
    task: Task,
    failed: Result,
    places: list[Place],
    sizes: Container[int],
    allowed: Scope,
) -> list[Finding]:
    """One edit for each line that has any.

    Those whose calls stay nearest the task put out the others.
    """
    passing: dict[Place | None, Finding] = {}

    def is_settled(place: Place) -> bool:
        return place in passing and allowed is Scope.INSIDE

    for edit, changes in trial_edits(subject, places, sizes, skips=is_settled):
        bound = Scope(allowed - 1) if edit.place in passing else allowed
        scope = _scope_if_right(subject, task, failed, changes, bound)
        if scope is not None:
            if scope < allowed:
                passing, allowed = {}, scope
            passing[edit.place] = edit
    return [*passing.values()]


def _likeliest(edits: list[Finding], failed: Result, facts: list[Finding]) -> list[Finding]:
    """Those on a line that a fact points to; or else on one that the failing call itself ran."""
    root = failed.trace.root
    own_lines = {at(root, line) for line in lines_run(failed.trace, root)}
    own_lines.add(at(root, root.code.co_firstlineno) if root.code else None)  # its default values
    for preferred in {fact.place for fact in facts if fact.kind != "crash line"}, own_lines:
        edits = [edit for edit in edits if edit.place in preferred] or edits
    return edits


def _briefly(edit: Finding) -> Finding:
    return edit._replace(kind="one of several") if edit.kind == "change" else edit


def lines_at_fault(
    subject: Subject, task: Task, failed: Result, passed: list[Result]
) -> list[Finding]:
    """What can be shown about the line to change, which may be nothing."""
    if uses_old_answers(
        subject, lambda twin: attempt(subject, task, failed.case, twin, 30_000).trace
    ):
        return [found("remembered")]
    trace, suspicions = failed.trace, list(_suspicions(failed, bool(passed)))
    facts = [finding for finding, sure in suspicions if sure]
    if type(trace.error) is NameError:
        return [fact for fact in facts if fact.kind == "crash line"][:1]
    # An edit may lead to calls outside the task only if the reader's own base case answers such
    # calls.
    finished = [result for result in [*passed, failed] if not result.trace.error]
    allowed = max([Scope.SMALLER, *(_widest_scope(task, result) for result in finished)])
    allowed = Scope.OUTSIDE if _expects_negatives(failed) else allowed
    places = suspect_lines(trace, suspicions)
    edits = _passing_edits(subject, task, failed, places, range(MISSING_PART), allowed)
    edits = edits or _passing_edits(subject, task, failed, places, [MISSING_PART], allowed)
    match _likeliest(edits, failed, facts):
        case []:
            return facts[:1] or _without_a_line(failed)
        case [edit]:
            return [best_reason(edit, suspicions)]
        case several:
            lines = sorted(several, key=lambda edit: edit.place.line if edit.place else 0)
            return [found("several lines"), *map(_briefly, lines)]
