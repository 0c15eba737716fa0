"""A timeline as a GIF. The background is drawn once, the rest once a step, and only what travels once a frame."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from matplotlib.artist import Artist
from PIL import Image

from ..drawing.display import palette_of, rendering
from .timeline import Timeline

MOST_STEPS = 1024
FRAME_MS, PAUSE_MS, END_MS = 50, 400, 2000


def _grab(screen: Any) -> Image.Image:
    return Image.frombuffer("RGBA", screen.get_width_height(), screen.buffer_rgba()).convert("RGB")


def _pictures(timeline: Timeline) -> Iterator[Image.Image]:
    """The frames, in full colour."""
    canvas = timeline.canvas
    screen: Any = canvas.figure.canvas

    def draw(artists: Iterable[Artist]) -> None:
        for artist in artists:
            canvas.ax.draw_artist(artist)

    timeline.pose(0)
    changing = {artist for part in [*timeline.drawn, "caption"] for artist in canvas.parts[part]}
    lowest = min(artist.zorder for artist in changing)
    upper = sorted((a for a in [*canvas.ax.patches, *canvas.ax.texts] if a.zorder >= lowest), key=lambda a: a.zorder)
    for artist in upper:
        artist.set_animated(True)
    screen.draw()
    for artist in upper:
        artist.set_animated(False)
    background, shown = screen.copy_from_bbox(canvas.figure.bbox), -1
    for index, travellers, _ in timeline.frames():
        if index != shown:
            shown = index
            timeline.apply(timeline.steps[index].changes)
            timeline.say(timeline.steps[index].caption)
            front = sorted((artist for part in travellers for artist in canvas.parts[part]), key=lambda a: a.zorder)
            screen.restore_region(background)
            draw(artist for artist in upper if artist not in front)
            resting = screen.copy_from_bbox(canvas.figure.bbox)
        screen.restore_region(resting)
        timeline.apply(travellers)
        draw(front)
        yield _grab(screen)


def gif(timeline: Timeline) -> bytes:
    """The whole timeline, with a pause on each step that is long enough to read its caption."""
    if len(timeline.steps) - 1 > MOST_STEPS:
        raise ValueError(
            f"That is more than {MOST_STEPS:,} moves, which is all that a GIF holds. "
            "Try 10 disks or fewer, or save it as .html."
        )
    pauses = [max(PAUSE_MS, 30 * len(step.caption) - 800) for step in timeline.steps[:-1]] + [END_MS]
    times = [pauses[index] if arrived else FRAME_MS for index, _, arrived in timeline.frames()]
    written, screen = BytesIO(), timeline.canvas.figure.canvas
    with rendering():
        samples = []
        for index in dict.fromkeys([timeline.still, len(timeline.steps) // 3, len(timeline.steps) - 1]):
            timeline.pose(index)
            screen.draw()
            samples.append(_grab(screen))
        colours = palette_of(*samples)
        frames = (picture.quantize(palette=colours, dither=Image.Dither.NONE) for picture in _pictures(timeline))
        next(frames).save(written, "gif", save_all=True, append_images=frames, duration=times, loop=0, optimize=False)
    return written.getvalue()
