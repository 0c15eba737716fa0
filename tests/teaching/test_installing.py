"""`copy --with-package`, a kernel with the versions that Colab has, and one with only what a learner needs."""

import ast
import csv
import json
import zipfile
from pathlib import Path

import nbformat
import pytest
from jupyter_client import KernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook
from support.environments import WITHOUT_OUR_PATH, environment, pip
from support.handing_in import hand_in, solved, tagged
from support.serving import served

from hanoi_lesson.cli import main
from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching import learner_package
from hanoi_lesson.teaching.notebooks import notebooks_in

ROOT = Path(__file__).parents[2]
# From googlecolab/backend-info, August 2026. Its lazy-loader is left out, for the first cell to install.
COLAB = ["ipython==7.34.0", "ipykernel==6.17.1", "ipywidgets==7.7.1", "traitlets==5.7.1", "psutil==5.9.5"]
COLAB += ["matplotlib==3.10.0", "pillow==11.3.0", "jupyter_client==7.4.9"]
in_colab = pytest.mark.xdist_group("colab")
in_a_bare_kernel = pytest.mark.xdist_group("bare")


def copied(folder, *words):
    assert main(["copy", str(folder), *map(str, words)]) == 0
    return [nbformat.read(path, 4) for path in sorted(folder.glob("*.ipynb"))]


def test_each_notebook_starts_with_the_cell_and_the_wheel_has_no_solution(tmp_path):
    books = copied(tmp_path, "--no-solutions", "--with-package")
    (wheel,) = tmp_path.glob("*.whl")
    for book in books:
        nbformat.validate(book)
        assert tagged(book, "install") == book.cells[:1] and wheel.name in book.cells[0].source
        folded = [cell for cell in book.cells if cell.metadata.get("jupyter", {}).get("source_hidden")]
        assert all(cell.metadata.cellView == "form" and cell.source.startswith("#@title ") for cell in folded)
    with zipfile.ZipFile(wheel) as archive:
        assert not any(b"my_hanoi(n - 1, source, target" in archive.read(name) for name in archive.namelist())


@pytest.mark.parametrize("url", ["https://school.example/a.whl", "a'b\"c\n{x} $HOME `ls` \\", "文件.whl"])
def test_the_url_stays_text(tmp_path, url):
    first = copied(tmp_path, "--with-package", url)[0].cells[0]
    _, call = ast.parse(first.source).body
    assert ast.literal_eval(*call.value.args) == url and not [*tmp_path.glob("*.whl")]


def test_a_copy_of_such_a_copy_has_the_cell_once_or_not_at_all(tmp_path):
    copied(tmp_path / "first", "--with-package", "https://school.example/old.whl")
    again = copied(tmp_path / "again", "--from", tmp_path / "first", "--lang", "zh", "--with-package")[1]
    (cell,) = tagged(again, "install")
    assert "old.whl" not in cell.source and "use_language" not in cell.source and "正在安装" in cell.source
    assert tagged(copied(tmp_path / "plain", "--from", tmp_path / "first")[1], "install") == []


def test_a_teachers_own_cell_with_that_tag_is_kept(tmp_path):
    own = new_code_cell("print('set up')", metadata={"tags": ["install"]})
    hand_in(new_notebook(cells=[own]), tmp_path / "mine/own.ipynb")
    (book,) = copied(tmp_path / "out", "--from", tmp_path / "mine", "--learner")
    assert [cell.source for cell in book.cells] == [own.source]


@pytest.mark.long
@pytest.mark.parametrize("from_the_copy", [False, True])
@pytest.mark.parametrize("keeps_ids", [False, True])
def test_such_work_gets_the_marks_of_any_other(tmp_path, monkeypatch, from_the_copy, keeps_ids):
    monkeypatch.chdir(tmp_path)
    copied(tmp_path / "given", "--with-package", "no-such-file.whl")
    wrong = {"my_hanoi": "def my_hanoi(n, source, auxiliary, target):\n    move(n, source, target)"}
    work = solved("03", tmp_path / "given", **wrong)
    if not keeps_ids:
        work.nbformat_minor = 0
        for cell in work.cells:
            del cell["id"]
    hand_in(work, tmp_path / "in/a.ipynb")
    hand_in(solved("03", **wrong), tmp_path / "in/b.ipynb")
    assert main(["mark", "in", *(["--from", "given"] if from_the_copy else [])]) == 0
    ours, plain = csv.DictReader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert ours | {"file": ""} == plain | {"file": ""}
    assert ours["my_hanoi"] == "0" and [*ours.values()].count("1") == len(tagged(work, "exercise")) - 1


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    return environment(tmp_path_factory.mktemp("colab"), *COLAB)


def started_kernel(python, folder):
    manager = KernelManager()
    manager.kernel_spec.argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    manager.start_kernel(cwd=folder, env=WITHOUT_OUR_PATH)
    return manager


@pytest.fixture
def kernel(colab):
    """Starts a kernel in a folder, with the package not installed."""
    managers = []

    def start(folder):
        managers.append(started_kernel(colab, folder))
        return managers[-1]

    yield start
    for manager in managers:
        if manager.has_kernel:
            manager.shutdown_kernel(now=True)
    pip(colab, "uninstall", "-y", "hanoi-lesson")


