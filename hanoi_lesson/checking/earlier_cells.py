"""What the cells that ran before a check, or did not run, have to do with its verdict."""

import builtins
import inspect
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from .. import cell_log
from ..isolation.ownership import IMPURE_BUILTINS, global_names, used_as_functions
from ..isolation.subject import Subject
from ..messages import tr
from ..python_errors import plain_cause
from ..tracing.values import error_text, short_repr
from ..words import joined
from .findings import found
from .verdict import Verdict

Globals = Mapping[str, Any]


def not_yet(kind: str, **facts: Any) -> Verdict:
    return Verdict("no-moves", [found(kind, **facts)])


def globals_of(function: Any) -> Globals:
    return getattr(inspect.unwrap(function), "__globals__", {})


def if_outdated(name: str, value: Any) -> Verdict | None:
    """That the cell which defined this value of a name has since failed, or dropped the name."""
    outdated = cell_log.why_outdated(name, value)
    if outdated is None:
        return None
    error = outdated.error
    if error is None:
        return not_yet("renamed", name=name)
    findings = [found("cell failed", name=name)]
    cause = plain_cause(error)
    if isinstance(error, SyntaxError) and error.lineno:
        cause = cause or tr("Python cannot read it: {error}.", error=error.msg)
        text = (error.text or "").strip()
        findings.append(found("syntax error", number=error.lineno, cause=cause, text=text))
    else:
        findings.append(found("text", text=joined(error_text(error), cause)))
    if type(error) is NameError:
        findings.append(found("unknown name, or text"))
    return Verdict("no-moves", findings)


def if_a_helper_is_outdated(subject: Subject, names: Globals) -> Verdict | None:
    """The function would not work after a restart, nor when it is marked."""
    for helper in (code.co_name for code in subject.codes if code.co_name in names):
        verdict = if_outdated(helper, names[helper])
        if verdict is not None:
            return verdict
    return None


def lesson_not_run(name: str, names: Globals) -> Verdict:
    """That one of the lesson's functions is missing, or that its name holds something else."""
    if name in names:
        return not_yet("lesson's name reused", name=name, value=short_repr(names[name]))
    return not_yet("lesson not run", name=name)


def unless_a_cell_was_skipped(verdict: Verdict, given: Collection[str], names: Globals) -> Verdict:
    """The verdict, unless the run only lacked one of these functions of the lesson's."""
    trace = verdict.trace
    if trace and isinstance(trace.error, NameError) and trace.error.name in given:
        return lesson_not_run(str(trace.error.name), names)
    if trace and isinstance(trace.error, TypeError) and trace.ended_at:
        code = trace.ended_at.code
        for name in global_names(code, code.co_filename).intersection(given):
            if name in names and not cell_log.function_meant(name, names):
                return lesson_not_run(name, names)
    return verdict


def _is_judged_again(verdict: Verdict, name: str, value: Any) -> bool:
    """Whether an earlier cell got this wrong verdict, and the name has not been defined since."""
    log = cell_log.log()
    if verdict.problem in (None, "no-moves"):
        log.last_wrong.pop(name, None)
        return False
    version = log.definitions[name], id(value), str(verdict)
    cell, earlier = log.last_wrong.get(name, (log.cells_run, None))
    log.last_wrong[name] = log.cells_run, version
    return cell < log.cells_run and earlier == version


def _replaced_built_ins(verdict: Verdict, function: Any) -> list[str]:
    """The built-in names that a crashed function calls, and that now hold other functions."""
    trace = verdict.trace
    if not (verdict.problem == "crashed" and trace and trace.root.code):
        return []
    names = globals_of(function)
    called = used_as_functions(trace.root.code) & vars(builtins).keys() - IMPURE_BUILTINS
    return sorted(name for name in called - {trace.root.name} if callable(names.get(name)))


def with_notes(verdict: Verdict, name: str, value: Any, reused: Mapping[str, Any]) -> Verdict:
    """The verdict on a name's value, with what the cells that were run before it have to add.

    `reused` has the functions' names that now hold other values.
    """
    before = []
    after = []
    outdated = cell_log.why_outdated(name, value)
    if outdated and outdated.error:
        before.append(found("outdated", name=name))
    elif name in cell_log.notebook_names() and _is_judged_again(verdict, name, value):
        after.append(found("same version", name=name))
    for other, now in reused.items():
        kind = "built-in reused" if hasattr(builtins, other) else "function reused"
        after.append(found(kind, name=other, value=short_repr(now)))
    after += [found("built-in replaced", name=one) for one in _replaced_built_ins(verdict, value)]
    if not (before or after):
        return verdict
    return replace(verdict, findings=[*before, *verdict.findings, *after])
