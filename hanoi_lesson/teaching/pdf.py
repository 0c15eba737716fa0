"""Prints decks to PDF, with a browser that is already on the machine."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..files import write_whole

_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge")
BY_HAND = (
    "To print a deck yourself, open it in Chrome or Edge, add ?print-pdf after .html in the address, "
    "and print to PDF with background graphics on."
)


def browser_on_path() -> str | None:
    return next(filter(None, map(shutil.which, _COMMANDS)), None)


def print_decks(decks: list[Path]) -> list[Path]:
    """Writes a PDF beside each deck. Raises ValueError if there is nothing to print with."""
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        raise ValueError(
            f'No PDF was made: Playwright is not installed (pip install ".[slides]" adds it). {BY_HAND}'
        ) from None
    # On Windows and macOS a browser is seldom on PATH, but Playwright knows where Chrome and Edge install.
    choices: list[dict[str, Any]] = [{"executable_path": path}] if (path := browser_on_path()) else []
    with sync_playwright() as playwright:
        for choice in [*choices, {"channel": "chrome"}, {"channel": "msedge"}]:
            with suppress(Error):
                browser = playwright.chromium.launch(**choice)
                break
        else:
            raise ValueError(f"No PDF was made: no Chrome, Edge or Chromium would start. {BY_HAND}")
        try:
            for deck in decks:
                page = browser.new_page()
                page.goto(f"{deck.resolve().as_uri()}?print-pdf")
                page.wait_for_selector(".pdf-page")
                write_whole(deck.with_suffix(".pdf"), page.pdf(prefer_css_page_size=True, print_background=True))
                page.close()
        except Error as error:
            raise ValueError(f"{deck} could not be printed: {error.message.splitlines()[0]} {BY_HAND}") from None
    return [deck.with_suffix(".pdf") for deck in decks]
