"""Which language a notebook or a folder is in.

English is the master. Each other language is a folder inside it, whose cells have the same ids.
"""

from contextlib import suppress
from pathlib import Path

from nbformat import NotebookNode

from ..messages import ENGLISH, language, languages
from .notebooks import is_notebook, notebooks_in, read_notebook

LANGUAGE = "hanoi_language"  # in the metadata of a notebook that is not in English


def language_of(notebook: NotebookNode) -> str:
    code = notebook.metadata.get(LANGUAGE)
    return str(code) if code in languages() else ENGLISH


def language_in(place: Path) -> str | None:
    """That of a notebook, or of the first in a folder; if there is one."""
    with suppress(OSError, ValueError):
        paths = sorted(filter(is_notebook, place.iterdir())) if place.is_dir() else [place]
        for path in paths:
            return language_of(read_notebook(path))
    return None


def source_folder(folder: Path) -> Path:
    """Where the notebooks for the language in use are: in a subfolder of its name, if any."""
    return folder / language() if language_in(folder / language()) == language() else folder


def source_notebooks(places: list[Path]) -> list[Path]:
    """These notebooks, and those that these folders have for the language in use."""
    paths: list[Path] = []
    for place in places:
        paths += notebooks_in(source_folder(place)) if place.is_dir() else [place]
    return paths
