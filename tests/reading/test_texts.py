"""How texts are read. What is expected is what the text's author meant."""

import gc
import re
import sys
from unittest.mock import patch

import pytest

from hanoi_lesson import Move, check_moves, read_moves, solve


def written(line, n=3, pegs="ABC", between="\n"):
    moves = enumerate(solve(n, *pegs), 1)
    return between.join(line.format(k=k, d=d, r=n + 1 - d, s=s, t=t) for k, (d, s, t) in moves)


def with_line(text, line, at):
    lines = text.splitlines()
    return "\n".join([*lines[:at], line, *lines[at:]])


def gist(text, **options):
    """The size and the journey of a right text; else the problem, with the number of the illegal move."""
    verdict = check_moves(text, **options)
    if verdict.ok:
        return re.sub(r"Right: (\d+) disks?, (.*?), in .*", r"\1: \2", str(verdict), flags=re.DOTALL)
    return f"{verdict.problem} {verdict.move_number or ''}".strip()


ARROWS = written("{s} -> {t}")
WORDS = ("origen", "auxiliar", "destino")


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Enter number of disks: " + written("{s} {t}", pegs=WORDS) + "\n7", "3: origen to destino"),
        ("Enter number of disks: " + written("{d} {s} {t}", pegs="123") + "\nTotal moves: 7", "3: 1 to 3"),
        ("Enter the number of disks " + written("{s}:{t}"), "3: A to C"),
        ("Cuantos? " + written("{s}, {t}", pegs=WORDS), "3: origen to destino"),
        ("Discos " + written("Mover {d} de {s} a {t}", pegs=WORDS), "3: origen to destino"),
        ("Size please " + written("{s} disk {d} to {t}", pegs="XYZ"), "3: X to Z"),
        ("How many disks? A C\n" + written("{s} {t}"), "illegal-move 2"),
        (written("Disks: {s} {t}", 4), "4: A to C"),
        ("Pegs: A B C\n" + written("{s} {t}", between="\nok\n"), "3: A to C"),
        ("Pegs: 1, 2, 3\n" + written("Move({d}, {s}, {t})", pegs="123"), "3: 1 to 3"),
        ("Swap A and B to begin\n" + ARROWS, "3: A to C"),
        ("step,disk,from,to\n" + written("{k},{d},{s},{t}"), "3: A to C"),
        ("Move disk n from source to target\n" + written("Move disk {d} from {s} to {t}"), "3: A to C"),
        ("Moving 3 disks from 0 to 2\n" + written("{s} -> {t} disk {d}", pegs="012"), "3: 0 to 2"),
        ("From 0 to 2:\n" + written("{s}{t}", pegs="012") + "\nSolved in 7 moves.", "3: 0 to 2"),
        ("From A to C:\n" + written("from {s} to {t}"), "3: A to C"),
        ("From A to C:\n" + written("from {s} to {t}").partition("\n")[2], "illegal-move 2"),
        ("by me\n" + written("{s} {t}", 4, ["on", "mid", "top"]), "4: on to top"),
        (written("from {s} to {t}:"), "3: A to C"),
        (written("Levy {d} siirtyi {s} -> {t}") + "\nSiirtyi 3 levyä A -> C", "3: A to C"),
        (written("{s}:{t}", pegs="123") + "\nTotal: 7", "3: 1 to 3"),
        (written("{s} -> {t}", 6) + "\nready -> done", "6: A to C"),
        (with_line(ARROWS, "waiting 1 to 2 seconds", 1), "3: A to C"),
        (ARROWS + "\nPeg A is empty, so is B\nPeg B is empty, so is A", "3: A to C"),
        ("Hanoi\nby me\nin Python\n\nsize time\n10 25\n10 25\nThat is all\nGoodbye", "unreadable"),
        ("10 25\n47 90\n62 33\n85 41\n79 68", "unreadable"),
    ],
    ids=lambda value: value[:40],
)
def test_prompts_titles_and_summaries_neither_spoil_a_text_nor_rescue_it(text, expected):
    assert gist(text) == expected


