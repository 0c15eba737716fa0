"""Tries small edits to one line, on a copy.

An edit that makes the function right shows a line to be at fault. The edit itself is never shown.
"""

import ast
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from types import CodeType

from ..isolation.bounds import MOST_IN_A_TRIAL
from ..isolation.recompiling import recompiled
from ..isolation.subject import Changes, Replacement, Subject
from ..tracing.records import Place, Trace
from ..tracing.source import definition, line_text, syntax_of
from .edits import TYPING, Edit, Names, edits
from .findings import Finding, Suspicion

_MOST_LINES = 40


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
            if new := recompiled(old, MOST_IN_A_TRIAL, {place.line: text}):
                defaults = _defaults(text) if place.line == node.lineno else None
                changes[old] = Replacement(new, defaults)
    return changes


def _names_in(code: CodeType, subject: Subject) -> Names:
    syntax = syntax_of(code)
    calls = [node.func for node in syntax if isinstance(node, ast.Call)]
    called = {node.id for node in calls if isinstance(node, ast.Name)}
    known = [*code.co_varnames, *code.co_cellvars, *code.co_freevars]
    if subject.runs_start_afresh:  # a global with large data would make trials slow
        known += sorted({node.id for node in syntax if isinstance(node, ast.Name)})
    variables = [
        name for name in dict.fromkeys(known) if name.isidentifier() and name not in called
    ]
    given = [function.__name__ for function in subject.given]
    return Names(variables, code.co_name, code.co_varnames[: code.co_argcount], given)


def _edits_of(place: Place, subject: Subject) -> Iterator[Edit]:
    """Changes to a whole line, as it stands in its cell."""
    line = line_text(*place)
    statement = line.lstrip()
    indent = line.removesuffix(statement)
    for other in filter(None, [f"{indent}    ", indent[:-4]]):
        yield Edit(f"{other}{statement}\n", TYPING, "indentation")
    for edit in edits(statement, _names_in(place.code, subject)):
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
    if not subject.may_try:
        return
    trials: dict[tuple[str, int, str], tuple[Place, Edit]] = {}
    for place in places:
        for edit in _edits_of(place, subject):
            if edit.size in sizes:
                trials.setdefault((place.code.co_filename, place.line, edit.text), (place, edit))
    for place, edit in sorted(trials.values(), key=lambda trial: trial[1].size):
        if subject.budget.is_spent:
            return
        if not skips(place):
            subject.budget.pay_for_compiling()
            if changes := _with_line(subject, place, edit.text):
                kind = edit.kind or "change"
                yield Finding(kind, {}, place, edit.text, bool(edit.kind), edit.is_telling), changes


def best_reason(blamed: Finding, reasons: Iterable[Finding]) -> Finding:
    """What to say about a line that has been shown to be at fault."""
    if blamed.is_telling:
        return blamed
    for reason in reasons:
        if reason.place == blamed.place:
            return reason._replace(cure=blamed.cure)
    return blamed
