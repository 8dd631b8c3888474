"""The two sums behind every classifier: over the rows of a class, and over a row's features."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse

from lib.naive_bayes._blocks import BLOCK_CELLS, blocks, filled, row_blocks
from lib.naive_bayes._names import Labels
from lib.naive_bayes._tables import Table, stored, with_values

FEW_CLASSES = 4  # up to this, a sparse product is quicker a column at a time


def labelled_blocks(table: Table, labels: Labels) -> Iterator[tuple[Table, Labels]]:
    """Yield blocks to count. Each gives a whole table of counts, so a sparse one must be large."""
    tables_worth = 4 if table.dtype == np.float64 else 1  # other types are copied as floats
    size = max(2**18, tables_worth * len(labels.classes) * table.shape[1])
    return ((block, labels.take(rows)) for rows, block in blocks(table, size))


def plus(total: np.ndarray | None, counts: np.ndarray) -> np.ndarray:
    """Add a block's counts to those so far, in place."""
    return counts if total is None else np.add(total, counts, out=total)


def membership(labels: Labels) -> Table:
    """Return the (L, N) matrix that holds each row's weight at its class, and zeros elsewhere."""
    shape = n_classes, n_rows = len(labels.classes), len(labels.codes)
    if n_classes > 32:
        return sparse.csc_array((labels.weights, labels.codes, np.arange(n_rows + 1)), shape=shape)
    matrix = np.zeros(n_rows * n_classes)
    matrix[np.arange(0, matrix.size, n_classes) + labels.codes] = labels.weights
    return matrix.reshape(n_rows, n_classes).T


def sum_by_class(table: Table, labels: Labels) -> np.ndarray:
    """Return the (L, J) array of weighted column sums over the rows of each class."""
    if isinstance(table, np.ndarray):
        return membership(labels) @ table.astype(float, copy=False)
    n_classes, (n_rows, n_columns) = len(labels.classes), table.shape
    values = table.data.astype(float, copy=False)
    index = np.result_type(table.indices, np.min_scalar_type(-n_classes * n_columns))
    codes = labels.codes.astype(index)
    # Either way there is one pass over the entries, however many classes there are.
    if table.format == "csc":  # move each entry to its class's row: toarray adds those that meet
        if (labels.weights != 1).any():
            values = values * labels.weights[table.indices]
        moved = values, codes[table.indices], table.indptr
        return np.ascontiguousarray(sparse.csc_array(moved, (n_classes, n_columns)).toarray())
    # Give each class its own copy of the columns, and sum those.
    columns = (codes * n_columns).repeat(np.diff(table.indptr).astype(np.intp))
    columns += table.indices
    apart = filled(sparse.csc_array((n_classes * n_columns, n_rows)), values, columns, table.indptr)
    return (apart @ labels.weights).reshape(n_classes, n_columns)


def merging_pays(table: Table, counts: np.ndarray, n_uses: int) -> bool:
    """Say whether :func:`by_count` will repay its cost. Fractional counts are seldom equal."""
    return sparse.issparse(table) and n_uses >= 8 and bool((counts == np.floor(counts)).all())


def by_count(table: Table, counts: np.ndarray) -> tuple[Table, np.ndarray, np.ndarray]:
    """Merge the columns of a CSR table whose counts in one class are equal.

    Such words have equal probabilities, and a large vocabulary has only a few hundred different
    counts. Returns the narrow table, the count of each of its columns, and how many words have it.
    """
    group, distinct = pd.factorize(counts, size_hint=256)
    merged = table.data, group.astype(table.indices.dtype)[table.indices], table.indptr
    return sparse.csr_array(merged, (table.shape[0], len(distinct))), distinct, np.bincount(group)


def sum_of_rows(terms: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Return ``terms[chosen].sum(axis=1)``; for many rows, as a product that copies none."""
    if chosen.size * terms.shape[1] < BLOCK_CELLS:
        return terms.take(chosen.T, axis=0).sum(axis=0)
    ends = np.arange(0, chosen.size + 1, chosen.shape[1])
    layout = np.ones(chosen.size), chosen.ravel(), ends
    return sparse.csr_array(layout, shape=(len(chosen), len(terms))) @ terms


def _sparse_product(x: Table, weights: np.ndarray) -> np.ndarray:
    """Return ``x @ weights``. For one document, SciPy takes longer to start than to multiply."""
    if x.shape[0] == 1 and x.format == "csr":
        return np.dot(x.data[None], weights[x.indices])
    return x @ weights


class LogLikelihood:
    r"""The sums :math:`\sum_j x_j u_{jc} + (1 - x_j) v_{jc}` as one matrix product.

    ``u`` and ``v`` are log probabilities with a row for each class, and :math:`0 \log 0 = 0`.
    Without ``v`` its terms are left out. Each class is scored against the first: what all classes
    share then cancels before it can swamp the rest, and two classes need one column of log odds.

    Where columns were merged :func:`by_count`, ``sizes`` says how many features each stands for.
    """

    def __init__(
        self, u: np.ndarray, v: np.ndarray | None = None, sizes: np.ndarray | None = None
    ) -> None:
        self.impossible = None
        if u.min() == -np.inf or (v is not None and v.min() == -np.inf):
            # The same sum over ones and zeros counts the impossible things that each row does.
            never_off = None if v is None else np.isinf(v) * 1
            self.impossible = LogLikelihood(np.isinf(u) * 1, never_off, sizes)
            u = np.nan_to_num(u, neginf=0)
            v = None if v is None else np.nan_to_num(v, neginf=0)
        self.first = (u[0] if v is None else u[0] - v[0]).astype(float)
        # A sparse product would copy weights that are laid out any other way, on every call. It
        # takes columns in pairs, so the first class's zeros are kept if they even up the number.
        self.by_column = len(u) <= FEW_CLASSES
        self.skip = skip = 1 if self.by_column else len(u) % 2
        self.odds = np.empty((u.shape[1], len(u) - skip), order="F" if self.by_column else "C")
        for j in row_blocks(u.T):
            slope = u[skip:, j] if v is None else u[skip:, j] - v[skip:, j]
            np.subtract(slope, self.first[j], out=self.odds[j].T, order="C")
        self.v = v
        if v is not None:
            self.intercept = (v if sizes is None else v * sizes).sum(axis=1, keepdims=True)

    def __call__(self, x: Table, gaps: Table | None = None, *, relative: bool) -> np.ndarray:
        """Return a score for each class and row; if ``relative``, up to a constant a row.

        The features marked in ``gaps``, whose ``x`` must be 0, add nothing.
        """
        scores = np.zeros((self.odds.shape[1] + self.skip, x.shape[0]))
        if x.dtype != np.float64:
            x = with_values(x, stored(x).astype(float))
        if isinstance(x, np.ndarray):
            np.matmul(self.odds.T, x.T, out=scores[self.skip :])
        elif self.by_column:
            for c in range(1, len(scores)):
                scores[c] = _sparse_product(x, self.odds[:, c - 1])
        else:
            scores[self.skip :] = _sparse_product(x, self.odds).T
        if not relative:
            scores += x @ self.first
        if self.v is not None:
            scores += self.intercept
            if gaps is not None:
                scores -= (gaps.astype(float) @ self.v.T).T
        if self.impossible is not None:
            # Count in whole numbers: fractions that should cancel can leave a trace above zero.
            present = with_values(x, stored(x) > 0)
            scores[self.impossible(present, gaps, relative=False) > 0] = -np.inf
        return scores
