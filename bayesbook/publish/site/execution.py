"""How a chapter runs during a build: every cell in order, and each {eval} where it stands."""

import json
from pathlib import Path

from docutils import nodes
from myst_nb.core.execute.inline import ModifiedNotebookClient
from myst_nb.core.variables import RetrievalError
from myst_nb.ext.eval import eval_warning, retrieve_eval_data
from myst_nb.ext.utils import RoleBase
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bayesbook.publish.markup import as_prose
from bayesbook.publish.notebooks import PrivateKernel


def is_notebook(env: BuildEnvironment, docname: str) -> bool:
    return str(env.doc2path(docname)).endswith(".ipynb")


def executed_notebook(app: Sphinx, docname: str) -> Path:
    """Where MyST-NB keeps the last run of a page."""
    folder = app.env.mystnb_config.output_folder  # type: ignore[attr-defined]
    return Path(folder, f"{docname}.ipynb")


def _run_removed_cells(app: Sphinx, docname: str, source: list[str]) -> None:
    """MyST-NB runs a removed cell only when it reaches a later, shown one.

    That is too late for an {eval} between them, and never for a chapter's last assertions.
    A cell with its input and output removed looks the same, and runs in its turn.
    """
    if not is_notebook(app.env, docname):
        return
    notebook = json.loads(source[0])
    for cell in notebook["cells"]:
        tags = cell["metadata"].get("tags", [])
        if cell["cell_type"] == "code" and "remove-cell" in tags:
            tags.remove("remove-cell")
            tags += ["remove-input", "remove-output"]
    source[0] = json.dumps(notebook)


class _Eval(RoleBase):
    """{eval} as plain text. The values go into the executed notebook, for its download."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        expression = self.text.replace("\n", " ").strip()
        client = (
            self.document.get("nb_renderer") and self.document["nb_renderer"].renderer.nb_client
        )
        if getattr(client, "_cell_error", None):
            return [], []  # a cell above failed, and that is the one thing to report
        known = client.notebook.metadata.get("known", {}) if client else {}  # see reruns.py
        try:
            shown = known[expression] if expression in known else self._ask_kernel(expression)
        except (RetrievalError, KeyError) as error:
            return [], [eval_warning(f"{expression}: {error}", self.document, self.line)]
        client.notebook.metadata.setdefault("evaluated", {}).setdefault(expression, []).append(
            shown
        )
        return [nodes.inline(shown, as_prose(shown), classes=["computed"])], []

    def _ask_kernel(self, expression: str) -> str:
        return retrieve_eval_data(self.document, expression)[-1].data["text/plain"]


def connect(app: Sphinx) -> None:
    # MyST-NB has no setting for this.
    ModifiedNotebookClient._kernel_manager_class_default = lambda _: PrivateKernel
    # MyST-NB's own merging leaves the later pieces in the executed notebook a second time.
    ModifiedNotebookClient.coalesce_streams = True
    app.add_role("eval", _Eval(), override=True)
    app.connect("source-read", _run_removed_cells)
