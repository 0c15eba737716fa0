"""The function that a check is about, and the only way in which a check runs it."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from types import CodeType
from typing import Any, NamedTuple
from warnings import catch_warnings

from .fresh_copy import FreshCopy
from .guard import BUDGET, MOST_DEPTH
from .records import Trace
from .tracer import record

TRIAL_BUDGET = 1_200_000  # for all the trials of one verdict, in the tracer's units
_COST_OF_A_RUN = 300  # beside its lines, in the same units
_COST_OF_AN_EVENT = 6  # printing and changing lists take longer than the tracer charges
_COST_OF_AN_OBJECT = 3  # to copy
_HEAVY = 500  # objects: a copy with more is made once, and serves every run
_IMPATIENT = 0.05  # the share of the tracer's limits on time and memory that a trial gets


class Version(NamedTuple):
    """What takes the place of one function's code in a trial."""

    code: CodeType
    defaults: tuple[Any, ...] | None = None  # if they are changed too


Changes = Mapping[CodeType, Version]


class Subject:
    """Runs copies of a function. A run with `changes` is a trial, even if there are none.

    A trial can reach nothing of the reader's, and all trials share one budget.
    """

    def __init__(self, function: Callable[..., Any], given: Collection[Any] = ()) -> None:
        self.function, self.given = function, given
        self.budget = TRIAL_BUDGET
        self.has_run_away = False  # whether any run as written was stopped
        self.was_halted = False  # whether the last one took too much time or memory
        first = FreshCopy(function, given)
        self.is_isolated, self.has_state = first.is_isolated, bool(first.data)
        self.codes = [own.__code__ for own in first.functions]
        self._kept = {False: first} if first.weight > _HEAVY else {}

    def copy(self, changes: Changes | None = None) -> FreshCopy:
        is_trial = changes is not None
        twin = self._kept.get(is_trial) or FreshCopy(self.function, self.given, inert=is_trial)
        if self._kept:
            self._kept[is_trial] = twin
        elif is_trial:
            self.budget -= _COST_OF_AN_OBJECT * twin.weight
        for own, function in twin.functions.items() if is_trial else ():
            code, defaults = (changes or {}).get(own.__code__, Version(own.__code__))
            if code is not function.__code__:
                with catch_warnings(action="ignore"):  # an edit may add or remove a yield
                    function.__code__ = code
            if defaults and not self._kept:
                function.__defaults__ = defaults
        return twin

    @property
    def runs_start_afresh(self) -> bool:
        """False if its data is so large that all the runs share one copy."""
        return not self._kept

    def trials_start_afresh(self) -> bool:
        """False if trials share their data, because it is large, and one of them has changed it."""
        shared = self._kept[True].data if True in self._kept else []
        with suppress(Exception):  # an array has no one answer to ==
            return all(twin == own or callable(twin) for own, twin in shared)
        return False

    def run(
        self,
        twin: FreshCopy,
        args: tuple[Any, ...],
        kwargs: dict[str, Any] | None = None,
        budget: int = BUDGET,
        depth: int = MOST_DEPTH,
        variables: bool = False,
    ) -> Trace:
        """The trace of one call to a copy. The arguments are the caller's to copy."""
        patience = _IMPATIENT if twin.is_inert or self.was_halted else 1
        budget = min(budget, max(self.budget, 0)) if twin.is_inert else budget
        trace = record(twin.function, args, kwargs or {}, budget, depth, variables, patience)
        if twin.is_inert:
            self.budget -= trace.work + _COST_OF_AN_EVENT * len(trace.events) + _COST_OF_A_RUN
        else:
            self.is_isolated &= twin.is_isolated
            self.was_halted = trace.halted
            self.has_run_away |= trace.stopped
        return trace
