"""Solvers, a call tracer, pictures and a checker, for learning recursion through the Tower of Hanoi."""

from importlib import import_module

from . import cell_log

cell_log.watch()  # from now on, so that a check can tell when the cell with an answer has failed

# Each name is imported when it is first asked for, so the package starts at once. __init__.pyi tells editors the same.
_HOMES = {
    "puzzle": "Board IllegalMove Move",
    "solvers": "board_at move_at solve solve_by_counting solve_by_swapping solve_from solve_with_stack",
    "tracing.records": "Call Trace",
    "tracing.tracer": "trace",
    "drawing.board": "draw_board",
    "drawing.display": "describe",
    "drawing.three_steps": "draw_three_steps",
    "drawing.tree": "draw_call_tree",
    "animation.moves": "animate animate_three_steps",
    "animation.scene": "Scene",
    "animation.stepper": "step_through",
    "checking.functions.answer": "check_answer",
    "checking.functions.against": "check_against check_examples",
    "checking.hanoi.moves": "check_moves read_moves",
    "checking.hanoi.solver": "check",
    "checking.verdict": "Verdict",
    "exercises.lookup": "check_exercise",
    "widgets": "explore play",
}
__all__ = [name for names in _HOMES.values() for name in names.split()]


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f".{home}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*__all__, *globals()})
