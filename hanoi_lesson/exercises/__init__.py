"""The lesson's exercises: each has its truth, its inputs and its replies."""
