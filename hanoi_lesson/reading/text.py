"""Turns pasted or saved output into lines."""

import json
import re
import unicodedata

from ..messages import tr

MOST_MOVES = 2**20
MOST_BYTES = 128 * MOST_MOVES
# These are a terminal's colours, zero-width marks, and DOS's end of file.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\ufeff\u200b-\u200f\u2060\x1a]")
# The answer to a prompt is not saved with the output, so the first move stands right behind it.
# It ends with a question mark, or tells of disks and ends with a colon that is not that of "A:C".
_PROMPT = re.compile(
    r"(?i)[^\d:?]{0,60}?(?:\?|(?:dis[ck]s|\bn\b|数)[^\d:?]{0,30}(?<! [a-mo-z]):)(?= *\S)"
)


class Unreadable(ValueError):
    """Input in which the moves cannot be made out. The checker has a sentence for each `cause`."""

    def __init__(self, cause: str, **facts: object) -> None:
        super().__init__(cause)
        self.cause = cause
        self.facts = facts


class NoInput(Unreadable):
    """Input that is empty or blank."""


def visible(text: str) -> str:
    """The text without what cannot be seen, and with one form of each character."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))


def without_prompts(lines: list[str]) -> list[str]:
    """A prompt comes once, near the top: words that come again are the moves'."""
    first = lines[:10]
    for index, prompt in enumerate(map(_PROMPT.match, lines[:10])):
        if prompt and "\n".join(lines).count(prompt[0]) == 1:
            first[index] = lines[index][prompt.end() :]
    return first + lines[10:]


def _decoded(data: bytes) -> str:
    if not data:
        return ""  # UnicodeDammit would log that it cannot decode this
    try:
        from bs4 import UnicodeDammit  # slow to import, and only saved output needs it
    except ModuleNotFoundError:
        advice = tr(
            "Reading bytes needs the package beautifulsoup4, which is not installed. Install it, or"
            " give the program's output as text."
        )
        raise ModuleNotFoundError(advice, name="bs4") from None
    # json's guess is UTF-8, unless the bytes are UTF-16 or UTF-32 with no byte-order mark.
    encodings = [json.detect_encoding(data), "gb18030"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""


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
    return lines
