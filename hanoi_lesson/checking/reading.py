"""Finds the moves in lines of text, by trying the possible readings against the rules of the puzzle."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import combinations, islice, permutations, product, takewhile
from operator import eq
from os.path import commonprefix

from ..puzzle import Board, Peg
from ..solvers import solve_by_counting
from ..values import shorten
from .numbering import Row, named_disks
from .replay import Claim, Replay, likely_disks, on_board_names, replay
from .text import MOST_MOVES, TOO_LONG, Unreadable, likely_pegs, tokens, ways_to_cut, without_positions
from .wordings import LEADS_TO, Layout, Wording, field_pattern, sort_lines


@dataclass(frozen=True)
class Known:
    """What is known before reading. A function's output is checked at many sizes, so it is read more boldly."""

    disks: int | None = None
    source: str | None = None
    target: str | None = None
    pegs: tuple[str, ...] = ()
    from_function: bool = False


@dataclass
class Reading:
    """One way to read the text: its moves, the index of each one's line, and how they fare."""

    claims: list[Claim]
    lines: list[int]
    played: Replay
    target: Peg | None
    skipped: list[int] = field(default_factory=list)  # lines that name pegs, but were taken as commentary

    @property
    def problem(self) -> str | None:
        return self.played.problem(self.target)

    @cached_property
    def on_track(self) -> int:
        """How many of the moves are those of a shortest solution, before one is not."""
        start = self.played.start
        orders = (pegs for pegs in permutations(start.pegs[:3]) if start[pegs[0]] and self.target in (None, pegs[2]))
        same = (map(eq, self.played.moves, solve_by_counting(len(start.disks), *pegs)) for pegs in orders)
        return max((sum(takewhile(bool, moves)) for moves in same), default=0)

    @property
    def fit(self) -> float:
        """How near the reading comes to a solution: on its track, legal for long, and of about its length."""
        surplus = len(self.claims) + 1 - (1 << len(self.played.start.disks))
        return self.on_track + (len(self.played.moves) - abs(surplus)) / 2


class _Attempt:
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
        clear = len(self.wordings[0].peg_fields) == 2 and bool(self.known.disks or not self.numeric)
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
        target = known.target and next((names[t] for t in self._mentions(known.target)[::-1]), None)
        if source not in pegs or (known.target and not target):
            return None
        n = likely_disks(claims, pegs) if known.disks is None else known.disks
        played = replay(Board.tower(n, pegs, on=source), claims)
        disks = named_disks(rows, layouts, [move.disk for move in played.moves], n)
        claims = [claim(disk, *pair) for disk, pair in zip(disks, pairs)]
        if played.bad or any(disk not in (None, move.disk) for disk, move in zip(disks, played.moves)):
            played = replay(played.start, claims)
        return Reading(claims, [place for place, _, _ in rows], played, target)

    def _mentions(self, text: str) -> list[str]:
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
            names[peg.lower()] = commonprefix(befores)[::-1] + spelled + commonprefix(afters)
        return names

    def _quote(self, place: int) -> str:
        index, text = self.pieces[place]
        return f"{'The line' if self.known.from_function else f'Line {index + 1},'} “{shorten(text, 70)}”" + (
            "" if self.known.from_function else ","
        )

    def finish(self, reading: Reading) -> Reading:
        """The reading with its line indexes, once no line that looks like a move has been lost."""
        used, pegs = set(reading.lines), reading.played.start.pegs
        strays = [place for place, claim in zip(reading.lines, reading.claims) if not {*claim[1:]} <= {*pegs}]
        patterns = [wording.lookalike() for wording in self.wordings[:4] if wording.rows[0][0] in used]
        for place, (index, text) in enumerate(self.pieces):
            if place not in used:
                named = set(self._mentions(text[:300]))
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


def _attempts(pieces: list[tuple[int, str]], known: Known) -> Iterator[_Attempt]:
    """The guesses at the pegs that are worth trying on the whole text, those that explain most lines first."""
    if known.pegs:
        yield from (_Attempt(pieces, known.pegs, glued, known) for glued in (False, True))
        return
    sample = [(index, text[:300]) for index, text in pieces[:60] + pieces[60:][len(pieces) // 2 :][:20]]
    guesses = likely_pegs([text for _, text in sample], known.target)
    trials = [(_Attempt(sample, pegs, False, known), False) for pegs in guesses]
    if not any(trial.coverage for trial, _ in trials) and all(len(text) < 30 for _, text in sample):
        trials = [(_Attempt(sample, tuple(pegs), True, known), True) for pegs in ("ABC", "123")]
    trials = [(trial, glued) for trial, glued in trials if trial.wordings]
    if trials and (usual := trials[0][0]).pegs == tuple("abc") and any(len(w.varying) > 1 for w in usual.common):
        trials = [(t, glued) for t, glued in trials if t is usual or t.coverage > 1.3 * usual.coverage or t.numeric]
    if known.target and trials and not (aimed := [t for t in trials if t[0]._mentions(known.target)]):
        pegs = ", ".join(max(trials, key=lambda t: t[0].coverage)[0].pegs).upper()
        raise Unreadable(f"The target is given as {known.target}, but the pegs in the text seem to be {pegs}.")
    trials = sorted(aimed if known.target and trials else trials, key=lambda t: -t[0].coverage)
    for trial, glued in trials[:6]:
        if len(pieces) < 100 or 2 * trial.coverage > trials[0][0].coverage:
            yield _Attempt(pieces, trial.pegs, glued, known)


def read_lines(lines: list[str], known: Known) -> Reading:
    """The right reading of these lines if there is one, or else the best fit. Raises Unreadable if none fits."""
    for pieces in ways_to_cut(bare := without_positions(lines)):
        tried: list[_Attempt] = []
        for attempt in filter(lambda attempt: attempt.wordings, _attempts(pieces, known)):
            if not tried and sum(len(w.rows) for w in attempt.all if w.is_crowded) >= max(1, attempt.coverage):
                break  # the lines have to be cut up first
            explains_most = not tried or attempt.coverage >= tried[0].coverage
            if (reading := attempt.right()) and (explains_most or len(reading.claims) > 1):
                return attempt.finish(reading)
            tried += [attempt] * explains_most
        if fits := [(reading, attempt) for attempt in tried if (reading := attempt.best_fit())]:
            reading, attempt = max(fits, key=lambda found: found[0].fit)
            return attempt.finish(reading)
    if 3 * sum("[]" in line for line in bare[:30]) > len(bare[:30]):
        raise Unreadable("These lines show positions, not moves. Give one line for each move, such as “A -> C”.")
    raise Unreadable("No moves were found. Each needs a line that names two pegs, the source first, such as “A -> C”.")
