"""Copies of the lesson: whole, for a learner, or as a handout."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Literal

import nbformat
from nbformat import NotebookNode

from ..files import MASTER, write_whole
from ..messages import language, tr
from .exercises import (
    defines_function,
    exercises_checked,
    exercises_of,
    named_twice,
    without_a_check,
)
from .folders import EDITION
from .installing import add_install_cell, is_install_cell
from .languages import language_in, source_folder
from .learner_package import wheel, wheel_name
from .markdown_text import with_bold_repaired, without_comments
from .notebooks import (
    cell_in_file,
    hide_own_paths,
    is_for_teachers,
    is_notebook,
    notebooks_in,
    read_notebook,
    slide_type,
    tags,
)
from .other_versions import folder_of_another_version
from .own_answers import remove_own_answers
from .translating import read_translated
from .used_files import files_used, name_inside

Edition = Literal["full", "learner", "handout"]
# It gives warnings, by the numbers of their cells.
Adapter = Callable[[NotebookNode], dict[int, list[str]]]


@dataclass
class Copy:
    notebooks: dict[str, bytes] = field(default_factory=dict)  # by file name
    files: dict[str, bytes] = field(default_factory=dict)  # by their path from the notebooks
    warnings: list[str] = field(default_factory=list)


def _is_kept(cell: NotebookNode, edition: Edition) -> bool:
    """A learner gets no speaker notes. A handout has no answers either."""
    if is_install_cell(cell):  # an earlier copy's
        return False
    if edition == "handout":
        return not is_for_teachers(cell)
    return edition == "full" or slide_type(cell) != "notes"


def _fit_to_edition(notebook: NotebookNode, edition: Edition) -> None:
    """Marks the notebook as that edition, with no comment or output that answers a question."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = with_bold_repaired(without_comments(cell.source))
        elif cell.cell_type == "code":
            cell.execution_count = None  # so that the reader can see which cells they have run
            cell.outputs = [] if edition == "handout" or "reveal" in tags(cell) else cell.outputs
            # Warnings name paths on the teacher's machine.
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
            for output in (output for output in cell.outputs if "execution_count" in output):
                output.execution_count = None
            if "check" in tags(cell) and not exercises_checked(cell.source):
                # It may hold the answer.
                cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
    notebook.metadata.pop("widgets", None)
    notebook.metadata[EDITION] = edition


def _take_files(cell: NotebookNode, folder: Path, copy: Copy) -> list[str]:
    """Adds to the copy the files that a cell's code uses, or that its Markdown shows.

    Gives a warning for each that cannot go along.
    """
    if cell.cell_type == "code":
        files, warnings = files_used(cell.source, folder)
        copy.files |= files
        return warnings
    if cell.cell_type != "markdown" or not ("![" in cell.source or "<img" in cell.source.lower()):
        return []
    from .slides.markup import Markup  # this loads nbconvert, which most copies can do without

    markup = Markup(folder, cell.get("attachments", {}))
    warnings = []
    markup.markdown(cell.source)
    for path in markup.files:
        name = name_inside(path, folder)
        if name is None:
            warnings.append(
                tr(
                    "The picture {name} is outside the folder, and is not copied. Paste it into the"
                    " cell.",
                    name=path.as_posix().removeprefix(f"{folder.as_posix()}/"),
                )
            )
        else:
            copy.files[name] = path.read_bytes()
    return warnings + [
        tr("The picture {name} was not found.", name=name) for name in markup.missing
    ]


def _refuse_modules_with_answers(notebook: NotebookNode, files: dict[str, bytes]) -> None:
    modules = {
        name: code.decode("utf-8", "replace")
        for name, code in files.items()
        if name.endswith(".py")
    }
    for exercise, (file, code) in product(exercises_of(notebook), modules.items()):
        if defines_function(code, exercise.name):
            raise ValueError(
                tr(
                    "{file} would go along, and it defines {name}. Take that function out of it.",
                    file=file,
                    name=exercise.name,
                )
            )


def lesson(
    edition: Edition,
    folder: Path = MASTER,
    adapt: Adapter = lambda _: {},
    package_url: str | None = None,
) -> Copy:
    """That edition of the notebooks in the folder. `adapt` may change each before it is cut.

    Given a URL, each notebook installs the package from it; given "", from a wheel beside it.
    """
    copy = Copy()
    if package_url == "":
        copy.files[wheel_name()] = wheel()
    folder = source_folder(folder)
    for path in notebooks_in(folder):
        notebook = read_translated(path)
        twins = []
        unchecked: dict[int, list[str]] = {}
        answered: dict[int, list[str]] = {}
        if edition != "full":
            twins = named_twice(notebook)
            answered = remove_own_answers(notebook, path, with_solutions=edition == "learner")
            unchecked = without_a_check(notebook)
            hide_own_paths(notebook, folder)
        faults = adapt(notebook)
        for number, cell in enumerate(notebook.cells, 1):
            warnings = (
                _take_files(cell, folder, copy) + faults.get(number, [])
                if _is_kept(cell, edition)
                else []
            )
            warnings += answered.get(number, []) + unchecked.get(number, [])
            if number in twins:
                warnings.append(
                    tr(
                        "An exercise above has the same name. Rename one, or they cannot be marked"
                        " apart."
                    )
                )
            copy.warnings += [
                f"{cell_in_file(path, notebook, number)}: {warning}" for warning in warnings
            ]
        if edition == "handout":
            _refuse_modules_with_answers(notebook, copy.files)
        count = len(notebook.cells)
        notebook.cells = [cell for cell in notebook.cells if _is_kept(cell, edition)]
        is_unchanged = edition == "full" and language_in(path) == language()
        is_unchanged &= package_url is None and len(notebook.cells) == count
        if edition != "full":
            _fit_to_edition(notebook, edition)
        if package_url is not None:
            add_install_cell(notebook, package_url)
        text = f"{nbformat.writes(notebook)}\n".encode()
        copy.notebooks[path.name] = path.read_bytes() if is_unchanged else text
    return copy


def edition_in(folder: Path) -> Edition:
    """The most sparing edition that the folder's notebooks are of."""
    found = []
    for path in filter(is_notebook, folder.glob("*")):
        with suppress(OSError, ValueError):
            found.append(read_notebook(path).metadata.get(EDITION))
    return "handout" if "handout" in found else "learner" if "learner" in found else "full"


def handouts_within(folder: Path) -> Path:
    """The folder itself, unless all that it has is a subfolder of handouts, as from a zip file."""
    if any(map(is_notebook, folder.glob("*"))):
        return folder
    inner = (place for place in sorted(folder.glob("*/")) if edition_in(place) == "handout")
    return next(inner, folder)


def folder_for_language(folder: Path) -> Path:
    """The folder itself, unless it holds the lesson in another language: then a subfolder."""
    return folder if language_in(folder) in (None, language()) else folder / language()


def another_version_in(folder: Path, copy: Copy) -> Path | None:
    """Where the folder has another version of the lesson, if the copy would add notebooks to it."""
    is_whole = all(os.path.lexists(folder / name) for name in copy.notebooks)
    return None if is_whole else folder_of_another_version(folder, copy.notebooks)


def write_missing(folder: Path, copy: Copy) -> list[str]:
    """Writes the files that the folder lacks, and gives the names of the notebooks among them."""
    folder.mkdir(parents=True, exist_ok=True)
    files = copy.notebooks | copy.files
    missing = [name for name in files if not os.path.lexists(folder / name)]
    for name in missing:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, files[name])
    return [name for name in missing if name in copy.notebooks]
