"""The hanoi-lesson command. Each subcommand imports only what it needs, so that all start quickly."""

import argparse
import codecs
import io
import sys
from pathlib import Path
from typing import NoReturn

from .files import write_whole

_OWN_COPY = "hanoi-lesson"
_PLAIN = {"→": "->", "“": '"', "”": '"', "…": "..."}


def _start(options: argparse.Namespace) -> int:
    import nbformat

    from .teaching import lab
    from .teaching.copies import lesson, write_missing

    files = lesson("full" if options.dir else "learner")
    first = next(iter(files))
    inside_it = Path.cwd().name == _OWN_COPY and Path(first).exists()
    folder = options.dir or (Path() if inside_it else Path(_OWN_COPY))
    written = write_missing(folder, files)
    print(f"Your notebooks are in {folder.resolve()}.")
    if written and len(written) < len(files):
        print(f"Added: {', '.join(written)}. The others are as you left them.")
    elif written and not options.dir and Path("notebooks", first).exists():
        print("If you have work in notebooks/, it is still there. To open it: hanoi-lesson start notebooks")
    sys.stdout.flush()
    lab.trust([nbformat.reads(content.decode(), 4) for content in files.values()])
    lab.serve(folder, first, options.flags)
    return 0


def _copy(options: argparse.Namespace) -> int:
    from .teaching.copies import lesson, write_missing

    files = lesson("handout" if options.no_solutions else "learner" if options.learner else "full")
    if written := write_missing(options.dir, files):
        print(f"Wrote {len(written)} of the lesson's notebooks to {options.dir}.")
    if left := [name for name in files if name not in written]:
        print(f"Already in {options.dir}, and left as they are: {', '.join(left)}")
    if left and options.no_solutions:
        print("Those may hold solutions. For a clean set, copy to a new folder.")
    return 0


def _slides(options: argparse.Namespace) -> int:
    from .teaching import pdf, slides
    from .teaching.copies import MASTER, notebooks_in, read_notebook

    paths = [p for given in options.notebooks or [MASTER] for p in (notebooks_in(given) if given.is_dir() else [given])]
    notebooks = {path: read_notebook(path) for path in paths}
    parts = {}
    for path, notebook in notebooks.items():
        if (code := [c for c in notebook.cells if c.cell_type == "code"]) and not any(cell.outputs for cell in code):
            print(f"{path} has no saved outputs, so its slides have no pictures. Run it, save it, and export again.")
        try:
            parts[path] = slides.slides_of(notebook, str(path.parent))
        except Exception as error:  # whatever is wrong in a cell, the instructor needs to know which file
            raise ValueError(f"{path} cannot be made into slides: {error}") from None
    if options.lecture:
        chosen = slides.lecture([slide for part in parts.values() for slide in part])
        decks = {"lecture": slides.deck(chosen, "Recursion and the Tower of Hanoi")}
    elif len(decks := {path.stem: slides.deck(part, path.stem) for path, part in parts.items()}) < len(parts):
        raise ValueError("Two of those notebooks have the same name, so one deck would replace the other.")
    options.output.mkdir(parents=True, exist_ok=True)
    written = [options.output / f"{name}.html" for name in decks]
    for path, page in zip(written, decks.values()):
        write_whole(path, page.encode())
        print(f"Wrote {path}")
    try:
        for path in pdf.print_decks(written) if options.pdf else []:
            print(f"Wrote {path}")
    except ValueError as reason:
        print(reason)
    return 0


def _check(options: argparse.Namespace) -> int:
    from .checking.moves import check_moves
    from .reading.text import MOST_BYTES

    worst = 0
    for name in options.files:
        try:
            with sys.stdin.buffer if name == "-" else open(name, "rb") as file:
                verdict = check_moves(file.read(MOST_BYTES + 1), disks=options.disks, target=options.target)
            text, status = str(verdict), 2 if verdict.problem in ("unreadable", "no-moves") else int(not verdict.ok)
        except OSError as error:
            text, status = f"Cannot be read: {error.strerror}.", 2
        print(f"{'standard input' if name == '-' else name}: {text}")
        worst = max(worst, status)
    return worst


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="hanoi-lesson", description="A lesson on recursion, through the Tower of Hanoi.")
    commands = parser.add_subparsers(required=True, metavar="{start,copy,slides,check}")

    start = commands.add_parser(
        "start", help="open your own copy in JupyterLab", epilog="Later flags go to JupyterLab."
    )
    start.add_argument(
        "dir", nargs="?", type=Path, metavar="DIR", help="use the full lesson, with the teacher's notes, here"
    )
    start.set_defaults(run=_start)

    copy = commands.add_parser("copy", help="write the notebooks to a folder")
    copy.add_argument("dir", type=Path, metavar="DIR")
    copy.add_argument("--learner", action="store_true", help="leave out notes, and outputs that answer a question")
    copy.add_argument("--no-solutions", action="store_true", help="also leave out solutions, answers and all outputs")
    copy.set_defaults(run=_copy)

    slides = commands.add_parser("slides", help="write slide decks that work offline")
    slides.add_argument("notebooks", nargs="*", type=Path, metavar="NOTEBOOK", help="default: the whole lesson")
    slides.add_argument("-o", "--output", type=Path, default=Path("slides"), metavar="DIR", help="default: slides")
    slides.add_argument("--lecture", action="store_true", help="one deck, of the slides tagged lecture")
    slides.add_argument("--pdf", action="store_true", help="also print each deck to PDF")
    slides.set_defaults(run=_slides)

    exits = "Exits with 0 if right, 1 if wrong, 2 if it could not judge."
    check = commands.add_parser("check", help="judge the output of a solver in any language", epilog=exits)
    check.add_argument("files", nargs="+", metavar="FILE", help="- is standard input")
    check.add_argument("--disks", type=int, metavar="N", help="default: inferred from the moves")
    check.add_argument("--target", metavar="PEG", help="default: either of the other pegs")
    check.set_defaults(run=_check)
    return parser


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """What to print for a character that the console lacks."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    return _PLAIN.get(character) or ascii(character)[1:-1], error.start + 1


def main(arguments: list[str] | None = None) -> int:
    """Runs the command, and gives its exit status."""
    codecs.register_error("hanoi-lesson", _spell_out)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="hanoi-lesson")
    words = sys.argv[1:] if arguments is None else arguments
    ours = len(words)
    if words[:1] == ["start"] and not {"-h", "--help"} & set(words):  # so that 8899 in --port 8899 is not DIR
        ours = next((index for index, word in enumerate(words) if word.startswith("-")), ours)
    options = _parser().parse_args(words[:ours], argparse.Namespace(flags=words[ours:]))
    try:
        return int(options.run(options))
    except KeyboardInterrupt:
        return 130
    except FileExistsError as error:
        message = f"{error.filename} is a file, not a folder."
    except OSError as error:
        message = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    except ValueError as error:
        message = str(error)
    print(f"hanoi-lesson: {message}", file=sys.stderr)
    return 2
