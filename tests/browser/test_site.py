"""The site, under a sub-path of a plain file server, with every other request refused."""

import csv
import json
import os
import time
from functools import partial
from urllib.request import urlopen

import nbformat
import pytest
from cases.answers import WRONG
from cases.runaways import GROWING, LOCKED, LOOPS, SWALLOWED
from support.handing_in import hand_in, solved, tagged
from support.oracle import shortest
from support.practising import answer_a_question, work_the_drill
from support.releases import released
from support.serving import IDLE, RUN, run, served

from hanoi_lesson.cli import main
from hanoi_lesson.files import MASTER
from hanoi_lesson.teaching.notebooks import notebooks_in

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("site")]
CELLS = "jupyterapp.shell.currentWidget.model.toJSON().cells"
# Runs some code in the page's Python, with no cell to draw it in. Gives the text of its outputs.
EXECUTE = """async code => {
  const future = jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({ code });
  let text = "";
  future.onIOPub = ({ content }) => (text += content.text ?? content.data?.["text/plain"] ?? content.evalue ?? "");
  await future.done;
  return text;
}"""


@pytest.fixture
def visit(page, site):
    """Opens a notebook. A file that the site lacks fails the test."""
    missing = []
    page.on("response", lambda response: response.ok or response.status == 304 or missing.append(response.url))
    page.on("dialog", lambda dialog: dialog.accept())
    page.set_default_timeout(120_000)

    def visit(prefix):
        (path,) = MASTER.glob(f"{prefix}*")
        page.goto(f"{site[0]}notebooks/index.html?path={path.name}")
        page.wait_for_function(IDLE)

    yield visit
    assert missing == []


def run_all(page):
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
    page.wait_for_function(IDLE)


def said(cell):
    outputs = cell["outputs"]
    return "".join("".join(o.get("text") or o.get("data", {}).get("text/plain") or o["evalue"]) for o in outputs)


