import pytest
from support.oracle import shortest

from hanoi_lesson import Board, explore, play


def press(game, *names):
    buttons = {button.description: button for button in (*game.children[0].children[1:], *game.children[2].children)}
    for name in names:
        buttons[name if len(name) > 1 else f"Peg {name}"].click()
    return game.children[1].value


def test_a_game_from_a_refused_move_to_a_win():
    game = play(3)
    assert "Peg B is empty" in press(game, "B")
    assert "Moves: 1. Best possible: 7.</b> Disk 2 cannot go on disk 1" in press(game, *"ACAC")
    assert "back on C" in press(game, *"CC")
    assert "Moves: 0." in press(game, "Undo", "Undo")
    solution = [peg for _, *pegs in shortest(3) for peg in pegs]
    assert "there is a shorter way" in press(game, *"ABBA", *solution)
    assert "Moves: 7. Best possible: 7.</b> Solved, in the fewest" in press(game, "Restart", *solution)


def test_undo_with_a_disk_in_hand_only_puts_it_down():
    game = play(3)
    assert "Moves: 1. Best possible: 7.</b> Disk 2 is back on A" in press(game, *"ACA", "Undo")
    assert "Moves: 0." in press(game, "Undo")


@pytest.mark.parametrize("after", ["C C", "C Undo", "C B Undo", "A", "C B B C"])
def test_a_solved_board_says_so_however_it_was_reached(after):
    assert "Solved" in press(play(1), *"AC", *after.split())


def test_a_widget_also_has_a_still():
    for widget in play(2), explore(Board.tower, n=(2, 4)):
        assert {"application/vnd.jupyter.widget-view+json", "image/png", "text/html"} <= set(widget._repr_mimebundle_())


def test_a_sliders_still_says_its_settings():
    assert "With n = 2:" in explore(Board.tower, n=(2, 4))._repr_mimebundle_()["text/html"]


def test_a_slider_redraws_and_an_error_is_shown_without_losing_the_picture():
    widget = explore(lambda n=2: print("<b>") or 6 // n, n=(0, 3))
    slider, picture = widget.children
    assert "&lt;b&gt;\n3" in picture.value
    slider.value = 3
    assert "&lt;b&gt;\n2" in picture.value
    slider.value = 0
    assert "by zero" in picture.value and "&lt;b&gt;\n2" in picture.value


@pytest.mark.parametrize(
    "typed, shown",
    [
        ("2**63 - 1", str(2**63 - 1)),
        ("18,446,744,073,709,551,615", str(2**64 - 1)),
        ("2**63 + 2**62", str(3 * 2**62)),
        ("-1 + 2^10", "1023"),
        ("2^64", "must be from 0"),
        ("1.5", "must be a whole number"),
        ("9" * 300 + "x", "must be a whole number"),
    ],
)
def test_numbers_beyond_a_browsers_are_exact(typed, shown):
    widget = explore(lambda k: k, k=(0, 2**64 - 1))
    widget.children[0].children[0].value = typed
    assert shown in widget.children[1].value


def test_the_slider_and_the_number_box_follow_each_other():
    box, slider = explore(lambda k: k, k=(0, 2**64)).children[0].children
    box.value = "2**63 + 1"
    assert (box.value, slider.value) == ("2**63 + 1", 500)
    slider.value = 250
    assert box.value == f"{2**62:,}"


@pytest.mark.parametrize(
    "make", [lambda: play(0), lambda: play("3"), lambda: explore(abs), lambda: explore(abs, n=(3, 1))]
)
def test_refusals(make):
    with pytest.raises((TypeError, ValueError), match="disks|range"):
        make()
