"""Watches the lists that a run can reach, for items that come and go."""

from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from .copying import fields_of, is_too_long

_MOST_WATCHED = 12  # every watched list is looked at after every line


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
        """Watch the lists that value is or holds.

        Gives the number of the list that stands for value, if one does.
        """
        which = None
        if isinstance(value, list | deque):
            which = next(
                (index for index, old in enumerate(self.lists) if old.items is value), None
            )
            if which is not None or len(self.lists) == _MOST_WATCHED or is_too_long(value):
                return which
            which = len(self.lists)
            self.lists.append(Watched(name, value, list(value)))
            self._seen.append(list(value))
        if isinstance(value, list | tuple):
            parts: dict[Any, Any] = dict(enumerate(value[:4]))
        elif isinstance(value, dict):
            parts = value
        else:
            parts = fields_of(value)
        if depth and len(parts) <= _MOST_WATCHED:
            inside = [self.watch(str(key), part, depth - 1) for key, part in list(parts.items())]
            if which is None and len(found := set(inside) - {None}) == 1:
                which = found.pop()
        return which

    def changes(self) -> Iterator[Change]:
        """What has happened since the last look. Items come and go at either end."""
        for which, (watched, seen) in enumerate(zip(self.lists, self._seen)):
            if len(watched.items) != len(seen) and not is_too_long(watched.items):
                now = self._seen[which] = list(watched.items)
                short, long = sorted((now, seen), key=len)
                at_end = not short or (long[0] is short[0] and long[len(short) - 1] is short[-1])
                items = long[len(short) :] if at_end else long[: -len(short)]
                yield Change(which, items, []) if long is now else Change(which, [], items)
