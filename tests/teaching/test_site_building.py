"""What can go wrong in building a site, and what is in one. The browser's tests run it."""

import json
import shutil
import socket

import nbformat
import pytest
from cases import own_slides
from nbformat.v4 import new_code_cell, new_notebook
from support.handing_in import hand_in, tagged

from hanoi_lesson.cli import main
from hanoi_lesson.teaching.web import programs


@pytest.fixture
def refused(tmp_path, capsys):
    """The one line with which `site` fails. It must have changed nothing."""

    def files():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    def refused(folder):
        before = files()
        assert main(["site", str(folder)]) == 2 and files() == before
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return refused


@pytest.mark.parametrize("name", ["", "index.html"])
def test_what_is_not_a_site_is_left_alone(refused, tmp_path, name):
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    assert "is not a site" in refused(tmp_path / name)


def test_a_missing_extra_or_npm_is_named(refused, tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "find_spec", lambda name: None)
    assert '".[site]"' in refused(tmp_path / "site")
    monkeypatch.setattr(programs, "find_spec", lambda name: True)
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert "needs npm" in refused(tmp_path / "site")


@pytest.mark.long
def test_with_no_network_the_last_site_stays_whole(refused, tmp_path, tmp_path_factory, monkeypatch):
    pytest.importorskip("jupyterlite_core")
    (tmp_path / "site").mkdir()
    (tmp_path / "site/hanoi-site.json").write_text('{"files": ["index.html"]}', encoding="utf-8")
    (tmp_path / "site/index.html").write_text("the last", encoding="utf-8")
    with socket.socket() as silent:  # a port of our own, on which nothing listens
        silent.bind(("127.0.0.1", 0))
        for name in "npm_config_registry", "NPM_CONFIG_REGISTRY":
            monkeypatch.setenv(name, f"http://127.0.0.1:{silent.getsockname()[1]}")
        monkeypatch.setenv("npm_config_cache", str(tmp_path_factory.mktemp("cache")))
        monkeypatch.setenv("npm_config_noproxy", "127.0.0.1")
        assert "needs a network" in refused(tmp_path / "site")


@pytest.mark.long
def test_a_teachers_own_version_without_solutions(tmp_path, capsys):
    pytest.importorskip("jupyterlite_core")
    mine = own_slides.write(tmp_path).parent
    assert main(["copy", str(mine)]) == 0
    hand_in(new_notebook(cells=[new_code_cell("import numpy")]), mine / "<b>&.ipynb")
    assert main(["site", str(site := tmp_path / "site"), "--from", str(mine), "--no-solutions"]) == 0
    assert "cell 1 (“import numpy”): The site has no numpy" in capsys.readouterr().err
    assert "<b>&lt;b&gt;&amp;</b>" in (site / "index.html").read_text(encoding="utf-8")
    assert "Expect" not in (site / "lecture.html").read_text(encoding="utf-8")
    assert (site / "files/汉诺塔.png").exists() and json.loads((site / "api/contents/all.json").read_bytes())
    growth = nbformat.read(site / "files/05_growth.ipynb", 4)
    assert tagged(growth, "solution") == [] and not any(cell.get("outputs") for cell in growth.cells)
    assert sum("attachments" in cell for cell in growth.cells) == 2
