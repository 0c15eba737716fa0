"""The choices of a question on any recursion: the right one, then what misconceptions would give.

Each is read off the trace, or worked out from one line. So the function is not run again.
"""

import ast
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..drawing.labels import Labels
from ..messages import tr
from ..tracing.evaluating import Known, is_plain, name_called, span_of
from ..tracing.records import Call
from ..tracing.source import syntax_of
from ..tracing.values import DIGITS, short_repr
from ..words import shorten
from .timeline import Choice

Variables = Mapping[str, Any]
WrongValue = tuple[Any, str]  # with its reply


def value_text(value: Any) -> str:
    return short_repr(value, 40, DIGITS)


def _nothing() -> str:
    return tr("Nothing: the run is over")


def run_is_over(caller: str) -> Choice:
    """The choice of a reader who thinks that the base case ends everything."""
    reply = tr("A call that ends does not end the run: {call} is still waiting.", call=caller)
    return Choice(_nothing(), reply)


def _is_same(one: Any, other: Any) -> bool:
    """Whether they are equal, as 2 and 2.0 are. The reader's own `__eq__` is not run."""
    return is_plain(one) and is_plain(other) and bool(one == other)


def _last_below(call: Call) -> Call:
    """The newest of the calls that this one has led to, or itself if it made none."""
    while call.children:
        call = call.children[-1]
    return call


def _overwritten(variables: Variables, call: Call, other: Call) -> Known:
    """A call's variables, if its parameters were the same variables as the other call's."""
    return Known({**variables, **(other.arguments if other.code is call.code else {})})


def _calls_named(name: str, call: Call) -> list[ast.Call]:
    """The places where the code of this call calls that name, in their order."""
    nodes = [node for node in syntax_of(call.code) if isinstance(node, ast.Call)]
    return sorted((node for node in nodes if name_called(node) == name), key=span_of)


