"""Names the hint in the notebook that helps with a mistake."""

from collections.abc import Mapping
from dataclasses import replace

from ..messages import listed, tr, translatable
from .blame import FINISH, SMALLER_PROBLEM
from .findings import found
from .parts import BASE_CASE
from .verdict import Verdict

# For each step of the recipe, the titles of the hints that help with it.
Hints = Mapping[str, tuple[str, ...]]
RECIPE_HINTS: Hints = {
    BASE_CASE: (translatable("Hint: base case"),),
    SMALLER_PROBLEM: (translatable("Hint: smaller problem"),),
    FINISH: (translatable("Hint: trust and finish"),),
}
# Where only a solver's two calls are left to fill in, each has one of these hints.
HINTS_BY_CALL: Hints = {
    **RECIPE_HINTS,
    SMALLER_PROBLEM: RECIPE_HINTS[SMALLER_PROBLEM] + RECIPE_HINTS[FINISH],
}


def hints_on_a_bug(step: str) -> Hints:
    """The hints of a repair are numbered, and help only with the step that its bug is in."""
    return {step: (translatable("Hint 1"),)}


def with_hint(verdict: Verdict, hints: Hints) -> Verdict:
    titles = [tr('"{title}"', title=tr(title)) for title in hints.get(verdict.step or "", ())]
    if not titles:
        return verdict
    return replace(verdict, findings=[*verdict.findings, found("see hint", titles=listed(titles))])
