"""Brings each language up to date with the English messages and notebooks.

python tools/translate.py [NEW_LOCALE]

It updates the .po files, compiles the messages, and writes notebooks/<language>/. It lists what is
left to translate, and writes the table of contents that `check_exercise` reads.
 With a locale such as fr_FR, it first starts a new language.
"""

import io
import json
import re
import sys
import tokenize
from pathlib import Path

import nbformat
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from nbformat import NotebookNode

from hanoi_lesson.exercises.lookup import CONTENTS
from hanoi_lesson.files import MASTER, write_whole
from hanoi_lesson.messages import LOCALE
from hanoi_lesson.teaching.exercises import exercises_of, is_given
from hanoi_lesson.teaching.languages import LANGUAGE
from hanoi_lesson.teaching.notebooks import notebooks_in, read_notebook, tags
from hanoi_lesson.teaching.translating import standalone_in_language, with_language

_MARKERS = {"tr": None, "ntr": (1, 2), "translatable": None, "in_every_language": None}


def messages() -> Catalog:
    """All that the package says, file by file."""
    catalogue = Catalog()
    found = extract_from_dir(LOCALE.parent, keywords=_MARKERS, comment_tags=["Translators:"])
    for file, _, message, comments, _ in found:
        catalogue.add(message, locations=[(Path(file).as_posix(), 0)], auto_comments=comments)
    return catalogue


def _has_words(cell: NotebookNode) -> bool:
    if cell.cell_type != "code":
        return True
    tokens = tokenize.generate_tokens(io.StringIO(cell.source).readline)
    texts = (t.string for t in tokens if re.search("COMMENT|STRING", tokenize.tok_name[t.type]))
    return "check" not in tags(cell) and any(re.search("[a-z]{2}", text) for text in texts)


def cells() -> Catalog:
    """Each cell that has prose, a comment, or a word in a string."""
    catalogue = Catalog()
    for path in notebooks_in(MASTER):
        for cell in filter(_has_words, read_notebook(path).cells):
            catalogue.add(cell.source, locations=[(path.name, 0)])
    return catalogue


TEMPLATES = {"hanoi_lesson": messages, "notebooks": cells}


def po_file(code: str, domain: str) -> Path:
    return LOCALE / code / "LC_MESSAGES" / f"{domain}.po"


def translations(code: str, domain: str) -> Catalog:
    return read_po(io.BytesIO(po_file(code, domain).read_bytes()))


def untranslated(catalogue: Catalog) -> list[str]:
    """A changed sentence keeps its old translation, marked as fuzzy, until that is checked."""
    return [
        str(message.id)
        for message in catalogue
        if message.id and (message.fuzzy or not (message.string and all(message.string)))
    ]


def compiled(code: str) -> bytes:
    write_mo(written := io.BytesIO(), translations(code, "hanoi_lesson"))
    return written.getvalue()


def notebook(path: Path, code: str, catalogue: Catalog) -> NotebookNode:
    """That notebook of the master in another language, with no outputs."""
    book = read_notebook(path)
    for cell in book.cells:
        message = catalogue.get(cell.source)
        cell.source = message.string if message and message.string else cell.source
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        if "check" in tags(cell) or cell.source.startswith("from hanoi_lesson import drill"):
            cell.source = standalone_in_language(cell.source, code)
    first = next(cell for cell in book.cells if cell.cell_type == "code")
    first.source = with_language(first.source, code)
    book.metadata[LANGUAGE] = code
    return book


def contents() -> bytes:
    """For each notebook, the functions that its cells give and the names of its exercises."""
    table = {}
    for path in notebooks_in(MASTER):
        book = read_notebook(path)
        given = "\n".join(cell.source for cell in book.cells if is_given(cell))
        table[path.stem] = {
            "given": [*dict.fromkeys(re.findall(r"(?m)^def (\w+)", given))],
            "exercises": [exercise.name for exercise in exercises_of(book)],
        }
    return f"{json.dumps(table, indent=1)}\n".encode()


def _save(code: str, domain: str, catalogue: Catalog) -> None:
    """With no line numbers, and no guessed flags, so that only new words change the file."""
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}
    options = {"width": 100, "include_lineno": False, "ignore_obsolete": True}
    write_po(written := io.BytesIO(), catalogue, **options)
    po_file(code, domain).parent.mkdir(parents=True, exist_ok=True)
    write_whole(po_file(code, domain), written.getvalue())


def update(code: str) -> list[str]:
    """Gives what is left to translate."""
    left = []
    for domain, template in TEMPLATES.items():
        catalogue = translations(code, domain)
        catalogue.update(template(), update_creation_date=False)
        _save(code, domain, catalogue)
        left += untranslated(catalogue)
    write_whole(po_file(code, "hanoi_lesson").with_suffix(".mo"), compiled(code))
    (MASTER / code).mkdir(exist_ok=True)
    for path in notebooks_in(MASTER):
        book, target = notebook(path, code, catalogue), MASTER / code / path.name
        saved = {cell.id: cell for cell in read_notebook(target).cells} if target.exists() else {}
        for cell in book.cells:  # until tools/refresh_notebooks.py makes new ones
            if cell.cell_type == "code" and "outputs" in (old := saved.get(cell.id, {})):
                cell.outputs, cell.execution_count = old["outputs"], old["execution_count"]
        write_whole(target, f"{nbformat.writes(book)}\n".encode())
    return left


if __name__ == "__main__":
    for locale in sys.argv[1:]:
        for domain in TEMPLATES:
            if not po_file(code := locale.partition("_")[0], domain).exists():
                new = Catalog(locale, project="Hanoi Lesson", header_comment="#", fuzzy=False)
                _save(code, domain, new)
    write_whole(CONTENTS, contents())
    for folder in sorted(filter(Path.is_dir, LOCALE.iterdir())):
        for text in update(folder.name):
            print(f"{folder.name}: {text[:100]!r}")
