"""Retells a trace as the moments a debugger would stop at, each with a plain sentence."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..drawing.labels import DIGITS, Labels
from ..drawing.tree import cut_short
from ..puzzle import ROLES
from ..reading.run import Run
from ..tracing.records import DEEP, Call, Event, Trace
from ..tracing.source import comment_columns, line_text, syntax_of
from ..tracing.values import brief, error_text
from ..words import counted, shorten

MOST_MOMENTS = 1500
_STUCK_MOMENTS = 60  # of a loop that never ends
_EFFECTS = ("print", "change", "yield", "variables", "globals")  # what a line does, between one stop and the next


class Moment(NamedTuple):
    """`call` is running, at `line`, and the events before number `until` have happened. At the very end no call is."""

    call: Call | None
    line: int
    until: int
    caption: str
    started: Call | None = None
    finished: Call | None = None  # a cache hit is finished without having started
    move: int | None = None  # the index of the move made just now

    def stack(self) -> list[tuple[Call, int]]:
        """The unfinished calls, outermost first, each with the line it is at."""
        calls = self.call.chain() if self.call else []
        return list(zip(calls, [*(call.line for call in calls[1:]), self.line]))


class _Narrator:
    """Without the code in sight, it speaks of calls and not of lines, and passes over lines that do nothing to see."""

    def __init__(self, trace: Trace, run: Run | None, labels: Labels, with_code: bool) -> None:
        self.trace, self.run, self.labels, self.with_code = trace, run, labels, with_code
        codes = {call.code for call in labels.arguments}
        self.comments = {code: comment_columns(code) for code in codes if code and syntax_of(code)}
        self.tests = {(c, n.lineno): n for c in codes for n in syntax_of(c) if isinstance(n, ast.If | ast.While)}
        self.moves: dict[int, list[int]] = defaultdict(list)
        for number, maker in enumerate(run.makers if run else []):
            self.moves[maker.event].append(number)

    def start(self, call: Call) -> str:
        name, promise = self.labels[call], self.run and self.run.worker.promise(call)
        if not self.run or not promise:
            own = ", ".join(f"{key} = {text}" for key, text in self.labels.arguments[call].items() if key != text)
            return shorten(f"{name} starts, with its own {own}", 140) + "." if own else f"{name} starts."
        job = f"{name} starts. Its job: a tower of {promise.n}, from {promise.source} to {promise.target}."
        if before := call.parent and self.run.worker.promise(call.parent):
            changed = [role for role, old, new in zip(ROLES, before[1:], promise[1:]) if old != new]
            if len(changed) == 2 and set(before[1:]) == set(promise[1:]):
                return f"{job} {changed[0].capitalize()} and {changed[1]} have swapped pegs."
        return job

    def finish(self, call: Call, value: object) -> str:
        name = self.labels[call]
        outcome = f"{name} is done." if value is None or self.run else f"{name} returns {brief(value, 60, DIGITS)}."
        if call.parent is None:
            return f"{outcome} No call is left waiting."
        caller = self.labels[call.parent]
        return (
            f"{outcome} {caller} continues from the call in line {call.line}."
            if self.with_code
            else f"{outcome} {caller} continues."
        )

    def move(self, number: int, until: int) -> Moment:
        assert self.run
        (_, call, line), played = self.run.makers[number], self.run.played
        if number == len(played.moves):
            _, source, target = self.run.claims[number]
            text = f"Move {number + 1}, from {source} to {target}, is illegal. {played.reason}"
        else:
            disk, source, target = played.moves[number]
            promise = self.run.worker.promise(call)
            own = ", this call's source to its target" if promise and promise[1::2] == (source, target) else ""
            total = "" if self.trace.error or played.bad else f" of {len(self.run.claims)}"
            text = f"Move {number + 1}{total}: disk {disk} goes from {source} to {target}{own}."
        return Moment(call, line, until, text, move=number)

    def deed(self, call: Call, line: int, effects: list[Event]) -> str | None:
        """What there is to see of a line's work, if anything."""
        who = f"Line {line}" if self.with_code else self.labels[call]
        if printed := "".join(effect.value for effect in effects if effect.kind == "print").strip():
            return f"{who} prints “{shorten(printed, 60)}”."
        if yielded := [effect.value for effect in effects if effect.kind == "yield" and effect.call is call]:
            return f"{who} hands over {brief(yielded[0], 50, DIGITS)}."
        changes = [
            effect.value for effect in effects if effect.kind in ("variables", "globals") and effect.call is call
        ]
        values = {
            name: held.value
            for changed in changes
            for name, held in changed.items()
            if held and not callable(held.value)
        }
        told = [
            f"{name} is {text}" if "…" not in (text := brief(value, 40, DIGITS)) else f"{name} has changed"
            for name, value in values.items()
        ]
        return shorten(f"{who} runs, and now {', '.join(told)}", 140) + "." if told else None

    def line(self, event: Event, effects: list[Event], then: Event | None) -> str | None:
        """What a line did. `then` is the event that follows its effects."""
        call, line = event.call, event.line
        deed = self.deed(call, line, effects)
        if (
            not self.with_code
            or (deed and not (then and then.kind == "call"))
            or any(e.kind == "print" for e in effects)
        ):
            return deed or (None if not self.with_code else f"Line {line} prints an empty line.")
        if then and then.kind == "call" and then.call.parent is call and then.call in self.labels.arguments:
            return f"Line {line} calls {self.labels[then.call]}, and waits for it."
        test = self.tests.get((code := call.code, line))
        if test and then and then.kind in ("line", "return") and test.body[0].lineno > line == test.test.end_lineno:
            yes = then.kind == "line" and test.body[0].lineno <= then.line <= (test.body[-1].end_lineno or 0)
            return f"Line {line} asks: {shorten(ast.unparse(test.test), 70)}? {'Yes' if yes else 'No'}."
        text = line_text(code, line)[: self.comments[code].get(line)].strip() if code in self.comments else ""
        return f"Line {line} runs: {shorten(text, 70)}" if text else f"Line {line} runs."

    def _stops(self, index: int, end: int) -> Iterator[Moment]:
        """The moments for the event at index and its effects, which last until the event at end."""
        event, effects = self.trace.events[index], self.trace.events[index + 1 : end]
        kind, call, line, value = event
        moves = [self.move(number, end) for at in range(index, end) for number in self.moves.get(at, ())]
        if kind == "call":
            yield Moment(call, line, end, self.start(call), started=call)
        elif kind == "line" and not moves:  # a move speaks for its line
            if caption := self.line(event, effects, next(iter(self.trace.events[end : end + 1]), None)):
                yield Moment(call, line, end, caption)
        elif kind == "hit":
            caption = f"{self.labels[value]} is in the cache: {brief(value.result, 60, DIGITS)}. No call is needed."
            yield Moment(call, line, index + 1, caption, finished=value)
        elif kind == "return":
            yield Moment(call.parent, call.line, index + 1, self.finish(call, value), finished=call)
        elif kind == "raise" and value is not self.trace.error and not isinstance(value, GeneratorExit):
            yield Moment(
                call.parent, call.line, index + 1, f"{self.labels[call]} ends with {error_text(value)}", finished=call
            )
        resumed = (call, line) if kind == "hit" else (call.parent, call.line)
        if (
            kind in ("hit", "return")
            and resumed[0]
            and not moves
            and (caption := self.deed(resumed[0], resumed[1], effects))
        ):
            yield Moment(*resumed, end, caption)
        yield from moves

    def moments(self) -> Iterator[Moment]:
        events = self.trace.events
        stops = (index for index, event in enumerate(events) if event.kind not in _EFFECTS)
        index = next(stops, len(events))
        while index < len(events):
            kind, call, _, value = events[index]
            if (value if kind == "hit" else call) not in self.labels.arguments or (
                kind == "untracked" and not self.run
            ):
                return
            yield from self._stops(index, end := next(stops, len(events)))
            index = end


