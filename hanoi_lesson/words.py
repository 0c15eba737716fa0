"""Small helps with text, for every room."""

import re
from collections.abc import Sequence
from itertools import takewhile
from operator import eq
from unicodedata import east_asian_width

# Chinese and Japanese, which have no spaces, and break between any two characters.
WIDE = re.compile("[\u2e80-\ua4cf\uf900-\ufaff\uff00-\uff60]")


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


def first_words(text: str, most: int) -> str:
    """Like `shorten`, but it is cut between two words if it has a space near the end.

    >>> first_words("the tower of Hanoi", 16)
    'the tower of…'
    """
    short = shorten(text, most)
    words, space, _ = short.rpartition(" ")
    return f"{words}…" if len(text) > most and space and len(words) > most / 2 else short


def joined(*sentences: str) -> str:
    """The sentences as a paragraph. A Chinese full stop has its own space.

    >>> joined("One.", "", "二。", "三。")
    'One. 二。三。'
    """
    spaced = (text if WIDE.match(text[-1]) else f"{text} " for text in sentences if text)
    return "".join(spaced).removesuffix(" ")


def alike_for(one: Sequence[str], other: Sequence[str]) -> int:
    """For how many characters, or words, the two begin alike.

    >>> alike_for("tower", "towel")
    4
    """
    return sum(takewhile(bool, map(eq, one, other)))
