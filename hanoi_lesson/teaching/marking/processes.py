"""Starts the worker processes, watches over them, and ends them."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from threading import Event, Lock
from typing import Any

import psutil

from ...messages import tr
from ...words import shorten
from .confinement import MOST_MEMORY
from .reports import Position, Report, parsed

SECONDS_TO_SET_UP = 60  # a busy machine is slow to import, and that must not cost the student
_START = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    "from hanoi_lesson.teaching.marking.worker import main; main()"
)
_VARIABLES_KEPT = ("SYSTEMROOT", "LD_LIBRARY_PATH")  # the others may hold the teacher's secrets


class WorkerFailed(ValueError):
    """A worker could not do its job, through no fault of the student's."""


@cache
def _font_cache() -> str:
    """Matplotlib's list of fonts, made now: a student's process could not make it."""
    from matplotlib import font_manager, get_cachedir  # noqa: F401

    return get_cachedir()


def _memory_of(process: subprocess.Popen[bytes]) -> int:
    with suppress(psutil.Error):
        own = psutil.Process(process.pid)
        # On Windows, a venv's python.exe only starts the real one.
        family = [own, *own.children()] if sys.platform == "win32" else [own]
        return int(sum(member.memory_info().rss for member in family))
    return 0


def _started(
    job: dict[str, Any], files: Mapping[str, bytes], home: Path
) -> subprocess.Popen[bytes]:
    scratch = home / "scratch"
    for name, content in {".keep": b"", **files}.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).write_bytes(content)
    (home / "job").write_text(json.dumps(job), encoding="utf-8")
    variables = {name: os.environ[name] for name in _VARIABLES_KEPT if name in os.environ}
    variables |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "IPYTHONDIR"), str(scratch))
    variables |= {"MPLCONFIGDIR": _font_cache(), "MPLBACKEND": "agg", "OMP_NUM_THREADS": "1"}
    with (
        (home / "job").open("rb") as given,
        (home / "log").open("wb") as written,
        (home / "errors").open("wb") as errors,
    ):
        return subprocess.Popen(
            [sys.executable, "-IBXutf8", "-c", _START, *map(os.path.abspath, sys.path)],
            stdin=given,
            stdout=written,
            stderr=errors,
            cwd=scratch,
            env=variables,
        )


def _failure(reason: object) -> WorkerFailed:
    return WorkerFailed(tr("Python could not be started to mark it: {error}", error=reason))


@dataclass
class Workers:
    """The workers of one run of `mark`. When `stopping` is set, each is ended at once.

    A thread holds `turn` while it marks a file, and gives it up only to wait for a worker. So no
    two threads parse cells at once, which early releases of Python 3.11 cannot do (gh-106905).
    """

    uses_landlock: bool
    stopping: Event = field(default_factory=Event)
    turn: Lock = field(default_factory=Lock)

    def reports(
        self,
        job: dict[str, Any],
        files: Mapping[str, bytes],
        seconds: Sequence[int],
        deadline: float,
    ) -> list[Report]:
        """What a new worker reports. If a statement has to be stopped, the last report says why.

        `seconds` gives the time for a statement of each cell. Nothing is awaited past `deadline`.
        """
        job = job | {"readable": [_font_cache()], "landlock": self.uses_landlock}
        job["parent"] = os.getpid()
        self.turn.release()
        try:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
                process = _started(job, files, Path(home))
                try:
                    return list(self._watched(process, Path(home), seconds, deadline))
                finally:
                    process.kill()
                    process.wait()
        except OSError as error:  # such as a full disk
            raise _failure(error) from None
        finally:
            self.turn.acquire()

    def _watched(
        self,
        process: subprocess.Popen[bytes],
        home: Path,
        seconds: Sequence[int],
        deadline: float,
    ) -> Iterator[Report]:
        position: Position | None = None
        started = time.monotonic()
        unread = b""
        reason = ""
        with (home / "log").open("rb") as file:
            while not reason:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.05)
                if self.stopping.is_set():
                    raise WorkerFailed
                has_ended = process.returncode is not None
                *lines, unread = (unread + file.read()).split(b"\n")
                for report in filter(None, map(parsed, lines)):
                    if report.event == "done":
                        return
                    if report.event == "start":
                        position = report.position
                        started = time.monotonic()
                    yield report
                    if time.monotonic() > deadline:
                        return
                limit = seconds[position.cell] if position else SECONDS_TO_SET_UP
                if has_ended:
                    reason = tr("It ended Python.")
                elif time.monotonic() > started + limit:
                    reason = tr("It was still running after {seconds} seconds.", seconds=limit)
                elif _memory_of(process) > MOST_MEMORY:
                    reason = tr("It used too much memory.")
        if position is None:
            last_words = (home / "errors").read_text("utf-8", "replace").strip().rpartition("\n")[2]
            raise _failure(shorten(last_words, 200) or reason)
        yield Report("end", position, reason, was_stopped=True)
