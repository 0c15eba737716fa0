"""What the board and the tree do at each moment of a walk."""

from collections.abc import Iterator

from ..drawing import palette
from ..drawing.shapes import Look
from ..drawing.tree import FINISHED, TreeArt
from ..puzzle import ROLES
from ..runs import Run
from ..tracing.records import Call
from .motion import Motion
from .narration import Moment
from .timeline import Step


def board_steps(motion: Motion, run: Run, moments: list[Moment], steps: list[Step]) -> None:
    art = motion.art
    first = run.promises.get(run.first_call)
    homes = dict(zip(ROLES, first[1:])) if first else {}
    homes = homes if {*homes.values()} <= {*art.x} else {}
    art.tags(homes)
    for moment, step in zip(moments, steps):
        promise = run.promises.get(moment.call) if moment.call else first
        for disk, rank in art.rank.items():
            ignored = promise and rank > promise.n
            fill, ink = (
                (palette.FADED, palette.MUTED) if ignored else palette.disk_colours(rank, art.count)
            )
            step.changes[f"disk{disk}"] = {"fill": fill, "ink": ink}
        for place, role in enumerate(homes):
            peg = promise[place + 1] if promise else None
            step.changes[role] = {"opacity": int(peg in art.x)}
            if promise and peg in art.x:  # a second role on the same peg hangs below the first
                step.lifts[role] = None
                below = 29 * promise[1 : place + 1].count(peg)
                step.changes[role]["at"] = round(art.x[peg] - art.x[homes[role]], 1), below
        if moment.move is None:
            motion.rest(step)
        elif moment.move < len(motion.played.moves):
            motion.move(step, *motion.played.moves[moment.move][1:])
        else:
            motion.illegal(step)


def _fill(call: Call, moment: Moment, finished: set[Call]) -> str:
    if call.cached:
        return palette.CACHED
    if call is moment.call:
        return palette.RUNNING
    return palette.FADED if call in finished else palette.PAPER


def tree_looks(
    art: TreeArt, calls: list[Call], moments: list[Moment], future: bool
) -> Iterator[Look]:
    number = {call: index for index, call in enumerate(calls)}
    finished: set[Call] = set()
    running = None
    look: Look = {}
    for index in number.values():
        look |= {
            f"node{index}": {"opacity": int(future), "fill": palette.PAPER, "ink": palette.MUTED}
        }
        look |= {f"seen{index}": {"opacity": 0}, f"note{index}": {"text": ""}}
    for moment in moments:
        if moment.finished:
            finished.add(moment.finished)
            look[f"note{number[moment.finished]}"] = {
                "text": f"{art.notes.get(moment.finished, '')} {FINISHED}".strip()
            }
        if moment.move is not None and moment.call:
            look[f"note{number[moment.call]}"] = {"text": art.notes.get(moment.call, "")}
        for call in filter(None, (running, moment.finished, moment.call)):
            fill = _fill(call, moment, finished)
            look[f"node{number[call]}"] = {"opacity": 1, "fill": fill, "ink": palette.INK}
            look[f"seen{number[call]}"] = {"opacity": 1}
        yield look
        look = {}
        running = moment.call
