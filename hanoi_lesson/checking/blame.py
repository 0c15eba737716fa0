"""Says where a solver went wrong, without saying how to put it right.

It reasons by the leap of faith. Going down from the first call, it enters a call only if that call was asked for
the right thing and did not deliver. Where it can go no further, the calls below kept their promises.
"""

import ast
import re
from itertools import groupby
from types import CodeType

from ..guard import NeedsInput
from ..solvers import move_at
from ..tracing import Call, Trace, source_lines
from ..values import brief, shorten
from .runs import Promise, Run


def syntax_of(code: CodeType | None) -> list[ast.AST]:
    """Every piece of syntax in a function's body, with the line numbers of its cell or file."""
    lines = source_lines(code)
    try:
        tree = ast.parse("\n" * (min(lines, default=1) - 1) + "\n".join(lines.values()))
    except SyntaxError:  # a lambda in the middle of a longer statement
        return []
    return [node for top in tree.body for part in getattr(top, "body", [top]) for node in ast.walk(part)]


def not_yet(trace: Trace) -> str | None:
    """A friendly word, if the function still has gaps to fill."""
    for code in dict.fromkeys(call._code for call in trace.calls):
        if any(isinstance(node, ast.Constant) and node.value is ... for node in syntax_of(code)):
            return "Not yet: there is still a ... to fill in. Replace it, then run that cell and this one again."
    if isinstance(trace.error, NotImplementedError):
        return "Not yet: the function is still to be written."
    return None


def _quoted(code: CodeType | None, line: int) -> str:
    text = source_lines(code).get(line, "").strip()
    return f"\n    {line}  {shorten(text, 100)}" if text else ""


def explain_error(trace: Trace) -> str:
    """Where a run crashed, or why it would not end. The text goes on from "With 2 disks, "."""
    code, line = trace._ended_at or (None, 0)
    error, last = trace.error, next((e.call for e in reversed(trace._events) if e.kind != "raise"), trace.root)
    if isinstance(error, NeedsInput):
        return (
            f"line {line} waits for input(). A check cannot type: use the function's parameters.{_quoted(code, line)}"
        )
    if isinstance(error, SystemExit):
        return f"line {line} ends the whole program, in {last!r}. Only this call was meant to end.{_quoted(code, line)}"
    if not trace._endless:
        what = f"{type(error).__name__}: {shorten(str(error), 200)}".removesuffix(": ")
        return f"{last!r} crashed{f' at line {line}' if line else ''}. {what}{_quoted(code, line)}"
    chain = [last]
    while chain[-1]._parent:
        chain.append(chain[-1]._parent)
    if len(chain) < 30:
        question = "What has to change for it to stop?"
        return f"it never ends: {last!r} was still running at line {line}. {question}{_quoted(code, line)}"
    chain = [call for call in reversed(chain) if call._code is last._code]
    if len({repr(next(iter(call.arguments.values()), None)) for call in chain[-6:]}) == 1:
        advice = "The problem never gets smaller. Which call is handed a problem as large as its caller's?"
    else:
        advice = "No call finds a way out. Which should be the last to go down, and what would make it stop?"
    return (
        f"the calls never end: {', '.join(map(repr, chain[:4]))}, and so on.\n"
        f"{advice} These calls come from line {last._line}.{_quoted((last._parent or last)._code, last._line)}"
    )


def _tower(n: int) -> str:
    return "disk 1" if n == 1 else f"the tower of {n}"


def _plan(promise: Promise, done: int) -> tuple[Promise | None, str]:
    """What a call should do when it has made so many moves: a smaller promise if it is one, and in words."""
    n, source, auxiliary, target = promise
    half = 2 ** (n - 1) - 1
    if done < half:
        return Promise(n - 1, source, target, auxiliary), f"get {_tower(n - 1)} out of the way, onto {auxiliary}"
    if done == half:
        return None, f"move disk {n} from {source} to {target}"
    return Promise(n - 1, auxiliary, source, target), f"bring {_tower(n - 1)} from {auxiliary} to {target}"


