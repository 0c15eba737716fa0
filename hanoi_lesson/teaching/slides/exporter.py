"""The exporter that nbconvert finds.

Jupyter imports this to list its formats, so it loads nothing that a learner's server may lack.
"""

from pathlib import Path
from typing import Any

from nbconvert.exporters import Exporter
from nbformat import NotebookNode

from ...messages import language, use_language
from ..languages import language_of


class DeckExporter(Exporter):
    """`jupyter nbconvert --to hanoi_slides`, and the same in JupyterLab's export menu."""

    export_from_notebook = "Hanoi slides"
    output_mimetype = "text/html"

    def _file_extension_default(self) -> str:
        return ".html"

    def from_notebook_node(self, nb: NotebookNode, resources: Any = None, **kw: Any) -> Any:
        notebook, resources = super().from_notebook_node(nb, resources, **kw)
        before = language()
        use_language(language_of(notebook))
        try:
            return self._page(notebook, resources["metadata"]), resources
        finally:
            use_language(before)

    def _page(self, notebook: NotebookNode, about: dict[str, str]) -> str:
        from .deck import deck, notice_of, slides_of

        slides = slides_of(notebook, Path(about.get("path", ""), f"{about['name']}.ipynb"))
        warnings = [warning for slide in slides for warning in slide.warnings]
        for warning in warnings:
            self.log.warning("%s", warning)
        return deck(slides, about["name"], notice_of(warnings))
