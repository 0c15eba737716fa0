"""One notebook cell as HTML for a slide."""

import ast
import re
from base64 import b64encode
from html import escape
from string import ascii_lowercase
from typing import Any

from nbconvert.filters import strip_ansi

from ...animation.page import ASKS
from ...messages import in_every_language, tr
from ...words import columns, shorten
from ..notebooks import tags
from ..syntax import statements
from .folds import Fold, folds_in, replace_folds
from .game import game
from .markup import Markup, breakable, listing

_MOST_LINES = 96
_SHORT_LINE = 36  # columns. This many fit across a slide in large type
# What the last call of a plot gives back, such as Text(0.5, 1.0, 'Title') or
# [<matplotlib.lines.Line2D at 0x…>].
_PLOTTING_VALUE = re.compile(r"<(matplotlib|mpl_toolkits|Axes|\w+Container)|\bText\(")


def _answer(text: str) -> str:
    return f'<div class="fragment answer">\n\n{text}\n\n</div>\n'


def _vote(folds: list[Fold], markup: Markup) -> tuple[str, str, str]:
    """The choices, the right reply, and the other replies. If none is marked, all show."""
    choices = "".join(f"<li>{markup.markdown(fold.summary)}</li>" for fold in folds)
    # Translators: a teacher starts the right reply of a vote with this word.
    words = "|".join(map(re.escape, in_every_language("Yes")))
    marked_right = re.compile(rf"[\s*_]*({words})\b", re.IGNORECASE)
    replies = {
        f"**({letter})** {fold.body.strip()}": marked_right.match(fold.body)
        for letter, fold in zip(ascii_lowercase, folds)
    }
    if not any(replies.values()):
        markup.losses.append(tr("No choice is marked right. Start the right reply with **Yes.**"))
    shown = [reply for reply, is_right in replies.items() if is_right] or list(replies)
    others = [reply for reply in replies if reply not in shown]
    return f'<ol class="choices">{choices}</ol>', "\n\n".join(shown), "\n\n".join(others)


def note_cell(cell: Any, markup: Markup) -> str:
    return markup.markdown(replace_folds(cell.source, lambda fold: fold.body))


def markdown_cell(cell: Any, markup: Markup, answers: bool) -> tuple[str, str]:
    """The cell, and a speaker note.

    What is folded in the notebook appears on the next key press.
    """
    folds = folds_in(cell.source)
    if "reply" not in tags(cell) or len(folds) < 2:
        text = replace_folds(cell.source, lambda fold: _answer(fold.body) if answers else "")
        return markup.markdown(text), ""
    choices, answer, others = _vote(folds, markup)
    page = markup.markdown(replace_folds(cell.source, lambda _: "")) + choices
    return (
        (page + markup.markdown(_answer(answer)), markup.markdown(others))
        if answers
        else (page, "")
    )


