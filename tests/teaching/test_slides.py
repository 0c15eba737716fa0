import nbconvert
import nbformat
import pytest
from bs4 import BeautifulSoup
from cases import own_slides
from cases.tables import TABLES
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell

from hanoi_lesson import animate, solve
from hanoi_lesson.cli import main
from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching.slides.deck import slides_of
from hanoi_lesson.teaching.slides.selection import decks_of, lecture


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


def made(folder, *cells, as_lecture=False, answers=True):
    """The deck's slides, and the warnings."""
    nbformat.write(new_notebook(cells=list(cells)), folder / "own.ipynb")
    pages, warnings = decks_of([folder], as_lecture, answers)
    return BeautifulSoup(*pages.values(), "html.parser").select("section")[1:], warnings


@pytest.mark.parametrize(
    "given, name, title",
    [
        (".", "lecture.html", "Recursion and the Tower of Hanoi"),
        ("*.ipynb", "lecture.html", "Recursion and the Tower of Hanoi"),
        ("01*", "lecture-01.html", "Sums & <products>"),
        ("0[23]*", "lecture-02-03.html", "Trees · Mazes"),
        ("0[35]*", "lecture-03.html", "Mazes"),
        ("extra*", "lecture-extra.html", "extra"),
        ("week", "lecture.html", "Queens"),
    ],
)
def test_a_lecture_takes_its_name_from_its_notebooks(tmp_path, given, name, title):
    titles = {"01_a": "# Sums & &lt;products&gt;", "02_b": "# *Trees*", "03_c": "# Mazes", "extra": "Untitled."}
    (tmp_path / "week").mkdir()
    for stem, heading in (titles | {"05_none": "# Not in it", "week/06_d": "# Queens"}).items():
        cells = [cell(heading, "slide"), cell("## Slide", "slide", *["lecture"] * (stem != "05_none"))]
        nbformat.write(new_notebook(cells=cells), tmp_path / f"{stem}.ipynb")
    pages, _ = decks_of([tmp_path] if given == "." else sorted(tmp_path.glob(given)), True, True)
    page = BeautifulSoup(pages[name], "html.parser")
    assert page.title.text == page.h1.text == title


@pytest.mark.parametrize("text, waits", [("Watch.", False), ("Which moves first?", True), ("哪个先动？", True)])
def test_an_animation_is_hidden_only_below_a_question(tmp_path, text, waits):
    scene = new_output("display_data", animate(solve(1))._repr_mimebundle_())
    (slide,), _ = made(tmp_path, cell(f"## Slide\n{text}", "slide"), cell("show()", "-", "reveal", outputs=[scene]))
    assert slide.select(".hanoi-scene") and bool(slide.select(".fragment .hanoi-scene")) == waits


def test_every_picture_at_hand_goes_inside(tmp_path):
    pages, warnings = decks_of([own_slides.write(tmp_path)], False, True)
    images = BeautifulSoup(pages["own.html"], "html.parser").select("img[src^='data:image/png']")
    assert len({image["src"] for image in images}) == own_slides.PICTURES and warnings == []


@pytest.mark.parametrize(
    "lost, words",
    [
        (cell("![far](elsewhere/gone.png)"), "elsewhere/gone.png was not found"),
        (cell("![far](attachment:gone.png)"), "was not found"),
        (cell('<img src="https://example.invalid/a.png">'), "is on the web"),
        (cell('<video><source src="film.mp4"></video>'), "film.mp4 cannot go inside"),
        (cell(r"$\nosuchthing{x}$"), r"\nosuchthing is not understood"),
        (cell("```mermaid\ngraph TD\n```"), "Mermaid"),
        (new_raw_cell("words"), "raw cell"),
        (cell("x", outputs=[new_output("stream", text="line\n" * 500)]), "of its 500 lines"),
        (cell("x", outputs=[new_output("display_data", {"application/json": {}})]), "needs JupyterLab"),
    ],
)
def test_what_cannot_be_carried_over_is_named(tmp_path, lost, words):
    _, (warning,) = made(tmp_path, cell("## Mine", "slide"), lost)
    assert warning.startswith("own.ipynb, cell 2 (“") and words in warning


def test_a_new_heading_starts_a_slide_and_the_lecture_says_that_it_is_left_out(tmp_path):
    cells = cell("## Old", "slide", "lecture"), new_markdown_cell("## New\nwords")
    assert [slide.h2.text for slide in made(tmp_path, *cells)[0]] == ["Old", "New"]
    slides, (warning,) = made(tmp_path, *cells, as_lecture=True)
    assert len(slides) == 1 and "cell 2 (“New”)" in warning and "tag lecture" in warning


def test_the_lesson_as_shipped_gets_no_warning():
    assert decks_of([MASTER], False, True)[1] == decks_of([MASTER], True, True)[1] == []


@pytest.mark.parametrize("answers", [True, False])
def test_no_answers_leaves_the_questions_and_no_trace_of_the_rest(tmp_path, answers):
    fold = "<details><summary>{}</summary>\n\n{}\n\n</details>\n".format
    (slide,), _ = made(
        tmp_path,
        cell("## Question\n" + fold("Answer", "SECRET"), "slide"),
        cell(fold("six", "SECRET") + fold("seven", "Yes. SECRET"), "-", "reply"),
        cell("guess()", "-", "reveal", outputs=[new_output("stream", text="SECRET")]),
        cell("SECRET", "-", "answer"),
        cell("SECRET", "fragment", "solution"),
        cell("SECRET", "notes"),
        answers=answers,
    )
    assert str(slide).count("SECRET") == 7 * answers
    for hidden in slide.select(".fragment, aside"):
        hidden.extract()
    assert slide.get_text(" ").split() == ["Question", "six", "seven", "guess", "()"]


