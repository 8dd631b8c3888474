"""Writing a file that others may be reading."""

import os
from pathlib import Path


def write_whole(path: Path, content: str | bytes, draft_name: str = "") -> None:
    """Write a file so that neither an interruption nor another process finds half of it.

    A folder's only writer may fix ``draft_name``, so that a killed run's draft is written over.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     write_whole(Path(folder, "tosses.txt"), "HHT")
    ...     Path(folder, "tosses.txt").read_text()
    'HHT'
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(draft_name or f".{path.name}.{os.getpid()}.part")
    draft.write_bytes(content.encode() if isinstance(content, str) else content)
    draft.replace(path)
