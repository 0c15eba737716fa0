"""A canvas as one inline SVG. It has no ids and no style sheet, so any number can share a page."""

import re
from io import BytesIO
from xml.etree import ElementTree

from .canvas import Canvas
from .display import rendering

_SANS = "'DejaVu Sans',Verdana,sans-serif"
_MONO = "'DejaVu Sans Mono',Menlo,Consolas,monospace"


def svg(canvas: Canvas, height: float, description: str) -> str:
    """The top of the canvas, down to `height`. Each part's shapes carry its name as data-part."""
    for name, artists in canvas.parts.items():
        for artist in artists:
            artist.set_gid(f"part:{name}")
    written = BytesIO()
    with rendering():
        canvas.figure.savefig(written, format="svg", transparent=True)
    style = f"font-family:{_SANS};stroke-linejoin:round;text-rendering:geometricPrecision;display:block;width:100%"
    view = f"0 0 {canvas.width:g} {height:g}"
    root = ElementTree.Element("svg", {"viewBox": view, "role": "img", "aria-label": description, "style": style})
    for group in ElementTree.fromstring(written.getvalue()).iterfind(".//{*}g[@id='axes_1']/{*}g"):
        name = group.get("id", "")
        parent = ElementTree.SubElement(root, "g", {"data-part": name[5:]}) if name.startswith("part:") else root
        for shape in group:
            kept = {key: value for key, value in shape.items() if key in ("d", "x", "y")}
            kept = {key: re.sub(r"(?<=\.\d)\d+|\s+(?=[A-z])|(?<=[A-z])\s+", "", value) for key, value in kept.items()}
            copy = ElementTree.SubElement(
                parent, shape.tag.partition("}")[2], kept, style=_short(shape.get("style", ""))
            )
            copy.text = shape.text
            if shape.text:  # a browser would drop the indentation; on <text> this setting is not inherited
                copy.set("style", f"white-space:pre;{copy.get('style')}")
    return ElementTree.tostring(root, encoding="unicode")


def _short(style: str) -> str:
    """The style without matplotlib's list of this machine's fonts."""
    family = f"font-family:{_MONO};" if "Mono" in style else ""
    style = re.sub(r"font: (\d+ )?([\d.]+px)[^;]*", lambda m: f"font-weight:{m[1] or 400};font-size:{m[2]}", style)
    return family + re.sub(r"(font-family|stroke-linejoin):[^;]*;?| (?=\S*[a-z#\d])(?<=[:;] )", "", style)