def _wrong_call(asked: Promise, wanted: Promise | None, promise: Promise) -> str:
    if wanted is None:
        return f"it calls for a tower of {asked.n}, from {asked.source} to {asked.target}. What has to move now?"
    if asked.n != wanted.n:
        return f"it asks for a tower of {asked.n}. How many disks lie on top of disk {promise.n}?"
    if asked.source != wanted.source:
        return f"that call looks for it on {asked.source}. Which peg is that call's source?"
    if asked.target != wanted.target:
        return f"that call sends it to {asked.target}. Which peg is that call's target?"
    return f"that call is given {asked.auxiliary} twice. Which peg is left to be its auxiliary?"


def explain_moves(trace: Trace, run: Run) -> str:
    """Which call and line to look at, when the moves are wrong."""
    claims, call = run.reading.claims if run.reading else [], run.first
    under: dict[Call, list[int]] = {call: [] for call in trace.calls}  # the moves of each call and its descendants
    for number, maker in enumerate(run.makers[:2000]):
        owner: Call | None = maker.call
        while owner:
            under[owner].append(number)
            owner = owner._parent

    def right_moves(numbers: list[int], promise: Promise) -> int:
        for done, number in enumerate(numbers[: 2**promise.n - 1]):
            ideal = move_at(promise.n, done + 1, *promise[1:])
            if claims[number][1:] != ideal[1:] or claims[number].disk not in (None, ideal.disk):
                return done
        return min(len(numbers), 2**promise.n - 1)

    def at(line: int, text: str) -> str:
        quoted = _quoted(call._code, line)
        fixed = any(re.search(f"""["']{re.escape(peg)}["']""", quoted) for peg in run.pegs)
        return f"In {call!r}, {text}{' A peg in quotes is the same in every call.' if fixed else ''}{quoted}"

    while (
        (promise := run.promise(call))
        and promise.n > 0
        and len(under[call])
        == sum([*(len(under[child]) for child in call.children), *(maker.call is call for maker in run.makers[:2000])])
    ):
        good, done = right_moves(under[call], promise), 0
        child_of = {number: child for child in call.children for number in under[child]}
        for actor, group in groupby(under[call], key=lambda number: child_of.get(number, number)):
            numbers, (wanted, duty) = list(group), _plan(promise, done)
            asked = run.promise(actor) if isinstance(actor, Call) else None
            if asked and asked.n == 1 and done < 2**promise.n - 1 and not wanted:
                wanted = Promise(1, *promise[1:])  # the middle move, made by a call for one disk
            if isinstance(actor, Call) and asked and asked == wanted and done < 2**promise.n - 1:
                if not len(numbers) == right_moves(numbers, asked) == 2**asked.n - 1:
                    call = actor
                    break
            if done + len(numbers) <= good:
                done += len(numbers)
                continue
            line = actor._line if isinstance(actor, Call) else run.makers[actor].line
            if isinstance(actor, Call) and asked and asked.n < 1:
                call, line = run.makers[numbers[0]][1:]
                size = brief(call.arguments.get(run.size or ""))
                return at(line, f"line {line} moves a disk. How many moves does a tower of {size} need?")
            if done >= 2**promise.n - 1:
                return at(line, f"the work was done, but line {line} carries on. Where should this call have stopped?")
            if asked:
                return at(line, f"line {line} had to {duty}, but {_wrong_call(asked, wanted, promise)}")
            disk, source, target = claims[numbers[0]]
            moved = f"moves {'a disk' if disk is None else f'disk {disk}'} from {source} to {target}"
            question = "What has to happen first?" if wanted else "Compare that line with the call's own arguments."
            return at(line, f"the next job was to {duty}, but line {line} {moved}. {question}")
        else:
            line = next((e.line for e in reversed(trace._events) if e.call is call and e.kind == "line"), 0)
            idle = next((child for child in call.children if child._line == line and not under[child]), None)
            outcome = f"{idle!r}, at line {line}, moves nothing" if idle else f"the call ends at line {line}"
            duty = _plan(promise, done)[1]
            return at(line, f"there was still a job to do: {duty}. But {outcome}. Why is that job never done?")
    played = run.reading.played if run.reading else None
    if played and played.bad:
        _, call, line = run.makers[len(played.moves)]
        return at(line, f"line {line} makes that move.")
    return ""
