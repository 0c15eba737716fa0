"""Lines of one shape form a table, with a column for each field.

The pegs may be two columns that words of direction link; or, without such words, two that hold
three names between them. The pair that best follows a solution is taken.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import combinations, pairwise

from ..puzzle import Peg
from ..solvers import solve
from ..words import alike_for
from .fields import DISK_WORDS, LEADS_BACK, LEADS_TO

LineShape = tuple[tuple[str, ...], tuple[bool, ...]]  # the wording, and which fields are numbers
Fields = tuple[str, ...]  # the garbage collector skips a tuple of strings, but not a list
Pair = tuple[int, ...]  # two columns: a source and a target
ENOUGH_MOVES = 7  # those of three disks: fewer show too little pattern to go by
_MOST_FIELDS = 16
_ROWS_LOOKED_AT = 64
_DISK_BEFORE = re.compile(rf"(?:{DISK_WORDS})(?: ?(?:no|number|of))?[\W_]*$")
_DISK_AFTER = re.compile("[号號](?![柱塔杆桿])")  # this means "number", unless "peg" follows


def _pattern_of(moves: Sequence[Sequence[Peg]]) -> tuple[int, ...]:
    """The moves without their pegs' names: each peg is the place where it first comes."""
    pegs = [peg for move in moves for peg in move]
    return tuple(map(pegs.index, pegs))


@cache
def _patterns_in_a_solution() -> set[tuple[int, ...]]:
    moves = [move[1:] for move in solve(5)]  # a taller tower has no new pattern
    return {_pattern_of(moves[at : at + size]) for at in range(len(moves)) for size in (1, 2, 3)}


def fit(moves: Sequence[Sequence[Peg]]) -> int:
    """How many moves could follow the two before them in a shortest solution.

    Readings are ranked by this. A mistake costs at most three, wherever it is.

    >>> fit(["AB", "AC", "BC"]), fit(["AB", "AB", "AC", "BC"])
    (3, 2)
    """
    patterns = _patterns_in_a_solution()
    return sum(_pattern_of(moves[max(0, at - 2) : at + 1]) in patterns for at in range(len(moves)))


