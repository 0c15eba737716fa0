"""The Chinese edition: in step with the English master, and whole."""

import ast
import os
import re
import runpy
import subprocess
import sys
from string import Formatter

import nbformat
import pytest
from bs4 import BeautifulSoup
from cases.answers import WRONG
from matplotlib.figure import Figure
from nbformat.v4 import new_markdown_cell, new_notebook
from support.exercise_cells import verdict_on
from support.handing_in import hand_in, solved, tagged

from hanoi_lesson import Board, animate, check_answer, describe, draw_board, new_question, solve, use_language
from hanoi_lesson.cli import main
from hanoi_lesson.drawing import fonts
from hanoi_lesson.drawing.fonts import cjk_font
from hanoi_lesson.files import MASTER
from hanoi_lesson.messages import languages
from hanoi_lesson.teaching.notebooks import notebooks_in
from hanoi_lesson.teaching.slides import DeckExporter

TOOL = runpy.run_path(str(MASTER.parent / "tools/translate.py"))
each_language = pytest.mark.parametrize("code", languages()[1:])
ENGLISH_WORDS = re.compile(r"\b(the|is|are|of|to|and|with|from|this|you|that|it)\b", re.IGNORECASE)


@pytest.fixture
def chinese():
    use_language("zh")
    yield
    use_language("en")


@each_language
@pytest.mark.parametrize("domain", TOOL["TEMPLATES"])
def test_every_message_and_cell_has_a_translation_of_its_present_words(code, domain):
    catalogue = TOOL["translations"](code, domain)
    assert {m.id for m in catalogue} == {m.id for m in TOOL["TEMPLATES"][domain]()}, "run tools/translate.py"
    assert TOOL["untranslated"](catalogue) == []


@each_language
def test_no_blank_is_lost_and_the_compiled_file_is_current(code):
    def blanks(text):
        if "={33" in text or "Board({" in text:  # these are never filled in
            return set()
        return {part[1:] for part in Formatter().parse(text) if part[1]} | {*re.findall(r"%\(\w+\)\w|%s|</?\w+", text)}

    for message in [*TOOL["translations"](code, "hanoi_lesson")][1:]:
        english, texts = (message.id[1], message.string) if message.pluralizable else (message.id, [message.string])
        assert [blanks(text) for text in texts] == [blanks(english)] * len(texts), english
    assert TOOL["po_file"](code, "hanoi_lesson").with_suffix(".mo").read_bytes() == TOOL["compiled"](code)


