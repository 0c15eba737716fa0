"""Cuts a trace into the runs of single lines, each with what it knew and what it did."""

import ast
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from .copying import ATOMS
from .evaluating import PURE_BUILTINS, Known, name_called, span_of
from .records import Call, Event, Trace
from .source import Statement, statement_at
from .variables import Variable

Variables = dict[str, Variable]


@dataclass(eq=False)
class LineRun:
    """One pass through a statement, or through the first line of an `if` or a loop."""

    call: Call
    line: int
    statement: Statement | None  # None without the source, and where a line has several
    before: Variables  # with the globals that the call uses
    built_ins: set[str]  # those whose names nothing else has taken
    changes: Variables = field(default_factory=dict)  # the last value of each that changed
    calls: list[Call] = field(default_factory=list)  # cache hits too
    returned: set[Call] = field(default_factory=set)  # those of them that have returned
    printed: str = ""  # by itself and its helpers, and not by those calls
    yielded: list[Any] = field(default_factory=list)
    then: Event | None = None  # the call's next line, or its end. A run that was stopped has none

    @cached_property
    def _call_nodes(self) -> list[ast.Call]:
        nodes = self.statement.parts if self.statement else []
        return [node for node in nodes if isinstance(node, ast.Call)]

    def call_at(self, node: ast.AST) -> Call | None:
        """The one call that this piece of the line made itself."""
        if not isinstance(node, ast.Call):
            return None
        match [call for call in self.calls if call.span == span_of(node)]:
            case [call] if call.is_direct and call.name == name_called(node):
                return call
        return None

    def _may_have_changed_midway(self, name: str) -> bool:
        """Whether the line may have read another value than the one that it began with."""
        parts = self.statement.parts if self.statement else []
        if name not in self.changes:
            return False
        if any(isinstance(node, ast.NamedExpr) for node in parts):
            return True
        is_local = self.call.code is not None and name in self.call.code.co_varnames
        if is_local and type(self.before[name].value) in ATOMS:
            return False
        return any(name_called(node) not in self.built_ins for node in self._call_nodes)

    @cached_property
    def known(self) -> Known:
        """The values that the line surely used."""
        variables = {
            name: held.value
            for name, held in self.before.items()
            if not (callable(held.value) or self._may_have_changed_midway(name))
        }
        results = {
            call.span: call.result_then
            for call in map(self.call_at, self._call_nodes)
            if call and call in self.returned and not call.yields
        }
        return Known(variables, results, self.built_ins)

    @property
    def changed(self) -> Variables:
        """The variables that it left with other values."""
        return {
            name: held
            for name, held in self.changes.items()
            if name not in self.before or held.value is not self.before[name].value
        }


class LineRuns:
    """The runs of lines in a trace, or in its first so many events."""

    def __init__(self, trace: Trace, until: int | None = None) -> None:
        self.of_call: dict[Call, list[LineRun]] = defaultdict(list)
        self.at_event: dict[int, LineRun] = {}  # for each line and each end of a call
        self.endings: dict[Call, Event] = {}
        # Each call's arguments as it found them; and the same objects as it left them.
        self.found: dict[Call, Variables] = {}
        self.left: dict[Call, dict[str, Any]] = {}
        self.has_all_variables = any(event.kind == "variables" for event in trace.events)
        self._outside_names = trace.outside_names
        self._giving_values = {call.code for call in trace.calls if call.gives_a_value}
        self._statement_at = cache(statement_at)
        self._globals: Variables = {}
        self._frames: dict[Call, Variables] = {}
        self._objects: dict[int | None, Any] = {}  # the latest copy of each, by its identity
        for index, event in enumerate(trace.events[:until]):
            self._follow(index, event)

    def is_a_value_wanted(self, call: Call) -> bool:
        """Whether other calls of its function give a value, or its caller works with this one's."""
        waiting = statement_at(call.parent.code, call.line) if call.parent else None
        if call.code in self._giving_values:
            return True
        if waiting is None or not call.is_direct:
            return False
        alone = [node.value for node in [waiting.node, *waiting.parts] if type(node) is ast.Expr]
        return all(span_of(node) != call.span for node in alone)

    def _running(self, call: Call | None) -> LineRun | None:
        runs = self.of_call.get(call) if call else None
        return runs[-1] if runs and runs[-1].then is None else None

    def _follow(self, index: int, event: Event) -> None:
        kind, call, _, value = event
        running = self._running(call)
        if kind == "call":
            self._frames[call] = {}
            if waiting := self._running(call.parent):
                waiting.calls.append(call)
        elif kind == "line":
            self.at_event[index] = self._begin(event, running)
        elif kind in ("variables", "globals"):
            self._change(event)
        elif kind in ("return", "raise"):
            self._end(index, event, running)
        elif kind == "untracked":
            self._forget_the_variables()
        elif running and kind == "hit":
            running.calls.append(value)
            running.returned.add(value)
        elif running and kind == "print":
            running.printed += value
        elif running and kind == "yield":
            running.yielded.append(value)

    def _forget_the_variables(self) -> None:
        self.has_all_variables = False
        self.found.clear()
        for variables in self._globals, *self._frames.values():
            variables.clear()
        for run in filter(None, map(self._running, self.of_call)):
            run.before = {}
            run.changes = {}

    def _begin(self, event: Event, running: LineRun | None) -> LineRun:
        """Python reports a long statement's lines one by one, and a comprehension's many times."""
        call = event.call
        statement = self._statement_at(call.code, event.line)
        line = statement.line if statement else event.line
        if running and running.line == line:
            return running
        if running:
            running.then = event
        code = call.code
        own = {*code.co_varnames, *code.co_cellvars, *code.co_freevars} if code else set()
        frame = self._frames.setdefault(call, {})
        if not self.of_call[call]:
            self.found[call] = {name: frame[name] for name in call.arguments if name in frame}
        outside = {name: held for name, held in self._globals.items() if name not in own}
        built_ins = PURE_BUILTINS.keys() - own - self._outside_names
        self.of_call[call].append(LineRun(call, line, statement, outside | frame, built_ins))
        return self.of_call[call][-1]

    def _change(self, event: Event) -> None:
        is_global = event.kind == "globals"
        variables = self._globals if is_global else self._frames.setdefault(event.call, {})
        calls = event.call.chain() if is_global else [event.call]
        runs = [run for run in map(self._running, calls) if run]
        for name, held in event.value.items():
            if held is None:
                variables.pop(name, None)
                for run in runs:
                    run.changes.pop(name, None)
                continue
            variables[name] = held
            self._objects[held.identity] = held.value
            for run in runs:
                if not (is_global and name in self._frames[run.call]):
                    run.changes[name] = held

    def _end(self, index: int, event: Event, running: LineRun | None) -> None:
        call = event.call
        self.endings[call] = event
        self.left[call] = {
            name: held.value if held.identity is None else self._objects[held.identity]
            for name, held in self.found.get(call, {}).items()
        }
        if running:
            running.then = event
            self.at_event[index] = running
        if event.kind == "return" and (waiting := self._running(call.parent)):
            waiting.returned.add(call)
