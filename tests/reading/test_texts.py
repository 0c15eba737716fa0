"""Short texts, each of which turns on a rule of the reader. What is expected is what the text's author meant."""

import re
from unittest.mock import patch

import pytest

from hanoi_lesson import Move, check_moves, read_moves, solve


def written(line, n, pegs="ABC", between="\n"):
    return between.join(line.format(d=d, r=n + 1 - d, s=s, t=t) for d, s, t in solve(n, *pegs))


def gist(text, **options):
    """The size and the journey of a right text; else the problem, with the number of the illegal move."""
    verdict = check_moves(text, **options)
    if verdict.ok:
        return re.sub(r"Right: (\d+) disks?, (.*?), in .*", r"\1: \2", str(verdict), flags=re.DOTALL)
    return f"{verdict.problem} {verdict.move_number or ''}".strip()


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Enter number of disks: first second\nfirst third\nsecond third\n3", "2: first to third"),
        ("Enter number of disks: source:auxiliary\nsource:target\nauxiliary:target", "2: source to target"),
        ("Cuantos? source, auxiliary\nsource, target\nauxiliary, target", "2: source to target"),
        ("Enter number of disks: 1 1 2\n2 1 3\n1 2 3\nTotal moves: 3", "2: 1 to 3"),
        ("How many disks? A B\nA B\nA C\nB C", "illegal-move 2"),
        (
            "Discos: Mover 1 de origen a auxiliar\nMover 2 de origen a destino\nMover 1 de auxiliar a destino",
            "2: origen to destino",
        ),
        (">>> hanoi(1, 'rod A', 'rod B', 'rod C')\n1) rod A to rod C\nNone", "1: A to C"),
        ("step,from,to\nMove top disk from A柱 to C柱.", "1: A柱 to C柱"),
        (written("Disks: {s} {t}", 4), "4: A to C"),
        (
            "Discos Mover 1 de origen a auxiliar\nMover 2 de origen a destino\nMover 1 de auxiliar a destino",
            "2: origen to destino",
        ),
        ("Cuantos? Step 1: A B\nStep 2: A B\nStep 3: A C\nStep 4: B C", "illegal-move 2"),
        ("Next is 1: X Y\n1: A B\n2: A C\n3: B C", "2: A to C"),
        ("1: A B\n2: A C\n3: B C\nMoves made, 3: A C", "2: A to C"),
        ("Pegs: A B C\nA B\nok\nA C\nok\nB C", "2: A to C"),
        ("Swap A and B to begin\nA -> B\nA -> C\nB -> C", "2: A to C"),
        ("step,disk,from,to\n1,1,A,B\n2,2,A,C\n3,1,B,C", "2: A to C"),
        (
            "Move disk n from source to target\n" + written("Move disk {d} from {s} to {t}", 2),
            "2: A to C",
        ),
        pytest.param(written("{s} -> {t}", 6) + "\nready -> done", "6: A to C", id="an arrow alone is no wording"),
        ("Moving 2 disks from 0 to 2\n0 -> 1 disk 1\n0 -> 2 disk 2\n1 -> 2 disk 1", "2: 0 to 2"),
        ("From 0 to 2:\n01\n02\n12\nSolved in 3 moves.", "2: 0 to 2"),
        ("From A to C:\nvon A nach C, disk 2", "illegal-move 1"),
        ("3 pegs: A, B, C\nA -> C", "1: A to C"),
        ("A C\nA is empty and C is full", "1: A to C"),
        ("Move disk 1 from A to C\nIs this right? I think it takes 1 moves.", "1: A to C"),
        ("Move disk 1 from A to C\nIt took 1 to 2 ms", "unreadable"),
        ("A -> B\nwaiting 1 to 2 seconds\nA -> C\nB -> C", "2: A to C"),
        ("A -> B\nA -> C\nB -> C\nPeg A is empty, so is B\nPeg B is empty, so is A", "2: A to C"),
        ("Hanoi\nby me\nin Python\n\nsize time\n10 25\n10 25\nThat is all\nGoodbye", "unreadable"),
        ("10 25\n47 90\n62 33\n85 41\n79 68", "unreadable"),
    ],
)
def test_prompts_and_banners_are_not_moves(text, expected):
    assert gist(text) == expected