@pytest.mark.parametrize(
    "text, expected",
    [
        (written("{s} to {t}, away from B").replace("B to C, away from B", "B to C, away from A"), "3: A to C"),
        (written("{d} -> {s} {t}", pegs="123"), "3: 1 to 3"),
        (written("{d} -> {s} -> {t}", pegs="左中右"), "3: 左 to 右"),
        (written("{s} -[{d}]-> {t}", pegs="123"), "3: 1 to 3"),
        (written("{s} -{d}-> {t}"), "3: A to C"),
        (written("disk {s} to {t}", pegs="123"), "3: 1 to 3"),
        (written("{s}to{t}", pegs="左中右"), "3: 左 to 右"),
        (written("{s} {t}", pegs="左中右", between="\nok\n"), "3: 左 to 右"),
        (written("move to {t} from {s}", pegs=["塔1", "塔2", "塔3"]), "3: 塔1 to 塔3"),
        (written("take a {s} {t}", pegs=["far left", "middle", "far right"]), "3: far left to far right"),
        (written("{s} to {t} to make room", 8), "8: A to C"),
        (written("{t} gets disk {d} of {s}"), "unreadable"),
        (written("target={t} source={s}", pegs="123"), "unreadable"),
        (written("{t} -> {s}"), "illegal-move 2"),
    ],
    ids=lambda value: value[:40],
)
def test_which_fields_are_the_source_and_the_target(text, expected):
    assert gist(text) == expected


def test_a_number_that_never_changes_is_said_to_be_taken_as_wording():
    assert "Assumed: the 1 in every move" in str(check_moves(written("Siirrä levy 1: {s} -> {t}")))
    assert "Assumed" not in str(check_moves(written("Siirrä levy {d}: {s} -> {t}")))


def test_an_order_that_was_assumed_is_said():
    assert "the first is the source" in str(check_moves(written("{s} {t}").replace("B A", "A B")))
    assert "the first is the source" not in str(check_moves(ARROWS.replace("B -> A", "A -> B")))


@pytest.mark.parametrize(
    "text, expected",
    [
        (written("{d} {s} {t}").replace("3", "6").replace("2", "4").replace("1", "2"), "illegal-move 1"),
        (written("{s} {t} {d}").replace("B C 2", "B C 1"), "illegal-move 6"),
        (written("Move disk {d} from {s} to {t}").replace("1 from C", "one from C"), "3: A to C"),
        (written("disk X: {s} -> {t}", pegs="123"), "illegal-move 1"),
        (written("disk 2: {s} -> {t}"), "illegal-move 1"),
        ("disk 0: A -> C\ndisk 1: A -> B\ndisk 0: A -> B\ndisk 2: A -> C\ndisk 0: B -> A", "illegal-move 3"),
        ("0 A C\n1 A B\n0 C B\n2 A C\n0 B A\n0 B C\n0 A C", "illegal-move 6"),
        (written("disk {r}: {s} {t}", 10), "10: A to C"),
    ],
    ids=lambda value: value[:40],
)
def test_the_numbers_of_the_disks(text, expected):
    assert gist(text) == expected


@pytest.mark.parametrize(
    "text, expected",
    [
        (written("{s} -> {t}", 4).replace("A -> C", "A -> nowhere", 1), "illegal-move 2"),
        (with_line(written("Go from {s} to {t}"), "Go from here to there", 1), "illegal-move 2"),
        (written("Go from {s} to {t}", 6) + "\nGo from here to there", "illegal-move 64"),
        (with_line(ARROWS, "A -> D", 1), "illegal-move 2"),
        (with_line(written("{s} {t}"), "X Y", 1), "illegal-move 2"),
        ("X -> Y\n" + ARROWS, "illegal-move 1"),
        (ARROWS.replace("C -> B", "C goes on B"), "3: A to C"),
        (written("Move disk {d} from {s} to {t}").replace("C\n", "C at once please\n", 1), "3: A to C"),
        (with_line(ARROWS, "A C", 1), "unreadable"),
        (written("{s}{t}", 4, "XYZ") + "\nMoved from X to Y via Z to end", "unreadable"),
    ],
    ids=lambda value: value[:40],
)
def test_every_line_that_may_be_a_move_counts(text, expected):
    assert gist(text) == expected


