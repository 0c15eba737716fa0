"""What needs Python behind it: the puzzle by hand, and sliders over any picture."""

import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from html import escape
from io import StringIO
from numbers import Integral, Real
from typing import Any

import ipywidgets as widgets

from .drawing.board import board_art, board_picture
from .drawing.display import NO_MATH, WIDGET_VIEW, bundle, is_figure, still_note
from .messages import counted, tr
from .puzzle import MOST_DRAWN, Board, IllegalMove, Peg, disk_count
from .replay import ClaimedMove
from .tracing.source import signature_of

_EXACT_IN_A_BROWSER = 2**53
_SLIDER_STOPS = 1000
# The pegs' buttons are unseen, so Jupyter's edges for them are stray lines. The keyboard gets a
# ring of its own.
_PEG_STYLE = """<style>
button.hanoi-peg.hanoi-peg { background: transparent; color: transparent; }
button.hanoi-peg.hanoi-peg:enabled:is(:hover, :focus, :active) { box-shadow: none; outline: none; }
button.hanoi-peg.hanoi-peg:enabled:focus-visible {
  outline: 3px solid #0b63a8; outline-offset: -6px;
}
</style>"""
_TERM = r"([+-]|^)(\d{1,400})(?:(?:\*\*|\^)(\d{1,3}))?"


class WithStill(widgets.VBox):  # type: ignore[misc]
    """A widget that also offers a picture, its `still()`, for wherever there is no kernel."""

    _ipython_display_ = None  # in ipywidgets 7, it would show the widget with no picture

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        still: dict[str, Any] = self.still()
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return still | {WIDGET_VIEW: view, "text/html": still["text/html"] + still_note()}


class _Game(WithStill):
    def __init__(self, n: int) -> None:
        self.history = [Board.tower(n)]
        self.best = 2**n - 1
        self.held: Peg | None = None
        # Unseen buttons lie over the picture, which is SVG so that it changes without a blink.
        self.picture = widgets.HTML(layout={"grid_area": "1 / 1 / 2 / 4", "margin": "0"})
        self.message = widgets.HTML()
        pegs = []
        for column, peg in enumerate("ABC", 1):
            place = {"grid_area": f"1 / {column}", "width": "100%", "height": "100%", "margin": "0"}
            button = widgets.Button(description=tr("Peg {peg}", peg=peg), layout=place)
            pegs.append(button.add_class("hanoi-peg"))
            pegs[-1].on_click(lambda _, peg=peg: self.click(peg))
        undo = widgets.Button(description=tr("Undo"))
        restart = widgets.Button(description=tr("Restart"))
        undo.on_click(lambda _: self.undo())
        restart.on_click(lambda _: self.back_to(1))
        grid = {"grid_template_columns": "1fr 1fr 1fr", "max_width": "640px", "overflow": "hidden"}
        super().__init__(
            [
                widgets.GridBox([self.picture, *pegs], layout=grid),
                self.message,
                widgets.HBox([undo, restart]),
            ]
        )
        self.back_to(1)

    def undo(self) -> None:
        if self.held:
            self.click(self.held)
        else:
            self.back_to(max(1, len(self.history) - 1))

    def back_to(self, length: int) -> None:
        del self.history[length:]
        self.held = None
        self.show(tr("Get the tower to C: click one peg, then another."))

    def click(self, peg: Peg) -> None:
        board = self.history[-1]
        source = self.held
        self.held = None
        if source is None and board[peg]:
            self.held = peg
            disk = board[peg][-1]
            self.show(tr("Disk {disk} is in your hand. Click the peg to put it on.", disk=disk))
        elif source is None:
            self.show(tr("Peg {peg} is empty, so there is no disk to take.", peg=peg))
        elif source == peg:
            self.show(tr("Disk {disk} is back on {peg}.", disk=board[peg][-1], peg=peg))
        else:
            try:
                self.history.append(after := board.move(source, peg))
            except IllegalMove as rule:
                return self.show(str(rule), refused=ClaimedMove(None, source, peg))
            self.show(
                tr(
                    "Disk {disk} went from {source} to {peg}.",
                    disk=after[peg][-1],
                    source=source,
                    peg=peg,
                )
            )

    def show(self, text: str, refused: ClaimedMove | None = None) -> None:
        board = self.history[-1]
        if board["C"] == self.history[0]["A"] and not self.held:
            shortest = len(self.history) - 1 == self.best
            text = (
                tr("Solved, in the fewest moves possible.")
                if shortest
                else tr("Solved, but there is a shorter way.")
            )
        elif board["B"] == self.history[0]["A"] and not self.held:
            text = tr("The whole tower is on B, but it must end on C.")
        art = board_art(board).disks(lifted=self.held)
        if refused:
            art.mark_illegal(refused)
        self.picture.value = _PEG_STYLE + art.picture.to_svg()
        count = tr(
            "Moves: {count}. Best possible: {best:,}.", count=len(self.history) - 1, best=self.best
        )
        self.message.value = (
            f'<div role="status" style="font-size:16px"><b>{count}</b> {text}</div>'
        )

    def still(self) -> dict[str, Any]:
        board = self.history[-1]
        picture = board_picture(board)
        picture.description = tr(
            "The puzzle with {disks}. {position}",
            disks=counted(len(board.disks), "disk"),
            position=picture.description,
        )
        return bundle(picture)


