"""Where the lesson is, and writing a file whole or not at all."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
MASTER = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"  # in a wheel, or a clone


def write_whole(path: Path, data: bytes) -> None:
    """Write beside the file and then rename, so that a failure leaves what was there, and nothing half-written."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