@pytest.mark.parametrize(
    "text, expected",
    [
        ("A to C, away from B", "1: A to C"),
        ("1 to 2, away from 3\n1 to 3, away from 2\n2 to 3, away from 1", "2: 1 to 3"),
        ("I to II, away from III\nI to III, away from II\nII to III, away from I", "2: I to III"),
        ("using B, A to A", "illegal-move 1"),
        ("Step 1 -> 1 3", "1: 1 to 3"),
        ("Step 1 -> 0, 2", "1: 0 to 2"),
        ("Step 1 -> peg 1 peg 3", "unreadable"),
        ("1 -> 1 3", "1: 1 to 3"),
        ("1 -> 3 1", "1: 1 to 3"),
        ("B gets disk 1 of A\nC gets disk 2 of A\nC gets disk 1 of B", "unreadable"),
        ("target=2 source=1\ntarget=3 source=1\ntarget=3 source=2", "unreadable"),
        ("B -> A\nC -> A\nC -> B", "illegal-move 2"),
        ("Move 1 from 3 to 3", "illegal-move 1"),
        ("disk 1: 3 -> 3", "illegal-move 1"),
        ("from 1 move 2 to 1\nfrom 1 move 1 to 3", "illegal-move 1"),
        ("take a disk from a to c", "1: a to c"),
        ("(A, C), disk 2", "illegal-move 1"),
        ("1 -[1]-> 2\n1 -[2]-> 3\n2 -[1]-> 3", "2: 1 to 3"),
        ("1 A B\n2 B C", "too-long"),
        ("1 2 A B\n2 1 A C\n3 0 C B", "illegal-move 3"),
        ("0 2: 1\n", "1: 0 to 2"),
        ("0 2 1", "1: 0 to 2"),
        ("A C B\nA B C\nB A C", "2: A to C"),
        ("左to中\n左to右\n中to右", "2: 左 to 右"),
        ("left -> right, no leftovers", "1: left to right"),
        ("take a (x, y)\ntake a (y, z)\ntake a (x, y)\ntake a (z, x)", "unfinished"),
    ],
)
def test_which_fields_are_the_source_and_the_target(text, expected):
    assert gist(text) == expected


@pytest.mark.parametrize(
    "text, options, expected",
    [
        (
            "Hanoi\n====\n" + written("move to {t} from {s}", 2, ["塔1", "塔2", "塔3"]),
            {"target": "塔3"},
            "2: 塔1 to 塔3",
        ),
        (">>> hanoi(1,'rod A','rod B','rod C')\nДиск 1 с rod A на rod C", {"disks": 1, "target": "rod C"}, "1: A to C"),
        ("Mover disco 1 de left a right", {"disks": 1}, "1: left to right"),
        ("Déplacer le disque 1 de 1 vers 3", {"disks": 1}, "1: 1 to 3"),
    ],
)
def test_short_texts_that_the_first_release_read(text, options, expected):
    assert gist(text, **options) == expected


def test_a_number_that_never_changes_is_said_to_be_taken_as_wording():
    assert "Assumed: the 1 in every move" in str(check_moves(written("Siirrä levy 1: {s} -> {t}", 3)))
    assert "Assumed" not in str(check_moves(written("Siirrä levy {d}: {s} -> {t}", 3)))


