"""Writes down what the reader's code does, call by call and line by line."""

import inspect
from itertools import islice
from types import CodeType, FrameType
from typing import Any

from ..messages import tr
from .bytecode import UNRECORDED, names_used, operation
from .caches import CacheWatcher
from .copying import Copier
from .guard import MOST_DEPTH, Guard
from .lists import Watcher
from .records import Call, Event, Kind, Place, Span
from .variables import Variables

# In lines of work. A frame is entered, and the first time it is written down too.
_A_FRAME = 1.25
_ITEMS_TO_A_LINE = 256  # copied


class Recorder:
    """Records every call of the reader's code, helpers included, as its `guard` runs it."""

    def __init__(
        self,
        function: Any,
        budget: float,
        depth: int = MOST_DEPTH,
        variables: bool = True,
        patience: float = 1,
    ) -> None:
        self.guard = Guard(function, budget, self._observe, self._printed, patience)
        self.most_depth = depth
        self.watcher = Watcher()
        self.cache_watcher = CacheWatcher(lambda: len(self.calls), self._hit)
        self.calls: list[Call] = []
        self.events: list[Event] = []
        self.raised_at: dict[int, tuple[BaseException, Place]] = {}  # by the exception's id
        # The globals and closure that each function mentions.
        self.outside: dict[CodeType, dict[str, Any]] = {}
        self.stack: list[FrameType] = []
        self.frames: dict[FrameType, Call] = {}  # running calls, and generators that may resume
        self.lines: dict[Call, int] = {}  # the line that each call is at
        self._variables = Variables() if variables else None
        # The exception that is on its way out, with the frame and the instruction that it came at.
        self._raising: tuple[BaseException, FrameType, int] | None = None
        self._spans: dict[tuple[int, int], Span | None] = {}

    def _note(self, kind: Kind, value: Any = None) -> None:
        if self.calls:
            call = self.frames[self.stack[-1]] if self.stack else self.calls[0]
            self.events.append(Event(kind, call, self.lines[call], value))

    def _printed(self, text: str) -> None:
        self._note("print", text)

    def _hit(
        self, code: CodeType, args: tuple[Any, ...], kwargs: dict[str, Any], result: Any
    ) -> None:
        if self.stack and self.guard.error is None:
            arguments = dict(zip(code.co_varnames[: code.co_argcount], args)) | kwargs
            span = self._span(self.stack[-1])
            hit = Call(code.co_name, arguments, result=result, code=code, span=span, cached=True)
            hit.result_then = self._as_it_is_now(result)
            self._note("hit", hit)

    def _observe(self, frame: FrameType, event: str, arg: Any) -> None:
        if frame.f_code.co_filename == UNRECORDED:
            self.guard.spend(1)
        elif event == "line":
            self._raising = None
            self._look_at_lists()
            self._look_at_variables(frame)
            self.lines[self.frames[frame]] = frame.f_lineno
            self._note("line")
            self.guard.spend(1)
        elif event == "call":
            self._enter(frame)
        elif event == "return":
            self._leave(frame, arg)
        elif event == "exception":
            self._raising = arg[1], frame, frame.f_lasti
            self.raised_at.setdefault(id(arg[1]), (arg[1], Place(frame.f_code, frame.f_lineno)))

    def _look_at_lists(self) -> None:
        if not self.watcher.lists:
            return
        for change in self.watcher.changes():
            self._note("change", change)
            self.guard.spend(len(self.watcher.lists[change.which].items) / _ITEMS_TO_A_LINE)

    def _look_at_variables(self, running: FrameType) -> None:
        if self._variables and self._variables.exhausted:
            self._variables = None
            self._note("untracked")
        if self._variables is None:
            return
        for frame, changed in self._variables.changes(running):
            call = self.frames[frame or running]
            self.events.append(
                Event("variables" if frame else "globals", call, self.lines[call], changed)
            )

    def _copy(self, value: Any) -> Any:
        copier = Copier()
        copy = copier.copy(value)
        self.guard.spend(copier.items / _ITEMS_TO_A_LINE)
        return copy

    def _as_it_is_now(self, value: Any) -> Any:
        """A copy to show, with copies of its objects too, if the run is one for showing."""
        return Copier(objects=True).copy(value) if self._variables else value

    def _enter(self, frame: FrameType) -> None:
        self.guard.spend(_A_FRAME)
        if len(self.stack) >= self.most_depth:
            self.guard.error = RecursionError(
                tr(
                    "It went {most_depth:,} calls deep and was still going down.",
                    most_depth=self.most_depth,
                )
            )
        if self.guard.error:
            return
        self._look_at_lists()
        if self.stack:
            self._look_at_variables(self.stack[-1])
        fresh = frame not in self.frames  # a generator is entered again each time it is resumed
        if fresh:
            self.frames[frame] = self._new_call(frame)
        self.stack.append(frame)
        if fresh:
            self._note("call")
            self._look_at_variables(frame)
        if fresh and self._variables:
            call = self.frames[frame]
            held = self._variables.held_by(frame)
            call.arguments_then = {
                name: held.get(name, was) for name, was in call.arguments.items()
            }

    def _new_call(self, frame: FrameType) -> Call:
        code = frame.f_code
        values = dict(frame.f_locals)
        found = inspect.getargs(code)
        names = [
            name for name in (*found.args, found.varargs, found.varkw) if name and name in values
        ]
        call = Call(code.co_name, {name: self._copy(values[name]) for name in names}, code=code)
        call.yields = bool(code.co_flags & inspect.CO_GENERATOR)
        self.guard.spend(_A_FRAME)
        if self.stack:
            call.parent = self.frames[self.stack[-1]]
            call.span = self._span(self.stack[-1])
        elif self.calls:  # a generator that the first call handed back
            call.parent = self.calls[0]
        if len(self.calls) == 1 and self.stack:
            # The first call's own lists go by the names that it gave them.
            for name, value in self.stack[-1].f_locals.items():
                if isinstance(value, list | dict) and not name.startswith("_"):
                    self.watcher.watch(name, value)
        for name, value in values.items():
            if (
                not isinstance(value, int | str)
                and (which := self.watcher.watch(name, value)) is not None
            ):
                call.lists[name] = which
        if code not in self.outside:
            used = {
                name: frame.f_globals[name]
                for name in sorted(names_used(code) & frame.f_globals.keys())
            }
            self.outside[code] = used | {name: values.get(name) for name in code.co_freevars}
            for name, value in used.items():
                self.watcher.watch(name, value)
                self.cache_watcher.place(frame.f_globals, name)
                if self._variables and not callable(value) and not inspect.ismodule(value):
                    self._variables.globals[name] = frame.f_globals
        self.calls.append(call)
        self.lines[call] = code.co_firstlineno
        return call

    def _span(self, frame: FrameType) -> Span | None:
        """The expression that this frame is working out."""
        key = id(frame.f_code), frame.f_lasti
        if key not in self._spans:
            found = [
                n
                for n in next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
                if n is not None
            ]
            self._spans[key] = Span(*found) if len(found) == 4 else None
        return self._spans[key]

    def _leave(self, frame: FrameType, value: Any) -> None:
        self._look_at_lists()
        self._look_at_variables(frame)
        call = self.frames[frame]
        instruction = operation(frame)
        if call.yields and call.result is None:
            call.result = []
            call.result_then = []
        thrown_in = self._raising is not None and self._raising[1:] == (frame, frame.f_lasti)
        suspended = call.yields and instruction in ("YIELD_VALUE", "RESUME") and not thrown_in
        if suspended:
            call.result.append(value)
            call.result_then.append(self._as_it_is_now(value))
            self._note("yield", call.result_then[-1])
        elif instruction.startswith("RETURN"):
            if not call.yields:
                call.result = self._copy(value)
                call.result_then = self._as_it_is_now(call.result)
            self._note("return", call.result)
        else:
            self._note("raise", self._raising and self._raising[0])
        self.stack.pop()
        if not suspended:
            del self.frames[frame]
            if self._variables:
                self._variables.forget(frame)
