"""The lesson's colours. Pictures have a white background, so they read on a dark page too."""

PAPER = "#ffffff"
INK = "#1f2937"
MUTED = "#5b6472"
RULE = "#9ca3af"
FADED = "#e5e7eb"
RUNNING = "#fde68a"
CACHED = "#bbf7d0"
GOOD = "#047857"
BAD = "#b91c1c"
BLOCK = "#cfe3f5"
OUTLINE = "#2f5f95"
ROLE = {"source": "#0b63a8", "auxiliary": "#a35700", "target": "#077a54"}


def disk_colours(rank: int, count: int) -> tuple[str, str]:
    """The fill of the rank-th smallest of so many disks, and the ink that reads on it."""
    share = (rank - 1) / max(count - 1, 2)
    # No mid-tones: neither ink reads on them.
    ends = (BLOCK, "#7fb0de") if share <= 0.5 else ("#3d75b0", "#1e4a7d")
    mix = 2 * share if share <= 0.5 else 2 * share - 1
    light, dark = (bytes.fromhex(end[1:]) for end in ends)
    fill = bytes(round(a + (b - a) * mix) for a, b in zip(light, dark))
    return f"#{fill.hex()}", INK if share <= 0.5 else PAPER
