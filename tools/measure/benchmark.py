"""Speed and size, each as a ratio to a peer measured in the same run. Exits with 1 if a target is missed.

PYTHONPATH=tests python tools/measure/benchmark.py [PART…]
"""

import gc
import io
import json
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import deque
from functools import cache, partial
from pathlib import Path
from statistics import median

import nbformat
from cases.answers import STYLES, WRONG
from cases.recursions import fresh
from cases.runaways import IN_ANSWERS, in_solver, in_total
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from nbclient import NotebookClient
from nbconvert import SlidesExporter
from support.exercise_cells import EXERCISES, solution, verdict_on
from support.exercise_oracle import FUNCTIONS
from support.handing_in import hand_in, solved
from support.oracle import LESSON, define
from support.serving import IDLE, served

from hanoi_lesson import (
    Turtle,
    animate,
    check,
    check_moves,
    draw_call_tree,
    solve,
    solve_by_counting,
    step_through,
    trace,
)
from hanoi_lesson.cli import main
from hanoi_lesson.drawing.painter import Painter
from hanoi_lesson.files import MASTER
from hanoi_lesson.showing import trace_picture
from hanoi_lesson.teaching.notebooks import notebooks_in
from hanoi_lesson.teaching.pdf import browsers
from hanoi_lesson.teaching.slides import DeckExporter
from hanoi_lesson.turtle import strokes_of

ROOT = Path(__file__).resolve().parents[2]
hanoi = define(LESSON)
missed = []
STEP_TIMES = """async () => {
  const times = [], button = document.querySelector("[aria-label='Step forward']");
  for (let i = 0; i < 300; i++) {
    await new Promise(requestAnimationFrame);
    const started = performance.now();
    button.click();
    document.querySelector("svg").getBBox();
    await new Promise(painted => setTimeout(painted));
    times.push(performance.now() - started);
  }
  return times.sort((a, b) => a - b);
}"""

RUN_TO = """async last => {
  jupyterapp.shell.currentWidget.content.activeCellIndex = last + 1;
  await jupyterapp.commands.execute("notebook:run-all-above");
  return JSON.stringify(jupyterapp.shell.currentWidget.model.cells.get(last).outputs.toJSON());
}"""


def timed(job, repeats=3, clock=time.perf_counter):
    """The best time of a few runs, and the job's result."""
    times = []
    for _ in range(repeats):
        started = clock()
        result = job()
        times.append(clock() - started)
    return min(times), result


def report(what, value, detail="", at_least=None, at_most=None):
    met = value >= at_least if at_least else value <= at_most
    missed.extend([what] * (not met))
    target = f">= {at_least}" if at_least else f"<= {at_most}"
    print(f"{what:58}{value:8.2f}  {target:8}{'' if met else 'MISSED  '}{detail}", flush=True)


def redrawn(scene, frames):
    """The scene's own figure as a stock animation, which draws everything for each frame."""
    timeline, shown = scene._timeline, [0]
    painter = Painter(timeline.captioned())
    painter.apply(timeline.look(0))

    def show(frame):
        index, travellers = frame
        if index != shown[0]:
            shown[0] = index
            painter.apply(timeline.steps[index].changes | timeline.saying(index))
        painter.apply(travellers)

    return FuncAnimation(painter.figure, show, frames)


