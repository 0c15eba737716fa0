"""`check_exercise`: finds an exercise by its name."""

import sys
from collections import ChainMap
from difflib import get_close_matches

from ..checking.exercise import Prediction, verdict_on
from ..checking.verdict import Verdict
from ..messages import tr
from ..tracing.values import short_repr
from . import (
    bug_hunt,
    further,
    growth,
    practice,
    the_legend,
    the_role_swap,
    three_steps,
    without_recursion,
)

NOTEBOOKS = [
    the_legend,
    three_steps,
    the_role_swap,
    growth,
    bug_hunt,
    without_recursion,
    further,
    practice,
]
EXERCISES = {exercise.name: exercise for module in NOTEBOOKS for exercise in module.EXERCISES}


def functions_needed(name: str) -> list[str]:
    """The notebook's own functions that the check of this exercise runs."""
    exercise = EXERCISES.get(name)
    return [*exercise.call[:1]] if isinstance(exercise, Prediction) else []


def check_exercise(name: str) -> Verdict:
    """A verdict on the lesson's exercise of that name, as the calling notebook now defines it.

    >>> def total(n):
    ...     return 1 if n == 1 else n + total(n - 1)
    >>> check_exercise("total").ok
    True
    """
    if not isinstance(name, str):
        raise TypeError(tr('Give the name of the exercise in quotes: check_exercise("total").'))
    if name not in EXERCISES:
        nearest = ", ".join(get_close_matches(name, EXERCISES, cutoff=0))
        raise ValueError(
            tr(
                "The lesson has no exercise called {name}. The nearest names are {nearest}. For an"
                " exercise of your own, use check_against.",
                name=short_repr(name),
                nearest=nearest,
            )
        )
    (notebook,) = (module for module in NOTEBOOKS if EXERCISES[name] in module.EXERCISES)
    others = [exercise.name for exercise in notebook.EXERCISES if exercise.name != name]
    caller = sys._getframe(1)
    names = ChainMap(caller.f_locals, caller.f_globals)
    return verdict_on(EXERCISES[name], names, notebook.GIVEN, others)
