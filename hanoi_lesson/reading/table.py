"""Reads lines in a known `Format`: which of them are the moves, and what is set aside."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import NamedTuple

from ..replay import ClaimedMove
from .numbering import NUMBERINGS, USUAL, number
from .pegs import is_solution, on_track, pegs_in
from .text import MOST_MOVES, Unreadable, shows_positions, without_positions
from .wordings import Key, Wording, sort_lines, style


class Row(NamedTuple):
    place: int
    claim: ClaimedMove


@dataclass(frozen=True)
class Table:
    """The moves in some lines. Lines are given by their indexes."""

    claims: list[ClaimedMove]
    lines: list[int]
    aside: int = 0  # how many lines are neither blank nor moves
    naming_pegs: list[int] = field(default_factory=list)  # those of them that name two pegs
    doubtful: int | None = None  # one of those that cannot be told from a move


def pieces_of(lines: list[str], separator: str | None) -> tuple[list[int], list[str]]:
    """The indexes and texts of the lines that are not blank, cut at the separator."""
    bare = map(without_positions, lines) if shows_positions(lines) else lines
    if separator is None:
        found = [(index, line) for index, line in enumerate(map(str.strip, bare)) if line]
    else:
        cut = (
            (index, piece)
            for index, line in enumerate(bare)
            for piece in re.split(separator, line, maxsplit=2**21)
        )
        found = [
            (index, piece.strip(" \t[](){}'\",.;"))
            for index, piece in cut
            if re.search(r"\w", piece)
        ]
    if len(found) > MOST_MOVES + 100:
        raise Unreadable("too many", most=MOST_MOVES)
    return [index for index, _ in found], [piece[:2000] for _, piece in found]


@dataclass(frozen=True)
class Format:
    """Where the moves stand in a program's lines."""

    separator: str | None
    pattern: re.Pattern[str]
    # The wordings of the moves, the most used first.
    moves: Mapping[Key, Wording] = field(default_factory=dict)
    # Wordings that name pegs again and again, and yet are not moves.
    commentary: frozenset[Key] = frozenset()
    # How each peg is spelled, by its field in lower case.
    names: Mapping[str, str] = field(default_factory=dict)
    disk_columns: Mapping[Key, int | None] = field(default_factory=dict)
    numbering: str = USUAL
    # Whether one line that names two pegs is a move, even with no word of direction.
    any_sentence: bool = False

    @property
    def has_directions(self) -> bool:
        """Whether the moves say which way they go. If not, the source is taken to come first."""
        return all(wording.linked for wording in self.moves.values())

    @property
    def constant(self) -> str | None:
        """A number that is the same in every move.

        It is taken as wording, but might be a wrong disk's.
        """
        for key, wording in self.moves.items():
            if (
                self.disk_columns.get(key) is None
                and len(wording.rows) > 2
                and len(self.moves) == 1
            ):
                columns = (
                    wording.column(i) for i, numeric in enumerate(wording.numeric) if numeric
                )
                return next(
                    (
                        column[0]
                        for column in columns
                        if len({*column}) == 1 and len(column[0]) == 1
                    ),
                    None,
                )
        return None

    def read(self, lines: list[str], n: int = 0) -> Table:
        indexes, pieces = pieces_of(lines, self.separator)
        return self.gather(sort_lines(pieces, self.pattern), pieces, indexes, n)

    def gather(
        self, wordings: list[Wording], pieces: list[str], indexes: Sequence[int], n: int = 0
    ) -> Table:
        known = [
            (self.moves[wording.key], wording) for wording in wordings if wording.key in self.moves
        ]
        others = [w for w in wordings if w.key not in self.moves and w.key not in self.commentary]
        sure = [
            row
            for model, wording in known
            for row in self._rows(model, wording.places, wording.rows, n)
        ]
        first = min((row.place for row in sure), default=len(pieces))
        sure = sorted([*sure, *self._lookalikes(others, pieces, first, n)])
        among_the_moves = range(sure[0].place, sure[-1].place) if sure else ()
        headings = {
            place for place in _headings(wordings, others, first) if place not in among_the_moves
        }
        near = {row.place: row for wording in others for row in self._nearly_alike(wording, n)}
        possible = [wording for wording in others if self._could_be_a_move(wording)]
        if any(w.linked and w.places[0] not in headings for w in possible):
            # Beside an arrow, bare numbers are no move.
            possible = [w for w in possible if w.linked or not w.numeric[w.choices[0][0]]]
        loose = {r.place: r for w in possible for r in self._rows(w, w.places, w.rows, n)} | near
        taken, pegs = (
            {row.place for row in sure} if loose else set(),
            {*pegs_in(row.claim for row in sure[:99])},
        )
        rows = [
            row
            for at, row in sorted(loose.items())
            if at not in taken and (len(pegs) < 3 or {*row.claim[1:]} <= pegs)
        ]
        eligible = [row for row in rows if row.place not in headings]
        chosen, doubtful = _choose(sure, eligible, [row for row in eligible if row.place in near])
        if len(chosen) == 1 and not doubtful:
            # One move proves little, so a title must not contradict it.
            titles = (
                row
                for w in possible
                if w.announces and w.linked
                for row in rows
                if row.place in w.places
            )
            doubtful = next((row for row in titles if row.claim[1:] != chosen[0].claim[1:]), None)
        lines = [indexes[row.place] for row in chosen]
        aside = {*indexes} - {*lines}
        naming_pegs = sorted(aside & {indexes[row.place] for row in rows})
        return Table(
            [row.claim for row in chosen],
            lines,
            len(aside),
            naming_pegs,
            doubtful and indexes[doubtful.place],
        )

    def _rows(
        self, wording: Wording, places: Iterable[int], rows: Iterable[list[str]], n: int
    ) -> list[Row]:
        (a, b), column = wording.choices[0], self.disk_columns.get(wording.key, wording.disk_label)

        @cache  # a long solution is the same few moves, over and over
        def claim(disk: str, *pegs: str) -> ClaimedMove:
            said, (source, target) = (
                number(disk),
                (self.names.get(peg.lower()) or wording.name(peg) for peg in pegs),
            )
            return ClaimedMove(
                disk or None if said is None else NUMBERINGS[self.numbering](said, n),
                source,
                target,
            )

        return [
            Row(at, claim("" if column is None else row[column], row[a], row[b]))
            for at, row in zip(places, rows)
        ]

    def _lookalikes(
        self, others: list[Wording], pieces: list[str], first: int, n: int
    ) -> Iterator[Row]:
        """The lines that are worded like the moves, even with an unknown peg or a prompt."""
        for place, text in (
            (place, pieces[place][:300]) for wording in others for place in wording.places
        ):
            for model in list(self.moves.values())[:4]:
                if found := model.lookalike.search(text):
                    known = sum(
                        found[index + 1].lower() in self.names for index in model.choices[0]
                    )
                    whole_line = not re.search(r"\w", text[: found.start()])
                    wordy = len(re.findall(r"\w+", " ".join(model.words))) > 1
                    early = place < first
                    alike_in_kind = (
                        tuple(field[-1].isdigit() for field in found.groups()) == model.numeric
                    )
                    after_prompt = early and known == 2 and len(model.numeric) > 2 and alike_in_kind
                    # "Pegs: A B C" is no "1: 1 A C", and "Total: 3" is no "1:3".
                    is_a_title = (early or not model.linked) and not (wordy or alike_in_kind)
                    is_worded_so = (
                        whole_line and any(model.words) and (known or (wordy and not early))
                    )
                    if after_prompt or (is_worded_so and not is_a_title):
                        yield from self._rows(model, [place], [list(found.groups())], n)
                        break

    def _could_be_a_move(self, wording: Wording) -> bool:
        """Whether a line with its own wording leads from a peg to a peg, or names just two."""
        if not wording.choices or wording.linked:
            return bool(wording.choices)
        (a, b), fields = wording.choices[0], wording.rows[0]
        bare = wording.stand_together(a, b)
        if wording.numeric[a]:  # in a first move, any other number is the disk's or the move's own
            is_a_call = len(fields) > 3 and wording.words[0].rstrip("('")[-1:].isalpha()
            surely_a_move = (bare and not is_a_call) or (
                len(fields) == 3 and wording.disk_label is not None
            )
            return (
                surely_a_move and {*fields[:a], *fields[b + 1 :]} <= {"1"} and not wording.words[-1]
            )
        named = {
            name.lower()
            for name in fields
            if style(name) == style(fields[a]) and not name[0].isdigit()
        }
        return len(named) == 2 and (
            bare or bool(self.moves) or self.any_sentence or wording.disk_label is not None
        )

    def _nearly_alike(self, wording: Wording, n: int) -> list[Row]:
        """Its rows, if only its first or last words differ, as in "Finally, A to C"."""
        for model in list(self.moves.values())[:4]:
            count = len(model.numeric)
            same_end = (
                wording.words[-count:] == model.words[1:]
                and wording.numeric[-count:] == model.numeric
            )
            if same_end and wording.words[1:-count][-1:] != model.words[1:2]:
                # "A B C" is a list, and no "B C".
                return self._rows(model, wording.places, [row[-count:] for row in wording.rows], n)
            if (
                wording.words[:count] == model.words[:-1]
                and wording.numeric[:count] == model.numeric
            ):
                return self._rows(model, wording.places, wording.rows, n)
        return []


