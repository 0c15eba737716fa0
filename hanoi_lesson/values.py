"""The values that a traced run handles: copied, shown briefly, and, if they are lists, watched for changes."""

import reprlib
from collections import deque
from collections.abc import Iterator
from types import ModuleType
from typing import Any, NamedTuple

_MUTABLE = {list, dict, set, deque, bytearray}
_MOST_WATCHED = 12  # every watched list is looked at after every line


def snapshot(value: Any, depth: int = 4) -> Any:
    """A copy of the built-in containers in value, which later changes cannot reach. Other objects are shared."""
    kind = type(value)
    if depth and kind in (list, tuple, deque) and not _MUTABLE.isdisjoint(map(type, value)):
        return kind(snapshot(item, depth - 1) for item in value)
    if depth and kind is dict and not _MUTABLE.isdisjoint(map(type, value.values())):
        return {key: snapshot(item, depth - 1) for key, item in value.items()}
    return value.copy() if isinstance(value, tuple(_MUTABLE)) else value  # type: ignore[attr-defined]


def shorten(text: str, most: int) -> str:
    """The text on one line, in at most so many characters.

    >>> shorten("the tower of Hanoi", 10)
    'the tower…'
    """
    text = "".join(character if character.isprintable() else " " for character in text[: most + 1])
    return text if len(text) <= most else text[: most - 1] + "…"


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


class Watched(NamedTuple):
    """A list that the run could reach: the name it was first seen under, and what it held then."""

    name: str
    items: Any
    before: list[Any]


class Change(NamedTuple):
    """Items that came into, or left, watched list number `which`."""

    which: int
    added: list[Any]
    removed: list[Any]


class Watcher:
    """Notices when a list grows or shrinks."""

    def __init__(self) -> None:
        self.lists: list[Watched] = []
        self._seen: list[list[Any]] = []

    def watch(self, name: str, value: Any, depth: int = 2) -> int | None:
        """Watch the lists that value is or holds. Gives the number of the list that stands for value, if one does."""
        which = None
        if isinstance(value, list | deque):
            which = next((index for index, old in enumerate(self.lists) if old.items is value), None)
            if which is not None or len(self.lists) == _MOST_WATCHED:
                return which
            which = len(self.lists)
            self.lists.append(Watched(name, value, list(value)))
            self._seen.append(list(value))
        if isinstance(value, list | tuple):
            parts = dict(enumerate(value[:4]))
        elif isinstance(value, dict):
            parts = value
        else:
            parts = {} if isinstance(value, ModuleType) else getattr(value, "__dict__", {})
        if depth and len(parts) <= _MOST_WATCHED:
            inside = [self.watch(str(key), part, depth - 1) for key, part in list(parts.items())]
            if which is None and len(found := set(inside) - {None}) == 1:
                which = found.pop()
        return which

    def changes(self) -> Iterator[Change]:
        """What has happened since the last look. Items come and go at either end."""
        for which, (watched, seen) in enumerate(zip(self.lists, self._seen)):
            if len(watched.items) != len(seen):
                now = self._seen[which] = list(watched.items)
                short, long = sorted((now, seen), key=len)
                at_end = not short or (long[0] is short[0] and long[len(short) - 1] is short[-1])
                items = long[len(short) :] if at_end else long[: -len(short)]
                yield Change(which, items, []) if long is now else Change(which, [], items)
