"""Sorts lines by their wording. Pegs and numbers are a line's fields; the text around them is its wording."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from .text import LETTER

Layout = tuple[int, int]  # which field is the source, and which the target
LEADS_TO = re.compile(r">+|→|⇒|⟶|➡|\b(?:on|in)?to\b|到|至")
_LEADS_BACK = re.compile(r"<[-=]|←|\bfrom\b")
_NAMES_A_DISK = re.compile(r"(?:dis[ck]o?|disque|scheibe|ring|plate|bead)(?: ?(?:no|number|of))?[\W_]*$")
_MOST_FIELDS = 16


@dataclass(eq=False)
class Wording:
    """The lines that share one wording: each row is a line's place in the text, and its fields."""

    gaps: tuple[str, ...]  # the text before each field, and after the last
    pegs: frozenset[str]
    rows: list[tuple[int, tuple[str, ...]]] = field(default_factory=list)

    def is_disk(self, index: int) -> bool:
        """Whether the text says that this field is a disk's number."""
        return bool(_NAMES_A_DISK.search(self.gaps[index])) and self.rows[0][1][index].isdigit()

    @cached_property
    def peg_fields(self) -> list[int]:
        """The fields that mostly hold pegs."""
        sample = [fields for _, fields in self.rows[:64]]
        return [
            index
            for index in range(len(self.gaps) - 1)
            if 2 * sum(fields[index].lower() in self.pegs for fields in sample) > len(sample)
            and (not self.is_disk(index) or LEADS_TO.search(self.gaps[index + 1]))
        ]

    @cached_property
    def varying(self) -> set[int]:
        """The peg fields that do not always hold the same peg."""
        return {index for index in self.peg_fields if len({fields[index] for _, fields in self.rows[:64]}) > 1}

    @property
    def is_crowded(self) -> bool:
        """Whether each line seems to hold more than one move."""
        between = [self.gaps[index] for index in self.peg_fields[1:]]
        repeats = len(between) == 3 and between[0] == between[2] != between[1] and bool(between[0])
        return repeats or len(between) > 4 or sum(bool(LEADS_TO.search(gap)) for gap in between) > 1 < len(between) - 1

    def sound(self, layout: Layout) -> int:
        """How many of the first rows name two different pegs, read this way."""
        pairs = ({fields[index].lower() for index in layout} for _, fields in self.rows[:64])
        return sum(len(pair & self.pegs) == 2 for pair in pairs)

    @cached_property
    def layouts(self) -> list[Layout]:
        """The ways in which these lines could be moves. The rules of the puzzle will choose between them."""
        sample, gaps = [fields for _, fields in self.rows[:64]], self.gaps
        if self.is_crowded or (len(self.peg_fields) > 2 and len(sample) > 2 and not self.varying):
            return []
        found = list(combinations(self.peg_fields, 2))
        soundest = max(map(self.sound, found), default=0)
        for likely in (
            lambda a, b: sample[0][a].isupper() == sample[0][b].isupper(),  # "de A a C"
            lambda a, b: len(sample) > 4 and {a, b} <= self.varying,
            # One line alone has nothing that varies, so its words have to tell.
            lambda a, b: len(sample) == 1 and LEADS_TO.search(gaps[b]),
            lambda a, b: len(sample) == 1 and "from" in gaps[a],
            lambda a, b: len(sample) == 1 and LEADS_TO.search(gaps[b]) and b == a + 1,
            lambda a, b: len(sample) == 1 and b == a + 1 and not self.words[b],
            lambda a, b: self.sound((a, b)) + 1 >= 0.9 * soundest and self.sound((a, b)),
        ):
            found = [layout for layout in found if likely(*layout)] or found
        return [(b, a) if self._backwards(a, b) else (a, b) for a, b in found[:6]]

    def _backwards(self, a: int, b: int) -> bool:
        between = " ".join(self.gaps[a + 1 : b + 1])
        return bool(_LEADS_BACK.search(between)) and not LEADS_TO.search(between) and "from" not in self.gaps[a]

    @property
    def is_plainly_a_move(self) -> bool:
        """Whether the pegs have an arrow or a "to" between them, or no words at all."""
        gap = " ".join(self.gaps[min(self.layouts[0]) + 1 : max(self.layouts[0]) + 1])
        return bool(LEADS_TO.search(gap)) or not re.search(r"\w", gap)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The wording without its punctuation."""
        return tuple(re.sub(r"\W", "", gap) for gap in self.gaps)

    def lookalike(self) -> re.Pattern[str]:
        """Matches a line worded like these, whichever pegs it names."""
        name = r"-?\d+" if all(map(str.isdigit, self.pegs)) else r"\w" if max(map(len, self.pegs)) == 1 else r"\w+"
        fields = [f"({name})" if index in self.peg_fields else r"\d\w*" for index in range(len(self.gaps) - 1)]
        gaps = [r"\s*".join(map(re.escape, ["", *gap.split(), ""])) if gap else r"\s+" for gap in self.gaps]
        first, last = (r"\W*" + gaps[0] if self.gaps[0] else r"\W*?"), (gaps[-1] if self.gaps[-1] else "")
        return re.compile(first + "".join(a + b for a, b in zip(fields, [*gaps[1:-1], last])), re.IGNORECASE)


def field_pattern(pegs: Iterable[str], glued: bool = False) -> re.Pattern[str]:
    """Finds the pegs and the numbers. If glued, a peg counts even inside a word or number, as in "AtoC" or "13"."""
    names = sorted(pegs, key=len, reverse=True)
    if glued:
        return re.compile(f"({'|'.join(map(re.escape, names))}|\\d+)")
    words = [
        (f"(?<!{LETTER})" if re.match(LETTER, name) else "")
        + re.escape(name)
        + (f"(?!{LETTER})" if re.match(LETTER, name[-1]) else r"(?!\d)" if name[-1].isdigit() else "")
        for name in names
        if name and not name.isdigit()
    ]
    return re.compile("(" + "|".join([*words, r"\d+(?:st|nd|rd|th)?"]) + ")", re.IGNORECASE)


def sort_lines(lines: list[str], pegs: Iterable[str], glued: bool = False) -> list[Wording]:
    """The lines' wordings, the most used first."""
    names, split = frozenset(peg.lower() for peg in pegs), field_pattern(pegs, glued).split
    as_typed: dict[tuple[str, ...], Wording] = {}
    wordings: dict[tuple[str, ...], Wording] = {}
    for place, line in enumerate(lines):
        parts = split(line, _MOST_FIELDS)
        if (typed := tuple(parts[::2])) not in as_typed:
            gaps = tuple(" ".join(gap.lower().split()) for gap in (re.sub(r"^\W+", "", typed[0]), *typed[1:]))
            key = tuple(gap.replace(" ", "") for gap in gaps)
            as_typed[typed] = wordings.setdefault(key, Wording(gaps, names))
        as_typed[typed].rows.append((place, tuple(parts[1::2])))
    return sorted(wordings.values(), key=lambda wording: -len(wording.rows))
