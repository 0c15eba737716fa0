"""Tries small edits to single lines, on a copy. One that makes the function right is a cure.

A cure is a witness against its line. The edit itself is never shown.
"""

import ast
from collections.abc import Callable, Collection, Iterator
from types import CodeType

from ..isolation.bounds import MOST_IN_A_TRIAL
from ..isolation.recompiling import recompiled
from ..isolation.subject import Changes, Subject
from ..tracing.bytecode import has_a_name
from ..tracing.records import Trace
from ..tracing.source import line_text, syntax_of
from .edits import TYPING, Edit, Names, edits
from .findings import Findings, ShownLine, found


def is_lone(subject: Subject, trace: Trace, given: int, trusted: Collection[CodeType] = ()) -> bool:
    """Whether it ran with no helper, no kept data, and no parameter beyond those it was given.

    With any of those, an edit to a right line often makes up for the wrong one.
    """
    codes = {place.code for place in trace.ran} - {trace.root.code, *trusted}
    has_a_helper = any(map(has_a_name, codes))
    return not (has_a_helper or subject.changes_its_data or len(trace.root.arguments) > given)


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


def _edits_of(line: str, names: Names) -> Iterator[Edit]:
    """Changes to a whole line, as it stands in its cell."""
    statement = line.lstrip()
    indent = line.removesuffix(statement)
    for other in filter(None, [f"{indent}    ", indent[:-4]]):
        yield Edit(f"{other}{statement}\n", TYPING)
    for edit in edits(statement, names):
        yield edit._replace(text=f"{indent}{edit.text}\n")


def _cures(
    subject: Subject, code: CodeType, lines: list[int], is_right: Callable[[Changes], bool]
) -> dict[int, str]:
    """A cure for each line that has one. The smallest edits go first, while the budget lasts."""
    names = _names_in(code, subject)
    trials = [(edit, line) for line in lines for edit in _edits_of(line_text(code, line), names)]
    trials.sort(key=lambda trial: trial[0].size)
    cures: dict[int, str] = {}
    for text, line in dict.fromkeys((edit.text, line) for edit, line in trials):
        if subject.may_try and line not in cures:
            subject.budget.pay_for_compiling()
            edited = recompiled(code, MOST_IN_A_TRIAL, {line: text})
            if edited and is_right({code: edited}):
                cures[line] = text
    return cures


def with_cures(
    findings: Findings, subject: Subject, is_right: Callable[[Changes], bool]
) -> Findings:
    """The findings on a lone function, with a mark on each shown line that has a cure."""
    places = dict.fromkeys(line.place for line in findings if isinstance(line, ShownLine))
    for code in subject.codes:  # a run's own code may be a version with bounds
        start = code.co_filename, code.co_firstlineno
        own = [p.line for p in places if (p.code.co_filename, p.code.co_firstlineno) == start]
        if own and (cures := _cures(subject, code, own, is_right)):
            return _marked(findings, cures)
    return findings


def _marked(findings: Findings, cures: dict[int, str]) -> Findings:
    """A cure is the stronger witness: a result that is lost on another line does no harm."""
    marked: Findings = [
        line._replace(is_marked=line.place.line in cures, cure=cures.get(line.place.line))
        if isinstance(line, ShownLine)
        else line
        for line in findings
    ]
    kind = "one cure" if len(cures) == 1 else "several cures"
    return [*marked, found(kind, line=min(cures))]


def has_a_cure(findings: Collection[object]) -> bool:
    return any(isinstance(line, ShownLine) and line.cure for line in findings)
