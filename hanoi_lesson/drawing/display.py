"""Turns a picture or a figure into what a notebook shows, with or without matplotlib."""

from __future__ import annotations

import sys
from base64 import b64encode
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeGuard

from ..messages import tr
from ..words import joined
from .picture import Picture, image_tag, svg_bundle

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# These classes stop Jupyter from typesetting a user's $x$.
NO_MATH = "tex2jax_ignore mathjax_ignore"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def still_note() -> str:
    """What goes below a picture that stands in for a player or a widget."""
    words = tr("This is a still picture. Run its cell to get the controls.")
    return f'<p class="hanoi-still"><i>{words}</i></p>'


def has_matplotlib() -> bool:
    try:
        import_module("matplotlib.figure")
    except ImportError:
        return False
    return True


def is_figure(value: object) -> TypeGuard[Figure]:
    module = sys.modules.get("matplotlib.figure")
    return module is not None and isinstance(value, module.Figure)


def drawn(picture: Picture, ax: Axes | None = None) -> Figure | Picture:
    """The picture as a figure with its text alternative; or, without matplotlib, as it is."""
    if not has_matplotlib():
        return picture
    from .painter import Painter

    figure = Painter(picture, ax).figure
    return describe(figure, joined(str(figure.get_label()), picture.description))


def bundle(shown: Figure | Picture, scale: float = 1.5, **_: object) -> dict[str, Any]:
    """Each form that a notebook may want.

    Pyplot lets go of a figure, so that it is not shown twice.
    """
    figure = drawn(shown) if isinstance(shown, Picture) else shown
    if isinstance(figure, Picture):
        return figure._repr_mimebundle_()
    from .fonts import add_font
    from .pixels import png, svg_with_text

    description = str(figure.get_label()) or tr("A plot")
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)
    if not add_font(figure):  # the browser has one
        drawing = shown.to_svg() if isinstance(shown, Picture) else svg_with_text(figure)
        return svg_bundle(drawing, 72 * figure.get_figwidth(), description)
    data = png(figure, scale)
    page = image_tag(data, "image/png", 72 * figure.get_figwidth(), description)
    return {"text/html": page, "image/png": b64encode(data).decode(), "text/plain": description}


def _show(figure: Figure) -> None:
    from IPython.display import display

    display(bundle(figure), raw=True)


def describe(figure: Figure, description: str) -> Figure:
    """The same figure, which a notebook now shows once, with these words as its text alternative.

    >>> from matplotlib.figure import Figure
    >>> describe(Figure(), "Nothing yet.").get_label()
    'Nothing yet.'
    """
    if not is_figure(figure) or not isinstance(description, str):
        raise TypeError(
            tr(
                'describe needs a matplotlib figure and some text: describe(fig, "The moves'
                ' double.").'
            )
        )
    figure.set_label(description)
    vars(figure).update(
        _ipython_display_=partial(_show, figure), _repr_mimebundle_=partial(bundle, figure)
    )
    return figure
