"""Settings for the whole test run: unit tests, doctests and notebooks."""

from typing import Any

from hypothesis import Phase, settings

# No shrinking: the cases are small already, and shrinking one that runs the checker takes minutes.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, phases=[Phase.explicit, Phase.generate]
)
settings.load_profile("seeded")


def pytest_collectstart(collector: Any) -> None:
    # Pictures differ from one machine to the next. Each also states its content as text/plain, which is compared.
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html", "image/svg+xml")
