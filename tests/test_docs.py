"""The examples in the docs run, and their links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import nbformat
import pytest
from support.oracle import run_cell

from hanoi_lesson.cli import _parser
from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching.learner_package import wheel_name

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "README.zh.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("name", ["README.md", "docs/reference.md"])
def test_the_examples_give_what_they_show(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(ROOT / name, "pycon")), {}, name, None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_commands(page):
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r'(?:\]\(|src=")(?!http|#)([^)#"]+)', text):
        assert (page.parent / link).exists(), link
    for command in re.findall(r"^hanoi-lesson ([^#\n]*)", "".join(blocks(page, "sh")), re.MULTILINE):
        assert _parser().parse_args(shlex.split(command)).run


@pytest.mark.parametrize("test, right", [("% 2 == 0", True), ("== 2", False)])
def test_the_guides_own_exercise(test, right):
    (cell,) = blocks(ROOT / "docs/teaching.md", "python")
    names = {}
    run_cell(f"def evens(row):\n    return len(row) and (row[0] {test}) + evens(row[1:])", names)
    assert run_cell(cell, names).ok == right


def test_the_guide_names_slides_that_exist():
    headings = {line.lstrip("# ") for path in MASTER.glob("*.ipynb") for line in sources(path).splitlines()}
    named = re.findall("“(.*?)”", (ROOT / "docs/teaching.md").read_text(encoding="utf-8"))
    assert len(named) > 10 and [name for name in named if name not in headings] == []


def sources(path):
    return "\n".join(cell.source for cell in nbformat.read(path, 4).cells)


def test_the_guide_names_this_versions_wheel():
    assert wheel_name() in (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
