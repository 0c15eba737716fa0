"""How much work a check may do, in lines run.

Work is counted and not timed, so that a verdict is the same on any machine.
"""

from ..tracing.guard import MOST_DEPTH
from ..tracing.records import Trace

FOR_ALL_TRIALS = 150_000  # of one verdict: about a second

# The most for one run.
FOR_AN_INPUT = 12_500  # a longer run is made again, with no trace
FOR_A_SMALL_TOWER = 12_500
FOR_THE_STEPPER = 7_500  # more of a runaway than the stepper shows
FOR_A_GLANCE = 1_250  # at a run that may well run away, and whose end does not matter

# What takes time beside the lines that run.
_A_RUN = 38
_AN_EVENT = 0.75  # printing and changing lists take longer than the tracer charges
_COPYING_AN_OBJECT = 0.375
_COMPILING = 19
_READING_MOVES = 125


def for_an_edit(size: float, longest: float) -> float:
    """The most for one run of an edited function. Most edits run away, so it is little.

    `longest` is the most work that the function has taken for a smaller input.
    """
    return 250 + 38 * size + 20 * longest


def depth_for(size: float) -> int:
    """The deepest that a trial may go for an input of this size, with room to spare."""
    return int(min(MOST_DEPTH, 10 + 2 * size))


class Budget:
    """The work that is left for the trials of one verdict."""

    def __init__(self) -> None:
        self.left: float = FOR_ALL_TRIALS

    @property
    def is_spent(self) -> bool:
        return self.left <= 0

    def allow(self, lines: float) -> float:
        """As many of these lines as are left."""
        return min(lines, max(self.left, 0))

    def pay_for_a_run(self, trace: Trace) -> None:
        self.left -= trace.work + _AN_EVENT * len(trace.events) + _A_RUN

    def pay_for_a_copy(self, objects: int) -> None:
        self.left -= _COPYING_AN_OBJECT * objects

    def pay_for_compiling(self) -> None:
        self.left -= _COMPILING

    def pay_for_reading_moves(self) -> None:
        self.left -= _READING_MOVES

    def give_up(self) -> None:
        self.left = 0
