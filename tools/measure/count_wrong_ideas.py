"""Checks every wrong idea with its notebook's own check cell, and prints the counts.

PYTHONPATH=tests python tools/measure/count_wrong_ideas.py [--one-line]
"""

import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor

from support.wrong_ideas import all_ideas, judged, on_one_line

if __name__ == "__main__":
    ideas, by_kind = [*all_ideas()], defaultdict(Counter)
    if "--one-line" in sys.argv:
        ideas = [*map(on_one_line, ideas)]
    with ProcessPoolExecutor() as pool:
        for idea, counts in zip(ideas, pool.map(judged, ideas, chunksize=10)):
            by_kind[idea.kind] += counts
            by_kind["all"] += counts
    for kind, counts in by_kind.items():
        print(kind, dict(counts))
    sys.exit(any(by_kind["all"][fault] for fault in ("called right", "other part", "innocent line quoted")))
