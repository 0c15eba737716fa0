"""Where a reading is a guess, a right solver or text is never called wrong."""

import pytest
from cases.right_solvers import printing
from support.oracle import LESSON, define, shortest
from support.saying import assert_says

from hanoi_lesson import check, check_moves, step_through, trace

INNER = """def hanoi(A, B, C):
    def go(n, {}):
        if n:
            go(n - 1, **dict(p=p, q=r, r=q))
            r.append(p.pop())
            go(n - 1, **dict(p=q, q=p, r=r))
    go(len(A), p=A, q=B, r=C)"""
PILE = """def hanoi({}):
    if len(pile) == 1:
        print(pile[0], p, "->", r)
    else:
        hanoi(pile=pile[1:], p=p, q=r, r=q)
        hanoi(pile=pile[:1], p=p, q=q, r=r)
        hanoi(pile=pile[1:], p=q, q=p, r=r)"""


@pytest.mark.parametrize("order", ["p, q, r", "p, r, q", "r, q, p"])
def test_three_lists_and_an_inner_helper_that_takes_them_in_any_order(order):
    assert check(define(INNER.format(order)))


@pytest.mark.parametrize("parameters", ["pile, p, q, r", "p, q, r, pile", "pile, p, r, q"])
def test_disks_that_come_as_a_list(parameters):
    assert check(define(PILE.format(parameters))).problem == "unreadable"


@pytest.mark.parametrize("names", [("src", "dst", "aux"), ("start", "end", "temp"), ("goal", "via", "origin")])
def test_names_for_the_source_and_the_target_outrank_what_it_does(names):
    solver = define(printing(f"print({names[0]}, 'to', {names[2]})", f"n, {', '.join(names)}", *names))
    assert check(solver).problem in ("wrong-peg", "illegal-move")


def test_a_name_that_is_only_left_over_is_no_proof_of_a_role():
    names = "src", "mid", "other"
    solver = define(printing(f"print({names[0]}, 'to', {names[2]})", f"n, {', '.join(names)}", *names))
    assert_says(check(solver), f"Right|{names[0]} is the source and {names[2]} is the target")
    assert not any("But the tower" in caption for caption in step_through(trace(solver, 2, *"ABC")).captions)


def test_a_missing_f_on_every_print():
    source = LESSON.replace("move(n, source, target)", 'print("Move disk {n} from {source} to {target}")')
    source = source.replace("move(1, source, target)", 'print("Move disk 1 from {source} to {target}")')
    assert_says(check(define(source)), "an f before its quote!return every move")


WITH_ARROWS = ["{1}号 ----> {2}号", "{0}号盘: {1}号 -> {2}号"]
WITHOUT_AN_ARROW = "{0}番の円盤: {1}番の棒から{2}番の棒へ"


def test_two_disks_are_too_few_to_tell_numbered_pegs_from_disks():
    lines = [WITHOUT_AN_ARROW.format(*move) for move in shortest(2, "123")]
    assert check_moves("\n".join(lines)).problem == "unreadable"


@pytest.mark.parametrize(
    "wording, n",
    [(wording, n) for wording in WITH_ARROWS for n in (2, 3, 5)] + [(WITHOUT_AN_ARROW, 3), (WITHOUT_AN_ARROW, 5)],
)
def test_pegs_that_are_counted_as_disks_are(wording, n):
    lines = [wording.format(*move) for move in shortest(n, "123")]
    assert check_moves("\n".join(lines)) and not check_moves("\n".join(lines[:-1]))


@pytest.mark.parametrize(
    "wording, encoding",
    [("把第{0}个圆盘从{1}移动到{2}", "gbk"), ("塔{1}--->塔{2}", "gbk"), ("Déplacer {0} de {1} vers {2}", "cp1252")],
)
def test_output_that_was_saved_in_a_local_encoding(wording, encoding):
    text = "\r\n".join(wording.format(*move) for move in shortest(3))
    assert check_moves(text.encode(encoding))


def test_subsets_are_not_narrated_as_moves():
    source = "def f(rest, kept):\n if rest: f(rest[1:], kept + rest[0]); f(rest[1:], kept)\n else: print(kept)"
    assert not any("disk" in caption for caption in step_through(trace(define(source, "f"), "ABC", "")).captions)
