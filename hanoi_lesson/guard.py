"""Runs the reader's code so that it always comes back: a budget of work, and stand-ins for what would wait or exit.

The code runs in a thread of its own. So the caller's trace function (a debugger's, or coverage's) is never
touched, and an interrupt reaches the caller even if the reader's code catches everything.
"""

import builtins
import contextvars
import dis
import io
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, NoReturn

MOST_DEPTH = 1000


class Runaway(RuntimeError):
    """The run used up its budget of work."""


class NeedsInput(RuntimeError):
    """The run asked for typed input."""


class _Stop(BaseException):
    """Unwinds the reader's code, past any `except Exception`."""


class _Console(io.TextIOBase):
    """Standard input and output, as the reader's code sees them."""

    encoding = "utf-8"

    def __init__(self, write: Callable[[str], object], read: Callable[..., Any]) -> None:
        self._write, self._read = write, read

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._write(text)
        return len(text)

    def read(self, size: int | None = -1) -> Any:
        return self._read()

    readline = read


class Guard:
    """One guarded run. Whoever traces it calls `spend` as work is done, and `stop` when `error` is set."""

    def __init__(self, budget: int, printed: Callable[[str], None]) -> None:
        self.budget = budget
        self.error: BaseException | None = None
        self._printed = printed
        self._over = threading.Event()

    def spend(self, work: int) -> None:
        self.budget -= work
        if self.budget < 0 and self.error is None:
            self.error = Runaway("It was still running when its budget of work ran out.")

    def stop(self, frame: FrameType | None) -> NoReturn:
        """End the run, from inside it."""
        while frame is not None and frame.f_code is not Guard._work.__code__:
            # Raising turns tracing off, so a handler that swallowed the exception could run on unchecked.
            # Where there is a handler, the thread is parked for good instead.
            if dis.opmap["PUSH_EXC_INFO"] in frame.f_code.co_code[::2] or frame.f_code.co_name == "__del__":
                self._over.set()
                threading.Event().wait()
            frame = frame.f_back
        raise _Stop

    def run(self, job: Callable[[], None], tracer: Callable[..., Any], namespace: dict[str, Any]) -> None:
        """Do the job under the tracer, and return when it has ended or been stopped."""
        worker = threading.Thread(target=contextvars.copy_context().run, args=(self._work, job, tracer), daemon=True)
        with self._stand_ins(worker, namespace):
            try:
                worker.start()
                while not self._over.wait(0.1):  # on Windows, an unbroken wait cannot be interrupted
                    pass
            except BaseException as interrupt:
                self.error = interrupt
                self._over.wait(1)
                raise

    def _work(self, job: Callable[[], None], tracer: Callable[..., Any]) -> None:
        sys.settrace(tracer)
        try:
            job()
        except BaseException as error:
            self.error = self.error or error
        finally:
            sys.settrace(None)
            self._over.set()

    def _write(self, text: str) -> None:
        self._printed(text[: max(self.budget, 0)])
        self.spend(len(text))

    def _ask(self, *_: object) -> NoReturn:
        self.error = self.error or NeedsInput("It waits for input(), and nobody is there to type.")
        self.stop(sys._getframe())

    @contextmanager
    def _stand_ins(self, worker: threading.Thread, namespace: dict[str, Any]) -> Iterator[None]:
        def for_worker(stand_in: Callable[..., Any], real: Callable[..., Any]) -> Callable[..., Any]:
            return lambda *args, **kwargs: (stand_in if threading.current_thread() is worker else real)(*args, **kwargs)

        swaps = {"input": self._ask, "sleep": lambda _: self.spend(10), "exit": sys.exit, "quit": sys.exit}
        real = [
            (names, name, names[name])
            for names in (vars(builtins), vars(time), namespace)
            for name in swaps
            # In a notebook `exit` is an object that shuts the kernel down. The reader's own functions stay.
            if callable(names.get(name)) and getattr(names[name], "__globals__", None) is not namespace
        ]
        streams, limit = (sys.stdin, sys.stdout), sys.getrecursionlimit()
        try:
            for names, name, original in real:
                names[name] = for_worker(swaps[name], original)
            sys.stdin = sys.stdout = _Console(for_worker(self._write, lambda text: streams[1].write(text)), self._ask)
            sys.setrecursionlimit(max(limit, 5 * MOST_DEPTH))  # or the tracer itself could overflow, and so turn off
            yield
        finally:
            sys.stdin, sys.stdout = streams
            for names, name, original in real:
                names[name] = original
            sys.setrecursionlimit(limit)
