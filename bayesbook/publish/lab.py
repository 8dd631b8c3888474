"""The reader's own copy of the chapters, in JupyterLab."""

from pathlib import Path

from bayesbook.publish.book import PACKAGE, Book
from bayesbook.publish.execution import kernel_pool, run
from bayesbook.publish.notebooks import as_bytes
from bayesbook.publish.plain.notebook import Converter
from lib.files import write_whole


def working_copy(book: Book, folder: Path) -> tuple[list[Path], list[Path], list[str]]:
    """Add the notebooks that `folder` lacks. Return those added, those kept, and any problems."""
    if folder.resolve() == book.chapters.resolve():
        raise ValueError("that folder holds the book's own sources: choose another")
    converter = Converter(book)
    # A checkout may have changed since its results were stored. An installed book has not.
    installed = book.source.is_relative_to(PACKAGE)

    def add(page: Path, copy: Path) -> str | None:
        try:
            if installed or page.suffix != ".ipynb":
                notebook = converter.convert(page)
            else:
                print(f"Running {page.name}\n", end="", flush=True)
                notebook = converter.convert(page, run(page).checked())
        except ValueError as error:
            return str(error)
        if not copy.exists():  # its reader may have made one meanwhile
            write_whole(copy, as_bytes(notebook))
        return None

    pages = {folder / f"{page.stem}.ipynb": page for page in converter.pages}
    kept = [copy for copy in pages if copy.exists()]
    missing = [copy for copy in pages if copy not in kept]
    with kernel_pool() as pool:
        problems = list(filter(None, pool.imap(lambda copy: add(pages[copy], copy), missing)))
    return [copy for copy in missing if copy.exists()], kept, problems


def _without_myst(handler: object, page_config: dict) -> dict:
    """jupyterlab-myst would put a number of its own beside each of the book's equations."""
    extensions = page_config["federated_extensions"]
    kept = [extension for extension in extensions if extension["name"] != "jupyterlab-myst"]
    return {**page_config, "federated_extensions": kept}


def open_lab(folder: Path, *, port: int | None, browser: bool) -> None:
    from jupyterlab.labapp import LabApp

    arguments = [f"--ServerApp.root_dir={folder}"]
    arguments += [] if port is None else [f"--port={port}"]
    arguments += [] if browser else ["--no-browser"]
    server = LabApp.initialize_server(arguments)
    server.web_app.settings["page_config_hook"] = _without_myst
    server.start()
