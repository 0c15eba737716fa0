"""The scene in which code, board, call stack, call tree and output move together."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from ..drawing import code, palette
from ..drawing.board import BoardArt, natural_size
from ..drawing.console import PITCH, ConsoleArt
from ..drawing.frames import FramesArt
from ..drawing.labels import Labels
from ..drawing.picture import Picture
from ..drawing.shapes import Look, Rect
from ..drawing.stack import MOST_ROWS, StackArt
from ..drawing.text_metrics import text_width
from ..drawing.tree import TreeArt, layout, notes, opening_calls
from ..messages import listed, tr, translatable
from ..puzzle import MOST_DRAWN
from ..runs import Run
from ..tracing.records import Trace
from . import picture_panel
from .arranging import TITLE, WIDTH, Sizes, bottom, in_columns, in_pairs, widths
from .asking import with_questions
from .frame_history import FrameHistory, View
from .motion import Motion
from .narration import Moment, narrate
from .page import page
from .panels import board_steps, tree_looks
from .scene import Scene
from .timeline import Link, Step, Timeline

MOST_CALLS = 127
PANELS = ("code", "board", "picture", "stack", "tree", "output")
_TITLES = {
    "code": translatable("code"),
    "board": translatable("board"),
    "picture": translatable("picture"),
    "stack": translatable("call stack"),
    "tree": translatable("call tree"),
    "output": translatable("output"),
    "shared": translatable("shared by the calls"),
}
_TALLEST = 540  # for a picture to fit a laptop's window, with its caption and its buttons


def _over_calls(moments: list[Moment]) -> list[tuple[int, int]]:
    """For each step, the steps that lie a whole call back and a whole call on."""
    last = len(moments) - 1
    starts = {moment.started: index for index, moment in enumerate(moments) if moment.started}
    ends = {moment.finished: index for index, moment in enumerate(moments) if moment.finished}
    jumps = []
    for index, moment in enumerate(moments):
        behind = moment.finished if moment.finished in starts else moment.call
        ahead = moment.started or moments[min(index + 1, last)].started or moment.call
        back = max(0, starts[behind] - 1) if behind else 0
        forward = ends.get(ahead, last) if ahead else last
        jumps.append((back, forward))
    return jumps


def _jumps(moments: list[Moment]) -> dict[str, list[tuple[int, int]]]:
    """For each step, where the keys lead: M to the nearest move, and O over a whole call."""
    moves = [index for index, moment in enumerate(moments) if moment.move is not None]
    if not moves:
        return {"O": _over_calls(moments)}
    stops = [0, *moves, len(moments) - 1]
    to_moves = []
    for index in range(len(moments)):
        before = max(bisect_left(stops, index) - 1, 0)
        after = min(bisect_right(stops, index), len(stops) - 1)
        to_moves.append((stops[before], stops[after]))
    return {"M": to_moves, "O": _over_calls(moments)}


def _stacked(heights: dict[str, float]) -> float:
    return sum(TITLE + height for height in heights.values())


class _Stepper:
    """A trace, with all that its panels need to know of it."""

    def __init__(self, trace: Trace, run: Run | None, wanted: list[str] | None, ask: bool) -> None:
        self.trace = trace
        self.run = run
        calls = opening_calls(trace, MOST_CALLS)
        self.labels = Labels(trace, self.run, calls)
        self.lines = code.listing(calls)
        with_code = bool(self.lines) and (wanted is None or "code" in wanted)
        self.moments = narrate(trace, self.run, self.labels, with_code, ask)
        if ask:
            self.moments = with_questions(self.moments, trace, run, self.labels, with_code)
        reached = {call for moment in self.moments for call in (moment.started, moment.finished)}
        self.calls = calls if self.run else [call for call in calls if call in reached]
        self.notes = notes(self.calls, self.run)
        places, self.leaves = layout(self.calls)
        self.depth = 1 + max(level for _, level in places.values())
        self.pictured = None if run else picture_panel.pictured(trace, self.moments)
        self.panels = self._panels(wanted)
        self.as_table = self._has_only_arguments()
        self.views: list[View] = []
        if "output" in self.panels or ("stack" in self.panels and not self.as_table):
            drawn = [self.pictured.identity] if self.pictured and "picture" in self.panels else []
            self.views = list(FrameHistory(trace, self.labels, self.moments, drawn).views())
        self.frames: FramesArt | None = None

    def _panels(self, wanted: list[str] | None) -> list[str]:
        """The panels that are wanted, or else those that suit the run, if they can be drawn."""
        usual = {
            "tree": self.run or (self.leaves > 1 and not self.pictured) or not self.lines,
            "output": self.trace.output and not self.run,
        }
        possible = {
            "code": self.lines,
            "picture": self.pictured,
            "board": self.run and len(self.run.played.start.disks) <= MOST_DRAWN,
        }
        if wanted is None:
            wanted = [name for name in PANELS if usual.get(name, True)]
        return [name for name in PANELS if name in wanted and possible.get(name, True)]

    def _has_only_arguments(self) -> bool:
        """Whether it is a solver with no other variables, whose stack can be a plain table."""
        events = self.trace.events[: self.moments[-1].until]
        changes = (event for event in events if event.kind == "variables")
        return self.run is not None and all(
            event.line == event.call.code.co_firstlineno for event in changes if event.call.code
        )

    def _sizes(self) -> Sizes:
        """The width and height that each panel would like."""
        widest = max(text_width(self.labels[call], 18) for call in self.calls)
        depth = self.depth
        sizes: Sizes = {}
        if "code" in self.panels:
            sizes["code"] = code.natural_size(self.lines)
        if "board" in self.panels and self.run:
            start = self.run.played.start
            thickest = 24 if len(start.disks) < 5 else 17
            _, height = natural_size(start, bool(self.run.roles), thickest)
            sizes["board"] = 400, height
        if "picture" in self.panels and self.pictured:
            sizes["picture"] = picture_panel.natural_size(self.pictured, len(self.panels) == 1)
        if "stack" in self.panels:
            width = 260 + widest if self.as_table else 460
            sizes["stack"] = width, max(110, min(43 * depth + 30, 32 * MOST_ROWS + 24))
            if not self.as_table and (rows := max(len(view.shared) for view in self.views)):
                sizes["shared"] = 400, 8 + PITCH * min(rows, 12)
        if "tree" in self.panels:
            width = max(300, self.leaves * (widest + 16))
            sizes["tree"] = width, min(depth * 58, 130 + 23 * depth, 340)
        if "output" in self.panels:
            rows = max(1, *(len(view.printed) for view in self.views))
            sizes["output"] = 300, 8 + PITCH * min(rows, 6)
        return sizes

    def arrange(self) -> dict[str, Rect]:
        """Where each panel goes. A stack of cards gets a column of its own."""
        sizes = self._sizes()
        if "stack" not in sizes or self.as_table:
            return in_pairs(sizes)
        if [*sizes] == ["stack", "tree"]:
            across = widths(0, 1)
            self.frames = FramesArt([view.stack for view in self.views], across[0], 340)
            return in_columns([{"stack": self.frames.height}, {"tree": sizes["tree"][1]}], across)
        return self._beside_the_cards(sizes)

    def _beside_the_cards(self, sizes: Sizes) -> dict[str, Rect]:
        pitch = 52 if self.notes else 42
        tree: Sizes = {}
        if sizes.pop("tree", None):
            tree["tree"] = WIDTH, min(pitch * self.depth, 240)
        left = {name: height for name, (_, height) in sizes.items() if name != "stack"}
        wishes = [sizes["stack"][0]]
        if left:
            wishes.insert(0, max(sizes[name][0] for name in left))
        across = widths(*wishes, least=0.44)
        room = _TALLEST - TITLE - sum(TITLE + height for _, height in tree.values())
        right = dict[str, float]()
        # Beside long code, these two panels go below the stack.
        for name in "output", "shared":
            if name in left and len(left) > 1 and _stacked(left) > max(room + 70, 400):
                right[name] = left.pop(name)
        room = max(room, _stacked(left) - TITLE) - _stacked(right)
        self.frames = FramesArt([view.stack for view in self.views], across[-1], room)
        right = {"stack": self.frames.height} | right
        rects = in_columns([left, right] if left else [right], across)
        return rects | in_pairs(tree, bottom(rects))

    def looks(self, picture: Picture, name: str, rect: Rect, future: bool) -> Iterable[Look]:
        """Draws one panel, other than the board. Gives how it changes at each moment."""
        if name == "code":
            places = (
                (m.call.code.co_filename, m.line) if m.call and m.call.code else None
                for m in self.moments
            )
            return map(code.CodeArt(picture, rect, self.lines).state, places)
        if name == "tree":
            art = TreeArt(picture, rect, self.calls, self.labels, self.notes, sideways=False)
            return tree_looks(art, self.calls, self.moments, future)
        if name == "picture" and self.pictured:
            return picture_panel.picture_looks(picture, rect, self.pictured, self.moments, future)
        if name == "stack" and self.frames:
            self.frames.draw(picture, rect)
            return map(self.frames.state, (view.stack for view in self.views))
        if name == "stack":
            table = StackArt(picture, rect, self.calls, self.labels, self.run, self.depth)
            return map(table.state, (moment.stack() for moment in self.moments))
        lines = (view.printed if name == "output" else view.shared[:12] for view in self.views)
        return map(ConsoleArt(picture, rect, name).state, lines)

    def still(self) -> int:
        """The step for the still: the first question, the failure, an early move, or a return."""
        if questions := [index for index, moment in enumerate(self.moments) if moment.vote]:
            return questions[0]
        moves = [index for index, moment in enumerate(self.moments) if moment.move is not None]
        returns = [
            index for index, moment in enumerate(self.moments) if moment.finished and moment.call
        ]
        if self.trace.error or (self.run and self.run.problem):
            return -1
        if moves:
            return moves[:2][-1]
        if not returns:
            return 0
        return returns[len(returns) // 2] if self.leaves > 1 else returns[0] - 1


def stepper_scene(
    trace: Trace, run: Run | None, panels: Iterable[str] | None, future: bool, ask: bool
) -> Scene:
    """The scene of a trace. `run` is None unless it is a Hanoi solver's."""
    wanted = None
    if panels is not None:
        wanted = [panels] if isinstance(panels, str) else list(panels)
    if wanted is not None and not (wanted and all(name in PANELS for name in wanted)):
        raise ValueError(
            tr(
                "panels must be one or more of {panels}, not {given!r}.",
                panels=PANELS,
                given=panels,
            )
        )
    return Scene(_timeline(trace, run, wanted, future and not ask, ask))


