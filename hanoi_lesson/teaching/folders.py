"""What a folder may be given: one language, and either work with answers or work without."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import nbformat

from ..messages import language, language_tag, languages, tr
from .notebooks import is_for_teachers, is_notebook

EDITION = "hanoi_edition"  # in the metadata of a notebook that has been cut
NO_ANSWERS = '<meta name="hanoi-answers" content="no">'  # in a deck that has none
_PAGE = re.compile(rb'<!doctype html>\s*<html lang="([\w-]+)"')
_DECK = b'<main class="reveal">'
_KEY = b'<body class="key">'


def _pages_in(folder: Path) -> Iterator[bytes]:
    for path in sorted(folder.glob("*.html")):
        with suppress(OSError):
            yield path.read_bytes()


def folder_for_pages(folder: Path) -> Path:
    """The folder itself; or a subfolder, if its decks, quiz or site are in another language."""
    found = {match[1].decode() for match in map(_PAGE.match, _pages_in(folder)) if match}
    others = {language_tag(code) for code in languages()} - {language_tag()}
    is_taken = language_tag() not in found and not others.isdisjoint(found)
    return folder / language() if is_taken else folder


def _has_answers(path: Path) -> bool | None:
    """None if it is of neither kind, as a student's own notebook is."""
    if is_notebook(path):
        notebook = nbformat.from_dict(json.loads(path.read_bytes()))
        if notebook.metadata.get(EDITION) == "handout":
            return False
        return any(map(is_for_teachers, notebook.cells)) or None
    if path.suffix == ".html":
        page = path.read_bytes()
        if NO_ANSWERS.encode() in page:
            return False
        if _KEY in page:
            return True
        return (
            _DECK in page and bool(re.search(rb'"fragment answer"|<aside class=', page))
        ) or None
    return None


def _first_of_kind(paths: Iterable[Path], with_answers: bool) -> Path | None:
    for path in sorted(paths):
        with suppress(OSError, ValueError, AttributeError, TypeError):  # it is none of ours
            if _has_answers(path) is with_answers:
                return path
    return None


def require_one_kind(folder: Path, with_answers: bool, replaced: Collection[Path] = ()) -> None:
    """Raises ValueError if the new work would put answers into a folder that is for students."""
    if with_answers:
        # The folder that the command runs in is the teacher's own, whatever lies about in it.
        outer = [place for place in folder.resolve().parents if Path.cwd() in place.parents]
        places = [*outer, folder, *(folder / code for code in languages())]
        paths = [path for place in places for path in place.glob("*")]
    else:
        paths = [path for pattern in ("*", "*/*", "*/*/*") for path in folder.glob(pattern)]
    others = (path for path in paths if path.resolve() not in replaced)
    if path := _first_of_kind(others, not with_answers):
        if with_answers:
            problem = tr("{path} is for students, so answers must not go beside it.", path=path)
        else:
            problem = tr("{path} has answers, so students must not get its folder.", path=path)
        raise ValueError(tr("{problem} Choose another folder.", problem=problem))