def _headings(wordings: list[Wording], others: list[Wording], first: int) -> set[int]:
    """The places of the titles and summaries, if the text has other lines too."""
    found = [w for w in others if w.announces or (w.lists_the_pegs and w.places[-1] < first)]
    has_more = any(len(wording.numeric) > 1 and wording not in found for wording in wordings)
    return {place for wording in found if has_more for place in wording.places}


def _choose(sure: list[Row], loose: list[Row], near: list[Row]) -> tuple[list[Row], Row | None]:
    """The moves, and a line that leaves them in doubt.

    A loose line among the moves is one of them. At either end, it has to be nearly worded so, and
    to be needed.
    """
    if not loose:
        return sure, None
    if sure:
        head = [row for row in near if row.place < sure[0].place][-1:]
        tail = [row for row in near if row.place > sure[-1].place][:1]
        body = sorted(sure + [row for row in loose if sure[0].place < row.place < sure[-1].place])
        options = [body, head + body, body + tail, head + body + tail, sure]
    else:
        options = [loose[a : len(loose) - b] for a, b in product(range(4), repeat=2)]
        options.sort(key=lambda rows: (-len(rows), sum(row.claim.disk is None for row in rows)))
    solution = next((rows for rows in options if is_solution([row.claim for row in rows])), None)
    if solution is None:
        return (
            max(
                options[: 2 if sure else 1],
                key=lambda rows: on_track([row.claim for row in rows[:64]]),
            ),
            None,
        )
    first, last = solution[0], solution[-1]
    journey = first.claim.source, solution[len(solution) // 2].claim.target
    for row in sorted({*loose} - {*solution}):
        is_banner = row.place < first.place and len(solution) > 1 and row not in near
        sums_up = row.claim == (None, *journey) and not first.place < row.place < last.place
        if not (is_banner or sums_up):
            return solution, row
    return solution, None
