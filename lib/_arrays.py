"""The forms in which numbers are held, and the one way to cut an array into blocks."""

import math
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.floating]
Numbers: TypeAlias = float | Array
# For positions, always np.intp. It has 32 bits in a browser, where bincount refuses an int64.
Indices: TypeAlias = NDArray[np.intp]
Integers: TypeAlias = int | NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]

BLOCK = 2**16  # so many numbers, and the temporary arrays made from them, fit the processor's cache


def row_blocks(shape: tuple[int, ...], fewest: int = 1) -> Iterator[slice]:
    """Cut an array into blocks of about ``BLOCK`` numbers, or of the ``fewest`` rows if more.

    >>> [rows.start for rows in row_blocks((100_000, 2))]
    [0, 32768, 65536, 98304]
    """
    step = max(math.ceil(BLOCK / math.prod(shape[1:])), fewest)
    return (slice(start, start + step) for start in range(0, shape[0], step))


def float_if_scalar(result: Any) -> Numbers:
    """Turn a single NumPy number into a Python float, which prints cleanly. Arrays pass."""
    return result if isinstance(result, np.ndarray) and result.ndim else float(result)


def is_table(value: Any) -> bool:
    """Recognise data whose columns have names: any library's DataFrame, or a list of Series."""
    if isinstance(value, list | tuple):
        return bool(value) and all(len(getattr(row, "axes", ())) == 1 for row in value)
    return hasattr(type(value), "columns")


def widened(cells: Any) -> Any:
    """Give a sparse COO matrix integers wide enough to add up the entries that it stores twice."""
    if cells.dtype.kind not in "iu" or cells.dtype.itemsize == 8:
        return cells
    return type(cells)((cells.data.astype(np.int64), cells.coords), shape=cells.shape)
