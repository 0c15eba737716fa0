"""Finds the <details> folds in a Markdown cell, whatever their shape."""

import re
from collections.abc import Callable
from typing import NamedTuple

# Code and comments are matched too, so that a tag inside them is passed over.
_PIECE = re.compile(
    r"(`+)(?:(?!\n\n).)+?\1|^ *(```|~~~).*?^ *\2|<!--.*?-->|<(?P<closing>/?)details\b[^>]*>",
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_SUMMARY = re.compile(r"\s*<summary\b[^>]*>(.*?)</summary\s*>", re.IGNORECASE | re.DOTALL)


class Fold(NamedTuple):
    start: int
    end: int
    summary: str
    body: str  # with the folds inside it opened


def _fold(start: int, end: int, inside: str) -> Fold:
    summary = _SUMMARY.match(inside)
    body = inside[summary.end() :] if summary else inside
    opened = replace_folds(body, lambda fold: f"\n\n{fold.summary}\n\n{fold.body}\n\n")
    return Fold(start, end, summary[1] if summary else "", opened)


def folds_in(text: str) -> list[Fold]:
    """The outermost folds. One that is never closed runs to the end of the text."""
    found = []
    opened = list[re.Match[str]]()
    for piece in _PIECE.finditer(text):
        if piece["closing"] == "":
            opened.append(piece)
        elif piece["closing"] and opened:
            first = opened.pop()
            if not opened:
                found.append(_fold(first.start(), piece.end(), text[first.end() : piece.start()]))
    return found + [_fold(first.start(), len(text), text[first.end() :]) for first in opened[:1]]


def replace_folds(text: str, replacement: Callable[[Fold], str]) -> str:
    for fold in reversed(folds_in(text)):
        text = text[: fold.start] + replacement(fold) + text[fold.end :]
    return text
