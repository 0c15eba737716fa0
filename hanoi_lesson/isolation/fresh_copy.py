"""Copies a function with the helpers, classes and data that it reaches.

A check runs the copy, so the reader's own things stay as they are.
"""

import builtins
import gc
import inspect
import pickle
from collections import deque
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from copy import copy
from functools import lru_cache, partial
from io import BytesIO
from itertools import chain
from types import (
    BuiltinFunctionType,
    CellType,
    CodeType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

from ..cell_log import function_meant
from ..tracing.bytecode import UNRECORDED, is_own_function
from ..tracing.copying import ATOMS, CONTAINERS, fields_of
from ..turtle import Turtle
from .ownership import (
    IMPURE_BUILTINS,
    global_names,
    is_plain_class,
    is_pure,
    is_pure_module,
    names_in,
    used_as_functions,
)

_DATA = (*CONTAINERS, tuple, frozenset, SimpleNamespace, partial)
_METHODS = (FunctionType, staticmethod, classmethod, property)
_CACHE = type(lru_cache(len))
_MOST_OBJECTS = 30_000  # more would take over a second to copy, so they are shared
_DEEPEST = 300  # of data inside data. Deeper could overflow the stack of Python in a browser
_ATOMS_TO_AN_OBJECT = 50  # so many items of a flat list take as long to copy as one object


class _Inert:
    """Stands in for a file, an iterator or a module. Whatever is asked of it, it does nothing."""

    def __call__(self, *_: Any, **__: Any) -> "_Inert":
        return self

    __getattr__ = __getitem__ = __setitem__ = __next__ = __enter__ = __exit__ = __call__
    __iter__ = None


_INERT = _Inert()


def _import_inertly(name: str, *args: Any) -> Any:
    return __import__(name, *args) if is_pure_module(name) else _INERT


def _inert_builtins() -> dict[str, Any]:
    impure = {*IMPURE_BUILTINS, "display", "get_ipython", "help", "exit", "quit"}
    return vars(builtins) | dict.fromkeys(impure, _INERT) | {"__import__": _import_inertly}


@lru_cache(maxsize=64)
def _unrecorded(code: CodeType) -> CodeType:
    inner = (_unrecorded(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_filename=UNRECORDED, co_consts=tuple(inner))


def _copied(data: list[Any], memo: dict[int, Any]) -> list[Any]:
    """A deep copy, with the memo's objects in place of their originals.

    From Python 3.14, copy.deepcopy no longer looks for functions and classes in its memo.
    """
    ready: list[Any] = []

    class Writer(pickle.Pickler):
        def persistent_id(self, part: Any) -> int | None:
            if id(part) not in memo and type(part) not in ATOMS:
                return None
            ready.append(memo.get(id(part), part))
            return len(ready) - 1

    class Reader(pickle.Unpickler):
        def persistent_load(self, index: Any) -> Any:
            return ready[index]

    Writer(written := BytesIO()).dump(data)
    return list(Reader(BytesIO(written.getvalue())).load())


class FreshCopy:
    """A copy of a function, as `function`, and of all that it reaches.

    What cannot be copied is shared, or with `inert` is replaced by something that does nothing.
    The lines of the `given` functions are kept out of any trace. Copies of one function can share
    `flat`: the containers, by their ids, that have been found to hold only atoms.

    A function may come from an earlier copy, whose `copies` are then given as `remade`. An input is
    made of the reader's own classes and objects, and its copy must be made of the function's.
    """

    def __init__(
        self,
        function: Any,
        given: Collection[Any] = (),
        inert: bool = False,
        flat: dict[int, Any] | None = None,
        remade: Mapping[int, Any] | None = None,
    ) -> None:
        self.flat = {} if flat is None else flat
        self.is_isolated = True  # nothing that it reaches can touch the reader's things
        self.classes: list[type] = []  # the originals
        self.weight = 0  # how many objects were copied
        self.functions: dict[FunctionType, FunctionType] = {}  # each original's copy
        self.given_functions: dict[FunctionType, FunctionType] = {}  # the same, for those given
        self.data: list[tuple[Any, Any]] = []  # each global, default or attribute, with its copy
        self.objects: dict[int, Any] = {}  # the reader's own objects that it reaches, by their ids
        self.reused: dict[str, Any] = {}  # each function's name that now holds something else
        self.builtins = _inert_builtins() if inert else vars(builtins)
        self._given = given
        self.is_inert = inert
        self.copies: dict[int, Any] = {}  # from an original's id to its copy
        self._namespaces: dict[int, dict[str, Any]] = {}
        self._unfilled: deque[Callable[[], None]] = deque()  # things may refer to one another
        self.function = self._of_data(function)
        self._fill()
        for original, earlier in (remade or {}).items():
            if id(earlier) in self.copies:
                self.copies[original] = self.copies[id(earlier)]

    def of_input(self, value: Any) -> Any:
        """A copy of some arguments. No later copy has a part in common with it."""
        known = len(self.copies)
        twin = self._of(value)
        self._fill()
        while len(self.copies) > known:
            self.copies.popitem()
        return twin

    def data_is_unchanged(self) -> bool:
        """Whether the runs of this copy have left its data as the original's is."""
        for own, twin in self.data:
            with suppress(Exception):  # an array has no one answer to ==
                if callable(twin) or twin == own:
                    continue
            return False
        return True

    def _fill(self) -> None:
        while self._unfilled:
            self._unfilled.popleft()()

    def _of_data(self, value: Any) -> Any:
        twin = self._of(value)
        is_code = isinstance(value, (*_METHODS, type, ModuleType, BuiltinFunctionType, _CACHE))
        if not is_code:
            self.data.append((value, twin))
        return twin

    def _of(self, value: Any) -> Any:
        """pickle copies the data, once `copies` holds a copy of everything else."""
        if type(value) in ATOMS:
            return value
        try:
            if data := self._copy_code_in(value):
                self.copies |= zip(map(id, data), _copied(data, self.copies))
            return self.copies[id(value)]
        except Exception:  # it is too large, or nested too deeply, or its class refuses
            self.weight += _MOST_OBJECTS
            twin = self._shared(copy(value) if isinstance(value, CONTAINERS) else value)
            return self.copies.setdefault(id(value), twin)

    def _copy_code_in(self, value: Any) -> list[Any]:
        """Fills `copies` with the functions, classes and flat containers in some data.

        Gives its other parts.
        """
        seen: dict[int, Any] = {}
        waiting = [(value, 0)]
        while waiting:
            part, depth = waiting.pop()
            if type(part) in ATOMS or id(part) in self.copies or id(part) in seen:
                continue
            seen[id(part)] = part
            if type(part) is object or is_plain_class(type(part)):
                self.objects[id(part)] = part
            if not (isinstance(part, _DATA) or is_plain_class(type(part))):
                self.copies[id(part)] = self._of_code(part)
                continue
            if self._is_flat(part):
                self.copies[id(part)] = part.copy()
                self.weight += len(part) // _ATOMS_TO_AN_OBJECT
                continue
            inside = gc.get_referents(part)
            if len(seen) + len(inside) > _MOST_OBJECTS or depth > _DEEPEST:
                raise OverflowError
            waiting += [(inner, depth + 1) for inner in inside]
            self.weight += len(inside)
        return [part for key, part in seen.items() if key not in self.copies]

    def _is_flat(self, part: Any) -> bool:
        if id(part) in self.flat:
            return True
        if type(part) not in (list, dict, set):
            return False
        items = chain(part, part.values()) if type(part) is dict else part
        if not ATOMS.issuperset(map(type, items)):
            return False
        if len(part) > _MOST_OBJECTS:  # looking through it takes longer than copying it
            self.flat[id(part)] = part
        return True

    def _shared(self, value: Any) -> Any:
        self.is_isolated = False
        return _INERT if self.is_inert else value

    def _of_code(self, value: Any) -> Any:
        if is_own_function(value):
            return self._of_function(value)
        if is_plain_class(value):
            return self._of_class(value)
        match value:
            case _CACHE() if is_own_function(value.__wrapped__):
                return lru_cache(**value.cache_parameters())(self._of(value.__wrapped__))
            case MethodType():
                return MethodType(self._of(value.__func__), self._of_owner(value.__self__))
            case BuiltinFunctionType() if not isinstance(value.__self__, ModuleType | None):
                return getattr(self._of_data(value.__self__), value.__name__)  # moves.append
            case staticmethod() | classmethod():
                return type(value)(self._of(value.__func__))
            case property():
                return property(*map(self._of, (value.fget, value.fset, value.fdel)))
            case Turtle():
                return copy(value)
            case CellType():
                return self._of_cell(value)
        return value if is_pure(value) else self._shared(value)

    def _of_owner(self, owner: Any) -> Any:
        """A method's object. It may hold that very method, so it is made first and filled later."""
        if id(owner) in self.copies or isinstance(owner, _DATA) or not is_plain_class(type(owner)):
            return self._of_data(owner)
        twin = self.copies[id(owner)] = object.__new__(self._of(type(owner)))
        self._unfilled += [partial(self._set, twin, *named) for named in fields_of(owner).items()]
        return twin

    def _of_cell(self, cell: CellType) -> CellType:
        twin = CellType()
        for contents in gc.get_referents(cell):  # there are none while it is empty
            self._unfilled.append(partial(self._set, twin, "cell_contents", contents))
        return twin

    def _set(self, owner: Any, name: str, value: Any) -> None:
        set_attribute = setattr if isinstance(owner, type) else object.__setattr__
        set_attribute(owner, name, self._of_data(value))

    def _of_function(self, function: FunctionType) -> FunctionType:
        code = function.__code__
        outside = function.__globals__
        if id(outside) not in self._namespaces:
            names = {"__name__": outside.get("__name__")} if self.is_inert else outside
            self._namespaces[id(outside)] = names | {"__builtins__": self.builtins}
        namespace = self._namespaces[id(outside)]
        cells = tuple(map(self._of, function.__closure__ or ()))
        is_given = function in self._given or code.co_filename == UNRECORDED
        own_code = _unrecorded(code) if is_given else code
        twin = FunctionType(own_code, namespace, function.__name__, None, cells)
        (self.given_functions if is_given else self.functions)[function] = twin

        def fill() -> None:
            used = global_names(code, code.co_filename)
            if inspect.unwrap(outside.get(code.co_name, len)) is function:
                used |= {code.co_name}  # an edit may add a recursive call
            values = {name: outside[name] for name in used & outside.keys()}
            for name in used_as_functions(code) & values.keys():
                if not callable(values[name]) and (meant := function_meant(name, outside)):
                    self.reused[name] = values[name]
                    values[name] = meant
            namespace.update({name: self._of_data(value) for name, value in values.items()})
            for name in "__defaults__", "__kwdefaults__", "__dict__":
                if value := getattr(function, name):
                    self._set(twin, name, value)
            if (used - outside.keys()) & {*IMPURE_BUILTINS, "get_ipython", "display"}:
                self.is_isolated = False
            if not all(map(is_pure_module, names_in(code, "IMPORT_NAME"))):
                self.is_isolated = False

        self._unfilled.append(fill)
        return twin

    def _of_class(self, kind: type) -> type:
        self.classes.append(kind)
        bases = tuple(map(self._of, kind.__bases__))
        fixed = {}
        methods = {}
        values = {}
        for name, part in vars(kind).items():
            if name in ("__dict__", "__weakref__", "__annotate_func__", "_abc_impl"):
                continue
            if isinstance(part, (*_METHODS, _CACHE)):
                methods[name] = part
            elif name.startswith("__") or type(part).__name__ == "_tuplegetter":
                fixed[name] = part
            elif not isinstance(part, MemberDescriptorType):  # __slots__ makes those again
                values[name] = part
        twin: type = type(kind)(kind.__name__, bases, fixed)
        for name, method in methods.items():
            setattr(twin, name, self._of(method))
        self._unfilled += [partial(self._set, twin, *named) for named in values.items()]
        return twin
