import os
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary

from hanoi_lesson import cli
from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching import pdf
from hanoi_lesson.teaching.notebooks import notebooks_in, slide_type, tags
from hanoi_lesson.teaching.slides import deck


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        try:
            status = cli.main(list(words))
        except SystemExit as exit:
            status = exit.code
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    "content, flags, status, words",
    [
        ("A B\nA C\nB C", [], 0, "2 disks, A to C"),
        ("A -> B\nA -> C\nB -> C", ["--target", "B"], 1, "its target was B"),
        ("A -> B\nA -> C\nB -> C", ["--disks", "3"], 1, "after its 3 moves"),
        ("title\nA -> C\nA -> C\nB -> C", [], 1, "line 3"),
        ("A C\nA C\nB C", [], 2, "three disks or more"),
        ("", [], 2, "empty"),
        ("\0\1", [], 2, "binary"),
        ("A C", ["--disks", "-1"], 2, "0 to 200"),
    ],
)
def test_check(run, tmp_path, content, flags, status, words):
    (tmp_path / "out.txt").write_text(content, encoding="utf-8")
    got, text = run("check", "out.txt", *flags)
    assert got == status and words in text


def test_check_reads_standard_input_and_prints_safely_on_any_console():
    command = [sys.executable, "-c", "from hanoi_lesson.cli import main; exit(main())", "check", "-", "missing"]
    plain = os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C", "PYTHONUTF8": "0"}
    done = subprocess.run(
        command, input="塔1->塔3\n塔1->塔3\n塔2->塔3".encode("utf-16"), capture_output=True, env=plain
    )
    assert (done.returncode, done.stderr) == (2, b"")
    assert rb"(\u58541 -> \u58543, line 2 of" in done.stdout and b"missing: Cannot be read" in done.stdout


