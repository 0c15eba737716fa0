"""`trace`: runs a function under a `Recorder`, and keeps the calls that belong in its tree."""

from collections.abc import Callable, Iterator
from functools import partial
from types import CodeType
from typing import Any

from ..messages import tr
from .bytecode import COMPREHENSIONS, has_a_name, is_wrapper_code, names_used
from .endless import passes_every_test, repeats, stuck_loop
from .guard import MOST_DEPTH, MOST_LINES
from .recorder import Recorder
from .records import Call, Event, Place, Trace

_FRAMES_SEARCHED = 5  # for a stuck loop, which may be in a helper or in a call that waits for it


def trace(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Trace:
    """The record of `function(*args, **kwargs)`.

    A run that raises or never ends gives its record so far.

    >>> def factorial(n):
    ...     return 1 if n == 1 else n * factorial(n - 1)
    >>> run = trace(factorial, 3)
    >>> run.calls, run.result
    ([factorial(3), factorial(2), factorial(1)], 6)
    """
    if not callable(function):
        raise TypeError(
            tr(
                'trace needs the function itself, then its arguments: trace(hanoi, 3, "A", "B",'
                ' "C").'
            )
        )
    return record(function, args, kwargs)


def record(
    function: Callable[..., Any],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    budget: float = MOST_LINES,
    depth: int = MOST_DEPTH,
    variables: bool = True,
    patience: float = 1,
    helpers: bool = False,
) -> Trace:
    """`trace`, with limits of the caller's choosing. It is quicker without its variables.

    `patience` is the share of the limits on time and memory that it gets. With `helpers`, the tree
    also holds the functions that are not recursive.
    """
    for layer in (found := layers(function)):
        if hasattr(layer, "cache_clear"):  # so that a run is repeatable
            layer.cache_clear()
    inner = found[-1]
    recorder = Recorder(inner, budget, depth, variables, patience)
    returned: list[Any] = [None]
    yields = False

    def job() -> None:
        nonlocal yields
        result = returned[0] = function(*args, **kwargs)
        if yields := isinstance(result, Iterator):
            returned[0] = items = []
            for item in result:
                items.append(item)
                recorder.guard.spend(1)
                if recorder.guard.error:
                    break

    try:
        recorder.guard.run(job)
    finally:
        recorder.cache_watcher.withdraw()
    stand_in = Call(
        getattr(inner, "__name__", type(inner).__name__),
        {str(i): a for i, a in enumerate(args)} | kwargs,
    )
    root = next((call for call in recorder.calls if not is_wrapper_code(call.code)), stand_in)
    root.result = (
        returned[0] if recorder.guard.error is None or isinstance(returned[0], list) else None
    )
    root.result_then = root.result
    root.yields |= yields
    return _finished_trace(recorder, root, budget, depth, helpers)


def _finished_trace(
    recorder: Recorder, root: Call, budget: float, depth: int, helpers: bool
) -> Trace:
    """The trace of a run that has ended, within these limits or at one of them."""
    error = recorder.guard.error
    places = {
        recorder.frames[frame]: Place(frame.f_code, recorder.lines[recorder.frames[frame]])
        for frame in recorder.stack
    }
    _, ended_at = recorder.raised_at.get(id(error), (error, next(reversed(places.values()), None)))

    latest = {
        (id(e.call.code), e.line): e for e in reversed(recorder.events) if e.kind == "line"
    }.values()
    ran = [Place(event.call.code, event.line) for event in latest if event.call.code]

    calls, events = _tree_of_calls(recorder, root, helpers)
    depths: dict[Call | None, int] = {None: 0}
    for call in calls:
        depths[call] = depths[call.parent] + 1
    output = "".join(e.value for e in events if e.kind == "print")
    work = budget - recorder.guard.budget
    run = Trace(
        calls,
        max(depths.values()),
        output,
        root.result,
        error,
        events,
        recorder.watcher.lists,
        ended_at,
        ran,
        work,
        frozenset(name for names in recorder.outside.values() for name in names),
    )
    run.halted = recorder.guard.halted
    run.largest_step = recorder.guard.largest_step
    if run.stopped:
        chain = max(calls, key=depths.__getitem__).chain()
        # A run that is stopped far short of the limit was stopped by its work, not its depth.
        descends = run.depth > depth // 4 and (
            passes_every_test(chain) or repeats(chain, recorder.outside)
        )
        run.endless = descends or any(
            stuck_loop(place, call) for call, place in list(places.items())[-_FRAMES_SEARCHED:]
        )
    return run


def layers(function: Any) -> list[Any]:
    """The function, then what lies behind each of its decorators and partials."""
    found = [function]
    while isinstance(found[-1], partial) or hasattr(found[-1], "__wrapped__"):
        found.append(found[-1].func if isinstance(found[-1], partial) else found[-1].__wrapped__)
    return found


def _recursive(calls: list[Call]) -> set[CodeType]:
    """The functions that can reach themselves, by the calls seen or by the names they mention."""
    pairs = {(id(call.parent and call.parent.code), id(call.code)): call for call in calls}.values()
    codes = {call.code for call in pairs if call.code}
    reach = {
        code: {other for other in codes if other.co_name in names_used(code)} for code in codes
    }
    for call in pairs:
        if call.code and call.parent and call.parent.code:
            reach[call.parent.code].add(call.code)
    for middle in codes:
        for code in codes:
            if middle in reach[code]:
                reach[code] |= reach[middle]
    return {code for code in codes if code in reach[code] and not is_wrapper_code(code)}


def _tree_of_calls(recorder: Recorder, root: Call, helpers: bool) -> tuple[list[Call], list[Event]]:
    """The calls of the tree and their events. Any other's belong to the line that called it."""
    in_the_tree: set[CodeType | None] = {*_recursive(recorder.calls)}
    if helpers:
        in_the_tree.update(code for code in recorder.outside if has_a_name(code))
    # A generator that is thrown away runs no line, and so gets no place in the tree.
    ran = {event.call for event in recorder.events if event.kind == "line"}
    owner: dict[Call | None, Call] = {}
    lines = {root: 0}  # the calls of the tree, in order, each with the line that it is at
    events = list[Event]()
    ending = list[Event]()
    for event in recorder.events:
        kind, call, line, _ = event
        if kind == "call" and call is not root:
            caller = call.parent
            parent = owner.get(call.parent, root)
            if caller and caller is not parent and caller.name not in COMPREHENSIONS:
                call.span = caller.span  # it is the helper that the parent waits for
                call.is_direct = False
            owner[call] = call if call in ran and call.code in in_the_tree else parent
            if owner[call] is call:
                call.parent = parent
                call.line = lines[parent]
                lines[call] = line
                parent.children.append(call)
        if kind == "hit":
            event.value.parent = caller = owner.get(call, root)
            event.value.line = lines[caller]
            event.value.is_direct = caller is call
        if call in lines:
            lines[call] = line
            # A function that hands back a generator has not finished until the generator has.
            (ending if kind == "return" and call is root else events).append(event)
        elif kind in ("print", "change", "globals", "hit", "untracked"):
            call = owner.get(call, root)
            events.append(event._replace(call=call, line=lines[call]))
    root.parent = root.span = None
    if recorder.guard.error is None:
        events += [event._replace(value=root.result) for event in ending]
    return list(lines), events
