"""What each subcommand does. Each imports only what it needs, so that all start quickly."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from .console import say
from .files import write_whole
from .messages import ENGLISH, language, ntr, tr

_OWN_COPY = "hanoi-lesson"


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(tr("Warning: {warning}", warning=warning), sys.stderr)


def run_start(options: argparse.Namespace) -> int:
    import nbformat

    from .teaching import lab
    from .teaching.copies import (
        Copy,
        another_version_in,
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
    # A teacher chooses which handouts to give, in any language.
    copy = Copy() if edition == "handout" else lesson(edition)
    if other := another_version_in(folder, copy):
        copy = Copy()
        advice = tr(
            "{folder} has another version of the lesson, so nothing was added. To get this"
            " version's notebooks, rename that folder, and run this command again.",
            folder=other.resolve(),
        )
        _warn([advice])
    if not copy.notebooks:
        folder = folder if any(folder.glob("*.ipynb")) else other or given
    elif options.dir and not folder.joinpath(min(copy.notebooks)).exists():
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


def run_copy(options: argparse.Namespace) -> int:
    from .teaching.copies import another_version_in, folder_for_language, lesson, write_missing
    from .teaching.folders import require_one_kind
    from .teaching.translating import left_untranslated

    require_one_kind(options.dir, with_answers=not options.no_solutions)
    copy = lesson(
        "handout" if options.no_solutions else "learner" if options.learner else "full",
        options.source,
        package_url=options.with_package,
    )
    options.dir = folder_for_language(options.dir)
    if other := another_version_in(options.dir, copy):
        raise ValueError(
            tr(
                "{folder} has another version of the lesson, so nothing was added. To get these"
                " notebooks, copy to a new folder.",
                folder=other,
            )
        )
    _warn(left_untranslated([options.source]) + copy.warnings)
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


def run_slides(options: argparse.Namespace) -> int:
    from .teaching.folders import folder_for_pages, require_one_kind
    from .teaching.pdf import print_page
    from .teaching.slides.selection import decks_of
    from .teaching.translating import left_untranslated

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
    _warn(left_untranslated(options.notebooks) + warnings)
    folder.mkdir(parents=True, exist_ok=True)
    for name, page in decks.items():
        write_whole(folder / name, page.encode())
        say(tr("Wrote {path}", path=folder / name))
    if options.pdf:
        for name in decks:
            say(tr("Wrote {path}", path=print_page(folder / name)))
    return 0


def run_quiz(options: argparse.Namespace) -> int:
    from .teaching.pdf import print_page
    from .teaching.quiz.sheets import write_quiz

    for path in write_quiz(options.output, options.versions, options.seed):
        say(tr("Wrote {path}", path=path))
        if options.pdf:
            say(tr("Wrote {path}", path=print_page(path)))
    return 0


def run_mark(options: argparse.Namespace) -> int:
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
    marking = submissions.marked(options.dir, paths, assignments, names, workers)
    try:
        for row in marking:
            rows.append(row)
            score = tr("{passed} of {total}", passed=row.count(Result.RIGHT), total=row.out_of)
            result = score if row.notebooks else row.faults[0]
            say(f"[{len(rows)}/{len(paths)}] {row.file}: {result}")
    finally:  # a run that is interrupted keeps the rows that it has
        marking.close()
        for line in table.write_table(options.output, rows) if rows else []:
            say(line)
        if 0 < len(rows) < len(paths):
            blanks = {"count": len(rows), "total": len(paths)}
            _warn([tr("Marking was stopped. The table has {count} of {total} files.", **blanks)])
    for line in table.summary(rows):
        say(line)
    _warn(table.advice(rows))
    return 2 if any(row.is_our_failure for row in rows) else 0


def run_site(options: argparse.Namespace) -> int:
    from .teaching.translating import left_untranslated
    from .teaching.web.site import build

    folder, warnings = build(
        options.dir, options.source, "handout" if options.no_solutions else "learner"
    )
    _warn(left_untranslated([options.source]) + warnings)
    say(
        tr(
            "Wrote the site to {folder}. To try it: python -m http.server --bind 127.0.0.1 -d"
            " {folder}",
            folder=folder,
        )
    )
    return 0


def run_check(options: argparse.Namespace) -> int:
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
