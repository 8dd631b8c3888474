"""The only places where the build goes past a library's public interface.

Each says which versions it is for. tests/publish/test_patches.py fails when one stops applying.
"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the base install has no Sphinx
    from sphinx.application import Sphinx

# Sphinx 7, which Jupyter Book 1 requires. A search result quotes the page's raw text, TeX and
# hidden table of contents included, and the only setting is to quote nothing.
SEARCH_SUMMARIES = r"""
document.addEventListener("DOMContentLoaded", () => {
  Search.htmlToText = (html, anchor) => {
    const article = new DOMParser().parseFromString(html, "text/html").querySelector("article");
    article.querySelectorAll(".headerlink, .explorer, script, style").forEach((e) => e.remove());
    for (const formula of article.querySelectorAll(".math")) {
      formula.textContent = formula.textContent.match(/^\\\(([^\\_^]*)\\\)$/)?.[1] ?? "…";
    }
    const found = anchor && article.ownerDocument.getElementById(anchor.slice(1));
    return (found?.closest?.("p, dl, section") ?? article).textContent;
  };
});
"""


def start_afresh(app: "Sphinx", outdir: Path) -> None:
    """Sphinx 7 lets only its caller, and no extension, ask for a new environment or output folder.

    A plain `jupyter-book build` asks for neither. Call this before the builder is made.
    """
    Path(app.doctreedir, "environment.pickle").unlink(missing_ok=True)
    app.outdir = type(app.outdir)(outdir)


def skip_iri_checker() -> None:
    """jsonschema 4.25 and later 4.x load this optional package, and do without it if they cannot.

    It takes most of a second in each process, and neither nbformat nor Altair checks IRIs.
    """
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
