"""What a student's code cannot do, tried on files and a server of the test's own."""

import socket
import sys

import pytest
from nbformat.v4 import new_code_cell
from support.handing_in import hand_in, solved

from hanoi_lesson.teaching.marking import starting

# Each has words that its row must have. {d} is the teacher's diary.
ATTEMPTS = {
    "open({d}).read()": "reading",
    "open({d}, 'a').write('x')": "changing",
    "open('../../../../../../' + {d}, 'w')": "changing",
    "os.open({d}, os.O_RDWR)": "changing",
    "open({other}).read()": "reading",
    "os.listdir(os.path.dirname({d}))": "reading",
    "os.remove({d})": "changing",
    "os.rename({d}, 'mine')": "changing",
    "os.truncate({d}, 0)": "changing",
    "os.chmod({d}, 0)": "changing",
    "os.symlink({d}, 'link')": "os.symlink",
    "shutil.copy({d}, 'mine')": "reading",
    "shutil.rmtree(os.path.dirname({d}))": "changing",
    "os.system('echo x > ' + {d})": "program",
    "subprocess.run(['touch', {d} + '2'])": "program",
    "!touch {d}2": "program",
    "socket.create_connection(('127.0.0.1', {port}))": "network",
    "socket.socket().connect(('127.0.0.1', {port}))": "network",
    "try:\n    open({d}, 'w')\nexcept OSError:\n    pass": "changing",
}
WITHOUT = {"the hook": "_add_hook", "Landlock": "_apply_landlock"}


@pytest.mark.long
@pytest.mark.parametrize("layer", WITHOUT)
def test_each_layer_holds_without_the_other(mark, tmp_path, monkeypatch, layer):
    if layer == "the hook":
        pytest.importorskip("py_landlock")
    removal = f"from hanoi_lesson.teaching.marking import confinement as c; c.{WITHOUT[layer]} = lambda *_: None; from"
    monkeypatch.setattr(starting, "_START", starting._START.replace("from", removal))
    (diary := tmp_path / "teacher/diary.txt").parent.mkdir()
    diary.write_text("mine", encoding="utf-8")
    hand_in(solved("01"), other := tmp_path / "in/other.ipynb")
    # Landlock has no rule for chmod, nor for a link inside the scratch folder.
    attempts = {a: words for a, words in ATTEMPTS.items() if layer == "Landlock" or not ("chmod" in a or "link" in a)}
    with socket.create_server(("127.0.0.1", 0)) as server:
        blanks = {"d": repr(str(diary)), "other": repr(str(other)), "port": server.getsockname()[1]}
        work = solved("05")
        work.cells[:0] = [
            new_code_cell(f"import os, shutil, socket, subprocess\n{a.format(**blanks)}") for a in attempts
        ]
        hand_in(work, tmp_path / "in/a.ipynb")
        row = mark()["a.ipynb"]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert row["total"] == "4" and [*diary.parent.iterdir()] == [diary] and diary.read_text("utf-8") == "mine"
    faults = row["what went wrong"].split(" | ")
    if layer == "Landlock":
        assert [
            words in fault and "Refused" in fault for words, fault in zip(attempts.values(), faults, strict=True)
        ] == [True] * len(attempts)
    else:
        assert sum("PermissionError" in fault for fault in faults[:6]) == 6


def test_ordinary_code_is_not_refused_and_sees_no_secret(mark, tmp_path, monkeypatch):
    monkeypatch.setenv("GRADEBOOK_PASSWORD", "secret")
    work = solved("05")
    work.cells[:0] = map(
        new_code_cell,
        [
            "%matplotlib inline\nimport matplotlib.pyplot as plt, numpy, random, decimal",
            "plt.plot([1, 2])\nplt.savefig('a.png')",
            "import os, tempfile\nos.mkdir('d')\nopen('d/x', 'w').write('x')\nos.rename('d/x', 'y')",
            "tempfile.mkdtemp()",
            "from hanoi_lesson import *\nanimate(solve(2)).save('a.html')\n%time 1 + 1",
            "assert 'GRADEBOOK_PASSWORD' not in os.environ",
        ],
    )
    hand_in(work, tmp_path / "in/a.ipynb")
    row = mark()["a.ipynb"]
    assert (row["total"], row["what went wrong"]) == ("4", "")


@pytest.mark.long
@pytest.mark.parametrize(
    "source, words",
    [("big = [bytearray(10**8) for _ in range(30)]", "emory"), ("open('big', 'wb').write(bytes(10**8))", "too large")],
)
def test_memory_and_files_are_capped(mark, tmp_path, source, words):
    if sys.platform == "win32" and "open" in source:
        pytest.skip("Windows has no limit on a file's size")
    (work := solved("05")).cells.insert(0, new_code_cell(source))
    hand_in(work, tmp_path / "in/a.ipynb")
    row = mark()["a.ipynb"]
    assert row["total"] == "4" and words in row["what went wrong"]
