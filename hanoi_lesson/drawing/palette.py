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
_GOLDEN = 64  # the legend's tower has this many disks, and they are golden


def _mixed(light: str, dark: str, share: float) -> str:
    channels = zip(bytes.fromhex(light[1:]), bytes.fromhex(dark[1:]))
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def disk_outline(count: int) -> str:
    """The colour of a disk's edge, in a tower of so many."""
    return "#7a5200" if count == _GOLDEN else OUTLINE


def disk_colours(rank: int, count: int) -> tuple[str, str]:
    """The fill of the rank-th smallest of so many disks, and the ink that reads on it."""
    share = (rank - 1) / max(count - 1, 2)
    if count == _GOLDEN:
        return _mixed("#ffe680", "#e8ac12", share), INK
    # No mid-tones: neither ink reads on them.
    if share <= 0.5:
        return _mixed(BLOCK, "#7fb0de", 2 * share), INK
    return _mixed("#3d75b0", "#1e4a7d", 2 * share - 1), PAPER
