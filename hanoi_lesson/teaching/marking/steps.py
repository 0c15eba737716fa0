"""What a marking worker is to do, and what it reports. A report is one line of JSON."""

import json
from contextlib import suppress
from typing import Literal, NamedTuple


class Action(NamedTuple):
    """A cell to run, of the teacher's or of the student's own; or an exercise to check."""

    kind: Literal["given", "own", "check"]
    name: str  # of the student's cell, or of the exercise
    source: str = ""
    number: int = 0  # of a given cell, in the teacher's notebook
    is_the_lessons: bool = False
    is_missing: bool = False  # whether the student has deleted or edited this given cell


class Step(NamedTuple):
    """A cell of the teacher's, one statement of a student's cell, or the check of an exercise."""

    kind: Literal["given", "statement", "check"]
    action: int  # its place in the plan
    statement: int = 0
    exercise: str = ""


class Report(NamedTuple):
    """A step starts and ends, and may be refused something in between. Then the worker is done."""

    event: Literal["start", "refused", "end", "done"] = "end"
    step: Step | None = None
    words: str = ""  # a verdict, or an error
    passed: bool = False
    part: str | None = None  # of a verdict
    undefined: str = ""  # a name that a check needed, and did not find
    check_failed: bool = False  # whether a check raised an error that is not the student's
    try_again: bool = False  # whether the step is worth another try, after all the cells have run
    was_stopped: bool = False  # whether the worker had to be ended in this step

    def as_line(self) -> str:
        return json.dumps(self._asdict())


def parsed(line: bytes) -> Report | None:
    """The report on a line. There is none on one that the student's code has written."""
    with suppress(ValueError, TypeError):
        report = Report(**json.loads(line))
        return report._replace(step=report.step and Step(*report.step))
    return None
