"""One reading of some text as moves, and what was known beforehand."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations, takewhile
from operator import eq

from ..puzzle import Peg
from ..replay import Claim, Replay
from ..solvers import solve_by_counting


@dataclass(frozen=True)
class Known:
    """What is known before reading. A function's output is checked at many sizes, so it is read more boldly."""

    disks: int | None = None
    source: str | None = None
    target: str | None = None
    pegs: tuple[str, ...] = ()
    from_function: bool = False


@dataclass
class Reading:
    """One way to read the text: its moves, the index of each one's line, and how they fare."""

    claims: list[Claim]
    lines: list[int]
    played: Replay
    target: Peg | None
    skipped: list[int] = field(default_factory=list)  # lines that name pegs, but were taken as commentary

    @property
    def problem(self) -> str | None:
        return self.played.problem(self.target)

    @cached_property
    def on_track(self) -> int:
        """How many of the moves are those of a shortest solution, before one is not."""
        start = self.played.start
        orders = (pegs for pegs in permutations(start.pegs[:3]) if start[pegs[0]] and self.target in (None, pegs[2]))
        same = (map(eq, self.played.moves, solve_by_counting(len(start.disks), *pegs)) for pegs in orders)
        return max((sum(takewhile(bool, moves)) for moves in same), default=0)

    @property
    def fit(self) -> float:
        """How near the reading comes to a solution: on its track, legal for long, and of about its length."""
        surplus = len(self.claims) + 1 - (1 << len(self.played.start.disks))
        return self.on_track + (len(self.played.moves) - abs(surplus)) / 2
