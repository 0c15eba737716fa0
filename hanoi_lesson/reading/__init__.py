"""All guessing about a stranger's solver or text: how to call it, and where its moves are.

The other rooms import from here only. `hanoi_run` reads a trace, `candidate_runners` finds out how
to call a solver, and `read_text` and `read_values` read moves that come with no function.
"""

from .calling import PEG_KINDS, CallingConvention, Pegs
from .calls import STRAY, Promise
from .given_moves import (
    Reading,
    is_right_backwards,
    may_be_misread,
    read_text,
    read_values,
    replayed,
)
from .numbering import USUAL
from .pegs import on_track
from .roles import default_roles
from .run import HELPER, LISTS, HanoiTrace, MoveSource, Run, hanoi_run, helper_lines, read_run
from .solver_runner import (
    SAMPLE,
    Attempt,
    SolverRunner,
    candidate_runners,
    may_be_miscalled,
)
from .text import MOST_BYTES, MOST_MOVES, Unreadable, lines_of

__all__ = [
    "Attempt",
    "CallingConvention",
    "HELPER",
    "helper_lines",
    "HanoiTrace",
    "LISTS",
    "MOST_BYTES",
    "MOST_MOVES",
    "MoveSource",
    "PEG_KINDS",
    "Pegs",
    "Promise",
    "Reading",
    "Run",
    "SAMPLE",
    "STRAY",
    "SolverRunner",
    "USUAL",
    "Unreadable",
    "candidate_runners",
    "default_roles",
    "hanoi_run",
    "is_right_backwards",
    "lines_of",
    "may_be_miscalled",
    "may_be_misread",
    "on_track",
    "read_run",
    "read_text",
    "read_values",
    "replayed",
]
