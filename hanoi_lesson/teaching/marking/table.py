"""Marks a folder of handed-in notebooks, as a table."""

import csv
import io
import os
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from nbformat import NotebookNode

from ...messages import tr
from ..exercises import Exercise, defined, exercises_of
from ..notebooks import cell_name, notebooks_in, read_notebook, tags
from .grading import grade

_ENCODING = "utf-8-sig"  # without the byte-order mark, Excel reads Chinese names as Latin letters
# The same in every language: a table of marks is known by them.
_FIRST_COLUMNS = ["file", "notebook"]
_MOST_AT_ONCE = 8  # kernels, at about 100 MB each


@dataclass
class Assignment:
    """One of the teacher's notebooks."""

    name: str
    notebook: NotebookNode
    exercises: list[Exercise]

    def likeness(self, work: NotebookNode) -> int:
        """How many of its exercises the work names, and how many of its cells it has."""
        names = {
            name for cell in work.cells if cell.cell_type == "code" for name in defined(cell.source)
        }
        own = {cell.source for cell in self.notebook.cells if cell.source.strip()}
        return sum(e.names[0] in names for e in self.exercises) + len(
            own & {cell.source for cell in work.cells}
        )


@dataclass
class Row:
    file: str
    assignment: Assignment | None = None
    passed: set[str] = field(default_factory=set)
    faults: list[str] = field(default_factory=list)


def assignments_in(folder: Path) -> list[Assignment]:
    """The notebooks that have exercises with checks."""
    notebooks = {path.stem: read_notebook(path) for path in notebooks_in(folder)}
    assignments = [
        Assignment(name, book, [e for e in exercises_of(book) if e.check])
        for name, book in notebooks.items()
    ]
    if not any(assignment.exercises for assignment in assignments):
        raise ValueError(
            tr(
                "No notebook in {folder} has a cell tagged exercise, with a cell tagged check"
                " below it.",
                folder=folder,
            )
        )
    return [assignment for assignment in assignments if assignment.exercises]


def handed_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """The notebooks at any depth, and the other files.

    Some browsers save a notebook as work.ipynb.json.
    """
    if not folder.is_dir():
        raise ValueError(
            tr(
                "{folder} is not a folder. If the notebooks came in a zip file, unpack it first.",
                folder=folder,
            )
        )
    found: dict[bool, list[Path]] = {True: [], False: []}
    for path in sorted(folder.rglob("*")):
        is_litter = any(
            part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts
        )
        if path.is_file() and not is_litter:
            found[path.name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))].append(path)
    if not found[True]:
        raise ValueError(
            tr(
                "There are no notebooks in {folder}. If they came in a zip file, unpack it first.",
                folder=folder,
            )
        )
    return found[True], found[False]


def _remarks(work: NotebookNode, assignment: Assignment, attempted: set[str]) -> Iterator[str]:
    """Why some exercises may have no mark."""
    names = [exercise.names[0] for exercise in assignment.exercises]
    if untried := [name for name in names if name not in attempted]:
        yield tr("Not attempted: {names}.", names=", ".join(untried))
    for number, cell in enumerate(work.cells, 1):
        if "exercise" in tags(cell) and cell.cell_type != "code":
            yield tr("{cell}: It is no longer a code cell.", cell=cell_name(number, cell))
        elif (
            "exercise" in tags(cell)
            and defined(cell.source)
            and set(names).isdisjoint(defined(cell.source))
        ):
            yield tr(
                "{cell}: No exercise has this name. It was renamed, or is from another version.",
                cell=cell_name(number, cell),
            )


def _row(folder: Path, assignments: list[Assignment], path: Path) -> Row:
    row = Row(path.relative_to(folder).as_posix())
    try:
        work = read_notebook(path)
        assignment = max(assignments, key=lambda assignment: assignment.likeness(work))
        if not assignment.likeness(work):
            raise ValueError(tr("It has none of the lesson's exercises."))
        row.assignment, teachers = (
            assignment,
            {cell.source.strip() for cell in assignment.notebook.cells} | {""},
        )
        answers = {
            cell_name(number, cell): cell.source
            for number, cell in enumerate(work.cells, 1)
            if cell.cell_type == "code" and cell.source.strip() not in teachers
        }
        attempted = {name for source in answers.values() for name in defined(source)}
        outcome = grade(
            answers,
            [e for e in assignment.exercises if e.names[0] in attempted],
            assignment.notebook,
        )
        row.passed = outcome.passed
        row.faults = [
            *(f"{name}: {fault}" for name, fault in outcome.faults.items()),
            *_remarks(work, assignment, attempted),
        ]
    except (ValueError, OSError) as error:
        row.faults = [str(error).replace(str(path), tr("The file"))]
    return row


def marked(folder: Path, paths: list[Path], assignments: list[Assignment]) -> Iterator[Row]:
    """A row for each file, in order, as soon as it is ready."""
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE)) as pool:
        yield from pool.map(partial(_row, folder, assignments), paths)


def is_table(path: Path) -> bool:
    """Whether it is a table of marks that this module wrote."""
    with path.open("rb") as file:
        return file.read(100).startswith(",".join(_FIRST_COLUMNS).encode(_ENCODING))


def require_room(path: Path) -> None:
    """Raises at once if the table could not be written, or would replace other work."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        path.open("ab").close()  # Excel locks a file that it has open
        if path.stat().st_size and not is_table(path):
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


def table(rows: list[Row], assignments: list[Assignment]) -> bytes:
    """CSV, with columns for the notebooks that were handed in.

    A mark is 1 or 0; another notebook's is empty.
    """
    used = [
        assignment
        for assignment in assignments
        if any(row.assignment is assignment for row in rows)
    ]
    columns = [
        (assignment, exercise.names[0]) for assignment in used for exercise in assignment.exercises
    ]
    last = [tr("total"), tr("out of"), tr("what went wrong")]
    uses = Counter([*_FIRST_COLUMNS, *last, *(name for _, name in columns)])
    lines = [
        [
            *_FIRST_COLUMNS,
            *(f"{name} ({p.name})" if uses[name] > 1 else name for p, name in columns),
            *last,
        ]
    ]
    for row in rows:
        marks = [
            str(int(name in row.passed)) if assignment is row.assignment else ""
            for assignment, name in columns
        ]
        name, most = (
            (row.assignment.name, str(len(row.assignment.exercises)))
            if row.assignment
            else ("", "")
        )
        lines.append([row.file, name, *marks, str(marks.count("1")), most, " | ".join(row.faults)])
    csv.writer(text := io.StringIO()).writerows([*map(_as_text, line)] for line in lines)
    return text.getvalue().encode(_ENCODING, errors="replace")
