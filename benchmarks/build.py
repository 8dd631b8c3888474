"""Time a cold build of the book, and rebuilds after edits to one chapter's prose and code.

Run ``python -m benchmarks.build`` from the project's root. It works on a copy of the sources.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

from bayesbook.publish.book import Book, chapter_number

COLD_GOAL_SECONDS = 180
REBUILD_GOAL = 0.2
EDITS = {"markdown": "\n\nOne more sentence.", "code": "\none_more = 1"}


def seconds_to_build(folder: Path) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "bayesbook.cli", "build"]
    own_cache = os.environ | {"XDG_CACHE_HOME": str(folder.parent / "cache")}  # empty at first
    subprocess.run(command, cwd=folder, env=own_cache, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def add_a_line(chapter: Path, kind: str) -> None:
    notebook = nbformat.read(chapter, as_version=4)
    next(cell for cell in notebook.cells if cell.cell_type == kind).source += EDITS[kind]
    nbformat.write(notebook, chapter)


def beside_cold(seconds: float, cold: float) -> str:
    missed = " **missed**" * (seconds > REBUILD_GOAL * cold)
    return f"{seconds:.1f} s, {seconds / cold:.2f}{missed}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", nargs="*", type=int, default=range(1, 13), help="to edit")
    numbers = parser.parse_args().chapters
    source = Book.find().source
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "book"
        shutil.copytree(source, copy, ignore=shutil.ignore_patterns(".*", "_build"))
        cold = seconds_to_build(copy)
        missed = " **missed**" * (cold > COLD_GOAL_SECONDS)
        print(f"Cold: {cold:.0f} s{missed}. Nothing changed: {seconds_to_build(copy):.1f} s.\n")
        print("| Chapter | Prose edited: time, share of cold | Code edited |\n|---|---|---|")
        for page in Book(copy, copy).pages():
            if (number := chapter_number(page)) in numbers:
                times = []
                for kind in EDITS:
                    add_a_line(page, kind)
                    times.append(beside_cold(seconds_to_build(copy), cold))
                print(f"| {number} | {' | '.join(times)} |", flush=True)


if __name__ == "__main__":
    main()
