"""Finds the files that were handed in, and names each so that it can be found again."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...messages import tr

# Some browsers save a notebook as work.ipynb.json.
_ENDINGS = (".ipynb", ".ipynb.json", ".ipynb.txt")
_LITTER = ("._", ".~", ".ipynb_checkpoints", "__MACOSX")


class HandedIn(NamedTuple):
    notebooks: list[Path]  # with each folder that cannot be read, as it may hold one
    others: list[Path]  # with each empty folder


def _files_in(folder: Path, above: frozenset[Path]) -> Iterator[tuple[Path, bool]]:
    """Each file at any depth, with whether it may be a notebook. Links are followed."""
    try:
        entries = [(entry, entry.is_dir()) for entry in sorted(folder.iterdir())]
    except OSError:
        yield folder, True
        return
    if not entries:
        yield folder, False
    for path, is_folder in entries:
        is_a_notebook = not is_folder and path.name.lower().endswith(_ENDINGS)
        is_hidden = path.name.startswith(".") and not is_a_notebook
        if is_hidden or path.name.startswith(_LITTER):
            continue
        if not is_folder:
            yield path, is_a_notebook
        elif path.resolve() not in above:
            yield from _files_in(path, above | {path.resolve()})


def handed_in(folder: Path) -> HandedIn:
    """Raises ValueError or OSError if there is nothing to mark."""
    if not folder.is_dir():
        raise ValueError(
            tr(
                "{folder} is not a folder. If the notebooks came in a zip file, unpack it first.",
                folder=folder,
            )
        )
    os.listdir(folder)  # its error says why the whole folder cannot be read
    found = HandedIn([], [])
    for path, may_be_a_notebook in _files_in(folder, frozenset([folder.resolve()])):
        (found.notebooks if may_be_a_notebook else found.others).append(path)
    if not found.notebooks:
        raise ValueError(
            tr(
                "There are no notebooks in {folder}. If they came in a zip file, unpack it first.",
                folder=folder,
            )
        )
    return found


def _is_text(name: str) -> bool:
    """Python keeps a byte that it could not decode as a lone surrogate."""
    return not any("\ud800" <= character <= "\udfff" for character in name)


def shown_name(path: Path) -> str:
    """A path as text. One that is not UTF-8 is read as GBK, and its bytes follow.

    A zip file from Chinese Windows can unpack with such names.
    """
    if _is_text(path.as_posix()):
        return path.as_posix()
    parts = (
        part if _is_text(part) else os.fsencode(part).decode("gb18030", "replace")
        for part in path.parts
    )
    exact = os.fsencode(path.as_posix()).decode("ascii", "backslashreplace")
    return f"{Path(*parts).as_posix()} [{exact}]"