def test_an_order_that_was_assumed_is_said():
    assert "the first is the source" in str(check_moves("A B\nA C\nC B"))
    assert "the first is the source" not in str(check_moves("A -> B\nA -> C\nC -> B"))
    assert gist("Put disk 1 on C, taking it off A", source="A") == "unreadable"


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Move 2 from A to C", "unreadable"),
        ("Siirrä kiekko 2: A -> C", "unreadable"),
        ("A C 2", "unreadable"),
        ("From A to C:\nMove 2 from A to C", "unreadable"),
        ("Out[2]: [('A', 'C')]", "1: A to C"),
        ("Step 1/7: A -> C", "1: A to C"),
        ("A -> C (3 ms)", "1: A to C"),
        ("2 A B\n4 A C\n2 B C", "illegal-move 1"),
        ("Enter number of disks: A B 1\nA C 2\nB C 2", "illegal-move 3"),
        ("Move disk one from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C", "2: A to C"),
        (written("Move disk {d} from {s} to {t}", 3).replace("1 from C", "one from C"), "3: A to C"),
        ("disk X: 1 -> 2\ndisk X: 1 -> 3\ndisk X: 2 -> 3", "illegal-move 1"),
        ("disk X: 1 -> 2\ndisk Y: 1 -> 2\ndisk X: 2 -> 3", "illegal-move 2"),
        ("disk 0: A -> B\ndisk 1: A -> C\ndisk 0: C -> B", "illegal-move 3"),
        ("disk 0: A -> C\ndisk 1: A -> B\ndisk 0: A -> B\ndisk 2: A -> C\ndisk 0: B -> A", "illegal-move 3"),
        ("disk 2: A -> C\ndisk 2: A -> C\ndisk 2: A -> C", "illegal-move 1"),
        ("0 A C\n1 A B\n0 C B\n2 A C\n0 B A\n0 B C\n0 A C", "illegal-move 6"),
    ],
)
def test_a_disks_number_with_no_label(text, expected):
    assert gist(text) == expected


@pytest.mark.parametrize(
    "text, expected",
    [
        (written("{s} -> {t}", 4).replace("A -> C", "A -> nowhere", 1), "illegal-move 2"),
        ("Go from A to B\nGo from here to there\nGo from A to C\nGo from B to C", "illegal-move 2"),
        ("A -> B\nA -> D\nA -> C\nB -> C\nA -> C", "illegal-move 2"),
        ("Then A to B\nNext A to C\nThen B to C\nThen C to A\nThen C to B", "unfinished"),
        ("Then A to B\nNext A to C\nThen C to B\nThen B to B", "illegal-move 3"),
        ("A -> B\nA goes on C\nB -> C", "2: A to C"),
        ("A -> B\nB -> C", "too-long"),
        pytest.param(written("Go from {s} to {t}", 6) + "\nGo from here to there", "illegal-move 64", id="a late line"),
        ("Pegs: A B C\nA B\nok\nA C\nok\nthat is it", "unreadable"),
        ("Cuantos? 0 2\nok\n0 1\nok\n2 1\nok\n0 0", "illegal-move 4"),
        (
            "Cuantos? Step 1: 1 2 (disc 1)\nStep 2: 1 2 (disc 1)\nStep 3: 1 3 (disc 2)\nStep 4: 2 3 (disc 1)",
            "illegal-move 2",
        ),
        ("Hello\n" * 10 + "A -> B\nA -> B", "illegal-move 2"),
        ("first,second\nthird,first\nsecond,third", "illegal-move 2"),
        ("Hanoi\nA -> B\nA C\nA -> C\nB -> C", "unreadable"),
        ("Step 1: 从X移到X, disk 1\nMoved from X to Z", "unreadable"),
        ("Hanoi, 1 disk\nA から A へ\nAll disks are on C", "unreadable"),
        ("Moving 1 disks from 1 to 3\n1: 1: 1 3\n2: 1: 1 3", "unreadable"),
        ("XY\nXZ\nYZ\nXY\nZX\nZY\nXY\nXZ\nYZ\nYX\nZX\nYZ\nXY\nXZ\nYZ\nMoved from X to Y via Z to end", "unreadable"),
        ("S から D へ; S から D へ", "unreadable"),
    ],
)
def test_every_line_that_may_be_a_move_counts(text, expected):
    assert gist(text) == expected


