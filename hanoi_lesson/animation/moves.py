"""Scenes of the board alone: any list of moves, and the three steps."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from ..drawing import palette
from ..drawing.board import BoardArt, in_words, natural_size
from ..drawing.picture import Picture
from ..drawing.shapes import Rect
from ..drawing.text_metrics import fitted
from ..drawing.tree import cut_short
from ..messages import counted, tr
from ..puzzle import MOST_DRAWN, ROLES, Board, Move, disk_count, whole_number
from ..replay import ClaimedMove, Replay, as_claim, replay
from ..runs import Run
from ..solvers import solve
from ..tracing.records import Trace
from ..tracing.values import short_repr
from ..words import shorten
from .motion import Motion, illegal_move_caption
from .scene import Scene
from .timeline import Step, Timeline

MOST_MOVES = 4096
_MOST_LINES = 24


def _too_many(advice: str) -> ValueError:
    reason = tr(
        "That is more than {most:,} moves, which is all that an animation holds.", most=MOST_MOVES
    )
    return ValueError(f"{reason} {advice}")


def _claims(moves: Iterable[Any]) -> list[ClaimedMove]:
    if isinstance(moves, str | bytes) or not isinstance(moves, Iterable):
        raise TypeError(
            tr(
                "animate needs moves, such as solve(3), not {moves}. For a program's output, use"
                " animate(read_moves(text)).",
                moves=short_repr(moves),
            )
        )
    items = list(islice(moves, MOST_MOVES + 1))
    if len(items) > MOST_MOVES:
        stretch = "animate(islice(solve(64), 20), Board.tower(64))"
        raise _too_many(tr("Try 12 disks or fewer, or animate a stretch: {code}.", code=stretch))
    claims = [claim for item in items if (claim := as_claim(item))]
    if len(claims) < len(items):
        number, item = next(pair for pair in enumerate(items, 1) if not as_claim(pair[1]))
        raise TypeError(
            tr(
                'Move {number} is {item}. Each move must be a Move, or a pair such as ("A", "C").',
                number=number,
                item=short_repr(item),
            )
        )
    return claims


def trace_scene(
    trace: Trace, run: Run | None, board: Board | None, beside: Iterable[str] | None
) -> Scene:
    """A scene of a traced solver's moves."""
    if run and len(run.claims) > MOST_MOVES:
        raise _too_many(tr("Try 12 disks or fewer."))
    if trace.error and not (run and run.played.bad):
        raise ValueError(
            tr(
                "{call!r} cannot be animated. {reason}",
                call=trace.root,
                reason=cut_short(trace, len(trace.calls)),
            )
        )
    if run is None:
        raise ValueError(
            tr(
                "No Hanoi moves were found in {call!r}. For any other function, use step_through.",
                call=trace.root,
            )
        )
    return _scene(run.claims, run.played.start if board is None else board, beside)


def _implied_board(claims: list[ClaimedMove]) -> Board:
    if any(claim.disk is None for claim in claims):
        raise ValueError(
            tr(
                "Pairs do not say how many disks there are. Give the board: animate(moves,"
                " Board.tower(3))."
            )
        )
    n = max((int(claim.disk or 0) for claim in claims), default=0)
    pegs = [peg for claim in claims for peg in claim[1:]]
    if not set(pegs) <= set("ABC"):
        names = (*dict.fromkeys(pegs), "spare", "other")[: max(3, len(set(pegs)))]
        raise ValueError(
            tr(
                "These pegs are not A, B and C. Give the board: animate(moves, Board.tower({n},"
                " {names})).",
                n=n,
                names=names,
            )
        )
    return Board.tower(n, on=pegs[0] if pegs else None)


def _write_beside(picture: Picture, rect: Rect, texts: list[list[str]], steps: list[Step]) -> None:
    rows = max(1, *map(len, texts))
    pitch = min(46, (rect.height - 20) / rows)
    size = fitted(
        (line for lines in texts for line in lines), rect.width - 24, pitch * 0.72, mono=True
    )
    picture.box(rect, palette.PAPER, palette.RULE, z=0)
    for row in range(rows):
        y = rect.middle[1] + (row + 0.5 - rows / 2) * pitch
        picture.text(rect.x + 12, y, " ", size, part=f"beside{row}", align="left", mono=True)
    for step, lines in zip(steps, texts):  # the last line stays put, so that a stack grows upwards
        step.changes |= {
            f"beside{row}": {"text": line}
            for row, line in enumerate([""] * (rows - len(lines)) + lines)
        }


def moves_scene(moves: Iterable[Any], board: Board | None, beside: Iterable[str] | None) -> Scene:
    """A scene of `Move`s or pairs."""
    claims = _claims(moves)
    return _scene(claims, _implied_board(claims) if board is None else board, beside)


