"""Says how a turtle's drawing differs from the right one."""

from ...turtle import Turtle, have_the_same_ink, stand_alike, whereabouts
from ..findings import Findings, found, on_one_line


def how_drawings_differ(call: str, got: Turtle, expected: Turtle) -> Findings:
    drew = found("right ink" if have_the_same_ink(got, expected) else "other ink", example=call)
    if stand_alike(got, expected):
        return [drew]
    ends = [dict(zip(["x", "y", "heading"], whereabouts(turtle))) for turtle in (got, expected)]
    return on_one_line(drew, found("turtle ends", **ends[0]), found("turtle should", **ends[1]))
