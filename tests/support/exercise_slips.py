"""One-line slips in the right answers to the exercises, each checked by its notebook's own check cell."""

import ast
import sys
import warnings
from collections import Counter
from functools import partial

from cases.answers import ANSWERS, IN_ARGUMENTS, STYLES

from support.exercise_cells import solution, verdict_on
from support.exercise_oracle import FUNCTIONS, SOLVERS, is_right
from support.oracle import define
from support.slips import marked_lines, marks_without_a_witness, shown_lines, slips
from support.verdict_oracle import untrue_lines


def all_slips():
    return [(name, slip) for name in FUNCTIONS for right in [solution(name), *STYLES[name]] for slip in slips(right)]


def is_lone(name, source):
    """Whether it is one function, with the solution's number of parameters, and nothing else."""
    own, solutions = (ast.parse(text).body for text in (source, solution(name)))
    functions = [node for node in ast.walk(own[0]) if isinstance(node, ast.FunctionDef)]
    return len(own) == len(functions) == 1 and len(own[0].args.args) == len(solutions[-1].args.args)


def untrue_in_an_exercise(name, source, verdict):
    """What a run does not confirm of a verdict: its marks; and its sentences, if the answer is returned or printed."""
    untrue = marks_without_a_witness(source, verdict, partial(is_right, name))
    is_returned_or_printed = name not in SOLVERS and ANSWERS[name].compared not in IN_ARGUMENTS
    if is_returned_or_printed and verdict.problem in ("wrong-answer", "crashed", "runaway"):
        if not str(verdict).startswith(("Each input is right alone", "The check calls")):
            untrue += untrue_lines(source, verdict, define(solution(name), name))
    return untrue


def held_against_the_oracle(case):
    name, slip = case
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        verdict = verdict_on(name, slip.source)
        is_false = verdict.ok != is_right(name, slip.source)
        untrue = untrue_in_an_exercise(name, slip.source, verdict)
    assert "data-outcome" in verdict._repr_mimebundle_()["text/html"], slip.source
    if is_false or untrue:
        print(slip.source, verdict, untrue, sep="\n", file=sys.stderr)
    is_marked = slip.line in marked_lines(verdict)
    style = "lone" if is_lone(name, slip.source) else "other"
    if ANSWERS[name].compared == "drawing":  # its trials are long, so fewer edits are tried
        style = "drawing"
    return Counter(
        {
            "slips": 1,
            "false verdicts": is_false,
            "untrue lines": len(untrue),
            f"{style}: wrong": not verdict,
            f"{style}: the changed line is shown": slip.line in shown_lines(verdict),
            f"{style}: it is marked": is_marked,
            f"{style}: it alone is marked": verdict.line == slip.line,
            "lines of the wrong verdicts": 0 if verdict else len(str(verdict).splitlines()),
        }
    )
