"""What the tests compare against. Nothing here uses the package."""

import ast
import linecache
from collections import deque
from itertools import count, permutations
from textwrap import dedent

LESSON = """\
def hanoi(n, source, auxiliary, target):
    if n == 1:
        move(1, source, target)
    else:
        hanoi(n - 1, source, target, auxiliary)
        move(n, source, target)
        hanoi(n - 1, auxiliary, source, target)
"""
_cells = count()


def move(disk, source, target):
    print(f"Move disk {disk} from {source} to {target}")


def run_cell(source, names):
    """Runs the source as a notebook would, and gives the value of its last line."""
    file = f"<cell {next(_cells)}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    tree = ast.parse(source)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, file, "exec"), names)
    return last and eval(compile(ast.Expression(last), file, "eval"), names)


def define(source, name="hanoi", /, **names):
    """The function that this source defines, as if typed into a notebook cell."""
    namespace = {"move": move, "__name__": "__main__"} | names
    run_cell(dedent(source).lstrip("\n"), namespace)
    return namespace[name]


def step(position, source, target):
    """The position after a move, or None if it is illegal. A position gives each disk's peg, smallest first."""
    if source == target or source not in position or target in position[: position.index(source)]:
        return None
    disk = position.index(source)
    return (*position[:disk], target, *position[disk + 1 :])


def distances(goal, pegs="ABC"):
    """How many moves each position is from the goal, by a search of all positions."""
    found, queue = {goal: 0}, deque([goal])
    while queue:
        position = queue.popleft()
        for source, target in permutations(pegs, 2):
            if (after := step(position, source, target)) and after not in found:
                found[after] = found[position] + 1
                queue.append(after)
    return found


def shortest(n, pegs="ABC"):
    """The shortest solution, as (disk, source, target), by walking downhill on the distances."""
    far, position, moves = distances((pegs[2],) * n, pegs), (pegs[0],) * n, []
    while far[position]:
        source, target = next(p for p in permutations(pegs, 2) if far.get(step(position, *p)) == far[position] - 1)
        moves.append((position.index(source) + 1, source, target))
        position = step(position, source, target)
    return moves


def judge(n, moves, pegs="ABC"):
    """The problem with these (disk, source, target) moves, and the number of the illegal one."""
    position = (pegs[0],) * n
    for number, (disk, source, target) in enumerate(moves, 1):
        after = step(position, source, target)
        if after is None or disk not in (None, position.index(source) + 1):
            return "illegal-move", number
        position = after
    if not moves:
        return "no-moves", None
    if set(position) == {pegs[2]}:
        return ("too-long" if len(moves) > 2**n - 1 else None), None
    return ("wrong-peg" if set(position) == {pegs[1]} else "unfinished"), None


def stacks(position, pegs="ABC"):
    return {peg: tuple(disk for disk in range(len(position), 0, -1) if position[disk - 1] == peg) for peg in pegs}
