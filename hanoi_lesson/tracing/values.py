"""Values as short texts."""

import reprlib

from ..words import shorten


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        return repr(x) if x.bit_length() < 4000 else "(a huge number)"  # Python refuses to write out very long ones

    def repr_instance(self, x: object, level: int) -> str:
        text = super().repr_instance(x, level)
        name = getattr(x, "__name__", None) if callable(x) else None
        return str(name or type(x).__name__) if text.startswith("<") else text


def brief(value: object, most: int = 24) -> str:
    """A value as it would be typed, shortened, and without any memory address.

    >>> brief(list(range(100)), 12), brief(object())
    ('[0, 1, 2, 3…', 'object')
    """
    writer = _Brief()
    writer.maxlist = writer.maxtuple = writer.maxset = writer.maxdict = most // 3 + 1
    writer.maxstring = writer.maxother = 2 * most + 10
    writer.maxlevel = 3
    return shorten(writer.repr(value), most)
