"""Verdicts on one-line slips, against an independent judgement.

HANOI_ALL_SLIPS=1 tries them all, and -s -n0 prints the figures.
"""

import os
import random
from functools import partial

import pytest
from support.oracle import LESSON, define
from support.slips import (
    RECURSIONS,
    SOLVERS,
    examples_of,
    marked_lines,
    marks_without_a_witness,
    passes,
    shown_lines,
    slips,
    solves,
)

from hanoi_lesson import check, check_examples

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")


def cases():
    """Each slip, with how to judge it independently and how to check it."""
    for style, source in SOLVERS.items():
        yield from ((slip, partial(solves, style=style), lambda text: check(define(text))) for slip in slips(source))
    for source, examples in zip(RECURSIONS, map(examples_of, RECURSIONS)):
        judges = partial(passes, examples=examples), lambda text, e=examples: check_examples(define(text, "f"), e)
        yield from ((slip, *judges) for slip in slips(source))


@pytest.mark.long
def test_no_false_verdict_no_mark_without_a_witness_and_nine_in_ten_marked():
    sample = None if os.environ.get("HANOI_ALL_SLIPS") else 50
    chosen = random.Random(1).sample(list(cases()), sample) if sample else list(cases())
    wrong = placed = 0
    for slip, is_right, checked in chosen:
        verdict = checked(slip.source)
        assert verdict.ok == is_right(slip.source), slip.source
        assert not marks_without_a_witness(slip.source, verdict, is_right), slip.source
        assert all(slip.source.splitlines()[line - 1].strip()[:99] in str(verdict) for line in shown_lines(verdict))
        assert "data-outcome" in verdict._repr_mimebundle_()["text/html"]
        wrong, placed = wrong + (not verdict.ok), placed + (slip.line in marked_lines(verdict))
    print(f"{len(chosen)} slips, {wrong} of them wrong; the changed line marked for {placed}")
    assert placed >= 0.9 * wrong


NO_ELSE = LESSON.replace("    else:\n", "").replace("\n        hanoi", "\n    hanoi").replace("    move(n", "move(n")


@pytest.mark.long
@pytest.mark.parametrize(
    "source, line",
    [
        (LESSON.replace("source, target, auxiliary)", "target, source, auxiliary)"), 5),
        (LESSON.replace("source, target, auxiliary)", "source, target, target)"), 5),
        (NO_ELSE, 3),
        (NO_ELSE.replace("n == 1", "n == 0").replace("move(1, source, target)", "pass"), 3),
        (LESSON.replace("n == 1", "n == '0'"), 2),
        (LESSON.replace("auxiliary, source, target)", "auxiliary, target, source)"), 7),
        (LESSON.replace("hanoi(n - 1, source", "return hanoi(n - 1, source"), 5),
        (LESSON.replace("move(1, source, target)", "move(1, source, 'C')"), 3),
        (LESSON.replace("n - 1, source", "n + 1, source"), 5),
        (LESSON.replace("move(n, source", "move(source, source"), 6),
        (LESSON.replace("n == 1", "n == 0").replace("move(1,", "move(n + 1,"), 3),
    ],
)
def test_a_half_repair_of_the_bug_hunt(source, line):
    verdict = check(define(source))
    assert not solves(source, "lesson") and not verdict.ok and line in marked_lines(verdict), str(verdict)


def test_a_size_passed_as_a_peg_is_not_blamed_on_the_base_case():
    source = LESSON.replace("hanoi(n - 1, auxiliary, source, target)", "hanoi(n - 1, n, source, target)")
    verdict = check(define(source))
    assert (verdict.part, verdict.line) == ("recursive case", 7), str(verdict)
