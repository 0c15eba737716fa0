"""The hanoi-lesson command.

Each subcommand imports only what it needs, so that all start quickly.
"""

import argparse
import sys
from collections.abc import Iterable
from contextlib import closing, nullcontext
from pathlib import Path
from typing import NoReturn

from .console import ending_on_signals, prepare_streams, say
from .files import MASTER, write_whole
from .messages import ENGLISH, language, languages, ntr, tr, translatable, use_language

_OWN_COPY = "hanoi-lesson"
# argparse says these itself.
_ARGPARSE_MESSAGES = [
    translatable("usage: "),
    translatable("positional arguments"),
    translatable("options"),
    translatable("show this help message and exit"),
    translatable("the following arguments are required: %s"),
    translatable("unrecognized arguments: %s"),
    translatable("expected one argument"),
    translatable("argument %(argument_name)s: %(message)s"),
    translatable("invalid %(type)s value: %(value)r"),
    translatable("invalid choice: %(value)r (choose from %(choices)s)"),
]


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(tr("Warning: {warning}", warning=warning), sys.stderr)


def _start(options: argparse.Namespace) -> int:
    import nbformat

    from .teaching import lab
    from .teaching.copies import (
        Copy,
        edition_in,
        folder_for_language,
        handouts_within,
        lesson,
        write_missing,
    )
    from .teaching.folders import require_one_kind
    from .teaching.notebooks import notebooks_in

    own = _OWN_COPY if language() == ENGLISH else f"{_OWN_COPY}-{language()}"
    inside_it = Path.cwd().name == own and any(Path().glob("*.ipynb"))
    given = Path() if inside_it else Path(own)
    if options.dir:
        given = handouts_within(options.dir)
    edition = edition_in(given) if options.dir else "learner"
    folder = folder_for_language(given)
    if edition == "handout":  # a teacher chooses which handouts to give, in any language
        copy = Copy()
        folder = folder if any(folder.glob("*.ipynb")) else given
    else:
        copy = lesson(edition)
        if options.dir and not folder.joinpath(min(copy.notebooks)).exists():
            require_one_kind(given, with_answers=True)
    first = next(iter(copy.notebooks), None) or notebooks_in(folder)[0].name
    written = write_missing(folder, copy)
    say(tr("Your notebooks are in {folder}.", folder=folder.resolve()))
    if written and len(written) < len(copy.notebooks):
        say(tr("Added: {names}. The others are as you left them.", names=", ".join(written)))
    elif written and edition == "full":
        say(tr("That is a new copy of the full lesson, with the teacher's notes."))
    lab.trust([nbformat.reads(content.decode(), 4) for content in copy.notebooks.values()])
    lab.serve(folder, first, options.flags)
    return 0


def _copy(options: argparse.Namespace) -> int:
    from .teaching.copies import folder_for_language, lesson, write_missing
    from .teaching.folders import require_one_kind

    require_one_kind(options.dir, with_answers=not options.no_solutions)
    copy = lesson(
        "handout" if options.no_solutions else "learner" if options.learner else "full",
        options.source,
    )
    _warn(copy.warnings)
    options.dir = folder_for_language(options.dir)
    if written := write_missing(options.dir, copy):
        say(
            ntr(
                "Wrote {count:,} notebook to {folder}.",
                "Wrote {count:,} notebooks to {folder}.",
                len(written),
                folder=options.dir,
            )
        )
    if left := [name for name in copy.notebooks if name not in written]:
        say(
            tr(
                "Already in {folder}, and left as they are: {names}",
                folder=options.dir,
                names=", ".join(left),
            )
        )
    if left and options.no_solutions:
        say(tr("Those may be out of date. For a fresh set, copy to a new folder."))
    return 0


def _slides(options: argparse.Namespace) -> int:
    from .teaching.folders import folder_for_pages, require_one_kind
    from .teaching.pdf import print_page
    from .teaching.slides.selection import decks_of

    given = options.output or Path("slides-no-answers" if options.no_answers else "slides")
    require_one_kind(given, with_answers=not options.no_answers)
    folder = folder_for_pages(given)
    decks, warnings = decks_of(options.notebooks, options.lecture, answers=not options.no_answers)
    printed = [(folder / name).with_suffix(".pdf") for name in decks]
    for path in [] if options.pdf else filter(Path.exists, printed):
        if options.no_answers:
            problem = tr("{path} is older, and may have answers.", path=path)
            raise ValueError(
                tr("{problem} Add --pdf to replace it, or delete it.", problem=problem)
            )
        warnings.append(tr("{path} is from an earlier deck. Add --pdf to replace it.", path=path))
    _warn(warnings)
    folder.mkdir(parents=True, exist_ok=True)
    for name, page in decks.items():
        write_whole(folder / name, page.encode())
        say(tr("Wrote {path}", path=folder / name))
    if options.pdf:
        for name in decks:
            say(tr("Wrote {path}", path=print_page(folder / name)))
    return 0


