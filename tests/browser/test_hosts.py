"""The same few steps in each program that a learner opens a notebook with.

Jupyter's environment has this package without the libraries of the teacher's tools.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

import nbformat
import psutil
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook, new_output
from support.environments import WITHOUT_OUR_PATH, environment, pip
from support.oracle import LESSON, define

from hanoi_lesson import step_through, trace

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("hosts")]
hanoi = define(LESSON)
ROOT = Path(__file__).parents[2]
LAPTOP = {"width": 1366, "height": 768}
VS_CODE_SETTINGS = {"remote.autoForwardPorts": False, "workbench.startupEditor": "none"}
VS_CODE_SETTINGS |= {"chat.disableAIFeatures": True, "workbench.secondarySideBar.defaultVisibility": "hidden"}


class Host(NamedTuple):
    server: str  # the fixture that gives its address
    path: str
    cell: str  # a selector for its cells


HOSTS = {
    "JupyterLab": Host("jupyter", "/lab/workspaces/{workspace}/tree/{name}?token=test", ".jp-Cell"),
    "Notebook 7": Host("jupyter", "/notebooks/{name}?token=test", ".jp-Cell"),
    "nbclassic": Host("jupyter", "/nbclassic/notebooks/{name}?token=test", ".cell"),
    "VS Code": Host("vs_code", "/?folder={folder}", ".code-cell-row"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("work")


@contextmanager
def listening(command, folder, variables):
    """Runs the command, with a free port in place of {port}. Gives its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    words = [str(word).replace("{port}", str(port)) for word in command]
    server = psutil.Popen(words, cwd=folder, env=WITHOUT_OUR_PATH | variables, stdin=subprocess.DEVNULL)
    try:
        for _ in range(600):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        for process in [*server.children(recursive=True), server]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        server.wait()


@pytest.fixture(scope="module")
def jupyter_home(tmp_path_factory):
    return tmp_path_factory.mktemp("jupyter")


