"""Says where a solver went wrong, without saying how to put it right.

It reasons by the leap of faith. Going down from the first call, it enters a call only if that call was asked for
the right thing and did not deliver. Where it can go no further, the calls below kept their promises.
"""

import ast
from itertools import groupby, takewhile
from types import CodeType

from ..puzzle import MOST_DISKS
from ..reading.channels import as_lines
from ..reading.roles import meaning
from ..reading.runs import Promise, Run
from ..solvers import solve
from ..tracing.guard import NeedsInput
from ..tracing.records import Call, Trace
from ..tracing.source import source_lines, syntax_of
from ..tracing.values import brief
from ..words import shorten


def not_yet(trace: Trace) -> str | None:
    """A friendly word, if the function still has gaps to fill."""
    for code in dict.fromkeys(call.code for call in trace.calls):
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
    code, line = trace.ended_at or (None, 0)
    error, last = trace.error, next((e.call for e in reversed(trace.events) if e.kind in ("call", "line")), trace.root)
    if isinstance(error, NeedsInput):
        return (
            f"line {line} waits for input(). A check cannot type: use the function's parameters.{_quoted(code, line)}"
        )
    if isinstance(error, SystemExit):
        return f"line {line} ends the whole program, in {last!r}. Only this call was meant to end.{_quoted(code, line)}"
    if not trace.stopped:
        what = f"{type(error).__name__}: {shorten(str(error), 200)}".removesuffix(": ")
        return f"{last!r} crashed{f' at line {line}' if line else ''}. {what}{_quoted(code, line)}"
    chain = [last]
    while chain[-1].parent:
        chain.append(chain[-1].parent)
    if len(chain) < 200 and len(trace.calls) > 1000:
        question = "Does it work out the same answer again and again?"
        return f"it was stopped after {len(trace.calls):,} calls, which is far more than it needs. {question}"
    if len(chain) < 30:
        question = "What has to change for it to stop?"
        ending = "never ends" if trace.endless else "was stopped"
        return f"it {ending}: {last!r} was still running at line {line}. {question}{_quoted(code, line)}"
    chain = [call for call in reversed(chain) if call.code is last.code]
    ending = "never end" if trace.endless else "went too deep to follow"
    calls = f"the calls {ending}: {', '.join(map(repr, chain[:4]))}, and so on."
    sizes = [name for name in last.arguments if meaning(name) == "size"] or [*last.arguments][:1]
    if len({brief(call.arguments[name]) for call in chain[1:7] for name in sizes}) <= 1:
        advice = "The problem never gets smaller. Which call is handed a problem as large as its caller's?"
    elif test := next((node for node in syntax_of(last.code) if isinstance(node, ast.If)), None):
        question = "Which call should have been the last, and why does it go on?"
        return (
            f"{calls}\nNo call stops at the way out on line {test.lineno}. {question}{_quoted(last.code, test.lineno)}"
        )
    else:
        advice = "No call finds a way out. Which should be the last to go down, and what would make it stop?"
    return f"{calls}\n{advice} Look at line {last.line}.{_quoted((last.parent or last).code, last.line)}"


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


