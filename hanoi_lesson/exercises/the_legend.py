"""Notebook 1."""

from ..checking.exercise import Exercise, Moves

GIVEN: list[str] = []
EXERCISES: list[Exercise] = [
    Moves("three_disks", disks=3, source="A", target="C"),
    Moves("three_disks_to_b", disks=3, source="A", target="B"),
]
