"""What the stepper shows of any recursion, against a debugger's record."""

import bdb
import re
from itertools import groupby
from xml.etree import ElementTree

import pytest
from cases.recursions import RECURSIONS, Node, fresh
from support.oracle import LESSON, define
from support.scenes import drawn_parts, player

from hanoi_lesson import step_through, trace


def screens(scene):
    """For each step, the text of every part that can be seen."""
    shown = {part: element.text or True for part, element in drawn_parts(scene)}
    hidden = set()
    for _, changes, *_ in player(scene)["steps"]:
        for part, look in changes.items():
            if "text" in look and part in shown:
                shown[part] = look["text"]
            if "opacity" in look:
                hidden = hidden - {part} if look["opacity"] else hidden | {part}
        yield {part: text for part, text in shown.items() if text and part not in hidden}


def parts(screen, pattern):
    return [text for part, text in screen.items() if re.fullmatch(pattern, part)]


def walk(source, *arguments, **options):
    return step_through(trace(define(source, "f"), *arguments), **options)


def typed(value):
    if isinstance(value, Node):
        below = {side: part for side, part in vars(value).items() if isinstance(part, Node)}
        whole = ", ".join([f"Node(key={value.key}", *(f"{side}={typed(part)}" for side, part in below.items())])
        return f"{whole})" if len(whole) < 30 else f"Node(key={value.key}, …)"
    return re.sub(r"(\.\d{4})\d{2,}", r"\1…", repr(value))


class Debugger(bdb.Bdb):
    """Writes down every frame's variables, wherever a debugger would stop."""

    def __init__(self):
        super().__init__()
        self.states = []

    def user_line(self, frame, *_):
        frames = []
        while frame:
            code = frame.f_code
            if code.co_filename.startswith("<cell") and code.co_name not in ("safe", "<genexpr>"):
                names = [n for n in frame.f_locals if n not in code.co_freevars and not callable(frame.f_locals[n])]
                frames.insert(0, {name: typed(frame.f_locals[name]) for name in names})
            frame = frame.f_back
        self.states.append(frames)

    def user_return(self, frame, _):
        self.user_line(frame)
        self.user_line(frame.f_back)


def frames_on(screen):
    shared = re.findall(r"([①-④]) (\[.*?\])(?= [①-④a-z]|$)", " ".join(map(str.strip, parts(screen, r"shared\d+"))))
    objects = {mark: f"[{text.replace('] [', '], [')}]" if "] [" in text else text for mark, text in shared}
    frames = []
    for row in range(len(parts(screen, r"row\d+"))):
        chips = [
            re.fullmatch(r"(\w+) (?:= (.*?)(?: [①-⑩])?|→ (.))", chip) for chip in parts(screen, rf"chip{row}\.\d+")
        ]
        frames.append({chip[1]: chip[2] or objects[chip[3]] for chip in chips})
    return frames


@pytest.mark.parametrize("name", RECURSIONS)
def test_every_step_shows_what_a_debugger_sees_and_skips_none_of_it(name, capsys):
    debugger = Debugger()
    debugger.runcall(*fresh(name))
    expected = [state for state, _ in groupby(debugger.states)]
    scene = step_through(trace(*fresh(name)), panels=["stack", "output"])
    shown = list(screens(scene))
    found = [(int(re.sub(r"\D", "", screen.get("more", "0"))), frames_on(screen)) for screen in shown]
    found = [state for state, _ in groupby(found)]
    assert [hidden + len(frames) for hidden, frames in found] == list(map(len, expected))
    assert [frames for _, frames in found] == [state[hidden:] for state, (hidden, _) in zip(expected, found)]
    assert parts(shown[-1], r"output\d+") == capsys.readouterr().out.splitlines()


