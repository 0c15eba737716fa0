"""The hanoi-lesson command: reads its arguments, and reports its errors."""

import argparse
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import NoReturn

from . import commands
from .console import ending_on_signals, prepare_streams, say
from .files import MASTER
from .messages import language, languages, tr, translatable, use_language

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
    subcommands = parser.add_subparsers(
        required=True, metavar="{start,copy,slides,quiz,mark,site,check}"
    )

    start = subcommands.add_parser(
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
    start.set_defaults(run=commands.run_start)

    copy = subcommands.add_parser("copy", help=tr("write the notebooks to a folder"))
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
    copy.add_argument(
        "--with-package",
        nargs="?",
        const="",
        metavar="URL",
        help=tr("start each notebook with a cell that installs the package"),
    )
    copy.set_defaults(run=commands.run_copy)

    slides = subcommands.add_parser("slides", help=tr("write slide decks that work offline"))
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
    slides.set_defaults(run=commands.run_slides)

    quiz = subcommands.add_parser("quiz", help=tr("write a two-page quiz for paper, and its key"))
    quiz.add_argument(
        "-o", "--output", type=Path, default=Path("quiz"), metavar="DIR", help=tr("default: quiz")
    )
    quiz.add_argument("--versions", type=int, default=1, metavar="N", help=tr("default: 1"))
    quiz.add_argument(
        "--seed", metavar="S", help=tr("the same seed gives the same quiz; default: a new one")
    )
    quiz.add_argument("--pdf", action="store_true", help=tr("also print both to PDF"))
    quiz.set_defaults(run=commands.run_quiz)

    mark = subcommands.add_parser("mark", help=tr("mark handed-in notebooks"))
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
    mark.set_defaults(run=commands.run_mark)

    site = subcommands.add_parser(
        "site", help=tr("build the lesson as a website that needs no install")
    )
    site.add_argument("dir", type=Path, metavar="DIR")
    site.add_argument(
        "--no-solutions",
        action="store_true",
        help=tr("leave out solutions, answers and all outputs"),
    )
    site.set_defaults(run=commands.run_site)

    for command in copy, mark, site:
        own = tr("your own version of the lesson")
        command.add_argument(
            "--from", dest="source", type=Path, default=MASTER, metavar="DIR", help=own
        )

    exits = tr("Exits with 0 if right, 1 if wrong, 2 if it could not judge.")
    check = subcommands.add_parser(
        "check", help=tr("judge the output of a solver in any language"), epilog=exits
    )
    check.add_argument("files", nargs="+", metavar="FILE", help=tr("- is standard input"))
    check.add_argument(
        "--disks", type=int, metavar="N", help=tr("default: inferred from the moves")
    )
    check.add_argument("--target", metavar="PEG", help=tr("default: either of the other pegs"))
    check.set_defaults(run=commands.run_check)

    for command in subcommands.choices.values():  # `main` has already taken it out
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
    places.append(options.dir if options.run is commands.run_start else None)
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
    with nullcontext() if options.run is commands.run_start else ending_on_signals():
        return int(options.run(options))