@pytest.mark.parametrize("first, marks", [({"minutes": 10}, ["0 to 10", "10 to 50"]), ({}, ["0 to 25", "25 to 50"])])
def test_the_lecture_has_minute_marks(first, marks):
    cells = [cell("a", "slide", "lecture", **first), cell("b", "slide"), cell("c", "slide", "lecture")]
    notes = [slide.notes[0] for slide in lecture(slides_of(new_notebook(cells=cells)))]
    assert notes == [f"<p><b>Minute {mark}.</b></p>" for mark in marks]


@pytest.mark.parametrize(
    "fold",
    [
        '<details><summary style="color: red">Answer</summary>SECRET</details>',
        "<DETAILS open>\n\nSECRET\n\n</DETAILS >",
        "<details><summary>A</summary><details><summary>B</summary>x</details>SECRET</details>",
        "<details><summary>A</summary>\n\n`</details>` SECRET\n\n</details>",
        "<details><summary>Never closed</summary>\n\nSECRET",
    ],
)
def test_a_fold_of_any_shape_is_an_answer(tmp_path, fold):
    shown = new_output("display_data", {"text/html": "<details>SECRET</details>"})
    question = cell(f"## Question\n\nType `<details>` to fold. <!-- SECRET -->\n\nKEPT\n\n{fold}", "slide")
    (slide,), _ = made(tmp_path, question, cell("x", outputs=[shown]), answers=False)
    assert "SECRET" not in str(slide) and "KEPT" in slide.text
    (slide,), _ = made(tmp_path, question)
    assert "SECRET" in slide.select_one(".fragment").text


def test_the_lecture_without_answers_does_not_answer_itself():
    for answers in True, False:
        page = decks_of([MASTER], True, answers)[0]["lecture.html"]
        spoilers = [
            "<msup>",
            "18,446,744",
            "billion years",
            "hanoi(2, A, C, B)",
            "A walk through hanoi",
        ]
        assert [words in page for words in spoilers] == [answers] * len(spoilers)
        assert page.count("Predict:") == 3 and "hanoi(3, A, C, B)" in page  # in the tree that is to be counted


def test_a_vote_with_no_right_choice_is_named_in_the_terminal_and_in_an_exported_deck(tmp_path):
    cells = cell("## Which?", "slide"), cell("<details><summary>a</summary>No.</details>\n" * 2, "-", "reply")
    (warning,) = made(tmp_path, *cells)[1]
    assert "No choice is marked right" in warning and "No choice is marked right" in export(*cells).dialog.text
    assert export(cells[0]).dialog is None


@pytest.mark.parametrize("table, cells", TABLES)
def test_a_table_is_a_table_wherever_jupyterlab_shows_one(tmp_path, table, cells):
    (slide,), warnings = made(tmp_path, new_markdown_cell(f"## Slide\n\n{table}"))
    assert [entry.text.strip() for entry in slide.select("td")] == cells and warnings == []


def test_no_deck_holds_a_comment(tmp_path):
    (slide,), _ = made(tmp_path, new_markdown_cell("## Slide <!-- SECRET -->\n\n<!-- SECRET -->\n\nText"))
    assert "SECRET" not in str(slide) and "Text" in slide.text


def test_standard_error_goes_to_the_teacher_and_not_into_the_deck(tmp_path):
    warning = "/home/teacher/lib/tools.py:170: UserWarning: Glyph 22612 missing from font(s)\n  figure.draw()\n"
    outputs = [new_output("stream", name="stderr", text=warning)] * 3 + [new_output("stream", text="kept")]
    (slide,), (said,) = made(tmp_path, new_markdown_cell("## Slide"), new_code_cell("plot()", outputs=outputs))
    assert "kept" in slide.text and "Glyph" not in str(slide)
    assert "cell 2" in said and "UserWarning: Glyph" in said and "teacher" not in said


@pytest.mark.parametrize("folder", [MASTER, MASTER / "zh"])
def test_each_page_of_the_lecture_without_answers_has_more_than_its_heading(folder):
    page = BeautifulSoup(decks_of([folder], True, False)[0]["lecture.html"], "html.parser")
    _, *slides = page.select("section")
    assert len(slides) == 10 and min(len(slide.text) - len(slide.h2.text) for slide in slides) > 40


def test_a_deck_without_answers_has_no_check_cell_and_a_function_that_draws_keeps_its_code(tmp_path):
    picture = nbformat.v4.new_output("display_data", {"image/svg+xml": "<svg/>"})
    cells = [
        nbformat.v4.new_markdown_cell("## Prices"),
        nbformat.v4.new_code_cell("def drawing(): pass\ndrawing()", outputs=[picture]),
        nbformat.v4.new_code_cell("def price(n): ...", metadata={"tags": ["exercise"]}),
        nbformat.v4.new_code_cell("assert price(2) == 10 * TRUTH", metadata={"tags": ["check", "show-code"]}),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "own.ipynb")
    assert main(["slides", str(tmp_path / "own.ipynb"), "--no-answers", "-o", str(tmp_path / "out")]) == 0
    page = (tmp_path / "out/own.html").read_text(encoding="utf-8")
    assert "TRUTH" not in page and ">drawing<" in page
