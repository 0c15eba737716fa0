"""Finds the handed-in notebooks, and marks each against the teacher's notebook that it is from."""

import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from nbformat import NotebookNode

from ...cell_log import defined
from ...messages import language, tr
from ...words import shorten
from ..exercises import exercises_of
from ..languages import read_translated, source_folder, translated_source
from ..notebooks import cell_name, notebooks_in, read_notebook, tags
from ..used_files import files_used
from .grading import Assignment, grade

_MOST_AT_ONCE = 8  # processes, at about 70 MB each


@dataclass
class Row:
    file: str
    notebook: str = ""
    exercises: list[str] = field(default_factory=list)  # those that were set
    passed: set[str] = field(default_factory=set)
    mistakes: dict[str, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


def _assignment(path: Path) -> Assignment:
    notebook = read_translated(path)
    files = dict[str, bytes]()
    for cell in notebook.cells:
        if cell.cell_type == "code" and not tags(cell) & {"solution", "answer"}:
            files |= files_used(cell.source, path.parent)[0]
    return Assignment(path.stem, notebook, [e for e in exercises_of(notebook) if e.checks], files)


def assignments_in(folder: Path) -> list[Assignment]:
    """The notebooks that have exercises with checks."""
    if not (
        found := [
            one for one in map(_assignment, notebooks_in(source_folder(folder))) if one.exercises
        ]
    ):
        raise ValueError(
            tr(
                "No notebook in {folder} has a cell tagged exercise, with a cell tagged check"
                " below it.",
                folder=folder,
            )
        )
    return found


def names_set(only: list[str] | None, assignments: list[Assignment]) -> set[str]:
    """The exercises to mark: those typed after --only, with or without commas; or else all."""
    known = {e.name for assignment in assignments for e in assignment.exercises}
    if not only:
        return known
    by_case = {name.lower(): name for name in known} | {name: name for name in known}
    typed = re.findall(r"[^\s,，;、]+", " ".join(only)) or [""]
    for name in typed:
        if name not in by_case and name.lower() not in by_case:
            raise ValueError(
                tr(
                    "No exercise is called {name}. The nearest names are {nearest}.",
                    name=name,
                    nearest=", ".join(get_close_matches(name, sorted(known), cutoff=0)),
                )
            )
    return {by_case.get(name) or by_case[name.lower()] for name in typed}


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


def _likeness(work: NotebookNode, assignment: Assignment) -> int:
    """How many of its exercises the work names, and how many of its cells it has."""
    code = [cell.source for cell in work.cells if cell.cell_type == "code"]
    names = {name for source in code for name in defined(source)}
    own = {cell.source for cell in assignment.notebook.cells if cell.source.strip()}
    shared = own & {cell.source for cell in work.cells}
    return sum(exercise.name in names for exercise in assignment.exercises) + len(shared)


def _remarks(work: NotebookNode, assignment: Assignment, row: Row) -> Iterator[str]:
    """Why some exercises may have no mark."""
    names = {exercise.name for exercise in assignment.exercises}
    if not row.exercises:
        yield tr("This notebook has none of the exercises that were set.")
    if untried := [name for name in row.exercises if name not in {*row.passed, *row.mistakes}]:
        yield tr("Not attempted: {names}.", names=", ".join(untried))
    for number, cell in enumerate(work.cells, 1):
        own = defined(cell.source)
        if "exercise" in tags(cell) and cell.cell_type != "code":
            yield tr("{cell}: It is no longer a code cell.", cell=cell_name(number, cell))
        elif "exercise" in tags(cell) and own and names.isdisjoint(own):
            yield tr(
                "{cell}: No exercise has this name. It was renamed, or is from another version.",
                cell=cell_name(number, cell),
            )


def _row(folder: Path, assignments: list[Assignment], names: set[str], path: Path) -> Row:
    row = Row(path.relative_to(folder).as_posix())
    try:
        work = read_notebook(path, sources_only=True)
        for cell in work.cells:  # a class may mix the editions
            cell.source = translated_source(cell.source, language())
        assignment = max(assignments, key=partial(_likeness, work))
        if not _likeness(work, assignment):
            raise ValueError(tr("It has none of the lesson's exercises."))
        cells = [
            (cell_name(number, cell), cell.source)
            for number, cell in enumerate(work.cells, 1)
            if cell.cell_type == "code"
        ]
        row.passed, row.mistakes, faults = grade(cells, assignment, names)
        row.notebook = assignment.name
        row.exercises = [e.name for e in assignment.exercises if e.name in names]
        faults = [*faults[:20], *(f"{name}: {words}" for name, words in row.mistakes.items())]
        row.faults = [shorten(" ".join(fault.split()), 300) for fault in faults]
        row.faults += _remarks(work, assignment, row)
    except (ValueError, OSError) as error:
        row.faults = [str(error).replace(str(path), tr("The file"))]
    return row


def marked(
    folder: Path, paths: list[Path], assignments: list[Assignment], names: set[str]
) -> Iterator[Row]:
    """A row for each file, in order, as soon as it is ready."""
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE)) as pool:
        yield from pool.map(partial(_row, folder, assignments, names), paths)
