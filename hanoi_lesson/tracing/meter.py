"""Notices a run whose few lines take ever more time or memory, which counting lines cannot."""

import tracemalloc
from itertools import pairwise
from time import perf_counter

from ..messages import tr

MOST_SECONDS = 5
MOST_BYTES = 120_000_000
_PLAIN_STEP = 3e-6  # seconds. A step that takes longer is doing heavy work inside Python itself
_NOTICEABLE = 0.001  # seconds, which is also about what it takes to fill a few megabytes
_LONGEST_STEP = 0.25  # seconds, for a step whose cost keeps multiplying
_WINDOW = 1000  # steps, after which weighing stops if they have added less than a kilobyte each
# Each of these three is a ratio.
_A_LEAP = 1.2  # of a level to the last peak. Less is noise
_MULTIPLIES = 1.55  # of the same. A level that only adds, as 1, 2, 3, leaps by 1.5 at most
_A_STALL = 4  # of a leap to the leaps before it


class _GrowthForecast:
    """Foresees a level that keeps multiplying.

    One more step of it could take minutes, and a step cannot be stopped.
    """

    def __init__(self, floor: float, ceiling: float) -> None:
        self.peaks = [floor]
        self.ceiling = ceiling

    def will_pass(self, level: float) -> bool:
        """Whether three leaps have led to this level, and a fourth would pass the ceiling.

        A last leap out of all proportion to the others is a stall of the machine, as when Python
        collects garbage.
        """
        if level < _A_LEAP * self.peaks[-1]:
            return False
        self.peaks.append(level)
        leaps = [after / before for before, after in pairwise(self.peaks[-4:])]
        multiplies = (
            len(leaps) == 3 and min(leaps) > _MULTIPLIES and leaps[-1] < _A_STALL * max(leaps[:-1])
        )
        return multiplies and level * min(leaps) > self.ceiling


class Meter:
    """Times the reader's steps.

    Weighing memory slows a run down, so that starts only once the steps are heavy.
    """

    def __init__(self, patience: float = 1) -> None:
        self.patience = patience  # the share of the limits that this run gets
        # The tracer sets this each time it lets the reader's code go on.
        self.resumed = perf_counter()
        self._time = _GrowthForecast(_NOTICEABLE, _LONGEST_STEP * patience)
        self._memory = _GrowthForecast(2e5, MOST_BYTES / 4 * patience)
        # Seconds of heavy steps: so far, and when weighing last stopped.
        self._heavy = self._weigh_at = 0.0
        self._steps_weighed = self._baseline = self._held = 0
        self._started_tracemalloc = False

    def excess(self) -> str | None:
        """A sentence on what the step that has just ended took too much of, if anything."""
        step = perf_counter() - self.resumed
        if step > _PLAIN_STEP:
            self._heavy += step - _PLAIN_STEP
            if self._time.will_pass(step) or (
                step > _NOTICEABLE / 10 and self._heavy > MOST_SECONDS * self.patience
            ):
                return tr("It was taking too much time.")
        weighing = (
            self._steps_weighed
            or step > _NOTICEABLE / 5
            or self._heavy > self._weigh_at + 4 * _NOTICEABLE
        )
        return tr("It was taking too much memory.") if weighing and self._is_overweight() else None

    def _is_overweight(self) -> bool:
        if not self._steps_weighed:
            self._started_tracemalloc = not tracemalloc.is_tracing()
            tracemalloc.start(tracemalloc.get_traceback_limit())
            self._baseline = tracemalloc.get_traced_memory()[0]
        self._steps_weighed += 1
        before = self._held
        self._held = tracemalloc.get_traced_memory()[0] - self._baseline
        if self._steps_weighed >= _WINDOW and self._held < 1000 * self._steps_weighed:
            self.close()
        return self._memory.will_pass(self._held - before) or self._held > max(
            MOST_BYTES * self.patience, before + 10_000
        )

    def close(self) -> None:
        """Stop weighing."""
        if self._started_tracemalloc:
            tracemalloc.stop()
        self._weigh_at = self._heavy
        self._steps_weighed = 0
        self._started_tracemalloc = False