def play(n: int) -> widgets.VBox:
    """The puzzle with n disks, to play by clicking.

    >>> play(3).children[-1].children[0].description
    'Undo'
    """
    return _Game(disk_count(n, low=1, high=MOST_DRAWN))


def _typed_number(text: str, name: str, low: int, high: int) -> int:
    """A number as typed: 1,000 or 2^63 - 1 or 2**63 + 2**62."""
    bare = re.sub(r"[\s,_]", "", text)
    if not re.fullmatch(f"(?:{_TERM}){{1,20}}", bare):
        raise ValueError(
            tr(
                "{name} must be a whole number, or a sum of whole numbers and powers such as 2**10"
                " - 1.",
                name=name,
            )
        )
    value = sum(
        int(f"{sign}1") * int(base) ** int(power or 1)
        for sign, base, power in re.findall(_TERM, bare)
    )
    if not low <= value <= high:
        raise ValueError(
            tr("{name} must be from {low:,} to {high:,}.", name=name, low=low, high=high)
        )
    return int(value)


def _exact_control(name: str, low: int, high: int, start: int) -> tuple[widgets.Text, widgets.HBox]:
    """A text box and a coarse slider, for numbers that are too large for a browser."""
    box = widgets.Text(
        f"{start:,}", description=name, continuous_update=False, layout={"width": "24em"}
    )

    def nearest_stop() -> int | None:
        try:
            return round(
                (_typed_number(box.value, name, low, high) - low)
                * _SLIDER_STOPS
                / max(1, high - low)
            )
        except ValueError:
            return None

    def slid(change: Any) -> None:
        if change.new != nearest_stop():  # otherwise it is only following the box
            box.value = f"{low + (high - low) * change.new // _SLIDER_STOPS:,}"

    def typed(_: object) -> None:
        slider.value = slider.value if (stop := nearest_stop()) is None else stop

    slider = widgets.IntSlider(
        nearest_stop(), 0, _SLIDER_STOPS, description=tr("or slide"), readout=False
    )
    slider.observe(slid, "value")
    box.observe(typed, "value")
    return box, widgets.HBox([box, slider], layout={"flex_flow": "row wrap"})


