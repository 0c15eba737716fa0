"""Checks a solver, or its moves, against the rules of the puzzle."""
