"""Copies of values as they are now, which later changes cannot reach.

It never calls the reader's __init__ or __deepcopy__. It may call the methods of a container's
subclass, and the __eq__ of an item in a long container.
"""

from collections import deque
from contextlib import suppress
from operator import is_
from types import MemberDescriptorType, ModuleType
from typing import Any

CONTAINERS = (list, dict, set, deque, bytearray)
_WITH_ITEMS = (*CONTAINERS, tuple)
ATOMS = {int, float, complex, bool, str, bytes, range, type(None)}
MOST_FOLLOWED = 50_000  # items: a longer container takes too long to copy each time that it changes
_MOST_COPIED = 10**7  # items, in all
_LONG = 500  # items
_USUAL_DEPTH = 4
_SMALL = 64  # containers and objects


def fields_of(value: object) -> dict[str, Any]:
    """An object's own attributes."""
    if type(value) in ATOMS or isinstance(value, type | ModuleType):
        return {}
    fields = {}
    with suppress(AttributeError):
        fields.update(object.__getattribute__(value, "__dict__"))
    for kind in type(value).__mro__:
        if "__slots__" not in vars(kind):
            continue
        for name, slot in vars(kind).items():
            if isinstance(slot, MemberDescriptorType):
                with suppress(AttributeError):
                    fields[name] = slot.__get__(value)
    return fields


def is_too_long(value: object) -> bool:
    return isinstance(value, _WITH_ITEMS) and len(value) > MOST_FOLLOWED


def is_small(value: Any) -> bool:
    """Whether it holds few containers and objects, at any depth. One that holds itself has many."""
    waiting = [value]
    for part in waiting:
        if isinstance(part, _WITH_ITEMS):
            inside = part.values() if isinstance(part, dict) else part
        else:
            inside = () if callable(part) else fields_of(part).values()
        if len(inside) > _LONG:
            return False
        waiting += [item for item in inside if type(item) not in ATOMS]
        if len(waiting) > _SMALL:
            return False
    return True


class Copier:
    """Copies the built-in containers in a value, and with `objects` plain objects too.

    A small value is copied whole. Of a large one, only the outer levels are, which are all that a
    picture shows. `items` counts its work.
    """

    def __init__(self, objects: bool = False) -> None:
        self.objects = objects
        self.items = 0
        self._has_reached_the_depth = False
        # By id and depth. A list may hold one list many times, as after `rows + [rows]`.
        self._copies: dict[tuple[int, int], Any] = {}

    def copy(self, value: Any) -> Any:
        self._has_reached_the_depth = False
        self._copies = {}
        twin = self._copy(value, _USUAL_DEPTH)
        if self._has_reached_the_depth and is_small(value):
            return self._copy(value, 2 * _SMALL)
        return twin

    def _copy(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind in ATOMS:
            return value
        self._has_reached_the_depth |= depth == 0
        if isinstance(value, _WITH_ITEMS):
            key = id(value), depth
            if key not in self._copies:
                self._copies[key] = self._container(value, depth)
            return self._copies[key]
        if self.objects and depth and not hasattr(kind, "__del__") and not callable(value):
            with suppress(TypeError, AttributeError):  # not a plain object
                twin = object.__new__(kind)
                for name, part in fields_of(value).items():
                    self.items += 20
                    object.__setattr__(twin, name, self._copy(part, max(0, depth - 2)))
                return twin
        return value

    def _container(self, value: Any, depth: int) -> Any:
        """A subclass, such as a defaultdict or a named tuple, is copied as deeply as its base."""
        self.items += 1 + len(value)
        items = value.values() if isinstance(value, dict) else value
        is_flat = ATOMS.issuperset(map(type, items)) or isinstance(value, set)
        if is_flat or not depth or self.items >= _MOST_COPIED:
            return value if isinstance(value, tuple) else value.copy()
        copies = [self._copy(item, depth - 1) for item in items]
        if type(value) is list:
            return copies
        if type(value) is dict:
            return dict(zip(value, copies))
        if isinstance(value, tuple):
            is_rebuilt = type(value) is tuple or hasattr(value, "_fields")
            return tuple.__new__(type(value), copies) if is_rebuilt else value
        twin = value.copy()
        for key, item in zip(value if isinstance(value, dict) else range(len(value)), copies):
            twin[key] = item
        return twin

    def matches(self, value: Any, copy: Any) -> bool:
        """Whether the value is still what it was when it was copied."""
        if value is copy or type(value) is not type(copy) or type(value) in ATOMS:
            return value is copy
        if isinstance(value, set | bytearray):
            return bool(value == copy)
        if isinstance(value, list | tuple | deque):
            now = value
            then = copy
        else:
            fields = (v if isinstance(v, dict) else fields_of(v) for v in (value, copy))
            now, then = ([*mapping, *mapping.values()] for mapping in fields)
        if len(now) != len(then):
            return False
        if len(now) > _LONG and ATOMS.issuperset(map(type, (now[0], now[-1]))):
            self.items += len(now) // 16
            with suppress(Exception):
                return bool(now == then)  # many times quicker, but blind to 1 becoming 1.0
        self.items += 20 + len(now)
        return all(map(is_, now, then)) or all(map(self.matches, now, then))


def snapshot(value: Any) -> Any:
    """A copy of the built-in containers in value. Other objects are shared.

    >>> rows = [[1]]
    >>> before = snapshot(rows)
    >>> rows[0].pop(), before
    (1, [[1]])
    """
    return Copier().copy(value)
