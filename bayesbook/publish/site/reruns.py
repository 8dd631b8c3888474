"""Run a chapter again only if an edit could change what it computes.

After an edit to the prose alone, the page takes its outputs and {eval} values from its last run.
"""

import json
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.matching import get_matching_files

from bayesbook.publish.markup import expressions
from bayesbook.publish.site import decks
from bayesbook.publish.site.digests import digest
from bayesbook.publish.site.execution import executed_notebook, is_notebook
from bayesbook.publish.site.freshness import Reusable

Notebook = dict[str, Any]


def _code_cells(notebook: Notebook) -> list[dict]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def _count_evals(notebook: Notebook) -> int:
    """Count every mention, so that one which the last run left no value for forces another."""
    return json.dumps(notebook["cells"]).count("{eval")


def _files_in_reach(app: Sphinx) -> list[str]:
    """A chapter may read the files round it. They may be large, so their dates stand for them."""
    names = get_matching_files(app.srcdir, exclude_patterns=app.config.exclude_patterns)
    files = {Path(app.srcdir, name) for name in names}
    files -= {Path(app.env.doc2path(page)) for page in app.env.found_docs}
    files -= set(Path(app.srcdir, decks.FOLDER).glob("*.md"))
    return sorted(f"{f} {f.stat().st_size} {f.stat().st_mtime_ns}" for f in files if f.is_file())


def _stamp(app: Sphinx, notebook: Notebook, code: str) -> str:
    """A hash of all that the kernel is asked, in order, and of what it might read."""
    asked: list[Any] = []
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            # Stored outputs change when a refresh finds that data from elsewhere have.
            asked.append([cell["source"], cell["metadata"].get("tags"), cell["outputs"]])
        else:
            text = "".join(cell["source"])
            asked += [text] if "[^" in text else expressions(text)  # footnotes are evaluated last
    inputs = [asked, _count_evals(notebook), notebook["metadata"], _files_in_reach(app), code]
    return digest([], json.dumps(inputs, sort_keys=True))


def _serves(run: Notebook, notebook: Notebook) -> bool:
    """Did this run have the same inputs, and does it give one value for each {eval}?"""
    values = run["metadata"].get("evaluated", {}).values()
    return (
        run["metadata"].get("inputs") == notebook["metadata"]["inputs"]
        and sum(map(len, values)) == _count_evals(notebook)
        and all(len(set(each)) == 1 for each in values)
    )


def _take_results(run: Notebook, notebook: Notebook) -> None:
    for cell, ran in zip(_code_cells(notebook), _code_cells(run), strict=True):
        cell.update(outputs=ran["outputs"], execution_count=ran["execution_count"])
    evaluated = run["metadata"].pop("evaluated", {})
    notebook["metadata"] = run["metadata"]
    notebook["metadata"]["known"] = {text: values[0] for text, values in evaluated.items()}
    notebook["metadata"].setdefault("mystnb", {})["execution_mode"] = "off"


def _run_or_reuse(app: Sphinx, docname: str, source: list[str]) -> None:
    if not is_notebook(app.env, docname):
        return
    reusable: Reusable = app.env.reusable  # type: ignore[attr-defined]
    notebook, last = json.loads(source[0]), executed_notebook(app, docname)
    notebook["metadata"]["inputs"] = _stamp(app, notebook, reusable.code)
    run = json.loads(last.read_bytes()) if docname in reusable.pages and last.exists() else None
    if run and _serves(run, notebook):
        _take_results(run, notebook)
    elif not app.quiet:
        # Sphinx holds back a worker's log until the worker ends, so this goes round it.
        print(f"\nrunning {docname}", flush=True)
    source[0] = json.dumps(notebook)


def connect(app: Sphinx) -> None:
    app.connect("source-read", _run_or_reuse, priority=600)  # after other changes to the source
