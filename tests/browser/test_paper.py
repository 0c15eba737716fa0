from io import BytesIO

import pytest
from pypdf import PdfReader

from hanoi_lesson.cli import main


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_version_of_a_quiz_is_two_pages(page, tmp_path, paper):
    assert main(["quiz", "-o", str(tmp_path), "--versions", "8", "--seed", "1"]) == 0
    for name in "quiz.html", "key.html":
        page.goto((tmp_path / name).as_uri())
        texts = [sheet.extract_text() for sheet in PdfReader(BytesIO(page.pdf(format=paper))).pages]
        assert len(texts) == 16 and all(f"Version {at // 2 + 1} " in text for at, text in enumerate(texts))
        assert page.evaluate("[...document.querySelectorAll('article')].every(e => e.scrollWidth <= e.clientWidth)")
