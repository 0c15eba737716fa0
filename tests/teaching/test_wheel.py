"""What a plain install gets: the lesson's files, and every library that the package imports."""

import ast
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.long
def test_the_installed_wheel_copies_the_lesson_and_exports_a_deck(tmp_path):
    def python(*words):
        variables = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
        done = subprocess.run([sys.executable, *words], cwd=tmp_path, env=variables, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    python("-m", "pip", "install", "--no-deps", "--target", "installed", str(ROOT))
    assert (
        Path(python("-c", "import hanoi_lesson; print(hanoi_lesson.__file__)").strip()).parents[1].name == "installed"
    )
    command = "-c", "from hanoi_lesson.cli import main; exit(main())"
    python(*command, "copy", "mine")
    for master in (ROOT / "notebooks").glob("*.ipynb"):
        assert (tmp_path / "mine" / master.name).read_bytes() == master.read_bytes()
    python(*command, "slides", "mine/04_the_role_swap.ipynb")
    deck = (tmp_path / "slides/04_the_role_swap.html").read_text(encoding="utf-8")
    assert "<title>The role swap" in deck and "hanoi-player" in deck


def test_every_library_that_is_imported_is_a_dependency():
    def plain(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = {*map(plain, project["dependencies"]), "jupyter-core", "jupyter-server"}  # parts of JupyterLab
    trees = (ast.parse(path.read_bytes()) for path in (ROOT / "hanoi_lesson").rglob("*.py"))
    nodes = [node for tree in trees for node in ast.walk(tree)]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    homes = packages_distributions()
    libraries = {name.partition(".")[0] for name in names} - sys.stdlib_module_names
    libraries -= {"annotationlib"}  # in the standard library from Python 3.14, and used only there
    assert {name for name in libraries if declared.isdisjoint(map(plain, homes[name]))} == set()
