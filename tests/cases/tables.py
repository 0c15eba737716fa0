"""Markdown tables as teachers type them, each with the text of the cells below its head."""

TABLES = [
    ("| a | b |\n|---|---|\n| $|x|$ | 2 |", ["|x|", "2"]),
    ("| a | b |\n|---|---|\n| 1 |", ["1", ""]),
    ("| a | b |\n|---|---|\n| 1 | 2", ["1", "2"]),
    ("| a | b\n|---|---\n| 1 | 2 | 3 |", ["1", "2"]),
    ("Above it\na | b\n:-: | --\n1 \\| 2 | `x`\n- Below it", ["1 | 2", "x"]),
    ("> | a | b |\n> |---|---|\n> | 1 |", ["1", ""]),
    ("```\n| a | b |\n|---|---|\n| 1 |\n```", []),
]
