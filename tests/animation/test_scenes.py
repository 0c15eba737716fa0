from io import BytesIO
from itertools import cycle, islice

import pytest
from matplotlib.animation import PillowWriter
from PIL import Image, ImageChops
from support.oracle import LESSON, define, shortest

from hanoi_lesson import Board, Move, animate, animate_three_steps, solve, step_through, trace
from hanoi_lesson.drawing.painter import Painter
from hanoi_lesson.drawing.pixels import png

hanoi = define(LESSON)


def test_a_caption_for_the_start_and_for_each_move():
    expected = [f"Move {k} of 7: disk {d} from {s} to {t}." for k, (d, s, t) in enumerate(shortest(3), 1)]
    pairs = [move[1:] for move in shortest(3)]
    for scene in animate(solve(3)), animate(pairs, Board.tower(3)), animate(trace(hanoi, 3, *"ABC")):
        assert scene.captions == ["Start: 3 disks, 7 moves.", *expected]


def test_the_start_is_the_tower_that_the_moves_imply():
    assert "A is empty. B is empty. C holds 2, 1." in repr(animate(solve(2, *"CAB")))
    assert len(animate(islice(solve(64), 20), Board.tower(64)).captions) == 21
    assert len(animate(solve(0)).to_html()) > 1000


@pytest.mark.parametrize(
    "bad, reason",
    [(("A", "C"), "disk 1"), (("B", "A"), "empty"), (("A", "Z"), "no peg"), (Move(3, "A", "B"), "not on top")],
)
def test_an_illegal_move_is_the_last_step(bad, reason):
    scene = animate([("A", "C"), bad, ("C", "B")], Board.tower(3))
    assert len(scene.captions) == 3 and "illegal" in scene.captions[-1] and reason in scene.captions[-1]
    assert 'data-part=\\"bad\\"' in scene.to_html()


@pytest.mark.parametrize(
    "n, depth, steps", [(1, 1, 1), (2, 1, 3), (4, 1, 3), (4, 2, 7), (4, 3, 15), (4, 9, 15), (64, 1, 3)]
)
def test_the_block_opens_a_level_at_a_time(n, depth, steps):
    captions = animate_three_steps(n, depth=depth).captions
    assert len(captions) == steps + 1 and captions[steps // 2 + 1] == f"Step 2: disk {n} goes from A to C."


@pytest.mark.parametrize(
    "make, cause",
    [
        (lambda: animate(solve(64)), "4,096 moves"),
        (lambda: animate(cycle([("A", "B"), ("B", "A")]), Board.tower(1)), "4,096 moves"),
        (lambda: animate([("A", "B")]), r"Board.tower\(3\)"),
        (lambda: animate(solve(2, *"xyz")), r"Board.tower\(2, \('x', 'y', 'z'\)\)"),
        (lambda: animate(3), "needs moves"),
        (lambda: animate(["AB"]), "Move 1 is 'AB'"),
        (lambda: animate([], Board.tower(65)), "64 disks"),
        (lambda: animate(solve(1), beside=["one"]), "2 texts"),
        (lambda: animate(trace(hanoi, 0, *"ABC")), "never end"),
        (lambda: animate(trace(hanoi, 30, *"ABC")), "4,096 moves"),
        (lambda: animate(trace(abs, 1)), "step_through"),
        (lambda: animate_three_steps(20, depth=15), "4,096 moves"),
        (lambda: step_through(hanoi), "needs a trace"),
        (lambda: step_through(trace(hanoi, 1, *"ABC"), panels=["stak"]), "one or more of"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        make()


@pytest.mark.parametrize("name, moves, cause", [("a.gif", 11, "1,024 moves"), ("a.mp4", 1, "to_matplotlib")])
def test_a_refused_save_leaves_the_old_file(tmp_path, name, moves, cause):
    (tmp_path / name).write_bytes(b"old")
    with pytest.raises(ValueError, match=cause):
        animate(solve(moves)).save(tmp_path / name)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("make", [lambda: animate(solve(2)), lambda: step_through(trace(hanoi, 2, *"ABC"))])
def test_the_gif_starts_and_ends_as_a_full_redraw_does(tmp_path, make):
    scene = make()
    scene.save(tmp_path / "a.gif")
    video = Image.open(tmp_path / "a.gif")
    assert video.n_frames > len(scene.captions)
    for frame, step in (0, 0), (video.n_frames - 1, len(scene.captions) - 1):
        video.seek(frame)
        redrawn = Image.open(BytesIO(png(Painter(scene.at(step)).figure, 1))).convert("RGB")
        difference = ImageChops.difference(video.convert("RGB"), redrawn).convert("L")
        assert sum(difference.histogram()[70:]) < 20


def test_every_form_is_the_same_in_any_order(tmp_path):
    scene = animate(solve(1))
    first = scene.to_html()
    scene.to_matplotlib().save(tmp_path / "m.gif", writer=PillowWriter(fps=20))
    scene.save(tmp_path / "a.PNG")
    assert scene.to_html() == first == animate(solve(1)).to_html()
    assert Image.open(tmp_path / "m.gif").n_frames > 2 and Image.open(tmp_path / "a.PNG").format == "PNG"


@pytest.mark.parametrize("opens", [True, False])
def test_show_gives_a_browser_the_saved_page_or_says_where_it_is(opens, tmp_path, monkeypatch, capsys):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or opens)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    scene = animate(solve(2))
    scene.show()
    (page,) = tmp_path.glob("*.html")
    scene.save(tmp_path / "saved.html")
    assert opened == [page.as_uri()] and page.read_bytes() == (tmp_path / "saved.html").read_bytes()
    assert (str(page) in capsys.readouterr().out) != opens
