"""All guessing about a stranger's text or solver. The other rooms import from here only.

Reading rests on one idea, which is in `table`: lines of one shape form a table, and the pegs are
the two columns that hold three names between them and best follow a solution.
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
