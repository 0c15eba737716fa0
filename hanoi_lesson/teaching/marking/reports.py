"""What a marking worker is to run, and what it reports. A report is one line of JSON."""

import json
from contextlib import suppress
from typing import Literal, NamedTuple


class CellToRun(NamedTuple):
    kind: Literal["given", "own", "check"]
    source: str
    name: str  # of the student's cell in messages, or of the exercise that it checks
    number: int = 0  # in the teacher's notebook


class Position(NamedTuple):
    """A statement of a cell, both counted from 0 in the order in which they run."""

    cell: int
    statement: int = 0


class Report(NamedTuple):
    """Each statement starts, and may be refused something. Each cell ends. Then all is done."""

    event: Literal["start", "refused", "end", "done"] = "end"
    position: Position | None = None
    words: str = ""  # a verdict's statement, or an error
    passed: bool = False
    part: str | None = None  # of a verdict
    unknown_name: str = ""  # if the error is a NameError
    is_undecided: bool = (
        False  # whether it could not judge, or failed in none of the student's code
    )
    was_stopped: bool = False  # whether the worker had to be ended here

    def as_line(self) -> str:
        return json.dumps(self._asdict())


def parsed(line: bytes) -> Report | None:
    """The report on a line. There is none on one that the student's code has written."""
    with suppress(ValueError, TypeError):
        report = Report(**json.loads(line))
        return report._replace(position=report.position and Position(*report.position))
    return None
