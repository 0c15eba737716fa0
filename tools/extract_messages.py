"""Writes the catalogue of all that the package says, for translators.

python tools/extract_messages.py
"""

from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

PACKAGE = Path(__file__).parents[1] / "hanoi_lesson"
TEMPLATE = PACKAGE / "locale/hanoi_lesson.pot"
_MARKERS = {"tr": None, "ntr": (1, 2), "translatable": None}


def template() -> bytes:
    """The messages, file by file. It has no date or line numbers, so only new words change it."""
    catalogue = Catalog()
    found = extract_from_dir(PACKAGE, keywords=_MARKERS, comment_tags=["Translators:"])
    for file, _, message, comments, _ in found:
        catalogue.add(message, locations=[(Path(file).as_posix(), 0)], auto_comments=comments)
    write_po(written := BytesIO(), catalogue, width=100, omit_header=True, include_lineno=False)
    return b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n' + written.getvalue()


if __name__ == "__main__":
    TEMPLATE.parent.mkdir(exist_ok=True)
    TEMPLATE.write_bytes(template())
