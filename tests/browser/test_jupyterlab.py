"""The lesson in real JupyterLab, started by `hanoi-lesson start`."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import urlopen

import nbformat
import pytest
from cases.tables import TABLES
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from support.oracle import shortest
from support.practising import answer_a_question, work_the_drill

from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching.notebooks import notebooks_in

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("jupyterlab")]
IDLE = """() => {
  const panel = jupyterapp.shell.currentWidget;
  return panel?.sessionContext?.session?.kernel?.status === "idle" && panel.context.isReady;
}"""
# Like a request for a file, this uses one of anyio's threads. It is still open when the server stops.
UNFINISHED = """
import anyio, tornado.ioloop
async def request():
    await anyio.Path("begun").touch()
    await anyio.sleep_forever()
tornado.ioloop.IOLoop.current().add_callback(request)
"""


@contextmanager
def started(folder, *where):
    """The address of `hanoi-lesson start`, run in this folder and then stopped with Ctrl+C."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = folder / "config/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True, exist_ok=True)  # put every cell on the page, not only those in view
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}', encoding="utf-8")
    private = {f"JUPYTER_{name.upper()}_DIR": str(folder / name) for name in ("config", "data", "runtime")}
    # A test run in the background inherits an order to ignore Ctrl+C, which a terminal's command does not have.
    script = (
        "import signal as s; s.signal(s.SIGINT, s.default_int_handler); from hanoi_lesson.cli import main; exit(main())"
    )
    flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port", str(port), "--expose-app-in-browser"]
    command, variables = [sys.executable, "-c", script, "start", *where, *flags], private | {"JUPYTER_TOKEN": "test"}
    process = subprocess.Popen(command, env=os.environ | variables, cwd=folder, stdin=subprocess.DEVNULL)
    try:
        for _ in range(600):
            with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/api"):
                break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
        assert [*(folder / "runtime").glob("*.json")] == [], "the server and its kernels clear up after themselves"
    finally:
        process.kill()


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with started(folder, "lesson") as address:
        yield address, folder / "lesson"


def visit(page, address):
    page.set_default_timeout(60_000)
    page.goto(f"{address}?token=test")
    page.wait_for_function(f"window.jupyterapp && ({IDLE})()")


@pytest.fixture
def lab(page, server, request):
    """Opens a notebook of the lesson, or a new one with these cells."""
    address, folder = server
    name = re.sub(r"\W", "", request.node.name)

    def open_notebook(path=f"{name}.ipynb", cells=()):
        if cells:
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            nbformat.write(new_notebook(cells=list(map(new_code_cell, cells)), metadata=kernel), folder / path)
        visit(page, f"{address}/lab/workspaces/{name}/tree/{path}")

    return open_notebook


def run_all(page):
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
    page.wait_for_function(IDLE)


def test_a_learner_opens_runs_saves_stops_and_comes_back(page, browser, tmp_path):
    with started(tmp_path) as address:
        visit(page, address)
        page.get_by_role("heading", name="The legend").wait_for()
        page.locator(".hanoi-player").get_by_label("Step forward").click()  # before anything is run
        assert page.locator(".hanoi-counter").inner_text() == "1 / 3"
        assert page.locator(".jp-CodeCell .cm-lineNumbers").count() > 5
        assert page.get_by_text("Run its cell to get the controls").count() == 4  # the games
        run_all(page)
        page.wait_for_function("document.querySelectorAll('.hanoi-peg').length === 12")
        assert page.get_by_text("For the teacher").count() == page.locator(".Toastify__toast").count() == 0
        page.evaluate("jupyterapp.commands.execute('docmanager:save')")
        page.goto("about:blank")
    with started(tmp_path) as address:
        visit(page, address)
        page.wait_for_function("document.querySelectorAll('.hanoi-still').length === 4")
        assert page.locator(".hanoi-player").count() == 1 and page.get_by_text("Error displaying widget").count() == 0
        assert "[1]:" in page.locator(".jp-InputPrompt").all_inner_texts()  # it is the notebook that was saved
        page.goto("about:blank")


