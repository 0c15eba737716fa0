"""The package's shape: imports point one way, it starts light, and the public names are those in the reference."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import hanoi_lesson

PACKAGE = Path(hanoi_lesson.__file__).parent
ROOMS = [
    "files",
    "words",
    "cell_log",
    "puzzle",
    "solvers",
    "replay",
    "tracing",
    "reading",
    "drawing",
    "animation",
    "checking",
]
ROOMS += ["exercises", "widgets", "teaching", "cli"]
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): ast.parse(path.read_text(encoding="utf-8"))
    for path in sorted(PACKAGE.rglob("*.py"))
    if path.stem != "__init__"
}


def statements(node):
    """Every import, wherever it stands, but for those by which a Board and a Trace fetch their pictures."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import | ast.ImportFrom):
            yield child
        elif (getattr(node, "name", ""), getattr(child, "name", "")) not in [
            ("Board", "_repr_mimebundle_"),
            ("Trace", "_repr_mimebundle_"),
        ]:
            yield from statements(child)


def imported(module):
    for statement in statements(MODULES[module]):
        assert "hanoi_lesson" not in ast.unparse(statement), "the package imports its own modules by relative names"
        if getattr(statement, "level", 0):
            home = resolve_name("." * statement.level + (statement.module or ""), f"top.{module}".rpartition(".")[0])
            for name in statement.names:
                assert not name.name.startswith("_")
                (found,) = {home[4:], f"{home}.{name.name}"[4:]} & MODULES.keys()
                yield found


@pytest.mark.parametrize("module", MODULES)
def test_imports_point_up_the_list(module):
    room = module.split(".")[0]
    for used in (name.split(".")[0] for name in imported(module)):
        assert ROOMS.index(used) <= ROOMS.index(room), f"{module} imports {used}"
        assert room != "tracing" or used in ("words", "tracing"), "the tracer knows nothing of Hanoi"


def test_there_is_no_circle_within_a_room():
    order = TopologicalSorter({module: set(imported(module)) for module in MODULES}).static_order()
    assert set(order) == set(MODULES)


@pytest.mark.parametrize("module", MODULES)
def test_no_module_uses_anothers_underscore_names(module):
    nodes = list(ast.walk(MODULES[module]))
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)}
    stored = (node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store | None))
    own = {getattr(node, field, None) for node in stored for field in ("attr", "id", "name")}
    assert {name for name in used if re.fullmatch(r"_[a-z]\w*[a-z]", name)} - own <= {
        "_replace",
        "_asdict",
        "_getframe",
    }


def test_the_reference_and_the_stub_list_every_public_name():
    reference = (PACKAGE.parent / "docs/reference.md").read_text(encoding="utf-8")
    assert [name for name in hanoi_lesson.__all__ if not re.search(rf"`{name}[`(]", reference)] == []
    stub = (PACKAGE / "__init__.pyi").read_text(encoding="utf-8")
    assert sorted(re.findall(r" as (\w+)", stub)) == sorted(hanoi_lesson.__all__)


def python(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=Path(__file__).parent)
    assert done.returncode == 0, done.stderr


def test_importing_and_drawing_leave_matplotlib_alone():
    python("""
import sys, matplotlib
before = dict(dict.items(matplotlib.rcParams))
from hanoi_lesson import *
animate(solve(1)).to_html()
assert dict(dict.items(matplotlib.rcParams)) == before and "matplotlib.pyplot" not in sys.modules
""")


def test_the_check_command_imports_no_library():
    python("""
import sys
from hanoi_lesson.cli import main
assert main(["check", "oracle.py"]) == 2
assert not {"matplotlib", "PIL", "IPython", "ipywidgets", "nbformat"} & set(sys.modules)
""")


def test_a_marking_kernel_does_not_import_nbformat():
    python("import sys, hanoi_lesson.teaching.examiner; assert 'nbformat' not in sys.modules")


def test_it_works_with_no_matplotlib_pillow_or_threads():
    python("""
import _thread, sys
sys.modules.update(matplotlib=None, PIL=None, threading=None)
del _thread.start_new_thread
from oracle import LESSON, define
from hanoi_lesson import Board, animate, check, draw_board, step_through, trace
run, wrong = trace(define(LESSON), 2, *"ABC"), check(define(LESSON.replace("move(n,", "move(1,")))
assert check(define(LESSON)).ok and trace(define(LESSON), 0, *"ABC").stopped
for shown in run, wrong, animate(run), step_through(run), Board.tower(2), draw_board(Board.tower(2)):
    assert 'src="data:image/svg+xml' in shown._repr_mimebundle_()["text/html"]
""")