def _text(text: str, markup: Markup) -> str:
    lines = strip_ansi(text).rstrip().splitlines()
    if len(lines) > _MOST_LINES:
        markup.losses.append(
            tr(
                "Only the first {most_lines} of its {count:,} lines of output are shown.",
                most_lines=_MOST_LINES,
                count=len(lines),
            )
        )
        lines = [*lines[:_MOST_LINES], "…"]
    if not lines:
        return ""
    across = max(1, min(-(-len(lines) // 8), 76 // (2 + max(map(len, lines)))))
    kind = "output short" if len(lines) == 1 and columns(lines[0]) <= _SHORT_LINE else "output"
    return f'<pre class="{kind}" style="columns:{across}">{breakable([*map(escape, lines)])}</pre>'


def _output(output: Any, markup: Markup) -> str:
    if output.output_type == "stream" and output.name == "stderr":
        # JupyterLab's export shows this warning in the deck, so paths are taken out of it.
        words = re.sub(r"^.*:\d+: |\S*[/\\]\S*", "", strip_ansi(output.text).strip().split("\n")[0])
        loss = tr("Its standard error is left out: {words}", words=shorten(words, 150))
        markup.losses += [] if loss in markup.losses else [loss]
        return ""
    if output.output_type == "stream":
        return _text(output.text, markup)
    if output.output_type == "error":
        return _text(f"{output.ename}: {output.evalue}", markup)
    data = output.data
    if page := data.get("text/html"):
        page = re.sub(r'(?s)<details class="hanoi-follow">.*</details>', "", page)
        is_ours = re.match(
            r'<div class="(hanoi-|tex2jax)|<img alt="[^"]*" width="\d+" decoding', page
        )
        kind = "picture" if "<img" in page else "rich"
        return f'<div class="{kind}">{page if is_ours else markup.html(page)}</div>'
    for kind in "image/svg+xml", "image/gif", "image/png", "image/jpeg", "image/webp":
        if kind in data:
            content = (
                b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind].strip()
            )
            alt = escape(data.get("text/plain", tr("A picture")))
            return (
                f'<div class="picture"><img alt="{alt}" src="data:{kind};base64,{content}"></div>'
            )
    if text := data.get("text/markdown") or data.get("text/latex"):
        return markup.markdown(text)
    if kind := min(set(data) - {"text/plain"}, default=""):
        markup.losses.append(
            tr("An output of type {kind} needs JupyterLab. Paste a picture of it.", kind=kind)
        )
        return ""
    return _text(data.get("text/plain", ""), markup)


def _worth_showing(cell: Any) -> list[Any]:
    """The outputs, without the value of a last line that only worked on a plot."""
    plots = any(
        kind.startswith("image/") for output in cell.outputs for kind in output.get("data", {})
    )
    last_line = cell.source.rstrip().rpartition("\n")[2]

    def is_stray(output: Any) -> bool:
        is_value = output.output_type == "execute_result" and [*output.data] == ["text/plain"]
        return is_value and bool(
            _PLOTTING_VALUE.search(output.data["text/plain"]) or re.match(r"plt\.|ax", last_line)
        )

    return [output for output in cell.outputs if not (plots and is_stray(output))]


def code_cell(cell: Any, markup: Markup, answers: bool, above: str) -> str:
    """A code cell's outputs, after its code unless that only sets up or draws.

    `above` is what its slide shows before it, below the heading.
    """
    outputs = game(cell.source) or "".join(
        _output(output, markup) for output in _worth_showing(cell)
    )
    if not answers:  # a scene that asks questions knows their answers, so only its still is kept
        outputs = re.sub(rf"(?s)( {ASKS} (?:(?!<script>).)*)<script>.*?</script>", r"\1", outputs)
    folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    draws = 'class="picture' in outputs or "hanoi-verdict" in outputs
    code = statements(cell.source)
    sets_up = code is not None and all(
        isinstance(statement, ast.Import | ast.ImportFrom) for statement in code
    )
    defines = any(isinstance(statement, ast.FunctionDef | ast.ClassDef) for statement in code or [])
    is_hidden = folded or (draws and not defines) or sets_up or "hide-code" in tags(cell)
    may_hold_the_truth = "check" in tags(cell) and not answers
    shown = ("show-code" in tags(cell) or not is_hidden) and not may_hold_the_truth
    # That comment only labels the fold.
    text = re.sub(r"\A#.*\n", "", cell.source) if folded else cell.source
    # The slide may speak of its lines.
    source = listing(text, "python", numbered="def " in text) if shown else ""
    if "spoiler" in tags(cell) and not answers:
        source, outputs = "", outputs or source
    elif "reveal" not in tags(cell) or not outputs:
        return source + outputs
    if not answers:
        return source
    # An animation opens at its first step, so it need wait only for a question to be answered.
    waits = re.search("[?？]", above) if "hanoi-scene" in outputs else above
    return f'{source}<div class="fragment revealed">{outputs}</div>' if source or waits else outputs
