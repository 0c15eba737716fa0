"""Checks any function against a truth."""
