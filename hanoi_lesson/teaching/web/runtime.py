"""Fetches Python for the browser, with its packages, so that a site needs no other host."""

import io
import json
import re
import shutil
import tarfile
from hashlib import sha256
from pathlib import Path
from typing import Any

from ...messages import tr
from ..learner_package import package_files, zipped
from .programs import run

_PYODIDE = "pyodide@314.0.8"  # the version that the pinned jupyterlite-pyodide-kernel is made for
_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
_LOCK = "pyodide-lock.json"
# Pyodide's lock file pins the kernel's packages. These it lacks.
_ADDED = {
    "comm": ("0.2.3", []),
    "lazy-loader": ("0.6", ["packaging"]),
    "ipywidgets": ("8.1.9", ["comm", "ipython"]),
}
_OUR_NEEDS = ["beautifulsoup4", "ipywidgets", "lazy-loader"]
_PRECOMPILED = ["hanoi-lesson", "ipywidgets", "lazy-loader"]
_WANTED = ["micropip", "jedi", *_OUR_NEEDS]
IMPORTABLE = {"hanoi_lesson", "IPython", "ipywidgets", "pygments", "traitlets"}


def _plain(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _entry(name: str, version: str, depends: list[str]) -> dict[str, Any]:
    """A package that loads when a cell imports it."""
    kind = {"install_dir": "site", "package_type": "package"}
    return {
        "name": name,
        "version": version,
        "depends": depends,
        "imports": [name.replace("-", "_")],
        **kind,
    }


def _with_dependencies(names: list[str], known: dict[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name in map(_plain, names):
        found |= {name: known[name]} | _with_dependencies(known[name]["depends"], known)
    return found


def _precompile(folder: Path, archives: list[Path]) -> None:
    """Spares each visitor's browser the compiling of these packages."""
    script = Path(__file__).with_name("precompile.mjs")
    failure = tr("Node.js could not run Python for the browser. A site needs Node.js 20 or newer.")
    run("node", [str(script), *(path.name for path in archives)], folder, failure)


def _rename_modules(folder: Path) -> None:
    """Some servers do not know .mjs, and a browser will not run a module of an unknown type."""
    for module in [*folder.glob("*.mjs")]:
        code = module.read_bytes().replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
        module.with_suffix(".js").write_bytes(code)
        module.unlink()


def fetch(folder: Path) -> None:
    """Fills the folder, which is new.

    The lock file is written anew, as PyPI's wheels differ from Pyodide's own.
    """
    folder.mkdir(parents=True)
    run(
        "npm",
        ["pack", _PYODIDE, "--fetch-retries=0"],
        folder,
        tr("A site needs a network to build: {package} could not be fetched.", package=_PYODIDE),
    )
    (download,) = folder.glob("*.tgz")
    with tarfile.open(download) as archive:
        for name in *_FILES, _LOCK:
            with (folder / name).open("wb") as file:
                shutil.copyfileobj(archive.extractfile(f"package/{name}") or io.BytesIO(), file)
    download.unlink()

    lock = json.loads((folder / _LOCK).read_bytes())
    added = {name: _entry(name, *facts) for name, facts in _ADDED.items()}
    packages = lock["packages"] = _with_dependencies(_WANTED, lock["packages"] | added)
    pins = [f"{name}=={package['version']}" for name, package in packages.items()]
    pure = [
        "--no-deps",
        "--only-binary=:all:",
        "--platform=any",
        f"--python-version={lock['info']['python']}",
    ]
    run(
        "pip",
        ["download", "--retries=1", *pure, *pins],
        folder,
        tr("A site needs a network to build: the packages for the browser could not be fetched."),
    )
    files = {_plain(path.name.partition("-")[0]): path for path in folder.glob("*.whl")}

    own = files["hanoi-lesson"] = folder / "hanoi_lesson.zip"
    own.write_bytes(zipped(package_files()))
    _precompile(folder, [files[name] for name in _PRECOMPILED])
    digest = sha256(own.read_bytes()).hexdigest()[:12]
    files["hanoi-lesson"] = own.rename(own.with_stem(f"hanoi_lesson-{digest}"))
    packages["hanoi-lesson"] = _entry("hanoi-lesson", "0", _OUR_NEEDS)
    _rename_modules(folder)
    for name, package in packages.items():
        package |= {
            "file_name": files[name].name,
            "sha256": sha256(files[name].read_bytes()).hexdigest(),
        }
    (folder / _LOCK).write_text(json.dumps(lock), encoding="utf-8")
