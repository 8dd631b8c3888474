"""Make explorers work on the built site.

While a chapter runs, each explorer writes its states and scripts into the site, and outputs plain
HTML. Any page of any HTML builder that holds such HTML loads the scripts.
"""

import os
from pathlib import Path

from sphinx.application import Sphinx

from lib.explorers.explorer import STORE_VARIABLE

FOLDER = "explorers"


def _open_store(app: Sphinx) -> None:
    os.environ[STORE_VARIABLE] = str(Path(app.outdir, "_static", FOLDER))  # kernels inherit this


def _close_store(app: Sphinx, error: Exception | None) -> None:
    os.environ.pop(STORE_VARIABLE, None)


def _load_scripts(app: Sphinx, page: str, template: str, context: dict, doctree: object) -> None:
    if ' data-explorer="' in context.get("body", ""):
        app.add_css_file(f"{FOLDER}/explorers.css", priority=950)
        app.add_js_file(f"{FOLDER}/explorers.js", loading_method="defer")


def connect(app: Sphinx) -> None:
    app.connect("builder-inited", _open_store)
    app.connect("build-finished", _close_store)
    app.connect("html-page-context", _load_scripts)
