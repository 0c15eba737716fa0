"""A folder holds work with answers or work without, and neither language displaces the other."""

import re

import pytest

from hanoi_lesson.cli import main

WITH = ["copy post", "copy post --learner", "slides --lecture -o post", "quiz -o post"]
WITHOUT = ["copy post --no-solutions", "slides --lecture --no-answers -o post"]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda command: main(command.split())


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.long
@pytest.mark.parametrize("flag", ["", " --lang zh"])
@pytest.mark.parametrize("pair", [(a, b) for a in WITH for b in WITHOUT] + [(b, a) for a in WITH for b in WITHOUT])
def test_a_folder_never_gets_both_kinds(run, tmp_path, capsys, pair, flag):
    assert run(pair[0]) == 0
    before = contents(tmp_path)
    assert run(pair[1] + flag) == 2 and contents(tmp_path) == before and "post" in capsys.readouterr().err


def test_answers_in_the_other_languages_subfolder_count_too(run):
    assert [run("slides --lecture -o post/zh --lang zh"), run(WITHOUT[0])] == [0, 2]


def test_answers_go_into_no_subfolder_of_handouts(run):
    assert [run(WITHOUT[0]), run("quiz -o post/quiz"), run("quiz")] == [0, 2, 0]
    assert [run("quiz -o other/week/quiz"), run("copy other --no-solutions")] == [0, 2]


def test_handouts_and_questions_may_share_a_folder(run):
    assert [run(command) for command in WITHOUT * 2] == [0] * 4


def test_an_old_pdf_never_stays_beside_a_new_deck_with_no_answers(run, tmp_path, capsys):
    (tmp_path / "post").mkdir()
    (tmp_path / "post/lecture.pdf").write_bytes(b"%PDF with answers")
    assert run(WITHOUT[1]) == 2 and [*contents(tmp_path)] == ["post/lecture.pdf"]
    assert "lecture.pdf is older" in capsys.readouterr().err


@pytest.mark.parametrize("first, second", [("en", "zh"), ("zh", "en")])
@pytest.mark.parametrize("command", ["slides --lecture -o post", "quiz --seed 7 --versions 3 -o post"])
def test_each_language_keeps_its_own_files(run, tmp_path, command, first, second):
    assert run(f"{command} --lang {first}") == 0
    before = contents(tmp_path / "post")
    assert [run(f"{command} --lang {code}") for code in (second, first, second)] == [0, 0, 0]
    after = contents(tmp_path / "post")
    assert {*after} == {*before, *(f"{second}/{name}" for name in before)}
    assert all(f'<html lang="{first}'.encode() in after[name] for name in before)


def test_a_seed_gives_the_same_versions_in_both_languages(run, tmp_path):
    assert run("quiz --seed 7 --versions 9") == run("quiz --seed 7 --versions 9 --lang zh") == 0
    pages = [(tmp_path / name).read_text(encoding="utf-8") for name in ("quiz/key.html", "quiz/zh/key.html")]
    english, chinese = (re.findall(r"(?s) \d{4}(?=[)）])|<pre.*?</pre>", page) for page in pages)
    assert english == chinese and len(english) == 9 * (3 + 7)