@pytest.mark.parametrize(
    "line, waits",
    [
        ("return n * f(n - 1)", ["return 2 * ▢", "return 2 * 1"]),
        ("return f(n - 1) + f(n - 2)", ["return ▢ + f(0)", "return 1 + f(0)", "return 1 + ▢", "return 1 + 1"]),
        ("rest = f(n - 1) - n", ["rest = ▢ - 2", "rest = 1 - 2"]),
        ("return 0 if n < 0 else (-n) ** f(n - 1)", ["return (-2) ** ▢", "return (-2) ** 1"]),
        ("if f(n - 1) > n: pass", ["if ▢ > 2:", "if 1 > 2:"]),
        ("return sum(f(n) for n in [1])", ["return sum((▢ for n in [1]))", "return sum((1 for n in [1]))"]),
        ("return row[0] + row.pop(0) + f(1)", ["return row[0] + row.pop(0) + ▢", "return row[0] + row.pop(0) + 1"]),
        ("return row[0] + f(1, row) + row[0]", ["return 5 + ▢ + 5", "return 5 + ▢ + 6", "return 5 + 1 + 6"]),
        ("f(n - 1)", ["waits at line 4"]),
    ],
)
def test_a_waiting_frame_shows_what_it_is_waiting_to_do(line, waits):
    scene = walk(f"def f(n, row=[0]):\n if n < 2:\n  row[0] += 1; return 1\n {line}", 2, [5], panels=["code", "stack"])
    assert [text for text, _ in groupby(s["doing0"] for s in screens(scene) if "doing0" in s)] == waits


def test_what_has_just_changed_stands_out_and_nothing_else():
    scene = walk("def f(n, row):\n k = n\n row[0] = 9\n k = n\n return k", 1, [0])
    marked = [[s[part.replace("changed", "chip")] for part in s if part.startswith("changed")] for s in screens(scene)]
    assert marked == [[], ["k = 1"], ["row = [9]"], [], [], []]


def test_the_same_list_is_marked_and_a_copy_is_not():
    scene = walk("def f(row, more):\n if more: f(row, 0); f(row[:], 0); f([], 0); f([], 0)", [1], 1)
    rows = [(s["chip0.0"], s["chip1.0"]) for s in screens(scene) if "chip1.0" in s]
    assert [pair for pair, _ in groupby(rows)][:2] == [("row = [1] ①", "row = [1] ①"), ("row = [1]", "row = [1]")]


def test_each_printed_line_appears_at_the_step_that_prints_it():
    scene = step_through(trace(*fresh("orderings")))
    new = [[s[part[4:]] for part in s if part.startswith("new-output")] for s in screens(scene)]
    assert new == [re.findall("prints “(.*)”", caption) for caption in scene.captions] and sum(map(len, new)) == 6


def tree(scene):
    return [element.text for part, element in drawn_parts(scene) if element.text and part.startswith("node")]


class Wordy:
    def __init__(self, key):
        self.key = key

    def __repr__(self):
        return f"Wordy(with a very long opening, key={self.key})"


@pytest.mark.parametrize(
    "values",
    [
        [Node(8), Node(4), Node(9)],
        [Wordy(1), Wordy(2), Wordy(3)],
        [[0] * 50 + [k] + [0] * 50 for k in range(3)],
        ["a" * 60 + letter + "a" * 60 for letter in "xyz"],
        ["a" * length for length in (60, 59, 58)],
        [list(range(length)) for length in (60, 59, 58)],
        [{**dict.fromkeys(range(9), 0), "last": k} for k in range(3)],
        [1 / 3, 2 / 3, 1e-9 / 3],
    ],
    ids=lambda values: type(values[0]).__name__,
)
def test_calls_can_be_told_apart_in_a_few_characters(values):
    source = "def f(value, k=0):\n if k < 2: f(values[k + 1], k + 1)"
    scene = step_through(trace(define(source, "f", values=values), values[0]))
    names = [re.match(r"f\((.*), \d\) starts", caption) for caption in scene.captions if " starts" in caption]
    assert len({name[1] for name in names}) == 3 and max(len(name[1]) for name in names) < 36


def test_a_crowded_tree_keeps_the_arguments_that_vary():
    labels = tree(
        walk("def f(title, size, k):\n if k < 16: f(title, size, 2 * k); f(title, size, 2 * k + 1)", "same", 99, 1)
    )
    assert labels[-1] == "31" and len(set(labels)) == 31


def test_queens_are_told_apart_by_the_board():
    labels = tree(step_through(trace(*fresh("place"))))
    assert len(set(labels)) == len(labels) == 17 and "[1, 3, 0, 2]" in labels


@pytest.mark.parametrize(
    "body", ["raise ValueError", "while True: pass", "print('noise'); return 'Odd'", "return f(self)"]
)
def test_an_objects_repr_cannot_spoil_the_run(body, capsys):
    odd = define(f"f = repr\nclass Odd:\n def __init__(self): self.key = 7\n def __repr__(self):\n  {body}", "Odd")()
    run = trace(define("def f(thing, n): return n and f(thing, n - 1)", "f"), odd, 1)
    scene = step_through(run)
    assert (run.error, run.output, capsys.readouterr().out) == (None, "", "")
    assert "Odd" in scene.to_html() and "returns 0" in scene.captions[-1]


