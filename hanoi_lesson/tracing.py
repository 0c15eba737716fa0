"""Records the calls of any function, as written. Knows nothing of Hanoi."""

from __future__ import annotations

import dis
import inspect
import os
import sys
import sysconfig
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple

from .guard import MOST_DEPTH, Guard, Runaway
from .values import Watched, Watcher, brief, snapshot

BUDGET = 1_000_000
_FOLDERS = (os.path.dirname(__file__), *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))
_LIBRARIES = ("<frozen", *(folder + os.sep for folder in _FOLDERS))
_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


@dataclass(eq=False, repr=False)
class Call:
    """One call: its function's name, its arguments as they were on entry, the calls it made, and its result."""

    name: str
    arguments: dict[str, Any]
    children: list[Call] = field(default_factory=list)
    result: Any = None
    _code: CodeType | None = None
    _parent: Call | None = None
    _line: int = 0  # the caller's line that made this call
    _lists: dict[str, int] = field(default_factory=dict)  # the arguments that are watched lists

    def __repr__(self) -> str:
        return f"{self.name}({', '.join(map(brief, self.arguments.values()))})"


class Event(NamedTuple):
    """Something that happened at one line of one call."""

    kind: Literal["call", "line", "print", "change", "yield", "return", "raise"]
    call: Call
    line: int
    value: Any = None


@dataclass(eq=False, repr=False)
class Trace:
    """A recorded run. In a notebook it shows as its call tree."""

    calls: list[Call]
    depth: int
    output: str
    result: Any
    error: BaseException | None
    _events: list[Event]
    _lists: list[Watched]
    _ended_at: tuple[CodeType, int] | None  # the last line run before the error, be it in a helper
    _work: int

    @property
    def root(self) -> Call:
        """The first call."""
        return self.calls[0]

    @property
    def _endless(self) -> bool:
        return isinstance(self.error, Runaway | RecursionError)

    def __repr__(self) -> str:
        ending = f"error {type(self.error).__name__}" if self.error else f"result {brief(self.result)}"
        return f"Trace of {self.root!r}: calls {len(self.calls)}, depth {self.depth}, {ending}"

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        from .drawing.display import bundle
        from .drawing.tree import draw_call_tree

        return bundle(draw_call_tree(self)) | {"text/plain": repr(self)}


def trace(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Trace:
    """The record of `function(*args, **kwargs)`. A run that raises or never ends gives its record so far.

    >>> def factorial(n):
    ...     return 1 if n == 1 else n * factorial(n - 1)
    >>> run = trace(factorial, 3)
    >>> run.calls, run.result
    ([factorial(3), factorial(2), factorial(1)], 6)
    """
    if not callable(function):
        raise TypeError('trace needs the function itself, then its arguments: trace(hanoi, 3, "A", "B", "C").')
    return record(function, args, kwargs, BUDGET)


def record(function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any], budget: int) -> Trace:
    """`trace`, with a budget of the caller's choosing."""
    inner = innermost(function)
    recorder = _Recorder(inner, budget)
    returned: list[Any] = [None]

    def job() -> None:
        result = returned[0] = function(*args, **kwargs)
        if isinstance(result, Iterator):
            returned[0] = items = []
            for item in result:
                items.append(item)
                recorder.guard.spend(10)
                if recorder.guard.error:
                    break

    recorder.guard.run(job, recorder.enter, getattr(inner, "__globals__", {}))
    stand_in = Call(getattr(inner, "__name__", type(inner).__name__), {str(i): a for i, a in enumerate(args)} | kwargs)
    return recorder.finish(stand_in, returned[0])


def innermost(function: Any) -> Any:
    """The function behind any decorators and partials. Their caches are cleared, so that a run is repeatable."""
    while True:
        if hasattr(function, "cache_clear"):
            function.cache_clear()
        if not (isinstance(function, partial) or hasattr(function, "__wrapped__")):
            return function
        function = function.func if isinstance(function, partial) else function.__wrapped__


