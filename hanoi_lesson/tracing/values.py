"""Values as short texts.

The reader's own `__repr__` may raise, loop or print, so it runs under a guard.
"""

import reprlib
from collections import deque
from collections.abc import Callable
from traceback import format_exception_only
from typing import Any

from ..messages import tr
from ..words import first_words, shorten
from .copying import ATOMS, fields_of
from .guard import Guard, NeedsInput, Runaway

DIGITS = 4  # where there is little room, a float is cut to so many decimals
_LINES_FOR_A_TEXT = 625
_DEEPEST = 20  # levels of brackets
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
    is_brief = False  # whether an object shows only its simple fields
    has_nested_fields = False
    left = 0  # values still to be written: a list that holds itself many times has no end of them
    open: list[int]  # the ids of those that are being written, one inside another

    def repr1(self, x: Any, level: int) -> str:
        self.left -= 1
        if self.left < 0 or id(x) in self.open:
            return "…"
        # reprlib would go by the name of the type.
        known = type(x) in (*_CONTAINERS, int, float, str)
        self.open.append(id(x))
        text = super().repr1(x, level) if known else self.repr_instance(x, level)
        self.open.pop()
        return text

    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to write out very long ones.
        return repr(x) if x.bit_length() < 4000 else tr("(a huge number)")

    def repr_float(self, x: float, level: int) -> str:
        """It is cut and not rounded, so each digit that shows is right."""
        number, e, exponent = repr(x).partition("e")
        whole, _, decimals = number.partition(".")
        if self.digits is None or len(decimals) <= self.digits + 1:
            return repr(x)
        zeros = len(decimals) - len(decimals.lstrip("0")) if whole.lstrip("-") == "0" else 0
        return f"{whole}.{decimals[: zeros + self.digits]}…{e}{exponent}"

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
        fields = {name: part for name, part in fields_of(x).items() if part is not None}
        shown = {name: part for name, part in fields.items() if not name.startswith("_")}
        simple = [name for name, part in shown.items() if type(part) in ATOMS][:4]
        self.has_nested_fields |= len(simple) < len(shown)
        names = simple if self.is_brief or level <= 0 else [*shown]
        texts = [f"{name}={self.repr1(shown[name], level - 1)}" for name in names]
        if len(names) < len(fields):
            texts.append("…")
        return f"{type(x).__name__}({', '.join(texts)})" if texts else type(x).__name__


def short_repr(value: object, most: int = 24, digits: int | None = None) -> str:
    """A value as it would be typed, without any memory address. A … stands wherever it is cut.

    Floats may be cut to so many decimals.

    >>> short_repr(list(range(100)), 12), short_repr(object()), short_repr([2 / 3], digits=4)
    ('[0, 1, 2, 3…', 'object', '[0.6666…]')
    """
    writer = _ShortRepr()
    writer.maxlist = writer.maxtuple = writer.maxset = writer.maxdict = writer.maxdeque = (
        most // 3 + 1
    )
    writer.maxstring = most
    writer.maxlevel = max(3, min(most // 6, _DEEPEST))
    writer.digits = digits
    writer.open = []
    writer.fillvalue = "…"
    writer.left = most
    text = writer.repr(value)
    if len(text) > most and writer.has_nested_fields:
        writer.is_brief = True
        writer.left = most
        text = writer.repr(value)
    return shorten(text, most)


def error_text(error: BaseException | None) -> str:
    """An error as the last line of its traceback has it. One of ours is only its sentence."""
    if isinstance(error, Runaway | NeedsInput):
        return str(error)
    return first_words("".join(format_exception_only(error)[-1:]).strip(), 200) if error else ""
