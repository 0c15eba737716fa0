"""What each topic of the drills asks, and how its answer is typed."""

from typing import NamedTuple

from ..exercises import templates
from ..messages import translatable


class Topic(NamedTuple):
    templates: dict[str, str]
    easy_templates: dict[str, str]  # for level 1
    question: str
    form: str  # how to type an answer in Python
    form_in_a_box: str


_A_NUMBER = translatable("Give one number.")
TOPICS = {
    "result": Topic(
        templates.RETURNING,
        templates.EASY_RETURNING,
        translatable("What does {call} return?"),
        translatable("Give the value. Put text in quotes."),
        translatable("Give only the value."),
    ),
    "prints": Topic(
        templates.PRINTING,
        templates.EASY_PRINTING,
        translatable("What does {call} print?"),
        translatable('Give all the lines in order, in quotes, with spaces between them: "x y z".'),
        translatable("Give all the lines in order, with spaces between them."),
    ),
    "calls": Topic(
        templates.COUNTING,
        templates.EASY_COUNTING,
        translatable("{call} runs. How many calls are made in all? Count this first call too."),
        _A_NUMBER,
        _A_NUMBER,
    ),
    "depth": Topic(
        templates.COUNTING,
        templates.EASY_COUNTING,
        translatable(
            "{call} runs. What is the largest number of frames on the call stack? Count this first"
            " call too."
        ),
        _A_NUMBER,
        _A_NUMBER,
    ),
    "roles": Topic(
        templates.HANOI,
        templates.EASY_HANOI,
        translatable(
            "{call} makes a call on line {first}. What are the arguments of that new call?"
        ),
        translatable('Give the number and the three pegs, like this: (9, "K", "L", "M").'),
        translatable("Give the number and the three pegs, like this: 9 K L M"),
    ),
    "move": Topic(
        templates.HANOI,
        templates.EASY_HANOI,
        translatable("{call} runs. From which peg, and to which peg, is move {k}?"),
        translatable('Give the two pegs, like this: ("K", "L").'),
        translatable("Count the moves from 1, as they are made. Give the two pegs, like this: K L"),
    ),
}
# The question on roles, by how many levels down the call is.
ROLE_QUESTIONS = {
    1: TOPICS["roles"].question,
    2: translatable(
        "{call} makes a call on line {first}. That call makes another, on line {second}. What are"
        " the arguments of this last call?"
    ),
    3: translatable(
        "{call} makes a call on line {first}. That call makes another, on line {second}, which"
        " makes a third, on line {third}. What are the arguments of this last call?"
    ),
}
