"""What Chromium really shows, against an independent replay."""

import re

import pytest
from cases.recursions import RECURSIONS, fresh
from support.oracle import LESSON, define, shortest, stacks, step

from hanoi_lesson import Board, animate, solve, step_through, trace

hanoi = define(LESSON)
fib = define("def fib(n):\n    if n < 2:\n        return n\n    return fib(n - 1) + fib(n - 2)", "fib")

# Everything is read off the screen: which peg's name a thing stands over, which line's number a mark lies behind.
READ = """() => {
  const middle = e => { const r = e.getBoundingClientRect(); return [r.x + r.width / 2, r.y + r.height / 2]; };
  const shown = name => [...document.querySelectorAll(`[data-part^=${name}]`)]
    .filter(g => getComputedStyle(g).visibility === "visible").map(g => g.firstChild);
  const words = name => shown(name).filter(e => e.tagName === "text" && e.textContent);
  const fixed = [...document.querySelectorAll("svg > text")];
  const near = (pattern, e, axis) => fixed
    .find(t => pattern.test(t.textContent) && Math.abs(middle(t)[axis] - middle(e)[axis]) < 6)?.textContent;
  const disks = { A: [], B: [], C: [] }, rows = {};
  for (const e of words("disk").sort((a, b) => middle(b)[1] - middle(a)[1]))
    disks[near(/^[ABC]$/, e, 0)].push(+e.textContent);
  for (const e of words("cell")) (rows[Math.round(middle(e)[1])] ??= []).push(e.textContent);
  return {
    disks,
    faded: shown("disk").filter(e => e.style.fill === "rgb(229, 231, 235)").length,
    tags: ["source", "auxiliary", "target"].flatMap(words).map(e => near(/^[ABC]$/, e, 0)).join(""),
    line: shown("mark").filter(e => e.tagName === "rect").map(e => +near(/^\\d+$/, e, 1)),
    stack: Object.values(rows).map((row, i) => `${row.join("")} ${words("line")[i].textContent}`),
    running: shown("node").filter(e => e.style.fill === "rgb(253, 230, 138)").map(e => e.parentNode.dataset.part),
  };
}"""


def expected_walk(size):
    """The steps of the lesson's function, worked out by hand."""
    states, stack, position, started = [], [], ("A",) * size, 0

    def stop(line):
        if stack:
            stack[-1][2] = line
        n, pegs, _, node = stack[-1] if stack else (size, "ABC", 0, None)
        states.append({
            "disks": {peg: list(disks) for peg, disks in stacks(position).items()},
            "faded": size - n,
            "tags": pegs,
            "line": [line] * bool(stack),
            "stack": [f"{k}{held} line {at}" for k, held, at, _ in stack],
            "running": [f"node{node}"] * bool(stack),
        })  # fmt: skip

    def call(n, source, auxiliary, target):
        nonlocal position, started
        stack.append([n, source + auxiliary + target, 1, started])
        started += 1
        stop(1)
        stop(2)
        if n > 1:
            stop(5)
            call(n - 1, source, target, auxiliary)
        position = step(position, source, target)
        stop(6 if n > 1 else 3)
        if n > 1:
            stop(7)
            call(n - 1, auxiliary, source, target)
        stack.pop()
        stop(stack[-1][2] if stack else 0)

    call(size, *"ABC")
    return states


def at(page):
    return int(page.get_by_label("Position").input_value())


@pytest.mark.parametrize("n", [1, 2, 3, *(pytest.param(n, marks=pytest.mark.long) for n in (4, 5))])
def test_every_step_forward_back_and_by_scrubbing(page, show, n):
    page.emulate_media(reduced_motion="reduce")
    scene, states = step_through(trace(hanoi, n, *"ABC")), expected_walk(n)
    show(scene)
    assert len(scene.captions) == len(states)
    page.focus(".hanoi-player")
    for key, order in ("ArrowRight", states), ("ArrowLeft", states[::-1]):
        for state in order:
            assert page.evaluate(READ) == state
            page.keyboard.press(key)
    for index in range(0, 37 * len(states), 37)[:20]:
        page.get_by_label("Position").fill(str(index % len(states)))
        assert page.evaluate(READ) == states[index % len(states)]
        assert page.inner_text("[aria-live]") == scene.captions[index % len(states)]


