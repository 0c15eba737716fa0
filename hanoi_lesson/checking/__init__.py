"""Text to moves, function to moves, and moves to a verdict."""
