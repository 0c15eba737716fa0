"""Blames a line by experiment: it is at fault if a small change to it alone makes the function right.

The change is never shown, and is undone at once. It is not tried on code that could touch anything outside Python.
"""

import ast
import builtins
import linecache
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from itertools import product

from ..tracing.records import Place, Trace
from ..tracing.source import definition, line_text, syntax_of
from .belongings import Belongings, codes_in
from .edits import LARGER, ONE_WORD, TYPING, Edit, edits
from .findings import Finding, Suspicion, found

# When one of these is the first suspicion, and sure, no experiment could clear its line.
_CONCLUSIVE = {
    "returns in a loop",
    "idle line",
    "no base case",
    "takes from the wrong peg",
    "clears to the wrong peg",
    "a peg twice",
}
_TELLING = {"missing f", "while", "prints a call"}  # cures that explain more than a suspicion of their line would
_MOST_WORK = 2_000_000  # in the tracer's units: a second or two of trials
_A_TRIAL = 1500  # what compiling and reading one costs, beside its run


@contextmanager
def rewritten(belongings: Belongings, file: str, lines: dict[int, str]) -> Iterator[bool]:
    """While this lasts, the reader's functions run as if their file had these lines. Gives whether they could."""
    source = [lines.get(number, text) for number, text in enumerate(linecache.getlines(file), 1)]
    before = {function: function.__code__ for function in belongings.functions if function.__code__.co_filename == file}
    changed = False
    try:
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            for function, old in before.items():
                if (node := definition(old)) and old.co_firstlineno <= min(lines, default=0) <= (node.end_lineno or 0):
                    text = "".join(source[old.co_firstlineno - 1 : node.end_lineno])
                    if text[0].isspace():  # it stands inside something, which may lend it variables
                        text = f"def _({', '.join(old.co_freevars)}):\n{text}"
                    padding = "\n" * (old.co_firstlineno - 1 - text.startswith("def _("))
                    new = [
                        code for code in codes_in(compile(padding + text, file, "exec")) if code.co_name == old.co_name
                    ]
                    function.__code__, changed = new[0], True
        yield changed
    finally:
        with warnings.catch_warnings(action="ignore"):  # Python 3.13 warns if an edit made or unmade a generator
            for function, old in before.items():
                function.__code__ = old


def _edits_of(place: Place, belongings: Belongings) -> Iterator[Edit]:
    code, line = place.code, line_text(*place)
    syntax = syntax_of(code)
    called = {node.func.id for node in syntax if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)}
    mentioned = {node.id for node in syntax if isinstance(node, ast.Name)}
    names = [*dict.fromkeys([*code.co_varnames, *code.co_cellvars, *code.co_freevars, *sorted(mentioned - called)])]
    known = {*code.co_varnames, *code.co_cellvars, *code.co_freevars, *vars(builtins)}
    known |= {name for function in belongings.functions for name in function.__globals__}
    spellings = {name: get_close_matches(name, sorted(known)) for name in mentioned - known}
    indent, statement = line[: len(line) - len(line.lstrip())], line.strip()
    if "#" in statement and not set("'\"") & set(statement.rpartition("#")[2]):
        statement = statement.rpartition("#")[0].strip()
    for other in filter(None, [f"{indent}    ", indent[:-4]]):
        yield Edit(f"{other}{statement}\n", "indentation", TYPING)
    for edit in edits(statement, [name for name in names if name not in called], spellings):
        if edit.text != statement:
            yield edit._replace(text=f"{indent}{edit.text}\n")


def _cure(
    places: list[Place], largest: int, belongings: Belongings, is_right: Callable[[], tuple[bool, int]]
) -> Finding | None:
    """The smallest change that cures it; among equals, that of the earliest of these lines."""
    trials: dict[tuple[str, int, str], tuple[Place, Edit]] = {}
    for place in places:
        for edit in (edit for edit in _edits_of(place, belongings) if edit.size <= largest):
            trials.setdefault((place.code.co_filename, place.line, edit.text), (place, edit))
    ordered = sorted(trials.values(), key=lambda trial: trial[1].size)
    spent = 0
    for place, edit in ordered:
        with rewritten(belongings, place.code.co_filename, {place.line: edit.text}) as runs:
            right, work = is_right() if runs else (False, 0)
        if right:
            return found(edit.kind, place, cure=edit.text)
        if (spent := spent + work + _A_TRIAL) > _MOST_WORK:
            break
    return None


def remembers(belongings: Belongings, run: Callable[[], Trace]) -> bool:
    """Whether the run looks up answers from before the check: given none, it would store them itself.

    Such answers may come from an earlier version, so they say nothing of any line. The first few may be base cases.
    """
    for table, kept in product(belongings.tables if belongings.self_contained else (), range(4)):
        forgotten = [*table][kept:]
        try:
            for key in forgotten:
                del table[key]
            if forgotten and not run().error and any(key in table for key in forgotten):
                return True
        finally:
            belongings.restore()
    return False


def blame(
    trace: Trace,
    suspicions: list[Suspicion],
    belongings: Belongings,
    is_right: Callable[[], tuple[bool, int]],
    largest: int = LARGER,
) -> list[Finding]:
    """What may be said about the cause of a failure, which may be nothing.

    `is_right` runs the function as it stands. It gives whether that passes, and how much work it took.
    """
    if suspicions and suspicions[0].sure and suspicions[0].finding.kind in _CONCLUSIVE:
        return [suspicions[0].finding]
    suspects = [finding.place for finding, _ in suspicions if finding.place]
    own_first = sorted(trace.ran, key=lambda place: not any(place.code is call.code for call in trace.calls[:20]))
    places = [place for place in dict.fromkeys(suspects + own_first) if definition(place.code)][:40]
    certain = [finding for finding, sure in suspicions if sure][:1]
    largest = min(largest, ONE_WORD) if certain else largest
    cure = _cure(places, largest, belongings, is_right) if belongings.self_contained else None
    if cure is None:
        return certain
    reason = next((finding for finding, _ in suspicions if finding.place == cure.place), cure)
    return [cure if cure.kind in _TELLING else reason._replace(facts=reason.facts | cure.facts)]