def without_words(source):
    """The syntax, with each statement's line, as the prose refers to those."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            node.values = [value for value in node.values if not isinstance(value, ast.Constant)]
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.dump(tree), [node.lineno for node in ast.walk(tree) if isinstance(node, ast.stmt)]


@each_language
@pytest.mark.parametrize("path", notebooks_in(MASTER), ids=lambda path: path.stem)
def test_the_notebooks_are_generated_and_their_code_differs_only_in_words(code, path):
    english, saved = (nbformat.read(file, 4) for file in (path, MASTER / code / path.name))
    generated = TOOL["notebook"](path, code, TOOL["translations"](code, "notebooks"))
    assert [(c.id, c.source, c.metadata) for c in saved.cells] == [
        (c.id, c.source, c.metadata) for c in generated.cells
    ]
    first = next(cell for cell in saved.cells if cell.cell_type == "code")
    assert first.source.endswith(f'use_language("{code}")')
    first.source = re.sub(r"(?m)^.*use_language.*\n?", "", first.source)
    drills = [cell for cell in saved.cells if cell.cell_type == "code" and "drill(" in cell.source]
    for check in tagged(saved, "check") + drills:
        check.source, count = re.subn(rf', use_language\nuse_language\("{code}"\)', "", check.source)
        assert count == 1
    for one, other in zip(english.cells, saved.cells, strict=True):
        pieces = (
            [c.source] if c.cell_type == "code" else re.findall(r"(?s)```python\n(.*?)```", c.source)
            for c in (one, other)
        )
        for before, after in zip(*pieces, strict=True):
            if before != after:  # some are shuffled lines, which are not Python
                assert without_words(before) == without_words(after)
        marks = [re.findall(r"(?m)<details|^#{1,3} |\]\(\w+\.ipynb\)", c.source) for c in (one, other)]
        assert marks[0] == marks[1] and one.source.count("**Yes.**") == other.source.count("**对**")


def test_each_english_term_is_given_once():
    text = "".join(cell.source for path in notebooks_in(MASTER / "zh") for cell in nbformat.read(path, 4).cells)
    terms = "Tower of Hanoi, disk, peg, move, recursion, recursive call, base case, recursive case, call stack, frame"
    for term in f"{terms}, call tree, parameter, argument, role, `source`, `auxiliary`, `target`".split(", "):
        assert len(re.findall(f"（{term}[，）]", text)) == 1, term


@pytest.mark.parametrize("path", notebooks_in(MASTER / "zh"), ids=lambda path: path.stem)
def test_no_english_is_left_in_a_chinese_notebook(path):
    for cell in nbformat.read(path, 4).cells:
        texts = [re.sub(r"(?s)```.*?```|`.*?`|\(\w+\.ipynb\)|（Tower of Hanoi）", "", cell.source)]
        if cell.cell_type == "code":
            texts = re.findall(r'#.*|"[^"\n]*"', cell.source)
            texts += [output.get("text") or output.data["text/plain"] for output in cell.outputs]
        assert not any(map(ENGLISH_WORDS.search, texts)), texts


@pytest.mark.long
@pytest.mark.parametrize("name", ["three_disks", "mystery_of_4", "total", "tower_of_3", "bug5", "countdown_by_jobs"])
def test_verdicts_are_chinese(chinese, name):
    for answer in WRONG[name]:
        said = [line for line in str(verdict_on(name, answer)).splitlines() if not line.startswith("    ")]
        assert all(re.search("[一-鿿]", line) for line in said)
        assert not ENGLISH_WORDS.search(re.sub(r"“.*?”|\w+Error.*", "", " ".join(said))), said
    assert str(new_question("depth", seed=1).check(2)).startswith("这个答案不对")


def test_an_exercise_that_prints_takes_either_wording(chinese):
    work = solved("12", MASTER / "zh")
    (answer,) = (cell.source for cell in work.cells if cell.source.startswith("def countdown_by_jobs"))
    assert "调用前" in answer and verdict_on("countdown_by_jobs", answer) and verdict_on("countdown_by_jobs")
    assert "应该输出 '调用前 1" in str(verdict_on("countdown_by_jobs", answer.replace('"调用前", n', '"调用前", 7')))


def test_the_chinese_move_is_known_as_the_lessons_own(chinese):
    def move(disk, source, target):
        print("把圆盘", disk, "从", source, "移到", target)

    verdict = verdict_on("my_hanoi", ("move(1, source, target)", "move(source, auxiliary, target)"), move=move)
    assert verdict.line == 3 and "“把圆盘 A 从 B 移到 C”" in str(verdict)


@pytest.mark.long
@pytest.mark.parametrize("flags, words", [([], "It should return 4"), (["--lang", "zh"], "应该返回 4")])
def test_a_class_may_mix_the_editions(tmp_path, monkeypatch, capsys, flags, words):
    monkeypatch.chdir(tmp_path)
    for code, folder in ("en", MASTER), ("zh", MASTER / "zh"):
        hand_in(solved("12", folder), tmp_path / f"in/6{code}.ipynb")
        hand_in(solved("05", folder, lifted="def lifted(n):\n    return 1"), tmp_path / f"in/4{code}.ipynb")
    assert main(["mark", "in", *flags]) == 0
    rows = (tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()[1:]
    assert rows[0][3:] == rows[1][3:] and words in rows[0] and all(row.endswith(",4,4,") for row in rows[2:])


def test_copies_stand_side_by_side_and_a_teachers_version_is_translated_where_it_can_be(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["copy", "mine"]) == main(["copy", "mine", "--lang", "ZH-cn"]) == 0
    for path in notebooks_in(MASTER):
        for folder in ".", "zh":
            assert (tmp_path / "mine" / folder / path.name).read_bytes() == (MASTER / folder / path.name).read_bytes()
    own = nbformat.read(MASTER / "01_the_legend.ipynb", 4)
    own.cells.append(new_markdown_cell("My own words"))
    hand_in(own, tmp_path / "own/01_the_legend.ipynb")
    assert main(["copy", "out", "--from", "own", "--lang=zh"]) == 0
    cells = nbformat.read(tmp_path / "out/01_the_legend.ipynb", 4).cells
    assert cells[:-1] == nbformat.read(MASTER / "zh/01_the_legend.ipynb", 4).cells and cells[-1] == own.cells[-1]


def test_a_teachers_vote_in_chinese():
    folds = "".join(
        f"<details><summary>{n}</summary>\n\n{text}\n\n</details>\n"
        for n, text in enumerate(["对于这个", "**对。**三个"])
    )
    cells = [new_markdown_cell("## 几个？"), new_markdown_cell(folds, metadata={"tags": ["reply"]})]
    page, _ = DeckExporter().from_notebook_node(
        new_notebook(cells=cells, metadata={"hanoi_language": "zh"}), {"metadata": {"name": "x"}}
    )
    deck = BeautifulSoup(page, "html.parser")
    assert [bold.text for bold in deck.select(".answer strong")] == ["(b)", "对"] and deck.html["lang"] == "zh-CN"
    assert deck.dialog is None and str(check_answer(1, 1)) == "Right."


def test_with_no_chinese_font_the_browser_draws_and_a_gif_names_the_font(chinese, monkeypatch, tmp_path):
    monkeypatch.setattr(fonts, "cjk_font", lambda: [])
    (plot := Figure()).suptitle("起始柱")
    for shown in draw_board(Board.tower(2), roles={"source": "A"}), describe(plot, "图"), animate(solve(1)):
        forms = shown._repr_mimebundle_()
        assert "image/png" not in forms and re.search("<text[^>]*>[^<]*(起始柱|圆盘)", forms["image/svg+xml"])
    for name in "a.gif", "a.png":
        with pytest.raises(ValueError, match="Noto Sans CJK"):
            animate(solve(1)).save(tmp_path / name)
    assert "image/png" in Board.tower(2)._repr_mimebundle_() and not [*tmp_path.iterdir()]


def test_an_unknown_language_gets_the_list(capsys):
    with pytest.raises(ValueError, match="en, zh"):
        use_language("zh-TW")
    assert main(["quiz", "--lang", "fr"]) == 2 and "en, zh" in capsys.readouterr().err


def test_a_console_that_cannot_show_chinese():
    command = [sys.executable, "-c", "from hanoi_lesson.cli import main; exit(main())", "check", "-", "--lang", "zh"]
    done = subprocess.run(
        command, input=b"A B\nA C\nB C", capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (done.returncode, done.stderr) == (0, b"") and rb"\u6b63\u786e" in done.stdout


@pytest.mark.long
def test_a_plot_of_ones_own_shows_chinese_labels():
    script = """
from hanoi_lesson import use_language
use_language("zh")
import io, matplotlib.pyplot as plt
plt.plot([-1, 2], label="步数 $2^n - 1$")
plt.legend(), plt.title("汉诺塔"), plt.savefig(io.BytesIO())
"""
    if not cjk_font():
        pytest.skip("no Chinese font")
    for source, is_quiet in (script, True), (script.replace('"zh"', '"en"'), False):
        done = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True, check=True)
        assert (done.stderr == "") == is_quiet
