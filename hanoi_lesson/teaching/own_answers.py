"""Keeps a teacher's own answers out of what students get."""

import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from ..bound_names import names_bound
from ..messages import language, tr
from .exercises import exercises_checked
from .marking.handouts import exercises_that_pass
from .notebooks import cell_in_file, is_for_teachers, slide_type, tags
from .shipped import is_shipped, shipped_stubs

_FOLD = r"(?i)<summary>(<\w+>|\W)*({})(</\w+>|\W)*?</summary>"
_SOLUTION = re.compile(_FOLD.format("solutions?|参考答案|答案"))
_NOTE = re.compile(_FOLD.format("for the teacher|教师备注"))


def _put_back_stubs(notebook: NotebookNode) -> dict[int, list[str]]:
    """Gives each of the lesson's exercises the lesson's stub, unless it is tagged `own-stub`."""
    stubs = shipped_stubs(language())
    checked = {name for cell in notebook.cells for name in exercises_checked(cell.source)}
    warning = tr("Students get the lesson's stub. To hand out yours, tag it own-stub.")
    warnings: dict[int, list[str]] = {}
    for number, cell in enumerate(notebook.cells, 1):
        if cell.cell_type != "code" or "own-stub" in tags(cell) or is_for_teachers(cell):
            continue
        names = names_bound(cell.source) if "exercise" in tags(cell) else ()
        for name in checked & stubs.keys():
            if name in names or cell.get("id") == stubs[name].id:
                warnings |= {number: [warning]} if cell.source != stubs[name].source else {}
                cell.source = stubs[name].source
                cell.metadata.tags = sorted({*cell.metadata.get("tags", []), "exercise"})
                break
    return warnings


def _lost_tags(notebook: NotebookNode, with_solutions: bool) -> Iterator[tuple[int, str]]:
    """The lesson's folds for teachers, in cells that students would get."""
    for number, cell in enumerate(notebook.cells, 1):
        if slide_type(cell) == "notes" or (is_for_teachers(cell) and not with_solutions):
            continue
        if _NOTE.search(cell.source):
            yield (
                number,
                tr("It has a note for the teacher. Give that a cell of the slide type Notes."),
            )
        elif not with_solutions and _SOLUTION.search(cell.source):
            yield number, tr("It is a solution. Tag it solution, or delete it.")


def remove_own_answers(
    notebook: NotebookNode, path: Path, with_solutions: bool
) -> dict[int, list[str]]:
    """Puts the lesson's stubs back, marks what is left, and clears the teacher's saved verdicts.

    It gives warnings, by the numbers of their cells. It raises ValueError if students would get an
    answer.
    """
    warnings = _put_back_stubs(notebook)
    lost = _lost_tags(notebook, with_solutions)
    if said := [f"{cell_in_file(path, notebook, number)}: {reason}" for number, reason in lost]:
        raise ValueError(" ".join(said))
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if not all(map(is_shipped, code)) and (passing := exercises_that_pass(notebook, path)):
        raise ValueError(
            tr(
                "{file} would earn a point as it is, for {names}. Take the answer out, or tag its"
                " cell solution. If there is none, make the check stricter.",
                file=path.name,
                names=", ".join(passing),
            )
        )
    for cell in code:  # a verdict quotes the code that it judged
        if tags(cell) & {"check", "exercise"} and not is_shipped(cell, with_outputs=True):
            cell.outputs = []
    return warnings