def test_scrubbing_looks_the_same_as_walking(page, show):
    show(step_through(trace(hanoi, 3, *"ABC")))
    for _ in range(20):
        page.get_by_label("Step forward").click()
    page.wait_for_function("document.getAnimations().length === 0")
    walked = page.locator("svg").screenshot()
    page.get_by_label("Position").fill("33")
    assert page.locator("svg").screenshot() != walked
    page.get_by_label("Position").fill("20")
    assert page.locator("svg").screenshot() == walked


def test_jumps_to_a_move_over_a_call_and_to_a_node(page, show):
    scene = step_through(trace(hanoi, 3, *"ABC"))
    show(scene)
    page.focus(".hanoi-player")
    for keys, words in [
        (["m", "m"], "Move 2 of 7"),
        (["Shift+M"], "Move 1 of 7"),
        (["Home", "ArrowRight", "ArrowRight", "o"], "hanoi(2, A, C, B) is done"),
        (["Shift+O"], "Line 5 calls hanoi(2, A, C, B)"),
        (["End"], "hanoi(3, A, B, C) is done"),
    ]:
        for key in keys:
            page.keyboard.press(key)
        assert scene.captions[at(page)].startswith(words)
    page.get_by_text("1, C, A, B", exact=True).click()
    assert scene.captions[at(page)].startswith("hanoi(1, C, A, B) starts")
    page.keyboard.press("End")
    page.get_by_text("move 2 ↵", exact=True).click()
    assert scene.captions[at(page)].startswith("hanoi(2, A, C, B) starts")
    page.get_by_label("Go to hanoi(2, B, A, C)").press("Enter")
    assert scene.captions[at(page)].startswith("hanoi(2, B, A, C) starts")


def test_the_code_keeps_its_indentation(page, show):
    show(step_through(trace(hanoi, 1, *"ABC")))
    lines = page.locator("svg text", has_text=re.compile(r"def hanoi|if n|move\(1"))
    starts = lines.evaluate_all("lines => lines.map(t => t.getStartPositionOfChar(t.textContent.search(/\\S/)).x)")
    assert starts[1] - starts[0] == pytest.approx(starts[2] - starts[1], abs=1) and starts[1] - starts[0] > 30


def test_the_future_can_be_hidden(page, show):
    show(step_through(trace(hanoi, 3, *"ABC"), future=False))
    later = page.get_by_text("hanoi(2, B, A, C)", exact=True)
    for _ in range(4):
        page.get_by_label("Move forward").click()
    assert not later.is_visible()
    page.get_by_label("Move forward").click()
    assert later.is_visible()


def test_it_waits_to_be_started_then_plays_to_the_end(page, show):
    page.clock.install()
    show(animate(solve(3)))
    page.clock.run_for(5000)
    assert at(page) == 0
    page.locator(".hanoi-player").press("Space")
    page.clock.run_for(2000)
    page.get_by_role("button", name="Pause").click()
    paused = at(page)
    page.clock.run_for(5000)
    assert 0 < paused == at(page) < 7
    page.get_by_label("Speed").select_option("16")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(700)
    page.wait_for_function("document.getAnimations().length === 0")
    assert page.evaluate(READ)["disks"] == {"A": [], "B": [], "C": [3, 2, 1]}
    assert page.inner_text(".hanoi-counter") == f"{len(shortest(3))} / 7"


@pytest.mark.parametrize("motion, lifts", [("no-preference", True), ("reduce", False)])
def test_a_disk_is_lifted_clear_unless_motion_is_reduced(page, show, motion, lifts):
    page.emulate_media(reduced_motion=motion)
    show(animate([("A", "C")], Board.tower(1)))
    rise = page.evaluate("""() => {
      const disk = document.querySelector("[data-part=disk1]"), before = disk.getBoundingClientRect().y;
      document.querySelector("[aria-label='Step forward']").click();
      for (const flight of document.getAnimations()) flight.currentTime = flight.effect.getTiming().duration / 2;
      return before - disk.getBoundingClientRect().y;
    }""")
    assert (rise > 60) == lifts


