"""Runs each level of a wrong recursion alone, and says what each wrong level shows.

One level, on some input:

    takes the base case, and is wrong            the base case is wrong
    is wrong where a smaller step was right      the recursive case is wrong
    is wrong, on a line that no right step ran   the recursive case is wrong
    is wrong only below all the right steps      a base case is missing

A step is a level that makes a recursive call.
"""

from collections.abc import Iterator
from operator import le

from ...tracing.guard import Runaway
from ..parts import Parts
from .compare import same
from .levels import Level, Levels, Standing
from .task import Case, Result, Task, measures

_MOST_LEVELS = 400
_MOST_WHOLE_RUNS = 25
ENOUGH_LEVELS = 50  # to trust what most of them show
_MANY_STEPS = 8  # that are right, before a wrong value is put down to the size of its input
_A_FEW = 3  # levels: fewer could agree by chance


def _is_no_larger(one: Case, other: Case) -> bool:
    """Whether its arguments are of the same kinds, and none is larger."""
    is_alike = [*map(type, one.arguments)] == [*map(type, other.arguments)]
    return is_alike and all(map(le, measures(one), measures(other)))


def _below_the_inputs(task: Task) -> Iterator[Case]:
    """The smallest input with 1 less in a number, or with a list that has lost an item."""
    smallest = task.cases[0].arguments
    for index, value in enumerate(smallest):
        if type(value) in (int, list):
            arguments = [*smallest]
            arguments[index] = value - 1 if type(value) is int else value[1:]
            case = task.case_for(tuple(arguments))
            if case and not task.is_like_an_input(case):
                yield case


