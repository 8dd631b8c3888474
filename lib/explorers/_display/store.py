"""Write an explorer's files into the site that is being built."""

import hashlib
import sys
from importlib.metadata import version
from pathlib import Path

from lib.explorers._display import states
from lib.explorers._display.assets import static, vega_script
from lib.explorers._display.protocol import Displayable
from lib.files import write_whole

CATALOGUE = "lib.explorers.catalogue."


def _catalogue_name(explorer: Displayable) -> str | None:
    for name, module in list(sys.modules.items()):
        if name.startswith(CATALOGUE) and getattr(module, "explorer", None) is explorer:
            return name.removeprefix(CATALOGUE)
    return None


def _shared_files() -> dict[str, str]:
    script = static("figure.js", "grid.js", "page.js")
    credit = f"vega.js is Vega and Vega-Lite, bundled by vl-convert {version('vl-convert-python')}."
    return {
        "explorers.js": f'(() => {{\n"use strict";\n{script}}})();\n',
        "explorers.css": static("explorers.css", "page.css"),
        "vega.js": vega_script(),
        "vega.LICENSE.txt": f"{credit}\n\n{static('vega.LICENSE.txt')}",
    }


def save(explorer: Displayable, store: Path) -> tuple[str, str]:
    """Compute and write all the explorer's states. Return their folder's name and their hash."""
    files = states.scripts(explorer)
    digest = hashlib.sha256("".join(files.values()).encode()).hexdigest()[:12]
    name = _catalogue_name(explorer) or f"cell-{digest}"
    for file, text in files.items():
        write_whole(store / name / file, text)
    for file, text in _shared_files().items():
        if not (store / file).exists():
            write_whole(store / file, text)
    return name, digest
