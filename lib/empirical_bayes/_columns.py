"""A dense or sparse table of counts, read a block at a time so that it is never copied whole."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.special import gammaln

from lib._numerics import special
from lib._numerics.arrays import Numbers
from lib._numerics.bulk import BLOCK

LONG_ROW = 1e5  # beyond this total, a row's log-gammas cancel too much to be added one by one


class Columns:
    """The columns of a table, and the row totals as one more.

    A sparse table is in CSR form. No column may be all zero, and no weight zero. ``weights`` is
    ``None`` if all are 1.
    """

    def __init__(self, table: Any, weights: Numbers) -> None:
        self.table, self.weights, self.dense = table, weights, isinstance(table, np.ndarray)
        self.totals = special.total(table) if self.dense else table.sum(axis=1)
        self.sums = table.sum(axis=0) if weights is None else weights @ table
        self.occupied = np.count_nonzero(table > 0) if self.dense else table.nnz
        self.largest = np.zeros(table.shape[1] + 1)
        self.largest[-1] = self.totals.max()
        if self.dense:
            self.largest[:-1] = table.max(axis=0)
        else:
            np.maximum.at(self.largest, table.indices, table.data)

    def blocks(self) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
        """Yield every count, with its column and its weight. The three arrays broadcast."""
        table, (rows, categories) = self.table, self.table.shape

        def weight(row: Any) -> Numbers:
            return 1.0 if self.weights is None else self.weights[row]

        if self.dense:
            width = max(1, BLOCK // rows)
            for left in range(0, categories, width):
                column = np.arange(left, min(left + width, categories))[:, None]
                for top in range(0, rows, BLOCK):
                    part = slice(top, top + BLOCK)
                    yield column, table.T[left : left + width, part], weight(part)
        else:
            each = (
                None
                if self.weights is None
                else self.weights.repeat(np.diff(table.indptr).tolist())
            )
            for start in range(0, table.nnz, BLOCK):
                part = slice(start, start + BLOCK)
                yield table.indices[part], table.data[part], 1.0 if each is None else each[part]
        for top in range(0, rows, BLOCK):
            part = slice(top, top + BLOCK)
            yield categories, self.totals[part], weight(part)

    def log_likelihood(self, mean: Numbers, concentration: float) -> float:
        """Add up the log probability of each row. The concentration may be infinite."""
        if self.dense:
            rows = _dense_log_pmf(self.table, mean, concentration)
        else:
            rows = _sparse_log_pmf(self.table, self.totals, mean, concentration)
            for i in np.flatnonzero(self.totals > LONG_ROW):
                rows[i] = _dense_log_pmf(self.table[[i]].toarray()[0], mean, concentration)
        return float(rows.sum() if self.weights is None else rows @ self.weights)


def _dense_log_pmf(table: Numbers, mean: Numbers, concentration: float) -> Numbers:
    if concentration == math.inf:
        return special.log_multinomial_pmf(mean, table)
    return special.log_pmf(mean * concentration, table)


def _sparse_log_pmf(table: Any, totals: Numbers, mean: Numbers, concentration: float) -> Numbers:
    """Add each row's log-gammas over its stored counts alone, since a zero adds nothing."""

    def terms(share: Numbers, count: Numbers) -> Numbers:
        if concentration == math.inf:
            return count * np.log(share) - gammaln(count + 1)
        return special.log_multisets(share * concentration, count)

    cells = table.tocoo()
    stored = np.bincount(cells.row.astype(np.intp), terms(mean[cells.col], cells.data), len(totals))
    return stored - terms(1.0, totals)
