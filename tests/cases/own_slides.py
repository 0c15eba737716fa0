"""A notebook as an instructor might write one, with all that is hard to put on a slide."""

import io
from base64 import b64encode

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image


def png(colour, size=(800, 500)):
    Image.new("RGB", size, colour).save(data := io.BytesIO(), "png")
    return data.getvalue()


def pasted(source, *colours):
    attachments = {f"{colour}.png": {"image/png": b64encode(png(colour)).decode()} for colour in colours}
    return new_markdown_cell(source, attachments=attachments)


def plot(colour):
    return new_output("display_data", {"image/png": b64encode(png(colour)).decode(), "text/plain": "<Figure>"})


TABLE = "$$T(n) = 2^n - 1$$\n\n| n | moves |\n|---|---|\n| 1 | 1 |\n| 2 | 3 |\n| 3 | 7 |\n\n"
FORMULAS = r"""## Formulas

$$\begin{aligned} T(n) &= 2T(n-1)+1 \\ &= 2^n - 1 \end{aligned}$$

\begin{eqnarray} a + b + c &=& d \\ e &=& f \end{eqnarray}

\begin{align} x + y + z &= 1 \\ w &= 2 + 3 + 4 \end{align}

$\boxed{2^n}$ and $\text{if n<k}$
"""
FILES = {"my photo.png": "teal", "汉诺塔.png": "navy", "../images/up.png": "olive"}
CHOICES = "".join(f"<details><summary>{n}</summary>\n\nYes, {n}.\n\n</details>\n" for n in range(3))
PICTURES = 12


def write(folder):
    """Gives the notebook's path."""
    home = folder / "mine"
    for name, colour in FILES.items():
        home.mkdir(exist_ok=True)
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_bytes(png(colour))
    title = new_output("execute_result", {"text/plain": "Text(0.5, 1.0, 'My plot')"}, execution_count=1)
    cells = [
        pasted(f"## One picture\n{TABLE}![a](attachment:red.png)", "red"),
        pasted(f"## Two pictures\n{TABLE}![a](attachment:blue.png)\n![b](attachment:green.png)", "blue", "green"),
        new_markdown_cell("## Three plots"),
        new_code_cell("plots()", outputs=[title, *map(plot, ["gold", "pink", "gray"])]),
        pasted('## Narrow\n<img src="attachment:plum.png" width="300">', "plum"),
        new_markdown_cell("## Files\n![a](my%20photo.png)\n\n![b](汉诺塔.png)\n\n![c](../images/up.png)"),
        new_markdown_cell(f"## A plot below a formula, and below a heading that takes two lines\n{TABLE}"),
        new_code_cell("plot()", outputs=[plot("brown")]),
        pasted('## Low\nAbove.\n\n<img src="attachment:lime.png" height="200">\n\nBelow.', "lime"),
        new_markdown_cell("## A vote\n" + "One line.\n\n" * 9),
        new_markdown_cell("**Predict:** which?"),
        new_markdown_cell(CHOICES, metadata={"tags": ["reply"]}),
        new_markdown_cell(FORMULAS),
        new_markdown_cell("## Long list\n" + "".join(f"{n}. item {n}\n" for n in range(1, 31))),
        new_markdown_cell(
            "## Long table\n| n | square |\n|-|-|\n" + "".join(f"| {n} | {n * n} |\n" for n in range(20))
        ),
        new_markdown_cell("## Long text\n" + "Some words. " * 150),
        new_markdown_cell("## Long code"),
        new_code_cell("# a comment\n\n" * 28 + "print(1)", outputs=[new_output("stream", text="1\n")]),
        new_markdown_cell("## Fenced code\n```python\n" + "x = 1\n" * 40 + "```"),
    ]
    nbformat.write(new_notebook(cells=cells), home / "own.ipynb")
    return home / "own.ipynb"
