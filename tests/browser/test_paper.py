from io import BytesIO

import pytest
from pypdf import PdfReader

from hanoi_lesson.cli import main


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("code, label", [("en", "Version{}("), ("zh", "第{}卷")])
def test_each_version_of_a_quiz_is_two_pages(page, tmp_path, paper, code, label):
    assert main(["quiz", "-o", str(tmp_path), "--versions", "24", "--seed", "1", "--lang", code]) == 0
    for name in "quiz.html", "key.html":
        page.goto((tmp_path / name).as_uri())
        texts = ["".join(sheet.extract_text().split()) for sheet in PdfReader(BytesIO(page.pdf(format=paper))).pages]
        texts = texts[1:] if name == "key.html" else texts  # the grid comes first
        assert len(texts) == 48 and all(label.format(at // 2 + 1) in text for at, text in enumerate(texts))
        assert page.evaluate("[...document.querySelectorAll('article')].every(e => e.scrollWidth <= e.clientWidth)")
