"""Time a cold build of the book, a second build, and the preview of one chapter.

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

from bayesbook.publish.book import Book

COLD_GOAL_SECONDS = 180


def seconds(folder: Path, *arguments: str) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "bayesbook.cli", *arguments]
    own_cache = os.environ | {"XDG_CACHE_HOME": str(folder.parent / "cache")}  # empty at first
    subprocess.run(command, cwd=folder, env=own_cache, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", nargs="*", type=int, default=range(1, 13), help="to preview")
    numbers = parser.parse_args().chapters
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "book"
        shutil.copytree(Book.find().source, copy, ignore=shutil.ignore_patterns(".*", "_build"))
        cold = seconds(copy, "build")
        missed = " **missed**" * (cold > COLD_GOAL_SECONDS)
        print(f"Cold: {cold:.0f} s{missed}. Again: {seconds(copy, 'build'):.0f} s.\n")
        print("| Chapter | Preview |\n|---|---|")
        for number in numbers:
            print(f"| {number} | {seconds(copy, 'preview', str(number)):.1f} s |", flush=True)


if __name__ == "__main__":
    main()
