"""Time lib beside its peers, after checking that the answers agree, and print Markdown."""

import argparse
import io
import platform
import sys
from collections.abc import Iterator
from importlib.metadata import version
from statistics import geometric_mean

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.jobs import CLASSIFIER_GOAL, CLASSIFIERS, JOBS
from benchmarks.race import Job, best_times

LIBRARIES = ("numpy", "scipy", "scikit-learn")


def figure(x: float) -> str:
    return f"{x:,.0f}" if x >= 10 else f"{x:.2g}"


def table(jobs: list[Job], seed: int, scale: float) -> Iterator[str]:
    yield "| Job | Peer | Our time, ms | Times faster | Goal |\n|---|---|---|---|---|"
    ratios = {}
    for job in jobs:
        race = job.build(np.random.default_rng(seed), scale)
        try:
            race.check()
        except AssertionError as difference:
            raise SystemExit(f"{job.name}: the answers differ.{difference}") from None
        ours, peer = best_times(race.ours, race.peer)
        ratio = ratios[job] = peer / ours
        goal = f"{job.goal:,g}" + f", or {job.quick_enough * 1e3:g} ms" * (job.quick_enough > 0)
        goal += " **missed**" * (ratio < job.goal and ours > job.quick_enough)
        yield f"| {job.name} | {job.peer} | {figure(ours * 1e3)} | {figure(ratio)} | {goal} |"
    if all(job in ratios for job in CLASSIFIERS):
        mean = geometric_mean(ratios[job] for job in CLASSIFIERS)
        goal = f"{CLASSIFIER_GOAL}" + " **missed**" * (mean < CLASSIFIER_GOAL)
        yield f"| Fit and predict, geometric mean | scikit-learn | | {figure(mean)} | {goal} |"


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("words", nargs="*", help="run only jobs whose name holds one of these")
    parser.add_argument("--seed", type=int, default=0, help="chooses the data")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of rows")
    options = parser.parse_args(arguments)
    if options.seed < 0 or not 0.01 <= options.scale <= 100:
        parser.error("--seed must not be negative, and --scale must be from 0.01 to 100")
    words = [word.lower() for word in options.words or [""]]
    if not (jobs := [job for job in JOBS if any(word in job.name.lower() for word in words)]):
        parser.error("no job has such a name: docs/performance.md lists them")

    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    print(f"{platform.system()}, Python {platform.python_version()}, {libraries}.\n")
    with threadpool_limits(1):
        for line in table(jobs, options.seed, options.scale):
            print(line, flush=True)


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    main(sys.argv[1:])
