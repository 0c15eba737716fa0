"""Fits a notebook to a kernel that may lack this package: in Colab, VS Code or on a JupyterHub."""

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from ..messages import tr
from .learner_package import NEEDS, wheel_name
from .notebooks import tags

_TAG = "install"
# The package comes without its dependencies, as a teacher's URL may be that of the whole project.
# A user's own folder of packages is not on the path if it was made after Python started.
_CELL = """\
# {label}
def _install_the_lesson(package):
    import importlib.util
    import site
    import subprocess
    import sys

    wanted = [[name] for name in {needs!r} if not importlib.util.find_spec(name)]
    if not importlib.util.find_spec("hanoi_lesson"):
        wanted.insert(0, ["--no-deps", "--", package])
    for words in wanted:
        print({installing!r}, words[-1])
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        done = subprocess.run(pip + words, capture_output=True, text=True, errors="replace")
        if done.returncode:
            advice = {advice!r} if words[-1] == package else {offline!r}
            print(advice, {pip_said!r}, *done.stderr.splitlines()[-6:], sep="\\n", file=sys.stderr)
            return
    if wanted:
        if site.ENABLE_USER_SITE:
            site.addsitedir(site.getusersitepackages())
        importlib.invalidate_caches()
        print({ready!r})


_install_the_lesson({package!r})"""


def is_install_cell(cell: NotebookNode) -> bool:
    """A teacher may have given the same tag to a cell of their own."""
    return _TAG in tags(cell) and "def _install_the_lesson(" in cell.source


def _source(url: str) -> str:
    offline = tr("The install failed. It needs a network. Show this message to your teacher.")
    no_file = tr(
        "The install failed. The file {name} must be in the same folder as this notebook. In"
        " Colab, upload it under Files. Then run this cell again.",
        name=wheel_name(),
    )
    return _CELL.format(
        label=tr("Run this cell first. It installs the lesson's tools, if they are missing."),
        needs=NEEDS,
        installing=tr("Installing:"),
        advice=offline if url else no_file,
        offline=offline,
        pip_said=tr("The installer, pip, said:"),
        ready=tr("Ready. Go on to the next cell."),
        package=url or wheel_name(),
    )


def _fold_for_colab(cell: NotebookNode) -> None:
    """Colab folds a cell that is a form, and shows its title."""
    cell.metadata["cellView"] = "form"
    if cell.source.startswith("# "):
        cell.source = f"#@title {cell.source.removeprefix('# ')}"


def add_install_cell(notebook: NotebookNode, url: str) -> None:
    """With no URL, the cell installs the wheel that lies beside the notebook."""
    about = {
        "tags": [_TAG],
        "jupyter": {"source_hidden": True},
        "slideshow": {"slide_type": "skip"},
    }
    cell = new_code_cell(_source(url), metadata=about, id="install-the-lesson")
    if notebook.nbformat_minor < 5:  # cells have ids from that version on
        del cell["id"]
    notebook.cells.insert(0, cell)
    for cell in notebook.cells:
        if cell.cell_type == "code" and cell.metadata.get("jupyter", {}).get("source_hidden"):
            _fold_for_colab(cell)
