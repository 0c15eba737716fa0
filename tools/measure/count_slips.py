"""Holds the verdict on every one-line slip in the exercises against an oracle, and prints the counts.

PYTHONPATH=tests python tools/measure/count_slips.py [SAMPLE_SIZE]
"""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from support.exercise_slips import all_slips, held_against_the_oracle

if __name__ == "__main__":
    slips = all_slips()
    print(len(slips), "slips can be made")
    if sys.argv[1:]:
        slips = random.Random(1).sample(slips, int(sys.argv[1]))
    with ProcessPoolExecutor() as pool:
        counts = sum(pool.map(held_against_the_oracle, slips, chunksize=20), Counter())
    print(dict(counts))
    sys.exit(bool(counts["false verdicts"] or counts["untrue lines"]))
