"""Where the stepper's panels go."""

from ..drawing.shapes import Rect

WIDTH = 960
_MARGIN = 10
TITLE = 24
_GAP = 4
Sizes = dict[str, tuple[float, float]]


def widths(*wishes: float, least: float = 0.36) -> list[float]:
    """For one panel across the page, or for two side by side, in proportion to their wishes."""
    room = WIDTH - 2 * _MARGIN * len(wishes)
    return [
        room * (min(1 - least, max(least, wish / sum(wishes))) if len(wishes) == 2 else 1)
        for wish in wishes
    ]


def in_pairs(sizes: Sizes, top: float = 0) -> dict[str, Rect]:
    """Two panels to a row."""
    names = list(sizes)
    rects = {}
    for row in (names[start : start + 2] for start in range(0, len(names), 2)):
        left = _MARGIN
        height = max(sizes[name][1] for name in row)
        for name, width in zip(row, widths(*(sizes[name][0] for name in row))):
            rects[name] = Rect(left, top + TITLE, width, height)
            left += int(width) + 2 * _MARGIN
        top += TITLE + height + _GAP
    return rects


def in_columns(heights: list[dict[str, float]], across: list[float]) -> dict[str, Rect]:
    """Columns of these widths, each with its panels one below the other."""
    rects = {}
    left = _MARGIN
    for column, width in zip(heights, across):
        top = 0.0
        for name, height in column.items():
            rects[name] = Rect(left, top + TITLE, width, height)
            top += TITLE + height + _GAP
        left += int(width) + 2 * _MARGIN
    return rects


def bottom(rects: dict[str, Rect]) -> float:
    return max((rect.y + rect.height + _GAP for rect in rects.values()), default=0)
