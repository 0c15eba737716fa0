"""Notices which local variables have changed, in the running call and in those that wait for it."""

from collections.abc import Iterator, Mapping
from types import FrameType
from typing import Any, NamedTuple

from .copying import ATOMS, Copier, is_too_long

_ALLOWANCE = 2_000_000  # items looked at: many times what the stepper's longest walk needs
_A_LOOK = 20  # what a look at one variable costs, in items


class Variable(NamedTuple):
    """A copy of a variable's value.

    Variables that hold one and the same changeable object have one `identity`.
    """

    value: Any
    identity: int | None


class Variables:
    """Remembers what each frame's variables held at the last look."""

    def __init__(self) -> None:
        self._copier = Copier(objects=True)
        self.globals: dict[str, dict[str, Any]] = {}  # those to follow, each with its namespace
        self._seen: dict[FrameType | None, dict[str, tuple[Any, Variable]]] = {}
        # By id. Holding the object keeps its id from being reused.
        self._objects: dict[int, tuple[Any, Variable]] = {}
        # Frames whose variables another frame could change.
        self._exposed: dict[FrameType, None] = {}

    @property
    def exhausted(self) -> bool:
        return self._copier.items > _ALLOWANCE

    def changes(
        self, running: FrameType
    ) -> Iterator[tuple[FrameType | None, dict[str, Variable | None]]]:
        """Each frame whose variables have changed since the last look, with those.

        None stands for the globals.
        """
        # So that an object is looked at once, however many frames hold it.
        current: dict[int, Variable] = {}
        if self.globals and (changed := self._changed(None, self._global_values(), current)):
            yield None, changed
        for frame in {**self._exposed, running: None}:
            if changed := self._changed(frame, frame.f_locals, current):
                yield frame, changed
                code = frame.f_code
                if (
                    code.co_cellvars
                    or code.co_freevars
                    or any(v and v.identity is not None for v in changed.values())
                ):
                    self._exposed[frame] = None

    def _global_values(self) -> dict[str, Any]:
        values = {name: space[name] for name, space in self.globals.items() if name in space}
        return {name: value for name, value in values.items() if not is_too_long(value)}

    def _changed(
        self, frame: FrameType | None, values: Mapping[str, Any], current: dict[int, Variable]
    ) -> dict[str, Variable | None]:
        before = self._seen.get(frame, {})
        if self._holds_the_same_atoms(before, values):  # as most frames do, at most lines
            self._copier.items += _A_LOOK * (1 + len(before))
            return {}
        now = self._seen[frame] = {
            name: (value, self._variable(value, current))
            for name, value in values.items()
            if name.isidentifier() and not name.startswith("__")
        }
        self._copier.items += _A_LOOK * (1 + len(now))
        changed: dict[str, Variable | None] = dict.fromkeys(before.keys() - now.keys())
        for name, (value, variable) in now.items():
            if (
                name not in before
                or value is not before[name][0]
                or variable.value is not before[name][1].value
            ):
                changed[name] = variable
                self._copier.items += len(value) // 8 if type(value) in (str, bytes) else 0
        return changed

    def _holds_the_same_atoms(
        self, before: dict[str, tuple[Any, Variable]], values: Mapping[str, Any]
    ) -> bool:
        if len(before) != len(values):
            return False
        for name, (value, _) in before.items():
            if values.get(name, before) is not value or type(value) not in ATOMS:
                return False
        return True

    def _variable(self, value: Any, current: dict[int, Variable]) -> Variable:
        if type(value) in ATOMS:
            return Variable(value, None)
        if (key := id(value)) not in current:
            _, known = self._objects.get(key, (None, None))
            if known is None or not self._copier.matches(value, known.value):
                copy = self._copier.copy(value)
                known = Variable(
                    copy, None if copy is value else known.identity if known else len(self._objects)
                )
                self._objects[key] = value, known
            current[key] = known
        return current[key]

    def held_by(self, frame: FrameType) -> dict[str, Any]:
        """Copies of its variables, from the last look."""
        return {name: held.value for name, (_, held) in self._seen.get(frame, {}).items()}

    def forget(self, frame: FrameType) -> None:
        """The frame has ended."""
        self._seen.pop(frame, None)
        self._exposed.pop(frame, None)
