"""Drills, held against plain runs of their code."""

import re
import sys
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from random import Random

import pytest

from hanoi_lesson import new_question
from hanoi_lesson.drills.program import Program
from hanoi_lesson.drills.question import TOPICS, Question


def plain_answer(question, text):
    """The answer to the question in this text, from a run under Python's own profiler hook."""
    names, stack, calls, printed = {}, [], [], StringIO()
    exec(question.code, names)
    code = names[question.call.partition("(")[0]].__code__

    def watch(frame, event, _):
        if frame.f_code is code and event == "call":
            stack.append(frame.f_back.f_lineno)
            calls.append((stack[1:], tuple(frame.f_locals.values())))
        elif frame.f_code is code and event == "return":
            stack.pop()

    with redirect_stdout(printed):
        sys.setprofile(watch)
        try:
            result = eval(question.call, names)
        finally:
            sys.setprofile(None)
    lines = printed.getvalue().splitlines()
    if question.topic == "roles":
        return next(given for path, given in calls if path == [*map(int, re.findall(r"line (\d)", text))])
    if question.topic == "move":
        return tuple(lines[int(re.search(r"is move (\d+)", text)[1]) - 1].split()[1:])
    assert len(calls) <= 9 and len(lines) <= 8
    depth = 1 + max(len(path) for path, _ in calls)
    return {"result": result, "prints": lines, "calls": len(calls), "depth": depth}[question.topic]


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
