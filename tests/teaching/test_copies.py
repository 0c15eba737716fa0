"""Handouts from a teacher's own version."""

import nbformat
import pytest
from cases import own_slides
from nbformat.v4 import new_code_cell, new_notebook, new_output
from support.handing_in import hand_in, solved, tagged

from hanoi_lesson import check_answer
from hanoi_lesson.cli import main
from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching.copies import lesson


def test_the_pictures_beside_a_notebook_go_with_it(tmp_path, capsys):
    mine = own_slides.write(tmp_path).parent
    (mine / "marks.csv").write_bytes(b"private")
    (tmp_path / "deep").mkdir()
    assert main(["copy", str(tmp_path / "deep/out"), "--from", str(mine), "--no-solutions"]) == 0
    assert {path.name for path in (tmp_path / "deep").rglob("*.*")} == {"own.ipynb", "my photo.png", "汉诺塔.png"}
    assert "cell 6 (“Files”): The picture ../images/up.png is outside" in capsys.readouterr().err


@pytest.mark.parametrize("prefix", ["01", "02", "05", "08"])
def test_each_answer_left_in_an_exercise_is_named(tmp_path, prefix):
    hand_in(notebook := solved(prefix), tmp_path / "mine.ipynb")
    numbers = [notebook.cells.index(cell) + 1 for cell in tagged(notebook, "exercise")]
    assert [int(warning.split()[2]) for warning in lesson("handout", tmp_path).warnings] == numbers
    assert lesson("full", tmp_path).warnings == []


@pytest.mark.parametrize(
    "source, expected, warned",
    [("mine = ...", "", 0), ("mine = 3", "", 1), ("mine = 3", 3, 1), ("mine = 3", 4, 0)],
)
def test_an_exercise_of_the_teachers_own(tmp_path, source, expected, warned):
    outputs = [new_output("display_data", check_answer(3, expected)._repr_mimebundle_() if expected else {})]
    cells = [new_code_cell(source, metadata={"tags": ["exercise"]})]
    cells += [new_code_cell("check_answer(mine, 4)", metadata={"tags": ["check"]}, outputs=outputs)]
    hand_in(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    copy = lesson("handout", tmp_path)
    assert len(copy.warnings) == warned
    assert nbformat.reads(copy.notebooks["mine.ipynb"].decode(), 4).cells[1].metadata.jupyter.source_hidden


def test_the_shipped_handouts_keep_hints_replies_and_the_result():
    copy = lesson("handout")
    growth, master = nbformat.reads(copy.notebooks["04_growth.ipynb"].decode(), 4), solved("04", MASTER)
    assert copy.warnings == [] and all(tagged(growth, tag) == tagged(master, tag) != [] for tag in ("hint", "reply"))
    assert any("T(n) = 2^n - 1" in cell.source and "<details" not in cell.source for cell in growth.cells)


def test_an_exercise_that_was_copied_and_not_renamed_is_named(tmp_path):
    cells = [new_code_cell(f"{name} = ...", metadata={"tags": ["exercise"]}) for name in "aba"]
    hand_in(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    (warning,) = lesson("handout", tmp_path).warnings
    assert "cell 3" in warning and "same name" in warning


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
