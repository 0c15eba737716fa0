"""Checks a solver whose parameters an exercise lays down, and which may use the lesson's `move`."""

import ast
from collections.abc import Collection
from dataclasses import replace

from ...isolation.ownership import codes_in, names_in
from ...isolation.subject import Subject
from ...puzzle import ROLES
from ...reading import CallingConvention, Outlet, Stream
from ...tracing.records import Place
from ...tracing.source import signature_of, syntax_of
from ..findings import found
from ..functions.method import method_verdict
from ..verdict import Verdict
from .explain import misprints
from .move_helper import wording_of
from .runner import SolverRunner, candidate_runners
from .solver import judge_solver

_SIZES_FOR_THE_METHOD = range(1, 5)


def line_that_names(subject: Subject, names: Collection[str]) -> tuple[str, Place] | None:
    """The first of these outside names that the reader's code uses, and where."""
    for code in (inner for own in subject.codes for inner in codes_in(own)):
        used = names_in(code, "LOAD_GLOBAL").intersection(names)
        nodes = [node for node in syntax_of(code) if isinstance(node, ast.Name) and node.id in used]
        if first := min(nodes, key=lambda node: node.lineno, default=None):
            return first.id, Place(code, first.lineno)
    return None


def _convention(subject: Subject, roles: tuple[str, ...]) -> CallingConvention | None:
    """How to call it, if it takes these: "n" and the roles of the pegs, in the exercise's order."""
    try:
        signature = signature_of(subject.function)
        names = [*signature.bind(*roles).arguments]
    except (TypeError, ValueError):
        return None
    is_reordered = names != [*roles] and sorted(names) == sorted(roles)
    if len(names) != len(roles) or is_reordered:
        return None
    named = dict(zip(roles, names))
    pegs = {role: named[role] for role in ROLES if role in named}
    return CallingConvention([*signature.parameters.values()], named.get("n"), pegs, is_known=True)


def _by_method(verdict: Verdict, runner: SolverRunner, recursive: bool | None) -> Verdict:
    if not verdict or recursive is None:
        return verdict
    sizes = _SIZES_FOR_THE_METHOD
    runs = [(runner.convention.arguments(n, runner.usual_pegs)[0], runner.run(n)) for n in sizes]
    problem, findings = method_verdict(runner.subject, recursive, runs, has_every_input=True)
    return replace(verdict, problem=problem, findings=findings) if problem else verdict


def check_known_solver(
    subject: Subject,
    name: str,
    helpers: Collection[str],
    parameters: tuple[str, ...],
    size: int | None,
    smallest: int,
    recursive: bool | None,
) -> Verdict:
    """The verdict on towers of one size, or else of each size from the smallest.

    They go from A to C. `helpers` are the names of the given functions that print moves, in the
    lesson's wording.
    """
    if not (convention := _convention(subject, parameters)):
        finding = found("keep the parameters", name=name, parameters=", ".join(parameters))
        return Verdict("crashed", [finding])
    by_helper = None
    move = next((function for function in subject.given if function.__name__ == "move"), None)
    if line_that_names(subject, helpers) and (wording := wording_of(move)):
        outlet = Outlet(Stream.PRINTED, helper_wording=wording)
        known = SolverRunner(subject, convention, "C", outlet)
        by_helper = judge_solver(known, [known], size, smallest)
        if by_helper.ok or misprints(by_helper) or not line_that_names(subject, ["print"]):
            return _by_method(by_helper, known, recursive)
    # It may word some of its moves itself, so they have to be read as a stranger's are.
    tried = candidate_runners(subject, "C", size, convention)
    verdict = judge_solver(tried[0], tried, size, smallest)
    if by_helper is not None and not verdict.ok:
        return by_helper  # both readings find it wrong, and the helper's wording is the surer
    return _by_method(verdict, tried[0], recursive)