@dataclass(eq=False)
class Table:
    """The pieces that differ only in their fields."""

    gaps: tuple[str, ...]  # the text before each field and after the last, as first typed
    numeric: tuple[bool, ...]
    places: list[int] = field(default_factory=list)  # each row's index among the pieces
    rows: list[Fields] = field(default_factory=list)

    @cached_property
    def words(self) -> list[str]:
        """The gaps, without case, spacing or outer punctuation. A final colon stays."""
        gaps = [" ".join(gap.lower().split()) for gap in self.gaps]
        gaps[0] = re.sub(r"^\W+", "", gaps[0])
        gaps[-1] = re.sub(r"\W+$(?<!:)", "", gaps[-1])
        return gaps

    @cached_property
    def shape(self) -> LineShape:
        return tuple(gap.replace(" ", "") for gap in self.words), self.numeric

    def column(self, index: int) -> list[str]:
        return [row[index].lower() for row in self.rows[:_ROWS_LOOKED_AT]]

    def is_labelled_disk(self, index: int) -> bool:
        """Whether a word for disk labels this column."""
        before, after = self.words[index : index + 2]
        return bool(_DISK_BEFORE.search(before) or _DISK_AFTER.match(after))

    def counts_the_lines(self, index: int) -> bool:
        """Whether this column only rises, or only falls, as a move's own number does."""
        if len(self.rows) < 3 or not self.numeric[index]:
            return False
        steps = list(pairwise(number.zfill(20) for number in self.column(index)))
        return all(a < b for a, b in steps) or all(a > b for a, b in steps)

    def _moves(self, pair: Pair) -> list[tuple[str, str]]:
        return list(zip(self.column(pair[0]), self.column(pair[1])))

    def _fit(self, pair: Pair) -> int:
        return fit(self._moves(pair))

    def _could_be_pegs(self, a: int, b: int) -> bool:
        if self.numeric[a] != self.numeric[b] or any(map(self.counts_the_lines, (a, b))):
            return False
        if self.numeric[a] and self.is_labelled_disk(a) != self.is_labelled_disk(b):
            # In "disk 1 to 3" the 1 is a disk, unless the lines are plainly a solution.
            return self._fit((a, b)) == len(self.column(a)) >= ENOUGH_MOVES
        return True

    def _holds_three_names(self, pair: Pair) -> bool:
        """Whether most rows go between two of the commonest three names.

        A column that never varies is more likely wording, unless no other pair could be the pegs.
        """
        moves = self._moves(pair)
        counts = Counter(name for move in moves for name in move)
        if len(moves) > 3 and any(len(set(self.column(index))) == 1 for index in pair):
            is_plain = len(counts) == 3 and all(source != target for source, target in moves)
            return is_plain and len(self._pairs) == 1 and len(moves) >= ENOUGH_MOVES
        names = {name for name, _ in counts.most_common(3)}
        return 2 * sum(len(names.intersection(move)) == 2 for move in moves) >= len(moves)

    def _is_led_to(self, index: int) -> bool:
        """Whether an arrow or a "to" points at this column. In "1 -> 1 3" it points at a move."""
        before, after = (re.sub(r"\W", "", gap) for gap in self.words[index : index + 2])
        heads_a_move = self.numeric[index : index + 2] == (True, True) and before.endswith(after)
        return bool(LEADS_TO.search(self.words[index])) and not heads_a_move

    def _directed_pairs(self) -> list[Pair]:
        """The pairs that words lead from one to the other, the nearest first."""
        pairs = sorted(self._pairs, key=lambda pair: pair[1] - pair[0])
        forwards: list[Pair] = [(a, b) for a, b in pairs if self._is_led_to(b)]
        if from_and_to := [pair for pair in forwards if "from" in self.words[pair[0]]]:
            return from_and_to
        backwards: list[Pair] = []
        for a, b in pairs:
            # In "Move 2 from 1", the first number is no peg.
            lacks_a_to = self.numeric[a] and "from" in self.words[b] and "to" not in self.words[a]
            if LEADS_BACK.search(self.words[b]) and not lacks_a_to:
                backwards.append((b, a))
        # "To C from A" is one phrase, whatever stands before it.
        phrases = [pair for pair in backwards if self.words[pair[0]].startswith("from")]
        return list(dict.fromkeys(phrases + forwards + backwards))

    @cached_property
    def _pairs(self) -> list[Pair]:
        columns = range(len(self.numeric))
        return [(a, b) for a, b in combinations(columns, 2) if self._could_be_pegs(a, b)]

    @cached_property
    def is_directed(self) -> bool:
        """Whether words say which way the moves go. If not, the source is taken to come first."""
        return bool(self._directed_pairs())

    @cached_property
    def _candidates(self) -> list[Pair]:
        return self._directed_pairs() or list(filter(self._holds_three_names, self._pairs))

    @cached_property
    def peg_columns(self) -> tuple[int, ...]:
        """The columns of the source and the target, or none if the rows name no pegs."""
        return max(self._candidates, key=self._fit) if self._candidates else ()

    def _may_skip_a_name(self) -> bool:
        """Whether a word between the arrow and the target may be the true target's name."""
        source, target = self.peg_columns
        label = re.sub(r"\W", "", LEADS_TO.split(self.words[target])[-1])
        return source < target and not re.sub(r"\W", "", self.words[source]).endswith(label)

    @cached_property
    def is_clear(self) -> bool:
        """Whether it has peg columns, and no others could be meant."""
        if self.is_directed and len(self.rows) < 3 and self._may_skip_a_name():
            return False
        if len(self._candidates) < 2:
            return bool(self._candidates)
        best = self._fit(self.peg_columns)
        if self.is_directed:  # the nearest pair is meant, unless another fits too well for chance
            return self.peg_columns == self._candidates[0] or best > 3
        rivals = [pair for pair in self._candidates if pair != self.peg_columns]
        is_ahead = all(best > self._fit(pair) and best > self._fit(pair[::-1]) for pair in rivals)
        return is_ahead and 2 * best >= max(3, len(self.column(0)))

    @cached_property
    def is_crowded(self) -> bool:
        """Whether each row holds several moves: it has four pegs, or leads to a peg twice."""
        if not self.peg_columns:
            return False
        source, target = self.peg_columns
        alike = [at for at, kind in enumerate(self.numeric) if kind == self.numeric[source]]
        names = {*self.column(source), *self.column(target)}
        others = [at for at in alike if self.counts_the_lines(at) or self.is_labelled_disk(at)]
        columns = [set(self.column(at)) for at in alike if at not in others]
        if len(names) == 3 and sum(len(column) > 1 and column <= names for column in columns) >= 4:
            return True
        between = " ".join(self.words[alike[0] + 1 : alike[-1] + 1])
        links = len(LEADS_TO.findall(between)) + between.count("<-")
        linked = alike[-1] - alike[0] + 1
        return links > 1 and linked != 3  # three are a disk and a move, as in "A -> 1 -> C"

    def full_name(self, peg: str) -> str:
        """A peg's name, with whatever is attached to both pegs, like 塔 in 塔1 → 塔3."""
        columns = self.peg_columns
        befores = [re.split(r"\W", self.gaps[index][::-1])[0] for index in columns]
        afters = [re.split(r"\W", self.gaps[index + 1])[0] for index in columns]
        return befores[0][: alike_for(*befores)][::-1] + peg + afters[0][: alike_for(*afters)]

    @cached_property
    def lookalike(self) -> re.Pattern[str]:
        """A pattern for a line in this wording, whatever words stand in its fields."""
        first, *inner, last = (r"\s*".join(map(re.escape, gap.split())) for gap in self.words)
        gaps = [rf"\s*{gap}\s*" if gap else r"\s+" for gap in inner]
        parts = [rf"\W*{first}\s*", *gaps, rf"\s*{last}[^\w:]*"]
        return re.compile(r"([-{]?\w+}?)".join(parts), re.IGNORECASE)

    def columns_like(self, model: "Table") -> slice | None:
        """The columns that are worded as the model's, if the line only opens or ends otherwise."""
        count = len(model.numeric)
        if self.numeric[-count:] == model.numeric and self.words[-count:] == model.words[1:]:
            return slice(-count, None)
        if self.numeric[:count] == model.numeric and self.words[:count] == model.words[:-1]:
            return slice(count)
        return None


def tables_of(texts: Iterable[str], pattern: re.Pattern[str]) -> list[Table]:
    """The pieces' texts, sorted into tables. The longest table comes first."""
    as_typed: dict[LineShape, Table] = {}
    tables: dict[LineShape, Table] = {}
    for place, text in enumerate(texts):
        parts = tuple(pattern.split(text[:2000], _MOST_FIELDS))
        fields = parts[1::2]
        typed = parts[::2], tuple([part[0].isdigit() or part[0] == "-" for part in fields])
        if (table := as_typed.get(typed)) is None:
            new = Table(*typed)
            table = as_typed[typed] = tables.setdefault(new.shape, new)
        table.places.append(place)
        table.rows.append(fields)
    return sorted(tables.values(), key=lambda table: len(table.rows), reverse=True)