def source_lines(code: CodeType | None) -> dict[int, str]:
    """A function's lines by their numbers in its cell or file; none if the source cannot be found."""
    try:
        lines, first = inspect.getsourcelines(code) if code else ([], 0)
    except OSError:
        return {}
    texts = [line.rstrip().expandtabs(4) for line in lines]
    indent = len(texts[0]) - len(texts[0].lstrip()) if texts else 0
    return {first + offset: text.removeprefix(" " * indent) for offset, text in enumerate(texts)}


@lru_cache(maxsize=256)
def _names_used(code: CodeType) -> set[str]:
    """The outside names that a function mentions, with the attributes of its `self`."""
    names = set()
    for before, now in pairwise(dis.get_instructions(code)):
        of_self = now.opname in ("LOAD_ATTR", "LOAD_METHOD") and before.argval in ("self", "cls")
        if of_self or now.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
            names.add(now.argval)
    return names


def _is_glue(code: CodeType | None) -> bool:
    """Whether this is a comprehension or a decorator's wrapper, which nobody thinks of as a call."""
    if code is None or code.co_name in _COMPREHENSIONS:
        return True
    return bool(code.co_flags & inspect.CO_VARARGS and code.co_freevars and not code.co_argcount)


def _recursive(calls: list[Call]) -> set[CodeType | None]:
    """The functions that can reach themselves, by the calls seen or by the names they mention."""
    codes = {call._code for call in calls if call._code}
    reach = {code: {other for other in codes if other.co_name in _names_used(code)} for code in codes}
    for call in calls:
        if call._code and call._parent and call._parent._code:
            reach[call._parent._code].add(call._code)
    for middle in codes:
        for code in codes:
            if middle in reach[code]:
                reach[code] |= reach[middle]
    return {code for code in codes if code in reach[code] and not _is_glue(code)}


