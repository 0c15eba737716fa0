"""Drills, held against plain runs of their code."""

import re
from functools import cache
from random import Random

import pytest
from support.drill_answers import plain_answer

from hanoi_lesson import new_question
from hanoi_lesson.drills.program import Program
from hanoi_lesson.drills.question import Question
from hanoi_lesson.drills.topics import TOPICS


@cache
def questions(topic):
    return [new_question(topic, seed=seed) for seed in range(200)]


@pytest.mark.long
@pytest.mark.parametrize("topic", TOPICS)
def test_the_right_answer_passes_and_each_misconception_gets_its_reply(topic):
    for question in questions(topic):
        right = plain_answer(question, repr(question))
        assert question.check(right) and question.mistakes()
        for wrong, idea in question.mistakes():
            verdict = question.check(wrong)
            assert verdict.problem == "wrong-answer" and idea.reply in str(verdict)
            assert not re.search(r"\d", str(verdict))
    assert "Step through this run" in verdict._repr_mimebundle_()["text/html"]


@pytest.mark.long
@pytest.mark.parametrize("topic", ["result", "prints", "calls", "depth"])
def test_two_hundred_seeds_give_many_questions_in_many_shapes(topic):
    shapes = {(re.match(r"def f\((\w+)", q.code)[1], q.code.count("f("), q.code.count("\n")) for q in questions(topic)}
    assert len({(q.code, q.call) for q in questions(topic)}) >= 100 and len(shapes) >= 6
    assert {shape[0] for shape in shapes} == {"n", "word", "items"} and {shape[1] for shape in shapes} == {2, 3}


def asked(topic, code, call):
    return Question(topic, Program(code, call), Random(0))


BOTH = "def f(n):\n    if n > 0:\n        print(n)\n        f(n - 1)\n        print(10 * n)"
TWO = "def f(n):\n    if n > 0:\n        f(n - 1)\n        print(n)\n        f(n - 1)"
SUM = "def f(n):\n    if n == 0:\n        return 5\n    rest = f(n - 1)\n    return 2 * rest + n"


@pytest.mark.parametrize(
    "topic, code, given, words",
    [  # each worked by hand, for f(3)
        ("prints", BOTH, "3 2 1", "stop at the base case"),
        ("prints", BOTH, "3 30 2 20 1 10", "as in a loop"),
        ("prints", BOTH, "3 2 1 0 0 0", "one variable"),
        ("prints", BOTH, "3 30", "first step"),
        ("prints", TWO, "3 2 2 1 1 1 1", "together"),
        ("prints", TWO, "", "stop at the base case"),
        ("result", SUM, 5, "stop at the base case"),
        ("result", SUM, 57, "as in a loop"),
        ("result", SUM, 40, "one variable"),
        ("result", SUM, 7, "first step"),
        ("result", SUM, 1000, "once more"),
        ("depth", TWO, 15, "together"),
        ("calls", TWO, 7, "leave out some calls"),
    ],
)
def test_wrong_ideas(topic, code, given, words):
    assert str(asked(topic, code, "f(3)").check(given)).count(words) == 1


def test_the_callers_own_pegs():
    question = new_question("roles", seed=1)
    n, *pegs = eval(question.call.removeprefix("hanoi"))
    assert "by position" in str(question.check(n - repr(question).count("line "), *pegs))


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("topic", TOPICS)
def test_each_level_asks_what_it_promises(topic, level):
    for seed in range(12):
        question = new_question(topic, seed=seed, level=level)
        right = plain_answer(question, repr(question))
        assert question.check(right) and question.mistakes()
        assert all(question.check(wrong).problem == "wrong-answer" for wrong, _ in question.mistakes())
        steps = re.findall(r"\bf\((.*?)\)", question.code)[1:]
        if topic == "roles":
            assert int(question.call[6]) - right[0] == level
        elif topic == "move":
            k = int(re.search(r"is move (\d+)", repr(question))[1])
            assert int(question.call[6]) - (k & -k).bit_length() == level  # the ruler sequence gives the disk
        else:
            assert (len(steps), steps == ["n - 1"]) == {1: (1, True), 2: (1, False), 3: (2, False)}[level]


@pytest.mark.parametrize("level", [0, 4, "1", 1.5, True])
def test_a_level_that_there_is_not(level):
    with pytest.raises((TypeError, ValueError), match="level"):
        new_question("result", level=level)


def test_a_seed_with_no_level_gives_the_question_of_release_0_2():
    assert (
        new_question("roles", seed=1).call
        == new_question("roles", seed=1, level=None).call
        == 'hanoi(4, "P", "R", "Q")'
    )
    assert new_question("result", seed=11).call == "f(5)"


@pytest.mark.parametrize(
    "given, words",
    [("3 P R Q", "a caller"), ("3 R P Q", "smaller n"), ("2 P Q R", "other recursive call"), ("2 P R Q", "position")],
)
def test_the_ordinary_mistakes_in_roles(given, words):
    question = new_question("roles", seed=1, level=1)
    assert 'hanoi(3, "P", "R", "Q") makes a call on line 7' in repr(question)
    assert words in str(question.check(given)) and question.check("2 R P Q")


def test_a_question_that_a_misconception_gets_right_is_not_asked():
    assert not asked("result", SUM.replace("2 * ", ""), "f(3)").is_worth_asking()
    assert asked("result", SUM, "f(3)").is_worth_asking()


@pytest.mark.parametrize(
    "given, ok",
    [(g, True) for g in ("1 2 1", [1, 2, 1], (1, 2, 1), "1\n2\n1\n", ["1", "2", "1"], "[1, 2, 1]", "１，２，１", 121)]
    + [(g, False) for g in ("1 2", "1 2 1 1", {1, 2}, "1 -2 1", "1.2 1", None, len, "1" * 10**7)],
    ids=lambda value: repr(value)[:20],
)
def test_answers_as_people_type_them(given, ok):
    assert asked("prints", TWO, "f(2)").check(given).ok == ok


def test_pegs_as_people_type_them_and_answers_that_cannot_be_judged():
    question = new_question("move", seed=3)
    a, b = plain_answer(question, repr(question))
    assert all(map(question.check, [[a, b], a + b, f"{a} -> {b}", f"from {a.lower()} to {b.lower()}"]))
    assert [question.check(given).problem for given in (..., a, (b, a))] == ["no-moves", "unreadable", "wrong-answer"]


def test_a_question_made_without_a_seed_can_be_made_again():
    question = new_question(" Result")
    assert repr(new_question("result", seed=question.seed)) == repr(question)


def test_an_unknown_topic_gets_the_list():
    with pytest.raises(ValueError, match='"result", "prints", "calls", "depth", "roles", "move"'):
        new_question("print")
