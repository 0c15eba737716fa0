"""`new_question`: a drill, and the verdict on an answer to it."""

import re
from collections.abc import Callable
from html import escape
from random import Random
from typing import Any, NamedTuple
from unicodedata import normalize

from ..checking.findings import found
from ..checking.verdict import Verdict
from ..drawing.display import NO_MATH
from ..exercises import templates
from ..messages import tr, translatable
from ..tracing.values import short_repr
from ..words import joined
from .misconceptions import MISCONCEPTIONS, Misconception, answers_of
from .program import Program, pick

# A question within these limits can be worked by hand in two minutes.
_MOST_CALLS = 9
_MOST_LINES = 8
_LARGEST = 200
_WHICH_CALL = [(0,), (1,), (0, 1), (1, 0)]  # at each level, the first recursive call or the second
_PIECE = re.compile(r"""-?\d+|[^\W\d]+|[^\s,;、。'"‘’“”()\[\]【】「」]""")


class Topic(NamedTuple):
    templates: dict[str, str]
    question: str
    form: str  # how to type an answer
    size: int | None = None  # how many values an answer has, if that is always the same


_A_NUMBER = translatable("Give one number.")
TOPICS = {
    "result": Topic(
        templates.RETURNING,
        translatable("What does {call} return?"),
        translatable("Give the value. Put text in quotes."),
    ),
    "prints": Topic(
        templates.PRINTING,
        translatable("What does {call} print?"),
        translatable('Give all the lines in order, in quotes, with spaces between them: "x y z".'),
    ),
    "calls": Topic(
        templates.COUNTING,
        translatable("{call} runs. How many calls are made in all? Count this first call too."),
        _A_NUMBER,
        1,
    ),
    "depth": Topic(
        templates.COUNTING,
        translatable(
            "{call} runs. What is the largest number of frames on the call stack? Count this first"
            " call too."
        ),
        _A_NUMBER,
        1,
    ),
    "roles": Topic(
        templates.HANOI,
        translatable(
            "{call} makes a call on line {first}. What are the arguments of that new call?"
        ),
        translatable('Give the number and the three pegs, like this: (9, "K", "L", "M").'),
        4,
    ),
    "move": Topic(
        templates.HANOI,
        translatable("{call} runs. From which peg, and to which peg, is move {k}?"),
        translatable('Give the two pegs, like this: ("K", "L").'),
        2,
    ),
}
_TWO_LEVELS = translatable(
    "{call} makes a call on line {first}. That call makes another, on line {second}. What are the"
    " arguments of this last call?"
)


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

    def __init__(self, topic: str, program: Program, random: Random) -> None:
        self.topic = topic
        (self.code, self.call) = program
        self.seed: int | str | None = None
        self._program = program
        self.run = program.run()
        self._path = pick(random, _WHICH_CALL)
        self.move = pick(random, range(1, len(self.run.calls) + 1))

    def _read(self, whole: Any) -> Any:
        """The part of a run's answer that is asked for."""
        if self.topic == "move":
            return tuple(whole[self.move - 1].split()[1:])
        if self.topic == "roles":
            for index in self._path:
                whole = whole.children[index]
            return tuple(whole.arguments.values())
        return whole

    def answer(self) -> Any:
        return self._read(answers_of(self.run)[self.topic][0])

    def mistakes(self) -> list[tuple[Any, Misconception]]:
        """Each answer that a misconception leads to."""
        return [
            (self._read(answer), misconception)
            for misconception in MISCONCEPTIONS
            for answer in misconception.simulate(self._program, self.run).get(self.topic, [])
            if answer is not None
        ]

    def _matches(self, given: Any, answer: Any) -> bool:
        typed = _pieces(given, self.topic)
        wanted = _pieces(answer, self.topic)
        joined = "".join(wanted)
        may_join = self.topic == "prints" and len(joined) == len(wanted)  # 321 for 3, 2, 1
        return typed == wanted or (may_join and typed == [joined])

    def is_worth_asking(self) -> bool:
        """Whether it is quick to work, and no misconception happens to give the right answer."""
        run = self.run
        is_small = (
            len(run.calls) <= _MOST_CALLS
            and run.output.count("\n") <= _MOST_LINES
            and not (isinstance(run.result, int) and abs(run.result) > _LARGEST)
        )
        return (
            (is_small or run.root.name == "hanoi")
            and run.depth > 2
            and not any(self._matches(wrong, self.answer()) for wrong, _ in self.mistakes())
        )

    def _asked(self, call: str) -> str:
        lines = [templates.HANOI_CALL_LINES[index] for index in self._path]
        is_deeper = self.topic == "roles" and len(lines) == 2
        wording = _TWO_LEVELS if is_deeper else TOPICS[self.topic].question
        return tr(wording, call=call, k=self.move, first=lines[0], second=lines[-1])

    def check(self, *given: Any) -> Verdict:
        """A verdict on an answer. It never states the right one."""
        answer = given[0] if len(given) == 1 else given
        topic = TOPICS[self.topic]
        form = found("hint", text=tr(topic.form))
        if answer in (..., (), [...]):
            return Verdict("no-moves", [found("drill's gap"), form])
        if topic.size not in (None, len(_pieces(answer, self.topic))):
            return Verdict("unreadable", [found("drill's form"), form])
        if self._matches(answer, self.answer()):
            return Verdict(None, [found("right"), found("next drill")], trace=self.run)
        matched = (idea.reply for wrong, idea in self.mistakes() if self._matches(answer, wrong))
        replies = [found("hint", text=tr(reply)) for reply in dict.fromkeys(matched)]
        findings = [found("wrong drill"), *(replies or [found("think again")])]
        return Verdict("wrong-answer", findings, trace=self.run)

    def __repr__(self) -> str:
        return f"{self.code}\n\n" + joined(self._asked(self.call), tr(TOPICS[self.topic].form))

    def as_html(self) -> str:
        """The code and the question. Lines have numbers if the question names them."""
        numbered = (f"{n:>2}  {line}" for n, line in enumerate(self.code.splitlines(), 1))
        code = escape("\n".join(numbered) if self.topic == "roles" else self.code)
        asked = self._asked(f"<code>{escape(self.call)}</code>")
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


def new_question(topic: str, *, seed: int | str | None = None) -> Question:
    """A fresh drill. A seed gives the same one on every machine.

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
    question = draw_question(name, pick(random, [*TOPICS[name].templates.values()]), random)
    question.seed = seed
    return question
