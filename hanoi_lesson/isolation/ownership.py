"""Tells the reader's own code from a library's, and says which library things only compute."""

import ast
import dis
import sys
from abc import ABCMeta
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from ..tracing.bytecode import LIBRARIES, is_own_function
from ..tracing.source import syntax_of

_PURE_MODULES = {
    *("abc", "bisect", "builtins", "collections", "copy", "dataclasses", "fractions", "functools"),
    *("heapq", "itertools", "math", "operator", "re", "reprlib", "string", "time", "types"),
    *("typing", "hanoi_lesson.puzzle", "hanoi_lesson.solvers", "hanoi_lesson.turtle"),
}
_MODULES_OF_CONSTANTS = {"fractions", "re", "typing", "hanoi_lesson.puzzle"}
IMPURE_BUILTINS = {"breakpoint", "eval", "exec", "globals", "input", "open"}
_BUILT_IN_TYPE = 1 << 8  # the flag of a type whose attributes cannot be set


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of each function defined inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


@lru_cache(maxsize=256)
def names_in(code: CodeType, *operations: str) -> frozenset[str]:
    """The names that these bytecode operations use, in this code or in a function inside it."""
    steps = (step for inner in codes_in(code) for step in dis.get_instructions(inner))
    return frozenset(step.argval for step in steps if step.opname in operations)


@lru_cache(maxsize=256)
def global_names(code: CodeType, file: str) -> frozenset[str]:
    """The globals that it names, even in lines that can never run, which an edit may bring to life.

    `file` tells apart two versions that differ only in such lines.
    """
    local = {name for inner in codes_in(code) for name in inner.co_varnames + inner.co_cellvars}
    written = {node.id for node in syntax_of(code) if isinstance(node, ast.Name)}
    return names_in(code, "LOAD_GLOBAL", "LOAD_NAME", "STORE_GLOBAL") | (
        written - local - {*code.co_freevars}
    )


@lru_cache(maxsize=256)
def used_as_functions(code: CodeType) -> frozenset[str]:
    """The names that it calls, or uses as a type: in `isinstance`, or beside `type(...)`."""
    used: list[ast.AST] = []
    for node in syntax_of(code):
        match node:
            case ast.Call(ast.Name("isinstance") as function, [_, kinds]):
                used += [function, *ast.walk(kinds)]
            case ast.Call(ast.Name("map" | "filter") as function, [given, *_]):
                used += [function, given]
            case ast.Call(function) | ast.keyword("key", function):
                used.append(function)
            case ast.Compare(ast.Call(ast.Name("type")), _, [kinds]):
                used += ast.walk(kinds)
    return frozenset(node.id for node in used if isinstance(node, ast.Name))


def _is_own_class(kind: type) -> bool:
    home = str(kind.__module__)
    if kind.__flags__ & _BUILT_IN_TYPE:
        return False
    if home in ("__main__", "builtins"):
        return True
    file = getattr(sys.modules.get(home), "__file__", None) or ""
    return home.partition(".")[0] not in sys.stdlib_module_names and not file.startswith(LIBRARIES)


def is_plain_class(kind: Any) -> bool:
    """Whether it is a class of the reader's that can be copied, and its objects too."""
    if type(kind) not in (type, ABCMeta) or not _is_own_class(kind) or hasattr(kind, "__del__"):
        return False
    return all(_is_own_class(base) or is_pure(base) for base in kind.__mro__)


def is_pure_module(name: str) -> bool:
    return name.lstrip("_") in _PURE_MODULES  # _functools is the C part of functools


def is_pure(value: Any) -> bool:
    """Whether using it changes nothing: it is a constant, or library code that only computes."""
    if isinstance(value, ModuleType):
        return is_pure_module(value.__name__)
    if isinstance(value, FunctionType):
        wrapped = getattr(value, "__wrapped__", None)
        hides_own_code = is_own_function(wrapped) and wrapped.__code__.co_filename != "<string>"
        return is_pure_module(value.__globals__.get("__name__", "")) and not hides_own_code
    if isinstance(value, type) and issubclass(value, Enum):
        return not any(map(is_own_function, vars(value).values()))
    if isinstance(value, type):
        return is_pure_module(value.__module__) and not _is_own_class(value)
    if isinstance(value, BuiltinFunctionType):
        return is_pure_module(str(value.__module__)) and value.__name__ not in IMPURE_BUILTINS
    if isinstance(value, Enum):
        return is_pure(type(value))
    is_marker = type(value) is object or value is ...
    return is_marker or type(value).__module__ in _MODULES_OF_CONSTANTS
