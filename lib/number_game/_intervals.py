"""Sums over every interval of 1..limit, without listing the intervals.

There are limit * (limit + 1) / 2 of them, but all those of one size have the same prior and the
same likelihood, so they can be handled a size at a time. An interval holds the examples when it
starts at or before the least and ends at or after the greatest. Before any example there is no
such condition, which ``least = limit`` and ``greatest = 1`` express.
"""

import re

import numpy as np
from numpy.typing import NDArray


def name(start: int, end: int) -> str:
    """Name an interval, as in "16 to 23"."""
    return f"{start} to {end}"


def parse(text: str, limit: int) -> range | None:
    """Return the interval that ``text`` names, or None if it names none within 1..limit."""
    match = re.fullmatch(r"([1-9][0-9]{0,8}) to ([1-9][0-9]{0,8})", text)
    if match and int(match[1]) <= int(match[2]) <= limit:
        return range(int(match[1]), int(match[2]) + 1)
    return None


def starts(size: int, least: int, greatest: int, limit: int) -> range:
    """Return where an interval of this size can start and still hold the examples."""
    return range(max(1, greatest - size + 1), min(least, limit - size + 1) + 1)


def count(sizes: NDArray, least: int, greatest: int, limit: int) -> NDArray:
    """Return ``len(starts(size, ...))`` for sizes that are long enough to span the examples."""
    return np.minimum(float(least), limit + 1.0 - sizes) - np.maximum(0.0, float(greatest) - sizes)


def cover(weights: NDArray, least: int, greatest: int, limit: int) -> NDArray:
    """For each x in 1..limit, add up the weights of the intervals that hold the examples and x.

    ``weights`` has one entry a size, ending with size ``limit``: the weight of a single interval.
    The intervals that share a start (or an end) have consecutive sizes, so their total is the
    difference of two cumulative sums. The sums run from the longest and lightest size down, which
    keeps the digits of tiny probabilities far from the examples.
    """
    tail = np.zeros(len(weights) + 1)  # tail[i]: the weights of the i longest sizes
    np.cumsum(weights[::-1], out=tail[1:])
    if least > greatest:
        by_start = tail[limit] - tail[:limit]
        # Those that have started by x, less those that have ended before x (the mirror image).
        return np.cumsum(by_start) - np.cumsum(by_start[::-1]) + by_start[::-1]
    room = limit - greatest + 1
    by_start = tail[room:] - tail[:least]  # starts 1, 2, ..., least
    by_end = tail[least:] - tail[:room]  # ends limit, limit - 1, ..., greatest
    covered = np.empty(limit)
    np.cumsum(by_start, out=covered[:least])
    np.cumsum(by_end, out=covered[greatest - 1 :][::-1])
    covered[least:greatest] = covered[least - 1]
    return covered
