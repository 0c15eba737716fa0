"""Lays out pictures as data, one module a picture.

`svg` writes them, and `painter` draws them with matplotlib.
"""
