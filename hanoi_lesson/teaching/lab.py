"""JupyterLab, set up for the lesson.

The folder `jupyter` holds its settings, and makes this module an extension.
"""

import asyncio
import json
import os
import signal
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.sign import NotebookNotary

from ..drawing.display import WIDGET_VIEW
from ..messages import ENGLISH, language, language_tag

# JupyterLab would otherwise look for news, updates and extensions on the network.
_OFFLINE = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def keep_stills(notebook: Any) -> None:
    """Leaves only the still of each widget that has one.

    A saved widget points into a kernel that will be gone.
    """
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output["data"].pop(WIDGET_VIEW, None)


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
    # On Windows, or with no terminal, Jupyter leaves Ctrl+C to Python, which ends it with its
    # kernels still running.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def trust(notebooks: list[NotebookNode]) -> None:
    """Lets the saved players of these notebooks run.

    Trust goes by content, so it reaches no other notebook.
    """
    notary = NotebookNotary()
    for notebook in notebooks:
        notary.sign(notebook)
    notary.store.close()


def menu_language() -> dict[str, dict[str, Any]]:
    """The setting that translates JupyterLab's own menus, given its language pack."""
    setting = {"locale": language_tag().replace("-", "_")}
    return {} if language() == ENGLISH else {"@jupyterlab/translation-extension:plugin": setting}


def serve(folder: Path, first: str, flags: list[str]) -> None:
    """Runs JupyterLab until it is shut down.

    It runs in this process, so that Ctrl+C is its own to handle.
    """
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp

    settings = tempfile.TemporaryDirectory()
    (overrides := Path(settings.name, "labconfig/default_setting_overrides.json")).parent.mkdir()
    overrides.write_text(json.dumps(menu_language()), encoding="utf-8")
    ours = str(Path(__file__).with_name("jupyter"))
    paths = [os.environ.get("JUPYTER_CONFIG_PATH"), settings.name, ours]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    opening = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{quote(first)}",
    ]
    given = {flag.partition("=")[0] for flag in flags}
    with settings:
        LabApp.launch_instance(
            [*(flag for flag in opening + _OFFLINE if flag.partition("=")[0] not in given), *flags]
        )
    if ServerApp.initialized():
        # Jupyter abandons the requests that are open, and Python would wait for their threads for
        # ever.
        loop: asyncio.AbstractEventLoop = ServerApp.instance().io_loop.asyncio_loop  # type: ignore[attr-defined]
        with asyncio.Runner(loop_factory=lambda: loop):
            pass  # leaving it cancels them
