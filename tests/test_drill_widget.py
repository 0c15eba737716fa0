"""`drill`, worked through its box and its buttons."""

import ast
import re
from html import unescape
from types import SimpleNamespace

import pytest
from support.drill_answers import plain_answer

from hanoi_lesson import drill
from hanoi_lesson.drills.topics import TOPICS


class Reader:
    def __init__(self, topic):
        self.topic = topic
        self.widget = drill(topic)
        self.progress, self.asked, row, self.output = self.widget.children
        self.box, self.check, self.next = row.children

    def right_answer(self):
        """It is worked out from what the page shows."""
        code, call, words = re.search(r"(?s)<pre>(.*)</pre>.*<code>(.*)</code>(.*?)</p>", self.asked.value).groups()
        code = re.sub(r"(?m)^[ \d]\d  ", "", unescape(code))
        return plain_answer(SimpleNamespace(topic=self.topic, code=code, call=unescape(call)), words)

    def verdicts(self):
        return [output["data"]["text/plain"] for output in self.output.outputs]

    def answer(self, text):
        self.box.value = str(text)
        self.check.click()
        (verdict,) = self.verdicts()
        return verdict

    def level(self):
        return int(re.search(r"Level (\d)", self.progress.value)[1])


@pytest.mark.parametrize("topic", TOPICS)
def test_it_climbs_after_three_right_answers_and_repeats_no_question(topic):
    reader = Reader(topic)
    seen = []
    levels = []
    for _ in range(10):
        seen.append(reader.asked.value)
        levels.append(reader.level())
        assert reader.answer(reader.right_answer()) == "Right."
        reader.next.click()
        assert reader.verdicts() == [] and reader.box.value == ""
    assert levels == [1, 1, 1, 2, 2, 2, 3, 3, 3, 3] and len(set(seen)) == 10


def test_only_a_first_answer_counts_and_one_that_cannot_be_read_is_no_answer():
    reader = Reader("result")
    for first_try in "right", "right", "999", "right", "", "f(2) = ?":
        if first_try != "right":
            assert not reader.answer(first_try).startswith("Right")
        for _ in range(3):
            reader.answer(reader.right_answer())
        assert reader.level() == 1
        reader.next.click()
    assert reader.level() == 2


def test_a_wrong_answer_can_be_stepped_through_and_its_verdict_goes_when_the_answer_changes():
    reader = Reader("prints")
    assert "stop at the base case" in reader.answer(9)
    assert "Step through this run" in reader.output.outputs[0]["data"]["text/html"]
    reader.box.value = "9 2"
    assert reader.verdicts() == []


@pytest.mark.parametrize(
    "text", ['"', "[1,", "“１２”", "（１２）", "import os", "<b>", "\\", "十二", "9" * 10**5], ids=len
)
def test_nothing_that_is_typed_raises(text):
    assert Reader("result").answer(text).startswith("Right") == ("１２" in text)


def test_when_the_easy_questions_are_used_up_harder_ones_follow():
    reader = Reader("calls")
    seen = set()
    while reader.level() == 1:
        assert reader.asked.value not in seen
        seen.add(reader.asked.value)
        reader.next.click()
    assert len(seen) >= 25


def test_the_still_is_the_first_question():
    shown = drill("result")._repr_mimebundle_()
    assert "Run its cell" in shown["text/html"] and "<pre>def f(n)" in shown["text/html"]
    ast.parse(shown["text/plain"].partition("\n\n")[0])
    assert shown["text/plain"] == drill("result")._repr_mimebundle_()["text/plain"]


def test_an_unknown_topic():
    with pytest.raises(ValueError, match="The topics are"):
        drill("results")


def press_enter(reader, text):
    """In the order that the browser sends them."""
    reader.box._handle_custom_msg({"event": "submit"}, [])
    reader.box.value = str(text)


def streak(reader):
    return int(re.search(r"in a row: (\d)", reader.progress.value)[1])


def test_a_draft_that_was_left_in_the_box_is_no_try():
    reader = Reader("result")
    reader.box.value = "999"
    press_enter(reader, reader.right_answer())
    assert reader.verdicts() == ["Right."] and streak(reader) == 1


def test_a_draft_that_is_left_a_while_after_enter_is_no_try(monkeypatch):
    reader = Reader("result")
    press_enter(reader, "")
    monkeypatch.setattr("hanoi_lesson.drills.widget.monotonic", lambda: float("inf"))
    reader.box.value = "999"
    assert reader.verdicts() == []
    assert reader.answer(reader.right_answer()) == "Right." and streak(reader) == 1


@pytest.mark.parametrize("give", [press_enter, Reader.answer])
def test_a_wrong_answer_that_was_checked_is_a_try(give):
    reader = Reader("result")
    give(reader, 999)
    press_enter(reader, reader.right_answer())
    assert reader.verdicts() == ["Right."] and streak(reader) == 0
