"""A timeline as HTML: a still, and a script that swaps it for the player.

An untrusted notebook strips scripts and SVG but keeps an <img>, so everything else travels inside
the script.
"""

import json
import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from ..drawing.display import NO_MATH
from ..messages import tr
from .timeline import Timeline

ASKS = "hanoi-asks"  # the class of a scene that has questions


@cache
def _asset(name: str) -> str:
    """A file of the player's, without its comments and indentation: every scene carries a copy."""
    text = Path(__file__).with_name(name).read_text(encoding="utf-8")
    return re.sub(r"^\s*(//.*|/\*.*\*/)?\n|^ +", "", text, flags=re.MULTILINE)


def _words() -> dict[str, object]:
    """What the player says. Each pair of buttons has a label, and a name for each direction."""
    return {
        "player": tr("Animation. Space plays; the arrow keys step."),
        "play": tr("Play"),
        "pause": tr("Pause"),
        "playOrPause": tr("Play or pause"),
        "position": tr("Position"),
        "speed": tr("Speed"),
        "stepOf": tr("Step {step} of {last}"),
        "step": [tr("Step"), tr("Step back"), tr("Step forward")],
        "M": [tr("Move"), tr("Move back"), tr("Move forward")],
        "O": [tr("Over call"), tr("Over call back"), tr("Over call forward")],
    }


def _vote_words() -> dict[str, object]:
    return {
        "player": tr("Questions. The arrow keys step, and the letter keys answer."),
        "choices": tr("Choices"),
        "yes": tr("Yes."),
        "answerFirst": tr("Choose an answer first."),
        "score": tr("Right at the first try: {right} of {count}."),
        "again": tr("Start again"),
    }


def page(timeline: Timeline, still: str) -> str:
    """One <div> that needs no kernel and no network."""
    votes = timeline.votes
    parts = ["player", "votes"] if votes else ["player"]
    scene: dict[str, object] = {
        "svg": timeline.picture.to_svg(),
        "css": "".join(_asset(f"{part}.css") for part in parts),
        "steps": [
            [step.caption, step.changes, *filter(None, [step.lifts])] for step in timeline.steps
        ],
        "jumps": timeline.jumps,
        "links": timeline.links,
        "words": _words(),
    }
    if votes:
        scene |= {"votes": votes, "words": _words() | _vote_words()}
    key = scene["key"] = sha256(json.dumps(scene).encode()).hexdigest()[:12]
    data = json.dumps(scene, ensure_ascii=False, separators=(",", ":"))
    data = re.sub(r"<(?=/?script|!--)", r"\\u003c", data, flags=re.IGNORECASE)
    code = "".join(_asset(f"{part}.js") for part in parts)
    script = f"<script>(scene => {{{code}}})({data})</script>"
    kind = f"hanoi-scene {ASKS}" if votes else "hanoi-scene"
    return f'<div class="{kind} {NO_MATH}" data-scene="{key}">{still}{script}</div>'
