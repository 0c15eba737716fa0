"""The stepper's panel for a turtle's drawing, or for the grid that the calls share."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from math import dist
from statistics import fmean
from typing import Any, NamedTuple

from ..drawing import grid, ink, palette
from ..drawing.picture import Picture
from ..drawing.shapes import Look, Point, Rect
from ..tracing.grids import Cell, are_alike_grids, changed_cells
from ..tracing.records import Call, Trace
from ..turtle import Turtle, stroke_count, strokes_of
from .narration import Moment

_ROOM = Rect(0, 0, 440, 230)
_ROOM_ALONE = Rect(0, 0, 900, 380)
_COPY_COLOURS = ("#0b63a8", "#c2570c", "#077a54", "#9333ea", "#be185d", "#6b7f00")
_BADGE = 24  # the width of a copy's number. A copy less than twice that size gets none


class Pictured(NamedTuple):
    """The object that the panel shows, with its value at each moment."""

    identity: int
    values: list[Any]


class _Copy(NamedTuple):
    """An object as one event has it."""

    event: int
    holder: Call | None  # None for a global
    value: Any


def _copies(trace: Trace, until: int) -> dict[int, list[_Copy]]:
    """For each object, by its identity."""
    copies = defaultdict(list)
    for index, (kind, call, _, changed) in enumerate(trace.events[:until]):
        for variable in changed.values() if kind in ("variables", "globals") else ():
            if variable and variable.identity is not None:
                holder = call if kind == "variables" else None
                copies[variable.identity].append(_Copy(index, holder, variable.value))
    return copies


def _is_a_shared_grid(copies: list[_Copy], calls: int) -> bool:
    """Whether it is a grid that most calls are given, or a global one that changes."""
    holders = {copy.holder for copy in copies}
    is_shared = len(copies) > 1 and (None in holders or len(holders) > calls / 2)
    return is_shared and all(are_alike_grids(copies[0].value, copy.value) for copy in copies)


def pictured(trace: Trace, moments: list[Moment]) -> Pictured | None:
    """The run's first turtle; or else the first grid that its calls share."""
    held = _copies(trace, moments[-1].until)
    calls = sum(moment.started is not None for moment in moments)
    turtles = [key for key, copies in held.items() if isinstance(copies[0].value, Turtle)]
    found = turtles or [key for key, copies in held.items() if _is_a_shared_grid(copies, calls)]
    if not found:
        return None
    copies = held[found[0]]
    events = [copy.event for copy in copies]
    latest = (max(0, bisect_left(events, moment.until) - 1) for moment in moments)
    return Pictured(found[0], [copies[index].value for index in latest])


def _extent(turtles: list[Turtle]) -> list[Point]:
    return [*ink.points_of(turtles[-1]), *(turtle.position() for turtle in turtles)]


def natural_size(shown: Pictured, is_alone: bool) -> tuple[float, float]:
    room = _ROOM_ALONE if is_alone else _ROOM
    if isinstance(shown.values[0], Turtle):
        return room.width, max(90, ink.Paper(_extent(shown.values), room).height)
    return grid.natural_size(shown.values[0], room[2:])


def _grid_looks(grids: list[Any], moments: list[Moment]) -> Iterator[Look]:
    """A cell that is not as it began belongs to the call that last changed it."""
    owners: dict[Cell, Call | None] = {}
    for before, now, moment in zip([grids[0], *grids], grids, moments):
        owners |= dict.fromkeys(changed_cells(before, now), moment.call)
        fills = {
            cell: palette.RUNNING if owners[cell] is moment.call else palette.BLOCK
            for cell in changed_cells(grids[0], now)
        }
        yield grid.grid_look(now, fills)


class _InkArt:
    """The strokes that are new at moment m are the part ink{m}."""

    def __init__(
        self, picture: Picture, rect: Rect, turtles: list[Turtle], calls: list[Call]
    ) -> None:
        self.paper = ink.Paper(_extent(turtles), rect)
        self.points: dict[int, list[Point]] = defaultdict(list)
        self.chains = [call.chain() for call in calls]
        strokes = strokes_of(turtles[-1])
        counts = [0, *map(stroke_count, turtles)]
        weight = ink.line_weight(len(strokes)) + 0.5
        for moment in range(len(turtles)):
            for stroke in strokes[counts[moment] : counts[moment + 1]]:
                start, end = map(self.paper.place, stroke)
                ink.draw_bar(picture, start, end, weight, f"ink{moment}")
                self.points[moment] += [start, end]
        self.headings = {round(turtle.heading()) for turtle in turtles}
        for heading in sorted(self.headings):
            ink.draw_arrowhead(picture, (0, 0), heading, f"turtle{heading}")
        for number, colour in enumerate(_COPY_COLOURS):
            part = f"copy{number}"
            picture.box(Rect.around(0, 0, _BADGE, _BADGE), colour, part=part, corner=12, z=3)
            picture.text(0, 0, str(number + 1), 18, palette.PAPER, part=part, bold=True, z=3.5)

    def _copy_number(self, drawn_at: int, running: Call) -> int | None:
        """Which of the running call's own calls drew it, if one did."""
        chain = self.chains[drawn_at]
        if running not in chain[:-1]:
            return None
        return running.children.index(chain[chain.index(running) + 1])

    def ink_look(self, now: int) -> Look:
        running = self.chains[now][-1]
        look: Look = {}
        copies: dict[int, list[Point]] = defaultdict(list)
        for moment, points in self.points.items():
            look[f"ink{moment}"] = {"opacity": int(moment <= now)}
            if moment > now:
                continue
            if (number := self._copy_number(moment, running)) is not None:
                colour = _COPY_COLOURS[number % len(_COPY_COLOURS)]
                copies[number] += points
            else:
                is_own = moment > 0 and self.chains[moment][-1] is running
                colour = palette.INK if is_own else palette.RULE
            look[f"ink{moment}"]["fill"] = colour
        for number in range(len(_COPY_COLOURS)):
            look[f"copy{number}"] = _badge(copies[number])
        return look

    def turtle_look(self, turtle: Turtle) -> Look:
        look: Look = {f"turtle{heading}": {"opacity": 0} for heading in self.headings}
        place = self.paper.place(turtle.position())
        return look | {f"turtle{round(turtle.heading())}": {"opacity": 1, "at": place}}


def _badge(points: list[Point]) -> dict[str, Any]:
    if not points or max(dist(points[0], point) for point in points) < 2 * _BADGE:
        return {"opacity": 0}
    return {"opacity": 1, "at": tuple(round(fmean(axis), 1) for axis in zip(*{*points}))}


def picture_looks(
    picture: Picture, rect: Rect, shown: Pictured, moments: list[Moment], future: bool
) -> Iterator[Look]:
    """Draws the panel. Gives how it changes at each moment."""
    if not isinstance(shown.values[0], Turtle):
        grid.draw_grid(picture, rect, shown.values[0])
        yield from _grid_looks(shown.values, moments)
        return
    root = moments[0].started
    assert root
    calls = [moment.call or root for moment in moments]
    art = _InkArt(picture, rect, shown.values, calls)
    if future:
        ink.draw_ink(picture, art.paper, shown.values[-1], palette.FADED, z=0)
    for now, turtle in enumerate(shown.values):
        has_news = now == 0 or now in art.points or calls[now] is not calls[now - 1]
        yield (art.ink_look(now) if has_news else {}) | art.turtle_look(turtle)
