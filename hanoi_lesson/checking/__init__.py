"""Decides whether a function, a text or an answer is right.

`sentences` alone puts that into words.
"""
