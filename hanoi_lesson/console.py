"""The command's console, which may lack some characters, be closed, or ask the command to end."""

import codecs
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn, TextIO

_PLAIN = {"→": "->", "“": '"', "”": '"', "…": "..."}
_ENDING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """What to print for a character that the console lacks."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    return _PLAIN.get(character) or ascii(character)[1:-1], error.start + 1


def prepare_streams() -> None:
    codecs.register_error("hanoi-lesson", _spell_out)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="hanoi-lesson")


def say(line: str, stream: TextIO | None = None) -> None:
    """Prints a line. If nobody reads it any more, as after `| head`, the work still goes on."""
    stream = stream or sys.stdout
    try:
        print(line, file=stream, flush=True)
    except OSError:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def _end(number: int, _: object) -> NoReturn:
    sys.exit(128 + number)


@contextmanager
def ending_on_signals() -> Iterator[None]:
    """Makes a request to end into an exception, so that processes and folders are cleared up."""
    may_handle = threading.current_thread() is threading.main_thread()
    numbers = [n for n in _ENDING if may_handle and signal.getsignal(n) is signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, _end)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
