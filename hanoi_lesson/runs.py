"""What is known of a traced Hanoi solver, as plain data. The pictures are drawn from it."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import NamedTuple

from .puzzle import Peg
from .replay import ClaimedMove, Replay
from .tracing.records import Call, Trace

STRAY = "[…]"  # the name of a list that is used as a peg, but is none of the three


class Promise(NamedTuple):
    """What a call undertakes: to move a tower of n from source to target."""

    n: int
    source: str
    auxiliary: str
    target: str


class MoveOrigin(NamedTuple):
    """Where a move was made: just after which event, by which call, at which line."""

    event: int
    call: Call
    line: int


@dataclass(frozen=True)
class Run:
    """A solver's moves, where each was made, and what each of its calls was asked to do."""

    claims: list[ClaimedMove]
    origins: list[MoveOrigin]  # one for each claim
    played: Replay
    target: Peg | None
    first_call: Call  # of the function that does the work, which a wrapper may have called
    # The last three are empty unless that function's parameters are a size and pegs.
    roles: Mapping[str, str]  # from each role to its parameter
    peg_names: Mapping[Call, Mapping[str, str]]  # for each call, the peg in each such parameter
    promises: Mapping[Call, Promise]

    @property
    def problem(self) -> str | None:
        return self.played.problem(self.target)


@dataclass(eq=False, repr=False)
class HanoiTrace(Trace):
    """A trace that comes with its run, so that its pictures agree with the verdict on it."""

    run: Run | None = None

    @classmethod
    def of(cls, trace: Trace, run: Run) -> "HanoiTrace":
        return cls(**{part.name: getattr(trace, part.name) for part in fields(Trace)}, run=run)
