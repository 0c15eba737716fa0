"""Tells when work was done on another version of the lesson, or on a newer Python."""

import re
import sys

from nbformat import NotebookNode

from ...bound_names import names_bound
from ..notebooks import tags
from ..other_versions import links_in
from ..syntax import statements
from .assignments import Assignment

# The site runs Python 3.14. These are what it accepts and 3.11 does not, by the version they need.
_NEW_SYNTAX = {
    r"""(?i)\b(?:r?f|fr)(["'])(?:(?!\1).)*\{[^}\n]*(?:\1|\\)[^}\n]*\}""": (3, 12),
    r"(?m)^\s*(?:(?:def|class) +\w+\[|type +\w+.*=)": (3, 12),
    r"""(?m)^\s*except +[\w.]+ *,|[=(,] *t["']""": (3, 14),
}


def _needs_newer_python(source: str) -> bool:
    too_new = (pattern for pattern, needed in _NEW_SYNTAX.items() if sys.version_info < needed)
    return any(re.search(pattern, source) for pattern in too_new) and statements(source) is None


def names_needing_newer_python(sources: list[str]) -> set[str]:
    """The names from cells that this Python cannot read, and from the cells that use those."""
    names = {
        name for source in filter(_needs_newer_python, sources) for name in names_bound(source)
    }
    for source in sources:
        if not names.isdisjoint(re.findall(r"\w+", source)):
            names.update(names_bound(source))
    return names


def is_divided_differently(work: NotebookNode, assignments: list[Assignment]) -> bool:
    """Whether it is from a version with other notebooks. Then it may lack some exercises."""
    known = {name for one in assignments for name in [one.path.name, *links_in(one.notebook)]}
    return not links_in(work) <= known


def exercises_held(work: NotebookNode, assignments: list[Assignment]) -> set[str]:
    """The exercises whose own cell or check is in the work. Any other cell may be a helper."""
    stubs = [cell.source for cell in work.cells if "exercise" in tags(cell)]
    ids = {cell.id for cell in work.cells}
    return {
        exercise.name
        for assignment in assignments
        for exercise in assignment.exercises
        if assignment.notebook.cells[exercise.number - 1].get("id") in ids
        or any(map(exercise.is_answered_in, stubs))
        or any(exercise.is_checked_by(cell.source) for cell in work.cells)
    }


def has_other_checks(work: NotebookNode, assignments: list[Assignment]) -> bool:
    """Whether the work came with checks that are not the teacher's. Then its tasks may differ."""
    exercises = [exercise for assignment in assignments for exercise in assignment.exercises]
    known = {exercise.name for exercise in exercises}
    stubs = (names_bound(cell.source) for cell in work.cells if "exercise" in tags(cell))
    has_other_exercises = any(names and known.isdisjoint(names) for names in stubs)
    # A student may put an assert in a check's place, but hardly a call with examples of its own.
    calls = r"\bcheck\w*\(|\bassert\b" if has_other_exercises else r"\bcheck(?!_exercise)\w*\("
    return any(
        "check" in tags(cell)
        and re.search(calls, cell.source)
        and not any(exercise.is_checked_by(cell.source) for exercise in exercises)
        for cell in work.cells
    )
