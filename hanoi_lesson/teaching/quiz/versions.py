"""The questions of each version of a quiz.

A question has the same template and the same number of calls in every version. So the versions are
equally hard.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from ...drills.program import Program, pick
from ...drills.question import Question, draw_question
from ...drills.topics import TOPICS
from ...messages import tr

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
_SOLUTION = """
def {name}(numbers):
    if len(numbers) == 0:
        return 0
    rest = {name}(numbers[1:])
    if numbers[0] {sign} {limit}:
        return rest + {gain}
    return rest

{name}({example})"""


class Writing(NamedTuple):
    """A function to write."""

    task: str
    solution: Program


class Version(NamedTuple):
    questions: list[Question]
    writing: Writing


def _writing(random: Random) -> Writing:
    limit = pick(random, range(3, 8))
    name = pick(random, ["count", "add"])
    sign = pick(random, "<>")
    tasks = {
        "count<": tr("It returns how many numbers in the list are less than {n}.", n=limit),
        "count>": tr("It returns how many numbers in the list are more than {n}.", n=limit),
        "add<": tr("It returns the sum of those numbers that are less than {n}.", n=limit),
        "add>": tr("It returns the sum of those numbers that are more than {n}.", n=limit),
    }
    gain = "1" if name == "count" else "numbers[0]"
    example = [limit + 2, limit - 1, limit, 1, limit + 1]
    template = _SOLUTION.format(name=name, sign=sign, limit=limit, gain=gain, example=example)
    return Writing(tasks[name + sign], Program.from_template(template, random))


def _suits(calls: int, neighbour: Question | None, question: Question) -> bool:
    """Whether it has so many calls, and is no use to someone with the version before."""
    if len(question.run.calls) != calls:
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
    for _ in range(count):
        for index, (topic, name, calls) in enumerate(_PLAN):
            suits = partial(_suits, calls, before.get(index))
            before[index] = draw_question(topic, TOPICS[topic].templates[name], random, suits)
        yield Version([*before.values()], _writing(random))
