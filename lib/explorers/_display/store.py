"""Where a build keeps its explorers' files. The build empties it whenever ``lib`` changes."""

import hashlib
import sys
from pathlib import Path

from lib.explorers import catalogue, names
from lib.explorers._display import states
from lib.explorers.explorer import Explorer
from lib.files import write_whole

VERSION_FILE = "version.txt"


def _catalogue_name(explorer: Explorer) -> str | None:
    for name in names():
        if getattr(sys.modules.get(f"{catalogue.__name__}.{name}"), "explorer", None) is explorer:
            return name
    return None


def save(explorer: Explorer, store: Path) -> tuple[str, str]:
    """See that the store holds the explorer's files. Return their folder's name and their hash."""
    name = _catalogue_name(explorer)
    if name and (store / name / VERSION_FILE).exists():
        return name, (store / name / VERSION_FILE).read_text(encoding="utf-8")
    # One that a notebook defines can depend on any of its cells, so it is computed every time.
    files = states.scripts(explorer)
    version = hashlib.sha256("".join(files.values()).encode()).hexdigest()[:12]
    name = name or f"cell-{version}"
    # The version comes last, so that an interrupted build is not taken for a finished one.
    for file, text in (files | {VERSION_FILE: version}).items():
        write_whole(store / name / file, text)
    return name, version
