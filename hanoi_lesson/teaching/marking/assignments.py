"""Reads the teacher's notebooks, which the work is marked against."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode

from ...files import MASTER
from ...messages import languages, tr
from ..exercises import TaggedExercise, exercises_of, without_a_check
from ..languages import language_in, source_folder
from ..notebooks import cell_in_file, notebooks_in, tags
from ..translating import read_translated
from ..used_files import files_used


class Assignment(NamedTuple):
    """One of the teacher's notebooks."""

    path: Path
    notebook: NotebookNode
    exercises: list[TaggedExercise]  # those that have checks
    files: dict[str, bytes]  # that its cells use

    @property
    def name(self) -> str:
        return self.path.stem


def assignment_of(notebook: NotebookNode, path: Path) -> Assignment:
    files = dict[str, bytes]()
    for cell in notebook.cells:
        if cell.cell_type == "code" and not tags(cell) & {"solution", "answer"}:
            files |= files_used(cell.source, path.parent)[0]
    exercises = [exercise for exercise in exercises_of(notebook) if exercise.checks]
    return Assignment(path, notebook, exercises, files)


def _language_folders(folder: Path) -> list[Path]:
    """The folder for the language in use, and any other that a handout may have come from."""
    first = source_folder(folder)
    if folder == MASTER:  # its languages have the same exercises
        return [first]
    others = [folder, *(folder / code for code in languages())]
    return [first, *(other for other in others if other != first and language_in(other))]


def assignments_in(folder: Path) -> tuple[list[Assignment], list[str]]:
    """The notebooks that have exercises with checks; and a warning for each exercise with none."""
    paths = [path for place in _language_folders(folder) for path in notebooks_in(place)]
    assignments = []
    warnings = []
    for assignment in (assignment_of(read_translated(path), path) for path in paths):
        if assignment.exercises:
            assignments.append(assignment)
        for number, (warning,) in without_a_check(assignment.notebook).items():
            cell = cell_in_file(assignment.path, assignment.notebook, number)
            warnings.append(f"{cell}: {warning}")
    if not assignments:
        raise ValueError(
            tr(
                "No notebook in {folder} has a cell tagged exercise, with a cell tagged check"
                " below it.",
                folder=folder,
            )
        )
    return assignments, [*dict.fromkeys(warnings)]


def exercise_names(assignments: list[Assignment]) -> set[str]:
    return {exercise.name for assignment in assignments for exercise in assignment.exercises}


def names_set(only: list[str] | None, assignments: list[Assignment]) -> set[str]:
    """The exercises to mark: those typed after --only, with or without commas; or else all."""
    known = exercise_names(assignments)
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
