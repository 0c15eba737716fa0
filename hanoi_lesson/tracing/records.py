"""What a run leaves behind: a `Trace`, with its calls and its events."""

from __future__ import annotations

from dataclasses import dataclass, field
from types import CodeType
from typing import Any, Literal, NamedTuple

from ..messages import tr
from .guard import Runaway
from .lists import Watched
from .values import short_repr

DEEP = 30  # calls: a run that is stopped any shallower was not stopped by its depth
Kind = Literal[
    "call",
    "line",
    "variables",
    "globals",
    "untracked",
    "hit",
    "print",
    "change",
    "yield",
    "return",
    "raise",
]


class Place(NamedTuple):
    """A line of a function."""

    code: CodeType
    line: int


class Span(NamedTuple):
    """A stretch of source. Columns count UTF-8 bytes from 0, as Python's own do."""

    line: int
    end_line: int
    column: int
    end_column: int


@dataclass(eq=False, repr=False)
class Call:
    """One call, with its arguments as they were on entry, its own calls, and its result."""

    name: str
    arguments: dict[str, Any]
    children: list[Call] = field(default_factory=list)
    result: Any = None
    code: CodeType | None = None  # None for a function that is not written in Python
    parent: Call | None = None
    line: int = 0  # the parent's line that made this call
    span: Span | None = None  # the expression on that line that waits for it
    # For each variable that is one of `Trace.lists`, which.
    lists: dict[str, int] = field(default_factory=dict)
    cached: bool = False  # whether it is only a cache hit, and so none of `Trace.calls`
    # The same two as they then were, for showing. An object in `arguments` or `result` is the real
    # one, which may since have changed.
    arguments_then: dict[str, Any] = field(init=False)
    result_then: Any = None
    yields: bool = False  # whether its result is the list of what a generator gave, one by one
    is_direct: bool = True  # False if a helper or a decorator stands between it and its parent

    def __post_init__(self) -> None:
        self.arguments_then = self.arguments

    @property
    def gives_a_value(self) -> bool:
        """Whether it has returned something other than None."""
        return self.result is not None and not self.yields

    def chain(self) -> list[Call]:
        """The calls that are waiting for this one, outermost first, and then this one."""
        calls = [self]
        while calls[-1].parent:
            calls.append(calls[-1].parent)
        return calls[::-1]

    def __repr__(self) -> str:
        return f"{self.name}({', '.join(map(short_repr, self.arguments_then.values()))})"


class Event(NamedTuple):
    """Something that happened at one line of one call. What `value` holds depends on `kind`:

    call, line        nothing
    variables         a `Variable` for each local that has changed, by name; None if it is gone
    globals           the same, for the globals that the run's functions mention
    hit               a `Call` that a cache answered, so that it was never made
    untracked         nothing: from here on, the run is too long for its variables to be recorded
    print             the text
    change            a `Change` to one of `Trace.lists`
    yield, return     what was handed back
    raise             the exception that ended the call
    """

    kind: Kind
    call: Call
    line: int
    value: Any = None


@dataclass(eq=False, repr=False)
class Trace:
    """A recorded run. In a notebook it shows as its call tree."""

    calls: list[Call]
    depth: int
    output: str
    result: Any
    error: BaseException | None
    events: list[Event]
    lists: list[Watched]
    ended_at: Place | None  # where the error came, be it in a helper
    ran: list[Place]  # every line that ran, helpers' too, the latest first
    work: float  # how much of its budget it used, in lines
    outside_names: frozenset[str]  # the globals that its functions use. One may hide a built-in
    halted: bool = False  # whether it was stopped for its time or memory, and not for its lines
    largest_step: float = 0  # of that work: in one call to a library, say, or for one huge value
    # Whether it was stopped, and there is evidence that it would never have ended.
    endless: bool = False

    @property
    def root(self) -> Call:
        """The first call."""
        return self.calls[0]

    @property
    def stopped(self) -> bool:
        """Whether it went too deep or on too long. That alone does not make it `endless`."""
        return isinstance(self.error, Runaway | RecursionError)

    def __repr__(self) -> str:
        blanks = {"call": self.root, "calls": len(self.calls), "depth": self.depth}
        if self.error:
            error = type(self.error).__name__
            return tr(
                "Trace of {call}: calls {calls}, depth {depth}, error {error}",
                error=error,
                **blanks,
            )
        result = short_repr(self.result)
        return tr(
            "Trace of {call}: calls {calls}, depth {depth}, result {result}",
            result=result,
            **blanks,
        )

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        from ..drawing.display import bundle
        from ..showing import trace_picture

        return bundle(trace_picture(self)) | {"text/plain": repr(self)}
