"""Prints pages to PDF, with a browser that is already on the machine."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from ..files import write_whole
from ..messages import tr

_COMMANDS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
)
# On macOS and Windows a browser is seldom on PATH.
_INSTALLED = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)
_QUIET = [
    "--headless",
    "--no-first-run",
    "--disable-background-networking",
    "--no-pdf-header-footer",
    "--edge-skip-compat-layer-relaunch",
    "--do-not-de-elevate",
]
_PATIENCE = 180  # seconds, for each browser
_TO_RESTART = 5  # seconds, in which a browser that has exited well may still come back


def browsers() -> list[str]:
    found = map(shutil.which, [*_COMMANDS, *map(os.path.expandvars, _INSTALLED)])
    return [*dict.fromkeys(filter(None, found))]


def _whole_pdf(path: Path) -> bytes | None:
    data = path.read_bytes() if path.exists() else b""
    return data if data.rstrip().endswith(b"%%EOF") else None


def _restarted(scratch: Path) -> list[psutil.Process]:
    """The processes that use our own profile folder. Edge may start itself again, and exit."""
    flag = f"--user-data-dir={scratch}"
    return [one for one in psutil.process_iter(["cmdline"]) if flag in (one.info["cmdline"] or ())]


def _printed_by(browser: str, page: Path, scratch: Path) -> bytes:
    """The page as a PDF. Raises ValueError, with the browser's last words, if none comes."""
    printed = scratch / "page.pdf"
    log = scratch / "log"
    flags = [*_QUIET, f"--user-data-dir={scratch}", f"--print-to-pdf={printed}"]
    if os.name == "posix" and os.geteuid() == 0:
        flags.append("--no-sandbox")  # or it refuses to start
    with log.open("wb") as said:
        process = subprocess.Popen([browser, *flags, page.as_uri()], stdout=said, stderr=said)
    try:
        # On macOS, Chrome writes the PDF and never exits.
        end = time.monotonic() + _PATIENCE
        last_seen = time.monotonic()
        while not _whole_pdf(printed) and time.monotonic() < min(end, last_seen + _TO_RESTART):
            if process.poll() is None or _restarted(scratch):
                last_seen = time.monotonic()
            elif process.returncode:
                break
            time.sleep(0.1)
    finally:
        for other in [] if process.poll() is None else _restarted(scratch):
            with suppress(psutil.Error):
                other.terminate()
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(5)
        process.kill()
    if data := _whole_pdf(printed):
        return data
    last_words = log.read_text("utf-8", "replace").strip().rpartition("\n")[2][:200]
    raise ValueError(tr("it took too long") if time.monotonic() >= end else last_words)


def print_page(page: Path) -> Path:
    """Writes a PDF beside the page, with the first browser that can. Raises ValueError if none."""
    failures = []
    for browser in browsers():
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            try:
                data = _printed_by(browser, page.resolve(), Path(scratch))
            except (OSError, ValueError) as error:
                blanks = {"browser": browser, "page": page, "reason": error}
                failures.append(tr("{browser} could not print {page} ({reason}).", **blanks))
                continue
        write_whole(page.with_suffix(".pdf"), data)
        return page.with_suffix(".pdf")
    raise ValueError(
        tr(
            "No PDF was made: {reason} To print a page yourself, open it in a browser, press"
            " Ctrl+P, and save it as PDF.",
            reason=" ".join(failures) or tr("no Chrome, Edge or Chromium was found."),
        )
    )
