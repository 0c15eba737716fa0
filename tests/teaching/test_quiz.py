import re

import pytest
from bs4 import BeautifulSoup
from support.oracle import define, shortest

from hanoi_lesson.cli import main


def quiz(folder, *flags):
    return main(["quiz", "-o", str(folder), *flags])


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    assert quiz(folder, "--versions", "12", "--seed", "secret") == 0
    return [BeautifulSoup((folder / name).read_bytes(), "html.parser") for name in ("quiz.html", "key.html")]


def test_the_key_has_what_the_printed_code_gives(pages, capsys):
    for sheet, key in zip(*(page.select("article") for page in pages), strict=True):
        call, names = key.select_one("p code").text, {}
        exec(key.pre.text, names)
        result, printed = eval(call, names), capsys.readouterr().out.split()
        if key.select(".write"):
            limit = int(re.search(r"than (\d)", sheet.text)[1])
            kept = [n for n in range(10) if (n > limit if "more than" in sheet.text else n < limit)]
            function = define(key.pre.text, call.partition("(")[0])
            assert function([*range(10)]) == (len(kept) if "how many" in sheet.text else sum(kept))
            assert f"returns {result}." in sheet.text
            continue
        assert sheet.pre.text == key.pre.text and len(key.select(".meanings tr")) >= 3
        if key.select(".stack"):
            k, pegs = int(re.search(r"is move (\d)", sheet.text)[1]), eval(call[5:])[1:]
            source, target = (pegs["ABC".index(peg)] for peg in shortest(3)[k - 1][1:])
            cells = [cell.text for cell in key.select(".stack td")]
            assert key.b.text == f"{source} → {target}"
            assert cells[:4] == ["3", *pegs] and (cells[8], cells[9], cells[11]) == ("1", source, target)
        else:
            assert key.b.text == (" ".join(printed) or repr(result).replace("'", '"'))
        if key.svg:
            labels = [text.text for text in key.select("svg text")]
            assert [f"returns {eval(name, names)}" for name in labels[::2]] == labels[1::2] and len(labels) == 10


def test_nothing_of_the_key_is_in_the_quiz(pages):
    sheet, key = pages
    assert not sheet.select("b, .meanings, script") and not any(cell.text for cell in sheet.select("td"))
    assert all(len(re.findall(r"\d", tree.text)) == 1 for tree in sheet.select("svg"))
    assert all(box.text.count("\n") == 0 for box in sheet.select(".write"))
    assert "secret" in key.text and "secret" not in str(sheet)


def test_versions_are_labelled_and_neighbours_share_no_answer(pages):
    labels = [[span.text for span in page.select("header span:last-child")] for page in pages]
    assert labels[0] == labels[1] and len({*labels[0]}) == 12 and len(labels[0]) == 24
    answers = [answer.text for answer in pages[1].select("b")]
    assert len(answers) == 72 and all(a != b for a, b in zip(answers, answers[6:]))


def test_a_quiz_is_replaced_only_by_itself(tmp_path, capsys):
    assert quiz(tmp_path) == 0
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    seed = re.search(r"--seed (\d+)", before[tmp_path / "key.html"].decode())[1]
    assert [quiz(tmp_path, *flags) for flags in ([], ["--seed", seed, "--versions", "2"], ["--seed", seed])] == [
        2,
        2,
        0,
    ]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before and "-o" in capsys.readouterr().err
    (tmp_path / "quiz.html").unlink()
    (tmp_path / "key.html").rename(tmp_path / "key.pdf")
    assert quiz(tmp_path) == 2


@pytest.mark.parametrize("count", ["0", "201"])
def test_the_limit(tmp_path, capsys, count):
    assert quiz(tmp_path / "new", "--versions", count) == 2 and "1 to 200" in capsys.readouterr().err
    assert not (tmp_path / "new").exists()
