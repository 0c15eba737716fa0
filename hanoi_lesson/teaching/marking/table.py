"""The marks of a class: as a table, and as a summary for each exercise."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ...files import write_whole
from ...messages import tr
from ...words import joined, shorten
from .submissions import Row

_ENCODING = "utf-8-sig"  # without the byte-order mark, Excel reads Chinese names as Latin letters
# The same in every language: a table of marks is known by them.
_FIRST_COLUMNS = ["file", "notebook"]


def is_table(path: Path) -> bool:
    """Whether it is a table of marks, as this module wrote it or as a spreadsheet saved it."""
    with path.open("rb") as file:
        opening = file.read(2000).replace(b"\0", b"")
    return bool(re.search(r"\W+".join(_FIRST_COLUMNS).encode(), opening, re.IGNORECASE))


def require_room(path: Path) -> None:
    """Raises at once if the table could not be written, or would take the name of other work."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        path.open("ab").close()  # Excel locks a file that it has open
        if path.stat().st_size and path.suffix.lower() != ".csv" and not is_table(path):
            raise ValueError(
                tr(
                    "{path} is not a table of marks, so it is left alone. Choose another name"
                    " with -o.",
                    path=path,
                )
            )


def _as_text(text: str) -> str:
    """A spreadsheet takes a field that starts with one of these for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _columns(rows: list[Row]) -> list[tuple[str, str]]:
    """Each exercise that was set, with its notebook, for the notebooks that were handed in."""
    exercises = {row.notebook: row.exercises for row in rows}
    return [(notebook, name) for notebook in sorted(exercises) for name in exercises[notebook]]


def _table(rows: list[Row]) -> bytes:
    """A mark is 1 or 0; another notebook's is empty."""
    columns = _columns(rows)
    last = [tr("total"), tr("out of"), tr("what went wrong")]
    uses = Counter([*_FIRST_COLUMNS, *last, *(name for _, name in columns)])
    heads = [f"{name} ({notebook})" if uses[name] > 1 else name for notebook, name in columns]
    lines = [[*_FIRST_COLUMNS, *heads, *last]]
    for row in rows:
        marks = [str(int(name in row.passed)) * (book == row.notebook) for book, name in columns]
        total = str(len(row.passed))
        most = str(len(row.exercises)) if row.notebook else ""
        lines.append([row.file, row.notebook, *marks, total, most, " | ".join(row.faults)])
    csv.writer(text := io.StringIO()).writerows([*map(_as_text, line)] for line in lines)
    return text.getvalue().encode(_ENCODING, errors="replace")


def write_table(path: Path, rows: list[Row]) -> Path | None:
    """Writes the CSV file. Gives the new name of the one that was there, if there was one."""
    names = (path.with_stem(f"{path.stem}-old-{number}") for number in count(1))
    kept = next(name for name in names if not os.path.lexists(name)) if path.exists() else None
    if kept:
        write_whole(kept, path.read_bytes())
    write_whole(path, _table(rows))
    return kept


def summary(rows: list[Row]) -> Iterator[str]:
    """For each exercise, how many passed, and the commonest mistake.

    Mistakes count as one if their verdicts open alike: the same wrong answer to the same input.
    """
    for notebook, name in _columns(rows):
        handed_in = [row for row in rows if row.notebook == notebook]
        passed = sum(name in row.passed for row in handed_in)
        verdicts = (row.mistakes[name] for row in handed_in if name in row.mistakes)
        mistakes = Counter(verdict.partition("\n")[0] for verdict in verdicts)
        blanks = {"name": name, "passed": passed, "total": len(handed_in)}
        parts = [tr("{name}: {passed} of {total} passed.", **blanks)]
        if untried := len(handed_in) - passed - mistakes.total():
            parts.append(tr("Not attempted: {count}.", count=untried))
        for words, times in mistakes.most_common(1):
            mistake = shorten(words, 200)
            parts.append(tr("Commonest mistake ({count}): {mistake}", count=times, mistake=mistake))
        yield joined(*parts)
