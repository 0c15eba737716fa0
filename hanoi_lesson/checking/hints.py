"""Names the hint in the notebook that helps with a wrong call."""

from collections.abc import Mapping
from dataclasses import replace

from ..messages import listed, tr, translatable
from .findings import found
from .verdict import BASE_CASE, RECURSIVE_CASE, Verdict

# The steps of the lesson's recipe that make the recursive case.
SMALLER_PROBLEM = "smaller problem"
FINISH = "trust and finish"

# For each step of the recipe, the titles of the hints that help with it.
Hints = Mapping[str, tuple[str, ...]]
RECIPE_HINTS: Hints = {
    BASE_CASE: (translatable("Hint: base case"),),
    SMALLER_PROBLEM: (translatable("Hint: smaller problem"),),
    FINISH: (translatable("Hint: trust and finish"),),
}
# A solver has two calls, and each of these hints helps with one of them.
_FOR_BOTH_CALLS = RECIPE_HINTS[SMALLER_PROBLEM] + RECIPE_HINTS[FINISH]
SOLVER_HINTS: Hints = {**RECIPE_HINTS, FINISH: _FOR_BOTH_CALLS}
NUMBERED_HINTS: Hints = dict.fromkeys(RECIPE_HINTS, (translatable("Hint 1"),))


def _step(verdict: Verdict) -> str:
    """The step of the recipe that the wrong call has got to; or nothing, if that does not show."""
    trace = verdict.trace
    if trace is None or type(trace.error) is NameError:
        return ""
    if verdict.part == BASE_CASE:
        return BASE_CASE
    if verdict.part == RECURSIVE_CASE and trace.root.children:
        return FINISH
    makes_no_call = verdict.part == RECURSIVE_CASE and not trace.error
    return SMALLER_PROBLEM if makes_no_call or trace.stopped else ""


def with_hint(verdict: Verdict, hints: Hints) -> Verdict:
    titles = [tr('"{title}"', title=tr(title)) for title in hints.get(_step(verdict), ())]
    if not titles:
        return verdict
    return replace(verdict, findings=[*verdict.findings, found("see hint", titles=listed(titles))])