def printed(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


@in_colab
@pytest.mark.long
def test_installing_the_whole_project_upgrades_nothing_that_colab_pins(colab):
    report = json.loads(pip(colab, "install", "--dry-run", "--quiet", "--report", "-", ROOT))
    added = {item["metadata"]["name"].lower().replace("-", "_") for item in report["install"]}
    assert "latex2mathml" in added and added.isdisjoint(pin.partition("==")[0] for pin in COLAB)


@in_colab
@pytest.mark.long
def test_every_notebook_runs_and_only_the_first_installs(kernel, tmp_path):
    books = copied(tmp_path, "--learner", "--with-package")
    for book in books:
        NotebookClient(book, km=kernel(tmp_path)).execute(cleanup_kc=True)
    first, *others = (printed(book.cells[0]) for book in books)
    assert "Installing: lazy_loader" in first and "matplotlib" not in first and "Ready" in first
    assert others == [""] * (len(notebooks_in(MASTER)) - 1)
    shown = [output.get("data", {}) for cell in books[0].cells for output in cell.get("outputs", [])]
    widgets = [data for data in shown if "application/vnd.jupyter.widget-view+json" in data]
    assert widgets and all("image/png" in data for data in widgets)


@in_colab
@pytest.mark.long
def test_a_failed_install_says_why_and_a_url_needs_no_file(kernel, tmp_path):
    beside = copied(tmp_path / "www", "--with-package")[0].cells[0]
    (wheel,) = (tmp_path / "www").glob("*.whl")
    with served(tmp_path / "www") as address:
        gone = copied(tmp_path / "a", "--with-package", f"{address}/gone/{wheel.name}")[0].cells[0]
        right = copied(tmp_path / "b", "--with-package", f"{address}/{wheel.name}")[0].cells[0]
        use = "import hanoi_lesson; print(len([*hanoi_lesson.solve(3)]))"
        book = new_notebook(cells=[new_code_cell(source) for source in (beside.source, gone.source, right.source, use)])
        NotebookClient(book, km=kernel(tmp_path)).execute()
    said = [*map(printed, book.cells)]
    assert f"The file {wheel.name} must be in the same folder" in said[0] and "Ready" not in said[0]
    assert "The install failed" in said[1] and "404" in said[1]
    assert "Ready" in said[2] and said[3] == "7\n"


@in_colab
@pytest.mark.long
def test_an_answer_that_was_renamed_in_its_cell_is_no_longer_right(kernel, tmp_path):
    install = copied(tmp_path, "--with-package")[0].cells[0].source
    (answer,) = (cell.source for cell in tagged(solved("03"), "exercise") if "def my_hanoi" in cell.source)
    client = kernel(tmp_path).blocking_client()
    client.start_channels()
    client.wait_for_ready(60)

    def run(source, cell):
        request = client.session.msg("execute_request", {"code": source, "silent": False, "store_history": True})
        request["metadata"] = {"colab": {"cell_id": cell}}
        client.shell_channel.send(request)
        assert client.get_shell_msg(timeout=120)["content"]["status"] == "ok", source

    run(install, "install")
    run("from hanoi_lesson import check_exercise\ndef move(*words): print(*words)", "tools")
    run(answer, "answer")
    run("assert check_exercise('my_hanoi')", "check")
    run(answer.replace("my_hanoi", "mine"), "answer")
    run("assert not check_exercise('my_hanoi')", "check")
    client.stop_channels()


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """A Python with the learner's wheel, and only what the docs say that it needs."""
    folder = tmp_path_factory.mktemp("bare")
    python = environment(folder / "venv", "ipykernel", "ipywidgets==8.*", "matplotlib", "lazy-loader")
    wheel = folder / learner_package.wheel_name()
    wheel.write_bytes(learner_package.wheel())
    pip(python, "install", "--no-deps", wheel)
    return python


@in_a_bare_kernel
@pytest.mark.long
@pytest.mark.parametrize(
    "path",
    [*notebooks_in(MASTER), *notebooks_in(MASTER / "zh")],
    ids=lambda path: path.relative_to(MASTER).as_posix(),
)
def test_a_solved_notebook_is_right_with_only_a_learners_libraries(bare, path, tmp_path):
    book = solved(path.stem, path.parent)
    NotebookClient(book, km=started_kernel(bare, tmp_path)).execute(cleanup_kc=True)
    # An error in showing a value is an output, and does not stop the run.
    outputs = [output for cell in book.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.output_type == "error" or output.get("name") == "stderr"]
    for cell in tagged(book, "check"):
        assert 'data-outcome="right"' in cell.outputs[-1].data["text/html"], cell.source


@in_a_bare_kernel
@pytest.mark.long
def test_with_only_those_libraries_bytes_say_what_is_missing(bare, tmp_path):
    cell = new_code_cell("from hanoi_lesson import check_moves\ncheck_moves(b'A -> C')")
    client = NotebookClient(new_notebook(cells=[cell]), km=started_kernel(bare, tmp_path), allow_errors=True)
    (error,) = client.execute(cleanup_kc=True).cells[0].outputs
    assert "needs the package beautifulsoup4" in error.evalue
