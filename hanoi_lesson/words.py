"""Small helps with text, for every room."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq
from unicodedata import east_asian_width


def columns(text: str) -> int:
    """How many columns the text takes in a fixed-width font."""
    return (
        len(text)
        if text.isascii()
        else sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
    )


def shorten(text: str, most: int) -> str:
    """The text on one line, in at most so many characters.

    >>> shorten("the tower of Hanoi", 10)
    'the tower…'
    """
    text = text[: most + 1]
    if not text.isprintable():
        text = "".join(character if character.isprintable() else " " for character in text)
    return text if len(text) <= most else text[: most - 1] + "…"


def alike_for(one: Sequence[str], other: Sequence[str]) -> int:
    """For how many characters, or words, the two begin alike.

    >>> alike_for("tower", "towel")
    4
    """
    return sum(takewhile(bool, map(eq, one, other)))
