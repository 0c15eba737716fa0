"""Where the lesson is, and writing a file whole or not at all."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# The notebooks are inside the package in a wheel, and beside it in a clone.
MASTER = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"


def write_whole(path: Path, data: bytes) -> None:
    """Writes the file whole or not at all: a failure leaves what was there."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
