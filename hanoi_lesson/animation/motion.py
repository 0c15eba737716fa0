"""Turns what happens on a board into changes to its picture."""

from ..drawing import palette
from ..drawing.board import BoardArt
from ..drawing.shapes import Point
from ..messages import tr
from ..puzzle import Peg, stacks_of
from ..replay import Replay
from .timeline import Step


def illegal_move_caption(played: Replay) -> str:
    assert played.bad
    _, source, target = played.bad
    number = len(played.moves) + 1
    reason = played.reason
    return tr(
        "Move {number}, from {source} to {target}, is illegal. {reason}",
        number=number,
        source=source,
        target=target,
        reason=reason,
    )


class Motion:
    """Follows a replay on a drawn board. Each method adds its changes to a step."""

    def __init__(self, art: BoardArt, played: Replay) -> None:
        self.art = art
        self.played = played
        self.stacks = stacks_of(played.start)
        self.homes = art.places()
        pairs = dict.fromkeys((move.source, move.target) for move in played.moves)
        self.arrows = {pair: f"arrow{index}" for index, pair in enumerate(pairs)}
        for (source, target), part in self.arrows.items():
            art.arrow(source, target, part)
        if played.bad:
            art.mark_illegal(played.bad)

    def rest(self, step: Step) -> Step:
        """Nothing moves, so no arrow shows."""
        step.changes |= {part: {"opacity": 0} for part in (*self.arrows.values(), "bad")}
        return step

    def _carry(self, step: Step, part: str, home: Point, place: Point) -> None:
        step.changes.setdefault(part, {})["at"] = (
            round(place[0] - home[0], 1),
            round(place[1] - home[1], 1),
        )
        step.lifts[part] = round(self.art.clear - home[1])

    def move(self, step: Step, source: Peg, target: Peg, block: int = 0) -> Step:
        """The top disk goes from source to target; or the block of so many does."""
        count = block or 1
        disks = self.stacks[source][-count:]
        del self.stacks[source][-count:]
        place = self.art.place(disks[0], target, self.stacks[target])
        self.stacks[target] += disks
        self._carry(
            self.rest(step), "block" if block else f"disk{disks[0]}", self.homes[disks[0]], place
        )
        step.changes[self.arrows[source, target]] = {"opacity": 1}
        return step

    def illegal(self, step: Step) -> Step:
        """The replay's illegal move is marked.

        A disk that lands on a smaller one is shown there, in red.
        """
        self.rest(step).changes["bad"] = {"opacity": 1}
        disk, source, target = self.played.bad or (None, None, None)
        if source != target and self.stacks.get(source) and self.stacks.get(target):
            top = self.stacks[source][-1]
            if disk in (None, top) and top > self.stacks[target][-1]:
                self._carry(
                    step,
                    f"disk{top}",
                    self.homes[top],
                    self.art.place(top, target, self.stacks[target]),
                )
                step.changes[f"disk{top}"] |= {"fill": palette.BAD, "ink": palette.PAPER}
        return step
