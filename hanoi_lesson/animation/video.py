"""A timeline as frames, drawn by matplotlib: a GIF, or a `FuncAnimation`."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from PIL import Image

from ..drawing.painter import Painter, rendering
from ..drawing.pixels import palette_of
from ..messages import tr
from .timeline import Frame, Timeline

MOST_STEPS = 1024
FRAME_MS = 50
PAUSE_MS = 400
END_MS = 2000


def _grab(screen: Any) -> Image.Image:
    return Image.frombuffer("RGBA", screen.get_width_height(), screen.buffer_rgba()).convert("RGB")


def _pictures(timeline: Timeline, painter: Painter) -> Iterator[Image.Image]:
    """The frames. Only the parts that travel are drawn for each one."""
    screen: Any = painter.figure.canvas

    def artists(parts: Iterable[str | None]) -> list[Artist]:
        found = [pair for part in parts for pair in painter.parts[part]]
        return [artist for _, artist in sorted(found, key=lambda pair: pair[0].z)]

    def draw(chosen: Iterable[Artist]) -> None:
        for artist in chosen:
            painter.ax.draw_artist(artist)

    lowest = min(shape.z for part in timeline.look(0) for shape, _ in painter.parts[part])
    upper = [artist for artist in artists(painter.parts) if artist.zorder >= lowest]
    painter.apply(timeline.look(0))
    for artist in upper:
        artist.set_animated(True)
    screen.draw()
    background = screen.copy_from_bbox(painter.figure.bbox)
    shown = -1
    for index, travellers, _ in timeline.frames():
        if index != shown:
            shown = index
            front = artists(travellers)
            painter.apply(timeline.steps[index].changes | timeline.saying(index))
            screen.restore_region(background)
            draw(artist for artist in upper if artist not in front)
            resting = screen.copy_from_bbox(painter.figure.bbox)
        screen.restore_region(resting)
        painter.apply(travellers)
        draw(front)
        yield _grab(screen)


def gif(timeline: Timeline) -> bytes:
    """The whole timeline, with a pause on each step that is long enough to read its caption."""
    if len(timeline.steps) - 1 > MOST_STEPS:
        raise ValueError(
            tr(
                "That is more than {most_steps:,} moves, which is all that a GIF holds. Try 10"
                " disks or fewer, or save it as .html.",
                most_steps=MOST_STEPS,
            )
        )
    pauses = [max(PAUSE_MS, 30 * len(step.caption) - 800) for step in timeline.steps[:-1]]
    pauses.append(END_MS)
    times = [pauses[frame.step] if frame.arrived else FRAME_MS for frame in timeline.frames()]
    written = BytesIO()
    painter = Painter(timeline.captioned())
    with rendering():
        samples = []
        for index in dict.fromkeys(
            [timeline.still, len(timeline.steps) // 3, len(timeline.steps) - 1]
        ):
            painter.apply(timeline.look(index))
            painter.figure.canvas.draw()
            samples.append(_grab(painter.figure.canvas))
        colours = palette_of(*samples)
        frames = (
            image.quantize(palette=colours, dither=Image.Dither.NONE)
            for image in _pictures(timeline, painter)
        )
        next(frames).save(
            written,
            "gif",
            save_all=True,
            append_images=frames,
            duration=times,
            loop=0,
            optimize=False,
        )
    return written.getvalue()


def func_animation(timeline: Timeline) -> FuncAnimation:
    """Its frames all last as long as each other, so a pause is a frame repeated."""
    frames = [
        frame
        for frame in timeline.frames()
        for _ in range(PAUSE_MS // FRAME_MS if frame.arrived else 1)
    ]
    painter = Painter(timeline.captioned())

    def show(frame: Frame) -> list[Artist]:
        painter.apply(timeline.look(frame.step))
        painter.apply(frame.travellers)
        return []

    show(frames[0])
    return FuncAnimation(painter.figure, show, frames, interval=FRAME_MS)
