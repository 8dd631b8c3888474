"""Two ways to evaluate a formula quickly on a large array. Neither changes the formula."""

import math
from collections.abc import Callable, Iterator
from functools import wraps

import numpy as np

from lib._numerics.arrays import Numbers

BLOCK = 16_000  # numbers worked on at once
FEW_CATEGORIES = 16
MANY_COUNTS = 1000


def row_slices(shape: tuple[int, ...]) -> Iterator[slice]:
    """Cut an array's first axis into blocks of at most ``BLOCK`` numbers, or of one row if more.

    >>> [rows.start for rows in row_slices((20_000, 2))]
    [0, 8000, 16000]
    """
    step = max(1, BLOCK // math.prod(shape[1:]))
    return (slice(start, start + step) for start in range(0, shape[0], step))


def in_blocks(formula: Callable[..., Numbers], summed_axes: int = 1) -> Callable[..., Numbers]:
    """Apply a formula that works along the last axis to a few thousand rows at a time.

    Each step of a formula makes a temporary array. Small ones stay in the processor's cache.

    >>> dot = in_blocks(lambda x, y: (x * y).sum(axis=-1))
    >>> dot(np.ones(3), np.ones((10_000, 3))).shape
    (10000,)
    """

    @wraps(formula)
    def blockwise(*arrays: Numbers) -> Numbers:
        shape = np.broadcast(*arrays).shape
        if math.prod(shape) <= BLOCK or len(shape) == summed_axes:
            return formula(*arrays)
        for rows in row_slices(shape):
            parts = (x[rows] if np.ndim(x) == len(shape) and len(x) > 1 else x for x in arrays)
            block = formula(*(map(by_category, parts) if summed_axes else parts))
            if not rows.start:
                result = np.empty_like(block, shape=(shape[0], *block.shape[1:]))
            result[rows] = block
        return result

    return blockwise


def entries_in_blocks(formula: Callable[..., Numbers]) -> Callable[..., Numbers]:
    """Do the same for a formula that acts on each entry alone.

    >>> entries_in_blocks(np.add)(1.0, np.ones(20_000)).shape
    (20000,)
    """
    return in_blocks(formula, summed_axes=0)


def by_category(x: Numbers) -> Numbers:
    """Store a table of few categories column by column: NumPy is slow along short rows.

    >>> by_category(np.ones((5, 3))).flags.f_contiguous
    True
    """
    return np.asfortranarray(x) if x.ndim == 2 and x.shape[1] <= FEW_CATEGORIES else x


def tabulated(formula: Callable[..., Numbers]) -> Callable[..., Numbers]:
    """Where many whole counts take few values, work out each value once and look the rest up.

    The formula acts on each count alone. Its last argument is the counts, and those before are
    parameters. A table serves if each parameter is one number, or one for each column.

    >>> power = tabulated(lambda base, count: base**count)
    >>> power(2.0, np.arange(3000.0) % 3)[:4]
    array([1., 2., 4., 1.])
    """

    @wraps(formula)
    def looked_up(*arguments: Numbers) -> Numbers:
        *parameters, counts = arguments
        if getattr(counts, "size", 1) < MANY_COUNTS:
            return formula(*arguments)
        length = _table_length(parameters, counts)
        if not length:
            return formula(*parameters, counts.astype(float, copy=False))
        index = counts.astype(np.intp, copy=False)
        if counts.dtype.kind == "f" and (index != counts).any():
            return formula(*arguments)
        table = formula(*parameters, np.arange(float(length))[:, None])
        if table.shape[1] > 1:
            index = index + length * np.arange(table.shape[1])
        return table.T.take(index.T).T if index.flags.f_contiguous else table.T.take(index)

    return looked_up


def _table_length(parameters: list[Numbers], counts: Numbers) -> int:
    """Return how many rows a table for these counts needs, or 0 if none would pay."""
    shapes = {np.shape(parameter) for parameter in parameters} - {()}
    longest = counts.size / 4 / math.prod(counts.shape[-1:] if shapes else ())
    pays = shapes <= {counts.shape[-1:]} and (most := counts.max()) < longest - 1
    return int(most) + 1 if pays and counts.min() >= 0 else 0