class _Explorer(WithStill):
    def __init__(self, function: Callable[..., Any], ranges: dict[str, Any]) -> None:
        self.function = function
        self.ranges = ranges
        self.controls = {}
        rows = []
        parameters = signature_of(function).parameters
        for name, (low, high) in ranges.items():
            default = parameters[name].default if name in parameters else None
            start: Any = default if isinstance(default, Real) and low <= default <= high else low
            if not (isinstance(low, Integral) and isinstance(high, Integral)):
                control = row = widgets.FloatSlider(
                    start, min=low, max=high, step=(high - low) / 100, description=name
                )
            elif max(-int(low), int(high)) < _EXACT_IN_A_BROWSER:
                control = row = widgets.IntSlider(
                    start, low, high, description=name, layout={"width": "30em"}
                )
            else:
                control, row = _exact_control(name, int(low), int(high), int(start))
            control.style.description_width = "initial"
            control.observe(self.redraw, "value")
            self.controls[name] = control
            rows.append(row)
        self.picture = widgets.HTML()
        self.shown = self.draw()  # a mistake in the function itself is raised here, at the call
        self.picture.value = self.shown["text/html"]
        super().__init__([*rows, self.picture])

    def draw(self) -> dict[str, Any]:
        values = {
            name: (
                _typed_number(c.value, name, *self.ranges[name])
                if isinstance(c.value, str)
                else c.value
            )
            for name, c in self.controls.items()
        }
        pyplot = sys.modules.get("matplotlib.pyplot")
        printed = StringIO()
        figures = set(pyplot.get_fignums()) if pyplot else set()
        with redirect_stdout(printed):
            result = self.function(**values)
        if (
            pyplot
            and set(pyplot.get_fignums()) - figures
            and not hasattr(result, "_repr_mimebundle_")
        ):
            result = pyplot.gcf()
        shown: dict[str, Any] = {}
        if is_figure(result):
            shown = bundle(result)
        elif hasattr(result, "_repr_mimebundle_"):
            shown = result._repr_mimebundle_()
        elif result is not None:
            print(result, file=printed)
        text = printed.getvalue().rstrip()
        words = (
            f'<pre style="line-height:1.4;font-size:15px;margin:.4em 0">{escape(text)}</pre>'
            if text
            else ""
        )
        page = shown.get("text/html") or f"<pre>{escape(shown.get('text/plain', ''))}</pre>"
        settings = ", ".join(f"{name} = {value}" for name, value in values.items())
        self.heading = tr("With {settings}:", settings=settings)
        plain = "\n".join(filter(None, [self.heading, text, shown.get("text/plain")]))
        return shown | {
            "text/html": f'<div class="{NO_MATH}">{words}{page}</div>',
            "text/plain": plain,
        }

    def redraw(self, _: object) -> None:
        try:
            self.shown = self.draw()
            self.picture.value = self.shown["text/html"]
        except Exception as error:  # raised from here, it would reach only JupyterLab's log
            self.picture.value = (
                f'<p role="alert"><b>{escape(str(error))}</b></p>{self.shown["text/html"]}'
            )

    def still(self) -> dict[str, Any]:
        """With no sliders to see, it says where they stand."""
        heading = f'<p class="{NO_MATH}">{escape(self.heading)}</p>'
        return self.shown | {"text/html": heading + self.shown["text/html"]}


def explore(function: Callable[..., Any], /, **ranges: tuple[float, float]) -> widgets.VBox:
    """A slider for each (low, high), over whatever the function returns and prints.

    >>> explore(Board.tower, n=(1, 8)).children[0].max
    8
    """
    if not callable(function) or not ranges:
        raise TypeError(
            tr(
                "explore needs a function and a range for each slider: explore(Board.tower, n=(1,"
                " 8))."
            )
        )
    for name, limits in ranges.items():
        numbers = isinstance(limits, tuple | list) and all(
            isinstance(limit, Real) for limit in limits
        )
        if (
            not numbers
            or len(limits) != 2
            or not -float("inf") < limits[0] <= limits[1] < float("inf")
        ):
            raise ValueError(
                tr(
                    "The range for {name} must be (low, high), such as (1, 8), not {limits!r}.",
                    name=name,
                    limits=limits,
                )
            )
    return _Explorer(function, ranges)
