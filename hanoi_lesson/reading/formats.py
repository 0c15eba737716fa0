"""Reads lines in a known `Format`: its tables are moves, and so are some of the other lines."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

from ..replay import ClaimedMove, is_solution
from .fields import pieces_of
from .table import Fields, LineShape, Table, fit, tables_of
from .towers import disk_column, number_in, other_columns

TITLE = re.compile(r"(?i):$|\d\s*dis[ck]s")
Claims = dict[int, ClaimedMove]  # by their places among the pieces, in that order


class Likeness(IntEnum):
    """How much a line is like the moves."""

    NONE = auto()
    DIRECTED = auto()  # it leads from peg to peg
    PART = auto()  # it has their wording, but for its first or last words
    WHOLE = auto()


class OtherLine(NamedTuple):
    """A piece that names two pegs, but has a shape of its own."""

    place: int
    claim: ClaimedMove
    likeness: Likeness


@dataclass(frozen=True)
class Moves:
    """The moves in some lines. A line is given by its index."""

    claims: list[ClaimedMove]
    lines: list[int]  # one for each claim, if they came from text
    aside: int = 0  # how many lines are neither blank nor moves
    naming_pegs: list[int] = field(default_factory=list)  # those of them that name two pegs
    doubtful: int | None = None  # a line that may or may not be a move
    is_uniform: bool = True  # whether all the moves have one shape


def fit_of(claims: Iterable[ClaimedMove]) -> int:
    return fit([claim[1:] for claim in claims])


def _in_order(claims: Claims) -> Claims:
    return {place: claims[place] for place in sorted(claims)}


def _is_missed(claim: ClaimedMove, at: int, moves: list[ClaimedMove]) -> bool:
    """Whether the moves follow a solution better with this one put in at that index."""
    before = moves[max(0, at - 2) : at]
    after = moves[at : at + 2]
    return fit_of([*before, claim, *after]) > fit_of([*before, *after])


def _with_strays(
    claims: Claims, strays: list[OtherLine], texts: list[str]
) -> tuple[Claims, int | None]:
    """The claims with the strays that are moves, and the place of the first that is in doubt.

    A stray among the moves is one of them, but is in doubt unless they miss it. A stray before or
    after them is a move only if it is worded like them.
    """
    taken: Claims = {}
    spare: Claims = {}
    doubtful = []
    places, moves = list(claims), list(claims.values())
    is_complete = bool(strays) and is_solution(moves)
    for place, claim, likeness in strays:
        is_inside = places[0] < place < places[-1]
        if not is_inside and TITLE.search(texts[place]):
            continue
        may_be_missed = is_inside or not is_complete
        is_missed = may_be_missed and _is_missed(claim, bisect(places, place), moves)
        if likeness is Likeness.WHOLE or (is_missed and (is_inside or likeness is Likeness.PART)):
            taken[place] = claim
        elif is_inside:
            taken[place] = claim
            doubtful.append(place)
        elif is_missed or len(moves) == 1:
            doubtful.append(place)
        elif likeness >= Likeness.DIRECTED:
            spare[place] = claim
    if taken:
        claims = _in_order(claims | taken)
        moves = list(claims.values())
    if spare and is_solution(moves):
        # A line beside a solution could be one move too many, unless it sums up the journey.
        journey = ClaimedMove(None, moves[0].source, moves[len(moves) // 2].target)
        doubtful += [place for place, claim in spare.items() if claim != journey]
    return claims, min(doubtful, default=None)


@dataclass(frozen=True)
class Format:
    """Where the moves stand in a program's lines."""

    separator: str | None
    pattern: re.Pattern[str]
    models: Mapping[LineShape, Table]  # the sample's tables of moves, by their shapes
    commentary: frozenset[LineShape]  # the shapes that name pegs again and again, but are not moves
    names: Mapping[str, str]  # how each peg is spelled, by its field in lower case
    disk_columns: Mapping[LineShape, int | None] = field(default_factory=dict)
    is_clear: bool = True  # whether these are surely the moves, so that they may be called wrong
    has_unexplained_digit: bool = False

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
        tables = tables_of(pieces.texts, self.pattern)
        claims, strays, doubtful = self.sort_out(tables, pieces.texts)
        move_lines = [pieces.lines[place] for place in claims]
        aside = set(pieces.lines).difference(move_lines)
        return Moves(
            claims=list(claims.values()),
            lines=move_lines,
            aside=len(aside),
            naming_pegs=sorted(aside.intersection(pieces.lines[place] for place in strays)),
            doubtful=None if doubtful is None else pieces.lines[doubtful],
            is_uniform=any(
                len(table.rows) == len(claims) for table in tables if table.shape in self.models
            ),
        )

    def sort_out(
        self, tables: list[Table], texts: list[str]
    ) -> tuple[Claims, list[int], int | None]:
        """The moves, the places of the strays, and that of one that leaves the moves in doubt."""
        claims: Claims = {}
        strays: list[OtherLine] = []
        for table in tables:
            if model := self.models.get(table.shape):
                claims.update(zip(table.places, self._claims(model, table.rows)))
            elif table.shape not in self.commentary:
                strays += self._strays(table, texts)
        if not claims:
            return {}, [], None
        claims, doubtful = _with_strays(_in_order(claims), strays, texts)
        return claims, [stray.place for stray in strays], doubtful

    def _claims(self, model: Table, rows: list[Fields]) -> list[ClaimedMove]:
        source, target = model.peg_columns
        disk = self.disk_columns.get(model.shape, disk_column(model, {}))

        @cache  # a long solution is the same few moves, over and over
        def claim(said: str, *pegs: str) -> ClaimedMove:
            number = number_in(said)
            names = (self.names.get(peg.lower()) or model.full_name(peg) for peg in pegs)
            return ClaimedMove((said or None) if number is None else number, *names)

        return [claim("" if disk is None else row[disk], row[source], row[target]) for row in rows]

    def _strays(self, table: Table, texts: list[str]) -> Iterator[OtherLine]:
        """The rows of some other table that may be moves."""
        for place, fields in zip(table.places, table.rows):
            for model in self.models.values():
                stray = self._with_odd_field(model, place, texts[place])
                if stray := stray or self._with_other_ends(model, table, place, fields):
                    break
            if stray := stray or self._in_other_words(table, place, fields):
                yield stray

    def _known_pegs(self, table: Table, fields: Fields) -> int:
        """How many of a row's two pegs are among the moves' pegs."""
        return sum(fields[index].lower() in self.names for index in table.peg_columns)

    def _with_odd_field(self, model: Table, place: int, text: str) -> OtherLine | None:
        """A line like "A -> nowhere", or "Disk one from A to C"."""
        if not (model.is_directed and (found := model.lookalike.fullmatch(text[:300]))):
            return None
        fields = found.groups()
        same_kinds = tuple(field[0].isdigit() for field in fields) == model.numeric
        has_words = any(map(str.isalpha, "".join(model.words)))
        if not (self._known_pegs(model, fields) or (same_kinds and has_words)):
            return None
        (claim,) = self._claims(model, [fields])
        if isinstance(claim.disk, str):
            claim = claim._replace(disk=None)
        return OtherLine(place, claim, Likeness.WHOLE)

    def _with_other_ends(
        self, model: Table, table: Table, place: int, fields: Fields
    ) -> OtherLine | None:
        """A line like "First A to C", among lines like "Then A to B"."""
        if (columns := table.columns_like(model)) is None:
            return None
        own = fields[columns]
        pegs = [name.lower() for name in fields if name.lower() in self.names]
        # "Pegs: A B C" is no "B C", and "Pegs: 1 2 3" is no "Move 1 2 3".
        is_a_list_of_pegs = len(set(pegs)) > 2 and (own != fields or pegs == sorted(pegs))
        if self._known_pegs(model, own) < 2 or (is_a_list_of_pegs and not table.is_directed):
            return None
        return OtherLine(place, self._claims(model, [own])[0], Likeness.PART)

    def _in_other_words(self, table: Table, place: int, fields: Fields) -> OtherLine | None:
        """A line that names two of the pegs in words of its own."""
        if not (table.is_directed or table.is_clear):
            return None
        unnamed_pegs = max(0, 3 - len(self.names))
        if self._known_pegs(table, fields) + unnamed_pegs < 2:
            return None
        likeness = Likeness.DIRECTED if table.is_directed else Likeness.NONE
        return OtherLine(place, self._claims(table, [fields])[0], likeness)
