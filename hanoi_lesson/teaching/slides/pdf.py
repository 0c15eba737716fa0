"""Prints decks to PDF, with a browser that is already on the machine."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from ...files import write_whole
from ...messages import tr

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
]


def _no_pdf(reason: str) -> ValueError:
    advice = tr("To print a deck yourself, open it in a browser, press Ctrl+P, and save it as PDF.")
    return ValueError(f"{reason} {advice}")


def find_browser() -> str | None:
    return next(
        filter(None, map(shutil.which, [*_COMMANDS, *map(os.path.expandvars, _INSTALLED)])), None
    )


def print_deck(deck: Path) -> Path:
    """Writes a PDF beside the deck, as Ctrl+P would. Raises ValueError if it cannot."""
    if not (browser := find_browser()):
        raise _no_pdf(tr("No PDF was made: no Chrome, Edge or Chromium was found."))
    # Or it refuses to start.
    as_root = ["--no-sandbox"] if os.name == "posix" and os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        printed = Path(scratch, "deck.pdf")
        flags = [*_QUIET, *as_root, f"--user-data-dir={scratch}", f"--print-to-pdf={printed}"]
        try:
            done = subprocess.run(
                [browser, *flags, deck.resolve().as_uri()], capture_output=True, timeout=180
            )
        except subprocess.TimeoutExpired:
            raise _no_pdf(
                tr(
                    "No PDF was made: {browser} took too long over {deck}.",
                    browser=browser,
                    deck=deck,
                )
            ) from None
        if not printed.exists():
            said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
            raise _no_pdf(
                tr(
                    "No PDF was made: {browser} could not print {deck} ({said}).",
                    browser=browser,
                    deck=deck,
                    said=said,
                )
            )
        write_whole(deck.with_suffix(".pdf"), printed.read_bytes())
    return deck.with_suffix(".pdf")
