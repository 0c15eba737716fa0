"""Virtual environments with nothing of this project's in them."""

import os
import subprocess
import sys

WITHOUT_OUR_PATH = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def pip(python, *words):
    command = [python, "-m", "pip", *map(str, words)]
    done = subprocess.run(command, env=WITHOUT_OUR_PATH, cwd=python.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def environment(folder, *packages):
    """The Python of a new environment that has these packages."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    python = folder / "bin/python"
    pip(python, "install", "--no-compile", *packages)
    return python
