"""LaTeX as MathML, which a browser shows with no script and no download."""

import re
from html import unescape
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

# Environments that latex2mathml lacks, as ones that it has. JupyterLab numbers no equation, so
# neither do these.
_ALIGN = ("align*", "")
_CENTRED = ("array", "{c}")
_STAND_INS = {
    "align": _ALIGN,
    "aligned": _ALIGN,
    "split": _ALIGN,
    "flalign": _ALIGN,
    "eqnarray": ("array", "{rcl}"),
}
_STAND_INS |= dict.fromkeys(["gather", "gathered", "multline"], _CENTRED)


def _known_environment(match: re.Match[str]) -> str:
    name, columns = _STAND_INS[match[2]]
    return f"\\begin{{{name}}}{columns}" if match[1] == "begin" else f"\\end{{{name}}}"


def mathml(latex: str, display: str) -> str:
    """The formula, `inline` or as a `block`.

    Raises ValueError, with the part at fault, if any would be lost.
    """
    latex = re.sub(rf"\\(begin|end)\{{({'|'.join(_STAND_INS)})\*?\}}", _known_environment, latex)
    try:
        formula = convert_to_element(re.sub(r"\\label\{.*?\}", "", latex), display=display)
    except Exception:  # the converter has many exceptions, and no common base for them
        raise ValueError(latex.strip()) from None
    for part in formula.iter():
        text = re.sub(r"\\([%$&#_{}])", r"\1", part.text or "")
        if re.search(r"\\[A-Za-z]", text) or (part.tag, text) == ("mi", "&"):
            # It passes on what it does not know.
            raise ValueError(text)
        if part.tag == "menclose" and part.get("notation") != "box":
            raise ValueError(latex.strip())
        part.text = re.sub(r"&#x\w+;", lambda entity: unescape(entity[0]), text)
    return tostring(formula, encoding="unicode")
