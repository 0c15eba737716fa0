"""Keeps what the teacher's cells have defined, so that a check finds it whatever came after.

A student's cells, the teacher's and the checks share one set of names, as in a notebook. So a check
sees a list that the answer has filled. But a name that a scratch cell has taken is given back.
"""

import ast
import builtins
import dis
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from copy import deepcopy
from types import CodeType
from typing import Any, NamedTuple

from ...checking.functions.compare import same
from ...isolation.kept_data import changed_in_place
from ...isolation.ownership import names_in

_STUDENT = 0  # in place of the number of one of the teacher's cells, which start at 1


class _Definition(NamedTuple):
    value: Any
    as_it_was: Any  # a copy, from when its cell had run
    uses: frozenset[str]  # the globals that its functions name


def _stored(code: CodeType) -> set[str]:
    """The names that a top-level statement binds by itself, and not through a function."""
    steps = dis.get_instructions(code)
    return {step.argval for step in steps if step.opname in ("STORE_NAME", "STORE_GLOBAL")}


def _copy_of(value: Any) -> Any:
    try:
        return deepcopy(value)
    except Exception:  # a module, say, has no copy
        return value


class TeachersNames:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        # For each name, its definitions by the numbers of their cells, in the order that they ran.
        self._definitions: dict[str, dict[int, _Definition]] = defaultdict(dict)
        self._bound_by: dict[str, int] = {}  # the cell whose value each name now holds

    def note_teachers(self, number: int, statements: list[CodeType]) -> None:
        """Notes what the statements of a given cell or a check have defined."""
        for code in statements:
            for name in _stored(code) & self._names.keys():
                value = self._names[name]
                uses = names_in(code, "LOAD_GLOBAL")
                self._definitions[name].pop(number, None)
                self._definitions[name][number] = _Definition(value, _copy_of(value), uses)
                self._bound_by[name] = number

    def note_students(self, line: ast.stmt, code: CodeType) -> None:
        """Notes the names that a student's statement has taken, by `row = []` or `row.sort()`.

        One that it has only set back to the teacher's value, as by `steps = 0`, is not taken.
        """
        edited = set[str]()
        if not isinstance(line, ast.FunctionDef | ast.ClassDef):
            edited = {name for node in ast.walk(line) if (name := changed_in_place(node))}
        self._bound_by |= dict.fromkeys(_stored(code), _STUDENT)
        for name in _stored(code) | edited:
            if not self._definitions[name]:
                continue
            number, definition = [*self._definitions[name].items()][-1]
            value = self._names.get(name)
            is_as_it_was = same(value, definition.as_it_was)
            self._bound_by[name] = number if is_as_it_was else _STUDENT
            if value is definition.value and not is_as_it_was:
                unedited = _copy_of(definition.as_it_was)
                self._definitions[name][number] = definition._replace(value=unedited)

    def is_teachers(self, name: str) -> bool:
        """Whether the name is as one of the teacher's cells left it."""
        return name in self._names and self._bound_by.get(name, _STUDENT) != _STUDENT

    def students_functions(self) -> dict[str, Any]:
        own = (name for name, cell in self._bound_by.items() if cell == _STUDENT)
        return {name: self._names[name] for name in own if callable(self._names.get(name))}

    def _taken(
        self, used: Collection[str], number: int, answers: Collection[str]
    ) -> dict[str, Any]:
        """What this check cell should find under these names, where they now hold other things."""
        taken = {}
        reached = [*used]
        for name in reached:  # this grows by what the teacher's functions among them use
            if name in answers:
                continue
            if above := [cell for cell in self._definitions[name] if cell < number]:
                definition = self._definitions[name][max(above)]
                reached += definition.uses.difference(reached)
                if self._bound_by[name] != max(above) or name not in self._names:
                    taken[name] = definition.value
            elif name in self._bound_by and not callable(self._names.get(name)):
                if hasattr(builtins, name):  # as after `sum = 0`
                    taken[name] = getattr(builtins, name)
        return taken

    @contextmanager
    def keeping(self, names: Collection[str]) -> Iterator[None]:
        """Afterwards, these names hold what they hold now."""
        values = {name: self._names[name] for name in names if name in self._names}
        cells = {name: self._bound_by.get(name, _STUDENT) for name in values}
        try:
            yield
        finally:
            self._names.update(values)
            self._bound_by |= cells

    @contextmanager
    def given_back(
        self, used: Collection[str], number: int, answers: Collection[str]
    ) -> Iterator[None]:
        """For now, the names that a check cell uses are as the teacher's cells above made them."""
        taken = self._taken(used, number, answers)
        with self.keeping(taken):
            self._names.update(taken)
            yield