@pytest.mark.parametrize(
    "text, expected",
    [
        (ARROWS.replace("\n", ", ", 3), "3: A to C"),
        (written("{k}. ({s}, {t}) (disc {d})", pegs="abc", between=", "), "3: a to c"),
        (written("{s} → {t} (disk {d})", between=" "), "3: A to C"),
        (written("Move from {s} to {t}.", between=" "), "3: A to C"),
        (written("disk {d}: {s} -> {t}", pegs="123", between=" "), "3: 1 to 3"),
        ("From A to C:\n" + written("Move [{d}] from {s} to {t}", 4, between=" "), "4: A to C"),
        (written("{k}. {s} to {t}", 4, between=" "), "4: A to C"),
        (written("({s}, {t}) (disc {d})", between=" ").replace("3", "4"), "illegal-move 4"),
        (written("{s} {t}\ndone; ", pegs="123", between=""), "3: 1 to 3"),
        ("Welcome\n" * 30 + written("{s}->{t}", between=", "), "3: A to C"),
        ("From 1 to 3:\n1 3; 1 3; 1 2; 3 2; 1 3; 2 1; 2 3; 1 3", "illegal-move 2"),
        ("(A, C); (A, B); (B, C); (A, C); (B, A); (B, C); (A, C)", "illegal-move 3"),
        (written("hanoi({d}, {s}, {t})\n{s} -> {t}").replace("hanoi(1, C, B)\nC -> B\n", ""), "illegal-move 3"),
        (written("Moving {d} from {s} to {t}" + 3 * "\n{s} {t} ok"), "3: A to C"),
    ],
    ids=lambda value: value[:40],
)
def test_moves_that_share_lines_or_come_among_others(text, expected):
    assert gist(text) == expected


@pytest.mark.parametrize("text", ["A C", "de A a C", "A B\nA C\nC B", "1 3\n1 2\n3 2\n1 3", "Move 2 from A to C"])
def test_a_short_text_that_is_not_plain_is_refused_with_a_request_for_three_disks(text):
    verdict = check_moves(text)
    assert verdict.problem == "unreadable"
    assert "three disks or more" in str(verdict)


def test_wrong_moves_of_disk_one_in_their_own_wording_are_not_taken_for_commentary():
    lines = ["Top disk A to C" if disk == 1 else f"{source} -> {target}" for disk, source, target in solve(4)]
    assert gist("\n".join(lines)) == "unreadable"


def test_numbers_from_the_largest_go_by_the_size_that_was_given():
    assert gist("\n".join(written("disk {r}: {s} {t}", 4).splitlines()[:7]), disks=4) == "unfinished"


@pytest.mark.parametrize(
    "moves, options, said, unsaid",
    [
        ("A -> B\n\nA -> C\nB -> C\n", {}, "Right", "Not counted as moves"),
        ("A -> B; A -> C; B -> C;\n-----", {}, "Right", "Not counted as moves"),
        ("\n\nNow A to B\nA to B\nA to C\nB to C", {}, "Line 3, “Now A to B”", "Right"),
        ("From A to C:\nA -> B\nA -> C\nB -> C", {}, "“From A to C:”.", "other line"),
        ("From A to C:\nA -> B\nA -> C\nB -> C\nAll went from A to C.", {}, "and 1 line more", "Not counted as moves"),
        ("Hanoi\r\r\nA -> B\r\r\nA -> B", {}, "line 3", "line 5"),
        ("A -> B\nA -> B", {}, "a guess", "from the shortest"),
        ("A -> C\nC -> B\nA -> B", {"disks": 2}, "breaks a rule", "from the shortest"),
        ("A -> A", {}, "breaks a rule", "starts on"),
        ("A -> C", {"source": "A", "target": "B", "disks": 1}, "target was B", "spare"),
        ([("x", "y")], {"target": "z"}, "target was z", "spare"),
        ([["A to C"]], {}, "A to C", "Not counted as moves"),
        ("B -> C\nB -> C", {"disks": 2}, "breaks a rule", "starts on"),
        ("A -> C\nA -> C", {"disks": 2, "source": "A"}, "breaks a rule", "starts on"),
        ("A -> B\nA -> C", {"disks": 3}, "not yet", "right for"),
        ("A -> B\nB -> C", {"disks": 1}, "move 2, on line 2", "a guess"),
        ([("A", "B"), ("B", "C")], {"disks": 1, "target": "C"}, "is move 1.", "line"),
        ([("A", "B")], {"target": "C"}, "target was C", "spare"),
        ("left -> middle", {"target": "right"}, "target was right", "spare"),
        ("1 -> 2", {"target": 3}, "target was 3", "spare"),
        ([(1, 2)], {"target": 3}, "target was 3", "spare"),
        ("from north to south", {"target": "south"}, "north to south", "No moves"),
        ([("a", "c")], {"source": "A"}, "capital letter", "seem to be"),
        ([Move(3, "A", "C")], {}, "With 3 disks", "Right"),
        ("disk 3: A -> C", {}, "With 1 disk", "Right"),
        ([{"from": "A", "to": "C"}], {}, "Right", "Not counted as moves"),
        ([None, "A -> C"], {}, "as moves: 1 line", "as a move"),
        (None, {}, "empty", "not a list"),
        (..., {}, "fill in", "not a list"),
        ([("A", ...)], {}, "fill in", "Right"),
    ],
)
def test_what_a_verdict_says(moves, options, said, unsaid):
    words = str(check_moves(moves, **options))
    assert said in words and unsaid not in words, words


