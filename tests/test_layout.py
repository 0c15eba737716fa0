"""The rooms import in one direction, and the package starts light."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import hanoi_lesson

PACKAGE = Path(hanoi_lesson.__file__).parent
BASICS = ["files", "words", "messages", "python_errors", "bound_names", "timed_cells", "cell_log"]
CORE = ["puzzle", "turtle", "solvers", "replay", "tracing", "runs", "drawing", "language", "animation"]
ROOMS = [*BASICS, *CORE, "reading", "showing", "isolation", "checking"]
ROOMS += ["exercises", "widgets", "drills", "teaching", "console", "commands", "cli", "__init__"]


def imports():
    """Each room, with the parts of the name of a module that it imports."""
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.level:
                module = resolve_name("." * node.level + (node.module or node.names[0].name), ".".join(parts[:-1]))
                yield parts[1], module.split(".")[1:]


def test_imports_point_up_the_list_but_for_the_pictures_of_a_board_a_turtle_and_a_trace():
    downwards = {(room, used[0]) for room, used in imports() if ROOMS.index(used[0]) > ROOMS.index(room)}
    assert downwards == {("puzzle", "drawing"), ("turtle", "drawing"), ("tracing", "drawing"), ("tracing", "showing")}


def test_the_tracer_knows_nothing_of_hanoi():
    assert {used[0] for room, used in imports() if room == "tracing"} <= {
        *BASICS,
        "turtle",
        "tracing",
        "drawing",
        "showing",
    }


def test_reading_knows_nothing_of_pictures():
    assert not {used[0] for room, used in imports() if room == "reading"} & {"drawing", "animation"}


def test_reading_has_one_door():
    assert {len(used) for room, used in imports() if used[0] == "reading" != room} == {1}


def python(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=Path(__file__).parent)
    assert done.returncode == 0, done.stderr


def test_the_core_stands_alone():
    files = [path.relative_to(PACKAGE).with_suffix("") for path in PACKAGE.rglob("*.py")]
    modules = [".".join(file.parts) for file in files if file.parts[0] in [*CORE, "widgets"]]
    python(f"""
import importlib, sys
for module in {modules}:
    importlib.import_module("hanoi_lesson." + module.removesuffix(".__init__"))
rooms = {{name.split(".")[1] for name in sys.modules if name.startswith("hanoi_lesson.")}}
assert rooms <= {{*{BASICS}, *{CORE}, "widgets"}}, rooms
""")


@pytest.mark.long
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
assert main(["check", "support/oracle.py"]) == 2
assert not {"matplotlib", "PIL", "IPython", "ipywidgets", "nbformat"} & set(sys.modules)
""")


def test_a_marking_process_does_not_import_nbformat():
    python("import sys, hanoi_lesson.teaching.marking.worker; assert 'nbformat' not in sys.modules")


def test_it_works_with_no_matplotlib_pillow_or_threads():
    python("""
import _thread, sys, threading
sys.modules.update(matplotlib=None, PIL=None)
del _thread.start_new_thread, threading.Thread.start
from support.oracle import LESSON, define
from hanoi_lesson import Board, animate, check, draw_board, step_through, trace
run, wrong = trace(define(LESSON), 2, *"ABC"), check(define(LESSON.replace("move(n,", "move(1,")))
assert check(define(LESSON)).ok and trace(define(LESSON), 0, *"ABC").stopped
for shown in run, wrong, animate(run), step_through(run), Board.tower(2), draw_board(Board.tower(2)):
    assert 'src="data:image/svg+xml' in shown._repr_mimebundle_()["text/html"]
""")


def test_the_standard_library_is_known_where_sysconfig_has_another_path_to_it():
    python("""
import sysconfig
real = sysconfig.get_path
sysconfig.get_path = lambda name: "/opt/homebrew/elsewhere" if name == "stdlib" else real(name)
from support.oracle import define
from hanoi_lesson import trace
assert len(trace(define("import copy\\ndef f(): return copy.deepcopy([[[1]]])", "f")).calls) == 1
""")


@pytest.mark.long
def test_a_library_that_is_first_imported_inside_a_checked_function_still_works():
    python("""
from support.oracle import define
from hanoi_lesson import check_examples
assert check_examples(define("def f(n):\\n import matplotlib.figure\\n return n", "f"), [(1, 1)])
from matplotlib.figure import Figure
Figure().subplots()
""")
