"""One-line slips in the right answers to the exercises, each checked by its notebook's own check cell."""

import sys
import warnings
from collections import Counter
from functools import partial

from cases.right_answers import STYLES

from support.exercise_cells import solution, verdict_on
from support.exercise_oracle import FUNCTIONS, is_right
from support.slips import innocent_lines, quoted_lines, slips


def all_slips():
    return [(name, slip) for name in FUNCTIONS for right in [solution(name), *STYLES[name]] for slip in slips(right)]


def held_against_the_oracle(case):
    name, slip = case
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        verdict = verdict_on(name, slip.source)
        is_false = verdict.ok != is_right(name, slip.source)
        innocent = innocent_lines(slip, verdict, partial(is_right, name))
    assert "data-outcome" in verdict._repr_mimebundle_()["text/html"], slip.source
    if is_false or innocent:
        print(slip.source, verdict, sep="\n", file=sys.stderr)
    quoted = quoted_lines(verdict)
    return Counter(
        {
            "slips": 1,
            "wrong": not verdict,
            "false verdicts": is_false,
            "innocent lines": len(innocent),
            "just the changed line": quoted == [slip.line],
            "the changed line and another": slip.line in quoted and len(quoted) > 1,
            "only another line that would do": bool(quoted) and slip.line not in quoted,
        }
    )
