"""Tells notebooks of another version of the lesson from those of this one.

Each of the lesson's notebooks links to the next. So one from a version that is divided differently
links to a name that this version lacks, whatever its own file is called.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from nbformat import NotebookNode, reads

from ..files import MASTER
from ..messages import ENGLISH, languages
from .exercises import exercises_of
from .notebooks import is_notebook, notebooks_in, read_notebook
from .shipped import shipped_stubs


def links_in(notebook: NotebookNode) -> set[str]:
    """The notebooks that it links to, if they are named as the lesson's are."""
    text = "\n".join(cell.source for cell in notebook.cells)
    return {*re.findall(r"\]\((\d\d_\w+\.ipynb)", text)}


def _has_lesson_exercises(notebook: NotebookNode) -> bool:
    return any(exercise.name in shipped_stubs(ENGLISH) for exercise in exercises_of(notebook))


def _is_this_version(notebooks: dict[str, NotebookNode]) -> bool | None:
    """None if they are not the lesson's at all. A link to a teacher's own notebook is no sign."""
    lessons = {name for name, notebook in notebooks.items() if _has_lesson_exercises(notebook)}
    known = {path.name for path in notebooks_in(MASTER)} | (notebooks.keys() - lessons)
    return all(links_in(notebooks[name]) <= known for name in lessons) if lessons else None


def _readable(paths: Iterable[Path]) -> Iterator[tuple[str, NotebookNode]]:
    for path in filter(is_notebook, paths):
        with suppress(OSError, ValueError):
            yield path.name, read_notebook(path, sources_only=True)


def folder_of_another_version(folder: Path, new: dict[str, bytes]) -> Path | None:
    """The folder, or that of another language, if it has another version than the new notebooks."""
    top = folder.parent if folder.name in languages() else folder
    version = _is_this_version({name: reads(text.decode(), 4) for name, text in new.items()})
    for place in [top, *(top / code for code in languages())]:
        if {version, _is_this_version(dict(_readable(place.glob("*"))))} == {True, False}:
            return place
    return None
