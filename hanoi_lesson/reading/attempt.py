"""Reads lines with one guess at the pegs' names: which lines are the moves, and which fields."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import combinations, islice, product, takewhile

from ..puzzle import Board
from ..replay import Claim, replay
from ..words import shorten
from .numbering import Row, named_disks
from .pegs import likely_disks, on_board_names
from .reading import Known, Reading
from .text import MOST_MOVES, TOO_LONG, Unreadable, tokens
from .wordings import LEADS_TO, Layout, Wording, field_pattern, sort_lines


def _shared_start(texts: tuple[str, ...]) -> str:
    return "".join(column[0] for column in takewhile(lambda column: len(set(column)) == 1, zip(*texts)))


class Attempt:
    """The text, read with one guess at the pegs' names."""

    def __init__(self, pieces: list[tuple[int, str]], pegs: tuple[str, ...], glued: bool, known: Known) -> None:
        self.pieces, self.pegs, self.known = pieces, pegs, known
        self.pattern = field_pattern(pegs, glued)
        self.all = sort_lines([text for _, text in pieces], pegs, glued)
        self.wordings = [wording for wording in self.all if wording.layouts]
        self.coverage = sum(max(map(wording.sound, wording.layouts)) for wording in self.wordings)
        self.common = [wording for wording in self.wordings if len(wording.rows) > 1]
        self.numeric = all(map(str.isdigit, pegs))

    def _rare(self, common: list[Wording]) -> tuple[list[Wording], ...]:
        """The wordings used just once: before, among and after the lines of the common ones."""
        rare = sorted((w for w in self.wordings if len(w.rows) == 1), key=lambda w: w.rows[0][0])
        if not common:
            return rare, [], rare
        first, last = min(w.rows[0][0] for w in common), max(w.rows[-1][0] for w in common)
        zones = [(w.rows[0][0] > first) + (w.rows[0][0] > last) for w in rare]
        return tuple([w for w, zone in zip(rare, zones) if zone == wanted] for wanted in range(3))

    @cached_property
    def _prompted(self) -> Wording | None:
        """The first move, if it shares its line with a prompt such as "How many disks? "."""
        for first in self._rare(self.common)[0][-1:] if self.common else []:
            found = self.common[0].lookalike().search(text := self.pieces[first.rows[0][0]][1][:300])
            if found and found.end() == len(text):
                return first
        return None

    def _commons(self) -> Iterator[list[Wording]]:
        """The common wordings, less each choice of them that could be debugging lines."""
        for size in range(5):
            for dropped in combinations(self.common[:4], size):
                yield [wording for wording in self.common if wording not in dropped]

    def right(self) -> Reading | None:
        """The reading with the most moves that is a shortest solution, if there is one."""
        choices: dict[frozenset[Wording], int] = {}
        for common in self._commons():
            before, among, after = self._rare(common)
            trims = product([*range(min(4, len(before))), len(before)], [*range(min(4, len(after))), len(after)])
            for (head, tail), middle in product(trims, (among, [w for w in among if len(w.peg_fields) == 2], [])):
                ends = before[head:] + after[: len(after) - tail] if common else before[head : len(before) - tail]
                size = sum(len(wording.rows) for wording in (*common, *middle, *ends))
                if size and size + 1 == 2 ** (size.bit_length() if self.known.disks is None else self.known.disks):
                    choices[frozenset(common + middle + ends)] = size
        for chosen in sorted(choices, key=choices.__getitem__, reverse=True):
            for reading in self._readings([wording for wording in self.wordings if wording in chosen]):
                if reading.problem is None and (self.known.from_function or self._stands_alone(reading, chosen)):
                    return reading
        return None

    def _stands_alone(self, reading: Reading, chosen: frozenset[Wording]) -> bool:
        """Whether pasted text may be called right, given the lines that this reading takes in and leaves out."""
        main, kept = next(w for w in self.wordings if w in chosen), len(reading.claims)
        start, end = reading.lines[0], reading.lines[-1]
        if kept == 1 and len(LEADS_TO.findall(self.pieces[start][1].lower())) > 1 and len(main.gaps) > 3:
            return False
        dropped = [w for w in self.wordings if w not in chosen]
        # Leave out disk 1's moves, which are one more than the rest, and a right solution for a smaller tower remains.
        if self.known.disks is None:
            alike = [w for w in dropped if len(w.rows) > 1 and len(w.peg_fields) == len(main.peg_fields)]
            both = next(self._readings([*chosen, *alike]), None) if alike else None
            if both and (len(both.played.moves) > 2 or kept < len(both.claims) - kept <= kept + 3):
                return False
        if len(chosen) > 1 and len(main.rows) == kept - 1 > 2 and main.rows[-1][0] < end:
            if not main.lookalike().match(self.pieces[end][1]):
                raise self._doubt(end)  # a total at the end must not pass for the last move
        if self._prompted in dropped and len(main.gaps) > 3:  # with its disk's number, it is surely no banner
            return False
        journey = [tokens(str(peg)) for peg in (reading.claims[0].source, reading.played.home)]
        for wording in dropped:
            place, fields = wording.rows[0]
            named = [fields[index].lower() for index in wording.peg_fields]
            if kept == 1 if len(wording.rows) > 1 else wording.words == main.words:
                return False
            if len(wording.rows) == 1 and len(set(named)) == len(named) == 2:
                sums_up = all(name in peg for name, peg in zip(named, journey)) and not start < place < end
                is_sentence = self.numeric and not LEADS_TO.search(wording.gaps[wording.peg_fields[1]])
                if not (is_sentence or sums_up or (place < start and kept > 1)):
                    raise self._doubt(place)
        return True

    def _doubt(self, place: int) -> Unreadable:
        advice = "If it is a move, word it like the others. If not, take it out."
        return Unreadable(f"{self._quote(place)} names two pegs, but is not worded like the moves. {advice}")

    def best_fit(self) -> Reading | None:
        """The reading that comes nearest, if the text really seems to be a list of moves."""
        choices = [common + self._rare(common)[1] for common in self._commons() if common]
        choices += [[*choices[0], self._prompted]] if self._prompted else []
        if not choices or (self.known.from_function and len(self.pieces) < 5):
            choices += [self.wordings, [wording for wording in self.wordings if wording.is_plainly_a_move]]
        readings = (reading for chosen in choices for reading in self._readings(chosen) if reading.problem)
        best = max(readings, key=lambda reading: reading.fit, default=None)
        dominant = 2 * sum(len(w.rows) for w in self.wordings[:2]) >= sum(len(w.rows) for w in self.wordings)
        plenty = best is not None and 6 * len(best.claims) + 6 >= len(self.pieces)
        main = self.wordings[0]  # a single line with other numbers in it is too easily misread to be called wrong
        clear = len(main.peg_fields) == 2 and not (self.numeric and len(self.pieces) + len(main.gaps) > 4)
        sure = best is not None and (len(best.claims) > 1 or clear)
        return best if (dominant and plenty and sure) or self.known.pegs else None

    def _readings(self, chosen: list[Wording]) -> Iterator[Reading]:
        rows = sorted(((place, w, fields) for w in chosen for place, fields in w.rows), key=lambda row: row[0])
        if len(rows) > MOST_MOVES:
            raise Unreadable(TOO_LONG)
        options = [wording.layouts[: None if rank < 3 else 1] for rank, wording in enumerate(chosen)]
        if not (self.known.from_function or any(len(wording.rows) > 1 for wording in chosen)):
            # Almost any sentence could pass for a move, so with no wording repeated, more is asked.
            expected = self.known.disks == 1 and not self.numeric
            if len(self.pieces) > 7 + len(rows) or not all(expected or w.is_plainly_a_move for w in chosen):
                return
            if self.numeric and len(rows) == 1:  # the other numbers can only be disk 1 and move 1
                numbers = rows[0][2]
                options = [
                    [(a, b) for a, b in options[0] if {*numbers[: min(a, b)], *numbers[max(a, b) + 1 :]} <= {"1"}]
                ]
        for layouts in islice(product(*options), 36 if rows else 0):
            if reading := self._read(rows, dict(zip(chosen, layouts))):
                yield reading

    def _read(self, rows: list[Row], layouts: dict[Wording, Layout]) -> Reading | None:
        known, names = self.known, self._names(rows[:30], layouts)
        claim = cache(lambda disk, a, b: Claim(disk, names.get(a.lower(), a), names.get(b.lower(), b)))  # few differ
        pairs = [(fields[layouts[wording][0]], fields[layouts[wording][1]]) for _, wording, fields in rows]
        claims = [claim(None, *pair) for pair in pairs]
        pegs = on_board_names(*names.values())
        source = claims[0].source if known.source is None else names[known.source.lower()]
        target = known.target and next((names[t] for t in self.mentions(known.target)[::-1]), None)
        if source not in pegs or (known.target and not target):
            return None
        n = likely_disks(claims, pegs) if known.disks is None else known.disks
        played = replay(Board.tower(n, pegs, on=source), claims)
        disks = named_disks(rows, layouts, [move.disk for move in played.moves], n)
        claims = [claim(disk, *pair) for disk, pair in zip(disks, pairs)]
        if played.bad or any(disk not in (None, move.disk) for disk, move in zip(disks, played.moves)):
            played = replay(played.start, claims)
        return Reading(claims, [place for place, _, _ in rows], played, target)

    def mentions(self, text: str) -> list[str]:
        return [found.lower() for found in self.pattern.findall(text) if found.lower() in map(str.lower, self.pegs)]

    def _names(self, rows: list[Row], layouts: dict[Wording, Layout]) -> dict[str, str]:
        """Each peg's name as the text spells it, with whatever is always attached to it, like 塔 in 塔1."""
        if self.known.pegs:
            return {peg.lower(): peg for peg in self.pegs}
        uses = []
        for place, wording, fields in rows:
            gaps = self.pattern.split(self.pieces[place][1][:1000])[::2] + [""] * len(fields)
            for side, index in enumerate(layouts[wording]):
                before, after = (re.split(r"\W", text)[0] for text in (gaps[index][::-1], gaps[index + 1]))
                uses.append((fields[index], side, before, after))
        names = {}
        for peg in self.pegs:
            own = [use for use in uses if use[0].lower() == peg.lower()]
            spelled = own[0][0] if own else peg.upper() if uses[0][0].isupper() else peg
            _, _, befores, afters = zip(*(own if len({use[1] for use in own}) == 2 else uses))
            names[peg.lower()] = _shared_start(befores)[::-1] + spelled + _shared_start(afters)
        return names

    def _quote(self, place: int) -> str:
        index, text = self.pieces[place]
        quoted = f"“{shorten(text, 70)}”"
        return f"The line {quoted}" if self.known.from_function else f"Line {index + 1}, {quoted},"

    def finish(self, reading: Reading) -> Reading:
        """The reading with its line indexes, once no line that looks like a move has been lost."""
        used, pegs = set(reading.lines), reading.played.start.pegs
        strays = [place for place, claim in zip(reading.lines, reading.claims) if not {*claim[1:]} <= {*pegs}]
        patterns = [wording.lookalike() for wording in self.wordings[:4] if wording.rows[0][0] in used]
        for place, (index, text) in enumerate(self.pieces):
            if place not in used:
                named = set(self.mentions(text[:300]))
                alike = next(filter(None, (pattern.fullmatch(text[:300]) for pattern in patterns)), None)
                if alike and (named or max(map(len, alike.groups())) == 1):
                    strays.append(place)
                elif len(named) > 1 or (named and place > reading.lines[0] and not self.numeric):
                    reading.skipped.append(index)
        if strays:
            raise Unreadable(
                f"{self._quote(min(strays))} is worded like a move, "
                f"but does not name two of the pegs {', '.join(map(str, pegs))}."
            )
        reading.lines = [self.pieces[place][0] for place in reading.lines]
        return reading
