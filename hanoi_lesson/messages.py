"""Every sentence that a user can see goes through here, and so through gettext."""

from gettext import NullTranslations

_catalogue = NullTranslations()  # English


def use_catalogue(catalogue: NullTranslations) -> None:
    """Translates all that the package says from now on."""
    global _catalogue
    _catalogue = catalogue


def tr(message: str, /, **blanks: object) -> str:
    """The message in the reader's language, with its named blanks filled in.

    >>> tr("Peg {peg} is empty.", peg="A")
    'Peg A is empty.'
    """
    text = _catalogue.gettext(message)
    return text.format(**blanks) if blanks else text


def ntr(singular: str, plural: str, count: int, /, **blanks: object) -> str:
    """Like `tr`, for a message that depends on a number. That number fills the blank `count`."""
    return _catalogue.ngettext(singular, plural, count).format(count=count, **blanks)


def translatable(message: str) -> str:
    """Marks a message for the catalogue, where it is defined before the language is known."""
    return message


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
