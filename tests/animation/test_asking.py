"""The questions of `step_through(ask=True)`, as the page carries them."""

import json
import re

import pytest
from cases.recursions import RECURSIONS, fresh
from support.oracle import LESSON, define

from hanoi_lesson import step_through, trace

COUNTDOWN = """
def f(n):
    if n == 0:
        print("Go!")
    else:
        print("before", n)
        f(n - 1)
        print(f"after {n}")"""
ODD_RUNS = {
    "generator": "def f(n):\n    if n:\n        yield from f(n - 1)\n        yield n",
    "crash": "def f(n):\n    return 1 // n + f(n - 1)",
    "caught": "def f(n):\n    try:\n        return 1 // n + f(n - 1)\n    except TypeError:\n        return 0",
    "caught below": "def f(n):\n    x = 1 // n\n    try:\n        f(n - 1)\n    except Exception:\n        return x",
    "endless": "def f(n):\n    return f(n - 1)",
    "no return": "def f(n):\n    if n == 1:\n        return 1\n    n * f(n - 1)",
    "many calls": "def f(n):\n    return n < -9 or f(n - 1) + f(n - 1)",
    "comprehension": "def f(n):\n    return sum(f(k) for k in range(n)) + 1",
    "lambda": "f = lambda n: n and n + f(n - 1)",
    "huge": "def f(n):\n    return [0] if n == 0 else f(n - 1) * (n * 100)",
    "keywords": "def f(n, *more, k=1):\n    return n and f(n - 1, n, k=k + 1) + k",
}


def questions(run, **options):
    """Each question, with its right choice and the replies to the others."""
    page = step_through(run, ask=True, **options).to_html()
    scene = json.loads(re.search(r'\}\)\((\{"svg".*)\)</script>', page, re.DOTALL)[1])
    return [
        (scene["steps"][int(at)][0], choices[right][0], dict(choices[:right] + choices[right + 1 :]))
        for at, (choices, right) in scene.get("votes", {}).items()
    ]


def assert_well_formed(asked):
    for question, right, wrong in asked:
        assert question.endswith("?") and 1 <= len(wrong) <= 3 and right not in wrong
        assert all(reply.endswith(".") for reply in wrong.values())


@pytest.mark.parametrize("name", RECURSIONS)
def test_there_is_a_question_for_each_call_but_the_first_and_for_each_return(name):
    run = trace(*fresh(name))
    asked = questions(run)
    assert len(asked) == 2 * len(run.calls) - 1
    assert_well_formed(asked)


@pytest.mark.parametrize("name", ODD_RUNS)
@pytest.mark.parametrize("panels", [None, ["tree"]])
def test_any_run_that_can_be_traced_can_be_asked_about(name, panels):
    asked = questions(trace(define(ODD_RUNS[name], "f"), 3), panels=panels)
    assert len(asked) >= 2
    assert_well_formed(asked)


def test_a_function_with_no_source_and_a_built_in():
    exec("def f(n):\n    return n and n + f(n - 1)", names := {})
    assert [right for _, right, _ in questions(trace(names["f"], 2))] == ["f(1)", "f(0)", "0", "1", "3"]
    assert step_through(trace(len, "ab"), ask=True).captions == step_through(trace(len, "ab")).captions


def test_the_wrong_results_are_those_of_the_misconceptions():
    *_, (question, right, wrong) = questions(trace(*fresh("factorial")))
    assert (question, right) == ("factorial(3) returned 6. What does factorial(4) return?", "24")
    assert "was given" in wrong["12"] and "factorial(1) returned" in wrong["1"] and "factorial(3)" in wrong["6"]


def test_what_is_printed_on_the_way_back():
    question, right, wrong = questions(trace(define(COUNTDOWN, "f"), 2))[2]
    assert (question, right) == ("f(0) ends now. What is printed next?", "after 1")
    assert set(wrong) == {"after 0", "after 2", "Nothing: the run is over"}


def test_a_forgotten_return_gives_none():
    assert questions(trace(define(ODD_RUNS["no return"], "f"), 2))[-1][1] == "None"


def test_a_value_that_equals_the_right_one_is_never_a_wrong_choice():
    source = "def f(n):\n    return 2 if n == 0 else f(n - 1) / 1"
    _, right, wrong = questions(trace(define(source, "f"), 1))[-1]
    assert right == "2.0" and "2" not in wrong


def test_a_call_that_the_cache_answers_is_not_said_to_be_missing():
    source = "import functools\n@functools.cache\ndef f(n):\n    return n and f(n - 1) + f(n // 9)"
    function = define(source, "f")
    function(1)
    assert not any("first calls" in text for _, _, wrong in questions(trace(function, 2)) for text in wrong)


def test_the_roles_of_a_solver():
    _, right, wrong = questions(trace(define(LESSON), 3, *"XYZ"))[0]
    assert right == "source X, auxiliary Z, target Y"
    assert "by position" in wrong["source X, auxiliary Y, target Z"]
    assert "other recursive call" in wrong["source Y, auxiliary X, target Z"]


def test_asking_does_not_run_the_function_again():
    function = define("runs = []\ndef f(n):\n    runs.append(n)\n    return n and n + f(n - 1)", "f")
    questions(trace(function, 2))
    assert function.__globals__["runs"] == [2, 1, 0]


def test_the_right_choice_has_no_favourite_place():
    page = step_through(trace(fresh("fib")[0], 7), ask=True).to_html()
    places = re.findall(r'"\]\],(\d)\]', page)
    assert len(places) == 81 and max(map(places.count, "0123")) < 81 / 2


def test_the_still_and_the_plain_text_stop_at_the_first_question():
    shown = step_through(trace(*fresh("factorial")), ask=True)._repr_mimebundle_()
    assert "Which call comes next? (a) " in shown["text/plain"] and "24" not in shown["text/plain"]
