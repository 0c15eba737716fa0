from functools import cache
from itertools import repeat

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support.oracle import judge, shortest

from hanoi_lesson import Move, check_moves, read_moves, solve

shortest = cache(shortest)


def written(line, n=3, pegs="ABC"):
    return "\n".join(line.format(k=k, d=d, s=s, t=t) for k, (d, s, t) in enumerate(shortest(n, pegs), 1))


PLAIN = written("Move disk {d} from {s} to {t}")


@pytest.mark.parametrize("n", [3, 5])
@pytest.mark.parametrize(
    "line, pegs",
    [
        ("{s}--->{t}", "ABC"),
        ("{s}{t}", "ABC"),
        ("{s}{t}", "123"),
        ("[{d}] Moved: {s} -> {t}", "ABC"),
        ("{s} to {t}, disk {d}", "XYZ"),
        ("Step {k}: bead of {d} from {s} move to {t}", "ABC"),
        ("{s} {t}", "123"),
        ("{d} {s} {t}", "012"),
        ("{k}. disk {d} from rod {s} to rod {t}", "123"),
        ("de {s} a {t}", "ABC"),
        ("DE {s} A {t}", "ABC"),
        ("a disk from {s} to {t}", "abc"),
        ("将{d}号从{s}移到{t}", "ABC"),
        ("{s}--->{t}", ("塔1", "塔2", "塔3")),
        ("{s} -> {t}", ("Tower 1", "Tower 2", "Tower 3")),
        ("{s} → {t}", ("起始柱", "辅助柱", "目标柱")),
        ("с {s} на {t}", ("левый", "средний", "правый")),
        ("move {s} onto {t}", ("far left", "middle", "far right")),
        ("\x1b[32m{s}\x1b[0m => {t}", ("src", "tmp", "dst")),
        ("to {t} from {s}", "ABC"),
        ("Put disk {d} on {t}, taking it from {s}", "ABC"),
        ("{t} <- {s}", "123"),
        ("Step {k} -> {s} {t}", "123"),
        ("{s}to{t}", "ABC"),
        ("{s} {t} {d}", "123"),
        ("{s} to {t} using the third", ("old oak", "big elm", "new ash")),
        ("disque {d} : tour {s} → tour {t}", ("de gauche", "du milieu", "de droite")),
        ("Move 1 disk from {s} to {t}", "ABC"),
        ("12:00:{k:02} INFO {s},{t}", (10, 20, 30)),
    ],
)
def test_a_line_format(line, pegs, n):
    text = written(line, n, pegs)
    verdict = check_moves(text)
    assert (verdict.ok, verdict.disks) == (True, n), str(verdict)
    assert check_moves(text, disks=n, target=pegs[2]).ok
    assert check_moves(text, disks=n, target=pegs[1]).problem == "wrong-peg"
    assert [move.disk for move in read_moves(text)] == [disk for disk, _, _ in shortest(n)]


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\n\r"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", " \n\n"),
        PLAIN.replace("\n", "; "),
        PLAIN.replace(" ", "\u00a0"),
        PLAIN.upper(),
        PLAIN.lower(),
        PLAIN.replace("A to C", "a to c"),
        *(PLAIN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        f"A game with 3 disks\nHow many? 3\n{PLAIN}\nTotal: 7 moves\nNone",
        f"Moving 3 disks from A to C\n{PLAIN}\nAll went from A to C.",
        f"Enter n: {PLAIN}",
        PLAIN.replace("\n", "<br>"),
        written("Take disk {d} off {s} and put it on {t}").replace("\n", ", "),
        "<ol><li>" + PLAIN.replace("\n", "</li><li>") + "</li></ol>",
        "Moves: " + written("{s}->{t}").replace("\n", ", ") + " (7 in all)",
        "moves = " + str([[d, "ABC".index(s), "ABC".index(t)] for d, s, t in shortest(3)]),
        "Ingrese n: " + written("Mover disco {d} de {s} a {t}", pegs=("origen", "auxiliar", "destino")),
        written("Then {s} to {t}").replace("Then", "First", 1),
        PLAIN.replace("disk 1", "red").replace("disk 2", "blue").replace("disk 3", "green"),
        written("Move disk {d} from {s} to {t}", pegs="123")
        .replace("k 1", "k A")
        .replace("k 2", "k B")
        .replace("k 3", "k C"),
        "3 disks, 7 moves\n7\n" + written("{s} {t}", pegs="123"),
        "[\n [ 1, 3 ], [ 1, 2 ],\n [ 3, 2 ], [ 1, 3 ],\n [ 2, 1 ], [ 2, 3 ],\n [ 1, 3 ]\n]",
        written("Move {s} -> {t}\nPeg 1: [3, 2]\nPeg 2: []\nPeg 3: [{d}]", pegs="123"),
        written("calling hanoi({d}, {s}, {t}, B)\n{s} -> {t}"),
        str([move[1:] for move in shortest(3)]),
        written("{s} -> {t}").replace("\n", " "),
        PLAIN.replace("Move disk 1 from", "Carry the smallest:"),
        "\n".join(f"disk {d - 1}: {s} {t}" for d, s, t in shortest(3)),
        "\n".join(f"disk {4 - d}: {s} {t}" for d, s, t in shortest(3)),
        "\n".join(f"{s} -> {t}\nA: {d} B: 0 C: 0" for d, s, t in shortest(3)),
    ],
)
def test_another_form_of_the_same_text(text):
    verdict = check_moves(text)
    assert (verdict.ok, verdict.disks) == (True, 3), str(verdict)