@pytest.mark.long
@pytest.mark.parametrize("width", [1280, 520])
@pytest.mark.parametrize(
    "run",
    [*((hanoi, n, *"ABC") for n in (0, 1, 3, 4, 6)), (fib, 8), *map(fresh, RECURSIONS)],
    ids=lambda run: f"{run[0].__name__} {str(run[1])[:2]}",
)
def test_no_text_overlaps_or_is_cut_off(page, show, run, width):
    page.set_viewport_size({"width": width, "height": 720})
    scene = step_through(trace(*run))
    show(scene)
    for index in len(scene.captions) // 2, len(scene.captions) - 2:
        page.get_by_label("Position").fill(str(index))
        faults = page.evaluate("""() => {
          const frame = document.querySelector("svg").getBoundingClientRect();
          const texts = [...document.querySelectorAll("svg text")]
            .filter(t => t.textContent.trim() && getComputedStyle(t).visibility === "visible")
            .map(t => [t.textContent, t.getBoundingClientRect()]);
          const out = r => r.left < frame.left || r.right > frame.right || r.top < frame.top || r.bottom > frame.bottom;
          const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.3 * a.height;
          return texts.filter(([, a], i) => out(a) || texts.slice(i + 1).some(([, b]) => meet(a, b)))
            .map(([text]) => text);
        }""")
        assert faults == [] and page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("name", ["sort", "place"])
def test_a_frames_variables_show_as_they_are_drawn_going_on_and_going_back(page, show, name):
    scene = step_through(trace(*fresh(name)))
    show(scene)
    seen = """() => [...document.querySelectorAll("[data-part] text")]
      .filter(t => t.textContent && getComputedStyle(t).visibility === "visible").map(t => t.textContent).sort()"""
    for index in [*range(0, len(scene.captions), 13), *range(len(scene.captions) - 1, 0, -17)]:
        page.get_by_label("Position").fill(str(index))
        shapes = [shape for shape in scene.at(index).shapes if shape.part and "caption" not in shape.part]
        assert set(page.evaluate(seen)) == {shape.text for shape in shapes if hasattr(shape, "text")}


def test_a_long_function_keeps_its_running_line_caption_and_buttons_in_a_laptops_window(page, show):
    page.set_viewport_size({"width": 1366, "height": 768})
    run = trace(*fresh("sort"))
    scene, lines = step_through(run), RECURSIONS["sort"][0].split("\n")
    show(scene)
    assert len(lines) > 25 and page.locator(".hanoi-player").bounding_box()["height"] < 768 - 120  # JupyterLab's bars
    marked = """() => {
      const mark = [...document.querySelectorAll("[data-part^=mark]")].find(g => g.style.visibility !== "hidden");
      return document.querySelector(`[data-part=code${mark.dataset.part.slice(4)}]`).textContent;
    }"""
    for index, caption in list(enumerate(scene.captions))[-50:]:
        if line := re.match(r"Line (\d+)", caption):
            page.get_by_label("Position").fill(str(index))
            assert page.evaluate(marked) == lines[int(line[1])]


def test_the_tree_of_four_disks_can_be_read_on_a_projector(page, show):
    show(step_through(trace(hanoi, 4, *"ABC")))
    sizes = "texts => texts.map(t => parseFloat(t.style.fontSize) * t.getScreenCTM().a)"
    assert min(page.locator("[data-part^=node] text").evaluate_all(sizes)) >= 13.5
    assert all(
        len(re.findall("[1-4ABC]", text)) == 4 for text in page.locator("[data-part^=node] text").all_text_contents()
    )


def test_values_stay_text(page, show):
    text = "</script><b>$x$"
    show(step_through(trace(define("def f(s, n):\n print(s)\n return s if n else f(s, 1)", "f"), text, 0)))
    page.get_by_label("Position").fill("3")
    assert {text, f"s = '{text}'"} <= set(page.locator("svg text").all_text_contents()) and not page.locator(
        "b"
    ).count()


def test_the_users_text_stays_text(page, show):
    names = ["<b>x</b>", "</script><!--<script>", "$x$ & 塔"]
    show(animate(solve(1, *names), Board.tower(1, names)))
    page.get_by_label("Step forward").click()
    assert {names[0], names[2]} <= set(page.locator("svg text").all_text_contents()) and not page.locator("b").count()
    assert page.inner_text("[aria-live]").endswith(f"from {names[0]} to {names[2]}.")


def test_the_player_is_accessible(show, serious_faults):
    show(step_through(trace(hanoi, 3, *"ABC")))
    assert serious_faults() == []
