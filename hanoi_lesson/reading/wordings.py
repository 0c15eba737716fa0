"""Lines of one wording form a table, with a column for each field.

Two of the columns may be a move's pegs.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, pairwise

from ..replay import ClaimedMove
from ..words import alike_for
from .fields import DISK_WORDS, LEADS_BACK, LEADS_TO
from .pegs import on_track

# The text around the fields, and which fields are numbers.
Key = tuple[tuple[str, ...], tuple[bool, ...]]
_MOST_FIELDS = 16
_DISK_BEFORE = re.compile(rf"(?:{DISK_WORDS})(?: ?(?:no|number|of))?[\W_]*$")
_DISK_AFTER = re.compile("[号號](?![柱塔杆桿])")  # "number", unless a word for peg follows


def style(name: str) -> str:
    """Two pegs are named in one style.

    That tells them from the "a" of "de A a C" and "de left a right".
    """
    return "capitals" if name.isupper() else "letter" if len(name) == 1 else "word"


@dataclass(eq=False)
class Wording:
    """The lines that differ only in their fields."""

    gaps: tuple[str, ...]  # the text before each field and after the last, as first typed
    numeric: tuple[bool, ...]
    places: list[int] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)

    @cached_property
    def words(self) -> list[str]:
        """The gaps, without case, spacing or outer punctuation. A final colon stays."""
        gaps = [" ".join(gap.lower().split()) for gap in self.gaps]
        gaps[0] = re.sub(r"^\W+", "", gaps[0])
        gaps[-1] = re.sub(r"\W+$(?<!:)", "", gaps[-1])
        return gaps

    @cached_property
    def key(self) -> Key:
        return tuple(gap.replace(" ", "") for gap in self.words), self.numeric

    def column(self, index: int) -> list[str]:
        return [row[index].lower() for row in self.rows[:64]]

    def follows_a_label(self, index: int) -> bool:
        """Whether the words say that this field names a disk."""
        return bool(
            _DISK_BEFORE.search(self.words[index]) or _DISK_AFTER.match(self.words[index + 1])
        )

    def is_labelled_disk(self, index: int) -> bool:
        return self.numeric[index] and self.follows_a_label(index)

    @cached_property
    def disk_label(self) -> int | None:
        """The first field, other than the pegs, that is labelled as a disk's number."""
        fields = (index for index in range(len(self.numeric)) if index not in self.choices[0])
        return next(filter(self.is_labelled_disk, fields), None)

    def counts_the_lines(self, index: int) -> bool:
        """Whether this column only ever rises, or only falls, as a move's own number does."""
        if len(self.rows) < 3 or not self.numeric[index]:
            return False
        steps = {
            (len(a), a) < (len(b), b) if a != b else None for a, b in pairwise(self.column(index))
        }
        return steps in ({True}, {False})

    def is_linked(self, a: int, b: int) -> bool:
        """Whether an arrow, or a word of direction, stands between these fields."""
        return any(map(self._is_led_to, range(a + 1, b + 1))) or self._runs_backwards(a, b)

    def _is_led_to(self, b: int) -> bool:
        """Whether an arrow or a "to" points at this field.

        In "Step 1 -> 1 3", it points at a whole move.
        """
        heads_a_move = (
            self.numeric[b - 1 :] == (True, True, True)
            and self.words[b].endswith(self.words[b + 1].strip(","))  # as in "-> peg 1, peg 3"
            and (self.words[b - 1] or self.column(b - 1) == self.column(b))
        )
        return bool(LEADS_TO.search(self.words[b])) and not heads_a_move

    def _runs_backwards(self, a: int, b: int) -> bool:
        """As in "C <- A" and "to C from A". In "Move 2 from 1", the first number is no peg."""
        points_back = LEADS_BACK.search(self.words[b])
        may_be_a_disk = self.numeric[a] and "from" in self.words[b] and "to" not in self.words[a]
        return bool(points_back) and not may_be_a_disk

    def stand_together(self, a: int, b: int) -> bool:
        """Whether no more than a space or a comma parts these fields."""
        return b == a + 1 and (self.gaps[b] == ":" or not re.search(r"[\w:.)\]]", self.words[b]))

    def _score(self, a: int, b: int) -> tuple[float, ...] | None:
        """How much columns a and b look like a move's pegs, or None if they cannot be."""
        sources, targets, first = self.column(a), self.column(b), self.rows[0]
        pairs, led_to = (
            list(zip(sources, targets)),
            self._is_led_to(b) or self._runs_backwards(a, b),
        )
        pegs = {name for name, _ in Counter(sources + targets).most_common(3)}
        sound = sum(len({*pair} & pegs) == 2 for pair in pairs) / len(pairs)
        if not led_to and (sound < 0.5 or (len(pairs) > 2 and len(set(pairs)) == 1)):
            # Or if it never varies.
            return None
        # In "disk 1 to 3" the 1 is a peg, unless the numbers go on as disks do.
        may_be_a_peg = led_to and b == a + 1 and sources[:3] != ["1", "2", "1"]
        is_a_disk = self.is_labelled_disk(b) or (self.is_labelled_disk(a) and not may_be_a_peg)
        track = on_track([ClaimedMove(None, *pair) for pair in pairs[:16]])
        # A solution does not arise by chance, whatever the words.
        is_a_disk = is_a_disk and track < 3
        if is_a_disk or self.counts_the_lines(a) or self.counts_the_lines(b):
            return None
        take_turns = len(pairs) > 2 and len(pegs) == 3 and not {*sources}.isdisjoint(targets)
        styles = {style(first[a]), style(first[b])}
        # "to C from A" is one phrase, but "to C, away from B" is not.
        from_and_to = "from" in self.words[a] or self.words[b].startswith("from")
        # Not B in "using B, A to C".
        nearest_name = led_to and not self.numeric[a] and all(self.numeric[a + 1 : b])
        numbers_the_step = (
            self.numeric[a] and a == 0 and b > 1 and self.words[1][:1] in (":", ".", ")")
        )
        # The weightiest sign comes first.
        return (
            take_turns,
            from_and_to,
            led_to,
            -len(styles),
            nearest_name,
            not numbers_the_step,
            track,
            self._is_led_to(b),
            self.stand_together(a, b),
            # Disk 1.
            len(pairs) == 1
            and all(field == "1" for index, field in enumerate(first) if index not in (a, b)),
        )

    @cached_property
    def choices(self) -> list[tuple[int, int]]:
        """The pairs of columns that could be source and target, the likeliest first.

        A tie goes to the later pair, since a disk's number stands before the pegs more often than
        after.
        """
        alike = [
            (a, b)
            for a, b in combinations(range(len(self.numeric)), 2)
            if self.numeric[a] == self.numeric[b]
        ]
        scores = {pair: score for pair in alike if (score := self._score(*pair))}
        ranked = sorted(scores, key=scores.__getitem__)
        # None can compete with pegs that take turns.
        ranked = [pair for pair in ranked if scores[pair][0]] or ranked
        return [(b, a) if self._runs_backwards(a, b) else (a, b) for a, b in reversed(ranked)]

    @property
    def linked(self) -> bool:
        return self.is_linked(*sorted(self.choices[0]))

    @property
    def crowded(self) -> bool:
        """Whether each line goes on to more moves."""
        links, a = (
            [len(LEADS_TO.findall(gap)) + gap.count("<-") for gap in self.words],
            min(self.choices[0]),
        )
        pegs_named = self.numeric.count(self.numeric[a])
        goes_on = sum(links[a + 1 :]) > 1 or (sum(links[1:]) > 1 and pegs_named > 3)
        bracketed = any(re.search(r"[)\]}]\W*[(\[{]|<br", gap) for gap in self.words[2:-2])
        return goes_on or bracketed

    @property
    def announces(self) -> bool:
        """Whether this is a heading, which a colon ends, or tells of a whole tower, as "Moving 3
        disks" does.
        """
        after_numbers = (word for word, numeric in zip(self.words[1:], self.numeric) if numeric)
        return self.words[-1].endswith(":") or any(
            word.startswith(("disks", "discs")) for word in after_numbers
        )

    @property
    def lists_the_pegs(self) -> bool:
        """As "Pegs: A, B, C" and "Hanoi(1, 2, 3)" do."""
        fields, between = self.rows[0], self.words[1:3]
        is_a_list = (
            len(fields) == len({*fields}) == 3
            and self.words[0]
            and {gap[:1] for gap in between} <= {"", ","}
        )
        return bool(is_a_list) and (not any(self.numeric) or "".join(fields) in ("123", "012"))

    def name(self, field: str) -> str:
        """A peg's name, with whatever is attached to both pegs, like 塔 in 塔1 → 塔3."""
        befores = [re.split(r"\W", self.gaps[index][::-1])[0] for index in self.choices[0]]
        afters = [re.split(r"\W", self.gaps[index + 1])[0] for index in self.choices[0]]
        return befores[0][: alike_for(*befores)][::-1] + field + afters[0][: alike_for(*afters)]

    @cached_property
    def lookalike(self) -> re.Pattern[str]:
        """Matches a line worded like these, whatever its fields hold."""
        gaps = [
            r"\s*".join(map(re.escape, ["", *gap.split(), ""])) if gap else r"\s+"
            for gap in self.words
        ]
        first, last = (gaps[0] if self.words[0] else ""), (gaps[-1] if self.words[-1] else "")
        return re.compile(
            r"([-{]?\w+}?)".join([first, *gaps[1:-1], last]) + r"[^\w:]*$", re.IGNORECASE
        )


def sort_lines(lines: Iterable[str], pattern: re.Pattern[str]) -> list[Wording]:
    """The lines' wordings, the most used first."""
    as_typed: dict[Key, Wording] = {}
    wordings: dict[Key, Wording] = {}
    for place, line in enumerate(lines):
        parts = pattern.split(line, _MOST_FIELDS)
        fields = parts[1::2]
        typed = (
            tuple(parts[::2]),
            tuple([field[0].isdigit() or field[0] == "-" for field in fields]),
        )
        if (wording := as_typed.get(typed)) is None:
            new = Wording(*typed)
            wording = as_typed[typed] = wordings.setdefault(new.key, new)
        wording.places.append(place)
        wording.rows.append(fields)
    return sorted(wordings.values(), key=lambda wording: -len(wording.rows))
