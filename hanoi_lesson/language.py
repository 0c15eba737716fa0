"""`use_language`, as a notebook calls it."""

from . import messages
from .drawing.display import has_matplotlib
from .words import WIDE


def use_language(code: str) -> None:
    """Chooses the language of all that the package says from now on: "en" or "zh".

    For Chinese, it also gives matplotlib a font, so that the labels of your own plots show.
    """
    messages.use_language(code)
    if WIDE.search(messages.tr("Yes")) and has_matplotlib():
        from .drawing.fonts import use_cjk_font

        use_cjk_font()
