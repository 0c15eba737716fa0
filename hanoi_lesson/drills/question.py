"""`new_question`: a drill, and the verdict on an answer to it."""

import re
from collections.abc import Callable
from html import escape
from itertools import product
from random import Random
from typing import Any
from unicodedata import normalize

from ..checking.findings import Finding, found
from ..checking.verdict import Verdict
from ..drawing.display import NO_MATH
from ..exercises import templates
from ..messages import tr
from ..puzzle import whole_number
from ..tracing.records import Call
from ..tracing.values import short_repr
from ..words import joined
from .misconceptions import MISCONCEPTIONS, Misconception, answers_of
from .program import Program, pick
from .role_mistakes import ROLE_MISTAKES, Path, RoleMistake, arguments_at
from .topics import ROLE_QUESTIONS, TOPICS

LEVELS = (1, 2, 3)

# A question within these limits can be worked by hand in two minutes.
_MOST_CALLS = 9
_MOST_LINES = 8
_LARGEST = 200
_USUAL_PATHS: list[Path] = [(0,), (1,), (0, 1), (1, 0)]
_PIECE = re.compile(r"""-?\d+|[^\W\d]+|[^\s,;、。'"‘’“”()\[\]【】「」]""")


def _pieces(answer: Any, topic: str) -> list[str]:
    """The numbers, words and other signs in an answer, however it was typed.

    >>> _pieces("3，2 -1", "prints"), _pieces([3, "2", -1.0], "prints"), _pieces("a->C", "move")
    (['3', '2', '-1'], ['3', '2', '-1'], ['a', 'c'])
    """
    items = answer if isinstance(answer, list | tuple) else [answer]
    text = " ".join(item if isinstance(item, str) else short_repr(item, 200) for item in items[:99])
    text = re.sub(r"\.0\b", "", normalize("NFKC", text[:1000]).lower().replace("−", "-"))
    if topic in ("roles", "move"):
        text = re.sub(r"(?a)\b(hanoi|from|to)\b", " ", text)
        return re.findall(r"\d+|[a-z]", text)
    return _PIECE.findall(text)


