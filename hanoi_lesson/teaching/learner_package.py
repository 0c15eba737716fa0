"""The part of this package that a learner's kernel needs, as a zip file or as a wheel."""

import io
import zipfile
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import metadata
from pathlib import Path

NEEDS = ["ipywidgets", "lazy_loader", "matplotlib"]  # pip and `import` both know these names
_PACKAGE = Path(__file__).parents[1]
_LEFT_OUT = {"notebooks", "teaching", "cli.py", "commands.py", "__pycache__"}


def package_files() -> dict[str, bytes]:
    """By their paths in an archive. No solution and no teacher's tool is among them."""
    return {
        path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(_PACKAGE.rglob("*"))
        if path.is_file()
        and path.suffix != ".po"
        and _LEFT_OUT.isdisjoint(path.relative_to(_PACKAGE).parts)
    }


def zipped(files: dict[str, bytes]) -> bytes:
    """The same files give the same bytes, so browsers cache them."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _stem() -> str:
    return f"hanoi_lesson-{metadata('hanoi-lesson')['Version']}"


def wheel_name() -> str:
    return f"{_stem()}-py3-none-any.whl"


def _record_line(name: str, content: bytes) -> str:
    digest = urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"


def wheel() -> bytes:
    """It is made from the installed package, so it needs no clone and no network."""
    ours = metadata("hanoi-lesson")
    about = ["Metadata-Version: 2.1"]
    about += [f"{field}: {ours[field]}" for field in ("Name", "Version", "Requires-Python")]
    about += [f"Requires-Dist: {name}" for name in NEEDS]
    layout = ["Wheel-Version: 1.0", "Root-Is-Purelib: true", "Tag: py3-none-any"]

    folder = f"{_stem()}.dist-info"
    files = package_files()
    files[f"{folder}/METADATA"] = "\n".join([*about, ""]).encode()
    files[f"{folder}/WHEEL"] = "\n".join([*layout, ""]).encode()
    record = [_record_line(name, content) for name, content in files.items()]
    files[f"{folder}/RECORD"] = "".join([*record, f"{folder}/RECORD,,\n"]).encode()
    return zipped(files)
