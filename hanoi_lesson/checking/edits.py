"""The small changes to one line that would undo an ordinary slip."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple

# The sizes of changes. The smaller is the likelier.
TYPING, ONE_WORD, LARGER, MISSING_PART = range(4)


class Edit(NamedTuple):
    text: str  # the line, changed
    kind: str  # the finding, if this change turns out to be the cure
    size: int


_STRING = r"""(?<![\w'"])(?:"[^"]*"|'[^']*')"""
_NUMBER = r"(?<![\w.])\d+(?![\w.])"
_SIGNS = [
    ["==", "!=", "<", "<=", ">", ">="],
    ["+", "-", "*", "//", "/", "%"],
    ["=", "+=", "-=", "*="],
    ["and", "or"],
]
_SIGNS += [
    ["True", "False"],
    ["min", "max"],
    ["any", "all"],
    ["append", "extend"],
    ["yield", "yield from"],
]
_SIGN = re.compile(r"[=!<>+*-]=|//|[=<>+*/%-]|yield from|[A-Za-z]+")
_SIMPLE = ["0", "1", '""', "[]", "[[]]", '[""]', "True", "False"]
_PARTS = ["[1:]", "[:-1]", "[0]", "[-1]", "[1:-1]"]
_CALL = r"(?<![\w.])[\w.]+\((?:[^()]|\([^()]*\))*\)"
_TERM = rf"(?:{_CALL}|\[[^][]*\]|(?<![\w.])\w+(?:\[[^][]*\])?|{_STRING})"

# A finding, a pattern, and what may take the place of each match. NAME stands for each of the
# function's names.
_RULES: list[tuple[int, str, str, Sequence[str]]] = [
    (TYPING, "missing f", r"""(?<![\w'"])(["'][^"']*\{)""", [r"f\1"]),
    (TYPING, "quotes", r"""(["'])(\w+)\1""", [r"\2", "NAME"]),
    (TYPING, "prints a call", r"^print(?=\([\w.]+\()", [""]),
    (ONE_WORD, "while", r"^while\b", ["if"]),
    (ONE_WORD, "change", r"^(?:if|elif)\b", ["while", "if", "elif"]),
    (
        ONE_WORD,
        "no return",
        r"^(?!return\b|if\b|for\b|while\b|el)(?=.)",
        ["return ", "yield ", "yield from "],
    ),
    (ONE_WORD, "no return", r"^(?:print|pass\b)", ["return "]),
    (ONE_WORD, "change", r"^return\b", ["", "yield", "print"]),
    (ONE_WORD, "change", r"\bnot\b", [""]),
    (ONE_WORD, "change", r"\b(if|elif|while) ", [r"\1 not "]),
    (ONE_WORD, "change", _NUMBER, ["0", "1", "2", "3", "-1", "NAME", "NAME - 1", "NAME[0]"]),
    (ONE_WORD, "change", r"(?<=\w)\[[^][]*\]", [*_PARTS, ""]),
    (ONE_WORD, "change", r"\bpop\(\d*\)", ["pop()", "pop(0)"]),
    (
        ONE_WORD,
        "change",
        rf"\b(?:return|pass)(?: (?:{_TERM}))?$",
        [f"return {value}" for value in [*_SIMPLE, "NAME"]],
    ),
    (ONE_WORD, "change", rf"{_STRING}|\[\]|\bNone\b", _SIMPLE),
    (LARGER, "change", rf" ?[-+*/]+ ?{_TERM}", [""]),
    (LARGER, "change", rf"{_TERM} ?[-+*] ?", [""]),
    (LARGER, "change", rf"({_TERM})( ?[-+/%]+ ?)({_TERM})", [r"\3\2\1"]),
    (LARGER, "change", r"(?<=[(\s])([^\s(),][^(),]*), ([^(),]+)(?=[,)])", [r"\2, \1"]),
    (LARGER, "change", r"(?<=[\w)\]])$", [" + NAME", " * NAME"]),
    (LARGER, "change", rf"({_TERM})( \+ .+ \+ )({_TERM})$", [r"\3\2\1"]),
    (LARGER, "change", r"(?<=[=n] )[^=]+$", [r"[\g<0>]"]),
    (LARGER, "change", rf"({_TERM})(?:, | \+ )({_TERM})", [r"\2, \1", r"[\1, \2]", r"max(\1, \2)"]),
    (LARGER, "change", r"^return ", ["return NAME + "]),
    (LARGER, "change", rf"^(?={_CALL}$)", ["NAME = ", "NAME += "]),
    (
        LARGER,
        "change",
        rf"(?<=[\s=])({_CALL})",
        [r"1 + \1", r"NAME + \1", r"NAME * \1", r"NAME[0] + \1", r"\1 + NAME[0]"],
    ),
    (ONE_WORD, "change", r"^[^:]*[^:\s]$", ["pass"]),
]


def _replacements(line: str, names: Sequence[str]) -> Iterator[tuple[int, str, re.Match[str], str]]:
    for size, kind, pattern, templates in _RULES:
        for match in filter(
            None, (re.compile(pattern).match(line, start) for start in range(len(line) + 1))
        ):
            for template in templates:
                for name in names if "NAME" in template else [""]:
                    yield size, kind, match, match.expand(template.replace("NAME", name))
    for match in re.finditer(f"{_STRING}, ?{_STRING}", line):  # two pegs in quotes are one slip
        yield from (
            (TYPING, "quotes", match, ", ".join(pair)) for pair in permutations(names[:5], 2)
        )
    for match in re.finditer(r"(?<=\w\()\w+(, \w+){1,3}(?=\))", line):
        # All the arguments of a call.
        orders = permutations(names[:4], match[0].count(",") + 1)
        yield from ((LARGER, "change", match, ", ".join(order)) for order in orders)
    for match in _SIGN.finditer(line):
        yield from (
            (ONE_WORD, "change", match, sign)
            for signs in _SIGNS
            if match[0] in signs
            for sign in signs
        )
    for match in re.finditer(_NUMBER, line):
        yield from ((ONE_WORD, "change", match, str(int(match[0]) + step)) for step in (-1, 1))


def edits(line: str, names: Sequence[str], functions: Mapping[str, str]) -> Iterator[Edit]:
    """Changes to a line, given without its indentation.

    `functions` maps a function's name to the one meant.
    """
    for size, kind, match, text in _replacements(line, names):
        yield Edit((line[: match.start()] + text + line[match.end() :]).strip(), kind, size)
    pieces = re.split(r"((?<![\w.])[^\W\d]\w*)", line)  # words at the odd places
    used = [index for index in range(1, len(pieces), 2) if pieces[index] in names]

    def changed(words: dict[int, str]) -> str:
        return "".join(words.get(index, piece) for index, piece in enumerate(pieces))

    for index in range(1, len(pieces), 2):
        if pieces[index] in functions:
            yield Edit(changed({index: functions[pieces[index]]}), "other function", TYPING)
    for index in used:
        word = pieces[index]
        for other in [*names, f"({word} - 1)", f"({word} + 1)", "1", "0"]:
            yield Edit(changed({index: other}), "change", ONE_WORD)
        for other in [
            *(word + part for part in _PARTS),
            f"[{word}]",
            f"len({word})",
            f"str({word})",
            f"{word} // 2",
        ]:
            yield Edit(changed({index: other}), "change", LARGER)
    for some in [*combinations(used[:8], 2), *zip(used, used[1:], used[2:])]:
        for order in permutations(some):
            yield Edit(
                changed({index: pieces[other] for index, other in zip(some, order)}),
                "change",
                ONE_WORD if len(some) == 2 else LARGER,
            )


def _smaller_calls(function: str, parameters: Sequence[str]) -> Iterator[str]:
    """Calls in which one argument is made smaller, or all are."""
    for smaller in (
        "{} - 1",
        "{} - 2",
        "{} // 10",
        "{}[1:]",
        "{}[:-1]",
        "{}[1:-1]",
        "{}[0]",
        "{}[1]",
        "{}[2]",
    ):
        for chosen in [*([name] for name in parameters), parameters]:
            arguments = (smaller.format(name) if name in chosen else name for name in parameters)
            yield f"{function}({', '.join(arguments)})"


def additions(
    line: str, names: Sequence[str], function: str, parameters: Sequence[str]
) -> Iterator[Edit]:
    """The line with a part put in that was left out: a term, or a recursive call."""
    forms = "{}", "{}[0]", "{}[-1]", "[{}[0]]", "{} % 10"
    terms = ["1", "2", '" "', *(form.format(name) for name in names for form in forms)]
    terms += _smaller_calls(function, parameters)
    texts = [
        f"{line[: m.start()]}{function}({m[0]}){line[m.end() :]}" for m in re.finditer(_TERM, line)
    ]
    for match in re.finditer(rf"\b{re.escape(function)}\((?:[^()]|\([^()]*\))*\)", line):
        # Another smaller problem.
        texts += [
            line[: match.start()] + call + line[match.end() :]
            for call in _smaller_calls(function, parameters)
        ]
    if line.startswith("return "):
        texts += [f"return {term}" for term in terms]
        for term, sign in product(terms, "+*"):
            texts += [f"{line} {sign} {term}", f"return {term} {sign} {line[7:]}"]
    for match in re.finditer(r"""(?:[\w\]"'])(?=[):]| [+=]|$)|\)(?= \+)""", line):
        before, after = line[: match.end()], line[match.end() :]
        ends = [" + 1", " + 2", " % 2", " % 10", " // 2", " // 10", ' + " "']
        texts += [
            before + end + after
            for end in [*ends, *(f" {sign} {name}" for sign in "+*" for name in names)]
        ]
    return (Edit(text, "change", MISSING_PART) for text in texts)
