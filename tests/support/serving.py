"""A plain file server, and ways to drive a notebook of the site."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

IDLE = """() => {
  const panel = window.jupyterapp?.shell.currentWidget;
  return panel?.sessionContext?.session?.kernel?.status === "idle" && document.getElementById("hanoi-loading").hidden;
}"""
# Runs the cell with this tag and text, or a new one at the end, with new source if any. Gives its outputs' text.
RUN = """async ([text, source]) => {
  const notebook = jupyterapp.shell.currentWidget.content, cells = notebook.model.sharedModel;
  const found = text && cells.cells.findIndex(cell => cell.cell_type === "code" && cell.source.includes(text));
  if (!text) cells.addCell({ cell_type: "code", metadata: { trusted: true } });
  notebook.activeCellIndex = text ? found : cells.cells.length - 1;
  const { model } = notebook.activeCell;
  if (source) model.sharedModel.setSource(source);
  await jupyterapp.commands.execute("notebook:run-cell");
  return model.outputs.toJSON().map(output => output.text ?? output.data?.["text/plain"] ?? output.evalue).join("");
}"""


class Quiet(SimpleHTTPRequestHandler):
    extensions_map = {".mjs": "application/octet-stream"}  # as stock nginx has it

    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """The address at which the folder is served, on this machine only."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def run(page, text=None, source=None):
    return page.evaluate(RUN, [text, source])
