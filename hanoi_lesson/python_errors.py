"""Python's commonest errors, in plain words and in the reader's language."""

import re
from unicodedata import normalize

from .messages import tr, translatable
from .words import joined

# What a Chinese input method types for these keys. For the others, Unicode knows the key.
_KEYS = dict(zip("。、“”‘’【】《》「」—−", ".,\"\"''[]<>[]--"))
_NOT_CODE = re.compile(r""""[^"]*"|'[^']*'|#.*""")

# Python tells one cause from another only in its message. The first pattern that matches counts.
_CAUSES = {
    "expected ':'": translatable("A colon is missing at the end of the line."),
    "expected an indented block": translatable(
        "After a line that ends with a colon, the next line must be indented further."
    ),
    "unexpected indent": translatable("This line is indented too far."),
    "unindent does not match": translatable(
        "The indentation of this line does not match any line above it."
    ),
    "tabs and spaces": translatable("The indentation mixes tabs and spaces. Use only spaces."),
    "'return' outside function": translatable(
        "This return is outside the function. Indent it, so that it is under the def."
    ),
    "was never closed": translatable("A bracket is opened, and never closed."),
    "unmatched|does not match opening": translatable(
        "A closing bracket has no opening bracket of the same kind."
    ),
    "unterminated": translatable("A quote is opened, and never closed."),
    "meant '=='": translatable("To compare two values, write ==. One = gives a name a value."),
    "forgot a comma": translatable("A comma or an operator is missing between two values."),
    "'tuple' object is not callable": translatable("Is a comma missing between two brackets?"),
    "call to 'print'": translatable("print needs round brackets around what it prints."),
    "index out of range": translatable("It asked for an item that the list or text does not have."),
    "indices must be integers": translatable(
        "A position in square brackets must be a whole number, with no quotes."
    ),
    "required positional argument": translatable("A function was given too few values."),
    "takes .* positional argument": translatable("A function was given too many values."),
    "by zero": translatable("It divided by zero."),
    "NoneType": translatable("It used None as a value. A call gives None when it returns nothing."),
    "cannot access local variable": translatable(
        "It used a variable before this call gave it a value. Each call has its own variables."
    ),
    "unsupported operand|can only concatenate|not supported between": translatable(
        "It combined two values of different kinds, such as a number with a text or a list."
    ),
    "is not (iterable|subscriptable)|has no len": translatable(
        "It looked for items inside a value that has none, such as a number."
    ),
}


def _key_for(character: str) -> str | None:
    """The ASCII character that was meant, if this is a full-width one."""
    key = _KEYS.get(character) or normalize("NFKC", character)
    return key if key.isascii() and not character.isascii() and not key.isalpha() else None


def full_width_advice(error: BaseException | None) -> str:
    """What to type in place of the full-width characters on a syntax error's line, if it has any.

    >>> full_width_advice(SyntaxError("invalid character", ("", 1, 1, "f(1，'。')")))[:58]
    'The character ， is full-width. Type , in its place. Switch'
    """
    if not isinstance(error, SyntaxError):
        return ""
    advice = []
    for character in dict.fromkeys(_NOT_CODE.sub("", error.text or "")):
        key = _key_for(character)
        if key == " ":
            advice.append(tr("It has a full-width space. Type an ordinary space in its place."))
        elif key:
            advice.append(
                tr(
                    "The character {typed} is full-width. Type {key} in its place.",
                    typed=character,
                    key=key,
                )
            )
    if not advice:
        return ""
    return joined(*advice, tr("Switch your input method to English before you type code."))


def plain_cause(error: BaseException | None) -> str:
    """What the error means; or nothing, if it is not a common one.

    >>> plain_cause(IndexError("list index out of range"))
    'It asked for an item that the list or text does not have.'
    """
    if advice := full_width_advice(error):
        return advice
    message = error.args[0] if error and error.args else None
    for pattern, cause in _CAUSES.items():
        if isinstance(message, str) and re.search(pattern, message):
            return tr(cause)
    return ""
