"""Chooses the decks to make: one for each notebook, or one lecture."""

import re
from html import unescape
from pathlib import Path

from ...messages import tr
from ..languages import source_notebooks
from ..notebooks import cell_in_file, is_notebook, slide_type
from ..own_answers import remove_own_answers
from ..shipped import shipped_cells
from ..translating import read_translated
from .deck import Slide, deck, slides_of

LECTURE_MINUTES = 50
_MOST_NAMED = 10  # of the slides left out: in a copy from an older release, every slide is new
_MOST_TITLES = 3  # a whole folder with more notebooks in its lecture is taken for the lesson
_LONGEST_NAME = 60  # characters. Even in Chinese, a file system takes this many


def _left_out(slides: list[Slide]) -> list[str]:
    """The names of the teacher's new slides that are not in the lecture."""
    cells = [*shipped_cells()]
    ids = {cell.id for cell in cells}
    sources = {cell.source for cell in cells}
    others = (slide for slide in slides if slide.first_cell and slide.body and not slide.in_lecture)
    return [
        s.name
        for s in others
        if s.first_cell.get("id") not in ids and s.first_cell.source not in sources
    ]


def lecture(slides: list[Slide]) -> list[Slide]:
    """The slides tagged `lecture`, each with its minute mark.

    Those with no `minutes` share the time that is left.
    """
    chosen = [slide for slide in slides if slide.in_lecture]
    if not chosen:
        raise ValueError(
            tr(
                "No slide is tagged lecture. Add that tag to the first cell of each slide that you"
                " want."
            )
        )
    times = [slide.minutes for slide in chosen if slide.minutes is not None]
    share = max(1, (LECTURE_MINUTES - sum(times)) / max(1, len(chosen) - len(times)))
    clock = 0.0
    for slide in chosen:
        start = clock
        clock = clock + (share if slide.minutes is None else slide.minutes)
        slide.heading = re.sub(r"(</?h)1", r"\g<1>2", slide.heading)
        slide.notes.insert(
            0,
            "<p><b>" + tr("Minute {start:.0f} to {end:.0f}.", start=start, end=clock) + "</b></p>",
        )
    return chosen


def _title(path: Path, slides: list[Slide]) -> str:
    """A notebook's first-level heading, or else the name of its file."""
    headings = (slide.heading for slide in slides if slide.heading.lstrip().startswith("<h1"))
    return unescape(re.sub(r"<.*?>", "", next(headings, ""))).strip() or path.stem


def _lecture_names(parts: dict[Path, list[Slide]]) -> tuple[str, str]:
    """The file name and the title of the lecture that is made from these notebooks."""
    given = {path.resolve() for path in parts}
    beside = {other for path in parts for other in path.parent.iterdir() if is_notebook(other)}
    is_whole = all(other.resolve() in given for other in beside)
    used = [path for path, slides in parts.items() if any(slide.in_lecture for slide in slides)]
    title = " · ".join(_title(path, parts[path]) for path in used)
    if not is_whole:
        numbers = (re.sub(r"^(\d+)_.*", r"\1", path.stem) for path in used)
        return f"lecture-{'-'.join(numbers)[:_LONGEST_NAME]}.html", title
    is_the_lesson = len(used) > _MOST_TITLES
    return "lecture.html", tr("Recursion and the Tower of Hanoi") if is_the_lesson else title


def decks_of(
    given: list[Path], as_lecture: bool, answers: bool, notes: bool = True
) -> tuple[dict[str, str], list[str]]:
    """The pages for these notebooks and folders, by file name; and warnings."""
    paths = source_notebooks(given)
    parts = {}
    warnings = []
    for path in paths:
        notebook = read_translated(path)
        if (code := [c for c in notebook.cells if c.cell_type == "code"]) and not any(
            cell.outputs for cell in code
        ):
            warnings.append(
                tr(
                    "{path} has no saved outputs, so its slides have none. Run it, save it, and"
                    " export again.",
                    path=path,
                )
            )
        if not answers:
            changed = remove_own_answers(notebook, path, with_solutions=False)
            for number, (warning,) in changed.items():
                if slide_type(notebook.cells[number - 1]) != "skip":
                    warnings.append(f"{cell_in_file(path, notebook, number)}: {warning}")
        try:
            parts[path] = slides_of(notebook, path, answers)
        except Exception as error:
            # Whatever is wrong in a cell, the instructor needs to know which file.
            raise ValueError(
                tr("{path} cannot be made into slides: {error}", path=path, error=error)
            ) from None
    slides = [slide for part in parts.values() for slide in part]
    if as_lecture:
        file_name, title = _lecture_names(parts)
        new = _left_out(slides)
        slides = lecture(slides)
        warnings += [
            tr("{name}: This slide is left out, as it has no tag lecture.", name=name)
            for name in new[:_MOST_NAMED]
        ]
        if len(new) > _MOST_NAMED:
            warnings.append(tr("So are {count} more.", count=len(new) - _MOST_NAMED))
        if not notes:
            for slide in slides:
                slide.notes = slide.replies = []
        pages = {file_name: deck(slides, title, answers=answers)}
    else:
        pages = {
            f"{path.stem}.html": deck(part, path.stem, answers=answers)
            for path, part in parts.items()
        }
    if not as_lecture and len(pages) < len(parts):
        raise ValueError(
            tr("Two of those notebooks have the same name, so one deck would replace the other.")
        )
    return pages, warnings + [warning for slide in slides for warning in slide.warnings]
