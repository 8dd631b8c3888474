"""Make each page's download button give the plain notebook, with this build's numbers."""

from pathlib import Path

from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util import logging

from bayesbook.publish import wheel
from bayesbook.publish.book import Book
from bayesbook.publish.notebooks import as_bytes
from bayesbook.publish.plain.notebook import Converter, Destination
from bayesbook.publish.site.execution import executed_notebook


def _with_still_explorers(notebook: NotebookNode) -> NotebookNode:
    """An explorer's HTML works only on the site, so its picture stands alone."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "data-explorer=" in output.get("data", {}).get("text/html", ""):
                del output.data["text/html"]
    return notebook


def readers_notebooks(app: Sphinx, destination: Destination) -> dict[str, bytes]:
    """The pages that make notebooks, by file name."""
    converter = Converter(Book(Path(app.srcdir), Path(app.srcdir)), destination)
    notebooks = {}
    for page in converter.pages:
        executed = None
        if page.suffix == ".ipynb":
            if not (executed := executed_notebook(f"chapters/{page.stem}")):
                continue
            executed = _with_still_explorers(executed)
        try:
            notebooks[f"{page.stem}.ipynb"] = as_bytes(converter.convert(page, executed))
        except ValueError as problem:
            logging.getLogger(__name__).warning(f"no notebook for readers: {problem}")
    return notebooks


def _write_downloads(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    notebooks = readers_notebooks(app, "download")
    for download in Path(app.outdir, "_sources", "chapters").glob("*.ipynb"):
        download.unlink()  # Sphinx's copy of the source, with stored outputs
        if download.name in notebooks:
            download.write_bytes(notebooks[download.name])


def _fill_menu(app: Sphinx, page: str, template: str, context: dict, doctree: object) -> None:
    for group in context.get("header_buttons", []):
        for place, button in enumerate(group.get("buttons", [])):
            if button.get("text") == ".ipynb":
                button.update(text="Notebook", tooltip="Notebook for Jupyter, VS Code or Colab")
                package = {
                    "text": "Package",
                    "tooltip": "What the notebook needs installed",
                    "url": context["pathto"](f"{wheel.FOLDER}/{wheel.name()}", 1),
                    "label": "download-package-button",
                }
                group["buttons"].insert(place + 1, button | package)


def connect(app: Sphinx) -> None:
    app.connect("html-page-context", _fill_menu, priority=600)
    app.connect("build-finished", _write_downloads, priority=400)
