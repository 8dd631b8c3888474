"""Pyodide: where readers get it, and which of its packages the book uses."""

import hashlib
import json
import shutil
from collections.abc import Iterable
from pathlib import Path

VERSION = "0.27.7"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
LOCK = "pyodide-lock.json"
CORE = ("pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip")
# By the name that imports each. Only these are fetched when a library imports them: pandas alone
# would otherwise bring in every optional package that it looks for.
ON_IMPORT = {
    "contourpy": "contourpy",
    "IPython": "ipython",
    "matplotlib": "matplotlib",
    "pandas": "pandas",
    "PIL": "pillow",
    "sklearn": "scikit-learn",
}
# What `lib` always needs, and what JupyterLite's kernel loads as it starts.
AT_START = ("scipy", "jedi", "micropip", "ssl")
ADVICE = f"Unpack Pyodide's full release, pyodide-{VERSION}.tar.bz2, and name that folder."


def _with_dependencies(names: Iterable[str], packages: dict[str, dict]) -> dict[str, dict]:
    found, waiting = {}, list(names)
    while waiting:
        name = waiting.pop().lower().replace("_", "-")
        if name not in found:
            found[name] = packages[name]
            waiting += found[name]["depends"]
    return dict(sorted(found.items()))


def read_lock(folder: Path) -> dict:
    """The lock file of the Pyodide in a folder, cut down to the packages that the book uses."""
    try:
        lock = json.loads((folder / LOCK).read_bytes())
        if (version := lock["info"]["version"]) == VERSION:
            used = _with_dependencies([*AT_START, *ON_IMPORT.values()], lock["packages"])
            return {**lock, "packages": used}
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{folder} has no usable {LOCK}. {ADVICE}") from error
    raise ValueError(f"{folder} holds Pyodide {version}, and the book needs {VERSION}. {ADVICE}")


def checked_files(folder: Path) -> list[Path]:
    """The files that the book uses, once each package is known to match the lock file."""
    hashes = {each["file_name"]: each["sha256"] for each in read_lock(folder)["packages"].values()}
    if missing := [name for name in (*CORE, *hashes) if not (folder / name).is_file()]:
        raise ValueError(f"{folder} lacks {missing[0]}. {ADVICE}")
    for name, expected in hashes.items():
        if hashlib.sha256((folder / name).read_bytes()).hexdigest() != expected:
            raise ValueError(f"{folder / name} does not match its hash in {LOCK}. {ADVICE}")
    return [folder / name for name in (*CORE, *hashes)]


def copy(folder: Path, target: Path) -> None:
    """Copy what the book uses, with a lock file that offers nothing else."""
    files = checked_files(folder)
    target.mkdir(parents=True)
    for file in files:
        shutil.copyfile(file, target / file.name)
    (target / LOCK).write_text(json.dumps(read_lock(folder)), "utf-8")