def test_the_chinese_edition_has_chinese_menus_and_a_folder_of_its_own(page, tmp_path):
    with started(tmp_path, "--lang", "zh") as address:
        visit(page, f"{address}/lab/tree/01_the_legend.ipynb")
        page.get_by_role("menuitem", name="运行").click()
        page.get_by_text("运行选中单元格上方的所有单元格", exact=True).last.wait_for()
        page.get_by_text("运行所有单元格", exact=True).last.click()
        page.get_by_role("button", name="撤销").first.wait_for()
        page.goto("about:blank")
    assert len(notebooks_in(tmp_path / "hanoi-lesson-zh")) == len(notebooks_in(MASTER))
    assert not (tmp_path / "hanoi-lesson").exists()


def test_ctrl_c_ends_the_server_in_the_middle_of_a_request(tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/jupyter_server_config.py").write_text(UNFINISHED, encoding="utf-8")
    with started(tmp_path):  # which fails unless Ctrl+C ends it
        for _ in range(600):
            if (tmp_path / "begun").exists():
                break
            time.sleep(0.1)
        assert (tmp_path / "begun").exists()


# Between them they have every kind of output: players, plots, verdicts, a widget, and drawings as SVG.
@pytest.mark.parametrize("name", ["09_fractals.ipynb", "12_without_recursion.ipynb"])
def test_pictures_show_untrusted_and_run_all_is_clean(page, lab, server, name):
    path = MASTER / name
    saved = [o.get("data", {}) for cell in nbformat.read(path, 4).cells for o in cell.get("outputs", [])]
    pictures = sum(bool(data.keys() & {"image/png", "image/svg+xml"}) for data in saved)
    (server[1] / f"edited_{path.name}").write_bytes(path.read_bytes().replace(b"After this", b"With this"))
    lab(f"edited_{path.name}")
    loaded = "[...document.querySelectorAll('.jp-OutputArea img[alt]')].filter(i => i.naturalWidth && i.offsetWidth)"
    page.wait_for_function(f"{loaded}.length === {pictures}")
    assert page.locator(".hanoi-player").count() == 0
    run_all(page)
    players = sum("hanoi-player" in data.get("text/html", "") for data in saved)
    page.wait_for_function(f"document.querySelectorAll('.hanoi-player').length === {players}")
    drawn = "document.querySelectorAll('.jp-OutputArea svg[style]:not(.hanoi-follow *)')"
    page.wait_for_function(f"{loaded}.length + {drawn}.length === {pictures}")
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts() == []


def test_two_players_on_a_page_and_the_users_text(page, lab):
    names = "names = ['$x$', '<b>', '$y$']\nanimate(solve(2, *names), Board.tower(2, names))"
    lab(cells=["from hanoi_lesson import *\nanimate(solve(3))", names])
    run_all(page)
    first, second = (page.locator(".hanoi-player").nth(index) for index in (0, 1))
    first.locator("svg").click()
    page.keyboard.press("ArrowRight")
    second.get_by_label("Position").fill("1")
    second.get_by_role("button", name="Play").click()
    second.get_by_text("3 / 3").wait_for()
    assert first.locator(".hanoi-counter").inner_text() == "1 / 7"
    assert second.locator("[aria-live]").inner_text().endswith("from <b> to $y$.")
    assert second.locator("svg text").all_text_contents()[:3] == ["$x$", "<b>", "$y$"]


def test_no_plain_key_in_a_player_changes_the_notebook(page, lab):
    lab(cells=["from hanoi_lesson import *\nanimate(solve(2))", "1"])
    run_all(page)
    cells = "jupyterapp.shell.currentWidget.model.toJSON().cells.map(cell => [cell.cell_type, cell.source])"
    before = page.evaluate(cells)
    page.locator(".hanoi-player svg").click()
    for key in [*"mabddx1rz", "Shift+M", "Enter", "q"]:
        page.keyboard.press(key)
    page.keyboard.press("ArrowRight")
    assert page.evaluate(cells) == before and page.inner_text(".hanoi-counter") == "1 / 3"


def test_three_disks_can_be_won_by_clicking_the_picture(page, lab):
    lab(cells=["from hanoi_lesson import play\nplay(3)"])
    run_all(page)
    for _, *pegs in shortest(3):
        for peg in pegs:
            before = page.inner_text(".jp-OutputArea [role=status]")
            box = page.locator(".jp-OutputArea svg text", has_text=peg).bounding_box()
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] - 60)
            page.wait_for_function(
                "text => document.querySelector('.jp-OutputArea [role=status]').innerText != text", arg=before
            )
    assert "Solved, in the fewest" in page.inner_text(".jp-OutputArea [role=status]")
    edges = "() => (({outlineStyle, boxShadow}) => [outlineStyle, boxShadow])(getComputedStyle(document.activeElement))"
    assert page.evaluate(edges) == ["none", "none"]
    page.keyboard.press("Shift+Tab")
    assert page.evaluate(edges) == ["solid", "none"]


