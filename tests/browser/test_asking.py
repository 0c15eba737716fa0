"""The player that asks, answered as a reader would. The right answers come from plain runs, or were worked by hand."""

import re
import sys

import nbformat
import pytest
from cases.recursions import FIB
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from support.oracle import LESSON, define

from hanoi_lesson import step_through, trace
from hanoi_lesson.cli import main

pytestmark = pytest.mark.long
SEEN = """() => [...document.querySelectorAll(".hanoi-stage text")]
  .filter(text => getComputedStyle(text).visibility === "visible").map(text => text.textContent)"""
KEPT = """
def f(n):
    if n <= 1:
        return 11
    result = 3 * f(n - 1) + f(n - 2) + n
    return result"""


def choices(page):
    return page.get_by_role("group", name="Choices").get_by_role("button")


def choice(page, text):
    return choices(page).filter(has_text=re.compile(rf"\) {re.escape(text)}$"))


def caption(page):
    return page.locator(".hanoi-caption").inner_text()


def to_the_question(page):
    page.locator(".hanoi-player").press("End")


def plain_run(function, n):
    """Each call but the first, and each returned value, in order."""
    events = []

    def watch(frame, event, value):
        if frame.f_code is function.__code__ and event in ("call", "return"):
            events.append(f"{function.__name__}({frame.f_locals['n']})" if event == "call" else repr(value))

    sys.setprofile(watch)
    function(n)
    sys.setprofile(None)
    return events[1:]


def test_each_call_and_each_return_is_asked_for_and_is_not_on_the_screen_until_it_is_answered(page, show):
    function = define(KEPT, "f")
    show(step_through(trace(function, 3), ask=True))
    answered = []
    for answer in plain_run(function, 3):
        to_the_question(page)
        seen = " ".join([*page.evaluate(SEEN), caption(page)])
        if answer not in [*answered, "11"]:  # the base case's value is in the code
            assert not re.search(rf"(?<!\d){re.escape(answer)}(?!\d)", seen), seen
        assert 2 <= choices(page).count() <= 4
        choice(page, answer).click()
        assert page.locator(".hanoi-right").inner_text().endswith(answer)
        answered.append(answer)
    to_the_question(page)
    assert "Right at the first try: 9 of 9." in page.get_by_role("status").inner_text()


def test_the_score_stays_when_another_choice_is_tried_at_the_end(page, show):
    function = define("def f(n):\n    return 7 if n < 1 else n + f(n - 1)", "f")
    show(step_through(trace(function, 3), ask=True))
    for answer in plain_run(function, 3):
        to_the_question(page)
        choice(page, answer).click()
    to_the_question(page)
    status = page.get_by_role("status")
    score = status.inner_text()
    page.locator(".hanoi-choices button:not(.hanoi-right)").first.click()
    assert "7 of 7" in score and status.inner_text().endswith(score) and status.inner_text() != score


def test_wrong_answers_get_replies_and_hold_the_reader_back(page, show, serious_faults):
    show(step_through(trace(define(FIB, "fib"), 2), ask=True))
    page.get_by_role("button", name="Play").click()
    choices(page).first.wait_for()
    asked = caption(page)
    page.get_by_label("Step forward").tap()
    assert page.get_by_role("status").inner_text() == "Choose an answer first."
    page.get_by_label("Position").press("End")
    choice(page, "fib(0)").tap()
    assert "comes later" in page.get_by_role("status").inner_text() and caption(page) == asked
    assert serious_faults() == []
    for answer in "fib(1)", "1", "fib(0)", "0", "1":
        to_the_question(page)
        page.keyboard.press(re.search(r"\((\w)\)", choice(page, answer).inner_text())[1])
    to_the_question(page)
    assert "4 of 5" in page.get_by_role("status").inner_text()
    page.get_by_role("button", name="Start again").click()
    page.keyboard.press("End")
    assert caption(page) == asked and page.locator(".hanoi-wrong").count() == 0


def test_tab_and_enter_answer_and_the_arrows_go_on(page, show):
    show(step_through(trace(define(LESSON), 2, *"ABC"), ask=True))
    answers = ["source A, auxiliary C, target B", "disk 2 from A to C", "source B, auxiliary A, target C"]
    answers += ["source A, auxiliary B, target C", "Nothing: the run is over"]
    bar = page.locator(".hanoi-bar").bounding_box()
    to_the_question(page)
    for answer in answers:
        for _ in range(12):
            if page.evaluate("document.activeElement.matches('button') && document.activeElement.innerText") == (
                choice(page, answer).inner_text()
            ):
                break
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        assert page.locator(".hanoi-bar").bounding_box() == bar
        for _ in range(5):
            page.keyboard.press("ArrowRight")
    assert "5 of 5" in page.get_by_role("status").inner_text()


def test_a_choice_is_text(page, show):
    source = "def f(word):\n    return word and f('') + word"
    show(step_through(trace(define(source, "f"), "<img src=x></script>"), ask=True))
    to_the_question(page)
    assert "<img src=x>" in " ".join(choices(page).all_inner_texts())


@pytest.mark.parametrize("answers", [True, False])
def test_in_a_deck_a_clicker_passes_each_vote(page, tmp_path, answers):
    scene = step_through(trace(define(FIB, "fib"), 2), ask=True)
    cell = new_code_cell("scene", outputs=[new_output("display_data", scene._repr_mimebundle_())])
    nbformat.write(new_notebook(cells=[new_markdown_cell("## Trace"), cell]), tmp_path / "own.ipynb")
    assert main(["slides", str(tmp_path / "own.ipynb"), "-o", str(tmp_path), *["--no-answers"] * (not answers)]) == 0
    if not answers:
        deck = (tmp_path / "own.html").read_text(encoding="utf-8")
        assert "Which call comes next?" in deck and "fib(2) returns 1" not in deck
        return
    page.goto(f"{(tmp_path / 'own.html').as_uri()}#/1")
    page.wait_for_selector(".reveal.ready")
    marked = []
    for _ in scene.captions[1:]:
        page.keyboard.press("PageDown")
        right = page.locator(".hanoi-right").all_inner_texts()
        assert not (right and caption(page).endswith("?"))
        marked += [text.partition(") ")[2] for text in right]
    assert marked == plain_run(define(FIB, "fib"), 2)
