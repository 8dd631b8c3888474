"""Make each page's download button give the plain notebook, with this build's numbers."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util import logging

from bayesbook.publish.book import Book
from bayesbook.publish.markup import expressions
from bayesbook.publish.notebooks import as_bytes, read_page
from bayesbook.publish.plain.notebook import Converter
from bayesbook.publish.site.execution import executed_notebook


def _with_fresh_values(notebook: NotebookNode) -> NotebookNode:
    """Replace each stored {eval} value by the one that the page shows."""
    evaluated = notebook.metadata.get("evaluated", {})
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.metadata.user_expressions = [
                nbformat.from_dict(
                    {"expression": text, "result": {"data": {"text/plain": evaluated[text].pop(0)}}}
                )
                for text in expressions(cell.source)
                if evaluated.get(text)
            ]
    return notebook


def _with_still_explorers(notebook: NotebookNode, stored: NotebookNode) -> NotebookNode:
    """An explorer's HTML works only on the site. Its stored picture serves, if still true."""
    stills = {
        output.data.get("text/plain"): output
        for cell in stored.cells
        for output in cell.get("outputs", [])
        if "data" in output
    }
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "data-explorer=" in output.get("data", {}).get("text/html", ""):
                del output.data["text/html"]
                output.update(stills.get(output.data["text/plain"], {}))
    return notebook


def _write_notebooks(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    book = Book(Path(app.srcdir), Path(app.srcdir))
    converter = Converter(book)
    for page in converter.pages:
        name = page.relative_to(book.source)
        if page.suffix == ".ipynb":
            fresh = _with_fresh_values(read_page(executed_notebook(app, f"chapters/{page.stem}")))
            try:
                notebook = converter.convert(page, _with_still_explorers(fresh, read_page(page)))
            except ValueError as problem:
                logging.getLogger(__name__).warning(f"no notebook to download: {problem}")
            else:
                (Path(app.outdir) / "_sources" / name).write_bytes(as_bytes(notebook))


def _name_button(app: Sphinx, page: str, template: str, context: dict, doctree: object) -> None:
    for group in context.get("header_buttons", []):
        for button in group.get("buttons", []):
            if button.get("text") == ".ipynb":
                button.update(text="Notebook", tooltip="Notebook for Jupyter, VS Code or Colab")


def connect(app: Sphinx) -> None:
    app.connect("html-page-context", _name_button, priority=600)
    app.connect("build-finished", _write_notebooks, priority=400)
