"""Tells which part of a recursion is wrong, by the levels that are right and wrong alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import le

from ...isolation.subject import Subject
from ...tracing.records import Place
from ...tracing.values import short_repr
from ..findings import Finding, found
from ..parts import BASE_CASE, RECURSIVE_CASE, Parts
from .compare import same
from .levels import Level, Levels, Standing, first_call_to
from .task import Case, Result, Task, measures

_MOST_LEVELS = 400
_MOST_WHOLE_RUNS = 25
_ENOUGH_LEVELS = 50  # once the recursive case is known to be wrong
_MANY_STEPS = 8  # right levels, before a wrong value is put down to the size of its input


@dataclass(frozen=True)
class Diagnosis:
    """What the levels show. With no `part`, they show nothing."""

    culprit: Result  # the whole run of the smallest call that is wrong
    parts: Parts | None = None
    part: str | None = None
    summary: Sequence[Finding] = ()  # what is right, and what is wrong
    both: bool = False  # whether the recursive case seems wrong as well as the base case
    is_proved: bool = False  # whether no edit to the other part could be a cure
    reasons: Sequence[Finding] = field(default_factory=list)  # to give if an edit blames that line
    quoted: Sequence[Finding] = ()  # if no edit blames any line


def _recursive_function(task: Task, failed: Result) -> Parts | None:
    """The function that calls itself; or the one that should, if its base case is there."""
    codes = [call.code for call in failed.trace.calls] + [place.code for place in failed.trace.ran]
    candidates = [Parts(code) for code in dict.fromkeys(codes) if code]
    for parts in candidates:
        if parts.calls:
            return parts
    only_lacks_its_call = (
        task.recursive and len(failed.trace.calls) == 1 and candidates and candidates[0].tests
    )
    return candidates[0] if only_lacks_its_call and failed.case is not task.cases[0] else None


def _is_no_larger(one: Case, other: Case) -> bool:
    """Whether its arguments are of the same kinds, and none is larger."""
    is_alike = [*map(type, one.arguments)] == [*map(type, other.arguments)]
    return is_alike and all(map(le, measures(one), measures(other)))


def _one_size_smaller(task: Task, case: Case) -> Iterator[Case]:
    """The cases with 1 less in a number, or with a row that has lost an item."""
    for index, value in enumerate(case.arguments):
        if type(value) in (int, list):
            arguments = [*case.arguments]
            arguments[index] = value - 1 if type(value) is int else value[1:]
            smaller = task.case_for(tuple(arguments))
            if smaller and not task.is_like_an_input(smaller):
                yield smaller


class _Proof:
    """Sorts the wrong levels by what each shows."""

    def __init__(self, parts: Parts, levels: Levels, failed: Result) -> None:
        self.parts = parts
        self.levels = levels
        self.task = levels.task
        self.failed = failed
        self.culprit = levels.smallest_wrong(failed)
        self.is_complete = False  # whether every input has had its level
        self.seen = self._survey()
        self.wrong = [level for level in self.seen if not level.passed]
        steps = [level for level in self.seen if level.passed and level.standings]
        self.asks_the_truth = any(level.smaller for level in self.seen) or all(
            Standing.UNKNOWN not in level.standings for level in self.seen
        )
        self.asks_the_truth &= levels.asks_the_truth
        self.right_steps = [step for step in steps if step.is_alone or not self.asks_the_truth]
        self.cleared = {line for step in self.right_steps for line in step.lines}

    def _survey(self) -> list[Level]:
        """The culprit's level first, then those of the inputs."""
        levels, subject = self.levels, self.levels.subject
        if not subject.may_try:
            return [levels.of_run(self.failed)]
        seen = [levels.at(self.culprit.case)]
        smallest = self.task.cases[0]
        # The base case may lie below the inputs. Only the lesson's truths are known to hold there.
        if self.task.is_the_lessons and levels.at(smallest).standings:
            below = map(levels.at, _one_size_smaller(self.task, smallest))
            seen += [level for level in below if not level.standings and level is not seen[0]]
        most = _MOST_LEVELS if levels.asks_the_truth else _MOST_WHOLE_RUNS
        waiting = [*self.task.cases[:most]]
        known = {id(case) for case in waiting}
        for case in waiting:
            wrong = sum(not level.passed for level in seen)
            is_clear = len(seen) > _ENOUGH_LEVELS and wrong > len(seen) / 2
            if subject.budget.is_half_spent or is_clear:
                return seen
            level = levels.at(case)
            seen += [level] * (case is not self.culprit.case)
            for smaller in level.smaller if len(waiting) < _ENOUGH_LEVELS else []:
                if id(smaller) not in known:
                    known.add(id(smaller))
                    waiting.append(smaller)
        self.is_complete = len(self.task.cases) <= most
        return seen

    def takes_the_base_case(self, level: Level) -> bool:
        parts, ran = self.parts, {*level.lines}
        if ran & parts.base:
            return True
        if level.standings:
            return False
        if level.result.trace.error:
            return bool(level.lines) and level.lines[-1] in {*parts.tests} - self.cleared
        if level.lines and level.lines[-1] in parts.inline:
            return True
        if ran & parts.mixed:
            return level.result.case is self.task.cases[0]
        return bool(ran & parts.guards) and not ran & (parts.recursive | parts.early)

    def returns_early(self, level: Level) -> bool:
        has_ended = not (level.standings or level.result.trace.error)
        return has_ended and bool(level.lines) and level.lines[-1] in self.parts.early

    def is_a_second_base_case(self, level: Level) -> bool:
        """Whether it returns early, where all the inputs that do so need the same answer."""
        if not self.returns_early(level):
            return False
        others = [other for other in self.seen if other.lines[-1:] == level.lines[-1:]]
        expected = level.result.case.expected
        return len(others) > 2 and all(same(o.result.case.expected, expected) for o in others)

    def _is_above_a_right_step(self, level: Level) -> bool:
        """Whether the recursive case is right for an input that is no larger in any way."""
        return any(_is_no_larger(step.result.case, level.result.case) for step in self.right_steps)

    def _has_a_suspect_line(self, level: Level) -> bool:
        """Whether it ran a line that no right step has run."""
        return not self.cleared.issuperset(level.lines)

    def faults_the_recursive_case(self, level: Level) -> bool:
        trace = level.result.trace
        if self.returns_early(level) and self.levels.subject.changes_its_data:
            return False  # it may have looked its answer up
        if not (level.standings or trace.error):
            return bool(level.lines) and self.parts.mixed.isdisjoint(level.lines)
        if not self.asks_the_truth or Standing.UNKNOWN in level.standings[:1]:
            return False
        has_a_suspect_line = self._has_a_suspect_line(level)
        if Standing.OUTSIDE in level.standings:
            return has_a_suspect_line and trace.stopped and len(self.wrong) > 2
        if Standing.UNKNOWN in level.standings:
            return False
        is_not_by_chance = not trace.error or len(self.wrong) > 2
        return (has_a_suspect_line and is_not_by_chance) or self._is_above_a_right_step(level)

    def misses_the_smallest_input(self) -> bool:
        """Whether that input fails for want of a base case, whatever the other lines are like."""
        trace, parts = self.failed.trace, self.parts
        is_smallest = self.failed.case is self.task.cases[0]
        if not is_smallest or not trace.error or type(trace.error) is NameError:
            return False
        lines = self.levels.of_run(self.failed).lines
        reaches_no_test = bool(lines) and {*parts.tests, *parts.mixed, *parts.loops}.isdisjoint(
            lines
        )
        return reaches_no_test or (
            parts.base.isdisjoint(lines) and self._stops_a_larger(self.failed.case)
        )

    def _stops_a_larger(self, case: Case) -> bool:
        """Whether the base case is too high for this one."""
        stopped = (level.result.case for level in self.seen if self.takes_the_base_case(level))
        return any(other is not case and _is_no_larger(case, other) for other in stopped)

    def fails_only_at_the_bottom(self) -> bool:
        """Whether larger levels are right with the very lines that the wrong ones ran."""
        level = self.seen[0]
        is_smallest = self.failed.case is self.task.cases[0]
        if level.passed or not self.right_steps:
            return False
        if not self.asks_the_truth:
            return is_smallest and all(wrong.result.trace.error for wrong in self.wrong)
        if not is_smallest and self._is_above_a_right_step(level):
            return False
        is_plain = level.result.trace.error or not level.is_alone
        has_evidence = is_plain or len(self.right_steps) >= _MANY_STEPS
        return bool(has_evidence) and Standing.UNKNOWN not in level.standings

    def diagnosis(self) -> Diagnosis:
        base_faults, others = list[Level](), list[Level]()
        for level in self.wrong:
            is_base = self.takes_the_base_case(level) or self.is_a_second_base_case(level)
            (base_faults if is_base and self.parts.calls else others).append(level)
        recursive_faults = [level for level in others if self.faults_the_recursive_case(level)]
        is_missed = self.misses_the_smallest_input()
        if base_faults and not is_missed:
            diagnosis = self._wrong_base_case(base_faults[0])
        elif is_missed or (not recursive_faults and self.fails_only_at_the_bottom()):
            diagnosis = self._missed_base_case(is_missed)
        elif recursive_faults or self._only_fails_to_shrink():
            return self._wrong_recursive_case(recursive_faults)
        else:
            return Diagnosis(self.culprit, self.parts)

        # A base case that was there might have taken those that run no suspect line.
        faults = [one for one in recursive_faults if not is_missed or self._has_a_suspect_line(one)]
        steps = [step for step in self.right_steps if self.asks_the_truth]
        if steps and self.is_complete and not recursive_faults:
            said = [found("recursive case right"), *diagnosis.summary]
            return replace(diagnosis, summary=said)
        return replace(diagnosis, both=bool(faults) and self.asks_the_truth)

    def _only_fails_to_shrink(self) -> bool:
        """Whether the calls go on and on, although each level is right."""
        level = self.seen[0]
        is_too_deep = isinstance(self.culprit.trace.error, RecursionError)
        is_right = level.passed and level.is_alone and bool(level.smaller)
        return is_too_deep and is_right and self.culprit.trace.endless

    def _at(self, line: int) -> Place:
        return Place(self.parts.code, line)

    def _wrong_base_case(self, level: Level) -> Diagnosis:
        parts, trace = self.parts, level.result.trace
        call = first_call_to(parts.code, trace)
        tests = [line for line in level.lines if line in parts.tests]
        body = [line for line in dict.fromkeys(level.lines) if line in parts.base]
        if level.result.printed and len(body) > 1 and body[-1] in parts.constants:
            body.pop()  # a return that only ends the call
        body = body or [line for line in tests[-1:] if line in parts.inline]
        if self.returns_early(level):
            tests, body = level.lines[-2:-1], level.lines[-1:]
        too_soon = [found("base case too soon", self._at(line), call=call) for line in tests[-1:]]
        result = short_repr(call and call.result)
        kind = "base case does wrong" if level.result.printed else "base case wrong"
        if level.standings:
            kind, too_soon = "base case goes on", []
        wrong = [found(kind, self._at(line), call=call, result=result) for line in body[-1:]]
        if not (body or level.result.printed) and level.lines[-1] in parts.guards:
            too_soon, wrong = [], [found("base case empty", self._at(level.lines[-1]), call=call)]
        if trace.error and not level.standings:
            too_soon, wrong = [], [found("crash line", self._at(line)) for line in level.lines[-1:]]

        case = level.result.case
        is_smallest = case is self.task.cases[0] or not self.task.is_like_an_input(case)
        # A helper, or an accumulator, may have been given the wrong thing by another line.
        is_given_the_input = call is trace.root and len(call.arguments) == len(case.arguments)
        is_constant = parts.constants.issuperset(body) and not trace.error
        is_its_own_doing = is_given_the_input or (
            is_constant and call and same(call.result, trace.result)
        )
        if not is_its_own_doing or len(body) > 1:
            quoted = []
        elif self.is_complete and all(other.lines == level.lines for other in self.seen):
            quoted = too_soon  # the test lets no input through
        else:
            quoted = wrong if is_smallest else []
        return Diagnosis(
            self.culprit if level is self.seen[0] else self.levels.whole(level.result.case),
            parts,
            BASE_CASE,
            [found("in the base case")],
            is_proved=self.task.is_like_an_input(case),
            reasons=[*too_soon, *wrong],
            quoted=quoted,
        )

    def _missed_base_case(self, is_proved: bool) -> Diagnosis:
        parts = self.parts
        is_below = self.task.is_the_lessons and not self.task.is_like_an_input(self.culprit.case)
        missed = self.failed if is_proved or is_below else self.culprit
        call = first_call_to(parts.code, missed.trace)
        lines = self.levels.of_run(missed).lines
        unreached = [line for line in parts.tests if line not in lines]
        if unreached:
            said = found("in the base case")
            reasons = [found("base case too late", self._at(line), call=call) for line in unreached]
        elif parts.tests or parts.mixed:
            child = call.children[-1] if call and call.children else None
            said = found("misses, and calls" if child else "misses", call=call, child=child)
            reasons = [found("base case test", self._at(line)) for line in parts.tests]
        else:
            said, reasons = found("no base case", call=call), []
        # A test that stops other problems rightly may only lack a second test beside it.
        stops_none = not any(map(self.takes_the_base_case, self.seen))
        is_guilty = len(reasons) == 1 and (
            unreached or stops_none or self._stops_a_larger(missed.case)
        )
        quoted = reasons if is_guilty else []
        return Diagnosis(
            missed, parts, BASE_CASE, [said], is_proved=is_proved, reasons=reasons, quoted=quoted
        )

    def _wrong_recursive_case(self, faults: list[Level]) -> Diagnosis:
        parts, level = self.parts, self.seen[0]
        said = []
        for other in self.seen:
            is_first = other.result.case is self.task.cases[0]
            if (
                other.passed
                and not other.standings
                and (is_first or self.takes_the_base_case(other))
            ):
                said = [found("base case right", call=other.result.trace.root)]
                break
        said.append(found("in the recursive case"))
        own = {*level.lines} & (parts.recursive | parts.mixed | parts.early)
        quoted = [found("look at", self._at(line)) for line in own if len(own) == 1]
        if early := next(filter(self.returns_early, faults), None):
            call = first_call_to(parts.code, early.result.trace)
            quoted = [found("returns early", self._at(early.lines[-1]), call=call)]
        return Diagnosis(self.culprit, parts, RECURSIVE_CASE, said, quoted=quoted)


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
    is_the_answer = parts.code is failed.trace.root.code
    levels = Levels(subject, task, parts.code, asks_the_truth and is_the_answer)
    # A function may rely on more than its calls' answers: on their changing a list, say.
    if levels.asks_the_truth and not all(
        levels.at(case).passed for case in passed[:_ENOUGH_LEVELS]
    ):
        levels = Levels(subject, task, parts.code, asks_the_truth=False)
    return _Proof(parts, levels, failed).diagnosis()
