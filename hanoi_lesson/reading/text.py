"""Turns pasted or saved output into lines."""

import json
import re
import unicodedata

MOST_MOVES = 2**20
MOST_BYTES = 128 * MOST_MOVES
# colours, marks, DOS's end of file.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\ufeff\u200b-\u200f\u2060\x1a]")
# A prompt for the number of disks, with the first move behind it because the typed answer was not
# saved.
# It ends with a colon (but not that of "A:C"), a question mark, or the word "disks".
_PROMPT = re.compile(
    r"(?i)[^\d:?]{0,60}?(?:how many|number of|dis[ck]s|\bn\b|数)[^\d:?]{0,30}[:?]"
    r"(?!(?<=\w:)[a-z]+\d?(?: *$|[,;]))(?= *\S)"
    r"|[^\d:?]{0,30}(?:how many|number of) dis[ck]s(?= +\S)"
)
_EMPTY_PEG = re.compile(r"\[ ?\]|\(\),|, \(\)")
_PEG_WITH_DISKS = re.compile(r"\[[\d, ]*\]|\([\d, ]*\)")


class Unreadable(ValueError):
    """Input in which the moves cannot be made out. The checker has a sentence for each `cause`."""

    def __init__(self, cause: str, **facts: object) -> None:
        super().__init__(cause)
        self.cause, self.facts = cause, facts


def visible(text: str) -> str:
    """The text without what cannot be seen, and with one form of each character."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))


def _without_prompt(line: str, text: str) -> str:
    """A prompt comes once. Words that come again belong to the moves."""
    prompt = _PROMPT.match(line)
    return line[prompt.end() :] if prompt and text.count(prompt[0]) == 1 else line


def _decoded(data: bytes) -> str:
    from bs4 import UnicodeDammit  # slow to import, and only saved output needs it

    # json's guess is UTF-8, unless the bytes are UTF-16 or UTF-32 with no byte-order mark.
    return (
        UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "gb18030"]).unicode_markup
        or ""
    )


def lines_of(text: str | bytes) -> list[str]:
    """The lines as an editor would number them."""
    if len(text) > MOST_BYTES:
        raise Unreadable("too many", most=MOST_MOVES)
    text = visible(_decoded(text) if isinstance(text, bytes) else text)
    if re.search(r"[\x00-\x06\x0e-\x1f]", text):
        raise Unreadable("binary")
    for end in "\r\r\n", "\r\n", "\n\r", "\r":
        text = text.replace(end, "\n")
    lines = text.split("\n", 2 * MOST_MOVES + 1000)
    if len(lines) - lines.count("") > MOST_MOVES + 100 or "\n" in lines[-1]:
        raise Unreadable("too many", most=MOST_MOVES)
    return [_without_prompt(line, text) for line in lines[:10]] + lines[10:]


def shows_positions(lines: list[str]) -> bool:
    """Whether boards are printed as lists.

    A game starts and ends with empty pegs, which gives them away.
    """
    return any(_EMPTY_PEG.search(line) for line in lines[:200])


def without_positions(line: str) -> str:
    """The line with its printed pegs emptied, since their disks could be mistaken for pegs."""
    return _PEG_WITH_DISKS.sub("[]", line)