class _Inquiry:
    """Goes down the calls of one wrong run, to the one that broke its promise."""

    def __init__(self, trace: Trace, run: Run) -> None:
        self.trace, self.run, self.claims = trace, run, run.reading.claims if run.reading else []
        self.under: dict[Call, list[int]] = {call: [] for call in trace.calls}  # its moves, and its descendants'
        for number, maker in enumerate(run.makers[:1000]):
            owner: Call | None = maker.call
            while owner:
                self.under[owner].append(number)
                owner = owner.parent

    def right_moves(self, call: Call, promise: Promise) -> int:
        """How many of the call's moves are those of the shortest solution, before one is not."""
        made = [self.claims[number] for number in self.under[call]]
        same = (
            claim[1:] == ideal[1:] and claim.disk in (None, ideal.disk) for claim, ideal in zip(made, solve(*promise))
        )
        return sum(takewhile(bool, same))

    def loses_moves(self, call: Call) -> bool:
        """Whether the call throws away what its own calls hand back."""
        mentions_itself = any(isinstance(node, ast.Name) and node.id == call.name for node in syntax_of(call.code))
        never_ran = mentions_itself and not call.children and call.result and "yield" in str(source_lines(call.code))
        return bool(never_ran) or any(as_lines(child.result) and not self.under[child] for child in call.children)

    def point(self, call: Call, line: int, text: str) -> str:
        quoted = _quoted(call.code, line)
        fixed = any(f'"{peg}"' in quoted.replace("'", '"') for peg in self.run.pegs)
        return f"In {call!r}, {text}{' A peg in quotes is the same in every call.' if fixed else ''}{quoted}"

    def examine(self, call: Call, promise: Promise) -> str:
        """What this call, or one that it rightly relied on, did wrong."""
        good, done, enough = self.right_moves(call, promise), 0, 2**promise.n - 1
        child_of = {number: child for child in call.children for number in self.under[child]}
        for child, group in groupby(self.under[call], key=child_of.get):
            for numbers in [list(group)] if child else [[number] for number in group]:
                asked, (wanted, duty) = self.run.promise(child) if child else None, _plan(promise, done)
                if (
                    asked and asked.n == 1 and not wanted and asked.source == promise.source
                ):  # the middle move, made by a call for one disk
                    wanted = promise._replace(n=1)
                if child and asked and asked == wanted and asked.n < promise.n and done < enough:
                    if not len(numbers) == self.right_moves(child, asked) == 2**asked.n - 1:
                        return self.examine(child, asked)
                if done + len(numbers) <= good:
                    done += len(numbers)
                    continue
                _, maker, line = self.run.makers[numbers[0]]
                if asked and asked.n < 1:
                    question = f"How many moves does a tower of {asked.n} need?"
                    return self.point(maker, line, f"line {line} moves a disk. {question}")
                line = child.line if child else line
                if asked and asked.n >= promise.n:
                    text = f"line {line} asks for a tower of {asked.n}, which is no smaller. What is left to move?"
                elif asked and not wanted and done < enough and asked == _plan(promise, done + 1)[0]:
                    text = f"the next job was to {duty}, but line {line} is already on step 3. Where is step 2?"
                elif done >= enough:
                    text = f"the work was done, but line {line} carries on. Where should this call have stopped?"
                elif asked:
                    text = f"line {line} had to {duty}, but {_wrong_call(asked, wanted, promise)}"
                else:
                    disk, source, target = self.claims[numbers[0]]
                    moved = f"moves {'a disk' if disk is None else f'disk {disk}'} from {source} to {target}"
                    question = "What has to happen first?" if wanted else "Compare it with this call's own arguments."
                    text = f"the next job was to {duty}, but line {line} {moved}. {question}"
                    if wanted and self.loses_moves(call):
                        return self.point(
                            call,
                            0,
                            "no move of the smaller calls comes out. What becomes of what they return or yield?",
                        )
                return self.point(call, line, text)
        line = next((e.line for e in reversed(self.trace.events) if e.call is call and e.kind == "line"), 0)
        idle = next((child for child in call.children if child.line == line and not self.under[child]), None)
        asked = self.run.promise(idle) if idle else None
        outcome = (
            f"{idle!r}, called at line {line}, moves nothing" if asked and asked.n else f"the call ends at line {line}"
        )
        duty = _plan(promise, done)[1]
        return self.point(call, line, f"the next job was to {duty}, but {outcome}. Why is that job never done?")


def explain_moves(trace: Trace, run: Run) -> str:
    """Which call and line to look at, when the moves are wrong."""
    inquiry, promise = _Inquiry(trace, run), run.promise(run.first)
    if promise and 0 < promise.n <= MOST_DISKS:
        return inquiry.examine(run.first, promise)
    if run.reading and run.reading.played.bad:
        _, call, line = run.makers[len(run.reading.played.moves)]
        return inquiry.point(call, line, f"line {line} makes that move.")
    return ""
