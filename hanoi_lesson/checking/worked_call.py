"""One call, worked out: the lines that it ran, with their values and with what happened there.

Everything here is read off the trace. Nothing gives advice, or a cause.
"""

import ast
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from ..messages import tr
from ..tracing.bytecode import has_a_name
from ..tracing.evaluating import name_called
from ..tracing.line_runs import LineRun, LineRuns
from ..tracing.line_values import call_text, enters_its_block, line_values
from ..tracing.records import Call, Place, Trace
from ..tracing.source import definition
from ..tracing.values import short_repr
from .endings import last_call
from .findings import Finding, Findings, ShownLine, found

_MOST_LINES = 12  # of the calls that are opened, with those of the first
_MOST_CALLS = 40  # that are considered for opening
# A line that ran several times shows each pass, within these limits. Otherwise it shows the last.
_MOST_PASSES = 4
_ROOM_FOR_PASSES = 100  # characters


class _Line(NamedTuple):
    """All the passes of one call through one line."""

    number: int
    last_number: int  # a statement may go on over several lines
    values: str
    notes: list[str]
    is_marked: bool


class _Opened(NamedTuple):
    call: Call
    lines: list[_Line]
    notes: list[Finding]  # on how it ended
    has_crashed: bool

    @property
    def news(self) -> set[object]:
        """What it shows, but for its values."""
        code = self.call.code
        lines = {(code, line.number, note) for line in self.lines for note in ["", *line.notes]}
        return lines | {(code, note.kind) for note in self.notes}


def _has_the_same_arguments(call: Call, other: Call) -> bool:
    one, two = (short_repr([*each.arguments_then.values()], 3000) for each in (call, other))
    return call.code is other.code and one == two and "…" not in one


def _drops_a_result(run: LineRun) -> bool:
    """Whether the line is only an expression, and that came to a value."""
    node = run.statement and run.statement.node
    if not isinstance(node, ast.Expr) or run.then is None or run.then.kind == "raise":
        return False
    if call := run.call_at(node.value):
        return call.gives_a_value
    if isinstance(node.value, ast.Call) and name_called(node.value) == run.call.name:
        return run.call.yields and not run.calls  # a generator that nothing has asked for an item
    if isinstance(node.value, ast.Constant):  # a text may be meant as a comment
        return node.value.value is not None and not isinstance(node.value.value, str)
    is_a_sum = isinstance(node.value, ast.BinOp | ast.Compare | ast.List | ast.ListComp)
    return is_a_sum or any(value is not None for value in run.known.values(node.value))


class _Worker:
    def __init__(self, trace: Trace, lines: LineRuns, wants_a_value: bool) -> None:
        self.trace = trace
        self.lines = lines
        self.wants_a_value = wants_a_value
        self.waiting = last_call(trace).chain() if trace.error else []
        self.crashed = self.waiting[-1] if trace.error and not trace.stopped else None
        # A helper that is not in the tree has no values to show, but it has the line of its crash.
        place = trace.ended_at
        is_elsewhere = self.crashed and place and place.code is not self.crashed.code
        self.in_a_helper = place if place and is_elsewhere and has_a_name(place.code) else None
        self.printers = {event.call for event in trace.events if event.kind == "print"}

    def _calls_that_wait(self, run: LineRun) -> list[Call]:
        """The call that this line was waiting for when the run ended, and those below it."""
        if run.calls and run.calls[-1] in self.waiting:
            return self.waiting[self.waiting.index(run.calls[-1]) :]
        return []

    def _values(self, run: LineRun) -> str:
        below = self._calls_that_wait(run)
        if not below:
            return tr("; ").join(line_values(run))
        if not self.trace.stopped or len(below) < 3 or _has_the_same_arguments(*below[:2]):
            return tr("calls {calls}", calls=call_text(below[0]))
        return tr("calls {calls}", calls=", ".join([*map(call_text, below[:2]), "…"]))

    def _values_of_passes(self, runs: list[LineRun]) -> str:
        node = runs[0].statement and runs[0].statement.node
        if isinstance(node, ast.For):
            runs = [run for run in runs if enters_its_block(run) is not False] or runs[:1]
        if len(runs) <= _MOST_PASSES:
            texts = [text for text, _ in groupby(map(self._values, runs))]
            if len(texts) == 1 or ("" not in texts and sum(map(len, texts)) <= _ROOM_FOR_PASSES):
                return tr("; then ").join(texts)
        last = self._values(runs[-1])
        return last and tr("the last of {count:,} times: {values}", count=len(runs), values=last)

    def _is_where_it_crashed(self, run: LineRun) -> bool:
        is_last = run.call is self.crashed and run is self.lines.of_call[run.call][-1]
        return is_last and not self.in_a_helper

    def _leaves_its_loop_at_once(self, run: LineRun) -> bool:
        """Whether it is a return in the first round of a loop."""
        if not (run.statement and run.statement.is_in_a_loop and run.then):
            return False
        lines = [other.line for other in self.lines.of_call[run.call]]
        is_a_return = isinstance(run.statement.node, ast.Return) and run.then.kind == "return"
        return is_a_return and len(lines) == len({*lines})

    def _is_a_value_wanted(self, call: Call) -> bool:
        return self.lines.is_a_value_wanted(call) if call.parent else self.wants_a_value

    def _notes(self, run: LineRun) -> Iterator[str]:
        if self._is_where_it_crashed(run):
            yield tr("it crashes here")
        if any(_has_the_same_arguments(run.call, call) for call in run.calls[:5]):
            yield tr("the same arguments again")
        if _drops_a_result(run):
            yield tr("this result is not used")
        node = run.statement and run.statement.node
        if (
            isinstance(node, ast.Return)
            and node.value is None
            and self._is_a_value_wanted(run.call)
        ):
            yield tr("it gives None")
        if (
            isinstance(node, ast.If)
            and enters_its_block(run) is False
            and run.then
            and run.then.kind == "return"
        ):
            yield tr("the call ends after this line")
        if self._leaves_its_loop_at_once(run):
            yield tr("the call ends in the first round of the loop")

    def _loses_a_result(self, run: LineRun) -> bool:
        """Whether it drops a result, and does nothing else, where a value is wanted."""
        if not (self.wants_a_value and _drops_a_result(run)) or run.changes or run.printed:
            return False
        return self.lines.has_all_variables and not any(
            call in printer.chain() for call in run.calls for printer in self.printers
        )

    def _line(self, runs: list[LineRun]) -> _Line:
        first = runs[0]
        some = [*runs[:10], runs[-1]]
        notes = [*dict.fromkeys(note for run in some for note in self._notes(run))]
        is_misspelt = type(self.trace.error) is NameError and self._is_where_it_crashed(runs[-1])
        is_marked = is_misspelt or all(map(self._loses_a_result, some))
        last_number = first.statement.last_line if first.statement else first.line
        return _Line(first.line, last_number, self._values_of_passes(runs), notes, is_marked)

    def _ending_notes(self, call: Call) -> Iterator[Finding]:
        ending = self.lines.endings.get(call)
        if ending is None or ending.kind != "return":
            return
        statements = [run.statement for run in self.lines.of_call[call][-1:] if run.statement]
        nodes = [node for statement in statements for node in [statement.node, *statement.parts]]
        if (
            self._is_a_value_wanted(call)
            and call.result is None
            and nodes
            and ast.Return not in map(type, nodes)
        ):
            yield found("no return", call=call)
        for name, left in self.lines.left[call].items():
            before = call.arguments_then[name]
            if type(left) is list and len(left) > len(before):
                yield found("left longer", call=call, name=name)

    def opened(self, call: Call) -> _Opened:
        by_line: dict[int, list[LineRun]] = {}
        for run in self.lines.of_call[call]:
            if not isinstance(run.statement and run.statement.node, ast.FunctionDef):
                by_line.setdefault(run.line, []).append(run)
        lines = [self._line(by_line[number]) for number in sorted(by_line)]
        return _Opened(call, lines, [*self._ending_notes(call)], call is self.crashed)

    def crash_in_a_helper(self) -> Findings:
        if not (place := self.in_a_helper):
            return []
        line = ShownLine(place, tr("it crashes here"), type(self.trace.error) is NameError)
        return [found("in call", call=place.code.co_name), line]


