"""The scene in which code, board, call stack and call tree move together."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from ..drawing import code, palette
from ..drawing.board import BoardArt, natural_size
from ..drawing.lettering import text_width
from ..drawing.picture import Picture
from ..drawing.shapes import Look, Rect
from ..drawing.stack import MOST_ROWS, StackArt
from ..drawing.tree import TreeArt, label, layout, notes, opening_calls
from ..puzzle import MOST_DRAWN, ROLES
from ..reading.run import Run, hanoi_run
from ..tracing.records import Call, Trace
from .motion import Motion
from .narration import Moment, narrate
from .scene import Scene
from .timeline import Link, Step, Timeline

MOST_CALLS = 127
TITLES = {"code": "CODE", "board": "BOARD", "stack": "CALL STACK", "tree": "CALL TREE"}
_WIDTH, _MARGIN, _TITLE = 960, 10, 24


def arrange(sizes: dict[str, tuple[float, float]]) -> tuple[dict[str, Rect], float]:
    """A rectangle for each panel, two to a row and as wide as they wish in proportion; and the height of it all."""
    names, rects, top = list(sizes), {}, 0.0
    for row in names[:2], names[2:]:
        room, left = _WIDTH - 2 * _MARGIN * len(row), _MARGIN
        height = max((sizes[name][1] for name in row), default=-_TITLE - 4)
        for name in row:
            share = sizes[name][0] / sum(sizes[other][0] for other in row)
            width = room * (min(0.64, max(0.36, share)) if len(row) == 2 else 1)
            rects[name] = Rect(left, top + _TITLE, width, height)
            left += int(width) + 2 * _MARGIN
        top += _TITLE + height + 4
    return rects, top


def _stack(moment: Moment) -> list[tuple[Call, int]]:
    """The unfinished calls, outermost first, each with the line it is at."""
    rows, call, line = [], moment.call, moment.line
    while call:
        rows.append((call, line))
        line, call = call.line, call.parent
    return rows[::-1]


def _board_steps(motion: Motion, run: Run, moments: list[Moment], steps: list[Step]) -> None:
    art, first = motion.art, run.worker.promise(run.worker.calls[0])
    homes = dict(zip(ROLES, first[1:])) if first else {}
    art.tags(homes)
    for moment, step in zip(moments, steps):
        promise = run.worker.promise(moment.call) if moment.call else first
        for disk, rank in art.rank.items():
            ignored = promise and rank > promise.n
            fill, ink = (palette.FADED, palette.MUTED) if ignored else palette.disk_colours(rank, art.count)
            step.changes[f"disk{disk}"] = {"fill": fill, "ink": ink}
        for place, role in enumerate(homes):
            peg = promise[place + 1] if promise else None
            step.changes[role] = {"opacity": int(peg in art.x)}
            if promise and peg in art.x:  # a second role on the same peg hangs below the first
                below = 29 * promise[1 : place + 1].count(peg)
                step.changes[role]["at"] = round(art.x[peg] - art.x[homes[role]], 1), below
        if moment.move is None:
            motion.rest(step)
        elif moment.move < len(motion.played.moves):
            motion.move(step, *motion.played.moves[moment.move][1:])
        else:
            motion.illegal(step)


def _tree_looks(art: TreeArt, calls: list[Call], moments: list[Moment], future: bool) -> Iterator[Look]:
    number, finished, running = {call: index for index, call in enumerate(calls)}, set(), None
    look: Look = {}
    for index in number.values():
        look |= {f"node{index}": {"opacity": int(future), "fill": palette.PAPER, "ink": palette.MUTED}}
        look |= {f"seen{index}": {"opacity": 0}, f"note{index}": {"text": ""}}
    for moment in moments:
        if moment.finished:
            finished.add(moment.finished)
            look[f"note{number[moment.finished]}"] = {"text": f"{art.notes.get(moment.finished, '')} ✓".strip()}
        if moment.move is not None and moment.call:
            look[f"note{number[moment.call]}"] = {"text": art.notes.get(moment.call, "")}
        for call in filter(None, (running, moment.finished, moment.call)):
            fill = palette.RUNNING if call is moment.call else palette.FADED if call in finished else palette.PAPER
            look[f"node{number[call]}"] = {"opacity": 1, "fill": fill, "ink": palette.INK}
            look[f"seen{number[call]}"] = {"opacity": 1}
        yield look
        look, running = {}, moment.call


def _jumps(moments: list[Moment]) -> dict[str, list[tuple[int, int]]]:
    """Where each step leads, back and forward: to the nearest move, and over a whole call."""
    last = len(moments) - 1
    starts = {moment.started: index for index, moment in enumerate(moments) if moment.started}
    ends = {moment.finished: index for index, moment in enumerate(moments) if moment.finished}
    over = []
    for index, moment in enumerate(moments):
        behind = moment.finished or moment.call
        ahead = moment.started or moments[min(index + 1, last)].started or moment.call
        over.append((max(0, starts[behind] - 1) if behind else 0, ends.get(ahead, last) if ahead else last))
    stops = [0, *(index for index, moment in enumerate(moments) if moment.move is not None), last]
    around = [(bisect_left(stops, index) - 1, bisect_right(stops, index)) for index in range(last + 1)]
    moves = [(stops[max(before, 0)], stops[min(after, len(stops) - 1)]) for before, after in around]
    return ({"Move": moves} if len(stops) > 2 else {}) | {"Over call": over}


def step_through(trace: Trace, *, panels: Iterable[str] | None = None, future: bool = True) -> Scene:
    """A scene of a traced run. `panels` chooses among code, board, stack and tree; `future` shows the calls to come.

    >>> from hanoi_lesson import trace
    >>> def total(n):
    ...     return 0 if n == 0 else n + total(n - 1)
    >>> step_through(trace(total, 2)).captions[-1]
    'total(2) returns 3. No call is left waiting.'
    """
    run = hanoi_run(trace)
    wanted = list(TITLES if panels is None else [panels] if isinstance(panels, str) else panels)
    if not wanted or not all(name in TITLES for name in wanted):
        raise ValueError(f"panels must be one or more of {tuple(TITLES)}, not {panels!r}.")
    calls = opening_calls(trace, MOST_CALLS)
    moments = narrate(trace, run, calls)
    places, leaves = layout(calls)
    depth, under = 1 + max(level for _, level in places.values()), notes(trace, run)
    lines = code.listing(calls, {(moment.call.code, moment.line) for moment in moments if moment.call})
    played = run.played if run else None

    sizes: dict[str, tuple[float, float]] = {}
    if lines:
        sizes["code"] = code.natural_width(lines), max(120, min(30 * len(lines), 90 + 15 * len(lines)))
    if run and played and len(played.start.disks) <= MOST_DRAWN:
        sizes["board"] = (
            400,
            natural_size(played.start, bool(run.worker.roles), 24 if len(played.start.disks) < 5 else 17)[1],
        )
    widest = max(text_width(label(call, run), 17) for call in calls)
    sizes["stack"] = 200 + widest, max(110, min(36 * depth + 26, 32 * MOST_ROWS + 24))
    sizes["tree"] = max(300, leaves * (widest + 16)), min(depth * 58, 130 + 23 * depth, 340)
    if not (sizes := {name: size for name, size in sizes.items() if name in wanted}):
        raise ValueError("Nothing to show: the code panel needs the function's source, and the board a Hanoi solver.")
    rects, height = arrange(sizes)
    picture = Picture(_WIDTH, height, f"A walk through {label(trace.root, run)}, showing: {', '.join(rects)}.")
    for name, rect in rects.items():
        picture.text(rect.x, rect.y - 12, TITLES[name], 13, palette.MUTED, align="left", bold=True, z=0)

    steps = [Step(moment.caption, {}) for moment in moments]
    if "code" in rects:
        marks = code.draw_code(picture, rects["code"], lines)
        for moment, step in zip(moments, steps):
            here = moment.call and moment.call.code and (moment.call.code.co_filename, moment.line)
            step.changes |= {mark: {"opacity": int(place == here)} for place, mark in marks.items()}
    if "board" in rects and run and played:
        art = BoardArt(picture, played.start, rects["board"], bool(run.worker.roles)).disks()
        _board_steps(Motion(art, played), run, moments, steps)
    if "stack" in rects:
        stack = StackArt(picture, rects["stack"], calls, run, depth)
        for moment, step in zip(moments, steps):
            step.changes |= stack.state(_stack(moment))
    if "tree" in rects:
        tree = TreeArt(picture, rects["tree"], calls, run, under, sideways=False)
        for look, step in zip(_tree_looks(tree, calls, moments, future), steps):
            step.changes |= look

    # The still shows what went wrong, or else an early moment with something in every panel.
    moves = [index for index, moment in enumerate(moments) if moment.move is not None]
    returns = [index for index, moment in enumerate(moments) if moment.finished]
    still = -1 if trace.error or (run and run.problem) else [0, *(moves or returns)[:2]][-1]
    still = returns[0] - 1 if still > 0 and not moves and "tree" not in rects else still  # the stack at its deepest
    timeline = Timeline(picture, steps, still)
    timeline.jumps = _jumps(moments)
    for index, moment in enumerate(moments if "tree" in rects else []):
        if moment.started:
            parts = [f"{part}{calls.index(moment.started)}" for part in ("node", "seen", "note")]
            timeline.links.append(Link(parts, index, f"Go to {label(moment.started, run)}"))
    return Scene(timeline)