@pytest.fixture(scope="module")
def jupyter(folder, jupyter_home):
    python = environment(jupyter_home / "venv", "notebook", "nbclassic", "ipywidgets", "lazy-loader")
    pip(python, "install", "--no-deps", ROOT)
    variables = {f"JUPYTER_{name.upper()}_DIR": str(jupyter_home / name) for name in ("config", "data", "runtime")}
    variables |= {"JUPYTER_TOKEN": "test", "PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}"}
    command = [python, "-m", "notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port={port}"]
    command += ["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command += ["--LabApp.extension_manager=readonly", "--LabApp.expose_app_in_browser=True"]
    with listening([*command, "--expose-app-in-browser"], folder, variables) as address:
        yield address


@pytest.fixture(scope="module")
def vs_code(folder, tmp_path_factory):
    if not (program := shutil.which("code-server")):
        pytest.skip("no code-server on PATH")
    home = tmp_path_factory.mktemp("code")
    (home / "User").mkdir()
    (home / "User/settings.json").write_text(json.dumps(VS_CODE_SETTINGS), encoding="utf-8")
    command = [program, "--bind-addr=127.0.0.1:{port}", "--auth=none", f"--user-data-dir={home}"]
    command += [f"--disable-{what}" for what in ("telemetry", "update-check", "workspace-trust", "proxy")]
    variables = {"HOME": str(home), "EXTENSIONS_GALLERY": "{}"}
    variables["PATH"] = f"{Path(program).parent}{os.pathsep}{os.environ['PATH']}"  # for its own Node.js
    with listening(command, folder, variables) as address:
        yield address


@pytest.fixture
def laptop(browser):
    """A page that reaches only this machine. A host's own script errors are not ours to mind."""
    context = browser.new_context(viewport=LAPTOP)
    context.route(lambda url: url.startswith("http") and "//127.0.0.1:" not in url, lambda route: route.abort())
    context.set_default_timeout(60_000)
    yield context.new_page()
    context.close()


def save_trusted(path, scenes, jupyter_home):
    cells = [new_code_cell("scene") for _ in scenes]
    for cell, scene in zip(cells, scenes):
        cell.outputs = [new_output("display_data", scene._repr_mimebundle_())]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    book = new_notebook(cells=[*cells, new_code_cell("1")], metadata=kernel)
    nbformat.write(book, path)
    (jupyter_home / "data").mkdir(exist_ok=True)
    notary = NotebookNotary(data_dir=str(jupyter_home / "data"))
    notary.sign(book)
    notary.store.close()


def open_in_vs_code(page, file):
    """Until its extensions have loaded, it opens a notebook as text."""
    for _ in range(30):
        page.get_by_role("treeitem", name=file).click()
        page.locator(".code-cell-row, .view-line").first.wait_for()
        if page.locator(".code-cell-row").count():
            return
        page.locator(".tab .codicon-close").click()
        page.wait_for_timeout(1000)


def frame_with_players(page, count):
    for _ in range(600):
        for frame in page.frames:
            if not frame.is_detached() and frame.locator(".hanoi-player").count() == count:
                return frame
        page.wait_for_timeout(100)
    pytest.fail(f"the players did not appear: {page.inner_text('body')[:1000]}")


def take_one_step(page, player):
    """A host that is still starting may move the button, or take the focus back."""
    for _ in range(30):
        player.press("Home")
        player.get_by_label("Step forward").click()
        page.wait_for_timeout(2000)
        has_focus = player.evaluate("player => document.hasFocus() && player.contains(document.activeElement)")
        if has_focus and player.locator(".hanoi-counter").inner_text().startswith("1 "):
            return
    pytest.fail("the player took no click")


@pytest.mark.parametrize("name", HOSTS)
def test_saved_players_take_their_stills_places_fit_the_screen_and_keep_their_keys(
    name, laptop, folder, jupyter_home, request, tmp_path
):
    host = HOSTS[name]
    file = f"{name.replace(' ', '')}.ipynb"
    scene = step_through(trace(hanoi, 3, "A", "B", "C"))
    save_trusted(folder / file, [scene, scene], jupyter_home)
    laptop.goto(request.getfixturevalue(host.server) + host.path.format(name=file, folder=folder, workspace="keys"))
    if host.server == "vs_code":
        open_in_vs_code(laptop, file)
    frame = frame_with_players(laptop, 2)
    assert frame.locator(".hanoi-scene > .hanoi-player").count() == 2
    assert frame.locator(".hanoi-scene img:visible, .hanoi-still:visible").count() == 0

    player = frame.locator(".hanoi-player").first
    take_one_step(laptop, player)
    laptop.screenshot(path=tmp_path / "host.png")
    assert player.bounding_box()["height"] < LAPTOP["height"] - 130  # the least that any host keeps for its bars
    cells = laptop.locator(host.cell).count()
    for key in "a", "b", "d", "d", "x", "a", "ArrowRight":
        laptop.keyboard.press(key)
    laptop.wait_for_timeout(500)
    assert [text.split()[0] for text in frame.locator(".hanoi-counter").all_inner_texts()] == ["2", "0"]
    assert laptop.locator(host.cell).count() == cells > 0


@pytest.mark.parametrize("name", ["JupyterLab", "Notebook 7", "nbclassic"])
def test_the_keys_that_notebook_2_names_turn_line_numbers_on(name, laptop, folder, jupyter_home, jupyter):
    host, file = HOSTS[name], f"numbers{name.replace(' ', '')}.ipynb"
    save_trusted(folder / file, [], jupyter_home)
    laptop.goto(jupyter + host.path.format(name=file, workspace="lines"))
    code = laptop.locator(f"{host.cell} :is(.cm-line, .CodeMirror-line):visible").first
    numbers = laptop.locator(f"{host.cell} :is(.cm-lineNumbers, .CodeMirror-linenumber):visible")
    code.wait_for()
    assert numbers.count() == 0
    for _ in range(10):  # a host that is still starting may take the focus back
        code.click()
        laptop.keyboard.press("Escape")
        laptop.wait_for_timeout(500)
        laptop.keyboard.press("Shift+L")
        laptop.wait_for_timeout(2000)
        if numbers.count():
            break
    assert numbers.count() > 0


@pytest.mark.parametrize("name", ["JupyterLab", "Notebook 7"])
def test_shift_and_enter_in_a_player_runs_its_cell(name, laptop, folder, jupyter_home, jupyter):
    file = f"run{name.replace(' ', '')}.ipynb"
    save_trusted(folder / file, [step_through(trace(hanoi, 1, "A", "B", "C"))], jupyter_home)
    laptop.goto(jupyter + HOSTS[name].path.format(name=file, workspace="run"))
    laptop.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    take_one_step(laptop, laptop.locator(".hanoi-player:visible"))
    laptop.keyboard.press("Shift+Enter")
    laptop.get_by_text("name 'scene' is not defined").first.wait_for()


def test_the_export_menu_is_listed_without_the_teachers_libraries(jupyter):
    with urlopen(f"{jupyter}/api/nbconvert?token=test") as reply:
        assert "hanoi_slides" in json.load(reply)