@pytest.mark.parametrize(
    "text, expected",
    [
        ("A -> B, A -> C\nB -> C", "2: A to C"),
        ("A to B to clear, A to C to finish, B to C to cover", "2: A to C"),
        ("A to B to clear\nA to C to finish\nB to C to cover", "2: A to C"),
        (
            "hanoi(1, 1, 3, 2)\n1 -> 2; hanoi(2, 1, 2, 3)\n1 -> 3; hanoi(1, 2, 1, 3)\n2 -> 3\nSolved in 3 moves.",
            "2: 1 to 3",
        ),
        ("1 2\nmoves so far 1; 1 3\nmoves so far 2; 2 3\nmoves so far 3", "2: 1 to 3"),
        ("step,from,to\na disk from A to B, a disk from A to C, a disk from B to C", "2: A to C"),
        ("From 1 to 3:\n1 3; 1 3; 1 2; 3 2; 1 3; 2 1; 2 3; 1 3", "unreadable"),
        ("(A, C); (A, B); (B, C); (A, C); (B, A); (B, C); (A, C)", "illegal-move 3"),
        ("Welcome\n" * 30 + written("{s}->{t}", 3, between=", "), "3: A to C"),
        (written("hanoi({d}, {s}, {t})\n{s} -> {t}", 3).replace("hanoi(1, C, B)\nC -> B\n", ""), "illegal-move 3"),
        (written("Moving {d} from {s} to {t}" + 3 * "\n{s} {t} ok", 3), "3: A to C"),
        (written("disk {r}: {s} {t}", 10), "10: A to C"),
        (written("{s} to {t} to make room", 8), "8: A to C"),
        (written("{s} {t}\ndone; ", 3, "123", between=""), "3: 1 to 3"),
        ("1. (a, b) (disc 1), 2. (a, c) (disc 2), 3. (b, c) (disc 1)", "2: a to c"),
        (
            "take a far left far right\ntake a far left middle\ntake a far right middle\ntake a far left far right\n"
            "take a middle far left\ntake a middle far right\ntake a far left far right",
            "3: far left to far right",
        ),
    ],
    ids=lambda value: value[:40],
)
def test_moves_that_share_lines_or_come_among_others(text, expected):
    assert gist(text) == expected


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Hanoi\nA から A へ\nAll disks are on C", "unreadable"),
        ("S から D へ; S から D へ", "unreadable"),
        ("Hanoi\nBewege Scheibe 1 von a nach c, Bewege Scheibe 1 von a nach c\n2", "unreadable"),
        ("peg1 peg1\nAll disks are on peg3", "unreadable"),
        ("From first to third\nStep 1/7: first => first\nAll disks are on third", "unreadable"),
        ("Step 1: (S, D), disk 2", "illegal-move 1"),
    ],
)
def test_a_wrong_text_for_one_disk_is_not_rescued_by_another_reading(text, expected):
    assert gist(text, disks=1) == expected


@pytest.mark.parametrize(
    "text, options, expected",
    [
        (written("{s} -{d}-> {t}", 3), {}, "3: A to C"),
        ("by me\n" + written("{s} {t}", 4, ["on", "mid", "top"]), {}, "unreadable"),
        (written("Move disk {d} from {s} to {t}", 3).replace("C\n", "C at once please\n", 1), {}, "3: A to C"),
        ("Size please " + written("{s} disk {d} to {t}", 3, "XYZ"), {"disks": 3}, "3: X to Z"),
        ("Pegs: A B C\n1: 1 A B\n2: 2 A C\n3: 1 B C", {}, "2: A to C"),
        ("using C, A to B using B, A to C using A, B to C", {}, "2: A to C"),
        ("1. rod A rod B 2. rod A rod C 3. rod B rod C", {}, "2: A to C"),
        (written("{s} {t}", 3, "左中右", "\nok\n"), {}, "3: 左 to 右"),
        (written("{s} -> {t} is a move", 2, ["ove", "mo", "s"]), {}, "2: ove to s"),
        ("a c 1", {}, "1: a to c"),
        ("n = 1\na c 1\nMoved 1 disks from a to c in 1 moves", {"disks": 1}, "1: a to c"),
        ("Enter number of disks: " + written("Move from {s} to {t}.", 2, "SHD") + "\n[Done in 1 s]", {}, "2: S to D"),
        ("Moving 2 disks from X to Z\n" + written("Move from {s} to {t}.", 2, "XYZ", "<br>"), {}, "2: X to Z"),
        ("Size please from via\nfrom end\nvia end", {"disks": 2}, "unreadable"),
    ],
)
def test_a_right_text_is_read_or_refused_and_never_called_wrong(text, options, expected):
    assert gist(text, **options) == expected