def folded(trace: Trace, run: Run | None) -> str:
    """The stepper in a closed fold, to go below a verdict.

    With no still to draw, it is quick to make.
    """
    summary = tr("Step through this run")
    still = tr("Run this cell to get the controls.")
    player = page(
        _timeline(trace, run, None, future=True, ask=False),
        f'<p class="hanoi-still"><i>{still}</i></p>',
    )
    return f'<details class="hanoi-follow"><summary>{summary}</summary>{player}</details>'


def _timeline(
    trace: Trace, run: Run | None, wanted: list[str] | None, future: bool, ask: bool
) -> Timeline:
    walk = _Stepper(trace, run, wanted, ask)
    if not walk.panels:
        raise ValueError(
            tr(
                "Nothing to show: the code panel needs the function's source, the board a Hanoi"
                " solver, and the picture a turtle or a grid."
            )
        )
    rects = walk.arrange()
    steps = [Step(moment.caption, vote=moment.vote) for moment in walk.moments]
    description = tr(
        "A walk through {call}, showing: {panels}.",
        call=walk.labels[trace.root],
        panels=listed(tr(_TITLES[name]) for name in walk.panels),
    )
    picture = Picture(WIDTH, bottom(rects), description)
    is_marked = any(view.marks_in_frames for view in walk.views) and not walk.as_table
    titles = {name: tr(title).upper() for name, title in _TITLES.items()}
    if is_marked:
        titles["stack"] += " " + tr("(same ①: same object)")
    for name, rect in rects.items():
        picture.text(
            rect.x, rect.y - 12, titles[name], 18, palette.MUTED, align="left", bold=True, z=0
        )
        if name == "board" and walk.run:
            art = BoardArt(picture, walk.run.played.start, rect, bool(walk.run.roles)).disks()
            board_steps(Motion(art, walk.run.played), walk.run, walk.moments, steps)
        else:
            for step, look in zip(steps, walk.looks(picture, name, rect, future)):
                step.changes |= look
    timeline = Timeline(picture, steps, walk.still())
    if timeline.votes:  # jumps and links would lead past the questions
        return timeline
    timeline.jumps = _jumps(walk.moments)
    if "tree" in rects:
        timeline.links += _links(walk)
    return timeline


def _links(walk: _Stepper) -> Iterator[Link]:
    """For each call in the tree, a link to the step at which it first shows."""
    for index, moment in enumerate(walk.moments):
        hit = moment.finished if moment.finished and moment.finished.cached else None
        if call := moment.started or hit:
            parts = [f"{part}{walk.calls.index(call)}" for part in ("node", "seen", "note")]
            yield Link(parts, index, tr("Go to {call}", call=walk.labels[call]))
