"""Stand-ins, for the length of a run, for whatever would print, wait or shut the kernel down."""

import builtins
import codecs
import io
import sys
import time
from _thread import get_ident
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn


class _Bytes(io.RawIOBase):
    """What lies under the console, as its `buffer`."""

    def __init__(self, write: Callable[[bytes], object], ask: Callable[[], NoReturn]) -> None:
        self._write = write
        self._ask = ask

    def readable(self) -> bool:
        return True

    writable = readable

    def write(self, data: Any) -> int:
        self._write(bytes(data))
        return len(data)

    def readinto(self, _: Any) -> int:
        self._ask()

    # It stays open: a wrapper that the reader puts around it closes it on being dropped. This is a
    # built-in that does nothing: a Ctrl-C that came in a function of ours would be lost there.
    close = staticmethod(tuple)  # type: ignore[assignment]


class _Console(io.TextIOWrapper):
    """Standard output. Text is taken as it is, so no choice of encoding can spoil it."""

    def __init__(self, write: Callable[[str], object], ask: Callable[[], NoReturn]) -> None:
        decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        super().__init__(_Bytes(lambda data: write(decode(data)), ask), "utf-8")  # type: ignore[arg-type]
        self._write = write

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._write(text)
        return len(text)


@contextmanager
def patched_builtins(
    namespace: dict[str, Any], write: Callable[[str], object], ask: Callable[..., NoReturn]
) -> Iterator[None]:
    """Sends printing to `write` and reading to `ask`, and makes sleeping take no time."""
    thread = get_ident()
    streams = (sys.stdin, sys.stdout, sys.stderr)

    def in_this_thread(
        stand_in: Callable[..., Any], real: Callable[..., Any]
    ) -> Callable[..., Any]:
        return lambda *args, **kwargs: (stand_in if get_ident() == thread else real)(
            *args, **kwargs
        )

    swaps: dict[str, Callable[..., Any]] = {
        "input": ask,
        "breakpoint": ask,
        "sleep": lambda _: None,
    }
    swaps |= {"exit": sys.exit, "quit": sys.exit}  # in a notebook, these two shut the kernel down
    originals = [
        (names, name, names[name])
        for names in (vars(builtins), vars(time), namespace)
        for name in swaps
        # A function of the reader's own with one of these names is left alone.
        if callable(names.get(name)) and getattr(names[name], "__globals__", None) is not namespace
    ]
    try:
        for names, name, original in originals:
            names[name] = in_this_thread(swaps[name], original)
        sys.stdin = sys.stdout = _Console(
            in_this_thread(write, lambda text: streams[1].write(text)), ask
        )
        yield
        with suppress(AttributeError, ValueError):
            # The reader may have put in a stream of their own.
            sys.stdout.flush()
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams
        for names, name, original in originals:
            names[name] = original
