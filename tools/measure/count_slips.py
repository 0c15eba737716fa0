"""Holds the verdict on every one-line slip in the exercises against an oracle, and prints the counts.

PYTHONPATH=tests python tools/measure/count_slips.py
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from support.exercise_slips import all_slips, held_against_the_oracle

if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        counts = sum(pool.map(held_against_the_oracle, all_slips(), chunksize=20), Counter())
    print(dict(counts))
    sys.exit(bool(counts["false verdicts"] or counts["innocent lines"]))
