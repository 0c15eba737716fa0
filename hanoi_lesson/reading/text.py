"""Turns pasted or saved output into lines, and guesses which words in them are the pegs."""

import codecs
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, permutations

MOST_MOVES = 2**20
MOST_BYTES = 128 * MOST_MOVES
LETTER = r"(?-i:[A-Za-zÀ-ÖØ-öø-ʯͰ-ۿ])"  # of the scripts that put spaces between words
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
            if len(pieces) > len(whole):
                yield pieces


def tokens(line: str) -> list[str]:
    """A line's words and numbers, in lower case.

    >>> tokens("Step 12: 塔A-->塔C")
    ['step', '12', '塔', 'a', '塔', 'c']
    """
    return _TOKEN.findall(line.lower())


def _varying_words(sample: list[str]) -> list[str]:
    """The words that differ between lines that are otherwise alike."""
    bags = [Counter(token for token in tokens(line) if not token.isdigit()) for line in sample]
    differing = Counter[str]()
    for index, bag in enumerate(bags):
        others = [(bag - other) + (other - bag) for other in bags[max(0, index - 4) : index] if other != bag]
        if others and (least := min(others, key=Counter.total)).total() <= 8:
            differing.update(least.keys())
    together: dict[tuple[int, ...], list[str]] = defaultdict(list)  # words that always come together are one name
    for word, _ in differing.most_common(16):
        together[tuple(bag[word] for bag in bags)].append(word)
    text, words = "\n".join(sample).lower(), []
    repeated = [counts for counts in together if sum(map(bool, counts)) > 1]
    for counts in repeated:
        beside = [
            Counter(mine for mine, theirs in zip(counts, other) if theirs) for other in repeated if other != counts
        ]
        if sum(4 * max(seen[1], seen[2]) > 3 * seen.total() for seen in beside) < 2:  # or it is part of the wording
            joined = ("".join(order) for order in permutations(together[counts][:4]))
            words.append(next((name for name in joined if name in text), together[counts][0]))
    return words[:6]


def likely_pegs(sample: list[str], target: str | None) -> list[tuple[str, ...]]:
    """Sets of names that could be the pegs."""
    counts = Counter(token for line in sample for token in dict.fromkeys(tokens(line)))
    numbers = [token for token, count in counts.most_common() if token.isdigit() and 1 < count < len(sample)][:4]
    found = [tuple(pegs) for pegs in _USUAL_PEGS if counts.keys() & set(pegs)]
    found += [*combinations(_varying_words(sample), 3), *combinations(numbers, 3)]
    for line in sample if len(sample) < 6 else []:  # with one move nothing varies, but an arrow or the target may tell
        pair = rf"(?=\b({LETTER}+)(\W*[>→]\W*| to |[:,] ?)({LETTER}+)\b)"
        for source, between, end in re.findall(pair, line := line.lower()):
            plain = f"from {source} to" in line or not re.fullmatch(r"[\w :,]+", between)
            if source != end and (end == target.lower() if target else plain):
                found.append((source, end))
    return list({frozenset(pegs): pegs for pegs in found}.values())


def without_positions(lines: list[str]) -> list[str]:
    """The lines with any printed boards emptied, since their numbers could be mistaken for pegs."""
    if not any("[]" in line for line in lines[:200]):
        return lines
    return [re.sub(r"\[[\d, ]*\]", "[]", line) for line in lines]
