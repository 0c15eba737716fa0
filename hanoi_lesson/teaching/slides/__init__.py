"""Slide decks, and their PDFs."""

from .deck import DeckExporter

__all__ = ["DeckExporter"]
