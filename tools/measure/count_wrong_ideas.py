"""Checks every wrong idea with its notebook's own check cell, and prints the counts.

PYTHONPATH=tests python tools/measure/count_wrong_ideas.py
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from support.exercise_cells import verdict_on
from support.exercise_slips import untrue_in_an_exercise
from support.slips import shown_lines
from support.wrong_ideas import all_ideas


def judged(case):
    name, idea = case
    verdict = verdict_on(name, idea.source)
    if untrue := untrue_in_an_exercise(name, idea.source, verdict):
        print(idea.source, verdict, untrue, sep="\n", file=sys.stderr)
    return Counter(
        {
            "ideas": 1,
            "called right": verdict.ok,
            "untrue lines": len(untrue),
            "have a guilty line": bool(idea.guilty),
            "a guilty line is shown": not idea.guilty.isdisjoint(shown_lines(verdict)),
        }
    )


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        counts = sum(pool.map(judged, all_ideas(), chunksize=10), Counter())
    print(dict(counts))
    sys.exit(bool(counts["called right"] or counts["untrue lines"]))
