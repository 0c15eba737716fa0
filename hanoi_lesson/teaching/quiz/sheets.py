"""The quiz and its key, as pages to print. The key is the quiz, with its blanks filled in."""

from html import escape
from pathlib import Path
from random import Random
from typing import Any

from ...drawing.picture import Picture
from ...drawing.shapes import Rect
from ...drawing.tree import layout
from ...drills.question import Question
from ...files import write_whole
from ...messages import language_tag, tr, translatable
from ...words import joined
from ..folders import folder_for_pages, require_one_kind
from .versions import Version, versions
from .writing import Writing

_POINTS = [2, 2, 2, 2, 4, 4, 4]
_MINUTES = 25
# "Move 3" could be read as an order to move disk 3.
_WHICH_MOVE = {
    1: translatable("{call} runs. From which peg, and to which peg, is the first move?"),
    3: translatable("{call} runs. From which peg, and to which peg, is the third move?"),
    5: translatable("{call} runs. From which peg, and to which peg, is the fifth move?"),
    7: translatable("{call} runs. From which peg, and to which peg, is the seventh move?"),
}
_STACK_ROWS = 4  # one more than is needed, so that the table does not give the depth away
_TREE_WIDTH = 330
_LEVEL = 76
_BOX = (104, 52)


def _written(answer: Any) -> str:
    """An answer as a student would write it."""
    return escape(repr(answer).replace("'", '"'))


def _shown(question: Question, answer: Any) -> str:
    if question.topic == "move":
        return " → ".join(answer)
    if question.topic == "prints":
        return " ".join(answer) or tr("nothing")
    return _written(answer)


def _short_answer(question: Question, is_key: bool) -> str:
    """The question and the line for its answer; in the key, also what wrong answers mean."""
    asked = question.as_html(_WHICH_MOVE[question.move] if question.topic == "move" else None)
    label = tr("Answer:")
    heads = (tr("Wrong answer"), tr("The student may think"))
    if not is_key:
        return f'{asked}<p class="blank">{label}</p>'
    meanings: dict[str, dict[str, None]] = {}
    for wrong, misconception in question.mistakes():
        text = f"<code>{_shown(question, wrong)}</code>"
        meanings.setdefault(tr(misconception.belief), {})[text] = None
    # Translators: what stands between two wrong answers.
    between = tr(" or ")
    rows = (
        f"<tr><td>{between.join(wrong)}</td><td>{belief}</td></tr>"
        for belief, wrong in meanings.items()
    )
    head = "<tr><th>{}</th><th>{}</th></tr>".format(*heads)
    return (
        f'{asked}<p class="blank">{label} <b>{_shown(question, question.answer())}</b></p>'
        f'<table class="meanings">{head}{"".join(rows)}</table>'
    )


def _for_the_marker(words: str, is_key: bool) -> str:
    return f"<p>{words}</p>" if is_key else ""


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
    points = tr("Give 1 point for the answer, 1 for all the calls, and 2 for all their results.")
    return f"<p>{task}</p>{picture.to_svg()}" + _for_the_marker(points, is_key)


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
    points = tr("Give 1 point for the answer, and 1 for each right row.")
    return f'<p>{task}</p><table class="stack">{table}</table>' + _for_the_marker(points, is_key)


def _function_to_write(writing: Writing, is_key: bool) -> str:
    solution = writing.solution
    examples = []
    for call in solution.call, writing.empty_call:
        result = _written(solution._replace(call=call).run().result)
        blanks = {"call": f"<code>{escape(call)}</code>", "result": f"<code>{result}</code>"}
        examples.append(tr("{call} returns {result}.", **blanks))
    task = tr("Write this function. Use recursion, and no loop.")
    code = solution.code if is_key else solution.code.splitlines()[0]
    points = tr(
        "Give one point each for: the base case; a call on the rest; the test of one item;"
        " returning a result that uses the call. Other right functions earn all four."
    )
    said = f"<p>{'<br>'.join([joined(task, escape(writing.task)), *examples])}</p>"
    return f'{said}<pre class="write">{escape(code)}</pre>' + _for_the_marker(points, is_key)


def _label(number: int, version: Version) -> str:
    return tr("Version {number} (code {code})", number=number, code=version.code)


def _header(number: int, version: Version, is_key: bool) -> str:
    title = tr("Recursion quiz: key") if is_key else tr("Recursion quiz")
    terms = tr("{minutes} minutes. Total: {points} points.", minutes=_MINUTES, points=sum(_POINTS))
    label = _label(number, version)
    header = f"<header><h1>{title}</h1><span>{terms}</span><span>{label}</span></header>"
    if is_key:
        return header
    fields = tr("Name:"), tr("Student number:"), tr("Score:")
    blanks = "".join(f'<span class="blank">{field}</span>' for field in fields)
    return f'{header}<div class="student">{blanks}</div>'


def _sheets(number: int, version: Version, is_key: bool) -> str:
    """The two pages of one version."""
    *short, tree, stack = version.questions
    parts = [[_short_answer(question, is_key)] for question in short]
    parts.append([_short_answer(tree, is_key), _tree(tree, is_key)])
    parts.append([_short_answer(stack, is_key), _stack(stack, is_key)])
    parts.append([_function_to_write(version.writing, is_key)])
    items = []
    for place, (columns, points) in enumerate(zip(parts, _POINTS, strict=True), 1):
        worth = tr("{count} points", count=points)
        body = "".join(f"<div>{column}</div>" for column in columns)
        items.append(f"<article><h2>{place}.<small>{worth}</small></h2>{body}</article>")
    header = _header(number, version, is_key)
    return "".join(f"<section>{header}{''.join(page)}</section>" for page in (items[:5], items[5:]))


def _grid(chosen: list[Version], seed: str) -> str:
    """The key's first page: the answers of all the versions."""
    heads = [tr("Version"), *(f"{n} ({points})" for n, points in enumerate(_POINTS, 1))]
    rows = []
    for number, version in enumerate(chosen, 1):
        answers = [_shown(question, question.answer()) for question in version.questions]
        cells = "".join(
            f"<td><code>{answer}</code></td>" for answer in [*answers, version.writing.name]
        )
        rows.append(f"<tr><th>{_label(number, version)}</th>{cells}</tr>")
    head = "".join(f"<th>{text}</th>" for text in heads)
    title = tr("Recursion quiz: key")
    how = tr(
        "Each question's points are in brackets. Later pages have trees, stacks and functions."
    )
    again = tr("To make this quiz again, give --seed {seed}", seed=escape(seed))
    table = f"<table><thead><tr>{head}</tr></thead>{''.join(rows)}</table>"
    return f'<div class="grid"><h1>{title}</h1><p>{how}</p><p>{again}</p>{table}</div>'


def _document(chosen: list[Version], seed: str, is_key: bool) -> bytes:
    style = Path(__file__).with_name("quiz.css").read_text(encoding="utf-8")
    title = tr("Recursion quiz: key") if is_key else tr("Recursion quiz")
    grid = _grid(chosen, seed) if is_key else ""
    sheets = "".join(_sheets(n, version, is_key) for n, version in enumerate(chosen, 1))
    return (
        f'<!doctype html><html lang="{language_tag()}"><meta charset="utf-8"><title>{title}</title>'
        f'<style>{style}</style><body class="{"key" if is_key else "quiz"}">'
        f"{grid}{sheets}</body></html>"
    ).encode()


def write_quiz(folder: Path, count: int, seed: str | None) -> list[Path]:
    """Writes the key and the quiz. Raises ValueError if the folder holds another quiz."""
    require_one_kind(folder, with_answers=True)
    folder = folder_for_pages(folder)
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
