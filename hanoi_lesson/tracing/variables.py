"""Notices which local variables have changed, in the running call and in those that wait for it."""

from collections.abc import Iterator
from types import FrameType
from typing import Any, NamedTuple

from .copying import ATOMS, Copier

_ALLOWANCE = 1_500_000  # items looked at: many times what the stepper's longest walk needs
_A_LOOK = 20  # what a look at one variable costs, in items


class Variable(NamedTuple):
    """A copy of a variable's value. Variables that hold one and the same changeable object have one `identity`."""

    value: Any
    identity: int | None


class Variables:
    """Remembers what each frame's variables held at the last look."""

    def __init__(self) -> None:
        self._copier = Copier(objects=True)
        self._seen: dict[FrameType, dict[str, tuple[Any, Variable]]] = {}
        self._objects: dict[int, tuple[Any, Variable]] = {}  # by id. Holding the object keeps its id from being reused
        self._exposed: dict[FrameType, None] = {}  # frames whose variables another frame could change

    @property
    def exhausted(self) -> bool:
        return self._copier.items > _ALLOWANCE

    def changes(self, running: FrameType) -> Iterator[tuple[FrameType, dict[str, Variable | None]]]:
        """Each frame whose variables have changed since the last look, with those variables."""
        current: dict[int, Variable] = {}  # so that an object is looked at once, however many frames hold it
        for frame in {**self._exposed, running: None}:
            before = self._seen.get(frame, {})
            now = self._seen[frame] = {
                name: (value, self._variable(value, current))
                for name, value in frame.f_locals.items()
                if name.isidentifier() and not name.startswith("__")
            }
            self._copier.items += _A_LOOK * (1 + len(now))
            changed: dict[str, Variable | None] = dict.fromkeys(before.keys() - now.keys())
            for name, (value, variable) in now.items():
                if name not in before or value is not before[name][0] or variable.value is not before[name][1].value:
                    changed[name] = variable
                    self._copier.items += len(value) // 8 if type(value) in (str, bytes) else 0
            code = frame.f_code
            if code.co_cellvars or code.co_freevars or any(v.identity is not None for _, v in now.values()):
                self._exposed[frame] = None
            if changed:
                yield frame, changed

    def _variable(self, value: Any, current: dict[int, Variable]) -> Variable:
        if type(value) in ATOMS:
            return Variable(value, None)
        if (key := id(value)) not in current:
            _, known = self._objects.get(key, (None, None))
            if known is None or not self._copier.matches(value, known.value):
                copy = self._copier.copy(value)
                known = Variable(copy, None if copy is value else known.identity if known else len(self._objects))
                self._objects[key] = value, known
            current[key] = known
        return current[key]

    def forget(self, frame: FrameType) -> None:
        """The frame has ended."""
        self._seen.pop(frame, None)
        self._exposed.pop(frame, None)
