"""Finds the moves in a trace or a text. It judges nothing."""