def test_check_says_only_that_an_empty_file_is_empty(tmp_path):
    (tmp_path / "empty.txt").touch()
    command = [sys.executable, "-c", "from hanoi_lesson.cli import main; exit(main())", "check", "empty.txt"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("empty.txt: Not yet: no moves were given; the input is empty.\n", "")


def test_copy_never_overwrites(run, tmp_path):
    assert run("copy", "mine")[0] == 0
    first, second, *_ = notebooks_in(tmp_path / "mine")
    first.write_text("my work", encoding="utf-8")
    second.unlink()
    status, text = run("copy", "mine")
    assert status == 0 and first.name in text and second.name not in text
    assert first.read_text(encoding="utf-8") == "my work" and second.read_bytes() == (MASTER / second.name).read_bytes()


@pytest.mark.parametrize("flag", ["--learner", "--no-solutions"])
def test_what_a_copy_keeps(run, tmp_path, flag):
    run("copy", "theirs", flag)
    dropped = {"solution", "answer"} if flag == "--no-solutions" else set()
    for master in notebooks_in(MASTER):
        copy, original = (nbformat.read(path, 4) for path in (tmp_path / "theirs" / master.name, master))
        nbformat.validate(copy)
        kept = [cell for cell in original.cells if slide_type(cell) != "notes" and not tags(cell) & dropped]
        assert [(c.source, c.metadata) for c in copy.cells] == [(c.source, c.metadata) for c in kept]
        assert "For the teacher" not in nbformat.writes(copy)
        for mine, theirs in zip(copy.cells, kept):
            shows = theirs.get("outputs") and not dropped and "reveal" not in tags(theirs)
            assert bool(mine.get("outputs")) == bool(shows)
        if dropped:
            text = "\n".join(cell.source for cell in copy.cells)
            solutions = [cell.source.split("```")[1][7:] for cell in original.cells if "solution" in tags(cell)]
            assert solutions and [solution for solution in solutions if solution.strip() in text] == []


@pytest.mark.parametrize(
    "words, cause",
    [
        (["slides", "missing.ipynb"], "missing.ipynb: No such file"),
        (["slides", str(MASTER / "01_the_legend.ipynb"), "broken.ipynb"], "broken.ipynb is broken"),
        (["slides", "odd.ipynb"], "odd.ipynb is broken"),
        (["slides", str(MASTER / "13_other_rules.ipynb"), "--lecture"], "No slide is tagged lecture"),
        (["slides", "-o", "odd.ipynb"], "is a file, not a folder"),
        (["copy", "odd.ipynb/inside"], "odd.ipynb"),
        (["slides", "typeless.ipynb"], "cell 1: it has no known type"),
        (["copy", "out", "--from", "nowhere"], "nowhere: No such file"),
        (["copy", "out", "--from", "."], "broken.ipynb is broken"),
        (["mark", "nowhere"], "nowhere is not a folder"),
        (["mark", ".", "-o", "odd.ipynb"], "is not a table of marks"),
        (["copy"], "required: DIR"),
        (["check", "x", "--disks", "2.5"], "invalid int"),
        ([], "required"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_no_file(run, tmp_path, words, cause):
    (tmp_path / "broken.ipynb").write_text('{"cells": [', encoding="utf-8")
    (tmp_path / "odd.ipynb").write_text('{"nbformat": 4, "nbformat_minor": 5, "cells": 3}', encoding="utf-8")
    typeless = '{"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": [{"source": "", "metadata": {}}]}'
    (tmp_path / "typeless.ipynb").write_text(typeless, encoding="utf-8")
    status, text = run(*words)
    assert status == 2 and cause in text and text.count("\n") == 1
    assert len(list(tmp_path.iterdir())) == 3


def test_a_write_that_fails_leaves_nothing_behind(run, tmp_path):
    (tmp_path / "slides/01_the_legend.html").mkdir(parents=True)
    status, text = run("slides")
    assert status == 2 and text.count("\n") == 1 and len(list((tmp_path / "slides").iterdir())) == 1


def test_without_reveal_js_one_line_says_how_to_add_it(run, monkeypatch):
    monkeypatch.setattr(deck, "find_spec", lambda name: None)
    status, text = run("slides")
    assert status == 2 and "sphinx-revealjs" in text and text.count("\n") == 1


@pytest.mark.parametrize("browser", [None, sys.executable])
def test_with_no_browser_that_prints_pdf_fails_and_the_deck_is_still_written(run, tmp_path, monkeypatch, browser):
    monkeypatch.setattr(pdf, "browsers", lambda: [browser] if browser else [])
    status, text = run("slides", "--lecture", "--pdf", "--no-answers")
    assert status == 2 and "No PDF was made" in text and "Ctrl+P" in text
    assert [path.name for path in (tmp_path / "slides-no-answers").iterdir()] == ["lecture.html"]


def test_pdf_tries_the_next_browser_and_does_not_wait_for_it_to_exit(run, tmp_path, monkeypatch):
    writes = 'for flag; do case $flag in --print-to-pdf=*) echo "%PDF {}" > "${{flag#*=}}";; esac; done; {}'
    scripts = {"fails": "exit 1", "half": writes.format("", ""), "stays": writes.format("%%EOF", "exec sleep 900")}
    for name, script in scripts.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}", encoding="utf-8")
        (tmp_path / name).chmod(0o700)
    monkeypatch.setattr(pdf, "browsers", lambda: [str(tmp_path / name) for name in scripts])
    monkeypatch.setattr(pdf, "_TO_RESTART", 0.5)
    assert run("quiz", "--pdf")[0] == 0 and (tmp_path / "quiz/key.pdf").read_bytes() == b"%PDF %%EOF\n"


def test_pdf_waits_for_a_browser_that_restarts_itself_as_edge_does(run, tmp_path, monkeypatch):
    script = """#!/bin/sh
if [ -z "$AGAIN" ]; then AGAIN=1 "$0" "$@" & exit 0; fi
sleep 1
for flag; do case $flag in --print-to-pdf=*) echo "%PDF %%EOF" > "${flag#*=}";; esac; done"""
    (tmp_path / "edge").write_text(script, encoding="utf-8")
    (tmp_path / "edge").chmod(0o700)
    monkeypatch.setattr(pdf, "browsers", lambda: [str(tmp_path / "edge")])
    monkeypatch.setattr(pdf, "_TO_RESTART", 0.5)
    assert run("quiz", "--pdf")[0] == 0 and (tmp_path / "quiz/quiz.pdf").exists()


@pytest.fixture
def launches(tmp_path, monkeypatch):
    """The flags of each JupyterLab that would have started."""
    launches = []
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")
    monkeypatch.setattr(LabApp, "launch_instance", launches.append)
    return launches


@pytest.mark.parametrize("given, folder, has_notes", [([], "hanoi-lesson", False), (["d"], "d", True)])
def test_start_makes_a_trusted_copy_and_passes_flags_on(run, tmp_path, launches, given, folder, has_notes):
    run("start", *given, "--port", "8899")
    (flags,) = launches
    assert flags[-2:] == ["--port", "8899"] and f"--ServerApp.root_dir={(tmp_path / folder).resolve()}" in flags
    copies = [nbformat.read(path, 4) for path in notebooks_in(tmp_path / folder)]
    assert len(copies) == len(notebooks_in(MASTER))
    assert all(NotebookNotary().check_signature(copy) for copy in copies)
    assert any(slide_type(cell) == "notes" for cell in copies[0].cells) == has_notes


@pytest.mark.parametrize("flag, count", [("--no-solutions", 1), ("--learner", len(notebooks_in(MASTER)))])
def test_start_adds_no_fuller_edition_than_a_folder_has(run, tmp_path, launches, flag, count):
    run("copy", "theirs", flag)
    for path in (path for path in notebooks_in(tmp_path / "theirs") if not path.name.startswith("03")):
        path.unlink()
    run("start", "theirs")
    paths = notebooks_in(tmp_path / "theirs")
    assert len(paths) == count and f"--LabApp.default_url=/lab/tree/{paths[0].name}" in launches[0]
    assert not any("For the teacher" in path.read_text(encoding="utf-8") for path in paths)


def test_start_in_another_language_adds_nothing_beside_a_handout(run, tmp_path, launches):
    run("copy", "theirs", "--no-solutions")
    kept, *others = notebooks_in(tmp_path / "theirs")
    for path in others:
        path.unlink()
    assert run("start", "theirs", "--lang", "zh")[0] == 0 and [*(tmp_path / "theirs").rglob("*")] == [kept]
    assert f"--LabApp.default_url=/lab/tree/{kept.name}" in launches[0]


def test_start_finds_handouts_that_were_unpacked_into_a_folder_of_their_own(run, tmp_path, launches):
    run("copy", "theirs/theirs", "--no-solutions")
    run("start", "theirs")
    assert f"--ServerApp.root_dir={tmp_path / 'theirs/theirs'}" in launches[0] and not [*tmp_path.glob("*/*.ipynb")]


def test_start_keeps_work_adds_what_is_new_and_trusts_only_its_own(run, tmp_path, launches, monkeypatch):
    run("start")
    first, *_, last = notebooks_in(tmp_path / "hanoi-lesson")
    first.write_text(work := first.read_text(encoding="utf-8").replace("[...]", "[1]"), encoding="utf-8")
    last.unlink()
    monkeypatch.chdir("hanoi-lesson")  # from inside the copy too
    assert f"Added: {last.name}." in run("start")[1] and launches[0] == launches[1]
    assert first.read_text(encoding="utf-8") == work and last.exists()
    assert not NotebookNotary().check_signature(nbformat.read(first, 4))


def test_the_version_is_that_of_the_project(run):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert run("--version") == (0, f"hanoi-lesson {project['version']}\n")