@pytest.mark.parametrize(
    "text, options, expected",
    [
        ("Cuantos? 13\n12\n32\n13\n21\n23", {"disks": 3}, "unfinished"),
        ("Pegs: 1 2 3\nStep 1: 1 -> 2<br>Step 2: 1 -> 3<br>Step 3: 2 -> 3<br>Step 4: 2 -> 3\n4", {}, "illegal-move 4"),
        ("From 1 to 3:\n11\n13\n23\nDone.", {}, "illegal-move 1"),
        ("Hi\n" * 9 + "to D from S. to D from S", {}, "unreadable"),
        ("A B\nX Y\nA C\nB C", {}, "illegal-move 2"),
        ("X -> Y\n" + written("{s} -> {t}", 3), {}, "illegal-move 1"),
    ],
)
def test_a_wrong_text_is_not_rescued_by_its_title_or_its_layout(text, options, expected):
    assert gist(text, **options) == expected


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Disk 1 moved from A to C\nMoved 1 disks from A to C", "1: A to C"),
        (written("Levy {d} siirtyi {s} -> {t}", 2) + "\nSiirtyi 2 levyä A -> C", "2: A to C"),
        ("Move 2 disks from X to Z\n" + written("Move from {s} to {t}.", 2, "XYZ", " "), "2: X to Z"),
        ("From A to C:\n" + written("from {s} to {t}", 3), "3: A to C"),
        ("From A to C:\n" + written("from {s} to {t}", 3).partition("\n")[2], "illegal-move 2"),
        (written("from {s} to {t}:", 2), "2: A to C"),
        ("Move disk 1 from A to C:", "1: A to C"),
        ("Move disk 1 from A to B\nMove 2 disks from A to C\nMove disk 1 from B to C", "2: A to C"),
        ("Moving 1 disks from 1 to 3\n1 1", "unreadable"),
        ("0 2\nMoved 1 disks from 0 to 2", "1: 0 to 2"),
        ("Pegs: 1, 2, 3\n" + written("Move({d}, {s}, {t})", 2, "123"), "2: 1 to 3"),
        ("Hanoi\nMove(1, 0, 2)\nTook 5 ms, 1 move", "1: 0 to 2"),
        ("Go 1 1 2\nGo 2 1 3\nFinally 1 2 3", "2: 1 to 3"),
        ("1:2\n1:3\n2:3\nTotal: 3", "2: 1 to 3"),
        ("Enter the number of disks A:B\nA:C\nB:C", "2: A to C"),
        ("Enter the number of disks [0] -> [2]\n[0] -> [2]", "illegal-move 2"),
        ("Cuantos A → C (disk 1)\nA → C (disk 1)", "unreadable"),
        ("Step 1: 0 to 0", "illegal-move 1"),
        ("Hanoi\nmove to north from south", "1: south to north"),
        ("north <- south", "1: south to north"),
        ("north <- south, north <- south", "unreadable"),
        ("peg1-peg3<br>peg1-peg3", "unreadable"),
        ("Bewege Scheibe 1 von A nach A", "unreadable"),
        (
            "The moves that solve the Tower of Hanoi are:\n" + written("disk {d}: {s} -> {t}", 2, "123", " "),
            "2: 1 to 3",
        ),
        (written("{s} → {t} (disk {d})", 2, between=" "), "2: A to C"),
        ("from 1 to 2 from 1 to 3 from 2 to 3\nMoved 2 disks from 1 to 3", "unreadable"),
    ],
    ids=lambda value: value[:40],
)
def test_titles_summaries_and_scraps_neither_spoil_a_text_nor_rescue_it(text, expected):
    assert gist(text) == expected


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
        ("north to south", {"target": "south"}, "north to south", "No moves"),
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
        ("reading.table.MOST_MOVES", "A -> C, " * 200),
        ("reading.given_moves.MOST_MOVES", "A -> B\nA -> C\nB -> C"),
        ("reading.given_moves.MOST_MOVES", list(solve(2))),
    ],
    ids=["bytes", "lines", "blank lines", "pieces", "moves", "values"],
)
def test_too_much_is_refused_and_never_cut_short(limit, moves):
    with patch(f"hanoi_lesson.{limit}", 2):
        assert "all that can be read" in str(check_moves(moves))
