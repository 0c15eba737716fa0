"""Settles a text's `Format`: of all the ways to read its opening lines, the one that fits best."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from ..replay import ClaimedMove, is_solution, on_track
from ..words import shorten
from .fields import Pieces, field_patterns, pieces_of, separators, shows_positions
from .formats import TITLE, Claims, Format, fit_of
from .table import ENOUGH_MOVES, Table, tables_of
from .text import Unreadable
from .towers import disk_column, disks_moved, has_unexplained_digit

_SAMPLE = 150  # pieces
_MOST_WORDINGS = 4


class _Candidate(NamedTuple):
    format: Format
    claims: Claims
    fit: int
    has_a_doubt: bool

    @property
    def moves(self) -> list[ClaimedMove]:
        return list(self.claims.values())

    @property
    def is_perfect(self) -> bool:
        """Whether it follows a solution throughout. One or two moves may do so by chance."""
        follows = on_track(self.moves) == len(self.moves) >= 3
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
    texts: list[str], separator: str | None, pattern: re.Pattern[str], pegs: Sequence[str]
) -> Iterator[_Candidate]:
    """A reading for each choice of tables. Moves may have several wordings, as may other lines."""
    tables = tables_of(texts, pattern)
    with_pegs = [table for table in tables if table.is_directed]
    with_pegs += [table for table in tables if table.peg_columns and not table.is_directed]
    repeated = [table for table in with_pegs if len(table.rows) > 1]
    choices: list[tuple[Table, ...]] = []
    for count in range(1, _MOST_WORDINGS + 1):
        choices += filter(_take_turns, combinations(repeated[:_MOST_WORDINGS], count))
    if not choices:
        untitled = [table for table in with_pegs if not TITLE.search(texts[table.places[0]])]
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
        claims, _, doubtful = format.sort_out(tables, texts)
        yield _Candidate(format, claims, fit_of(claims.values()), doubtful is not None)


def _best_tables(candidates: list[_Candidate], unlikely: set[int]) -> _Candidate:
    """The reading that fits best. It is not clear if other plain moves would fit as well.

    In a tie, a reading loses if it has a move at one of the `unlikely` places.
    """
    most = max(one.fit for one in candidates)
    tied = [one for one in candidates if one.fit == most]
    likely = [one for one in tied if unlikely.isdisjoint(one.claims)]
    best, *others = likely or tied
    moves = [move[1:] for move in best.moves]
    is_contested = any(
        other.format.is_directed and [move[1:] for move in other.moves] != moves for other in others
    )
    has_clear_columns = all(model.is_clear for model in best.format.models.values())
    # Three wordings are more likely one, whose pegs' names were not all found.
    directed = {
        shape for one in candidates if one.format.is_directed for shape in one.format.models
    }
    has_few_wordings = max(len(best.format.models), len(directed)) <= 2
    is_clear = not is_contested and (best.is_perfect or (has_clear_columns and has_few_wordings))
    return best._replace(format=replace(best.format, is_clear=is_clear))


def _with_cut_checked(reading: _Candidate, pieces: Pieces) -> _Candidate | None:
    """A reading of lines that were cut, unless the cut parts no moves or goes through them."""
    lines = {pieces.lines[place] for place in reading.claims}
    if len(lines) == len(reading.claims) and not reading.is_perfect:
        return None
    others = [place for place in range(len(pieces.texts)) if place not in reading.claims]
    scraps = [
        place
        for place in others
        if pieces.lines[place] in lines and reading.format.pattern.search(pieces.texts[place])
    ]
    if len(scraps) > 1:
        return None
    if scraps and not is_solution(reading.moves):
        return reading._replace(format=replace(reading.format, is_clear=False))
    return reading


def _readings(lines: list[str], pegs: Sequence[str], opening: int) -> Iterator[_Candidate]:
    """The best reading for each way to cut the lines and to find their fields, plainest first."""
    for separator in separators(lines):
        pieces = pieces_of(lines, separator).first(_SAMPLE)
        unlikely = {place for place, line in enumerate(pieces.lines) if line < opening}
        for pattern in field_patterns(pieces.texts, pegs):
            if candidates := list(_candidates(pieces.texts, separator, pattern, pegs)):
                best = _best_tables(candidates, unlikely)
                if separator is None:
                    yield best
                elif checked := _with_cut_checked(best, pieces):
                    yield checked


def _is_better(reading: _Candidate, best: _Candidate) -> bool:
    """Whether a reading beats a plainer one. Scraps of plain moves may fit by chance."""
    if best.format.separator and reading.is_perfect and len(reading.claims) >= len(best.claims):
        return reading.fit > best.fit
    is_trusted = best.format.is_directed or best.format.is_clear
    if is_trusted and len(reading.claims) <= len(best.claims):
        return False
    if best.crowded and len(reading.claims) > len(best.claims):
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
        if best.is_perfect and best.format.is_clear and len(best.claims) >= ENOUGH_MOVES:
            break
    if best and best.crowded and best.format.is_directed:
        text = pieces_of(sample, best.format.separator).texts[best.crowded.places[0]]
        raise Unreadable("run together", text=shorten(text, 70))
    is_noise = best and not best.format.is_clear and 2 * best.fit < len(best.claims)
    if best is None or best.crowded or is_noise:
        raise Unreadable("positions" if shows_positions(lines) else "no moves found")
    models = best.format.models
    moved = dict(zip(best.claims, disks_moved(best.moves)))
    return replace(
        best.format,
        disk_columns={shape: disk_column(model, moved) for shape, model in models.items()},
        has_unexplained_digit=any(has_unexplained_digit(model, moved) for model in models.values()),
    )
