import math
import re
from itertools import pairwise

import pytest
from bs4 import BeautifulSoup
from support.oracle import define, shortest

from hanoi_lesson.cli import main

ORDINALS = {"first": 1, "third": 3, "fifth": 5, "seventh": 7}
TASKS = {
    "how many": lambda row, k: sum(n > k for n in row),
    "the sum": lambda row, k: sum(n for n in row if n < k),
    "multiplies": lambda row, k: math.prod(n for n in row if n != k),
    "a list of": lambda row, k: [n for n in row if n > k],
    "number above": lambda row, k: [min(n, k) for n in row],
    "a star": lambda word, letter: word.replace(letter, "*"),
    "twice": lambda word, letter: word.replace(letter, 2 * letter),
    "score": lambda word, letter: len(word) + 2 * word.count(letter),
}


def quiz(folder, *flags):
    return main(["quiz", "-o", str(folder), *flags])


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    assert quiz(folder, "--versions", "40", "--seed", "secret") == 0
    return [BeautifulSoup((folder / name).read_bytes(), "html.parser") for name in ("quiz.html", "key.html")]


def test_the_key_has_what_the_printed_code_gives(pages, capsys):
    for sheet, key in zip(*(page.select("article") for page in pages), strict=True):
        call, names = key.select_one("p code").text, {}
        exec(key.pre.text, names)
        result, printed = eval(call, names), capsys.readouterr().out.split()
        if key.select(".write"):
            function = define(key.pre.text, call.partition("(")[0])
            (truth,) = (truth for words, truth in TASKS.items() if words in sheet.text)
            given = eval(re.search(r'(?:than|not|above|letter) (\d|"\w")', sheet.text)[1])
            for items in ["", "tomatoes in oil"] if isinstance(given, str) else [[], [*range(1, 10), 4]]:
                assert function(items) == truth(items, given)
            assert f"returns {result!r}.".replace("'", '"') in sheet.text
            continue
        assert sheet.pre.text == key.pre.text and len(key.select(".meanings tr")) >= 3
        if key.select(".stack"):
            k, pegs = ORDINALS[re.search(r"is the (\w+) move", sheet.text)[1]], eval(call[5:])[1:]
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
    assert labels[0] == labels[1] and len({*labels[0]}) == 40 and len(labels[0]) == 80
    answers = [answer.text for answer in pages[1].select("b")]
    assert len(answers) == 240 and all(a != b for a, b in zip(answers, answers[6:]))


def test_each_version_has_points_a_total_a_time_and_a_place_for_a_student_number(pages):
    first, second, *_ = pages[0].select("section")
    points = [int(worth.text.split()[0]) for page in (first, second) for worth in page.select("h2 small")]
    assert len(points) == 7 and f"25 minutes. Total: {sum(points)} points." in first.text
    assert "Student number:" in first.text


def test_the_key_opens_with_a_grid_that_agrees_with_its_pages(pages):
    key = pages[1]
    rows = [[cell.text for cell in row.select("td")] for row in key.body.find().select("tr")[1:]]
    assert [answer for row in rows for answer in row[:6]] == [answer.text for answer in key.select("b")]
    names = [row[6] for row in rows]
    assert len({*names}) == len(TASKS) and all(a != b for a, b in pairwise(names))
    assert not re.search(r"\d / \d|move \d", key.text)


def test_the_second_call_of_question_4_always_makes_a_difference(pages, capsys):
    for question in pages[0].select("article")[3::7]:
        printed = []
        for code in question.pre.text, question.pre.text.rpartition("\n")[0]:
            exec(f"{code}\n{question.select_one('p code').text}", {})
            printed.append(capsys.readouterr().out)
        assert printed[0] != printed[1]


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
