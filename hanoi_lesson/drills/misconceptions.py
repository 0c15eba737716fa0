"""What a run would give if Python worked as a beginner may think it does.

Each misconception is a function of a program and its true run. It gives, for each topic that it
bears on, the answers that it leads to.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from io import StringIO
from itertools import takewhile
from typing import Any, NamedTuple

from ..messages import translatable
from ..tracing.records import Call, Event, Trace
from .program import Program

Answers = dict[str, list[Any]]


class Misconception(NamedTuple):
    simulate: Callable[[Program, Trace], Answers]
    belief: str  # for the teacher
    reply: str  # for the learner


def _printed(events: Iterable[Event]) -> list[str]:
    return "".join(event.value for event in events if event.kind == "print").splitlines()


def _printed_by(calls: Iterable[Call], run: Trace) -> list[str]:
    return _printed(event for call in calls for event in run.events if event.call is call)


def _branches(run: Trace) -> bool:
    return len(run.root.children) > 1


def _one_step(program: Program, call: Call, smaller: Callable[..., Any]) -> Any:
    """What the call returns, if `smaller` stands for its recursive calls."""
    names = program.names()
    function = names[program.name]
    names[program.name] = smaller
    try:
        with redirect_stdout(StringIO()):
            return function(*call.arguments.values())
    except TypeError:  # a list where a number should be, say
        return None


def answers_of(run: Trace) -> Answers:
    """What a run really gives. A call stands for the arguments of the calls below it."""
    return {
        "result": [run.result],
        "prints": [run.output.splitlines()],
        "move": [run.output.splitlines()],
        "calls": [len(run.calls)],
        "depth": [run.depth],
        "roles": [run.root],
    }


def _base_case_ends_everything(program: Program, run: Trace) -> Answers:
    base = next(call for call in run.calls if not call.children)
    before = takewhile(lambda event: event.kind != "return", run.events)
    # With one recursive call, all the calls have been made by then.
    counts = [len(base.chain())] if _branches(run) else []
    return {"result": [base.result], "prints": [_printed(before)], "calls": counts, "depth": counts}


def _as_in_a_loop(program: Program, run: Trace) -> Answers:
    lines = _printed_by(run.calls, run)
    if _branches(run):
        return {"result": [], "prints": [lines], "move": [lines]}
    *waiting, base = run.calls
    value = base.result
    for call in waiting:
        value = _one_step(program, call, lambda *_, so_far=value: so_far)
    return {"result": [value], "prints": [lines], "move": [lines]}


def _one_variable(program: Program, run: Trace) -> Answers:
    sharing = r"def \1(given):\n    global \2\n    \2 = given"
    code = re.sub(r"def (\w+)\((\w+)\):", sharing, program.code)
    shared = program._replace(code=code).run()
    if shared.error:
        return {}
    return {"result": [shared.result], "prints": [shared.output.splitlines()]}


def _one_level(program: Program, run: Trace) -> Answers:
    base = next(call for call in run.calls if not call.children)
    stand_ins: list[Callable[..., Any]] = [lambda *_: base.result, lambda given, *_: given]
    return {
        "result": [_one_step(program, run.root, smaller) for smaller in stand_ins],
        "prints": [_printed_by([run.root], run)],
        "calls": [1 + len(run.root.children)],
        "depth": [2],
    }


def _side_by_side(program: Program, run: Trace) -> Answers:
    lines = _printed_by(sorted(run.calls, key=lambda call: len(call.chain())), run)
    return {"prints": [lines], "move": [lines], "depth": [len(run.calls)]} if _branches(run) else {}


def _matched_by_name(program: Program, run: Trace) -> Answers:
    pegs = ", ".join([*run.root.arguments][1:])
    code = re.sub(r"hanoi\(n - 1, .*\)", f"hanoi(n - 1, {pegs})", program.code)
    if code == program.code:
        return {}
    unswapped = program._replace(code=code).run()
    return {"roles": [unswapped.root], "move": [unswapped.output.splitlines()]}


def _some_calls_do_not_count(program: Program, run: Trace) -> Answers:
    not_base_cases = sum(bool(call.children) for call in run.calls)
    return {"calls": [len(run.calls) - 1, not_base_cases], "depth": [run.depth - 1]}


MISCONCEPTIONS = [
    Misconception(
        _base_case_ends_everything,
        translatable("The base case ends everything."),
        translatable(
            "Did you stop at the base case? It ends only its own call. Each waiting call then goes"
            " on."
        ),
    ),
    Misconception(
        _as_in_a_loop,
        translatable("Code after the call runs before it."),
        translatable(
            "Did you finish each call before the next one started, as in a loop? Code after a"
            " recursive call runs only when that call has returned."
        ),
    ),
    Misconception(
        _one_variable,
        translatable("All the calls share one variable."),
        translatable(
            "Did you use one variable for all the calls? Each call has its own, and a smaller call"
            " does not change it."
        ),
    ),
    Misconception(
        _one_level,
        translatable("There is one level only."),
        translatable(
            "Did you stop after the first step? The smaller call makes calls too, down to the base"
            " case."
        ),
    ),
    Misconception(
        _side_by_side,
        translatable("Two calls run side by side."),
        translatable(
            "Did you run both recursive calls together? The first one finishes, with all of its"
            " calls, before the second one starts."
        ),
    ),
    Misconception(
        _matched_by_name,
        translatable("Parameters are matched by name."),
        translatable(
            "Did you keep the caller's own pegs? Python matches arguments by position, not by name."
            " Read the order of the names in the recursive call."
        ),
    ),
    Misconception(
        _some_calls_do_not_count,
        translatable("Some calls do not count."),
        translatable(
            "Did you leave out some calls? The first call counts, and so does a call that only runs"
            " the base case."
        ),
    ),
]
