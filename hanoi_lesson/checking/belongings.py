"""The reader's functions and data that a function can reach, remembered so that a check can put them back."""

import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from operator import is_
from types import (
    BuiltinFunctionType,
    CellType,
    CodeType,
    FunctionType,
    GeneratorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

from ..tracing.bytecode import LIBRARIES
from ..tracing.copying import ATOMS, CONTAINERS, fields_of

_HARMLESS = {"builtins", "collections", "copy", "dataclasses", "functools", "hanoi_lesson", "itertools", "math"}
_HARMLESS |= {"operator", "re", "string", "time", "types", "typing", "_collections", "_functools", "_operator"}
_WAYS_OUT = {"open", "exec", "eval", "__import__", "get_ipython"}
_ABSENT = object()


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of each function defined inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def _contents(container: Any) -> list[Any]:
    return [*container, *container.values()] if isinstance(container, dict) else list(container)


class Belongings:
    """`self_contained` says that all it reaches only computes: it can touch no file, process or network."""

    def __init__(self, *roots: Any) -> None:
        self.functions: list[FunctionType] = []
        self.self_contained = True
        self._containers: list[tuple[Any, Any]] = []
        self._names: list[tuple[dict[str, Any], str, Any]] = []
        self._fields: list[tuple[Any, dict[str, Any]]] = []
        seen, todo = {}, list(roots)
        while todo:
            if type(value := todo.pop()) not in ATOMS and id(value) not in seen:
                seen[id(value)] = value
                todo += self._remember(value)

    def _remember(self, value: Any) -> list[Any]:
        """Note how this value is now, and give what it leads to."""
        if isinstance(value, CONTAINERS):
            self._containers.append((value, dict(value) if isinstance(value, dict) else list(value)))
            return _contents(value) + self._remember_fields(value, fields_of(value))
        if isinstance(value, tuple | frozenset):
            return list(value)
        if isinstance(value, MethodType):
            return [value.__func__, value.__self__]
        if isinstance(value, partial):
            return [value.func, value.args, value.keywords]
        if isinstance(value, staticmethod | classmethod | property) or hasattr(type(value), "cache_clear"):
            return [getattr(value, "__wrapped__", None), getattr(value, "fget", None)]
        if isinstance(value, CellType):
            with suppress(ValueError):  # it is still empty
                return self._remember_fields(value, {"cell_contents": value.cell_contents})
            return []
        if isinstance(value, GeneratorType) and value.gi_frame and not value.gi_code.co_filename.startswith(LIBRARIES):
            return [*value.gi_frame.f_locals.values(), *self._remember_globals(value.gi_code, value.gi_frame.f_globals)]
        if isinstance(value, FunctionType) and not value.__code__.co_filename.startswith(LIBRARIES):
            self.functions.append(value)
            inside = [value.__defaults__, value.__kwdefaults__, value.__closure__, vars(value)]
            return inside + self._remember_globals(value.__code__, value.__globals__)
        if isinstance(value, BuiltinFunctionType) and isinstance(value.__self__, CONTAINERS):  # like moves.append
            return [value.__self__]
        if not (isinstance(value, SimpleNamespace) or self._is_the_readers(value)):
            return []
        if isinstance(value, type):
            own = {name: part for name, part in vars(value).items() if callable(part) or not name.startswith("_")}
            return [*value.__bases__, *self._remember_fields(value, own)]
        return [type(value), *self._remember_fields(value, fields_of(value))]

    def _is_the_readers(self, value: Any) -> bool:
        named = value if isinstance(value, type | FunctionType | BuiltinFunctionType) else type(value)
        name = value.__name__ if isinstance(value, ModuleType) else str(named.__module__)
        file = getattr(sys.modules.get(name), "__file__", None) or ""
        own = not isinstance(value, ModuleType) and name.partition(".")[0] not in sys.stdlib_module_names
        own = own and (name == "__main__" or not file.startswith(LIBRARIES))
        self.self_contained &= own or name.partition(".")[0] in _HARMLESS
        return own

    def _remember_fields(self, owner: Any, fields: dict[str, Any]) -> list[Any]:
        self._fields.append((owner, fields))
        return list(fields.values())

    def _remember_globals(self, code: CodeType, namespace: dict[str, Any]) -> list[Any]:
        names = {name for inner in codes_in(code) for name in inner.co_names}
        imported = {name for name in names - namespace.keys() if name in sys.stdlib_module_names or name in sys.modules}
        self.self_contained &= not names & _WAYS_OUT and imported <= _HARMLESS
        self._names += [(namespace, name, namespace.get(name, _ABSENT)) for name in names]
        return [namespace[name] for name in names if name in namespace]

    @property
    def tables(self) -> list[dict[Any, Any]]:
        """The first few dictionaries that hold something."""
        return [container for container, before in self._containers if before and isinstance(container, dict)][:5]

    def restore(self) -> None:
        for container, before in self._containers:
            now, then = _contents(container), _contents(before)
            if len(now) != len(then) or not all(map(is_, now, then)):
                container.clear()
                if isinstance(container, list | deque | bytearray):
                    container.extend(before)
                else:
                    container.update(before)
        for namespace, name, value in self._names:
            if value is _ABSENT:
                namespace.pop(name, None)
            else:
                namespace[name] = value
        for owner, before in self._fields:
            is_class = isinstance(owner, type)
            fields = dict(vars(owner)) if is_class else fields_of(owner)
            for name in () if is_class else fields.keys() - before.keys():
                object.__delattr__(owner, name)
            for name in (name for name in before if fields.get(name, _ABSENT) is not before[name]):
                (setattr if is_class else object.__setattr__)(owner, name, before[name])
