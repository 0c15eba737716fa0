import nbconvert
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from hanoi_lesson.teaching.decks import lecture
from hanoi_lesson.teaching.slides import slides_of


def cell(source, kind="-", *tags, outputs=None, **more):
    metadata = {"slideshow": {"slide_type": kind}, "tags": list(tags), **more}
    if outputs is None:
        return new_markdown_cell(source, metadata=metadata)
    return new_code_cell(source, metadata=metadata, outputs=outputs)


def export(*cells, folder=""):
    exporter = nbconvert.get_exporter("hanoi_slides")()
    page, _ = exporter.from_notebook_node(
        new_notebook(cells=list(cells)), {"metadata": {"name": "<x>", "path": folder}}
    )
    return BeautifulSoup(page, "html.parser")


def test_an_instructors_own_notebook():
    picture = new_output("display_data", {"image/png": "AAAA", "text/plain": "a plot"})
    deck = export(
        cell("## One\nArea: $x^2$", "slide"),
        cell("import math\nfrom os import (\n  sep,\n)", outputs=[]),
        cell("draw_it()", outputs=[picture]),
        cell("shown()", "subslide", outputs=[new_output("stream", text="<b>$y$</script>")]),
        cell("<details><summary>Answer</summary>\n\n**42**\n\n</details>", "fragment", "answer"),
        cell("<details><summary>Teacher</summary>\n\nask\n\n</details>", "notes"),
        cell("long reading", "skip"),
    )
    title, first, second = deck.select("section")
    assert (title.h1.text, first.h2.text, second.h2.text) == ("<x>", "One", "One")
    assert first.select("math msup") and first.img["alt"] == "a plot" and not first.select("pre")
    assert [pre.text.strip() for pre in second.select("pre")] == ["shown()", "<b>$y$</script>"]
    assert [fragment.text.strip() for fragment in second.select(".fragment")] == ["42"]
    assert second.aside.text.strip() == "ask" and "long reading" not in deck.text


@pytest.mark.parametrize(
    "right, answer, note", [("**Yes.** So.", "(b) Yes. So.", "(a) Too few."), ("So.", "(a) Too few. (b) So.", "")]
)
def test_choices_show_first_and_the_answer_on_the_next_press(right, answer, note):
    folds = (f"<details><summary>{n}</summary>\n\n{reply}\n\n</details>" for n, reply in [(6, "Too few."), (7, right)])
    slide = export(cell("## How many?", "slide"), cell("\n".join(folds), "-", "reply")).select("section")[1]
    assert [choice.text.strip() for choice in slide.select(":not(.fragment) > .choices li")] == ["6", "7"]
    assert [" ".join(fragment.text.split()) for fragment in slide.select(".fragment")] == [answer]
    assert "".join(aside.text.strip() for aside in slide.select("aside")) == note


def test_without_slide_types_each_heading_starts_a_slide():
    deck = export(*map(new_markdown_cell, ["# Title", "words", "## Next", "more", "## Last"]))
    assert [" ".join(s.get_text(" ").split()).replace(" ", "") for s in deck.select("section")] == [
        "Titlewords",
        "Nextmore",
        "Last",
    ]


def test_a_local_picture_is_embedded_and_any_other_is_left_out(tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "here.png")
    deck = export(cell("![near](here.png) ![far](elsewhere/gone.png)", "slide"), folder=str(tmp_path))
    assert [image["src"][:15] for image in deck.select("img")] == ["data:image/png;"] and "[far]" in deck.text


@pytest.mark.parametrize("first, marks", [({"minutes": 10}, ["0 to 10", "10 to 50"]), ({}, ["0 to 25", "25 to 50"])])
def test_the_lecture_has_minute_marks(first, marks):
    cells = [cell("a", "slide", "lecture", **first), cell("b", "slide"), cell("c", "slide", "lecture")]
    notes = [slide.notes[0] for slide in lecture(slides_of(new_notebook(cells=cells)))]
    assert notes == [f"<p><b>Minute {mark}.</b></p>" for mark in marks]
