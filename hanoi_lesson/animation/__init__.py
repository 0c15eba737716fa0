"""Scenes, and the ways to show one: still, page, GIF."""
