"""Run Sphinx as `jupyter-book build` does, so that the two give the same site."""

from pathlib import Path
from typing import Any

from jupyter_book.sphinx import build_sphinx

from bayesbook.publish.book import Book


def run_sphinx(
    book: Book, builder: str = "html", settings: dict | None = None, **options: Any
) -> bool:
    """Build into _build/`builder` and say whether all went well. `settings` beat _config.yml."""
    status = build_sphinx(
        book.source,
        book.build / builder,
        builder=builder,
        noconfig=True,
        path_config=book.source / "_config.yml",
        confoverrides={
            "external_toc_path": (book.source / "_toc.yml").as_posix(),
            "latex_individualpages": False,
            **(settings or {}),
        },
        **options,
    )
    return status == 0


def build(book: Book, builder: str = "html", *, pyodide: Path | None = None) -> Path:
    """Build with every warning an error, and return the folder that was written."""
    settings = {"pyodide_folder": str(pyodide.resolve())} if pyodide else {}
    if not run_sphinx(book, builder, settings, warningiserror=True, keep_going=True):
        raise ValueError("the build failed: see the warnings and errors above")
    return book.build / builder
