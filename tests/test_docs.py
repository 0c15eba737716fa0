"""The examples in the docs run, and their links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import nbformat
import pytest
from oracle import LESSON

from hanoi_lesson.cli import _parser
from hanoi_lesson.teaching.copies import MASTER, notebooks_in

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("name", ["README.md", "docs/reference.md"])
def test_the_examples_give_what_they_show(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(ROOT / name, "pycon")), {}, name, None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


def test_the_marking_loop(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    right = LESSON.replace("move(", "print(")
    handed_in = {
        "a": right,
        "b": right.replace("n == 1", "n == 9"),
        "c": "def hanoi(:",
        "d": "while True: pass",
        "e": "",
    }
    handed_in["f"] = right + "hanoi(int(input()), *'ABC')"
    Path("submissions").mkdir()
    for name, source in handed_in.items():
        Path(f"submissions/{name}.py").write_text(source, encoding="utf-8")
    (loop,) = blocks(ROOT / "docs/teaching.md", "python")
    exec(loop, {})
    marks = dict(re.findall(r"^(\w)\.py: (.*)", capsys.readouterr().out, re.MULTILINE))
    expected = {"a": "Right", "b": "never end", "c": "SyntaxError", "d": "Runaway", "e": "no function", "f": "Right"}
    assert {name: words for name, words in expected.items() if words in marks[name]} == expected, marks


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_commands(page):
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r"\]\((?!http|#)([^)#]+)", text):
        assert (page.parent / link).exists(), link
    for command in re.findall(r"^hanoi-lesson ([^#\n]*)", "".join(blocks(page, "sh")), re.MULTILINE):
        assert _parser().parse_args(shlex.split(command)).run


def test_the_teaching_guide_names_real_slides():
    cells = [cell for path in notebooks_in(MASTER) for cell in nbformat.read(path, 4).cells]
    titles = {title for cell in cells for title in re.findall(r"^#+ (.*)", cell.source, re.MULTILINE)}
    named = set(re.findall(r"“(.*?)”", (ROOT / "docs/teaching.md").read_text(encoding="utf-8")))
    assert len(named) > 20 and named - titles == set()
