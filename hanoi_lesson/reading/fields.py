"""The ways to cut a text into pieces of one move each, and a piece into wording and fields.

A field is what may vary from move to move: a number, a lone letter, or a peg's name.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby

from ..words import alike_for
from .text import MOST_MOVES, Unreadable

_LETTER = r"(?-i:[A-Za-zÀ-ÖØ-öø-ʯͰ-ۿ])"  # of the scripts that put spaces between words
_ARROW = r">+|→|⇒|⟶|➡|➜|➔"
LEADS_TO = re.compile(rf"{_ARROW}|\b(?:on|in)?to\b|到|至")
LEADS_BACK = re.compile(r"<[-=]|←|\bfrom\b")
DISK_WORDS = "dis[ck]o?|disque|scheibe|schijf|dysk|krążek|диск|ring|plate|bead|円盤|원반|圆盘|盘子"
_NO_NAME = re.compile(rf"{LEADS_TO.pattern}|\b(?:from|{DISK_WORDS})s?\b")
_TOKEN = re.compile(rf"{_LETTER}+|\S")
_NAME = r"([^\W\d]{2,})"
_LINKED_NAMES = [
    rf"(?:^|[^\w\s])\s*{_NAME}[\s=-]*(?:{_ARROW}|<[-=]+|←)\s*{_NAME}\s*(?:[^\w\s]|$)",
    rf"from[ :='\"]+{_NAME}[ ,'\"]+to[ :='\"]+{_NAME}\s*(?:[^\w\s]|$)",
]
_SEPARATORS = [
    r"(?i)<br ?/?>|</\w+>|\\n",  # a tag
    r"(?<=[)\]}])\W*?(?=\w*[(\[{](?!dis[ck] \d+\)))",  # the gap between two pairs of brackets
    r"[;|]",
    r"""['"], ?['"]""",  # the gap between two strings in a list
    r",(?![^()]{0,80}\)| dis[ck] \d+\W*(?:,|$))|\band\b",  # a comma that is not inside a move
    r" (?=\d+[.)] |\[\d+\] )",  # the space before a move's number
    r"\.\s",
    r"(?<=\w)(?<!dis[ck])\s+(?=\w)(?!dis[ck])",  # a space that does not part a move from its disk
    r"(?<=\))\s",
]
_NUMERAL = "[零一二三四五六七八九十百千]+"
_STEP_IN_WORDS = re.compile(rf"(?i)^\s*(?:第{_NUMERAL}[步次]|{_NUMERAL}、|step [a-z-]{{3,}}:)")
_MOST_CUTS = 2 * MOST_MOVES
_EMPTY_PEG = re.compile(r"\[ ?\]|\(\),|, \(\)")
_PEG_WITH_DISKS = re.compile(r"\[[\d, ]*\]|\([\d, ]*\)")


@dataclass(frozen=True)
class Pieces:
    """Lines, or the parts of lines that may be moves. A piece's place is its index in each list."""

    texts: list[str]
    lines: list[int]  # the index of the line that each came from

    def first(self, count: int) -> "Pieces":
        return Pieces(self.texts[:count], self.lines[:count])


def shows_positions(lines: list[str]) -> bool:
    """Whether boards are printed as lists, which their empty pegs give away."""
    return any(_EMPTY_PEG.search(line) for line in lines[:200])


def separators(lines: list[str]) -> Iterator[str | None]:
    """What may part moves that share a line. The first is None, which leaves lines whole."""
    yield None
    yield from (mark for mark in _SEPARATORS if any(re.search(mark, line) for line in lines))
    # The word that opens each move parts them too. "From" is also inside summaries, so it cannot.
    longest = max(lines, key=len, default="").strip()
    if opening := re.match(r"(?i)(?!from)[^\W\d]{2,} ", longest):
        yield f" (?={opening[0]})"


