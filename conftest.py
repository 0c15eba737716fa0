"""Settings for the whole test run: unit tests, doctests and notebooks."""

import os
from collections.abc import Generator
from typing import Any

import pytest
from hypothesis import Phase, settings

# No shrinking: the cases are small already, and shrinking one that runs the checker takes minutes.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("seeded")


def pytest_collectstart(collector: Any) -> None:
    # Pictures differ from one machine to the next. Each also states its content as text/plain,
    # which is compared.
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html", "image/svg+xml")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """The tests in a browser, and the translated notebooks, are long ones."""
    for item in items:
        is_translated = item.path.suffix == ".ipynb" and item.path.parent.name != "notebooks"
        if is_translated or item.path.parent.name == "browser":
            item.add_marker(pytest.mark.long)
        if is_translated:  # a notebook's cells share one kernel
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport() -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """With HANOI_FULL_TESTS set, as in CI, a test that would skip (for want of a browser, say)
    fails.
    """
    report = yield
    if report.skipped and os.environ.get("HANOI_FULL_TESTS"):
        report.outcome, report.longrepr = (
            "failed",
            f"Skipped, which a full run does not allow: {report.longrepr}",
        )
    return report
