"""Measures and wraps text, with no font at hand."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from unicodedata import normalize

from ..words import WIDE, columns, shorten

MONO_WIDTH = 0.61  # of a character, as a share of the font's size
# The widths of DejaVu Sans from space to ~, in hundredths of its size: plain, and bold.
_WIDTHS = (
    (
        "32 40 46 84 64 95 78 28 39 39 50 84 32 36 32 34 64 64 64 64 64 64 64 64 64 64 34 34 84 84"
        " 84 53 100 69 69 70 77 63 58 78 76 30 30 66 56 87 75 79 61 79 70 64 61 73 69 99 69 61 69"
        " 39 34 39 84 50 50 62 64 55 64 62 36 64 64 28 28 58 28 98 64 61 64 64 41 52 40 64 59 82 59"
        " 59 53 64 34 64 84"
    ),
    (
        "35 46 52 84 70 101 88 31 46 46 53 84 38 42 38 37 70 70 70 70 70 70 70 70 70 70 40 40 84 84"
        " 84 58 100 78 77 74 83 69 69 82 84 38 38 78 64 100 84 85 74 85 77 72 69 82 78 111 77 73 73"
        " 46 37 46 84 50 50 68 72 60 72 68 44 72 71 35 35 67 35 105 71 69 72 72 50 60 48 71 65 93"
        " 65 65 59 71 37 71 84"
    ),
)
_WIDE = WIDE.pattern.strip("[]")
_PIECE = re.compile(f"(?:[{_WIDE}][，。、！？：；）]*|[^ {_WIDE}]{{1,30}}) *")


@cache
def _advance(character: str, bold: bool) -> float:
    """An accented letter is as wide as its base. Anything else unknown is taken to be square."""
    index = ord(normalize("NFD", character)[0]) - ord(" ")
    widths = _WIDTHS[bold].split()
    return int(widths[index]) / 100 if 0 <= index < len(widths) else 1


@lru_cache(maxsize=4096)
def _width(text: str, bold: bool) -> float:
    return sum(_advance(character, bold) for character in text)


def text_width(text: str, size: float = 1, bold: bool = False, mono: bool = False) -> float:
    """How wide the text will be."""
    return size * (columns(text) * MONO_WIDTH if mono else _width(shorten(text, 1000), bold))


def fitted(texts: Iterable[str], room: float, size: float, **font: bool) -> float:
    """The largest font size, up to `size`, at which each of the texts fits the room."""
    return min(size, room / max([0.1, *(text_width(text, **font) for text in texts)]))


def wrap(text: str, room: float, size: float) -> list[str]:
    """The text broken into lines that fit the room.

    >>> wrap("move 把一号盘 now", 50, 10)
    ['move 把', '一号盘', 'now']
    """
    lines = [""]
    for piece in _PIECE.findall(text):
        if lines[-1] and text_width(lines[-1], size) + text_width(piece.rstrip(), size) > room:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]
