"""Decides whether a function, a text or an answer is right.

`sentences` words each finding. A finding of the kind "hint" brings its own text.
"""
