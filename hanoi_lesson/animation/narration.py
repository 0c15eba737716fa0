"""Retells a trace as the moments a debugger would stop at, each with a plain sentence."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..drawing.labels import Labels
from ..drawing.tree import cut_short
from ..messages import listed, ntr, tr
from ..puzzle import ROLE_NAMES, ROLES
from ..runs import Run
from ..tracing.grids import changed_part
from ..tracing.line_runs import LineRun, LineRuns
from ..tracing.line_values import line_values
from ..tracing.records import DEEP, Call, Event, Trace
from ..tracing.source import comment_columns, line_text, syntax_of
from ..tracing.values import DIGITS, error_text, short_repr
from ..words import joined, shorten
from .motion import illegal_move_caption
from .timeline import Vote

MOST_MOMENTS = 1500
_MOST_EVENTS = 10 * MOST_MOMENTS  # those after them get no values
_STUCK_MOMENTS = 60  # so many are shown of a loop that never ends
# These events are what a line does, between one stop and the next.
_EFFECTS = ("print", "change", "yield", "variables", "globals")


class Moment(NamedTuple):
    """`call` is running, at `line`, and the events before number `until` have happened.

    At the very end no call is.
    """

    call: Call | None
    line: int
    until: int
    caption: str
    started: Call | None = None
    finished: Call | None = None  # a cache hit is finished without having started
    move: int | None = None  # the index of the move made just now
    vote: Vote | None = None  # the choices, if the caption is a question

    def stack(self) -> list[tuple[Call, int]]:
        """The unfinished calls, outermost first, each with the line it is at."""
        calls = self.call.chain() if self.call else []
        return list(zip(calls, [*(call.line for call in calls[1:]), self.line]))


class _Narrator:
    """Words each moment. Without the code panel, it names calls and not lines."""

    def __init__(
        self, trace: Trace, run: Run | None, labels: Labels, with_code: bool, asks: bool
    ) -> None:
        self.asks = asks
        self.trace = trace
        self.run = run
        self.labels = labels
        self.with_code = with_code
        codes = {call.code for call in labels.arguments}
        self.comments = {code: comment_columns(code) for code in codes if code and syntax_of(code)}
        self.lines = LineRuns(trace, _MOST_EVENTS)
        self.objects: dict[int | None, Any] = {}  # each as it was at the last stop
        self.moves: dict[int, list[int]] = defaultdict(list)
        # Nothing is told after an illegal move, though its line may have printed more.
        told = run.origins[: len(run.played.moves) + 1] if run else []
        for number, origin in enumerate(told):
            self.moves[origin.event].append(number)

    def _shared_with_its_caller(self, call: Call) -> list[str]:
        """The parameters that hold an object which its caller was given too."""
        callers = self.lines.found.get(call.parent, {}) if call.parent else {}
        objects = {held.identity for held in callers.values()} - {None}
        found = self.lines.found.get(call, {})
        return [name for name, held in found.items() if held.identity in objects]

    def start(self, call: Call) -> str:
        name = self.labels[call]
        promise = self.run and self.run.promises.get(call)
        if not self.run or not promise:
            arguments = self.labels.arguments[call].items()
            shared = self._shared_with_its_caller(call)
            own = ((key, text) for key, text in arguments if key != text and key not in shared)
            values = ", ".join(f"{key} = {text}" for key, text in own)
            if not values:
                return tr("{name} starts.", name=name)
            values = shorten(values, max(20, 118 - len(name)))
            return tr("{name} starts, with its own {values}.", name=name, values=values)
        job = tr(
            "{name} starts. Its job: a tower of {n}, from {source} to {target}.",
            name=name,
            n=promise.n,
            source=promise.source,
            target=promise.target,
        )
        if before := call.parent and self.run.promises.get(call.parent):
            changed = [role for role, old, new in zip(ROLES, before[1:], promise[1:]) if old != new]
            if len(changed) == 2 and set(before[1:]) == set(promise[1:]):
                role, other = (tr(ROLE_NAMES[role]) for role in changed)
                blanks = {"role": role.capitalize(), "other": other}
                return joined(job, tr("{role} and {other} have swapped pegs.", **blanks))
        return job

    def _outcome(self, call: Call) -> str:
        blanks = {"name": self.labels[call], "value": short_repr(call.result_then, 60, DIGITS)}
        if call.yields and not self.run:
            return tr("{name} is done. It has yielded {value}.", **blanks)
        if call.result is None and not call.yields and self.lines.is_a_value_wanted(call):
            return tr("{name} ends, and gives None.", **blanks)
        if call.result is None or self.run:
            return tr("{name} is done.", **blanks)
        return tr("{name} returns {value}.", **blanks)

    def _values(self, run: LineRun | None, most: int) -> str:
        """The line with its values put in; or nothing, if there is no room for that."""
        values = tr("; ").join(line_values(run)) if run else ""
        return values if len(values) <= most else ""

    def finish(self, call: Call, last_line: LineRun | None = None) -> str:
        outcome = self._outcome(call)
        is_a_sum = last_line and last_line.calls and call.gives_a_value and not self.run
        if is_a_sum and self.with_code and (values := self._values(last_line, 70 - len(outcome))):
            outcome = joined(tr("{values}.", values=values), outcome)
        if call.parent is None:
            return joined(outcome, tr("No call is left waiting."))
        blanks = {"caller": self.labels[call.parent], "line": call.line}
        if self.with_code:
            return joined(outcome, tr("{caller} continues from the call in line {line}.", **blanks))
        return joined(outcome, tr("{caller} continues.", **blanks))

    def move(self, index: int, until: int) -> Moment:
        assert self.run
        _, call, line = self.run.origins[index]
        played = self.run.played
        if index == len(played.moves):
            return Moment(call, line, until, illegal_move_caption(played), move=index)
        disk, source, target = played.moves[index]
        number = index + 1
        total = len(self.run.claims)
        move = tr("Move {number}", number=number)
        if not (self.trace.error or played.bad):
            move = tr("Move {number} of {total}", number=number, total=total)
        text = tr(
            "{move}: disk {disk} goes from {source} to {target}.",
            move=move,
            disk=disk,
            source=source,
            target=target,
        )
        if (promise := self.run.promises.get(call)) and promise[1::2] == (source, target):
            text = tr(
                "{move}: disk {disk} goes from {source} to {target}, this call's source to its"
                " target.",
                move=move,
                disk=disk,
                source=source,
                target=target,
            )
        return Moment(call, line, until, text, move=index)

    def effects_caption(self, call: Call, line: int, effects: list[Event]) -> str | None:
        """What there is to see of a line's work, if anything."""
        who = tr("Line {line}", line=line) if self.with_code else self.labels[call]
        if printed := "".join(effect.value for effect in effects if effect.kind == "print").strip():
            return tr("{who} prints “{printed}”.", who=who, printed=shorten(printed, 60))
        own = [effect for effect in effects if effect.call is call]
        if yielded := [effect.value for effect in own if effect.kind == "yield"]:
            return tr("{who} yields {value}.", who=who, value=short_repr(yielded[0], 50, DIGITS))
        told = {}
        for effect in (effect for effect in own if effect.kind in ("variables", "globals")):
            for name, held in effect.value.items():
                if not held or callable(held.value):
                    continue
                earlier = self.objects.get(held.identity)
                is_known = earlier is not None and held.value is earlier
                # A global is first followed when a helper mentions its name.
                is_only_newly_seen = effect.kind == "globals" and is_known
                if not is_only_newly_seen:
                    part, value = changed_part(name, earlier, held.value)
                    text = short_repr(value, 40, DIGITS)
                    told[name] = (
                        tr("{name} has changed", name=name)
                        if "…" in text
                        else tr("{name} is {value}", name=part, value=text)
                    )
        changes = shorten(listed(told.values()), max(20, 125 - len(who)))
        return tr("{who} runs, and now {changes}.", who=who, changes=changes) if told else None

    def line(self, index: int, effects: list[Event], then: Event | None) -> str | None:
        """What the line at this event did. `then` is the event that follows its effects."""
        _, call, line, _ = self.trace.events[index]
        caption = self.effects_caption(call, line, effects)
        if not self.with_code or (caption and not (then and then.kind == "call")):
            return caption
        if any(effect.kind == "print" for effect in effects):
            return caption or tr("Line {line} prints an empty line.", line=line)
        starts_a_call = then and then.kind == "call" and then.call.parent is call
        if then and starts_a_call and then.call in self.labels.arguments:
            if self.asks:  # a question will stand here
                return None
            return tr(
                "Line {line} calls {call}, and waits for it.",
                line=line,
                call=self.labels[then.call],
            )
        run = self.lines.at_event.get(index)
        is_whole = run is not None and run.then is then  # or its values would tell what is to come
        values = self._values(run, 70) if is_whole else ""
        node = run and run.statement and run.statement.node
        if values and isinstance(node, ast.If | ast.While):
            question = shorten(ast.unparse(node.test), 110 - len(values))
            blanks = {"line": line, "question": question, "values": values}
            return tr("Line {line} asks: {question}? {values}.", **blanks)
        code = call.code
        text = (
            line_text(code, line)[: self.comments[code].get(line)] if code in self.comments else ""
        )
        blanks = {"line": line, "text": shorten(text.strip(), 70), "values": values}
        if not text.strip():
            return tr("Line {line} runs.", line=line)
        if values and len(text.strip()) + len(values) < 100:
            return tr("Line {line} runs: {text} ({values})", **blanks)
        return tr("Line {line} runs: {text}", **blanks)

    def _ending(self, index: int) -> Moment | None:
        """The moment at which the event at index ends a call, if that is to be told."""
        kind, call, line, value = self.trace.events[index]
        if kind == "hit":
            caption = tr(
                "{call} is in the cache: {value}. No call is needed.",
                call=self.labels[value],
                value=short_repr(value.result_then, 60, DIGITS),
            )
            return Moment(call, line, index + 1, caption, finished=value)
        if kind == "return":
            caption = self.finish(call, self.lines.at_event.get(index))
        elif value is self.trace.error or isinstance(value, GeneratorExit):
            return None
        else:
            error = error_text(value)
            caption = tr("{call} ends with {error}", call=self.labels[call], error=error)
        return Moment(call.parent, call.line, index + 1, caption, finished=call)

    def _stops(self, index: int, end: int) -> Iterator[Moment]:
        """The moments for the event at index and its effects, which last until the event at end."""
        events = self.trace.events
        kind, call, line, _ = events[index]
        effects = events[index + 1 : end]
        moves = [
            self.move(number, end) for at in range(index, end) for number in self.moves.get(at, ())
        ]
        if kind == "call":
            yield Moment(call, line, end, self.start(call), started=call)
        elif kind == "line" and not moves:  # a move speaks for its line
            then = events[end] if end < len(events) else None
            if caption := self.line(index, effects, then):
                yield Moment(call, line, end, caption)
        elif kind in ("hit", "return", "raise") and (ending := self._ending(index)):
            yield ending
            # The caller's line goes on, and may print or assign what came back.
            if kind != "raise" and ending.call and not moves:
                if caption := self.effects_caption(ending.call, ending.line, effects):
                    yield Moment(ending.call, ending.line, end, caption)
        yield from moves

    def moments(self) -> Iterator[Moment]:
        events = self.trace.events
        stops = (index for index, event in enumerate(events) if event.kind not in _EFFECTS)
        index = next(stops, len(events))
        while index < len(events):
            kind, call, _, value = events[index]
            is_labelled = (value if kind == "hit" else call) in self.labels.arguments
            if not is_labelled or (kind == "untracked" and not self.run):
                return
            end = next(stops, len(events))
            yield from self._stops(index, end)
            for event in events[index:end]:
                if event.kind in ("variables", "globals"):
                    objects = (v for v in event.value.values() if v and v.identity is not None)
                    self.objects |= {held.identity: held.value for held in objects}
            index = end


