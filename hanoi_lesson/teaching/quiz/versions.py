"""The questions of each version of a quiz.

A question has the same template and the same number of calls in every version. So the versions are
equally hard.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple
from zlib import crc32

from ...drills.question import Question, draw_question
from ...drills.topics import TOPICS
from ...messages import tr
from .writing import Writing, draw_writing

MOST_VERSIONS = 200
# Topic, template, and number of calls. The last two get a tree and a stack to fill in.
# No question asks for a count of calls: that would have one answer in all the versions.
_PLAN = [
    ("result", "multiply and add", 4),
    ("result", "letters", 4),
    ("prints", "before and after", 3),
    ("prints", "between", 7),
    ("result", "two numbers", 5),
    ("move", "hanoi", 7),
]


class Version(NamedTuple):
    questions: list[Question]
    writing: Writing

    @property
    def code(self) -> str:
        """It tells which key belongs to a sheet, in any language. The seed would give the key."""
        asked = [(question.code, question.call, question.move) for question in self.questions]
        return f"{crc32(repr([*asked, self.writing.solution]).encode()) % 10_000:04}"


def _every_call_counts(question: Question) -> bool:
    """Whether something is printed below each of the first call's own calls."""
    run = question.run
    printing = {
        call for event in run.events if event.kind == "print" for call in event.call.chain()
    }
    return printing.issuperset(run.root.children)


def _suits(calls: int, neighbour: Question | None, question: Question) -> bool:
    """Whether it has so many calls, and is no use to someone with the version before."""
    if len(question.run.calls) != calls:
        return False
    if question.topic == "prints" and not _every_call_counts(question):
        return False
    if question.topic == "move" and question.move % 2 == 0:  # an odd move needs the full stack
        return False
    return not neighbour or question.answer() != neighbour.answer()


def versions(count: int, seed: str) -> Iterator[Version]:
    """So many versions. A seed gives the same ones, however many follow."""
    if not 1 <= count <= MOST_VERSIONS:
        raise ValueError(
            tr("--versions must be from 1 to {most}, not {count}.", most=MOST_VERSIONS, count=count)
        )
    random = Random(f"quiz {seed}")
    before = dict[int, Question]()
    writing = None
    for _ in range(count):
        for index, (topic, name, calls) in enumerate(_PLAN):
            suits = partial(_suits, calls, before.get(index))
            before[index] = draw_question(topic, TOPICS[topic].templates[name], random, suits)
        writing = draw_writing(random, writing)
        yield Version([*before.values()], writing)
