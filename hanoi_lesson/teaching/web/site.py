"""Builds the site beside its folder, and then puts it in that folder's place."""

import json
import re
import shutil
import tempfile
from contextlib import suppress
from functools import partial
from hashlib import sha256
from html import escape
from pathlib import Path

from jupyter_core.paths import jupyter_path

from ...messages import language_tag, tr
from ..copies import Copy, Edition, lesson, write_missing
from ..folders import folder_for_pages, require_one_kind
from ..lab import menu_language
from ..learner_package import wheel, wheel_name
from ..slides.selection import decks_of
from . import runtime
from .edition import adapt, trusted
from .front import front_page
from .programs import require_programs, run

_MARK = "hanoi-site.json"  # lists the files that the build wrote
_APPS = ["notebooks", "tree", "edit", "lab"]
_EXTENSIONS = ["@jupyterlite/pyodide-kernel-extension", "@jupyter-widgets/jupyterlab-manager"]
_KERNEL = {
    "pyodideUrl": "./static/pyodide/pyodide.js",
    "disablePyPIFallback": True,
    # Every notebook needs it, so it is fetched while Python starts.
    "loadPyodideOptions": {"packages": ["hanoi-lesson"]},
}
_SETTINGS = {
    "appName": "Hanoi Lesson",
    "exposeAppInBrowser": True,  # for notebook.js
    # JupyterLite lacks its pictures.
    "disabledExtensions": ["@jupyter-notebook/notebook-extension:tab-icon"],
    "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": _KERNEL},
}
_OVERRIDES = {
    "@jupyterlab/notebook-extension:tracker": {"codeCellConfig": {"lineNumbers": True}},
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
}


def _extension(name: str) -> str:
    if not (
        found := [
            path
            for folder in jupyter_path("labextensions")
            if (path := Path(folder, name)).is_dir()
        ]
    ):
        raise ValueError(
            tr(
                "A site needs the extension {name}. In a clone of the project, run: pip install"
                ' ".[site]"',
                name=name,
            )
        )
    return str(found[0])


def _jupyterlite(copy: Copy, work: Path) -> Path:
    """Builds JupyterLite around the notebooks, in this empty folder. Gives the site's folder."""
    runtime.fetch(work / "pyodide")
    write_missing(work / "lite/files", copy)
    options = {
        "apps": _APPS,
        "no_sourcemaps": True,
        "ignore_contents": [],  # or it leaves out Untitled.ipynb, lib/ and more
        "ignore_sys_prefix": ["federated_extensions", "icons"],  # but take its language packs
        "output_dir": str(work / "site"),
    }
    options["federated_extensions"] = [*map(_extension, _EXTENSIONS)]
    config = _SETTINGS | {"settingsOverrides": _OVERRIDES | menu_language()}
    for name, content in [
        ("jupyter_lite_config.json", {"LiteBuildConfig": options}),
        ("jupyter-lite.json", {"jupyter-lite-schema-version": 0, "jupyter-config-data": config}),
    ]:
        (work / "lite" / name).write_text(json.dumps(content), encoding="utf-8")
    run("jupyterlite_core", ["build"], work / "lite", tr("JupyterLite could not build the site."))
    site = work / "site"
    shutil.move(work / "pyodide", site / "static/pyodide")
    shutil.copyfile(Path(__file__).with_name("notebook.js"), site / "notebook.js")
    settings = {
        "loading": tr("Python is loading. You can start to read."),
        "home": tr("All notebooks"),
        "files": [*copy.files],
    }
    attribute = f'data-hanoi="{escape(json.dumps(settings))}"'
    # The digest keeps a browser from using the script of an earlier build.
    address = f"../notebook.js?{sha256((site / 'notebook.js').read_bytes()).hexdigest()[:12]}"
    script = f'<script type="module" src="{address}" {attribute}></script></body>'
    for page in site / "notebooks/index.html", site / "lab/index.html":
        page.write_bytes(page.read_bytes().replace(b"</body>", script.encode()))
    for page in site.glob("*/index.html"):
        declared = f'<html lang="{language_tag()}"'.encode()
        page.write_bytes(re.sub(rb'<html( lang="\w*")?', declared, page.read_bytes(), count=1))
    return site


def _written_before(folder: Path) -> set[Path]:
    """The files of the last build.

    Raises ValueError if the folder holds something, and is not a site.
    """
    with suppress(OSError, ValueError, KeyError, TypeError):
        return {folder / name for name in json.loads((folder / _MARK).read_bytes())["files"]} | {
            folder / _MARK
        }
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise ValueError(
            tr(
                "{folder} is not a site that this command built, so it is left alone. Name a new"
                " folder.",
                folder=folder,
            )
        )
    return set()


def _replace(folder: Path, site: Path, ours: set[Path]) -> None:
    """Whatever else has been put in the folder, such as .git or CNAME, stays in it."""

    def built(parent: str, names: list[str]) -> list[str]:
        return [name for name in names if Path(parent, name) in ours]

    last = site.with_name("last")
    if folder.exists():
        shutil.copytree(folder, site, symlinks=True, ignore=built, dirs_exist_ok=True)
    try:
        with suppress(FileNotFoundError):
            folder.rename(last)
        site.rename(folder)
    finally:
        if last.exists() and not folder.exists():
            last.rename(folder)


def build(given: Path, source: Path, edition: Edition) -> tuple[Path, list[str]]:
    """Builds the site of the notebooks in `source`. Gives its folder, and warnings."""
    _written_before(given)
    chosen = folder_for_pages(given)
    folder = chosen.resolve()
    ours = _written_before(folder)
    require_one_kind(given, with_answers=edition != "handout", replaced=ours)
    copy = lesson(edition, source, partial(adapt, source))
    copy.notebooks = {name: trusted(content) for name, content in copy.notebooks.items()}
    require_programs()
    try:
        pages, warnings = decks_of(
            [source], as_lecture=True, answers=edition != "handout", notes=False
        )
    except ValueError as reason:
        pages = {}
        warnings = [tr("The site has no lecture. {reason}", reason=reason)]
    pages |= {"index.html": front_page(copy.notebooks, has_lecture=bool(pages)), ".nojekyll": ""}
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="hanoi-site-", dir=folder.parent) as work:
        site = _jupyterlite(copy, Path(work))
        for name, page in pages.items():
            (site / name).write_text(page, encoding="utf-8")
        (site / wheel_name()).write_bytes(wheel())
        files = sorted(
            path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()
        )
        (site / _MARK).write_text(json.dumps({"files": files}), encoding="utf-8")
        _replace(folder, site, ours)
    return chosen, copy.warnings + warnings
