"""Every sentence of a verdict is true: a run that shares no code with the package confirms it."""

import random

import pytest
from cases.harder_styles import HARDER_STYLES
from support.exercise_cells import solution, verdict_on
from support.exercise_oracle import is_right
from support.exercise_slips import all_slips, untrue_in_an_exercise
from support.oracle import define
from support.slips import slips
from support.verdict_oracle import untrue_lines
from support.wrong_ideas import all_ideas

from hanoi_lesson import check_against

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")
JUDGED_WRONG = ("wrong-answer", "crashed", "runaway")


@pytest.mark.long
@pytest.mark.parametrize("style", HARDER_STYLES)
def test_slips_in_the_harder_styles(style):
    right, inputs = HARDER_STYLES[style]
    made = slips(right)
    wrong = 0
    for slip in random.Random(style).sample(made, min(len(made), 25)):
        verdict = check_against(define(slip.source, "f"), define(right, "f"), inputs)
        if verdict.problem in JUDGED_WRONG and "Each input is right alone" not in str(verdict):
            wrong += 1
            assert untrue_lines(slip.source, verdict, define(right, "f")) == [], f"{slip.source}\n{verdict}"
    assert wrong >= 15


@pytest.mark.long
@pytest.mark.parametrize("made", [all_slips, all_ideas])
def test_slips_and_wrong_ideas_in_the_exercises(made):
    for name, wrong in random.Random(34).sample([*made()], 80):
        verdict = verdict_on(name, wrong.source)
        assert verdict.ok == is_right(name, wrong.source), wrong.source
        assert untrue_in_an_exercise(name, wrong.source, verdict) == [], f"{wrong.source}\n{verdict}"


@pytest.mark.parametrize(
    "old, new",
    [
        ("returned 2", "returned 4"),
        ("should return 3", "should return 4"),
        ("total(1) returned 1", "total(1) returned 0"),
        ("2 == 1 is False", "2 == 1 is True"),
        ("2 == 1 is False", "1 == 1 is False"),
        ("2 * 1 is 2", "3 * 1 is 3"),
        ("2 * 1 is 2", "2 * 1 is 2 (this result is not used)"),
        ("2 * 1 is 2", "calls total(0)"),
        ("2  if n == 1:", "3  return 1"),
    ],
)
def test_the_oracle_notices_what_is_untrue(old, new):
    source = solution("total").replace("n + total", "n * total")
    verdict, truth = str(verdict_on("total", source)), define(solution("total"), "total")
    assert old in verdict and not untrue_lines(source, verdict, truth)
    assert untrue_lines(source, verdict.replace(old, new), truth)
