"""`check_exercise`: finds an exercise by its name."""

import json
import sys
from collections import ChainMap
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from ..checking.exercise import Exercise, verdict_on
from ..checking.verdict import Verdict
from ..messages import tr
from ..tracing.values import short_repr

# For each notebook, the functions that it gives and its exercises. tools/translate.py writes this.
CONTENTS = Path(__file__).with_name("contents.json")


def _records() -> dict[str, Exercise]:
    """Those of every module in this folder that has some."""
    names = (module.name for module in iter_modules([str(CONTENTS.parent)]))
    modules = (import_module(f"{__package__}.{name}") for name in names if name != "lookup")
    return {one.name: one for module in modules for one in getattr(module, "EXERCISES", [])}


EXERCISES = _records()


@cache
def _neighbours(name: str) -> tuple[list[str], list[str]]:
    """The functions that this exercise's notebook gives, and its other exercises."""
    notebooks = json.loads(CONTENTS.read_bytes()).values()
    (home,) = (notebook for notebook in notebooks if name in notebook["exercises"])
    return home["given"], [other for other in home["exercises"] if other != name]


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
    caller = sys._getframe(1)
    names = ChainMap(caller.f_locals, caller.f_globals)
    return verdict_on(EXERCISES[name], names, *_neighbours(name))
