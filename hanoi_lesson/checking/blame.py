"""Chooses the lines to quote, from the part at fault: by an edit that cures, or else by a fact."""

import ast
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..isolation.subject import Subject
from ..tracing.records import Place, Trace
from ..tracing.source import line_text
from .common_mistakes import lines_run
from .edits import MISSING_PART
from .findings import Finding, Suspicion, found
from .functions.induction import Diagnosis
from .parts import BASE_CASE, RECURSIVE_CASE, Parts, is_call_to
from .trials import best_reason, suspect_lines

# The steps of the lesson's recipe that a mistake can be in. The last two make the recursive case.
SMALLER_PROBLEM = "smaller problem"
FINISH = "trust and finish"


class Blame(NamedTuple):
    part: str | None
    summary: Sequence[Finding]  # about the parts
    lines: Sequence[Finding]
    step: str | None = None  # of the recipe


def _part_at(parts: Parts | None, place: Place | None) -> str | None:
    if parts and place and place.code is parts.code:
        return parts.part_at(place.line)
    return None


def _arguments_of_calls(parts: Parts, line: str) -> list[str]:
    """What this line gives to its recursive calls."""
    text = line.strip().removeprefix("el")
    with suppress(SyntaxError):
        nodes = ast.walk(ast.parse(f"{text} pass" if text.endswith(":") else text))
        return sorted(ast.unparse(node) for node in nodes if is_call_to(parts.code, node))
    return []


def _changes_a_call(parts: Parts, cure: Finding) -> bool:
    old = line_text(*cure.place) if cure.place else ""
    return _arguments_of_calls(parts, old) != _arguments_of_calls(parts, cure.facts["edit"])


def _likeliest(cures: list[Finding], diagnosis: Diagnosis, facts: list[Finding]) -> list[Finding]:
    """Those on a line that a fact points to; or else on one that the failing call itself ran."""
    trace = diagnosis.culprit.trace
    own_lines = {(trace.root.name, line) for line in lines_run(trace, trace.root)}
    if trace.root.code:
        own_lines.add((trace.root.name, trace.root.code.co_firstlineno))  # its default values
    pointed_at = {(f.place.code.co_name, f.place.line) for f in facts if f.place}
    for preferred in pointed_at, own_lines:
        chosen = [c for c in cures if c.place and (c.place.code.co_name, c.place.line) in preferred]
        cures = chosen or cures
    # A base case with a wrong answer can be cured by moving its test, but the test is not wrong.
    tests = diagnosis.parts.tests if diagnosis.parts else []
    others = [cure for cure in cures if cure.place and cure.place.line not in tests]
    quoted = {finding.place for finding in diagnosis.quoted}
    return others if any(cure.place in quoted for cure in others) else cures


def _quoted(cures: list[Finding], reasons: list[Finding]) -> list[Finding]:
    if len(cures) == 1:
        return [best_reason(cures[0], reasons)]
    lines = sorted(cures, key=lambda cure: cure.place.line if cure.place else 0)
    brief = (cure._replace(kind="look at") if cure.kind == "change" else cure for cure in lines)
    return [found("several lines"), *brief]


def _part_of_all(parts: Parts | None, lines: Sequence[Finding]) -> str | None:
    """The part that all these lines are in, if there is one."""
    found_parts: set[str | None] = set()
    for finding in lines:
        place = finding.place
        is_early = parts and place and place.code is parts.code and place.line in parts.early
        if parts and is_early and "edit" in finding.facts:
            # An early return that needs no call to be right is a base case.
            found_parts.add(RECURSIVE_CASE if _changes_a_call(parts, finding) else BASE_CASE)
        elif place:
            found_parts.add(_part_at(parts, place))
    return found_parts.pop() if len(found_parts) == 1 else None


def _step(part: str | None, diagnosis: Diagnosis, lines: Sequence[Finding]) -> str | None:
    if part != RECURSIVE_CASE or diagnosis.parts is None:
        return part
    parts = diagnosis.parts
    is_about_a_call = (
        not parts.calls
        or diagnosis.culprit.trace.stopped
        or any(_changes_a_call(parts, line) for line in lines if "edit" in line.facts)
        or any(line.facts.get("name") == parts.code.co_name for line in lines)  # it is miscalled
    )
    return SMALLER_PROBLEM if is_about_a_call else FINISH


def blame(
    subject: Subject,
    diagnosis: Diagnosis,
    trace: Trace,
    suspicions: list[Suspicion],
    find_cures: Callable[[list[Place], Container[int]], list[Finding]],
) -> Blame:
    """The part at fault, and what can be shown about the lines to change, which may be nothing.

    An edit that cures is stronger evidence than the levels are. So where they leave a doubt and
    no line of their part can be shown to be wrong, the other part's lines are tried too.
    """
    if subject.has_old_answers:
        return Blame(None, [], [found("remembered")])
    parts, part = diagnosis.parts, diagnosis.part
    places = suspect_lines(trace, suspicions)
    if type(trace.error) is NameError:  # that line is wrong, whatever else is
        suspicions = [one for one in suspicions if one.finding.place == trace.ended_at]
        places = [place for place in places if place == trace.ended_at]
        if _part_at(parts, trace.ended_at) != part:
            part = None

    def is_suspect(place: Place | None) -> bool:
        return part is None or _part_at(parts, place) in (part, None)

    facts = [fact for fact, sure in suspicions if sure and is_suspect(fact.place)]
    reasons = [*facts, *(finding for finding, _ in suspicions), *diagnosis.reasons]
    suspects = [place for place in places if is_suspect(place)]
    cures = find_cures(suspects, range(MISSING_PART))
    if not (cures or facts or diagnosis.is_proved):
        cures = find_cures([p for p in places if not is_suspect(p)], range(MISSING_PART))
    if not (cures or facts or diagnosis.quoted or diagnosis.both):
        cures = find_cures(suspects, [MISSING_PART])
    cures = _likeliest(cures, diagnosis, facts)
    if cures:
        lines = _quoted(cures, reasons)
    elif facts and facts[0].place:
        lines = facts[:1]
    else:
        lines = [*facts[:1], *(best_reason(line, reasons) for line in diagnosis.quoted)]

    part_of_lines = _part_of_all(parts, cures or lines)
    summary = diagnosis.summary
    is_overruled = bool(cures) and part_of_lines != part and (part_of_lines or part == BASE_CASE)
    if part is None or is_overruled:
        part = part_of_lines
        summary = [found("in the base case" if part == BASE_CASE else "in the recursive case")]
    elif diagnosis.both and not cures:
        summary = [
            found("in both parts"),
            *(s for s in summary if s.kind != "in the base case"),
        ]
    return Blame(part, summary if part else [], lines, _step(part, diagnosis, lines))
