"""What a check has found out, before it is put into words."""

from typing import Any, NamedTuple

from ..tracing.records import Place


class Finding(NamedTuple):
    """A kind, which picks a sentence; the facts for its blanks; and its line, if any."""

    kind: str
    facts: dict[str, Any]
    place: Place | None = None
    cure: str | None = None  # an edit of that line that made the function right. It is never shown
    names_the_slip: bool = False  # whether it says what the cure changed, such as the indentation
    is_telling: bool = False  # whether that says more than any suspicion of the line could


def found(kind: str, place: Place | None = None, /, **facts: Any) -> Finding:
    return Finding(kind, facts, place)


class Suspicion(NamedTuple):
    """A finding that may explain a failure.

    Unless it is `sure`, it is told only if changing its line is a cure.
    """

    finding: Finding
    sure: bool = False
