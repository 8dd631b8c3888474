"""The forms in which numbers are held."""

from typing import Any, TypeAlias

import numpy as np

Numbers: TypeAlias = Any  # a Python float, or a float64 array


def widened(cells: Any) -> Any:
    """Give a sparse COO matrix integers wide enough to add up the entries that it stores twice.

    >>> from scipy.sparse import coo_array
    >>> widened(coo_array((np.uint8([200, 200]), ([0, 0], [0, 0])))).toarray().tolist()
    [[400]]
    """
    if cells.dtype.kind not in "iu" or cells.dtype.itemsize == 8:
        return cells
    return type(cells)((cells.data.astype(np.int64), cells.coords), shape=cells.shape)


def exp_in_place(logs: Numbers) -> Numbers:
    """Turn logs that nothing else holds into what they are the logs of, with no second array.

    >>> exp_in_place(0.0)
    1.0
    """
    return np.exp(logs, out=logs) if isinstance(logs, np.ndarray) else float(np.exp(logs))


def plain(result: Any) -> Numbers:
    """Turn a single NumPy number into a Python float, which prints cleanly. Arrays pass.

    >>> plain(np.float64(0.5))
    0.5
    """
    return result if isinstance(result, np.ndarray) and result.ndim else float(result)
