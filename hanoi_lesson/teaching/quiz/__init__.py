"""The paper quiz: `versions` chooses its questions, and `sheets` prints them."""
