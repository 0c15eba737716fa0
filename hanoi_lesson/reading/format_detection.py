"""Settles the `Format` of a program's output, once, from its opening lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from math import log2
from typing import NamedTuple

from ..words import shorten
from .fields import field_patterns
from .numbering import disk_column, has_odd_number, numbering_of
from .pegs import disks_moved, is_solution, likely_disks, on_track, pegs_in
from .table import Format, Table, pieces_of
from .text import Unreadable, shows_positions
from .wordings import Wording, sort_lines

_SAMPLE = 150  # lines
# Between moves that share a line: a tag, brackets, a semicolon or bar, quotes, a comma (first,
# outside
# brackets only), a full stop, or just a space.
_SEPARATORS = [
    r"(?i)<br ?/?>|</\w+>|\\n",
    r"(?<=[)\]}])\W*?(?=\w*[(\[{])",
    r"[;|]",
    r"""['"], ?['"]""",
    r",(?![^()]{0,80}\))",
    ",",
    r",|\band\b",
    r"\.\s",
]
# Not so as to part a move from its disk.
_SEPARATORS += [r"(?<=\w)(?<!dis[ck])\s+(?=\w)(?!dis[ck])"]


class Known(NamedTuple):
    """What is known before reading."""

    disks: int | None = None
    pegs: Sequence[str] = ()
    target: str | None = None


class DetectedFormat(NamedTuple):
    format: Format
    plain: bool  # whether these are surely the moves, so that they may be called wrong
    directed: bool  # whether they say which way they go. If not, the source is taken to come first
    # Whether there is one move, beside a number that would be wrong if it were the disk's.
    odd_number: bool


class _Candidate(NamedTuple):
    format: Format
    table: Table  # of the sample, by the indexes of its pieces
    solved: bool  # whether that is a shortest solution, or the start of a long one
    plain: bool
    crowded: str | None  # a line that holds several moves, if one does
    directed: bool
    odd_number: bool

    @property
    def convincing(self) -> bool:
        """One move is a solution whatever it is, so it takes more."""
        return self.solved and len(self.table.claims) > 1

    @property
    def points_line_after_line(self) -> bool:
        """Whether most lines lead from one peg to another. No other reading is then tried."""
        return self.directed and max(1, self.table.aside) < len(self.table.claims)

    @property
    def score(self) -> tuple[int, ...]:
        several = len(self.table.claims) > 1
        return self.convincing, self.plain and several, on_track(self.table.claims), several


def _spellings(wordings: list[Wording], pegs: Sequence[str]) -> dict[str, str]:
    fields = [(w, row[index]) for w in wordings for row in w.rows[:30] for index in w.choices[0]]
    return {field.lower(): wording.name(field) for wording, field in reversed(fields)} | {
        p.lower(): p for p in pegs
    }


def _repeated(wordings: list[Wording], pieces: list[str]) -> list[Wording]:
    """Those that name two pegs again and again.

    One that has a word where another has its disk's number is not new.
    """
    found = [wording for wording in wordings if len(wording.rows) > 1 and wording.choices]
    numbered = [wording.lookalike for wording in found if wording.disk_label is not None]
    return [
        w
        for w in found
        if w.disk_label is not None or not any(n.match(pieces[w.places[0]]) for n in numbered)
    ]


def _drops_disk_one(moves: int, dropped: list[Wording]) -> bool:
    """Whether the dropped lines may be disk 1's moves, which leaves a smaller solution."""
    return any(moves < len(wording.rows) <= 2 * moves for wording in dropped)


def _is_only_a_part(table: Table, dropped: list[Wording], pieces: list[str]) -> bool:
    """Whether the one move that was found is beside other lines that look like moves."""
    if len(table.claims) > 1:
        return False
    source = str(table.claims[0].source)
    if re.search(r"\d", source):
        return bool(dropped)
    others = (piece for index, piece in enumerate(pieces) if index not in table.lines)
    twice = any(len(re.findall(rf"\b{re.escape(source)}\b", piece)) > 1 for piece in others)
    return twice or any(not wording.numeric[wording.choices[0][0]] for wording in dropped)


def _candidates(
    pieces: list[str], blank: Format, known: Known
) -> Iterator[tuple[tuple[int, ...], _Candidate]]:
    """A ranked format for each choice of the wordings that could be debugging lines."""
    wordings = sort_lines(pieces, blank.pattern)
    repeated = _repeated(wordings, pieces)
    for dropped in (list(some) for count in range(5) for some in combinations(repeated[:4], count)):
        kept = [wording for wording in repeated if wording not in dropped]
        format = replace(
            blank, moves={w.key: w for w in kept}, commentary=frozenset(w.key for w in dropped)
        )
        format = replace(format, names=_spellings(kept, known.pegs))
        table = format.gather(wordings, pieces, range(len(pieces)))
        moves, track = len(table.claims), on_track(table.claims)
        solved = is_solution(table.claims) or (len(pieces) == _SAMPLE and track == moves > 7)
        if (
            moves
            and not _drops_disk_one(moves, dropped)
            and not _is_only_a_part(table, dropped, pieces)
        ):
            used = kept or [wording for wording in wordings if {*wording.places} & {*table.lines}]
            linked = all(wording.linked for wording in used)
            only_pair = all(len(wording.choices) == 1 for wording in used) and 2 * moves >= len(
                pieces
            )
            plain = (linked or only_pair or track > 2) and (bool(kept) or len(pieces) < 8 + moves)
            # A wrong cut leaves only scraps.
            plain = plain and (blank.separator is None or track > 1)
            crowded = next((pieces[wording.places[0]] for wording in used if wording.crowded), None)
            naming_pegs = (w for w in wordings if w.places[0] in (*table.lines, *table.naming_pegs))
            odd_number = moves == 1 and any(map(has_odd_number, naming_pegs))
            yield (
                (solved, track, linked, moves),
                _Candidate(format, table, solved, plain, crowded, linked, odd_number),
            )


