"""The notebooks as a course. nbval runs them as saved; these tests run them solved, and check their shape."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from support.oracle import define, run_cell

from hanoi_lesson import describe
from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching.notebooks import notebooks_in, slide_type, tags
from hanoi_lesson.teaching.slides.deck import slides_of

NOTEBOOKS = notebooks_in(MASTER)
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def said(cell):
    return "".join(output.get("text") or output["data"]["text/plain"] for output in cell.get("outputs", []))


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in tags(cell)]


@pytest.mark.long
@pytest.mark.parametrize(
    "path", [*NOTEBOOKS, *notebooks_in(MASTER / "zh")], ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_every_solution_passes_its_check_twice_in_a_row(path):
    notebook = nbformat.read(path, 4)
    for stub, solution in zip(tagged(notebook, "exercise"), tagged(notebook, "solution"), strict=True):
        (stub.source,) = re.findall(r"```python\n(.*?)```", solution.source, re.DOTALL)
    notebook.cells += [
        nbformat.v4.new_code_cell(c.source, metadata=c.metadata) for c in notebook.cells if "outputs" in c
    ]
    NotebookClient(notebook).execute()
    verdicts = [said(cell) for cell in tagged(notebook, "check")]
    assert len(verdicts) == len(tagged(notebook, "exercise")) and all(
        v.startswith(("Right", "正确")) for v in verdicts
    ), verdicts
    assert not [
        output for cell in notebook.cells for output in cell.get("outputs", []) if output.get("name") == "stderr"
    ]


@each_notebook
def test_every_prediction_has_choices_and_just_one_is_right(path):
    cells = nbformat.read(path, 4).cells
    questions = [index for index, cell in enumerate(cells) if "**Predict:**" in cell.source]
    replies = [index for index, cell in enumerate(cells) if "reply" in tags(cell)]
    for question, reply in zip(questions, replies, strict=True):
        assert 0 < reply - question <= 2
        assert cells[reply].source.count("<details>") in (3, 4) and cells[reply].source.count("**Yes.**") == 1


@each_notebook
def test_a_cell_that_uses_matplotlib_imports_it_and_answers_no_question(path):
    """On the site, its picture is always in sight. So no open question may stand above it in its section."""
    asked = False
    for cell in nbformat.read(path, 4).cells:
        asked = "reply" in tags(cell) or (asked and not cell.source.startswith("## "))
        if cell.cell_type == "code" and "plt." in cell.source:
            assert "import matplotlib" in cell.source and not asked
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            assert cell.source.startswith("# "), "a folded cell shows its first line"


@each_notebook
def test_the_saved_file_is_small_complete_and_tied_to_no_machine(path):
    notebook, text = nbformat.read(path, 4), path.read_text(encoding="utf-8")
    nbformat.validate(notebook)
    assert path.stat().st_size < 1_000_000
    assert not re.search(r"ipykernel_\d|site-packages|widget-view| at 0x", text)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    bundles = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    pictures = [data for data in bundles if data.keys() & {"image/png", "image/svg+xml"}]
    assert len(pictures) >= (1 if "practice" in path.name else 4) and all(
        re.search(r'<img alt="[^"]{20}', data["text/html"]) for data in pictures
    )
    following = NOTEBOOKS[(NOTEBOOKS.index(path) + 1) % len(NOTEBOOKS)]
    assert f"({following.name})" in notebook.cells[-1].source


@each_notebook
def test_a_notebook_is_one_sitting_and_the_reader_soon_types(path):
    notebook = nbformat.read(path, 4)
    cells = [cell for cell in notebook.cells if slide_type(cell) != "notes"]
    minutes = notebook.metadata.hanoi_minutes
    assert len(cells) <= 63 and minutes <= 45 and f"about {minutes} minutes" in cells[1].source
    asks_to_type = r"^### Exercise 1|^Change the|^Now repair it"
    assert any(re.search(asks_to_type, cell.source) for cell in cells[:15])


def test_the_lecture_fills_fifty_minutes_and_says_the_lessons_words():
    slides = [slide for path in NOTEBOOKS for slide in slides_of(nbformat.read(path, 4)) if slide.in_lecture]
    assert len(slides) <= 21 and all(slide.notes for slide in slides)
    assert sum(slide.minutes for slide in slides) == 50
    shown = re.sub(r"(?s)<script.*?</script>", "", "".join(slide.heading + "".join(slide.body) for slide in slides))
    words = ["base case", "recursive case", "roles", "call stack", "frame", "exponential", "return", "RecursionError"]
    assert [word for word in words if word not in shown] == []


def test_the_mistakes_of_notebook_2_do_what_it_says():
    cells = nbformat.read(NOTEBOOKS[1], 4).cells
    no_end, almost = (
        define(next(c.source for c in cells if f"def {name}" in c.source), name) for name in ("no_end", "almost")
    )
    with pytest.raises(RecursionError) as error:
        no_end(2)
    assert any(error.exconly() in cell.source for cell in cells) and almost(2) is None
    with pytest.raises(TypeError, match="'int' and 'NoneType'"):
        almost(3)


def test_the_loop_and_the_recursion_beside_it_agree():
    (cell,) = (c for c in nbformat.read(NOTEBOOKS[1], 4).cells if "def squares" in c.source)
    loop, recursion = (define(code, "squares") for code in re.findall(r"(?s)```python\n(.*?)```", cell.source))
    assert [*map(loop, range(6))] == [*map(recursion, range(6))] == [0, 1, 5, 14, 30, 55]  # OEIS A000330


@pytest.mark.parametrize(
    "disks, words, blocks", [(10, "1,023 seconds", 0), (30, "34.0 years", 0), (66, "170 times", 17)]
)
def test_the_priests_figure_follows_its_cell(disks, words, blocks):
    (cell,) = (c for c in nbformat.read(NOTEBOOKS[4], 4).cells if "13.8e9" in c.source)
    figure = run_cell(cell.source, {"years": (2**disks - 1) / 31_536_000, "describe": describe})
    assert words in figure.get_label()
    assert round(sum(bar.get_width() for bar in figure.axes[0].patches[1:]) / 0.9) == blocks


@pytest.mark.parametrize(
    "number, published",
    [
        (5, "18,446,744,073,709,551,615 moves"),
        (5, "584.9 billion years"),
        (12, "[1, 2, 1, 3, 1, 2, 1, 4, 1, 2, 1, 3, 1, 2, 1]"),  # OEIS A001511
        (13, "[1, 3, 5, 9, 13, 17, 25, 33, 41, 49]"),  # A007664
        (13, "Move 17 of 17"),
        (13, "Move 26 of 26"),  # A024023
    ],
)
def test_the_cells_compute_the_published_figures(number, published):
    cells = nbformat.read(NOTEBOOKS[number - 1], 4).cells
    assert any(published in said(cell) and published not in cell.source for cell in cells)
