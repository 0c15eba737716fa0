"""Traces the runaways in one process, with glibc. Prints each one's error and time, and the peak of memory.

PYTHONPATH=tests python tools/measure/trace_runaways.py [growing]
"""

import ctypes
import gc
import json
import re
import sys
import time
from pathlib import Path

from cases.runaways import GROWING, LOCKED, LOOPS, SWALLOWED, runaway

from hanoi_lesson import trace

if __name__ == "__main__":
    errors, times = {}, {}
    for body in GROWING if "growing" in sys.argv else LOOPS | SWALLOWED | LOCKED | GROWING:
        # glibc keeps freed blocks, which would count toward the next trace's peak. A leak still counts.
        gc.collect()
        ctypes.CDLL(None).malloc_trim(0)
        started = time.perf_counter()
        errors[body] = type(trace(runaway(body), 1).error).__name__
        times[body] = time.perf_counter() - started
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text(encoding="utf-8"))[1]
    print(json.dumps({"errors": errors, "seconds": times, "MB": int(peak) / 1000}))
