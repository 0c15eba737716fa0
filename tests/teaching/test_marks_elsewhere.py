"""`mark` as a command, on machines that are not like ours, and when it is cut short."""

import csv
import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest
from nbformat.v4 import new_code_cell
from support.handing_in import hand_in, solved

pytestmark = [pytest.mark.long, pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's own means")]
MAIN = "from hanoi_lesson.cli import main; exit(main())"
# A seccomp filter, as a container has. It gives this error for Landlock's three system calls.
SECCOMP = """
import ctypes, struct
rules = [(0x20, 0, 0, 0), (0x35, 0, 2, 444), (0x25, 1, 0, 446), (6, 0, 0, 0x50000 + {error}), (6, 0, 0, 0x7FFF0000)]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *rule) for rule in rules))
libc = ctypes.CDLL(None)
assert libc.prctl(38, 1, 0, 0, 0) == libc.prctl(22, 2, struct.pack("HP", len(rules), ctypes.addressof(code))) == 0
"""
# The kernel then refuses to read what the rules were to allow, as it does under WSL's /mnt/c.
TOO_STRICT = """
import sys
del sys.modules[__name__]
sys.path[:] = [entry for entry in sys.path if not entry.endswith("stand-ins")]
from py_landlock import Landlock
Landlock.allow_read = lambda self, *folders: self
"""


@pytest.fixture
def start(tmp_path):
    for name in "stand-ins", "temporary":
        (tmp_path / name).mkdir()
    paths = os.pathsep.join(filter(None, [str(tmp_path / "stand-ins"), os.environ.get("PYTHONPATH")]))
    variables = os.environ | {"PYTHONPATH": paths, "TMPDIR": str(tmp_path / "temporary")}
    # Root may read and write anything, unless it gives up that power.
    as_a_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []

    def start(*flags, first="", **streams):
        command = [*as_a_user, sys.executable, "-c", f"{first}\n{MAIN}", "mark", "in", *flags]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        return subprocess.Popen(command, cwd=tmp_path, env=variables, encoding="utf-8", **streams)

    hand_in(solved("05"), tmp_path / "in/a.ipynb")
    return start


def ending(process):
    _, errors = process.communicate(timeout=200)
    return process.returncode, errors


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def totals(folder):
    rows = csv.DictReader((folder / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    return {row["file"]: row["total"] for row in rows}


def test_with_landlock_nothing_is_said_of_it(start, tmp_path):
    assert ending(start()) == (0, "") and totals(tmp_path) == {"a.ipynb": "4"}


@pytest.mark.parametrize("error", [1, 38], ids=["refused", "not in the kernel"])
def test_where_the_kernel_gives_no_landlock(start, tmp_path, error):
    status, errors = ending(start(first=SECCOMP.format(error=error)))
    assert status == 0 and "Only Python's audit hooks" in errors and totals(tmp_path) == {"a.ipynb": "4"}


@pytest.mark.parametrize("stand_in", [TOO_STRICT, "raise ImportError"], ids=["too strict", "not installed"])
def test_where_landlock_does_not_work(start, tmp_path, stand_in):
    (tmp_path / "stand-ins/py_landlock.py").write_text(stand_in, encoding="utf-8")
    status, errors = ending(start())
    assert status == 0 and "Only Python's audit hooks" in errors and totals(tmp_path) == {"a.ipynb": "4"}


def test_a_library_that_is_installed_outside_pythons_own_folders(start, tmp_path):
    """That is where `pip install --user` puts it."""
    (tmp_path / "stand-ins/helper-1.dist-info").mkdir()
    (tmp_path / "stand-ins/helper.py").write_text("answer = 4095", encoding="utf-8")
    hand_in(solved("05", moves_for_12="import helper\nmoves_for_12 = helper.answer"), tmp_path / "in/a.ipynb")
    assert ending(start()) == (0, "") and totals(tmp_path) == {"a.ipynb": "4"}


def test_where_no_right_answer_can_pass_nobody_is_marked(start, tmp_path):
    (tmp_path / "stand-ins/latex2mathml.py").write_text("raise OSError('the disk is ill')", encoding="utf-8")
    (tmp_path / "stand-ins/latex2mathml-1.dist-info").mkdir()
    status, errors = ending(start())
    assert status == 2 and "nobody was marked" in errors and "the disk is ill" in errors
    assert not [*tmp_path.glob("*.csv")]


def test_a_table_that_cannot_be_written_is_found_before_anyone_is_marked(start, tmp_path):
    (tmp_path / "locked").mkdir(mode=0o500)
    process = start("-o", "locked/marks.csv")
    said, errors = process.communicate()
    assert (process.returncode, said, errors) == (2, "", "hanoi-lesson: locked/marks.csv: Permission denied.\n")


def test_what_cannot_be_read_gets_a_row_and_no_mark(start, tmp_path):
    for name in "shut/a.ipynb", "listed/a.ipynb", "b.ipynb", "notes.txt":
        hand_in(solved("05"), tmp_path / "in" / name)
    for name, mode in ("shut", 0), ("listed", 0o400), ("b.ipynb", 0), ("notes.txt", 0):
        (tmp_path / "in" / name).chmod(mode)
    (tmp_path / "in/gone.ipynb").symlink_to("nowhere")
    hand_in(solved("05"), tmp_path / "elsewhere/c.ipynb")
    (tmp_path / "in/link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "in/loop").symlink_to(tmp_path / "in")
    status, errors = ending(start())
    unread = dict.fromkeys(["b.ipynb", "gone.ipynb", "listed", "shut"], "")
    assert status == 0 and totals(tmp_path) == {"a.ipynb": "4", "link/c.ipynb": "4"} | unread
    assert "listed, shut: It is not marked" in errors and "notes.txt is not a notebook" in errors


def test_names_in_gbk_can_be_told_apart_and_found_again(start, tmp_path):
    names = ["作业乙.ipynb".encode("gbk"), "作业丙.ipynb".encode("gbk"), "作业丙.ipynb".encode()]
    for name in names:
        shutil.copy(tmp_path / "in/a.ipynb", tmp_path / "in" / os.fsdecode(name))
    assert ending(start())[0] == 0
    shown = [name for name in totals(tmp_path) if "[" in name]
    assert len(totals(tmp_path)) == 4 and {name[:9] for name in shown} == {"作业乙.ipynb", "作业丙.ipynb"}
    assert {eval(f"b'{name[11:-1]}'") for name in shown} == {*names[:2]}


def test_a_closed_pipe_loses_no_marks(start, tmp_path):
    (tmp_path / "in/stray.txt").touch()
    reading, writing = os.pipe()
    os.close(reading)
    assert start(stdout=writing, stderr=writing).wait(200) == 0 and totals(tmp_path) == {"a.ipynb": "4"}
    os.close(writing)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_command(start, tmp_path, number):
    (work := solved("05")).cells.insert(0, new_code_cell("open('spinning', 'w').close()\nwhile True: pass"))
    for name in "abcd":
        hand_in(work, tmp_path / f"in/{name}.ipynb")
    # A test run in the background inherits orders to ignore these, which a terminal's command does not have.
    process = start(first="import signal as s; s.signal(s.SIGINT, s.default_int_handler); s.signal(1, s.SIG_DFL)")
    while not [*tmp_path.glob("temporary/*/scratch/spinning")] and process.poll() is None:
        time.sleep(0.1)
    workers = psutil.Process(process.pid).children()
    process.send_signal(number)
    status, errors = ending(process)
    for _ in range(300):  # one that was still starting ends when it has started
        if not any(map(is_alive, workers)):
            break
        time.sleep(0.1)
    assert workers and not any(map(is_alive, workers))
    assert not (tmp_path / "marks.csv").exists() and errors == ""
    if number != signal.SIGKILL:
        assert status == 128 + number and [*(tmp_path / "temporary").iterdir()] == []
