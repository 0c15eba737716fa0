"""The package's shape: imports point one way, and the public names are those that the reference lists."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import hanoi_lesson

PACKAGE = Path(hanoi_lesson.__file__).parent
ORDER = ["files", "puzzle", "solvers", "values", "guard", "tracing", "checking", "drawing", "animation", "widgets"]
ORDER += ["teaching", "cli"]


def imports(node):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ImportFrom):
            yield child
        elif getattr(child, "name", "") != "_repr_mimebundle_":
            yield from imports(child)


@pytest.mark.parametrize("path", sorted(set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}), ids=lambda p: p.name)
def test_imports_point_up_the_list(path):
    place = path.relative_to(PACKAGE).with_suffix("").parts
    for statement in imports(ast.parse(path.read_text(encoding="utf-8"))):
        assert not (statement.module or "").startswith("hanoi_lesson")
        if statement.level == len(place):
            used = statement.module.split(".")[0]
            assert ORDER.index(used) < ORDER.index(place[0]), f"{place[0]} imports {used}"
            assert place[0] != "tracing" or used in ("values", "guard"), "the tracer knows nothing of Hanoi"


def test_the_reference_lists_every_public_name():
    reference = (PACKAGE.parent / "docs/reference.md").read_text(encoding="utf-8")
    assert [name for name in hanoi_lesson.__all__ if not re.search(rf"`{name}[`(]", reference)] == []


def test_importing_and_drawing_leave_matplotlib_alone():
    script = """
import sys, matplotlib
before = dict(dict.items(matplotlib.rcParams))
from hanoi_lesson import *
animate(solve(1)).to_html()
assert dict(dict.items(matplotlib.rcParams)) == before and "matplotlib.pyplot" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
