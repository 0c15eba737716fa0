"""What a check has found out, before it is put into words."""

from typing import Any, NamedTuple

from ..tracing.records import Place


class Finding(NamedTuple):
    """A kind, which picks a sentence, and the facts for its blanks."""

    kind: str
    facts: dict[str, Any]
    continues: bool = False  # whether it goes on the line of the finding before it


class ShownLine(NamedTuple):
    """A line of the reader's code, with its values and what happened there."""

    place: Place
    beside: str = ""
    is_marked: bool = False  # whether there is a witness that it is wrong
    cure: str | None = None  # an edit of it that made the function right. It is never shown


Findings = list[Finding | ShownLine]


def found(kind: str, /, **facts: Any) -> Finding:
    return Finding(kind, facts)


def on_one_line(first: Finding, *others: Finding) -> Findings:
    return [first, *(other._replace(continues=True) for other in others)]


def about_a_line(kind: str, place: Place, /, **facts: Any) -> Findings:
    """A finding that is itself the witness against a line, and that line."""
    return [found(kind, line=place.line, **facts), ShownLine(place, is_marked=True)]
