"""Slide decks, and their PDFs."""

from .exporter import DeckExporter

__all__ = ["DeckExporter"]
