"""Converts Markdown and HTML for a page with its pictures inside, and reports what is lost."""

import mimetypes
import os
import re
from base64 import b64encode
from dataclasses import dataclass, field
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup, Comment
from mistune import HTMLRenderer
from mistune.plugins.table import table_in_list, table_in_quote
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.util import ClassNotFound

from ...messages import tr
from ...words import shorten
from ..markdown_text import with_bold_repaired
from .formulas import mathml
from .tables import with_strict_tables

_FETCHING = "iframe, video, audio, embed, object, script[src], link[href]"


def breakable(lines: list[str]) -> str:
    """Each line in an element of its own, so that a slide can continue between any two."""
    return "".join(f'<span class="line">{line}\n</span>' for line in lines)


def listing(source: str, language: str, numbered: bool = False) -> str:
    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        lexer = TextLexer()
    lines = highlight(source, lexer, HtmlFormatter(nowrap=True)).rstrip().split("\n")
    if numbered:
        width = len(str(len(lines)))
        lines = [
            f'<span class="linenos">{number:>{width}}</span>{line}'
            for number, line in enumerate(lines, 1)
        ]
    return f'<div class="highlight"><pre>{breakable(lines)}</pre></div>'


@dataclass
class Markup:
    """Converts the texts of one cell."""

    folder: Path
    attachments: dict[str, dict[str, str]] = field(default_factory=dict)
    answers: bool = True  # if not, no fold is kept
    losses: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)  # the pictures that it has read
    missing: list[str] = field(default_factory=list)  # and those that should have been at hand

    def _data(self, source: str) -> str | None:
        """The picture as a data: address, if it is an attachment or a file."""
        for name in source, unquote(source):
            if attached := name.startswith("attachment:") and self.attachments.get(
                name.removeprefix("attachment:")
            ):
                return "data:{};base64,{}".format(*next(iter(attached.items())))
        path = self.folder / unquote(re.split(r"[?#]", source)[0])
        kind = mimetypes.guess_type(path.name)[0] or ""
        if not (kind.startswith("image/") and "//" not in source and os.path.isfile(path)):
            return None
        self.files.append(path)
        return f"data:{kind};base64,{b64encode(path.read_bytes()).decode()}"

    def html(self, page: str) -> str:
        """A picture that cannot be embedded gives way to its text alternative."""
        soup = BeautifulSoup(page, "html.parser")
        folds = [] if self.answers else soup.select("details")
        for hidden in [*folds, *soup(string=lambda text: isinstance(text, Comment))]:
            hidden.extract()
        for image in soup.select("img:not([src^='data:'])"):
            source = str(image.get("src", ""))
            if data := self._data(source):
                image["src"] = data
            else:
                name = shorten(unquote(source), 80)
                if "//" in source:
                    self.losses.append(
                        tr(
                            "The picture {name} is on the web. Save it beside the notebook.",
                            name=name,
                        )
                    )
                else:
                    self.losses.append(tr("The picture {name} was not found.", name=name))
                    self.missing.append(unquote(source))
                words = image.get("alt") or tr("picture")
                image.replace_with(f"[{words}]")
        for element in soup.select(_FETCHING):
            addresses = (
                tag.get(key)
                for tag in (element, *element.select("source"))
                for key in ("src", "href", "data")
            )
            if address := next(
                (str(a) for a in addresses if a and not str(a).startswith("data:")), None
            ):
                self.losses.append(
                    tr(
                        "The <{tag}> from {address} cannot go inside a deck.",
                        tag=element.name,
                        address=shorten(address, 80),
                    )
                )
                element.extract()
        for link in soup.select("a[href$='.ipynb']"):
            link.unwrap()
        return str(soup)

    def formula(self, latex: str, display: str) -> str:
        try:
            return mathml(latex, display)
        except ValueError as part:
            self.losses.append(
                tr(
                    "A formula shows as its text, because {part} is not understood.",
                    part=shorten(str(part), 60),
                )
            )
            return f"<code>{escape(latex)}</code>"

    def markdown(self, text: str) -> str:
        text = with_strict_tables(with_bold_repaired(text))
        parser = MarkdownWithMath(renderer=_Renderer(self))
        table_in_quote(parser)
        table_in_list(parser)
        return self.html(str(parser.render(text)))


class _Renderer(IPythonRenderer):
    """nbconvert's Markdown, with MathML for MathJax. `Markup.html` embeds the pictures."""

    def __init__(self, markup: Markup) -> None:
        super().__init__(escape=False, exclude_anchor_links=True)
        self.markup = markup

    def image(self, text: str, url: str, title: Any = None) -> str:
        return HTMLRenderer.image(self, text, url, title)

    def safe_url(self, url: str) -> str:
        return escape(unescape(url))

    def block_code(self, code: str, info: str | None = None) -> str:
        language = (info or "").strip().partition(" ")[0]
        if language == "mermaid":
            self.markup.losses.append(
                tr("A Mermaid diagram shows as its text. Paste a picture of it.")
            )
        return listing(code, language)

    def inline_math(self, body: str) -> str:
        return self.markup.formula(body, "inline")

    def block_math(self, body: str) -> str:
        return self.markup.formula(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return self.markup.formula(f"\\begin{{{name}}}{body}\\end{{{name}}}", "block")
