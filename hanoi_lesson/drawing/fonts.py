"""Finds matplotlib a font for Chinese. Importing this imports matplotlib."""

from functools import cache

from matplotlib import rcParams
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

from ..messages import tr
from ..words import WIDE

_CJK_FONTS = [
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "PingFang SC", "SimHei"),
    *("Hiragino Sans GB", "Arial Unicode MS", "Source Han Sans SC", "WenQuanYi Zen Hei"),
    *("WenQuanYi Micro Hei", "Droid Sans Fallback"),
]


@cache
def cjk_font() -> list[str]:
    """A font for Chinese, if there is one. Naming one that is missing would log a warning."""
    installed = {font.name for font in fontManager.ttflist}
    return [name for name in _CJK_FONTS if name in installed][:1]


def use_cjk_font() -> None:
    """Puts that font first in matplotlib's settings: a label with a formula uses only the first."""
    rcParams["font.family"] = [*dict.fromkeys([*cjk_font(), *rcParams["font.family"]])]


def lacks_font(text: str) -> bool:
    """Whether matplotlib would draw some of it as empty boxes."""
    return bool(WIDE.search(text)) and not cjk_font()


def require_font(text: str) -> None:
    if lacks_font(text):
        raise ValueError(
            tr(
                "A GIF or PNG with Chinese in it needs a font. Install Noto Sans CJK (on Debian"
                " and Ubuntu, fonts-noto-cjk), delete matplotlib's fontlist file in the folder"
                " matplotlib.get_cachedir(), and restart. Or save it as .html."
            )
        )


def add_font(figure: Figure) -> bool:
    """Gives the figure's Chinese texts a font to fall back on. False if they need one in vain."""
    labels = [label for label in figure.findobj(Text) if WIDE.search(label.get_text())]
    for label in labels:
        label.set_fontfamily([*dict.fromkeys([*label.get_fontfamily(), *cjk_font()])])
    return bool(cjk_font()) or not labels
