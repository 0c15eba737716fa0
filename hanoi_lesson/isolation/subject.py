"""The function that a check is about, and the only way in which a check runs it."""

import gc
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from types import CodeType
from typing import Any
from warnings import catch_warnings

from ..tracing.copying import CONTAINERS
from ..tracing.guard import MOST_DEPTH, MOST_LINES
from ..tracing.records import Trace
from ..tracing.source import definition, syntax_of
from ..tracing.tracer import record
from .bounds import MOST_IN_A_TRIAL, MOST_ITEMS, needs_a_bound
from .budget import Budget
from .first_state import FirstState, as_first_defined
from .fresh_copy import FreshCopy
from .kept_data import may_change_its_data
from .recompiling import recompiled

_HEAVY = 500  # objects: a copy with more serves many runs
_IMPATIENT = 0.05  # the share of the tracer's limits on time and memory that a trial gets


Changes = Mapping[CodeType, CodeType]  # for some functions, the code that takes their own's place


def _with_bounds(codes: list[CodeType], most_items: int) -> Changes:
    versions = {}
    for code in codes:
        if any(map(needs_a_bound, syntax_of(code))) and (new := recompiled(code, most_items)):
            versions[code] = new
    return versions


def _grown(twin: FreshCopy) -> list[Any]:
    """The large containers among its data that runs have made half as large again."""
    containers = [(own, copy) for own, copy in twin.data if isinstance(copy, CONTAINERS)]
    return [copy for own, copy in containers if len(copy) > 1.5 * len(own) > _HEAVY]


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A trial is short, and a pause to collect garbage would count as its own time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Subject:
    """Runs copies of a function, each with its data as it was before the reader tried it.

    A run with `changes` is a trial, even if there are none. A trial can reach nothing of the
    reader's, and all trials share one budget.
    """

    def __init__(self, function: Callable[..., Any], given: Collection[Any] = ()) -> None:
        self.given = given
        self.budget = Budget()
        self.has_run_away = False  # whether any run as written was stopped
        self.was_halted = False  # whether the last one took too much time or memory
        first = FreshCopy(function, given)
        self.reused = first.reused
        self.changes_its_data = may_change_its_data(first)
        start = FirstState(function, has_old_data=False)
        if self.changes_its_data and first.is_isolated:
            start = as_first_defined(function, first, given)
        self.function = start.function
        self.has_old_data = start.has_old_data
        self._remade = start.remade
        if self.function is not function:
            first = FreshCopy(self.function, given, remade=self._remade)
        self._flat = first.flat
        self.is_isolated = first.is_isolated
        self.has_state = bool(first.data)
        self.codes = [own.__code__ for own in first.functions]
        self.has_source = bool(self.codes) and all(map(definition, self.codes))
        self.runs_start_afresh = first.weight <= _HEAVY
        # These two are by whether the run is a trial.
        self._kept = {} if self.runs_start_afresh else {False: first}
        self.can_be_run_again = self.is_isolated and self.runs_start_afresh
        self._bounded = {
            False: _with_bounds(self.codes, MOST_ITEMS),
            True: _with_bounds(self.codes, MOST_IN_A_TRIAL),
        }

    def copy(self, changes: Changes | None = None) -> FreshCopy:
        is_trial = changes is not None
        twin = self._kept.get(is_trial)
        if twin is None:
            twin = FreshCopy(self.function, self.given, is_trial, self._flat, self._remade)
            if is_trial:
                self.budget.pay_for_a_copy(twin.weight)
        if not self.runs_start_afresh or (is_trial and not self.has_state):
            self._kept[is_trial] = twin
        versions = {**self._bounded[is_trial], **(changes or {})}
        for own, function in twin.functions.items():
            code = versions.get(own.__code__, own.__code__)
            if code is not function.__code__:
                with catch_warnings(action="ignore"):  # an edit may add or remove a yield
                    function.__code__ = code
        return twin

    @property
    def may_try(self) -> bool:
        """Whether trials tell anything of the function, and there is still work left for them."""
        return self.is_isolated and not self.budget.is_spent

    def trials_start_afresh(self) -> bool:
        """False if trials share their data, because it is large, and one of them has changed it."""
        return True not in self._kept or self._kept[True].data_is_unchanged()

    def run(
        self,
        twin: FreshCopy,
        args: tuple[Any, ...],
        kwargs: dict[str, Any] | None = None,
        budget: float = MOST_LINES,
        depth: int = MOST_DEPTH,
        variables: bool = False,
        helpers: bool = False,
    ) -> Trace:
        """The trace of one call to a copy. The arguments are the caller's to copy."""
        patience = _IMPATIENT if twin.is_inert or self.was_halted else 1
        budget = self.budget.allow(budget) if twin.is_inert else budget
        with _without_collecting() if twin.is_inert else nullcontext():
            trace = record(
                twin.function, args, kwargs or {}, budget, depth, variables, patience, helpers
            )
        if twin.is_inert:
            self.budget.pay_for_a_run(trace)
        else:
            self.is_isolated &= twin.is_isolated
            self.was_halted = trace.halted
            self.has_run_away |= trace.stopped
        for container in _grown(twin):  # the next run starts from a new copy
            self._kept.pop(twin.is_inert, None)
            if trace.halted:  # each trial would take as long
                self.budget.give_up()
            if container is not trace.result:
                container.clear()
        return trace