def python(*words):
    """What a fresh Python prints. It can import the tests' helpers, and keeps bytecode as an installed package does."""
    env = os.environ | {"PYTHONPATH": str(ROOT / "tests"), "PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.run([sys.executable, *map(str, words)], cwd=ROOT, env=env, capture_output=True, check=True).stdout


@cache
def import_time():
    return timed(lambda: python("-c", "import matplotlib.figure"), 5)[0]


def against_import(what, ours, at_most):
    peer = import_time()
    report(f"{what} / import matplotlib.figure", ours / peer, f"{ours:.2f} s, {peer:.2f} s", at_most=at_most)


def starting(folder):
    (folder / "moves.txt").write_text("".join(f"{s} -> {t}\n" for _, s, t in solve(3)), encoding="utf-8")
    for what, words, target in [
        ("import hanoi_lesson", ["import hanoi_lesson"], 0.25),
        ("hanoi-lesson check", ["from hanoi_lesson.cli import main; exit(main())", "check", folder / "moves.txt"], 0.4),
    ]:
        against_import(what, timed(lambda words=words: python("-c", *words), 5)[0], target)


def tracer(folder):
    against_import("check of the lesson's solver", timed(lambda: check(hanoi))[0], 0.5)
    found = json.loads(python(ROOT / "tools/measure/trace_runaways.py"))
    report(f"Slowest of {len(found['seconds'])} runaways: seconds", max(found["seconds"].values()), at_most=2)
    report("All of them in one process: peak MB", found["MB"], at_most=300)


def verdicts(folder):
    """Each time is that of the check cell and of showing its verdict, with the package already imported."""

    def seconds(verdict, repeats=1):
        gc.freeze()  # one pass over all that this benchmark holds takes as long as a verdict
        best, _ = timed(lambda: verdict()._repr_mimebundle_(), repeats)
        gc.unfreeze()
        return best

    def slowest(verdicts):
        """By each one's best of three rounds. Repeats in a row would gain from caches that a learner lacks."""
        rounds = [[*map(seconds, verdicts)] for _ in range(3)]
        return max(map(min, *rounds))

    right = [(name, source) for name in EXERCISES for source in [solution(name), *STYLES.get(name, [])]]
    against_import("Slowest right answer", slowest([partial(verdict_on, *case) for case in right]), 0.5)
    wrong = [(name, answer) for name in WRONG for answer in WRONG[name] if name in FUNCTIONS]
    against_import("Median wrong answer", median(seconds(partial(verdict_on, *case)) for case in wrong), 1)
    checks = [
        lambda body: verdict_on("total", in_total(body)),
        lambda body: verdict_on("my_hanoi", in_solver(body).replace("hanoi", "my_hanoi")),
        lambda body: check(define(in_solver(body))),
    ]
    against_import("Slowest runaway", slowest([partial(job, body) for job in checks for body in IN_ANSWERS]), 3)
    answer = "def total(n):\n    len(big)\n    if n == 1:\n        return 1\n    return n * total(n - 1)"
    small, large = (seconds(partial(verdict_on, "total", answer, big=[*range(n)]), 3) for n in (2, 2_000_000))
    against_import("Added by a global list of two million", large - small, 1)


def pictures(folder):
    run = trace(hanoi, 8, *"ABC")
    ours, _ = timed(lambda: trace_picture(run).to_svg())
    peer, _ = timed(lambda: draw_call_tree(run).savefig(io.BytesIO(), format="svg"))
    report("Tree of 255 calls: times faster as SVG than by matplotlib", peer / ours, f"{ours:.3f} s, {peer:.2f} s", 10)


def turtle(folder):
    def spiral():
        pen = Turtle()
        for length in range(10_000):
            pen.forward(length)
            pen.left(91)
        return pen

    def with_matplotlib(strokes):
        figure = Figure()
        figure.subplots().add_collection(LineCollection(strokes))
        figure.axes[0].autoscale()
        figure.savefig(io.BytesIO())

    drawing, pen = timed(spiral)
    showing, _ = timed(pen._repr_mimebundle_)
    peer, _ = timed(partial(with_matplotlib, strokes_of(pen)))
    report("A turtle draws and shows 10,000 strokes: seconds", drawing + showing, f"{drawing:.3f} s to draw", at_most=1)
    report("The same / a matplotlib LineCollection", (drawing + showing) / peer, f"{peer:.2f} s", at_most=0.5)


def players(folder):
    for n, factor in (6, 10), (8, 30):
        ours, page = timed(lambda n=n: animate(solve(n)).to_html())
        peer, stock = timed(redrawn(animate(solve(n)), [(k, {}) for k in range(2**n)]).to_jshtml, 1)
        report(f"Player, {n} disks: times faster than to_jshtml", peer / ours, f"{ours:.2f} s, {peer:.2f} s", factor)
        sizes = f"{len(page) // 1000} kB, {len(stock) // 1000} kB"
        report(f"Player, {n} disks: times smaller than to_jshtml", len(stock) / len(page), sizes, factor)
    ours, _ = timed(lambda: animate(solve(6)).save(folder / "ours.gif"))
    scene = animate(solve(6))
    frames = [frame[:2] for frame in scene._timeline.frames()]
    peer, _ = timed(lambda: redrawn(scene, frames).save(folder / "peer.gif", writer=PillowWriter(fps=20)), 1)
    report(f"GIF, {len(frames)} frames: times faster than PillowWriter", peer / ours, f"{ours:.2f} s, {peer:.2f} s", 5)


def peak_memory(moves):
    tracemalloc.start()
    deque(moves(), maxlen=0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def bare(n, source, auxiliary, target, moves):
    if n == 1:
        moves.append((1, source, target))
    else:
        bare(n - 1, source, target, auxiliary, moves)
        moves.append((n, source, target))
        bare(n - 1, auxiliary, source, target, moves)


def solvers(folder):
    for solver in solve, solve_by_counting:
        small, large = (peak_memory(lambda n=n, solver=solver: solver(n)) for n in (10, 20))
        report(f"{solver.__name__}: memory for 20 disks / for 10", large / small, f"{large} B, {small} B", at_most=3)
    ours, _ = timed(lambda: deque(solve_by_counting(20), maxlen=0), 5)
    peer, _ = timed(lambda: bare(20, *"ABC", []), 5)
    report("solve_by_counting(20): time / bare recursion", ours / peer, f"{ours:.2f} s, {peer:.2f} s", at_most=2)


def stepper(folder):
    (small, page), (large, _) = (timed(lambda n=n: step_through(trace(hanoi, n, *"ABC")).to_html()) for n in (4, 7))
    report("Stepper, 4 disks: seconds to build", small, at_most=1.5)
    report("Stepper, 4 disks: kB", len(page.encode()) / 1000, at_most=200)
    report("Stepper: time a call, 127 calls / 15 calls", (large / 127) / (small / 15), f"{large:.2f} s", at_most=1)
    runs = {"4 disks": (hanoi, 4, *"ABC"), "7 disks": (hanoi, 7, *"ABC"), "fib(9)": (fresh("fib")[0], 9)}
    for name, call in runs.items():
        run = trace(*call)
        plain, asks = (timed(lambda a=a, run=run: step_through(run, ask=a).to_html(), 5)[0] for a in (False, True))
        report(f"Stepper that asks, {name}: time / plain", asks / plain, f"{asks:.2f} s, {plain:.2f} s", at_most=1.5)
    search = fresh("search")[0]
    rows = [list(range(size)) for size in (10, 10_000)]
    short, long = (timed(lambda row=row: step_through(trace(search, row, 3, 0, 9)).to_html(), 5)[0] for row in rows)
    report("Stepper: time with a list of 10,000 / of 10", long / short, f"{long:.2f} s, {short:.2f} s", at_most=2)
    if not browsers():
        return print("No browser on PATH, so the time of a step was not measured.")
    from playwright.sync_api import sync_playwright

    runs = {"7 disks": trace(hanoi, 7, *"ABC"), "merge sort": trace(fresh("sort")[0], list(range(32, 0, -1)), 0, 32)}
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=browsers()[0]).new_page()
        for name, run in runs.items():
            step_through(run).save(folder / "stepper.html")
            tab.goto((folder / "stepper.html").as_uri())
            times = tab.evaluate(STEP_TIMES)
            report(
                f"Stepper, {name}: ms a step, 95th percentile", times[285], f"median {times[150]:.1f} ms", at_most=16
            )


def reading(folder):
    lines = [f"Step {k}: move disk {d} from {s} to {t}" for k, (d, s, t) in enumerate(solve(16), 1)]
    texts = "\n".join(lines[:6553]), "\n".join(lines)
    (small, _), (large, verdict) = (timed(partial(check_moves, text), 5, time.process_time) for text in texts)
    assert verdict.ok
    report("Reading 65,535 moves: time / that of a tenth", large / small, f"{large:.2f} s, {small:.2f} s", at_most=13)


def notebooks(folder):
    paths = notebooks_in(MASTER)
    slowest = max(timed(NotebookClient(nbformat.read(path, 4)).execute, 1)[0] for path in paths)
    report("Slowest notebook: seconds to start a kernel and run all", slowest, at_most=10)
    report("Largest notebook: kB", max(path.stat().st_size for path in paths) / 1000, at_most=1000)
    ours, peer = (
        timed(lambda kind=kind: [kind().from_filename(str(path)) for path in paths])[0]
        for kind in (DeckExporter, SlidesExporter)
    )
    report("Slide export: time / stock nbconvert slides", ours / peer, f"{ours:.2f} s, {peer:.2f} s", at_most=1)


def quiz(folder):
    script = "from hanoi_lesson.cli import main; exit(main())"
    words = [("-c", script, "quiz", "--seed", 1, "--versions", n, "-o", folder / f"quiz{n}") for n in (10, 40)]
    few, many = (timed(partial(python, *command))[0] for command in words)
    report("Quiz: time for 40 versions / for 10", many / few, f"{many:.2f} s, {few:.2f} s", at_most=5)


def marking(folder):
    """Every second student has one wrong answer, which takes a check longer than a right one."""
    works = [solved("05"), solved("05", lifted="def lifted(n):\n    return lifted(n - 1) + n")]
    script = (  # the command's own peak. Each worker has one notebook, however many there are
        "from hanoi_lesson.cli import main; main()\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    seconds, peak = {}, {}
    for count in 40, 300:
        for number in range(count):
            hand_in(works[number % 2], folder / f"class{count}/{number}.ipynb")
        words = "-c", script, "mark", folder / f"class{count}", "-o", folder / "marks.csv"
        seconds[count], said = timed(lambda words=words: python(*words), 1)
        assert said.count(b": 4 of 4\n") == said.count(b": 3 of 4\n") == count / 2
        peak[count] = int(said.split()[-1]) / 1000
    stock = ["-m", "nbconvert", "--execute", "--allow-errors", "--to=notebook", "--stdout"]
    peer = 10 * timed(lambda: [python(*stock, folder / f"class40/{number}.ipynb") for number in range(4)], 1)[0]
    report(
        "Marking 40: time / nbconvert --execute", seconds[40] / peer, f"{seconds[40]:.0f} s, {peer:.0f} s", at_most=0.1
    )
    report("Marking 300: time / that of 40", seconds[300] / seconds[40], f"{seconds[300]:.0f} s", at_most=8)
    report(
        "Marking 300: memory / that of 40", peak[300] / peak[40], f"{peak[300]:.0f} MB, {peak[40]:.0f} MB", at_most=1.1
    )


def site(folder):
    """Each visit is a first one. Every cell down to the first check is run."""
    from playwright.sync_api import sync_playwright

    lesson, new = nbformat.read(MASTER / "02_first_recursion.ipynb", 4), nbformat.v4
    empty = new.new_notebook(cells=[new.new_code_cell("print('a', 'line')"), new.new_code_cell()])
    for name, notebook in ("lesson", lesson), ("empty", empty):
        hand_in(notebook, folder / f"two/{name}.ipynb")
    for code in "en", "zh":
        assert main(["site", str(folder / "www" / code), "--from", str(folder / "two"), "--lang", code]) == 0
    cells = nbformat.read(folder / "www/en/files/lesson.ipynb", 4).cells
    check = next(index for index, cell in enumerate(cells) if "check" in cell.metadata.get("tags", []))

    def visit(code, name, last, words):
        with browser.new_context() as context:
            page, started = context.new_page(), time.perf_counter()
            page.goto(f"{address}/{code}/notebooks/index.html?path={name}.ipynb")
            page.wait_for_function(IDLE, timeout=120_000)
            assert words in page.evaluate(RUN_TO, last)
            return time.perf_counter() - started

    routes = ("en", "lesson", check, "Not yet"), ("en", "empty", 0, "a line"), ("zh", "lesson", check, "尚未完成")
    with served(folder / "www") as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browsers()[0])
        visits = [[visit(*route) for route in routes] for _ in range(7)]
    ours, peer, chinese = map(min, zip(*visits))
    report("Site: the Chinese first verdict / the English", chinese / ours, f"{chinese:.1f} s", at_most=1.1)
    report(
        "Site: 02's first verdict / an empty notebook's line", ours / peer, f"{ours:.1f} s, {peer:.1f} s", at_most=1.15
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        parts = (
            starting,
            tracer,
            verdicts,
            pictures,
            turtle,
            players,
            solvers,
            stepper,
            reading,
            notebooks,
            quiz,
            marking,
            site,
        )
        if unknown := {*sys.argv[1:]} - {part.__name__ for part in parts}:
            sys.exit(f"No part is called {min(unknown)}. The parts are {', '.join(part.__name__ for part in parts)}.")
        for part in parts:
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(Path(scratch))
    sys.exit(bool(missed))
