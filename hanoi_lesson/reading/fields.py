"""Finds what varies from line to line.

A line's fields are its numbers, its lone letters and its pegs' names.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations, groupby

from ..words import alike_for

LETTER = r"(?-i:[A-Za-zÀ-ÖØ-öø-ʯͰ-ۿ])"  # of the scripts that put spaces between words
ARROW = r">+|→|⇒|⟶|➡|➜|➔"
LEADS_TO = re.compile(rf"{ARROW}|\b(?:on|in)?to\b|到|至")
LEADS_BACK = re.compile(r"<[-=]|←|\bfrom\b")
DISK_WORDS = "dis[ck]o?|disque|scheibe|schijf|dysk|krążek|диск|ring|plate|bead|円盤|원반|圆盘|盘子"
_TOKEN = re.compile(rf"{LETTER}+|\S")
_WORD = rf"(?:{LETTER}{{2,}}|(?!{LETTER})[^\W\d_]+)"
_USUAL_NAMES = {"left", "middle", "right", "ii", "iii"}  # a short text may not vary them
_LONGEST_NAME = 4  # words, or Chinese characters


def _swapped(one: list[re.Match[str]], other: list[re.Match[str]]) -> Iterator[set[str]]:
    """Pairs of phrases that stand in each other's place in two lines that are alike."""
    words, others = [token[0] for token in one], [token[0] for token in other]
    if len(one) == len(other):
        differing = [index for index, word in enumerate(words) if word != others[index]]
        # Characters with no space between.
        touching = groupby(differing, lambda index: one[index].start() - index)
        stretches = [
            (run[0], len(one) - 1 - run[-1]) for run in (list(group) for _, group in touching)
        ]
    else:
        start = alike_for(words, others)
        stretches = [(start, alike_for(words[start:][::-1], others[start:][::-1]))]
    longest = max(len(one), len(other))
    mostly_alike = (
        longest <= 3 or sum(longest - start - end for start, end in stretches) <= longest / 2
    )
    for start, end in stretches if len(stretches) <= 2 and mostly_alike else []:
        runs = [tokens[start : len(tokens) - end] for tokens in (one, other)]
        if all(0 < len(run) <= _LONGEST_NAME for run in runs):
            phrases = {run[0].string[run[0].start() : run[-1].end()] for run in runs}
            if all(
                phrase.replace(" ", "").isalpha() and not LEADS_TO.search(phrase)
                for phrase in phrases
            ):
                yield phrases


def _has_stray_words(name: str, names: set[str], lines: list[str]) -> bool:
    """Whether this is another peg's name, with a prompt or a remark on just one line."""
    wraps_another = any(
        name.endswith(f" {other}") or name.startswith(f"{other} ") for other in names
    )
    return wraps_another and sum(name in line for line in lines) == 1


def _are_pegs(family: set[str], lines: list[str]) -> bool:
    """Two pegs share a line, which colours or verbs that vary do not.

    And pegs vary on more lines than a summary.
    """
    named = [found for line in lines if len({*(found := tuple(_finder(family).findall(line)))}) > 1]
    is_wording = any(re.fullmatch(f"({DISK_WORDS})s?", name) for name in family)
    return bool(named) and len({*named}) >= min(3, len(named)) and not is_wording


def _varying_names(lines: list[str]) -> set[str]:
    """The pegs' names, found as words that stand in for each other."""
    distinct = list(dict.fromkeys(re.sub(r"\d+", "#", line[:200].lower()) for line in lines[:60]))[
        :20
    ]
    families: list[set[str]] = []
    for one, other in combinations([list(_TOKEN.finditer(line)) for line in distinct], 2):
        shorter = min(len(one), len(other))
        has_a_prompt = len(one) > shorter and (shorter > 4 or one[-shorter - 1][0] in ":?")
        after_a_prompt = _swapped(one[-shorter:], other) if has_a_prompt else ()
        for phrases in [*_swapped(one, other), *after_a_prompt]:
            related = [family for family in families if family & phrases]
            families = [family for family in families if family not in related] + [
                phrases.union(*related)
            ]
    names = {name for family in families if _are_pegs(family, distinct) for name in family}
    return {name for name in names if not _has_stray_words(name, names, distinct)}


def _names_by_the_arrow(lines: list[str], target: str | None) -> set[str]:
    """With one move nothing varies, but an arrow, "from … to …" or the known target may show the
    names.
    """
    pairs = [
        rf"({_WORD})\W*(?<=[^\w>])(?:{ARROW}|<[-=]|←)\W*({_WORD})",
        rf"({_WORD})[→⇒]({_WORD})",
        rf"from\W+({_WORD})\W+to\W+({_WORD})",
        rf"to\W+({_WORD})\W+from\W+({_WORD})",
    ]
    pairs += [rf"({_WORD})(?: to |[:,] ?)({re.escape(target.lower())})(?! from)"] if target else []
    return {
        name
        for line in lines
        for pair in pairs
        for found in re.findall(pair, line[:200].lower())
        for name in found
    }


def _finder(names: Iterable[str], *more: str) -> re.Pattern[str]:
    """Finds these names as whole words, and whatever `more` matches."""
    words = [
        (f"(?<!{LETTER})" if re.match(LETTER, name) else "")
        + re.escape(name)
        + (f"(?!{LETTER})" if re.match(LETTER, name[-1]) else "")
        for name in sorted(names, key=lambda name: (-len(name), name))
    ]
    return re.compile(f"({'|'.join([*words, *more]) or '(?!)'})", re.IGNORECASE)


def field_patterns(
    lines: list[str], pegs: Iterable[str], target: str | None
) -> Iterator[re.Pattern[str]]:
    """Patterns for the fields: as words; or else as characters, for "AtoC" and "13"."""
    names = _varying_names(lines) | {peg.lower() for peg in pegs if re.search(r"[^\d\s]", peg)}
    if len(lines) < 8:
        names |= _USUAL_NAMES | (_names_by_the_arrow(lines, target) if len(names) < 3 else set())
    number = r"\d+(?:st|nd|rd|th|)"
    signed = rf"-(?<=[a-z] -)(?!\d+[-=>]){number}"  # "disk -1" has a sign, but "A -1-> C" has none
    yield _finder(names, number, signed, rf"(?<!{LETTER}){LETTER}(?!{LETTER}|\d)")
    if all(len(line) < 40 for line in lines):
        yield re.compile(r"([ABC](?![a-z]+\b)|\d+)")  # but not the B of "Bewege"
        yield re.compile(r"(?<![^\W\dabc])([abc\d])(?![^\W\dabc])")
