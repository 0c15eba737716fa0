from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.oracle import distances, shortest, stacks, step

from hanoi_lesson import (
    Board,
    board_at,
    move_at,
    solve,
    solve_by_counting,
    solve_by_swapping,
    solve_from,
    solve_with_stack,
)

SOLVERS = [solve, solve_by_swapping, solve_with_stack, solve_by_counting]
pegs = st.lists(st.text(max_size=3) | st.integers() | st.tuples(st.integers()), min_size=3, max_size=3, unique=True)


@pytest.mark.parametrize("n", range(8))
def test_solve_matches_a_search_of_all_positions(n):
    assert list(solve(n)) == shortest(n)


@pytest.mark.parametrize("n", range(13))
def test_the_four_methods_agree(n):
    assert len({tuple(solver(n)) for solver in SOLVERS}) == 1


@given(st.integers(0, 12), pegs)
def test_the_four_methods_agree_for_any_peg_names(n, names):
    renamed = dict(zip("ABC", names))
    expected = [(disk, renamed[source], renamed[target]) for disk, source, target in solve(n)]
    assert all(list(solver(n, *names)) == expected for solver in SOLVERS)


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_huge_tower_starts_at_once_with_the_ruler_sequence(solver):
    assert [move.disk for move in islice(solver(200), 16)] == [
        1,
        2,
        1,
        3,
        1,
        2,
        1,
        4,
        1,
        2,
        1,
        3,
        1,
        2,
        1,
        5,
    ]  # A001511


@pytest.mark.parametrize("n", range(9))
def test_jumping_agrees_with_a_replay(n):
    position = ("z",) * n
    assert board_at(n, 0, *"zxy") == Board(stacks(position, "zxy"))
    for k, move in enumerate(solve(n, *"zxy"), 1):
        position = step(position, *move[1:])
        assert (move_at(n, k, *"zxy"), board_at(n, k, *"zxy")) == (move, Board(stacks(position, "zxy")))


@given(st.integers(1, 2**64 - 1))
def test_each_temple_move_leads_from_one_board_to_the_next(k):
    disk, source, target = move_at(64, k)
    after = board_at(64, k - 1).move(source, target)
    assert after == board_at(64, k) and after[target][-1] == disk


@pytest.mark.parametrize("n", range(7))
@pytest.mark.parametrize("target", "AC")
def test_the_way_home_is_shortest_from_every_position(n, target):
    for position, distance in distances((target,) * n).items():
        moves = list(solve_from(Board(stacks(position)), target))
        for disk, source, to in moves:
            assert position.index(source) + 1 == disk
            position = step(position, source, to)
        assert (len(moves), position) == (distance, (target,) * n)


def test_the_way_home_is_lazy_and_keeps_the_boards_numbers():
    assert next(solve_from(board_at(64, 10**18))) == move_at(64, 10**18 + 1)
    assert [move.disk for move in solve_from(Board({"A": [9, 4], "B": [], "C": []}))] == [4, 9, 4]


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("arguments", [(-1,), (2.5,), (True,), ("3",), (201,), (3, "A", "A", "C"), (3, [], "B", "C")])
def test_bad_arguments_are_refused_at_the_call(solver, arguments):
    with pytest.raises((TypeError, ValueError), match="disks|[Pp]eg"):
        solver(*arguments)


@pytest.mark.parametrize(
    "call",
    [
        lambda: move_at(3, 0),
        lambda: move_at(3, 8),
        lambda: board_at(3, -1),
        lambda: board_at(3, 1.0),
        lambda: solve_from(Board.tower(2, "ABCD")),
        lambda: solve_from(Board.tower(2), "Z"),
        lambda: solve_from(3),
    ],
)
def test_jumps_and_ways_home_refuse_what_is_out_of_range(call):
    with pytest.raises((TypeError, ValueError), match="must be|needs"):
        call()
