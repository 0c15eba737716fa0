"""Checks a solver, as the reader wrote it, on towers of 1 to 8 disks."""

import re
from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Any

from ..reading.runs import Run, read_run
from ..tracing.records import Trace
from ..tracing.tracer import record
from ..words import counted
from .blame import explain_error, explain_moves, not_yet
from .calling import Way, how_to_adapt, ways
from .verdict import Verdict, what_went_wrong

LARGEST = 8
_BASE_BUDGET = 100_000


def _run(function: Callable[..., Any], way: Way, n: int, budget: int, settled: bool) -> tuple[Trace, Run]:
    trace = record(function, *way.arguments(n), budget)
    run = read_run(trace, n, way.roles if settled else None)
    for watched in trace.lists:  # the reader's own lists go back as they were, ready for the next size
        if len(watched.items) != len(watched.before) or any(a is not b for a, b in zip(watched.items, watched.before)):
            watched.items.clear()
            watched.items.extend(watched.before)
    return trace, run


def _failure(trace: Trace, run: Run, n: int) -> Verdict | None:
    """The verdict on one size, unless it was solved."""
    reading, start = run.reading, f"With {counted(n, 'disk')}, "
    if reading and reading.problem is None and not trace.error:
        return None
    if text := not_yet(trace):
        return Verdict("no-moves", text, n, trace=trace)
    worked = {1: "", 2: "One disk works, so look at a single level. "}.get(n, f"Up to {n - 1} disks, it works. ")
    if trace.error and not (reading and reading.played.bad):
        return Verdict("runaway" if trace.stopped else "crashed", start + explain_error(trace), n, trace=trace)
    if reading:
        text = f"{what_went_wrong(reading)}\n{worked if run.roles else ''}{explain_moves(trace, run)}".strip()
        bad = len(reading.played.moves) + 1 if reading.played.bad else None
        return Verdict(reading.problem, text, n, bad, trace, reading)
    if run.unreadable or trace.output.strip():
        shown = "".join(f"\n    {line[:80]}" for line in trace.output.strip().splitlines()[:3])
        reason = run.unreadable or "No moves were found in what it prints."
        if any(f"{{{name}}}" in trace.output for name in run.first.arguments):
            reason = "Names in {braces} are filled in only if the string has an f before its opening quote."
        return Verdict("unreadable", f"{start}its output cannot be read. {reason}{shown}", n, trace=trace)
    text = f"Not yet: with {counted(n, 'disk')}, it prints, returns and yields no move."
    hint = explain_moves(trace, run) if n > 1 else "Which line should say that the disk moves, and is it reached?"
    return Verdict("no-moves", f"{text}\n{hint}".strip(), n, trace=trace)


def _try(function: Callable[..., Any], way: Way) -> Verdict:
    """The verdict, supposing that this is how to call it."""
    notes, budget, homes = [], _BASE_BUDGET, set()
    if not way.sure_of_roles:
        _, probe = _run(function, way, 1, budget, settled=False)
        way = replace(way, roles=probe.roles) if {*probe.roles.values()} == {*way.roles.values()} else way
        notes.append(f"Assumed, from what it does with one disk: {way.roles['source']} is the source")
        notes[0] += f" and {way.roles['target']} is the target."
    for n in range(1, LARGEST + 1):
        trace, run = _run(function, way, n, budget, settled=True)
        if (verdict := _failure(trace, run, n)) is not None:
            return replace(verdict, _text="\n".join([str(verdict), *notes[: n - 1]]))
        assert run.reading is not None
        budget = _BASE_BUDGET + 10 * trace.work  # room for a solver that searches, and little for one that is stuck
        homes.add(f"from {run.reading.claims[0].source} to {run.reading.played.home}")
        if n <= 3:
            example = trace
        if run.capacity == n and not run.list_names and all(w.before[:1] != [n + 1] for w in trace.lists):
            if (again := _run(function, way, n + 1, budget, settled=True)[1]).capacity == n or not again.reading:
                notes.append(f"Its own lists hold {counted(n, 'disk')}, so no larger tower was tried.")
                break
    if example.output.strip() and all(
        example.events[maker.event].kind != "print" for maker in read_run(example).makers
    ):
        notes.append("The moves were read from its lists or its result. What it prints was not judged.")
    journey = " for some sizes, and ".join(sorted(homes))
    text = f"Right. With 1 to {n} disks, every move is legal, and the tower goes {journey} in the fewest moves."
    return Verdict(None, "\n".join([text, *notes]), n, trace=example)


def _tells_more(new: tuple[Way, Verdict], old: tuple[Way, Verdict]) -> bool:
    """Whether a later way's failure is the more likely to be the solver's real one."""
    (new_way, later), (old_way, earlier) = new, old
    same_family = new_way.kind[:5] == old_way.kind[:5]
    if later.problem == "unreadable" and later.disks == earlier.disks:
        return False
    lucky = earlier.problem == "unreadable" and (later.disks or 0) <= min(2, 3 - (earlier.disks or 0))
    if lucky or not (earlier.reading is None or same_family):
        return False
    ranks = [(v.disks or 0, v.problem != "crashed", v.reading.fit if v.reading else -inf) for v in (later, earlier)]
    return ranks[0] > ranks[1]


def _is_certain(way: Way, verdict: Verdict, tried: list[tuple[Way, Verdict]]) -> bool:
    """Whether this failure is the solver's, however it was meant to be called."""
    if verdict.disks != 1 or (verdict.trace and not_yet(verdict.trace)):
        return True
    if verdict.problem == "crashed":
        errors = {repr(v.trace.error) for w, v in tried if v.trace and not w.kind.startswith("lists")}
        return len(errors) == 1 and not re.search(r"'int' object|type 'int'", errors.pop())
    if verdict.problem in ("no-moves", "runaway") and all(v.problem in (verdict.problem, "crashed") for _, v in tried):
        return way.sure_of_size or all(v.problem == verdict.problem for _, v in tried)
    return way.sure_of_size and way.sure_of_roles


def check(function: Callable[..., Any]) -> Verdict:
    """A verdict on a Hanoi solver: right, or the fewest disks that go wrong, and where.

    >>> check(lambda n, source, auxiliary, target: print(source, "->", target)).problem
    'unfinished'
    """
    if not callable(function):
        raise TypeError("check needs the function itself, without brackets: check(hanoi). For moves, use check_moves.")
    adapt = how_to_adapt(function)
    tried: list[tuple[Way, Verdict]] = []
    best = None
    for way in ways(function):
        verdict = _try(function, way)
        if verdict.ok:
            return verdict
        tried.append((way, verdict))
        best = tried[-1] if best is None or _tells_more(tried[-1], best) else best
        if (verdict.disks or 0) > 3:  # this way of calling it has proved itself
            break
    if best is None:
        return Verdict("unreadable", f"Cannot tell which of its parameters take the disks and the pegs. {adapt}")
    way, verdict = best
    if verdict.problem == "unreadable":
        return replace(verdict, _text=f"{verdict}\n{adapt}")
    if _is_certain(way, verdict, tried):
        return verdict
    kinds = ", ".join(dict.fromkeys(way.kind.split()[0].strip(",") for way, _ in tried if way.roles)) or "nothing"
    text = f"Cannot tell how to call it. For the pegs, these were tried: {kinds}. None worked even for one disk."
    return Verdict("unreadable", f"{text}\nThe nearest was this. {verdict}\n{adapt}", trace=verdict.trace)
