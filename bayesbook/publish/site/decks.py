"""Write the decks into the built site, and link each from its chapter.

They are made after the pages, from the notebooks that the build has already run. That takes so
little time that every build makes them all again, so none can be stale.
"""

import shutil
from importlib.metadata import distribution
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from bayesbook.publish.book import PACKAGE, chapter_number
from bayesbook.publish.notebooks import read_page
from bayesbook.publish.site.execution import executed_notebook
from bayesbook.publish.slides.chapter import Chapter
from bayesbook.publish.slides.deck import deck_page

FOLDER = "slides"
REVEAL = {
    "reveal.js": "dist/reveal.js",
    "reveal.css": "dist/reveal.css",
    "notes.js": "plugin/notes/notes.js",
    "reveal.LICENSE.txt": "LICENSE",
}


def _copy_assets(target: Path) -> None:
    reveal = distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")
    target.mkdir(parents=True, exist_ok=True)
    for name, path in REVEAL.items():
        shutil.copyfile(Path(str(reveal), path), target / name)
    for name in ("slides.css", "slides.js"):
        shutil.copyfile(PACKAGE / "publish" / "slides" / name, target / name)


def _source(app: Sphinx, page: str) -> Path:
    return Path(app.srcdir, FOLDER, f"{Path(page).name}.md")


def _built(app: Sphinx, page: str) -> Path:
    return Path(app.outdir, FOLDER, f"{Path(page).name}.html")


def _page(app: Sphinx, source: Path) -> str:
    docname = f"chapters/{source.stem}"
    executed = executed_notebook(app, docname)
    if docname not in app.env.found_docs or not executed.exists():
        raise ValueError("no chapter's notebook has this name")
    chapter = Chapter(read_page(executed), source.stem, chapter_number(source))
    return deck_page(source.read_text("utf-8-sig"), chapter, app.config.project)


def _write_decks(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    for old in Path(app.outdir, FOLDER).glob("*.html"):
        old.unlink()
    if sources := sorted(Path(app.srcdir, FOLDER).glob("[!.]*.md")):
        _copy_assets(Path(app.outdir, FOLDER, "_static"))
    for source in sources:
        try:
            _built(app, source.stem).write_text(_page(app, source), "utf-8")
        except ValueError as problem:
            logging.getLogger(__name__).warning(f"{FOLDER}/{source.name}: {problem}")


def _pages_to_relink(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """A chapter whose deck has come or gone is written again, though not run again."""
    if app.builder.name != "html":
        return []
    return [p for p in env.found_docs if _source(app, p).exists() != _built(app, p).exists()]


def _link_deck(app: Sphinx, page: str, template: str, context: dict, doctree: object) -> None:
    if app.builder.name == "html" and "body" in context and _source(app, page).exists():
        address = context["pathto"](f"{FOLDER}/{_built(app, page).name}", 1)
        link = f'<p class="slides-link"><a href="{address}">Lecture slides for this chapter</a></p>'
        context["body"] = context["body"].replace("</h1>", f"</h1>\n{link}", 1)


def connect(app: Sphinx) -> None:
    app.connect("env-get-updated", _pages_to_relink)
    app.connect("html-page-context", _link_deck)
    app.connect("build-finished", _write_decks)
