"""Handouts from a teacher's own version."""

import ntpath
from pathlib import PureWindowsPath
from types import SimpleNamespace

import nbformat
import pytest
from cases import own_slides
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from support.handing_in import hand_in, solved, tagged

from hanoi_lesson import check_answer
from hanoi_lesson.cli import main
from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching import used_files
from hanoi_lesson.teaching.copies import lesson


def test_the_pictures_beside_a_notebook_go_with_it(tmp_path, capsys):
    mine = own_slides.write(tmp_path).parent
    (mine / "marks.csv").write_bytes(b"private")
    (tmp_path / "deep").mkdir()
    assert main(["copy", str(tmp_path / "deep/out"), "--from", str(mine), "--no-solutions"]) == 0
    assert {path.name for path in (tmp_path / "deep").rglob("*.*")} == {"own.ipynb", "my photo.png", "汉诺塔.png"}
    assert "cell 6 (“Files”): The picture ../images/up.png is outside" in capsys.readouterr().err


def copied(folder, edition, name="mine.ipynb"):
    copy = lesson(edition, folder)
    return nbformat.reads(copy.notebooks[name].decode(), 4), copy.warnings


@pytest.mark.parametrize("edition", ["handout", "learner"])
@pytest.mark.parametrize("prefix", ["01", "03", "11", "15"])
def test_the_lessons_stub_takes_the_place_of_the_teachers_answer(tmp_path, prefix, edition):
    notebook = solved(prefix)
    for check in tagged(notebook, "check"):
        check.outputs = [new_output("display_data", {"text/html": "Right. SECRET"})]
    hand_in(notebook, tmp_path / "mine.ipynb")
    copy, warnings = copied(tmp_path, edition)
    master = nbformat.read(next(MASTER.glob(f"{prefix}*")), 4)
    assert [cell.source for cell in tagged(copy, "exercise")] == [cell.source for cell in tagged(master, "exercise")]
    assert len(warnings) == len(tagged(copy, "exercise")) and "SECRET" not in nbformat.writes(copy)
    assert lesson("full", tmp_path).warnings == []


@pytest.mark.parametrize(
    "typed", ["def total(n)\n    return SECRET", "def summe(n):\n    return SECRET", "# SECRET\ndef total(n):\n    ..."]
)
@pytest.mark.parametrize("tags, is_kept", [(["exercise"], False), ([], False), (["exercise", "Own-Stub"], True)])
def test_a_lessons_exercise_gets_the_lessons_stub_unless_it_is_tagged(tmp_path, typed, tags, is_kept):
    notebook = nbformat.read(MASTER / "02_first_recursion.ipynb", 4)
    cell = tagged(notebook, "exercise")[2]
    stub = cell.source
    cell.source, cell.metadata.tags = typed, tags
    hand_in(notebook, tmp_path / "mine.ipynb")
    copy, warnings = copied(tmp_path, "handout")
    assert tagged(copy, "exercise")[2].source == (typed if is_kept else stub)
    assert any("tag it own-stub" in warning for warning in warnings) != is_kept


def test_an_own_stub_that_holds_the_answer_stops_the_handout(tmp_path):
    notebook = solved("02")
    tagged(notebook, "exercise")[4].metadata.tags += ["own-stub"]
    hand_in(notebook, tmp_path / "mine.ipynb")
    with pytest.raises(ValueError, match="mine.ipynb would earn a point as it is, for power. "):
        lesson("handout", tmp_path)


def test_a_deck_with_no_answers_shows_the_stub_too(tmp_path):
    hand_in(solved("06", product="def product(numbers):\n    return SECRET"), tmp_path / "mine/a.ipynb")
    assert main(["slides", str(tmp_path / "mine"), "--no-answers", "-o", str(tmp_path / "out")]) == 0
    assert "SECRET" not in (tmp_path / "out/a.html").read_text(encoding="utf-8")


ASKS_FOR_4 = "from hanoi_lesson import check_answer\ncheck_answer(mine(), 4)"


