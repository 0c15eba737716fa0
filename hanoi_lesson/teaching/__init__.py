"""For the instructor: copies, decks, marks and the site."""