def test_the_site_is_small_and_tied_to_no_machine(site):
    files = [path for path in site[1].rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 60_000_000
    assert [path for path in files if str(site[1].parent).encode() in path.read_bytes()] == []


def test_the_site_serves_the_wheel_that_a_copy_would_hold(site, tmp_path):
    assert main(["copy", str(tmp_path), "--with-package"]) == 0
    (wheel,) = tmp_path.glob("*.whl")
    with urlopen(site[0] + wheel.name) as reply:
        assert reply.read() == wheel.read_bytes()


def test_the_front_page_on_a_tablet(page, site, serious_faults):
    page.set_viewport_size({"width": 768, "height": 1024})
    held = []
    page.route("**/*.wasm", lambda route: held.append(route))
    page.goto(site[0])
    page.wait_for_function("document.querySelector('[aria-label=Position]').value > 0")
    assert "Python is loading" in page.inner_text("#python")
    held[0].continue_()
    page.get_by_text("Python has loaded").wait_for()
    assert page.locator("ol").first.locator("b").all_inner_texts()[-1] == "Growth" and page.is_hidden("#kept")
    assert page.locator("li a").count() == len(notebooks_in(MASTER)) and serious_faults() == []
    assert page.evaluate("document.documentElement.scrollWidth") == 768
    page.get_by_role("link", name="the lecture").tap()
    page.wait_for_selector(".reveal.ready")


@pytest.mark.parametrize("broken", ["pyodide.js", "pyodide.asm.wasm", "hanoi_lesson-*.zip"])
def test_the_front_page_does_not_say_loaded_when_it_is_not(page, site, broken):
    page.route(f"**/{broken}", lambda route: route.fulfill(body="<p>Please log in</p>", content_type="text/html"))
    page.goto(site[0])
    page.get_by_text("Python could not be loaded").wait_for()


def test_the_sites_deck_has_answers_and_no_notes(site):
    deck = (site[1] / "lecture.html").read_text(encoding="utf-8")
    assert 'class="fragment answer"' in deck and "<aside" not in deck and "Expect" not in deck


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    cells = [nbformat.v4.new_code_cell("import helper\nprint(helper.twice(open('lib/数.txt').read()))")]
    hand_in(nbformat.v4.new_notebook(cells=cells), folder / "mine/Untitled.ipynb")
    (folder / "mine/lib").mkdir()
    for name, text in ("helper.py", "twice = lambda x: x + x"), ("lib/数.txt", "ab"), ("grades.csv", ""):
        (folder / "mine" / name).write_text(text, encoding="utf-8")
    assert main(["site", str(folder / "www"), "--from", str(folder / "mine")]) == 0
    assert not [*(folder / "www").rglob("grades.csv")]
    with served(folder / "www") as address:
        yield address


@pytest.mark.parametrize("is_secure", [True, False])
def test_a_teachers_untitled_notebook_finds_its_files(page, own_site, is_secure):
    if not is_secure:  # as over plain HTTP
        page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.goto(f"{own_site}/notebooks/index.html?path=Untitled.ipynb")
    page.wait_for_function(IDLE, timeout=120_000)
    assert run(page, "import helper").strip() == "abab"


def test_the_chinese_site(page, tmp_path):
    assert main(["site", str(tmp_path / "www"), "--lang", "zh"]) == main(["site", str(tmp_path / "www")]) == 0
    assert '<html lang="en"' in (tmp_path / "www/en/index.html").read_text(encoding="utf-8")
    assert main(["site", str(tmp_path / "www"), "--no-solutions"]) == 2
    page.set_default_timeout(120_000)
    with served(tmp_path / "www") as address:
        page.goto(address)
        assert page.get_attribute("html", "lang") == "zh-CN"
        page.get_by_text("初识递归", exact=True).click()
        page.wait_for_function(IDLE)
        page.get_by_role("menuitem", name="内核").wait_for()
        run(page, "use_language")
        run(page, 'drill("result")')
        page.get_by_label("答：").fill("（１２）")
        page.get_by_role("button", name="检查", exact=True).click()
        page.get_by_text("连续一次答对 1 题").wait_for()
        run(page, "def total", "def total(n):\n    return n and n + total(n - 1)")
        assert run(page, 'check_exercise("total")').startswith("正确")


def test_the_sites_python_says_what_the_desktops_does(page, visit, site):
    """Every notebook, a wrong and a right answer to each exercise, and every runaway: all in one start of Python."""
    execute = partial(page.evaluate, EXECUTE)
    visit("05")
    run_all(page)
    assert not [o for cell in page.evaluate(CELLS) for o in cell.get("outputs", []) if o["output_type"] == "error"]
    for path in notebooks_in(MASTER):
        execute("%reset -f")
        published = {cell.id: cell for cell in nbformat.read(site[1] / "files" / path.name, 4).cells}
        for saved in (cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"):
            here = published[saved.id]
            if "import matplotlib" in saved.source:
                assert here.attachments and "This is a saved picture" in here.source
            else:
                assert execute(here.source) == said(saved), here.source
        notebook = solved(path.name[:2])
        for stub, check in zip(tagged(notebook, "exercise"), tagged(notebook, "check")):
            (name,) = (name for name in WRONG if stub.source.startswith((f"{name} ", f"def {name}(")))
            for answer, words in [next(iter(WRONG[name].items())), (stub.source, "Right")]:
                source = stub.source.replace(*answer) if isinstance(answer, tuple) else answer
                verdict = execute(f"{source}\nprint({check.source.splitlines()[-1]})")
                assert words in verdict and verdict.startswith("Right") == (words == "Right"), (source, verdict)
    execute("def product(numbers:")
    assert "had an error" in execute("check_exercise('product')")
    execute("import threading")
    for body, error in (LOOPS | SWALLOWED | LOCKED | GROWING).items():
        source = "def f(n):\n" + "".join(f"    {line}\n" for line in body.splitlines())
        source += "lock, big = threading.Lock(), 'a'\nprint(type(record(f, (1,), {}, 6_250).error).__name__)"
        assert execute(f"from hanoi_lesson.tracing.tracer import record\n{source}").split()[-1] == error, body


def test_what_a_learner_does_between_checks(page, visit):
    visit("02")
    check = partial(run, page, 'check_exercise("power")')
    power = "def power(number, n):\n    if n == 0:\n        return 1\n    return number * power(number, n - 1)"
    assert check().startswith("Not yet")
    run(page, "def power", power.replace("*", "**"))
    assert "5 ** 5 is 3125" in check() and "same version" in check()
    run(page, "def power", "log = [0] * 4_000_000\n" + power.replace("    if", "    log.extend(log)\n    if"))
    assert "stopped" in check()
    assert "Type , in its place" in run(page, "def power", power.replace("r, n -", "r，n -"))
    run(page, "def power", power.replace("(number, n)", "(number, n: whole, seen={})") + "\npower(2, 3)")
    assert check().startswith("Right")
    run(page, "def power", power.replace("power", "raised"))
    assert "Use the name power" in check()
    run(page, "def mystery")
    run(page, "mystery_of_4 =", "mystery_of_4 = mystery(4)")
    assert "computed" in run(page, 'check_exercise("mystery_of_4")')


def test_the_drill_and_the_player_that_asks(page, visit):
    visit("02")
    run(page, "from hanoi_lesson import")
    run(page, "def countdown")
    run(page, "trace(countdown")
    answer_a_question(page)
    run(page, 'drill("result")')
    work_the_drill(page)


@pytest.mark.parametrize("width", [1280, 820, 390])
def test_the_link_home_covers_nothing(page, visit, width):
    page.set_viewport_size({"width": width, "height": 720})
    visit("01")
    covered = """() => {
      const link = document.getElementById("hanoi-home"), box = link.getBoundingClientRect();
      const meets = b => b.left < box.right && box.left < b.right && b.top < box.bottom && box.top < b.bottom;
      const things = document.querySelectorAll("#top-panel :is(img, svg, h1), .lm-MenuBar-item, jp-button");
      return [...things].filter(thing => meets(thing.getBoundingClientRect())).map(thing => thing.outerHTML);
    }"""
    assert page.get_by_role("link", name="All notebooks").is_visible() and page.evaluate(covered) == []


def test_enter_does_not_open_the_replies_to_a_vote(page, visit):
    visit("01")
    page.get_by_text("A to B", exact=True).scroll_into_view_if_needed()
    page.locator(".jp-MarkdownCell:has(summary:text-is('A to B')) .jp-InputPrompt").click()
    page.keyboard.press("Enter")
    page.get_by_text("A to C", exact=True).press("Enter")
    assert page.locator(".jp-MarkdownCell:not(.jp-mod-rendered)").count() == 0
    assert page.locator("details[open] > summary").all_inner_texts() == ["A to C"]


def test_a_first_visit_by_touch_and_a_return_to_a_rebuilt_site(page, visit, site, tmp_path, monkeypatch):
    page.set_viewport_size({"width": 820, "height": 1180})
    page.goto(site[0])
    page.get_by_text("The legend").tap()
    page.get_by_text("from hanoi_lesson import").tap()
    assert page.locator("#hanoi-loading").is_visible()
    page.keyboard.press("Shift+Enter")  # before Python has started
    page.get_by_text("[1]:").wait_for()
    page.locator(".hanoi-player").wait_for(state="attached")  # cells far below are drawn when Python rests
    assert page.locator(".jp-Dialog").count() == 0 and page.locator(".hanoi-player").count() == 1

    button = page.locator(".jp-NotebookPanel-toolbar [data-command='notebook:run-cell-and-select-next']").bounding_box()
    assert min(button["width"], button["height"]) >= 44
    page.get_by_text("A to B", exact=True).dblclick()
    assert page.locator(".jp-MarkdownCell:not(.jp-mod-rendered)").count() == 0

    run(page, "play(3)")
    status = page.locator(".jp-OutputArea [role=status]").first
    for peg in (peg for _, *pegs in shortest(3) for peg in pegs):
        before = status.inner_text()
        page.get_by_role("button", name=f"Peg {peg}").tap()
        page.locator(".jp-OutputArea [role=status]", has_not_text=before).first.wait_for()
    assert "Solved, in the fewest" in status.inner_text()

    run(page, "three_disks =", "three_disks = [('A', 'C'), ('A', 'C')]")
    assert "breaks a rule" in run(page, "check_exercise")
    run(page, "three_disks =", answer := f"three_disks = {[move[1:] for move in shortest(3)]}")
    assert run(page, "check_exercise").startswith("Right")
    page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")  # nobody has pressed Save

    (site[1] / "CNAME").write_text("mine", encoding="utf-8")
    assert main(["site", str(site[1])]) == 0 and (site[1] / "CNAME").exists()
    visit("01")
    assert answer in json.dumps(page.evaluate(CELLS)) and page.get_by_text("Error displaying widget").count() == 0
    page.get_by_role("menuitem", name="File").tap()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Download").tap()
    download.value.save_as(tmp_path / "in" / download.value.suggested_filename)
    page.get_by_role("link", name="All notebooks").tap()
    page.get_by_text("Start with the first notebook").wait_for()
    monkeypatch.chdir(tmp_path)
    assert main(["mark", "in"]) == 0
    (row,) = csv.DictReader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["three_disks"], row["what went wrong"]) == ("1", "Not attempted: three_disks_to_b.")


def test_the_next_notebook_its_slider_and_a_restart_that_stops_an_endless_cell(page, visit):
    visit("04")
    run(page, source="kept = 'at once'")
    page.locator(".jp-RenderedMarkdown a[href$='05_growth.ipynb']").click()
    page.wait_for_url("**/notebooks/index.html?path=05_growth.ipynb")
    page.wait_for_function(IDLE)
    stored = "path => jupyterapp.serviceManager.contents.get(path, {content: true}).then(JSON.stringify)"
    assert "kept = 'at once'" in page.evaluate(stored, "04_the_role_swap.ipynb")
    run(page, "from hanoi_lesson import")
    run(page, "explore(waiting_time")
    page.locator(".noUi-handle").first.press("ArrowLeft")
    page.get_by_text("8.5 minutes").wait_for()  # 511 seconds
    page.evaluate(f"() => void ({RUN})([null, 'while True: pass'])")
    page.get_by_text("[*]:").wait_for()
    page.get_by_role("menuitem", name="Kernel").tap()
    page.get_by_text("Restart Kernel…", exact=True).tap()
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    page.wait_for_function(IDLE)
    assert run(page, source="print(6 * 7)").strip() == "42"


def test_work_on_an_earlier_version_of_the_site(browser, tmp_path):
    """The fixture `page` would turn off the browser's cache, which keeps the old site's lists."""
    www = tmp_path / "my school"
    assert main(["site", str(www), "--from", str(released("0.3", tmp_path / "old"))]) == 0
    for path in www.rglob("*"):
        os.utime(path, (time.time() - 10**7,) * 2)  # the older a file, the longer a browser keeps it
    with served(tmp_path) as address, browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(front := f"{address}/my%20school/")
        page.get_by_text("Three steps", exact=True).click()
        page.wait_for_function(IDLE)
        run(page, "def total", answer := "def total(n):\n    return n and n + total(n - 1)")
        page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")

        assert main(["site", str(www)]) == 0
        assert sorted(os.listdir(www / "files")) == [path.name for path in notebooks_in(MASTER)]
        page.goto(front)
        page.reload()
        page.get_by_text("Python has loaded").wait_for()
        page.get_by_role("link", name="02_three_steps.ipynb").click()
        page.wait_for_function(IDLE)
        run(page, "def total")
        assert run(page, 'check_exercise("total")').startswith("Right")
        page.get_by_role("menuitem", name="File").click()
        with page.expect_download() as download:
            page.get_by_role("menuitem", name="Download").click()
        assert answer in [cell.source for cell in nbformat.read(download.value.path(), 4).cells]

        page.locator(".jp-RenderedMarkdown a[href$='03_the_role_swap.ipynb']").click()  # it has gone
        page.wait_for_url(f"{front}index.html")
        page.reload()
        page.get_by_text("First recursion", exact=True).click()
        page.wait_for_function(IDLE)
        assert run(page, 'check_exercise("count_up")').startswith("Not yet")
