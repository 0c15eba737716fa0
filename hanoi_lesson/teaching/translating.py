"""Puts the lesson's cells in a teacher's notebook into another language."""

import re
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode

from ..messages import ENGLISH, language, tr
from .installing import is_install_cell
from .languages import LANGUAGE, language_in, language_of, source_notebooks
from .notebooks import read_notebook
from .shipped import cells_by_id, is_shipped, output_texts, translated_source


def with_language(source: str, code: str) -> str:
    """A first cell that chooses this language. A comment that labels its fold stays on top."""
    source = re.sub(r"from hanoi_lesson import use_language\n|\s*use_language\(.*\)", "", source)
    if code == ENGLISH:
        return source
    label = "".join(re.findall(r"\A#.*\n", source))
    gap = "\n\n\n" if "\ndef " in source else "\n\n"
    rest = source.removeprefix(label).rstrip()
    return f'{label}from hanoi_lesson import use_language\n{rest}{gap}use_language("{code}")'


def standalone_in_language(source: str, code: str) -> str:
    """A check or a drill that chooses its language itself, as it may be the first cell to run."""
    imports, call = source.split("\n", 1)
    return f'{imports}, use_language\nuse_language("{code}")\n{call}'


def read_translated(path: Path) -> NotebookNode:
    """A teacher's notebook, with the cells that are still the lesson's in the language in use."""
    notebook = read_notebook(path)
    code = language()
    if (old := language_of(notebook)) == code:
        return notebook
    for cell in notebook.cells:
        own = cells_by_id(old).get(cell.get("id"))
        if (
            own
            and own.source == cell.source
            and cell.get("outputs")
            and output_texts(own) == output_texts(cell)
        ):
            cell.outputs = deepcopy(cells_by_id(code)[cell.id].outputs)
        cell.source = translated_source(cell.source, code)
    for cell in notebook.cells:
        if cell.cell_type == "code" and "hanoi_lesson" in cell.source and not is_install_cell(cell):
            cell.source = with_language(cell.source, code)
            break
    notebook.metadata[LANGUAGE] = code
    return notebook


def left_untranslated(places: list[Path]) -> list[str]:
    """A warning for each of these notebooks, or folders' notebooks, that keeps some of its text."""
    paths = source_notebooks(places)
    warnings = []
    for path in (path for path in paths if language_in(path) != language()):
        numbers = [
            str(number)
            for number, cell in enumerate(read_notebook(path).cells, 1)
            if cell.cell_type == "markdown" and cell.source.strip() and not is_shipped(cell)
        ]
        warning = tr(
            "{file}: These cells are not translated, as their text is your own or from another"
            " version of the lesson: {numbers}.",
            file=path.name,
            numbers=", ".join(numbers),
        )
        warnings += [warning] if numbers else []
    return warnings