def pieces_of(lines: list[str], separator: str | None) -> Pieces:
    """The lines that are not blank, cut at the separator."""
    lines = [_STEP_IN_WORDS.sub("", line) for line in lines]  # no two would be of one shape
    if shows_positions(lines):  # the disks in a position could be mistaken for pegs
        lines = [_PEG_WITH_DISKS.sub("[]", line) for line in lines]
    if separator is None:
        lines = [line.strip() for line in lines]
        filled = [index for index, line in enumerate(lines) if line]
        return Pieces([lines[index] for index in filled], filled)
    pieces = Pieces([], [])
    for index, line in enumerate(lines):
        for text in re.split(separator, line, maxsplit=_MOST_CUTS):
            if re.search(r"\w", text):
                pieces.texts.append(text.strip(" \t[](){}'\",.;"))
                pieces.lines.append(index)
        if len(pieces.texts) > MOST_MOVES + 100:
            raise Unreadable("too many", most=MOST_MOVES)
    return pieces


def _phrase(tokens: Sequence[re.Match[str]]) -> str:
    return tokens[0].string[tokens[0].start() : tokens[-1].end()] if tokens else ""


def _differences(one: list[re.Match[str]], other: list[re.Match[str]]) -> list[tuple[str, str]]:
    """The phrases that stand in each other's place in two lines."""
    words = [token[0] for token in one]
    others = [token[0] for token in other]
    if len(one) != len(other):
        start = alike_for(words, others)
        end = alike_for(words[start:][::-1], others[start:][::-1])
        return [(_phrase(one[start : len(one) - end]), _phrase(other[start : len(other) - end]))]
    runs = groupby(zip(one, other), lambda pair: pair[0][0] != pair[1][0])
    stretches = [zip(*pairs) for differs, pairs in runs if differs]
    return [(_phrase(own), _phrase(theirs)) for own, theirs in stretches]


def _are_pegs(phrases: tuple[str, str], lines: list[str]) -> bool:
    """Whether two phrases that stand in for each other also share a line, as only pegs do."""
    for phrase in phrases:
        if not re.fullmatch(r"[^\W\d]+( [^\W\d]{2,}){0,2}", phrase) or _NO_NAME.search(phrase):
            return False
    # Most pairs share no line, and a pattern for each would be slow to compile.
    shared = [line for line in lines if all(phrase in line for phrase in phrases)]
    return any(len(set(re.findall(_any_of(phrases), line))) == 2 for line in shared)


def _peg_names(texts: list[str]) -> set[str]:
    """The words that name pegs, from the surest evidence that gives three of them."""
    lines = list(dict.fromkeys(re.sub(r"\d+", "0", text[:200].lower()) for text in texts))[:20]
    tokens = [list(_TOKEN.finditer(line)) for line in lines]
    differences = [_differences(one, other) for one, other in combinations(tokens, 2)]
    names: set[str] = set()
    for count in 1, 2:  # lines that differ in more places than this are not of one shape
        swaps = {swap for found in differences if len(found) == count for swap in found}
        names.update(*(swap for swap in swaps if _are_pegs(swap, lines)))
        if len(names) >= 3:
            return names
    for pattern in _LINKED_NAMES:  # too little varies, but a name stands at each end of an arrow
        names.update(*re.findall(pattern, "\n".join(lines), re.MULTILINE))
    return names


def _any_of(names: Iterable[str]) -> str:
    """A pattern for these names as whole words, the longest first."""
    patterns = []
    for name in sorted(sorted(names), key=len, reverse=True):
        before = f"(?<!{_LETTER})" if re.match(_LETTER, name) else ""
        after = f"(?!{_LETTER})" if re.match(_LETTER, name[-1]) else ""
        patterns.append(before + re.escape(name) + after)
    return "|".join(patterns) or "(?!)"


def field_patterns(texts: list[str], pegs: Iterable[str]) -> Iterator[re.Pattern[str]]:
    """Patterns for the fields: as words, and then as characters, for "AtoC" and "13"."""
    names = _peg_names(texts) | {peg for peg in pegs if re.search(r"[^\d\s]", peg)}
    number = r"\d+(?:st|nd|rd|th|)"
    negative = r"-(?<=[a-z] -)(?!\d+[-=>])\d+"  # "disk -1" has a sign, but "A -1-> C" has none
    letter = rf"(?<!{_LETTER}){_LETTER}(?!{_LETTER}|\d)"
    yield re.compile(f"({_any_of(names)}|{number}|{negative}|{letter})", re.IGNORECASE)
    yield re.compile(r"([ABC](?![a-z]+\b)|\d+)")  # the B of "Bewege" is no field
    yield re.compile(r"(?<![^\W\dabc])([abc\d])(?![^\W\dabc])")
