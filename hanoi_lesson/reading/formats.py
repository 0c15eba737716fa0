"""Settles which tables hold a text's moves, and reads any lines in that `Format`."""

import re
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ..replay import ClaimedMove, is_solution, on_track
from ..words import shorten
from .fields import Piece, field_patterns, pieces_of, separators, shows_positions
from .table import Shape, Table, fit, tables_of
from .text import Unreadable
from .towers import disk_column, disks_moved, has_odd_number, number_in, other_columns

ENOUGH_MOVES = 7  # those of three disks: fewer show too little pattern to go by
_SAMPLE = 150  # pieces
_MOST_WORDINGS = 4
_TITLE = re.compile(r"(?i):$|\d\s*dis[ck]s")


class Row(NamedTuple):
    place: int  # among the pieces
    claim: ClaimedMove


class Likeness(IntEnum):
    """How much a line is like the moves."""

    NONE = auto()
    DIRECTED = auto()  # it leads from peg to peg
    PART = auto()  # it has their wording, but for its first or last words
    WHOLE = auto()


class Stray(NamedTuple):
    """A piece that names two pegs, but has a shape of its own."""

    row: Row
    likeness: Likeness


@dataclass(frozen=True)
class Moves:
    """The moves in some lines. A line is given by its index."""

    claims: list[ClaimedMove]
    lines: list[int]  # one for each claim
    aside: int = 0  # how many lines are neither blank nor moves
    naming_pegs: list[int] = field(default_factory=list)  # those of them that name two pegs
    doubtful: int | None = None  # a line that may or may not be a move
    is_uniform: bool = True  # whether all the moves have one shape


def _fit(rows: Sequence[Row]) -> int:
    return fit([row.claim[1:] for row in rows])


def _is_missed(row: Row, rows: list[Row]) -> bool:
    """Whether the rows follow a solution better with this one among them."""
    at = bisect(rows, row.place, key=lambda other: other.place)
    before = rows[max(0, at - 2) : at]
    after = rows[at : at + 2]
    return _fit([*before, row, *after]) > _fit([*before, *after])


