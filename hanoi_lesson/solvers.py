"""Ways to produce the moves. Each is short enough to read as part of the lesson.

A public solver checks its arguments and then hands over to an inner generator. Were it a generator
itself, a bad argument would go unnoticed until the first move was asked for.
"""

from collections.abc import Iterator

from .messages import tr
from .puzzle import Board, Move, Peg, disk_count, distinct_pegs, stacks_of, whole_number


def _checked(n: int, source: Peg, auxiliary: Peg, target: Peg) -> tuple[int, Peg, Peg, Peg]:
    distinct_pegs((source, auxiliary, target))
    return disk_count(n), source, auxiliary, target


def solve(n: int, source: Peg = "A", auxiliary: Peg = "B", target: Peg = "C") -> Iterator[Move]:
    """The moves that take a tower of n from source to target, one at a time, by recursion.

    >>> [tuple(move) for move in solve(2)]
    [(1, 'A', 'B'), (2, 'A', 'C'), (1, 'B', 'C')]
    """

    def hanoi(n: int, source: Peg, auxiliary: Peg, target: Peg) -> Iterator[Move]:
        if n == 1:
            yield Move(1, source, target)
        elif n > 1:
            yield from hanoi(n - 1, source, target, auxiliary)
            yield Move(n, source, target)
            yield from hanoi(n - 1, auxiliary, source, target)

    return hanoi(*_checked(n, source, auxiliary, target))


def solve_by_swapping(
    n: int, source: Peg = "A", auxiliary: Peg = "B", target: Peg = "C"
) -> Iterator[Move]:
    """The moves of `solve`, with the second recursive call turned into a loop.

    >>> list(solve_by_swapping(4)) == list(solve(4))
    True
    """

    def hanoi(n: int, source: Peg, auxiliary: Peg, target: Peg) -> Iterator[Move]:
        while n > 0:
            yield from hanoi(n - 1, source, target, auxiliary)
            yield Move(n, source, target)
            source, auxiliary = auxiliary, source
            n -= 1

    return hanoi(*_checked(n, source, auxiliary, target))


def solve_with_stack(
    n: int, source: Peg = "A", auxiliary: Peg = "B", target: Peg = "C"
) -> Iterator[Move]:
    """The moves of `solve`, with a stack of jobs in place of the calls.

    >>> list(solve_with_stack(4)) == list(solve(4))
    True
    """

    def work_through(jobs: list[tuple[str, int, Peg, Peg, Peg]]) -> Iterator[Move]:
        while jobs:
            kind, n, source, auxiliary, target = jobs.pop()
            if kind == "disk" or n == 1:
                yield Move(n, source, target)
            elif n > 1:  # the job pushed last is done first, so the three steps go on in reverse
                jobs.append(("tower", n - 1, auxiliary, source, target))
                jobs.append(("disk", n, source, auxiliary, target))
                jobs.append(("tower", n - 1, source, target, auxiliary))

    return work_through([("tower", *_checked(n, source, auxiliary, target))])


def _laps(n: int, source: Peg, auxiliary: Peg, target: Peg) -> dict[int, list[Move]]:
    """Each disk's lap of three moves.

    Disk n goes straight to the target; each smaller disk circles the other way.
    """
    laps = {}
    for disk in range(n, 0, -1):
        laps[disk] = [
            Move(disk, source, target),
            Move(disk, target, auxiliary),
            Move(disk, auxiliary, source),
        ]
        auxiliary, target = target, auxiliary
    return laps


def _counted(laps: dict[int, list[Move]], numbers: range) -> Iterator[Move]:
    for k in numbers:
        disk = (k & -k).bit_length()  # the place of k's last binary 1
        yield laps[disk][(k >> disk) % 3]  # the digits before it count the disk's earlier moves


def solve_by_counting(
    n: int, source: Peg = "A", auxiliary: Peg = "B", target: Peg = "C"
) -> Iterator[Move]:
    """The moves of `solve`, read off the binary digits of 1, 2, 3, …

    >>> [move.disk for move in solve_by_counting(3)]
    [1, 2, 1, 3, 1, 2, 1]
    """
    laps = _laps(*_checked(n, source, auxiliary, target))
    return _counted(laps, range(1, 2 ** len(laps)))


def move_at(n: int, k: int, source: Peg = "A", auxiliary: Peg = "B", target: Peg = "C") -> Move:
    """Move number k (from 1) of `solve(n)`, without making the moves before it.

    >>> move_at(64, 2**63)
    Move(disk=64, source='A', target='C')
    """
    laps = _laps(*_checked(disk_count(n, low=1), source, auxiliary, target))
    k = whole_number(k, tr("The move's number"), 1, 2 ** len(laps) - 1)
    return next(_counted(laps, range(k, k + 1)))


def board_at(n: int, k: int, source: Peg = "A", auxiliary: Peg = "B", target: Peg = "C") -> Board:
    """The board after the first k moves of `solve(n)`, without making them.

    >>> board_at(3, 4)
    Board({'A': (), 'B': (2, 1), 'C': (3,)})
    """
    laps = _laps(*_checked(n, source, auxiliary, target))
    k = whole_number(k, tr("The number of moves"), 0, 2 ** len(laps) - 1)
    stacks: dict[Peg, list[int]] = {source: [], auxiliary: [], target: []}
    for disk, lap in laps.items():
        times_moved = (k + 2 ** (disk - 1)) // 2**disk
        stacks[lap[times_moved % 3].source].append(disk)
    return Board(stacks)


def solve_from(board: Board, target: Peg = "C") -> Iterator[Move]:
    """The shortest way to bring every disk to target, from any position on three pegs.

    >>> [tuple(move) for move in solve_from(Board({"A": [1], "B": [2], "C": []}))]
    [(2, 'B', 'C'), (1, 'A', 'C')]
    """
    peg_of = {disk: peg for peg, disks in stacks_of(board).items() for disk in disks}
    if len(board.pegs) != 3:
        raise ValueError(
            tr("solve_from needs a board with three pegs, not {count}.", count=len(board.pegs))
        )
    if target not in board.pegs:
        raise ValueError(
            tr(
                "The target must be one of the pegs {pegs}, not {target!r}.",
                pegs=board.pegs,
                target=target,
            )
        )
    disks = board.disks

    def gather(n: int, target: Peg) -> Iterator[Move]:
        """Bring the n smallest disks to target."""
        while n > 0 and peg_of[disks[n - 1]] == target:
            n -= 1  # the largest is home, and as good as floor
        if n > 0:
            source = peg_of[disks[n - 1]]
            (auxiliary,) = set(board.pegs) - {source, target}
            yield from gather(n - 1, auxiliary)
            yield Move(disks[n - 1], source, target)
            for move in solve(n - 1, auxiliary, source, target):
                yield move._replace(disk=disks[move.disk - 1])  # a board may skip some numbers

    return gather(len(disks), target)
