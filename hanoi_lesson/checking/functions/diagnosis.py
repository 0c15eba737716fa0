"""Concludes, from a survey of its levels, which part of a recursion is wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...isolation.subject import Subject
from ...tracing.records import Place
from ...tracing.values import short_repr
from ..findings import Finding, found
from ..parts import BASE_CASE, RECURSIVE_CASE, Parts
from .compare import same
from .levels import Level, Levels, first_call_to
from .survey import ENOUGH_LEVELS, Survey
from .task import Case, Result, Task


@dataclass(frozen=True)
class Diagnosis:
    """What the levels show. With no `part`, they show nothing. `blame` has the last word."""

    culprit: Result  # the whole run of the smallest call that is wrong
    parts: Parts | None = None
    part: str | None = None
    other_part: Finding | None = None  # that the other part is right, if that is known
    both: bool = False  # whether the recursive case seems wrong as well as the base case
    missed: Finding | None = None  # which call the base case misses, if that is its fault
    is_proved: bool = False  # whether no edit to the other part could be a cure
    reasons: Sequence[Finding] = ()  # each is said only if an edit blames its line
    quoted: Sequence[Finding] = ()  # these are said if no edit blames any line


def _recursive_function(task: Task, failed: Result) -> Parts | None:
    """The function that calls itself; or the one that should, if its base case works."""
    codes = [call.code for call in failed.trace.calls]
    codes += [place.code for place in failed.trace.ran]
    candidates = [Parts(code) for code in dict.fromkeys(codes) if code]
    for parts in candidates:
        if parts.calls:
            return parts
    has_passed_some = failed.case is not task.cases[0]
    lacks_its_call = task.recursive and len(failed.trace.calls) == 1 and has_passed_some
    return candidates[0] if lacks_its_call and candidates and candidates[0].tests else None


def _base_lines_run(survey: Survey, level: Level) -> tuple[list[int], list[int]]:
    """The test that led a level to its base case, if there is one, and the lines of that case."""
    parts = survey.parts
    if survey.returns_early(level):
        return level.lines[-2:-1], level.lines[-1:]
    test = [line for line in level.lines if line in parts.tests][-1:]
    body = [line for line in dict.fromkeys(level.lines) if line in parts.base]
    if level.result.printed and len(body) > 1 and body[-1] in parts.constants:
        body.pop()  # this return only ends the call
    return test, body or [line for line in test if line in parts.inline]


def _about_the_base_lines(survey: Survey, level: Level) -> tuple[list[Finding], list[Finding]]:
    """What to say of the test, if it is at fault; and of what the base case does, if that is."""
    code = survey.parts.code
    trace = level.result.trace
    call = first_call_to(code, trace)
    test, body = _base_lines_run(survey, level)
    last = Place(code, level.lines[-1])
    if level.recurses:
        return [], [found("base case goes on", Place(code, line), call=call) for line in body[-1:]]
    if trace.error:
        return [], [found("crash line", last)]
    if not (body or level.result.printed) and last.line in survey.parts.guards:
        return [], [found("base case empty", last, call=call)]
    kind = "base case does wrong" if level.result.printed else "base case wrong"
    result = short_repr(call and call.result)
    return (
        [found("base case too soon", Place(code, line), call=call) for line in test],
        [found(kind, Place(code, line), call=call, result=result) for line in body[-1:]],
    )


def _is_the_base_cases_own_doing(survey: Survey, level: Level) -> bool:
    """False if another line may have given the wrong thing to a helper, or to an accumulator."""
    trace = level.result.trace
    call = first_call_to(survey.parts.code, trace)
    _, body = _base_lines_run(survey, level)
    if call is None or len(body) > 1:
        return False
    if call is trace.root and len(call.arguments) == len(level.result.case.arguments):
        return True
    is_constant = survey.parts.constants.issuperset(body) and not trace.error
    return is_constant and same(call.result, trace.result)


def _wrong_base_case(survey: Survey, level: Level) -> Diagnosis:
    about_the_test, about_the_body = _about_the_base_lines(survey, level)
    is_an_input = survey.task.is_like_an_input(level.result.case)
    lets_none_through = all(other.lines == level.lines for other in survey.seen)
    if not _is_the_base_cases_own_doing(survey, level):
        quoted = []
    elif survey.is_complete and lets_none_through:
        quoted = about_the_test
    elif survey.is_smallest(level.result) or not is_an_input:  # it is right to take the base case
        quoted = about_the_body
    else:
        quoted = []
    is_the_culprit = level is survey.culprits_level
    return Diagnosis(
        survey.culprit if is_the_culprit else survey.levels.whole(level.result.case),
        survey.parts,
        BASE_CASE,
        is_proved=is_an_input,
        reasons=[*about_the_test, *about_the_body],
        quoted=quoted,
    )


def _missed_base_case(survey: Survey, is_proved: bool) -> Diagnosis:
    parts = survey.parts
    task = survey.task
    is_below_the_task = task.is_the_lessons and not task.is_like_an_input(survey.culprit.case)
    run = survey.failed if is_proved or is_below_the_task else survey.culprit
    call = first_call_to(parts.code, run.trace)
    ran = survey.levels.of_run(run).lines
    unreached = [Place(parts.code, line) for line in parts.tests if line not in ran]
    if unreached:
        missed = None
        reasons = [found("base case too late", place, call=call) for place in unreached]
    elif parts.tests or parts.mixed:
        child = call.children[-1] if call and call.children else None
        missed = found("misses, and calls" if child else "misses", call=call, child=child)
        reasons = [found("base case test", Place(parts.code, line)) for line in parts.tests]
    else:
        missed = found("no base case", call=call)
        reasons = []
    # A test that rightly stops other problems may only lack a second test beside it.
    stops_none = not any(map(survey.takes_the_base_case, survey.seen))
    is_guilty = unreached or stops_none or survey.stops_a_larger(run.case)
    quoted = reasons if is_guilty and len(reasons) == 1 else []
    return Diagnosis(
        run, parts, BASE_CASE, missed=missed, is_proved=is_proved, reasons=reasons, quoted=quoted
    )


def _right_base_case(survey: Survey) -> Finding | None:
    for level in survey.seen:
        is_base = survey.is_smallest(level.result) or survey.takes_the_base_case(level)
        if is_base and level.passed and not level.recurses:
            return found("base case right", call=level.result.trace.root)
    return None


def _returns_too_early(survey: Survey, level: Level) -> bool:
    """Whether it is wrong by an early return, with no line before that could have misled it."""
    parts = survey.parts
    has_only_tests_before = {*level.lines} <= {*parts.tests, *parts.early}
    return survey.returns_early(level) and has_only_tests_before


def _wrong_recursive_case(survey: Survey, faults: list[Level]) -> Diagnosis:
    parts = survey.parts
    ran = {*survey.culprits_level.lines} & (parts.recursive | parts.mixed | parts.early)
    if early := next((level for level in faults if _returns_too_early(survey, level)), None):
        place = Place(parts.code, early.lines[-1])
        quoted = [found("returns early", place, call=early.result.trace.root)]
    elif len(ran) == 1 and ran.isdisjoint(parts.early):
        quoted = [found("look at", Place(parts.code, ran.pop()))]
    else:
        quoted = []
    reasons = quoted if early else []
    right = _right_base_case(survey)
    return Diagnosis(survey.culprit, parts, RECURSIVE_CASE, right, reasons=reasons, quoted=quoted)


def _conclusion(survey: Survey) -> Diagnosis:
    """The base case is judged first, as a wrong one also upsets the level above it."""
    base_faults = [*filter(survey.faults_the_base_case, survey.wrong)]
    recursive_faults = [*filter(survey.faults_the_recursive_case, survey.wrong)]
    if survey.misses_the_smallest_input():
        diagnosis = _missed_base_case(survey, is_proved=True)
        # The base case that is missing might have taken the other wrong levels.
        recursive_faults = [*filter(survey.has_a_suspect_line, recursive_faults)]
    elif base_faults:
        diagnosis = _wrong_base_case(survey, base_faults[0])
    elif recursive_faults or survey.only_fails_to_shrink():
        return _wrong_recursive_case(survey, recursive_faults)
    elif survey.fails_only_at_the_bottom():
        diagnosis = _missed_base_case(survey, is_proved=False)
    else:
        return Diagnosis(survey.culprit, survey.parts)
    if survey.clears_the_recursive_case():
        return replace(diagnosis, other_part=found("recursive case right"))
    return replace(diagnosis, both=survey.truth_could_answer and bool(recursive_faults))


def diagnose(
    subject: Subject,
    task: Task,
    failed: Result,
    passed: Sequence[Case],
    asks_the_truth: bool = True,
) -> Diagnosis:
    """What can be shown about a function that passed these cases, and then failed one."""
    parts = _recursive_function(task, failed)
    if parts is None:
        return Diagnosis(failed)
    task = replace(task, prints=failed.printed)
    is_a_helper = parts.code is not failed.trace.root.code
    levels = Levels(subject, task, parts.code, asks_the_truth and not is_a_helper)
    if levels.asks_the_truth:
        # A function may rely on more than its calls' answers: on their changing a list, say.
        # Then a level is wrong alone although its whole run was right.
        if not all(levels.at(case).passed for case in passed[:ENOUGH_LEVELS]):
            levels = Levels(subject, task, parts.code, asks_the_truth=False)
    return _conclusion(Survey(parts, levels, failed))