def _separators(lines: list[str]) -> list[str]:
    """What may part moves that share a line.

    The word or number that opens each may, as "Step" and "2)" do. "From" will not do, since it
    would cut a move out of "Moved 3 disks from A to C".
    """
    busiest = max(
        map(str.strip, lines),
        default="",
        key=lambda line: (line.count(line.split(" ")[0] + " "), len(line)),
    )
    opening = re.match(r"(?i)(?!from)([^\W\d]{2,}|\d+[.):]) ", busiest)
    before_each = (
        [" (?={} )".format(re.sub(r"\d+", r"\\d+", re.escape(opening[1])))] if opening else []
    )
    # The last is for "A → C (disk 1) A → B (disk 2)".
    marks = [*_SEPARATORS, *before_each, r"(?<=\))\s"]
    return [mark for mark in marks if any(re.search(mark, line) for line in lines)]


def _readings(lines: list[str], known: Known) -> Iterator[_Candidate]:
    """The best format for each way to cut the lines and find their fields, plainest first."""
    for separator in [None, *_separators(lines)]:
        indexes, pieces = pieces_of(lines, separator)
        pieces = pieces[:_SAMPLE]
        for pattern in field_patterns(pieces, known.pegs, known.target):
            blank = Format(separator, pattern, any_sentence=known.disks == 1)
            _, best = max(
                _candidates(pieces, blank, known), key=lambda pair: pair[0], default=((), None)
            )
            if best is None:
                continue
            parts_two_moves = len({indexes[at] for at in best.table.lines}) < len(best.table.lines)
            if not separator or parts_two_moves or best.convincing:
                yield best
                if best.plain and len(best.table.claims) > 1:
                    break


def _with_disks(best: _Candidate, lines: list[str], n: int) -> Format:
    moved = disks_moved(best.table.claims[:64])
    by_place = dict(zip(best.table.lines, moved))
    columns = {key: disk_column(wording, by_place, n) for key, wording in best.format.moves.items()}
    format = replace(best.format, disk_columns=columns)
    return replace(
        format,
        numbering=numbering_of([claim.disk for claim in format.read(lines).claims], moved, n),
    )


def _badly_cut(best: _Candidate, lines: list[str]) -> str | None:
    """A line of several moves that leaves a scrap with a peg's name in it.

    That may be part of a move that was lost.
    """
    indexes, pieces = pieces_of(lines, best.format.separator)
    moves_on = Counter(indexes[at] for at in best.table.lines)
    pegs = {word.lower() for peg in pegs_in(best.table.claims) for word in str(peg).split()}
    for at, piece in enumerate(pieces[:_SAMPLE]):
        if (
            moves_on[indexes[at]] > 1
            and at not in best.table.lines
            and pegs & {*re.findall(r"\w+", piece.lower())}
        ):
            return lines[indexes[at]].strip()
    return None


def detect_format(lines: list[str], known: Known) -> DetectedFormat:
    """The format of these lines. Raises Unreadable if no moves can be made out."""
    sample, best = [line[:20_000] for line in lines[: 3 * _SAMPLE]], None
    for candidate in _readings(sample, known):
        # Two scraps of a banner are not moves.
        enough = 2 if candidate.plain or not (best and best.plain) else 3
        surer = best and candidate.plain and not best.plain and candidate.table == best.table
        if (
            best is None
            or surer
            or (len(candidate.table.claims) >= enough and candidate.score > best.score)
        ):
            best = candidate
        if (best.convincing or best.points_line_after_line) and not best.crowded:
            break
    if best is None or not (best.plain or best.solved):
        raise Unreadable("positions" if shows_positions(lines) else "no moves")
    if not best.convincing and (line := best.crowded or _badly_cut(best, sample)):
        raise Unreadable("run together", text=shorten(line, 70))
    moves, sampled = len(best.table.claims), len(best.table.claims) + best.table.aside
    in_all = (
        moves * len(pieces_of(lines, best.format.separator)[1]) / _SAMPLE
        if sampled == _SAMPLE
        else 0
    )
    n = known.disks or (round(log2(in_all)) if in_all else likely_disks(best.table.claims))
    return DetectedFormat(_with_disks(best, sample, n), best.plain, best.directed, best.odd_number)
