import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.long
def test_the_installed_wheel_copies_the_lesson_and_exports_a_deck(tmp_path):
    def run(*command):
        return subprocess.run(list(map(str, command)), cwd=tmp_path, capture_output=True, text=True, errors="replace")

    def install(requirement):
        done = run(scripts / "python", "-m", "pip", "install", "--no-compile", requirement)
        assert done.returncode == 0, done.stderr

    assert run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT).returncode == 0
    (wheel,) = tmp_path.glob("*.whl")
    venv.create(tmp_path / "env", with_pip=True)
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    install(wheel)
    assert run(scripts / "hanoi-lesson", "copy", "mine").returncode == 0
    for master in (ROOT / "notebooks").glob("*.ipynb"):
        assert (tmp_path / "mine" / master.name).read_bytes() == master.read_bytes()
    assert not {"playwright", "pytest"} & set(run(scripts / "python", "-m", "pip", "list").stdout.split())
    assert run(scripts / "hanoi-lesson", "slides", "mine/03_the_role_swap.ipynb").returncode == 0
    deck = (tmp_path / "slides/03_the_role_swap.html").read_text(encoding="utf-8")
    assert "<title>The role swap" in deck and "hanoi-player" in deck