def narrate(trace: Trace, run: Run | None, labels: Labels, with_code: bool) -> list[Moment]:
    """The run as far as the labelled calls go, or up to its illegal move. If that is not its end, it says so."""
    narrator, moments = _Narrator(trace, run, labels, with_code), list[Moment]()
    most = _STUCK_MOMENTS if trace.endless and trace.depth <= DEEP else MOST_MOMENTS
    for moment in narrator.moments():
        if len(moments) == most:
            break
        moments.append(moment)
        if run and moment.move == len(run.played.moves):
            return moments
    if not moments:  # nothing of it is written in Python, or it could not even be called
        ending = cut_short(trace, 1) or narrator.finish(trace.root, trace.result)
        return [Moment(trace.root, 0, len(trace.events), ending, started=trace.root)]
    last = moments[-1]
    if trace.error or last.finished is not trace.root:
        started = sum(moment.started is not None for moment in moments)
        ending = cut_short(trace, started) or f"Only the first {counted(len(moments), 'step')} are shown."
        moments.append(Moment(last.call, last.line, last.until, ending))
    elif run and run.problem in ("unfinished", "wrong-peg", "no-moves"):
        moments[-1] = last._replace(caption=f"{last.caption} But the tower is not on {run.target or 'a new peg'}.")
    return moments
