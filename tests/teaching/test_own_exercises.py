"""A teacher's own exercise is marked as its check decides in the student's notebook."""

import pytest
from cases.own_exercises import AS_IN_THE_NOTEBOOK, NO_VERDICT, NODE, PASSES_AT_THE_END, Check, Exercise, value
from nbformat.v4 import new_code_cell, new_notebook
from support.handing_in import hand_in

pytestmark = pytest.mark.long


def notebook(cells, version):
    def code(cell):
        if isinstance(cell, Exercise):
            return new_code_cell(getattr(cell, version), metadata={"tags": ["exercise"]})
        return new_code_cell(str(cell), metadata={"tags": ["check"] if isinstance(cell, Check) else []})

    return new_notebook(cells=[*map(code, cells)])


def passes_from_the_top(cells, version):
    """Whether the last check raises nothing, when Python runs each cell in turn."""
    names = {}
    for cell in notebook(cells, version).cells:
        try:
            exec(cell.source, names)
            has_failed = False
        except AssertionError:
            has_failed = True
        if cell.metadata.tags == ["check"]:
            passes = not has_failed
    return passes


@pytest.fixture
def marks(mark, tmp_path):
    """The marks of the right and the wrong work, after a change to each."""

    def marks(cells, change=lambda work: None, keeps_ids=False):
        hand_in(handout := notebook(cells, "stub"), tmp_path / "mine/own.ipynb")
        for version in "right", "wrong":
            work = notebook(cells, version)
            for cell, original in zip(work.cells, handout.cells if keeps_ids else []):
                cell.id = original.id
            change(work)
            hand_in(work, tmp_path / f"in/{version}.ipynb")
        return [row["f"] for row in mark("--from", "mine").values()]

    return marks


@pytest.mark.parametrize("cells", AS_IN_THE_NOTEBOOK.values(), ids=AS_IN_THE_NOTEBOOK)
def test_the_mark_is_what_the_notebook_shows(marks, cells):
    assert [passes_from_the_top(cells, version) for version in ("right", "wrong")] == [True, False]
    assert marks(cells) == ["1", "0"]


@pytest.mark.parametrize("case", ["a test above the check", "a counter", "an object"])
def test_the_answers_alone_get_the_same_marks(marks, case):
    def keep_the_answers(work):
        work.cells = [cell for cell in work.cells if cell.metadata.tags == ["exercise"]]

    assert marks(AS_IN_THE_NOTEBOOK[case], keep_the_answers) == ["1", "0"]


@pytest.mark.parametrize("case", ["a counter", "a list to fill", "an object"])
def test_an_answer_below_its_check_gets_the_same_mark(marks, case):
    def answer_at_the_bottom(work):
        stubs = notebook(AS_IN_THE_NOTEBOOK[case], "stub").cells
        work.cells = stubs + [cell for cell in work.cells if cell.metadata.tags == ["exercise"]]

    assert marks(AS_IN_THE_NOTEBOOK[case], answer_at_the_bottom) == ["1", "0"]


def test_a_warning_says_whether_an_exercise_that_no_check_names_is_marked(marks, capsys):
    unchecked = Exercise("g = ...", "g = 1", "g = 2")
    assert marks([*AS_IN_THE_NOTEBOOK["a test above the check"], unchecked]) == ["1", "0"]
    on_f, on_g = capsys.readouterr().err.splitlines()
    assert "def f():" in on_f and "Its check does not name it" in on_f
    assert "g = ..." in on_g and "it cannot be marked" in on_g


@pytest.mark.parametrize("cells", PASSES_AT_THE_END.values(), ids=PASSES_AT_THE_END)
def test_a_check_that_passes_when_it_is_run_once_more_at_the_end_earns_its_point(marks, cells):
    assert [passes_from_the_top(cells, version) for version in ("right", "wrong")] == [True, False]
    assert marks(cells) == ["1", "1"]


def test_an_assert_that_the_check_catches_still_counts(marks):
    check = Check("try:\n    assert f == 1\nexcept Exception:\n    pass")
    assert marks([value("1", "2"), check]) == ["1", "0"]


def test_an_answer_that_is_typed_into_its_check_cell(marks):
    def move_it(work):
        stub, check = work.cells
        check.source = f"{stub.source}\nassert True"
        stub.source = "f = ..."

    assert marks([value("1", "2"), Check("assert f == 1")], move_it, keeps_ids=True) == ["1", "0"]


@pytest.mark.parametrize(
    "given, edited, answer, check",
    [
        ("want = {}\nwant[1] = 1", "want = {}\nwant[1] = 2", value("1", "2"), "assert f == want[1]"),
        (NODE, f"{NODE}\nprint(Node())", value("Node()", "2"), "assert isinstance(f, Node)"),
    ],
)
@pytest.mark.parametrize("keeps_ids", [True, False])
def test_an_edit_to_a_given_cell_changes_no_mark(marks, given, edited, answer, check, keeps_ids):
    cells = [given, answer, Check(check)]
    assert marks(cells, lambda work: work.cells[0].update(source=edited), keeps_ids) == ["1", "0"]


@pytest.mark.parametrize("cells", NO_VERDICT.values(), ids=NO_VERDICT)
def test_a_check_that_decides_nothing_gives_no_mark(marks, cells, capsys):
    assert marks(cells) == ["?", "?"]
    assert "The check gave no verdict" in capsys.readouterr().err
