"""Puts a question before each call and each return of a run, so that the reader traces it."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random
from typing import Any

from ..drawing.labels import Labels
from ..messages import tr
from ..puzzle import Move
from ..runs import Run
from ..tracing.records import Call, Trace
from ..words import joined
from .choices import Choices, value_text
from .hanoi_choices import next_move, roles_after, roles_in_new_call
from .narration import Moment
from .timeline import Choice, Vote

_MOST_CHOICES = 4
_CHANGES_OF_CALL = ("call", "hit", "return", "raise", "yield")


def _vote(choices: Iterable[Choice], random: Random) -> Vote:
    """The first choices that read differently, shuffled. The right one is given first."""
    different: dict[str, Choice] = {}
    for choice in choices:
        if choice.text:
            different.setdefault(choice.text, choice)
    kept = [*different.values()][:_MOST_CHOICES]
    shuffled = sorted(kept, key=lambda _: random.random())
    return Vote(shuffled, shuffled.index(kept[0]))


def _is_a_choice(question: Moment) -> bool:
    return question.vote is not None and len(question.vote.choices) > 1


class _Asker:
    """Goes through the moments in order, and keeps each frame's variables up to date."""

    def __init__(self, trace: Trace, run: Run | None, labels: Labels, with_code: bool) -> None:
        self.events = trace.events
        self.run = run
        self.promises = run.promises if run else {}
        self.labels = labels
        self.with_code = with_code
        self.choices = Choices(labels)
        self.random = Random(labels[trace.root])
        self.variables: dict[Call, dict[str, Any]] = defaultdict(dict)
        self.printed: dict[Call, str] = {}
        self.lines_run: dict[Call, set[int]] = defaultdict(set)
        self.done = 0

    def _follow(self, until: int) -> None:
        for kind, call, line, value in self.events[self.done : until]:
            if kind == "line":
                self.lines_run[call].add(line)
            elif kind == "variables":
                self.variables[call] |= {name: held.value for name, held in value.items() if held}
            elif kind == "print":
                self.printed[call] = (self.printed.get(call, "") + value)[:200]
        self.done = max(self.done, until)

    def _asking(self, at: Moment, question: str, choices: Iterable[Choice]) -> Moment:
        """A moment that shows what this one does, and asks the question."""
        return Moment(at.call, at.line, at.until, question, vote=_vote(choices, self.random))

    def before_call(self, call: Call, caller: Call, start: Moment) -> Moment:
        until = next(at for at in reversed(range(start.until)) if self.events[at].kind == "call")
        self._follow(until)
        at = Moment(caller, call.line, until, "")
        name = self.labels[caller]
        where = tr("{call} is running.", call=name)
        if self.with_code:
            where = tr("{call} is at line {line}.", call=name, line=call.line)
        if call in self.promises and caller in self.promises:
            question = tr("In the call that it makes now, which peg has which role?")
            choices = roles_in_new_call(call, caller, self.promises)
            if _is_a_choice(roles := self._asking(at, joined(where, question), choices)):
                return roles
        choices = self.choices.next_call(call, caller, self.variables[caller])
        return self._asking(at, joined(where, tr("Which call comes next?")), choices)

    def before_result(self, call: Call, end: Moment, resumed: Moment) -> Moment:
        """It is asked as the call starts, or goes on for the last time: later lines would tell."""
        self._follow(end.until)
        question = tr("What does {call} return?", call=self.labels[call])
        last = resumed.finished
        if last and not last.yields and self.events[resumed.until - 1].kind != "raise":
            blanks = {"call": self.labels[last], "value": value_text(last.result_then)}
            question = joined(tr("{call} returned {value}.", **blanks), question)
        line = self.events[end.until - 1].line
        choices = self.choices.result(call, line, self.variables[call], self.lines_run[call])
        return self._asking(resumed, question, choices)

    def _next_printed(self, index: int) -> tuple[str, int]:
        """The first line printed from this event on, by the running call; and where in the code."""
        text = ""
        first_line = 0
        while index < len(self.events) and self.events[index].kind not in _CHANGES_OF_CALL:
            kind, _, line, value = self.events[index]
            if kind == "print":
                text += value
                first_line = first_line or line
            index += 1
        return text.strip().partition("\n")[0].strip(), first_line

    def _next_move(self, following: Iterable[Moment]) -> Move | None:
        """The legal move that the running call makes next, if it makes one at once."""
        for moment in following:
            if moment.started or moment.finished:
                break
            if self.run and moment.move is not None and moment.move < len(self.run.played.moves):
                return self.run.played.moves[moment.move]
        return None

    def before_ending(self, call: Call, end: Moment, following: Iterable[Moment]) -> Moment:
        """The question for a call that returns nothing to ask about."""
        self._follow(end.until)
        at = Moment(call, self.events[end.until - 1].line, end.until - 1, "")
        caller = call.parent
        text, line = self._next_printed(end.until)
        if caller and caller in self.promises and call in self.promises:
            name = self.labels[caller]
            if move := self._next_move(following):
                question = tr("Which move comes next?")
                choices = next_move(move, call, name, self.promises)
            else:
                question = tr("Which peg has which role after that?")
                choices = roles_after(call, caller, name, self.promises)
        elif caller and text:
            question = tr("What is printed next?")
            earlier = self.printed.get(caller, "").strip().partition("\n")[0]
            variables = self.variables[caller]
            choices = self.choices.next_line_printed(text, line, call, variables, earlier)
        else:
            question = tr("Which call goes on?")
            choices = self.choices.call_that_goes_on(call)
        ends = tr("{call} ends now.", call=self.labels[call])
        return self._asking(at, joined(ends, question), choices)


def with_questions(
    moments: list[Moment], trace: Trace, run: Run | None, labels: Labels, with_code: bool
) -> list[Moment]:
    """The moments, with one more for each question."""
    asker = _Asker(trace, run, labels, with_code)
    giving_results = set() if run else {call.code for call in trace.calls if call.gives_a_value}
    asked: list[Moment] = []
    resumed = 0  # the place in `asked` where the running call last started or went on
    for index, moment in enumerate(moments):
        started = moment.started
        ended = moment.finished
        if started and started.parent:
            asked.append(asker.before_call(started, started.parent, moment))
        elif ended and trace.events[moment.until - 1].kind == "return":
            question = None
            if ended.code in giving_results and asked[resumed].call is ended:
                question = asker.before_result(ended, moment, asked[resumed])
            if question and _is_a_choice(question):
                asked.insert(resumed + 1, question)
            else:
                following = (moments[at] for at in range(index + 1, len(moments)))
                asked.append(asker.before_ending(ended, moment, following))
        if started or ended:
            resumed = len(asked)
        asked.append(moment)
    return asked
