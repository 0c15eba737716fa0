"""Marks handed-in notebooks."""
