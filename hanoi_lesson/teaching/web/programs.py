"""The other programs that build a site."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from ...messages import tr

_MOST_SECONDS = 900
_OF_NODE = ("node", "npm")


def require_programs() -> None:
    if not (
        find_spec("jupyterlite_core")
        and find_spec("jupyterlite_pyodide_kernel")
        and find_spec("pip")
    ):
        raise ValueError(
            tr(
                "A site needs the extra `site`. In a clone of the project, run: pip install"
                ' ".[site]"'
            )
        )
    if not all(map(shutil.which, _OF_NODE)):
        raise ValueError(
            tr(
                "A site needs npm, to fetch Python for the browser. Install Node.js, which"
                " includes it."
            )
        )


def run(program: str, arguments: list[str], folder: Path, failure: str) -> None:
    """Runs node, npm, or a module of this Python's.

    If that fails, the error is `failure` and the program's reason.
    """
    command = [sys.executable, "-m", program]
    if program in _OF_NODE:
        command = [str(shutil.which(program))]
    try:
        done = subprocess.run(
            command + arguments, cwd=folder, capture_output=True, timeout=_MOST_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise ValueError(
            tr("{failure} ({program} took too long.)", failure=failure, program=program)
        ) from None
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines()
        reason = next((line for line in lines if "error" in line.lower()), "".join(lines[-1:]))
        raise ValueError(f"{failure} ({reason.strip()[:200]})")
