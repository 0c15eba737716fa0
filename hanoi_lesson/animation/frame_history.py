"""Follows a trace's events: what each frame holds, and what has been printed."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from ..drawing.frames import Card, Chip
from ..drawing.labels import Labels, repr_of_difference
from ..messages import tr
from ..tracing.copying import ATOMS
from ..tracing.records import Call, Event, Span, Trace
from ..tracing.source import syntax_of
from ..tracing.values import DIGITS, short_repr
from ..tracing.variables import Variable
from .narration import Moment
from .waiting import PendingStatement

_MARKS = "①②③④⑤⑥⑦⑧⑨⑩"
_IN_A_FRAME = 30  # characters for a value
_SHARED = 38  # characters for a shared value
_MOST_SHARED = 4
_MOST_PRINTED = 12


class View(NamedTuple):
    """What one moment shows."""

    stack: list[Card]
    shared: list[Chip]
    printed: list[Chip]
    marks_in_frames: bool  # whether frames share an object that is not among the `shared`


class _Held(NamedTuple):
    """A variable, with what it held before, and its text."""

    variable: Variable
    earlier: Any
    text: str


def _is_data(variable: Variable | None) -> bool:
    return (
        variable is not None
        and not callable(variable.value)
        and type(variable.value).__name__ != "module"
    )


def _common_objects(events: list[Event]) -> list[int]:
    """The objects that most of the calls hold. Each is shown once, and the frames point to it."""
    holders: dict[int, set[Call]] = defaultdict(set)
    for _, call, _, changed in (event for event in events if event.kind == "variables"):
        for variable in filter(_is_data, changed.values()):
            if variable.identity is not None:
                holders[variable.identity].add(call)
    calls = len({event.call for event in events})
    common = [identity for identity, some in holders.items() if len(some) > max(1, calls / 2)]
    return common[:_MOST_SHARED]


def _grid(value: Any) -> list[str] | None:
    """A small table of simple values, a row to a line."""
    if (
        type(value) is not list
        or not 1 < len(value) <= 10
        or not all(type(row) is list and 0 < len(row) <= 16 for row in value)
    ):
        return None
    if len({*map(len, value)}) > 1 or not {type(cell) for row in value for cell in row} <= ATOMS:
        return None
    cells = [[short_repr(cell, 8, DIGITS) for cell in row] for row in value]
    width = max(len(cell) for row in cells for cell in row)
    return [f"[{', '.join(cell.rjust(width) for cell in row)}]" for row in cells]


@lru_cache(maxsize=64)
def _indices(code: CodeType | None) -> dict[str, list[str]]:
    """For each name that the function indexes, the variables in its brackets.

    After them come those that they are worked out from, as `middle` is from `low` and `high`.
    """

    def names_in(node: ast.AST) -> list[str]:
        return [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]

    indices: dict[str, list[str]] = defaultdict(list)
    for node in syntax_of(code):
        if isinstance(node, ast.Subscript):
            indices[ast.unparse(node.value)] += names_in(node.slice)
    for node in syntax_of(code):
        for names in indices.values():
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in names:
                names += names_in(node.value)
    return indices


class FrameHistory:
    """Plays the events in order, and gives a `View` for each moment.

    It leaves out the objects with the identities in `drawn`, as another panel shows them.
    """

    def __init__(
        self, trace: Trace, labels: Labels, moments: list[Moment], drawn: list[int]
    ) -> None:
        self.drawn = drawn
        # A statement with its values filled in would answer a question.
        self.with_values = not any(moment.vote for moment in moments)
        self.events = trace.events[: moments[-1].until]
        self.labels = labels
        self.moments = moments
        self.common = [key for key in _common_objects(self.events) if key not in drawn]
        self.frames: dict[Call, dict[str, _Held]] = defaultdict(dict)
        # A global, or an outer function's variable, is kept by name. A common object by identity.
        self.shared: dict[str | int, _Held] = {}
        self.changed: set[tuple[Call | None, str | int]] = set()
        # Each frame's waiting statement, with the frame's variables as they were when it began.
        self.waits: dict[Call, tuple[PendingStatement, dict[str, Any]]] = {}
        self.results: dict[Call, dict[Span | None, Any]] = defaultdict(dict)
        # The text of a waiting statement is worked out again only when its frame changes.
        self.doing: dict[Call, str] = {}
        self.printed = [""]
        self.newly_printed = 0

    def _values(self, call: Call) -> dict[str, Any]:
        return {name: held.variable.value for name, held in self.frames[call].items()}

    def _set(self, where: Any, key: Any, variable: Variable, most: int) -> bool:
        """Stores the variable under this key, and gives whether its value is new."""
        old = where.get(key)
        if is_new := old is None or old.variable.value is not variable.value:
            earlier = old and old.variable.value
            where[key] = _Held(variable, earlier, repr_of_difference(variable.value, earlier, most))
        return is_new

    def _note_variables(self, event: Event, starting: bool) -> None:
        call = event.call
        self.doing.pop(call, None)
        for name, variable in event.value.items():
            outside = event.kind == "globals" or bool(call.code and name in call.code.co_freevars)
            if not _is_data(variable) or variable.identity in self.drawn:
                self.frames[call].pop(name, None)
                continue
            key = name if outside else variable.identity
            is_known = key in self.shared
            is_newly_shared = outside and len(self.shared) < _MOST_SHARED
            if is_known or is_newly_shared or key in self.common:
                is_new = self._set(self.shared, key, variable, _SHARED)
                if is_new and is_known:
                    self.changed.add((None, key))
            if not outside:
                is_new = self._set(self.frames[call], name, variable, _IN_A_FRAME)
                if is_new and not starting:
                    self.changed.add((call, name))

    def _begin_waiting(self, child: Call) -> None:
        if caller := child.parent:
            self.doing.pop(caller, None)
            self.waits.pop(caller, None)
            self.results[caller].pop(child.span, None)
            with suppress(LookupError):
                statement = PendingStatement(child, self.with_values)
                self.waits[caller] = statement, self._values(caller)

    def _apply(self, event: Event, starting: bool) -> None:
        kind, call, line, value = event
        if kind in ("variables", "globals"):
            self._note_variables(event, starting)
        elif kind == "print":
            first, *rest = value.split("\n")
            self.printed[-1] = (self.printed[-1] + first)[:200]
            self.newly_printed = max(self.newly_printed, 1) + len(rest)
            self.printed = (self.printed + rest)[-_MOST_PRINTED - 1 :]
        elif kind == "line" and call in self.waits:
            if not self.waits[call][0].goes_on_at(line):
                del self.waits[call], self.results[call]
                self.doing.pop(call, None)
        child = value if kind == "hit" else call
        if kind in ("call", "hit"):
            self._begin_waiting(child)
        if kind in ("return", "hit") and child.parent and not child.yields:
            self.results[child.parent][child.span] = child.result_then
            self.doing.pop(child.parent, None)

    def _text_for(self, call: Call | None, held: _Held, most: int) -> str:
        """A variable's text. A long row keeps the items that this call's indices point at."""
        row = held.variable.value
        if call is None or "…" not in held.text or type(row) not in (str, list, tuple):
            return held.text
        frame = self.frames[call]
        in_reach = [*self.shared.items(), *frame.items()]
        names = [name for name, other in in_reach if other.variable.value is row]
        indices = (index for name in names for index in _indices(call.code).get(str(name), []))
        values = (frame[index].variable.value for index in indices if index in frame)
        places = [value for value in values if type(value) is int and 0 <= value < len(row)]
        return repr_of_difference(row, held.earlier, most, places) if places else held.text

    def _card(self, call: Call, line: int, running: bool, marks: dict[int | None, str]) -> Card:
        if call not in self.doing and call in self.waits:
            wait, before = self.waits[call]
            self.doing[call] = wait.text(before, self._values(call), self.results[call])
        chips = []
        for name, held in self.frames[call].items():
            variable = held.variable
            text = self._text_for(call if running else None, held, _IN_A_FRAME)
            mark = marks.get(variable.identity, "")
            is_common = variable.identity in self.common
            shown = f"{name} → {mark}" if is_common else f"{name} = {text} {mark}".rstrip()
            chips.append(Chip(shown, (call, name) in self.changed and not is_common))
        return Card(
            self.labels[call],
            self.doing.get(call, "" if running else tr("waits at line {line}", line=line)),
            tuple(chips),
            running,
        )

    def _shared_lines(self, running: Call | None, marks: dict[int | None, str]) -> Iterator[Chip]:
        named = {
            held.variable.identity for key, held in self.shared.items() if isinstance(key, str)
        }
        for key, held in self.shared.items():
            variable, earlier, _ = held
            if key not in named:
                changed = (None, key) in self.changed
                mark = marks.get(variable.identity, "")
                name = f"{key} {mark}".strip() + " =" if isinstance(key, str) else mark
                if rows := _grid(variable.value):
                    before = _grid(earlier) or []
                    for index, row in enumerate(rows):
                        yield Chip(
                            f"{name if not index else ' ' * len(name)} {row}",
                            changed and row not in before[index : index + 1],
                        )
                else:
                    yield Chip(f"{name} {self._text_for(running, held, _SHARED)}", changed)

    def _view(self, moment: Moment) -> View:
        stack = moment.stack()
        held = Counter(
            h.variable.identity for call, _ in stack[-12:] for h in self.frames[call].values()
        )
        twice = [
            identity
            for identity, count in held.items()
            if count > 1 and identity not in (None, *self.common)
        ]
        marks: dict[int | None, str] = dict(zip([*self.common, *twice], _MARKS))
        cards = [self._card(call, line, call is moment.call, marks) for call, line in stack]
        new = len(self.printed) - self.newly_printed
        printed = [Chip(text.expandtabs(), index >= new) for index, text in enumerate(self.printed)]
        return View(
            cards,
            list(self._shared_lines(moment.call, marks)),
            printed if printed[-1].text else printed[:-1],
            bool(twice),
        )

    def views(self) -> Iterator[View]:
        done = 0
        for moment in self.moments:
            self.changed = set()
            self.newly_printed = 0
            for event in self.events[done : moment.until]:
                self._apply(event, starting=event.call is moment.started)
            done = max(done, moment.until)
            yield self._view(moment)
