"""The lesson's exercises, one module for each notebook: each has its truth, its inputs and its replies."""
