"""Turns pasted or saved output into lines, and guesses which words in them are the pegs."""

import codecs
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

MOST_MOVES = 2**20
MOST_BYTES = 128 * MOST_MOVES
LETTER = r"[^\W\d_\u0e00-\u0eff\u2e80-\ud7ff]"  # of the scripts that put spaces between words
TOO_LONG = f"That is more than {MOST_MOVES:,} moves, which is all that can be read. Try 20 disks or fewer."
_TOKEN = re.compile(rf"\d+|{LETTER}+|[^\W_]")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\ufeff\u200b-\u200f\u2060\x1a]")  # colours, marks, DOS's end of file
_USUAL_PEGS = ("abc", "123", "012", "xyz", "lmr", ("left", "middle", "right"))
# Between moves that share a line: brackets, a semicolon or bar, a comma, a full stop, or just a space.
_SEPARATORS = (r"(?<=[)\]}])\W*?(?=[(\[{])", r"[;|]", r"""['"], ['"]""", ",", r"\.\s", r"(?<=\w)\s+(?=\w)")


class Unreadable(ValueError):
    """Text that cannot be judged. The message says why."""


def decode(data: bytes) -> str:
    """Saved output as text: UTF-8, or UTF-16 as PowerShell writes it."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    else:
        even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
        encoding = "utf-16-le" if odd > 4 * even + 2 else "utf-16-be" if even > 4 * odd + 2 else "utf-8"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Unreadable(
            f"This is binary, or text in an encoding other than UTF-8 or UTF-16 (see byte {error.start + 1:,}). "
            "Save the program's output as UTF-8 text."
        ) from None


def lines_of(text: str | bytes) -> list[str]:
    """The lines as an editor would number them, without what cannot be seen."""
    if len(text) > MOST_BYTES:
        raise Unreadable(TOO_LONG)
    text = _INVISIBLE.sub("", decode(text) if isinstance(text, bytes) else text)
    if re.search(r"[\x00-\x06\x0e-\x1f]", text):
        raise Unreadable("This is binary data, or UTF-16 read as another encoding. Give the program's output as text.")
    ends = "\n" if "\n" in text and not re.search(r"[^\r\n]\r[^\r\n]", text) else r"\r\n|\n\r|\r|\n"
    lines = re.split(ends, unicodedata.normalize("NFKC", text), maxsplit=2 * MOST_MOVES + 1000)
    if sum(1 for line in lines if line.strip()) > MOST_MOVES + 100 or "\n" in lines[-1]:
        raise Unreadable(TOO_LONG)
    return lines


def ways_to_cut(lines: list[str]) -> Iterator[list[tuple[int, str]]]:
    """The lines that are not blank, with their indexes; then, if they are few, cut up in case moves share a line."""
    whole = [(index, line.strip()) for index, line in enumerate(lines) if line.strip()]
    yield whole
    if len(whole) < 20:
        for separator in _SEPARATORS:
            pieces = [
                (index, piece.strip(" \t[](){}'\",.;"))
                for index, line in whole
                for piece in re.split(separator, line, maxsplit=MOST_MOVES + 1)
            ]
            if len(pieces) > MOST_MOVES + 100:
                raise Unreadable(TOO_LONG)
            if len(pieces) >= len(whole) + 2:
                yield pieces


def tokens(line: str) -> list[str]:
    """A line's words and numbers, in lower case.

    >>> tokens("Step 12: 塔A-->塔C")
    ['step', '12', '塔', 'a', '塔', 'c']
    """
    return _TOKEN.findall(line.lower())


def likely_pegs(sample: list[str]) -> list[tuple[str, ...]]:
    """Sets of names that could be the pegs: the usual ones, and the words that differ between similar lines."""
    bags = [Counter(tokens(line[:300])) for line in sample]
    differing = Counter[str]()
    for index, bag in enumerate(bags):
        others = [(bag - other) + (other - bag) for other in bags[max(0, index - 4) : index] if other != bag]
        if others and (least := min(others, key=Counter.total)).total() <= 8:
            differing.update(least.keys())
    ranked = [token for token, _ in differing.most_common()]
    words, numbers = [t for t in ranked if not t.isdigit()][:7], [t for t in ranked if t.isdigit()][:4]
    found = [*_USUAL_PEGS, *combinations(words, 3), *combinations(numbers, 3)]
    seen = set[str]().union(*bags)
    return list({frozenset(pegs): tuple(pegs) for pegs in found if seen & set(pegs)}.values())


def why_unreadable(lines: list[str]) -> str:
    """Why no moves were found in these lines."""
    sample = [line.strip()[:300] for line in lines if line.strip()][:200]
    if 2 * sum(bool(re.search(r"\[[\d, ]*\]", line)) for line in sample) > len(sample):
        return "These lines show positions, not moves. Give one line for each move, such as “A -> C”."
    return "No moves were found. Each move needs a line that names two pegs, the source first, such as “A -> C”."
