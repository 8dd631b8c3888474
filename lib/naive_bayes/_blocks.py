"""Cutting a table into blocks of rows so small that the work on one stays in the cache."""

from collections.abc import Iterable, Iterator
from math import ceil

import numpy as np
from scipy import sparse

from lib.naive_bayes._tables import Table, dense, without_duplicates

BLOCK_CELLS = 2**15


def row_blocks(table: Table, cells: int = BLOCK_CELLS, fewest: int = 16) -> Iterator[slice]:
    """Yield the rows of blocks of about this many cells, or of the ``fewest`` rows if more."""
    step = max(cells // table.shape[1], fewest)
    return (slice(start, start + step) for start in range(0, table.shape[0], step))


def dense_blocks(
    table: Table, cells: int = BLOCK_CELLS, fewest: int = 16
) -> Iterator[tuple[slice, np.ndarray]]:
    """Yield dense blocks, so that the zeros of a sparse table are never all in memory at once."""
    return ((rows, dense(table[rows])) for rows in row_blocks(table, cells, fewest))


def blocks(table: Table, size: int) -> Iterable[tuple[slice, Table]]:
    """Cut a dense table into blocks, and a CSR one into about ``size`` entries. CSC stays whole."""
    if isinstance(table, np.ndarray):
        return dense_blocks(table)
    if len(table.data) <= size or table.format == "csc":
        return [(slice(None), table)]
    step = ceil(table.shape[0] / ceil(len(table.data) / size))
    return (_shared_rows(table, slice(i, i + step)) for i in range(0, table.shape[0], step))


def _shared_rows(table: Table, rows: slice) -> tuple[slice, Table]:
    ends = table.indptr[rows.start : rows.stop + 1]
    span, empty = slice(ends[0], ends[-1]), sparse.csr_array((len(ends) - 1, table.shape[1]))
    return rows, filled(empty, table.data[span], table.indices[span], ends - ends[0])


def filled(empty: Table, data: np.ndarray, indices: np.ndarray, indptr: np.ndarray) -> Table:
    """Hand a sparse matrix its arrays. SciPy's constructor would copy a slice of a longer array."""
    empty.data, empty.indices, empty.indptr = data, indices, indptr
    return empty


class Entries:
    """The column and value of each number that a block stores, row after row."""

    def __init__(self, block: Table) -> None:
        if isinstance(block, np.ndarray):
            row, column = block.nonzero()
            value, self.ends = block[row, column], row.searchsorted(np.arange(len(block) + 1))
        else:
            column, value, self.ends = block.indices, block.data, block.indptr.astype(np.intp)
        self.column = column.astype(np.intp, copy=False)
        self.value = value.astype(float, copy=False)

    def spread(self, by_row: np.ndarray) -> np.ndarray:
        """Give each entry its row's number."""
        return by_row.repeat(self.ends[1:] - self.ends[:-1])

    def row_sums(self, by_entry: np.ndarray) -> np.ndarray:
        """Give each row the sum of its entries' numbers."""
        return run_sums(by_entry, self.ends)


def entries(table: Table) -> Iterator[tuple[slice, Entries]]:
    """Yield the non-zeros of any table, and any zeros a sparse one stores, a block at a time."""
    if sparse.issparse(table):
        table = without_duplicates(table.tocsr())
    return ((rows, Entries(block)) for rows, block in blocks(table, BLOCK_CELLS))


def run_sums(values: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Sum the last axis from each of ``ends`` to the next. ``reduceat`` mistakes an empty run."""
    sums, some = np.zeros((*values.shape[:-1], len(ends) - 1)), ends[1:] > ends[:-1]
    sums[..., some] = np.add.reduceat(values, ends[:-1][some], axis=-1)
    return sums
