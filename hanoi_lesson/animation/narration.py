"""Retells a trace as the moments a debugger would stop at, each with a plain sentence."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..drawing.tree import cut_short, label, shown_arguments
from ..puzzle import ROLES
from ..reading.run import Run
from ..tracing.records import Call, Event, Trace
from ..tracing.source import source_lines, syntax_of
from ..tracing.values import brief
from ..words import counted, shorten

MOST_MOMENTS = 1500


class Moment(NamedTuple):
    """`call` is running, at `line`. At the very end none is."""

    call: Call | None
    line: int
    caption: str
    started: Call | None = None
    finished: Call | None = None
    move: int | None = None  # the index of the move made just now


class _Narrator:
    def __init__(self, trace: Trace, run: Run | None, calls: list[Call]) -> None:
        self.trace, self.run, self.shown = trace, run, set(calls)
        codes = {call.code for call in calls}
        self.source = {code: source_lines(code) for code in codes}
        self.tests = {(c, n.lineno): n for c in codes for n in syntax_of(c) if isinstance(n, ast.If | ast.While)}
        self.moves: dict[int, list[int]] = defaultdict(list)
        for number, maker in enumerate(run.makers if run else []):
            self.moves[maker.event].append(number)

    def name(self, call: Call) -> str:
        return label(call, self.run)

    def start(self, call: Call) -> str:
        promise = self.run and self.run.worker.promise(call)
        if not self.run or not promise:
            own = ", ".join(f"{name} = {value}" for name, value in shown_arguments(call, self.run).items())
            return shorten(f"{self.name(call)} starts{f', with its own {own}' if own else ''}", 140) + "."
        job = f"{self.name(call)} starts. Its job: a tower of {promise.n}, from {promise.source} to {promise.target}."
        if before := call.parent and self.run.worker.promise(call.parent):
            changed = [role for role, old, new in zip(ROLES, before[1:], promise[1:]) if old != new]
            if len(changed) == 2 and set(before[1:]) == set(promise[1:]):
                return f"{job} {changed[0].capitalize()} and {changed[1]} have swapped pegs."
        return job

    def finish(self, call: Call, value: object) -> str:
        outcome = "is done" if value is None or self.run else f"returns {brief(value, 40)}"
        if call.parent is None:
            return f"{self.name(call)} {outcome}. No call is left waiting."
        return f"{self.name(call)} {outcome}. {self.name(call.parent)} carries on from line {call.line}."

    def move(self, number: int) -> Moment:
        assert self.run
        (_, call, line), reading = self.run.makers[number], self.run
        if number == len(reading.played.moves):
            _, source, target = reading.claims[number]
            text = f"Move {number + 1}, from {source} to {target}, is illegal. {reading.played.reason}"
        else:
            disk, source, target = reading.played.moves[number]
            promise = self.run.worker.promise(call)
            own = ", this call's source to its target" if promise and promise[1::2] == (source, target) else ""
            total = "" if self.trace.error or reading.played.bad else f" of {len(reading.claims)}"
            text = f"Move {number + 1}{total}: disk {disk} goes from {source} to {target}{own}."
        return Moment(call, line, text, move=number)

    def line(self, event: Event, effects: list[Event], then: Event | None) -> str:
        """What a line did. `then` is the event that follows its printing and yielding."""
        call, line = event.call, event.line
        if printed := "".join(effect.value for effect in effects if effect.kind == "print").strip():
            return f"Line {line} prints “{shorten(printed, 60)}”."
        if then and then.kind == "call" and then.call.parent is call:
            return f"Line {line} calls {self.name(then.call)}, and waits for it."
        if yielded := [effect.value for effect in effects if effect.kind == "yield" and effect.call is call]:
            return f"Line {line} hands over {brief(yielded[0], 50)}."
        test = self.tests.get((call.code, line))
        if test and then and then.kind != "raise" and test.body[0].lineno > line == test.test.end_lineno:
            yes = then.kind == "line" and test.body[0].lineno <= then.line <= (test.body[-1].end_lineno or 0)
            return f"Line {line} asks: {shorten(ast.unparse(test.test), 50)}? {'Yes' if yes else 'No'}."
        text = self.source[call.code].get(line, "").strip()
        return f"Line {line} runs{f': {shorten(text, 60)}' if text else '.'}"

    def moments(self) -> Iterator[Moment]:
        events = self.trace.events
        for index, event in enumerate(events):
            kind, call, line, value = event
            if call not in self.shown:
                return
            if kind == "call":
                yield Moment(call, line, self.start(call), started=call)
            elif kind == "return":
                yield Moment(call.parent, call.line, self.finish(call, value), finished=call)
            elif kind == "line":
                end = index + 1
                while end < len(events) and events[end].kind in ("print", "change", "yield", "variables", "untracked"):
                    end += 1
                if not any(i in self.moves for i in range(index, end)):  # a move speaks for its line
                    then = events[end] if end < len(events) else None
                    yield Moment(call, line, self.line(event, events[index + 1 : end], then))
            yield from map(self.move, self.moves.get(index, ()))


def narrate(trace: Trace, run: Run | None, calls: list[Call]) -> list[Moment]:
    """The run as far as these calls go, or up to its illegal move. If that is not its end, the last moment says so."""
    played = run.played if run else None
    narrator, moments = _Narrator(trace, run, calls), list[Moment]()
    most = 60 if trace.stopped and trace.depth <= 30 else MOST_MOMENTS
    for moment in narrator.moments():
        if len(moments) == most:
            break
        moments.append(moment)
        if played and moment.move == len(played.moves):
            return moments
    if not moments:  # nothing of it is written in Python, or it could not even be called
        ending = cut_short(trace, 1) or narrator.finish(trace.root, trace.result)
        return [Moment(trace.root, 0, ending, started=trace.root)]
    last = moments[-1]
    if trace.error or last.finished is not trace.root:
        ending = cut_short(trace, len(calls)) or f"Only the first {counted(len(moments), 'step')} are shown."
        moments.append(Moment(last.call, last.line, ending))
    elif run and run.problem in ("unfinished", "wrong-peg", "no-moves"):
        moments[-1] = last._replace(caption=f"{last.caption} But the tower is not on {run.target or 'a new peg'}.")
    return moments
