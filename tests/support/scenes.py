"""What a scene's page holds, read without a browser."""

import json
from xml.etree import ElementTree


def player(scene):
    """What the scene's page hands to its script: the drawing, and the steps that change it."""
    html = scene.to_html()
    data, _ = json.JSONDecoder().raw_decode(html, html.rindex('{"svg":'))
    return data


def drawn_parts(scene):
    """Each named shape of the drawing, as the name of its part and its element."""
    drawing = ElementTree.fromstring(player(scene)["svg"])
    return [(group.get("data-part"), group[0]) for group in drawing.iter() if group.get("data-part")]


def looks(scene):
    """For each step, all that has been set on each part."""
    now = {}
    for _, changes, *_ in player(scene)["steps"]:
        now = now | {part: now.get(part, {}) | look for part, look in changes.items()}
        yield now
