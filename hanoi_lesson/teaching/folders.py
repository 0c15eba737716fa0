"""What a folder may be given: one language, and either work with answers or work without."""

import json
import re
from collections.abc import Collection, Iterator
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


def require_one_kind(folder: Path, with_answers: bool, replaced: Collection[Path] = ()) -> None:
    """Raises ValueError if the folder, in any language, holds work of the other kind."""
    for place in folder, *(folder / code for code in languages()):
        for path in sorted(place.glob("*")):
            kind = None
            with suppress(OSError, ValueError, AttributeError, TypeError):  # it is none of ours
                kind = None if path in replaced else _has_answers(path)
            if kind is True and not with_answers:
                problem = tr("{path} has answers, so students must not get its folder.", path=path)
            elif kind is False and with_answers:
                problem = tr("{path} is for students, so answers must not go beside it.", path=path)
            else:
                continue
            raise ValueError(tr("{problem} Choose another folder.", problem=problem))
