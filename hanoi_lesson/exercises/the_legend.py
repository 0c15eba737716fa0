"""Notebook 1."""

from ..checking.exercise import Exercise, MovesExercise

EXERCISES: list[Exercise] = [
    MovesExercise("three_disks", disks=3, source="A", target="C"),
    MovesExercise("three_disks_to_b", disks=3, source="A", target="B"),
]
