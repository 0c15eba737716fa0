import os
import subprocess
import sys

import nbformat
import pytest

from hanoi_lesson import cli
from hanoi_lesson.teaching import copies, slides
from hanoi_lesson.teaching.copies import MASTER, notebooks_in, slide_type, tags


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
        ("A B\nA C\nB C", ["--target", "B"], 1, "its target was B"),
        ("A B\nA C\nB C", ["--disks", "3"], 1, "after its 3 moves"),
        ("title\nA C\nA C\nB C", [], 1, "line 3"),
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


def test_copy_never_overwrites(run, tmp_path):
    assert run("copy", "mine")[0] == 0
    first, second, *_ = notebooks_in(tmp_path / "mine")
    first.write_text("my work", encoding="utf-8")
    second.unlink()
    status, text = run("copy", "mine")
    assert status == 0 and first.name in text and second.name not in text
    assert first.read_text(encoding="utf-8") == "my work" and second.read_bytes() == (MASTER / second.name).read_bytes()


@pytest.mark.parametrize("master", notebooks_in(MASTER), ids=lambda path: path.stem)
def test_a_handout_gives_nothing_away_and_runs_clean(run, tmp_path, master):
    run("copy", "handout", "--no-solutions")
    handout, original = (nbformat.read(path, 4) for path in (tmp_path / "handout" / master.name, master))
    text = "\n".join(cell.source for cell in handout.cells)
    secrets = [c.source for c in original.cells if tags(c) & {"solution", "answer"} or slide_type(c) == "notes"]
    parts = [part.strip("`\n").removeprefix("python\n") for secret in secrets for part in secret.split("\n\n")]
    assert len(parts) > 20 and [part for part in parts if len(part) > 25 and part in text] == []
    assert not any(cell.get("outputs") for cell in handout.cells)
    assert sum("exercise" in tags(c) for c in handout.cells) == sum("exercise" in tags(c) for c in original.cells)
    code = [[cell.source for cell in book.cells if cell.cell_type == "code"] for book in (handout, original)]
    assert code[0] == code[1]  # so it runs as cleanly as the notebook, which nbval runs


@pytest.mark.parametrize(
    "words, cause",
    [
        (["slides", "missing.ipynb"], "missing.ipynb: No such file"),
        (["slides", str(MASTER / "01_the_legend.ipynb"), "broken.ipynb"], "broken.ipynb is broken"),
        (["slides", "odd.ipynb"], "odd.ipynb is broken"),
        (["slides", str(MASTER / "07_further.ipynb"), "--lecture"], "No slide is tagged lecture"),
        (["slides", "-o", "odd.ipynb"], "is a file, not a folder"),
        (["copy", "odd.ipynb/inside"], "odd.ipynb"),
        (["copy"], "required: DIR"),
        (["check", "x", "--disks", "2.5"], "invalid int"),
        ([], "required"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_no_file(run, tmp_path, words, cause):
    (tmp_path / "broken.ipynb").write_text('{"cells": [', encoding="utf-8")
    (tmp_path / "odd.ipynb").write_text('{"nbformat": 4, "nbformat_minor": 5, "cells": 3}', encoding="utf-8")
    status, text = run(*words)
    assert status == 2 and cause in text and text.count("\n") == 1
    assert len(list(tmp_path.iterdir())) == 2


def test_a_write_that_fails_leaves_nothing_behind(run, tmp_path):
    (tmp_path / "slides/01_the_legend.html").mkdir(parents=True)
    status, text = run("slides")
    assert status == 2 and text.count("\n") == 1 and len(list((tmp_path / "slides").iterdir())) == 1


def test_without_reveal_js_one_line_says_how_to_add_it(run, monkeypatch):
    monkeypatch.setattr(slides, "find_spec", lambda name: None)
    status, text = run("slides")
    assert status == 2 and "sphinx-revealjs" in text and text.count("\n") == 1


def test_without_playwright_the_html_is_still_written(run, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright.sync_api", None)
    status, text = run("slides", "--lecture", "--pdf")
    assert (
        status == 0 and "?print-pdf" in text and [p.name for p in (tmp_path / "slides").iterdir()] == ["lecture.html"]
    )


@pytest.mark.parametrize(
    "in_checkout, given, folder", [(True, [], MASTER), (True, ["d"], "d"), (False, [], "hanoi-lesson")]
)
def test_start_opens_the_first_notebook_and_passes_flags_on(run, tmp_path, monkeypatch, in_checkout, given, folder):
    commands = []
    monkeypatch.setattr(copies, "IN_CHECKOUT", in_checkout)
    monkeypatch.setattr(os, "execv", lambda *_: None)
    monkeypatch.setattr(subprocess, "call", lambda command: commands.append(command) or 0)
    run("start", *given, "--port", "8899")
    (command,) = commands
    assert command[-2:] == ["--port", "8899"] and f"--ServerApp.root_dir={(tmp_path / folder).resolve()}" in command
    assert len(copies.notebooks_in(tmp_path / folder)) == 7
