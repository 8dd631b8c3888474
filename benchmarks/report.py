"""Measuring jobs, and writing what was measured as lines of Markdown."""

import os
import platform
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from benchmarks.race import Call, Job, best_times, peak_memory

LIBRARIES = ("numpy", "scipy", "scikit-learn", "pandas")
MEMORIES = "Memory, ours / peer's"
# By the clock, because CPU time would count the threads that OpenBLAS leaves spinning.
TIMED_IMPORT = "from time import perf_counter as t; s = t(); import {}; print(t() - s)"


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def heading(title: str, *columns: str) -> str:
    return "\n".join([f"\n### {title}\n", row(*columns), "|" + "---|" * len(columns)])


def figure(x: float) -> str:
    return f"{x:,.0f}" if x >= 10 else f"{x:.1f}" if x >= 1 else f"{x:.2f}"


def seconds(x: float) -> str:
    return f"{figure(x * 1e6)} µs" if x < 1e-3 else f"{figure(x * 1e3)} ms"


def memory(x: float) -> str:
    return f"{figure(x / 1e3)} kB" if x < 1e6 else f"{figure(x / 1e6)} MB"


def memories(ours: int, peer: int) -> str:
    return f"{memory(ours)} / {memory(peer)}" + " **more**" * (ours > 1.01 * peer)


def setting(command: str) -> str:
    """Say how and on what the figures were measured."""
    processor = platform.processor() or platform.machine()
    if (details := Path("/proc/cpuinfo")).exists():
        names = (line for line in details.read_text().splitlines() if line.startswith("model name"))
        processor = next(names, processor).split(": ")[-1]
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    return (
        f"`{command}`, on one of {os.cpu_count()} cores ({processor}, {platform.system()}),\n"
        f"with Python {platform.python_version()}, {libraries}."
    )


def speeds(title: str, jobs: list[Job], seed: int) -> Iterator[str]:
    """Yield a table of races, and then a count of the goals met."""
    columns = "Job", "Size", "Peer", "Our time", "Times faster", "Goal", MEMORIES
    yield heading(title, *columns, "Floor")
    met = 0
    for job in jobs:
        race = job.race(seed)
        try:
            race.check()
        except AssertionError as difference:
            raise SystemExit(f"{job.name}: the answers differ.{difference}") from None
        ours, peer = best_times(race.ours, race.peer)
        missed, floor = peer / ours < job.goal, ""
        met += not missed
        if missed and race.floor:
            again, least = best_times(race.ours, race.floor[1])
            floor = f"{figure(again / least)} × {race.floor[0]}"
        yield row(
            job.name,
            race.size,
            job.peer,
            seconds(ours),
            figure(peer / ours),
            f"{job.goal:,g}" + " **missed**" * missed,
            memories(peak_memory(race.ours), peak_memory(race.peer)),
            floor,
        )
    yield f"\n{met} of these {len(jobs)} goals are met."


def growth(jobs: list[Job], seed: int) -> Iterator[str]:
    """Yield how our time and memory grow when the input is ten times as large.

    Only jobs that grow faster than the input, or hold more than their peer, get a row.
    """
    times = "Time grows by, ours / peer's", "Beside ten usual inputs"
    yield heading("At ten times the size", "Job", "Size", *times, "Memory grows by", MEMORIES)
    steady = lighter = in_line = 0
    for job in jobs:
        usual, tenfold = job.race(seed), job.race(seed, scale=10)
        slower = slowdown(usual.ours, tenfold.ours)
        held, held_before = peak_memory(tenfold.ours), peak_memory(usual.ours)
        in_step = slower <= 11 and held <= 10.1 * held_before  # times vary by a tenth
        steady += in_step
        # Some peers take minutes on the large input, and hold more than we do even on the usual.
        by_peer = peak_memory(usual.peer)
        if not in_step or held > by_peer:
            by_peer = peak_memory(tenfold.peer)
        lighter += held <= 1.01 * by_peer
        if not in_step or held > 1.01 * by_peer:
            beside_ten = slowdown(ten_calls(job, seed), tenfold.ours)
            in_line += slower > 11 and beside_ten <= 1.1
            yield row(
                job.name,
                tenfold.size,
                f"{slower:.1f} / {slowdown(usual.peer, tenfold.peer):.1f}",
                f"{beside_ten:.2f}",
                f"{held / held_before:.1f}",
                memories(held, by_peer),
            )
    yield f"\n{steady} of {len(jobs)} jobs take at most 11 times as long and 10 times the memory."
    yield f"{in_line} more take at most 1.1 times as long as ten usual inputs do."
    yield f"{lighter} hold no more memory than their peer."


def ten_calls(job: Job, seed: int) -> Call:
    """Return ten usual calls in one, which have as much to read and to keep as a tenfold call.

    A single usual call repeats on an input that is still in the processor's cache.
    """
    calls = [job.race(seed).ours for _ in range(10)]
    return lambda: [call() for call in calls]


def slowdown(usual: Call, tenfold: Call) -> float:
    before, after = best_times(usual, tenfold)
    return after / before


def imports() -> Iterator[str]:
    """Yield the time to import ``lib`` in a new process, beside that of ``scipy.stats``."""

    def once(module: str) -> float:
        return float(subprocess.check_output([sys.executable, "-c", TIMED_IMPORT.format(module)]))

    ours, peer = map(min, zip(*[(once("lib"), once("scipy.stats")) for _ in range(5)], strict=True))
    yield heading("Import", "`import lib`", "`import scipy.stats`", "Share", "Goal")
    goal = "under 0.5" + " **missed**" * (ours >= peer / 2)
    yield row(seconds(ours), seconds(peer), figure(ours / peer), goal)