class Survey:
    """The levels of a function that has failed on an input."""

    def __init__(self, parts: Parts, levels: Levels, failed: Result) -> None:
        self.parts = parts
        self.levels = levels
        self.task = levels.task
        self.failed = failed
        self.culprit = levels.smallest_wrong(failed)

        self.is_complete = False  # whether every input has had its level
        if levels.subject.may_try:
            self.culprits_level = levels.at(self.culprit.case)
            self.seen = [self.culprits_level]
            self._add_a_base_case_below()
            self._add_the_inputs()
        else:
            self.culprits_level = levels.of_run(failed)
            self.seen = [self.culprits_level]
        self.wrong = [level for level in self.seen if not level.passed]

        # The truth can answer no call that has an accumulator. The levels are then whole runs.
        has_answered = any(level.smaller for level in self.seen)
        was_at_a_loss = any(Standing.UNKNOWN in level.standings for level in self.seen)
        self.truth_could_answer = levels.asks_the_truth and (has_answered or not was_at_a_loss)
        steps = [level for level in self.seen if level.passed and level.recurses]
        self.right_steps = [step for step in steps if step.is_alone or not self.truth_could_answer]
        self._cleared_lines = {line for step in self.right_steps for line in step.lines}

    def _add_a_base_case_below(self) -> None:
        """Adds a base case that lies below the inputs, such as 0 where they start at 1.

        Only the lesson's truths are known to hold there.
        """
        if self.task.is_the_lessons and self.levels.at(self.task.cases[0]).recurses:
            for level in map(self.levels.at, _below_the_inputs(self.task)):
                if not level.recurses and level is not self.culprits_level:
                    self.seen.append(level)

    def _add_the_inputs(self) -> None:
        """Where there are few inputs, the calls that they make count as inputs too."""
        most = _MOST_LEVELS if self.levels.asks_the_truth else _MOST_WHOLE_RUNS
        waiting = [*self.task.cases[:most]]
        known = {id(case) for case in waiting}
        wrong = 0
        stuck = 0  # each of these takes all the work that a level may have
        for case in waiting:
            are_most_wrong = len(self.seen) > ENOUGH_LEVELS and wrong > len(self.seen) / 2
            if are_most_wrong or stuck >= _A_FEW or self.levels.subject.budget.is_half_spent:
                return
            level = self.levels.at(case)
            wrong += not level.passed
            stuck += isinstance(level.result.trace.error, Runaway)
            if level is not self.culprits_level:
                self.seen.append(level)
            for smaller in level.smaller:
                if len(waiting) < ENOUGH_LEVELS and id(smaller) not in known:
                    known.add(id(smaller))
                    waiting.append(smaller)
        self.is_complete = len(self.task.cases) <= most

    def is_smallest(self, result: Result) -> bool:
        return result.case is self.task.cases[0]

    # Which way a level went

    def takes_the_base_case(self, level: Level) -> bool:
        parts = self.parts
        ran = {*level.lines}
        if ran & parts.base:
            return True
        if level.recurses or not ran:
            return False
        last = level.lines[-1]
        if level.result.trace.error:  # the test itself may be what crashes
            return last in parts.tests and last not in self._cleared_lines
        if last in parts.inline:
            return True
        if ran & parts.mixed:
            return self.is_smallest(level.result)
        return bool(ran & parts.guards) and not ran & (parts.recursive | parts.early)

    def returns_early(self, level: Level) -> bool:
        has_ended = not (level.recurses or level.result.trace.error)
        return has_ended and bool(level.lines) and level.lines[-1] in self.parts.early

    def has_a_suspect_line(self, level: Level) -> bool:
        """Whether it ran a line that no right step has run."""
        return not self._cleared_lines.issuperset(level.lines)

    def is_above_a_right_step(self, level: Level) -> bool:
        return any(_is_no_larger(step.result.case, level.result.case) for step in self.right_steps)

    def stops_a_larger(self, case: Case) -> bool:
        """Whether the base case takes a larger problem than this one."""
        ended = (level for level in self.seen if not level.result.trace.error)
        stopped = (level.result.case for level in ended if self.takes_the_base_case(level))
        return any(other is not case and _is_no_larger(case, other) for other in stopped)

    # What a wrong level shows

    def faults_the_base_case(self, level: Level) -> bool:
        """An early return is a second base case if all that take it need the same answer.

        So `return True` for a word whose ends differ is a wrong base case of `is_palindrome`.
        """
        if not self.parts.calls:  # nothing tells its branches apart
            return False
        if not self.returns_early(level):
            return self.takes_the_base_case(level)
        alike = [other for other in self.seen if other.lines[-1:] == level.lines[-1:]]
        answers = [other.result.case.expected for other in alike]
        return len(answers) >= _A_FEW and all(same(answer, answers[0]) for answer in answers)

    def faults_the_recursive_case(self, level: Level) -> bool:
        """As `n * total(n - 1)` does on a suspect line, and `gcd(a % b, b)` above a right step."""
        trace = level.result.trace
        if self.faults_the_base_case(level):
            return False
        if self.returns_early(level) and not self.truth_could_answer:
            return False  # it may have looked its answer up, or have been given the wrong problem
        if not (level.recurses or trace.error):  # as when a loop runs no times
            return bool(level.lines) and self.parts.mixed.isdisjoint(level.lines)
        if not self.truth_could_answer or Standing.UNKNOWN in level.standings[:1]:
            return False

        # A missing base case makes a level or two crash, or leave the task, in the same way.
        is_common = len(self.wrong) >= _A_FEW
        if Standing.OUTSIDE in level.standings:
            return is_common and trace.stopped and self.has_a_suspect_line(level)
        if Standing.UNKNOWN in level.standings:
            return False
        if self.has_a_suspect_line(level) and (is_common or not trace.error):
            return True
        return self.is_above_a_right_step(level)

    # What the levels show together

    def misses_the_smallest_input(self) -> bool:
        """Whether that input fails for want of a base case, whatever the other lines are like.

        It does if the test comes after the call, or is `n == 1` where the task starts at 0.
        """
        error = self.failed.trace.error
        if not (error and self.is_smallest(self.failed)) or type(error) is NameError:
            return False
        parts = self.parts
        ran = {*self.levels.of_run(self.failed).lines}
        reaches_no_test = bool(ran) and ran.isdisjoint([*parts.tests, *parts.mixed, *parts.loops])
        is_too_high = ran.isdisjoint(parts.base) and self.stops_a_larger(self.failed.case)
        return reaches_no_test or is_too_high

    def fails_only_at_the_bottom(self) -> bool:
        """Whether the culprit lies below the right steps, as `pairs(1)` does with a base case at 0.

        Ask this only if no level faults the recursive case.
        """
        level = self.culprits_level
        if level.passed or not self.right_steps:
            return False
        if not self.truth_could_answer:
            do_all_crash = all(wrong.result.trace.error for wrong in self.wrong)
            return do_all_crash and self.is_smallest(self.failed)
        if self.is_above_a_right_step(level) and not self.is_smallest(self.failed):
            return False
        if Standing.UNKNOWN in level.standings:
            return False
        is_only_a_wrong_value = level.is_alone and not level.result.trace.error
        return not is_only_a_wrong_value or len(self.right_steps) >= _MANY_STEPS

    def only_fails_to_shrink(self) -> bool:
        """Whether the calls go on for ever, although each level is right, as in `f(n + 2) - 1`."""
        level = self.culprits_level
        trace = self.culprit.trace
        is_a_right_step = level.passed and level.is_alone and bool(level.smaller)
        return is_a_right_step and trace.endless and isinstance(trace.error, RecursionError)

    def clears_the_recursive_case(self) -> bool:
        """Whether every larger input is right, given the truth's answers."""
        if not (self.truth_could_answer and self.is_complete and self.right_steps):
            return False
        for level in self.wrong:
            has_a_wrong_value = level.recurses and not level.result.trace.error
            if has_a_wrong_value and self.is_above_a_right_step(level):
                return False
        return not any(map(self.faults_the_recursive_case, self.wrong))
