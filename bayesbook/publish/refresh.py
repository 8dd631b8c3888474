"""Run notebooks and store their outputs, the same bytes every time."""

from collections.abc import Sequence
from pathlib import Path

from bayesbook.publish.execution import kernel_pool, run
from bayesbook.publish.notebooks import as_bytes
from lib.files import write_whole


def refresh(path: Path) -> bool:
    """Store a fresh run and say whether the file changed. A failed run changes nothing."""
    if path.suffix != ".ipynb":
        raise ValueError(f"{path.name} is not a notebook, so it has nothing to refresh")
    before = path.read_bytes()
    after = as_bytes(run(path).checked())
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

    with kernel_pool() as pool:
        failures = [failure for failure in pool.imap(attempt, dict.fromkeys(paths)) if failure]
    if failures:
        raise ValueError("\n\n".join(failures))
