"""Still pictures of an explorer, for print and for a notebook that has not been run."""

import base64
import io
import json
import re
from collections.abc import Mapping
from hashlib import sha256
from typing import Any
from unicodedata import normalize

import vl_convert
from PIL import Image

from lib.explorers._display.assets import cached, vega_version
from lib.explorers._display.protocol import Displayable
from lib.explorers._display.specs import table_names
from lib.explorers.charts import WIDE
from lib.explorers.frame import Frame

SCALE = 1.5
WHITE_BACKGROUND = '<rect width="100%" height="100%" fill="white"/>'
SUBSCRIPT = re.compile("[₀-ₜ]+(?![^<]*>)")  # in text, and not inside a tag


def svg(panel: dict[str, Any], frame: Frame) -> str:
    """Draw one panel. The renderer is slow to start, so it is cached by a hash of its input."""
    tables = {name: frame.rows(name) for name in sorted(table_names(panel))}
    spec = json.dumps(panel | {"datasets": panel.get("datasets", {}) | tables})
    name = f"stills/{sha256(spec.encode()).hexdigest()}-{vega_version()}.svg"
    return cached(name, lambda: vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]))


def _as_tspan(subscript: re.Match[str]) -> str:
    return f'<tspan baseline-shift="-20%" font-size="70%">{normalize("NFKC", subscript[0])}</tspan>'


def _picture(panel: dict[str, Any], frame: Frame) -> Image.Image:
    # The renderer's font lacks subscripts, and one of them would put a whole label in another.
    drawing = SUBSCRIPT.sub(_as_tspan, svg(panel, frame))
    drawing = drawing.replace(">", f">{WHITE_BACKGROUND}", 1)  # quicker than drawing it again
    return Image.open(io.BytesIO(vl_convert.svg_to_png(drawing, scale=SCALE)))


def png(panels: list[dict[str, Any]], frame: Frame, title: str, notes: list[str]) -> Image.Image:
    """Draw all the panels under a heading, in rows as the page would."""
    heading = {
        "title": {"text": title, "subtitle": notes, "fontSize": 15, "limit": WIDE - 20},
        "data": {"values": []},
        "mark": "point",
        "width": WIDE,
        "height": 1,
        **{key: panels[0][key] for key in ("config", "autosize", "padding")},
    }
    pictures = [_picture(panel, frame) for panel in [heading, *panels]]
    width = max(picture.width for picture in pictures)
    sheet = Image.new("RGB", (width, sum(picture.height for picture in pictures)), "white")
    left = top = bottom = 0
    for picture in pictures:
        if left + picture.width > width:
            left, top = 0, bottom
        sheet.paste(picture, (left, top))
        left, bottom = left + picture.width, max(bottom, top + picture.height)
    # A palette makes the stored notebook a third of the size.
    return sheet.crop((0, 0, width, bottom)).quantize(128, Image.Quantize.MAXCOVERAGE)


def output(explorer: Displayable, start: Mapping[str, Any]) -> tuple[dict, dict]:
    """The data and metadata of the picture that stands for an explorer in a stored notebook."""
    still = {**explorer.still, **start}
    notes = [explorer.describe(**still), "This is a still picture. Run the cell to explore."]
    picture = png(explorer.panels, explorer.frame(**still), explorer.title, notes)
    picture.save(file := io.BytesIO(), "png", optimize=True)
    data = {"image/png": base64.b64encode(file.getvalue()).decode()}
    return data, {"image/png": {"width": round(picture.width / SCALE)}}
