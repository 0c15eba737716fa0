"""Settles a text's `Format`: of all the ways to read its opening lines, the one that fits best."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from ..replay import is_solution, on_track
from ..words import shorten
from .fields import Piece, field_patterns, pieces_of, separators, shows_positions
from .formats import TITLE, Format, Row, fit_of
from .table import ENOUGH_MOVES, Table, tables_of
from .text import Unreadable
from .towers import disk_column, disks_moved, has_unexplained_digit

_SAMPLE = 150  # pieces
_MOST_WORDINGS = 4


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


def _may_be_disk_ones(others: Sequence[Table], chosen: Sequence[Table]) -> bool:
    """Whether a table left out may hold disk 1's moves. The rest would solve a smaller tower."""
    count = sum(len(table.rows) for table in chosen)
    return any(
        count < len(table.rows) <= 2 * count and _take_turns([table, *chosen]) for table in others
    )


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
        untitled = [table for table in with_pegs if not TITLE.search(pieces[table.places[0]].text)]
        choices = [(table,) for table in untitled[:1]]
    for chosen in choices:
        others = [table for table in repeated if table not in chosen]
        if _may_be_disk_ones(others, chosen):
            continue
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
        yield _Candidate(format, rows, fit_of(rows), doubtful is not None)


def _best_tables(candidates: list[_Candidate], unlikely: set[int]) -> _Candidate:
    """The reading that fits best. It is not clear if other plain moves would fit as well.

    In a tie, a reading loses if it has a move at one of the `unlikely` places.
    """
    most = max(one.fit for one in candidates)
    tied = [one for one in candidates if one.fit == most]
    likely = [one for one in tied if unlikely.isdisjoint(row.place for row in one.rows)]
    best, *others = likely or tied
    moves = [row.claim[1:] for row in best.rows]
    is_contested = any(
        other.format.is_directed and [row.claim[1:] for row in other.rows] != moves
        for other in others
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


def _readings(lines: list[str], pegs: Sequence[str], opening: int) -> Iterator[_Candidate]:
    """The best reading for each way to cut the lines and to find their fields, plainest first."""
    for separator in separators(lines):
        pieces = pieces_of(lines, separator)[:_SAMPLE]
        unlikely = {place for place, piece in enumerate(pieces) if piece.line < opening}
        for pattern in field_patterns(pieces, pegs):
            if candidates := list(_candidates(pieces, separator, pattern, pegs)):
                best = _best_tables(candidates, unlikely)
                if separator is None:
                    yield best
                elif checked := _with_cut_checked(best, pieces):
                    yield checked


def _is_better(reading: _Candidate, best: _Candidate) -> bool:
    """Whether a reading beats a plainer one. Scraps of plain moves may fit by chance."""
    if best.format.separator and reading.is_perfect and len(reading.rows) >= len(best.rows):
        return reading.fit > best.fit
    is_trusted = best.format.is_directed or best.format.is_clear
    if is_trusted and len(reading.rows) <= len(best.rows):
        return False
    if best.crowded and len(reading.rows) > len(best.rows):
        return True
    return reading.fit > best.fit


def detect_format(lines: list[str], pegs: Sequence[str] = (), opening: int = 0) -> Format:
    """The format of these lines. It raises Unreadable if they have no moves.

    Of a solver, more is known: its `pegs`, and how many `opening` lines came before it recursed.
    """
    sample = [line[:20_000] for line in lines[: 3 * _SAMPLE]]
    best = None
    for reading in _readings(sample, pegs, opening):
        if best is None or _is_better(reading, best):
            best = reading
        if best.is_perfect and best.format.is_clear and len(best.rows) >= ENOUGH_MOVES:
            break
    if best and best.crowded and best.format.is_directed:
        piece = pieces_of(sample, best.format.separator)[best.crowded.places[0]]
        raise Unreadable("run together", text=shorten(piece.text, 70))
    is_noise = best and not best.format.is_clear and 2 * best.fit < len(best.rows)
    if best is None or best.crowded or is_noise:
        raise Unreadable("positions" if shows_positions(lines) else "no moves found")
    models = best.format.models
    disks = disks_moved([row.claim for row in best.rows])
    moved = {row.place: disk for row, disk in zip(best.rows, disks)}
    return replace(
        best.format,
        disk_columns={shape: disk_column(model, moved) for shape, model in models.items()},
        has_unexplained_digit=any(has_unexplained_digit(model, moved) for model in models.values()),
    )
