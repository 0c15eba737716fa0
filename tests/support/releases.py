"""The notebooks of earlier releases, as git has them, but with no outputs."""

import tarfile
from pathlib import Path

# Its folders are from these commits. 0.1: b23a621; 0.1-practice: 8d74524; 0.2: 3ec6f50; 0.3: 41776ca.
ARCHIVE = Path(__file__).with_name("releases.tar.xz")


def released(version, folder):
    """Writes into the folder the notebooks of one of those, or of its subfolder, as in "0.3/zh"."""
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(ARCHIVE) as archive:
        for member in archive:
            place, _, name = member.name.rpartition("/")
            if place == version:
                (folder / name).write_bytes(archive.extractfile(member).read())
    return folder
