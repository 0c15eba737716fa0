"""Every sentence that a user can see goes through here, and so through gettext."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from gettext import NullTranslations, translation
from pathlib import Path
from typing import Any

from .words import WIDE

ENGLISH = "en"
LOCALE = Path(__file__).with_name("locale")
_PUNCTUATION = "，。、！？：；（）“”"  # each has space of its own
_catalogue = NullTranslations()
_language = ENGLISH


@cache
def _catalogues() -> dict[str, NullTranslations]:
    codes = sorted(path.parts[-3] for path in LOCALE.glob("*/LC_MESSAGES/hanoi_lesson.mo"))
    others = {code: translation("hanoi_lesson", LOCALE, [code]) for code in codes}
    return {ENGLISH: NullTranslations(), **others}


def languages() -> list[str]:
    return [*_catalogues()]


def language() -> str:
    """The code of the one in use."""
    return _language


def language_tag(code: str | None = None) -> str:
    """How a web page names a language: the one in use, unless another is given."""
    code = code or _language
    return _catalogues()[code].info().get("language", code).replace("_", "-")


def use_language(code: str) -> None:
    """Chooses the language of all that the package says from now on: "en" or "zh"."""
    global _catalogue, _language
    names = {name.lower(): known for known in languages() for name in (known, language_tag(known))}
    if (typed := str(code).strip().lower().replace("_", "-")) not in names:
        known = ", ".join(languages())
        raise ValueError(
            tr(
                "There is no language {code!r:.40}. The languages are {known}.",
                code=code,
                known=known,
            )
        )
    _catalogue = _catalogues()[names[typed]]
    _language = names[typed]


def in_every_language(message: str) -> list[str]:
    """A message with its translations, English first. It is for reading what a user has written."""
    return [catalogue.gettext(message) for catalogue in _catalogues().values()]


def fill(text: str, blanks: dict[str, Any], formatter: Callable[..., str] = str.format) -> str:
    """Fills a message's blanks. In Chinese, a space beside one stays only where it is needed.

    >>> fill("请看 {a} 和 {b} 的值", {"a": "第 5 行", "b": "n"})
    '请看第 5 行和 n 的值'
    """
    if not WIDE.search(text):
        return formatter(text, **blanks)
    first, *pieces = formatter(re.sub(r"(?<=\S) (?=\{)|(?<=\}) ", "\0", text), **blanks).split("\0")
    for piece in pieces:
        ends = first[-1:] + piece[:1]
        is_tight = len(WIDE.findall(ends)) == 2 or any(end in _PUNCTUATION for end in ends)
        first += piece if is_tight else f" {piece}"
    return first


def tr(message: str, /, **blanks: object) -> str:
    """The message in the reader's language, with its named blanks filled in.

    >>> tr("Peg {peg} is empty.", peg="A")
    'Peg A is empty.'
    """
    text = _catalogue.gettext(message)
    return fill(text, blanks) if blanks else text


def ntr(singular: str, plural: str, count: int, /, **blanks: object) -> str:
    """Like `tr`, for a message that depends on a number. That number fills the blank `count`."""
    return fill(_catalogue.ngettext(singular, plural, count), blanks | {"count": count})


def translatable(message: str) -> str:
    """Marks a message for the catalogue, where it is defined before the language is known."""
    return message


def listed(items: Iterable[str]) -> str:
    # Translators: what stands between the items of a list.
    return tr(", ").join(items)


def counted(count: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "disk"), counted(4096, "move")
    ('1 disk', '4,096 moves')
    """
    phrases = {
        "call": ntr("{count:,} call", "{count:,} calls", count),
        "disk": ntr("{count:,} disk", "{count:,} disks", count),
        "line": ntr("{count:,} line", "{count:,} lines", count),
        "move": ntr("{count:,} move", "{count:,} moves", count),
        "value": ntr("{count:,} value", "{count:,} values", count),
    }
    return phrases[noun]
