"""Matplotlib pictures: one module a picture, one palette."""
