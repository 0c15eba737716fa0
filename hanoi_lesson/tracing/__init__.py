"""Runs any function, records what it does, and always comes back. Knows nothing of Hanoi."""
