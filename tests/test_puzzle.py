import pickle
from itertools import permutations, product

import pytest
from support.oracle import stacks, step

from hanoi_lesson import Board, IllegalMove


@pytest.mark.parametrize("pegs", ["ABC", "ABCD"])
def test_the_rules_in_every_position(pegs):
    for position in product(pegs, repeat=3):
        board, legal = Board(stacks(position, pegs)), set()
        for source, target in permutations(pegs, 2):
            if after := step(position, source, target):
                assert board.move(source, target) == Board(stacks(after, pegs))
                legal.add((position.index(source) + 1, source, target))
            else:
                with pytest.raises(IllegalMove):
                    board.move(source, target)
        assert set(board.legal_moves()) == legal


@pytest.mark.parametrize(
    "source, target, rule",
    [
        ("C", "A", "C is empty"),
        ("A", "B", "Disk 2 cannot go on disk 1"),
        ("A", "A", "another peg"),
        ("A", "D", "no peg"),
    ],
)
def test_an_illegal_move_names_its_rule(source, target, rule):
    with pytest.raises(IllegalMove, match=rule):
        Board({"A": [2], "B": [1], "C": []}).move(source, target)


def test_a_board_is_a_value():
    disks = [2, 1]
    board = Board({"A": disks, "B": [], "C": []})
    disks.pop()
    board.move("A", "B")
    assert {board, Board.tower(2), Board.tower(2, "CBA", on="A"), pickle.loads(pickle.dumps(board))} == {board}
    with pytest.raises(AttributeError):
        board.pegs = ()


@pytest.mark.parametrize(
    "make, cause",
    [
        (lambda: Board({"A": [1, 2], "B": [], "C": []}), "Disk 2 lies on disk 1"),
        (lambda: Board({"A": [1], "B": [1], "C": []}), "twice"),
        (lambda: Board({"A": [1], "B": []}), "three or more"),
        (lambda: Board([[1], [], []]), "each peg"),
        (lambda: Board.tower("3"), "Leave out the quotes"),
        (lambda: Board.tower(10**9), "0 to 200"),
        (lambda: Board.tower(3, on="Z"), "no peg 'Z'"),
    ],
)
def test_a_bad_board_is_refused(make, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        make()


def test_a_board_too_large_to_draw_still_shows_as_text():
    assert list(Board.tower(65)._repr_mimebundle_()) == ["text/plain"]


def test_a_board_holds_its_pegs():
    board = Board.tower(2)
    assert "A" in board and "D" not in board and [*board] == ["A", "B", "C"]
