"""Tries small edits to one line, on a copy.

An edit that makes the function right shows a line to be at fault. The edit itself is never shown.
"""

import ast
import linecache
import warnings
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from itertools import product
from types import CodeType

from ..tracing.bounds import WithBounds, needs_a_bound
from ..tracing.fresh_copy import FreshCopy
from ..tracing.ownership import codes_in
from ..tracing.records import Place, Trace
from ..tracing.source import definition, line_text, syntax_of
from ..tracing.subject import Changes, Subject, Version
from .edits import MISSING_PART, TYPING, Edit, additions, edits
from .findings import Finding, Suspicion, found

_MOST_LINES = 40
_COST_OF_COMPILING = 150  # in the tracer's units
# These edits explain a mistake better than any suspicion of their line would.
_TELLING = {"missing f", "while", "prints a call", "other function"}


def compiled(old: CodeType, text: str) -> CodeType | None:
    """The code of this new text for a function, or None if it cannot take the old one's place."""
    header = ""
    if old.co_freevars:
        header = f"def _({', '.join(old.co_freevars)}):\n"
    elif text[0].isspace():
        header = "if True:\n"
    padding = "\n" * (old.co_firstlineno - 1 - bool(header))
    with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        whole = padding + header + text
        source = WithBounds().visit(ast.parse(whole)) if "*" in text or "<<" in text else whole
        for code in codes_in(compile(source, old.co_filename, "exec")):
            if (code.co_name, code.co_freevars) == (old.co_name, old.co_freevars):
                return code
    return None


def _defaults(header: str) -> tuple[object, ...] | None:
    """The default values in a def line, if they are plain constants."""
    with suppress(SyntaxError, ValueError):
        match ast.parse(f"{header.strip()} pass").body:
            case [ast.FunctionDef(args=parameters)]:
                return tuple(map(ast.literal_eval, parameters.defaults))
    return None


def _with_line(subject: Subject, place: Place, text: str) -> Changes:
    """The new code of each function that holds this line."""
    changes = {}
    for old in subject.codes:
        node = definition(old) if old.co_filename == place.code.co_filename else None
        if node and old.co_firstlineno <= place.line <= (node.end_lineno or 0):
            lines = linecache.getlines(old.co_filename)[old.co_firstlineno - 1 : node.end_lineno]
            lines[place.line - old.co_firstlineno] = text
            if new := compiled(old, "".join(lines)):
                changes[old] = Version(new, _defaults(text) if place.line == node.lineno else None)
    return changes


def _with_bounds(subject: Subject) -> Changes:
    """The functions as they are, but for the bounds that compiling puts in."""
    changes: dict[CodeType, Version] = {}
    for code in subject.codes:
        if any(map(needs_a_bound, syntax_of(code))):
            first = Place(code, code.co_firstlineno)
            changes |= _with_line(subject, first, line_text(*first) + "\n")
    return changes


def _edits_of(place: Place, subject: Subject, sizes: Container[int]) -> Iterator[Edit]:
    code, line = place.code, line_text(*place)
    syntax = syntax_of(code)
    calls = [node.func for node in syntax if isinstance(node, ast.Call)]
    called = {node.id for node in calls if isinstance(node, ast.Name)}
    mentioned = sorted({node.id for node in syntax if isinstance(node, ast.Name)})
    outside = mentioned if subject.runs_start_afresh else []  # large data would make trials slow
    names = dict.fromkeys([*code.co_varnames, *code.co_cellvars, *code.co_freevars, *outside])
    indent, statement = line[: len(line) - len(line.lstrip())], line.strip()
    if "#" in statement and not set("'\"") & set(statement.rpartition("#")[2]):
        statement = statement.rpartition("#")[0].strip()
    for other in filter(None, [f"{indent}    ", indent[:-4]]):
        yield Edit(f"{other}{statement}\n", "indentation", TYPING)
    other_functions = called & {function.__name__ for function in subject.given}
    variables = [name for name in names if name not in called and name.isidentifier()]
    changed = edits(statement, variables, dict.fromkeys(other_functions, code.co_name))
    if MISSING_PART in sizes:
        changed = additions(
            statement, variables, code.co_name, code.co_varnames[: code.co_argcount]
        )
    for edit in changed:
        if edit.text != statement:
            yield edit._replace(text=f"{indent}{edit.text}\n")


def suspect_lines(trace: Trace, suspicions: Iterable[Suspicion]) -> list[Place]:
    """The lines worth editing: suspects first, then those that ran, then def lines."""
    suspects = [finding.place for finding, _ in suspicions if finding.place]
    in_tree = [call.code for call in trace.calls[:20]]
    ran = sorted(trace.ran, key=lambda place: place.code not in in_tree)
    nodes = {place.code: node for place in ran if (node := definition(place.code))}
    headers = [Place(code, node.lineno) for code, node in nodes.items() if node.args.defaults]
    places = dict.fromkeys(suspects + ran + headers)
    return [place for place in places if definition(place.code)][:_MOST_LINES]


def trial_edits(
    subject: Subject,
    places: list[Place],
    sizes: Container[int],
    skips: Callable[[Place], bool] = lambda _: False,
) -> Iterator[tuple[Finding, Changes]]:
    """Edits of these sizes to these lines, the smallest first, for as long as the budget lasts.

    Each comes with what to say if it makes the function right. A function that reaches a file,
    an iterator or the like gets none.
    """
    trials: dict[tuple[str, int, str], tuple[Place, Edit]] = {}
    for place in places if subject.is_isolated else ():
        for edit in _edits_of(place, subject, sizes):
            if edit.size in sizes:
                trials.setdefault((place.code.co_filename, place.line, edit.text), (place, edit))
    unedited = _with_bounds(subject)
    for place, edit in sorted(trials.values(), key=lambda trial: trial[1].size):
        if subject.budget <= 0:
            return
        if not skips(place):
            subject.budget -= _COST_OF_COMPILING
            if changes := _with_line(subject, place, edit.text):
                yield found(edit.kind, place, edit=edit.text), {**unedited, **changes}


def best_reason(passing_edit: Finding, suspicions: Iterable[Suspicion]) -> Finding:
    """What to say about a line that an edit has shown to be at fault."""
    reasons = [finding for finding, _ in suspicions if finding.place == passing_edit.place]
    if not reasons or passing_edit.kind in _TELLING:
        return passing_edit
    return reasons[0]._replace(facts=reasons[0].facts | passing_edit.facts)


def _tables(twin: FreshCopy) -> list[dict[object, object]]:
    values = [value for _, value in twin.data]
    values += [part for value in values if isinstance(value, tuple) for part in value]  # defaults
    return [value for value in values if isinstance(value, dict) and value][:5]


def uses_old_answers(subject: Subject, run: Callable[[FreshCopy], Trace]) -> bool:
    """Whether a run looks up answers from before the check: given none, it stores them itself.

    Such answers may come from an earlier version, so they say nothing of any line.
    The first few in a dictionary may be base cases.
    """
    count = (
        len(_tables(subject.copy({})))
        if subject.has_state and subject.is_isolated and subject.runs_start_afresh
        else 0
    )
    for which, kept in product(range(count), range(4)):
        twin = subject.copy({})
        table = _tables(twin)[which]
        forgotten = {key: table.pop(key) for key in [*table][kept:]}
        stores_them = forgotten and not run(twin).error and any(key in table for key in forgotten)
        if stores_them:
            return True
    return False
