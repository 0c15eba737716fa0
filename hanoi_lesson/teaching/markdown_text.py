"""Small repairs to a cell's Markdown."""

import re

_BOLD = re.compile(
    r"(?s)(`+).+?\1|\*\*(?P<words>[^\n]+?)(?P<stop>[。，！？：；]?)\*\*(?=(?P<next>\w?))"
)
# Code is matched too, so that a comment inside it is passed over.
_COMMENT = re.compile(r"(?ms)^ *(```|~~~).*?^ *\1|(`+)[^\n]+?\2|(?P<comment><!--.*?(-->|\Z))")


def with_bold_repaired(markdown: str) -> str:
    """Markdown does not make **对。**三个 bold, so the full stop moves outside the stars.

    >>> with_bold_repaired("**对。**三个，**甲**。**乙** `**丙。**`")
    '**对**。三个，**甲**。**乙** `**丙。**`'
    """

    def repaired(bold: re.Match[str]) -> str:
        return f"**{bold['words']}**{bold['stop']}" if bold["next"] else bold[0]

    return _BOLD.sub(repaired, markdown)


def without_comments(markdown: str) -> str:
    return _COMMENT.sub(lambda piece: "" if piece["comment"] else piece[0], markdown)
