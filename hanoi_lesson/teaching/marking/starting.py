"""Starts a worker for a job, with none of the teacher's environment.

Importing matplotlib takes as long as running a notebook. So on Linux one process imports it once,
and each worker is a fork of that one.
"""

import os
import subprocess
import sys
import weakref
from functools import cache
from pathlib import Path
from threading import Lock
from typing import IO, Any

import psutil

_START = (
    "import sys; function, home, *sys.path[:] = sys.argv[1:]; "
    "from hanoi_lesson.teaching.marking import worker; getattr(worker, function)(home)"
)
_VARIABLES_KEPT = ("SYSTEMROOT", "LD_LIBRARY_PATH")  # the others may hold the teacher's secrets


@cache
def font_cache() -> str:
    """Matplotlib's list of fonts, made now: a student's process could not make it."""
    from matplotlib import font_manager, get_cachedir  # noqa: F401

    return get_cachedir()


def _python(function: str, home: Path, errors: IO[bytes], streams: int) -> Any:
    variables = {name: os.environ[name] for name in _VARIABLES_KEPT if name in os.environ}
    variables |= {"MPLCONFIGDIR": font_cache(), "MPLBACKEND": "agg", "OMP_NUM_THREADS": "1"}
    arguments = [function, str(home), *map(os.path.abspath, sys.path)]
    command = [sys.executable, "-IBXutf8", "-c", _START, *arguments]
    return psutil.Popen(command, stdin=streams, stdout=streams, stderr=errors, env=variables)


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.communicate()


class Starter:
    """`start` takes a folder that holds the file `job`. Errors in starting go to `errors` there."""

    def __init__(self) -> None:
        self._forker: Any = None
        self._one_at_a_time = Lock()

    def start(self, home: Path) -> Any:
        """The worker, as a `psutil.Process`. It may have ended already, and is then None."""
        with (home / "errors").open("ab") as errors, self._one_at_a_time:
            if sys.platform != "linux":
                return _python("run_job", home, errors, subprocess.DEVNULL)
            if self._forker is None or self._forker.poll() is not None:
                self._forker = _python("fork_for_each_job", home, errors, subprocess.PIPE)
                weakref.finalize(self, _end, self._forker)
            else:
                self._forker.stdin.write(os.fsencode(home) + b"\n")
                self._forker.stdin.flush()
            answer = self._forker.stdout.readline()
        try:
            return psutil.Process(int(answer))
        except (ValueError, psutil.NoSuchProcess):
            return None
