"""Rewrites each table that JupyterLab would show, in the strict form that mistune needs.

JupyterLab sets formulas aside before it looks for bars. It also pads a short row, cuts a long one,
and needs no bar at either end of a row.
"""

import re

_MARGIN = re.compile(r"[ >]*")
_RULE = re.compile(r"\|? *:?-+:? *(\| *:?-+:? *)*\|?")
_FENCE = re.compile(r"`{3,}|~{3,}")
_ANOTHER_BLOCK = re.compile(r"$|#{1,6} |```|~~~|[-*+] |1[.)] |</?(details|summary|div|table)|---+$")
_CODE_OR_FORMULA = re.compile(r"`[^`]*`|(?<!\\)(?P<formula>\$\$.+?\$\$|\$[^$]+\$)")


def _without_bars(piece: re.Match[str]) -> str:
    if not piece["formula"]:
        return piece[0]
    return piece[0].replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")


def _cells(row: str) -> list[str]:
    row = re.sub(r"^\||(?<!\\)\|$", "", _CODE_OR_FORMULA.sub(_without_bars, row))
    return re.split(r"(?<!\\)\|", row)


def _starts_a_table(head: str, rule: str) -> bool:
    is_a_rule = "|" in rule and bool(_RULE.fullmatch(rule))
    return is_a_rule and bool(head) and len(_cells(head)) == len(_cells(rule))


def with_strict_tables(markdown: str) -> str:
    """The same text, in which each row of a table has all its cells and both its end bars.

    >>> print(with_strict_tables("a | b\\n-|-\\n| 1"))
    <BLANKLINE>
    | a | b |
    | - | - |
    | 1 |  |
    """
    lines = markdown.split("\n")
    texts = [line[len(_MARGIN.findall(line)[0]) :].rstrip() for line in lines]
    written = []
    fence = ""
    width = 0  # of the table that is being read
    for line, text, following in zip(lines, texts, [*texts[1:], ""]):
        margin = _MARGIN.findall(line)[0]
        if width and _ANOTHER_BLOCK.match(text):
            width = 0
            written.append(margin)
        if fence:
            fence = "" if text.startswith(fence) else fence
        elif opening := _FENCE.match(text):
            fence = opening[0]
        elif not width and not line.startswith("    ") and _starts_a_table(text, following):
            width = len(_cells(text))
            written.append(margin)
        if width:
            cells = [*_cells(text), *[""] * width][:width]
            line = f"{margin}| {' | '.join(cell.strip() for cell in cells)} |"
        written.append(line)
    return "\n".join(written)
