"""Notebooks of earlier releases still run and are marked, and this release's are not mixed with them."""

import shutil

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from support.handing_in import hand_in, solved, tagged
from support.releases import released

from hanoi_lesson.cli import main
from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching.notebooks import notebooks_in

VERSIONS = ["0.1", "0.1-practice", "0.2", "0.3", "0.3/zh"]
ANOTHER_VERSION = "another version of the lesson"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The status of a command and all that it said. JupyterLab only says its flags."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")
    monkeypatch.setattr(LabApp, "launch_instance", lambda flags: print(*flags))
    return lambda command: (main(command.split()), "".join(capsys.readouterr()))


def notebooks(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.ipynb")}


def hand_in_all(version, tmp_path):
    """Every notebook of that release, solved. Gives the number of exercises in each."""
    works = {path.name: solved(path.stem, path.parent) for path in notebooks_in(released(version, tmp_path / "old"))}
    for name, work in works.items():
        hand_in(work, tmp_path / "in" / name)
    return [str(len(tagged(work, "exercise"))) for work in works.values()]


@pytest.mark.long
@pytest.mark.parametrize("version", VERSIONS)
def test_with_its_own_folder_every_cell_runs_and_every_solution_earns_its_point(mark, tmp_path, version):
    counts = hand_in_all(version, tmp_path)
    rows = mark("--from", "old", "--lang", "en").values()
    assert [(row["total"], row["out of"], row["what went wrong"]) for row in rows] == [(n, n, "") for n in counts]


@pytest.mark.long
@pytest.mark.parametrize("version", VERSIONS)
def test_without_its_folder_perfect_work_has_full_marks(mark, tmp_path, capsys, version):
    counts = hand_in_all(version, tmp_path)
    rows = mark().values()
    assert all(row["total"] == row["out of"] != "0" for row in rows) and "give --from" in capsys.readouterr().err
    if version != "0.1":  # some of its exercises have gone
        assert [(row["total"], row["what went wrong"]) for row in rows] == [(count, "") for count in counts]


def test_old_work_is_marked_for_what_it_had_and_for_no_more(mark, tmp_path):
    old = released("0.3", tmp_path / "old")
    work = solved("03", old, backwards="def backwards(word):\n    return word", worth="def worth(box):\n    ...")
    work.cells += map(new_code_cell, ["first_call = 1", "def total(row):\n    return sum(row)"])
    hand_in(work, tmp_path / "in/a.ipynb")
    marks = {name: value for name, value in mark()["a.ipynb"].items() if value in ("0", "1")}
    assert marks == {"second_call": "1", "other_order": "1", "backwards": "0", "how_many": "1", "worth": "0"}


@pytest.mark.long
def test_an_old_answer_may_use_one_that_is_now_in_another_notebook(mark, tmp_path):
    depth = "def depth(box):\n    return 1 + largest([0] + [depth(item) for item in box]) if type(box) is list else 0"
    hand_in(solved("08", released("0.3", tmp_path / "old"), depth=depth), tmp_path / "in/a.ipynb")
    assert mark("--only", "depth", "largest")["a.ipynb"]["total"] == "2"


def test_work_on_this_version_is_still_charged_for_an_exercise_that_was_deleted(mark, tmp_path, capsys):
    work = solved("05")
    del work.cells[work.cells.index(tagged(work, "exercise")[-1]) - 1 :]
    work.cells[0].source += "\n\nBy Li Lei. See [my notes](notes.ipynb)."
    hand_in(work, tmp_path / "in/a.ipynb")
    row = mark()["a.ipynb"]
    assert (row["total"], row["out of"]) == ("3", "4") and ANOTHER_VERSION not in capsys.readouterr().err


@pytest.mark.parametrize(
    "version, folder, command",
    [
        ("0.1", "hanoi-lesson", "start"),
        ("0.3/zh", "hanoi-lesson-zh", "start --lang zh"),
        ("0.3", "mine", "start mine"),
        ("0.3", "mine", "start mine --lang zh"),
        ("0.3/zh", "mine", "start mine --lang en"),
        ("0.3/zh", "mine/zh", "start mine"),
    ],
)
def test_start_opens_an_old_folder_and_adds_nothing(run, tmp_path, version, folder, command):
    before = notebooks(released(version, tmp_path / folder))
    status, said = run(command)
    assert status == 0 and notebooks(tmp_path) == before and said.count(str(tmp_path / folder)) == 3
    assert f"root_dir={tmp_path / folder} --LabApp.default_url=/lab/tree/01_the_legend.ipynb" in said


def test_the_advice_of_start_gets_the_new_notebooks(run, tmp_path):
    for path in notebooks_in(old := released("0.3", tmp_path / "hanoi-lesson"))[1:]:
        path.unlink()  # the one that is left has the same name in both versions
    assert "rename that folder" in run("start")[1] and len(notebooks_in(old)) == 1
    old.rename(tmp_path / "earlier")
    assert ANOTHER_VERSION not in run("start")[1] and len(notebooks_in(old)) == len(notebooks_in(MASTER))


@pytest.mark.parametrize(
    "version, folder, command",
    [
        ("0.1", "mine", "copy mine"),
        ("0.3", "mine", "copy mine --learner --with-package"),
        ("0.3", "mine", "copy mine --lang zh"),
        ("0.3", "mine", "copy mine/zh --lang zh"),
        ("0.3/zh", "mine", "copy mine"),
        ("0.3/zh", "mine/zh", "copy mine"),
    ],
)
def test_copy_adds_nothing_to_an_old_folder(run, tmp_path, version, folder, command):
    released(version, tmp_path / folder)
    before = sorted(tmp_path.rglob("*"))
    status, said = run(command)
    assert status == 2 and said.count("\n") == 1 and sorted(tmp_path.rglob("*")) == before


@pytest.mark.long
def test_old_handouts_may_go_out_week_by_week_but_not_beside_new_ones(run, tmp_path):
    for week, path in enumerate(notebooks_in(released("0.3", tmp_path / "old"))[:2]):
        (tmp_path / f"week{week}").mkdir()
        shutil.copy(path, tmp_path / f"week{week}")
        assert run(f"copy handout --from week{week} --no-solutions") == (0, "Wrote 1 notebook to handout.\n")
    assert "copy to a new folder" in run("copy handout --no-solutions")[1]
    assert ANOTHER_VERSION not in run("start handout")[1] and len(notebooks_in(tmp_path / "handout")) == 2
    assert run("copy new --no-solutions")[0] == 0 and run("copy new --from week1 --no-solutions")[0] == 2


def test_a_renamed_copy_and_a_link_to_ones_own_notebook_are_no_other_version(run, tmp_path):
    hand_in(new_notebook(cells=[new_markdown_cell("[Next](21_more.ipynb)")]), tmp_path / "mine/20_extra.ipynb")
    (work := solved("02")).cells.append(new_markdown_cell("[Extra](20_extra.ipynb)"))
    hand_in(work, tmp_path / "mine/02_mine.ipynb")
    assert run("copy mine") == (0, f"Wrote {len(notebooks_in(MASTER))} notebooks to mine.\n")


@pytest.mark.long
@pytest.mark.parametrize("version", ["0.1", "0.3"])
def test_an_old_folder_gives_decks_and_handouts(run, tmp_path, version):
    names = [path.stem for path in notebooks_in(released(version, tmp_path / "mine"))]
    for command in "slides mine", "slides mine --lecture --no-answers", "copy handout --from mine --no-solutions":
        assert run(command)[0] == 0
    for folder in "slides", "handout":
        assert sorted(path.stem for path in (tmp_path / folder).iterdir()) == names


@pytest.mark.parametrize("command", ["copy out --from mine", "slides mine/04_growth.ipynb"])
def test_the_cells_that_cannot_be_translated_are_named(run, tmp_path, command):
    cells = nbformat.read(released("0.3", tmp_path / "mine") / "04_growth.ipynb", 4).cells
    status, said = run(f"{command} --lang zh")
    (line,) = (line for line in said.splitlines() if "04_growth.ipynb" in line and "/" not in line)
    assert status == 0 and f", {len(cells)}" in line  # it links to the next notebook


def test_an_old_folder_that_has_both_languages_needs_no_translating(run, tmp_path):
    released("0.3", tmp_path / "mine")
    chinese = released("0.3/zh", tmp_path / "mine/zh")
    assert run("copy out --from mine --lang zh")[1].count("\n") == 1
    assert sorted(notebooks(tmp_path / "out").values()) == sorted(notebooks(chinese).values())