def test_a_cache_hit_is_in_the_tree_and_is_no_call():
    fib, n = fresh("cached fib")
    run = trace(fib, n)
    scene = step_through(run)
    assert len(run.calls) == 7 and fib.__wrapped__.__globals__["fib"] is fib
    hits = [text for text in parts(list(screens(scene))[-1], r"note\d+") if "cached" in text]
    assert len(hits) == fib.cache_info().hits == 4 and "fib(4) is in the cache: 3. No call is needed." in scene.captions


@pytest.mark.parametrize(
    "name, panels",
    [("factorial", ""), ("fib", ", call tree"), ("orderings", ", call tree, output")],
)
def test_the_panels_suit_the_function(name, panels):
    assert f"showing: code, call stack{panels}." in repr(step_through(trace(*fresh(name))))


@pytest.mark.parametrize(
    "source, arguments",
    [
        (RECURSIONS["orderings"][0].replace("orderings", "f"), ("AB", "")),
        ("def f(n, a, b, c):\n print(a, b, c)\n if n: f(n - 1, b, c, a)", (3, "A", "B", "C")),
        ("def f(at, roads):\n for to in roads.get(at, ''): print(at, '->', to); f(to, roads)", ("A", {"A": "BC"})),
        ("def f(n, a, b):\n print(a, b)\n if n: f(n - 1, b, a)", (4, "x", "y")),
        ("def f(n, start, end): return [(start, end)] + (f(n - 1, start + 1, end) if n else [])", (1, 1, 3)),
    ],
)
def test_a_run_is_told_as_hanoi_only_when_it_is(source, arguments):
    assert not re.search("board|disk|tower", repr(walk(source, *arguments)))


@pytest.mark.parametrize("run", [fresh("search"), (define(LESSON), 2, *"ABC")], ids=["search", "hanoi"])
def test_captions_quote_no_code_that_is_out_of_sight(run):
    assert not re.search("[Ll]ine|==", " ".join(step_through(trace(*run), panels=["stack", "tree"]).captions))


def test_a_nested_helpers_lines_are_in_order():
    drawing = ElementTree.fromstring(player(step_through(trace(*fresh("root")), panels=["code"]))["svg"])
    texts = [element for element in drawing.iter() if element.text and "mono" in element.get("style", "")]
    lines = [element.text for element in sorted(texts, key=lambda element: float(element.get("y")))]
    assert [line for line in lines if not line.isdigit()] == RECURSIONS["root"][0].strip().splitlines()


@pytest.mark.long
def test_a_run_cut_short_counts_its_calls_truly():
    captions = walk("def f(k):\n for _ in range(9):\n  if k < 8: f(k + 1)", 0).captions
    assert f"first {sum(' starts' in caption for caption in captions)} calls" in captions[-1]


def test_a_page_grows_with_what_changes_and_not_with_what_stays():
    def added_by_forty_steps(unchanging):
        source = f"def f(n{''.join(f', v{k}={k}' for k in range(unchanging))}):\n while n: n -= 1"
        short, long = (len(str(player(walk(source, n))["steps"][1:])) for n in (50, 90))
        return long - short

    assert added_by_forty_steps(8) == added_by_forty_steps(0)


def test_a_long_row_keeps_in_sight_the_items_that_the_frames_indices_point_at():
    source = """
        def f(row, wanted, low, high):
            middle = (low + high) // 2
            if row[middle] == wanted:
                return middle
            if row[middle] < wanted:
                return f(row, wanted, middle + 1, high)
            return f(row, wanted, low, middle - 1)"""
    scene = step_through(trace(define(source, "f"), [*range(100, 199)], 111, 0, 98))
    rows = {text for screen in screens(scene) for part, text in screen.items() if part.startswith("shared")}
    for low, middle, high in (0, 49, 98), (0, 24, 48), (0, 11, 23):
        assert any(all(str(100 + at) in row for at in (low, middle, high)) for row in rows), rows


def test_a_global_that_becomes_none_is_told_of():
    scene = step_through(trace(define("def f():\n    global best\n    best = None\n    return 1", "f", best=3)))
    assert "Line 3 runs, and now best is None." in scene.captions
