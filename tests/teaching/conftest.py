import csv

import pytest

from hanoi_lesson.cli import main


@pytest.fixture
def mark(tmp_path, monkeypatch):
    """Marks the folder `in`, and gives the rows by file."""
    monkeypatch.chdir(tmp_path)

    def files():
        return {path: path.read_bytes() for path in (tmp_path / "in").rglob("*") if path.is_file()}

    def mark(*flags):
        before = files()
        assert main(["mark", "in", *flags]) == 0 and files() == before
        data = (tmp_path / "marks.csv").read_bytes()
        assert data.startswith(b"\xef\xbb\xbf")
        return {row["file"]: row for row in csv.DictReader(data.decode("utf-8-sig").splitlines())}

    return mark