@pytest.mark.long
@pytest.mark.parametrize(
    "body, check, is_refused",
    [
        ("...", ASKS_FOR_4, False),
        ("return 3", ASKS_FOR_4, False),
        ("return int(input())", ASKS_FOR_4, False),
        ("return 4", ASKS_FOR_4, True),
        ("return 4\n    ...", "assert mine() == 4", True),
    ],
)
def test_an_exercise_of_the_teachers_own(tmp_path, capsys, body, check, is_refused):
    outputs = [new_output("display_data", check_answer(3, 4)._repr_mimebundle_())]
    cells = [
        new_code_cell(f"def mine():\n    {body}", metadata={"tags": ["exercise"]}),
        new_code_cell("def mine():\n    return 4", metadata={"tags": ["solution"]}),
        new_code_cell(check, metadata={"tags": ["check"]}, outputs=outputs),
    ]
    hand_in(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    assert main(["copy", str(tmp_path / "out"), "--from", str(tmp_path), "--no-solutions"]) == 2 * is_refused
    assert ("for mine. " in capsys.readouterr().err) == is_refused != (tmp_path / "out").exists()
    if not is_refused:
        assert nbformat.read(tmp_path / "out/mine.ipynb", 4).cells[-1].metadata.jupyter.source_hidden


@pytest.mark.parametrize(
    "cell, is_refused",
    [
        (new_code_cell("def total(n):\n    return n and n + total(n - 1)"), True),
        (new_code_cell("total = lambda n: n and n + total(n - 1)"), True),
        (new_code_cell(">>> mystery_of_4 = 33"), True),
        (new_markdown_cell("<details><summary>Solution</summary>SECRET</details>"), True),
        (new_code_cell("def total(n):\n    return SECRET", metadata={"tags": ["Solutions"]}), False),
        (new_markdown_cell("<details><summary><b>答案</b></summary>SECRET</details>"), True),
        (new_markdown_cell("A<details><summary><small>For the teacher</small></summary>SECRET</details>"), True),
        (new_markdown_cell("<details><summary>Solutions of small towers</summary>Fine</details>"), False),
        (new_markdown_cell("SECRET", metadata={"tags": ["Notes"], "slideshow": None}), False),
        (new_markdown_cell("Fine", metadata={"slideshow": "slide"}), False),
        (new_markdown_cell("SECRET", metadata={"tags": ["answers"]}), False),
        (new_markdown_cell("One <!-- SECRET\n\n--> two <!-- SECRET"), False),
        (new_code_cell("total = 0", outputs=[new_output("stream", name="stderr", text="SECRET")]), False),
    ],
)
def test_any_other_cell_that_could_hold_an_answer(tmp_path, cell, is_refused):
    notebook = nbformat.read(MASTER / "02_first_recursion.ipynb", 4)
    notebook.cells.insert(0, cell)
    hand_in(notebook, tmp_path / "mine.ipynb")
    if is_refused:
        with pytest.raises(ValueError, match=r"mine\.ipynb(, cell 1 | would earn a point)"):
            lesson("handout", tmp_path)
    else:
        assert b"SECRET" not in lesson("handout", tmp_path).notebooks["mine.ipynb"]


@pytest.mark.parametrize("bug", [None, "def bug3(n, a, b, c):\n    print(a, '->', c)"])
def test_a_bug_whose_check_is_as_earlier_versions_had_it(tmp_path, bug):
    notebook = nbformat.read(MASTER / "11_bug_hunt.ipynb", 4)
    stub = tagged(notebook, "exercise")[0]
    stub.source = bug or stub.source
    saved = '<div class="hanoi-verdict"><div style="border-left:5px solid #b91c1c;padding:.2em .8em">'
    outputs = [new_output("display_data", {"text/html": saved})] if bug else []
    tagged(notebook, "check")[0].update(source='check(bug3, target="C")', outputs=outputs)
    hand_in(notebook, tmp_path / "mine.ipynb")
    copy, warnings = copied(tmp_path, "handout")
    assert (tagged(copy, "exercise")[0].source, warnings) == (stub.source, [])


def test_the_lectures_function_to_write_is_not_in_a_handout():
    assert any(b"wheels(n - 1)" in text for text in lesson("learner").notebooks.values())
    assert not any(b"wheels(n - 1)" in text for text in lesson("handout").notebooks.values())


def test_a_module_that_holds_an_answer_does_not_go_along(tmp_path):
    stub = new_code_cell("def evens(row):\n    ...", metadata={"tags": ["exercise"]})
    check = new_code_cell("import truths\nassert evens([2]) == truths.evens([2])", metadata={"tags": ["check"]})
    hand_in(new_notebook(cells=[stub, check]), tmp_path / "mine.ipynb")
    (tmp_path / "truths.py").write_text("def evens(row):\n    return 1", encoding="utf-8")
    with pytest.raises(ValueError, match=r"truths\.py would go along"):
        lesson("handout", tmp_path)


def test_no_path_of_the_teachers_machine_goes_out(tmp_path):
    place = str(tmp_path / "mine/helpers.py")
    outputs = [new_output("error", ename="E", evalue=place, traceback=[place]), new_output("stream", text=place)]
    hand_in(new_notebook(cells=[new_code_cell("f()", outputs=outputs)]), tmp_path / "mine/mine.ipynb")
    assert main(["slides", str(tmp_path / "mine"), "-o", str(tmp_path / "out")]) == 0
    for made in lesson("learner", tmp_path / "mine").notebooks["mine.ipynb"], (tmp_path / "out/mine.html").read_bytes():
        assert b"helpers.py" in made and str(tmp_path).encode() not in made


def test_a_comment_that_is_shown_as_code_stays(tmp_path):
    text = "Type `<!-- a -->`.\n\n```html\n<!-- b -->\n```"
    hand_in(new_notebook(cells=[new_markdown_cell(text)]), tmp_path / "mine.ipynb")
    assert copied(tmp_path, "handout")[0].cells[0].source == text


def test_a_text_that_windows_takes_for_a_drive(monkeypatch):
    """Windows' own rules for paths stand in for that system."""
    monkeypatch.setattr(used_files, "Path", PureWindowsPath)
    monkeypatch.setattr(used_files, "os", SimpleNamespace(path=ntpath))
    assert used_files.files_used('label = "n: "; style = "r:"', PureWindowsPath("C:/mine")) == ({}, [])


def test_the_shipped_handouts_keep_hints_replies_and_the_result():
    copy = lesson("handout")
    growth, master = nbformat.reads(copy.notebooks["05_growth.ipynb"].decode(), 4), solved("05", MASTER)
    assert copy.warnings == [] and all(tagged(growth, tag) == tagged(master, tag) != [] for tag in ("hint", "reply"))
    assert any("T(n) = 2^n - 1" in cell.source and "<details" not in cell.source for cell in growth.cells)


def test_an_exercise_that_was_copied_and_not_renamed_is_named(tmp_path):
    cells = [new_code_cell(f"{name} = ...", metadata={"tags": ["exercise"]}) for name in "aba"]
    hand_in(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    *unchecked, warning = lesson("handout", tmp_path).warnings
    assert "cell 3" in warning and "same name" in warning
    assert ["No cell tagged check" in other for other in unchecked] == [True] * 3


FILES = {
    "helper.py": "import tools.extra\nopen('inner.txt')",
    "tools/extra.py": "from . import more",
    "tools/more.py": "",
}
FILES |= dict.fromkeys(["inner.txt", "data/times.csv", "photo.png", "grades.csv", "../up.csv"], "")


@pytest.mark.parametrize(
    "source, carried, warned",
    [
        ("import helper", "helper.py inner.txt tools/extra.py tools/more.py", ""),
        ("%run tools/more.py", "tools/more.py", ""),
        ("name = './data/times.csv'", "data/times.csv", ""),
        ("(Path('data') / 'times.csv').read_text()", "data/times.csv", ""),
        ("open(os.path.join('data', 'times.csv'))", "data/times.csv", ""),
        (r"pd.read_csv('data\\times.csv'); Image.open('photo.png')", "data/times.csv photo.png", ""),
        ("print('grades.csv'); open('grades.csv', 'w'); table.to_csv('grades.csv')  # open('grades.csv')", "", ""),
        ("Path('grades.csv').write_text('x'); text = 'long ' * 9 + '\\0'", "", ""),
        ("open('../up.csv')", "", "outside the folder"),
        ("open('gone.csv')", "", "No file gone.csv"),
        ("open(f'week{n}.csv')", "", "week{n}.csv"),
        ("glob('*.csv')", "", "*.csv"),
    ],
)
def test_the_files_that_code_uses_go_along(tmp_path, source, carried, warned):
    solution = new_code_cell("open('grades.csv')", metadata={"tags": ["solution"]})
    hand_in(new_notebook(cells=[new_code_cell(source), solution]), tmp_path / "mine/own.ipynb")
    for name, text in FILES.items():
        (tmp_path / "mine" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "mine" / name).write_text(text, encoding="utf-8")
    copy = lesson("handout", tmp_path / "mine")
    assert sorted(copy.files) == carried.split()
    assert [warned in warning for warning in copy.warnings] == [True] * bool(warned)
