"""Sees cache hits, which run no Python and so make no event.

For one run, a spy takes the cached function's name.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any


class CacheWatcher:
    """`calls_made` counts the calls so far.

    `hit` gets the function, arguments and result of one that made none.
    """

    def __init__(self, calls_made: Callable[[], int], hit: Callable[..., None]) -> None:
        self._calls_made = calls_made
        self._hit = hit
        self._placed: dict[Any, tuple[dict[str, Any], str, Any]] = {}

    def place(self, namespace: dict[str, Any], name: str) -> None:
        """If this name holds a cached function, watch it."""
        cached = namespace[name]
        if type(cached).__name__ != "_lru_cache_wrapper" or not hasattr(
            cached.__wrapped__, "__code__"
        ):
            return

        @wraps(cached)
        def spy(*args: Any, **kwargs: Any) -> Any:
            before = self._calls_made()
            result = cached(*args, **kwargs)
            if self._calls_made() == before and cached.cache_info().hits:
                self._hit(cached.__wrapped__.__code__, args, kwargs, result)
            return result

        vars(spy).update(
            cache_info=cached.cache_info,
            cache_clear=cached.cache_clear,
            __wrapped__=cached.__wrapped__,
        )
        namespace[name] = spy
        self._placed[spy] = (namespace, name, cached)

    def withdraw(self) -> None:
        for spy, (namespace, name, cached) in self._placed.items():
            if namespace.get(name) is spy:
                namespace[name] = cached
