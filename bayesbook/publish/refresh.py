"""Run notebooks and store their outputs, the same bytes every time."""

import os
import re
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from bayesbook.publish.markup import expressions
from bayesbook.publish.notebooks import METADATA, PrivateKernel, as_bytes, read_page, settle
from lib.files import write_whole

CELL_SECONDS = 600
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def _evaluate(client: NotebookClient, expression: str) -> dict:
    """One entry of `user_expressions`, the cell metadata that jupyterlab-myst shows."""
    assert client.kc is not None
    request = client.kc.execute("", silent=True, user_expressions={"value": expression})
    reply = client.wait_for_reply(request)
    assert reply is not None
    result = reply["content"]["user_expressions"]["value"]
    if result["status"] != "ok":
        raise ValueError(f"{{eval}}`{expression}` raised {result['ename']}: {result['evalue']}")
    return {"expression": expression, "result": result}


def _run_cell(client: NotebookClient, cell: NotebookNode, index: int) -> None:
    if cell.cell_type == "markdown":
        cell.metadata.pop("user_expressions", None)
        if values := [_evaluate(client, text) for text in expressions(cell.source)]:
            cell.metadata.user_expressions = values
    elif cell.cell_type == "code":
        client.execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
        for output in cell.outputs:
            if output.get("name") == "stderr":
                raise ValueError(f"it wrote to stderr:\n{output.text}")


def executed(path: Path) -> NotebookNode:
    """The notebook after a run from top to bottom, less whatever differs between runs."""
    notebook = read_page(path)
    notebook.metadata.update(METADATA)
    client = NotebookClient(
        notebook,
        kernel_manager_class=PrivateKernel,
        timeout=CELL_SECONDS,
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    )
    with client.setup_kernel(stderr=subprocess.DEVNULL):
        for index, cell in enumerate(notebook.cells):
            try:
                _run_cell(client, cell, index)
            except (ValueError, CellExecutionError, CellTimeoutError, DeadKernelError) as error:
                reason = COLOUR_CODE.sub("", str(error))
                raise ValueError(f"{path.name}, cell {index + 1}: {reason}") from error
    settle(notebook)
    return notebook


def refresh(path: Path) -> bool:
    """Store a fresh run and say whether the file changed. A failed run changes nothing."""
    if path.suffix != ".ipynb":
        raise ValueError(f"{path.name} is not a notebook, so it has nothing to refresh")
    before = path.read_bytes()
    after = as_bytes(executed(path))
    if path.read_bytes() != before:
        raise ValueError(f"{path.name} was edited while it ran, so it was left as it is")
    if after != before:
        write_whole(path, after)
    return after != before


def refresh_all(paths: Sequence[Path]) -> None:
    def attempt(path: Path) -> str | None:
        try:
            print(f"{path.name}: {'refreshed' if refresh(path) else 'unchanged'}", flush=True)
        except ValueError as error:
            return str(error)
        return None

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = [failure for failure in pool.map(attempt, dict.fromkeys(paths)) if failure]
    if failures:
        raise ValueError("\n\n".join(failures))