@pytest.mark.parametrize(
    "opening, line, pegs, ending, n",
    [
        ("", "[{d}] Moved: {s} -> {t}\n", "ABC", "", 3),
        ("", "{s}--->{t}\n", ("塔1", "塔2", "塔3"), "", 3),
        (
            "This is a Hannukah game with 5 beads \n\r",
            "Step {k}: bead of {d} from {s} move to {t} \n\r",
            "ABC",
            "Game over: 31 steps spent in total \n\r",
            5,
        ),
    ],
    ids=["C", "Java", "Go"],
)
def test_the_output_of_public_solvers_right_and_cut_short(opening, line, pegs, ending, n):
    lines = [line.format(k=k, d=d, s=s, t=t) for k, (d, s, t) in enumerate(shortest(n, pegs), 1)]
    assert check_moves(opening + "".join(lines) + ending).ok
    assert check_moves(opening + "".join(lines[:-1]) + ending).problem == "unfinished"


def test_what_is_inferred_is_said():
    first_seven = "\n".join(written("{s} -> {t}", 4).splitlines()[:7])
    assert "3 disks, A to B" in str(check_moves(first_seven))
    assert check_moves(first_seven, disks=4).problem == "unfinished"
    assert "right for 3 disks, but the check was asked for 2" in str(check_moves(PLAIN, disks=2))
    assert "starts on B" in str(check_moves(PLAIN, source="B"))
    assert "Not counted as moves: 2 lines" in str(check_moves(f"Hanoi\n{PLAIN}\nDone"))
    assert "disk 1 is the largest" in str(check_moves("\n".join(f"disk {9 - d}: {s} {t}" for d, s, t in solve(8))))
    assert read_moves(written("{s}--->{t}", 2, ("塔1", "塔2", "塔3"))) == list(solve(2, "塔1", "塔2", "塔3"))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\n\r", "\r"])
def test_a_bad_move_is_given_with_its_line(end):
    verdict = check_moves(f"Hanoi\n\n{PLAIN}".replace("3 from A to C", "3 from A to B").replace("\n", end))
    assert (verdict.problem, verdict.disks, verdict.move_number) == ("illegal-move", 3, 4)
    assert "line 6" in str(verdict)


