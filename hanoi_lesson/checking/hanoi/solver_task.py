"""A solver's work as a task, so that its levels can be run alone like any function's.

The truth of a smaller call is the moves of a smaller tower.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...puzzle import ROLES, Move
from ...reading import Stream, read_run
from ...replay import ClaimedMove
from ...solvers import solve
from ...tracing.records import Trace
from ..functions.diagnosis import Diagnosis, diagnose
from ..functions.stand_in import was_stood_in
from ..functions.task import Arguments, Case, Result, Task
from ..parts import RECURSIVE_CASE
from .runner import Attempt, Pegs, SolverRunner

Tower = tuple[int, Pegs]  # a size, and the pegs if they are not the usual ones
_LARGEST_LEVEL = 4


def _shortest(n: int, pegs: Pegs) -> list[Move]:
    return [*solve(n, *map(str, pegs))]


class _Towers:
    def __init__(self, runner: SolverRunner) -> None:
        self.runner = runner
        self.convention = runner.convention
        self.has_named_pegs = len(self.convention.roles) == 3 and not self.convention.kind.lists

    def arguments(self, n: int, pegs: Pegs) -> tuple[Arguments, dict[str, Any]]:
        return self.convention.arguments(n, pegs or self.runner.usual_pegs)

    def tower(self, arguments: Sequence[Any]) -> Tower:
        given = {p.name: value for p, value in zip(self.convention.parameters, arguments)}
        roles = ROLES if self.has_named_pegs else ()
        pegs = tuple(given[self.convention.roles[role]] for role in roles)
        return given[self.convention.size or ""], pegs

    def truth(self, *arguments: Any) -> str:
        """A call that the truth answers prints nothing: `passes` puts its moves in."""
        n, pegs = self.tower(arguments)
        given = self.runner.usual_pegs if self.has_named_pegs else ()
        if type(n) is not int or {*pegs} != {*given}:
            raise ValueError
        return ""

    def passes(self, case: Case, trace: Trace) -> bool:
        n, pegs = self.tower(case.arguments)
        run = read_run(trace, self.runner.request(n, pegs), self.runner.outlet)
        steps: list[tuple[int, Sequence[Move | ClaimedMove]]] = [
            (index, _shortest(*self.tower([*event.call.arguments.values()])))
            for index, event in enumerate(trace.events)
            if event.kind == "call" and was_stood_in(trace, event.call)
        ]
        if not steps:
            return run.problem is None
        steps += [(origin.event, [claim]) for origin, claim in zip(run.origins, run.claims)]
        made = [move for _, moves in sorted(steps, key=lambda step: step[0]) for move in moves]
        due = _shortest(n, pegs)
        return len(made) == len(due) and all(
            move[1:] == right[1:] and move[0] in (None, right[0]) for move, right in zip(made, due)
        )

    def can_answer_calls(self, failed: Attempt) -> bool:
        """Whether a call does nothing but print its moves, between the pegs that it is given."""
        outlet = self.runner.outlet
        is_printed = outlet is not None and outlet.stream is Stream.PRINTED
        returns_nothing = all(call.result is None for call in failed.trace.calls)
        keeps_the_names = self.has_named_pegs and self.runner.own_names is None
        return is_printed and returns_nothing and keeps_the_names


def diagnose_solver(runner: SolverRunner, failed: Attempt, towers: list[Tower]) -> Diagnosis:
    """What can be shown about a solver that was given these towers in order, and failed one."""
    known = _Towers(runner)
    arguments, keywords = known.arguments(failed.n, failed.pegs)
    result = Result(Case(arguments, ""), failed.trace, printed=True, passed=False)
    if keywords or runner.convention.size is None:
        return Diagnosis(result)
    cases = [
        result.case if tower == (failed.n, failed.pegs) else Case(known.arguments(*tower)[0], "")
        for tower in towers
        if tower[0] <= max(_LARGEST_LEVEL, failed.n)
    ]
    passed = cases[: [*map(id, cases)].index(id(result.case))]
    task = Task(cases, known.truth, prints=True, is_the_lessons=True, passes=known.passes)
    diagnosis = diagnose(runner.subject, task, result, passed, known.can_answer_calls(failed))
    if diagnosis.part == RECURSIVE_CASE:  # a solver's verdict says that one disk works
        return replace(diagnosis, other_part=None)
    return diagnosis