def _scene(claims: list[ClaimedMove], start: Board, beside: Iterable[str] | None) -> Scene:
    width, height = natural_size(start)
    texts = [str(text).splitlines() for text in islice(beside or (), len(claims) + 1)]
    if beside is not None and (len(texts) <= len(claims) or max(map(len, texts)) > _MOST_LINES):
        count = len(claims) + 1
        raise ValueError(
            tr(
                "beside needs {count:,} texts of up to {most_lines} lines: one for the start, and"
                " one for each move.",
                count=count,
                most_lines=_MOST_LINES,
            )
        )
    played = replay(start, claims)
    height = max([height, *(20 + 22 * len(lines) for lines in texts)])
    picture = Picture(
        width + 320 * bool(texts),
        height,
        tr("An animated board. At the start, {position}", position=in_words(start)),
    )
    motion = Motion(BoardArt(picture, start, Rect(0, 0, width, height)).disks(), played)
    disks = counted(len(start.disks), "disk")
    opening = tr("Start: {disks}, {moves}.", disks=disks, moves=counted(len(claims), "move"))
    steps = [motion.rest(Step(opening))]
    for number, (disk, source, target) in enumerate(played.moves, 1):
        caption = tr(
            "Move {number} of {total}: disk {disk} from {source} to {target}.",
            number=number,
            total=len(claims),
            disk=disk,
            source=source,
            target=target,
        )
        steps.append(motion.move(Step(shorten(caption, 200)), source, target))
    if played.bad:
        steps.append(motion.illegal(Step(shorten(illegal_move_caption(played), 300))))
    if texts:
        lines = [[shorten(line, 40) for line in text] for text in texts]
        _write_beside(picture, Rect(width + 8, 8, 304, height - 16), lines, steps)
    still = max(1, len(steps) // 3) if texts else len(steps) // 2
    return Scene(Timeline(picture, steps, -1 if played.bad else still))


def animate_three_steps(n: int, *, depth: int = 1) -> Scene:
    """A scene of the plan, with the tower of n−1 as one block.

    Each further depth opens the block by a level.

    >>> animate_three_steps(4).captions[1]
    'Step 1: the tower of 3 goes from A to B.'
    """
    n = disk_count(n, low=1, high=MOST_DRAWN)
    depth = min(n - 1, whole_number(depth, "depth", 1, MOST_DRAWN))
    if 2 ** (depth + 1) > MOST_MOVES:
        raise _too_many(tr("Try a depth of 11 or less."))
    block = n - depth
    start = Board.tower(n)
    moves = [Move(block + disk - 1, source, target) for disk, source, target in solve(depth + 1)]
    width, height = natural_size(start, tags=True)
    # The block is lifted clear of the pegs.
    headroom = (height - 134) * (block - 1) / max(n, 2) * 0.9
    picture = Picture(width, height + headroom, tr("The three steps for a tower of {n}.", n=n))
    art = BoardArt(picture, start, Rect(0, headroom, width, height), tags=True)
    art.disks(above=block if block > 1 else 0).tags(dict(zip(ROLES, "ABC")))
    if block > 1:
        art.block(block, "A", range(block + 1, n + 1), *tr("tower\nof {n}", n=block).splitlines())
    motion = Motion(art, Replay(start, moves, Board.tower(n, on="C")))
    steps = [motion.rest(Step(tr("The job: move the tower of {n} from A to C.", n=n)))]
    for index, (disk, source, target) in enumerate(moves):
        as_block = disk == block > 1
        pegs_named = {"n": disk, "source": source, "target": target}
        if as_block:
            text = tr("the tower of {n} goes from {source} to {target}", **pegs_named)
        else:
            text = tr("disk {n} goes from {source} to {target}", **pegs_named)
        stage, part = divmod(index, 2**depth)
        if disk == n or depth == 1:
            caption = tr("Step {step}: {move}.", step=2 if disk == n else 1 + 2 * stage, move=text)
        else:
            caption = tr(
                "Step {step}, part {part} of {total}: {move}.",
                step=1 + 2 * stage,
                part=part + 1,
                total=2**depth - 1,
                move=text,
            )
        steps.append(motion.move(Step(caption), source, target, block * as_block))
        if depth > 1:  # in an open block, the roles are that job's own
            pegs = "ABC" if disk == n else ("ACB", "BAC")[stage]
            for role, home, peg in zip(ROLES, "ABC", pegs):
                steps[-1].changes[role] = {"at": (round(art.x[peg] - art.x[home], 1), 0)}
                steps[-1].lifts[role] = None
    return Scene(Timeline(picture, steps, max(1, len(steps) // 4)))