def narrate(
    trace: Trace, run: Run | None, labels: Labels, with_code: bool, asks: bool
) -> list[Moment]:
    """The run as far as the labelled calls go, or up to its illegal move.

    If that is not its end, it says so. If the scene `asks`, no call is announced before it starts.
    """
    narrator = _Narrator(trace, run, labels, with_code, asks)
    moments = list[Moment]()
    most = _STUCK_MOMENTS if trace.endless and trace.depth <= DEEP else MOST_MOMENTS
    for moment in narrator.moments():
        if len(moments) == most:
            break
        moments.append(moment)
        if run and moment.move == len(run.played.moves):
            return moments
    if not moments:  # nothing of it is written in Python, or it could not even be called
        ending = cut_short(trace, 1) or narrator.finish(trace.root)
        return [Moment(trace.root, 0, len(trace.events), ending, started=trace.root)]
    last = moments[-1]
    if trace.error or last.finished is not trace.root:
        started = sum(moment.started is not None for moment in moments)
        ending = cut_short(trace, started) or ntr(
            "Only the first step is shown.",
            "Only the first {count:,} steps are shown.",
            len(moments),
        )
        moments.append(Moment(last.call, last.line, last.until, ending))
    elif run and run.problem in ("unfinished", "wrong-peg", "no-moves"):
        but = (
            tr("But the tower is not on {target}.", target=run.target)
            if run.target
            else tr("But the tower is not on a new peg.")
        )
        moments[-1] = last._replace(caption=joined(last.caption, but))
    return moments
