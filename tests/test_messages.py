"""Nothing that a user can see escapes the catalogue, and no logic reads its words.

The pseudo-language has only the messages of the catalogue's file, with Greek letters for the Latin ones.
"""

import ast
import json
import re
import runpy
from gettext import NullTranslations
from pathlib import Path
from string import ascii_letters

import pytest
from bs4 import BeautifulSoup
from support.exercise_cells import verdict_on
from support.oracle import LESSON, define

import hanoi_lesson
from hanoi_lesson import messages
from hanoi_lesson.cli import main
from hanoi_lesson.teaching.web.front import front_page

PACKAGE = Path(hanoi_lesson.__file__).parent
TOOL = runpy.run_path(str(PACKAGE.parent / "tools/translate.py"))
GREEK = str.maketrans(ascii_letters, "αβγδεζηθικλμνξοπρστυφχψωάέ" * 2)
KEPT = r"(\{\w+(?:[!:][^}]*)?\}|<[^>]+>|%\(\w+\)[rs]|%s)"  # blanks and tags
CODE = {
    "hanoi",
    "move",
    "source",
    "auxiliary",
    "target",
    "fib",
    "cache",
    "functools",
    "return",
    "else",
    "True",
    "False",
    "print",
    "len",
    "items",
    "half",
    "word",
}


class PseudoLanguage(NullTranslations):
    def __init__(self):
        super().__init__()
        self.known = {m.id if isinstance(m.id, str) else m.id[0] for m in TOOL["translations"]("zh", "hanoi_lesson")}

    def gettext(self, message):
        parts = re.split(KEPT, message)
        parts[::2] = (part.translate(GREEK) for part in parts[::2])
        return "".join(parts) if message in self.known else message

    def ngettext(self, singular, plural, count):
        return self.gettext(singular)


@pytest.fixture
def pseudo(monkeypatch):
    monkeypatch.setitem(messages._catalogues(), "zh", PseudoLanguage())
    messages.use_language("zh")
    yield
    messages.use_language("en")


def seen_on(page):
    """The texts, labels and text alternatives of a page, and of the players on it."""
    soup, texts = BeautifulSoup(page, "html.parser"), []
    for script in soup.select(".hanoi-scene script"):
        scene = json.loads(script.string[script.string.rindex('({"svg"') + 1 : -1])
        texts += [seen_on(scene["svg"]), *map(str, scene["words"].values()), *(link[2] for link in scene["links"])]
        for caption, changes, *_ in scene["steps"]:
            texts += [caption, *(look.get("text", "") for look in changes.values())]
    texts += [tag.get(name, "") for tag in soup.select("*") for name in ("alt", "aria-label", "title")]
    return " ".join([soup.get_text(" "), *texts])


def english_in(text):
    return {*re.findall("[A-Za-z]{3,}", re.sub(r"\{\w+\}", "", text))} - CODE


def unmarked_texts(node):
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
        "tr",
        "ntr",
        "translatable",
        "in_every_language",
    ):
        assert not isinstance(node.args[0], ast.JoinedStr), ast.unparse(node)
        yield from (text for keyword in node.keywords for text in unmarked_texts(keyword))
    elif isinstance(node, ast.JoinedStr):
        yield "".join(getattr(part, "value", None) if isinstance(part, ast.Constant) else "it" for part in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not is_docstring:
        yield from (text for child in ast.iter_child_nodes(node) for text in unmarked_texts(child))


def test_no_sentence_in_the_source_is_unmarked():
    sentence = r"[A-Za-z]+ [a-z]{3,}[.?](?: |$|<)|[A-Z][a-z]+ [a-z]+ [a-z]+"
    texts = [text for path in PACKAGE.rglob("*.py") for text in unmarked_texts(ast.parse(path.read_bytes()))]
    for path in [*PACKAGE.rglob("*.js"), *PACKAGE.rglob("*.html")]:
        texts += re.sub(r"(?m)(^| )//.*|<!--.*", "", path.read_text(encoding="utf-8")).splitlines()
    (silenced,) = (text for text in texts if re.search(sentence, text))
    assert len(texts) > 1000 and silenced.startswith("Glyph"), "only the filter for matplotlib's own warning"


@pytest.mark.parametrize(
    "expression",
    [
        "Board.tower(2)",
        "draw_board(Board.tower(3), roles={'source': 'A', 'target': 'C'}, tower_of=2)",
        "draw_three_steps(3)",
        "draw_call_tree(trace(hanoi, 6, *'ABC'))",
        "draw_call_tree(trace(fib, 4))",
        "animate([('A', 'C'), ('A', 'C')], Board.tower(2))",
        "animate_three_steps(4)",
        "animate_three_steps(4, depth=2)",
        "step_through(trace(hanoi, 2, *'ABC'))",
        "step_through(trace(hanoi, 0, *'ABC'))",
        "step_through(trace(fib, 3))",
        "check(hanoi)",
        "check(define(LESSON.replace('move(n,', 'move(1,'), move=lambda *m: print(*m)))",
        "check_moves('A -> C\\nA -> C')",
        "check_moves('')",
        "check_answer(1, 2)",
        "check_against(fib, abs, range(5))",
        "verdict_on('mystery_of_4', 'mystery_of_4 = 43')",
        "play(2)",
        "new_question('depth', seed=2).check(2)",
    ],
)
def test_pictures_players_and_verdicts(pseudo, expression):
    fib = define(
        "import functools\n@functools.cache\ndef fib(n):\n if n < 2: return n\n return fib(n-1) + fib(n-2)", "fib"
    )
    names = {name: getattr(hanoi_lesson, name) for name in hanoi_lesson.__all__}
    names |= {"hanoi": define(LESSON), "fib": fib, "define": define, "LESSON": LESSON, "verdict_on": verdict_on}
    shown = eval(expression, names)
    text = seen_on(shown._repr_mimebundle_()["text/html"])
    if expression == "play(2)":
        text += seen_on(shown.message.value) + "".join(button.description for button in shown.children[-1].children)
    assert re.search("[α-ω]", text) and english_in(text) <= {"def"}


@pytest.mark.parametrize(
    "words", ["--help", "mark --help", "slides --help", "site", "check --disks x -", "mark nowhere"]
)
def test_the_command(pseudo, capsys, words):
    with pytest.raises(SystemExit):
        raise SystemExit(main(words.split()))
    text = re.sub(r"-[-\w]+|\b[A-Z]+\b", "", "".join(capsys.readouterr()))
    assert english_in(text) <= {"start", "copy", "slides", "quiz", "mark", "site", "check", "nowhere", "int"}


def test_the_quiz_and_its_key(pseudo, tmp_path):
    main(["quiz", "-o", str(tmp_path)])
    assert (
        english_in(seen_on(re.sub(r"(?s)<(pre|code|b)\b.*?</\1>", "", (tmp_path / "key.html").read_text("utf-8"))))
        == set()
    )


def test_the_sites_front_page(pseudo):
    assert english_in(seen_on(front_page({}, has_lecture=True))) == set()