def test_a_generator_that_never_stops_calling_is_a_runaway():
    def moves():
        yield from moves()

    assert check_moves(moves()).problem == "runaway"


def test_illegal_moves_can_be_read():
    moves = read_moves("A -> B\nC -> B\nB -> C\nA -> A")
    assert [move.disk for move in moves] == [1, 0, 1, 2]
    assert read_moves("disk 2: A -> C") == [Move(2, "A", "C")]
    with pytest.raises(TypeError, match="text or bytes"):
        read_moves(["A -> C"])


@pytest.mark.parametrize(
    "limit, moves",
    [
        ("reading.text.MOST_BYTES", "A -> B\nA -> C\nB -> C"),
        ("reading.text.MOST_MOVES", "hello\n" * 200),
        ("reading.text.MOST_MOVES", "A -> C" + "\n" * 2000 + "A -> C"),
        ("reading.fields.MOST_MOVES", "A -> C, " * 200),
        ("reading.given_moves.MOST_MOVES", "A -> B\nA -> C\nB -> C"),
        ("reading.given_moves.MOST_MOVES", list(solve(2))),
    ],
    ids=["bytes", "lines", "blank lines", "pieces", "moves", "values"],
)
def test_too_much_is_refused_and_never_cut_short(limit, moves):
    with patch(f"hanoi_lesson.{limit}", 2):
        assert "all that can be read" in str(check_moves(moves))


@pytest.mark.parametrize(
    "wording",
    [
        "第{chinese}步：{source}->{target}",
        "{chinese}、{source}→{target}",
        "Step {english}: {source} -> {target}",
        "{source}->{disk}->{target}",
        "Move disk {disk} from {first} to {last} using {spare}",
    ],
)
def test_steps_in_words_and_a_third_thing_among_the_pegs(wording):
    def text(moves):
        lines = []
        counts = zip("一二三四五六七", ["one", "two", "three", "four", "five", "six", "seven"])
        for (disk, source, target), (chinese, english) in zip(moves, counts):
            first, last = ("ABC".index(peg) + 1 for peg in (source, target))
            pegs = {"source": source, "target": target, "first": first, "last": last, "spare": 6 - first - last}
            lines.append(wording.format(disk=disk, chinese=chinese, english=english, **pegs))
        return "\n".join(lines)

    moves = list(solve(3))
    assert check_moves(text(moves), disks=3)
    moves[4] = (1, "A", "B")
    assert check_moves(text(moves), disks=3).move_number == 5


@pytest.mark.parametrize("summary", ["", "All disks moved from A to C."])
@pytest.mark.parametrize("wording", ["{} {}", "{}{}", "('{}', '{}')"])
def test_the_output_of_a_solver_that_never_changes_its_source(wording, summary):
    lines = [wording.format("A", target) for target in "CBBCBCC"]
    assert check_moves("\n".join([*lines, summary])).move_number == 3
    assert check_moves("\n".join([*lines[:3], summary])).problem == "unreadable"


@pytest.mark.parametrize(
    "given",
    [
        lambda: written("Step {k}: move disk {d} from {s} to {t}", 14),
        lambda: written("{s}->{t}", 14, between="; "),
        lambda: written("ring {r}: {s} to {t}", 14),
        lambda: list(solve(14)),
    ],
    ids=["lines", "one line", "renumbered", "values"],
)
def test_no_object_is_kept_for_each_move_for_the_garbage_collector_to_walk(given):
    moves = given()
    gc.collect()
    counts = [len(gc.get_objects())]

    def count(phase, _):
        if phase == "stop":
            counts.append(len(gc.get_objects()))

    gc.callbacks.append(count)
    try:
        assert check_moves(moves)
    finally:
        gc.callbacks.remove(count)
    assert max(counts) - counts[0] < 2**14 / 2


def test_a_list_inside_a_peg_is_no_move():
    assert check_moves([("A", ([],))]).problem == "unreadable"


@pytest.mark.parametrize("read", [check_moves, read_moves])
def test_without_beautiful_soup_text_is_read_and_bytes_say_what_is_missing(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "bs4", None)
    assert read(ARROWS)
    with pytest.raises(ModuleNotFoundError, match="needs the package beautifulsoup4"):
        read(ARROWS.encode())
