"""All guessing about a stranger's text or solver. The other rooms import from here only.

It is a search among rules of thumb. `fields` lists ways to cut a text, `table` guesses which
columns are the pegs, and `detection` keeps the reading of the opening lines that best follows a
solution. `formats` then reads every line in that way. `run` does this for each stream of a trace.

A text may have a million moves, so nothing keeps a list or a record for each. The garbage collector
would answer so many with passes over the whole process, which take longer than the reading.
"""

from .calling import CallingConvention, conventions
from .given_moves import Reading, read_text, read_values
from .roles import default_roles
from .run import Outlet, Request, SolverRun, Stream, find_run, hanoi_run, read_run
from .text import MOST_BYTES, MOST_MOVES, NoInput, Unreadable

__all__ = [
    # Moves that come with no function
    "read_text",
    "read_values",
    "Reading",
    "Unreadable",
    "NoInput",
    "MOST_BYTES",
    "MOST_MOVES",
    # A trace
    "hanoi_run",
    "find_run",
    "read_run",
    "Request",
    "SolverRun",
    "Outlet",
    "Stream",
    # A function's parameters
    "conventions",
    "default_roles",
    "CallingConvention",
]
