"""One notebook cell as HTML for a slide, with nothing in it that needs the network."""

import re
from base64 import b64encode
from html import escape
from string import ascii_lowercase
from typing import Any

from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .copies import tags

_MOST_LINES = 48
_SET_UP = re.compile(r"(\s*(#.*|%.*|import .*|from \S+ import (\([^)]*\)|.*))?(\n|$))*")
_FOLD = re.compile(r"<details[^>]*>\s*<summary>(.*?)</summary>(.*?)</details>", re.DOTALL)
_YES = re.compile(r"[\s*_]*yes\b", re.IGNORECASE)


def _math(latex: str, display: str) -> str:
    try:
        return convert(latex, display=display)
    except Exception:  # the converter has many exceptions, and no common base for them
        return f"<code>{escape(latex)}</code>"


class _Renderer(IPythonRenderer):
    """nbconvert's Markdown, with MathML in place of MathJax."""

    # To embed pictures, nbconvert parses each piece of HTML alone, which closes any tag that the piece leaves open.
    def block_html(self, html: str) -> str:
        return super().block_html(html) if "<img" in html else html

    def inline_html(self, html: str) -> str:
        return super().inline_html(html) if "<img" in html else html

    def inline_math(self, body: str) -> str:
        return _math(body, "inline")

    def block_math(self, body: str) -> str:
        return _math(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _math(f"\\begin{{{name}}}{body}\\end{{{name}}}", "block")


def markdown(text: str, folder: str = "", attachments: Any = None) -> str:
    """Markdown as HTML. A picture that cannot be embedded gives way to its text alternative."""
    renderer = _Renderer(
        escape=False, embed_images=True, exclude_anchor_links=True, path=folder, attachments=attachments
    )
    page = str(MarkdownWithMath(renderer=renderer).render(text))
    if "<img" not in page and ".ipynb" not in page:
        return page
    soup = BeautifulSoup(page, "html.parser")
    for image in soup.select("img:not([src^='data:'])"):
        image.replace_with(f"[{image.get('alt') or 'picture'}]")
    for link in soup.select("a[href$='.ipynb']"):  # a deck travels alone
        link.unwrap()
    return str(soup)


def markdown_cell(cell: Any, folder: str, as_note: bool = False) -> str:
    """A Markdown cell. What is folded in the notebook appears on the next key press."""
    unfolded = r"\2" if as_note else '<div class="fragment answer">\n\n\\2\n\n</div>\n'
    text = _FOLD.sub(unfolded, cell.source)
    return markdown(text, folder, cell.get("attachments"))


def vote(cell: Any, folder: str) -> tuple[str, str] | None:
    """If the cell's folds are choices: those, lettered, with the answer on the next key press; and a speaker note.

    The right choice's reply starts with Yes, and the others are for the speaker. With no Yes, every reply is shown.
    """
    folds = _FOLD.findall(cell.source) if "reply" in tags(cell) else []
    if len(folds) < 2:
        return None
    choices = "".join(f"<li>{markdown(choice)}</li>" for choice, _ in folds)
    replies = {
        f"**({letter})** {reply.strip()}": _YES.match(reply) for letter, (_, reply) in zip(ascii_lowercase, folds)
    }
    shown = [reply for reply, is_right in replies.items() if is_right] or list(replies)
    before, answer, note = (
        markdown("\n\n".join(texts), folder, cell.get("attachments"))
        for texts in ([_FOLD.sub("", cell.source)], shown, [reply for reply in replies if reply not in shown])
    )
    return f'{before}<ol class="choices">{choices}</ol><div class="fragment answer">{answer}</div>', note


def _text(text: str) -> str:
    lines = strip_ansi(text).rstrip().splitlines()
    if len(lines) > _MOST_LINES:
        lines = [*lines[: _MOST_LINES - 1], f"… and {len(lines) - _MOST_LINES + 1:,} more lines"]
    columns = max(1, min(-(-len(lines) // 8), 76 // (2 + max(map(len, lines), default=0))))
    return f'<pre class="output" style="columns:{columns}">{escape(chr(10).join(lines))}</pre>' if lines else ""


def _output(output: Any) -> str:
    if output.output_type == "stream":
        return _text(output.text)
    if output.output_type == "error":
        return _text(f"{output.ename}: {output.evalue}")
    data = output.data
    if page := data.get("text/html"):
        page = re.sub(r'<details class="hanoi-follow">.*</details>', "", page, flags=re.DOTALL)
        return f'<div class="{"picture" if "<img" in page else "rich"}">{page}</div>'
    for kind in "image/svg+xml", "image/gif", "image/png", "image/jpeg":
        if kind in data:
            content = b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind].strip()
            alt = escape(data.get("text/plain", "A picture"))
            return f'<div class="picture"><img alt="{alt}" src="data:{kind};base64,{content}"></div>'
    if text := data.get("text/markdown") or data.get("text/latex"):
        return markdown(text)
    return "" if "application/vnd.jupyter.widget-view+json" in data else _text(data.get("text/plain", ""))


def code_cell(cell: Any) -> str:
    """A code cell's outputs, after its code unless that only sets up or draws."""
    outputs = "".join(map(_output, cell.outputs))
    folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    hidden = "hide-code" in tags(cell) or folded
    draws = 'class="picture"' in outputs or "hanoi-verdict" in outputs
    if "show-code" not in tags(cell) and (hidden or draws or _SET_UP.fullmatch(cell.source)):
        return outputs
    source = re.sub(r"\A#.*\n", "", cell.source) if folded else cell.source  # that comment only labels the fold
    numbered = HtmlFormatter(linenos="inline" if "def " in source else False)
    return str(highlight(source, PythonLexer(), numbered)) + outputs
