"""The pictures and scenes of a trace. This is the one place where they meet `reading`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .animation.moves import moves_scene, trace_scene
from .animation.scene import Scene
from .animation.stepper import folded, stepper_scene
from .drawing.display import drawn
from .drawing.picture import Picture
from .drawing.tree import tree_picture
from .messages import tr
from .puzzle import Board
from .reading import hanoi_run
from .runs import HanoiTrace, Run
from .tracing.records import Trace

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def _run_of(trace: Trace) -> Run | None:
    """The run, if this is a trace of a Hanoi solver. A verdict's trace comes with its own."""
    if not isinstance(trace, Trace):
        raise TypeError(tr('This needs a trace of a run, such as trace(hanoi, 3, "A", "B", "C").'))
    return trace.run if isinstance(trace, HanoiTrace) else hanoi_run(trace)


def trace_picture(trace: Trace) -> Picture:
    """The call tree, which is how a trace shows in a notebook."""
    return tree_picture(trace, _run_of(trace))


def draw_call_tree(trace: Trace, *, ax: Axes | None = None) -> Figure | Picture:
    """A picture of who called whom. A tree too wide for the page lies on its side.

    >>> from hanoi_lesson import trace
    >>> def total(n):
    ...     return 0 if n == 0 else n + total(n - 1)
    >>> draw_call_tree(trace(total, 1)).get_label()
    'Call tree, in the order of the calls: total(1) returns 1; total(0) returns 0.'
    """
    return drawn(trace_picture(trace), ax)


def animate(
    moves: Iterable[Any] | Trace, board: Board | None = None, *, beside: Iterable[str] | None = None
) -> Scene:
    """A scene of these moves, or of those in a solver's trace.

    An illegal one is shown, marked, as the last step. `beside` gives a text for each step, the
    start included, to show next to the board.

    >>> from hanoi_lesson import solve
    >>> animate(solve(2)).captions[1]
    'Move 1 of 3: disk 1 from A to B.'
    """
    if isinstance(moves, Trace):
        return trace_scene(moves, _run_of(moves), board, beside)
    return moves_scene(moves, board, beside)


def step_through(
    trace: Trace, *, panels: Iterable[str] | None = None, future: bool = True, ask: bool = False
) -> Scene:
    """A scene of a traced run.

    `panels` chooses among code, board, picture, stack, tree and output, which otherwise suit the
    function. `future` shows the calls and the ink to come. With `ask`, the reader is asked for
    each call and each return before it is shown.

    >>> from hanoi_lesson import trace
    >>> def total(n):
    ...     return 0 if n == 0 else n + total(n - 1)
    >>> step_through(trace(total, 2)).captions[-1]
    '2 == 0 is False; 2 + 1 is 3. total(2) returns 3. No call is left waiting.'
    """
    return stepper_scene(trace, _run_of(trace), panels, future, ask)


def folded_stepper(trace: Trace) -> str:
    """The stepper in a closed fold, as HTML to go below a verdict."""
    return folded(trace, _run_of(trace))
