"""Make explorers work on the built site.

While a chapter runs, each explorer stores its states beside the doctrees and outputs plain HTML.
Any page of any HTML builder that holds such HTML gets the scripts and the states.
"""

import os
import re
import shutil
from importlib.metadata import version
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bayesbook.publish.site.digests import library_digest
from lib.explorers._display.assets import static, vega_script
from lib.explorers.explorer import STORE_VARIABLE
from lib.files import write_whole

FOLDER = "explorers"
NAMED = re.compile(r'<div class="explorer [^>]* data-explorer="([\w-]+)"')


def _stores(app: Sphinx) -> Path:
    return Path(app.doctreedir) / FOLDER


def _store(app: Sphinx) -> Path:
    """The store for this very `lib`, so that no state outlives the code that computed it."""
    return _stores(app) / app.env.explorer_store  # type: ignore[attr-defined]


def _target(app: Sphinx) -> Path:
    return Path(app.outdir) / "_static" / FOLDER


def _open_store(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    env.explorer_store = library_digest()  # type: ignore[attr-defined]
    for other in _stores(app).glob("*"):
        if other != _store(app):
            shutil.rmtree(other)
    # The chapters' kernels inherit this.
    os.environ[STORE_VARIABLE] = str(_store(app))


def _close_store(app: Sphinx, _: Any) -> None:
    os.environ.pop(STORE_VARIABLE, None)


def _copy_scripts(target: Path) -> None:
    script = static("figure.js", "grid.js", "page.js")
    write_whole(target / "explorers.js", f'(() => {{\n"use strict";\n{script}}})();\n')
    write_whole(target / "explorers.css", static("explorers.css", "page.css"))
    write_whole(target / "vega.js", vega_script())
    write_whole(
        target / "vega.LICENSE.txt",
        f"vega.js is Vega and Vega-Lite, bundled by vl-convert {version('vl-convert-python')}.\n\n"
        + static("vega.LICENSE.txt"),
    )


def _equip_page(app: Sphinx, page: str, template: str, context: dict, doctree: Any) -> None:
    names = set(NAMED.findall(context.get("body", "")))
    if not names:
        return
    target = _target(app)
    _copy_scripts(target)
    for name in names:
        shutil.rmtree(target / name, ignore_errors=True)
        shutil.copytree(_store(app) / name, target / name)
    app.add_css_file(f"{FOLDER}/explorers.css", priority=950)
    app.add_js_file(f"{FOLDER}/explorers.js", loading_method="defer")


def connect(app: Sphinx) -> None:
    app.connect("env-before-read-docs", _open_store)
    app.connect("env-updated", _close_store)
    app.connect("build-finished", _close_store)
    app.connect("html-page-context", _equip_page)
