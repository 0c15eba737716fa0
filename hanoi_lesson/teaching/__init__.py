"""For the instructor: copies, decks and marks."""