@pytest.mark.parametrize("stray", ["Move disk 1 from C to D", "Move disk 1 from D to E", "then C goes to A", "C -> A"])
@pytest.mark.parametrize("place", [3, 7])
def test_a_line_that_looks_like_a_move_is_not_dropped(stray, place):
    lines = PLAIN.splitlines()
    verdict = check_moves("\n".join([*lines[:place], stray, *lines[place:]]))
    assert not verdict.ok and f"line {place + 1}" in str(verdict).lower(), str(verdict)


@pytest.mark.parametrize(
    "text",
    [
        "Enter n: " + PLAIN.splitlines()[0] + "\n" + PLAIN,
        PLAIN.rpartition("\n")[0] + "\nAll 3 disks moved from A to C in 6 moves.",
        "Solving for 3 disks, from A to C using B\n" + PLAIN.splitlines()[0] + "\n" + PLAIN,
        (PLAIN.splitlines()[0] + "\n" + PLAIN).replace("disk 1", "red").replace("disk 2", "blue").replace("3", "green"),
        written("Move disk {d} from {s} to {t}", 2).replace("\n", "").removesuffix("C") + "A",
    ],
)
def test_part_of_a_wrong_text_does_not_pass_for_a_solution(text):
    assert not check_moves(text).ok


def test_commentary_that_names_pegs_is_reported():
    assert "Not counted as a move: line 1" in str(check_moves(f"From A to C:\n{PLAIN}"))
    with pytest.warns(UserWarning, match="line 1"):
        read_moves(f"From A to C:\n{PLAIN}")


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "empty"),
        (" \n\n", "empty"),
        (bytes(range(256)), "binary"),
        ("\x00\x01\x02", "binary"),
        ("[2, 1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [2, 1]", "positions"),
        ("A -> CA -> BC -> BA -> CB -> AB -> AA -> C", "run together"),
        ("A to BA to C", "run together"),
        ("((2, 1), (), ())\n((2,), (1,), ())\n((), (1,), (2,))", "positions"),
        ("3 0 0\n2 0 1\n1 1 1\n1 2 0\n0 2 1\n1 1 1\n1 0 2\n0 0 3", "No moves"),
        (written("Move disk {d} to {t}", pegs="123"), "No moves"),
        ("Segmentation fault", "No moves"),
        ("It was a good plan b, or so we thought.", "three disks or more"),
        pytest.param("A B\n" * (2**20 + 200), "1,048,576", id="oversized"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    verdict = check_moves(text)
    assert verdict.problem in ("unreadable", "no-moves") and cause in str(verdict)
    with pytest.raises(ValueError, match=cause):
        read_moves(text)


@pytest.mark.parametrize(
    "moves, options, problem",
    [
        (solve(4), {}, None),
        (solve(3, 1, 2, 3), {"target": 3}, None),
        (["A to B", "A to C", "B to C"], {}, None),
        ([], {"disks": 0}, None),
        ([], {}, "no-moves"),
        ([("A", "B"), ...], {}, "no-moves"),
        ([("A", "B"), ("B", "C")], {"disks": 1}, "too-long"),
        ([("A", "B")], {"target": "C"}, "wrong-peg"),
        ([("A", "B"), ("A", "C")], {}, "unfinished"),
        ([("A", "B"), ("B", "A")], {}, "unfinished"),
        ([("A", "A")], {}, "illegal-move"),
        ([Move(2, "A", "C")], {}, "illegal-move"),
        ([("A", "B"), ("C", "D")], {}, "unreadable"),
        (repeat(("A", "B")), {}, "unreadable"),
        ((1 / 0 for _ in "A"), {}, "crashed"),
        (3, {}, "unreadable"),
        ([("B", "C")], {"source": "A", "target": "C"}, "illegal-move"),
        ([("A", "C")], {"source": "A", "target": "C"}, None),
        ([("a", "c")], {"source": "A", "target": "C"}, "unreadable"),
        ("a -> c", {"source": "A", "target": "C"}, None),
        ("A -> B\nA -> C\nB -> C", {"target": "right"}, "unreadable"),
        ([[[2, 1], [], []], [[2], [1], []], [[], [1], [2]], [[], [], [2, 1]]], {}, "unreadable"),
        ("Move { disk: 1, from: Left, to: Right }", {}, None),
        ("A to B, A to C and B to C", {}, None),
        ("Move disk -1 from A to C", {"disks": 1}, "illegal-move"),
        ("move(1, 'A', 'B'), move(2, 'A', 'C'), move(1, 'B', 'C')", {}, None),
        ("left -> right", {"target": "right"}, None),
        ("Move disk 2 from A to C", {"disks": 1}, "illegal-move"),
        (written("将{d}号从{s}移到{t}").replace("3", "4"), {}, "illegal-move"),
        (written("[{d}] {s} {t}").replace("3", "2"), {}, "illegal-move"),
    ],
)
def test_moves_as_values(moves, options, problem):
    assert check_moves(moves, **options).problem == problem


PEGS = ["ABC", "abc", "PQR", "123", "012", ("left", "middle", "right"), ("Tower 1", "Tower 2", "Tower 3"), "甲乙丙"]
PEGS += [("north", "east", "south"), ("p1", "p2", "p3")]


@st.composite
def formats(draw):
    def part(*choices):
        return draw(st.sampled_from(choices))

    before, after = part(("", ""), ("disk {d} ", ""), ("ring #{d}: ", ""), ("", ", disk {d}"), ("", " (disc {d})"))
    pegs = part(
        "{s} -> {t}", "{s}-->{t}", "from {s} to {t}", "{s} {t}", "({s}, {t})", "von {s} nach {t}", "从{s}移到{t}"
    )
    line = part("", "{k}. ", "Step {k}: ", "  ") + part("", "Move ", "take a ") + before + pegs + after + part("", ".")
    return part("", "Towers of Hanoi\n", "Number of disks: {n}\n\n"), line, part("", "\nDone.", "\nMoves: {total}\n")


@st.composite
def damaged(draw, moves, names_disks):
    """The moves with one mistake, and the index of the move that it is in."""
    at = draw(st.integers(0, len(moves) - 1))
    disk, source, target = moves[at]
    others = {peg for move in moves for peg in move[1:]} - {source, target}
    mistakes = [[], [moves[at]] * 2, [(disk, target, source)], [(disk, source, source)]]
    mistakes += [[(disk, source, other)] for other in sorted(others)]
    if names_disks:
        mistakes.append([(disk + 1, source, target)])
    return moves[:at] + draw(st.sampled_from(mistakes)) + moves[at + 1 :], at


def verdict_on(moves, form, n, pegs, between="\n"):
    banner, line, ending = form
    body = between.join(line.format(k=k, d=d, s=s, t=t) for k, (d, s, t) in enumerate(moves, 1))
    blanks = {"n": n, "total": len(moves), "s": pegs[0], "x": pegs[1], "t": pegs[2]}
    return check_moves(banner.format(**blanks) + body + ending.format(**blanks), disks=n, target=pegs[2])


@pytest.mark.long
@settings(max_examples=300, derandomize=True)
@given(formats(), st.sampled_from(PEGS), st.integers(3, 5), st.data())
def test_generated_formats_right_and_damaged(form, pegs, n, data):
    line = form[1]
    right = verdict_on(shortest(n, pegs), form, n, pegs)
    assert right.ok, str(right)
    moves, at = data.draw(damaged(shortest(n, pegs), "{d}" in line))
    found = verdict_on(moves, form, n, pegs)
    assert not found.ok, str(found)

    assume(at > 0)  # the first move says where the tower starts
    assume(not ("take a" in line and pegs == "abc"))  # once the moves go wrong, the article could be a peg
    expected = judge(n, [(d if "{d}" in line else None, s, t) for d, s, t in moves], pegs)
    if len(moves) < 7 and not any(word in line for word in (">", " to ", "到")):
        expected = ("unreadable", None)
    assert (found.problem, found.move_number) == expected, str(found)


BANNERS = [
    "",
    "How many disks? ",
    "Size please ",
    "{total}\n",
    "Moving {n} disks from {s} to {t}\n",
    "From {s} to {t}:\n",
]
BANNERS += ["Pegs: {s}, {x}, {t}\n", ">>> hanoi({n}, '{s}', '{x}', '{t}')\n", "step,from,to\n"]
ENDINGS = ["", "\nNone", "\nMoved {n} disks from {s} to {t}", "\nAll disks are on {t}", "\nTook 5 ms, {total} moves"]
TERSE = [
    "{s}{t}",
    "{d} {s} {t}",
    "{s} {t} {d}",
    "{k} -> {s} {t}",
    "{s}:{t}",
    "de {s} a {t}",
    "to {t} from {s}",
    "{t} <- {s}",
]


@settings(max_examples=400, derandomize=True)
@given(
    st.tuples(
        st.sampled_from(BANNERS), formats().map(lambda form: form[1]) | st.sampled_from(TERSE), st.sampled_from(ENDINGS)
    ),
    st.sampled_from(["\n", "\nok\n", "; ", ", ", "<br>", " "]),
    st.sampled_from(PEGS),
    st.integers(1, 2),
    st.data(),
)
def test_a_short_text_is_never_misjudged(form, between, pegs, n, data):
    right = verdict_on(shortest(n, pegs), form, n, pegs, between)
    assert right.problem in (None, "unreadable"), str(right)
    moves, _ = data.draw(damaged(shortest(n, pegs), "{d}" in form[1]))
    wrong = verdict_on(moves, form, n, pegs, between)
    assert not wrong.ok, str(wrong)


@given(st.text("ABC123 \n->,;[]()to塔²٣", max_size=60) | st.binary(max_size=30), st.sampled_from([None, 0, 1, 3]))
def test_any_text_gets_a_verdict(text, disks):
    verdict = check_moves(text, disks=disks)
    assert str(verdict) and verdict.problem in (
        None,
        "unreadable",
        "no-moves",
        "illegal-move",
        "unfinished",
        "too-long",
    )


def test_moves_that_are_right_only_backwards_are_refused_with_that_cause():
    verdict = check_moves("to,from,disk\n" + "".join(f"{b},{a},{disk}\n" for disk, a, b in shortest(3)))
    assert verdict.problem == "unreadable" and "which way the moves go" in str(verdict)


TWO_DISKS = "A -> B\nA -> C\nB -> C"


@pytest.mark.parametrize("title", ["Solving 3 disks", "Number of discs: 3", "n = 3", "3个盘子的汉诺塔"])
def test_a_title_that_tells_of_another_size_is_not_passed_over(title):
    verdict = check_moves(f"{title}\n{TWO_DISKS}")
    assert verdict.problem == "unreadable" and "tells of 3 disks" in str(verdict)
    assert check_moves(f"{title}\n{TWO_DISKS}", disks=2)
    wrong = check_moves(f"{title}\nA -> B\nA -> C")
    assert wrong.disks == 3 and "taken from line 1" in str(wrong)


@pytest.mark.parametrize("text", [TWO_DISKS, f"{TWO_DISKS}\n3 disks were moved"])
def test_a_guessed_size_is_stated_even_when_the_moves_are_right(text):
    assert check_moves(text) and "a guess" in str(check_moves(text))
    assert "a guess" not in str(check_moves(text, disks=2))


@pytest.mark.parametrize("numbers", ["232", "131", "3"])
def test_a_disks_number_that_is_too_large_for_the_moves_is_not_passed_over(numbers):
    moves = TWO_DISKS.splitlines() if len(numbers) > 1 else ["A -> C"]
    assert not check_moves("\n".join(f"disk {number}: {move}" for number, move in zip(numbers, moves)))
