"""Gives each worker process its job, watches over it, and ends it."""

import json
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event, Lock
from typing import Any

import psutil

from ...messages import tr
from ...words import shorten
from .confinement import MOST_MEMORY
from .reports import Position, Report, parsed
from .starting import Starter, font_cache

SECONDS_TO_SET_UP = 60  # a busy machine is slow to import, and that must not cost the student


class WorkerFailed(ValueError):
    """A worker could not do its job, through no fault of the student's."""


def _memory_of(process: Any) -> int:
    with suppress(psutil.Error):
        # On Windows, a venv's python.exe only starts the real one.
        family = [process, *process.children()] if sys.platform == "win32" else [process]
        return int(sum(member.memory_info().rss for member in family))
    return 0


def _has_ended(process: Any) -> bool:
    return process is None or not psutil.wait_procs([process], timeout=0)[1]


def _lay_out(job: dict[str, Any], files: Mapping[str, bytes], home: Path) -> None:
    scratch = home / "scratch"
    for name, content in {".keep": b"", **files}.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).write_bytes(content)
    (home / "job").write_text(json.dumps(job), encoding="utf-8")
    (home / "log").touch()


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
    starter: Starter = field(default_factory=Starter)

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
        job = job | {"readable": [font_cache()], "landlock": self.uses_landlock}
        self.turn.release()
        try:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
                _lay_out(job, files, Path(home))
                process = self.starter.start(Path(home))
                try:
                    return list(self._watched(process, Path(home), seconds, deadline))
                finally:
                    with suppress(psutil.NoSuchProcess):
                        if not _has_ended(process):
                            process.kill()
                            process.wait()
        except OSError as error:  # such as a full disk
            raise _failure(error) from None
        finally:
            self.turn.acquire()

    def _watched(
        self,
        process: Any,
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
                time.sleep(0.03)
                has_ended = _has_ended(process)
                if self.stopping.is_set():
                    raise WorkerFailed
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
