"""A reader's way through the questions of one topic: from level 1 upwards, with no repeat."""

from random import Random

from ..checking.verdict import Verdict
from .question import LEVELS, Question, new_question

RIGHT_TO_CLIMB = 3
_DRAWS = 60  # a level that gives no new question in so many draws has been used up
_SEEDS = 10**9


class Practice:
    """Only the first answer to a question counts towards the next level."""

    def __init__(self, topic: str) -> None:
        self.level = LEVELS[0]
        self.right_in_a_row = 0
        self._random = Random()
        self._is_answered = False
        # The first question is always the same, so that a saved notebook shows it too.
        self.question = new_question(topic, seed=1, level=self.level)
        self._asked = {repr(self.question)}

    def answer(self, text: str) -> Verdict:
        verdict = self.question.check_typed(text)
        if not self._is_answered and verdict.problem in (None, "wrong-answer"):
            self._is_answered = True
            self.right_in_a_row = self.right_in_a_row + 1 if verdict.ok else 0
        return verdict

    @property
    def climbs_next(self) -> bool:
        return self.right_in_a_row >= RIGHT_TO_CLIMB and self.level < LEVELS[-1]

    def _climb(self) -> None:
        self.level += 1
        self.right_in_a_row = 0

    def _unasked(self) -> Question | None:
        for _ in range(_DRAWS):
            seed = self._random.randrange(_SEEDS)
            question = new_question(self.question.topic, seed=seed, level=self.level)
            if repr(question) not in self._asked:
                return question
        return None

    def go_on(self) -> None:
        """Takes the next question. One is repeated only when the last level is used up."""
        if self.climbs_next:
            self._climb()
        while (question := self._unasked()) is None:
            if self.level < LEVELS[-1]:
                self._climb()
            else:
                self._asked = {repr(self.question)}
        self.question = question
        self._asked.add(repr(question))
        self._is_answered = False
