"""The quiz and its key, as pages to print. The key is the quiz, with its blanks filled in."""

from html import escape
from pathlib import Path
from random import Random
from typing import Any
from zlib import crc32

from ...drawing.picture import Picture
from ...drawing.shapes import Rect
from ...drawing.tree import layout
from ...drills.question import Question
from ...files import write_whole
from ...messages import language_tag, tr
from ...words import joined
from .versions import Version, Writing, versions

_STACK_ROWS = 4  # one more than is needed, so that the table does not give the depth away
_TREE_WIDTH = 330
_LEVEL = 76
_BOX = (104, 52)


def _written(answer: Any) -> str:
    """An answer as a student would write it."""
    return escape(repr(answer).replace("'", '"'))


def _short_answer(question: Question, is_key: bool) -> str:
    """The line for the answer; in the key, also what each likely wrong answer means."""

    def shown(answer: Any) -> str:
        is_row = question.topic in ("prints", "move")
        joiner = " → " if question.topic == "move" else " "
        return (joiner.join(answer) or tr("nothing")) if is_row else _written(answer)

    label = tr("Answer:")
    heads = (tr("Wrong answer"), tr("The student may think"))
    if not is_key:
        return f'<p class="blank">{label}</p>'
    meanings: dict[str, dict[str, None]] = {}
    for wrong, misconception in question.mistakes():
        meanings.setdefault(tr(misconception.belief), {})[f"<code>{shown(wrong)}</code>"] = None
    rows = (
        f"<tr><td>{' / '.join(wrong)}</td><td>{belief}</td></tr>"
        for belief, wrong in meanings.items()
    )
    head = "<tr><th>{}</th><th>{}</th></tr>".format(*heads)
    return (
        f'<p class="blank">{label} <b>{shown(question.answer())}</b></p>'
        f'<table class="meanings">{head}{"".join(rows)}</table>'
    )


def _tree(question: Question, is_key: bool) -> str:
    run = question.run
    places, leaves = layout(run.calls)
    picture = Picture(_TREE_WIDTH, _LEVEL * run.depth - 20, tr("A call tree"))
    middles = {
        call: (column * _TREE_WIDTH / leaves, 28 + level * _LEVEL)
        for call, (column, level) in places.items()
    }
    for call, (x, y) in middles.items():
        picture.line([middles[call.parent or call], (x, y)], "black", z=0)
        picture.box(Rect.around(x, y, *_BOX), "white", "black")
        name = repr(call) if is_key or call is run.root else f"{call.name}(____)"
        result = tr("returns {value}", value=call.result if is_key else "____")
        for text, down in (name, -10), (result, 14):
            picture.text(x, y + down, text, 13, "black", bold=is_key)
    task = tr("Fill in the call tree. Put the first recursive call on the left.")
    return f"<p>{task}</p>{picture.to_svg()}"


def _stack(question: Question, is_key: bool) -> str:
    run = question.run
    frames = [call.arguments.values() for call in question.mover().chain() if is_key]
    empty = [[""] * len(run.root.arguments)] * (_STACK_ROWS - len(frames))
    head = "".join(f"<th><code>{name}</code></th>" for name in run.root.arguments)
    rows = ("".join(f"<td>{value}</td>" for value in row) for row in [*frames, *empty])
    table = "".join(f"<tr>{row}</tr>" for row in [head, *rows])
    task = tr(
        "Fill in the call stack at that move: one row for each unfinished call of hanoi, with the"
        " first call at the top. Some rows may stay empty."
    )
    return f'<p>{task}</p><table class="stack">{table}</table>'


def _function_to_write(writing: Writing, is_key: bool) -> str:
    solution = writing.solution
    call = f"<code>{solution.call}</code>"
    examples = tr(
        "{call} returns {result}. For an empty list, it returns 0.",
        call=call,
        result=solution.run().result,
    )
    task = tr("Write this function. Use recursion, and no loop.")
    code = solution.code if is_key else solution.code.splitlines()[0]
    points = tr(
        "Give one point each for: the base case; a call on a shorter list; the test of one number;"
        " returning a result that uses the call. Other right functions earn all four."
    )
    return (
        f'<p>{joined(task, writing.task)}<br>{examples}</p><pre class="write">{escape(code)}</pre>'
        + f"<p>{points}</p>" * is_key
    )


def _sheets(number: int, version: Version, is_key: bool) -> str:
    """The two pages of one version."""
    *short, tree, stack = version.questions

    def two_columns(question: Question, picture: str) -> str:
        answer = _short_answer(question, is_key)
        return f"<div>{question.as_html()}{answer}</div><div>{picture}</div>"

    parts = [
        *(
            f"<div>{question.as_html()}{_short_answer(question, is_key)}</div>"
            for question in short
        ),
        two_columns(tree, _tree(tree, is_key)),
        two_columns(stack, _stack(stack, is_key)),
        f"<div>{_function_to_write(version.writing, is_key)}</div>",
    ]
    items = [f"<article><h2>{n}.</h2>{part}</article>" for n, part in enumerate(parts, 1)]
    # It tells which key belongs to a sheet. The seed would let a student make the key.
    code = f"{crc32(repr(version.questions).encode()) % 10_000:04}"
    label = tr("Version {number} (code {code})", number=number, code=code)
    title = tr("Recursion quiz: key") if is_key else tr("Recursion quiz")
    name = "" if is_key else '<span class="blank">' + tr("Name:") + "</span>"
    header = f"<header><h1>{title}</h1>{name}<span>{label}</span></header>"
    return "".join(f"<section>{header}{''.join(page)}</section>" for page in (items[:5], items[5:]))


def _document(chosen: list[Version], seed: str, is_key: bool) -> bytes:
    style = Path(__file__).with_name("quiz.css").read_text(encoding="utf-8")
    title = tr("Recursion quiz: key") if is_key else tr("Recursion quiz")
    again = tr("To make this quiz again, give --seed {seed}", seed=escape(seed))
    sheets = "".join(_sheets(n, version, is_key) for n, version in enumerate(chosen, 1))
    return (
        f'<!doctype html><html lang="{language_tag()}"><meta charset="utf-8"><title>{title}</title>'
        f'<style>{style}</style><body class="{"key" if is_key else "quiz"}">'
        f"{f'<small>{again}</small>' * is_key}{sheets}</body></html>"
    ).encode()


def write_quiz(folder: Path, count: int, seed: str | None) -> list[Path]:
    """Writes the key and the quiz. Raises ValueError if the folder holds another quiz."""
    seed = str(Random().randrange(10**9)) if seed is None else seed
    chosen = [*versions(count, seed)]
    pages = {
        folder / "key.html": _document(chosen, seed, is_key=True),
        folder / "quiz.html": _document(chosen, seed, is_key=False),
    }
    for path, page in pages.items():
        if path.read_bytes() != page if path.exists() else path.with_suffix(".pdf").exists():
            raise ValueError(
                tr(
                    "{folder} already holds a different quiz, and its key may be the only one."
                    " Choose another folder with -o.",
                    folder=folder,
                )
            )
    folder.mkdir(parents=True, exist_ok=True)
    for path, page in pages.items():
        write_whole(path, page)
    return [*pages]