class Choices:
    """Each method gives the choices of one question. `variables` are those of the running call."""

    def __init__(self, labels: Labels) -> None:
        self.labels = labels

    def _named(self, calls: Iterable[Call], reply: str) -> Iterator[Choice]:
        return (Choice(self.labels[call], reply) for call in calls if call in self.labels.arguments)

    def _supposed_call(self, node: ast.Call, like: Call, supposing: Known) -> str | None:
        """The call that this node would make, written like the other one."""
        values = supposing.values(*node.args)
        written = self.labels.arguments[like]
        if node.keywords or not values or len(values) != len(written):
            return None
        texts = []
        for (name, text), value in zip(written.items(), values):
            is_a_shared_object = text == name
            is_alike = is_a_shared_object or _is_same(value, like.arguments.get(name))
            texts.append(text if is_alike else value_text(value))
        return shorten(f"{like.name}({', '.join(texts)})", 70)

    def _own_values(self, call: Call, other: Call) -> str:
        return tr(
            "That uses the values of {other}: use those in the frame of {call}.",
            other=self.labels[other],
            call=self.labels[call],
        )

    def next_call(self, call: Call, caller: Call, variables: Variables) -> Iterator[Choice]:
        name = self.labels[caller]
        yield Choice(self.labels[call])
        place = caller.children.index(call)
        if place:
            newest = _last_below(caller.children[place - 1])
            supposing = _overwritten(variables, caller, newest)
            for node in _calls_named(call.name, caller):
                text = span_of(node) == call.span and self._supposed_call(node, call, supposing)
                if text and newest in self.labels.arguments:
                    yield Choice(text, self._own_values(caller, newest))
            yield run_is_over(name)
        own = self.labels.arguments[caller]
        if own.keys() == self.labels.arguments[call].keys():
            reply = tr(
                "That is the running call: work out the values that it gives to the new call."
            )
            yield Choice(shorten(f"{call.name}({', '.join(own.values())})", 70), reply)
        reply = tr("That call comes later: calls are made one at a time, in order.")
        yield from self._named(caller.children[place + 1 : place + 2], reply)
        if caller.parent:
            later = caller.parent.children[caller.parent.children.index(caller) + 1 :]
            reply = tr("That call comes later: {call} must finish first.", call=name)
            yield from self._named(later[:1], reply)
        if call.children:
            reply = tr("That call comes later: {call} does not make it itself.", call=name)
            yield from self._named([_last_below(call)], reply)
        if not place:
            reply = tr("{call} cannot finish yet: it needs a call first.", call=name)
            yield Choice(tr("No call: it finishes now"), reply)

    def result(
        self, call: Call, line: int, variables: Variables, lines_run: set[int]
    ) -> Iterator[Choice]:
        """What a call returns, at this line."""
        yield Choice(value_text(call.result_then))
        calls = _calls_named(call.name, call)
        if calls and not call.children and lines_run.isdisjoint(node.lineno for node in calls):
            if text := self._supposed_call(calls[0], call, Known(variables)):
                name = self.labels[call]
                reply = tr("{call} makes no call: follow its lines from the top.", call=name)
                yield Choice(tr("It first calls {call}", call=text), reply)
        for value, reply in self._wrong_results(call, line, variables):
            if not _is_same(value, call.result_then):
                yield Choice(value_text(value), reply)

    def _wrong_results(self, call: Call, line: int, variables: Variables) -> Iterator[WrongValue]:
        if call.children:
            yield from self._wrong_uses_of_calls(call, line, variables)
        if isinstance(call.result_then, bool):
            name = self.labels[call]
            reply = tr("Follow the lines of {call} once more, with its own values.", call=name)
            yield not call.result_then, reply
        for name, value in call.arguments_then.items():
            if type(value) is type(call.result_then):
                yield value, tr("That is the value of {name}, not what is returned.", name=name)
        yield None, tr("This call does give a value back.")

    def _wrong_uses_of_calls(
        self, call: Call, line: int, variables: Variables
    ) -> Iterator[WrongValue]:
        syntax = syntax_of(call.code)
        returns = [node for node in syntax if isinstance(node, ast.Return) and node.value]
        returned = [node.value for node in returns if node.value and node.lineno == line][:1]
        newest = _last_below(call)
        results = {child.span: child.result_then for child in call.children}

        # One level only: each smaller call is taken to give back its own argument.
        given = {c.span: [*c.arguments.values()][0] for c in call.children if c.arguments}
        stored = {
            ast.unparse(node.targets[0]): given[span_of(node.value)]
            for node in syntax
            if isinstance(node, ast.Assign) and span_of(node.value) in given
        }
        for value in Known({**variables, **stored}, given).values(*returned):
            reply = tr("Use what a smaller call returned, not the value that it was given.")
            if type(value) is type(call.result_then):
                yield value, reply
        for child in dict.fromkeys([call.children[-1], newest]):
            reply = tr(
                "That is what {other} returned, but {call} has its own result.",
                other=self.labels[child],
                call=self.labels[call],
            )
            yield child.result_then, reply
        one_variable = _overwritten(variables, call, newest)._replace(results=results)
        for value in one_variable.values(*returned):
            yield value, self._own_values(call, newest)

    def next_line_printed(
        self, text: str, line: int, ending: Call, variables: Variables, earlier: str | None
    ) -> Iterator[Choice]:
        """What the caller prints at this line. It printed `earlier` when it began."""
        caller, *waiting = reversed(ending.chain()[:-1])
        name = self.labels[caller]
        yield Choice(shorten(text, 40))
        yield run_is_over(name)
        prints = [node for node in _calls_named("print", caller) if node.lineno == line]
        for node in prints[:1]:
            for other in _last_below(ending), *waiting[-1:]:
                values = _overwritten(variables, caller, other).values(*node.args)
                if values and not node.keywords:
                    wrong = " ".join(map(str, values)).strip()
                    yield Choice(shorten(wrong, 40), self._own_values(caller, other))
        if earlier:
            yield Choice(shorten(earlier, 40), self._not_again(caller))

    def _not_again(self, call: Call) -> str:
        return tr("{call} does not start again.", call=self.labels[call])

    def call_that_goes_on(self, ending: Call) -> Iterator[Choice]:
        if ending.parent is None:
            yield Choice(_nothing())
        else:
            name = self.labels[ending.parent]
            yield Choice(tr("{call}, where it waited", call=name))
            yield run_is_over(name)
        again = ending.parent or ending
        text = tr("{call}, from its first line", call=self.labels[again])
        yield Choice(text, self._not_again(again))
        first = ending.chain()[0]
        if first is not again:
            reply = tr("That call goes on later: the newest waiting call goes on first.")
            yield Choice(tr("{call}, where it waited", call=self.labels[first]), reply)
        yield from self._named(ending.children[-1:], tr("That call has finished."))