def calls_below(call: Call, is_closed: Callable[[Call], bool]) -> list[Call]:
    """The first calls that this one led to, in their order, but none inside a closed one."""
    calls: list[Call] = []
    waiting = call.children[::-1]
    while waiting and len(calls) < _MOST_CALLS:
        calls.append(waiting.pop())
        if not is_closed(calls[-1]):
            waiting += calls[-1].children[::-1]
    return calls


def _chosen(first: _Opened, others: list[_Opened], only_news: bool) -> list[_Opened]:
    """As many calls as there is room for: first those that show a line or a note that is new.

    The call that crashed is always among them.
    """
    chosen = [first, *(other for other in others if other.has_crashed)]
    for needs_news in [True] if only_news else [True, False]:
        for other in others:
            has_room = sum(len(one.lines) for one in [*chosen, other]) <= _MOST_LINES
            has_news = bool(other.news.difference(*(one.news for one in chosen)))
            if has_room and (has_news or not needs_news) and other not in chosen:
                chosen.append(other)
    return [first, *(other for other in others if other in chosen)]


def _shown(opened: _Opened) -> Iterator[Finding | ShownLine]:
    code = opened.call.code
    assert code
    for line in opened.lines:
        beside = line.values
        if line.notes:
            notes = tr(", ").join(line.notes)
            beside = tr("{values} ({notes})", values=beside, notes=notes).strip()
        yield ShownLine(Place(code, line.number), beside, line.is_marked)
        more = range(line.number + 1, line.last_number + 1)
        yield from (ShownLine(Place(code, number)) for number in more)
    yield from opened.notes


def worked_call(
    trace: Trace,
    lines: LineRuns,
    call: Call,
    to_open: list[Call],
    wants_a_value: bool,
    only_news: bool = False,
) -> Findings:
    """The lines of this call, and then those of the others, as far as there is room.

    With `only_news`, or after an error, a call that would show no new line or note is left out.
    """
    if not definition(call.code):
        return []
    worker = _Worker(trace, lines, wants_a_value)
    if worker.crashed and worker.crashed not in [call, *to_open]:
        to_open = [*to_open, worker.crashed]
    different = {call_text(other): other for other in to_open[::-1] if definition(other.code)}
    others = [
        worker.opened(other) for other in to_open if other in [*different.values(), worker.crashed]
    ]
    findings: Findings = []
    for opened in _chosen(worker.opened(call), others, only_news or bool(trace.error)):
        if opened.call is not call:
            findings.append(found("in call", call=opened.call))
        findings += _shown(opened)
    return findings + worker.crash_in_a_helper()
