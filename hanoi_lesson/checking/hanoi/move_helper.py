"""Tells, by running it, whether a helper prints a move as the lesson's `move` does."""

import re
from types import CodeType
from unicodedata import normalize

from ...isolation.budget import FOR_A_GLANCE
from ...isolation.subject import Subject

_MARKERS = (7919, "Qx", "Qy")  # a disk and two pegs that no wording would hold


def wording_of(move: object) -> re.Pattern[str] | None:
    """A pattern for what a helper prints, learned by running it.

    There is none unless it prints one line: some words, then the disk, the source and the target.
    Without those words, the pattern would match other lines too.
    """
    if not callable(move):
        return None
    subject = Subject(move)
    printed = subject.run(subject.copy({}), _MARKERS, None, FOR_A_GLANCE).output
    parts = re.split("({}|{}|{})".format(*_MARKERS), normalize("NFKC", printed).strip())
    if parts[1::2] != list(map(str, _MARKERS)) or "\n" in "".join(parts):
        return None
    if not re.search(r"\w", parts[0]):
        return None
    return re.compile("(.*)".join(map(re.escape, parts[::2])))


def move_helpers(subject: Subject) -> dict[CodeType, re.Pattern[str]]:
    """The solver's own helpers that print as `move` does, each with its wording."""
    functions = subject.copy({}).functions if subject.is_isolated else {}
    helpers = [own for own in functions if own.__code__.co_argcount == len(_MARKERS)]
    return {own.__code__: wording for own in helpers if (wording := wording_of(own))}
