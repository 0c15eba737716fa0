"""Chooses the lines to quote, from the part at fault: by a cure, or else by a sure suspicion."""

import ast
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from ..isolation.subject import Subject
from ..tracing.records import Place, Trace
from ..tracing.source import line_text
from .common_mistakes import lines_run
from .edits import MISSING_PART, statements_on
from .findings import Finding, Suspicion, found
from .functions.diagnosis import Diagnosis
from .parts import BASE_CASE, RECURSIVE_CASE, Parts, is_call_to
from .trials import best_reason, suspect_lines

# The steps of the lesson's recipe that make the recursive case.
SMALLER_PROBLEM = "smaller problem"
FINISH = "trust and finish"

# Given some lines and the sizes of edits to try, it gives a cure for each line that has one.
CureFinder = Callable[[list[Place], Container[int]], list[Finding]]
_SMALL_EDITS = range(MISSING_PART)


class Blame(NamedTuple):
    part: str | None
    summary: Sequence[Finding]  # which part is right, and which is wrong
    lines: Sequence[Finding]
    step: str | None = None  # of the recipe


def _part_at(parts: Parts | None, place: Place | None) -> str | None:
    if parts and place and place.code is parts.code:
        return parts.part_at(place.line)
    return None


def _changes_a_call(parts: Parts, finding: Finding) -> bool:
    """Whether this line's cure adds a recursive call, or gives one other arguments."""

    def calls_in(line: str) -> list[str]:
        nodes = ast.walk(ast.Module(statements_on(line), []))
        return sorted(ast.unparse(node) for node in nodes if is_call_to(parts.code, node))

    if not (finding.place and finding.cure):
        return False
    return calls_in(line_text(*finding.place)) != calls_in(finding.cure)


def _part_of(parts: Parts | None, finding: Finding) -> str | None:
    place = finding.place
    if parts and place and place.code is parts.code and place.line in parts.early and finding.cure:
        # An early return that needs no call to be right is a base case.
        return RECURSIVE_CASE if _changes_a_call(parts, finding) else BASE_CASE
    return _part_at(parts, place)


def _named(place: Place | None) -> tuple[str, int] | None:
    """A line, in a form that is the same in every run."""
    return place and (place.code.co_name, place.line)


def _likeliest(
    cures: list[Finding], diagnosis: Diagnosis, sure_findings: list[Finding]
) -> list[Finding]:
    """Those on a line that is sure to be wrong; or else on one that the failing call ran."""
    trace = diagnosis.culprit.trace
    root = trace.root
    own_lines = {(root.name, line) for line in lines_run(trace, root)}
    if root.code:
        own_lines.add((root.name, root.code.co_firstlineno))  # its default values are there
    for preferred in {_named(sure.place) for sure in sure_findings}, own_lines:
        cures = [cure for cure in cures if _named(cure.place) in preferred] or cures

    # A base case with a wrong answer can be cured by moving its test, but the test is not wrong.
    parts = diagnosis.parts
    tests = [Place(parts.code, line) for line in parts.tests] if parts else []
    others = [cure for cure in cures if cure.place not in tests]
    quoted = {finding.place for finding in diagnosis.quoted}
    return others if any(cure.place in quoted for cure in others) else cures


def _about_cures(cures: list[Finding], reasons: list[Finding]) -> list[Finding]:
    if len(cures) == 1:
        return [best_reason(cures[0], reasons)]
    lines = [found("several lines")]
    for cure in sorted(cures, key=lambda cure: _named(cure.place) or ("", 0)):
        lines.append(cure if cure.names_the_slip else cure._replace(kind="look at"))
    return lines


def _summary(diagnosis: Diagnosis, is_cured: bool) -> list[Finding]:
    """One edit cannot cure two parts, so a cure shows that only one is wrong."""
    if diagnosis.both and not is_cured:
        said = [found("in both parts"), diagnosis.missed]
    else:
        said = [diagnosis.other_part, diagnosis.missed or _mistake_in(diagnosis.part)]
    return [finding for finding in said if finding]


def _mistake_in(part: str | None) -> Finding | None:
    kinds = {BASE_CASE: "in the base case", RECURSIVE_CASE: "in the recursive case"}
    return found(kinds[part]) if part else None


def _step(diagnosis: Diagnosis, lines: Sequence[Finding]) -> str | None:
    parts = diagnosis.parts
    if diagnosis.part != RECURSIVE_CASE or parts is None:
        return diagnosis.part
    is_miscalled = f"{parts.code.co_name}()" in str(diagnosis.culprit.trace.error)
    never_ends = diagnosis.culprit.trace.stopped
    needs_another_call = not parts.calls or any(_changes_a_call(parts, line) for line in lines)
    return SMALLER_PROBLEM if is_miscalled or never_ends or needs_another_call else FINISH


def blame(
    subject: Subject,
    diagnosis: Diagnosis,
    trace: Trace,
    suspicions: list[Suspicion],
    find_cures: CureFinder,
) -> Blame:
    """The part at fault, and what can be shown about the lines to change, which may be nothing.

    An edit that cures is stronger evidence than the levels are. So where they leave a doubt, and
    no line of their part can be shown to be wrong, the other part's lines are tried too.
    """
    if subject.has_old_answers:
        return Blame(None, [], [found("remembered")])
    parts = diagnosis.parts
    places = suspect_lines(trace, suspicions)
    if type(trace.error) is NameError:  # its line is wrong, whatever else is
        suspicions = [one for one in suspicions if one.finding.place == trace.ended_at]
        places = [place for place in places if place == trace.ended_at]
        if _part_at(parts, trace.ended_at) != diagnosis.part:
            diagnosis = Diagnosis(diagnosis.culprit, parts)

    def is_suspect(place: Place | None) -> bool:
        return diagnosis.part is None or _part_at(parts, place) in (diagnosis.part, None)

    sure_findings = [sure for sure, is_sure in suspicions if is_sure and is_suspect(sure.place)]
    suspects = [place for place in places if is_suspect(place)]
    cures = find_cures(suspects, _SMALL_EDITS)
    if not (cures or sure_findings or diagnosis.is_proved):
        cures = find_cures([place for place in places if not is_suspect(place)], _SMALL_EDITS)
    if not (cures or sure_findings or diagnosis.quoted or diagnosis.both):
        cures = find_cures(suspects, [MISSING_PART])

    reasons = [*sure_findings, *(finding for finding, _ in suspicions), *diagnosis.reasons]
    if cures:
        lines = _about_cures(_likeliest(cures, diagnosis, sure_findings), reasons)
    elif sure_findings and sure_findings[0].place:
        lines = sure_findings[:1]
    else:
        lines = [*sure_findings[:1], *(best_reason(line, reasons) for line in diagnosis.quoted)]

    parts_quoted = {_part_of(parts, line) for line in lines if line.place}
    part_quoted = parts_quoted.pop() if len(parts_quoted) == 1 else None
    # A line of neither part, such as `count = 0` at the top, is taken as the recursive case's.
    agrees = part_quoted == diagnosis.part or (diagnosis.part == RECURSIVE_CASE and not part_quoted)
    if diagnosis.part is None or (cures and not agrees):
        diagnosis = Diagnosis(diagnosis.culprit, parts, part_quoted)
    return Blame(diagnosis.part, _summary(diagnosis, bool(cures)), lines, _step(diagnosis, lines))