def _quiz(options: argparse.Namespace) -> int:
    from .teaching.pdf import print_page
    from .teaching.quiz.sheets import write_quiz

    for path in write_quiz(options.output, options.versions, options.seed):
        say(tr("Wrote {path}", path=path))
        if options.pdf:
            say(tr("Wrote {path}", path=print_page(path)))
    return 0


def _mark(options: argparse.Namespace) -> int:
    from .teaching.marking import finding, submissions, table
    from .teaching.marking.assignments import assignments_in, names_set
    from .teaching.marking.marks import Result
    from .teaching.marking.proof import proven_workers

    assignments, unchecked = assignments_in(options.source)
    names = names_set(options.only, assignments)
    paths, others = finding.handed_in(options.dir)
    table.require_room(options.output)
    workers, warnings = proven_workers()
    _warn(unchecked + warnings)
    strays = (finding.shown_name(path) for path in others if not table.is_table(path))
    _warn(tr("{path} is not a notebook, and is not marked.", path=path) for path in strays)
    rows = []
    with closing(submissions.marked(options.dir, paths, assignments, names, workers)) as marking:
        for row in marking:
            rows.append(row)
            score = tr("{passed} of {total}", passed=row.count(Result.RIGHT), total=row.out_of)
            result = score if row.notebooks else row.faults[0]
            say(f"[{len(rows)}/{len(paths)}] {row.file}: {result}")
    for line in *table.write_table(options.output, rows), *table.summary(rows):
        say(line)
    _warn(table.advice(rows))
    return 2 if any(row.is_our_failure for row in rows) else 0


def _site(options: argparse.Namespace) -> int:
    from .teaching.web.site import build

    folder, warnings = build(
        options.dir, options.source, "handout" if options.no_solutions else "learner"
    )
    _warn(warnings)
    say(
        tr(
            "Wrote the site to {folder}. To try it: python -m http.server --bind 127.0.0.1 -d"
            " {folder}",
            folder=folder,
        )
    )
    return 0


def _check(options: argparse.Namespace) -> int:
    from .checking.hanoi.moves import check_moves
    from .reading import MOST_BYTES

    worst = 0
    for name in options.files:
        try:
            with sys.stdin.buffer if name == "-" else open(name, "rb") as file:
                verdict = check_moves(
                    file.read(MOST_BYTES + 1), disks=options.disks, target=options.target
                )
            text = str(verdict)
            status = 2 if verdict.problem in ("unreadable", "no-moves") else int(not verdict.ok)
        except OSError as error:
            text = tr("Cannot be read: {reason}.", reason=error.strerror)
            status = 2
        source = tr("standard input") if name == "-" else name
        say(f"{source}: {text}")
        worst = max(worst, status)
    return worst


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(
            2,
            tr("{command}: {message}. See {command} --help.", command=self.prog, message=message)
            + "\n",
        )


