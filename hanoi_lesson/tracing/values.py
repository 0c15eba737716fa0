"""Values as short texts.

The reader's own `__repr__` may raise, loop or print, so it runs under a guard.
"""

import reprlib
from collections import deque
from collections.abc import Callable
from traceback import format_exception_only
from typing import Any

from ..messages import tr
from ..words import shorten
from .copying import ATOMS, fields_of
from .guard import Guard

_LINES_FOR_A_TEXT = 625
_CONTAINERS = (list, tuple, dict, set, frozenset, deque)


def own_text(value: object, write: Callable[[object], str] = repr) -> str | None:
    """An object's own text, unless that is only its address, or making it fails."""
    if type(value).__repr__ is object.__repr__ and (
        write is repr or type(value).__str__ is object.__str__
    ):
        return None
    said: list[str] = []
    guard = Guard(None, _LINES_FOR_A_TEXT, lambda *_: guard.spend(1), lambda _: None)
    guard.run(lambda: said.append(write(value)))
    return said[0] if said and not guard.error and " at 0x" not in said[0] else None


class _ShortRepr(reprlib.Repr):
    digits: int | None = None
    left = 0  # values still to be written: a list that holds itself many times has no end of them

    def repr1(self, x: Any, level: int) -> str:
        self.left -= 1
        if self.left < 0:
            return "…"
        # reprlib would go by the name of the type.
        known = type(x) in (*_CONTAINERS, int, float, str)
        return super().repr1(x, level) if known else self.repr_instance(x, level)

    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to write out very long ones.
        return repr(x) if x.bit_length() < 4000 else tr("(a huge number)")

    def repr_float(self, x: float, level: int) -> str:
        return repr(
            float(f"{x:.{self.digits}g}") if self.digits and abs(x) < 10**self.digits else x
        )

    def repr_str(self, x: str, level: int) -> str:
        return repr(x[: self.maxstring])

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        items = (
            f"{self.repr1(k, level - 1)}: {self.repr1(v, level - 1)}"
            for (k, v), _ in zip(x.items(), range(self.maxdict))
        )
        return (
            "{…}"
            if x and level <= 0
            else f"{{{', '.join(items)}{', …' * (len(x) > self.maxdict)}}}"
        )

    def repr_instance(self, x: object, level: int) -> str:
        if type(x) in ATOMS:
            return repr(x[: self.maxstring] if isinstance(x, bytes) else x)
        if callable(x) and isinstance(name := getattr(x, "__name__", None), str):
            return name
        if text := own_text(x):
            return text
        fields = [
            (name, part)
            for name, part in fields_of(x).items()
            if type(part) in ATOMS and part is not None
        ]
        inside = ", ".join(
            f"{name}={self.repr1(part, 0)}" for name, part in fields[:4] if not name.startswith("_")
        )
        return f"{type(x).__name__}({inside})" if inside else type(x).__name__


def short_repr(value: object, most: int = 24, digits: int | None = None) -> str:
    """A value as it would be typed, shortened, and without any memory address.

    Floats may be cut to so many digits.

    >>> short_repr(list(range(100)), 12), short_repr(object()), short_repr([2 / 3], digits=4)
    ('[0, 1, 2, 3…', 'object', '[0.6667]')
    """
    writer = _ShortRepr()
    writer.maxlist = writer.maxtuple = writer.maxset = writer.maxdict = writer.maxdeque = (
        most // 3 + 1
    )
    writer.maxstring = most
    writer.maxlevel = 3 if most < 100 else 4
    writer.digits = digits
    writer.fillvalue = "…"
    writer.left = most
    return shorten(writer.repr(value), most)


def error_text(error: BaseException | None) -> str:
    """An error as the last line of its traceback has it."""
    return shorten("".join(format_exception_only(error)[-1:]).strip(), 200) if error else ""