def _with_strays(
    rows: list[Row], strays: list[Stray], pieces: list[Piece]
) -> tuple[list[Row], Row | None]:
    """The rows with the strays that are moves, and the first stray that leaves them in doubt."""
    taken = []
    doubtful = []
    spare = []
    is_complete = bool(strays) and is_solution([row.claim for row in rows])
    for row, likeness in strays:
        is_inside = rows[0].place < row.place < rows[-1].place
        if not is_inside and _TITLE.search(pieces[row.place].text):
            continue
        is_missed = (is_inside or not is_complete) and _is_missed(row, rows)
        if likeness is Likeness.WHOLE or (is_missed and (is_inside or likeness is Likeness.PART)):
            taken.append(row)
        elif is_inside:
            taken.append(row)
            doubtful.append(row)
        elif is_missed or len(rows) == 1:
            doubtful.append(row)
        elif likeness >= Likeness.DIRECTED:
            spare.append(row)
    rows = sorted(rows + taken) if taken else rows
    if spare and is_solution([row.claim for row in rows]):
        # A line beside a solution could be one move too many, unless it sums up the journey.
        journey = ClaimedMove(None, rows[0].claim.source, rows[len(rows) // 2].claim.target)
        doubtful += [row for row in spare if row.claim != journey]
    return rows, min(doubtful, default=None)


@dataclass(frozen=True)
class Format:
    """Where the moves stand in a program's lines."""

    separator: str | None
    pattern: re.Pattern[str]
    models: Mapping[Shape, Table]  # the sample's tables of moves, by their shapes
    commentary: frozenset[Shape]  # the shapes that name pegs again and again, but are not moves
    names: Mapping[str, str]  # how each peg is spelled, by its field in lower case
    disk_columns: Mapping[Shape, int | None] = field(default_factory=dict)
    is_clear: bool = True  # whether these are surely the moves, so that they may be called wrong
    has_odd_number: bool = False

    @property
    def is_directed(self) -> bool:
        """Whether the words say which way each move goes."""
        return all(model.is_directed for model in self.models.values())

    @property
    def has_disk_labels(self) -> bool:
        """Whether a word for disk labels a number in the moves."""
        return any(disk_column(model, {}) is not None for model in self.models.values())

    @property
    def constant(self) -> str | None:
        """A digit that is the same in every move. It is taken as wording, but may be a disk's."""
        model, *others = self.models.values()
        if others or len(model.rows) < 3 or self.disk_columns[model.shape] is not None:
            return None
        for index in other_columns(model):
            first, *different = set(model.column(index))
            if not different and re.fullmatch(r"\d", first):
                return first
        return None

    def read(self, lines: list[str]) -> Moves:
        """The moves in these lines, with their disks numbered as they are there."""
        pieces = pieces_of(lines, self.separator)
        tables = tables_of(pieces, self.pattern)
        rows, strays, doubtful = self.sort_out(tables, pieces)
        move_lines = [pieces[row.place].line for row in rows]
        aside = {piece.line for piece in pieces}.difference(move_lines)
        return Moves(
            claims=[row.claim for row in rows],
            lines=move_lines,
            aside=len(aside),
            naming_pegs=sorted(aside.intersection(pieces[row.place].line for row in strays)),
            doubtful=pieces[doubtful.place].line if doubtful else None,
            is_uniform=any(
                len(table.rows) == len(rows) for table in tables if table.shape in self.models
            ),
        )

    def sort_out(
        self, tables: list[Table], pieces: list[Piece]
    ) -> tuple[list[Row], list[Row], Row | None]:
        """The rows that are moves, the strays, and a stray that leaves the moves in doubt."""
        rows: list[Row] = []
        strays: list[Stray] = []
        for table in tables:
            if model := self.models.get(table.shape):
                rows += self._rows(model, table.places, table.rows)
            elif table.shape not in self.commentary:
                strays += self._strays(table, pieces)
        if not rows:
            return [], [], None
        rows, doubtful = _with_strays(sorted(rows), strays, pieces)
        return rows, [stray.row for stray in strays], doubtful

    def _rows(self, model: Table, places: list[int], rows: list[list[str]]) -> list[Row]:
        source, target = model.peg_columns
        disk = (
            self.disk_columns[model.shape]
            if model.shape in self.disk_columns
            else disk_column(model, {})
        )

        @cache  # a long solution is the same few moves, over and over
        def claim(said: str, *pegs: str) -> ClaimedMove:
            number = number_in(said)
            names = (self.names.get(peg.lower()) or model.full_name(peg) for peg in pegs)
            return ClaimedMove((said or None) if number is None else number, *names)

        return [
            Row(place, claim("" if disk is None else row[disk], row[source], row[target]))
            for place, row in zip(places, rows)
        ]

    def _strays(self, table: Table, pieces: list[Piece]) -> Iterator[Stray]:
        """The rows of some other table that may be moves."""
        for place, fields in zip(table.places, table.rows):
            for model in self.models.values():
                stray = self._with_odd_field(model, place, pieces[place].text)
                if stray := stray or self._with_other_ends(model, table, place, fields):
                    break
            if stray := stray or self._in_other_words(table, place, fields):
                yield stray

    def _known_pegs(self, table: Table, fields: Sequence[str]) -> int:
        """How many of a row's two pegs are among the moves' pegs."""
        return sum(fields[index].lower() in self.names for index in table.peg_columns)

    def _with_odd_field(self, model: Table, place: int, text: str) -> Stray | None:
        """A line like "A -> nowhere", or "Disk one from A to C"."""
        if not (model.is_directed and (found := model.lookalike.fullmatch(text[:300]))):
            return None
        fields = list(found.groups())
        same_kinds = tuple(field[0].isdigit() for field in fields) == model.numeric
        has_words = any(map(str.isalpha, "".join(model.words)))
        if not (self._known_pegs(model, fields) or (same_kinds and has_words)):
            return None
        (row,) = self._rows(model, [place], [fields])
        if isinstance(row.claim.disk, str):
            row = Row(place, row.claim._replace(disk=None))
        return Stray(row, Likeness.WHOLE)

    def _with_other_ends(
        self, model: Table, table: Table, place: int, fields: list[str]
    ) -> Stray | None:
        """A line like "First A to C", among lines like "Then A to B"."""
        if (columns := table.columns_like(model)) is None:
            return None
        own = fields[columns]
        pegs = [name.lower() for name in fields if name.lower() in self.names]
        # "Pegs: A B C" is no "B C", and "Pegs: 1 2 3" is no "Move 1 2 3".
        is_a_list_of_pegs = len(set(pegs)) > 2 and (own != fields or pegs == sorted(pegs))
        if self._known_pegs(model, own) < 2 or (is_a_list_of_pegs and not table.is_directed):
            return None
        return Stray(self._rows(model, [place], [own])[0], Likeness.PART)

    def _in_other_words(self, table: Table, place: int, fields: list[str]) -> Stray | None:
        """A line that names two of the pegs in words of its own."""
        if not (table.is_directed or table.is_clear):
            return None
        unnamed_pegs = max(0, 3 - len(self.names))
        if self._known_pegs(table, fields) + unnamed_pegs < 2:
            return None
        likeness = Likeness.DIRECTED if table.is_directed else Likeness.NONE
        return Stray(self._rows(table, [place], [fields])[0], likeness)


class _Candidate(NamedTuple):
    format: Format
    rows: list[Row]
    fit: int
    has_a_doubt: bool

    @property
    def is_perfect(self) -> bool:
        """Whether it follows a solution throughout. One or two moves may do so by chance."""
        follows = on_track([row.claim for row in self.rows]) == len(self.rows) >= 3
        return follows and not (self.has_a_doubt or self.crowded)

    @property
    def crowded(self) -> Table | None:
        return next((model for model in self.format.models.values() if model.is_crowded), None)


def _spellings(tables: Sequence[Table], pegs: Sequence[str]) -> dict[str, str]:
    names = {peg.lower(): peg for peg in pegs}
    for table in tables:
        for row in table.rows[:30]:
            for peg in (row[index] for index in table.peg_columns):
                names.setdefault(peg.lower(), table.full_name(peg))
    return names


def _take_turns(tables: Sequence[Table]) -> bool:
    """Whether the tables' rows come among each other, and not one table after another."""
    return max(table.places[0] for table in tables) <= min(table.places[-1] for table in tables)


def _candidates(
    pieces: list[Piece], separator: str | None, pattern: re.Pattern[str], pegs: Sequence[str]
) -> Iterator[_Candidate]:
    """A reading for each choice of tables. Moves may have several wordings, as may other lines."""
    tables = tables_of(pieces, pattern)
    with_pegs = [table for table in tables if table.is_directed]
    with_pegs += [table for table in tables if table.peg_columns and not table.is_directed]
    repeated = [table for table in with_pegs if len(table.rows) > 1]
    choices: list[tuple[Table, ...]] = []
    for count in range(1, _MOST_WORDINGS + 1):
        choices += filter(_take_turns, combinations(repeated[:_MOST_WORDINGS], count))
    if not choices:
        untitled = [table for table in with_pegs if not _TITLE.search(pieces[table.places[0]].text)]
        choices = [(table,) for table in untitled[:1]]
    for chosen in choices:
        others = [table for table in repeated if table not in chosen]
        format = Format(
            separator,
            pattern,
            models={table.shape: table for table in chosen},
            commentary=frozenset(
                table.shape for table in others if _take_turns([table, chosen[0]])
            ),
            names=_spellings(chosen, pegs),
        )
        rows, _, doubtful = format.sort_out(tables, pieces)
        yield _Candidate(format, rows, _fit(rows), doubtful is not None)


def _best_tables(candidates: list[_Candidate]) -> _Candidate:
    """The reading that fits best. It is not clear if other plain moves would fit as well."""
    best = max(candidates, key=lambda candidate: candidate.fit)
    moves = [row.claim[1:] for row in best.rows]
    is_contested = any(
        other.fit == best.fit
        and other.format.is_directed
        and [row.claim[1:] for row in other.rows] != moves
        for other in candidates
    )
    has_clear_columns = all(model.is_clear for model in best.format.models.values())
    # Three wordings are more likely one, whose pegs' names were not all found.
    directed = {
        shape for one in candidates if one.format.is_directed for shape in one.format.models
    }
    has_few_wordings = max(len(best.format.models), len(directed)) <= 2
    is_clear = not is_contested and (best.is_perfect or (has_clear_columns and has_few_wordings))
    return best._replace(format=replace(best.format, is_clear=is_clear))


def _with_cut_checked(reading: _Candidate, pieces: list[Piece]) -> _Candidate | None:
    """A reading of lines that were cut, unless the cut parts no moves or goes through them."""
    places = {row.place for row in reading.rows}
    lines = {pieces[place].line for place in places}
    if len(lines) == len(places) and not reading.is_perfect:
        return None
    others = [piece for place, piece in enumerate(pieces) if place not in places]
    scraps = [
        piece
        for piece in others
        if piece.line in lines and reading.format.pattern.search(piece.text)
    ]
    if len(scraps) > 1:
        return None
    if scraps and not is_solution([row.claim for row in reading.rows]):
        return reading._replace(format=replace(reading.format, is_clear=False))
    return reading


def _readings(lines: list[str], pegs: Sequence[str]) -> Iterator[_Candidate]:
    """The best reading for each way to cut the lines and to find their fields, plainest first."""
    for separator in separators(lines):
        pieces = pieces_of(lines, separator)[:_SAMPLE]
        for pattern in field_patterns(pieces, pegs):
            if candidates := list(_candidates(pieces, separator, pattern, pegs)):
                best = _best_tables(candidates)
                if separator is None:
                    yield best
                elif checked := _with_cut_checked(best, pieces):
                    yield checked


def _is_better(reading: _Candidate, best: _Candidate) -> bool:
    """Whether a reading beats a plainer one. Scraps of plain moves may fit by chance."""
    if best.format.separator and reading.is_perfect and len(reading.rows) >= len(best.rows):
        return reading.fit > best.fit
    is_plain = best.format.is_directed or best.format.is_clear
    if is_plain and len(reading.rows) <= len(best.rows):
        return False
    return reading.fit > best.fit or (
        best.crowded is not None and len(reading.rows) > len(best.rows)
    )


def detect_format(lines: list[str], pegs: Sequence[str] = ()) -> Format:
    """The format of these lines, given any pegs that are known. It may raise Unreadable."""
    sample = [line[:20_000] for line in lines[: 3 * _SAMPLE]]
    best = None
    for reading in _readings(sample, pegs):
        if best is None or _is_better(reading, best):
            best = reading
        if best.is_perfect and best.format.is_clear and len(best.rows) >= ENOUGH_MOVES:
            break
    if best and best.crowded and best.format.is_directed:
        piece = pieces_of(sample, best.format.separator)[best.crowded.places[0]]
        raise Unreadable("run together", text=shorten(piece.text, 70))
    is_noise = best and not best.format.is_clear and 2 * best.fit < len(best.rows)
    if best is None or best.crowded or is_noise:
        raise Unreadable("positions" if shows_positions(lines) else "no moves")
    models = best.format.models
    disks = disks_moved([row.claim for row in best.rows])
    moved = {row.place: disk for row, disk in zip(best.rows, disks)}
    return replace(
        best.format,
        disk_columns={shape: disk_column(model, moved) for shape, model in models.items()},
        has_odd_number=any(has_odd_number(model, moved) for model in models.values()),
    )
