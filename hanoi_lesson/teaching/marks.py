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

from .exercises import Exercise, defined, exercises_of
from .grading import grade
from .notebooks import cell_name, notebooks_in, read_notebook, tags

_ENCODING = "utf-8-sig"  # without the byte-order mark, Excel reads Chinese names as Latin letters
_FIRST_COLUMNS = ["file", "notebook"]
_MOST_AT_ONCE = 8  # kernels, at about 100 MB each


@dataclass
class Paper:
    """One of the teacher's notebooks."""

    name: str
    notebook: NotebookNode
    exercises: list[Exercise]

    def likeness(self, work: NotebookNode) -> int:
        """How many of its exercises the work names, and how many of its cells it has."""
        names = {name for cell in work.cells if cell.cell_type == "code" for name in defined(cell.source)}
        own = {cell.source for cell in self.notebook.cells if cell.source.strip()}
        return sum(e.names[0] in names for e in self.exercises) + len(own & {cell.source for cell in work.cells})


@dataclass
class Row:
    file: str
    paper: Paper | None = None
    passed: set[str] = field(default_factory=set)
    faults: list[str] = field(default_factory=list)


def papers_in(folder: Path) -> list[Paper]:
    """The notebooks that have exercises with checks."""
    notebooks = {path.stem: read_notebook(path) for path in notebooks_in(folder)}
    papers = [Paper(name, book, [e for e in exercises_of(book) if e.check]) for name, book in notebooks.items()]
    if not any(paper.exercises for paper in papers):
        raise ValueError(f"No notebook in {folder} has a cell tagged exercise, with a cell tagged check below it.")
    return [paper for paper in papers if paper.exercises]


def handed_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """The notebooks at any depth, and the other files. Some browsers save a notebook as work.ipynb.json."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. If the notebooks came in a zip file, unpack it first.")
    found: dict[bool, list[Path]] = {True: [], False: []}
    for path in sorted(folder.rglob("*")):
        is_litter = any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
        if path.is_file() and not is_litter:
            found[path.name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))].append(path)
    if not found[True]:
        raise ValueError(f"There are no notebooks in {folder}. If they came in a zip file, unpack it first.")
    return found[True], found[False]


def _remarks(work: NotebookNode, paper: Paper, attempted: set[str]) -> Iterator[str]:
    """Why some exercises may have no mark."""
    names = [exercise.names[0] for exercise in paper.exercises]
    if untried := [name for name in names if name not in attempted]:
        yield f"Not attempted: {', '.join(untried)}."
    for number, cell in enumerate(work.cells, 1):
        if "exercise" in tags(cell) and cell.cell_type != "code":
            yield f"{cell_name(number, cell)}: It is no longer a code cell."
        elif "exercise" in tags(cell) and defined(cell.source) and set(names).isdisjoint(defined(cell.source)):
            yield f"{cell_name(number, cell)}: No exercise has this name. It was renamed, or is from another version."


def _row(folder: Path, papers: list[Paper], path: Path) -> Row:
    row = Row(path.relative_to(folder).as_posix())
    try:
        work = read_notebook(path)
        paper = max(papers, key=lambda paper: paper.likeness(work))
        if not paper.likeness(work):
            raise ValueError("It has none of the lesson's exercises.")
        row.paper, teachers = paper, {cell.source.strip() for cell in paper.notebook.cells} | {""}
        answers = {
            cell_name(number, cell): cell.source
            for number, cell in enumerate(work.cells, 1)
            if cell.cell_type == "code" and cell.source.strip() not in teachers
        }
        attempted = {name for source in answers.values() for name in defined(source)}
        outcome = grade(answers, [e for e in paper.exercises if e.names[0] in attempted], paper.notebook)
        row.passed = outcome.passed
        row.faults = [
            *(f"{name}: {fault}" for name, fault in outcome.faults.items()),
            *_remarks(work, paper, attempted),
        ]
    except (ValueError, OSError) as error:
        row.faults = [str(error).replace(str(path), "The file")]
    return row


def marked(folder: Path, paths: list[Path], papers: list[Paper]) -> Iterator[Row]:
    """A row for each file, in order, as soon as it is ready."""
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE)) as pool:
        yield from pool.map(partial(_row, folder, papers), paths)


def is_table(path: Path) -> bool:
    """Whether it is a table of marks that this module wrote."""
    with path.open("rb") as file:
        return file.read(100).startswith(",".join(_FIRST_COLUMNS).encode(_ENCODING))


def require_room(path: Path) -> None:
    """Fails now, and not when the marking is done, if the table could not be written or would replace other work."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        path.open("ab").close()  # Excel locks a file that it has open
        if path.stat().st_size and not is_table(path):
            raise ValueError(f"{path} is not a table of marks, so it is left alone. Choose another name with -o.")


def _as_text(text: str) -> str:
    """A spreadsheet takes a field that starts with one of these for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def table(rows: list[Row], papers: list[Paper]) -> bytes:
    """CSV, with columns for the notebooks that were handed in. A mark is 1 or 0; another notebook's is empty."""
    used = [paper for paper in papers if any(row.paper is paper for row in rows)]
    columns = [(paper, exercise.names[0]) for paper in used for exercise in paper.exercises]
    last = ["total", "out of", "what went wrong"]
    uses = Counter([*_FIRST_COLUMNS, *last, *(name for _, name in columns)])
    lines = [[*_FIRST_COLUMNS, *(f"{name} ({p.name})" if uses[name] > 1 else name for p, name in columns), *last]]
    for row in rows:
        marks = [str(int(name in row.passed)) if paper is row.paper else "" for paper, name in columns]
        name, most = (row.paper.name, str(len(row.paper.exercises))) if row.paper else ("", "")
        lines.append([row.file, name, *marks, str(marks.count("1")), most, " | ".join(row.faults)])
    csv.writer(text := io.StringIO()).writerows([*map(_as_text, line)] for line in lines)
    return text.getvalue().encode(_ENCODING, errors="replace")
