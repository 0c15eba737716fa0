"""A check does not take an old version of an answer for the new one. These run in a real IPython shell."""

import sys

import pytest
from exercise_cells import solution
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from hanoi_lesson import cell_log

RIGHT = solution("total")


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # the shell puts its own there
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.display_formatter.active_types = ["text/plain"]
    yield lambda source, cell=None: shell.run_cell(source, cell_id=cell).result
    cell_log._outdated.clear()
    InteractiveShell.clear_instance()


def check(name="total"):
    return f"from hanoi_lesson import check_exercise\ncheck_exercise({name!r})"


@pytest.mark.parametrize(
    "broken",
    [
        RIGHT.replace("==", "="),
        RIGHT.replace("(n):", "(n)"),
        RIGHT.replace("    else", "  else"),
        "import nothing_of_that_name\n" + RIGHT,
        "\n\n@unknown\n" + RIGHT,
        "def total(n):\n    if n == 1:\n        return 1\nreturn n + total(n - 1)",
    ],
)
def test_after_a_cell_has_failed_there_is_no_verdict_until_it_runs(run, broken):
    run(RIGHT)
    run(broken)
    for _ in range(2):
        assert not (verdict := run(check())) and "had an error" in str(verdict)
    run(RIGHT)
    assert run(check())


def test_an_error_after_the_def_does_not_undo_it(run):
    run(check())
    run(RIGHT + "\nprint(total(3), unknown)")
    run("total(")
    assert run(check())


@pytest.mark.parametrize("broken", ["moves_for_12 = four", "moves_for_12 = (\n    1 / 0\n)", "moves_for_12 = 4 095"])
def test_a_prediction_whose_cell_has_failed(run, broken):
    run(check())
    run("moves_for_12 = 4095")
    run(broken)
    run("print('something else')")
    assert "had an error" in str(run(check("moves_for_12")))


@pytest.mark.parametrize(
    "later, words", [(RIGHT.replace("total", "add"), "Use the name total"), ("Def total(n):", "had an error")]
)
def test_a_cell_that_no_longer_defines_the_name(run, later, words):
    run(check())
    run(RIGHT, cell="answer")
    run(later, cell="answer")
    assert not (verdict := run(check())) and words in str(verdict)
    run(RIGHT, cell="another")
    run("print('a new use for the first cell')", cell="answer")
    assert run(check())


def test_the_other_checks_judge_the_old_version_and_say_so(run):
    run(RIGHT)
    run(RIGHT.replace("==", "="))
    verdict = run("from hanoi_lesson import check_examples\ncheck_examples(total, [(2, 3)])")
    assert verdict and "the version before it" in str(verdict)
