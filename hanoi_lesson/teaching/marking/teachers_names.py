"""Keeps what the teacher's cells have defined, so that a check finds it whatever came after.

A student's cells, the teacher's and the checks share one set of names, as in a notebook. So a check
sees a list that the answer has filled. But a name that a scratch cell has taken is given back.
"""

import builtins
import dis
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from types import CodeType
from typing import Any, NamedTuple

from ...checking.functions.compare import same
from ...isolation.ownership import names_in

_STUDENT = 0  # in place of the number of one of the teacher's cells, which start at 1


class _Definition(NamedTuple):
    value: Any
    as_it_was: Any  # when its cell had run
    uses: frozenset[str]  # the globals that its functions name


def _stored(code: CodeType) -> set[str]:
    """The names that a top-level statement binds by itself, and not through a function."""
    steps = dis.get_instructions(code)
    return {step.argval for step in steps if step.opname in ("STORE_NAME", "STORE_GLOBAL")}


class TeachersNames:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        # For each name, its definitions by the numbers of their cells, in the order that they ran.
        self._definitions: dict[str, dict[int, _Definition]] = defaultdict(dict)
        self._bound_by: dict[str, int] = {}

    def note_given(self, number: int, statements: list[CodeType]) -> None:
        """Notes what the statements of this cell of the teacher's have defined."""
        for code in statements:
            for name in _stored(code) & self._names.keys():
                value = as_it_was = self._names[name]
                with suppress(Exception):  # a module, say, has no copy
                    as_it_was = deepcopy(value)
                uses = names_in(code, "LOAD_GLOBAL")
                self._definitions[name].pop(number, None)
                self._definitions[name][number] = _Definition(value, as_it_was, uses)
                self._bound_by[name] = number

    def note_own(self, code: CodeType) -> None:
        """Notes the names that a student's statement has taken. A mere reset takes none."""
        for name in _stored(code):
            self._bound_by[name] = _STUDENT
            for number, definition in [*self._definitions[name].items()][-1:]:
                if same(self._names.get(name), definition.as_it_was):
                    self._bound_by[name] = number

    def still_has(self, name: str) -> bool:
        """Whether the name is as one of the teacher's cells left it."""
        return name in self._names and self._bound_by.get(name, _STUDENT) != _STUDENT

    def _taken(
        self, used: Collection[str], number: int, answers: Collection[str]
    ) -> dict[str, Any]:
        """What this check cell should find under these names, where they now hold other things."""
        taken = {}
        reached = [*used]
        for name in reached:
            above = [cell for cell in self._definitions[name] if cell < number]
            if name in answers:
                continue
            if above:
                definition = self._definitions[name][max(above)]
                reached += definition.uses.difference(reached)
                if self._bound_by[name] != max(above) or name not in self._names:
                    taken[name] = definition.value
            elif name in self._bound_by and hasattr(builtins, name):
                taken[name] = getattr(builtins, name)
        return taken

    @contextmanager
    def given_back(
        self, used: Collection[str], number: int, answers: Collection[str]
    ) -> Iterator[None]:
        """For now, the names that a check cell uses are as the given cells above it made them."""
        taken = self._taken(used, number, answers)
        students = {name: self._names[name] for name in taken.keys() & self._names.keys()}
        self._names.update(taken)
        try:
            yield
        finally:
            self._names.update(students)
