"""Runs copies of a function that is being checked, and leaves the original as it is."""
