"""The marks of a class: as a table, and as a summary for each exercise."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from ...checking.verdict import BASE_CASE, RECURSIVE_CASE
from ...files import write_whole
from ...messages import tr
from ...words import joined
from .marks import Column, MarksRow, Result

_ENCODING = "utf-8-sig"  # without the byte-order mark, Excel reads Chinese names as Latin letters
# The same in every language: a table of marks is known by them.
_FIRST_COLUMNS = ["file", "notebook"]
_SIGNS = {Result.RIGHT: "1", Result.WRONG: "0", Result.NOT_ATTEMPTED: "0", Result.NOT_JUDGED: "?"}
_MOST_NAMED = 3  # of the files that need the same thing


def is_table(path: Path) -> bool:
    """Whether it is a table of marks, as this module wrote it or as a spreadsheet saved it."""
    opening = b""
    with suppress(OSError), path.open("rb") as file:
        opening = file.read(2000).replace(b"\0", b"")
    return bool(re.search(r"\W+".join(_FIRST_COLUMNS).encode(), opening, re.IGNORECASE))


def _free_name(path: Path, word: str) -> Path:
    names = (path.with_stem(f"{path.stem}-{word}-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def require_room(path: Path) -> None:
    """Raises at once if the table could not be written, or would take the name of other work."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        path.open("r+b").close()  # Excel locks a file that it has open
        if path.stat().st_size and path.suffix.lower() != ".csv" and not is_table(path):
            raise ValueError(
                tr(
                    "{path} is not a table of marks, so it is left alone. Choose another name"
                    " with -o.",
                    path=path,
                )
            )
    trial = _free_name(path, "old")
    try:
        write_whole(trial, _table([]))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    trial.unlink()


def _as_text(text: str) -> str:
    """A spreadsheet takes a field that starts with one of these for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _columns(rows: list[MarksRow]) -> list[Column]:
    """Each exercise that was set, for the notebooks that were handed in."""
    columns = dict.fromkeys(column for row in rows for column in row.marks)
    return sorted(columns, key=lambda column: column.notebook)


def _table(rows: list[MarksRow]) -> bytes:
    """A mark is 1 or 0, or ? if it was not judged. Another notebook's is empty."""
    columns = _columns(rows)
    last = [tr("total"), tr("out of"), tr("what went wrong")]
    uses = Counter([*_FIRST_COLUMNS, *last, *(name for _, name in columns)])
    heads = [f"{name} ({notebook})" if uses[name] > 1 else name for notebook, name in columns]
    lines = [[*_FIRST_COLUMNS, *heads, *last]]
    for row in rows:
        signs = {column: _SIGNS[mark.result] for column, mark in row.marks.items()}
        marks = [signs.get(column, "") for column in columns]
        sums = [str(row.count(Result.RIGHT)), str(row.out_of)] if row.notebooks else ["", ""]
        lines.append([row.file, " + ".join(row.notebooks), *marks, *sums, " | ".join(row.faults)])
    csv.writer(text := io.StringIO()).writerows([*map(_as_text, line)] for line in lines)
    return text.getvalue().encode(_ENCODING, errors="replace")


def write_table(path: Path, rows: list[MarksRow]) -> list[str]:
    """Writes the CSV file, and keeps the one that was there. Gives what to tell the teacher."""
    said = []
    try:
        if path.exists():
            write_whole(kept := _free_name(path, "old"), path.read_bytes())
            said.append(tr("The table that was there is now {path}", path=kept))
        write_whole(path, _table(rows))
    except PermissionError:  # it has been opened in Excel since marking began
        said = [tr("{path} cannot be replaced.", path=path)]
        path = _free_name(path, "new")
        write_whole(path, _table(rows))
    return [*said, tr("Wrote {path}", path=path)]


def summary(rows: list[MarksRow]) -> Iterator[str]:
    """For each exercise, how many passed, which part went wrong, and the commonest mistake.

    Mistakes count as one if their statements are alike: the same wrong answer to the same input.
    """
    for column in _columns(rows):
        marks = [row.marks[column] for row in rows if column in row.marks]
        results = Counter(mark.result for mark in marks)
        parts = Counter(mark.part for mark in marks)
        judged = len(marks) - results[Result.NOT_JUDGED]
        blanks = {"name": column.exercise, "passed": results[Result.RIGHT], "total": judged}
        said = [tr("{name}: {passed} of {total} passed.", **blanks)]
        if number := results[Result.NOT_ATTEMPTED]:
            said.append(tr("Not attempted: {count}.", count=number))
        if number := results[Result.NOT_JUDGED]:
            said.append(tr("Not judged: {count}.", count=number))
        if number := parts[BASE_CASE]:
            said.append(tr("Wrong in the base case: {count}.", count=number))
        if number := parts[RECURSIVE_CASE]:
            said.append(tr("Wrong in the recursive case: {count}.", count=number))
        verdicts = (mark.words for mark in marks if mark.result is Result.WRONG)
        for words, times in Counter(verdicts).most_common(1):
            mistake = " ".join(words.split())
            said.append(tr("Commonest mistake ({count}): {mistake}", count=times, mistake=mistake))
        yield joined(*said)


def advice(rows: list[MarksRow]) -> Iterator[str]:
    """Each reason why some work has no mark, once, with the files that it concerns."""
    for words in dict.fromkeys(words for row in rows for words in row.advice):
        files = [row.file for row in rows if words in row.advice]
        names = ", ".join(files[:_MOST_NAMED])
        if more := len(files[_MOST_NAMED:]):
            names = tr("{names} and {count} more", names=names, count=more)
        yield f"{names}: {' '.join(words.split())}"
