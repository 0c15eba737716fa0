"""What a function's bytecode says about it."""

import dis
import inspect
import os
import sys
import sysconfig
from functools import lru_cache
from itertools import pairwise
from types import CodeType, FrameType, FunctionType
from typing import NamedTuple, TypeGuard

_FOLDERS = [
    os.path.dirname(os.path.dirname(__file__)),
    *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
]
# With Homebrew, sysconfig reaches it by another path.
_FOLDERS.append(os.path.dirname(dis.__file__))
if sys.platform == "emscripten":  # sysconfig's paths start with //
    _FOLDERS.append("/lib")
LIBRARIES = ("<frozen", *(folder + os.sep for folder in _FOLDERS))
UNRECORDED = "<unrecorded>"  # the file name of code that is guarded, but is kept out of the trace
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


def is_own_function(value: object) -> TypeGuard[FunctionType]:
    """Whether the reader wrote it, and not a library."""
    return isinstance(value, FunctionType) and not value.__code__.co_filename.startswith(LIBRARIES)


class StopPoints(NamedTuple):
    """Offsets in a function's bytecode."""

    loops: set[int]  # where a loop goes round again
    awkward: set[int]  # where an exception would slip past a `with` or a `finally`


@lru_cache(maxsize=256)
def stop_points(code: CodeType) -> StopPoints:
    bytecode = dis.Bytecode(code)
    found = StopPoints(set(), set())
    entries = bytecode.exception_entries  # type: ignore[attr-defined]
    protected = {offset for entry in entries for offset in range(entry.start, entry.end)}
    steps = [(step, step.positions and step.positions.lineno) for step in bytecode]
    with_lines = {line for step, line in steps if step.opname == "WITH_EXCEPT_START"}
    begun = set()
    inside = False
    for step, line in steps:
        if "JUMP_BACKWARD" in step.opname and "NO_INTERRUPT" not in step.opname:
            found.loops.update((step.offset, step.argval))
        if step.opname != "NOP":
            # The word `try` compiles to a NOP, which the handlers around it do not cover.
            inside = step.offset in protected
        in_a_gap = inside and step.offset not in protected
        leaves_a_with = line in with_lines and line in begun
        if in_a_gap or leaves_a_with or step.opname == "PUSH_EXC_INFO":
            found.awkward.add(step.offset)
        begun.add(line)
    return found


def operation(frame: FrameType) -> str:
    """The name of the instruction that the frame is at."""
    return dis.opname[frame.f_code.co_code[frame.f_lasti]]


def spins(code: CodeType) -> bool:
    """Whether it has a jump to itself, as in `while True: pass`.

    Python 3.11 reports no line for that.
    """
    return bytes([dis.opmap["JUMP_BACKWARD"], 1]) in code.co_code


@lru_cache(maxsize=256)
def names_used(code: CodeType) -> frozenset[str]:
    """The outside names that a function mentions, with the attributes of its `self`."""
    names = set(code.co_freevars)
    for before, now in pairwise(dis.get_instructions(code)):
        of_self = now.opname in ("LOAD_ATTR", "LOAD_METHOD") and before.argval in ("self", "cls")
        if of_self or now.opname in ("LOAD_GLOBAL", "STORE_GLOBAL", "LOAD_DEREF"):
            names.add(now.argval)
    return frozenset(names)


def is_wrapper_code(code: CodeType | None) -> bool:
    """Whether this is a comprehension or a decorator's wrapper. Neither shows as a call."""
    if code is None or code.co_name in COMPREHENSIONS:
        return True
    return bool(code.co_flags & inspect.CO_VARARGS and code.co_freevars and not code.co_argcount)


def has_a_name(code: CodeType) -> bool:
    """Whether it is a function that is called by its name, as a lambda and `__init__` are not."""
    return not (is_wrapper_code(code) or code.co_name.startswith(("<", "__")))
