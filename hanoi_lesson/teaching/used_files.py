"""The files beside a notebook that its code uses: modules that it imports, and files it names."""

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from ..messages import tr
from .syntax import statements

_LARGEST = 100 * 2**20  # bytes
_READING = re.compile(r"open|read.*|load.*|im(read|age)|genfromtxt|listdir|r?i?glob|iterdir", re.I)
_NOT_READING = re.compile(r"print|save.*|to_.*|write.*|dump")


def _text(node: ast.AST) -> str | None:
    """The path that an expression spells out, as in Path("data") / "a.csv"."""
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.BinOp(left, ast.Div(), right):
            parts = [left, right]
        case ast.Call(ast.Name("Path") | ast.Attribute(_, "Path" | "join"), [_, *_] as given):
            parts = given
        case _:
            return None
    texts = [*map(_text, parts)]
    return None if None in texts else "/".join(map(str, texts))


def _called(call: ast.Call) -> str:
    return str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))


def _writes(call: ast.Call) -> bool:
    modes = [*call.args[1:2], *(k.value for k in call.keywords if k.arg == "mode")]
    is_new = _called(call) == "open" and any((_text(m) or "r")[0] in "wax" for m in modes)
    return is_new or bool(_NOT_READING.fullmatch(_called(call)))


def _mentions(node: ast.AST, is_read: bool = False) -> Iterator[tuple[str, bool]]:
    """Each text that may be a file's name, with whether it is certain that the code reads it."""
    if (text := _text(node)) is not None:
        yield text, is_read
    elif is_read and isinstance(node, ast.JoinedStr | ast.BinOp):
        yield ast.unparse(node), True
    elif isinstance(node, ast.Call):
        reads = bool(_READING.fullmatch(_called(node)))
        writes = _writes(node)
        is_a_method_of_a_path = isinstance(node.func, ast.Attribute) and _text(node.func.value)
        for part in [node.func, *node.args, *(keyword.value for keyword in node.keywords)]:
            if not (writes and (_text(part) or (part is node.func and is_a_method_of_a_path))):
                is_the_file = reads and node.args[:1] == [part] and not is_a_method_of_a_path
                yield from _mentions(part, is_the_file and _called(node) != "loads")
    else:
        for child in ast.iter_child_nodes(node):
            yield from _mentions(child)


def _modules(tree: ast.AST, folder: Path, home: Path) -> Iterator[Path]:
    """The files that its imports may load. A relative import starts from `home`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            level = getattr(node, "level", 0)
            module = getattr(node, "module", None) or ""
            for alias in node.names:
                path = home.joinpath(*[".."] * (level - 1)) if level else folder
                for part in filter(None, f"{module}.{alias.name}".split(".")):
                    path = path / part
                    yield from (path.with_name(f"{part}.py"), path / "__init__.py")


def name_inside(path: Path, folder: Path) -> str | None:
    """The path from the folder, if it is inside. Any text may be given, even one like `n: `."""
    whole = Path(os.path.abspath(path))
    home = os.path.abspath(folder)
    return whole.relative_to(home).as_posix() if whole.is_relative_to(home) else None


def files_used(source: str, folder: Path) -> tuple[dict[str, bytes], list[str]]:
    """The files for a cell and for the modules that it uses, by their paths from the folder.

    With them comes a warning for each that cannot go along.
    """
    files = dict[str, bytes]()
    warnings = list[str]()
    waiting = [(source, folder)]
    while waiting:
        code, home = waiting.pop()
        tree = ast.Module(statements(code) or [], [])
        named = [
            (folder / PureWindowsPath(text).as_posix(), is_read)
            for text, is_read in _mentions(tree)
        ]
        for path, is_read in [*named, *((m, False) for m in _modules(tree, folder, home))]:
            inside = name_inside(path, folder)
            name = inside or path.as_posix().removeprefix(f"{folder.as_posix()}/")
            if not os.path.isfile(path):
                warnings += [tr("No file {name} was found to copy.", name=name)] * is_read
            elif not (inside and path.resolve().is_relative_to(folder.resolve())):
                warnings.append(tr("{name} is outside the folder, and is not copied.", name=name))
            elif path.stat().st_size > _LARGEST:
                warnings.append(tr("{name} is over 100 MB, and is not copied.", name=name))
            elif name not in files and path.suffix.lower() != ".ipynb":  # those go as editions
                files[name] = path.read_bytes()
                if path.suffix == ".py":
                    waiting.append((files[name].decode("utf-8-sig", "replace"), path.parent))
    return files, [*dict.fromkeys(warnings)]