class _Recorder:
    """Writes down every call of the reader's code. Which of them belong in the tree is decided at the end."""

    def __init__(self, function: Any, budget: int) -> None:
        self.budget = budget
        self.guard = Guard(budget, lambda text: self._note("print", text))
        self.own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
        self.watcher = Watcher()
        self.calls: list[Call] = []
        self.events: list[tuple[Any, Call, int, Any]] = []
        self.stack: list[FrameType] = []
        self.frames: dict[FrameType, Call] = {}  # running calls, and generators that may resume
        self.lines: dict[Call, int] = {}
        self.seen: set[CodeType] = set()
        self.raising: BaseException | None = None
        self.last: tuple[CodeType, int] | None = None
        self.raised_at: dict[int, tuple[CodeType, int]] = {}

    def _note(self, kind: Any, value: Any = None) -> None:
        if self.stack or self.calls:
            call = self.frames[self.stack[-1]] if self.stack else self.calls[0]
            self.events.append((kind, call, self.lines[call], value))

    def _look_at_lists(self) -> None:
        for change in self.watcher.changes():
            self._note("change", change)
            self.guard.spend(len(self.watcher.lists[change.which].items) // 32)

    def enter(self, frame: FrameType, event: str, arg: Any) -> Any:
        code, guard = frame.f_code, self.guard
        # A generator is also entered when it is thrown away, and an exception raised then would be swallowed.
        may_be_closing = bool(code.co_flags & inspect.CO_GENERATOR)
        generated = str(frame.f_globals.get("__name__")).startswith("namedtuple_")
        if generated or (code.co_filename != self.own_file and code.co_filename.startswith(_LIBRARIES)):
            guard.spend(1)
            # A library may hold a lock, so it gets time to return to the reader's code.
            if guard.budget < (-40_000 if may_be_closing else -20_000):
                guard.stop(frame)
            return None
        guard.spend(10)
        if len(self.stack) >= MOST_DEPTH:
            guard.error = guard.error or RecursionError(f"It went {MOST_DEPTH:,} calls deep and was still going down.")
        if guard.error and not may_be_closing:
            guard.stop(frame)
        self._look_at_lists()
        fresh = frame not in self.frames
        if fresh:
            self.frames[frame] = self._new_call(frame)
        self.stack.append(frame)
        if fresh:
            self._note("call")
        # In Python 3.11, `while True: pass` makes no line events, so a function with a loop has its instructions
        # counted too. Later versions have no such gap, and 3.12 can crash if asked for instructions.
        if sys.version_info < (3, 12) and dis.opmap["JUMP_BACKWARD"] in code.co_code[::2]:
            frame.f_trace_opcodes = True
        return self._step

    def _new_call(self, frame: FrameType) -> Call:
        code, values = frame.f_code, dict(frame.f_locals)
        found = inspect.getargs(code)
        names = [name for name in (*found.args, found.varargs, found.varkw) if name and name in values]
        parent = self.frames[self.stack[-1]] if self.stack else self.calls[0] if self.calls else None
        call = Call(code.co_name, {name: snapshot(values[name]) for name in names}, _code=code, _parent=parent)
        self.guard.spend(10 + sum(len(v) // 32 for v in call.arguments.values() if type(v) in (list, dict, set)))
        for name, value in values.items():
            if not isinstance(value, int | str) and (which := self.watcher.watch(name, value)) is not None:
                call._lists[name] = which
        if code not in self.seen:
            self.seen.add(code)
            for name in sorted(_names_used(code) & frame.f_globals.keys()):
                self.watcher.watch(name, frame.f_globals[name])
        self.calls.append(call)
        self.lines[call] = code.co_firstlineno
        return call

    def _step(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event == "exception":
            self.raising = arg[1]
            self.raised_at.setdefault(id(arg[1]), (frame.f_code, frame.f_lineno))
        elif event == "return":
            self._leave(frame, arg)
        else:
            self.raising = None
            self.guard.spend(8 if event == "line" else 1)  # a line is about eight instructions
            if self.guard.error:
                self.guard.stop(frame)
            if event == "line":
                self._look_at_lists()
                self.lines[self.frames[frame]] = frame.f_lineno
                self.last = frame.f_code, frame.f_lineno
                self._note("line")
        return self._step

    def _leave(self, frame: FrameType, value: Any) -> None:
        self._look_at_lists()
        call, operation = self.frames[frame], dis.opname[frame.f_code.co_code[frame.f_lasti]]
        generator = frame.f_code.co_flags & inspect.CO_GENERATOR
        if generator and call.result is None:
            call.result = []
        suspended = generator and operation in ("YIELD_VALUE", "RESUME") and self.raising is None
        if suspended:
            call.result.append(value)
            self._note("yield", value)
        elif operation.startswith("RETURN"):
            if not generator:
                call.result = snapshot(value)
                self.guard.spend(len(value) // 32 if type(value) is list else 0)
            self._note("return", call.result)
        else:
            self._note("raise", self.raising)
        self.stack.pop()
        if not suspended:
            del self.frames[frame]

    def finish(self, stand_in: Call, result: Any) -> Trace:
        """The trace, with each helper folded into the line that called it."""
        recursive = _recursive(self.calls)
        ran = {call for kind, call, _, _ in self.events if kind == "line"}  # a generator that is thrown away does not
        shown = {call for call in ran if call._code in recursive}
        root = next((call for call in self.calls if not _is_glue(call._code)), stand_in)
        owner: dict[Call | None, Call] = {}
        calls, depths, lines, events = [root], {root: 1}, {root: 0}, list[Event]()
        for kind, call, line, value in self.events:
            if kind == "call" and call is not root:
                parent = owner.get(call._parent, root)
                owner[call] = call if call in shown else parent
                if call in shown:
                    call._parent, call._line, depths[call] = parent, lines[parent], depths[parent] + 1
                    parent.children.append(call)
                    calls.append(call)
            if call in depths:
                lines[call] = line
            elif kind not in ("print", "change"):
                continue
            call = owner.get(call, root)
            events.append(Event(kind, call, lines[call], value))
        # A function that hands back a generator has not finished until the generator has.
        ending = [event for event in events if event.kind == "return" and event.call is root]
        events = [event for event in events if event.kind != "return" or event.call is not root]
        error = self.guard.error
        events += [] if error else [event._replace(value=result) for event in ending]
        root.result, root._parent = result, None
        output = "".join(event.value for event in events if event.kind == "print")
        where = self.raised_at.get(id(error), self.last) if error else None
        work = self.budget - self.guard.budget
        return Trace(calls, max(depths.values()), output, result, error, events, self.watcher.lists, where, work)