class Question:
    """A small recursion, and a question about it. `check` judges an answer."""

    def __init__(
        self, topic: str, program: Program, random: Random, level: int | None = None
    ) -> None:
        self.topic = topic
        self.code = program.code
        self.call = program.call
        self.level = level
        self.seed: int | str | None = None
        self._program = program
        self.run = program.run()
        self._path = pick(random, [*product((0, 1), repeat=level)] if level else _USUAL_PATHS)
        self.move = pick(random, range(1, len(self.run.calls) + 1))

    def _read(self, whole: Any) -> Any:
        """The part of a run's answer that is asked for."""
        if self.topic == "move":
            return tuple(whole[self.move - 1].split()[1:])
        if self.topic == "roles":
            return arguments_at(whole, self._path)
        return whole

    def answer(self) -> Any:
        return self._read(answers_of(self.run)[self.topic][0])

    def _simulated(self) -> list[tuple[Any, Misconception | RoleMistake]]:
        answers: list[tuple[Any, Misconception | RoleMistake]] = []
        for idea in MISCONCEPTIONS:
            wholes = idea.simulate(self._program, self.run).get(self.topic, [])
            answers += [(self._read(whole), idea) for whole in wholes if whole is not None]
        if self.topic == "roles":
            for slip in ROLE_MISTAKES:
                answers += [(given, slip) for given in slip.simulate(self.run.root, self._path)]
        return answers

    def mistakes(self) -> list[tuple[Any, Misconception | RoleMistake]]:
        """Each wrong answer that a misconception leads to."""
        right = self.answer()
        return [pair for pair in self._simulated() if not self._matches(pair[0], right)]

    def mover(self) -> Call:
        """The call that makes the move that is asked for."""
        prints = [event for event in self.run.events if event.kind == "print"]
        return [event.call for event in prints if "\n" in event.value][self.move - 1]

    def _is_at_its_level(self) -> bool:
        if self.level is None:
            return self.run.depth > 2
        if self.topic == "roles":
            return self.run.depth > self.level
        if self.topic == "move":
            return len(self.mover().chain()) - 1 == self.level
        return self.run.depth > 2 and self._program.level == self.level

    def _matches(self, given: Any, answer: Any) -> bool:
        typed = _pieces(given, self.topic)
        wanted = _pieces(answer, self.topic)
        joined = "".join(wanted)
        may_join = self.topic == "prints" and len(joined) == len(wanted)  # 321 for 3, 2, 1
        return typed == wanted or (may_join and typed == [joined])

    def is_worth_asking(self) -> bool:
        """Whether it is quick to work, and no misconception happens to give the right answer.

        At level 1, some may: the easiest recursions give the same however they are thought of.
        """
        run = self.run
        is_small = (
            len(run.calls) <= _MOST_CALLS
            and run.output.count("\n") <= _MOST_LINES
            and not (isinstance(run.result, int) and abs(run.result) > _LARGEST)
        )
        if not (is_small or run.root.name == "hanoi") or not self._is_at_its_level():
            return False
        if self.level == 1:
            return bool(self.mistakes())
        right = self.answer()
        return not any(self._matches(given, right) for given, _ in self._simulated())

    def _asked(self, call: str) -> str:
        if self.topic != "roles":
            return tr(TOPICS[self.topic].question, call=call, k=self.move)
        lines = [templates.HANOI_CALL_LINES[index] for index in self._path]
        blanks = dict(zip(("first", "second", "third"), lines))
        return tr(ROLE_QUESTIONS[len(lines)], call=call, **blanks)

    def in_words(self) -> str:
        return self._asked(self.call)

    def how_to_type(self) -> str:
        """How to write an answer in a box, where Python's rules do not hold."""
        return tr(TOPICS[self.topic].form_in_a_box)

    def _can_be_read(self, answer: Any) -> bool:
        pieces = _pieces(answer, self.topic)
        if isinstance(self.answer(), int):
            return len(pieces) == 1 and pieces[0].lstrip("-").isdigit()
        if self.topic in ("roles", "move"):
            return [*map(str.isdigit, pieces)] == [isinstance(part, int) for part in self.answer()]
        return True

    def _judged(self, answer: Any, form: str, if_right: list[Finding]) -> Verdict:
        if self._matches(answer, self.answer()):
            return Verdict(None, [found("right"), *if_right], trace=self.run)
        matched = (idea.reply for wrong, idea in self.mistakes() if self._matches(answer, wrong))
        replies = [found("text", text=tr(reply)) for reply in dict.fromkeys(matched)]
        if not (replies or self._can_be_read(answer)):
            return Verdict("unreadable", [found("drill's form"), found("text", text=form)])
        findings = [found("wrong drill"), *(replies or [found("think again")])]
        return Verdict("wrong-answer", findings, trace=self.run)

    def check(self, *given: Any) -> Verdict:
        """A verdict on an answer. It never states the right one."""
        answer = given[0] if len(given) == 1 else given
        form = tr(TOPICS[self.topic].form)
        if answer in (..., (), [...]):
            return Verdict("no-moves", [found("drill's gap"), found("text", text=form)])
        return self._judged(answer, form, [found("next drill")])

    def check_typed(self, text: str) -> Verdict:
        """A verdict on what was typed in a box."""
        if not text.strip():
            return Verdict("no-moves", [found("empty box")])
        return self._judged(text, self.how_to_type(), [])

    def __repr__(self) -> str:
        return f"{self.code}\n\n" + joined(self.in_words(), tr(TOPICS[self.topic].form))

    def as_html(self, wording: str | None = None) -> str:
        """The code and the question, or another wording of it. Lines that it names have numbers."""
        numbered = (f"{n:>2}  {line}" for n, line in enumerate(self.code.splitlines(), 1))
        code = escape("\n".join(numbered) if self.topic == "roles" else self.code)
        call = f"<code>{escape(self.call)}</code>"
        asked = tr(wording, call=call) if wording else self._asked(call)
        return f"<pre>{code}</pre><p>{asked}</p>"

    def _repr_html_(self) -> str:
        form = escape(tr(TOPICS[self.topic].form))
        return f'<div class="{NO_MATH}">{self.as_html()}<p>{form}</p></div>'


def draw_question(
    topic: str, template: str, random: Random, suits: Callable[[Question], bool] = bool
) -> Question:
    """The first question from this template that suits, and is worth asking."""
    while True:
        question = Question(topic, Program.from_template(template, random), random)
        if suits(question) and question.is_worth_asking():
            return question


def _draw_at_level(topic: str, level: int, random: Random) -> Question:
    choices = TOPICS[topic].easy_templates if level == 1 else TOPICS[topic].templates
    while True:
        program = Program.from_template(pick(random, [*choices.values()]), random)
        if program.name == "hanoi" or program.level == level:
            question = Question(topic, program, random, level)
            if question.is_worth_asking():
                return question


def new_question(
    topic: str, *, seed: int | str | None = None, level: int | None = None
) -> Question:
    """A fresh drill, at level 1, 2 or 3, or at any. A seed gives the same one on every machine.

    >>> question = new_question("calls", seed=1)
    >>> [n for n in range(20) if question.check(n)] == [len(question.check(0).trace.calls)]
    True
    """
    name = topic.strip().lower() if isinstance(topic, str) else ""
    if name not in TOPICS:
        raise ValueError(
            tr(
                "There is no topic {topic}. The topics are {topics}.",
                topic=short_repr(topic),
                topics=", ".join(f'"{name}"' for name in TOPICS),
            )
        )
    if not isinstance(seed, int | str | None):
        raise TypeError(tr("The seed must be a whole number, such as seed=2."))
    seed = Random().randrange(100_000) if seed is None else seed
    random = Random(f"{name} {seed}")
    if level is None:
        question = draw_question(name, pick(random, [*TOPICS[name].templates.values()]), random)
    else:
        question = _draw_at_level(name, whole_number(level, "level", 1, LEVELS[-1]), random)
    question.seed = seed
    return question