def _parser() -> argparse.ArgumentParser:
    vars(argparse)["_"] = tr  # in place of the catalogue of the whole process
    parser = _Parser(
        prog="hanoi-lesson", description=tr("A lesson on recursion, through the Tower of Hanoi.")
    )
    parser.add_argument("--version", action="store_true", help=tr("show the version, and exit"))
    commands = parser.add_subparsers(
        required=True, metavar="{start,copy,slides,quiz,mark,site,check}"
    )

    start = commands.add_parser(
        "start",
        help=tr("open your own copy in JupyterLab"),
        epilog=tr("Later flags go to JupyterLab."),
    )
    start.add_argument(
        "dir",
        nargs="?",
        type=Path,
        metavar="DIR",
        help=tr("use the full lesson, with the teacher's notes, here"),
    )
    start.set_defaults(run=_start)

    copy = commands.add_parser("copy", help=tr("write the notebooks to a folder"))
    copy.add_argument("dir", type=Path, metavar="DIR")
    copy.add_argument(
        "--learner",
        action="store_true",
        help=tr("leave out notes, and outputs that answer a question"),
    )
    copy.add_argument(
        "--no-solutions",
        action="store_true",
        help=tr("also leave out solutions, answers and all outputs"),
    )
    copy.set_defaults(run=_copy)

    slides = commands.add_parser("slides", help=tr("write slide decks that work offline"))
    slides.add_argument(
        "notebooks",
        nargs="*",
        type=Path,
        default=[MASTER],
        metavar="NOTEBOOK",
        help=tr("default: the whole lesson"),
    )
    slides.add_argument(
        "-o", "--output", type=Path, metavar="DIR", help=tr("default: slides, or slides-no-answers")
    )
    slides.add_argument(
        "--lecture", action="store_true", help=tr("one deck, of the slides tagged lecture")
    )
    slides.add_argument("--pdf", action="store_true", help=tr("also print each deck to PDF"))
    slides.add_argument(
        "--no-answers", action="store_true", help=tr("leave out answers and speaker notes")
    )
    slides.set_defaults(run=_slides)

    quiz = commands.add_parser("quiz", help=tr("write a two-page quiz for paper, and its key"))
    quiz.add_argument(
        "-o", "--output", type=Path, default=Path("quiz"), metavar="DIR", help=tr("default: quiz")
    )
    quiz.add_argument("--versions", type=int, default=1, metavar="N", help=tr("default: 1"))
    quiz.add_argument(
        "--seed", metavar="S", help=tr("the same seed gives the same quiz; default: a new one")
    )
    quiz.add_argument("--pdf", action="store_true", help=tr("also print both to PDF"))
    quiz.set_defaults(run=_quiz)

    mark = commands.add_parser("mark", help=tr("mark handed-in notebooks"))
    mark.add_argument("dir", type=Path, metavar="DIR", help=tr("the notebooks, in subfolders too"))
    mark.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("marks.csv"),
        metavar="FILE",
        help=tr("default: marks.csv"),
    )
    mark.add_argument(
        "--only", nargs="+", metavar="NAME", help=tr("mark only the exercises with these names")
    )
    mark.set_defaults(run=_mark)

    site = commands.add_parser(
        "site", help=tr("build the lesson as a website that needs no install")
    )
    site.add_argument("dir", type=Path, metavar="DIR")
    site.add_argument(
        "--no-solutions",
        action="store_true",
        help=tr("leave out solutions, answers and all outputs"),
    )
    site.set_defaults(run=_site)

    for command in copy, mark, site:
        own = tr("your own version of the lesson")
        command.add_argument(
            "--from", dest="source", type=Path, default=MASTER, metavar="DIR", help=own
        )

    exits = tr("Exits with 0 if right, 1 if wrong, 2 if it could not judge.")
    check = commands.add_parser(
        "check", help=tr("judge the output of a solver in any language"), epilog=exits
    )
    check.add_argument("files", nargs="+", metavar="FILE", help=tr("- is standard input"))
    check.add_argument(
        "--disks", type=int, metavar="N", help=tr("default: inferred from the moves")
    )
    check.add_argument("--target", metavar="PEG", help=tr("default: either of the other pegs"))
    check.set_defaults(run=_check)

    for command in commands.choices.values():  # `main` has already taken it out
        command.add_argument("--lang", metavar="|".join(languages()), help=tr("the language"))
    return parser


def main(arguments: list[str] | None = None) -> int:
    """Runs the command, and gives its exit status."""
    prepare_streams()
    before = language()
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return 130
    except FileExistsError as error:
        _complain(tr("{path} is a file, not a folder.", path=error.filename))
    except OSError as error:
        _complain(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except ValueError as error:
        _complain(str(error))
    finally:
        use_language(before)
    return 2


def _complain(message: str) -> None:
    say(tr("hanoi-lesson: {message}", message=message), sys.stderr)


def _language_of_notebooks(options: argparse.Namespace) -> str | None:
    """That of the teacher's own notebooks, if the command was given some."""
    places = [getattr(options, "source", None), *getattr(options, "notebooks", [])[:1]]
    places.append(options.dir if options.run is _start else None)
    for place in (place for place in places if place not in (None, MASTER)):
        from .teaching.languages import language_in

        return language_in(place)
    return None


def _run(words: list[str]) -> int:
    early = _Parser(prog="hanoi-lesson", add_help=False, allow_abbrev=False)
    early.add_argument("--lang")  # first, so that help and errors are in that language
    chosen, words = early.parse_known_args(words)
    use_language(language() if chosen.lang is None else chosen.lang)
    ours = len(words)
    if words[:1] == ["start"] and not {"-h", "--help"} & set(words):
        # So that 8899 in --port 8899 is not DIR.
        ours = next((index for index, word in enumerate(words) if word.startswith("-")), ours)
    if words[:1] == ["--version"]:
        from importlib.metadata import version

        say(f"hanoi-lesson {version('hanoi-lesson')}")
        return 0
    options = _parser().parse_args(words[:ours], argparse.Namespace(flags=words[ours:]))
    use_language(chosen.lang or options.lang or _language_of_notebooks(options) or language())
    # JupyterLab handles signals itself.
    with nullcontext() if options.run is _start else ending_on_signals():
        return int(options.run(options))