def test_the_number_box_is_exact_and_the_picture_never_blinks(page, lab):
    lab(cells=["from hanoi_lesson import *\nexplore(lambda k: print('at', k) or board_at(64, k), k=(0, 2**64 - 1))"])
    run_all(page)
    page.get_by_text("at 0", exact=True).wait_for()
    page.evaluate("""() => {
      window.heights = new Set();
      const look = () => (heights.add(document.querySelector(".jp-OutputArea img")?.offsetHeight),
        requestAnimationFrame(look));
      look();
    }""")
    for k in 2**53 + 1, 2**64 - 1:
        page.locator(".widget-text input").fill(str(k))
        page.keyboard.press("Enter")
        page.get_by_text(f"at {k}", exact=True).wait_for()
    assert page.locator(".jp-OutputArea img").get_attribute("alt").startswith("A is empty. B is empty. C holds 64,")
    assert page.evaluate("heights.size") == 1


def test_the_kernel_survives_the_learners_code_and_figures_show_once(page, lab):
    bodies = ["exit()", "input()", "while True: print(n)", "try: f(n)\n except: f(n)"]
    checks = [f"def f(n):\n {body}\nprint(check(f).problem)" for body in bodies]
    own_axes = "import matplotlib.pyplot as plt\ndraw_board(Board.tower(2), ax=plt.subplots()[1])"
    lab(cells=["from hanoi_lesson import *", *checks, own_axes, "draw_three_steps(3)", "print('alive')"])
    run_all(page)
    page.get_by_text("alive", exact=True).wait_for()
    printed = page.locator(".jp-OutputArea pre").all_inner_texts()
    assert [text.strip() for text in printed] == ["crashed", "crashed", "runaway", "runaway", "alive"]
    assert page.locator(".jp-OutputArea img").count() == 2


def test_the_export_menu_offers_our_deck(page, lab, server):
    lab("03_three_steps.ipynb")
    page.wait_for_function("performance.getEntriesByType('resource').some(r => r.name.includes('/api/nbconvert'))")
    page.get_by_role("menuitem", name="File").click()
    page.get_by_text("Save and Export Notebook As").click()
    with page.expect_download() as download:
        page.get_by_text("Hanoi_slides", exact=True).click()
    assert "<title>Three steps" in download.value.path().read_text(encoding="utf-8")


def test_the_drill_and_the_player_that_asks(page, lab):
    lab("02_first_recursion.ipynb")
    run_all(page)
    answer_a_question(page)
    work_the_drill(page)


def test_jupyterlab_shows_the_tables_that_a_deck_is_held_to(page, lab, server):
    cells = [new_markdown_cell(table) for table, _ in TABLES]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=cells, metadata=kernel), server[1] / "tables.ipynb")
    lab("tables.ipynb")
    page.locator("td mjx-container").wait_for()
    shown = page.locator(".jp-MarkdownCell .jp-RenderedMarkdown")
    for index, (table, texts) in enumerate(TABLES):
        found = shown.nth(index).locator("td").all_inner_texts()
        assert len(found) == len(texts) and ("$" in table or found == texts), table
