"""A sentence for each piece of Python in a drill that a beginner may not have met."""

import re

from ..messages import tr, translatable

_MEANINGS = {
    r"//": translatable("// divides and rounds down: 7 // 2 is 3."),
    r"%": translatable("% gives the remainder: 472 % 10 is 2."),
    r"len\(": translatable("len(x) is the number of items or letters in x."),
    r"\w\[0\]": translatable("x[0] is the first item."),
    r"\w\[-1\]": translatable("x[-1] is the last item."),
    r"\[\w+:\]": translatable("x[k:] is x without its first k items."),
    r"\[:\w+\]": translatable("x[:k] is the first k items of x."),
    r"\[:-1\]": translatable("x[:-1] is x without its last item."),
    r"\[1:-1\]": translatable("x[1:-1] is x without its first and last items."),
    r"return (\[|.*\+ word\[0\]|word\[0\] \+)": translatable("+ joins two lists, or two texts."),
}


def signs_explained(code: str) -> list[str]:
    """The sentences that this code needs.

    >>> signs_explained("f(n // 10)")
    ['// divides and rounds down: 7 // 2 is 3.']
    """
    return [tr(meaning) for sign, meaning in _MEANINGS.items() if re.search(sign, code)]
