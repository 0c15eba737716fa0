"""Solvers, a call tracer, pictures and a checker, for learning recursion through the Tower of Hanoi."""

from .animation.moves import animate, animate_three_steps
from .animation.scene import Scene
from .animation.stepper import step_through
from .checking.examples import check_examples
from .checking.moves import check_moves, read_moves
from .checking.solver import check
from .checking.verdict import Verdict
from .drawing.board import draw_board
from .drawing.display import describe
from .drawing.three_steps import draw_three_steps
from .drawing.tree import draw_call_tree
from .puzzle import Board, IllegalMove, Move
from .solvers import board_at, move_at, solve, solve_by_counting, solve_by_swapping, solve_from, solve_with_stack
from .tracing import Call, Trace, trace
from .widgets import explore, play

__all__ = [
    "Board", "IllegalMove", "Move",
    "board_at", "move_at", "solve", "solve_by_counting", "solve_by_swapping", "solve_from", "solve_with_stack",
    "Call", "Trace", "trace",
    "Verdict", "check", "check_examples", "check_moves", "read_moves",
    "describe", "draw_board", "draw_call_tree", "draw_three_steps",
    "Scene", "animate", "animate_three_steps", "step_through",
    "explore", "play",
]  # fmt: skip
