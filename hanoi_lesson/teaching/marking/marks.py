"""The mark for one exercise, and a file's row of them."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple


class Result(Enum):
    RIGHT = auto()
    WRONG = auto()
    NOT_ATTEMPTED = auto()
    NOT_JUDGED = auto()  # for a reason that may not be the student's


class Mark(NamedTuple):
    result: Result
    words: str = ""  # the verdict, or why there is none
    part: str | None = None  # of a recursion, as in `Verdict.part`


class Column(NamedTuple):
    notebook: str
    exercise: str


@dataclass
class MarksRow:
    file: str
    notebooks: list[str] = field(default_factory=list)  # none, if the file was not marked
    marks: dict[Column, Mark] = field(default_factory=dict)  # for the exercises that were set
    faults: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)  # what the teacher must do about it
    is_our_failure: bool = False

    def count(self, *results: Result) -> int:
        return sum(mark.result in results for mark in self.marks.values())

    @property
    def out_of(self) -> int:
        return len(self.marks) - self.count(Result.NOT_JUDGED)
