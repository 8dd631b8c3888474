"""Make each page's download button give the plain notebook, with this build's numbers."""

from pathlib import Path

from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util import logging

from bayesbook.publish.book import Book
from bayesbook.publish.notebooks import as_bytes
from bayesbook.publish.plain.notebook import Converter
from bayesbook.publish.site.execution import executed_notebook


def _with_still_explorers(notebook: NotebookNode) -> NotebookNode:
    """An explorer's HTML works only on the site, so its picture stands alone."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "data-explorer=" in output.get("data", {}).get("text/html", ""):
                del output.data["text/html"]
    return notebook


def _write_notebooks(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    book = Book(Path(app.srcdir), Path(app.srcdir))
    converter = Converter(book)
    for page in converter.pages:
        if page.suffix == ".ipynb":
            download = Path(app.outdir, "_sources", page.relative_to(book.source))
            download.unlink(missing_ok=True)  # Sphinx's copy of the source, with stored outputs
            if executed := executed_notebook(f"chapters/{page.stem}"):
                try:
                    notebook = converter.convert(page, _with_still_explorers(executed))
                except ValueError as problem:
                    logging.getLogger(__name__).warning(f"no notebook to download: {problem}")
                else:
                    download.write_bytes(as_bytes(notebook))


def _name_button(app: Sphinx, page: str, template: str, context: dict, doctree: object) -> None:
    for group in context.get("header_buttons", []):
        for button in group.get("buttons", []):
            if button.get("text") == ".ipynb":
                button.update(text="Notebook", tooltip="Notebook for Jupyter, VS Code or Colab")


def connect(app: Sphinx) -> None:
    app.connect("html-page-context", _name_button, priority=600)
    app.connect("build-finished", _write_notebooks, priority=400)
